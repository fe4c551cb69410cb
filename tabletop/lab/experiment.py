"""An experiment, ready to run: one case for each point of its sweep."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.lab.figures import Gauge, Trial
from tabletop.lab.film import Film, Replay
from tabletop.lab.measurements import Measured
from tabletop.lab.methods import Method, Question
from tabletop.lab.scene import Scene
from tabletop.lab.zones import markers
from tabletop.model import Piece, Pose
from tabletop.tomlfiles import Node

Setting = float | str


class Axis(Struct, frozen=True):
    name: str
    values: tuple[Setting, ...]

    @property
    def said(self) -> str:
        """Its paths in words, such as "weight x" for "piece.weight.at.1"."""
        paths = re.sub(r"(^|(?<=, ))(piece|action|zone|measure|joint)\.(?!\d)", "", self.name)
        paths = re.sub(r"\.at\.([123])\b", lambda found: " " + "xyz"[int(found[1]) - 1], paths)
        return re.sub(r"[._]", " ", paths)


class Case(Struct, frozen=True):
    method: Method
    scene: Scene
    trials: int
    seed: int
    settings: tuple[Setting, ...] = ()
    """Its value on each axis."""
    before: tuple[Trial, ...] = ()
    """How its trials went with coarser settings, where it is run to check those."""

    @property
    def batch(self) -> int:
        return self.method.batch(self.scene)

    @property
    def gauges(self) -> dict[str, Gauge]:
        return self.method.gauges(self.scene)

    def different(self, trials: Sequence[Trial]) -> int:
        return len(trials) if self.scene.variation else self.method.different(trials)

    def trial(self, number: int, film: Film | None = None) -> Trial:
        """Counted from 0. Every case draws the same luck for it, so that like meets like."""
        rng = Random(f"{self.seed} {number}")
        scene = self.scene.drawn(f"{self.seed} copy {self.method.copy_for(number)}")
        if self.before:
            return self.method.repeat(scene, number, rng, self.before[number])
        return self.method.trial(scene, number, rng, film)

    def run(self, numbers: range) -> list[Trial]:
        return [self.trial(number) for number in numbers]

    def markers(self) -> list[Piece]:
        """The outlines of its zones."""
        return markers(self.method.marked_zones(self.scene), self.scene)

    def replay(self, number: int) -> Replay:
        film = Film()
        trial = self.trial(number, film)
        for marker in self.markers():
            film.cast(marker)
        return film.replay(self.scene.surface, trial.fault)


@dataclass(frozen=True)
class Search:
    """For the value of the one swept key at which a figure meets a target."""

    figure: Node
    """Where it is named, or else the table."""
    typed_figure: str
    target: Node
    name: str
    """Of the key, in words."""
    values: tuple[float, ...]
    """Those of the sweep, without their unit."""
    unit: str
    is_whole: bool
    """Whether the key takes only whole numbers."""
    case_at: Callable[[float], Case]

    def said(self, value: float) -> str:
        return f"{value:.10g} {self.unit}".strip().replace(" %", "%").replace(" \u00b0", "\u00b0")


@dataclass(frozen=True)
class Experiment:
    """An experiment that has been read and checked, ready for `run_experiment`."""

    title: str
    command: str
    """What runs it again."""
    axes: tuple[Axis, ...]
    cases: tuple[Case, ...]
    """The last axis changes fastest."""
    measured: Measured | None = None
    """Where there are measurements to fit, the one case holds the piece and how it is thrown."""
    warnings: tuple[str, ...] = ()
    search: Search | None = None


def central_trial(experiment: Experiment) -> dict[str, Pose]:
    """Where the loose pieces end, in the first case, when the actions have no scatter at all."""
    case, film = experiment.cases[0], Film()
    if not isinstance(case.method, Question):
        raise BadInput("only an experiment with actions has a central trial")
    case.method.without_scatter().trial(case.scene, 0, Random(case.seed), film)
    return film.last_poses


def trial_name(name: str) -> tuple[int | None, int | None]:
    found = re.fullmatch(r"\s*(?:([0-9]{1,9})\.)?([0-9]{1,9})\s*", name)
    return (int(found[1]) if found and found[1] else None, int(found[2]) if found else None)


def find_trial(cases: Sequence[Case], name: str) -> tuple[Case, int]:
    """Its case, and its number in that case from 0."""
    case, number = trial_name(name)
    if number is None or (len(cases) > 1 and case is None):
        raise BadInput(f"a trial goes by its case and its number, such as 1.7, not {name[:40]!r}")
    case = 1 if case is None else case
    if not 0 < case <= len(cases):
        raise BadInput(f"there is no case {case}; they run from 1 to {len(cases)}")
    if not 0 < number <= (trials := cases[case - 1].trials):
        raise BadInput(f"there is no trial {number}; they run from 1 to {trials}")
    return cases[case - 1], number - 1
