"""What a drag does when the hand has a tool in it."""

import math
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF

from tabletop.app.sandbox.overlay import LANDING, Overlay
from tabletop.app.sandbox.pointing import TopSurface
from tabletop.app.theme import ACCENT
from tabletop.common.errors import BadInput
from tabletop.model import TABLE, Vec3
from tabletop.model.joints import JointKind
from tabletop.physics.ties import NEWTON
from tabletop.physics.world import GRAVITY
from tabletop.sandbox import forces, joining, zones
from tabletop.sandbox.guides import Circle, Plane, Ray, vec
from tabletop.sandbox.player import Player

FORCE, STRAINED, JOINT, ZONE = "#ffe14d", "#ff8a5c", "#5ce1f0", "#ffffff"

_SPEED_A_PIXEL = 10.0  # mm/s
_LEAST_DRAG = 8.0  # pixels
_MAGNET = 14.0  # pixels
_LONGEST_ARROW = 130.0  # pixels, at the hand's full strength


class Gesture(Protocol):
    def follow(self, ray: Ray) -> None: ...

    def finish(self) -> str:
        """Gives something to tell the player."""

    def paint(self, overlay: Overlay) -> None: ...


class Gripping:
    def __init__(self, player: Player, name: str, at: Vec3, way: forces.Way) -> None:
        self._hold = forces.Hold(player, name, at, way)

    def follow(self, ray: Ray) -> None:
        self._hold.follow(ray)

    def finish(self) -> str:
        return self._hold.release()

    def paint(self, overlay: Overlay) -> None:
        if not self._hold.is_held:
            return
        grip, point = self._hold.grip, self._hold.point
        force = math.hypot(*grip.force)
        is_full = force > 0.97 * grip.strength
        colour = STRAINED if is_full else FORCE
        overlay.lines([point, grip.target], "#90ffffff")
        if force > 1e-4:
            pixels = _LONGEST_ARROW * math.sqrt(force / grip.strength)
            overlay.arrow(point, vec(np.divide(grip.force, force)), pixels, colour)
        overlay.dots([point], colour, 4)
        grams = force * NEWTON / GRAVITY
        words = f"{forces.newtons(force)} ({grams:,.0f} g)" + ", all the hand has" * is_full
        overlay.tag(words, overlay.pixels([point])[0] - QPointF(0, 34), colour)


class Flicking:
    """Drawn back like a catapult, and further for faster."""

    def __init__(self, player: Player, name: str, at: Vec3, mm_a_pixel: float) -> None:
        self._player, self._thing, self._at = player, player.sandbox.things[name], at
        self._mm_a_pixel = mm_a_pixel
        self._guide = forces.guide_for(player.sandbox, self._thing, at, "level")
        if isinstance(self._guide, Circle) and abs(self._guide.axis[2]) > 0.7:
            self._guide = Plane(np.array(at))
        self._from = self._back = vec(self._guide.point)

    @property
    def _aim(self) -> tuple[Vec3, float] | None:
        drawn = np.subtract(self._from, self._back)
        if (pixels := math.hypot(*drawn) / self._mm_a_pixel) < _LEAST_DRAG:
            return None
        speed = forces.flick_speed(self._player, self._thing, _SPEED_A_PIXEL * pixels)
        return vec(drawn / math.hypot(*drawn)), speed

    def follow(self, ray: Ray) -> None:
        self._back = self._guide.follow(ray)

    def finish(self) -> str:
        if self._aim is None or self._thing.id not in self._player.sandbox.things:
            return "Draw back from the piece, and let go."
        return forces.flick(self._player, self._thing.id, self._at, *self._aim)

    def paint(self, overlay: Overlay) -> None:
        if aim := self._aim:
            way, speed = aim
            overlay.lines([self._from, self._back], "#90ffffff")
            overlay.arrow(self._from, way, speed / _SPEED_A_PIXEL, FORCE)
            force = forces.newtons(forces.flick_force(self._thing, speed))
            at = overlay.pixels([self._back])[0] + QPointF(0, 34)
            overlay.tag(f"{speed:,.0f} mm/s, {force}", at, FORCE)


