"""A world's collision shapes, each made once."""

import math
from collections.abc import Iterator

from tabletop.geometry.colliders import Arc, Convex, Hull, colliders_of
from tabletop.geometry.solids import solid_of
from tabletop.model.pieces import Component, Part
from tabletop.model.pose import Pose
from tabletop.model.shapes import Cylinder, Rod, Tube
from tabletop.physics import bullet

_SMALL = 100.0  # mm
_BRANCHED = range(5, 18)  # rods in a piece; a compound shape takes only 16 as they are


def is_centred(component: Component) -> bool:
    """Whether its frame is its frame of mass."""
    frame = solid_of(component).mass.frame
    return math.hypot(*frame.position) < 1e-6 and frame.angle_to(Pose()) < 1e-6


class ShapeStore:
    def __init__(self, client: bullet.Client) -> None:
        self._client = client
        self._shapes: dict[object, int] = {}

    def single(self, convex: Convex) -> int:
        if convex not in self._shapes:
            self._shapes[convex] = bullet.single_shape(self._client, convex)
        return self._shapes[convex]

    def loose(self, name: str, component: Component) -> int:
        """About its frame of mass."""
        if component not in self._shapes:
            (convex, within), *others = parts = solid_of(component).colliders
            if is_centred(component) and within == Pose() and not others:
                self._shapes[component] = bullet.single_shape(self._client, convex)
            else:
                origin = solid_of(component).mass.frame.inverse()
                colliders = [(convex, origin @ within) for convex, within in parts]
                self._shapes[component] = bullet.compound_shape(self._client, colliders, name)
        return self._shapes[component]

    def fixed(
        self, name: str, component: Component, pose: Pose
    ) -> Iterator[tuple[int, Pose, Part | None]]:
        """A body for each collider keeps every bounding box tight, and has no limit on parts.

        But bodies are slow to make, so the many colliders of a small round part share one,
        and so do the branches of a piece that is all rods.
        """
        parts = solid_of(component).parts
        if len(parts) in _BRANCHED and all(isinstance(part.shape, Rod) for part in parts):
            parts, branches = parts[:1], parts[1:]
            colliders = [(c, p.pose @ at) for p in branches for c, at in colliders_of(p.shape)]
            yield bullet.compound_shape(self._client, colliders, name), pose, None
        for part in parts:
            at = pose @ part.pose
            if isinstance(part.shape, Cylinder | Tube) and part.shape.diameter < _SMALL:
                if (key := (part.shape, "whole")) not in self._shapes:
                    colliders = [  # only an arc that rolls is worth its many corners
                        (Hull(convex.points) if isinstance(convex, Arc) else convex, within)
                        for convex, within in colliders_of(part.shape)
                    ]
                    self._shapes[key] = bullet.compound_shape(self._client, colliders, name)
                yield self._shapes[key], at, part
                continue
            for convex, within in colliders_of(part.shape):
                yield self.single(convex), at @ within, part
