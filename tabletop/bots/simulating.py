"""The strong choice in games whose referee is physics, where a search would be far too slow."""

import math
import time
from contextlib import suppress
from random import Random

from tabletop.bots.base import winners_share
from tabletop.bots.simple import rate_moves
from tabletop.common.errors import IllegalMove
from tabletop.match.public import Match, View, referee_of
from tabletop.match.stage import Allowance
from tabletop.rules.steps import Ask

GLIMPSE = 1.5  # simulated seconds for each move that is tried

_LONGEST_TURN = 8  # moves


def choose_by_simulating(
    view: View, rng: Random, shortlist: int, deadline: float, plans: bool = True
) -> str:
    """Rank the moves by the game's own rating, and briefly simulate the best few.

    If it `plans`, that is `plan_moves` where the game has one. Once `time.monotonic()` passes the
    deadline, no further simulation is started.
    """
    match = view.sample(rng)
    ranked = _ranked(match, rng, plans)
    worths: dict[str, float] = {}
    for move in ranked:
        if len(worths) == shortlist or shortlist == 1 or time.monotonic() >= deadline:
            break
        try:
            worths[move] = _worth(_after_turn(match, move, rng), view.seat)
        except IllegalMove:
            continue
    return max(worths, key=worths.__getitem__, default=ranked[0])


def _ranked(match: Match, rng: Random, plans: bool = True) -> list[str]:
    """Best first, with ties in random order."""
    assert isinstance(match.to_move, int)
    moves, referee = match.legal_moves(), referee_of(match)
    if plans and match.game.plan_moves and isinstance(ask := referee.question, Ask):
        ratings = match.game.plan_moves(referee.state, ask, moves)
    else:
        ratings = rate_moves(match.view(match.to_move), rng)
    worths = dict(zip(moves, ratings, strict=True))
    rng.shuffle(moves)
    return sorted(moves, key=lambda move: -worths[move])


def _after_turn(match: Match, move: str, rng: Random) -> Match:
    """The move, and then the best-rated ones to the end of the seat's turn.

    That is when another seat is to move, or once time has passed, when the first question is back.
    """
    trial, allowance = match.clone(), Allowance(GLIMPSE)
    referee_of(trial).limit_physics(allowance)
    trial.play(move)
    for _ in range(_LONGEST_TURN):
        is_back = type(referee_of(trial).question) is type(referee_of(match).question)
        if trial.to_move != match.to_move or (is_back and allowance.seconds < GLIMPSE):
            break
        with suppress(IllegalMove):  # the refused move is then no longer on offer
            trial.play(_ranked(trial, rng)[0])
    return trial


def _worth(match: Match, seat: int) -> float:
    """The seat's chance of winning."""
    referee, evaluate = referee_of(match), match.game.evaluate
    ask, is_team_game = referee.question, referee.state.is_team_game
    if not isinstance(ask, Ask):
        winners = match.winners()
        return winners_share(referee.state, winners) * (seat in winners)
    if evaluate:
        return evaluate(referee.state, ask)[seat]
    scores = match.scores()
    lead = scores.pop(seat) - (0 if is_team_game else max(scores, default=0))
    return 0.5 + math.atan(lead) / math.pi
