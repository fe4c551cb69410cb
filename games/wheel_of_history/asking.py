"""What this game's questions have in common."""

import re

from tabletop.rules import Settling

from .state import Wheel

# Only what a hand has just moved can stir: everything else lies flat or is stacked square.
SETTLING = Settling(awake=frozenset(), reach=2)


def numbers_in(move: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\b[0-9]{1,6}\b", move)]


def card_in(move: str) -> int:
    """Of a legal move."""
    return numbers_in(move)[0]


def card_after(verb: str, move: str, state: Wheel) -> int | None:
    """The card in a move such as "play 12", if the text is of that form and there is one."""
    found = re.fullmatch(f"{verb} (0|[1-9][0-9]{{0,5}})", move)
    return int(found[1]) if found and int(found[1]) < len(state.cards) else None
