"""Reads and writes a layout's [[joint]] tables."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain, shown
from tabletop.layouts.copies import copies
from tabletop.layouts.descriptions import Description
from tabletop.layouts.groups import members_of
from tabletop.layouts.shapes import Coordinate
from tabletop.model import TABLE, Joint, Pose, Vec3
from tabletop.model.joints import JointKind
from tabletop.tomlfiles import Between, Force, Node, Share, read, units

MOST_JOINTS = 500

_AXES: dict[str, Vec3] = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}
_AXES |= {f"-{name}": (-x, -y, -z) for name, (x, y, z) in _AXES.items()}
_AXES |= {"east": _AXES["x"], "north": _AXES["y"], "up": _AXES["z"]}
_AXES |= {"west": _AXES["-x"], "south": _AXES["-y"], "down": _AXES["-z"]}
_UNITS = {  # of its travel, its friction and its stiffness
    "hinge": (units.ANGLE, units.TORQUE, units.TWIST),
    "slider": (units.LENGTH, units.FORCE, units.STIFFNESS),
    "spring": (units.LENGTH, units.FORCE, units.STIFFNESS),
}
_ONLY_GUIDED = ("axis", "limits", "friction", "rest", "travel")
_ONLY_SPRINGS = ("anchor", "length")


def _read_axis(node: Node) -> Vec3:
    if isinstance(node.value, str):
        if (typed := node.value.strip().lower()) not in _AXES:
            raise BadInput(
                f'an axis is "x", "y", "z", "-x" and so on, or [x, y, z]; not {shown(typed)}'
            )
        return _AXES[typed]
    axis: Vec3 = read(node, tuple[Coordinate, Coordinate, Coordinate])
    if not any(axis):
        raise BadInput("an axis needs a direction, which [0, 0, 0] has not")
    return axis


class _Table(Struct):
    """The units of what is left as a Node depend on the kind."""

    kind: Literal["hinge", "axle", "slider", "spring"]
    piece: Node
    to: Node | None = None
    name: str = ""
    hidden: bool = False
    at: Node | None = None
    anchor: Node | None = None
    axis: Annotated[Vec3, _read_axis] | None = None
    limits: Node | None = None
    travel: Node | None = None
    friction: Node | None = None
    stiffness: Node | None = None
    rest: Node | None = None
    length: Node | None = None
    damping: Annotated[Share, Between(0, 2)] | None = None
    breaks_at: Annotated[Force, Between(1e-4, 1e5)] | None = None


def with_joints(
    descriptions: Sequence[Description], nodes: Sequence[Node]
) -> tuple[list[Description], dict[tuple[str, int], Node]]:
    """The descriptions with their joints, and the table of each by its piece and its number."""
    if not nodes:
        return list(descriptions), {}
    singles = {one.name: one for many in descriptions for one in copies(many)}
    called = {many.name: [(one, one.pose) for one in copies(many)] for many in descriptions}
    for one in singles.values():
        called |= {member.name: [(one, member.pose)] for member in members_of(one)}
        called[one.name] = [(one, one.pose)]
    joints: dict[str, list[Joint]] = {}
    tables: dict[tuple[str, int], Node] = {}
    for node in nodes:
        for name, joint in _read_joint(node, called):
            tables[name, len(joints.setdefault(name, []))] = node
            joints[name].append(joint)
        if len(tables) > MOST_JOINTS:
            raise node.error(f"a layout may have {MOST_JOINTS} joints")
    joined = []
    for many in descriptions:
        own = list(copies(many))
        if any(one.name in joints for one in own):
            joined += [structs.replace(one, joints=tuple(joints.get(one.name, ()))) for one in own]
        else:
            joined.append(many)
    return joined, tables


_Called = Mapping[str, list[tuple[Description, Pose]]]
"""For each name, the rigid parts that it means, and the pose of the piece that has the name."""


def _read_joint(node: Node, called: _Called) -> Iterator[tuple[str, Joint]]:
    """One for each copy that `piece` names, each placed as the first is."""
    table = read(node, _Table)
    kind: JointKind = "hinge" if table.kind == "axle" else table.kind
    for key in _ONLY_GUIDED if kind == "spring" else _ONLY_SPRINGS:
        if given := node.get(key):
            advice = "; for that, give a slider a stiffness" if kind == "spring" else ""
            raise given.error(f"a {kind} has no {key}{advice}")
    own = _named(table.piece, called)
    other, other_origin = None, None
    if table.to and plain(read(table.to, str)) != TABLE:
        (other, other_origin), *more = _named(table.to, called)
        if more:
            raise table.to.error(f"say which one it is joined to, as in {other.name!r}")
    first = own[0][1].position
    at = _point(table.at, first)
    end = _point(table.anchor, other_origin.position if other_origin else (at[0], at[1], 0))
    values = _figures(node, table, kind)
    axis = table.axis or _AXES["x" if kind == "slider" else "z"]
    for one, origin in own:
        if other and other.name == one.name:
            raise (table.to or node).error(f"both ends of the {kind} are on {one.name!r}")
        shift = Pose.at(*(a - b for a, b in zip(origin.position, first, strict=True)))
        to = (other.name, other.pose) if other else (TABLE, Pose())
        with node.blamed():
            there = shift.point(end)
            yield (
                one.name,
                Joint.between(kind, one.pose, *to, shift.point(at), axis, there, **values),
            )


def _named(node: Node, called: _Called) -> list[tuple[Description, Pose]]:
    with node.blamed():
        found = called[meant(read(node, str), called, "piece")]
    if not (one := found[0][0]).is_on_table or one.held:
        raise node.error(f"{one.name!r} is held or put away, so no joint can reach it")
    return found


def _point(node: Node | None, usual: Vec3) -> Vec3:
    if node is None:
        return usual
    if len(given := read(node, tuple[Coordinate, ...])) not in (2, 3):
        raise node.error(f"{node.key} takes [x, y], or [x, y, z]")
    x, y, z = (*given, usual[2])[:3]
    return (x, y, z)


def _figures(node: Node, table: _Table, kind: JointKind) -> dict[str, Any]:
    of_travel, of_force, of_stiffness = _UNITS[kind]
    far = Between(-10_000, 10_000)
    travel: Any = Annotated[float, of_travel, far]
    typed = {
        "limits": (table.limits, tuple[travel, travel]),
        "travel": (table.travel, travel),
        "rest": (table.rest or table.length, travel),
        "friction": (table.friction, Annotated[float, of_force, Between(0, 1e6)]),
        "stiffness": (table.stiffness, Annotated[float, of_stiffness, Between(1e-7, 1e5)]),
    }
    values = {key: read(given, hint) for key, (given, hint) in typed.items() if given}
    if not table.stiffness and (kind == "spring" or table.rest or table.damping):
        example = "2 N mm/deg" if kind == "hinge" else "0.1 N/mm"
        raise node.error(f'a spring needs its stiffness, as in stiffness = "{example}"')
    if table.length and values["rest"] < 0:
        raise table.length.error("a spring's length cannot be less than 0")
    if table.limits:
        (low, high), start = values["limits"], values.get("travel", 0)
        if low > high:
            raise table.limits.error(f"limits go from the least to the most: [{high:g}, {low:g}]")
        if not low <= start <= high:
            raise table.limits.error(
                f"the {kind} starts broken: as its pieces are laid it is at {start:g}, "
                f"outside its limits. If that stands for another value, give it as travel"
            )
    others = {"damping": table.damping, "breaks_at": table.breaks_at, "name": table.name}
    values["is_hidden"] = table.hidden
    return values | {key: value for key, value in others.items() if value is not None}


def joint_tables(singles: Mapping[str, Description]) -> Iterator[dict[str, Any]]:
    """As the pieces lie now. A joint whose other piece has gone is left out."""
    poses = {name: one.pose for name, one in singles.items() if one.is_on_table and not one.held}
    poses[TABLE] = Pose()
    for one in (one for one in singles.values() if one.name in poses):
        for joint in (each for each in one.joints if each.to in poses and each.to != one.name):
            yield _joint_table(joint, one, poses[joint.to])


def _joint_table(joint: Joint, one: Description, to_pose: Pose) -> dict[str, Any]:
    frame = one.pose @ joint.frame
    data: dict[str, Any] = {"name": joint.name or None, "kind": joint.kind, "piece": one.name}
    data |= {"to": joint.to, "at": _tidy(frame.position)}
    if joint.kind == "spring":
        data |= {"anchor": _tidy((to_pose @ joint.anchor).position), "length": joint.rest}
    else:
        axis = _tidy(frame.direction((0, 0, 1)))
        low, high = joint.limits or (-math.inf, math.inf)
        data |= {
            "axis": next((name for name, own in _AXES.items() if list(own) == axis), axis),
            "limits": joint.limits and list(joint.limits),
            "travel": min(max(round(joint.travel(one.pose, to_pose), 6), low), high) or None,
            "friction": joint.friction,
            "rest": (joint.stiffness and joint.rest) or None,
        }
    if joint.stiffness:
        data |= {"stiffness": joint.stiffness, "damping": joint.damping}
    data |= {"breaks_at": joint.breaks_at, "hidden": joint.is_hidden or None}
    return {key: value for key, value in data.items() if value is not None}


def _tidy(numbers: Vec3) -> list[float]:
    return [round(float(number), 6) + 0 for number in numbers]
