"""The tags by which refusals, guides and aids cite a game's rules, as in "(R4, G3)"."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tabletop.common.errors import BadInput
from tabletop.rulebook.markdown import RulesText
from tabletop.rules.game import Game

_TAG = r"[A-Z]{1,2}\d{1,3}[a-z]?"
_CITATION = re.compile(rf" ?\(({_TAG}(?:(?:,|;| and| to) {_TAG})*)\)")
_RANGE = re.compile(r"([A-Z]+)(\d+) to \1(\d+)")
_HEADING = re.compile(rf"^[*_]*({_TAG})[.:]")


def tags_in(text: str) -> list[str]:
    """Those that a paragraph of rules.md begins with, or has in brackets."""
    cited = " ".join(_CITATION.findall(text))
    between = (
        f"{series}{number}"
        for series, first, last in _RANGE.findall(cited)
        for number in range(int(first) + 1, int(last))
    )
    return [*_HEADING.findall(text), *re.findall(_TAG, cited), *between]


class Citations:
    def __init__(self, tags: Iterable[str]) -> None:
        self.tags = frozenset(tags)
        self._series = {_series_of(tag) for tag in self.tags}

    def unknown_in(self, text: str) -> list[str]:
        """Tags that look like the game's own, but which its rules lack."""
        cited = re.findall(_TAG, " ".join(_CITATION.findall(text)))
        return [tag for tag in cited if _series_of(tag) in self._series and tag not in self.tags]

    def split(self, text: str) -> tuple[str, list[str]]:
        """The text without its citations, and the tags that lead somewhere."""
        found: list[str] = []

        def take(citation: re.Match[str]) -> str:
            tags = re.findall(_TAG, citation[1])
            if any(_series_of(tag) not in self._series for tag in tags):
                return citation[0]  # such as the name of a cell
            found.extend(tag for tag in tags if tag in self.tags)
            return ""

        return _CITATION.sub(take, text), list(dict.fromkeys(found))


@lru_cache(maxsize=4)
def citations_of(game: Game[Any]) -> Citations:
    """With no tags, if its rules cannot be read."""
    with suppress(BadInput):
        tokens = RulesText(game, is_filled=False).tokens
        return Citations(tag for token in tokens for tag in tags_in(token.content))
    return Citations(())


def without_citations(game: Game[Any], text: str) -> str:
    """For a caption or a tooltip, which can hold no link."""
    return citations_of(game).split(text)[0]


def _series_of(tag: str) -> str:
    return re.split(r"\d", tag)[0]
