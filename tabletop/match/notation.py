"""Moves as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain

LONGEST_MOVE = 500

_QUOTE = '["\u201c\u201d]'
_QUOTED = re.compile(f"{_QUOTE}(.*){_QUOTE}", re.DOTALL)  # from the first quote to the last
_DASHES = str.maketrans("\u2212\u2013", "--", "\u200b\ufeff")
_LIST = r"\[(?:[^][]|\[[^][]*\])*\]"  # whose commas do not end a move
_TOKEN = re.compile(
    rf'{_QUOTE}.{{0,500}}?{_QUOTE}(?=\s*(?:[,;#]|$))|{_LIST}|#.*|[^"\u201c\u201d#,;[]+|.'
)


def tidy(move: str) -> str:
    """With single spaces and in lower case, but for free text in double quotes."""
    parts = _QUOTED.split(move)
    for index in range(0, len(parts), 2):
        plain = unicodedata.normalize("NFKC", parts[index]).translate(_DASHES)
        parts[index] = re.sub(r"\s+", " ", plain).lower()
    return '"'.join(parts).strip()


def spelling(typed: str, moves: Iterable[str]) -> str | None:
    """The move, as the game spells it, that the typed text means."""
    wanted = tidy(typed)
    return next((m for m in moves if m.lower() == wanted.lower() and tidy(m) == wanted), None)


def read_moves(text: str) -> Iterator[tuple[int, str]]:
    """Each move of a move file, with its line number."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        move = ""
        for token in chain((found[0] for found in _TOKEN.finditer(line)), ","):
            if token in (",", ";"):
                # A spreadsheet may put quotes round a whole cell.
                cell = _QUOTED.fullmatch(move.strip())
                if move := (cell[1].replace('""', '"') if cell else move).strip():
                    yield number, move
                move = ""
            elif not token.startswith("#"):
                move += token
                if len(move.strip()) > 2 * LONGEST_MOVE:  # to be refused, so read no further
                    yield number, move.strip()
                    return
