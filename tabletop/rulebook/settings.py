"""A game's rulebook.toml: the facts for its cover, its paper and its theme."""

import os
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.common.spelling import shown
from tabletop.faces import fonts
from tabletop.figures.values import Words
from tabletop.inputs.userfiles import in_any_case
from tabletop.rulebook.papers import BookPaper, Paper
from tabletop.rulebook.typefaces import Typeface, typeface_named
from tabletop.tomlfiles import Node, check_format, read, read_toml
from tabletop.tomlfiles.colours import Colour

FILE = "rulebook.toml"


def _read_words(node: Node) -> str:
    words: str = read(node, Words)
    for character in fonts.unprintable(words, "sans"):
        raise BadInput(fonts.no_glyph(character, words))
    return words


def _read_span(node: Node) -> str:
    """Such as 30, "30-60" or [30, 60]."""
    return "\u2013".join(map(_read_words, node.items())).replace("-", "\u2013")


def _read_own_file(node: Node) -> Path:
    path = Path(os.path.realpath(read(node, Path)))
    if not path.is_relative_to(node.folder.resolve()) or not os.path.isfile(path):
        raise BadInput(f"there is no file {shown(node.value)} in the game's folder")
    return path


def _read_typeface(node: Node) -> Typeface:
    is_file = (typed := read(node, str)).strip().lower().endswith((".ttf", ".otf"))
    return typeface_named(_read_own_file(node) if is_file else typed)


_Font = Annotated[Typeface, _read_typeface]
_Text = Annotated[str, _read_words]
_Span = Annotated[str, _read_span]


class Theme(Struct, frozen=True):
    heading_font: _Font | None = None
    text_font: _Font | None = None
    caption_font: _Font | None = None
    accent: Colour = "#7c3f1e"
    """Of headings, rules and icons."""
    cover: Colour = "#2b2420"
    trim: Colour = "#e8b458"
    """Of the ornaments on the cover."""
    tint: Colour | None = None
    """Of boxes and tables' rows. It is otherwise a pale accent."""
    headings: Literal["rule", "banner", "flourish"] = "rule"
    edge: Literal["none", "band", "stripes", "checks", "frame"] = "none"
    ornament: Node | None = None
    """The name of an icon or picture."""
    template: Annotated[Path, _read_own_file] | None = None


class BookSettings(Struct, frozen=True):
    age: _Span = ""
    minutes: _Span = ""
    credits: tuple[_Text, ...] = ()
    paper: Paper = BookPaper(210, 297)
    theme: Theme = Theme()


def read_settings(folder: Path) -> BookSettings:
    if not os.path.lexists(path := in_any_case(folder / FILE)):
        return BookSettings()
    root = read_toml(path)
    check_format(root, 1)
    return read(root.without("format"), BookSettings)
