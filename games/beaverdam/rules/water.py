"""How the water runs, and where it and the logs have got to."""

import math

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from tabletop.model import Vec3
from tabletop.rules import Reading, Settling

from .board import BUILDING_AREA, RAMP_WALL, WIDTH, Board
from .keys import HOUSE, MarbleKey, TreeKey, WedgeKey
from .room import Balls, balls_of, marble_balls, touching, trunk_balls
from .state import Beaverdam

FREE_RUN = 2.0
"""The seconds after which a growing drag stills any marbles that only rock to and fro."""
HOUSE_MAY_MOVE = 5.0

_REST_SPEED = 20.0  # mm/s; on the open slope, a marble is past this at once
_GENTLE = 15.0  # degrees, up to which marbles are slow enough for longer steps
_ROLLING = 20.0  # mm/s; a marble that only trembles in a pile is still held
_CLOSE = 2.0  # mm
_ON_THE_FLOOR = 8.0  # mm, for the foot of a log
_STIRRED = 24.0  # mm from the hole
_STIR = 300.0  # mm/s


def flowing(seconds: float) -> Settling:
    return Settling(
        seconds=seconds,
        until_rest=seconds > 0,
        steps_per_second=480,
        iterations=10,
        rest_speed=_REST_SPEED,
        rest_seconds=0.15,
        steadies=False,
    )


def waiting(state: Beaverdam) -> Settling:
    """No time passes."""
    return structs.replace(flowing(0), watch=(HOUSE,) * (state.options.scenario == "house"))


def running(state: Beaverdam, tree: int | None = None, jolt: Vec3 = (0, 0, 0)) -> Settling:
    """After this tree has been pulled or laid. With none, anything on the board may move."""
    marbles = {str(MarbleKey(marble)) for marble in state.in_play() if marble not in state.lost}
    logs = {str(TreeKey(n)) for n, each in enumerate(state.trees) if each.use == "log"}
    dozing = frozenset() if tree is None else _undisturbed(state, tree)
    # On the lake board, a save from version 1 of the rules may have marbles in mid-run.
    if marbles | logs <= dozing and state.ponds is not None:
        return waiting(state)
    settling = structs.replace(flowing(FREE_RUN), dozing=dozing, jolt=jolt)
    if state.ponds is not None and state.board.tilt <= _GENTLE:
        settling = structs.replace(settling, steps_per_second=360)
    if state.options.scenario == "house":  # spilt marbles lie on its shelf, and may be driven on
        return structs.replace(settling, dozing=dozing | {HOUSE}, watch=(HOUSE,))
    if state.ponds is None:
        return settling
    return structs.replace(settling, awake=frozenset(marbles | logs))  # the felt tray is slow


def stirring(state: Beaverdam, tree: int, way: int) -> dict[str, Vec3]:
    """The speeds with which a pulled tree, swept round the gap, sends off the marbles there."""
    board = state.board
    hole_x, hole_y = board.holes[state.trees[tree].home]
    speeds = {}
    for marble, (x, y) in state.water.items():
        if 0 < (apart := math.hypot(x - hole_x, y - hole_y)) < _STIRRED:
            across, up = (_STIR * part / apart for part in (x - hole_x, y - hole_y))
            speeds[str(MarbleKey(marble))] = board.pose.direction((-way * up, way * across, 0))
    return speeds


def _undisturbed(state: Beaverdam, tree: int) -> frozenset[str]:
    """All the marbles and logs but the tree itself, and those that it was holding up."""
    logs = {n: each.lies for n, each in enumerate(state.trees) if each.lies and n != tree}
    if state.short:  # they may have been leaning on marbles that have been lifted out
        logs = {n: lies for n, lies in logs.items() if lies.position[2] < _ON_THE_FLOOR}
    marbles = set(state.marble_order)
    if state.trees[tree].use == "pulled":
        trunk = trunk_balls(state, {tree: state.board.holes[state.trees[tree].home]})
        is_near = touching(trunk, marble_balls(state), 3 * _CLOSE)
        marbles -= {marble for marble, near in zip(state.water, is_near, strict=True) if near}
        shapes = {n: balls_of(state.limbs(n), lies) for n, lies in logs.items()}
        logs = {n: logs[n] for n in logs if not touching(trunk, shapes[n], 3 * _CLOSE).any()}
    return frozenset(map(str, [*map(MarbleKey, marbles), *map(TreeKey, logs)]))


