"""The mass, centre of mass and inertia of shapes that are joined, and may overlap."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from manifold3d import Manifold, OpType

from tabletop.geometry.meshes import mesh_of
from tabletop.geometry.seams import welded
from tabletop.geometry.surfaces import Floats, arrays_of, manifold_of, unpacked
from tabletop.model.shapes import Mesh, Shape, Sphere

Lump = tuple[Shape, Floats, float]
"""A shape, the matrix that places it, and its density in kg/m3."""

_TOUCHING = 1e-6  # mm


def mass_of(lumps: Sequence[Lump]) -> tuple[float, Floats, Floats]:
    """Grams, the centre of mass, and the inertia tensor about it."""
    moments = sum(density * place @ _of_shape(shape) @ place.T for shape, place, density in lumps)
    moments = np.asarray(1e-6 * (moments - sum(_displaced(lumps))))
    grams = float(moments[3, 3])
    centre = moments[:3, 3] / grams
    spread = moments[:3, :3] - grams * np.outer(centre, centre)
    return grams, centre, np.trace(spread) * np.eye(3) - spread


def _displaced(lumps: Sequence[Lump]) -> Iterator[Floats]:
    """The smaller part fills an overlap, as a peg does its hole; of two alike, the later."""
    if len(lumps) < 2:
        return
    lumps = sorted(lumps, key=lambda lump: -round(_of_shape(lump[0])[3, 3], 6))
    points = [mesh_of(shape).vertices @ at[:3, :3].T + at[:3, 3] for shape, at, _ in lumps]
    lows, highs = (np.array([end(each, axis=0) for each in points]) for end in (np.min, np.max))
    for n, (shape, place, density) in enumerate(lumps):
        shared = np.minimum(highs[n], highs[n + 1 :]) - np.maximum(lows[n], lows[n + 1 :])
        if near := [lumps[n + 1 + m] for m in np.flatnonzero((shared > _TOUCHING).all(axis=1))]:
            others = Manifold.batch_boolean(
                [body_of(s).transform(at[:3]) for s, at, _ in near], OpType.Add
            )
            vertices, triangles = arrays_of(body_of(shape).transform(place[:3]) ^ others)
            yield density * _of_surface(vertices[triangles])


@lru_cache(maxsize=2048)
def _of_shape(shape: Shape) -> Floats:
    if isinstance(shape, Sphere):  # facets would lose 3% of it, and make it roll unevenly
        return np.diag([shape.diameter**2 / 20] * 3 + [1]) * math.pi * shape.diameter**3 / 6
    return _of_surface(mesh_of(shape).triangles)


def _of_surface(corners: Floats) -> Floats:
    """The integral over its volume of each product of two of x, y, z and 1."""
    volumes = np.linalg.det(corners) / 6  # of the tetrahedra between the triangles and the origin
    tips = np.concatenate([corners, np.ones((len(corners), 3, 1))], axis=2)
    tips = np.concatenate([tips, np.broadcast_to((0, 0, 0, 1), (len(corners), 1, 4))], axis=1)
    terms = np.concatenate([tips, tips.sum(axis=1, keepdims=True)], axis=1)
    return np.asarray(np.einsum("t,tci,tcj->ij", volumes / 20, terms, terms))


def body_of(shape: Shape) -> Manifold:
    if isinstance(shape, Sphere):
        ball = Manifold.sphere(1, 48)
        return ball.scale([(_of_shape(shape)[3, 3] / ball.volume()) ** (1 / 3)] * 3)
    surface = unpacked(shape) if isinstance(shape, Mesh) else welded(mesh_of(shape).triangles)
    return manifold_of(*surface)
