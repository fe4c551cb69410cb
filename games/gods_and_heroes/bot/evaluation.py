"""Each seat's chance of winning."""

from tabletop.rules import Ask, win_chances

from ..rules.battle import Sally, forces
from ..rules.deeds import Act, Levy
from ..rules.moving import Escort
from ..rules.state import WONDER_BLOCKS, Age
from .planning import Valuation
from .rating import rate_deed

_USUAL_DEED = 0.25


def evaluate(state: Age, ask: Ask[Age]) -> list[float]:
    """From the scores, and what cities, stocks and troops should add to them."""
    turns = min(state.tuning.rounds - state.round, WONDER_BLOCKS - len(state.wonder))
    worths = [float(score) for score in state.scores()]
    if state.phase == "play":
        for seat in state.order:
            worths[seat] += _promise(Valuation(state, seat))
        worths[ask.seat] += _still_to_come(Valuation(state, ask.seat), ask)
    return win_chances(worths, 3 + turns)


def _still_to_come(valuation: Valuation, ask: Ask[Age]) -> float:
    """From the rest of the turn, so that search can compare lines that stop part-way through it."""
    state = valuation.state
    worth = 0.0
    if isinstance(ask, Act | Escort):
        act = Act(ask.seat, ask.card)
        worth = max(rate_deed(valuation, act, act.parse(move)) for move in act.moves(state))
    elif isinstance(ask, Sally):
        hero = state.hero(ask.card)
        worth = valuation.attack(hero, ask.cell, forces(state, hero)[-1])
    elif isinstance(ask, Levy):
        worth = valuation.recruiting(state.hero(ask.card), state.hero(ask.card).cell)
    waiting = sum(hero.is_ready for hero in valuation.heroes) - isinstance(ask, Act | Escort)
    return worth + waiting * _USUAL_DEED * valuation.use


def _promise(valuation: Valuation) -> float:
    """The weights were fitted to the final leads of games between two greedy bots."""
    state, seat, stock = valuation.state, valuation.seat, valuation.player.stock
    cities = state.cities_of(seat)
    troops = min(12, sum(c.troops for c in cities) + sum(h.troops for h in valuation.heroes))
    metal = stock["silver"] + 2 * stock["gold"]
    income = 0.15 * sum(valuation.world.fertility[city.cell] for city in cities)
    stores = 0.65 * (troops + min(6, metal)) + 0.3 * min(10, stock["food"])
    stores += 0.05 * (min(10, stock["lumber"]) + min(12, stock["stone"]))
    upkeep = 2 * len(cities) + (state.capital(seat).seat == seat)  # cities change hands often
    block = min(1, stock["stone"] / state.tuning.wonder_stone) * min(1, metal / 2)
    danger = sum(valuation.danger(city.cell) for city in cities)
    later = income * valuation.turns_left + (stores - upkeep) * min(1, valuation.turns_left / 4)
    return later + 0.15 * troops + 0.8 * (block - danger)
