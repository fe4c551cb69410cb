"""The goal, and the score as the players see it."""

from typing import Any

from tabletop.rules import Move, Score

from .buying import Use
from .state import ROUNDS, Wheel

HOW_TO_WIN = f"Have the most monuments after {ROUNDS} rounds. Cards buy them, and echoes earn them."


def score(state: Wheel, seat: int) -> Score:
    monuments, gold, food = state.standing(seat)
    return Score(monuments, "monuments", tie_breaks={"Gold": gold, "Food": food})


def gains(before: Wheel, after: Wheel, seat: int, move: Move[Wheel, Any] | None) -> dict[str, int]:
    gained = after.realms[seat].monuments - before.realms[seat].monuments
    bought = move.ability(before).monuments if isinstance(move, Use) else 0
    written = gained if len(after.written) > len(before.written) else 0
    return {"Bought": bought, "Writing echoes": written, "Echoes": gained - bought - written}
