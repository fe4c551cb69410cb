"""Sleeping pieces that are left out of the world until something comes near them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from tabletop.geometry.solids import corners_of, solid_of
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose


class Sleepers:
    """Hands each piece out once."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        boxes = corners_of(pieces).reshape(-1, 8, 3) if pieces else np.empty((0, 8, 3))
        self._lows, self._highs = boxes.min(axis=1), boxes.max(axis=1)
        self._waiting = np.ones(len(pieces), dtype=bool)

    def along(self, piece: Piece, path: Sequence[Pose], reach: float) -> Iterator[Piece]:
        """Those within reach of a piece that goes this way, however it turns."""
        radius = np.linalg.norm(solid_of(piece.component).corners, axis=1).max() + reach
        for leg in pairwise([path[0], *path]):
            ends = np.array([pose.position for pose in leg])
            yield from self._within(ends.min(axis=0) - radius, ends.max(axis=0) + radius)

    def around(self, piece: Piece, reach: float) -> list[Piece]:
        """Those within reach of it as it stands."""
        corners = corners_of([piece])
        return self._within(corners.min(axis=0) - reach, corners.max(axis=0) + reach)

    def under(self, x: float, y: float) -> list[Piece]:
        return self._within((x - 1, y - 1, -np.inf), (x + 1, y + 1, np.inf))

    def _within(self, low: ArrayLike, high: ArrayLike) -> list[Piece]:
        near = self._waiting & ((self._highs >= low) & (self._lows <= high)).all(axis=1)
        self._waiting &= ~near
        return [self._pieces[index] for index in np.flatnonzero(near).tolist()]
