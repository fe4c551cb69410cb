"""A labelled plan of each layer, and a view from the front, as SVG."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from tabletop.model import Vec3
from tabletop.packing.boxes import mm
from tabletop.packing.lots import pieces_in
from tabletop.packing.placements import Placement

_WIDEST, _DEEPEST, _MARGIN = 520, 520, 34  # pixels
_LINE, _LETTER = 1.25, 0.56  # of the type's size
_KEY_SIZE, _LONGEST_KEY = 13, 40
_INK, _QUIET, _FLOOR, _BELOW = "#26231f", "#655e53", "#faf7f0", "#e9e4d8"
FILLS = {
    "tray": "#77808a",
    "deck": "#b5d6ee",
    "stack": "#bfe3cf",
    "board": "#ecd3a1",
    "cloth": "#e3c3d8",
    "loose": "#f6c9a8",
    "bag": "#f6c9a8",
    "solid": "#d5cfea",
}
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class _Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class _Sheet:
    """The box's outline, as seen along one axis, with north or the lid at the top."""

    def __init__(self, box: Vec3, up: int) -> None:
        self._up, self._box = up, box
        self._scale = min(_WIDEST / box[0], _DEEPEST / box[up])
        self.inside = self.area((0, 0, 0), box)
        self.marks = [_rectangle(self.inside, _FLOOR, "none")]

    def area(self, at: Vec3, size: Vec3) -> _Area:
        down = self._box[self._up] - at[self._up] - size[self._up]
        x, y = (_MARGIN + each * self._scale for each in (at[0], down))
        return _Area(x, y, size[0] * self._scale, size[self._up] * self._scale)

    def svg(self, title: str, key: Sequence[str] = ()) -> bytes:
        x, y, width, height = self.inside
        top, side = y + height + 42, f"{mm(self._box[self._up])} mm"
        lines = [
            part for line in key for part in textwrap.wrap(line, 78, subsequent_indent="\xa0" * 4)
        ]
        marks = [
            *self.marks,
            _rectangle(_Area(x - 2, y - 2, width + 4, height + 4), "none", _INK, 3),
            _text(x, y - 13, title, 15, "start", is_bold=True),
            _text(x + width / 2, y + height + 19, f"{mm(self._box[0])} mm", 12, ink=_QUIET),
            f'<g transform="translate({x - 10:.1f} {y + height / 2:.1f}) rotate(-90)">'
            f"{_text(0, 0, side, 12, ink=_QUIET)}</g>",
            *(
                _text(x, top + n * _KEY_SIZE * 1.4, line, _KEY_SIZE, "start")
                for n, line in enumerate(lines)
            ),
        ]
        size = (_WIDEST + 2 * _MARGIN, round(top + len(lines) * _KEY_SIZE * 1.4))
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" '
            'viewBox="0 0 {0} {1}" '
            'font-family="Source Sans Pro, Segoe UI, Helvetica, Arial, DejaVu Sans, sans-serif">\n'
            '<rect width="{0}" height="{1}" fill="#fff"/>\n'.format(*size)
            + "\n".join([*marks, "</svg>\n"])
        ).encode()


def layer_pictures(box: Vec3, placements: Sequence[Placement]) -> Iterator[tuple[str, bytes]]:
    """With their titles, from the bottom up. What lies beneath is faint."""
    count = max((each.layer for each in placements), default=0)
    for layer in range(1, count + 1):
        sheet, own = _Sheet(box, 1), [each for each in placements if each.layer == layer]
        for each in (each for each in placements if each.layer < layer):
            area = sheet.area(each.block.at, each.block.size)
            sheet.marks.append(_rectangle(area, _BELOW, "#d6cfc0"))
        key = [line for each in own for line in _draw(sheet, each)]
        if len(key) > _LONGEST_KEY:
            key[_LONGEST_KEY:] = [f"The other {len(key) - _LONGEST_KEY} are in the list."]
        low, high = min(p.block.at[2] for p in own), max(p.block.top for p in own)
        title = f"Layer {layer} of {count}: from {mm(low)} to {mm(high)} mm up"
        yield title, sheet.svg(title, key)