class Joining:
    """A click pins a piece to what is behind it. A drag chooses the other piece, or the way."""

    def __init__(
        self, player: Player, kind: JointKind, surface: TopSurface, ray: Ray, mm_a_pixel: float
    ) -> None:
        self._player, self._kind, self._surface = player, kind, surface
        self._mm_a_pixel = mm_a_pixel
        name, self._pressed = surface.hit(ray)
        self._thing = thing = player.sandbox.things[name or ""]
        self._at, self._axis = joining.pin_through(thing, self._pressed, _MAGNET * mm_a_pixel)
        self._to = joining.bearer_of(player.sandbox, thing, self._at, self._axis)
        self._behind, self._end = self._to, self._pressed
        if kind == "slider":
            self._axis = joining.axis_that_lies(thing, "Lengthways")

    @property
    def _is_dragged(self) -> bool:
        return math.dist(self._pressed, self._end) > _LEAST_DRAG * self._mm_a_pixel

    def follow(self, ray: Ray) -> None:
        name, self._end = self._surface.hit(ray)
        if self._kind == "slider":
            self._end = Plane(np.array(self._pressed)).follow(ray)
            if self._is_dragged:
                self._axis = joining.way_along(
                    self._thing, vec(np.subtract(self._end, self._pressed))
                )
            return
        self._to = self._behind if name == self._thing.id else name or TABLE
        if (
            self._kind == "spring" and name is None
        ):  # level, so that it does not pull the piece down
            self._end = Plane(np.array(self._at)).follow(ray)
        elif self._kind == "spring" and name != self._thing.id:
            other = self._player.sandbox.things[self._to]
            self._end = joining.pin_through(other, self._end, _MAGNET * self._mm_a_pixel)[0]

    def finish(self) -> str:
        player, name = self._player, self._thing.id
        if {name, self._to} - {TABLE} - player.sandbox.things.keys():
            raise BadInput("That piece has gone.")
        end = self._end if self._is_dragged else None
        with player.doing(self._kind):
            said = joining.join(
                player.sandbox, self._kind, name, self._to, self._at, self._axis, end
            )
        player.select([name])
        return f"{said} Set its limits and friction on the right."

    def paint(self, overlay: Overlay) -> None:
        sandbox = self._player.sandbox
        overlay.outline([self._thing.piece], ACCENT)
        overlay.outline([other.piece for other in sandbox.among([self._to])], LANDING)
        if self._kind == "spring":
            overlay.lines([self._at, self._end], JOINT, 2)
        else:
            overlay.axis(self._at, self._axis, JOINT)
        overlay.dots([self._at], JOINT, 4)
        if self._to in sandbox.things or self._to == TABLE:
            words = f"{self._kind.capitalize()} to {joining.name_of(sandbox, self._to)}"
            if self._is_dragged or self._kind != "spring":
                overlay.tag(words, overlay.pixels([self._end])[0] + QPointF(0, 48), JOINT)


class Zoning:
    """A circle from its middle, or a rectangle from a corner. A click removes the zone there."""

    def __init__(self, player: Player, at: Vec3, is_square: bool, mm_a_pixel: float) -> None:
        self._player, self._is_square, self._least = player, is_square, _LEAST_DRAG * mm_a_pixel
        self._from = self._to = at

    @property
    def _zone(self) -> zones.Drawn | None:
        if math.dist(self._from, self._to) < self._least:
            return None
        return zones.drawn(self._player.zones, self._from, self._to, self._is_square)

    def follow(self, ray: Ray) -> None:
        self._to = Plane(np.array(self._from)).follow(ray)

    def finish(self) -> str:
        if zone := self._zone:
            self._player.zones = zones.smallest_first([*self._player.zones, zone])
            return f"Drew {zone.name}. A piece ends in it if its middle does."
        if zone := zones.holding(self._player.zones, self._from):
            self._player.zones.remove(zone)
            return f"Removed {zone.name}."
        return "Drag to draw a zone."

    def paint(self, overlay: Overlay) -> None:
        if zone := self._zone:
            overlay.zone(zone.outline, f"{zone.name}: {zone.sizes}", ZONE)
