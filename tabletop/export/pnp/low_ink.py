"""The same artwork in little ink: fields become outlined tints, and pale ink becomes dark."""

import math
import re
from collections.abc import Iterator

import shapely
from msgspec import structs
from PIL import ImageColor

from tabletop.export import exact
from tabletop.export.cutouts import Side
from tabletop.geometry.srgb import lightness_of
from tabletop.model import Dot, Face, Group, Icon, Label, Mark, Patch, Span, Stroke, Text, rectangle
from tabletop.model.artwork import Picture

_ICON = re.compile("[\ue000-\uf8ff]")
_WHITE = "#ffffff"
_LARGEST_SOLID = 16.0  # mm2: a pip stays solid
_LARGEST_TINTED = 700.0
_LARGEST_TINTED_PIECE = 2600.0  # a token keeps a hint of its colour, and a card is left white
_LARGEST_BOLD_ICON, _LARGEST_GREY_ICON = 16.0, 60.0
_TINT = 0.2
_PALE = 0.5
_LINE = 0.3


def thrifty(side: Side, area: float) -> Side:
    is_tinted = area <= _LARGEST_TINTED_PIECE and lightness_of(side.ground) < 0.85
    return Side(_marks(side.face, 1), _tint(side.ground) if is_tinted else _WHITE)


def _marks(face: Face, scale: float) -> Face:
    return tuple(saving for mark in face for saving in _saving(mark, scale))


def _saving(mark: Mark, scale: float) -> Iterator[Mark]:
    match mark:
        case Patch(outline, colour) if len(outline) > 2:
            yield from _field(outline, colour, scale)
        case Dot(centre, diameter, colour):
            for ring in exact.rings_of(exact.circle(centre, diameter)):
                yield from _field(tuple((x, y) for x, y in ring), colour, scale)
        case Stroke():
            is_broad = mark.width * scale > 1.5
            yield structs.replace(mark, colour=(_tint if is_broad else _dark)(mark.colour))
        case Label() if not _ICON.fullmatch(mark.text):
            yield structs.replace(mark, colour=_dark(mark.colour))
        case Icon() | Label():
            size = mark.size * scale
            strength = (
                1 if size <= _LARGEST_BOLD_ICON else 0.45 if size <= _LARGEST_GREY_ICON else 0.1
            )
            yield structs.replace(mark, colour=_tint(_dark(mark.colour), strength))
        case Text():
            runs = mark.text if isinstance(mark.text, str) else tuple(map(_run, mark.text))
            yield structs.replace(mark, text=runs, colour=_dark(mark.colour))
        case Picture():
            yield from (mark, Patch(rectangle(mark.centre, mark.size), _WHITE + "b8"))
        case Group():
            yield structs.replace(mark, marks=_marks(mark.marks, scale * abs(mark.scale)))


def _field(outline: tuple[tuple[float, float], ...], colour: str, scale: float) -> Iterator[Mark]:
    area = shapely.Polygon(outline).area * scale**2
    if area <= _LARGEST_SOLID:
        yield Patch(outline, _dark(colour))
    elif _rgba(colour)[3] >= 128:  # anything fainter is only shading
        yield Patch(outline, _tint(colour[:7]) if area <= _LARGEST_TINTED else _WHITE)
        edge = _tint(_dark(colour[:7]), 0.4) if lightness_of(colour) > 0.8 else colour[:7]
        yield Stroke((*outline, outline[0]), _LINE / scale, edge)


def _run(run: str | Span) -> str | Span:
    if isinstance(run, Span) and run.colour:
        return structs.replace(run, colour=_dark(run.colour))
    return run


def _tint(colour: str, strength: float = _TINT) -> str:
    *channels, alpha = _rgba(colour)
    return "#" + bytes([*(round(255 - (255 - c) * strength) for c in channels), alpha]).hex()


def _dark(colour: str) -> str:
    if (lightness := lightness_of(colour)) <= _PALE:
        return colour
    *channels, alpha = _rgba(colour)
    # The paler the ink, the darker its ground was, and the more it was meant to stand out.
    wanted = _PALE * (1.15 - lightness) / (1.15 - _PALE)
    return "#" + bytes([*(math.floor(c * wanted / lightness) for c in channels), alpha]).hex()


def _rgba(colour: str) -> tuple[int, ...]:
    return (*ImageColor.getrgb(colour), 255)[:4]
