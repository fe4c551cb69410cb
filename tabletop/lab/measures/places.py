"""Where pieces end, and which way they point."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar

from tabletop.common.errors import BadInput
from tabletop.lab import figures
from tabletop.lab.actions.base import listed
from tabletop.lab.figures import PERCENT, Figure, Findings, Gauge, Trial, Values, borne, numbers
from tabletop.lab.keys import Bearing, heading
from tabletop.lab.measures.base import Measure, Subject, Zones, capital
from tabletop.lab.measures.fairness import fairness
from tabletop.lab.run import Run
from tabletop.lab.zones import Zone
from tabletop.tomlfiles import Between

ELSEWHERE, MOVING = "elsewhere", "still moving"

_MOST_SECTORS = 60


class EndsIn(Measure, frozen=True, kw_only=True):
    KEY: ClassVar[str] = "in"

    zone: tuple[str, ...] = ()
    """By default, all. A piece that is in several counts for the first."""
    avoid: bool = False
    """Whether to end there is the failure."""

    def _own(self, zones: Zones) -> list[Zone]:
        named = {zone.name: zone for zone in zones}
        return [named[name] for name in self.zone] or list(zones)

    def check(self, subject: Subject) -> None:
        if not subject.zones:
            raise BadInput("there is nowhere to end; add a [[zone]]")

    def read(self, run: Run, zones: Zones) -> Trial:
        own = self._own(zones)
        ends = {name: _zone_of(run, name, own) for name in self.piece}
        counts = Counter(ends.values())
        inside = [name for name, end in ends.items() if end not in (ELSEWHERE, MOVING)]
        values = figures.measured(not counts[MOVING], **{self.key: len(inside) / len(ends)})
        if len(ends) == 1:
            values[self.keyed("zone")] = ends[self.piece[0]]
        elif own[1:]:
            values |= {f"{self.key} {zone.name}": counts[zone.name] / len(ends) for zone in own}
        if any(zone.score is not None for zone in own):
            values[self.keyed("score")] = sum(counts[z.name] * (z.score or 0) for z in own)
        wrong = inside if self.avoid else [n for n, end in ends.items() if end == ELSEWHERE]
        who = wrong[0] + " ends" if len(wrong) == 1 else f"{len(wrong)} of {len(ends)} end"
        fault = f"{who} {'in' if self.avoid else 'outside'} {_said(own)}" if wrong else ""
        if counts[MOVING]:
            fault = run.still_moving(next(name for name, end in ends.items() if end == MOVING))
        return Trial(values, fault, ends=dict.fromkeys(ends, (0, 0)))

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        rest_on_it = (self.key, *map(self.keyed, ("all", "score")), f"{self.key} shares")
        if len(subject.pieces) == 1:
            return {self.keyed("zone"): Gauge("where it ends", rest_on_it)}
        keys = [self.key, *(f"{self.key} {zone.name}" for zone in self._own(subject.zones))]
        return dict.fromkeys(keys, Gauge("where they end", rest_on_it, amount=0.05))

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        own, whole = self._own(subject.zones), numbers(trials, self.key)
        where, inside = _said(own), borne(trials, self.key)
        label = capital(self.name) or f"{'End' if subject.pieces[1:] else 'Ends'} in {where}"
        if len(subject.pieces) == 1:
            share = figures.rate(label, [bool(each) for each in inside])
            ends = [trial.values[self.keyed("zone")] for trial in trials]
            names = [zone.name for zone in own] + [ELSEWHERE] + [MOVING] * (MOVING in ends)
            shares = figures.rates(ends, names)
        else:
            share = figures.mean_share(label, inside, len(subject.pieces))
            shares = {
                zone.name: figures.mean_share(
                    zone.name, numbers(trials, f"{self.key} {zone.name}"), len(subject.pieces)
                )
                for zone in own
            }
        found = {self.key: share.as_bound() if figures.are_cut_off(trials, self.key) else share}
        answer = f"{capital(subject.does('end'))} in {where} in {found[self.key]} of trials."
        if subject.pieces[1:]:
            every = figures.rate(self.labelled("All of them do"), [each == 1 for each in inside])
            found[self.keyed("all")] = every
            whom, each = capital(subject.whom), found[self.key]
            answer = f"{whom} all end in {where} in {every} of trials."
            if each.value != 1:
                answer = (
                    f"Of {subject.whom}, {each} end in {where}. All do in {every.brief} of trials."
                )
        if own[1:]:
            told = sorted(own, key=lambda zone: -(shares[zone.name].value or 0))[:4]
            parts = (f"{zone.name} {shares[zone.name].brief}" for zone in own if zone in told)
            answer += f" By zone: {', '.join(parts)}."
        if scores := numbers(trials, self.keyed("score")):
            score = figures.mean(self.labelled("Mean score"), scores, "", -math.inf)
            found[self.keyed("score")] = score
            answer += f" The score averages {score}."
        if unstopped := len(trials) - len(whole):
            answer += f" In {unstopped:,} of {len(trials):,} trials, some still move at the end."
        about, key = self.labelled("Ends in"), f"{self.key} shares"
        return Findings(answer, found, about, shares if own[1:] else {}, shares_key=key)


def _zone_of(run: Run, name: str, zones: Sequence[Zone]) -> str:
    if arrival := run.finished.get(name):
        return arrival.zone.name if arrival.zone in zones else ELSEWHERE
    if run.is_moving(name):
        return MOVING
    if name not in run.bench.loose and run.piece(name).mobility == "loose":  # not on the table
        return ELSEWHERE
    return next((zone.name for zone in zones if zone.holds(run.pose(name).position)), ELSEWHERE)


def _said(zones: Sequence[Zone]) -> str:
    names = [zone.name for zone in zones]
    return listed(names).replace(" and ", " or ") if len(names) <= 3 else "a zone"


class Heading(Measure, frozen=True, kw_only=True):
    KEY: ClassVar[str] = "heading"

    sectors: Annotated[int, Between(2, _MOST_SECTORS)] | tuple[str, ...] = 8
    """Equal ones, clockwise from north. Those with the same name count as one."""
    pointer: Bearing = "north"
    """The way that it points when it is not turned."""

    def check(self, subject: Subject) -> None:
        if len(subject.pieces) != 1:
            raise BadInput(f"a heading is of one piece, not {len(subject.pieces)}; name it")
        if len(set(self.names)) < 2 or len(self.names) > _MOST_SECTORS:
            raise BadInput(f"sectors is a number or a list of names, from 2 to {_MOST_SECTORS}")

    @property
    def names(self) -> tuple[str, ...]:
        if isinstance(self.sectors, tuple):
            return self.sectors
        return tuple(f"sector {n + 1}" for n in range(self.sectors))

    def read(self, run: Run, zones: Zones) -> Trial:
        [name] = self.piece
        if run.is_moving(name):
            return Trial(dict.fromkeys((self.key, self.keyed("sector"))), run.still_moving(name))
        x, y, _ = run.end(name).direction((*heading(self.pointer), 0))
        bearing = math.degrees(math.atan2(x, y)) % 360
        sector = self.names[int(bearing / 360 * len(self.names)) % len(self.names)]
        return Trial(Values({self.key: bearing, self.keyed("sector"): sector}))

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        rest_on_it = (self.key, self.keyed("heading p"), f"{self.key} shares")
        return {self.keyed("sector"): Gauge("where it points", rest_on_it)}

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        ends = [str(end) for t in trials if (end := t.values[self.keyed("sector")]) is not None]
        even = {name: count / len(self.names) for name, count in Counter(self.names).items()}
        answer, shares, gap, chance = fairness(ends, even, "trials", "sector")
        if len(trials) == len(ends) == 1:
            answer = f"{capital(subject.whom)} points {trials[0].values[self.key]:.0f}\u00b0."
        if unstopped := len(trials) - len(ends):
            answer += f" {unstopped:,} are still moving at the end, and are not counted."
        found = {
            self.key: Figure(self.labelled("Largest gap from even odds"), gap, PERCENT),
            self.keyed("heading p"): Figure(self.labelled("p, for even odds"), chance),
        }
        about = self.labelled("Points to")
        return Findings(answer, found, about, shares, even, f"{self.key} shares")
