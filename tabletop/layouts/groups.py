"""Several pieces as one rigid part."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant
from tabletop.layouts.assemblies import MOST_PARTS
from tabletop.layouts.building import build
from tabletop.layouts.copies import copies
from tabletop.layouts.descriptions import Description
from tabletop.layouts.shapes import Assembly
from tabletop.model import TABLE, Component, Pose
from tabletop.tomlfiles import Between, Node, read


class _Table(Struct):
    name: str
    pieces: tuple[Node, ...]
    label: str = ""
    locked: bool = False
    held: bool = False
    inside: str | None = None
    hand: Annotated[int, Between(0, 99)] | None = None


def grouped(name: str, pieces: Sequence[Description]) -> Description:
    """These single pieces, as they lie. It has the first one's pose, and none of their joints."""
    pose = pieces[0].pose
    back = pose.inverse()
    members = tuple(
        structs.replace(one, pose=_rounded(back @ one.pose), locked=False, joints=(), row="")
        for each in pieces
        for one in members_of(each) or [each]
    )
    is_locked = any(one.locked for one in pieces)
    shape = Assembly(_joined(name, members))
    return Description(shape, name, pose=pose, locked=is_locked, members=members)


def members_of(group: Description) -> list[Description]:
    """Where they now lie. None, if it is no group, or has since been remade as a whole."""
    if not (group.members and isinstance(group.shape, Assembly)):
        return []
    looks = (group.material, group.colour, group.grams, group.front, group.back, group.numbered)
    if any(looks) or group.shape.scale != 1:
        return []
    return [
        structs.replace(m, pose=group.pose @ m.pose, locked=group.locked) for m in group.members
    ]


def _rounded(pose: Pose) -> Pose:
    """So that a group is the very same component once it has been saved and read again."""
    x, y, z = (round(each, 4) for each in pose.position)
    return Pose((x, y, z), Pose.from_angles(*(round(each, 4) for each in pose.angles())).rotation)


def _joined(name: str, members: Sequence[Description]) -> Component:
    """A die keeps its faces, so that one can be loaded with a weight."""
    built = [(build(one), one.pose) for one in members]
    parts = tuple(structs.replace(p, pose=pose @ p.pose) for own, pose in built for p in own.parts)
    if len(parts) > MOST_PARTS:
        raise BadInput(f"a group may have {MOST_PARTS} parts, not {len(parts)}")
    dice = [(own, pose) for own, pose in built if own.faces]
    faces = tuple(
        structs.replace(face, normal=pose.direction(face.normal))
        for own, pose in dice
        for face in own.faces
    )
    return Component(name, parts, faces if len(dice) == 1 else ())


def with_groups(descriptions: Sequence[Description], nodes: Sequence[Node]) -> list[Description]:
    """Each group stands where its earliest piece stood in the order."""
    if not nodes:
        return list(descriptions)
    called = {many.name: list(copies(many)) for many in descriptions}
    called |= {one.name: [one] for own in list(called.values()) for one in own}
    owners: dict[str, Description] = {}
    taken = {TABLE, *called}
    for node in nodes:
        table = read(node, _Table)
        if (name := table.name.strip()) in taken or not name:
            raise (node.get("name") or node).error(f"the name {name!r} is taken")
        taken.add(name)
        members: dict[str, Description] = {}
        for item in table.pieces:
            with item.blamed():
                for one in called[meant(read(item, str), called, "piece")]:
                    _check_free(one, owners.get(one.name))
                    members[one.name] = one
        with node.blamed():
            if not members:
                raise BadInput("a group needs some pieces")
            group = grouped(name, list(members.values()))
        said = {key: getattr(table, key) for key in ("label", "held", "inside", "hand")}
        group = structs.replace(group, locked=group.locked or table.locked, **said)
        owners |= dict.fromkeys(members, group)
    kept: dict[str, Description] = {}
    for many in descriptions:
        own = list(copies(many))
        for one in own if any(one.name in owners for one in own) else [many]:
            whole = owners.get(one.name, one)
            kept.setdefault(whole.name, whole)
    return list(kept.values())


def _check_free(one: Description, owner: Description | None) -> None:
    if owner:
        raise BadInput(f"{one.name!r} is in the group {owner.name!r} already")
    if not one.is_on_table or one.held or one.bag or one.counter is not None:
        raise BadInput(f"{one.name!r} is a bag or a counter, or is held or put away")
