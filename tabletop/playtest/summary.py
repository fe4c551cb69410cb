"""The statistics of a group of games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from tabletop.playtest.records import Record
from tabletop.playtest.shares import Share, mean
from tabletop.playtest.things import MOVE, Thing, things_in
from tabletop.rules.game import Game, verbs_of


def shares_by_bot(records: Sequence[Record]) -> dict[str, Share]:
    """What one seat wins on average when a bot has it. A team's win is not split."""
    shares: dict[str, list[float]] = {}
    for record in records:
        for bot in dict.fromkeys(record.bots):
            seats = [seat for seat, seated in enumerate(record.bots) if seated == bot]
            won = [bool(record.winners)] if record.is_team_game else map(record.share, seats)
            shares.setdefault(bot or "human", []).append(fmean(won))
    return {bot: Share.of(shares[bot]) for bot in sorted(shares)}


@dataclass
class GameGroup:
    """Games that belong in one column: a variant's bot games, or people's on the same terms."""

    label: str
    game: Game[Any]
    players: int
    records: list[Record]
    gap_records: list[Record] = field(default_factory=list)

    @property
    def finished(self) -> list[Record]:
        return [record for record in self.records if record.is_finished]

    @property
    def has_rivals(self) -> bool:
        return self.players > 1 and not any(record.is_team_game for record in self.records)

    def win_shares(self) -> list[Share]:
        return [Share.of([r.share(seat) for r in self.finished]) for seat in range(self.players)]

    def won(self) -> Share:
        return Share.of([bool(record.winners) for record in self.finished])

    def ties(self) -> Share:
        return Share.of([self.has_rivals and len(r.winners) > 1 for r in self.finished])

    def lengths(self) -> list[int]:
        return [record.moves for record in self.finished]

    def spreads(self) -> list[int]:
        """Between the highest score and the lowest."""
        return [max(record.scores) - min(record.scores) for record in self.finished]

    def lead_changes(self) -> list[int]:
        return [record.lead_changes for record in self.finished]

    def mean_scores(self) -> list[float]:
        return [mean([r.scores[seat] for r in self.finished]) for seat in range(self.players)]

    def winning_scores(self) -> list[int]:
        return [max(record.scores) for record in self.finished]

    def tallies(self) -> dict[str, float]:
        """The mean of each of the game's own figures, over the games that have it."""
        names = dict.fromkeys(name for record in self.records for name in record.tallies)
        return {n: mean([r.tallies[n] for r in self.records if n in r.tallies]) for n in names}

    def by_number(self) -> list["GameGroup"]:
        """The first games of its campaigns, then the second, and so on. Empty for single games."""
        numbers = sorted({record.number for record in self.finished})
        return [
            GameGroup(
                f"Game {n}", self.game, self.players, [r for r in self.finished if r.number == n]
            )
            for n in numbers
            if len(numbers) > 1
        ]

    def endings(self) -> dict[str, int]:
        counts = Counter(record.ending for record in self.records)
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    def unused_kinds(self) -> list[str]:
        used = {kind for record in self.records for kind in record.kinds_used}
        return [kind for kind in verbs_of(self.game) if kind not in used]

    @cached_property
    def things(self) -> list[Thing]:
        """Ask only once all its games are in."""
        return things_in(self.game, self.finished)

    def whole_kinds(self) -> set[str]:
        """The first words and named kinds that a seat could choose."""
        return {thing.name for thing in self.things if thing.sort == MOVE}

    def untried_kinds(self) -> list[str]:
        """Those that were on offer, and never chosen."""
        return [thing.name for thing in self.things if thing.sort == MOVE and not thing.taken]

    def gap(self) -> float | None:
        """Strong's share of wins less random's."""
        shares = shares_by_bot(self.gap_records)
        return shares["strong"].value - shares["random"].value if len(shares) == 2 else None

    def results_changed_from(self, other: "GameGroup") -> tuple[int, int]:
        """On how many seeds the winners differ, and how many seeds the groups share."""
        theirs = {record.seed: record.winners for record in other.finished}
        changed = [r.winners != theirs[r.seed] for r in self.finished if r.seed in theirs]
        return sum(changed), len(changed)
