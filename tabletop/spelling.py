"""Finding the name that someone meant."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tabletop.errors import BadInput

_MOST_LISTED = 24
_AMERICAN = {"color": "colour", "center": "centre", "aluminum": "aluminium"}


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Without the differences that mean nothing: case, spacing and side of the Atlantic."""
    words = re.findall(r"[^\s_-]+", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_AMERICAN.get(word, word) for word in words)


def meant(typed: str, names: Iterable[str], what: str) -> str:
    names = list(names)
    if typed in names:
        return typed
    for name in names:
        if plain(name) == plain(typed):
            return name
    raise BadInput(f"there is no {what} {shown(typed)}; {suggestion(typed, names)}")


def suggestion(typed: str, names: Iterable[str]) -> str:
    known = {plain(name): name for name in names}
    if near := difflib.get_close_matches(plain(typed[:80]), known, n=1):
        return f"did you mean {known[near[0]]!r}?"
    listed = ", ".join(name[:50] for name in list(known.values())[:_MOST_LISTED])
    return f"choose from {listed}{', ...' * (len(known) > _MOST_LISTED)}" if known else "none exist"


def shown(value: object) -> str:
    """Short enough for one line of an error."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 50 else f"{text[:47]}..."
