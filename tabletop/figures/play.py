"""Which pieces are the play, for a picture that should not be filled with the mat or the bag."""

import numpy as np
from numpy.typing import NDArray

from tabletop.figures.scenes import FigureScene, standing_at
from tabletop.geometry.meshes import Floats
from tabletop.geometry.solids import corners_of, solid_of
from tabletop.match.referee import Referee
from tabletop.model import Piece
from tabletop.model.materials import material
from tabletop.model.shapes import Pouch

Mask = NDArray[np.bool_]

_MAT_SIDE = 150.0  # mm, at least
_NEAR = 0.04  # of the whole table's breadth: things no further apart are one group
_MOVED = 2.0  # mm
_WORTH_SHOWING = 0.4  # of the moves made in the busiest group
_LEAST_BREADTH = 0.25  # of the whole table's, so that a first move is not a close-up


def play_among(pieces: list[Piece], scene: FigureScene) -> tuple[list[Piece], Floats]:
    """The groups of pieces in which most has happened since set-up, and points for room round them.

    Where nothing has happened, as in a layout, that is all but the bags and mats.
    """
    if scene.play is not None:
        arranged = {piece.id for piece in scene.play}
        return [piece for piece in pieces if piece.id in arranged] or pieces, np.zeros((0, 3))
    boxes = corners_of(pieces).reshape(-1, 8, 3)
    lows, highs = boxes.min(axis=1), boxes.max(axis=1)
    whole = float((highs.max(axis=0) - lows.min(axis=0))[:2].max())
    wanted = np.array([not _is_scenery(piece) for piece in pieces])
    if not wanted.any():
        return pieces, np.zeros((0, 3))
    if (moved := _moved(pieces, scene) & wanted).any():
        groups = list(_groups(lows[:, :2], highs[:, :2], moved, wanted, _NEAR * whole))
        most = max((group & moved).sum() for group in groups)
        wanted = np.any([g for g in groups if (g & moved).sum() >= _WORTH_SHOWING * most], axis=0)
    middle = (lows[wanted].min(axis=0) + highs[wanted].max(axis=0)) / 2 * (1, 1, 0)
    room = middle + np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]) * (
        _LEAST_BREADTH * whole / 2
    )
    kept = [piece for piece, is_wanted in zip(pieces, wanted, strict=True) if is_wanted]
    return kept, room[: 0 if wanted.all() else 4]


def with_its_mats(play: list[Piece], pieces: list[Piece]) -> list[Piece]:
    """And whatever else lies under the play, in the pieces' own order."""
    boxes, ids = corners_of(pieces).reshape(-1, 8, 3)[..., :2], {piece.id for piece in play}
    spots = np.array([piece.pose.position[:2] for piece in play])
    return [
        piece
        for piece, box in zip(pieces, boxes, strict=True)
        if piece.id in ids
        or ((spots > box.min(axis=0)) & (spots < box.max(axis=0))).all(axis=1).any()
    ]


def _is_scenery(piece: Piece) -> bool:
    first = piece.component.parts[0]
    width, depth, height = np.ptp(solid_of(piece.component).corners, axis=0)
    is_mat = material(first.material).finish == "cloth" and height < 0.05 * min(width, depth)
    return isinstance(first.shape, Pouch) or (is_mat and min(width, depth) >= _MAT_SIDE)


def _moved(pieces: list[Piece], scene: FigureScene) -> Mask:
    """Judged from what the seat saw then and sees now, so the framing tells no secret."""
    referee = scene.subject
    if not isinstance(referee, Referee):
        return np.zeros(len(pieces), dtype=bool)
    set_up = min(referee.decisions(), default=referee.now)
    before = {
        p.id: p.pose.position for p in standing_at(referee, min(set_up, referee.now), scene.seat)
    }
    now = {piece.id: piece.pose.position for piece in scene.pieces}
    shifts = (np.subtract(now[p.id], before.get(p.id, np.inf)) for p in pieces)
    return np.array([np.abs(shift).max() > _MOVED for shift in shifts])


def _groups(lows: Floats, highs: Floats, seeds: Mask, among: Mask, near: float) -> list[Mask]:
    """Each seed with what it stands on, all that stands on that, and other seeds close by."""
    groups, left = [], among.copy()
    while (seeds & left).any():
        group, fresh = np.zeros_like(left), [int((seeds & left).argmax())]
        group[fresh], left[fresh] = True, False
        while fresh:
            one = fresh.pop()
            gaps = np.maximum(lows - highs[one], lows[one] - highs).max(axis=1)
            joined = left & (gaps < np.where(seeds & seeds[one], near, -_MOVED))
            group |= joined
            left &= ~joined
            fresh += np.flatnonzero(joined).tolist()
        groups.append(group)
    return groups
