"""Kinds of move for playtests, since `use 5 line 2` does not say what it buys."""

from collections.abc import Callable
from functools import partial

from tabletop.rules import Ask

from ..rules.building import Upgrade, WriteAbility
from ..rules.buying import Use
from ..rules.components import EMPIRE
from ..rules.sheet import SHEET, Ability
from ..rules.state import Wheel


def _takes_up(test: Callable[[Ability], bool], state: Wheel, ask: Ask[Wheel], text: str) -> bool:
    """Whether a move writes or uses such a line."""
    match move := ask.parse(text):
        case Use():
            return test(move.ability(state))
        case WriteAbility(code):
            return test(SHEET[code])
    return False


def _raises_past(level: int, state: Wheel, ask: Ask[Wheel], text: str) -> bool:
    move = ask.parse(text)
    return isinstance(move, Upgrade) and state.cards[move.card].level >= level


NAMED_KINDS: dict[str, Callable[[Wheel, Ask[Wheel], str], bool]] = {
    "echoes": partial(_takes_up, lambda ability: bool(ability.echo)),
    "wars": partial(_takes_up, lambda ability: ability.deed == "war"),
    "trades": partial(_takes_up, lambda ability: ability.deed == "trade"),
    "growth past a city": partial(_raises_past, EMPIRE - 2),
}
