"""Pieces that travel from one layout to the next as if they were joined."""

import math
from collections.abc import Mapping, Sequence

from tabletop.model.motion import FRAME_RATE, Body, Motion, standing
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose


def glide(
    before: Sequence[Piece], after: Sequence[Piece], bodies: Mapping[str, Body], seconds: float
) -> Motion:
    """Each piece goes the way that its laid pose has, from wherever physics had left it."""
    laid = {piece.id: piece.pose for piece in before}
    frames = max(1, round(seconds * FRAME_RATE))
    shares = [(1 - math.cos(math.pi * frame / frames)) / 2 for frame in range(frames + 1)]
    tracks = {}
    ways: dict[tuple[float, ...], list[Pose]] = {}
    for piece in after:
        if (was := laid.get(piece.id, piece.pose)) != piece.pose:
            is_loose = piece.mobility == "loose" and piece.id in bodies
            start, change = bodies[piece.id].pose if is_loose else was, piece.pose @ was.inverse()
            alike = tuple(round(part, 6) for part in change.position + change.rotation)
            if alike not in ways:
                ways[alike] = [_part_of(change, share) for share in shares]
            tracks[piece.id] = [part @ start for part in ways[alike]]
    starts = {name: Body(track[0]) for name, track in tracks.items()}
    return Motion(standing(after, {**bodies, **starts}), {}, tracks)


def _part_of(change: Pose, share: float) -> Pose:
    """Any change of pose is a turn about one line and a slide along it. This is part of both."""
    *axis, cosine = (math.copysign(1, change.rotation[3]) * part for part in change.rotation)
    sine = math.hypot(*axis)
    if sine < 1e-6:
        return Pose().moved(*(share * part for part in change.position))
    (ax, ay, az), (x, y, z) = (part / sine for part in axis), change.position
    along, cot = ax * x + ay * y + az * z, cosine / sine
    pivot = Pose.at(
        (x + cot * (ay * z - az * y)) / 2,
        (y + cot * (az * x - ax * z)) / 2,
        (z + cot * (ax * y - ay * x)) / 2,
    )
    half = share * math.atan2(sine, cosine)
    turn = (ax * math.sin(half), ay * math.sin(half), az * math.sin(half), math.cos(half))
    slide = (share * along * ax, share * along * ay, share * along * az)
    return pivot @ Pose(slide, turn) @ pivot.inverse()
