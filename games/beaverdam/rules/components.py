"""The trees, and their crooked shapes."""

import math
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Literal

from tabletop.model import Rod, Vec3

Size = Literal["small", "medium", "large"]
Habit = Literal["tapering", "stout", "bushy"]
"""Fast marbles leap a log that is thinner than they are, and ride up a close row of twigs."""

TRUNKS: dict[Size, float] = {"small": 10, "medium": 12, "large": 14}
HEIGHTS: dict[Size, float] = {"small": 50, "medium": 78, "large": 150}
BARE_TRUNK = 27.0
"""Nothing bends or branches below this, so that marbles meet only a round post."""

_TWIG_PITCH = 9.5
_MOST_RODS = 16  # beyond which a loose piece is slow to simulate


@lru_cache(maxsize=256)
def limbs(number: int, size: Size, height: float, bare: float, habit: Habit) -> tuple[Rod, ...]:
    """A tree standing on its origin, trunk first. All of it lies in the plane x = 0."""
    rng = Random(number)
    girth = TRUNKS[size]
    taper = 0.5 if habit == "tapering" else 0.1
    bends = 2 + int(height // 70)
    joints: list[Vec3] = [(0, 0, girth / 2), (0, 0, bare)]
    for n in range(1, bends + 1):
        rise = (n - (rng.uniform(0, 0.3) if n < bends else 0)) / bends
        lean = rng.uniform(0.6, 1) * (2 + height / 30) if n % 2 else rng.uniform(0, 0.8)
        lean *= habit != "bushy"  # a straight log rolls until its twigs slope down to the floor
        joints.append((0, -lean, bare + (height - girth * (1 - taper) / 2 - bare) * rise))
    girths = [girth * (1 - taper * (n / bends) ** 1.7) for n in range(bends + 1)]
    trunk = [Rod(a, b, d) for (a, b), d in zip(pairwise(joints), girths, strict=True)]

    def grow(start: Vec3, length: float, degrees: float, diameter: float) -> Rod:
        reach, rise = (length * f(math.radians(degrees)) for f in (math.cos, math.sin))
        return Rod(start, (0, start[1] - reach, min(start[2] + rise, height - diameter)), diameter)

    if habit == "bushy":
        count = min(_MOST_RODS - len(trunk), 1 + int((height - bare - 4) / _TWIG_PITCH))
        length, pitch = 18 + height * 0.14, (height - 10 - bare) / max(1, count - 1)
        twigs = (
            grow(
                (0, 0, bare + n * pitch),
                length * rng.uniform(0.92, 1.08),
                rng.uniform(8, 16),
                girth / 4,
            )
            for n in range(count)
        )
        return (*trunk, *twigs)

    branches = []
    for stem in trunk[1:-1]:
        share = rng.uniform(0.05, 0.4)
        _, y, z = (a + (b - a) * share for a, b in zip(stem.start, stem.end, strict=True))
        length = rng.uniform(0.8, 1.2) * (10 + height * 0.09)
        bough = grow((0, y, z), length, rng.uniform(12, 38), girth * 0.4)
        branches += [
            bough,
            grow(bough.end, length * rng.uniform(0.7, 1), rng.uniform(55, 85), girth * 0.26),
            grow(bough.end, length * rng.uniform(0.4, 0.7), rng.uniform(0, 25), girth * 0.19),
        ]
    return (*trunk, *branches)
