"""Races policies against one another, builds on the best, and confirms on fresh seeds."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from operator import eq

from tabletop.bots.policies import NEVER, Policy, Rule
from tabletop.playtest.plan import FRESH
from tabletop.playtest.probing import candidates, findings
from tabletop.playtest.probing.probes import Arena, Probe
from tabletop.playtest.probing.results import Probing

_SINGLES, _CONFIRMING = 0.3, 0.3  # the most of the budget that they have
_KITS = 0.8  # the most of what is then left for searching
_ENOUGH_FOR_A_SINGLE, _ENOUGH_FOR_A_KIT = 24, 4  # games, on average
_ENOUGH_TO_CONFIRM = 1500
_MOST_RULES = 6
_LEADERS = 4
_PRIOR_GAMES = 6  # at a fair share, which every probe is credited with while it is raced
_PER_RULE = 0.01  # of a win, which a rule has to earn for its place in a policy
_FEWEST_WORTH_QUOTING, _PLENTY = 20, 100  # games
_HOPE = 1.2  # standard errors
_MOST_CONFIRMED = 3  # of the winning policies, and again of the kinds that may never pay


def measure(arena: Arena, policies: Sequence[Policy], games: int) -> Probing:
    """Named policies, with no search."""
    probes = [Probe(policy) for policy in policies]
    arena.play(probes, games, FRESH)
    return _result(arena, probes, [], {})


def search(arena: Arena, budget: int) -> Probing:
    race = _Race(arena)
    own = [Policy.read(text) for text in arena.plain.game.probes]
    singles = list(dict.fromkeys([*own, *candidates.single_rules(arena.plain)]))
    searching = budget - min(round(budget * _CONFIRMING), _ENOUGH_TO_CONFIRM)
    entered = race.run(singles, min(round(budget * _SINGLES), _ENOUGH_FOR_A_SINGLE * len(singles)))
    kits = candidates.kits(arena.plain)
    for_kits = min(round((searching - arena.played) * _KITS), _ENOUGH_FOR_A_KIT * len(kits))
    if for_kits < len(kits):  # so few would be a lottery
        for_kits = 0
    raced_kits = race.run(kits, for_kits, step=2)
    leaders = race.ranked(entered + raced_kits)[:_LEADERS]
    for _ in range(_MOST_RULES - 1):
        if not leaders:
            break
        best, partners = leaders[0], [probe.policy for probe in race.ranked(entered)]
        joined = candidates.extensions([probe.policy for probe in leaders], partners)
        field = race.run(joined, (searching - arena.played) * 2 // 5, leaders)
        leaders = race.ranked(field)[:_LEADERS]
        if not leaders or leaders[0] is best or race.worth(leaders[0]) <= race.fair:
            break
    field = race.ranked(race.probes.values())[: 3 * _LEADERS]
    race.run(candidates.reductions([p.policy for p in field[:2]]), searching - arena.played, field)

    finalists = [Probe(policy) for policy in _finalists(race, own)]
    _confirm(arena, finalists, budget - arena.played)
    finalists += _with_what_is_left(arena, singles, finalists, budget - arena.played)
    screened = race.ranked(race.probes.values(), with_all=True)
    left_out = {"single rule": race.count_untried(singles), "kit": race.count_untried(kits)}
    return _result(arena, finalists, screened, left_out)


class _Race:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.fair = arena, arena.fair().value
        self.probes: dict[Policy, Probe] = {}
        self._twins: set[Policy] = set()

    def count_untried(self, policies: Iterable[Policy]) -> int:
        return sum(policy not in self.probes for policy in policies)

    def worth(self, probe: Probe, hope: float = 0) -> float:
        """Its likely share, plus so many standard errors."""
        games = probe.games + _PRIOR_GAMES
        share = (sum(probe.results) + _PRIOR_GAMES * self.fair) / games
        return share + hope * math.sqrt(max(share * (1 - share), 0.05) / games)

    def ranked(self, probes: Iterable[Probe], with_all: bool = False) -> list[Probe]:
        """The surest winners first."""
        kept = [probe for probe in probes if probe.games]
        if not with_all:
            kept = [
                p for p in kept if p.differed and not p.is_stuck and p.policy not in self._twins
            ]
        return sorted(
            kept, key=lambda probe: _PER_RULE * len(probe.policy) - self.worth(probe, -0.5)
        )

    def run(
        self, policies: Iterable[Policy], games: int, old: Sequence[Probe] = (), step: int = 0
    ) -> list[Probe]:
        """Each gets a round, or `step` games. The rest go to those that could still be the best."""
        arena, end = self.arena, self.arena.played + games
        step = step or arena.round
        unseen = (policy for policy in policies if policy not in self.probes)
        new = {policy: Probe(policy) for policy in islice(unseen, 2 * games // (3 * step))}
        self.probes |= new
        arena.play(list(new.values()), step)
        field = self._distinct([*old, *new.values()], step)
        while (room := (end - arena.played) // step) > 0 and not arena.runner.was_interrupted:
            hopeful = sorted(
                (probe for probe in field if not probe.is_stuck),
                key=lambda probe: -self.worth(probe, _HOPE),
            )
            if not hopeful:
                break
            # Many at first, so that one unlucky round does not end a policy's chances.
            width = max(min(2, room), min(len(hopeful) * 2 // 3, room // 4))
            arena.play(hopeful[:width], step)
        return field

    def _distinct(self, field: Sequence[Probe], games: int) -> list[Probe]:
        """Of policies that have played the very same games, only the simplest goes on."""
        first: dict[tuple[int, ...], Probe] = {}
        for probe in sorted(field, key=lambda probe: len(probe.policy)):
            if 2 * probe.differed > probe.games:
                twin = first.setdefault(tuple(probe.digests[:games]), probe)
                if twin is not probe and all(map(eq, twin.digests, probe.digests)):
                    self._twins.add(probe.policy)
        return [probe for probe in field if probe.policy not in self._twins]


def _finalists(race: _Race, own: Sequence[Policy]) -> list[Policy]:
    """The game's own, the best, the best single rule, and kinds that are given up cheaply."""
    ranked = race.ranked(race.probes.values())
    best = [probe.policy for probe in ranked[: _MOST_CONFIRMED - 1]]
    best += [probe.policy for probe in ranked if len(probe.policy) == 1][:1]
    kinds = {Rule(NEVER, kind) for kind in race.arena.plain.whole_kinds()}
    cheap = [
        probe.policy
        for probe in race.ranked(race.probes.values(), with_all=True)
        if len(probe.policy) == 1
        and not probe.is_stuck
        and probe.policy[0] in kinds
        and race.arena.has_given_up(probe, probe.policy[0].kind)
        and probe.share(1).high >= race.fair
    ]
    return list(dict.fromkeys([*own, *best, *cheap[:_MOST_CONFIRMED]]))


