"""The move that `strong` makes or, near the end, the few of different purpose that it tries."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, shortlist

from ..rules.battle import Sally
from ..rules.components import WARLORD, Hero
from ..rules.deeds import Act
from ..rules.moving import Escort
from ..rules.setup import Pick
from ..rules.state import Age
from ..rules.turn import Stay, Travel, Turn
from .foresight import Foresight
from .marching import March
from .planning import Valuation
from .rating import rate_moves, rating

_TURNS_SEARCHED = 2  # the last ones, where playing on comes near enough to the end to tell
_DOUBT = 1.2  # points behind the best, within which a move is worth playing out
_ANOTHER_HERO = 0.3  # points off a move that only puts the heroes in another order


def plan_moves(state: Age, ask: Ask[Age], moves: Sequence[str]) -> list[float]:
    if isinstance(ask, Pick):
        heroes = (state.hero(move.split()[-1]) for move in moves)
        return shortlist(map(_worth_in_war, heroes), 0)
    if state.phase != "play":
        return shortlist(rate_moves(state, ask, moves), 0)
    valuation = Foresight(state, ask.seat)
    rate, parsed = rating(valuation, ask), [ask.parse(move) for move in moves]
    worths = [rate(move) for move in parsed]
    if valuation.turns_left >= _TURNS_SEARCHED or not isinstance(ask, Turn | Act | Escort | Sally):
        best = worths.index(max(worths))
        return [0 if n == best else -math.inf for n in range(len(moves))]
    if isinstance(ask, Turn):
        worths = _one_for_each_purpose(valuation, parsed, worths)
    return shortlist(worths, _DOUBT)


def _worth_in_war(hero: Hero) -> float:
    return hero.tactics + 2 * (hero.ability == WARLORD) + 0.3 * hero.speed + 0.1 * hero.diplomacy


def _one_for_each_purpose(
    valuation: Valuation, moves: Sequence[object], worths: list[float]
) -> list[float]:
    marches = {hero.card: March(valuation, hero) for hero in valuation.heroes}
    kept, seen, first = list(worths), set(), ""
    for index in sorted(range(len(moves)), key=lambda index: -worths[index]):
        if isinstance(move := moves[index], Travel | Stay):
            march, first = marches[move.card], first or move.card
            cell = move.cell if isinstance(move, Travel) else march.hero.cell
            purpose = (move.card, march.purpose(cell))
            kept[index] -= math.inf if purpose in seen else _ANOTHER_HERO * (move.card != first)
            seen.add(purpose)
    return kept
