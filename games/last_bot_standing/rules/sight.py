"""Range and line of sight in any direction, as a turret needs them (R9, R13, G7)."""

from functools import cache, lru_cache

from .board import FLOOR, GRID


def span(one: int, other: int) -> int:
    """The range between two squares, where a diagonal step counts as 1."""
    (x0, y0), (x1, y1) = GRID.coordinates[one], GRID.coordinates[other]
    return max(abs(x1 - x0), abs(y1 - y0))


@cache
def between(one: int, other: int) -> frozenset[int]:
    """The squares that a line from centre to centre passes through. A corner does not count."""
    (x0, y0), (x1, y1) = GRID.coordinates[one], GRID.coordinates[other]
    dx, dy = x1 - x0, y1 - y0
    return frozenset(
        cell
        for cell, (x, y) in enumerate(GRID.coordinates)
        if min(x0, x1) <= x <= max(x0, x1)
        and min(y0, y1) <= y <= max(y0, y1)
        and 2 * abs(dx * (y - y0) - dy * (x - x0)) < abs(dx) + abs(dy)
    ) - {one, other}


@lru_cache(maxsize=2048)
def in_view(terrain: str, cell: int, reach: int) -> tuple[int, ...]:
    """The other squares within that range which no terrain hides. Robots may still."""
    return tuple(
        other
        for other in GRID.cells
        if 0 < span(cell, other) <= reach
        and all(terrain[crossed] == FLOOR for crossed in between(cell, other))
    )
