"""The size and camera of a figure's pictures, which a whole series shares."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tabletop.common.errors import BadInput
from tabletop.figures import cameras
from tabletop.figures.composing import Composition
from tabletop.figures.drawing import LEADING, Layer, TextLine, reach_of
from tabletop.figures.extents import extent_of
from tabletop.figures.lenses import focus_on
from tabletop.figures.marks import Annotator
from tabletop.figures.outlines import Outlines
from tabletop.figures.plans import GhostMark, Plan, Shot
from tabletop.figures.symbols import INK, TEXT
from tabletop.geometry.meshes import Floats
from tabletop.render.pictures import SMALLEST_SIDE, Box

_GUTTER = 16.0  # points between the pictures of a strip
_TALLEST = 1.3  # times its width, for a picture whose height follows its subject
_MOST_CLEAR = 0.2  # of its width, at any one side


class PanelGrid:
    def __init__(self, series: Sequence[Composition]) -> None:
        self._series, first = series, series[0]
        self._framing, self._paper, self._look = (
            first.figure.framing,
            first.paper,
            first.paper.symbols,
        )
        self._points = np.vstack([each.points for each in series])
        count = len(first.pictures)
        self._columns = min(count, self._framing.columns or (2 if count == 4 else 3))
        self._rows, self._gutter = (
            math.ceil(count / self._columns),
            round(_GUTTER * self._look.point),
        )
        wanted = np.max([each.clearance() for each in series], axis=0)
        self._fit(np.array([wanted, wanted]))
        if wanted.any() and not (self._framing.target and self._framing.span):
            # Labels were given room all round. Take back what they left unused.
            self._fit(np.max([self._overhang(each) for each in series], axis=0))

    def plan(self, own: Composition) -> Plan:
        key, dpi = own.key(self._width), self._paper.dpi
        size = (self._width, self._paper.height or self._bottom + key.height)
        self._paper.check(*size)
        shots, layers = [], []
        for (shot, marks), title in zip(
            self._annotated(own), own.titles(self._cell[0]), strict=True
        ):
            shots.append(shot)
            layers += [*self._titles_and_frames(own, shot, title), *marks]
        layers += key.layers(self._bottom)
        numbered = {each.number: each.mark.details.text for each in own.numbered()}
        texts = tuple(numbered.get(n + 1, "") for n in range(max(numbered, default=0)))
        finish, point = own.finish, self._look.point
        return Plan(size, dpi, point, finish, tuple(shots), tuple(layers), texts, own.frames)

    def _fit(self, clear: Floats) -> None:
        framing, paper, first = self._framing, self._paper, self._series[0]
        subject = cameras.breadth(first.facing, self._points)
        gutters = self._gutter * (self._columns - 1)
        if paper.width is None:
            assert paper.scale
            clear = np.maximum(clear, framing.margin * subject.max() * paper.scale)
            width = max(SMALLEST_SIDE, math.ceil(subject[0] * paper.scale + clear[:, 0].sum()))
        else:
            width = (paper.width - gutters) // self._columns
            margin = framing.margin * min(width, paper.height or width)
            clear = np.clip(clear, margin, max(margin, _MOST_CLEAR * width))
        self._width = paper.width or self._columns * width + gutters
        lines = max(len(title) for each in self._series for title in each.titles(width))
        self._title = math.ceil((lines * LEADING * TEXT + 7) * self._look.point) if lines else 0
        bands = self._rows * self._title + self._gutter // 2 * (self._rows - 1)
        if paper.height:
            key = max(each.key(self._width).height for each in self._series)
            height = (paper.height - bands - key) // self._rows
        else:
            per_mm = paper.scale or (width - clear[:, 0].sum()) / subject[0]
            height = max(SMALLEST_SIDE, math.ceil(subject[1] * per_mm + clear[:, 1].sum()))
            height = height if paper.scale else min(height, round(_TALLEST * width))
        self._cell, self._bottom = (width, height), self._rows * height + bands
        if min(self._cell) < SMALLEST_SIDE:
            raise BadInput("this size leaves no room for the picture")
        paper.check(self._width, self._bottom)
        span = height / paper.scale if paper.scale else framing.span
        camera = first.facing.fitted(self._points, self._cell, clear, span)
        self._camera = replace(camera, target=framing.target or camera.target)
        filled = (subject * (paper.scale or 0) / self._cell).max()
        if filled > 1.001 and not (first.is_cropped or framing.target):
            raise BadInput(
                f"at this scale the subject is {filled:.2f} times too large for this size; "
                "leave size out, or choose a part with frame"
            )

    def _box(self, number: int) -> Box:
        (row, column), (width, height) = divmod(number, self._columns), self._cell
        down = height + self._title + self._gutter // 2
        return column * (width + self._gutter), row * down, width, height

    def _annotated(self, own: Composition) -> Iterator[tuple[Shot, list[Layer]]]:
        for number, picture in enumerate(own.pictures):
            box = self._box(number)
            annotator = Annotator(Outlines(picture.pieces, self._camera, box), self._look)
            with own.figure.node.blamed():
                layers = annotator.annotate(picture.pins)
            ghosts = tuple(GhostMark.of(piece, shape) for piece, shape in annotator.ghosts.items())
            focus = picture.focus or self._framing.target or focus_on(self._points, self._camera)
            yield Shot(picture.pieces, self._camera, box, ghosts, focus), layers

    def _overhang(self, own: Composition) -> Floats:
        """How far its marks reach past the subject: left and up, then right and down."""
        subject, far = self._camera.project(self._points, self._cell), np.zeros((2, 2))
        for shot, layers in self._annotated(own):
            # These hug pieces, of which a cropped picture is meant to lose some.
            loose = (layer for layer in layers if layer.name not in ("highlight", "places"))
            if points := reach_of(loose):
                marks = np.subtract(points, shot.box[:2])
                past = [
                    subject.min(axis=0) - marks.min(axis=0),
                    marks.max(axis=0) - subject.max(axis=0),
                ]
                far = np.maximum(far, np.add(past, 5 * self._look.point))
        return far

    def _titles_and_frames(self, own: Composition, shot: Shot, title: list[str]) -> Iterator[Layer]:
        (left, top, width, height), look, finish = shot.box, self._look, own.figure.finish
        seen = shot.camera.project(extent_of(shot.pieces), self._cell)
        runs_out = (seen < -1).any() or (seen > np.add(self._cell, 1)).any()
        if runs_out and (finish.background == "white" or finish.style == "line"):
            yield Layer("border", tuple(look.border(shot.box)))
        if left:
            yield Layer("next", tuple(look.chevron((left - self._gutter / 2, top + height / 2))))
        if title:
            x, y, size = left + width / 2, top + height + 9 * look.point, TEXT * look.point
            lines = (
                TextLine(text, (x, y + n * LEADING * size), size, INK)
                for n, text in enumerate(title)
            )
            yield Layer("title", tuple(lines))