def front_picture(box: Vec3, placements: Sequence[Placement]) -> tuple[str, bytes]:
    sheet = _Sheet(box, 2)
    for each in sorted(placements, key=lambda each: -each.block.at[1]):
        area = sheet.area(each.block.at, each.block.size)
        fill = "#b9bfc6" if each.parcel.tray else FILLS[each.parcel.kind]
        sheet.marks.append(_rectangle(area, fill, _INK, 0.6))
        sheet.marks += _label(area, str(each.number), each.parcel.name, "")
    return "From the front", sheet.svg("From the front")


def _draw(sheet: _Sheet, placed: Placement) -> Iterator[str]:
    """Gives its lines of the key."""
    parcel, block = placed.parcel, placed.block
    area = sheet.area(block.at, block.size)
    sheet.marks.append(_rectangle(area, FILLS[parcel.kind], _INK))
    if parcel.tray:
        yield f"{placed.number}\u2002{parcel.name}, {mm(block.size[2])} mm tall"
        for well, tag in zip(placed.wells, placed.tags, strict=True):
            inside = sheet.area(placed.corner_of(well), placed.size_of(well))
            sheet.marks.append(
                _rectangle(inside, FILLS[well.lot.kind] if well.lot else _FLOOR, "none")
            )
            if well.lot:
                count = _times(pieces_in(well.heap))
                sheet.marks += _label(inside, tag, well.lot.name, count)
                how = "poured" if well.is_poured else "stacked"
                yield f"{tag}\u2002{f'{well.lot.name} {count}'.strip()}, {how}"
        return
    if parcel.item.way != "piled":
        sheet.marks += _grid(area, *block.grid[:2])
    count = _times(placed.pieces)
    sheet.marks += _label(area, str(placed.number), parcel.name, f"{count} {placed.folded}".strip())
    how = "" if placed.how == "as it is" else f", {placed.how}"
    yield f"{placed.number}\u2002{f'{parcel.name} {count}'.strip()}{how}"


def _times(count: int) -> str:
    return f"\u00d7{count:,}" if count > 1 else ""


def _grid(area: _Area, columns: int, rows: int) -> list[str]:
    x, y, width, height = area
    lines = [f"M{x + width * n / columns:.1f} {y:.1f}v{height:.1f}" for n in range(1, columns)]
    lines += [f"M{x:.1f} {y + height * n / rows:.1f}h{width:.1f}" for n in range(1, rows)]
    return [f'<path d="{"".join(lines)}" stroke="{_INK}" stroke-opacity=".18"/>'] if lines else []


def _label(area: _Area, tag: str, name: str, note: str) -> list[str]:
    """As much as has room, on its side if need be. The key has the rest."""
    x, y = area.x + area.width / 2, area.y + area.height / 2
    whole, brief = [tag, name, note], [f"{tag} {name} {note}"]
    for words, turn in ((whole, 0), (brief, 0), (whole, -90), (brief, -90), ([tag], 0)):
        width, height = (area.height, area.width) if turn else (area.width, area.height)
        for size in (14, 12, 10, 8) if words == [tag] else (14, 12, 10):
            letters = int((width - 2) / (size * _LETTER))
            if letters < max(map(len, " ".join(words).split())):
                continue
            lines = [line for each in words for line in textwrap.wrap(each, letters)]
            if len(lines) * size * _LINE <= height + 2:
                first = size * (0.35 - (len(lines) - 1) * _LINE / 2)
                texts = (
                    _text(0, first + n * size * _LINE, line, size, is_bold=line == tag)
                    for n, line in enumerate(lines)
                )
                return [
                    f'<g transform="translate({x:.1f} {y:.1f}) rotate({turn})">',
                    *texts,
                    "</g>",
                ]
    return []


def _rectangle(area: _Area, fill: str, ink: str, line: float = 1) -> str:
    return (
        f'<rect x="{area.x:.1f}" y="{area.y:.1f}" width="{area.width:.1f}" '
        f'height="{area.height:.1f}" fill="{fill}" stroke="{ink}" stroke-width="{line}"/>'
    )


def _text(
    x: float,
    y: float,
    words: str,
    size: float,
    anchor: str = "middle",
    ink: str = _INK,
    is_bold: bool = False,
) -> str:
    weight = ' font-weight="bold"' if is_bold else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}" text-anchor="{anchor}" fill="{ink}"'
        f"{weight}>{escape(_UNPRINTABLE.sub(' ', words))}</text>"
    )
