"""Will it stand, and through how much of a tilt or a bump?"""

import math
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Annotated, ClassVar, Literal

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.lab import figures
from tabletop.lab.balance import AGREED, find_balance, has_statics
from tabletop.lab.figures import (
    AT_LEAST,
    CANNOT_TELL,
    Figure,
    Findings,
    Trial,
    Values,
    borne,
    numbers,
    written,
)
from tabletop.lab.film import Film
from tabletop.lab.keys import COMPASS, Bearing, Distance
from tabletop.lab.limits import Structure, find_limit
from tabletop.lab.methods.base import Gauge, Method
from tabletop.lab.scene import Scene, scattered
from tabletop.tomlfiles import Angle, Between, Length

_UNITS = {"tilt": "\u00b0", "bump": "mm"}
_WITHIN = 0.1
_STRIDE = 1.5  # mm; a tower may ride out one bump and fall to a smaller
_CHECKED_TILT = 0.3  # degrees, to which a repeat has to find it
_CHECKED_BUMP = 0.08  # of the bump, to which a repeat has to find it
_WORTH_TELLING = 0.5  # mm of bedding in
_FILMED_BUMP = 1.05  # of the least that disturbs it


class Stability(Method, frozen=True):
    TRIALS: ClassVar[int] = 8
    SPREADS: ClassVar[dict[str, str]] = {
        "tilt": "tilt survived (degrees)",
        "bump": "bump survived (mm)",
    }
    CAVEAT: ClassVar[str] = (
        "Where a piece tips, the figures follow from shapes and masses and can be trusted. Where "
        "it slides, they are only as good as the friction. Real pieces are never quite flat."
    )
    TRIAL: ClassVar[str] = "set-up"
    CHANCES: ClassVar[str] = "misplacement"
    GAUGES: ClassVar[dict[str, Gauge]] = {
        "stands": Gauge(
            "whether it stands",
            ("stands", "least_tilt", "tilt", "least_bump", "bump", "statics", "shares"),
            has_luck=False,
        ),
        "tilt": Gauge("the tilt", ("least_tilt", "tilt"), "\u00b0", AGREED, has_luck=False),
        "bump": Gauge("the bump", ("least_bump", "bump"), "mm", 0.3, 0.1),
    }
    REPEATS_IN_FULL: ClassVar[bool] = False

    tests: tuple[Literal["tilt", "bump"], ...] = ("tilt", "bump")
    towards: tuple[Bearing, ...] = COMPASS
    """Trials take these in turn."""
    misplacement: Distance = 0.2
    shift: Annotated[Length, Between(0.5, 100)] = 2.0
    most_tilt: Annotated[Angle, Between(1, 80)] = 45.0
    most_bump: Annotated[Length, Between(1, 100)] = 25.0

    def check(self, scene: Scene) -> None:
        if not scene.loose:
            raise BadInput("every piece is locked, so nothing can fall")
        if not self.towards:
            raise BadInput("towards needs at least one direction")

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        return self._trial(scene, number, rng, film, None)

    def repeat(self, scene: Scene, number: int, rng: Random, before: Trial) -> Trial:
        return self._trial(scene, number, rng, None, before)

    def _trial(
        self, scene: Scene, number: int, rng: Random, film: Film | None, before: Trial | None
    ) -> Trial:
        """Given how it went before, it looks only near that bump, and less closely."""
        bump = next(iter(borne([before], "bump")), None) if before else None
        scene = scene.changed(
            structs.replace(p, pose=scattered(p.pose, self.misplacement, rng)) for p in scene.loose
        )
        towards = self.towards[number % len(self.towards)]
        values = Values(towards=towards)
        downhill = towards if "tilt" in self.tests else None
        within = _CHECKED_TILT if before else _WITHIN
        balance = find_balance(scene, self.shift, downhill, self.most_tilt, within)
        structure, fall, tilt, statics, _, simulated, doubt = balance
        if film:
            Structure(structs.replace(structure.scene, pieces=scene.pieces), self.shift).settle(
                film
            )
        if doubt and not tilt:
            return Trial(values | {"stands": CANNOT_TELL, "doubt": doubt}, doubt)
        if fall:
            values |= {"stands": "no", "first": str(fall)} | dict.fromkeys(self.tests, 0)
            return Trial(values, f"{fall} on a level table")
        values |= {"stands": "yes", "beds_in": _furthest(scene, structure.scene)}
        faults = []
        for test in dict.fromkeys(self.tests):
            attempt = partial(structure.tilt if test == "tilt" else structure.knock, towards)
            within = max(_WITHIN, _CHECKED_BUMP * (bump or 0))
            if test == "bump" or not (limit := tilt):
                limit = find_limit(attempt, self.most_bump, within, _STRIDE, bump)
            values |= figures.measured(bool(limit.mishap), **{test: limit.borne})
            if limit.mishap:
                values.setdefault("first", str(limit.mishap))
                amount = written(limit.too_much, _UNITS[test])
                faults.append(f"{limit.mishap} at a {test} of {amount} towards {_said(towards)}")
            if film:
                film.say(faults[-1] if limit.mishap else f"It bears the whole {test}")
                attempt(limit.too_much * (_FILMED_BUMP if test == "bump" else 1), film)
        if statics is not None:
            values["tilt_simulated"] = simulated
            values |= figures.measured(
                statics < self.most_tilt, statics=min(statics, self.most_tilt)
            )
        if doubt:
            values |= {"tilt": None, "doubt": doubt}
        return Trial(values, "; ".join(faults))

    def is_held_to_statics(self, scene: Scene) -> bool:
        return has_statics(scene)

    def different(self, trials: Sequence[Trial]) -> int:
        return len(trials) if self.misplacement else min(len(trials), len(self.towards))

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        found: dict[str, Figure] = {}
        for test in self.tests:
            amounts, unit = borne(trials, test), _UNITS[test]
            found[f"least_{test}"] = _least(f"Least {test} survived", trials, test, unit)
            found[test] = mean = figures.mean(f"Mean {test} survived", amounts, unit)
            if numbers(trials, test + AT_LEAST):
                found[test] = Figure(mean.label, mean.value, unit, low=mean.value)
        stood = [trial.values["stands"] == "yes" for trial in trials]
        found["stands"] = figures.rate("Stands on a level table", stood)
        if borne(trials, "statics"):
            found["statics"] = _least("Least tilt by static balance", trials, "statics", "\u00b0")
        firsts = [trial.values["first"] for trial in trials if "first" in trial.values]
        answer = self._answer(trials, found)
        findings = Findings(answer, found, "Which piece goes first", figures.rates(firsts))
        reasons: dict[str, str] = {}
        for number, values in reversed(list(enumerate((t.values for t in trials), start=1))):
            if doubt := values.get("doubt"):
                gauge = self.GAUGES["tilt" if values["stands"] == "yes" else "stands"]
                why = f"{gauge.subject}, since in trial {number} {doubt}"
                reasons |= dict.fromkeys(gauge.figures, why)
        return findings.doubted(reasons)

    def _answer(self, trials: Sequence[Trial], found: dict[str, Figure]) -> str:
        if falls := sum(trial.values["stands"] == "no" for trial in trials):
            answer = f"It falls by itself in {falls} of {len(trials)} trials."
        else:
            borne_by_all = [f"a {t} of {found[f'least_{t}']}" for t in self.tests]
            survives = f", and survives {' and '.join(borne_by_all)}" if self.tests else ""
            answer = f"It stands{survives}, in every trial."
        if (beds_in := max(numbers(trials, "beds_in"), default=0)) > _WORTH_TELLING:
            answer += f" It beds in by up to {written(beds_in, 'mm')}."
        if fault := max(trials, key=self.badness).fault:
            answer += f" At worst, {fault.partition('; ')[0]}."
        if not falls and (allowed := found.get("statics")):
            least = found["least_tilt"].value
            if least is not None and (allowed.value or 0) > least + AGREED:
                answer += f" A balance exists up to {allowed}, but friction does not find it."
        return answer

    def badness(self, trial: Trial) -> float:
        if trial.values["stands"] != "yes":
            return math.inf
        return -sum(borne([trial], self.tests[0])) if self.tests else 0


def _least(label: str, trials: Sequence[Trial], key: str, unit: str) -> Figure:
    least = min(borne(trials, key), default=None)
    return Figure(label, least, unit, low=None if numbers(trials, key) else least)


def _furthest(laid: Scene, rested: Scene) -> float:
    pairs = zip(laid.loose, rested.loose, strict=True)
    return max(solid_of(a.component).distance(a.pose, b.pose) for a, b in pairs)


def _said(bearing: Bearing) -> str:
    return f"the {bearing}" if isinstance(bearing, str) else f"{bearing:g}\u00b0"
