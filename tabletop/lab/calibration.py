"""Finds the friction and bounce with which the simulation gives what someone measured.

A slide angle gives the friction and a bounce height the bounce, each by its formula. Whatever is
left is searched for in the counts. Then the measurements are made again, in simulation.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from tabletop.common.errors import CheckFailed
from tabletop.geometry.resting import lowered
from tabletop.lab import figures
from tabletop.lab.experiment import Case
from tabletop.lab.figures import Figure
from tabletop.lab.measurements import Measured
from tabletop.lab.methods import Drop, Slide
from tabletop.lab.running import Runner
from tabletop.lab.scene import Scene, remade
from tabletop.model import Material
from tabletop.model.materials import material

Floats = NDArray[np.float64]
Pair = dict[str, float]
"""The friction and bounce between the piece and the surface."""

SEARCHED = {"friction": (0.1, 0.9), "bounce": (0.05, 0.75)}

_HIGHEST = {"friction": 3.0, "bounce": 1.0}  # that a material may have
_POINTS = {1: 12, 2: 5}  # along each axis, by how many are searched
_SHARE_AT_A_POINT = 4  # each point gets a quarter of the trials
_FINE = 81
_BLUR = 0.5  # of a step in the grid
_PLAUSIBLE = 3.84  # the deviance that bounds a 95% interval
_RAREST = 1e-3


@dataclass
class Calibration:
    measured: Measured
    fitted: dict[str, Figure]
    materials: dict[str, Material] = field(default_factory=dict)
    """The piece's and, if it had to change, the surface's, by their roles."""
    searched: list[str] = field(default_factory=list)
    deviance: Floats | None = None
    """How much worse than the best the counts fit, over the ranges searched."""
    checks: list[Case] = field(default_factory=list)


def calibrate(case: Case, measured: Measured, runner: Runner) -> Calibration:
    piece = case.scene.subject(measured.piece)
    piece = structs.replace(piece, pose=lowered(piece.component, piece.pose, []))
    scene = structs.replace(case.scene, pieces=(structs.replace(piece, joints=()),), variation=None)
    throws = structs.replace(case, scene=scene, method=structs.replace(case.method, piece=None))
    found = Calibration(measured, {})
    if measured.slide_angle:
        slopes = [math.tan(math.radians(angle)) for angle in measured.slide_angle]
        found.fitted["friction"] = figures.mean("Friction", slopes, "")
    if measured.drop_height:
        ratios = [math.sqrt(height / measured.drop_height) for height in measured.bounce_height]
        found.fitted["bounce"] = figures.mean("Bounce", ratios, "")
    if measured.counts and len(found.fitted) < len(SEARCHED):
        _search(found, throws, runner)
    fitted = _with_pair(scene, _pair(found))
    found.materials["piece"] = material(fitted.pieces[0].component.parts[0].material)
    if fitted.surface != scene.surface:
        found.materials["surface"] = fitted.surface
    if measured.slide_angle:
        found.checks.append(Case(Slide(), fitted, 1, case.seed, ("slide angle",)))
    if measured.drop_height:
        drop = Drop(height=measured.drop_height, wobble=0)
        found.checks.append(Case(drop, fitted, 1, case.seed, ("bounce height",)))
    if measured.counts:
        found.checks.append(structs.replace(throws, scene=fitted, settings=("counts",)))
    return found


def _pair(found: Calibration) -> Pair:
    return {key: figure.value or 0 for key, figure in found.fitted.items()}


def _with_pair(scene: Scene, pair: Pair) -> Scene:
    """The piece alone is changed to give the pair's value, unless no material could."""
    [piece], surface = scene.pieces, scene.surface
    own = {}
    for key, value in pair.items():
        under = getattr(surface, key)
        if not under or value**2 / under > _HIGHEST[key]:
            surface = structs.replace(surface, **{key: (under := round(value, 4))})
        own[key] = round(value**2 / under, 4) if under else 0
    piece = remade(piece, lambda part: structs.replace(material(part.material), **own))
    return structs.replace(scene, pieces=(piece,), surface=surface)


def _search(found: Calibration, throws: Case, runner: Runner) -> None:
    """Maximum likelihood, over a grid of simulations whose odds are blurred against noise."""
    keys = found.searched = [key for key in SEARCHED if key not in found.fitted]
    counts, known = found.measured.counts, _pair(found)
    points = _grid(keys, _POINTS[len(keys)])
    cases = [
        structs.replace(
            throws,
            scene=_with_pair(throws.scene, known | dict(zip(keys, point, strict=True))),
            trials=math.ceil(throws.trials / _SHARE_AT_A_POINT),
            seed=throws.seed + 1 + number,
        )
        for number, point in enumerate(points.tolist())
    ]
    tallies = [Counter(trial.values["face"] for trial in trials) for trials in runner.run(cases)]
    if runner.was_interrupted:
        raise (
            CheckFailed(f"{runner.fault}, so nothing was fitted")
            if runner.fault
            else KeyboardInterrupt
        )
    seen = np.array([[tally[side] for side in counts] for tally in tallies])
    shares = seen / np.maximum(1, seen.sum(axis=1, keepdims=True))
    fine = _grid(keys, _FINE)
    steps = (fine[:, None] - points) / np.ptp(points, axis=0) * (_POINTS[len(keys)] - 1)
    weights = np.exp(-(steps**2).sum(axis=2) / (2 * _BLUR**2))
    weights /= weights.sum(axis=1, keepdims=True)
    odds = np.maximum(_RAREST, weights @ shares)
    likelihood = np.log(odds / odds.sum(axis=1, keepdims=True)) @ list(counts.values())
    # The smoothed odds keep some noise, which widens the interval as fewer real throws would.
    simulated = seen.sum() / len(points) / (weights**2).sum(axis=1).mean()
    deviance = 2 * (likelihood.max() - likelihood) * simulated / (simulated + sum(counts.values()))
    # Blurring shifts odds that change quickly, so nothing within the blur of the best is ruled out.
    offsets = abs(fine - fine[deviance.argmin()]) / np.ptp(points, axis=0)
    is_blurred = (offsets * (_POINTS[len(keys)] - 1) <= _BLUR).all(axis=1)
    plausible = fine[(deviance < _PLAUSIBLE) | is_blurred]
    for key, best, values in zip(keys, fine[deviance.argmin()].tolist(), plausible.T, strict=True):
        found.fitted[key] = Figure(key.title(), best, "", float(values.min()), float(values.max()))
    found.deviance = deviance.reshape([_FINE] * len(keys))


def _grid(keys: Sequence[str], points: int) -> Floats:
    return np.array(list(itertools.product(*(np.linspace(*SEARCHED[k], points) for k in keys))))
