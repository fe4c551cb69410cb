"""Runs cases in this process, on local ones or on a cluster, with the same results."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tabletop.lab.experiment import Case
from tabletop.lab.figures import Trial
from tabletop.workers import batches


@dataclass
class Runner:
    pool: Executor | None = None
    progress: Callable[[int, int], object] | None = None
    """Told how many trials are done, and how many there are so far."""
    was_interrupted: bool = False
    fault: str = ""
    """What stopped the workers, if it was not Ctrl+C."""
    _done: int = 0
    _total: int = 0

    def run(self, cases: Sequence[Case], known: Sequence[list[Trial]] = ()) -> list[list[Trial]]:
        """Each case's trials, going on from any that are known.

        If cut short, its first few, since the quick ones would mislead.
        """
        trials = [list(each) for each in known] or [[] for _ in cases]
        sizes = [case.batch for case in cases]
        plan = sorted(
            (start, index, range(start, min(case.trials, start + sizes[index])))
            for index, case in enumerate(cases)
            for start in range(len(trials[index]), case.trials, sizes[index])
        )
        self._total += sum(len(numbers) for _, _, numbers in plan)
        self._tick([])
        jobs = [partial(cases[index].run, numbers) for _, index, numbers in plan]
        if self.pool and jobs:
            batch = batches.run_all(jobs, self.pool, self._tick)
            done, self.fault = batch.results, self.fault or batch.fault
        else:
            done = self._run_here(jobs)
        self.was_interrupted |= len(done) < len(jobs)
        for number, (start, index, _) in enumerate(plan):
            if number in done and len(trials[index]) == start:
                trials[index] += done[number]
        return trials

    def _run_here(self, jobs: Sequence[Callable[[], list[Trial]]]) -> dict[int, list[Trial]]:
        done = {}
        with suppress(KeyboardInterrupt):
            for number, job in enumerate(jobs):
                done[number] = job()
                self._tick(done[number])
        return done

    def _tick(self, trials: list[Trial]) -> None:
        self._done += len(trials)
        if self.progress:
            self.progress(self._done, self._total)
