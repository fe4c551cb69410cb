"""A barricade as the heights of its columns, and the ways that shapes fit on it (G5)."""

from functools import cache, lru_cache

from msgspec import Struct

from .items import SHAPES, Cell

WIDTH, HEIGHT = 5, 6

Wall = tuple[int, ...]
Columns = tuple[int, ...]
"""A column for each of several cubes, in rising order."""

EMPTY: Wall = (0,) * WIDTH


class Stance(Struct, frozen=True):
    """A shape turned anticlockwise in the plane of the wall, and then perhaps mirrored."""

    quarters: int
    is_mirrored: bool
    cells: tuple[Cell, ...]
    """In order, from column 0 and level 0."""

    @property
    def width(self) -> int:
        return self.cells[-1][0] + 1

    def columns(self, left: int) -> Columns:
        return tuple(left + column for column, _ in self.cells)

    def resting_level(self, wall: Wall, left: int) -> int:
        """Where its lowest cube stops when it is lowered on to a wall."""
        return max(wall[left + column] - level for column, level in self.cells)

    def leaves_no_gap(self, wall: Wall, left: int) -> bool:
        base = self.resting_level(wall, left)
        after = with_cubes(wall, self.columns(left))
        return all(base + level < after[left + column] for column, level in self.cells)


@cache
def stances(kind: str) -> tuple[Stance, ...]:
    """Each different way that a shape can stand."""
    found: dict[tuple[Cell, ...], Stance] = {}
    turned = SHAPES[kind]
    for quarters in range(4):
        for is_mirrored in (False, True):
            cells = [(-x if is_mirrored else x, z) for x, z in turned]
            left, floor = map(min, zip(*cells, strict=True))
            tidy = tuple(sorted((x - left, z - floor) for x, z in cells))
            found.setdefault(tidy, Stance(quarters, is_mirrored, tidy))
        turned = tuple((-z, x) for x, z in turned)
    return tuple(found.values())


def positions(kind: str) -> list[tuple[Stance, int]]:
    """Each stance with each leftmost column that keeps it in the street."""
    return [(each, left) for each in stances(kind) for left in range(WIDTH - each.width + 1)]


@lru_cache(maxsize=8192)
def fits(wall: Wall, kind: str) -> dict[Columns, Stance]:
    return {
        stance.columns(left): stance
        for stance, left in positions(kind)
        if stance.leaves_no_gap(wall, left)
        and max(with_cubes(wall, stance.columns(left))) <= HEIGHT
    }


def with_cubes(wall: Wall, columns: Columns, each: int = 1) -> Wall:
    heights = list(wall)
    for column in columns:
        heights[column] += each
    return tuple(heights)


def layers(wall: Wall) -> int:
    """Complete ones (G6)."""
    return min(wall)


def tallest(wall: Wall) -> list[int]:
    top = max(wall)
    return [column for column, height in enumerate(wall) if height == top]


def spelt(wall: Wall) -> str:
    return ",".join(map(str, wall))
