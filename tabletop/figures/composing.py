"""What a figure has to show, with all its places found and only its camera still open."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec import structs

from tabletop.figures import cameras
from tabletop.figures.claims import shown_as_illegal
from tabletop.figures.drawing import wrapped
from tabletop.figures.extents import extent_of
from tabletop.figures.films import frames_of
from tabletop.figures.lenses import studio_of
from tabletop.figures.marks import WIDEST_LABEL
from tabletop.figures.pages import CalloutKey, PageSize
from tabletop.figures.pins import Pin, pin
from tabletop.figures.places import Finder
from tabletop.figures.play import play_among
from tabletop.figures.reading import read_marks
from tabletop.figures.scenes import FigureScene
from tabletop.figures.spec import Figure, Finish
from tabletop.figures.staging import staged
from tabletop.figures.symbols import INK, TEXT
from tabletop.geometry.fittings import with_fittings
from tabletop.geometry.meshes import Floats
from tabletop.model import Piece, Vec2, Vec3
from tabletop.render.lighting import shadows_of

_ROOM = {"callout": 16, "dimension": 26, "tick": 8, "cross": 8, "arrow": 6}  # points


@dataclass(frozen=True)
class ComposedPicture:
    pieces: list[Piece]
    pins: list[Pin]
    title: str
    focus: Vec3 | None


class Composition:
    def __init__(self, figure: Figure, scenes: list[FigureScene]) -> None:
        self.figure, self.paper = figure, PageSize(figure)
        self.facing = cameras.facing(figure.framing, scenes[0].players)
        self.pictures: list[ComposedPicture] = []
        chosen: list[Floats] = []
        taken = {mark.details.number for panel, _ in figure.panels for mark in read_marks(panel)}
        numbers = (n for n in itertools.count(1) if n not in taken)
        for scene, (panel, node) in zip(scenes, figure.panels, strict=True):
            if not (pieces := staged(scene, panel, scene.pieces, self.facing.bearing)):
                raise node.error("there is no piece to show")
            finder, marks = Finder(scene, pieces), read_marks(panel)
            illegal = shown_as_illegal(panel, marks)
            pins = [pin(mark, finder, self.facing, illegal, numbers) for mark in marks]
            chosen += [place.extent for each in panel.frame for place in finder.find(each)]
            focus = finder.find(panel.focus)[0].point if panel.focus else None
            self.pictures.append(ComposedPicture(pieces, pins, panel.title, focus))
        self.frames = (
            frames_of(figure, scenes[0], self.facing.bearing) if figure.is_animated else ()
        )
        self.pins = [each for picture in self.pictures for each in picture.pins]
        self.is_cropped = bool(chosen)
        parts = [*chosen, *self._marked()] if chosen else self._all(scenes)
        self.points = np.vstack(list(parts))

    @property
    def finish(self) -> Finish:
        """A studio's lens is open, unless the picture is one to be read."""
        finish = self.figure.finish
        if finish.style != "studio" or finish.blur is not None:
            return finish
        is_diagram = self.pins or self.frames or self.facing.is_flat or self.facing.pitch > 72
        is_arranged = self.figure.role.box or self.figure.role.spread
        is_focused = any(picture.focus for picture in self.pictures)
        blur = 1 if is_focused else 0 if is_diagram else 0.35 if is_arranged else 1
        return structs.replace(finish, blur=blur)

    def _marked(self) -> Iterator[Floats]:
        for each in self.pins:
            # A label can point at any part of a board that runs out of the picture.
            if each.mark.kind not in ("label", "callout", "highlight", "places"):
                yield each.extent
            elif each.mark.kind != "places":
                yield np.array([place.point for place in each.places])

    def _all(self, scenes: list[FigureScene]) -> Iterator[Floats]:
        finish = self.figure.finish
        shown = [each.pieces for each in self.pictures] + [each.pieces for each in self.frames]
        # To scale, a picture shows all or is refused. In motion, the play may come from anywhere.
        is_whole = self.frames or self.figure.framing.scale or self.figure.panels[0][0].only
        if self.figure.framing.fit == "play" and not is_whole:
            plays = [play_among(*each) for each in zip(shown, scenes, strict=True)]
            sources = [place.source for each in self.pins for place in each.places if place.source]
            shown = [sources, *(pieces for pieces, _ in plays)]
            yield from (room for _, room in plays)
        yield (points := extent_of(dict.fromkeys(itertools.chain(*map(with_fittings, shown)))))
        if finish.background != "table" and self.facing.pitch:
            # Its shadows, which would otherwise end at the picture's edge.
            if finish.style == "photo":
                yield shadows_of(points)
            elif finish.style == "studio":
                yield studio_of(finish).shadows_of(points, self.facing)
        yield from (each.extent for each in self.pins)

    def clearance(self) -> Vec2:
        """Pixels that its marks might want at the sides of the subject, and above and below."""
        look, across, down = self.paper.symbols, 0.0, 0.0
        for mark in (each.mark for each in self.pins):
            if mark.kind == "label" or (mark.details.text and mark.kind != "callout"):
                _, size = look.lines_of(mark.details.text or "a label", WIDEST_LABEL * look.point)
                across, down = max(across, 0.4 * size[0]), max(down, size[1] + 8 * look.point)
            least = _ROOM.get(mark.kind, 0) * look.point
            across, down = max(across, least), max(down, least)
        return across, down

    def numbered(self) -> list[Pin]:
        """A call-out for each number, in order. Of several, the one that has words."""
        pins = sorted(self.pins, key=lambda each: (each.number, bool(each.mark.details.text)))
        return list({each.number: each for each in pins if each.number}.values())

    def key(self, width: int) -> CalloutKey:
        entries = [
            (each.number, each.mark.details.text, each.mark.details.colour or INK)
            for each in self.numbered()
            if each.mark.details.text and self.figure.finish.key
        ]
        return CalloutKey(entries, width, self.paper.symbols)

    def titles(self, width: int) -> list[list[str]]:
        size = TEXT * self.paper.symbols.point
        return [wrapped(p.title, size, width, "bold") if p.title else [] for p in self.pictures]
