"""Things that joints tie together, and that a hand therefore moves as one."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import structs

from tabletop.model import TABLE, Pose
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


def regrown(parts: Sequence[Thing], new: Thing) -> list[Thing]:
    """A mechanism with one part resized. That stands where it stood, and those over it rise."""
    old = {part.id: part for part in parts}
    (*_, bottom), (*_, top) = old[new.id].extent
    grown = structs.replace(new, pose=new.pose.moved(z=bottom - new.extent[0][2]))
    rise = Pose.at(0, 0, grown.extent[1][2] - top)
    shifts = {p.id: rise if p.extent[0][2] > (bottom + top) / 2 else Pose() for p in parts}
    were = {TABLE: Pose()} | {part.id: part.pose for part in parts}
    poses = were | {p.id: shifts[p.id] @ p.pose for p in parts} | {new.id: grown.pose}

    def placed(part: Thing) -> Thing:
        def kept(frame: Pose, on: str) -> Pose:
            return poses[on].inverse() @ shifts[part.id] @ were[on] @ frame

        joints = tuple(
            structs.replace(j, frame=kept(j.frame, part.id), anchor=kept(j.anchor, j.to))
            for j in part.joints
        )
        return structs.replace(part, pose=poses[part.id], joints=joints)

    return [placed(part) for part in (old | {new.id: new}).values()]


def renamed(thing: Thing, names: Mapping[str, str]) -> Thing:
    """Its joints go to the things' new ids. One whose other end has none is left out."""
    joints = (
        structs.replace(joint, to=TABLE if joint.to == TABLE else names[joint.to])
        for joint in thing.joints
        if joint.to == TABLE or joint.to in names
    )
    return structs.replace(thing, joints=tuple(joints)) if thing.joints else thing
