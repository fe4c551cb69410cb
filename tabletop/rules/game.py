"""A whole game, as its folder presents it to the engine."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, Literal

from tabletop.model.artwork import Patch
from tabletop.model.pose import Vec2
from tabletop.rules.arranging import Arranging
from tabletop.rules.moves import Choose, Move, Unlisted
from tabletop.rules.options import Options
from tabletop.rules.score import Score
from tabletop.rules.setup import Setup
from tabletop.rules.state import Legacy
from tabletop.rules.steps import Ask, S, Step, Steps
from tabletop.rules.table import Table

_MARKS = {  # corners, and the bearing of the first
    "circle": (40, 0),
    "triangle": (3, 90),
    "square": (4, 45),
    "diamond": (4, 0),
    "hexagon": (6, 0),
    "wedge": (3, 270),
    "pentagon": (5, 90),
    "star": (10, 90),
    "spark": (8, 90),
}
WEIGHTS = ("light", "medium", "heavy")
_POINTED = ("star", "spark")


@dataclass(frozen=True)
class Seat:
    """How a seat is known on the table: by a mark as well as by a colour."""

    name: str
    colour: str
    mark: Literal[
        "circle", "triangle", "square", "diamond", "hexagon", "wedge", "pentagon", "star", "spark"
    ]

    def badge(self, centre: Vec2, size: float) -> Patch:
        """The seat's mark in its colour, to print on a face."""
        corners, first = _MARKS[self.mark]
        radius = size / 2 * (1 + 0.5 / corners)
        radii = (1.15 * radius, 0.5 * radius) if self.mark in _POINTED else (radius, radius)
        turns = ((radii[n % 2], math.radians(first + 360 * n / corners)) for n in range(corners))
        x, y = centre
        return Patch(
            tuple((x + r * math.cos(a), y + r * math.sin(a)) for r, a in turns), self.colour
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Generic[S]):
    """Ties a game's parts together. A game folder's `__init__.py` defines one, as `GAME`."""

    id: str
    title: str
    blurb: str
    folder: Path
    """Holds rules.md and, if there is one, cover.jpg."""
    seats: tuple[Seat, ...]
    min_players: int
    state: type[S]
    start: Callable[[Setup[Any]], tuple[S, Steps]]
    table: Table[S]
    goal: str | Callable[[S], str] = ""
    """A sentence on how to win, which the window always shows. A function can follow options."""
    score: Callable[[S, int], Score] | None = None
    """A seat's score as the window shows it. Without it, that is the number from `scores`."""
    gains: Callable[[S, S, int, Move[S, Any] | None], Mapping[str, int]] | None = None
    """The parts of a score, where the state keeps only its total.

    From the states before and after a move, a seat, and the move if it was that seat's, it gives
    the points gained under each heading.
    """
    options: type[Options] = Options
    recommended: Options | None = None
    """The options that the new-game dialog starts on, if they are not the defaults."""
    minutes: tuple[int, int] | None = None
    """About how long people take over a short game and a long one, for the shelf."""
    weight: Literal["light", "medium", "heavy"] | None = None
    """How much there is to learn, for the shelf."""
    legacy: type[Legacy] | None = None
    arranging: Arranging[S] | None = None
    kinds_of_move: tuple[str, ...] = ()
    """First words of moves, which a playtest lists if never used. By default, every Move's."""
    named_kinds: Mapping[str, Callable[[S, Ask[S], str], bool]] = field(default_factory=dict)
    """Kinds of move that their words do not show, for playtests to count and probe.

    Each has a name in lower case, and a test of a legal move in the state that its seat sees.
    """
    probes: tuple[str, ...] = ()
    """Policies that every `playtest --probe` measures, such as "never attack"."""
    holdings: Callable[[S, int], Iterable[str]] | None = None
    """What a seat has at the end, such as its faction, for a playtest's figures."""
    needs_physics: bool = False
    rate_moves: Callable[[S, Ask[S], Sequence[str]], Sequence[float]] | None = None
    """A quick worth for each move, higher being better. Without it, bots try each for its score.

    Search leaves out a move that is worth minus infinity.
    """
    plan_moves: Callable[[S, Ask[S], Sequence[str]], Sequence[float]] | None = None
    """A slower, more far-sighted `rate_moves`, which picks the moves that `strong` tries."""
    evaluate: Callable[[S, Ask[S]], Sequence[float]] | None = None
    """Each seat's chance of winning, from 0 to 1. Without it, search plays on at random."""
    lookahead: int = 0
    """For a game of many dice: search plays on greedily for this many decisions, with no tree."""
    simulations: int = 2000
    """The strong bot's usual budget, chosen to take about a second."""
    rules_version: int = 1
    """Raise it when the rules change, so that playtest reports keep revisions apart."""

    def __post_init__(self) -> None:
        if self.state.__struct_config__.omit_defaults or self.state.__struct_config__.array_like:
            raise TypeError("a State cannot be omit_defaults or array_like, though its parts can")
        if not 1 <= self.min_players <= len(self.seats):
            raise ValueError(f"min_players has to be from 1 to the {len(self.seats)} seats")
        if self.recommended is not None and type(self.recommended) is not self.options:
            raise TypeError(f"recommended has to be a {self.options.__name__}")
        if self.minutes is not None and not (
            isinstance(self.minutes, tuple) and [*map(type, self.minutes)] == [int, int]
        ):
            raise TypeError("minutes has to be two whole numbers, such as (20, 30)")
        if self.weight not in (None, *WEIGHTS):
            raise ValueError(f"weight has to be one of {', '.join(WEIGHTS)}")
        if self.lookahead and not (self.rate_moves and self.evaluate):
            raise ValueError("lookahead needs both rate_moves and evaluate")
        for name in self.named_kinds:
            if name != " ".join(name.lower().split()) or not name or set(name) & set('+,;"'):
                raise ValueError(f"a named kind has to be plain words in lower case, not {name!r}")
        if isinstance(self.probes, str):
            raise TypeError('probes has to be a tuple, such as ("never attack",)')
        object.__setattr__(self, "folder", Path(self.folder).resolve())

    @property
    def max_players(self) -> int:
        """As many as there are seats."""
        return len(self.seats)

    def __repr__(self) -> str:
        return f"<Game {self.id}>"


