"""Several things made into one rigid part, and taken apart again. Their joints stay in place."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.layouts.groups import grouped, members_of
from tabletop.model import Joint, Vec3
from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import Thing, item_of


def can_group(thing: Thing) -> bool:
    is_plain = not (thing.is_deck or thing.is_bag or thing.items[0].count is not None)
    return is_plain and thing.mobility != "held" and not thing.is_overlapped


def is_group(thing: Thing) -> bool:
    return bool(thing.items[0].description.members)


def group(sandbox: Sandbox, things: Sequence[Thing]) -> str:
    """Gives its id. Joints between its pieces go, and it is locked if any of them was."""
    things = sorted(things, key=lambda thing: -thing.grams)  # physics takes the first's friction
    placed = [structs.replace(thing.items[0].description, pose=thing.pose) for thing in things]
    made = grouped(f"{things[0].items[0].name} group", placed)
    is_locked, inside = any(thing.is_locked for thing in things), {thing.id for thing in things}
    joints = tuple(
        structs.replace(joint, frame=made.pose.inverse() @ thing.pose @ joint.frame)
        for thing in things
        for joint in thing.joints
        if joint.to not in inside
    )
    whole = Thing(sandbox.new_id(), (item_of(made),), made.pose, joints=joints)
    _replace(sandbox, things, [structs.replace(whole, mobility="fixed" if is_locked else "loose")])
    return whole.id


def ungroup(sandbox: Sandbox, thing: Thing) -> list[str]:
    """Gives its pieces' ids. Each joint goes to the piece that it is nearest."""
    members = members_of(structs.replace(thing.items[0].description, pose=thing.pose))
    if not members:
        raise BadInput("That has been changed as a whole, so it no longer comes apart.")
    sandbox.check_room(len(members) - 1)
    pieces = [Thing(sandbox.new_id(), (item_of(m),), m.pose, thing.mobility) for m in members]
    for joint in thing.joints:
        frame = thing.pose @ joint.frame
        piece = _nearest(pieces, frame.position)
        moved = structs.replace(joint, frame=piece.pose.inverse() @ frame)
        pieces[pieces.index(piece)] = structs.replace(piece, joints=(*piece.joints, moved))
    _replace(sandbox, [thing], pieces)
    return [piece.id for piece in pieces]


def _replace(sandbox: Sandbox, old: Sequence[Thing], new: Sequence[Thing]) -> None:
    """The joints that others had to the old go to the new."""
    poses = {thing.id: sandbox.take(thing.id).pose for thing in old}

    def retied(joint: Joint) -> Joint:
        if joint.to not in poses:
            return joint
        anchor = poses[joint.to] @ joint.anchor
        other = _nearest(new, anchor.position)
        return structs.replace(joint, to=other.id, anchor=other.pose.inverse() @ anchor)

    for thing in list(sandbox.things.values()):
        if any(joint.to in poses for joint in thing.joints):
            sandbox.put(structs.replace(thing, joints=tuple(map(retied, thing.joints))))
    for thing in new:
        sandbox.put(thing)


def _nearest(things: Sequence[Thing], point: Vec3) -> Thing:
    def gap(thing: Thing) -> float:
        within = thing.pose.inverse().point(point)
        low, high = solid_of(thing.component).corners[::7]
        return math.dist(within, np.clip(within, low, high))

    return min(things, key=gap)
