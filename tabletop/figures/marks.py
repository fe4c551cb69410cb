"""Turns the marks of one picture into ghosts and vectors."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tabletop.cards.paints import faded
from tabletop.common.errors import BadInput
from tabletop.figures import symbols
from tabletop.figures.drawing import Handle, Item, Layer, Pen, VectorPath, traced
from tabletop.figures.outlines import Outlines
from tabletop.figures.pins import Pin
from tabletop.figures.places import MarkPlace
from tabletop.figures.symbols import BLUE, GOLD, GREEN, INK, RED, MarkSymbols, pair
from tabletop.figures.tags import Ground, Tag, place_tags
from tabletop.geometry.meshes import Floats
from tabletop.model import Piece

WIDEST_LABEL = 96.0  # points

_ORDER = ("places", "highlight", "ghost", "dimension", "arrow", "tick", "cross", "label", "callout")
_FIRST = {"tick": 0, "cross": 0, "ghost": 1}
_UNITS = {"mm": (1.0, 1), "cm": (10.0, 2), "in": (25.4, 2)}  # in mm, and decimals shown


@dataclass(frozen=True)
class _Note:
    pin: Pin
    tag: Tag
    colour: str
    content: list[str] | int
    stop: float | None = None
    """How far short of its anchor the leader ends. With none, it ends in a dot."""
    has_edge: bool = True


class Annotator:
    def __init__(self, outlines: Outlines, look: MarkSymbols) -> None:
        self._seen, self._look, self._point = outlines, look, look.point
        self._layers: list[Layer] = []
        self._notes: list[_Note] = []
        self._busy: list[BaseGeometry] = []
        self.ghosts: dict[Piece, BaseGeometry] = {}

    def annotate(self, pins: list[Pin]) -> list[Layer]:
        # A ghost takes its verdict's colour, and an arrow ends short of a ghost.
        for pin in sorted(pins, key=lambda pin: _FIRST.get(pin.mark.kind, 2)):
            with pin.mark.node.blamed():
                self._check_in_view(pin)
                getattr(self, f"_{pin.mark.kind}")(pin)
        drawn = sorted(self._layers, key=lambda layer: _ORDER.index(layer.name))
        return [*drawn, *self._written(pins)] if self._notes else drawn

    def _check_in_view(self, pin: Pin) -> None:
        extents = shapely.MultiPoint(self._seen.project(pin.extent)).convex_hull
        if not extents.intersects(self._seen.frame):
            raise BadInput(f"this {pin.mark.kind} is outside the picture")

    def _label(self, pin: Pin) -> None:
        place = pin.places[0]
        name = place.move or place.name or (place.piece.component.name if place.piece else "")
        if not (text := pin.mark.details.text or name):
            raise BadInput("a label on a point needs a text")
        self._note(pin, self._anchors(pin.places), text)

    def _callout(self, pin: Pin) -> None:
        side = symbols.NUMBER * self._point
        tag = Tag((side, side), self._anchors(pin.places), reach=9)
        self._notes.append(_Note(pin, tag, pin.mark.details.colour or INK, pin.number))

    def _highlight(self, pin: Pin) -> None:
        whole = shapely.union_all([self._shape(place) for place in pin.places])
        seen = shapely.union_all([self._shape(place, visible=True) for place in pin.places])
        seen = seen.buffer(0.6 * self._point).intersection(self._seen.frame).simplify(0.15)
        hidden = whole.boundary.difference(seen.buffer(self._point)).intersection(self._seen.frame)
        self._add("highlight", self._look.highlight(seen, hidden, self._colour(pin, GOLD)), seen)
        self._note(pin, self._anchors(pin.places))

    def _ghost(self, pin: Pin) -> None:
        for place in pin.places:
            self._imagine(place, self._colour(pin, RED if pin.is_illegal else BLUE))
        self._note(pin, self._anchors(pin.places))

    def _tick(self, pin: Pin, usual: str = GREEN) -> None:
        colour, radius = self._colour(pin, usual), symbols.BADGE / 2 * self._point
        for place in pin.places:
            self._imagine(place, colour)
            centre = self._seen.project(place.point)[0]
            if place.piece or place.area:
                # On the subject's upper right shoulder, where it hides little.
                shape = self._shape(place)
                clear = radius * (0.35 if shape.area > 9 * radius**2 else 0.95)
                rim = shapely.get_coordinates(shape.buffer(clear))
                centre = rim[(rim @ (1, -1.2)).argmax()]
            low = np.add(self._seen.box[:2], 1.2 * radius)
            centre = np.clip(centre, low, low + self._seen.box[2:] - 2.4 * radius)
            badge = shapely.Point(centre).buffer(radius)
            self._add(pin.mark.kind, self._look.verdict(pair(centre), pin.mark.kind, colour), badge)
        self._note(pin, centre[None], stop=radius)

    def _cross(self, pin: Pin) -> None:
        self._tick(pin, RED)

    def _arrow(self, pin: Pin) -> None:
        colour = self._colour(pin, RED if pin.is_illegal else BLUE)
        slides = any(place.flick for place in pin.places)
        for ends in pin.spans:
            start, end = self._seen.project(ends)
            length = math.dist(start, end)
            if length < 4 * self._point:  # nothing travels, so it only points
                inwards = np.sign(np.array(self._seen.frame.centroid.coords[0]) - end + 1e-6)
                start = end + inwards * 22 * self._point
            elif length > 36 * self._point:
                start, end = self._trimmed(start, end, length)
            items, spine = self._look.arrow(start, end, colour, slides)
            self._add("arrow", items, shapely.LineString(spine).buffer(4 * self._point))
        self._note(pin, spine[3:6])

    def _trimmed(self, start: Floats, end: Floats, length: float) -> tuple[Floats, Floats]:
        """Clear of what is printed on the piece, and only just into a ghost."""
        path, short = shapely.LineString([start, end]), 3.5 * self._point
        met = [s for s in self.ghosts.values() if s.contains(shapely.Point(end))]
        inside = max((path.intersection(shape).length for shape in met), default=0)
        step = (end - start) / length
        return start + step * short, end - step * np.clip(inside - short / 2, short, length / 3)

    def _dimension(self, pin: Pin) -> None:
        ends, details = pin.spans[0], pin.mark.details
        flat = self._seen.project(ends)
        if math.dist(*flat) < 1:
            raise BadInput("this dimension has no length in this view")
        offset = self._aside(ends, pin.middle)
        colour = self._colour(pin, INK)
        line = shapely.LineString(flat + offset)
        self._layers.append(Layer("dimension", tuple(self._look.dimension(flat, offset, colour))))
        size, decimals = _UNITS[details.unit]
        length = f"{round(math.dist(*ends) / size, decimals):g} {details.unit}"
        lines, extent = self._look.lines_of(details.text or length, self._widest)
        is_roomy = line.length > math.hypot(*extent) + 16 * self._point
        self._busy += [shapely.MultiPoint(flat + offset).buffer(6 * self._point)]
        tag = Tag(extent, (flat + offset).mean(axis=0, keepdims=True), 0 if is_roomy else 5)
        self._notes.append(_Note(pin, tag, colour, lines, stop=0, has_edge=False))

    def _aside(self, ends: Floats, middle: Floats) -> Floats:
        """The offset of a dimension line: level on the table, and away from what it measures."""
        level = np.cross(ends[1] - ends[0], (0, 0, 1))
        level = level if np.linalg.norm(level) > 1e-6 else self._seen.camera.axes[0]
        first, second, moved, centre = self._seen.project(
            [*ends, ends[0] + level / np.linalg.norm(level), middle]
        )
        across = (second - first)[::-1] * (1, -1) / math.dist(first, second)
        away = moved - first if abs((moved - first) @ across) > 0.05 else across
        outwards = ((first + second) / 2 - centre) @ across
        side = np.sign(away @ across) * np.sign(outwards if abs(outwards) > 1 else across[1] or 1)
        return np.asarray(away / np.linalg.norm(away) * side * 13 * self._point)

    def _places(self, pin: Pin) -> None:
        colour = self._colour(pin, GREEN)
        areas = {place.area: self._shape(place) for place in pin.places if place.area}
        items: list[Item] = []
        for area in areas.values():
            steps = traced(area.intersection(self._seen.frame))
            items += [
                VectorPath(steps, Pen(faded(colour, 0.2))),
                *self._look.cased(steps, colour, 1),
            ]
        spots = np.unique(np.round([p.point for p in pin.places if not p.area], 1), axis=0)
        dots = self._seen.project(spots)
        dots = dots[shapely.contains_xy(self._seen.frame, *dots.T)]
        apart = np.linalg.norm(dots[:, None] - dots[:400], axis=2)
        diameter = float(np.clip(0.6 * apart[apart > 1].min(initial=1e9) / self._point, 3.2, 7))
        items += [
            item for dot in dots for item in self._look.disc(pair(dot), diameter, colour, 0.7)
        ]
        busy = shapely.MultiPoint(dots).buffer(diameter * self._point / 2)
        self._add("places", items, shapely.union_all([busy, *areas.values()]))
        self._note(
            pin,
            dots[:64] if len(dots) else self._anchors(pin.places),
            stop=diameter * self._point / 2,
        )

    def _imagine(self, place: MarkPlace, colour: str) -> None:
        if place.is_imagined and place.piece and place.piece not in self.ghosts:
            shape = self._seen.of(place.piece).intersection(self._seen.frame)
            self.ghosts[place.piece] = shape
            self._add("ghost", self._look.ghost(shape, colour), shape)

    def _shape(self, place: MarkPlace, visible: bool = False) -> BaseGeometry:
        if place.area:
            return shapely.Polygon(self._seen.project(place.area)).buffer(0)
        if place.piece is None:
            return shapely.Point(self._seen.project(place.point)[0]).buffer(7 * self._point)
        is_real = visible and not place.is_imagined
        return self._seen.visible(place.piece) if is_real else self._seen.of(place.piece)

    def _anchors(self, places: list[MarkPlace]) -> Floats:
        found = []
        for place in places[:8]:
            piece = None if place.area or place.is_imagined else place.piece
            if place.area or piece or place.piece in self.ghosts:
                found.append(self._seen.anchors(self._shape(place), 4.5 * self._point, piece))
            else:
                found.append(self._seen.project(place.point))
        return np.vstack(found)

    @property
    def _widest(self) -> float:
        return min(WIDEST_LABEL * self._point, 0.7 * self._seen.box[2])

    def _colour(self, pin: Pin, usual: str) -> str:
        return self._look.colour(pin.mark.details.colour, usual)

    def _add(self, name: str, items: list[Item], covered: BaseGeometry) -> None:
        self._layers.append(Layer(name, tuple(items)))
        self._busy.append(covered)

    def _note(self, pin: Pin, anchors: Floats, text: str = "", stop: float | None = None) -> None:
        if text := text or pin.mark.details.text:
            if not len(anchors):
                raise BadInput(f"this {pin.mark.kind} is outside the picture")
            lines, size = self._look.lines_of(text, self._widest)
            colour = pin.mark.details.colour if pin.mark.kind == "label" else None
            tag = Tag(size, anchors, 11 if stop is None else 6 + stop / self._point)
            self._notes.append(_Note(pin, tag, colour or INK, lines, stop))

    def _written(self, pins: list[Pin]) -> Iterator[Layer]:
        ground, frame = Ground(self._seen.box), self._seen.frame
        for hull in sorted(self._seen.hulls, key=lambda hull: -hull.area):
            # A bare part of a board matters less than a piece.
            ground.cover(hull.buffer(2 * self._point), 0.16 if hull.area > frame.area / 8 else 0.55)
        for note in self._notes:
            if note.tag.reach:
                ground.cover(shapely.MultiPoint(note.tag.anchors).buffer(5 * self._point), 0.8)
        for shape in self._busy:
            ground.cover(shape.buffer(2 * self._point), 1.5)
        spots = place_tags(list(map(self._tag_of, self._notes)), ground, self._point)
        for note, spot in zip(self._notes, spots, strict=True):
            way, line = shapely.LineString([spot.start, spot.anchor]), []
            if (length := way.length - (note.stop or 0)) > self._point:
                end = pair(way.interpolate(length).coords[0])
                line = self._look.leader(spot.start, end, note.colour, note.stop is None)
            if isinstance(note.content, int):
                name, items = "callout", self._look.number(spot.centre, note.content, note.colour)
            else:
                name = "label"
                items = self._look.label(
                    spot.centre, note.content, note.tag.size, note.colour, note.has_edge
                )
            index = next(n for n, pin in enumerate(pins) if pin is note.pin)
            handle = Handle(index, spot.centre, note.tag.size, pair(self._origin(note)))
            yield Layer(name, (*line, *items), handle)

    def _origin(self, note: _Note) -> Floats:
        return np.asarray(self._seen.project(note.pin.places[0].point)[0])

    def _tag_of(self, note: _Note) -> Tag:
        if (offset := note.pin.mark.details.offset) is None:
            return note.tag
        shift = np.multiply(offset, (self._point, -self._point))
        return replace(note.tag, centre=pair(self._origin(note) + shift))
