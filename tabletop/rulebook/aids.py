"""A game's aid.toml: all that a player needs in mid-game, on one screen."""

import math
from pathlib import Path
from typing import Any

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.rules.game import Game
from tabletop.tomlfiles import check_format, read, read_toml

FILE = "aid.toml"
_CHARACTERS_IN_A_LINE = 62
_MOST_LINES = 26
"""In a column, on a screen of 1366 x 768."""
_LONGEST_GOAL = 220
_LONGEST_TERM = 28


class AidSection(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    """What comes before a colon near the start of one is set in bold."""
    numbered: bool = False
    screen_only: bool = False
    """For keys and the like, which a printed rulebook leaves out."""

    @property
    def height(self) -> int:
        """In lines of text."""
        return 2 + sum(math.ceil(len(line) / _CHARACTERS_IN_A_LINE) for line in self.lines)


class Aid(Struct, frozen=True):
    goal: str
    section: tuple[AidSection, ...]

    def columns(self) -> list[tuple[AidSection, ...]]:
        """The sections in order, parted as evenly as they can be."""
        cuts = ([self.section[:n], self.section[n:]] for n in range(len(self.section), 0, -1))
        return min(cuts, key=_tallest)


def _tallest(columns: list[tuple[AidSection, ...]]) -> int:
    return max(sum(section.height for section in column) for column in columns)


def split_term(line: str) -> tuple[str, str]:
    """What is set in bold at the start of a line, if anything, and the rest."""
    term, colon, rest = line.partition(": ")
    return (f"{term}:", rest) if colon and len(term) <= _LONGEST_TERM else ("", line)


def aid_file(game: Game[Any]) -> Path | None:
    """None if the game has no aid."""
    path = game.folder / FILE
    return path if path.is_file() else None


def read_aid(game: Game[Any]) -> Aid:
    """Refuses one that would not fit on a small screen."""
    if (path := aid_file(game)) is None:
        raise BadInput(f"{game.title} has no player aid: there is no {game.folder / FILE}")
    root = read_toml(path)
    check_format(root, 1)
    aid = read(root.without("format"), Aid)
    if len(aid.goal) > _LONGEST_GOAL:
        cause = f"goal may have {_LONGEST_GOAL} characters, not {len(aid.goal)}"
        raise (root.get("goal") or root).error(cause)
    if not aid.section:
        raise root.error("an aid needs a [[section]]")
    if (height := _tallest(aid.columns())) > _MOST_LINES:
        raise (
            (root.get("section") or root)
            .items()[-1]
            .error(
                f"the aid does not fit on one screen: the longer of its two columns takes {height} "
                f"lines of {_CHARACTERS_IN_A_LINE} characters, and there is room for {_MOST_LINES}"
            )
        )
    return aid
