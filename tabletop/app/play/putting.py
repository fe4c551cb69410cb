"""Aims a piece that may be put down at any spot and angle."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from tabletop.app.play.aims import Aim
from tabletop.common.errors import IllegalMove
from tabletop.geometry.meshes import Floats
from tabletop.match.placing import landing_of, on_the_floor
from tabletop.model.pieces import Piece
from tabletop.model.pose import Vec2, Vec3
from tabletop.render.camera import Camera, Size
from tabletop.rules.moves import Choose
from tabletop.rules.placing import Ground, Put
from tabletop.rules.state import State
from tabletop.rules.steps import Ask

STEP = 5  # mm or degrees, for a key or a notch of the wheel. A fine step is 1.
_PULL = 30.0  # mm from which the pointer still means the area's edge, or an advised spot
_OUTSIDE = "Put it down inside the outlined area."


class Putter:
    def __init__(
        self,
        kind: type[Put[Any, Any]],
        ground: Ground,
        known: State,
        ask: Ask[Any],
        pieces: list[Piece],
    ) -> None:
        self.kind, self.ground = kind, ground
        self._known, self._ask, self._pieces = known, ask, pieces
        spots = ground.spots()
        self.put = kind(*spots[len(spots) // 2], 0)
        """The move that it is aimed at, which may not be legal."""
        self.advised: object = None
        """A move that a guide asks for, which a pointer near its spot means."""
        self._aim_of = lru_cache(maxsize=256)(self._work_out)

    @property
    def aim(self) -> Aim:
        return self._aim_of(self.put)

    @property
    def outline(self) -> tuple[Vec3, ...]:
        return self.ground.frame.area(self.ground.outline)

    @property
    def is_over_the_ground(self) -> bool:
        return self.ground.holds(self.put.x, self.put.y)

    def point(self, start: Floats, direction: Floats) -> bool:
        """At the floor, whatever lies on it. False if the ray does not come down to it."""
        into = self.ground.frame.inverse()
        x, y, height = into.point(tuple(start.tolist()))
        east, north, up = into.direction(tuple(direction.tolist()))
        if height <= 0 or up > -0.01:
            return False
        at = (x - east * height / up, y - north * height / up)
        spot = self.ground.nearest(*at)
        if math.dist(spot, at) > _PULL:
            spot = round(at[0]), round(at[1])
        self.put = self.kind(*spot, self.put.degrees)
        if isinstance(put := self.advised, self.kind) and math.dist((put.x, put.y), at) < _PULL:
            self.put = put
        return True

    def turn(self, degrees: int) -> None:
        """Anticlockwise."""
        self.put = self.kind(self.put.x, self.put.y, 180 - (180 - self.put.degrees - degrees) % 360)

    def step(self, heading: Vec2, mm: int, camera: Camera, size: Size) -> None:
        """Along whichever of the ground's axes looks most like that way on the screen."""
        x, y = self.ground.nearest(self.put.x, self.put.y)
        points = [self.ground.frame.point((x + e, y + n, 0)) for e, n in ((0, 0), (1, 0), (0, 1))]
        here, *beside = camera.project(np.array(points), size)
        axes = np.array(beside) - here
        axes /= np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-9)
        across = int(np.abs(axes[:, 0]).argmax())
        axis = across if heading[0] else 1 - across
        mm = int(math.copysign(mm, axes[axis] @ heading))
        spot = self.ground.nearest(x + mm * (axis == 0), y + mm * (axis == 1))
        self.put = self.kind(*spot, self.put.degrees)

    def _work_out(self, put: Put[Any, Any]) -> Aim:
        given = (put, self._known, self._ask, self.ground, self._pieces)
        floored = on_the_floor(*given)
        piece = next(piece for piece in self._pieces if piece.id == floored.id)
        is_inside = self.ground.holds(put.x, put.y)
        if not (objection := put.objection(self._known, self._ask) if is_inside else _OUTSIDE):
            try:
                return Aim(piece, landing_of(*given).body.pose, str(put))
            except IllegalMove as error:
                objection = str(error)
        return Aim(piece, floored.pose, None, objection, refused=str(put))


def putters_for(known: State, ask: Ask[Any], pieces: list[Piece]) -> Iterator[Putter]:
    for kind in ask.kinds if isinstance(ask, Choose) else ():
        if issubclass(kind, Put) and (ground := kind.ground(known, ask)):
            yield Putter(kind, ground, known, ask, pieces)
