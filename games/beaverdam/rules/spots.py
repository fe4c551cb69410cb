"""Where a log may be laid, and the few of those spots that are listed for bots."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from tabletop.model import Vec2

from .board import BUILDING_AREA, DIVIDER, LOG_LINE, VALLEY, WIDTH, Board, Lane
from .state import Beaverdam

Spot = tuple[int, int, int]
"""The x and y of a log's middle, and its angle."""

_EDGE = 6.0  # mm between a wall and the middle of a log, at least
_DAM_LINES = (round(LOG_LINE),)
_RAMP_LINES = (10, 24)
_OFF_THE_HOLES = 17.0  # mm from the line of two holes to a bank's trunk
_OVERHANG = 8.0  # mm, at least, of a bank past each of them
_ROOF_SLANT, _ROOF_HEIGHTS, _EAVES = 16, (32, 42), 22
_SHORT_OF_A_WALL, _PAST_A_WALL = 45.0, 30.0


@lru_cache(maxsize=32)
def open_ground(board: Board, lane: Lane) -> tuple[Vec2, ...]:
    """A player's own lane, and all the board above the lanes."""
    left, right, side = lane.left + _EDGE, lane.right - _EDGE, WIDTH / 2 - _EDGE
    mouth, top = BUILDING_AREA + _EDGE, board.length - _EDGE
    corners = [(left, _EDGE), (right, _EDGE)]
    corners += [(right, mouth), (side, mouth)] * (right < side - 1)
    corners += [(side, top), (-side, top)]
    return (*corners, *[(-side, mouth), (left, mouth)] * (left > 1 - side))


def likely_spots(state: Beaverdam, seat: int, tree: int) -> list[Spot]:
    length, lines = state.height(tree), _RAMP_LINES if state.has_log_ramps else _DAM_LINES
    dams = _across(state.lane_of(seat), length, lines)
    return list(dict.fromkeys([*dams, *_banks(state.board, length), *_roofs(state, seat, length)]))


def _roofs(state: Beaverdam, seat: int, length: float) -> Iterator[Spot]:
    """Logs above a rival's bank that slope the other way, and shed the water past its top end."""
    for number, tree in enumerate(state.trees):
        if tree.lies and tree.steers_for not in (None, seat) and not state.is_team_game:
            ends = (tree.lies.point((0, 0, along)) for along in (0, state.height(number)))
            low, (x, y, _) = sorted(ends, key=lambda end: end[1])
            way = 1 if x > low[0] else -1
            for above in _ROOF_HEIGHTS:
                middle = round(x + way * (_EAVES - length / 2)), round(y + above)
                yield (*middle, way * (180 - _ROOF_SLANT))


def _across(lane: Lane, length: float, lines: tuple[int, ...]) -> Iterator[Spot]:
    """From one wall of the lane to the other, with the branches uphill or down."""
    slack = (lane.width - length) / 2 - 1.5
    steps = max(1, round(slack / 18))
    for y in lines:
        for step in range(-steps, steps + 1):
            x = round(lane.middle + slack * step / steps)
            yield from ((x, y, 0), (x, y, 180))


@lru_cache(maxsize=32)
def _banks(board: Board, length: float) -> list[Spot]:
    """Slanting logs that end near the wall between two lanes, with two holes to back them."""
    noses = [(lane.right + DIVIDER / 2, BUILDING_AREA) for lane in board.lanes[:-1]]
    ends = [x for x, _ in noses] or [VALLEY.left, VALLEY.right]
    spots = []
    for high, (x, y) in product(
        board.steering_holes.values(), [*board.steering_holes.values(), *noses]
    ):
        across, down = x - high[0], high[1] - y
        apart, way = math.hypot(across, down), math.copysign(1, across)
        is_aimed = any(-_SHORT_OF_A_WALL < way * (x - end) < _PAST_A_WALL for end in ends)
        if is_aimed and 0.4 < down / max(1, abs(across)) < 1.2 and apart < length - 2 * _OVERHANG:
            cosine, sine = abs(across) / apart, down / apart
            back = length / 2 - min(2 * _OVERHANG, (length - apart) / 2)
            middle_x = round(x + way * (_OFF_THE_HOLES * sine - back * cosine))
            middle_y = round(y + _OFF_THE_HOLES * cosine + back * sine)
            slant = round(-way * math.degrees(math.asin(sine)))
            spots += [(middle_x, middle_y, slant), (middle_x, middle_y, slant + round(way) * 180)]
    return spots
