"""The item cards, the abilities and the army's cards."""

from .board import CANNON, FUSILIER, MARKSMAN, SAPPER, SERGEANT, STREETS, UNITS

Cell = tuple[int, int]
"""A cube's column and level."""

SHAPES: dict[str, tuple[Cell, ...]] = {
    "stool": ((0, 0), (1, 0)),
    "chair": ((0, 0), (1, 0), (0, 1)),
    "beam": ((0, 0), (1, 0), (2, 0)),
    "table": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "ladder": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "cart": ((0, 0), (1, 0), (2, 0), (1, 1)),
    "piano": ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1)),
}
COBBLES = {"cobbles-2": 2, "cobbles-3": 3, "cobbles-4": 4}
CUBES_OF = {kind: len(cells) for kind, cells in SHAPES.items()} | COBBLES

COPIES = {  # G7
    "stool": 6,
    "chair": 9,
    "beam": 9,
    "table": 6,
    "ladder": 4,
    "cart": 3,
    "piano": 3,
    "cobbles-2": 3,
    "cobbles-3": 4,
    "cobbles-4": 3,
}
ITEMS = tuple(kind for kind, copies in COPIES.items() for _ in range(copies))
"""An item card is its place here."""

ABILITIES = {"Carpenter": "build", "Urchin": "move", "Ragpicker": "take", "Veteran": "fight"}
"""The action that each gives free, once a turn (G8)."""

ORDERS = (MARKSMAN, FUSILIER, SAPPER, SERGEANT, CANNON, CANNON)
"""An army card is a number: three times its place here, plus its street."""
ARMY_CARDS = range(len(ORDERS) * len(STREETS))
CARDS_A_ROUND = 3
THIRD_STREET_FROM = (2, 3, 3, 4, 4)
"""For the first few army cards, the players with whom each names a third street on Standard."""

WORDING = (
    "Knocks a cube off the outermost barricade.",
    "Wounds a pawn that he can see.",
    "Wounds a pawn that he can see, or else advances.",
    "Pulls a cube off the barricade before him, or else advances.",
    "Advances with all his street's soldiers, or else pulls off a cube.",
)
"""Of each unit's order."""


def title(kind: str) -> str:
    return f"Cobblestones {COBBLES[kind]}" if kind in COBBLES else kind.capitalize()


def kinds_of(cards: tuple[int, ...]) -> list[str]:
    return list(dict.fromkeys(ITEMS[card] for card in cards))


def without(cards: tuple[int, ...], kind: str) -> tuple[int, tuple[int, ...]]:
    """The last card of a kind, and the others."""
    card = next(card for card in reversed(cards) if ITEMS[card] == kind)
    return card, tuple(other for other in cards if other != card)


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
