"""Finds the pieces of a layout that pass through each other."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import PurePath

import numpy as np
import shapely
from manifold3d import Manifold, OpType

from tabletop.geometry.masses import body_of
from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import matrix_of, solid_of
from tabletop.geometry.surfaces import Floats
from tabletop.model import TABLE, Piece
from tabletop.physics.overlaps import Gauge, depth_gauge
from tabletop.tomlfiles import Node

_MOST_NAMED = 10
_PRESSED = 0.5  # mm, that physics can leave one piece in another; or half of a thinner piece
_FILM = 0.04  # mm
_BATCH = 200  # pieces whose neighbours are looked up at once


def clashes_among(pieces: Sequence[Piece], tables: Mapping[str, Node]) -> list[str]:
    """A warning for each of the first few pairs, with the lines of the pieces' tables."""

    def named(name: str) -> str:
        place = tables[name].place if name in tables else ""
        return f"{name!r} ({PurePath(place).name})" if place else repr(name)

    with depth_gauge() as gauge:
        found = list(islice(_clashes(pieces, gauge), _MOST_NAMED + 1))
    said = [
        f"{named(a)} is {depth:.1f} mm into the table"
        if b == TABLE
        else f"{named(a)} and {named(b)} pass through each other, by {depth:.1f} mm"
        for a, b, depth in found
    ]
    return said[:_MOST_NAMED] + ["more pieces pass through each other"] * len(said[_MOST_NAMED:])


def _clashes(pieces: Sequence[Piece], gauge: Gauge) -> Iterator[tuple[str, str, float]]:
    """Two that a joint ties may overlap, as a pin and its wheel do."""
    pieces = [piece for piece in pieces if piece.mobility != "held"]
    if not pieces:
        return
    joined = {frozenset((piece.id, joint.to)) for piece in pieces for joint in piece.joints}
    boxes = np.array([bounds(piece.component, piece.pose) for piece in pieces])
    allowed = np.array([min(_PRESSED, _thickness(piece) / 2) for piece in pieces])
    for n in np.flatnonzero(-boxes[:, 0, 2] > allowed):
        if pieces[n].mobility == "loose" and frozenset((pieces[n].id, TABLE)) not in joined:
            yield pieces[n].id, TABLE, -boxes[n, 0, 2]
    for i, j in _neighbours(boxes, allowed):
        a, b = pieces[i], pieces[j]
        if frozenset((a.id, b.id)) in joined:
            continue
        placed = (a.component, a.pose), (b.component, b.pose)
        depth = max((d for _, d in gauge.depths(*placed, min(allowed[i], allowed[j]))), default=0)
        if depth and _truly_overlap(a, b):
            yield a.id, b.id, depth


def _neighbours(boxes: Floats, allowed: Floats) -> Iterator[tuple[int, int]]:
    """Pairs whose boxes overlap, from a tree over the two axes along which they are most spread."""
    lows, highs = boxes[:, 0], boxes[:, 1]
    spread = (highs.max(axis=0) - lows.min(axis=0)) / np.median(highs - lows, axis=0)
    u, v = np.argsort(spread)[1:]
    flats = shapely.box(lows[:, u], lows[:, v], highs[:, u], highs[:, v])
    tree = shapely.STRtree(flats)
    for first in range(0, len(boxes), _BATCH):
        i, j = tree.query(flats[first : first + _BATCH])
        i += first
        shared = np.minimum(highs[i], highs[j]) - np.maximum(lows[i], lows[j])
        is_met = (i < j) & (shared.min(axis=1) > np.minimum(allowed[i], allowed[j]))
        yield from sorted(zip(i[is_met].tolist(), j[is_met].tolist(), strict=True))


def _truly_overlap(a: Piece, b: Piece) -> bool:
    """As they are drawn, since colliders fill a mesh's hollows and square a card's corners."""
    shared = _body(a) ^ _body(b)
    return bool(2 * shared.volume() > _FILM * shared.surface_area())


def _body(piece: Piece) -> Manifold:
    parts = solid_of(piece.component).parts
    placed = [body_of(p.shape).transform(matrix_of(piece.pose @ p.pose)[:3]) for p in parts]
    return Manifold.batch_boolean(placed, OpType.Add)


def _thickness(piece: Piece) -> float:
    corners = solid_of(piece.component).corners
    return min(high - low for low, high in zip(corners[0], corners[-1], strict=True))
