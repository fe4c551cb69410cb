"""Does this go into that, however the factory's sizes come out?"""

import math
from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.lab import figures
from tabletop.lab.clearance import Way, way_in
from tabletop.lab.figures import Figure, Findings, Trial, numbers, written
from tabletop.lab.film import Film
from tabletop.lab.keys import Distance
from tabletop.lab.methods.base import Gauge, Method
from tabletop.lab.scene import Scene
from tabletop.model import Pose
from tabletop.tomlfiles import Between, Length

Offset = Annotated[Length, Between(-3000, 3000)]
Tolerance = Annotated[Length, Between(0, 20)]

_HOVER = 15.0  # mm
_FRAMES = 60


class Fit(Method, frozen=True):
    TRIALS: ClassVar[int] = 2000
    BATCH: ClassVar[int] = 2000
    SPREADS: ClassVar[dict[str, str]] = {"play": "play (mm)"}
    CAVEAT: ClassVar[str] = (
        "This is geometry: nothing flexes, warps or swells. Each part is evenly over or under size "
        "all round, and every error within its tolerance is taken to be equally likely."
    )
    TRIAL: ClassVar[str] = "pair"
    CHANCES: ClassVar[str] = "tolerance"
    GAUGES: ClassVar[dict[str, Gauge]] = {}

    piece: str
    into: str
    tolerance: Tolerance = 0.2
    into_tolerance: Tolerance | None = None
    play: Distance = 0.0
    """The least that counts as a fit, from side to side."""
    depth: Annotated[Length, Between(0.1, 3000)] | None = None
    at: tuple[Offset, Offset] = (0.0, 0.0)

    def check(self, scene: Scene) -> None:
        if scene.named(self.piece) is scene.named(self.into):
            raise BadInput("piece and into have to be two different pieces")
        if math.isinf(self._way(scene).gaps[-1]):
            raise BadInput(f"{self.piece} never comes near {self.into}; give a greater depth")

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        way = self._way(scene)
        own, other = (tolerance * rng.uniform(-1, 1) for tolerance in self._tolerances)
        play = 2 * way.gaps[-1] - own - other
        fault = ""
        if play < 0:
            fault = f"{self.piece} is {written(-play, 'mm')} too tight for {self.into}"
        elif play < self.play:
            fault = f"{self.piece} has only {written(play, 'mm')} of play in {self.into}"
        if film:
            film.say(fault or f"It goes in with {written(play, 'mm')} of play")
            self._lower(scene, way.start, way.reached((own + other) / 2), film)
        return Trial({"play": play, "piece_error": own, "into_error": other}, fault)

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        nominal = 2 * self._way(scene).gaps[-1]
        plays = numbers(trials, "play")  # which the pieces' own tolerances may take further
        tightest = min(nominal - sum(self._tolerances), *plays)
        loosest = max(nominal + sum(self._tolerances), *plays)
        found = {
            "fits": figures.rate("Pairs that fit", [not trial.fault for trial in trials]),
            "play": Figure("Play as designed", nominal, "mm"),
            "tightest": Figure("Play at the tightest", tightest, "mm"),
            "loosest": Figure("Play at the loosest", loosest, "mm"),
        }
        if tightest >= self.play:
            answer = f"It always fits, with at least {found['tightest']} of play."
        else:
            answer = (
                f"{found['fits'].brief} of pairs fit. For all of them to, make the gap "
                f"{written(self.play - tightest, 'mm')} wider."
            )
        return Findings(answer, found)

    def badness(self, trial: Trial) -> float:
        return -sum(numbers([trial], "play"))

    @property
    def _tolerances(self) -> tuple[float, float]:
        other = self.tolerance if self.into_tolerance is None else self.into_tolerance
        return self.tolerance, other

    def _way(self, scene: Scene) -> Way:
        return way_in(scene.named(self.piece), scene.named(self.into), self.at, self.depth)

    def _lower(self, scene: Scene, start: Pose, depth: float, film: Film) -> None:
        piece = structs.replace(scene.named(self.piece), pose=start)
        film.cast(piece)
        film.cast(scene.named(self.into))
        for frame in range(_FRAMES + 1):
            height = _HOVER - (_HOVER + depth) * math.sin(math.pi / 2 * frame / _FRAMES)
            film.shoot({piece.id: start.moved(z=height)}, Pose())
