"""What a game starts from."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tabletop.rules.options import Options

Chosen = TypeVar("Chosen", bound=Options)


@dataclass(frozen=True)
class Setup(Generic[Chosen]):
    """What a game starts from. `seed` is for set-ups that everyone sees; draws are Chance steps."""

    players: int
    options: Chosen
    seed: int
    names: tuple[str, ...] = ()
    """By seat. In a legacy game they all differ, and a name is a person from game to game."""
    is_bot: tuple[bool, ...] = ()
    legacy: Any = None
    """The game's own Legacy, as the last game left it. It is a copy, to use freely."""
    number: int = 1
    """Of this game in its campaign."""
    arrangement: Any = None
    """One of the game's `Arranging.kind`, if a file or a player has fixed the set-up."""
    par: int | None = None
    """The score that wins, if this is a challenge."""
