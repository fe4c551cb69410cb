"""What each thing bears, in bands for colouring, and which things are loose."""

import bisect
import math
from dataclasses import dataclass

from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import Thing

BANDS = 6
"""The first is for next to nothing, and the others share the heaviest load equally."""

_SLIGHT = 0.15  # of its own weight, which counts as no load
_COVERED_WITHIN = 1.5  # mm
_LEAST_COVER = 2.0  # mm each way


@dataclass(frozen=True)
class Loads:
    grams: dict[str, float]
    bands: dict[str, int]
    tops: tuple[float, ...]
    """The most grams in each band after the first."""
    loose: frozenset[str]
    """They lie under another piece, and yet bear nothing."""


def loads_on(sandbox: Sandbox) -> Loads:
    """As the table's scales last read them. Locked things are left out."""
    read = sandbox.live.scales.grams if sandbox.live.scales else {}
    things = [t for t in sandbox.things.values() if t.piece.mobility == "loose"]
    grams = {thing.id: read.get(thing.id, 0) for thing in things}
    idle = {thing.id for thing in things if grams[thing.id] < _SLIGHT * thing.grams}
    step = _round_step(max((g for n, g in grams.items() if n not in idle), default=0) / (BANDS - 1))
    tops = tuple(step * n for n in range(1, BANDS)) if step else ()
    bands = {n: 0 if n in idle else 1 + bisect.bisect(tops[:-1], g) for n, g in grams.items()}
    loose = frozenset(name for name in idle if _is_covered(sandbox, sandbox.things[name]))
    return Loads(grams, bands, tops, loose)


def _is_covered(sandbox: Sandbox, thing: Thing) -> bool:
    (west, south, bottom), (east, north, top) = thing.extent
    inset = min(_LEAST_COVER, (east - west) / 3, (north - south) / 3)
    low, high = (
        (west + inset, south + inset, top),
        (east - inset, north - inset, top + _COVERED_WITHIN),
    )
    over = sandbox.among(sandbox.live.within(low, high))
    return any(other.extent[0][2] > (bottom + top) / 2 for other in over)


def _round_step(least: float) -> float:
    if least <= 0:
        return 0
    power = 10.0 ** math.floor(math.log10(least))
    return next(
        n * power for n in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10.001) if n * power >= least
    )
