"""Things that joints tie together, and that a hand therefore moves as one."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import structs

from tabletop.model import TABLE
from tabletop.sandbox.things import Thing


def among(things: Iterable[Thing]) -> dict[str, frozenset[str]]:
    """For each thing that has a joint or is the other end of one, the ids of its mechanism."""
    found: dict[str, frozenset[str]] = {}
    for thing in things:
        for joint in thing.joints:
            ends = {thing.id, joint.to} - {TABLE}
            whole = frozenset(ends.union(*(found.get(end, ()) for end in ends)))
            found.update(dict.fromkeys(whole, whole))
    return found


def units(things: Sequence[Thing]) -> list[list[Thing]]:
    """Each mechanism among these, and each other thing on its own."""
    joined = among(things)
    found: dict[object, list[Thing]] = {}
    for thing in things:
        found.setdefault(joined.get(thing.id, thing.id), []).append(thing)
    return list(found.values())


def is_anchored(things: Iterable[Thing]) -> bool:
    return any(thing.is_locked or thing.is_pinned for thing in things)


def renamed(thing: Thing, names: Mapping[str, str]) -> Thing:
    """Its joints go to the things' new ids. One whose other end has none is left out."""
    joints = (
        structs.replace(joint, to=TABLE if joint.to == TABLE else names[joint.to])
        for joint in thing.joints
        if joint.to == TABLE or joint.to in names
    )
    return structs.replace(thing, joints=tuple(joints)) if thing.joints else thing
