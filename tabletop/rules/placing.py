"""Moves that put a piece down at any spot and angle."""

import math
from collections.abc import Iterable
from itertools import pairwise, product
from typing import Self

from msgspec import Struct

from tabletop.model.pose import Pose, Vec2
from tabletop.rules.forms import Key
from tabletop.rules.moves import A, Move
from tabletop.rules.reading import Settling
from tabletop.rules.steps import S

_ON_THE_EDGE = 1e-6  # mm


class Ground(Struct, frozen=True):
    """Where a Put may set its piece down."""

    piece: Key | str
    """It has to be on the table already, though it may be held."""
    frame: Pose
    """Spots are in its x and y, and its z is the way up from the floor."""
    outline: tuple[Vec2, ...]
    """The corners of the area that a spot has to be in."""
    headroom: float = 60
    """How many mm the piece may be raised to clear what is there."""
    settling: Settling = Settling(seconds=2)
    """The time, pace and test of rest for its landing."""
    spacing: int = 40
    """Between the spots that are listed for bots, in mm."""
    angles: tuple[int, ...] = (0, 45, 90, -45)
    """Those that are listed for bots."""

    def holds(self, x: float, y: float) -> bool:
        """Whether a spot is in the area or on its edge."""
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in pairwise((*self.outline, self.outline[0]))
        )
        return bool(crossings % 2) or math.dist((x, y), self._on_the_edge(x, y)) < _ON_THE_EDGE

    def nearest(self, x: float, y: float) -> tuple[int, int]:
        """The spot of whole millimetres in the area that is nearest to any point."""
        if not self.holds(x, y):
            x, y = self._on_the_edge(x, y)
        near = product(range(round(x) - 2, round(x) + 3), range(round(y) - 2, round(y) + 3))
        spots = sorted(near, key=lambda spot: math.dist(spot, (x, y)))
        return next((spot for spot in spots if self.holds(*spot)), spots[0])

    def spots(self) -> list[tuple[int, int]]:
        """A grid about the middle of the area, so that mirrored areas get mirrored spots."""
        lines = []
        for along in zip(*self.outline, strict=True):
            middle = (min(along) + max(along)) / 2
            most = int((max(along) - middle) / self.spacing)
            lines.append([round(middle + n * self.spacing) for n in range(-most, most + 1)])
        xs, ys = lines
        inside = [(x, y) for y in ys for x in xs if self.holds(x, y)]
        return inside or [self.nearest(xs[len(xs) // 2], ys[len(ys) // 2])]

    def _on_the_edge(self, x: float, y: float) -> Vec2:
        points = []
        for (ax, ay), (bx, by) in pairwise((*self.outline, self.outline[0])):
            dx, dy = bx - ax, by - ay
            share = min(1, max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1)))
            points.append((ax + share * dx, ay + share * dy))
        return min(points, key=lambda point: math.dist(point, (x, y)))


class Put(Move[S, A], frozen=True):
    """Sets a piece down at any spot and angle. Write `form`, `ground`, `pose` and `play`.

    Before `play`, the piece is raised from the floor until it is clear of everything, and comes
    to rest while all else holds still. If the table then lays it loose, it stays as it landed.
    """

    is_free = True
    x: int
    y: int
    degrees: int
    """Anticlockwise, from -179 to 180."""

    @classmethod
    def ground(cls, state: S, ask: A) -> Ground | None:
        """Which piece goes where, or None if no move of the kind is on offer."""
        raise NotImplementedError

    def pose(self, state: S, ask: A) -> Pose:
        """How the piece would lie on the bare floor, in the ground's frame."""
        raise NotImplementedError

    def objection_once_down(self, state: S, ask: A, lies: Pose) -> str:
        """The rule that it breaks as it has landed, or "". `lies` is in the ground's frame."""
        return ""

    @classmethod
    def candidates(cls, state: S, ask: A) -> Iterable[Self]:
        if (ground := cls.ground(state, ask)) is None:
            return ()
        return [cls(x, y, degrees) for x, y in ground.spots() for degrees in ground.angles]

    def objection(self, state: S, ask: A) -> str:
        if (ground := self.ground(state, ask)) is None:
            return "Nothing can be put down freely now."
        if not ground.holds(self.x, self.y):
            x, y = ground.nearest(self.x, self.y)
            return f"That is outside the area. The nearest spot in it is {x} {y}."
        return "" if -180 < self.degrees <= 180 else "An angle runs from -179 to 180 degrees."

    def label(self, state: S, ask: A) -> str:
        return super().label(state, ask) if self.button else f"Put it down {self._in_words()}"

    def tell(self, state: S, ask: A) -> str:
        return super().tell(state, ask) or f"put it down {self._in_words()}"

    def _in_words(self) -> str:
        return f"at {self.x}, {self.y}" + (f", turned {self.degrees}\u00b0" if self.degrees else "")
