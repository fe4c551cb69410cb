"""What physics must never do with the water."""

import numpy as np
from numpy.typing import NDArray

from tabletop.rules import CheckFailed, Reading

from ..rules.board import BUILDING_AREA, WALL_HEIGHT, Board
from ..rules.components import BARE_TRUNK, TRUNKS
from ..rules.keys import MarbleKey
from ..rules.state import Beaverdam
from ..rules.water import course, is_on_board, over_board

_DEEPEST_DENT = 2.0  # mm; pressed harder than this, a marble is on its way through


def check_water(state: Beaverdam, reading: Reading) -> None:
    board = state.board
    courses = {marble: course(board, reading, marble) for marble in state.in_play()}
    gone = {n for n, points in courses.items() if not is_on_board(board, *points[-1].tolist())}
    if gone != set(state.lost) or set(courses) - gone != set(state.water):
        raise CheckFailed("The marbles counted upstream, held and lost are not where they lie.")
    trunks = np.reshape(list(state.standing().values()), (-1, 2))
    for marble, points in courses.items():
        if len(points) == 1:
            continue  # it has not moved
        if _tunnels(board, points):
            raise CheckFailed("A marble passed through the board or a wall.")
        if _pierces(trunks, points):
            raise CheckFailed("A marble passed through a trunk.")
        # A marble that is caught in mid-impact may be deeper for an instant.
        is_settled = reading.at_rest and marble not in gone
        if is_settled and (depth := reading.overlap(str(MarbleKey(marble)))) > _DEEPEST_DENT:
            raise CheckFailed(f"A marble is sunk {depth:.1f} mm into something.")


def _pierces(trunks: NDArray[np.float64], points: NDArray[np.float64]) -> bool:
    """Whether the marble's very centre was ever inside a trunk."""
    rolling = points[(points[:, 2] > 0) & (points[:, 2] < BARE_TRUNK), np.newaxis, :2]
    return bool((np.linalg.norm(rolling - trunks, axis=2) < TRUNKS["small"] / 2).any())


def _tunnels(board: Board, points: NDArray[np.float64]) -> bool:
    """Whether it got from low on the board to somewhere that it could reach only over a wall."""
    x, y, z = points.T
    is_over = over_board(board, points)
    rolling = (is_over & (z > 0))[:-1] & (np.maximum(z[:-1], z[1:]) < WALL_HEIGHT / 2) & (y[1:] > 0)
    lanes = np.searchsorted([lane.right for lane in board.lanes[:-1]], x)
    changed_lane = (lanes[:-1] != lanes[1:]) & (y[:-1] < BUILDING_AREA - 10)
    return bool((rolling & (changed_lane | ~is_over[1:] | (z[1:] < 0))).any())
