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


def streets_of(card: int, doubled: int) -> tuple[int, ...]:
    """The first so many cards show a second street (G9)."""
    return (card % 3, (card + 1) % 3) if card < doubled else (card % 3,)


def card_name(card: int, doubled: int) -> str:
    """Such as "sapper a b"."""
    streets = (STREETS[street].lower() for street in streets_of(card, doubled))
    return " ".join((UNITS[unit_of(card)], *streets))


def could_be_next(deck: list[int]) -> list[int]:
    """Every third card is a cannon's (G10)."""
    is_cannons_turn = len(deck) % CARDS_A_ROUND == 1
    return [card for card in deck if (unit_of(card) == CANNON) == is_cannons_turn]
