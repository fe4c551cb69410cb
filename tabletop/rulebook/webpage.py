"""A rulebook as one HTML page, with its pictures and fonts inside it."""

import base64
import io
import logging
from collections.abc import Iterator
from pathlib import PurePath

from fontTools import subset
from fontTools.ttLib import TTFont

from tabletop.outputs.templates import filled
from tabletop.rulebook.album import Data
from tabletop.rulebook.blocks import words_of
from tabletop.rulebook.book import Book
from tabletop.rulebook.typefaces import FontFile, Typeface

_STYLES = {
    "heading": [(700, False)],
    "text": [(400, False), (620, False), (400, True)],
    "caption": [(400, False), (400, True)],
}
"""The weights that each font is used in, and whether in italics."""
_OWN_WORDS = "Contents Credits 0123456789.\u2022\u00b7"


def webpage(book: Book) -> bytes:
    def address(name: str) -> str:
        kind = PurePath(name).suffix[1:].replace("svg", "svg+xml")
        return f"data:image/{kind};base64,{base64.b64encode(book.files[name]).decode()}"

    sections = [*book.sections, *filter(None, [book.reference])]
    nodes = [*book.opening, *(each for section in sections for each in section)]
    letters = "".join(map(words_of, nodes)) + "".join(_strings(book.front)) + _OWN_WORDS
    fonts = [
        {"name": name, "weight": weight, "is_italic": is_italic, "data": _woff(file, letters)}
        for name, typeface in book.typefaces.items()
        for weight, is_italic, file in _files(typeface, _STYLES[name])
    ]
    values = book.front | {"opening": book.opening, "sections": sections, "fonts": fonts}
    return filled("rulebook.html", values, address=address, words=words_of)


def _strings(front: Data) -> Iterator[str]:
    yield from (front[key] for key in ("title", "blurb", "edition", "credit"))
    yield from (*front["credits"], *(fact["text"] for fact in front["facts"]))


def _files(
    typeface: Typeface, styles: list[tuple[int, bool]]
) -> Iterator[tuple[int, bool, FontFile]]:
    """The nearest to each style. A browser makes up any that the family lacks."""
    used = []
    for weight, is_italic in styles:
        distances = {f: (f.is_italic != is_italic, abs(f.weight - weight)) for f in typeface.files}
        if (file := min(distances, key=distances.__getitem__)) not in used:
            used.append(file)
            yield weight, is_italic, file


def _woff(file: FontFile, letters: str) -> str:
    """Only the letters that the book has."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    font, cutter = TTFont(file.path, fontNumber=0, recalcTimestamp=False), subset.Subsetter()
    cutter.populate(text=letters)
    cutter.subset(font)
    font.flavor = "woff"
    font.save(stream := io.BytesIO())
    return base64.b64encode(stream.getvalue()).decode()