def _confirm(arena: Arena, probes: Sequence[Probe], games: int) -> None:
    """Those that fall behind stop early, which can lose a finding but cannot make one."""
    end, fair = arena.played + games, arena.fair().value
    for part in (0.4, 0.5, 1):
        if not probes:
            return
        rounds = int(part * (end - arena.played)) // (len(probes) * arena.round)
        arena.play(probes, rounds * arena.round, FRESH)
        probes = [p for p in probes if not p.games or findings.may_come_of(p, fair)]


def _with_what_is_left(
    arena: Arena, singles: Sequence[Policy], done: Sequence[Probe], games: int
) -> list[Probe]:
    """Measures what each whole kind of move is worth, as far as the budget goes."""
    kinds, measured = arena.plain.whole_kinds(), {probe.policy for probe in done}
    wanted = [p for p in singles if p[0].kind in kinds and p not in measured]
    wanted.sort(key=lambda policy: policy[0].how != NEVER)
    probes = [Probe(policy) for policy in wanted[: games // _FEWEST_WORTH_QUOTING]]
    if probes:
        each = min(_PLENTY, games // len(probes))
        arena.play(probes, each - each % arena.round, FRESH)
    return probes


def _result(
    arena: Arena, probes: list[Probe], screened: list[Probe], left_out: Mapping[str, int]
) -> Probing:
    tests = len(probes)
    probes = sorted((p for p in probes if p.games), key=lambda probe: -probe.share().value)
    found = findings.findings(arena, probes, tests)
    notes = findings.notes(arena, probes, screened, found, left_out)
    return Probing(arena.plain.label, arena.fair(), probes, screened, arena.played, found, notes)
