"""A bot that fills its pack, cashes it in town, and shoots when the odds pay."""

from collections.abc import Callable, Sequence
from typing import Any

from tabletop.rules import Ask, shortlist, win_chances

from .asking import CHORES, parts
from .buildings import NameBuilding
from .cards import BUILDINGS, ITEMS, kind_of
from .carrying import Drop
from .challenges import Ambush, Challenge, SlipAway
from .deaths import Arrest, Plead
from .drought import Vote
from .goods import GOODS, HORSE, KINDS, WATER, WOOD, WORTH, worth
from .harvest import Scout, Take, cell_of, needs, richest_haul
from .land import CELLS, DISTANCE, TOWN
from .outlook import (
    TURN,
    cash_value,
    fight,
    gunplay,
    if_holding_fire,
    mean_haul,
    rounds_left,
    spare_part,
    stake,
    token_worth,
    wood_wanted,
)
from .paying import MOST_VP, Pay, Sell
from .shootout import Light, Reroll, Rob, named
from .shopping import PER_TURN, rate_action, rate_tender
from .state import GOAL, Tiroteo
from .station import Order
from .town import Act
from .turns import NameCharacter, Ride, horses_for

_TRIP = 1.7  # VP of a visit to town that only make up for the harvest missed
_PLAINLY_WORSE = 0.6


def rate_moves(state: Tiroteo, ask: Ask[Tiroteo], moves: Sequence[str]) -> list[float]:
    rate = _RATERS[type(ask)]
    worths = (
        _chore(state, ask.seat, move) if move in CHORES else rate(state, ask, *parts(move))
        for move in moves
    )
    return shortlist(worths, _PLAINLY_WORSE)


def evaluate(state: Tiroteo, ask: Ask[Tiroteo]) -> list[float]:
    """Points, and most of what is carried. Whoever is still to move this round is a turn ahead."""
    order, price = state.turn_order(), state.rules.dollars_per_vp
    waiting = order[order.index(state.turn.seat) :] if state.turn else []
    standings = []
    for seat, (player, figure) in enumerate(zip(state.players, state.figures, strict=False)):
        standing = player.vp + 0.75 * stake(state, seat) + 0.7 * bool(player.plan)
        standing += TURN * ((seat in waiting) - figure.jail) - 0.15 * figure.hits
        if seat == ask.seat and isinstance(ask, Sell):
            standing += ask.paid / price
        standings.append(standing)
    return win_chances(standings, doubt=3)


def _chore(state: Tiroteo, seat: int, move: str) -> float:
    figure = state.figures[seat]
    if move == "use bandages":
        return 20 if figure.hits > 1 or figure.life == 1 else -9
    is_due = not figure.shots and (move != "load" or figure.room < 0)
    return 20 if is_due else -9


def _ride(state: Tiroteo, ask: Ride, verb: str, what: str) -> float:
    seat, cell, figure = ask.seat, CELLS[what], state.figures[ask.seat]
    horses, start = horses_for(state, seat, cell), figure.cell
    figure.cell = cell
    figure.goods[HORSE] -= horses
    gain, at_risk = _in_town(state, seat) if cell == TOWN else _in_region(state, seat, cell)
    shooting = gunplay(state, seat, at_risk)
    if cell == TOWN and figure.room <= 1:  # a full pack is worthless until the risk is run
        shooting = max(shooting, -0.6 * gain)
    figure.cell = start
    figure.goods[HORSE] += horses
    return gain + shooting - horses * token_worth(state, seat, HORSE)


def _in_town(state: Tiroteo, seat: int) -> tuple[float, float]:
    cash, player = cash_value(state, seat), state.players[seat]
    if cash and (rounds_left(state) < 1 or player.vp + cash >= GOAL):
        return cash + TURN, cash
    has_offer = any(card in BUILDINGS for card in state.train)
    plans = 0.9 * (has_offer and not player.plan and bool(state.free_lots()))
    return max(cash - _TRIP, 0.2 * cash) + plans, TURN * bool(cash)


