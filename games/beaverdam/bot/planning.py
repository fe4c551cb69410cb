"""How well the dams would hold, and where the banks on the hillside would send the water."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.model import Pose, Vec2

from ..rules.board import BUILDING_AREA, STAKE_LINE, VALLEY, WIDTH, Lane
from ..rules.components import TRUNKS, Size
from ..rules.state import Beaverdam

Flow = NDArray[np.float64]
"""Marbles, by where they are across the board."""

_ACROSS = np.arange(1 - WIDTH / 2, WIDTH / 2, 2)
_MARBLE = 6.5  # mm of radius
_PAST_THE_END = -3.0  # mm that a log bars, since it shifts, and marbles squeeze round it
_STRAYS = 0.17  # mm sideways, for each mm that a marble rolls down
_CARRIES_ON = 0.7  # the same, for one that has run off the end of a bank
_LEAST_SLANT = 0.2  # below which marbles gather on a log rather than run along it
_HOLD: dict[Size, tuple[float, float, float]] = {  # backed behind neither half, one, and both
    "small": (0.1, 0.3, 0.75),
    "medium": (0.25, 0.5, 0.9),
    "large": (0.62, 0.76, 0.98),
}
_A_BANK_STAYS = (0.6, 0.8, 0.95)
_OVER_THE_BRANCHES = 0.08  # the share that leaps a log whose branches point uphill
_PAST_THE_BRANCHES = 0.55  # the share that runs along such a log without lodging in them
_KEEPS_ITS_SPEED = 0.4  # the share that is still fast enough for a ramp after a bank
_LEAPS: dict[Size, float] = {"small": 0.35, "medium": 0.45, "large": 0.55}
_UNAIDED = 0.1  # the share that leaps a bare wall
_WEDGE_SENDS = 0.75


class Timber(NamedTuple):
    """A trunk, from its left end to its right. A stake's two ends are the same."""

    left: Vec2
    right: Vec2
    size: Size
    is_log: bool = False
    is_rough: bool = False
    """Whether its branches point uphill."""
    is_raised: bool = False
    """On logs or marbles, so that water may pass under it."""

    @property
    def y(self) -> float:
        return (self.left[1] + self.right[1]) / 2


def log_at(state: Beaverdam, tree: int, pose: Pose, is_raised: bool = False) -> Timber:
    foot, top = (pose.point((0, 0, z)) for z in (0, state.height(tree)))
    is_raised |= (foot[2] + top[2]) / 2 > 14
    left, right = sorted((foot[:2], top[:2]))
    is_rough = pose.direction((0, -1, 0))[1] > 0
    return Timber(left, right, state.trees[tree].size, True, is_rough, is_raised)


def all_timber(state: Beaverdam) -> list[Timber]:
    """The logs, and the standing trees that they might rest against."""
    logs = [log_at(state, n, tree.lies) for n, tree in enumerate(state.trees) if tree.lies]
    lowest = max(y for _, y in state.board.steering_holes.values())
    standing = state.standing().items()
    return logs + [Timber(at, at, state.trees[n].size) for n, at in standing if at[1] <= lowest]


def stretches(state: Beaverdam) -> list[Lane]:
    """The parts of the low edge that matter."""
    return [VALLEY] if state.options.scenario == "house" else state.board.lanes


def mastery(state: Beaverdam, built: Sequence[Timber], lane: int, flow: Flow) -> float:
    """The share of the water entering a lane that would go as its player wishes."""
    if state.has_wedges:
        return _WEDGE_SENDS * any(wedge.lane == lane for wedge in state.wedges)
    stretch, walls = stretches(state)[lane], state.board.lanes[lane]
    dam = [t for t in built if 0 < t.y < BUILDING_AREA and walls.left < t.left[0] < walls.right]
    inside = abs(_ACROSS - stretch.middle) < stretch.width / 2 - _MARBLE
    # A lone player's lane is too wide to dam, so it matters where the water will come.
    spots, weights = _ACROSS[inside], flow[inside] + 0.003 if state.players == 1 else None
    if state.options.scenario == "ramp":
        return float(np.average(_leaping(spots, dam), weights=weights))
    leaks = np.ones_like(spots)
    for each in dam:
        if each.y > STAKE_LINE - 10:
            reach = _PAST_THE_END if each.is_log else _MARBLE + TRUNKS[each.size] / 2
            barred = (each.left[0] - reach <= spots) & (spots <= each.right[0] + reach)
            leaks[barred] *= 1 - _hold(each, dam)
    # A marble that is stopped once wanders along the dam, and may yet find a gap.
    return float((1 - np.average(leaks, weights=weights)) ** 2.5)


