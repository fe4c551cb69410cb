"""How deep pieces lie in each other, with no world and no time passing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import numpy as np

from tabletop.geometry.colliders import Convex
from tabletop.geometry.resting import collider_bounds
from tabletop.geometry.solids import matrix_of, solid_of
from tabletop.geometry.surfaces import Floats
from tabletop.model.pieces import Component
from tabletop.model.pose import Pose
from tabletop.physics import bullet
from tabletop.physics.bullet import CM, to_bullet

Placed = tuple[Component, Pose]
Pair = tuple[int, int]
"""The numbers of a collider of one piece and a collider of the other."""

_client = cache(bullet.Client)  # of its own, since a world may be in use
_one_at_a_time = threading.RLock()


@contextmanager
def depth_gauge() -> Iterator["Gauge"]:
    with _one_at_a_time:
        try:
            yield Gauge(_client())
        finally:
            _client().empty()


class Gauge:
    def __init__(self, client: bullet.Client) -> None:
        self._client = client
        self._shapes: dict[Convex, int] = {}

    def depths(self, a: Placed, b: Placed, least: float = 0) -> Iterator[tuple[Pair, float]]:
        """Each pair of colliders that overlap by more than so many mm."""
        (lows, highs), (other_lows, other_highs) = _boxes(*a), _boxes(*b)
        shared = np.minimum(highs[:, None], other_highs) - np.maximum(lows[:, None], other_lows)
        for i, j in np.argwhere((shared > least).all(axis=2)).tolist():
            (shape, pose), (other, other_pose) = self._collider(a, i), self._collider(b, j)
            points = self._client.getClosestPoints(
                -1,
                -1,
                0,
                collisionShapeA=shape,
                collisionShapeB=other,
                collisionShapePositionA=to_bullet(pose.position),
                collisionShapePositionB=to_bullet(other_pose.position),
                collisionShapeOrientationA=pose.rotation,
                collisionShapeOrientationB=other_pose.rotation,
            )
            if (depth := max((-point[8] / CM for point in points), default=0)) > least:
                yield (i, j), depth

    def _collider(self, placed: Placed, number: int) -> tuple[int, Pose]:
        convex, within = solid_of(placed[0]).colliders[number]
        if convex not in self._shapes:
            self._shapes[convex] = bullet.single_shape(self._client, convex)
        return self._shapes[convex], placed[1] @ within


def _boxes(component: Component, pose: Pose) -> tuple[Floats, Floats]:
    middles, halves = _own_boxes(component)
    turn = matrix_of(pose)[:3, :3].T
    middles, halves = middles @ turn + pose.position, halves @ np.abs(turn)
    return middles - halves, middles + halves


@lru_cache(maxsize=1024)
def _own_boxes(component: Component) -> tuple[Floats, Floats]:
    boxes = collider_bounds(component)
    return boxes.mean(axis=1), (boxes[:, 1] - boxes[:, 0]) / 2
