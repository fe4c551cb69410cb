"""A set-up that players arrange by hand, and keep in a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct

from tabletop.rules.setup import Setup
from tabletop.rules.steps import S, Steps


@dataclass(frozen=True, kw_only=True)
class Arranging(Generic[S]):
    """Lets players arrange a game's set-up in the window, save it, and play it again."""

    kind: type[Struct]
    """What a file's `[arrangement]` and `Setup.arrangement` hold. It may raise ValueError."""
    start: Callable[[Setup[Any]], tuple[S, Steps]]
    """Takes the place of the game's own. Its questions are for seat 0, until the set-up is done."""
    read: Callable[[S], Struct]
    """The arrangement, from the state that those questions leave."""
    name: str = "set-up"
    """What players call one, such as "forest"."""
