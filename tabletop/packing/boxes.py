"""A box's inner size, as people type it, and the usual sizes."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, shown
from tabletop.inputs import values
from tabletop.model import Vec3
from tabletop.tomlfiles.units import LENGTH

SHORTEST, LONGEST = 1.0, 2000.0  # mm

_TIMES = re.compile(r"\s*(?:[x\u00d7\u2715*;]|by)\s*", re.IGNORECASE)


class GameBox(NamedTuple):
    size: Vec3
    """Inside: its width, depth and height."""
    name: str = ""
    """Of a usual one."""

    def __str__(self) -> str:
        inside = written(self.size)
        return f"{self.name} box ({inside} inside)" if self.name else f"{inside} box"


USUAL = sorted(
    (
        GameBox((91, 66, 20), "tuck"),
        GameBox((135, 95, 25), "two-deck"),
        GameBox((125, 95, 45), "pocket"),
        GameBox((175, 125, 40), "small"),
        GameBox((195, 195, 45), "small square"),
        GameBox((225, 155, 55), "book"),
        GameBox((270, 185, 62), "medium"),
        GameBox((250, 250, 60), "medium square"),
        GameBox((305, 215, 70), "large"),
        GameBox((290, 290, 70), "large square"),
        GameBox((290, 290, 100), "deep square"),
        GameBox((420, 300, 95), "long"),
        GameBox((400, 290, 180), "crate"),
    ),
    key=lambda box: math.prod(box.size),
)


def read_box(typed: str | Sequence[float | str]) -> GameBox:
    """Three lengths, or the name of a usual box. A unit on the last serves for the others."""
    if isinstance(typed, str) and not any(map(str.isdigit, typed)):
        names = {box.name: box for box in USUAL}
        return names[meant(re.sub(r"(?i)\s*box\s*$", "", typed), names, "usual box called")]
    sides = _split(typed) if isinstance(typed, str) else list(typed)
    if len(sides) != 3:
        raise BadInput(
            f"a box takes a width, a depth and a height, as in 290x290x70, not {shown(typed)}"
        )
    try:
        measures = [
            values.measure(side) if isinstance(side, str) else (LENGTH.read(side), "")
            for side in sides
        ]
        shared = next((unit for _, unit in reversed(measures) if unit), "mm")
        width, depth, height = (n * LENGTH.factor(unit or shared) for n, unit in measures)
    except BadInput as error:
        raise BadInput(f"a side of the box {shown(typed)}: {error}") from None
    if not all(SHORTEST <= side <= LONGEST for side in (width, depth, height)):
        raise BadInput(
            f"each side of a box has to be from {SHORTEST:g} to {LONGEST:,g} mm, "
            f"unlike in {shown(typed)}"
        )
    return GameBox((round(width, 6), round(depth, 6), round(height, 6)))


def _split(typed: str) -> list[str]:
    typed = typed.strip().strip("()[]").replace("''", '"')
    ways = (_TIMES.split(typed), re.split(r",\s+", typed), typed.split(","))
    spaced = re.split(r"\s+(?=[\d.])", typed)
    return next((sides for sides in (*ways, spaced) if len(sides) > 1), [typed])


def mm(length: float) -> str:
    """To a tenth, unless that would make nothing of it."""
    return f"{round(length, 1 if abs(length) >= 0.1 else 3) + 0:g}"


def written(size: Sequence[float]) -> str:
    return " \u00d7 ".join(map(mm, size)) + " mm"
