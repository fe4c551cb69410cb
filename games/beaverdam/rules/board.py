"""The board's measurements.

On the board, x runs right from the middle, y uphill from the low edge, and z up from its surface.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tabletop.model import Pose, Vec2

WIDTH = 320.0
LENGTH = 620.0
WALL_HEIGHT = 40.0
DIVIDER = 3.0
RAMP_WALL = 4.0
LOW_EDGE_HEIGHT = 52.0

BUILDING_AREA = LENGTH - 440
STAKE_LINE = LENGTH - 590
LOG_LINE = STAKE_LINE + 15.5
WEDGE_LINE = STAKE_LINE + 8
WEDGE_LENGTH = 60.0
WEDGE_HEIGHT = 25.0

PITCH = 20.0
"""Between neighbouring holes of the thicket. No marble passes between two trees so close."""
THICKET_ROWS = "abcdefghijklmno"
_TOP_ROW = 572.0


def _even_row(row: str, holes: int, y: float) -> dict[str, Vec2]:
    return {f"{row}{n + 1}": ((n + 0.5) * WIDTH / holes - WIDTH / 2, y) for n in range(holes)}


THICKET: dict[str, Vec2] = {
    f"{row}{n + 1}": ((n + (1 + down % 2) / 2) * PITCH - WIDTH / 2, _TOP_ROW - down * 17.3)
    for down, row in enumerate(THICKET_ROWS)
    for n in range(16 - down % 2)
}
"""The holes in which trees hold the ponds, in staggered rows."""
CLEARING = _even_row("p", 10, 288) | _even_row("q", 8, 250) | _even_row("r", 6, 212)
"""The holes below those, for stakes that steer."""

_LAKE_ROWS = {"a": (16, 390), "b": (12, 350), "c": (10, 310), "d": (8, 270), "e": (6, 230)}
FOREST = {hole: at for row, how in _LAKE_ROWS.items() for hole, at in _even_row(row, *how).items()}
"""The holes of the lake board, on which all the water waits behind row a."""

_MARBLES_IN_A_ROW = 18
_MARBLE_PITCH = 16.6


def mirror(hole: str) -> str:
    """On the lake board."""
    return f"{hole[0]}{_LAKE_ROWS[hole[0]][0] + 1 - int(hole[1:])}"


def marble_diameter(marble: int) -> float:
    return (12.0, 14.0, 16.0)[marble % 3]


@dataclass(frozen=True)
class Lane:
    left: float
    width: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @cached_property
    def holes(self) -> dict[str, Vec2]:
        count = round(self.width / 20)
        pitch = self.width / count
        return {f"s{n + 1}": (self.left + (n + 0.5) * pitch, STAKE_LINE) for n in range(count)}

    @cached_property
    def sites(self) -> dict[str, Vec2]:
        """An odd number, so that a log as long as the lane has a site in the middle."""
        count = 2 * round(self.width / 80) - 1
        pitch = self.width / (count + 1)
        return {str(n + 1): (self.left + (n + 1) * pitch, LOG_LINE) for n in range(count)}


VALLEY = Lane(-90, 180)
"""In House, the stretch of the low edge from which water runs to the house."""


@dataclass(frozen=True)
class Board:
    lane_count: int
    tilt: float
    marbles: int
    has_ponds: bool = False
    """Otherwise it is the lake board."""

    @cached_property
    def holes(self) -> dict[str, Vec2]:
        """All but the lanes'."""
        return THICKET | CLEARING if self.has_ponds else FOREST

    @cached_property
    def steering_holes(self) -> dict[str, Vec2]:
        return CLEARING if self.has_ponds else {h: at for h, at in FOREST.items() if h[0] != "a"}

    @property
    def ramp_wall_height(self) -> float:
        return 19.0 if self.has_ponds else 25.0

    @cached_property
    def lanes(self) -> list[Lane]:
        width = (WIDTH - DIVIDER * (self.lane_count - 1)) / self.lane_count
        return [Lane(n * (width + DIVIDER) - WIDTH / 2, width) for n in range(self.lane_count)]

    @cached_property
    def length(self) -> float:
        """Longer than usual if the marbles need it."""
        if self.has_ponds:
            return max(LENGTH, _TOP_ROW + 40 + math.ceil((self.marbles - 100) * 0.7))
        return max(LENGTH, math.ceil(self.slot(self.marbles - 1)[1] + 15))

    @cached_property
    def pose(self) -> Pose:
        return Pose.at(0, 0, LOW_EDGE_HEIGHT).turned(self.tilt, "x")

    @cached_property
    def axes(self) -> NDArray[np.float64]:
        """Its x, y and z as columns."""
        return np.transpose([self.pose.direction(a) for a in ((1, 0, 0), (0, 1, 0), (0, 0, 1))])

    def slot(self, number: int) -> Vec2:
        """A place in the lake. They are filled in staggered rows, up from row a."""
        row, along = divmod(number, _MARBLES_IN_A_ROW)
        # The last row is spread across the board, or the seats on the left would get more water.
        in_row = min(_MARBLES_IN_A_ROW, self.marbles - row * _MARBLES_IN_A_ROW)
        along = int((along + 0.5) * _MARBLES_IN_A_ROW / in_row)
        x = (along - (_MARBLES_IN_A_ROW - 1) / 2) * 17.2 + (-4.3, 4.3)[row % 2]
        return x, FOREST["a1"][1] + 16 + row * _MARBLE_PITCH * 0.87

    def lane_at(self, x: float) -> int:
        return sum(x > lane.right + DIVIDER / 2 for lane in self.lanes[:-1])
