"""The goal, and the score as the players see it."""

from typing import Any

from tabletop.rules import Move, Score

from .buildings import Build, Repair, Visit
from .components import worth
from .paying import CloseSale, PayRest, PayToken
from .state import GOAL, Tiroteo


def goal(state: Tiroteo) -> str:
    last = "round" if state.rules.finish_the_round else "turn"
    return (
        f"Have the most VP after the {last} in which anyone reaches {GOAL}. Sell goods "
        f"(1 VP for ${state.rules.dollars_per_vp}), build ({state.rules.vp_per_building} VP) "
        "and win shootouts."
    )


def score(state: Tiroteo, seat: int) -> Score:
    load = {"Dollars in the load": worth(state.figures[seat].goods)}
    return Score(state.players[seat].vp, "VP", tie_breaks=load)


def gains(
    before: Tiroteo, after: Tiroteo, seat: int, move: Move[Tiroteo, Any] | None
) -> dict[str, int]:
    had, has = before.players[seat].vp, after.players[seat].vp
    lost = after.droughts - before.droughts if had or has else 0
    parts = {"Sales": 0, "Building": 0, "Shootouts": 0, "Droughts": -lost}
    if isinstance(move, Build | Repair):
        parts["Building"] = has - had + lost
    elif isinstance(move, CloseSale | PayRest | PayToken | Visit):  # a payment can be automatic
        parts["Sales"] = has - had + lost
    elif before.duel:
        parts["Shootouts"] = has - had + lost
    return parts
