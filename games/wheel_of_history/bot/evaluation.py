"""Each seat's chance of winning."""

from tabletop.rules import Ask, win_chances

from ..rules.building import Build
from ..rules.state import ROUNDS, Wheel
from .prospects import Planner
from .rating import rate


def evaluate(state: Wheel, ask: Ask[Wheel]) -> list[float]:
    """Builds still to come in this round count as made, so that all seats are judged alike."""
    order = state.clockwise(state.first)
    waiting = order[order.index(ask.seat) :] if state.phase == "build" else []
    worths = []
    for seat, realm in enumerate(state.realms):
        planner = Planner(state, seat)
        worth = realm.monuments + planner.now + sum(map(planner.holding, realm.hand)) / 4
        if seat in waiting:
            build = ask if seat == ask.seat else Build(seat)
            worth += max(rate(planner, build, move) for move in build.moves(state))
        worths.append(worth)
    spread = 0.5 + 0.4 * (ROUNDS - state.round)
    return win_chances(worths, spread)
