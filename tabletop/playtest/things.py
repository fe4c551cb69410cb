"""Figures for each kind of move, card, part, faction and opening."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tabletop.playtest.census import Choices
from tabletop.playtest.records import Record
from tabletop.playtest.shares import Share
from tabletop.rules.game import Game

MOVE, THING, OPENING, DEALT, HELD = SORTS = ("move", "thing", "opening", "dealt", "held")


@dataclass
class Thing:
    """Counts are of seats: a seat counts once in a game, however often it chose."""

    sort: str
    name: str
    offered: int = 0
    declined: int = 0
    """Seats that passed it over at least once."""
    times_offered: int = 0
    times_taken: int = 0
    results: list[float] = field(default_factory=list)
    """The share of the win of each seat that took it."""
    games: set[int] = field(default_factory=set)
    """Those in which it was taken."""
    is_team_game: bool = False

    @property
    def taken(self) -> int:
        return len(self.results)

    @property
    def win_share(self) -> Share:
        """A team's seats win together, so they are one piece of evidence."""
        return Share.of(self.results, count=len(self.games) if self.is_team_game else None)


def things_in(game: Game[Any], records: Sequence[Record]) -> list[Thing]:
    found: dict[tuple[str, str], Thing] = defaultdict(lambda: Thing("", ""))
    for number, record in enumerate(records):
        for seat, choices in enumerate(record.census):
            for sort, name, offered, taken in _counts(choices):
                if sort == THING and (" " not in name or name in game.named_kinds):
                    sort = MOVE
                thing = found[sort, name]
                thing.sort, thing.name, thing.is_team_game = sort, name, record.is_team_game
                thing.offered += 1
                thing.declined += taken < offered
                thing.times_offered += offered
                thing.times_taken += taken
                if taken:
                    thing.results.append(record.result(seat))
                    thing.games.add(number)
    return sorted(found.values(), key=lambda t: (SORTS.index(t.sort), -t.taken, -t.offered, t.name))


def _counts(choices: Choices) -> Iterator[tuple[str, str, int, int]]:
    for name, times in choices.offered.items():
        yield THING, name, times, choices.taken[name]
    for name in choices.openings.splitlines():
        yield OPENING, name, 1, name == choices.opening
    for sort, names in ((DEALT, choices.dealt), (HELD, choices.held)):
        yield from ((sort, name, 1, 1) for name in names)
