"""How `strong` chooses each move."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, shortlist

from ..rules.dealings import Bargain, Consent, Respond, offer_of
from ..rules.proposals import Draft, undecided
from ..rules.state import Assembly
from ..rules.talks import ChangeSeats, Dealing, Promise, Raid, Talk, Want
from ..rules.timers import Clocked
from ..rules.voting import Vote
from .dealing import best_bundle, worth_of_deal, worth_of_raid, worth_of_seat
from .forecasting import Forecast
from .foresight import Foresight
from .rating import on_the_clock, rate_moves, step_of_draft, step_of_offer

_WORTH_ASKING = 0.3  # points
_WORTH_SAYING = 0.1
_MOST_REBUFFS = 2  # in a round, so that people are not pestered


def plan_moves(state: Assembly, ask: Ask[Assembly], moves: Sequence[str]) -> list[float]:
    return shortlist(_worths(state, ask, moves), 0)


def _worths(state: Assembly, ask: Ask[Assembly], moves: Sequence[str]) -> list[float]:
    match ask:
        case Clocked():
            return on_the_clock(state, ask, moves, plan_moves)
        case Talk():
            sight = Foresight(state, ask.seat)
            forecast = Forecast(sight)
            return [_worth_of_talk(sight, forecast, ask.parse(move)) for move in moves]
        case Vote() if ask.seat == state.floor:
            intended = "aye"
        case Vote():
            intended = Forecast(Foresight(state, ask.seat)).best_vote()
        case Draft() if undecided(state):
            intended = step_of_draft(state, Forecast(Foresight(state, ask.seat)).division())
        case Bargain():
            offer = best_bundle(Foresight(state, ask.seat), offer_of(state).to)[1]
            intended = step_of_offer(state, offer)
        case Respond():
            worth = worth_of_deal(Foresight(state, ask.seat), offer_of(state))
            intended = "accept" if worth > _WORTH_ASKING else "refuse"
        case Consent():
            worth = worth_of_seat(Foresight(state, ask.seat), ask.asker)
            intended = "accept" if worth >= 0 else "refuse"
        case _:
            intended = ""
    if intended not in moves:
        return rate_moves(state, ask, moves)
    return [float(move == intended) for move in moves]


def _worth_of_talk(sight: Foresight, forecast: Forecast, move: object) -> float:
    state, seat = sight.state, sight.viewer
    nation = state.nations[seat]
    if isinstance(move, Promise | Want):
        is_heard = state.window == "talks" and seat != state.floor
        if isinstance(move, Want):
            is_heard = is_heard and move.kind in state.board and not nation.want
        return forecast.worth_of_stance(move) - _WORTH_SAYING if is_heard else -math.inf
    if not isinstance(move, Dealing):
        return 0
    other = move.seat(state)
    if isinstance(move, Raid):
        return worth_of_raid(sight, other)
    if other in nation.rebuffs or len(nation.rebuffs) >= _MOST_REBUFFS:
        return -math.inf
    if isinstance(move, ChangeSeats):
        return worth_of_seat(sight, other) - _WORTH_ASKING
    return best_bundle(sight, other)[0] - _WORTH_ASKING
