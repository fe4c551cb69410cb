"""A policy's results, and the playing of its games."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from tabletop.bots.policies import ALWAYS, NEVER, Policy, Rule
from tabletop.playtest.plan import Fixture, Variant
from tabletop.playtest.records import Record
from tabletop.playtest.running import Runner
from tabletop.playtest.shares import USUAL, Share, mean
from tabletop.playtest.summary import GameGroup

_OFTEN = 0.4  # of games, in which a kind has to be given up for that to say anything
_PATIENCE = 4  # times the longest plain game, after which a probe's game is given up
_SHORTEST_PATIENCE = 300  # moves
_FEWEST_IN_A_ROUND = 4


@dataclass
class Probe:
    policy: Policy
    results: list[float] = field(default_factory=list)
    """Its share of each win, or its mean share in each campaign."""
    differed: int = 0
    """The games in which the policy changed a move."""
    stalled: int = 0
    """Those given up as endless, which count as lost."""
    met: set[Rule] = field(default_factory=set)
    verbs: Counter[str] = field(default_factory=Counter)
    """Of its seat's moves, in the first game of each campaign."""
    digests: list[int] = field(default_factory=list)
    example: str = ""
    """The command that opens one of its games: a win, if there was one."""
    _is_example_won: bool = False

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def is_stuck(self) -> bool:
        return 4 * self.stalled > self.games

    def share(self, z: float = USUAL) -> Share:
        return Share.of(self.results, z)

    def add(self, records: Sequence[Record], seat: int) -> None:
        self.results.append(mean([record.result(seat) for record in records]))
        self.digests.append(records[-1].digest)
        self.verbs.update(records[0].verbs[seat])
        self.stalled += not all(record.is_finished for record in records)
        self.differed += any(record.has_differed for record in records)
        for record in records:
            self.met |= record.rules_met
            if record.has_differed and record.is_finished and not self._is_example_won:
                self.example, self._is_example_won = record.opens_with, seat in record.winners


@dataclass
class Arena:
    """Where probes meet the plain bot. The nth game of every probe has the same seed and seat."""

    runner: Runner
    variant: Variant
    plain: GameGroup
    length: int
    """Of a campaign."""
    played: int = 0

    @property
    def round(self) -> int:
        """The fewest games worth playing at once, with each seat taken equally often."""
        seats = self.plain.players if self.plain.has_rivals else 1
        return seats * -(-_FEWEST_IN_A_ROUND // seats)

    def fair(self, z: float = USUAL) -> Share:
        """What a plain seat wins: an equal part of the games that anyone wins."""
        campaigns: list[list[float]] = []
        for record in self.plain.finished:
            if record.number == 1:
                campaigns.append([])
            campaigns[-1].append(bool(record.winners))
        won = Share.of([mean(each) for each in campaigns], z)
        if not self.plain.has_rivals:
            return won
        ends = (1, 1, 1) if won.value == 1 else won
        return Share(*(end / self.plain.players for end in ends))

    def has_given_up(self, probe: Probe, kind: str) -> bool:
        """Not so if it only put the move off until it had no other, as with "done"."""
        firsts = (record for record in self.plain.records if record.number == 1)
        usual = mean([verbs[kind] for record in firsts for verbs in record.verbs])
        return (
            probe.differed >= _OFTEN * probe.games and probe.verbs[kind] <= usual * probe.games / 2
        )

    def play(self, probes: Sequence[Probe], games: int, first: int = 0) -> None:
        """More games for each, on the seeds from the `first`th."""
        longest = max(_SHORTEST_PATIENCE, _PATIENCE * max(self.plain.lengths()))
        wanted = [(p, first + p.games + more) for more in range(games) for p in probes]
        known = [self._known(probe.policy, number) for probe, number in wanted]
        fixtures = [
            dataclasses.replace(self._fixture(probe.policy, number), given_up_after=longest)
            for (probe, number), records in zip(wanted, known, strict=True)
            if not records
        ]
        results, index = self.runner.play(fixtures, len(fixtures)), 0
        self.played += len(results)
        for (probe, number), records in zip(wanted, known, strict=True):
            if not records:
                records, index = results.get(index, []), index + 1
            if records:
                probe.add(records, number % self.plain.players)

    def _fixture(self, policy: Policy, number: int) -> Fixture:
        """One seat has the policy, or else a whole team."""
        plain, seats = self.variant.terms.bots[0], range(self.plain.players)
        held = [number % len(seats)] if self.plain.has_rivals else seats
        bots = [f"{plain}+{policy}" if seat in held else plain for seat in seats]
        return self.variant.fixture(number * self.length, bots, self.length)

    def _known(self, policy: Policy, number: int) -> list[Record]:
        """The plain game, where the policy would change none of its moves."""
        if self.length > 1 or number >= len(self.plain.records):
            return []
        record = self.plain.records[number]
        seats = record.census
        if seats and self.plain.has_rivals:
            seats = [seats[number % len(seats)]]
        for how, kind in policy:
            is_counted = any(kind in choices.offered for choices in record.census)
            if how not in (ALWAYS, NEVER) or not is_counted or kind in self.plain.game.named_kinds:
                return []
            if any(kind in (c.taken if how == NEVER else c.offered) for c in seats):
                return []
        return [record]
