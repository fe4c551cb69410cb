"""Ramps, chutes, funnels, trays and boards with holes: what pieces roll down, into and through.

Each knows its own convex parts, so physics feels it as it is drawn without having to cut it up.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import shapely
from manifold3d import CrossSection, Manifold, OpType
from msgspec import structs
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from tabletop import model
from tabletop.common.errors import BadInput
from tabletop.geometry.extrusions import convex_parts
from tabletop.geometry.surfaces import arrays_of, hull_of, packed
from tabletop.layouts import shapes
from tabletop.model import Mesh, Part, Pose, Vec2, Vec3, rectangle

MOST_HOLES = 64

_ROUND_WITHIN = 0.1  # mm
_FEWEST_SIDES, _MOST_SIDES, _SIDES_DRAWN = 12, 64, 96


def ramp(shape: shapes.Ramp) -> Mesh:
    south, north, floor = -shape.depth / 2, shape.depth / 2, -shape.height / 2
    if shape.toe >= shape.height:
        raise BadInput(f"a toe of {shape.toe:g} mm leaves no slope in a height of {shape.height:g}")
    side = {(south, floor), (south, floor + shape.toe), (north, floor), (north, -floor)}
    return _of_hulls([_across(sorted(side), -shape.width / 2, shape.width / 2)])


def chute(shape: shapes.Chute) -> Mesh:
    """Its sides reach down to the level of its mouth, so that it stands."""
    if shape.wall > shape.width / 2 - 0.05:
        raise BadInput(f"a wall of {shape.wall:g} mm leaves no channel")
    south, north, edge = -shape.depth / 2, shape.depth / 2, shape.width / 2
    floor = -(shape.drop + shape.wall + shape.side) / 2
    ends = ((south, floor), (north, floor + shape.drop))
    bed = [(y, z + up) for y, z in ends for up in (0, shape.wall)]
    cheek = [*((y, floor) for y, _ in ends), *((y, z + shape.wall + shape.side) for y, z in ends)]
    sides = [_across(cheek, way * edge, way * (edge - shape.wall)) for way in (-1, 1)]
    return _of_hulls([_across(bed, shape.wall / 2 - edge, edge - shape.wall / 2), *sides])


def funnel(shape: shapes.Funnel) -> Mesh:
    """Of staves that run on from the cone into the spout, so that there is no ledge between."""
    bore, mouth = shape.bore / 2, shape.diameter / 2
    if mouth <= bore:
        raise BadInput(f"a bore of {shape.bore:g} mm needs a diameter of more than that")
    top = (shape.height + shape.spout) / 2
    throat = top - shape.height
    outward = shape.wall * min(3, math.hypot(shape.height, mouth - bore) / shape.height)
    levels = [(bore, bore + shape.wall, -top)] * bool(shape.spout)
    levels += [(bore, bore + shape.wall, throat), (mouth, mouth + outward, top)]
    profile = [(out, z) for _, out, z in levels] + [(inner, z) for inner, _, z in levels[::-1]]
    sides = _sides_for(mouth)
    clear = 1 / math.cos(math.pi / sides)  # so that no stave enters the bore
    angles = [math.tau * n / sides for n in range(sides + 1)]
    staves = [
        [
            (radius * math.cos(angle), radius * math.sin(angle), z)
            for inner, outer, z in band
            for radius in (inner * clear, max(outer, inner * clear + 0.05))
            for angle in sector
        ]
        for band in itertools.pairwise(levels)
        for sector in itertools.pairwise(angles)
    ]
    return _exact(CrossSection([profile]).revolve(_SIDES_DRAWN), staves)


def tray(shape: shapes.Tray) -> tuple[Part, ...]:
    width, depth, height, wall = shape.width, shape.depth, shape.height, shape.wall
    pitches = (width - wall) / shape.columns, (depth - wall) / shape.rows
    if wall > min(*pitches, height) - 0.1:
        raise BadInput(f"a wall of {wall:g} mm leaves no hollow")
    tall = height - wall  # sunk half a wall into the floor, and ending as far below the rim
    parts = [Part(model.OpenBox(width, depth, height, wall), "plastic")]
    for n in range(1, shape.columns):
        at = Pose.at((n - shape.columns / 2) * pitches[0], 0, 0)
        parts.append(Part(model.Box(wall, depth - wall, tall), "plastic", at))
    for n in range(1, shape.rows):
        at = Pose.at(0, (n - shape.rows / 2) * pitches[1], 0)
        parts.append(Part(model.Box(width - wall, wall, tall), "plastic", at))
    return tuple(parts)


def holed_board(shape: shapes.Tile | shapes.Board) -> Mesh:
    """A hole may be a notch in the edge, or run into another."""
    if (count := sum(hole.count for hole in shape.holes)) > MOST_HOLES:
        raise BadInput(f"a board may have {MOST_HOLES} holes, not {count}")
    size = (shape.width, shape.depth)
    drawn: BaseGeometry = shapely.Polygon(rectangle((0, 0), size, shape.corner)).buffer(0)
    board = shapely.Polygon(rectangle((0, 0), size, 0)).buffer(0)
    felt: BaseGeometry = board
    for hole in shape.holes:
        for x, y in _middles(hole):
            if hole.diameter:
                radius, sides = hole.diameter / 2, _sides_for(hole.diameter / 2)
                seen = shapely.Point(x, y).buffer(radius, _SIDES_DRAWN // 4)
                gap = shapely.Point(x, y).buffer(radius / math.cos(math.pi / sides), sides // 4)
            else:
                across, along = (side / 2 for side in (hole.size * 2)[:2])
                seen = gap = shapely.box(x - across, y - along, x + across, y + along)
            if not board.intersection(seen).area:
                raise BadInput(f"the hole at [{x:g}, {y:g}] misses; at is from the board's middle")
            drawn, felt = drawn.difference(seen), felt.difference(gap)
    if felt.is_empty or drawn.is_empty:
        raise BadInput("the holes leave nothing of the board")
    polygons = shapely.get_parts(shapely.orient_polygons(drawn))
    rings = [list(ring.coords[:-1]) for p in polygons for ring in (p.exterior, *p.interiors)]
    half = shape.height / 2
    hulls = [
        [(x, y, z) for x, y in part.exterior.coords[:-1] for z in (-half, half)]
        for part in convex_parts(felt)
    ]
    return _exact(CrossSection(rings).extrude(shape.height).translate((0, 0, -half)), hulls)


def _middles(hole: shapes.Hole) -> Iterator[Vec2]:
    (x, y), (east, north) = hole.at, hole.step or (0, 0)
    for n in range(hole.count):
        i, j = (n % hole.grid, n // hole.grid) if hole.grid else (n, n)
        yield (x + i * east, y + j * north)


def _sides_for(radius: float) -> int:
    """Of a polygon round a circle, in fours."""
    sides = math.pi / math.acos(radius / (radius + _ROUND_WITHIN))
    return min(max(_FEWEST_SIDES, 4 * math.ceil(sides / 4)), _MOST_SIDES)


def _across(side: Iterable[Vec2], west: float, east: float) -> list[Vec3]:
    return [(x, y, z) for y, z in side for x in (west, east)]


def _of_hulls(hulls: Sequence[ArrayLike]) -> Mesh:
    return _exact(Manifold.batch_boolean([hull_of(hull) for hull in hulls], OpType.Add), hulls)


def _exact(solid: Manifold, hulls: Iterable[ArrayLike]) -> Mesh:
    return structs.replace(packed(*arrays_of(solid), hulls), is_exact=True)
