"""How far a component reaches, and where it comes to rest when lowered, as physics feels it."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import trimesh

from tabletop.geometry.colliders import Capsule, Collider, Convex, Hull
from tabletop.geometry.solids import as_it_collides, matrix_of, solid_of, transformed
from tabletop.geometry.surfaces import Floats, arrays_of, hull_of
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose, Quaternion
from tabletop.model.shapes import Box, Cylinder, Sphere

_AXES = np.vstack([-np.eye(3), np.eye(3)])
_GRAZE = 0.01  # mm; neighbours that overlap by less slide past each other
_RING = [(math.cos(n * math.pi / 12), math.sin(n * math.pi / 12)) for n in range(24)]


def bounds(component: Component, pose: Pose) -> Floats:
    """The lowest and highest corners of the upright box around it."""
    return np.asarray(_bounds_about_origin(component, pose.rotation) + pose.position)


def collider_bounds(component: Component) -> Floats:
    """The same for each of its colliders, in its own frame."""
    return np.array([box for _, box in _placed(component, Pose())])


def lowered(component: Component, pose: Pose, onto: Sequence[Piece], floor: float = 0) -> Pose:
    """Brought straight down from far above, until it meets one of the pieces or the floor."""
    low, _ = own = bounds(component, pose)
    lift = floor - low[2]
    boxes = np.array([bounds(p.component, p.pose) for p in onto]).reshape(-1, 2, 3)
    under = np.flatnonzero(_overlap(boxes, own)).tolist()
    for index in sorted(under, key=lambda index: -boxes[index, 1, 2]):
        if boxes[index, 1, 2] - low[2] <= lift:
            break
        mine, others = (
            _placed(component, pose),
            _placed(as_it_collides(onto[index]), onto[index].pose),
        )
        for (a, box_a), (b, box_b) in itertools.product(mine, others):
            if box_b[1, 2] - box_a[0, 2] > lift and _overlap(box_a, box_b):
                lift = max(lift, _lift_to_clear(a, b))
    return pose.moved(z=float(lift))


def _overlap(a: Floats, b: Floats) -> np.ndarray:
    """Of boxes, as seen from above."""
    shared = np.minimum(a[..., 1, :2], b[..., 1, :2]) - np.maximum(a[..., 0, :2], b[..., 0, :2])
    return np.asarray((shared > _GRAZE).all(axis=-1))


@lru_cache(maxsize=1024)
def _bounds_about_origin(component: Component, rotation: Quaternion) -> Floats:
    boxes = np.array([box for _, box in _placed(component, Pose(rotation=rotation))])
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])


@lru_cache(maxsize=64)
def _placed(component: Component, pose: Pose) -> list[tuple[Collider, Floats]]:
    placed = [(convex, pose @ within) for convex, within in solid_of(component).colliders]
    return [(each, _reach(each, _AXES).reshape(2, 3) * [[-1], [1]]) for each in placed]


def _lift_to_clear(upper: Collider, lower: Collider) -> float:
    """The shifts at which two convex solids overlap form a convex solid; this finds its top."""
    shifts = (hull_corners(lower)[:, None] - hull_corners(upper)).reshape(-1, 3)
    points, triangles = arrays_of(hull_of(shifts))
    normals, _ = trimesh.triangles.normals(points[triangles])
    limits = _reach(lower, normals) + _reach(upper, -normals)
    up, down = normals[:, 2] > 1e-6, normals[:, 2] < -1e-6
    top = (limits[up] / normals[up, 2]).min()
    misses = (limits[~up & ~down] < _GRAZE).any() or top <= (limits[down] / normals[down, 2]).max()
    return -math.inf if misses else float(top)


def _reach(collider: Collider, directions: Floats) -> Floats:
    """The furthest that it goes along each unit direction."""
    convex, pose = collider
    x, y, z = np.abs(own := directions @ matrix_of(pose)[:3, :3]).T
    match convex:
        case Box(width, depth, height):
            across = x * width + y * depth + z * height
        case Sphere(diameter):
            across = np.full(len(own), diameter)
        case Cylinder(diameter, height):
            across = np.hypot(x, y) * diameter + z * height
        case Capsule(diameter, length):
            across = diameter + z * length
        case Hull(points):
            across = 2 * (own @ np.transpose(points)).max(axis=1)
    return np.asarray(across / 2 + directions @ pose.position)


def hull_corners(collider: Collider) -> Floats:
    """Of a round one, those of a polyhedron just inside it."""
    return transformed(_own_corners(collider[0]), collider[1])


@lru_cache(maxsize=256)
def _own_corners(convex: Convex) -> Floats:
    match convex:
        case Box(width, depth, height):
            halves = ((-side / 2, side / 2) for side in (width, depth, height))
            return np.array(list(itertools.product(*halves)))
        case Sphere(diameter):
            return np.array(trimesh.creation.icosphere(1, diameter / 2).vertices)
        case Cylinder(diameter, height):
            ends = np.array([(x, y, z) for x, y in _RING for z in (-1, 1)])
            return np.asarray(ends * (diameter, diameter, height) / 2)
        case Capsule(diameter, length):
            ball = _own_corners(Sphere(diameter))
            return np.asarray(ball + np.sign(ball) * (0, 0, length / 2))
        case Hull(points):
            return np.array(points)
