"""A piece as it is packed and poured: the block round it, and a simple convex stand-in."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import structs

from tabletop.geometry.colliders import quaternion_of
from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import solid_of, transformed
from tabletop.geometry.surfaces import Floats, arrays_of, hull_of
from tabletop.model import Box, Component, Cylinder, Part, Polyhedron, Pose, Sphere, Tube, Vec3
from tabletop.model.materials import material
from tabletop.model.shapes import Shape

_WORTH_TURNING = 0.85  # of the upright block's volume
_AS_GOOD_AS_A_BLOCK = 0.93
_MOST_CORNERS, _SIDES = 32, 12


class Grain(NamedTuple):
    size: Vec3
    """Longest side first."""
    volume: float
    """Of its convex hull."""
    stand_in: Component
    """Of that volume, and centred, with its sides along x, y and z in order."""
    within: Pose
    """Of the real piece, in the stand-in's frame."""


@lru_cache(maxsize=4096)
def grain_of(parts: tuple[Part, ...]) -> Grain:
    whole = Component("piece", parts)
    points, first = solid_of(whole).vertices, parts[0].shape
    is_plain = len(parts) == 1 and parts[0].pose.rotation == Pose().rotation
    if is_plain and isinstance(first, Sphere | Cylinder):  # whose facets fall short
        box, frame = bounds(whole, Pose()), np.eye(4)
    else:
        frame = _squared_up(points)
        box = np.array([end(points @ frame[:3, :3].T, axis=0) for end in (np.min, np.max)])
    sides = np.maximum(box[1] - box[0], 0.01)
    order = np.argsort(-sides.round(6), kind="stable")
    frame[:3, :3] = frame[:3, :3][order]
    middle = box.mean(axis=0)[order]
    if np.linalg.det(frame) < 0:
        frame[0, :3], middle[0] = -frame[0, :3], -middle[0]
    within = Pose(tuple((-middle).tolist()), quaternion_of(frame))
    a, b, c = sides[order].round(5).tolist()
    hull = hull_of(transformed(points, within))
    volume = hull.volume()
    shape: Shape | None = None
    if is_plain and isinstance(first, Sphere):
        volume, shape = math.pi * a**3 / 6, first
    elif not 0 < volume < _AS_GOOD_AS_A_BLOCK * a * b * c:
        volume, shape = a * b * c, Box(a, b, c)
    elif is_plain and isinstance(first, Cylinder | Tube):
        shape = _scaled(transformed(_drum(first), within @ parts[0].pose), volume)
    simple = shape or _scaled(_few(arrays_of(hull)[0]), volume)
    # All weigh a gram, since light pieces are slow to simulate under heavy ones, and lie the same.
    made_of = structs.replace(material(parts[0].material), density=round(1e6 / volume, 3))
    return Grain((a, b, c), volume, Component("piece", (Part(simple, made_of),)), within)


def _squared_up(points: Floats) -> Floats:
    """No turn, unless the piece was modelled askew."""
    corners = arrays_of(hull := hull_of(points))[0]
    upright = float(np.prod(np.ptp(points, axis=0)))
    if hull.volume() <= 0 or hull.volume() > _WORTH_TURNING * upright:
        return np.eye(4)
    frame = np.eye(4)
    frame[:3, :3] = min(_resting_axes(corners), key=lambda axes: _boxed(corners @ axes.T))
    return frame if _boxed(corners @ frame[:3, :3].T) < _WORTH_TURNING * upright else np.eye(4)


def _resting_axes(corners: Floats) -> Iterator[Floats]:
    """For each large face that it could lie on, the axes of the smallest rectangle round it."""
    points, faces = arrays_of(hull_of(corners))
    a, b, c = points[faces].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    areas = np.linalg.norm(normals, axis=1)
    for face in np.argsort(-areas, kind="stable")[: min(60, np.count_nonzero(areas > 1e-9))]:
        up, along = normals[face] / areas[face], (b - a)[face] / np.linalg.norm((b - a)[face])
        plane = np.array([along, np.cross(up, along)])
        box = shapely.get_coordinates(
            shapely.oriented_envelope(shapely.multipoints(points @ plane.T))
        )
        side = (box[1] - box[0]) @ plane / np.linalg.norm(box[1] - box[0])
        yield np.array([side, np.cross(up, side), up])


def _boxed(points: Floats) -> float:
    return float(np.prod(np.ptp(points, axis=0)))


def _drum(round_one: Cylinder | Tube) -> Floats:
    radius, half = round_one.diameter / 2, round_one.height / 2
    angles = np.arange(_SIDES) * math.tau / _SIDES
    radius *= math.sqrt(math.tau / _SIDES / math.sin(math.tau / _SIDES))  # to keep its area
    return np.array(
        [(radius * math.cos(a), radius * math.sin(a), z) for a in angles for z in (-half, half)]
    )


def _few(corners: Floats, most: int = _MOST_CORNERS) -> Floats:
    """Those that reach furthest in directions spread evenly over a ball."""
    if len(corners) <= most:
        return corners
    z, angle = np.linspace(-1, 1, most), np.arange(most) * math.pi * (3 - math.sqrt(5))
    ring = np.sqrt(1 - z**2)
    ways = np.column_stack([ring * np.cos(angle), ring * np.sin(angle), z])
    furthest = (corners / np.ptp(corners, axis=0) @ ways.T).argmax(axis=0)
    return np.asarray(corners[np.unique(furthest)])


def _scaled(corners: Floats, volume: float) -> Polyhedron:
    corners = corners * (volume / hull_of(corners).volume()) ** (1 / 3)
    return Polyhedron(tuple(map(tuple, corners.round(3).tolist())))
