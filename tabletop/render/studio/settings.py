"""What a studio is set up with: its lamps, its backdrop and its lens."""

import math
from typing import Literal

import numpy as np
from msgspec import Struct

from tabletop.geometry.meshes import Floats
from tabletop.model.materials import MATERIALS, Material
from tabletop.model.pose import Vec3
from tabletop.render.camera import Camera

LightingName = Literal["softbox", "window", "tent", "dramatic", "evening"]
BackdropName = Literal["paper", "gloss", "walnut", "oak", "maple", "felt", "slate"]

_WHITE = (1.0, 1.0, 1.0)
_USUAL_APERTURE = 1 / 180  # its radius, as a share of the distance: f/7 for 50 mm at 65 cm


class Lamp(Struct, frozen=True):
    """A round source, far enough away to have one direction."""

    bearing: float
    """Degrees anticlockwise from the camera, so that every view is lit alike."""
    pitch: float
    radius: float
    """In degrees, as seen from the table."""
    strength: float
    """How bright it makes white paper that faces it."""
    colour: Vec3 = _WHITE

    def axes(self, camera: Camera) -> Floats:
        """Across it, up it, and towards it."""
        return Camera(bearing=camera.bearing + self.bearing, pitch=self.pitch).axes

    @property
    def light(self) -> Floats:
        return np.multiply(self.colour, self.strength)


class Rig(Struct, frozen=True):
    lamps: tuple[Lamp, Lamp, Lamp]
    """The key, the fill and the rim."""
    room: Vec3
    """The light that comes evenly from above the horizon."""
    reach: float
    """How far off the key is, in widths of the picture. Its light fades across the table."""

    @property
    def on_the_table(self) -> Floats:
        """How bright it all makes white paper that lies flat."""
        lit = [lamp.light * math.sin(math.radians(lamp.pitch)) for lamp in self.lamps]
        return np.asarray(np.sum(lit, axis=0) + self.room)


RIGS: dict[LightingName, Rig] = {
    "softbox": Rig(
        (
            Lamp(-78, 41, 21, 1.12, (1.0, 0.98, 0.95)),
            Lamp(55, 32, 30, 0.13, (0.94, 0.98, 1.05)),
            Lamp(142, 46, 18, 0.14),
        ),
        (0.16, 0.168, 0.18),
        3.4,
    ),
    "window": Rig(
        (
            Lamp(-118, 33, 17, 1.3, (1.0, 0.99, 0.98)),
            Lamp(25, 30, 28, 0.3, (1.04, 0.99, 0.92)),
            Lamp(100, 40, 30, 0.06),
        ),
        (0.15, 0.17, 0.2),
        2.2,
    ),
    "tent": Rig(
        (Lamp(-55, 58, 30, 0.5), Lamp(60, 35, 32, 0.18), Lamp(150, 55, 25, 0.08)),
        (0.44, 0.44, 0.44),
        12,
    ),
    "dramatic": Rig(
        (
            Lamp(-98, 34, 11, 1.6, (1.0, 0.95, 0.87)),
            Lamp(30, 30, 28, 0.12, (0.85, 0.95, 1.15)),
            Lamp(128, 24, 12, 0.4, (0.78, 0.92, 1.2)),
        ),
        (0.03, 0.035, 0.045),
        1.15,
    ),
    "evening": Rig(
        (
            Lamp(-60, 56, 13, 1.08, (1.08, 0.88, 0.64)),
            Lamp(50, 28, 26, 0.1, (1.05, 0.9, 0.7)),
            Lamp(135, 28, 20, 0.2, (0.65, 0.85, 1.3)),
        ),
        (0.08, 0.08, 0.095),
        1.1,
    ),
}


def _sheet(colour: str, gloss: float, grain: float = 0.0) -> Material:
    return Material(1000, 0.5, 0.2, colour, "cloth" if grain else "smooth", gloss, grain)


BACKDROPS: dict[BackdropName, Material] = {
    "paper": _sheet("#e6e3dd", 0.0),
    "gloss": _sheet("#1b1b1c", 1.0),
    "walnut": Material(640, 0.5, 0.25, "#654a38", "wood", 0.6, 0.55),
    "oak": MATERIALS["oak"],
    "maple": MATERIALS["maple"],
    "felt": MATERIALS["felt"],
    "slate": _sheet("#46484c", 0.45, 0.22),
}


class Studio(Struct, frozen=True):
    lighting: LightingName = "softbox"
    backdrop: BackdropName = "paper"
    colour: str | None = None
    """Of the backdrop, in place of its own."""
    blur: float = 0.0
    """How wide the lens is open. At 0 all is sharp, and 1 is usual for a product."""
    focus: Vec3 | None = None
    """What is sharpest. By default, the camera's target."""

    @property
    def rig(self) -> Rig:
        return RIGS[self.lighting]

    @property
    def aperture(self) -> float:
        """The lens's radius, as a share of its distance from what is in focus."""
        return self.blur * _USUAL_APERTURE

    def shadows_of(self, points: Floats, camera: Camera) -> Floats:
        """Where the key lamp casts them on the table."""
        towards = self.rig.lamps[0].axes(camera)[2]
        return np.asarray(points - points[..., 2:] / towards[2] * towards)


def roughness(made_of: Material) -> float:
    """As glTF and path tracers mean it. Card is varnished, which quick pictures leave out."""
    return 0.55 if made_of == MATERIALS["card"] else 0.88 - 0.82 * made_of.gloss
