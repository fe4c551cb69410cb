"""Where things lie: the arena in the middle, sheets at its corners, the workshop to the south."""

from tabletop.model import Pose, Vec2, Vec3, rectangle

from . import boards, sheets
from .blueprints import BLUEPRINTS
from .state import Bout

_SIDE, _END = 298.0, 166.0
SCOREBOARD = Pose.at(-_SIDE, 0, 0)
TRAY = Pose.at(_SIDE, 48, 0)
DICE_KEY = Pose.at(_SIDE, -56, 0)
SHOP = Pose.at(-78, -463, 0)
WORKBENCH = Pose.at(218, -408, 0)
TURNTABLE = WORKBENCH.moved(-36, -5, boards.THICKNESS).turned(-65)
_ON_THE_BENCH = Pose.at(218, -516, 0)
_CORNERS = ((-1, -1), (-1, 1), (1, 1), (1, -1))


def corners(centre: Vec2, size: Vec2) -> list[Vec3]:
    return [(x, y, 0) for x, y in rectangle(centre, size)]


RINGSIDE = corners((0, 0), (2 * _SIDE + sheets.SIZE[0], 432))
WORKSHOP = corners((0, -427), (590, 316))


def is_at_bench(state: Bout, seat: int) -> bool:
    return state.phase == "workshop" and seat == state.active


def sheet(state: Bout, seat: int) -> Pose:
    east, north = _CORNERS[seat]
    return _ON_THE_BENCH if is_at_bench(state, seat) else Pose.at(east * _SIDE, north * _END, 0)


def slot(state: Bout, seat: int, index: int) -> Pose:
    """On the surface of a sheet."""
    return sheet(state, seat).moved(*sheets.slot(index), sheets.THICKNESS)


def carried_wall(seat: int) -> Pose:
    east, north = _CORNERS[seat]
    return Pose.at(east * (_SIDE + 98), north * _END, 0)


def blueprint(name: str) -> Pose:
    return Pose.at(65.5 * (list(BLUEPRINTS).index(name) - 4), -304, 0)


def order(index: int) -> Pose:
    return DICE_KEY.moved(*boards.order_space(index), boards.THICKNESS)
