"""What came of an experiment."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from tabletop.lab import verdicts
from tabletop.lab.calibration import Calibration, calibrate
from tabletop.lab.checking import Check, check_all, summary
from tabletop.lab.experiment import Case, Experiment, find_trial, trial_name
from tabletop.lab.figures import CANNOT_TELL, Figure, Findings, Trial
from tabletop.lab.film import Replay
from tabletop.lab.methods import Question
from tabletop.lab.running import Runner
from tabletop.lab.searching import FRESH, Sought, aim_of, search_for
from tabletop.workers import batches

_TOLD_IN_FULL = 2  # cases


@dataclass(frozen=True)
class Outcome:
    number: int
    """Of its case, from 1."""
    check: Check
    trials: list[Trial]
    findings: Findings
    sameness: str = ""
    """Says so if its trials only repeat one another."""

    @property
    def case(self) -> Case:
        return self.check.case

    @property
    def verdict(self) -> str:
        """Of its check, in a word or two."""
        return CANNOT_TELL if self.findings.doubts else self.check.verdict

    @property
    def label(self) -> str:
        return ", ".join(map(str, self.case.settings))

    def named_trials(self) -> Iterator[tuple[str, Trial]]:
        return ((f"{self.number}.{n}", trial) for n, trial in enumerate(self.trials, start=1))


@dataclass(frozen=True)
class Results:
    """What came of an experiment."""

    experiment: Experiment
    outcomes: list[Outcome]
    calibration: Calibration | None = None
    was_interrupted: bool = False
    fault: str = ""
    """What stopped the workers, if anything did."""
    sought: Sought | None = None

    @property
    def telling(self) -> Outcome:
        """The case at the value that a search found or came nearest at, or else the first."""
        if not self.sought:
            return self.outcomes[0]
        fresh = (each for each in self.outcomes if each.label.endswith(FRESH))
        return next(fresh, self.outcomes[self.sought.nearest])

    @property
    def headings(self) -> list[str]:
        """Of the cases' settings."""
        return ["check"] if self.calibration else [axis.name for axis in self.experiment.axes]

    @property
    def answer(self) -> str:
        if self.calibration:
            return verdicts.summary(self.calibration)
        if len(self.outcomes) < 2:
            return self.outcomes[0].findings.answer if self.outcomes else "No trial finished."
        doubted = [str(each.number) for each in self.outcomes if each.findings.doubts]
        notes = [each.sameness for each in self.outcomes if each.sameness][:1]
        if notes and not all(each.sameness for each in self.outcomes):
            notes = ["In some cases every trial is the same, and counts only once."]
        if doubted:
            cases = f"case{'s' if doubted[1:] else ''} {', '.join(doubted)}"
            notes.append(f"The lab cannot tell some figures of {cases}.")
        if self.sought:
            return " ".join([self.sought.answer, *notes[-1:] * bool(doubted)])
        is_own = isinstance(self.outcomes[0].case.method, Question)
        if is_own and len(self.outcomes) <= _TOLD_IN_FULL:
            keys = ", ".join(axis.said for axis in self.experiment.axes)
            answers = ((o.label, o.findings.answer.replace("\n", " ")) for o in self.outcomes)
            return "\n".join(f"With {keys} {label}: {answer}" for label, answer in answers)
        return " ".join([self._range(), *notes])

    def _range(self) -> str:
        """Of the most telling figure that all the cases have."""
        first, *others = (each.findings.figures for each in self.outcomes)
        key, figure = next(item for item in first.items() if all(item[0] in o for o in others))
        found = [(each.findings.figures[key], each.label) for each in self.outcomes]
        told = sorted(
            (f for f in found if not f[0].doubt), key=lambda f: f[0].value or f[0].low or 0
        )
        if not told:
            return f"{figure.label}: {CANNOT_TELL}."
        (low, at_low), (high, at_high) = told[0], told[-1]
        if low.brief == high.brief:
            which = f"all {len(told)}" if len(told) == len(found) else "the known"
            return f"{figure.label}: {low.brief} in {which} cases."
        return (
            f"{figure.label}: from {low.brief} ({', '.join(self.headings)} = {at_low}) "
            f"to {high.brief} ({at_high})."
        )

    @property
    def check(self) -> str:
        """How the answer was checked, in words."""
        return summary([(each.check, each.findings) for each in self.outcomes])

    @property
    def doubts(self) -> list[str]:
        """What the lab cannot tell in each case, where the answer does not say it."""
        if len(self.outcomes) < 2:
            return []
        return [
            f"In case {each.number}, the lab cannot tell {doubt}."
            for each in self.outcomes
            for doubt in each.findings.doubts
        ]

    @property
    def materials_toml(self) -> str:
        """What was fitted, if anything was, to paste into a layout or an experiment."""
        return verdicts.as_toml(self.calibration) if self.calibration else ""

    @property
    def worst(self) -> str | None:
        """The name of the worst trial that had a fault."""
        faulty = (
            (outcome.case.method.badness(trial), name)
            for outcome in ([self.telling] if self.sought else self.outcomes)
            for name, trial in outcome.named_trials()
            if trial.fault
        )
        return max(faulty, key=lambda each: each[0], default=(0, None))[1]

    @property
    def cases(self) -> Sequence[Case]:
        """With the settings that they were run with."""
        ran = {each.number: each.case for each in self.outcomes}
        cases = self.calibration.checks if self.calibration else self.experiment.cases
        return [ran.get(number, case) for number, case in enumerate(cases, start=1)]

    def replay(self, name: str) -> Replay:
        """Of a trial, by its name in the report, such as "2.7"."""
        case, number = find_trial(self.cases, name)
        return case.replay(number)

    def to_dict(self) -> dict[str, Any]:
        """The answer and its figures as plain data, as `tabletop lab --json` prints them."""

        def plain(named: dict[str, Figure]) -> dict[str, Any]:
            keys = ("value", "low", "high", "note")
            return {name: {k: getattr(figure, k) for k in keys} for name, figure in named.items()}

        return {
            "title": self.experiment.title,
            "answer": self.answer,
            "check": self.check,
            "worst": self.worst,
            "fitted": plain(self.calibration.fitted) if self.calibration else None,
            "search": self.sought
            and {
                "figure": self.sought.key,
                "target": self.sought.target,
                "found": self.sought.found and plain({"": self.sought.found})[""],
                "confirmed": self.sought.is_confirmed,
            },
            "warnings": list(self.experiment.warnings),
            "interrupted": self.was_interrupted,
            "fault": self.fault or None,
            "cases": [
                {
                    "settings": dict(zip(self.headings, each.case.settings, strict=True)),
                    "trials": len(each.trials),
                    "answer": each.findings.answer,
                    "check": each.verdict,
                    "cannot_tell": each.findings.doubts,
                    "figures": plain(each.findings.figures),
                    "shares": plain(each.findings.shares),
                    "tables": {table.about: plain(table.shares) for table in each.findings.tables},
                }
                for each in self.outcomes
            ],
        }


