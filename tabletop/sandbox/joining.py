"""Making joints by pointing, and changing and removing them."""

import math
from typing import Any, Literal

import numpy as np
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.picking import Picker
from tabletop.geometry.solids import solid_of
from tabletop.model import TABLE, Joint, Pose, Vec3
from tabletop.model.joints import JointKind
from tabletop.physics.ties import NEWTON
from tabletop.physics.world import GRAVITY
from tabletop.sandbox import handling
from tabletop.sandbox.guides import vec
from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import Thing

Lie = Literal["Upright", "Lengthways", "Crossways"]
LIES: tuple[Lie, ...] = ("Upright", "Lengthways", "Crossways")

_NEARLY = math.cos(math.radians(12))
_WASHER = 0.5  # mm
_PIN_REACH = 3.0  # mm beyond a piece, in which a pin finds another
_SAG = 5.0  # mm by which its piece's weight would stretch a new spring
_SHORTEST_SPRING = 2.0  # mm


def pin_through(thing: Thing, point: Vec3, magnet: float) -> tuple[Vec3, Vec3]:
    """The pivot and the axis of a pin that is pushed in there. Middles attract it."""
    low, high = np.array(solid_of(thing.component).corners[::7])
    middle, half = (low + high) / 2, (high - low) / 2
    off = thing.pose.inverse().point(point) - middle
    face = int((np.abs(off) - half).argmax())
    axis = np.eye(3)[face] * math.copysign(1, off[face])
    off[(np.abs(off) < np.minimum(magnet, 0.75 * half)) | (np.arange(3) == face)] = 0
    return thing.pose.point(vec(middle + off)), thing.pose.direction(vec(axis))


def axis_that_lies(thing: Thing, lie: Lie) -> Vec3:
    """One of the piece's own three."""
    low, high = solid_of(thing.component).corners[::7]
    axes = [(thing.pose.direction(vec(np.eye(3)[n])), high[n] - low[n]) for n in range(3)]
    upright = max(axes, key=lambda axis: abs(axis[0][2]))
    level = sorted((axis for axis in axes if axis is not upright), key=lambda axis: -axis[1])
    way = np.array([upright, *level][LIES.index(lie)][0])
    return vec(way * np.sign(way[np.abs(way).argmax()]))


def way_along(thing: Thing, way: Vec3) -> Vec3:
    """That way, or one of the piece's own axes if it is near."""
    unit = np.divide(way, math.hypot(*way))
    own = [axis_that_lies(thing, lie) for lie in LIES]
    return next((axis for axis in own if abs(unit @ axis) > _NEARLY), vec(unit))


def lie_of(thing: Thing, joint: Joint) -> Lie | None:
    axis = (thing.pose @ joint.frame).direction((0, 0, 1))
    return next((x for x in LIES if abs(np.dot(axis_that_lies(thing, x), axis)) > 0.999), None)


def bearer_of(sandbox: Sandbox, thing: Thing, at: Vec3, axis: Vec3) -> str:
    """What a pin goes on into, or else what is under the piece there, or else the table."""
    low, high = np.array(thing.extent)
    near = sandbox.among(sandbox.live.within(low - _PIN_REACH, high + _PIN_REACH))
    if not (others := [other.piece for other in near if other.id != thing.id]):
        return TABLE
    for way in (np.negative(axis), np.array([0.0, 0, -1])):
        name, along = Picker(others).pick(np.array(at), way)
        if name != TABLE and along < np.abs(way) @ (high - low) / 2 + _PIN_REACH:
            return name
    return TABLE


