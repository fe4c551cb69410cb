"""Lets flat pieces slide over a fixed board that has holes.

Such a board is many convex parts, and Bullet stops a sliding edge dead at the seam between two.
So a piece that lies flat on it meets one whole box in their place, until its centre of mass is
over a hole that it could tip into. A ball has no edge, and always meets the parts.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
import shapely

from tabletop.geometry.solids import Solid, matrix_of
from tabletop.model.motion import Body
from tabletop.model.pieces import Part
from tabletop.model.pose import Pose
from tabletop.model.shapes import Box, Cylinder, Mesh, Rod, Shape, Sphere, Tube

_LOOKS_A_SECOND = 120
_LEVEL = math.cos(math.radians(3))
_SUNK, _HOPPED = 0.3, 1.5  # mm, between which it lies on the board
_SLOWEST = 100.0  # mm/s, that any piece is taken to be about to go


class _Slid(Protocol):
    """What sliding needs of a world."""

    loose: dict[str, Solid]

    def body(self, name: str) -> Body: ...


class Board(NamedTuple):
    box: Box
    middle: Pose
    holes: tuple[tuple[float, shapely.Polygon], ...]
    """Each one's longest way across, and its outline about the middle."""


@lru_cache(maxsize=64)
def board_of(shape: Shape) -> Board | None:
    """None unless it is flat, with upright convex parts that fit it exactly."""
    if not (isinstance(shape, Mesh) and shape.is_exact):
        return None
    corners = np.vstack(shape.hulls)
    low, high = corners.min(axis=0), corners.max(axis=0)
    if any(
        {*hull} != {(x, y, z) for x, y, _ in hull for z in (low[2], high[2])}
        for hull in shape.hulls
    ):
        return None
    middle, half = (low + high) / 2, (high - low) / 2
    parts = [shapely.MultiPoint((hull - middle)[:, :2]).convex_hull for hull in shape.hulls]
    gaps = shapely.box(*-half[:2], *half[:2]).difference(shapely.union_all(parts).buffer(0.001))
    holes = ((2 * shapely.minimum_bounding_radius(gap), gap) for gap in shapely.get_parts(gaps))
    return Board(Box(*(2 * half).tolist()), Pose.at(*middle.tolist()), tuple(holes))


class Sliding:
    def __init__(self, world: _Slid, switch: Callable[[str, bool], None]) -> None:
        """`switch` is told when a piece starts or stops sliding on a board."""
        self._world, self._switch = world, switch
        self._boards: list[tuple[str, Board, Pose]] = []
        self._sliding: set[str] = set()
        self._until_look = 0.0  # seconds

    def add(self, name: str, board: Board, pose: Pose) -> None:
        self._boards.append((name, board, pose.inverse()))
        self._until_look = 0

    def forget(self, names: set[str]) -> None:
        """These have gone, or have new bodies."""
        self._boards = [each for each in self._boards if each[0] not in names]
        self._sliding -= names
        self.look_again()

    def look_again(self) -> None:
        self._until_look = 0

    def prepare(self, steps: int, step: float) -> int:
        """Before so many steps. Gives how many of them may be taken."""
        if not (self._boards or self._sliding):
            return steps
        if self._until_look < step / 2:
            flat = [name for name, solid in self._world.loose.items() if not solid.is_ball]
            self._until_look = min([1 / _LOOKS_A_SECOND, *map(self._look, flat)])
        steps = min(steps, max(1, round(self._until_look / step)))
        self._until_look -= steps * step
        return steps

    def _look(self, name: str) -> float:
        """Gives the seconds in which it could reach a hole."""
        solid, body = self._world.loose[name], self._world.body(name)
        room = max(
            (_room(solid, back @ body.pose, board) for _, board, back in self._boards), default=0
        )
        if (room > 0) != (name in self._sliding):
            self._sliding ^= {name}
            self._switch(name, room > 0)
        return room / max(_SLOWEST, math.hypot(*body.velocity)) if room else math.inf


def _room(solid: Solid, pose: Pose, board: Board) -> float:
    """The mm from its centre to a hole that it could tip into, or 0 if it is not sliding."""
    x, y, z = pose.point(solid.mass.frame.position)
    if abs(x) > board.box.width / 2 or abs(y) > board.box.depth / 2:
        return 0
    up = matrix_of(pose)[2, :3] * math.copysign(1, z)
    gap = float((np.array(solid.corners) @ up).min()) + abs(pose.position[2]) - board.box.height / 2
    if (
        np.abs(up).max() < _LEVEL
        or not -_SUNK < gap < _HOPPED
        or any(_rolls(p, pose) for p in solid.parts)
    ):
        return 0
    width = np.delete(np.ptp(solid.corners, axis=0), np.abs(up).argmax()).min()
    wide = [outline for across, outline in board.holes if across > width]
    return float(shapely.distance(wide, shapely.Point(x, y)).min()) if wide else math.inf


def _rolls(part: Part, pose: Pose) -> bool:
    if isinstance(part.shape, Cylinder | Tube):
        return abs((pose @ part.pose).direction((0, 0, 1))[2]) < _LEVEL
    return isinstance(part.shape, Sphere | Rod) and part.pose == Pose()
