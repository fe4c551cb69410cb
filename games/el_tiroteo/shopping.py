"""How a bot spends its actions and its money in town."""

from .cards import BUILDINGS, ITEMS, kind_of
from .drought import queue_at_the_well
from .goods import HORSE, WATER, WOOD, cheapest, worth
from .outlook import rounds_left, spare_part, token_worth
from .paying import Pay, Sell, best_sale, sale_vp
from .people import ENEMIES
from .state import Tiroteo
from .station import Order
from .town import Act

PER_TURN = {"tools": 0.2, "mule": 0.1, "spurs": 0.04}
"""The VP that a lasting item earns."""


def rate_action(state: Tiroteo, ask: Act | Order, verb: str, what: str) -> float:
    seat, left = ask.seat, rounds_left(state)
    figure, spare = state.figures[seat], worth(spare_part(state, seat, state.purse(seat)))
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
    if kind in PER_TURN:
        return PER_TURN[kind] * left * (6 / figure.strength if kind == "mule" else 1)
    if kind == "bandages":
        return 0.4 * min(2, figure.hits)
    return 0.6 if kind == "dynamite" else 0.9 * (not figure.shots)


def _visit(state: Tiroteo, seat: int, kind: str, left: float) -> float:
    figure = state.figures[seat]
    gains = {
        "gunsmith": 0.9 * (not figure.shots),
        "doctor": 0.35 * figure.hits,
        "stable": token_worth(state, seat, HORSE) * (figure.room > 0),
        "sawmill": token_worth(state, seat, WOOD) * (figure.room > 0),
        "water-tower": 0.2 * (state.well < len(state.figures)),
        "hotel": 0.05,
        "telegraph": 0.5 * (not state.players[seat].plan and bool(state.free_lots())),
    }
    return gains[kind] * (left > 1)


def rate_tender(state: Tiroteo, ask: Pay | Sell, verb: str, what: str) -> float:
    purse = ask.purse(state)
    spare = spare_part(state, ask.seat, purse)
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
