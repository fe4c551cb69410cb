"""What each seat can expect to score."""

from collections.abc import Sequence

from tabletop.rules import Ask, win_chances

from ..rules.board import BUILDING_AREA
from ..rules.components import HEIGHTS
from ..rules.room import marble_balls
from ..rules.state import Beaverdam
from ..rules.water import lodged
from .planning import Flow, Timber, all_timber, falling, mastery, reaching

_A_FAIR_DAM = {"ramp": 0.35}
_MAY_MEND = 0.3  # how far a dam is expected to go towards a fair one before most water comes
_AT_RISK = 0.35  # the share of the water behind a dam that depends on its soundness


def masteries(state: Beaverdam, built: Sequence[Timber], flow: Flow) -> list[float]:
    return [mastery(state, built, lane, flow) for lane in range(state.board.lane_count)]


def in_time(state: Beaverdam, mastered: Sequence[float], mended: float = _MAY_MEND) -> list[float]:
    fair = _A_FAIR_DAM.get(state.options.scenario, 0.8)
    return [each + mended * max(0, fair - each) for each in mastered]


def to_come(state: Beaverdam) -> Flow:
    """The water that the trees still hold."""
    return falling(lodged(state, list(state.growing().values())))


def gains(state: Beaverdam, arriving: Sequence[float], mastered: Sequence[float]) -> list[float]:
    """By lane, what so much water would score. Where it is a threat, that is nothing at best."""
    is_threat = state.options.scenario not in ("basic", "ramp")
    return [water * (share - is_threat) for water, share in zip(arriving, mastered, strict=True)]


def prospects(state: Beaverdam, arriving: Sequence[float], mastered: list[float]) -> list[float]:
    """By lane, the change in the score from here on."""
    risk = _AT_RISK * (state.options.scenario != "ramp")
    coming = gains(state, arriving, in_time(state, mastered))
    lanes = zip(coming, state.held, mastered, strict=True)
    return [gain - risk * held * (1 - share) for gain, held, share in lanes]


def lead(values: Sequence[float], lane: int) -> float:
    rivals = [value for other, value in enumerate(values) if other != lane]
    return values[lane] - sum(rivals) / max(1, len(rivals))


def evaluate(state: Beaverdam, ask: Ask[Beaverdam]) -> list[float]:
    """Each seat's chance of winning. Some of the water may be on its way down."""
    built, scenario = all_timber(state), state.options.scenario
    pent, marbles = to_come(state), marble_balls(state)
    mastered = masteries(state, built, pent)
    expected = prospects(state, reaching(state, built, pent), mastered)
    if state.is_team_game:
        chance = 0.0 if state.is_failed else 1 / (1 - expected[0] / 3)
        return [chance] * state.players

    is_low = marbles[:, 1] < BUILDING_AREA
    loose = reaching(state, built, (falling(marbles[~is_low]) - pent).clip(0))
    for lane, gain in enumerate(gains(state, loose, mastered)):
        expected[lane] += gain * 0.8 + state.scores()[lane]
    if scenario == "basic":
        for lane in range(state.players):  # those that have entered a lane, but still roll
            inside = sum(state.board.lane_at(x) == lane for x in marbles[is_low, 0].tolist())
            expected[lane] += (inside - state.held[lane]) * (1 + mastered[lane]) / 2
    if state.target is not None:
        expected.append(state.target - (scenario == "towns") * state.marbles)
    return win_chances(expected, 2 + state.upstream / 8)[: state.players]


def usefulness(state: Beaverdam, tree: int) -> float:
    """Of a tree as a log, where 1 is the largest."""
    return float((HEIGHTS[state.trees[tree].size] / HEIGHTS["large"]) ** 1.5)
