"""A place is a hex on one of four planes, and a set of places is the bits of a number.

Each plane is a square of 16 by 16 bits, whose spare row and column keep its edges apart. So a
whole set takes a step in a few shifts, which lets a bot weigh every move of a fleet at once.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from tabletop.rules import Hexes

RINGS = 7
GRID = Hexes(RINGS, 40)

SURFACE, RED, YELLOW, BLUE = LEVELS = range(4)
LEVEL_NAMES = ("surface", "red", "yellow", "blue")

Places = int
Shift = Callable[[Places], Places]

_ROW = 16
PLANE = _ROW * _ROW
_SLOTS = tuple((r + RINGS) * _ROW + q + RINGS for q, r in GRID.coordinates)


def place_at(cell: int, level: int) -> int:
    return level * PLANE + _SLOTS[cell]


def level_of(place: int) -> int:
    return place // PLANE


CELL_OF = {place_at(cell, level): cell for level in LEVELS for cell in GRID.cells}
NAME_OF = {
    place: f"{GRID.names[cell]} {LEVEL_NAMES[level_of(place)]}".removesuffix(" surface")
    for place, cell in CELL_OF.items()
}
"""Such as "h8 yellow", or on the surface just "b8"."""
NAMED = {name: place for place, name in NAME_OF.items()}


def places_at(cells: Iterable[int], *levels: int) -> Places:
    return sum(1 << place_at(cell, level) for cell in set(cells) for level in levels)


ON_LEVEL = tuple(places_at(GRID.cells, level) for level in LEVELS)
_ANYWHERE = sum(ON_LEVEL)
COLUMN = {place: places_at([cell], *LEVELS) for place, cell in CELL_OF.items()}
"""Every place in the same hex."""


def members(places: Places) -> Iterator[int]:
    while places:
        lowest = places & -places
        yield lowest.bit_length() - 1
        places ^= lowest


def beside(places: Places) -> Places:
    """One hex away, on the same plane."""
    north, south = places << _ROW, places >> _ROW
    return ((places | south) << 1 | (places | north) >> 1 | north | south) & _ANYWHERE


def _above(places: Places) -> Places:
    return places << PLANE & _ANYWHERE


def _below(places: Places) -> Places:
    return places >> PLANE


def one_step_from(places: Places) -> Places:
    """Sideways, up or down (G6), or between red and the surface (G7), whatever is there."""
    aside = beside(places)
    landing, leaving = (aside & ON_LEVEL[RED]) >> PLANE, (aside & ON_LEVEL[SURFACE]) << PLANE
    return aside | landing | leaving | places << PLANE | places >> PLANE


def within_range(places: Places, hexes: int, across_levels: bool) -> Places:
    """What can be fired on. Where fire crosses levels, one up counts as a hex and down is free."""
    return _spread(places, hexes, _above, _below) if across_levels else _around(places, hexes)


@cache
def sights(place: int, hexes: int, across_levels: bool) -> Places:
    """What can be fired on from a place (G10)."""
    return within_range(1 << place, hexes, across_levels)


@cache
def posts(place: int, hexes: int, across_levels: bool) -> Places:
    """Where a place can be fired on from."""
    target = 1 << place
    return _spread(target, hexes, _below, _above) if across_levels else _around(target, hexes)


def _around(places: Places, hexes: int) -> Places:
    for _ in range(hexes):
        places |= beside(places)
    return places


def _spread(places: Places, hexes: int, costly: Shift, free: Shift) -> Places:
    for _ in range(hexes):
        places |= beside(places) | costly(places)
    for _ in range(BLUE):
        places |= free(places)
    return places
