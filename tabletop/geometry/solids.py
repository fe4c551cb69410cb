"""A component's meshes, colliders, extent and mass, all from the same shapes."""

import itertools
import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct, structs

from tabletop.geometry.colliders import Collider, colliders_of, quaternion_of
from tabletop.geometry.decomposition import finely_cut
from tabletop.geometry.masses import mass_of
from tabletop.geometry.meshes import Floats, mesh_of
from tabletop.model.materials import material
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose, Vec3
from tabletop.model.shapes import Mesh, Sphere


class Mass(Struct, frozen=True):
    grams: float
    frame: Pose
    """At the centre of mass, along the principal axes."""
    inertia: Vec3  # g mm2


class Solid:
    def __init__(self, component: Component) -> None:
        self.parts = [part for part in component.parts if not part.is_coat]

    @cached_property
    def colliders(self) -> list[Collider]:
        return [
            (convex, part.pose @ pose)
            for part in self.parts
            for convex, pose in colliders_of(part.shape)
        ]

    @cached_property
    def vertices(self) -> Floats:
        return np.vstack([transformed(mesh_of(p.shape).vertices, p.pose) for p in self.parts])

    @cached_property
    def corners(self) -> list[Vec3]:
        """Of the box around the component, in its own frame."""
        low, high = self.vertices.min(axis=0).tolist(), self.vertices.max(axis=0).tolist()
        return [(x, y, z) for x, y, z in itertools.product(*zip(low, high, strict=True))]

    @cached_property
    def is_ball(self) -> bool:
        return len(self.parts) == 1 and isinstance(self.parts[0].shape, Sphere)

    @cached_property
    def mass(self) -> Mass:
        grams, centre, tensor = mass_of(
            [(p.shape, matrix_of(p.pose), material(p.material).density) for p in self.parts]
        )
        moments, axes = np.diag(tensor), np.eye(4)
        if not np.allclose(tensor, np.diag(moments), atol=1e-4 * moments.max()):
            moments, principal = np.linalg.eigh(tensor)
            axes[:3, :3] = principal * np.sign(np.linalg.det(principal))
        frame = Pose(tuple(centre.tolist()), quaternion_of(axes))
        return Mass(grams, frame, tuple(moments.tolist()))

    def distance(self, a: Pose, b: Pose) -> float:
        """How far the most displaced corner lies between two poses. A ball may spin freely."""
        if self.is_ball:
            return math.dist(a.position, b.position)
        return max(math.dist(a.point(corner), b.point(corner)) for corner in self.corners)


@lru_cache(maxsize=1024)
def solid_of(component: Component) -> Solid:
    return Solid(component)


def as_it_collides(piece: Piece) -> Component:
    """Its component, in which a locked mesh has all the hulls that its hollows need."""
    return _finely_cut(piece.component) if piece.mobility == "fixed" else piece.component


@lru_cache(maxsize=1024)
def _finely_cut(component: Component) -> Component:
    parts = tuple(
        structs.replace(part, shape=finely_cut(part.shape))
        if isinstance(part.shape, Mesh) and not part.is_coat
        else part
        for part in component.parts
    )
    return component if parts == component.parts else structs.replace(component, parts=parts)


def matrix_of(pose: Pose) -> Floats:
    matrix = np.eye(4)
    matrix[:3, :3] = np.transpose([pose.direction(a) for a in ((1, 0, 0), (0, 1, 0), (0, 0, 1))])
    matrix[:3, 3] = pose.position
    return matrix


def rotations(quaternions: Floats) -> Floats:
    """A matrix for each."""
    x, y, z, w = quaternions.T
    rows = [
        [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ]
    return np.asarray(2 * np.array(rows).transpose(2, 0, 1))


def transformed(points: Floats | list[Vec3], pose: Pose) -> Floats:
    matrix = matrix_of(pose)
    return np.asarray(np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3], dtype=float)


def corners_of(pieces: Iterable[Piece]) -> Floats:
    """The eight corners of the box around each piece, in the table's frame."""
    return np.vstack([_corners_at(piece.component, piece.pose) for piece in pieces])


@lru_cache(maxsize=4096)  # most pieces stand where they stood a move ago
def _corners_at(component: Component, pose: Pose) -> Floats:
    return transformed(solid_of(component).corners, pose)
