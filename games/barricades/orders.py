"""The army's cards. A card is a number: three times its place in ORDERS, plus its street."""

from .streets import CANNON, FUSILIER, MARKSMAN, SAPPER, SERGEANT, STREETS, UNITS

ORDERS = (MARKSMAN, FUSILIER, SAPPER, SERGEANT, CANNON, CANNON)
ARMY_CARDS = range(len(ORDERS) * len(STREETS))
CARDS_A_ROUND = 3

WORDING = (
    "Knocks a cube off the outermost barricade.",
    "Wounds a pawn that he can see.",
    "Wounds a pawn that he can see, or else advances.",
    "Pulls a cube off the barricade before him, or else advances.",
    "Advances with all his street's soldiers, or else pulls off a cube.",
)
"""Of each unit's order."""


def unit_of(card: int) -> int:
    return ORDERS[card // 3]


def streets_of(card: int, extras: int) -> tuple[int, ...]:
    """The extra streets are dealt round the cards in order: seconds first, then thirds (G9)."""
    count = 1 + len(range(card, extras, len(ARMY_CARDS)))
    return tuple((card + step) % len(STREETS) for step in range(count))


def card_name(card: int, extras: int) -> str:
    """Such as "sapper a b"."""
    streets = (STREETS[street].lower() for street in streets_of(card, extras))
    return " ".join((UNITS[unit_of(card)], *streets))


def could_be_next(deck: list[int]) -> list[int]:
    """Every third card is a cannon's (G10)."""
    is_cannons_turn = len(deck) % CARDS_A_ROUND == 1
    return [card for card in deck if (unit_of(card) == CANNON) == is_cannons_turn]
