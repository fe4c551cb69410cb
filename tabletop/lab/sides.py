"""Which way up a piece has landed."""

import math
from collections import Counter
from functools import lru_cache

from tabletop.geometry.solids import solid_of
from tabletop.model import Component, Cylinder, Pose, Prism, Tube, Vec3

COCKED = "cocked"
EDGE = "edge"

_LEVEL = math.cos(math.radians(10))
_LYING = math.sin(math.radians(2))
_TOP, _BOTTOM = ("top", (0, 0, 1)), ("bottom", (0, 0, -1))
_WALLS = (("north", (0, 1, 0)), ("east", (1, 0, 0)), ("south", (0, -1, 0)), ("west", (-1, 0, 0)))


@lru_cache(maxsize=64)
def sides_of(component: Component) -> list[tuple[str, Vec3]]:
    """A die's faces. Anything else has the six sides of its own box, or a coin's two."""
    if component.faces:
        faces = sorted(component.faces, key=lambda face: face.value)
        return [(face.label or str(face.value), face.normal) for face in faces]
    return [_TOP, _BOTTOM] if _is_coin(component) else [_TOP, _BOTTOM, *_WALLS]


def _is_coin(component: Component) -> bool:
    part, *others = solid_of(component).parts
    is_flat = isinstance(part.shape, Cylinder | Tube | Prism) and not others
    return is_flat and not component.faces and abs(part.pose.direction((0, 0, 1))[2]) > _LEVEL


def even_odds(component: Component) -> dict[str, float]:
    """Each result's share if every side were as likely as any other."""
    names = Counter(name for name, _ in sides_of(component))
    if _is_coin(component):
        names[EDGE] += 1
    return {name: count / names.total() for name, count in names.items()}


def side_up(component: Component, pose: Pose, may_be_cocked: bool = True) -> str:
    """Only a true die can be cocked: an odd shape rests at whatever slant it likes."""
    x, y, z = Pose(rotation=pose.rotation).inverse().direction((0, 0, 1))
    rises = [
        ((a * x + b * y + c * z) / math.hypot(a, b, c), name)
        for name, (a, b, c) in sides_of(component)
    ]
    rise, name = max(rises)
    if _is_coin(component):
        return name if rise > math.sqrt(0.5) else EDGE
    return COCKED if may_be_cocked and component.faces and rise < _LEVEL else name


def lies_on_its_edge(component: Component, pose: Pose) -> bool:
    return side_up(component, pose) == EDGE and abs(pose.direction((0, 0, 1))[2]) <= _LYING
