"""Parts of the table that pieces may end in: the keys of [[zone]]."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

import numpy as np
import shapely
from msgspec import Struct, structs
from shapely.geometry.base import BaseGeometry

from tabletop.common.errors import BadInput
from tabletop.geometry.resting import lowered
from tabletop.geometry.solids import solid_of, transformed
from tabletop.lab.keys import Coordinate, Degrees, Spot
from tabletop.lab.scene import Scene
from tabletop.model import Box, Component, Part, Piece, Pose, Vec2, Vec3
from tabletop.tomlfiles import Between, Length, concerning

Size = Annotated[Length, Between(0.1, 20_000)]

FAR = 1e6  # mm, which stands for no edge at all

_STRIDE = 1.0  # mm between the looks along a piece's way from one frame to the next
_MOST_POINTS = 1000
_LINE, _PAINT = 1.6, 0.3  # mm
_INK = "#f4efe2"
_SPECK = Component("speck", (Part(Box(1, 1, 0.1), "card"),))


class Zone(Struct, frozen=True, cache_hash=True):
    """A piece is in it if its middle is."""

    name: str = "the zone"
    at: Spot = (0.0, 0.0)
    diameter: Size | None = None
    size: tuple[Size, Size] | None = None
    turn: Degrees = 0.0
    points: tuple[Spot, ...] = ()
    piece: str | None = None
    """It covers what that piece does as it is laid, as seen from above."""
    above: Coordinate | None = None
    below: Coordinate | None = None
    score: Annotated[float, Between(-1e6, 1e6)] | None = None
    finish: bool = False
    """Whether a piece has ended in it as soon as it gets there."""
    hole: bool = False
    """The same, and the piece is then taken off the table."""
    only: tuple[str, ...] = ()
    """The pieces that a finish or a hole is for, if not for all."""

    def settled(self, scene: Scene) -> "Zone":
        """Checked, and with a piece's outline as its points."""
        shapes = [key for key in ("diameter", "size", "points", "piece") if getattr(self, key)]
        if len(shapes) > 1:
            raise BadInput(f"a zone has one shape, so give {shapes[0]} or {shapes[1]}, not both")
        if not shapes and self.above is None and self.below is None:
            raise BadInput("a zone needs a diameter, a size, points or a piece")
        if self.above is not None and self.below is not None and self.above >= self.below:
            raise BadInput(f"nothing is both above {self.above:g} and below {self.below:g} mm")
        with concerning("only"):
            zone = structs.replace(self, only=scene.called(self.only))
        if self.piece:
            with concerning("piece"):
                pieces = scene.matching(self.piece)
            corners = [transformed(solid_of(p.component).vertices, p.pose) for p in pieces]
            hull = shapely.MultiPoint(np.vstack(corners)[:, :2]).convex_hull
            points = tuple((x, y) for x, y in shapely.get_coordinates(hull).tolist())
            return structs.replace(zone, points=points, at=(0.0, 0.0), turn=0.0)
        with concerning("points"):
            if self.points and not 3 <= len(self.points) <= _MOST_POINTS:
                raise BadInput(f"a zone takes 3 to {_MOST_POINTS:,} points")
            if not _area(self).area:
                raise BadInput("those points enclose nothing")
        return zone

    @property
    def outline(self) -> list[Vec2]:
        corners: list[Vec2] = list(self.points)
        if self.diameter:
            angles, radius = (math.radians(2 * n) for n in range(180)), self.diameter / 2
            corners = [(radius * math.cos(a), radius * math.sin(a)) for a in angles]
        elif not corners:
            x, y = (side / 2 for side in self.size or (FAR, FAR))
            corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
        return [point[:2] for point in Pose.at(*self.at, 0).turned(self.turn).area(corners)]

    @property
    def box(self) -> tuple[Vec3, Vec3]:
        west, south, east, north = _area(self).bounds
        bottom = -math.inf if self.above is None else self.above
        return (west, south, bottom), (east, north, math.inf if self.below is None else self.below)

    def holds(self, point: Vec3) -> bool:
        x, y, z = point
        if (self.above is not None and z < self.above) or (
            self.below is not None and z > self.below
        ):
            return False
        return bool(shapely.intersects_xy(_area(self), x, y))

    def gap_to(self, point: Vec2) -> float:
        return float(_area(self).distance(shapely.Point(point)))

    def entry(self, start: Vec3, end: Vec3) -> float | None:
        """What share of the way from one point to the other it is first reached at, if it is."""
        if self.holds(start):
            return 0
        looks = 1 + int(math.dist(start, end) / _STRIDE)
        for share in (n / looks for n in range(1, looks + 1)):
            x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            if self.holds((x, y, z)):
                return share - 0.5 / looks
        return None


def south_of(y: float, name: str, hole: bool = False) -> Zone:
    return Zone(name, (0.0, y - FAR / 2), size=(FAR, FAR), finish=True, hole=hole)


def markers(zones: Sequence[Zone], scene: Scene) -> list[Piece]:
    """Lines that show the zones on the table, or on a locked piece there. They touch nothing."""
    drawn = []
    for zone in (zone for zone in zones if not zone.piece and _area(zone).length < FAR):
        middle = _area(zone).centroid
        locked = [piece for piece in scene.pieces if piece.mobility == "fixed"]
        z = lowered(_SPECK, Pose.at(middle.x, middle.y, 0), locked).position[2]
        z = z if zone.below is None or z < zone.below else 0
        ring = shapely.get_coordinates(
            shapely.LinearRing(zone.outline).simplify(_LINE / 6)
        ).tolist()
        parts = tuple(
            Part(
                Box(math.dist(a, b) + _LINE / 2, _LINE, _PAINT),
                "card",
                Pose.at((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 0).turned(
                    math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
                ),
                _INK,
            )
            for a, b in pairwise(ring)
        )
        drawn.append(
            Piece(f"zone: {zone.name}", Component("zone", parts), Pose.at(0, 0, z), "held")
        )
    return drawn


@lru_cache(maxsize=256)
def _area(zone: Zone) -> BaseGeometry:
    """An outline that was drawn by hand may cross itself."""
    area: BaseGeometry = shapely.make_valid(shapely.Polygon(zone.outline))
    shapely.prepare(area)
    return area
