"""The edge of the table, which keeps what rolls from being lost."""

from collections.abc import Sequence
from functools import cache

from tabletop.model import Box, Component, Part, Piece, Pose, Vec2
from tabletop.sandbox.things import Thing

RIM = "rim"
SIZES: list[Vec2] = [(900, 600), (1200, 800), (1800, 1200), (3000, 2000), (6000, 4000)]

_RAIL_WIDTH, _RAIL_HEIGHT = 18, 14
_WALL_HEIGHT = 100
_FENCE_WIDTH, _FENCE_HEIGHT = 200, 8000


def size_for(things: Sequence[Thing], points: Sequence[Vec2] = ()) -> Vec2:
    """The smallest table that holds them all."""
    corners = [*points, *(corner[:2] for thing in things for corner in thing.extent)]
    x, y = (max((abs(corner[axis]) for corner in corners), default=0) for axis in (0, 1))
    fitting = (size for size in SIZES if 2 * x <= size[0] + 2 and 2 * y <= size[1] + 2)
    return next(fitting, (2 * x + 200, 2 * y + 200))


@cache
def rails(size: Vec2) -> list[Piece]:
    """What is seen."""
    return _frame(size, _RAIL_WIDTH, _RAIL_HEIGHT, _RAIL_HEIGHT / 2)


def fences(size: Vec2) -> list[Piece]:
    """What is felt: too high, deep and thick for anything to pass over, under or through."""
    return _frame(size, _FENCE_WIDTH, _FENCE_HEIGHT, 0)


def walls(size: Vec2) -> list[Piece]:
    """For the lab, where they are both seen and felt."""
    return _frame(size, _RAIL_WIDTH, _WALL_HEIGHT, _WALL_HEIGHT / 2)


def _frame(size: Vec2, width: float, height: float, level: float) -> list[Piece]:
    x, y = ((side + width) / 2 for side in size)
    along, across = Box(size[0] + 2 * width, width, height), Box(width, size[1], height)
    sides = ((along, 0.0, y), (along, 0.0, -y), (across, x, 0.0), (across, -x, 0.0))
    rails = [(Component(RIM, (Part(box, "walnut"),)), Pose.at(i, j, level)) for box, i, j in sides]
    return [Piece(f"{RIM} {n}", *rail, "fixed") for n, rail in enumerate(rails)]
