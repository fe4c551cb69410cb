"""A hand with force: it pushes, pulls, flicks and spins things where they lie."""

import math
from typing import Literal

import numpy as np

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.model import Vec3
from tabletop.physics.grip import Grip
from tabletop.physics.ties import NEWTON
from tabletop.sandbox import guides, joining, tries
from tabletop.sandbox.guides import Circle, Guide, Line, Plane, Ray, vec
from tabletop.sandbox.player import LOCKED, Player
from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import Thing

Way = Literal["level", "upright", "lengthways", "round"]

FASTEST_FLICK = 3000.0  # mm/s
FLICK_LASTS = 0.015  # seconds

_SHOVE = 80.0  # mm/s, above which a piece that is let go has been sent on its way
_WHIRL = 1.5  # rad/s, likewise
_UPRIGHT = 0.9
_LEAST_ARM = 0.4  # of a piece's reach, so that one held by its middle can still be turned


class Hold:
    """A grip on a thing, until it is released. A joint decides which way it can go."""

    def __init__(self, player: Player, name: str, at: Vec3, way: Way = "level") -> None:
        self._player, self._sandbox = player, player.sandbox
        thing = _movable(self._sandbox.things[name])
        self.guide = guide_for(self._sandbox, thing, at, way)
        # Without it, the hand would drag a light spinner across the table by its arm.
        is_twirled = isinstance(self.guide, Circle) and abs(self.guide.axis[2]) > _UPRIGHT
        thumb = vec(self.guide.centre) if isinstance(self.guide, Circle) and is_twirled else None
        with player.doing("spin" if way == "round" else "push"):
            self._sandbox.put(thing)
        self._before = self._sandbox.tableau()
        self._from = vec(self.guide.point)
        self.grip = Grip(thing.piece, self._from, player.strength, self.guide.ways, thumb)
        self._sandbox.live.grip = self.grip

    @property
    def is_held(self) -> bool:
        """Undo, or deleting the thing, takes it out of the hand."""
        return self._sandbox.live.grip is self.grip

    @property
    def point(self) -> Vec3:
        return self._sandbox.things[self.grip.name].pose.point(self.grip.point)

    def follow(self, ray: Ray) -> None:
        self.grip.target = self.guide.follow(ray)

    def release(self) -> str:
        if not self.is_held:
            return ""
        sandbox, name = self._sandbox, self.grip.name
        sandbox.live.grip, body = None, sandbox.live.body(name)
        is_turned = isinstance(self.guide, Circle)
        if is_turned and math.hypot(*body.spin) > _WHIRL:
            self._player.tried = tries.launched(sandbox, [name], "spin")
            return f"Spun at {math.hypot(*body.spin) / math.tau:.1f} turns a second."
        if not is_turned and math.hypot(*body.velocity) > _SHOVE:
            self._player.tried = tries.launched(sandbox, [name], "flick")
        elif (gone := math.dist(self._from, self.grip.target)) > 1:
            speed = gone / max(0.05, self.grip.seconds)
            self._player.tried = tries.pushed(sandbox, self._before, self.grip, self._from, speed)
        moved = math.dist(self._from, self.point)
        return f"Moved it {moved:.0f} mm, with at most {newtons(self.grip.peak)}."


def guide_for(sandbox: Sandbox, thing: Thing, at: Vec3, way: Way) -> Guide:
    solid, joint = solid_of(thing.component), guides.leading_joint(thing)
    least = _LEAST_ARM * math.dist(*solid.corners[::7]) / 2
    if joint:
        pivot, axis = guides.axis_of(thing, joint)
        if joint.kind == "slider":
            return Line(np.array(at), np.array(axis))
        if way != "round" and any(map(guides.leading_joint, sandbox.among([joint.to]))):
            return Plane(np.array(at), axis)  # its pivot swings too
        return Circle.about(pivot, axis, at, least)
    match "upright" if way == "level" and _hangs(sandbox, thing) else way:
        case "round":
            centre = thing.pose.point(solid.mass.frame.position)
            return Circle.about(centre, (0, 0, 1), (at[0], at[1], centre[2]), least)
        case "upright":
            return Line(np.array(at), np.array([0.0, 0, 1]))
        case "lengthways":
            return Line(np.array(at), np.array(joining.axis_that_lies(thing, "Lengthways")))
    return Plane(np.array(at))


def _hangs(sandbox: Sandbox, thing: Thing) -> bool:
    """On a spring that is about upright."""
    for joint in thing.joints:
        x, y, z = np.subtract(
            (joining.pose_of(sandbox, joint.to) @ joint.anchor).position,
            (thing.pose @ joint.frame).position,
        )
        if abs(z) > _UPRIGHT * math.hypot(x, y, z):
            return True
    return False


def flick_speed(player: Player, thing: Thing, wanted: float) -> float:
    """As much of it as the hand can give in the moment that a flick lasts."""
    grams = solid_of(thing.component).mass.grams
    return min(wanted, FASTEST_FLICK, player.strength * NEWTON * FLICK_LASTS / grams)


def flick_force(thing: Thing, speed: float) -> float:
    return solid_of(thing.component).mass.grams * speed / FLICK_LASTS / NEWTON


def flick(player: Player, name: str, at: Vec3, way: Vec3, speed: float) -> str:
    """Through its centre. On a hinge, the point that is struck gets the speed."""
    thing = _movable(player.sandbox.things[name])
    speed, guide = flick_speed(player, thing, speed), guide_for(player.sandbox, thing, at, "level")
    if isinstance(guide, Circle):
        rate = np.cross(guide.arm, way) @ guide.axis * speed / (guide.arm @ guide.arm)
        return spin(player, name, float(rate) / math.tau)
    with player.doing("flick"):
        player.sandbox.put(thing, vec(np.multiply(way, speed)))
    player.tried = tries.launched(player.sandbox, [name], "flick")
    return f"Flicked at {speed:,.0f} mm/s, with {newtons(flick_force(thing, speed))}."


def spin(player: Player, name: str, turns: float) -> str:
    with player.doing("spin"):
        set_spinning(player, [player.sandbox.things[name]], turns)
    return f"Spun at {abs(turns):.1f} turns a second."


def set_spinning(player: Player, things: list[Thing], turns: float) -> None:
    """So many a second, about its hinge or else about the upright."""
    for thing in map(_movable, things):
        centre = thing.pose.point(solid_of(thing.component).mass.frame.position)
        joint = guides.leading_joint(thing)
        pivot, axis = guides.axis_of(thing, joint) if joint else (centre, (0.0, 0.0, 1.0))
        rate = np.multiply(axis, turns * math.tau)
        player.sandbox.put(thing, vec(np.cross(rate, np.subtract(centre, pivot))), vec(rate))
    player.tried = tries.launched(player.sandbox, [thing.id for thing in things], "spin")


def newtons(force: float) -> str:
    return (
        f"{force:.1f} N" if force >= 1 else f"{force:.2f} N" if force >= 0.1 else f"{force:.3f} N"
    )


def _movable(thing: Thing) -> Thing:
    if thing.is_locked:
        raise BadInput(LOCKED)
    if thing.is_overlapped or thing.mobility == "held":
        raise BadInput("Cards in a run or a rack stay as they lie. Lift it out first.")
    return thing
