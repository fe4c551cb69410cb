"""The strong choice in games of many dice, whose luck would drown a tree search.

The likeliest moves are each played on greedily with the same luck, so that what differs between
their results is mostly the move.
"""

import math
import time
from random import Random
from statistics import fmean, pstdev

from tabletop.bots.base import winners_share
from tabletop.match.public import View, trial_of
from tabletop.match.trial import TrialPosition
from tabletop.rules.steps import Ask, Chance

_CANDIDATES = 4
_CAUTION = 0.7  # standard errors by which a move has to beat the one rated best


def choose_by_rollouts(
    view: View, rng: Random, simulations: int, deadline: float, planned: list[str] | None = None
) -> str:
    """Among the first few `planned` moves, or else the best rated."""
    start, moves = trial_of(view), view.legal_moves()
    rng.shuffle(moves)
    candidates = (planned or start.imagined(rng).ranked(moves))[:_CANDIDATES]
    if len(candidates) == 1:
        return candidates[0]
    gains: dict[str, list[float]] = {move: [] for move in candidates}
    for _ in range(math.ceil(simulations / len(candidates))):
        luck = rng.getrandbits(64)
        results = [_result(start, move, view.seat, Random(luck)) for move in candidates]
        for move, result in zip(candidates, results, strict=True):
            gains[move].append(result - results[0])
        if time.monotonic() > deadline:
            break
    return max(candidates, key=lambda move: _cautious_mean(gains[move]))


def _cautious_mean(values: list[float]) -> float:
    return fmean(values) - _CAUTION * pstdev(values) / math.sqrt(len(values))


def _result(start: TrialPosition, move: str, seat: int, rng: Random) -> float:
    """The seat's share of the win, judged as its turn comes round, where positions compare best."""
    trial, game, ask = start.imagined(rng), start.game, start.steps[0]
    assert isinstance(ask, Ask)
    assert game.evaluate
    trial.play(ask, move)
    decisions = 0
    while trial.steps:
        question = trial.steps[0]
        if not isinstance(question, Ask):
            assert isinstance(question, Chance)
            trial.roll(question, rng)
            continue
        decisions += 1
        comes_round = question.seat == seat != ask.seat or trial.state.is_team_game
        if decisions >= game.lookahead * (1 if comes_round else 2):
            return game.evaluate(trial.state, question)[seat]
        ask = question
        trial.play(ask, trial.ranked(trial.moves(ask))[0])
    winners = trial.state.winners()
    return winners_share(trial.state, winners) * (seat in winners)