def scores_in(game: Game[S], state: S) -> list[Score]:
    """As the window shows them, but without the parts that only the game's history can tell."""
    numbers = state.scores()
    if game.score is None:
        return [Score(number) for number in numbers]
    return [game.score(state, seat) for seat in range(len(numbers))]


def modules_of(game: Game[Any]) -> list[ModuleType]:
    """Those that have been imported from its folder."""
    files = ((m, str(vars(m).get("__file__"))) for m in list(sys.modules.values()) if m)
    return [
        module
        for module, file in files
        if game.folder.name in file and Path(file).resolve().is_relative_to(game.folder)
    ]


@cache
def steps_of(game: Game[Any]) -> tuple[type[Step[Any]], ...]:
    """The only classes, besides the engine's own, that a save of it can name."""
    named = (value for module in modules_of(game) for value in vars(module).values())
    steps = (value for value in named if isinstance(value, type) and issubclass(value, Step))
    return tuple(dict.fromkeys(s for s in steps if not s.__module__.startswith("tabletop.")))


def kinds_of(game: Game[Any]) -> list[type[Move[Any, Any]]]:
    """The kinds of move that its questions offer."""
    questions = (step for step in steps_of(game) if issubclass(step, Choose))
    return list(dict.fromkeys(kind for question in questions for kind in question.kinds))


def verbs_of(game: Game[Any]) -> tuple[str, ...]:
    """The first words of its players' moves."""
    kinds = (kind for kind in kinds_of(game) if not issubclass(kind, Unlisted))
    firsts = (kind.form.partition(" ")[0] for kind in kinds)
    return game.kinds_of_move or tuple(dict.fromkeys(word for word in firsts if "{" not in word))
