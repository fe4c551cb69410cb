"""Shortens the step in which a jointed piece strikes a loose one.

A multibody's overlaps are undone slowly. A plunger that sank a millimetre into a disc would swallow
its thin rims and carry it back. How hard it struck would depend on where a step happened to end.
"""

import math
from collections.abc import Collection
from typing import Protocol

from tabletop.model.motion import Body
from tabletop.model.pieces import Piece
from tabletop.model.pose import Vec3
from tabletop.physics.contacts import Contact
from tabletop.physics.linkages import velocity_at

_DEEPEST = 0.05  # mm
_MOST_SPLITS = 64
_SPARE = 1.5  # times its present speed, since a spring may be speeding it up


class _Struck(Protocol):
    """What strikes need of a world."""

    pieces: dict[str, Piece]

    def body(self, name: str) -> Body: ...

    def speed(self, name: str) -> tuple[Vec3, float]: ...

    def near(self, name: str, within: float) -> list[str]: ...

    def probe(self, name: str, within: float) -> list[Contact]: ...


def stride(world: _Struck, links: Collection[str], steps: int, step: float) -> tuple[int, int]:
    """How many of these steps may be taken at once, and into how many parts one is split."""

    def is_free(name: str) -> bool:
        return name not in links and name in world.pieces and world.pieces[name].mobility == "loose"

    splits = 1
    for name in links:
        speed = world.speed(name)[1]
        reach = _SPARE * speed * steps * step
        if speed * step < _DEEPEST or not any(map(is_free, world.near(name, reach))):
            continue
        for contact in (c for c in world.probe(name, reach) if is_free(c.other)):
            own, other = (
                velocity_at(contact.point, world.body(each), world.pieces[each])
                for each in (name, contact.other)
            )
            nears = step * sum(
                n * (b - a) for n, a, b in zip(contact.normal, own, other, strict=True)
            )
            if nears > _DEEPEST and (clear := int(-contact.depth / nears / _SPARE)) < steps:
                steps = max(1, clear)
                if clear < 1:
                    splits = max(splits, min(_MOST_SPLITS, math.ceil(nears / _DEEPEST)))
    return steps, splits