def run_experiment(
    experiment: Experiment,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Run every trial. One job runs in this process, and None starts a process for each core."""
    if jobs == 1 and scheduler is None:
        return run_on(None, experiment, progress)
    with batches.executor(jobs, scheduler) as pool:
        return run_on(pool, experiment, progress)


def run_on(
    pool: Executor | None, experiment: Experiment, progress: Callable[[int, int], object] | None
) -> Results:
    runner, measured = Runner(pool, progress), experiment.measured
    calibration = calibrate(experiment.cases[0], measured, runner) if measured else None
    cases = calibration.checks if calibration else experiment.cases
    if experiment.search:  # one trial shows a mistaken figure or target, before the long wait
        for first in runner.run([structs.replace(cases[0], trials=1)]):
            if first:
                aim_of(experiment.search, [cases[0].method.findings(cases[0].scene, first)])
    outcomes = _outcomes(cases, runner, calibration)
    search, sought, tried = experiment.search, None, list(cases)

    def try_out(more: Sequence[Case]) -> list[Findings]:
        found = [] if runner.was_interrupted else _outcomes(more, runner, None, len(tried))
        tried.extend(more)
        outcomes.extend(found)
        return [] if runner.was_interrupted else [each.findings for each in found]

    if search and not runner.was_interrupted:
        sought = search_for(search, [each.findings for each in outcomes], try_out)
        experiment = replace(experiment, cases=tuple(tried))
    return Results(experiment, outcomes, calibration, runner.was_interrupted, runner.fault, sought)


def _outcomes(
    cases: Sequence[Case], runner: Runner, calibration: Calibration | None, before: int = 0
) -> list[Outcome]:
    """Numbered after so many cases that came before."""
    ran = runner.run(cases)
    checks = check_all(cases, ran, runner)
    refined = [n for n, check in enumerate(checks) if check.case != cases[n]]
    again = []
    if not runner.was_interrupted:
        again = runner.run([checks[n].case for n in refined], [checks[n].trials for n in refined])
    for n, trials in itertools.zip_longest(refined, again):
        if runner.was_interrupted:  # the first trials are better than none
            checks[n] = Check(cases[n])
        else:
            ran[n] = trials
    return [
        _outcome(number, check, trials, calibration)
        for number, (check, trials) in enumerate(zip(checks, ran, strict=True), start=before + 1)
        if trials
    ]


def _outcome(
    number: int, check: Check, trials: list[Trial], calibration: Calibration | None
) -> Outcome:
    case, method = check.case, check.case.method
    different, sameness = case.different(trials), ""
    findings = method.findings(case.scene, trials[:different]).doubted(check.doubts, method.ASIDES)
    if calibration:
        findings = verdicts.checked(
            calibration, str(case.settings[0]), findings, trials[:different]
        )
    if different < len(trials):
        alike = f"Every trial is the same {method.TRIAL}"
        if different > 1:
            alike = f"The trials only repeat {different} {method.TRIAL}s"
        sameness = (
            f"{alike}, so the {len(trials):,} count as {different}. To vary them, change "
            f"{method.CHANCES}."
        )
        findings = structs.replace(findings, answer=f"{sameness} {findings.answer}")
    return Outcome(number, check, trials, findings, sameness)


def replay_of(experiment: Experiment, name: str) -> Replay:
    """It runs only what decides its settings: the check's sample, and any fit to measurements."""
    cases: Sequence[Case] = experiment.cases
    if experiment.search and (trial_name(name)[0] or 0) > len(cases):
        results = run_experiment(experiment)  # only the search can tell what that case is
        if results.was_interrupted:
            raise KeyboardInterrupt
        return results.replay(name)
    if experiment.measured:
        cases = calibrate(cases[0], experiment.measured, Runner()).checks
    case, number = find_trial(cases, name)
    runner = Runner()
    [check] = check_all([case], [[]], runner)
    if runner.was_interrupted:
        raise KeyboardInterrupt
    return check.case.replay(number)
