"""Makes friction between loose pieces the same in every direction.

Bullet limits friction along two axes separately, so it is up to 1.41 times too strong between them.
It lays one axis along the slip that would come without friction, but two loose pieces that fall
alike show none. A faint tremor in each one's weight shows it which way is downhill.
"""

import math
import zlib
from typing import Protocol

from msgspec import structs

from tabletop.geometry.solids import Solid
from tabletop.model.materials import material
from tabletop.model.pieces import TABLE_MATERIAL, Component
from tabletop.model.pose import Pose, Vec3

_TREMOR = 0.003  # of a piece's weight
_LOOKS_A_SECOND = 10
_SQUARE = math.sin(math.radians(1))


def skidding(component: Component) -> Component:
    """So that it alone meets the table with the friction of sliding, and not that of starting."""
    first, *others = component.parts
    own = material(first.material)
    friction = own.friction * own.sliding * material(TABLE_MATERIAL).sliding
    first = structs.replace(first, material=structs.replace(own, friction=friction))
    return structs.replace(component, parts=(first, *others))


class _Shaken(Protocol):
    """What a tremor needs of a world."""

    loose: dict[str, Solid]
    gravity: Vec3

    def pose(self, name: str) -> Pose: ...

    def lighten(self, name: str, grams: float) -> None: ...


class Tremor:
    def __init__(self, world: _Shaken) -> None:
        self._world = world
        self._flat: list[str] = []
        self._askew: list[str] = []
        self._until_look = 0.0  # seconds
        self._beats = 0

    def prepare(self, seconds: float) -> None:
        """Before so much time passes. Only a piece on a slope needs it, and a ball rolls."""
        world = self._world
        if len(world.loose) < 2:
            return
        if self._until_look <= 0:
            self._until_look = 1 / _LOOKS_A_SECOND
            flat = [name for name, solid in world.loose.items() if not solid.is_ball]
            self._flat = flat if len(flat) > 1 else []
            self._askew = list(filter(self._is_askew, self._flat))
        self._until_look -= seconds
        self._beats += 1
        for name in self._flat if any(world.gravity[:2]) else self._askew:
            if solid := world.loose.get(name):
                pitch = 1 + zlib.crc32(name.encode()) / 2**31
                world.lighten(name, _TREMOR * solid.mass.grams * math.sin(pitch * self._beats))

    def _is_askew(self, name: str) -> bool:
        up = self._world.pose(name).inverse().direction((0, 0, 1))
        return sorted(map(abs, up))[1] > _SQUARE
