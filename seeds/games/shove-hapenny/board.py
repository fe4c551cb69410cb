"""The board's measurements, in millimetres, with y from its near edge."""

import math

from tabletop.model import Vec2

WIDTH, LENGTH, THICKNESS = 360, 500, 20
LANE = 135  # from the middle to each side line, beyond which the chalks are kept
FIRST_LINE, BED, LINE = 110, 32, 0.8
COIN, COIN_HEIGHT = 25.5, 1.7
START = 16
FRICTION = 0.2
FULL_STRENGTH = 450  # how far it sends a coin that meets nothing
_GRAVITY = 9810


def line(number: int) -> float:
    """Line 0 is the near side of the first bed."""
    return FIRST_LINE + BED * number


def bed_of(at: Vec2, beds: int) -> int | None:
    """The bed in which a coin lies clear of every line."""
    bed = math.floor((at[1] - FIRST_LINE) / BED)
    room = min(at[1] - line(bed), line(bed + 1) - at[1], LANE - abs(at[0]))
    return bed if 0 <= bed < beds and room >= (COIN + LINE) / 2 else None


def is_short(at: Vec2) -> bool:
    return at[1] + COIN / 2 < FIRST_LINE and abs(at[0]) < LANE


def is_dead(at: Vec2, beds: int) -> bool:
    return abs(at[0]) > LANE or at[1] > line(beds)


def strength_for(bed: int) -> float:
    """The percentage that sends a coin straight to the middle of a bed."""
    return 100 * (line(bed) + BED / 2 - START) / FULL_STRENGTH


def speed_at(strength: float) -> float:
    """Strength goes with distance rather than speed, which is easier to judge."""
    return math.sqrt(2 * FRICTION * _GRAVITY * FULL_STRENGTH * strength / 100)
