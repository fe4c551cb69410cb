"""A game's rules.md, parsed. Raw HTML in it is only text."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from tabletop.cards.symbols import Symbols
from tabletop.common.errors import BadInput
from tabletop.inputs.textfiles import MEGABYTE, read_text
from tabletop.inputs.userfiles import in_any_case
from tabletop.model import icon
from tabletop.prototypes import Prototype
from tabletop.rulebook.editions import numbered_lines
from tabletop.rulebook.values import SOURCES, GameValues
from tabletop.rules.game import Game

LARGEST = 1 * MEGABYTE
DEEPEST = 20
MOST_MARKUP = 30_000
"""Brackets, stars and the like, each of which the parser may have to look far ahead for."""
LARGEST_SYMBOL = 1024
"""Pixels across. A larger picture is a figure, even in a line with words."""

# A no-break space spoils a heading or a list. One beside a number, as in "12 mm", is meant.
_STRAY_SPACE = re.compile(r"(?m)^[ \u00a0]*([#>*+-]+|\d+[.)])\u00a0|(?<!\d)\u00a0(?![\d:;!?])")
_VALUE = re.compile(rf"\{{\{{ *({'|'.join(SOURCES)})s? *: *([^{{}}\n]{{1,200}}?) *\}}\}}", re.I)
_ICON = re.compile(r"(?<![^\W_]):([^\W\d_][\w-]{0,60}):(?![^\W\d_])")


def parser() -> MarkdownIt:
    settings = {"html": False, "typographer": True, "maxNesting": 2 * DEEPEST}
    markdown = MarkdownIt("commonmark", settings).enable(["table", "strikethrough", "smartquotes"])
    markdown.inline.ruler.before("escape", "stand_in", _stand_in)
    return markdown


def _stand_in(state: StateInline, silent: bool) -> bool:
    """What may be a value or an icon. `RulesText` fills it in."""
    for kind, pattern in (("value", _VALUE), ("icon", _ICON)):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content, token.info = found[0], found[found.re.groups]
                token.markup = found[1].lower()
            state.pos = found.end()
            return True
    return False


class RulesText:
    def __init__(
        self, game: Game[Any] | Prototype, is_annotated: bool = True, is_filled: bool = True
    ) -> None:
        """Unless it `is_filled`, values and icons are left as they were typed."""
        self.path = in_any_case(game.folder / "rules.md")
        text = _tidied(read_text(self.path, LARGEST))
        if sum(map(text.count, "[*_`|")) > MOST_MARKUP:
            raise BadInput(f"{self.path}: over the limit of {MOST_MARKUP:,} marks such as [ and *")
        self._lines = numbered_lines(text, self.path, is_annotated)
        self._values = GameValues(game)
        self._filled: list[tuple[int, str]] = []
        tokens = parser().parse("\n".join(line for _, line in self._lines))
        if not tokens:
            raise BadInput(f"{self.path}: the file is empty")
        if deep := next((token for token in tokens if _depth(token) > DEEPEST), None):
            raise BadInput(f"{self.path}:{self._line_of(deep)}: it is nested too deeply")
        for token in tokens:
            self._fill_in(token.children or [] if is_filled else [], token)
            _mark_pictures_in_lines(token.children or [])
        self.tokens = tokens
        self.tree = SyntaxTreeNode(tokens)

    def printed(self) -> list[tuple[int, str]]:
        """Each line and each value that was filled in, with its line's number."""
        return self._lines + self._filled

    def pictures(self) -> Iterator[tuple[str, int]]:
        """The source of each, and its line."""
        for token in self.tokens:
            for image in (child for child in token.children or () if child.type == "image"):
                yield source_of(image.attrs), self._line_of(token)

    def symbol_named(self, name: str) -> str | Path | None:
        """A picture in the game's folder, or else the character of a shipped icon."""
        if (symbol := Symbols(self.path.parent, {}).named(name)) is None:
            return None
        return self.file_of(str(symbol.image.absolute())) if symbol.image else icon(symbol.icon)

    def _fill_in(self, tokens: list[Token], block: Token) -> None:
        for token in tokens:
            self._fill_in(token.children or [], block)
            if token.type == "value":
                line = self._line_of(block, token.content)
                try:
                    token.content = self._values.text_of(token.markup, token.info)
                except BadInput as error:
                    raise BadInput(f"{self.path}:{line}: {error}") from None
                token.type = "text"
                self._filled.append((line, token.content))
            elif token.type == "icon":
                token.meta["source"] = self.symbol_named(token.info)
                token.type = "icon" if token.meta["source"] else "text"

    def _line_of(self, block: Token, words: str = "") -> int:
        lines = self._lines[slice(*block.map or (0, 1))]
        return next((number for number, line in lines if words in line), lines[0][0])

    def file_of(self, source: str) -> Path | None:
        """A picture has to lie inside the game's folder."""
        folder = self.path.parent.resolve()
        typed = source.replace("\0", "").replace("\\", "/")
        path = Path(os.path.realpath(in_any_case(folder / typed)))
        return path if path.is_relative_to(folder) and os.path.isfile(path) else None


def _mark_pictures_in_lines(tokens: list[Token]) -> None:
    """A picture that shares its line with words is a symbol among them, if it is small."""
    for _, group in groupby(tokens, lambda token: token.type in ("softbreak", "hardbreak")):
        line = list(group)
        has_words = any(token.type != "image" and token.content.strip() for token in line)
        for token in line:
            token.meta["is_in_line"] = has_words


def _tidied(text: str) -> str:
    """Without what pasting leaves: split accents, control codes and stray no-break spaces."""
    text = re.sub(r"\x1b\[[\d;]*m|[\x01-\x08\x0e-\x1f\x7f]", "", text)
    return _STRAY_SPACE.sub(_spaced, unicodedata.normalize("NFC", text))


def _spaced(found: re.Match[str]) -> str:
    return found[0].replace("\u00a0", " ")


def _depth(token: Token) -> int:
    inner = accumulate(
        child.nesting + bool(child.children) * _depth(child) for child in token.children or ()
    )
    return token.level + max(inner, default=0)


def source_of(attributes: dict[str, Any]) -> str:
    return unquote(str(attributes["src"]))