def join(
    sandbox: Sandbox, kind: JointKind, name: str, to: str, at: Vec3, axis: Vec3, end: Vec3 | None
) -> str:
    """A hinge or a slider takes the place of any between the same two. Gives what was done."""
    thing, other = sandbox.things[name], sandbox.things.get(to)
    if thing.is_locked:
        raise BadInput("A locked piece cannot move on a joint. Start from the piece that moves.")
    for each in filter(None, (thing, other)):
        if each.is_deck or each.is_overlapped or each.mobility == "held":
            raise BadInput("A deck, a run of cards or a card in a rack cannot have a joint.")
    numbers: dict[str, float] = {}
    if kind == "spring":
        if end is None or to == name or math.dist(at, end) < _SHORTEST_SPRING:
            raise BadInput("Drag from the piece to where the spring's other end goes.")
        numbers["stiffness"] = float(f"{thing.grams * GRAVITY / NEWTON / _SAG:.2g}")
    else:
        kept = tuple(j for j in thing.joints if j.kind == "spring" or j.to != to)
        thing = structs.replace(thing, joints=kept)
        if thing.id not in sandbox.joined and not _is_clear_below(sandbox, thing, to):
            at, thing = (at[0], at[1], at[2] + _WASHER), _on_a_washer(sandbox, thing)
    joint = Joint.between(kind, thing.pose, to, pose_of(sandbox, to), at, axis, end, **numbers)
    sandbox.put(structs.replace(thing, joints=(*thing.joints, joint)))
    return f"{thing.items[0].name} has a {kind} to {name_of(sandbox, to)}."


def change(sandbox: Sandbox, name: str, index: int, **changes: Any) -> None:
    thing = sandbox.things[name]
    joint = structs.replace(thing.joints[index], **changes)
    if (
        joint.limits
        and not joint.limits[0] - 0.5 <= travel(sandbox, thing, joint) <= joint.limits[1] + 0.5
    ):
        raise BadInput(f"It is at {travel(sandbox, thing, joint):.0f} now, outside those limits.")
    _swap(sandbox, thing, index, joint)


def move(
    sandbox: Sandbox, name: str, index: int, at: Vec3 | None = None, lie: Lie | None = None
) -> None:
    """To another point of the piece, in its own frame, or to another axis. The piece stays."""
    thing = sandbox.things[name]
    old = thing.joints[index]
    if old.kind == "spring":
        _swap(sandbox, thing, index, structs.replace(old, frame=Pose(at or old.frame.position)))
        return
    axis = axis_that_lies(thing, lie) if lie else (thing.pose @ old.frame).direction((0, 0, 1))
    point, to_pose = thing.pose.point(at or old.frame.position), pose_of(sandbox, old.to)
    gone = 0 if lie else travel(sandbox, thing, old)
    new = Joint.between(old.kind, thing.pose, old.to, to_pose, point, axis, travel=gone)
    _swap(sandbox, thing, index, structs.replace(old, frame=new.frame, anchor=new.anchor))


def remove(sandbox: Sandbox, name: str, index: int) -> None:
    _swap(sandbox, sandbox.things[name], index)


def free(sandbox: Sandbox, names: set[str]) -> None:
    """Of their own joints, and of those that others have to them."""
    for thing in list(sandbox.things.values()):
        kept = tuple(j for j in thing.joints if thing.id not in names and j.to not in names)
        if kept != thing.joints:
            sandbox.put(structs.replace(thing, joints=kept))


def travel(sandbox: Sandbox, thing: Thing, joint: Joint) -> float:
    return joint.travel(thing.pose, pose_of(sandbox, joint.to))


def pose_of(sandbox: Sandbox, name: str) -> Pose:
    return Pose() if name == TABLE else sandbox.things[name].pose


def name_of(sandbox: Sandbox, name: str) -> str:
    return "the table" if name == TABLE else sandbox.things[name].items[0].name


def _swap(sandbox: Sandbox, thing: Thing, index: int, *new: Joint) -> None:
    joints = (*thing.joints[:index], *new, *thing.joints[index + 1 :])
    sandbox.put(structs.replace(thing, joints=joints))


def _is_clear_below(sandbox: Sandbox, thing: Thing, to: str) -> bool:
    """Two pieces that are joined do not rub on each other."""
    under = {t.pieces[1] for t in sandbox.live.touches(thing.id) if t.normal[2] > 0.9}
    return not under - {to}


def _on_a_washer(sandbox: Sandbox, thing: Thing) -> Thing:
    """So that it does not rub on what it lay on. What stands on it rises too."""
    for rider in handling.with_riders(sandbox, [thing])[1:]:
        sandbox.put(structs.replace(rider, pose=rider.pose.moved(z=_WASHER)))
    return structs.replace(thing, pose=thing.pose.moved(z=_WASHER))
