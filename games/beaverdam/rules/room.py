"""Whether a stake, a log or a wedge fits at a place, seen square to the board.

Everything is taken as rows of small balls: x, y, z and a radius.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from tabletop.model import Pose, Rod, Vec2

from .board import (
    BUILDING_AREA,
    WALL_HEIGHT,
    WEDGE_LENGTH,
    WEDGE_LINE,
    WIDTH,
    Lane,
    marble_diameter,
)
from .components import BARE_TRUNK, TRUNKS
from .state import Beaverdam

Balls = NDArray[np.float64]

HIGHEST_LOG = WALL_HEIGHT + 5


class Forbidden(Exception):
    """Says which rule a placing breaks."""


class NoRoom(Forbidden):
    def __init__(self, obstacle: str) -> None:
        super().__init__(f"There is no room: {obstacle} (G3).")


def upright(state: Beaverdam, tree: int, hole: Vec2) -> Pose:
    return Pose.at(*hole, -TRUNKS[state.trees[tree].size] / 2)


def lying(state: Beaverdam, tree: int, site: Vec2, degrees: int, floor: float = 0) -> Pose:
    """Centred on the site, with its branches flat. At 0 degrees they point uphill."""
    middle = Pose.at(*site, floor + TRUNKS[state.trees[tree].size] / 2)
    # A ramp's bare foot is kept from the walls, along which most water runs, on both sides alike.
    way = -1 if state.has_log_ramps and site[0] < 0 else 1
    turned = middle.turned(90 * way, "y").turned(180, "x").turned(degrees)
    return turned @ Pose.at(0, 0, -state.height(tree) / 2)


def wedge_pose(lane: Lane) -> Pose:
    """Its origin is under the middle of its high edge."""
    return Pose.at(lane.middle, WEDGE_LINE, 0)


@lru_cache(maxsize=256)
def _own_balls(limbs: tuple[Rod, ...]) -> Balls:
    rows = []
    for rod in limbs:
        count = 2 + int(math.dist(rod.start, rod.end) / max(3, rod.diameter / 3))
        rows.append(
            np.linspace((*rod.start, rod.diameter / 2), (*rod.end, rod.diameter / 2), count)
        )
    return np.concatenate(rows)


def balls_of(limbs: tuple[Rod, ...], pose: Pose) -> Balls:
    balls = _own_balls(limbs).copy()
    axes = np.array([pose.direction((0, 1, 0)), pose.direction((0, 0, 1))])  # a tree has no x
    balls[:, :3] = balls[:, 1:3] @ axes + pose.position
    return balls


def touching(shape: Balls, others: Balls, within: float = 0) -> NDArray[np.bool_]:
    """For each of the others, whether it lies so near the shape, seen from above."""
    across, along = (others[:, axis, np.newaxis] - shape[:, axis] for axis in (0, 1))
    reach = others[:, 3, np.newaxis] + shape[:, 3] + within
    return np.asarray((across**2 + along**2 < reach**2).any(axis=1))


def marble_balls(state: Beaverdam) -> Balls:
    """In the order of `state.water`."""
    return _rows((x, y, 0, marble_diameter(marble) / 2) for marble, (x, y) in state.water.items())


def trunk_balls(state: Beaverdam, spots: dict[int, Vec2]) -> Balls:
    return _rows((x, y, 0, TRUNKS[state.trees[tree].size] / 2) for tree, (x, y) in spots.items())


def top_of(shape: Balls) -> float:
    return float((shape[:, 2] + shape[:, 3]).max())


def _rows(balls: Iterable[tuple[float, float, float, float]]) -> Balls:
    return np.array(list(balls), dtype=float).reshape(-1, 4)


def _wedge_balls(lane: Lane, pose: Pose) -> Balls:
    half = lane.width / 2 - 6
    xs, ys = np.linspace(-half, half, int(half / 3)), np.linspace(4, WEDGE_LENGTH - 4, 10)
    return _rows((*pose.point((x, y, 0)), 4) for x in xs.tolist() for y in ys.tolist())


class Room:
    """Everything that can be in the way on the board as it is now."""

    def __init__(self, state: Beaverdam) -> None:
        self._state = state
        self._marbles = marble_balls(state)
        self._trunks = trunk_balls(state, state.standing())
        self._wedges = [_wedge_balls(state.board.lanes[w.lane], w.lies) for w in state.wedges]
        self._logs = [
            balls_of(state.limbs(number), tree.lies)
            for number, tree in enumerate(state.trees)
            if tree.use == "log" and tree.lies
        ]

    def stake(self, tree: int, hole: Vec2) -> Pose:
        self._clear_of_everything(trunk_balls(self._state, {tree: hole}))
        return upright(self._state, tree, hole)

    def free_log(self, tree: int, lane: Lane, pose: Pose) -> None:
        """It is lowered on to any logs and marbles, so those are not in its way."""
        shape = balls_of(self._state.limbs(tree), pose)
        x, y, _, radius = shape.T
        if (abs(x) + radius > WIDTH / 2).any() or (y + radius > self._state.board.length).any():
            raise NoRoom("the log would lie across a wall")
        if (y < radius).any():
            raise NoRoom("the log would stick out past the low edge")
        is_beside = (x - radius < lane.left) | (x + radius > lane.right)
        if (is_beside & (y - radius < BUILDING_AREA)).any():
            raise Forbidden("No part of a log may lie in a rival's lane, or on its wall (G3).")
        self._clear_of_fixtures(shape)

    def would_lie_on_something(self, shape: Balls) -> bool:
        return any(touching(shape, other, -1).any() for other in (self._marbles, *self._logs))

    def log_at_site(self, tree: int, lane: Lane, site: Vec2, degrees: int) -> Pose:
        state = self._state
        shape = balls_of(state.limbs(tree), lying(state, tree, site, degrees))
        x, _, _, radius = shape.T
        if (x - radius).min() < lane.left or (x + radius).max() > lane.right:
            raise NoRoom("the log would not fit between the lane's walls")
        self._clear_of_fixtures(shape)
        _keep_clear(shape, [self._marbles], "a marble is in the way")
        floor = max([0, *(top_of(log) + 0.2 for log in self._logs if touching(shape, log).any())])
        top = floor + TRUNKS[state.trees[tree].size]
        if top > HIGHEST_LOG:
            raise NoRoom("the logs there are as high as the walls")
        if top > BARE_TRUNK - 10:
            stakes = [(n, each.pose) for n, each in enumerate(state.trees) if each.use == "stake"]
            crowns = [balls_of(state.limbs(n), pose) for n, pose in stakes if pose]
            _keep_clear(shape, crowns, "a stake's branches are in the way")
        return lying(state, tree, site, degrees, floor)

    def wedge(self, lane: Lane, site: Vec2) -> Pose:
        if abs(site[0] - lane.middle) > 1:
            raise NoRoom("the wedge is as wide as the lane, so it fits only at the middle site")
        self._clear_of_everything(_wedge_balls(lane, wedge_pose(lane)))
        return wedge_pose(lane)

    def _clear_of_everything(self, shape: Balls) -> None:
        self._clear_of_fixtures(shape)
        _keep_clear(shape, [self._marbles], "a marble is in the way")
        _keep_clear(shape, self._logs, "a log is in the way")

    def _clear_of_fixtures(self, shape: Balls) -> None:
        _keep_clear(shape, [self._trunks], "a tree stands there")
        _keep_clear(shape, self._wedges, "the wedge is in the way")


def room_of(state: Beaverdam) -> Room:
    """One serves for all the moves of a position."""
    return _room(msgspec.msgpack.encode(state))


@lru_cache(maxsize=4)
def _room(frozen: bytes) -> Room:
    return Room(msgspec.msgpack.decode(frozen, type=Beaverdam))


def _keep_clear(shape: Balls, others: Iterable[Balls], objection: str) -> None:
    if any(touching(shape, other).any() for other in others):
        raise NoRoom(objection)
