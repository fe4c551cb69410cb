"""What `strong` does at each question."""

import math
from collections.abc import Sequence

import numpy as np

from tabletop.rules import Ask

from ..rules.building import Build, ChooseAbility
from ..rules.buying import Buy, Upkeep, Use
from ..rules.sheet import SHEET
from ..rules.state import ROUNDS, Wheel
from ..rules.trade import ChoosePartner, MakeOffer, TradeWith
from ..rules.war import Attack, Commit
from .bargaining import best_bargain, next_in_offer
from .beam import best_root
from .futures import FIELDS, FOOD, LEVELS, PURSE, Forecast
from .rating import rate
from .spending import next_purchase
from .warfare import Strategist

_WIDTH = 128


def plan_moves(state: Wheel, ask: Ask[Wheel], moves: Sequence[str]) -> list[float]:
    """Leaves one move, since a tree search is too shallow to better it."""
    own = Strategist(state, ask.seat)
    if (best := _planned(own, ask, moves)) not in moves:
        best = max(moves, key=lambda move: rate(own, ask, move))
    return [0 if move == best else -math.inf for move in moves]


def _planned(own: Strategist, ask: Ask[Wheel], moves: Sequence[str]) -> str:
    """Empty where the quick rating will do."""
    state = own.state
    match ask:
        case Build() | ChooseAbility():
            return _building(Forecast(state, ask.seat), moves)
        case Buy():
            return _buying(own, ask, moves)
        case Upkeep() if state.round < ROUNDS:
            return _feeding(Forecast(state, ask.seat), moves)
        case ChoosePartner():
            partners = [
                move.partner for move in map(ask.parse, moves) if isinstance(move, TradeWith)
            ]
            bargain = best_bargain(own, partners)
            return f"trade {bargain.partner}" if bargain else ""
        case MakeOffer():
            return next_in_offer(own)
        case Attack() | Commit():
            return max(moves, key=lambda move: own.move_worth(ask.parse(move)))
    return ""


def _building(forecast: Forecast, moves: Sequence[str]) -> str:
    state, builds = forecast.state, forecast.builds()
    texts = []
    for verb, card, level, code in builds.names:
        if state.blank:
            texts.append(f"write {code}" if level == state.blank.level else "")
        elif verb == "upgrade":
            texts.append(f"upgrade {_to_upgrade(forecast, level - 1, code)}")
        else:
            texts.append(verb if card is None else f"play {card}")
    if not (legal := [n for n, text in enumerate(texts) if text in moves]):
        return ""
    changes = builds.changes[:, legal]
    rebate = 2 * state.under("renaissance") * (changes[PURSE] < 0)
    changes[PURSE] = 0 if state.blank else changes[PURSE] + rebate  # a blank is paid for
    roots = forecast.now() + changes
    provinces = roots[LEVELS : LEVELS + len(state.upkeeps)].sum(axis=0)
    roots[FOOD] += state.under("mild winter") * provinces - state.under("blight") * roots[FIELDS]
    forecast.play_round(roots, state.round)
    return texts[legal[best_root(forecast, builds, roots, _WIDTH)]]


def _feeding(forecast: Forecast, moves: Sequence[str]) -> str:
    state, row = forecast.state, forecast.realm.row
    if "pay" in moves and all(state.cards[card].live() for card in row):
        return "pay"
    roots = np.hstack([forecast.now() - forecast.province(card) for card in row] + [forecast.now()])
    roots[FOOD] += np.array([*map(state.upkeep, row), 0]) - state.due(forecast.seat)
    forecast.starve(roots, ROUNDS - state.round)
    texts = [*(f"drop {card}" for card in row), "pay"]
    legal = [n for n, text in enumerate(texts) if text in moves]
    return texts[legal[best_root(forecast, forecast.builds(), roots[:, legal], _WIDTH)]]


def _to_upgrade(forecast: Forecast, level: int, code: str) -> int | None:
    """Of those at this level, one that goes to war, or else the one with most to lose in a war."""
    cards = forecast.state.cards
    planner = Strategist(forecast.state, forecast.seat)

    def need(card: int) -> tuple[bool, float]:
        lines = cards[card].live().values()
        return any(SHEET[line].deed == "war" for line in lines), planner.defeat(
            card
        ) if lines else 0

    return max((n for n in forecast.realm.row if cards[n].level == level), key=need, default=None)


def _buying(own: Strategist, ask: Ask[Wheel], moves: Sequence[str]) -> str:
    """Trades and wars come first, since they bring gold."""
    state, by_code = own.state, {}
    for text in sorted(moves):
        if isinstance(move := ask.parse(text), Use):
            by_code[state.cards[move.card].lines[move.line]] = text
    if "1e" in by_code:
        bargain = best_bargain(own, state.clockwise(own.seat)[1:], SHEET["1e"].price)
        if bargain and bargain.worth > 0:
            return by_code["1e"]
    wars = [
        (own.declaration_worth(move.card, price := state.price(move.ability(state))), price, text)
        for text in moves
        if isinstance(move := ask.parse(text), Use) and move.ability(state).deed == "war"
    ]
    worth, price, war = max(wars, default=(0, 0, ""))
    if worth > 0 and price <= 1:
        return war
    purchase = next_purchase(Forecast(state, own.seat), by_code)
    return war if worth > 0 and purchase == "done" else purchase
