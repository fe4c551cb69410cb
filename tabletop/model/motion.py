"""How pieces stand after physics, and how they got there."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose, Vec3

FRAME_RATE = 60
STILL: Vec3 = (0.0, 0.0, 0.0)
OUT_OF_SIGHT = Pose.at(0, 0, -3000)
"""In a track, the pose of a piece that has not yet been added, or has been taken away."""


class Body(Struct, frozen=True, array_like=True, omit_defaults=True):
    pose: Pose
    velocity: Vec3 = STILL  # mm/s
    spin: Vec3 = STILL  # rad/s
    broken: tuple[tuple[str, int], ...] = ()
    """The joints that have let go of it: the id of each one's piece, and its number there."""


class Motion(Struct, frozen=True):
    """A hand carries some pieces along their paths; then the tracks play at FRAME_RATE."""

    pieces: list[Piece]
    paths: dict[str, list[Pose]]
    tracks: dict[str, list[Pose]]
    news: tuple[str, ...] = ()
    """What was told on the way to it."""


def moved_between(before: Sequence[Piece], after: Sequence[Piece]) -> set[str]:
    """The ids of the pieces that a hand has to shift to turn one layout into the next."""
    laid = {p.id: (p.pose, p.mobility, p.throw) for p in before}
    return {p.id for p in after if laid.get(p.id) != (p.pose, p.mobility, p.throw)}


def thrown_between(before: Sequence[Piece], after: Sequence[Piece]) -> list[Piece]:
    earlier = {piece.id: piece.throw for piece in before if piece.throw}
    return [piece for piece in after if piece.throw and piece.throw != earlier.get(piece.id)]


def standing(pieces: Sequence[Piece], bodies: Mapping[str, Body]) -> list[Piece]:
    """The pieces where physics left them, rather than where they were laid."""
    return [
        structs.replace(piece, pose=bodies[piece.id].pose) if piece.id in bodies else piece
        for piece in (_unbroken(each, bodies) if each.joints else each for each in pieces)
    ]


def _unbroken(piece: Piece, bodies: Mapping[str, Body]) -> Piece:
    ends = (bodies.get(name) for name in (piece.id, *(joint.to for joint in piece.joints)))
    gone = {number for end in ends if end for name, number in end.broken if name == piece.id}
    return structs.replace(
        piece, joints=tuple(j for n, j in enumerate(piece.joints) if n not in gone)
    )


def with_piece(pieces: Sequence[Piece], piece: Piece) -> list[Piece]:
    """In place of the one that has its id, or else as well."""
    return list(({each.id: each for each in pieces} | {piece.id: piece}).values())


def rounded(body: Body) -> Body:
    """Short enough to keep saves small, and far finer than anything that matters."""
    x, y, z = (round(value, 4) for value in body.pose.position)
    i, j, k, w = (round(value, 8) for value in body.pose.rotation)
    vx, vy, vz, sx, sy, sz = (round(value, 3) for value in body.velocity + body.spin)
    return Body(Pose((x, y, z), (i, j, k, w)), (vx, vy, vz), (sx, sy, sz), body.broken)
