"""A worth for each move, in marbles: with an eye only to one's dam, or to steering as well."""

from collections.abc import Sequence

import numpy as np

from tabletop.rules import Ask

from ..rules.board import BUILDING_AREA, WIDTH
from ..rules.building import LayLog, Stake
from ..rules.room import balls_of, room_of, touching, trunk_balls
from ..rules.state import TREES_FOR_A_TEAM, Beaverdam
from ..rules.turn import Build, PullTree
from ..rules.water import lodged
from .evaluation import gains, in_time, lead, masteries, prospects, to_come, usefulness
from .planning import Timber, all_timber, falling, log_at, mastery, reaching

_JAMS_AFTER = 0.07  # marbles, for the square of each mm by which a gap is wider than one
_A_SPILL = 80  # what a marble that may lose a team its game counts for
_SOUND = 0.2  # the mastery of a dam that is worth steering water to
_READY = 0.85  # the mastery at which a team stops fearing the water
_PATIENCE = 0.6  # the share of a pond's worth that would come anyway, were it left


def rate_moves(state: Beaverdam, ask: Ask[Beaverdam], moves: Sequence[str]) -> list[float]:
    """Builds only dams."""
    return _rated(state, ask, moves, steers=False)


def plan_moves(state: Beaverdam, ask: Ask[Beaverdam], moves: Sequence[str]) -> list[float]:
    """Also lays banks and drives stakes on the hillside, where those would gain more."""
    return _rated(state, ask, moves, steers=True)


def is_steering(state: Beaverdam, ask: Ask[Beaverdam], move: str) -> bool:
    """Whether it builds on the hillside, above the lanes."""
    match ask.parse(move):
        case LayLog(y=y):
            return y > BUILDING_AREA
        case Stake(hole):
            return hole in state.board.steering_holes
    return False


def _rated(
    state: Beaverdam, ask: Ask[Beaverdam], moves: Sequence[str], steers: bool
) -> list[float]:
    outlook = _Outlook(state, ask.seat, steers)
    parsed = map(ask.parse, moves)
    if isinstance(ask, Build):
        return [round(outlook.build(ask, move), 3) for move in parsed]
    return [round(outlook.pull(m.hole), 2) if isinstance(m, PullTree) else 999 for m in parsed]


class _Outlook:
    def __init__(self, state: Beaverdam, seat: int, steers: bool) -> None:
        self._state, self._steers = state, steers and state.options.scenario != "catch-all"
        self._lane = 0 if state.is_team_game else seat
        self._room = room_of(state)
        self._built = all_timber(state)
        self._flow = to_come(state)
        self._mastered = masteries(state, self._built, self._flow)
        self._arriving = reaching(state, self._built, self._flow)
        self._lead = self._lead_with(self._arriving, self._mastered)

    def build(self, ask: Build, move: object) -> float:
        state = self._state
        if isinstance(move, Stake):
            at = move.spot(state, ask.seat)
            added = Timber(at, at, state.trees[ask.tree].size)
        elif isinstance(move, LayLog):
            if move.y > BUILDING_AREA and not self._steers:
                return -2
            pose = move.pose(state, ask)
            shape = balls_of(state.limbs(ask.tree), pose)
            added = log_at(state, ask.tree, pose, self._room.would_lie_on_something(shape))
        else:
            return 0
        built = [*self._built, added]
        if added.y > BUILDING_AREA:
            if not self._steers:
                return -1
            arriving = reaching(state, built, self._flow)
            gain = self._lead_with(arriving, self._mastered) - self._lead
            if state.options.scenario == "basic":  # a river would only break a weak dam
                gain *= min(1, self._mastered[self._lane] / _SOUND) ** 2
            # A stake at least slows a rival's water, or a threat to one's own lane.
            is_own = state.board.lane_at(added.left[0]) == self._lane
            slows = 0.01 * (is_own == (state.options.scenario not in ("basic", "ramp")))
            return gain + slows - 0.02 - 0.5 * added.is_log
        mastered = list(self._mastered)
        mastered[self._lane] = mastery(state, built, self._lane, self._flow)
        gain = self._lead_with(self._arriving, mastered) - self._lead
        gain += 2 * (mastered[self._lane] - self._mastered[self._lane])
        # A log that starts at a wall leaves room to lay another end to end with it.
        is_tidy = added.is_log and max(-added.left[0], added.right[0]) > WIDTH / 2 - 6
        is_wide = state.options.scenario == "catch-all"
        return gain * (1.3 if is_tidy and is_wide else 1) - 0.3 * added.is_log

    def pull(self, hole: str) -> float:
        tree = self._state.growing()[hole]
        return self._worth_of_timber(tree) + self._worth_of_water(tree)

    def _worth_of_timber(self, tree: int) -> float:
        state, lane = self._state, self._lane
        if state.is_team_game and state.built_in_area >= TREES_FOR_A_TEAM:
            return 0
        own, best = self._arriving[lane], in_time(state, [0], 1)[0]
        as_dam = 0.7 * own * max(0, best - self._mastered[lane])
        at_stake = sum(self._arriving) - own if state.options.scenario != "towns" else own
        as_bank = 0.2 * at_stake * best * self._steers
        return usefulness(state, tree) * max(as_dam, as_bank, 1)

    def _worth_of_water(self, tree: int) -> float:
        """What is gained by letting it go now, rather than leaving it for later."""
        state, lane = self._state, self._lane
        if not (count := self._released(tree)):
            return 0
        x, y = state.board.holes[state.trees[tree].home]
        arriving = reaching(state, self._built, falling(np.array([[x, y]])) * count)
        now = lead(gains(state, arriving, self._mastered), lane)
        later = lead(gains(state, arriving, in_time(state, self._mastered, 1)), lane)
        if state.is_team_game:
            is_ready = self._mastered[0] > _READY or state.built_in_area >= TREES_FOR_A_TEAM
            return count if is_ready else _A_SPILL * now * (0.3 if self._is_caught(x, y) else 1)
        worth = now - (_PATIENCE * later if state.players > 1 else later) + 0.1 * count
        return worth * (0.5 if self._is_caught(x, y) else 1)

    def _released(self, tree: int) -> float:
        """Marbles soon arch over a narrow gap."""
        state = self._state
        if not len(pond := lodged(state, [tree])):
            return 0
        standing = state.standing()
        x, y = standing.pop(tree)
        trunks = trunk_balls(state, standing)
        trunks = trunks[touching(pond, trunks, 6)]
        apart = np.hypot(trunks[:, 0] - x, trunks[:, 1] - y) - trunks[:, 3]
        sides = (apart[trunks[:, 0] < x], apart[trunks[:, 0] > x])
        gap = sum(
            side.min(initial=min(60, WIDTH / 2 + way * x))
            for side, way in zip(sides, (1, -1), strict=True)
        )
        return float(min((pond[:, 1] > y).sum(), 1 + _JAMS_AFTER * max(0, gap - 19) ** 2))

    def _is_caught(self, x: float, y: float) -> bool:
        """Whether a lower pond lies in the water's way."""
        holes = self._state.board.holes
        below = (holes[hole] for hole in self._state.growing())
        return sum(abs(other - x) < 30 and height < y - 40 for other, height in below) > 2

    def _lead_with(self, arriving: Sequence[float], mastered: list[float]) -> float:
        return lead(prospects(self._state, arriving, mastered), self._lane)
