"""A bot that fills its pack, cashes it in town, and shoots when the odds pay."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from tabletop.rules import Ask

from .asking import CHORES, parts
from .cards import BUILDINGS, ITEMS, kind_of
from .carrying import Drop
from .challenges import Ambush, Challenge, SlipAway
from .deaths import Arrest, Plead
from .drought import Vote, queue_at_the_well
from .goods import GOODS, HORSE, KINDS, WATER, WOOD, WORTH, cheapest, worth
from .harvest import Scout, Take, cell_of, needs, richest_haul
from .land import CELLS, DISTANCE, TOWN
from .outlook import TURN, fight, gunplay, if_holding_fire, mean_haul, stake, wood_wanted
from .paying import MOST_VP, Pay, Sell, best_sale, sale_vp
from .people import ENEMIES
from .shootout import Light, Reroll, Rob, named
from .state import GOAL, LAST_ROUND, Tiroteo
from .station import Order
from .town import Act
from .turns import Ride, horses_for

_TRIP = 1.7  # VP of a visit to town that only make up for the harvest missed
_PLAINLY_WORSE = 0.6
_PER_TURN = {"tools": 0.2, "mule": 0.1, "spurs": 0.04}


def rate_moves(state: Tiroteo, ask: Ask[Tiroteo], moves: Sequence[str]) -> list[float]:
    rate = _RATERS.get(type(ask))
    worths = [
        _chore(state, ask.seat, move)
        if move in CHORES
        else rate(state, ask, *parts(move))
        if rate
        else -_PLAINLY_WORSE * 2 * (move == "skip")
        for move in moves
    ]
    return [each if each > max(worths) - _PLAINLY_WORSE else -math.inf for each in worths]


def evaluate(state: Tiroteo, ask: Ask[Tiroteo]) -> list[float]:
    """Points, and most of what is carried. Whoever is still to move this round is a turn ahead."""
    order, price = state.turn_order(), state.rules.dollars_per_vp
    waiting = order[order.index(state.turn.seat) :] if state.turn else []
    weights = []
    for seat, (player, figure) in enumerate(zip(state.players, state.figures, strict=False)):
        standing = player.vp + 0.75 * stake(state, seat) + 0.7 * bool(player.plan)
        standing += TURN * ((seat in waiting) - figure.jail) - 0.15 * figure.hits
        if seat == ask.seat and isinstance(ask, Sell):
            standing += ask.paid / price
        weights.append(math.exp(standing / 3))
    return [weight / sum(weights) for weight in weights]


def _rounds_left(state: Tiroteo) -> float:
    if state.is_last_round:
        return 0
    return min(LAST_ROUND - state.round, (GOAL - max(state.scores())) / TURN)


def _chore(state: Tiroteo, seat: int, move: str) -> float:
    figure = state.figures[seat]
    if move == "use bandages":
        return 20 if figure.hits > 1 or figure.life == 1 else -9
    is_due = not figure.shots and (move != "load" or figure.room < 0)
    return 20 if is_due else -9


def _spare(state: Tiroteo, seat: int, purse: Sequence[int]) -> tuple[int, ...]:
    """Without the wood that is being saved to build with."""
    saved = wood_wanted(state, seat) if _rounds_left(state) > 2 else 0
    return tuple(max(0, count - saved * (kind == WOOD)) for kind, count in enumerate(purse))


def _cash(state: Tiroteo, seat: int) -> int:
    """The VP that a visit to town would bring."""
    goods, wanted, built = list(state.figures[seat].goods), wood_wanted(state, seat), 0
    if wanted and goods[WOOD] >= wanted:
        goods[WOOD] -= wanted
        built = state.rules.vp_per_building
    dollars = worth(goods if built else _spare(state, seat, goods))
    return built + sale_vp(state, dollars, "bank" if state.built("bank") else "post")


def _token(state: Tiroteo, seat: int, kind: int) -> float:
    is_needed = kind == WOOD and state.figures[seat].goods[WOOD] < wood_wanted(state, seat)
    return (WORTH[kind] + 1.5 * is_needed) / state.rules.dollars_per_vp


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
    return gain + shooting - horses * _token(state, seat, HORSE)


def _in_town(state: Tiroteo, seat: int) -> tuple[float, float]:
    cash, player = _cash(state, seat), state.players[seat]
    if cash and (_rounds_left(state) < 1 or player.vp + cash >= GOAL):
        return cash + TURN, cash
    has_offer = any(card in BUILDINGS for card in state.train)
    plans = 0.9 * (has_offer and not player.plan and bool(state.free_lots()))
    return max(cash - _TRIP, 0.2 * cash) + plans, TURN * bool(cash)


def _in_region(state: Tiroteo, seat: int, cell: int) -> tuple[float, float]:
    figure = state.figures[seat]
    room = min(figure.skill, max(0, figure.room + figure.goods[WATER] // 2))
    haul = mean_haul(figure.skill, tuple(state.regions[cell]), needs(figure), room)
    gain = sum(haul[kind] * _token(state, seat, kind) for kind in KINDS)
    has_enough = worth(_spare(state, seat, figure.goods)) >= MOST_VP * state.rules.dollars_per_vp
    gain *= 0.4 if figure.room <= 0 else 0.7 if has_enough else 1
    away = DISTANCE[TOWN][cell]
    is_stranded = away > figure.character.stats.speed + ("spurs" in figure.items)
    return gain * (_rounds_left(state) >= 1) - 0.6 * is_stranded - 0.01 * away, gain


def _challenge(state: Tiroteo, ask: Challenge, verb: str, what: str) -> float:
    target = state.playing(what)
    at_risk = _cash(state, ask.seat) if _rounds_left(state) < 1 else TURN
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
        return -ITEMS[kind_of(what)].price - 9 * (kind_of(what) in _PER_TURN)
    goods = state.figures[ask.seat].goods
    is_saved = what == "wood" and goods[WOOD] <= wood_wanted(state, ask.seat)
    return -WORTH[GOODS.index(what)] - 1.5 * is_saved


def _act(state: Tiroteo, ask: Act | Order, verb: str, what: str) -> float:
    seat, left = ask.seat, _rounds_left(state)
    figure, spare = state.figures[seat], worth(_spare(state, seat, state.purse(seat)))
    match verb:
        case "build" | "repair":
            return 10 + state.rules.vp_per_building
        case "sell":
            return sale_vp(state, spare, what or "post") or -1
        case "claim":
            return (1.6 - 0.1 * BUILDINGS[what].wood) * (bool(state.free_lots()) and left > 2) - 0.1
        case "buy":
            gain = _item(state, seat, kind_of(what), left)
            return gain - _cost(state, seat, ITEMS[kind_of(what)].price)
        case "visit":
            return _visit(state, seat, what, left) - _cost(state, seat, BUILDINGS[what].price)
        case "deal":
            is_dry = not any(state.train) and seat in queue_at_the_well(state)[state.well :]
            is_seeking = not state.players[seat].plan and bool(state.free_lots())
            return 0.5 * is_dry + 0.1 * is_seeking - 0.05
        case "post":
            who = state.playing(what)
            is_prey = who is not None and state.cast[what].faction in ENEMIES["Lawman"]
            return 0.4 / state.figures[who].life if who is not None and is_prey else -1
        case "expel":
            is_threat = state.cast[what].faction in ENEMIES[figure.faction] and not figure.shots
            return 0.9 * is_threat - _cost(state, seat, BUILDINGS["saloon"].price)
        case "pardon":
            return 0.5 * (what == figure.card) - _cost(state, seat, BUILDINGS["church"].price)
    return 0


def _cost(state: Tiroteo, seat: int, price: int) -> float:
    """Credit that is not spent is lost, so it costs little."""
    if not price:
        return 0.01
    tokens = cheapest(state.purse(seat), price)
    return (worth(tokens) - 0.8 * tokens[WATER]) / state.rules.dollars_per_vp


def _item(state: Tiroteo, seat: int, kind: str, left: float) -> float:
    figure = state.figures[seat]
    if figure.holding(kind) or left < 2:
        return 0
    if kind in _PER_TURN:
        return _PER_TURN[kind] * left * (6 / figure.strength if kind == "mule" else 1)
    if kind == "bandages":
        return 0.4 * min(2, figure.hits)
    return 0.6 if kind == "dynamite" else 0.9 * (not figure.shots)


def _visit(state: Tiroteo, seat: int, kind: str, left: float) -> float:
    figure = state.figures[seat]
    gains = {
        "gunsmith": 0.9 * (not figure.shots),
        "doctor": 0.35 * figure.hits,
        "stable": _token(state, seat, HORSE) * (figure.room > 0),
        "sawmill": _token(state, seat, WOOD) * (figure.room > 0),
        "water-tower": 0.2 * (state.well < len(state.figures)),
        "hotel": 0.05,
        "telegraph": 0.5 * (not state.players[seat].plan and bool(state.free_lots())),
    }
    return gains[kind] * (left > 1)


def _tender(state: Tiroteo, ask: Pay | Sell, verb: str, what: str) -> float:
    purse = ask.purse(state)
    spare = _spare(state, ask.seat, purse)
    if isinstance(ask, Pay):
        owed = ask.price - ask.paid
    else:
        aim = best_sale(state, ask.paid + worth(spare), ask.counter) or state.rules.dollars_per_vp
        owed = max(0, aim - ask.paid)
    tokens = cheapest(spare if worth(spare) >= owed else purse, owed)
    if verb == "done":
        return float(not owed)
    if what == "rest":
        return 2 * (tokens == ask.rest(state))
    return float(tokens[ask.names.index(what)] > 0)


def _reroll(state: Tiroteo, ask: Reroll, verb: str, what: str) -> float:
    return sum(-2 if face >= state.rules.lowest_hit else 1 for face in named(f"{verb} {what}"))


def _vote(state: Tiroteo, ask: Vote, verb: str, what: str) -> float:
    who = state.playing(what)
    if who is None or not state.is_player(who):
        return 0
    loss = stake(state, who)
    return -loss - 1 if who == ask.seat else loss * (1 + state.players[who].vp) / GOAL


_RATERS: dict[type, Callable[[Tiroteo, Any, str, str], float]] = {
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
    Act: _act,
    Order: _act,
    Pay: _tender,
    Sell: _tender,
    Vote: _vote,
}
