"""How high does it bounce, how far does it stray, and what does it knock over?"""

from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from msgspec import structs

from tabletop.geometry.solids import solid_of
from tabletop.lab import actions, figures
from tabletop.lab.actions.base import LONGEST
from tabletop.lab.bench import DROPS
from tabletop.lab.figures import AT_LEAST, Figure, Findings, Gauge, Trial, borne, numbers, written
from tabletop.lab.film import Film
from tabletop.lab.keys import Distance
from tabletop.lab.measures import Bounce, Moved, Time, measuring
from tabletop.lab.methods.base import Method
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene
from tabletop.lab.sides import even_odds, side_up
from tabletop.tomlfiles import Angle, Between, Length

_DISTURBED = 2.0  # mm


class Drop(Method, frozen=True):
    TRIALS: ClassVar[int] = 200
    BATCH: ClassVar[int] = 25
    SPREADS: ClassVar[dict[str, str]] = {
        "bounce": "bounce height (mm)",
        "distance": "distance strayed (mm)",
    }
    CAVEAT: ClassVar[str] = (
        "Bounce is one number for each pair of materials, whatever the speed, and there is no air. "
        "Nothing dents, chips or breaks."
    )
    ASIDES: ClassVar[tuple[str, ...]] = ("seconds", "shares")
    TRIAL: ClassVar[str] = "drop"
    CHANCES: ClassVar[str] = "start, wobble or aim"
    GAUGES: ClassVar[dict[str, Gauge]] = {
        "bounce": Gauge("the bounce", ("bounce",), "mm", 0.5, 0.05),
        "distance": Gauge("how far it strays", ("distance", "strays", "furthest"), "mm", 2, 0.1),
        "seconds": Gauge("the time to rest", ("seconds",), "s", 0.1, 0.2),
        "side": Gauge("which side ends up", ("shares",)),
        "knocked": Gauge("how many pieces it disturbs", ("knocks",), "", 0.05, 0.1),
    }

    piece: str | None = None
    height: Annotated[Length, Between(1, 2000)] = 100.0
    start: Literal["random", "as laid"] = "as laid"
    wobble: Annotated[Angle, Between(0, 90)] = 5.0
    aim: Distance = 0.0
    within: Distance = 100.0

    def check(self, scene: Scene) -> None:
        scene.subject(self.piece)

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        piece = scene.subject(self.piece)
        name, it = piece.id, (piece.id,)

        def aftermath(run: Run) -> Trial:
            shifts = run.bench.shifts()
            knocked = [other for other in shifts if other != name and shifts[other] > _DISTURBED]
            has_side = not (run.is_moving(name) or solid_of(piece.component).is_ball)
            side = side_up(piece.component, run.pose(name)) if has_side else None
            fault = f"{name} knocks {', '.join(knocked[:3])} out of place" if knocked else ""
            return Trial({"side": side, "knocked": len(knocked)}, fault)

        drop = actions.Drop(
            piece=it, height=self.height, start=self.start, wobble=self.wobble, scatter=self.aim
        )
        measures = (Bounce(piece=it), Moved(piece=it), Time(piece=it))
        trial = measuring(
            (drop, actions.Wait()), measures, scene, DROPS, rng, film, read_more=aftermath
        )
        strays = [far for far in numbers([trial], "distance") if far > self.within]
        faults = [trial.fault, *(f"{name} strays {written(far, 'mm')}" for far in strays)]
        return structs.replace(trial, fault="; ".join(filter(None, faults)))

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        piece, unstopped = scene.subject(self.piece), numbers(trials, "distance" + AT_LEAST)
        distances = borne(trials, "distance")
        strays = figures.rate_over(
            f"Strays over {self.within:g} mm", trials, "distance", self.within
        )
        furthest = Figure("Furthest", max(distances), "mm")
        found = {
            "distance": figures.mean_of("Distance strayed", trials, "distance", "mm"),
            "bounce": figures.mean("Bounce height", numbers(trials, "bounce"), "mm"),
            "strays": strays,
            "furthest": furthest.as_bound() if unstopped else furthest,
            "seconds": figures.mean_of("Time to rest", trials, "seconds", "s"),
        }
        answer = (
            f"Dropped {self.height:g} mm, {piece.id} bounces {found['bounce'].brief} and ends "
            f"{found['distance'].brief} away on average. It strays over {self.within:g} mm in "
            f"{found['strays'].brief} of drops"
        )
        if any(other.id != piece.id for other in scene.loose):
            knocks = [bool(trial.values["knocked"]) for trial in trials]
            found["knocks"] = figures.rate("Disturbs another piece", knocks)
            answer += f", and disturbs another piece in {found['knocks'].brief}"
        if unstopped:
            answer += f". {len(unstopped)} of {len(trials)} are still moving after {LONGEST:g} s"
        sides = [trial.values["side"] for trial in trials if trial.values["side"]]
        shares = figures.rates(sides, even_odds(piece.component)) if sides else {}
        return Findings(f"{answer}.", found, "Side up", shares)

    def badness(self, trial: Trial) -> float:
        return sum(borne([trial], "distance"))
