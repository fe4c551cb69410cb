"""Refuses joints that could not last: those that start broken, or that physics cannot follow."""

import statistics
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import structs

from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import as_it_collides
from tabletop.model import Piece
from tabletop.model.motion import Body
from tabletop.physics.bullet import own_client
from tabletop.physics.joints import HIGHEST_PITCH, mechanisms_of
from tabletop.physics.linkages import MOST_JOINTS
from tabletop.physics.ties import Tie
from tabletop.physics.world import World
from tabletop.rules.reading import Settling
from tabletop.tomlfiles import Node

_MOMENT = 0.04  # seconds
_PACE = Settling(steps_per_second=1920, iterations=50)
_TOUCHING = 0.1  # mm


def check_joints(pieces: Sequence[Piece], tables: Mapping[tuple[str, int], Node]) -> None:
    named = {piece.id: piece for piece in pieces}
    ties = {}
    for (name, index), node in tables.items():
        joint = named[name].joints[index]
        if (tie := Tie(joint, named[name], named.get(joint.to))).movers:
            ties[tie] = node
            if joint.stiffness and tie.pitch > HIGHEST_PITCH:
                most = joint.stiffness * (HIGHEST_PITCH / tie.pitch) ** 2
                raise (node.get("stiffness") or node).error(
                    f"the spring is too stiff for so light a piece; {most:.2g} is the most"
                )
    for mechanism in mechanisms_of(ties):
        if len(mechanism) > MOST_JOINTS:
            raise ties[mechanism[-1]].error(f"one mechanism may have {MOST_JOINTS} joints")
    if any(tie.joint.breaks_at is not None for tie in ties):
        _check_loads(pieces, tables)


def _check_loads(pieces: Sequence[Piece], tables: Mapping[tuple[str, int], Node]) -> None:
    """With every joint made unbreakable, so that the whole of its load can be told."""
    with own_client() as client:  # the caller may have a world open
        world = World(client, _PACE)
        for piece in _bearing_on_joints(pieces):
            if piece.mobility == "loose":
                world.add_loose(piece.id, piece.component, Body(piece.pose))
            else:
                world.add_fixed(piece.id, as_it_collides(piece), piece.pose)
            world.join(piece.id, [structs.replace(each, breaks_at=None) for each in piece.joints])
        loads: dict[tuple[str, int], list[float]] = {key: [] for key in tables}
        for _ in range(round(_MOMENT * _PACE.steps_per_second)):
            world.advance(1)
            for key, own in loads.items():
                own.append(world.joints.load(*key))
    joints = {(piece.id, n): joint for piece in pieces for n, joint in enumerate(piece.joints)}
    for key, node in tables.items():
        # What lasts, since a table that was saved in mid-throw may begin with a knock.
        lasting = statistics.median(loads[key][len(loads[key]) // 2 :])
        load = loads[key][0] if joints[key].kind == "spring" else lasting
        if (limit := joints[key].breaks_at) is not None and load > limit:
            raise (node.get("breaks_at") or node).error(
                f"the joint of {key[0]!r} starts broken: as the pieces are laid it bears "
                f"{load:.3g} N, and it breaks at {limit:.3g} N"
            )


def _bearing_on_joints(pieces: Sequence[Piece]) -> list[Piece]:
    """Those that are joined, and all that touch them directly or through other loose pieces."""
    solid = [piece for piece in pieces if piece.mobility != "held"]
    boxes = np.array([bounds(piece.component, piece.pose) for piece in solid])
    joined = {name for p in solid for joint in p.joints for name in (p.id, joint.to)}
    found = np.array([piece.id in joined for piece in solid])
    waiting = np.flatnonzero(found).tolist()
    while waiting:
        if solid[n := waiting.pop()].mobility == "loose":
            low, high = boxes[n, 0] - _TOUCHING, boxes[n, 1] + _TOUCHING
            near = ((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1) & ~found
            found |= near
            waiting += np.flatnonzero(near).tolist()
    return [solid[n] for n in np.flatnonzero(found)]
