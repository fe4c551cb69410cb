"""How `strong` buys: it lists the ways to spend the rest of its turn, and plays each on."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from ..rules.echoes import PRIZES
from ..rules.estimates import GOLD
from ..rules.sheet import COLOURS, SHEET
from ..rules.state import ROUNDS
from .beam import best_root
from .futures import FOOD, PRIZES_LEFT, PURSE, SCORE, Forecast, Futures

_ORDER = ("3c", "1c", "1d", "4d", "5d", "4e", "3f", "3e", "2f", "2e", "5c", "3d", "2g")
"""Goods are changed into gold before any is spent."""
_PRIZE_ROWS = range(PRIZES_LEFT, PRIZES_LEFT + len(COLOURS))
_WIDTH = 48
_MOST_WAYS = 2000
_SAFE = 0.02  # for a monument that is bought now, since a war may take its line


def next_purchase(forecast: Forecast, moves: Mapping[str, str]) -> str:
    """Given a legal move for each code that can be bought now."""
    state = forecast.state
    ways, firsts = _ways_to_spend(forecast, moves)
    if len(set(firsts)) == 1:
        return firsts[0]
    ways[FOOD] -= state.due(forecast.seat)
    forecast.starve(ways, ROUNDS - state.round)
    forecast.let_rivals_write(ways, state.round, before=False)
    if state.round < ROUNDS and state.echo_deck:
        tithes = sum(echo.effect == "tithe" for echo in state.echo_deck)
        ways[SCORE] -= tithes / len(state.echo_deck) * GOLD * ways[PURSE] / 2
    return firsts[best_root(forecast, forecast.builds(), ways, _WIDTH)]


def _ways_to_spend(forecast: Forecast, moves: Mapping[str, str]) -> tuple[Futures, list[str]]:
    """The realm after each, and the move with which each begins."""
    state = forecast.state
    unused = Counter[str]()
    for card in forecast.realm.row:
        for line, code in state.cards[card].live().items():
            unused[code] += SHEET[code].uses - state.used.count((card, line))
    ways, firsts = forecast.now(), ["done"]
    for code in _ORDER:
        last = [n for n, first in enumerate(firsts) if first != "done" or code in moves]
        for _ in range(unused[code]):
            after = _bought(forecast, ways[:, last], code)
            able = np.flatnonzero(after[[FOOD, PURSE, *_PRIZE_ROWS]].min(axis=0) >= 0)
            begun = [firsts[last[n]] for n in able]
            last = list(range(len(firsts), len(firsts) + len(able)))
            firsts += [moves[code] if first == "done" else first for first in begun]
            ways = np.hstack([ways, after[:, able]])
        if len(firsts) > _MOST_WAYS:
            worths = forecast.outlook(ways, max(1, ROUNDS - state.round))
            kept = np.argsort(-worths, kind="stable")[:_MOST_WAYS]
            ways, firsts = ways[:, kept], [firsts[n] for n in kept]
    return ways, firsts


def _bought(forecast: Forecast, ways: Futures, code: str) -> Futures:
    """With less than nothing of something, where it could not be bought or would earn nothing."""
    line = SHEET[code]
    food, gold = forecast.state.takings(line)
    ways[FOOD] += food
    ways[PURSE] += gold
    ways[SCORE] += line.monuments * (1 + _SAFE)
    if line.echo:
        rows = np.array([_PRIZE_ROWS[COLOURS.index(colour)] for colour in line.echo])
        richest = rows[ways[rows].argmax(axis=0)], np.arange(ways.shape[1])
        ways[SCORE] += forecast.prize * np.where(ways[richest] == len(PRIZES), *PRIZES[:2])
        ways[richest] -= 1
    return ways
