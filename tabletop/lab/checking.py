"""Repeats a sample of each case with finer settings, until its answer holds still.

The sample is always a case's first trials, so that a replay can find the same settings without
running the rest.
"""

import math
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from msgspec import structs

from tabletop.lab.experiment import Case
from tabletop.lab.figures import AT_LEAST, CANNOT_TELL, Findings, Gauge, Trial, written
from tabletop.lab.running import Runner
from tabletop.lab.scene import MOST_REFINEMENTS

_SAMPLE = 0.1  # of the trials
_FEWEST, _MOST = 4, 500  # trials that show how much is luck, and that are ever sampled
_SECOND_LOOK = 3  # times the sample, before a move that may be luck is believed
_BEYOND_LUCK = 2.7  # standard errors, and more where they come from few trials


@dataclass(frozen=True)
class Check:
    case: Case
    """With the settings that its trials are to be run with."""
    repeated: int = 0
    """How many were repeated with finer ones still."""
    doubts: dict[str, str] = field(default_factory=dict)
    """By the key of each figure that never held still, what the lab cannot tell and why."""
    trials: list[Trial] = field(default_factory=list)
    """Those of the case's first trials that have been run with its settings."""

    @property
    def verdict(self) -> str:
        if not self.case.gauges:
            return "exact"
        if not self.repeated:
            return "not checked"
        return "refined" if self.case.scene.fineness else "held"


def summary(outcomes: Sequence[tuple[Check, Findings]]) -> str:
    """Of each case's check and findings."""
    verdicts = Counter(check.verdict for check, _ in outcomes)
    if verdicts["exact"]:
        return "This is geometry, so there is no simulation to check."
    if verdicts["not checked"] or not outcomes:
        return "The run stopped before it had been checked with finer settings."
    repeated = sum(check.repeated for check, _ in outcomes)
    told = (
        f"Checked by repeating {repeated:,} trial{'s' if repeated > 1 else ''} with finer settings"
    )
    if all(check.case.method.is_held_to_statics(check.case.scene) for check, _ in outcomes):
        told += ", and against static balance"
    if any(findings.doubts for _, findings in outcomes):
        return f'{told}. What never held still or agreed is marked "{CANNOT_TELL}".'
    if refined := verdicts["refined"]:
        which = f" in {refined} of {len(outcomes)} cases" if len(outcomes) > 1 else ""
        return f"{told}. The answer held still once the lab had refined them{which}."
    return f"{told}. The answer held still."


Checking = Generator[tuple[Case, list[Trial]], list[Trial], Check]
"""Yields each case that it needs run, with its trials so far, and is sent them all."""


def check_all(cases: Sequence[Case], known: Sequence[list[Trial]], runner: Runner) -> list[Check]:
    """`known` holds any trials that each case has had. The cases' samples are run side by side."""
    checks = [Check(case) for case in cases]
    going = {n: _check(case, known[n]) for n, case in enumerate(cases) if case.gauges}
    wanted = {number: next(checking) for number, checking in going.items()}
    while wanted and not runner.was_interrupted:
        ran = dict(zip(wanted, runner.run(*zip(*wanted.values(), strict=True)), strict=True))
        for number, trials in ran.items() if not runner.was_interrupted else ():
            try:
                wanted[number] = going[number].send(trials)
            except StopIteration as stop:
                checks[number] = stop.value
                del wanted[number]
    return checks


def _check(case: Case, known: list[Trial]) -> Checking:
    sample = min(_MOST, math.ceil(_SAMPLE * case.trials))
    if case.batch > 1:  # then trials are cheap
        sample = max(sample, min(_FEWEST, case.trials))
    known = yield structs.replace(case, trials=sample), known
    counts = [sample, max(_FEWEST, min(_SECOND_LOOK * sample, case.trials))]
    if sample > 1 and case.different(known[:sample]) == 1:
        counts = [1]
    while True:
        finer: list[Trial] = []
        for count in counts:
            known = yield structs.replace(case, trials=count), known
            before = tuple(known[:count])
            again = structs.replace(case, scene=case.scene.finer(), trials=count, before=before)
            finer = yield again, finer
            moves = list(_moves(case, before, finer))
            if moves and count < min(_FEWEST, counts[-1]) and _may_be_luck(moves):
                known = yield structs.replace(case, trials=_FEWEST), known
                moves = list(_moves(case, known[:_FEWEST], finer))
            if not (moves and _may_be_luck(moves)):
                break
        if not moves or case.scene.fineness == MOST_REFINEMENTS:
            doubts = {key: why for gauge, why in moves for key in gauge.figures}
            return Check(case, count, doubts, known[: case.trials])
        case = structs.replace(case, scene=case.scene.finer())
        known = finer if case.method.REPEATS_IN_FULL else []


def _may_be_luck(moves: list[tuple[Gauge, str]]) -> bool:
    return all(gauge.has_luck for gauge, _ in moves)


def _moves(
    case: Case, coarse: Sequence[Trial], finer: Sequence[Trial]
) -> Iterator[tuple[Gauge, str]]:
    """Coarse trials beyond those that were repeated serve to show how much is luck."""
    for key, gauge in case.gauges.items():
        readings = [_readings(trial, key) for trial in (*coarse, *finer)]
        for name in dict.fromkeys(name for each in readings for name in each):
            column = [each.get(name, 0.0) if each else None for each in readings]
            was, now = column[: len(coarse)], column[len(coarse) :]
            pairs = [
                (a, b) for a, b in zip(was, now, strict=False) if a is not None and b is not None
            ]
            if not gauge.has_luck:
                pairs = sorted(pairs, key=lambda pair: abs(pair[0] - pair[1]))[-1:]
            if not pairs:
                continue
            old, new = map(fmean, zip(*pairs, strict=True))
            allowed = [gauge.amount, gauge.share * abs(old)]
            if gauge.has_luck:
                allowed.append(_luck(pairs, [a for a in was if a is not None]))
            if key == "tally":
                counted = sum(sum(trial.tally.values()) for trial in finer)
                allowed.append(_luck_of_a_count((old + new) / 2, counted))
            if abs(new - old) > max(allowed):
                what = f"the share of {name!r}" if name else "it"
                move = f"from {written(old, gauge.unit)} to {written(new, gauge.unit)}"
                yield gauge, f"{gauge.subject}, since finer settings still move {what} {move}"
                break


def _luck(pairs: list[tuple[float, float]], coarse: list[float]) -> float:
    """How far luck alone may move the mean. With few pairs, each is taken to be a fresh draw."""
    from scipy.special import ndtr, stdtrit

    if len(pairs) >= _FEWEST:
        errors = float(stdtrit(len(pairs) - 1, ndtr(_BEYOND_LUCK)))
        return errors * stdev(b - a for a, b in pairs) / math.sqrt(len(pairs))
    return _BEYOND_LUCK * stdev(coarse) * math.sqrt(2 / len(pairs)) if len(coarse) > 1 else 0


def _luck_of_a_count(share: float, counted: int) -> float:
    """How far apart two counts of so many things may put one share."""
    return _BEYOND_LUCK * math.sqrt(2 * share * (1 - share) / counted)


def _readings(trial: Trial, key: str) -> dict[str, float]:
    """A number as it is, and a word or a tally as shares."""
    if key == "tally":
        return {name: count / sum(trial.tally.values()) for name, count in trial.tally.items()}
    value = trial.values.get(key + AT_LEAST, trial.values.get(key))
    if value is None:
        return {}
    return {value: 1.0} if isinstance(value, str) else {"": value}
