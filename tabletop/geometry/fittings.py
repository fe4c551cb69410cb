"""The pins, rails and coils by which joints are seen. They weigh nothing and touch nothing."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import numpy as np

from tabletop.geometry.solids import solid_of, transformed
from tabletop.geometry.surfaces import packed
from tabletop.model.joints import Joint
from tabletop.model.pieces import TABLE, Component, Part, Piece
from tabletop.model.pose import Pose, Vec3, upturned
from tabletop.model.shapes import Cylinder, Rod

_PIN, _HEAD, _PROUD, _RAIL = 2.0, 4.5, 0.8, 1.6  # mm
_COIL, _WIRE = 3.0, 0.4  # mm of radius
_TURNS, _ROUND_A_TURN, _ROUND_THE_WIRE = 9, 16, 6
_LENGTHS = 1.01  # from each coil's length to the next, so that a spring in motion reuses them
_SQUASHED = 10.0  # mm of a slider's spring, at the end of its travel
_USUAL_RUN = 20.0  # mm each way, of a rail with no limits


def fittings_of(pieces: Iterable[Piece], poses: Mapping[str, Pose]) -> list[Piece]:
    """`poses` has those of the jointed pieces, and of what they are joined to."""
    return [
        Piece(f"{piece.id}: joint {number}.{n}", component, pose, "held")
        for piece in pieces
        for number, joint in enumerate(piece.joints)
        if (joint.to == TABLE or joint.to in poses) and not joint.is_hidden
        for n, (component, pose) in enumerate(
            _fittings(joint, piece.component, poses[piece.id], poses.get(joint.to, Pose()))
        )
    ]


def with_fittings(pieces: Iterable[Piece]) -> list[Piece]:
    pieces = list(pieces)
    return pieces + fittings_of(pieces, {piece.id: piece.pose for piece in pieces})


def _fittings(
    joint: Joint, own: Component, pose: Pose, to_pose: Pose
) -> Iterator[tuple[Component, Pose]]:
    frame, anchor = pose @ joint.frame, to_pose @ joint.anchor
    if joint.kind == "hinge":
        yield _pin(joint, own), frame
    elif joint.kind == "spring":
        yield _coil_between(anchor.position, frame.position)
    else:
        (*_, back), (*_, front), _ = _extent(joint.frame, own)
        low, high = joint.limits or (-_USUAL_RUN, _USUAL_RUN)
        spare = _SQUASHED if joint.stiffness else 0
        is_behind = joint.rest >= (low + high) / 2  # so that the spring is squashed, not stretched
        start, end = low + back - spare * is_behind, high + front + spare * (not is_behind)
        yield _rail(start, end), anchor
        if joint.stiffness:
            fixed, moving = (start, back) if is_behind else (end, front)
            yield _coil_between(anchor.point((0, 0, fixed)), frame.point((0, 0, moving)))


@lru_cache(maxsize=1024)
def _extent(frame: Pose, own: Component) -> tuple[Vec3, Vec3, Vec3]:
    """In the joint's frame: the box round the parts on its axis, and the nearest spot of a box."""
    boxes = []
    for part in solid_of(own).parts:
        corners = solid_of(Component("", (Part(part.shape, "steel"),))).corners
        points = transformed(corners, frame.inverse() @ part.pose)
        boxes.append((points.min(axis=0), points.max(axis=0)))
    spots = [np.clip(0, low, high) for low, high in boxes]
    least = min(math.hypot(*spot[:2]) for spot in spots)
    near = [n for n, spot in enumerate(spots) if math.hypot(*spot[:2]) < least + _PIN]
    low, high = np.min([boxes[n][0] for n in near], 0), np.max([boxes[n][1] for n in near], 0)
    return tuple(low.tolist()), tuple(high.tolist()), tuple(spots[near[0]].tolist())


@lru_cache(maxsize=256)
def _pin(joint: Joint, own: Component) -> Component:
    """With a wire to a piece that hangs away from it."""
    low, high, spot = _extent(joint.frame, own)
    start, end = min(low[2], 0) - _PROUD, max(high[2], 0) + _PROUD
    parts = [Part(Cylinder(_PIN, end - start), "brass", Pose.at(0, 0, (start + end) / 2))]
    for z in (start + _PROUD / 2, end - _PROUD / 2):
        parts.append(Part(Cylinder(_HEAD, _PROUD), "brass", Pose.at(0, 0, z)))
    if math.hypot(*spot[:2]) > _PIN:
        middle = ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2)
        parts.append(Part(Rod((0, 0, middle[2]), middle, 2 * _WIRE), "steel"))
    return Component("pin", tuple(parts))


@lru_cache(maxsize=256)
def _rail(start: float, end: float) -> Component:
    stops = (
        Part(Cylinder(2 * (_COIL + _WIRE), 1), "brass", Pose.at(0, 0, z)) for z in (start, end)
    )
    return Component("rail", (Part(Rod((0, 0, start), (0, 0, end), _RAIL), "steel"), *stops))


def _coil_between(a: Vec3, b: Vec3) -> tuple[Component, Pose]:
    size = round(math.log(max(1, math.dist(a, b)), _LENGTHS))
    along = upturned((b[0] - a[0], b[1] - a[1], b[2] - a[2])).inverse()
    return _coil(_LENGTHS**size), Pose(Pose(a).towards(Pose(b), 0.5).position, along.rotation)


@lru_cache(maxsize=256)
def _coil(length: float) -> Component:
    """Along z, and drawn in to its axis at each end."""
    share = np.linspace(0, 1, _TURNS * _ROUND_A_TURN + 1)
    radius = _COIL * np.sin(np.minimum(1, 2 * _TURNS * np.minimum(share, 1 - share)) * math.pi / 2)
    angle = math.tau * _TURNS * share
    path = np.column_stack([radius * np.cos(angle), radius * np.sin(angle), (share - 0.5) * length])
    ahead = np.gradient(path, axis=0)
    side = np.cross(ahead, (0, 0, 1))
    across = [
        way / np.linalg.norm(way, axis=1, keepdims=True) for way in (side, np.cross(ahead, side))
    ]
    round_ = np.arange(n := _ROUND_THE_WIRE)
    ring = np.array([np.cos(round_ * math.tau / n), np.sin(round_ * math.tau / n)])
    points = (path[:, None] + _WIRE * np.einsum("wr,wpc->prc", ring, across)).reshape(-1, 3)
    rows = n * np.arange(len(path) - 1)[:, None]
    here, beside = (rows + round_).ravel(), (rows + (round_ + 1) % n).ravel()
    cap = np.array([(0, k + 1, k) for k in range(1, n - 1)])
    sides = [(here, beside, beside + n), (here, beside + n, here + n)]
    triangles = np.vstack([*map(np.column_stack, sides), cap, cap[:, ::-1] + len(points) - n])
    return Component("coil", (Part(packed(points, triangles, [points[:: 4 * n + 1]]), "steel"),))
