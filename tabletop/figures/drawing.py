"""Annotations as vectors, in pixels from the top left. They are painted, or written as SVG."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

import shapely
import skia
from msgspec import Struct
from PIL import Image
from shapely.geometry.base import BaseGeometry

from tabletop.faces import ink, lettering
from tabletop.model import Label, Vec2

Step = tuple[Literal["M", "L", "Q", "Z"], *tuple[float, ...]]
"""A command of an SVG path."""

LEADING = 1.2
_BAND = 512  # rows painted at a time, which keeps a large picture's memory down


class Pen(Struct, frozen=True):
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.0
    dashes: tuple[float, ...] = ()


class VectorPath(Struct, frozen=True):
    steps: tuple[Step, ...]
    pen: Pen


class Plaque(Struct, frozen=True):
    """A rectangle with round corners, which at their roundest make a disc."""

    centre: Vec2
    size: Vec2
    radius: float
    pen: Pen


class TextLine(Struct, frozen=True):
    """Of text. `at` is level with the middle of its capitals."""

    text: str
    at: Vec2
    size: float
    colour: str
    font: Literal["sans", "bold"] = "bold"
    anchor: Literal["start", "middle"] = "middle"


Item = VectorPath | Plaque | TextLine


class Handle(Struct, frozen=True):
    """By which a mark's words or number can be dragged. All is in pixels."""

    mark: int
    centre: Vec2
    size: Vec2
    origin: Vec2
    """From which its `offset` counts."""


class Layer(Struct, frozen=True):
    """What a layout program selects as one thing."""

    name: str
    items: tuple[Item, ...]
    handle: Handle | None = None


def polyline(points: Iterable[Sequence[float]], closed: bool = False) -> tuple[Step, ...]:
    steps: list[Step] = [("L" if n else "M", p[0], p[1]) for n, p in enumerate(points)]
    return (*steps, ("Z",)) if closed else tuple(steps)


def traced(shape: BaseGeometry) -> tuple[Step, ...]:
    steps: list[Step] = []
    for part in shapely.get_parts(shape):
        if isinstance(part, shapely.Polygon):
            for ring in shapely.get_rings(part):
                steps += polyline(ring.coords[:-1], closed=True)
        elif isinstance(part, shapely.LineString):
            steps += polyline(part.coords)
    return tuple(steps)


def reach_of(layers: Iterable[Layer]) -> list[Vec2]:
    """Points on their edges. Text is always on a plaque."""
    points: list[Vec2] = []
    for item in (item for layer in layers for item in layer.items):
        if isinstance(item, Plaque):
            (x, y), (width, height) = item.centre, item.size
            points += [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
        elif isinstance(item, VectorPath):
            points += [(numbers[-2], numbers[-1]) for _, *numbers in item.steps if numbers]
    return points


@lru_cache(maxsize=4096)
def width_of(text: str, size: float, font: Literal["sans", "bold"] = "bold") -> float:
    return lettering.width_of(Label(text, (0, 0), size, "black", font))


def wrapped(text: str, size: float, width: float, font: Literal["sans", "bold"]) -> list[str]:
    """In as few lines as fit the width, and those of about equal length."""
    lines = _wrapped(text, size, width, font)
    for share in (0.9, 0.8, 0.7, 0.6) if len(lines) > 1 else ():
        tighter = _wrapped(text, size, width * share, font)
        if len(tighter) == len(lines) and " ".join(tighter).split() == text.split():
            lines = tighter
    return lines


def _wrapped(text: str, size: float, width: float, font: Literal["sans", "bold"]) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width_of(f"{line} {word}", size, font) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".strip()
            while len(line) > 1 and (whole := width_of(line, size, font)) > width:
                fitting = max(1, int(len(line) * width / whole) - 1)
                lines.append(line[:fitting])
                line = line[fitting:]
        lines.append(line)
    return lines


def paint(picture: Image.Image, layers: Sequence[Layer]) -> None:
    for top in range(0, picture.height if layers else 0, _BAND):
        size = (picture.width, min(_BAND, picture.height - top))
        pixels = bytearray(4 * size[0] * size[1])
        layout = skia.ImageInfo.Make(*size, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
        surface = skia.Surface.MakeRasterDirect(layout, pixels)
        canvas = surface.getCanvas()
        canvas.translate(0, -top)
        for item in (item for layer in layers for item in layer.items):
            _paint(canvas, item)
        band = Image.frombytes("RGBA", size, pixels, "raw", "RGBa")
        if picture.mode == "RGBA":
            picture.alpha_composite(band, (0, top))
        else:
            picture.paste(band, (0, top), band)


def _paint(canvas: skia.Canvas, item: Item) -> None:
    if isinstance(item, TextLine):
        half = width_of(item.text, item.size, item.font) / 2 * (item.anchor == "start")
        canvas.save()
        canvas.translate(item.at[0] + half, item.at[1])
        canvas.scale(1, -1)
        lettering.draw_label(canvas, Label(item.text, (0, 0), item.size, item.colour, item.font))
        canvas.restore()
        return
    path, pen = _path(item), item.pen
    if pen.fill:
        canvas.drawPath(path, ink.fill(pen.fill))
    if pen.stroke:
        stroke = ink.pen(pen.stroke, pen.width)
        if pen.dashes:
            stroke.setPathEffect(skia.DashPathEffect.Make(list(pen.dashes), 0))
        canvas.drawPath(path, stroke)


def _path(item: VectorPath | Plaque) -> skia.Path:
    path = skia.Path()
    if isinstance(item, Plaque):
        (x, y), (width, height) = item.centre, item.size
        box = skia.Rect.MakeXYWH(x - width / 2, y - height / 2, width, height)
        return path.addRoundRect(box, item.radius, item.radius)
    path.setFillType(skia.PathFillType.kEvenOdd)
    commands = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "Z": path.close}
    for command, *numbers in item.steps:
        commands[command](*numbers)
    return path
