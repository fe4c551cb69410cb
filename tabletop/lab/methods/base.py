"""What every kind of experiment provides. A method's fields are the keys of its table."""

import math
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from msgspec import Struct, structs

from tabletop.lab.figures import Findings, Gauge, Trial
from tabletop.lab.film import Film
from tabletop.lab.scene import Scene
from tabletop.lab.zones import Zone

__all__ = ["Gauge", "Method", "are_alike"]

_SAME_PLACE = 0.01  # mm


class Method(Struct, frozen=True):
    TRIALS: ClassVar[int]
    """How many, unless the file says."""
    BATCH: ClassVar[int] = 1
    """How many make one job for a worker."""
    SPREADS: ClassVar[dict[str, str]]
    """The values whose spread over the trials is worth a plot, and their labels."""
    CAVEAT: ClassVar[str]
    """What a reader of the report should not trust it for."""
    ASIDES: ClassVar[tuple[str, ...]] = ()
    """The figures that its answer does not mention."""
    TRIAL: ClassVar[str]
    """What one is called."""
    CHANCES: ClassVar[str]
    """The keys that make one trial differ from another."""
    GAUGES: ClassVar[dict[str, Gauge]]
    """By the keys of a trial's values, and "tally" for its tally. Empty if nothing is simulated."""
    REPEATS_IN_FULL: ClassVar[bool] = True
    """Whether what `repeat` gives can stand as a trial."""

    def batch(self, scene: Scene) -> int:
        return self.BATCH

    def gauges(self, scene: Scene) -> dict[str, Gauge]:
        return self.GAUGES

    def spreads(self) -> dict[str, str]:
        return self.SPREADS

    def copy_for(self, number: int) -> int:
        """Which copy of the pieces a trial has, where they are made within tolerances."""
        return number

    def marked_zones(self, scene: Scene) -> Sequence[Zone]:
        """For maps and replays."""
        return ()

    def steps(self) -> list[str]:
        """What is done in each trial, where the kind's name does not say."""
        return []

    def settings(self) -> dict[str, object]:
        """By their paths, defaults included."""
        kind = type(self).__name__.lower()
        return {f"{kind}.{key}": value for key, value in structs.asdict(self).items()}

    def check(self, scene: Scene) -> None:
        """Raises BadInput if no trial could be run on the scene."""
        raise NotImplementedError

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        """The same with a film as without."""
        raise NotImplementedError

    def repeat(self, scene: Scene, number: int, rng: Random, before: Trial) -> Trial:
        """A trial again, with other settings. How it went before may show where to look."""
        return self.trial(scene, number, rng)

    def is_held_to_statics(self, scene: Scene) -> bool:
        return False

    def different(self, trials: Sequence[Trial]) -> int:
        """How many of the first trials it takes before the rest only repeat them."""
        return 1 if are_alike(trials) else len(trials)

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        raise NotImplementedError

    def badness(self, trial: Trial) -> float:
        """Orders the trials that have a fault, so that the worst can be pictured."""
        return 0


def are_alike(trials: Sequence[Trial]) -> bool:
    first = trials[0].values
    return all(
        math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-4)
        if isinstance(a := first[key], float) and isinstance(b, float)
        else a == b
        for trial in trials
        for key, b in trial.values.items()
        if key in first
    ) and all(
        math.dist(end, trials[0].ends.get(name, end)) < _SAME_PLACE
        for trial in trials
        for name, end in trial.ends.items()
    )
