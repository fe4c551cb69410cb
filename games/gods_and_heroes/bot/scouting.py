"""The move that `strong` makes or, near the end, the few of different purpose that it tries."""

import math
from collections.abc import Sequence
from typing import Any

from tabletop.rules import Ask, shortlist

from ..rules.battle import Sally
from ..rules.components import WARLORD, Hero
from ..rules.deeds import Act
from ..rules.moving import Escort
from ..rules.settling import Capital
from ..rules.setup import Pick
from ..rules.state import Age
from ..rules.turn import Stay, Travel, Turn
from .foresight import Foresight
from .marching import March
from .planning import Valuation
from .rating import rate_moves, rate_site, rating

_TURNS_SEARCHED = 2  # the last ones, where playing on comes near enough to the end to tell
_DOUBT = 1.2  # points behind the best, within which a move is worth playing out
_ANOTHER_HERO = 0.3  # points off a move that only puts the heroes in another order


def plan_moves(state: Age, ask: Ask[Age], moves: Sequence[str]) -> list[float]:
    if isinstance(ask, Pick):
        heroes = (state.hero(move.split()[-1]) for move in moves)
        return _only_best([_worth_in_war(hero) for hero in heroes])
    if isinstance(ask, Capital):
        sites: list[Any] = [ask.parse(move) for move in moves]
        return _only_best([_worth_as_capital(state, site.cell) for site in sites])
    if state.phase != "play":
        return _only_best(rate_moves(state, ask, moves))
    valuation = Foresight(state, ask.seat)
    rate, parsed = rating(valuation, ask), [ask.parse(move) for move in moves]
    worths = [rate(move) for move in parsed]
    if valuation.turns_left >= _TURNS_SEARCHED or not isinstance(ask, Turn | Act | Escort | Sally):
        return _only_best(worths)
    if isinstance(ask, Turn):
        worths = _one_for_each_purpose(valuation, parsed, worths)
    return shortlist(worths, _DOUBT)


def _only_best(worths: list[float]) -> list[float]:
    """The first of any equals, which search could not tell apart."""
    best = worths.index(max(worths))
    return [0 if n == best else -math.inf for n in range(len(worths))]


def _worth_in_war(hero: Hero) -> float:
    return hero.tactics + 0.3 * (hero.ability == WARLORD) + 0.1 * (hero.speed + hero.diplomacy)


def _worth_as_capital(state: Age, cell: int) -> float:
    """A capital near the middle of the world has most in reach."""
    steps = state.world.steps_from(cell)
    nearest = min([14, *(steps[city.cell] for city in state.cities if city.is_capital)])
    around = sum(far <= 6 for far in steps.values())
    food = state.harvest(cell).count("food")
    return rate_site(state, cell) + 0.08 * around + 0.3 * food - 0.05 * nearest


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
