"""Bots that look no further than their own move."""

import math
from collections.abc import Sequence
from random import Random

from tabletop.bots.base import Bot
from tabletop.common.errors import IllegalMove
from tabletop.match.public import Match, View, trial_of
from tabletop.rules.steps import Ask


class RandomBot(Bot):
    def _decide(self, view: View, deadline: float) -> str:
        return self._rng.choice(view.legal_moves())


class GreedyBot(Bot):
    """Takes the move that is best right now, breaking ties at random."""

    def _decide(self, view: View, deadline: float) -> str:
        moves = view.legal_moves()
        worths = rate_moves(view, self._rng)
        best = max(worths)
        return self._rng.choice([m for m, w in zip(moves, worths, strict=True) if w == best])


def rate_moves(view: View, rng: Random) -> Sequence[float]:
    """The legal moves' worths: by the game's own quick rating, or else by the lead they leave."""
    trial, moves = trial_of(view), view.legal_moves()
    if trial.game.rate_moves and isinstance(ask := trial.steps[0], Ask):
        trial.state.imagine(rng)  # far quicker than a sample, late in a long game
        return trial.game.rate_moves(trial.state, ask, moves)
    match = view.sample(rng)
    match.legal_moves()  # listed once, for every clone
    return [_lead_after(match.clone(), move, view.seat) for move in moves]


def _lead_after(match: Match, move: str, seat: int) -> float:
    try:
        match.play(move)
    except IllegalMove:
        return -math.inf
    scores = match.scores()
    lead = scores.pop(seat) - max(scores, default=0)
    if match.to_move is None and match.winners() == [seat]:
        return math.inf
    return lead - 1e6 * (match.to_move is None and seat not in match.winners())
