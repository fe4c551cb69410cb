"""Marks with their places found, before any camera is chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.figures.places import Finder, MarkPlace, top_of
from tabletop.figures.spec import Mark
from tabletop.geometry.meshes import Floats
from tabletop.geometry.paths import flick_arrow
from tabletop.geometry.solids import corners_of, solid_of, transformed
from tabletop.match import notation
from tabletop.render.camera import Camera

_MOST_PLACES = 200


@dataclass(frozen=True)
class Pin:
    mark: Mark
    places: list[MarkPlace]
    spans: list[Floats] = field(default_factory=list)
    """The two ends of each arrow, or of a dimension."""
    is_illegal: bool = False
    number: int = 0
    """Of a call-out."""

    @property
    def extent(self) -> Floats:
        """The points that have to be in the picture."""
        if self.mark.kind == "places":
            return np.array(
                [point for place in self.places for point in (place.point, *place.area)]
            )
        return np.vstack([*(place.extent for place in self.places), *self.spans])

    @property
    def middle(self) -> Floats:
        return np.asarray(np.vstack([place.extent for place in self.places]).mean(axis=0))


def pin(
    mark: Mark, finder: Finder, facing: Camera, illegal: set[str], numbers: Iterator[int]
) -> Pin:
    find = finder.legal_places if mark.kind == "places" else finder.find
    places = [place for node in mark.places for place in find(node)]
    places = (
        _uppermost(places) if mark.kind != "dimension" and all(p.name for p in places) else places
    )
    to = finder.find(mark.details.to) if mark.details.to else []
    is_illegal = any(notation.tidy(place.move) in illegal for place in places if place.move)
    with mark.node.blamed():
        if mark.kind != "places" and len(places) * max(1, len(to)) > _MOST_PLACES:
            raise BadInput(f"a mark may have {_MOST_PLACES} places")
        spans = []
        if mark.kind == "arrow":
            spans = [_path(place, end) for place in places for end in to or [None]]  # type: ignore[list-item]
        elif mark.kind == "dimension":
            spans = [_measured(places, to, mark.details.along, facing)]
        elif mark.kind == "ghost":
            places = [_imagined(place, end) for place in places for end in to or [None]]  # type: ignore[list-item]
    number = (mark.details.number or next(numbers)) if mark.kind == "callout" else 0
    return Pin(mark, places, spans, is_illegal, number)


def _uppermost(places: list[MarkPlace]) -> list[MarkPlace]:
    """A mark on a deck goes on its top card only."""
    tops: dict[tuple[int, int], MarkPlace] = {}
    for place in sorted(places, key=lambda place: place.point[2]):
        tops[round(place.point[0]), round(place.point[1])] = place
    return [place for place in places if any(place is top for top in tops.values())]


def _path(place: MarkPlace, end: MarkPlace | None) -> Floats:
    if end:
        return np.array([place.point, end.point])
    if place.flick and place.piece:
        return flick_arrow(place.piece, place.flick)
    if place.source and place.piece:
        return np.array([top_of(place.source), top_of(place.piece)])
    return np.array([place.point, place.point])


def _imagined(place: MarkPlace, end: MarkPlace | None) -> MarkPlace:
    if end and place.piece:
        piece, (x, y, z) = place.piece, end.point
        left, ahead, _ = top_of(piece)
        pose = piece.pose.moved(x - left, y - ahead, z - float(corners_of([piece])[:, 2].min()))
        return MarkPlace(end.point, structs.replace(piece, pose=pose), piece, is_imagined=True)
    if place.is_imagined:
        return place
    if place.source:  # the last move, whose ghost is where the piece came from
        return MarkPlace(top_of(place.source), place.source, is_imagined=True)
    raise BadInput("a ghost needs a move that carries a piece, or a piece and `to`")


def _measured(
    places: list[MarkPlace], to: list[MarkPlace], along: str | None, facing: Camera
) -> Floats:
    axis = "xyz".index(along or "x")
    if to:
        ends = np.array([places[0].point, to[0].point])
        if along:
            ends[1] = np.where(np.arange(3) == axis, ends[1], ends[0])
        return ends
    pieces = [place.piece for place in places if place.piece]
    if not pieces:
        raise BadInput("a dimension needs a piece, or two places: one of them as `to`")
    points = np.vstack([transformed(solid_of(p.component).vertices, p.pose) for p in pieces])
    low, high = points.min(axis=0), points.max(axis=0)
    if axis == 2:  # at the rightmost point of the pieces
        corner = points[(points @ facing.axes[0]).argmax()]
    else:  # along the nearer edge of their box, on the table's side
        corner = np.where(facing.axes[2] + (1e-6, -1e-6, -2) > 0, high, low)
    return np.array([np.where(np.arange(3) == axis, end, corner) for end in (low, high)])
