"""A calibration in words: what was fitted, whether it holds, and what to paste into a layout."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec import structs

from tabletop.lab import figures
from tabletop.lab.calibration import SEARCHED, Calibration
from tabletop.lab.figures import Findings, Trial, written
from tabletop.lab.measures.fairness import SIGNIFICANT
from tabletop.lab.sides import COCKED

_CLOSE_ANGLE = 0.5  # degrees
_CLOSE_HEIGHT = 0.05
_VAGUE = 0.6  # of the range searched
_KEPT = ("density", "friction", "sliding", "bounce", "drag", "colour", "finish", "gloss", "grain")


def summary(found: Calibration) -> str:
    values = ", and ".join(f"the {key} is {figure}" for key, figure in found.fitted.items())
    return " ".join([f"Between {found.measured.piece} and the surface, {values}.", *_doubts(found)])


def _doubts(found: Calibration) -> Iterator[str]:
    for key in found.searched:
        figure, (least, most) = found.fitted[key], SEARCHED[key]
        assert figure.low is not None
        assert figure.high is not None
        if figure.high - figure.low > _VAGUE * (most - least):
            better = "a slide_angle" if key == "friction" else "a bounce_height"
            yield f"The counts say little about {key}, so measure {better}."
        elif figure.value in (least, most):
            yield f"That {key} is at the end of the range searched, {least} to {most}."


def checked(found: Calibration, name: str, findings: Findings, trials: Sequence[Trial]) -> Findings:
    """A check's findings, set beside the measurement that it repeats."""
    measured = found.measured
    key = {"slide angle": "angle", "bounce height": "bounce", "counts": "bias"}[name]
    if doubt := findings.figures[key].doubt:
        return Findings(f"The lab cannot tell {doubt}.", {key: findings.figures[key]})
    if name == "counts":
        total = sum(measured.counts.values())
        # Both samples are noisy, so this is the test of two samples, against their pooled odds.
        faces = Counter(str(face) for trial in trials if (face := trial.values["face"]))
        pooled = Counter(measured.counts) + faces
        del pooled[COCKED]
        odds = {side: count / pooled.total() for side, count in pooled.items()}
        scale = pooled.total() / max(1, pooled.total() - total)
        counts = {side: count * scale for side, count in measured.counts.items()}
        chance = figures.chance_of_fit(counts, odds, len(found.searched))
        verdict = "agree" if chance >= SIGNIFICANT else "do not agree, so something else is at work"
        answer = (
            f"{total:,} real and {len(trials):,} simulated throws {verdict} (p = {chance:.2g})."
        )
        real = {side: count / total for side, count in measured.counts.items()}
        return structs.replace(findings, answer=answer, figures={}, expected=real)
    figure = findings.figures[key]
    wanted = fmean(measured.slide_angle if key == "angle" else measured.bounce_height)
    allowed = _CLOSE_ANGLE if key == "angle" else max(0.5, _CLOSE_HEIGHT * wanted)
    answer = f"Measured {written(wanted, figure.unit)}, and simulated {figure}."
    if (goes := trials[0].values.get("goes")) not in (None, "slides"):
        answer += (
            f" The piece {goes} before it can slide, so this angle does not give its friction."
        )
    elif abs((figure.value or 0) - wanted) > allowed:
        answer += " They do not agree, so do not rely on this value."
    return Findings(answer, {})


def as_toml(found: Calibration) -> str:
    lines = ['# Give the piece material = "fitted".']
    if "surface" in found.materials:
        lines.append('# Give the experiment surface = "fitted-surface".')
    for role, made_of in found.materials.items():
        lines.append("[material.fitted]" if role == "piece" else "\n[material.fitted-surface]")
        lines += (f"{key} = {json.dumps(getattr(made_of, key))}" for key in _KEPT)
        lines.append('source = "friction or bounce fitted to measurements"')
    return "\n".join([*lines, ""])
