"""Cuts a solid into nearly convex parts, since only convex ones collide as solids.

The cuts are exact, so a flat base stays flat and nothing sticks out past the solid's own hull.
"""

import heapq
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from manifold3d import Manifold, OpType

from tabletop.geometry.surfaces import (
    Floats,
    arrays_of,
    hull_of,
    manifold_of,
    packed,
    shells_of,
    unpacked,
)
from tabletop.model.shapes import Mesh

MOST_LOOSE_HULLS = 64
MOST_LOCKED_HULLS = 3000
GAP = 0.25  # mm; a hollow this shallow is left filled

_SLIVER = 0.005  # mm
_HAIR = 1e-4  # mm; a cut right on a face would leave some of it on both sides
_SAMPLE = 150  # triangles by which a cut is judged
_WIDE_FLAT = 100.0  # mm2
_FEW_CORNERS = 150
_ACROSS_A_TRIANGLE = np.vstack([0.97 * np.eye(3) + 0.01, 0.49 - 0.47 * np.eye(3)])

Plane = tuple[Floats, float]


class _Chunk:
    """A triangle's depth is how far it is straight out from there to the hull.

    No gap between the hull and the solid is wider than the greatest depth.
    """

    def __init__(self, solid: Manifold) -> None:
        self.solid = solid
        self.hull = solid.hull()
        self._walls, corners, _ = _triangles(self.hull)
        self._limits = (self._walls * corners[:, 0]).sum(axis=1)
        self._triangles = normals, corners, areas = _triangles(solid)
        every = 1 + len(areas) // _SAMPLE
        sample = np.argsort(-areas, kind="stable")[::every]
        self.normals, self.areas = normals[sample], every * areas[sample]
        self.middles = corners[sample].mean(axis=1)
        self.depths = self._depths(self.middles, self.normals)
        self.hollowness = float(self.areas @ self.depths)

    def __lt__(self, other: "_Chunk") -> bool:
        return self.hollowness > other.hollowness

    def is_hollow(self) -> bool:
        if self.depths.max(initial=0) > GAP:
            return True
        normals, corners, _ = self._triangles
        batches = (slice(n, n + _SAMPLE) for n in range(0, len(normals), _SAMPLE))
        spots = ((np.moveaxis(_ACROSS_A_TRIANGLE @ corners[b], 1, 0), normals[b]) for b in batches)
        return any(self._depths(*each).max() > GAP for each in spots)

    def _depths(self, points: Floats, normals: Floats) -> Floats:
        if not len(self._walls):
            return np.zeros(points.shape[:-1])
        room = np.abs(self._limits - points @ self._walls.T) + 1e-5
        return np.asarray((room / np.maximum(normals @ self._walls.T, 1e-9)).min(axis=-1))


def convex_hulls(solid: Manifold, most: int = MOST_LOOSE_HULLS) -> list[Floats]:
    """The corners of each. The most hollow part is cut, again and again."""
    solid = without_cavities(solid)
    waiting = _chunks(solid)
    if not 0 < len(waiting) <= most:
        waiting = [_Chunk(solid)]
    heapq.heapify(waiting)
    done: list[_Chunk] = []
    while waiting and len(waiting) + len(done) < most:
        chunk = heapq.heappop(waiting)
        room = most - len(waiting) - len(done)
        cuts = (_cut(chunk, plane) for plane in _planes(chunk)) if chunk.is_hollow() else ()
        if useful := [parts for parts in cuts if 1 < len(parts) <= room]:
            for part in min(useful, key=lambda parts: sum(p.hollowness for p in parts)):
                heapq.heappush(waiting, part)
        else:
            done.append(chunk)
    return [main_corners(arrays_of(chunk.hull)[0]) for chunk in (*done, *waiting)]


@lru_cache(maxsize=32)
def finely_cut(mesh: Mesh) -> Mesh:
    """For a locked piece, which can afford as many hulls as its hollows need."""
    if mesh.is_exact:
        return mesh
    surface = unpacked(mesh)
    return packed(*surface, convex_hulls(manifold_of(*surface), MOST_LOCKED_HULLS), mesh.skins)


def main_corners(points: Floats, within: float = 0.1) -> Floats:
    """Few of the points, whose hull lies within so many mm of the hull of them all."""
    if len(points) <= _FEW_CORNERS:
        return points
    normals, kept = np.vstack([np.eye(3), -np.eye(3)]), set[int]()
    while True:
        furthest = np.array([(points @ normal).argmax() for normal in normals])
        reach = (normals @ points[sorted(kept)].T).max(axis=1, initial=-np.inf)
        beyond = (points[furthest] * normals).sum(axis=1) - reach
        if beyond.max() < (within if len(kept) > _FEW_CORNERS else _SLIVER):
            return points[sorted(kept)]
        kept.update(furthest[beyond >= beyond.max() / 2].tolist())
        if not len(normals := _triangles(hull_of(points[sorted(kept)]))[0]):
            return points


def without_cavities(solid: Manifold) -> Manifold:
    """Nothing can touch a sealed one, which shows as a shell with a negative volume."""
    return Manifold.batch_boolean([s for s in shells_of(solid) if s.volume() > 0], OpType.Add)


def _planes(chunk: _Chunk) -> Iterator[Plane]:
    """Along the widest sunken face, such as a tray's floor, or else through the hollow."""
    offsets = (chunk.normals * chunk.middles).sum(axis=1)
    is_level = (chunk.normals @ chunk.normals.T > 0.99999) & (
        abs(offsets - offsets[:, None]) < 0.02
    )
    flats = is_level @ (sunken := chunk.areas * (chunk.depths > 2 * _SLIVER))
    if flats.max() > 0.03 * sunken.sum():
        yield chunk.normals[flats.argmax()], offsets[flats.argmax()] + _HAIR
        if flats.max() > max(_WIDE_FLAT, 0.03 * chunk.areas.sum()):
            return
    weights = chunk.areas * np.sqrt(chunk.depths)
    middle = weights @ chunk.middles / weights.sum()
    spread = (chunk.middles - middle).T * weights
    bending = spread @ chunk.normals
    most_curved = np.linalg.eigh(bending + bending.T)[1][:, 0]
    moments = spread @ (chunk.middles - middle)
    tried: list[Floats] = []
    for normal in (
        most_curved,
        np.linalg.eigh(moments)[1][:, 2],
        np.eye(3)[np.diag(moments).argmax()],
    ):
        if all(abs(normal @ other) < 0.95 for other in tried):
            tried.append(normal)
            yield normal, normal @ middle


def _cut(chunk: _Chunk, plane: Plane) -> list[_Chunk]:
    halves = chunk.solid.split_by_plane(tuple(plane[0]), plane[1])
    return [part for half in halves for part in _chunks(half)]


def _chunks(solid: Manifold) -> list[_Chunk]:
    return [_Chunk(p) for p in solid.decompose() if 2 * p.volume() > _SLIVER * p.surface_area()]


def _triangles(solid: Manifold) -> tuple[Floats, Floats, Floats]:
    """Normals, corners and areas, of all but the slivers that a cut leaves."""
    points, triangles = arrays_of(solid)
    corners = points[triangles]
    edges = corners[:, (1, 2, 0)] - corners
    normals = np.cross(edges[:, 0], edges[:, 1])
    doubled = np.sqrt((normals * normals).sum(axis=1))
    wide = doubled > _SLIVER * np.sqrt((edges * edges).sum(axis=2).max(axis=1))
    return normals[wide] / doubled[wide, None], corners[wide], doubled[wide] / 2
