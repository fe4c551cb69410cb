"""The map, and what a war draws on it (R0, G3, G8)."""

from typing import Annotated

from msgspec import Meta, Struct, field

from tabletop.model import Vec2
from tabletop.rules import Squares, named

COLUMNS, ROWS = 7, 11
MIDDLE_ROW, HOME_ROWS = 6, 3
SECTIONS = {"west": range(1, 4), "middle": range(4, 9), "east": range(9, 12)}
"""The rows of each."""
PITCH, THICKNESS = 70.0, 2.0
SIDES = ("Entente", "Central")
Side = Annotated[int, Meta(ge=0, le=1)]
Cell = Annotated[int, Meta(ge=0, lt=COLUMNS * ROWS)]
LineRow = Annotated[int, Meta(gt=HOME_ROWS, le=ROWS - HOME_ROWS)]


class Field(Squares):
    """Lies with row 1 to the west and column a to the north, as the Western Front did."""

    def centre(self, cell: int) -> Vec2:
        across, along = super().centre(cell)
        return along, -across


FIELD = Field(COLUMNS, ROWS, PITCH, (0, 0, THICKNESS))
NAMES = FIELD.names
Space = Annotated[int, named(NAMES)]
"""A cell in a move, where it is written by its name."""
DISTANCE = tuple(tuple(FIELD.distance(a, b) for b in FIELD.cells) for a in FIELD.cells)
CITIES = tuple(
    {NAMES.index(space): city for space, city in cities.items()}
    for cities in (
        {"b2": "Amiens", "d1": "Paris", "f2": "Verdun"},
        {"b10": "Aachen", "d11": "Koblenz", "f10": "Metz"},
    )
)
FORESTS = frozenset(map(NAMES.index, ("a5", "c4", "f5", "g7", "e8", "b7")))


def row_of(cell: int) -> int:
    return cell // COLUMNS + 1


def section_of(cell: int) -> str:
    return next(name for name, rows in SECTIONS.items() if row_of(cell) in rows)


def cell_at(column: int, row: int) -> int:
    """Columns count from 0 and rows, as printed, from 1."""
    return (row - 1) * COLUMNS + column


def depth(side: int, cell: int) -> int:
    """The cell's row as that side counts them: 1 is its back row."""
    return ROWS + 1 - row_of(cell) if side else row_of(cell)


def homeward(side: int, cell: int) -> int | None:
    return FIELD.beside(cell, (0, 1 if side else -1))


class Ground(Struct, forbid_unknown_fields=True):
    """The cells that bear each lasting mark."""

    stars: list[Cell] = []
    trenches: list[Cell] = []
    nests: list[Cell] = []
    wire: list[Cell] = []
    craters: list[Cell] = []
    ruins: list[Cell] = []
    line: tuple[LineRow, ...] = (MIDDLE_ROW,) * COLUMNS
    """The row of the Armistice Line in each column."""
    hostile: tuple[list[Cell], list[Cell]] = field(default_factory=lambda: ([], []))
    """For each side, the trenches that only its enemy has dug. Any others shelter both."""

    def cities(self, side: int) -> list[int]:
        return [cell for cell in CITIES[side] if cell not in self.ruins]

    def is_city(self, cell: int, side: int | None = None) -> bool:
        is_built = cell in CITIES[0] or cell in CITIES[1] if side is None else cell in CITIES[side]
        return is_built and cell not in self.ruins

    def is_forest(self, cell: int) -> bool:
        return cell in FORESTS and cell not in self.craters and cell not in self.ruins

    def forests(self) -> list[int]:
        return sorted(filter(self.is_forest, FORESTS))

    def is_behind_line(self, side: int, cell: int) -> bool:
        column = cell % COLUMNS
        return depth(side, cell) < depth(side, cell_at(column, self.line[column]))

    def front(self, side: int) -> list[int]:
        """The spaces that touch its own side of the line."""
        return [cell_at(column, row + (1 if side else -1)) for column, row in enumerate(self.line)]

    def has_trench(self, side: int, cell: int) -> bool:
        """One that faces the right way for that side (G8)."""
        return cell in self.trenches and cell not in self.hostile[side]

    def entrench(self, side: int, cell: int) -> None:
        if cell not in self.trenches:
            self.trenches.append(cell)
            self.hostile[1 - side].append(cell)
        elif cell in self.hostile[side]:
            self.hostile[side].remove(cell)
