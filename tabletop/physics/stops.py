"""Where two joined pieces stop each other, as a box stops its lid.

Bullet does not collide them, since faces that rub would fight the joint. With one way to move, the
places where they would meet can be found beforehand, and made the joint's limits.
"""

import math
from collections.abc import Callable
from functools import lru_cache

from tabletop.geometry.solids import solid_of
from tabletop.model.joints import Joint
from tabletop.model.pieces import TABLE_MATERIAL, Component, Part
from tabletop.model.pose import Pose, Vec2
from tabletop.model.shapes import Box
from tabletop.physics.overlaps import Pair, depth_gauge

_TABLE = Component(
    "table", (Part(Box(30_000, 30_000, 8000), TABLE_MATERIAL, Pose.at(0, 0, -4000)),)
)
_GRAZE, _EMBEDDED = 0.02, 0.1  # mm
_PLAY = {"hinge": 5.0, "slider": 0.5}  # degrees and mm; with less each way, it is jammed
_STRIDE = 3.0  # degrees
_MOST_STRIDES = 200
_HALVINGS = 10


@lru_cache(maxsize=256)
def reach_of(joint: Joint, own: Component, other: Component | None) -> Vec2:
    """Its least and most travel, which may be infinite. None stands for the table.

    Parts that start in each other, or that would jam it both ways, are taken to be its bearing.
    """
    low, high = joint.limits or (-math.inf, math.inf)
    start = min(max(0, low), high)
    if joint.kind == "hinge":
        stride, span = _STRIDE, 360.0
    else:
        sizes = [_sides(each) for each in (own, other or own)]
        span = math.hypot(*joint.frame.position) + math.hypot(*joint.anchor.position)
        span += sum(math.hypot(*sides) for sides in sizes) if other else 3000
        stride = max(min(sizes[0]) / 2, span / _MOST_STRIDES)
    with depth_gauge() as gauge:

        def depths(travel: float) -> dict[Pair, float]:
            placed = (own, joint.pose_at(travel, Pose()))
            return dict(gauge.depths(placed, (other or _TABLE, Pose())))

        at_first = depths(start)
        bearing = {pair for pair, depth in at_first.items() if depth > _EMBEDDED}

        def met(travel: float) -> set[Pair]:
            deeper = {p for p, d in depths(travel).items() if d > at_first.get(p, 0) + _GRAZE}
            return deeper - bearing

        if other:
            bearing |= met(start - _PLAY[joint.kind]) & met(start + _PLAY[joint.kind])
        return (
            max(low, _stop(met, start, max(low, start - span), stride)),
            min(high, _stop(met, start, min(high, start + span), stride)),
        )


def _stop(met: Callable[[float], set[Pair]], start: float, end: float, stride: float) -> float:
    clear, strides = start, math.ceil(abs(end - start) / stride)
    for n in range(1, strides + 1):
        if met(blocked := start + (end - start) * n / strides):
            for _ in range(_HALVINGS):
                middle = (clear + blocked) / 2
                clear, blocked = (clear, middle) if met(middle) else (middle, blocked)
            return clear
        clear = blocked
    return math.copysign(math.inf, end - start) if strides else start


def _sides(component: Component) -> list[float]:
    corners = solid_of(component).corners
    return [high - low for low, high in zip(corners[0], corners[-1], strict=True)]