def lies_clear(state: Beaverdam, log: int) -> bool:
    """Of every marble and every other log."""
    shapes = {n: balls_of(state.limbs(n), t.lies) for n, t in enumerate(state.trees) if t.lies}
    shape = shapes.pop(log)
    others = (marble_balls(state), *shapes.values())
    return shape[:, 1].min() > 0 and not any(touching(shape, o, _CLOSE).any() for o in others)


def lift_out(state: Beaverdam) -> None:
    """In Ramp, the marbles that lie in the lanes, where they would choke the ramps."""
    short = [marble for marble, (_, y) in state.water.items() if y < BUILDING_AREA]
    state.short += short
    state.water = {marble: at for marble, at in state.water.items() if marble not in short}
    state.held = [0] * state.board.lane_count


def lodged(state: Beaverdam, trees: list[int]) -> Balls:
    """The marbles that lie against these growing trees, or against others that do."""
    marbles = marble_balls(state)
    marbles = marbles[marbles[:, 1] > BUILDING_AREA]
    trunks = trunk_balls(state, {n: state.board.holes[state.trees[n].home] for n in trees})
    found = latest = touching(trunks, marbles, _CLOSE)
    while latest.any():
        latest = touching(marbles[latest], marbles, _CLOSE) & ~found
        found = found | latest
    return marbles[found]


def course(board: Board, reading: Reading, marble: int) -> NDArray[np.float64]:
    """The way that a marble went: a row of x, y and z in the board's frame for each moment.

    One that never moved has a single row.
    """
    track = reading.track(str(MarbleKey(marble)))
    if len(track) > 2 and track[1] == track[-1]:
        track = track[-1:]
    positions = np.array([pose.position for pose in track])
    return np.asarray((positions - board.pose.position) @ board.axes, dtype=float)


def over_board(board: Board, points: NDArray[np.float64]) -> NDArray[np.bool_]:
    x, y, _ = points.T
    return np.asarray((abs(x) < WIDTH / 2) & (y > -RAMP_WALL) & (y < board.length))


def is_on_board(board: Board, x: float, y: float, z: float) -> bool:
    """The tray reaches a little way under it."""
    return abs(x) < WIDTH / 2 and -RAMP_WALL < y < board.length and z >= 0


def survey(state: Beaverdam, reading: Reading) -> None:
    board, onto_board = state.board, state.board.pose.inverse()
    state.water, state.held = {}, [0] * board.lane_count
    for marble in state.in_play():
        name = str(MarbleKey(marble))
        x, y, z = onto_board.point(reading.pose(name).position)
        if is_on_board(board, x, y, z):
            state.lost.pop(marble, None)  # it may have bounced back, or ridden out on a log
            state.water[marble] = (round(x, 1), round(y, 1))
            if y < BUILDING_AREA and reading.speed(name) < _ROLLING:
                state.held[board.lane_at(x)] += 1
        elif marble not in state.lost:
            points = course(board, reading, marble)
            x, y, _ = points[over_board(board, points).argmin()].tolist()
            state.lost[marble] = board.lane_at(x) if y < 0 else None

    for number, tree in enumerate(state.trees):
        if tree.use == "log":
            tree.lies = onto_board @ reading.pose(str(TreeKey(number)))
    for wedge in state.wedges:
        wedge.lies = onto_board @ reading.pose(str(WedgeKey(wedge.lane)))
    if state.options.scenario == "house":
        marbles = (str(MarbleKey(marble)) for marble in state.marble_order)
        wet = not reading.touched(HOUSE).isdisjoint(marbles)
        state.house_is_safe &= not wet and reading.offset(HOUSE) < HOUSE_MAY_MOVE