def _in_region(state: Tiroteo, seat: int, cell: int) -> tuple[float, float]:
    figure = state.figures[seat]
    room = min(figure.skill, max(0, figure.room + figure.goods[WATER] // 2))
    haul = mean_haul(figure.skill, tuple(state.regions[cell]), needs(figure), room)
    gain = sum(haul[kind] * token_worth(state, seat, kind) for kind in KINDS)
    has_enough = (
        worth(spare_part(state, seat, figure.goods)) >= MOST_VP * state.rules.dollars_per_vp
    )
    gain *= 0.4 if figure.room <= 0 else 0.7 if has_enough else 1
    away = DISTANCE[TOWN][cell]
    is_stranded = away > figure.character.stats.speed + ("spurs" in figure.items)
    return gain * (rounds_left(state) >= 1) - 0.6 * is_stranded - 0.01 * away, gain


def _challenge(state: Tiroteo, ask: Challenge, verb: str, what: str) -> float:
    target = state.playing(what)
    at_risk = cash_value(state, ask.seat) if rounds_left(state) < 1 else TURN
    if target is None:
        return if_holding_fire(state, ask.seat, at_risk)
    return fight(state, ask.seat, target, at_risk)


def _scout(state: Tiroteo, ask: Scout, verb: str, what: str) -> float:
    faces, stock = state.trays[0].faces, state.regions[cell_of(state, ask.seat)]
    throws = [faces]
    if verb == "reroll":
        die = faces.index(int(what))
        throws = [[*faces[:die], face, *faces[die + 1 :]] for face in range(1, 7)]
    hauls = (richest_haul(throw, stock, needs(state.figures[ask.seat])) for throw in throws)
    return 3 * sum(WORTH[kind] for haul in hauls for kind in haul) / len(throws) - 0.1 * bool(what)


def _take(state: Tiroteo, ask: Take, verb: str, what: str) -> float:
    figure = state.figures[ask.seat]
    if what not in GOODS:
        return 10 if what == "all" else 0
    kind = GOODS.index(what)
    held = [each for each in KINDS for _ in range(figure.goods[each])]
    lost = WORTH[held[-figure.room]] if 0 <= -figure.room < len(held) else 9 * (figure.room <= 0)
    return WORTH[kind] - lost - 0.7 * bool(lost)


def _drop(state: Tiroteo, ask: Drop, verb: str, what: str) -> float:
    if what not in GOODS:
        return -ITEMS[kind_of(what)].price - 9 * (kind_of(what) in PER_TURN)
    goods = state.figures[ask.seat].goods
    is_saved = what == "wood" and goods[WOOD] <= wood_wanted(state, ask.seat)
    return -WORTH[GOODS.index(what)] - 1.5 * is_saved


def _reroll(state: Tiroteo, ask: Reroll, verb: str, what: str) -> float:
    return sum(-2 if face >= state.rules.lowest_hit else 1 for face in named(f"{verb} {what}"))


def _vote(state: Tiroteo, ask: Vote, verb: str, what: str) -> float:
    who = state.playing(what)
    if who is None or not state.is_player(who):
        return 0
    loss = stake(state, who)
    return -loss - 1 if who == ask.seat else loss * (1 + state.players[who].vp) / GOAL


_RATERS: dict[type, Callable[[Tiroteo, Any, str, str], float]] = {
    NameCharacter: lambda state, ask, verb, what: verb == "name",
    NameBuilding: lambda state, ask, verb, what: verb == "name",
    Ride: _ride,
    Challenge: _challenge,
    Ambush: lambda state, ask, verb, what: fight(state, ask.seat, ask.mover) if what else 0,
    SlipAway: lambda state, ask, verb, _: fight(state, ask.seat, ask.challenger) * (verb != "slip"),
    Light: lambda state, ask, verb, what: verb == "use",
    Reroll: _reroll,
    Rob: lambda state, ask, verb, what: WORTH[GOODS.index(what)],
    Arrest: lambda state, ask, verb, what: verb == "arrest",
    Plead: lambda state, ask, verb, what: verb == "bribe",
    Scout: _scout,
    Take: _take,
    Drop: _drop,
    Act: rate_action,
    Order: rate_action,
    Pay: rate_tender,
    Sell: rate_tender,
    Vote: _vote,
}
