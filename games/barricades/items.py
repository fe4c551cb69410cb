"""The item cards and the abilities. A card is its place in ITEMS."""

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

ABILITIES = {"Carpenter": "build", "Urchin": "move", "Ragpicker": "take", "Veteran": "fight"}
"""The action that each gives free, once a turn (G8)."""


def title(kind: str) -> str:
    return f"Cobblestones {COBBLES[kind]}" if kind in COBBLES else kind.capitalize()


def kinds_of(cards: tuple[int, ...]) -> list[str]:
    return list(dict.fromkeys(ITEMS[card] for card in cards))


def without(cards: tuple[int, ...], kind: str) -> tuple[int, tuple[int, ...]]:
    """The last card of a kind, and the others."""
    card = next(card for card in reversed(cards) if ITEMS[card] == kind)
    return card, tuple(other for other in cards if other != card)
