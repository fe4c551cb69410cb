"""The way that a hand takes a piece from one place to another."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from tabletop.geometry.meshes import Floats
from tabletop.geometry.solids import corners_of, solid_of, transformed
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose, Vec2

_CLEARANCE = 12.0
_FULL_FLICK = 150.0  # mm of arrow


def hand_paths(
    before: Sequence[Piece], after: Sequence[Piece], moved: Collection[str]
) -> dict[str, list[Pose]]:
    """For each moved piece: straight up, over everything on the way, and straight down.

    A new piece comes down from above. Setting up a table takes no paths.
    """
    if not before or not moved:
        return {}
    starts = {piece.id: piece.pose for piece in before}
    still = [piece for piece in before if piece.id not in moved]
    boxes = corners_of(still).reshape(-1, 8, 3) if still else np.empty((0, 8, 3))
    lows, highs = boxes.min(axis=1), boxes.max(axis=1)
    paths: dict[str, list[Pose]] = {}
    stacks: defaultdict[tuple[int, ...], list[tuple[Piece, float]]] = defaultdict(list)
    for piece in (piece for piece in after if piece.id in moved):
        landing = (piece.via or [piece.pose])[0]
        start = starts.get(piece.id, landing)
        is_fixed = piece.mobility == "fixed" and piece.id in starts
        if is_fixed and start.position == piece.pose.position:
            paths[piece.id] = [start, *piece.via, piece.pose]  # it turns on a pivot
            continue
        corners = solid_of(piece.component).corners
        reach = float(np.linalg.norm(corners, axis=1).max())
        ends = np.array([start.position, landing.position])
        on_the_way = (highs > ends.min(axis=0) - reach) & (lows < ends.max(axis=0) + reach)
        tallest = highs[on_the_way[:, :2].all(axis=1), 2].max(initial=0)
        stays_level = np.allclose(start.direction((0, 0, 1)), landing.direction((0, 0, 1)))
        hangs = start.position[2] - transformed(corners, start)[:, 2].min()
        height = max(tallest + (hangs if stays_level else reach), *ends[:, 2]) + _CLEARANCE
        stacks[tuple(ends[:, :2].round().flat)].append((piece, float(height)))

    # Pieces that go from one spot to one spot rise alike, so that their stack keeps its shape.
    for stack in stacks.values():
        lift = max(height - (piece.via or [piece.pose])[0].position[2] for piece, height in stack)
        for piece, _ in stack:
            above = (piece.via or [piece.pose])[0].moved(z=lift)
            path = [above, *piece.via, piece.pose]
            if piece.id in starts:
                start = starts[piece.id]
                path[:0] = [start, start.moved(z=above.position[2] - start.position[2])]
            paths[piece.id] = path
    return paths


def flick_arrow(piece: Piece, flick: Vec2) -> Floats:
    """Its two ends, from the piece's edge. It shows the strength, not where the piece will stop."""
    way, start = np.array([*flick, 0]), np.array(piece.pose.position)
    edge = float(np.abs(np.array(solid_of(piece.component).corners)[:, :2]).max())
    tail = start + edge * way / (np.linalg.norm(way) or 1)
    return np.array([tail, tail + _FULL_FLICK * way])
