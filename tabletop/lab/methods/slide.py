"""At what slope does it go, and how far does a flick send it?"""

import math
from collections.abc import Sequence
from random import Random
from typing import ClassVar

from msgspec import structs

from tabletop.lab import figures
from tabletop.lab.actions import Flick, Wait
from tabletop.lab.actions.base import LONGEST
from tabletop.lab.balance import AGREED, find_balance
from tabletop.lab.bench import IMPACTS
from tabletop.lab.figures import Findings, Gauge, Trial, Values, numbers, written
from tabletop.lab.film import Film
from tabletop.lab.keys import Aim, Bearing, Pace, Spread
from tabletop.lab.limits import Limit
from tabletop.lab.measures import Moved, measuring
from tabletop.lab.methods.base import Method
from tabletop.lab.movements import has_toppled
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene

_STEEPEST = 70.0  # degrees


class Slide(Method, frozen=True):
    TRIALS: ClassVar[int] = 100
    BATCH: ClassVar[int] = 25
    SPREADS: ClassVar[dict[str, str]] = {"distance": "distance slid (mm)"}
    CAVEAT: ClassVar[str] = (
        "One friction serves for both starting and sliding, though real things take more to start. "
        "Dust, varnish and grain change it a great deal, so measure a slide angle and fit it."
    )
    TRIAL: ClassVar[str] = "flick"
    CHANCES: ClassVar[str] = "spread or aim"
    GAUGES: ClassVar[dict[str, Gauge]] = {
        "angle": Gauge("the slope", ("angle",), "\u00b0", AGREED, has_luck=False),
        "distance": Gauge("the distance", ("distance",), "mm", 1, 0.03),
        "topples": Gauge("how often it topples", ("topples",)),
    }

    piece: str | None = None
    speed: Pace = 800.0
    spread: Spread = 0.15
    towards: Bearing = "east"
    aim: Aim = 3.0

    def check(self, scene: Scene) -> None:
        scene.subject(self.piece)

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        piece = scene.subject(self.piece)
        it = (piece.id,)

        def aftermath(run: Run) -> Trial:
            speed = math.hypot(*run.released[piece.id].velocity)
            topples = has_toppled(piece, run.pose(piece.id))
            fault = f"{piece.id} topples when flicked at {speed:.0f} mm/s" if topples else ""
            return Trial({"speed": speed, "topples": "yes" if topples else "no"}, fault)

        flick = Flick(
            piece=it, speed=self.speed, spread=self.spread, towards=self.towards, aim=self.aim
        )
        trial = measuring(
            (flick, Wait()), [Moved(piece=it)], scene, IMPACTS, rng, film, read_more=aftermath
        )
        # The slope leaves nothing to chance, so once is enough.
        return trial if number else structs.replace(trial, values=trial.values | self._slope(scene))

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        slope, distances = trials[0].values, numbers(trials, "distance")
        found = {
            "distance": figures.mean_of("Distance slid", trials, "distance", "mm"),
            "angle": figures.mean_of("Steepest slope held", trials[:1], "angle", "\u00b0"),
            "topples": figures.rate("Topples", [t.values["topples"] == "yes" for t in trials]),
        }
        goes = f"{slope['goes']} at" if slope["goes"] else "holds to"
        ends = []
        if distances:
            reach = dict.fromkeys(written(end(distances), "mm") for end in (min, max))
            ends.append(f"goes {' to '.join(reach)}")
        if unstopped := len(trials) - len(distances):
            ends.append(
                f"is still moving after {LONGEST:g} s in {unstopped} of {len(trials)} flicks"
            )
        answer = (
            f"On a slope, {scene.subject(self.piece).id} {goes} {found['angle']}. Flicked at about "
            f"{self.speed:g} mm/s it {', '.join(ends)}, and topples in {found['topples'].brief} of "
            "flicks."
        )
        doubts = {"angle": f"the slope, since {slope['doubt']}"} if "doubt" in slope else {}
        return Findings(answer, found).doubted(doubts)

    def _slope(self, scene: Scene) -> Values:
        """With all else held still, so that only this piece can go."""
        held = (structs.replace(piece, mobility="fixed") for piece in scene.loose)
        alone = scene.changed([*held, scene.subject(self.piece)])
        found = find_balance(alone, 1, self.towards, _STEEPEST, 0.05)
        if found.doubt:
            return {"angle": None, "goes": None, "doubt": found.doubt}
        borne, _, mishap = found.tilt or Limit(0, 0, found.fall)
        how = Values(goes=mishap and mishap.verb, angle_simulated=found.simulated)
        return figures.measured(bool(mishap), angle=borne) | how
