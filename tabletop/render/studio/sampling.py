"""Where the lens, the pixel and the lamps are sampled in each pass."""

import math
from dataclasses import dataclass

import numpy as np

from tabletop.geometry.meshes import Floats
from tabletop.render.camera import Camera
from tabletop.render.studio.settings import Lamp, Rig

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_PIXEL_STEPS = (0.7548777, 0.5698403)  # the R2 sequence, which covers a square evenly
_RAY_STEPS = (0.6180340, 0.4142136, 0.7320508)
_LOWEST = 0.06  # the sine of a light's pitch


@dataclass(frozen=True)
class Beam:
    """Parallel light that stands for a part of a lamp, or of the room."""

    towards: Floats
    light: Floats
    spread: float
    """The radius of that part, in radians."""


@dataclass(frozen=True)
class Sample:
    pixel: Floats
    lens: Floats
    """A point in the unit circle."""
    rays: Floats
    """Four numbers from 0 to 1, which each pixel shifts by its own."""
    key: Beam
    other: Beam


def samples(rig: Rig, camera: Camera, passes: int) -> list[Sample]:
    """The first is through the middle of the pixel."""
    key, *others = rig.lamps
    # Half of the second beams are the room's, since it is much the widest source.
    fill = max(1, round(passes / 2 * others[0].strength / sum(o.strength for o in others)))
    rim = max(1, passes // 2 - fill)
    seconds = [
        *_of_lamp(others[0], camera, fill, passes),
        *_of_lamp(others[1], camera, rim, passes),
        *_of_room(rig, camera, passes - fill - rim, passes),
    ]
    keys, lens = _of_lamp(key, camera, passes, passes), _disc(passes)
    # Shuffled, or one side of a blur would be lit from one side of a lamp.
    rng = np.random.default_rng(1)
    orders = [rng.permutation(passes) for _ in range(3)]
    return [
        Sample(
            (0.5 + n * np.array(_PIXEL_STEPS)) % 1 - 0.5,
            lens[n],
            r * np.array([1 / passes, *_RAY_STEPS]) % 1,
            keys[k],
            seconds[s],
        )
        for n, (k, s, r) in enumerate(zip(*orders, strict=True))
    ]


def _disc(count: int) -> Floats:
    numbers = np.arange(count)
    angles, radii = numbers * _GOLDEN_ANGLE, np.sqrt((numbers + 0.5) / count)
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
    return np.asarray(points - points.mean(axis=0))


def _of_lamp(lamp: Lamp, camera: Camera, count: int, passes: int) -> list[Beam]:
    radius, axes = math.radians(lamp.radius), lamp.axes(camera)
    ways = axes[2] + _disc(count) * math.tan(radius) @ axes[:2]
    return _beams(ways, lamp.light * axes[2, 2] * passes, radius / math.sqrt(count))


def _of_room(rig: Rig, camera: Camera, count: int, passes: int) -> list[Beam]:
    numbers = np.arange(count)
    rise = (numbers + 0.5) / count
    angles = numbers * _GOLDEN_ANGLE + math.radians(camera.bearing)
    level = np.sqrt(1 - rise**2)
    ways = np.column_stack([np.cos(angles) * level, np.sin(angles) * level, rise])
    return _beams(ways, np.multiply(rig.room, passes), math.sqrt(2 / count))


def _beams(ways: Floats, on_the_table: Floats, spread: float) -> list[Beam]:
    """Equally strong, and together giving exactly so much light, however few they are."""
    ways[:, 2] = np.maximum(ways[:, 2], _LOWEST)
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    return [Beam(way, on_the_table / ways[:, 2].sum(), spread) for way in ways]