def _leaping(spots: Flow, dam: Sequence[Timber]) -> Flow:
    """Branches that point uphill throw marbles up, and anything above them is in the way."""
    leaps = np.full_like(spots, _UNAIDED)
    for each in sorted(dam, key=lambda each: each.y):
        under = (each.left[0] - 2 <= spots) & (spots <= each.right[0] + 2)
        sends = _LEAPS[each.size] * (each.is_rough and each.y < 40) * (1 - abs(each.y - 22) / 100)
        leaps[under] = sends * (not each.is_raised)
    return leaps


def _hold(timber: Timber, others: Sequence[Timber], noses: Sequence[Vec2] = ()) -> float:
    if not timber.is_log:
        return 1
    (left, left_y), (right, right_y) = timber.left, timber.right
    slope, behind = (right_y - left_y) / max(1, right - left), 26 if timber.is_rough else 34
    backed = {
        2 * x > left + right
        for x, y in (*noses, *(each.left for each in others if not each.is_log))
        if left + 4 < x < right - 4 and 0 < left_y + slope * (x - left) - y < behind
    }
    hold = _HOLD[timber.size][len(backed)] - _OVER_THE_BRANCHES * timber.is_rough
    if timber.y > BUILDING_AREA:  # struck at a slant, it is soon swung round
        hold *= _A_BANK_STAYS[len(backed)]
    elif abs(slope) > 0.3:  # the water runs along it, and off its end
        hold *= 0.5
    return hold * (not timber.is_raised)


def falling(marbles: NDArray[np.float64]) -> Flow:
    """How marbles that are let go from these x and y would come down to the hillside."""
    if not len(marbles):
        return np.zeros_like(_ACROSS)
    x, y = marbles[:, :1], marbles[:, 1:2]
    shares = np.exp(-(((_ACROSS - x) / (10 + _STRAYS * np.maximum(y - 260, 0))) ** 2) / 2)
    return np.asarray((shares / shares.sum(axis=1, keepdims=True)).sum(axis=0))


def reaching(state: Beaverdam, built: Sequence[Timber], flow: Flow) -> list[float]:
    """How much of a flow would reach each stretch, past the banks on the hillside."""
    noses = [(lane.right, BUILDING_AREA) for lane in state.board.lanes[:-1]]
    banks = (each for each in built if each.is_log and each.y > BUILDING_AREA)
    for bank in sorted(banks, key=lambda bank: -bank.y):
        (left, left_y), (right, right_y) = bank.left, bank.right
        turned = flow * ((left <= _ACROSS) & (right >= _ACROSS)) * _hold(bank, built, noses)
        flow = flow - turned
        way, (x, y) = (1, bank.right) if right_y < left_y else (-1, bank.left)
        is_steep = abs(right_y - left_y) > _LEAST_SLANT * (right - left)
        if is_steep and abs(x) < WIDTH / 2 - 2 * _MARBLE:
            lands = x + way * (8 + _CARRIES_ON * min(40, max(0, y - BUILDING_AREA)))
            spread = np.exp(-(((_ACROSS - lands) / 14) ** 2) / 2)
            runs_off = turned.sum() * (_PAST_THE_BRANCHES if bank.is_rough else 1)
            runs_off *= _KEEPS_ITS_SPEED if state.has_log_ramps else 1
            flow = flow + spread * (runs_off / max(1e-9, spread.sum()))
    totals = np.concatenate([[0], flow.cumsum()])
    return [float(totals[_bin(s.right)] - totals[_bin(s.left)]) for s in stretches(state)]


def _bin(x: float) -> int:
    return math.floor((x + WIDTH / 2) / 2 + 0.5)
