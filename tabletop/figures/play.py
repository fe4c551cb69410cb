"""Which pieces are the play, for a picture that should not be filled with the mat or the bag."""

from itertools import compress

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
_MOVED, _ABUTTING = 2.0, 1.0  # mm
_WORTH_SHOWING = 0.4  # of the moves made in the busiest group
_LEAST_BREADTH = 0.25  # of the whole table's, so that a first move is not a close-up


def play_among(pieces: list[Piece], scene: FigureScene) -> tuple[list[Piece], Floats]:
    """The groups of pieces in which most has happened since set-up, and points for room round them.

    Where nothing has happened, as in a layout, that is all but the bags and mats.
    """
    if scene.play is not None:
        arranged = {piece.id for piece in scene.play}
        return [piece for piece in pieces if piece.id in arranged] or pieces, np.zeros((0, 3))
    lows, highs, whole = _plans(pieces)
    mats = np.array([is_mat(piece) for piece in pieces])
    wanted = ~mats & np.array([not _is_bag(piece) for piece in pieces])
    middles = (lows + highs)[wanted] / 2
    for mat in np.flatnonzero(mats):  # an empty one is waiting for the play
        wanted[mat] = not ((middles > lows[mat]) & (middles < highs[mat])).all(axis=1).any()
    if not wanted.any():
        return pieces, np.zeros((0, 3))
    if (moved := _moved(pieces, scene) & wanted).any():
        # Moves join others nearby, and the sections of a board join where they meet.
        is_fixed = np.array([piece.mobility == "fixed" for piece in pieces])
        reaches = np.where(moved, _NEAR * whole, np.where(is_fixed, _ABUTTING, -_MOVED))
        groups = _groups(lows, highs, moved, wanted, reaches)
        most = max((group & moved).sum() for group in groups)
        wanted = np.any([g for g in groups if (g & moved).sum() >= _WORTH_SHOWING * most], axis=0)
    middle = (lows[wanted].min(axis=0) + highs[wanted].max(axis=0)) / 2
    room = middle + np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]) * _LEAST_BREADTH * whole / 2
    return list(compress(pieces, wanted)), np.pad(room, ((0, 0), (0, 1)))[
        : 0 if wanted.all() else 4
    ]


def with_neighbours(play: list[Piece], pieces: list[Piece]) -> list[Piece]:
    """And all that is under it or close beside it, but for bags."""
    lows, highs, whole = _plans(pieces)
    ids = {piece.id for piece in play}
    seeds = np.array([piece.id in ids for piece in pieces])
    among = seeds | np.array([not _is_bag(piece) for piece in pieces])
    groups = _groups(lows, highs, seeds, among, np.full(len(pieces), _NEAR * whole / 2))
    return list(compress(pieces, np.any(groups, axis=0)))


def is_mat(piece: Piece) -> bool:
    width, depth, height = np.ptp(solid_of(piece.component).corners, axis=0)
    is_cloth = material(piece.component.parts[0].material).finish == "cloth"
    return is_cloth and bool(min(width, depth) >= max(_MAT_SIDE, 20 * height))


def _is_bag(piece: Piece) -> bool:
    return isinstance(piece.component.parts[0].shape, Pouch)


def _plans(pieces: list[Piece]) -> tuple[Floats, Floats, float]:
    """The corners of what each covers, and the breadth of them all."""
    boxes = corners_of(pieces).reshape(-1, 8, 3)[..., :2]
    return boxes.min(axis=1), boxes.max(axis=1), float(np.ptp(boxes, axis=(0, 1)).max())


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


def _groups(lows: Floats, highs: Floats, seeds: Mask, among: Mask, reaches: Floats) -> list[Mask]:
    """Those that hold a seed. Two pieces are joined by a gap that is within the reach of both."""
    groups, left = [], among.copy()
    while (seeds & left).any():
        group, fresh = np.zeros_like(left), [int((seeds & left).argmax())]
        group[fresh], left[fresh] = True, False
        while fresh:
            one = fresh.pop()
            gaps = np.maximum(lows - highs[one], lows[one] - highs).max(axis=1)
            joined = left & (gaps < np.minimum(reaches, reaches[one]))
            group |= joined
            left &= ~joined
            fresh += np.flatnonzero(joined).tolist()
        groups.append(group)
    return groups
