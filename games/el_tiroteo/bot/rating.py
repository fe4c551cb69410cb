"""A quick worth for each move, in VP."""

from collections.abc import Sequence
from typing import Any

from tabletop.rules import Ask, Move, Write, shortlist

from ..rules.board import TOWN
from ..rules.buildings import Build, Expel, Repair, Visit
from ..rules.carrying import DropGood, DropItem
from ..rules.challenges import HoldFire, Shoot, ShootMover, Stand, draws_strangers
from ..rules.characters import ENEMIES
from ..rules.components import (
    BUILDINGS,
    HORSE,
    ITEMS,
    KINDS,
    WATER,
    WOOD,
    WORTH,
    cheapest,
    kind_of,
    worth,
)
from ..rules.death import Bribe, GoToJail, MakeArrest
from ..rules.drinking import CastVote, queue_at_the_well
from ..rules.harvesting import KeepHarvest, ScoutDie, TakeAll, TakeOne, needs, richest_haul
from ..rules.paying import CloseSale, Pay, PayRest, PayToken, Sell, best_sale, sale_vp
from ..rules.questions import LoadMetal, TownAction, UseItem
from ..rules.shootouts import RerollDice, Steal, UseDynamite
from ..rules.state import GOAL, Tiroteo
from ..rules.station import Deal, GetCard
from ..rules.town import OpenSale, PutUpPoster
from ..rules.turn import Go
from .evaluation import (
    TURN,
    cash_value,
    challenge,
    fight,
    if_holding_fire,
    plan_worth,
    premium,
    rounds_left,
    spare_part,
    stake,
    token_worth,
    wood_wanted,
)
from .riding import Rides

_PLAINLY_WORSE = 0.6
_PER_TURN = {"tools": 0.2, "mule": 0.1, "spurs": 0.04}
"""The VP that a lasting item earns."""


def rate_moves(state: Tiroteo, ask: Ask[Tiroteo], moves: Sequence[str]) -> list[float]:
    if isinstance(ask, Write):
        return shortlist((move != "skip" for move in moves), _PLAINLY_WORSE)
    rides = Rides(state, ask.seat)
    worths = (
        rides.worth(move) if isinstance(move, Go) else move_worth(state, ask, move)
        for move in map(ask.parse, moves)
    )
    return shortlist(worths, _PLAINLY_WORSE)


def move_worth(state: Tiroteo, ask: Any, move: Move[Tiroteo, Any]) -> float:
    seat = ask.seat
    figure = state.figures[seat]
    match move:
        case TownAction():
            return _action(state, seat, move)
        case UseItem("bandages"):
            return 20 if figure.hits > 1 or figure.life == 1 else -9
        case UseItem():
            return -9 if figure.shots else 20
        case LoadMetal():
            is_needed = figure.room < 0 or draws_strangers(state, seat)
            return 20 if not figure.shots and is_needed and not state.is_last_round else -9
        case GoToJail():  # with no turn left to miss, goods still break a tie
            return 2 * state.is_last_round
        case PayRest() | PayToken() | CloseSale():
            return tender(state, ask, move, spare_part(state, seat, ask.purse(state)))
        case TakeAll():  # it takes the dearest, though wood may be needed more
            return -9 if token_worth(state, seat, WOOD) > token_worth(state, seat, HORSE) else 10
        case TakeOne(kind):
            return _take(state, seat, kind)
        case Shoot():
            return challenge(state, seat, move.who(state), _at_risk(state, seat))
        case HoldFire():
            return if_holding_fire(state, seat, _at_risk(state, seat))
        case ShootMover():
            return fight(state, seat, ask.mover)
        case Stand():
            return fight(state, seat, ask.challenger)
        case RerollDice(faces):
            return sum(-2 if face >= state.rules.lowest_hit else 1 for face in faces)
        case ScoutDie(face):
            faces = tuple(state.trays[0].faces)
            die = faces.index(face)
            return (
                _hauls(state, seat, [(*faces[:die], n, *faces[die + 1 :]) for n in range(1, 7)])
                - 0.1
            )
        case KeepHarvest():
            return _hauls(state, seat, [state.trays[0].faces])
        case DropGood(kind):
            is_saved = kind == WOOD and figure.goods[WOOD] <= wood_wanted(state, seat)
            return -WORTH[kind] - 4 * is_saved
        case DropItem(card):
            return -ITEMS[kind_of(card)].price - 9 * (kind_of(card) in _PER_TURN)
        case Steal(kind):
            return WORTH[kind]
        case CastVote():
            return _vote(state, seat, move.who(state))
    return float(isinstance(move, UseDynamite | MakeArrest | Bribe))


def _at_risk(state: Tiroteo, seat: int) -> float:
    """What the mover forfeits by losing a shootout."""
    cash = cash_value(state, seat) * (state.figures[seat].cell == TOWN)
    is_decisive = rounds_left(state) < 1 or state.players[seat].vp + cash >= GOAL
    return cash if is_decisive else TURN


def _hauls(state: Tiroteo, seat: int, throws: Sequence[Sequence[int]]) -> float:
    stock = state.regions[state.cell_of(seat)]
    hauls = (richest_haul(throw, stock, needs(state.figures[seat])) for throw in throws)
    return 3 * sum(WORTH[kind] for haul in hauls for kind in haul) / len(throws)


def _take(state: Tiroteo, seat: int, kind: int) -> float:
    figure = state.figures[seat]
    spare = spare_part(state, seat, figure.goods)
    held = [each for each in KINDS for _ in range(spare[each])]
    lost = WORTH[held[-figure.room]] if 0 <= -figure.room < len(held) else 9 * (figure.room <= 0)
    return token_worth(state, seat, kind) * state.rules.dollars_per_vp - lost - 0.7 * bool(lost)


def _vote(state: Tiroteo, seat: int, who: int) -> float:
    if not state.is_player(who):
        return 0
    loss = stake(state, who)
    return -loss - 1 if who == seat else loss * (1 + state.players[who].vp) / GOAL


def _action(state: Tiroteo, seat: int, action: TownAction) -> float:
    left = rounds_left(state)
    figure = state.figures[seat]
    match action:
        case Build() | Repair():
            return 10 if wood_wanted(state, seat) else -1
        case OpenSale():
            spare = worth(spare_part(state, seat, state.purse(seat)))
            return sale_vp(state, spare, action.counter) or -1
        case GetCard("claim", card):
            is_ready = figure.goods[WOOD] >= BUILDINGS[card].wood
            return plan_worth(state, seat, card) * (3 if is_ready else 1) - 0.1
        case GetCard("buy", card):
            gain = _item(state, seat, kind_of(card), left)
            return gain - _cost(state, seat, ITEMS[kind_of(card)].price)
        case Visit(kind):
            return _visit(state, seat, kind, left) - _cost(state, seat, BUILDINGS[kind].price)
        case Deal():
            is_dry = not any(state.train) and seat in queue_at_the_well(state)[state.well :]
            return 0.5 * is_dry + 0.08 * _seeking(state, seat) - 0.05
        case PutUpPoster(card):
            who = state.playing(card)
            is_prey = state.cast[card].faction in ENEMIES["Lawman"]
            return 0.4 / state.figures[who].life if who is not None and is_prey else -1
        case Expel(card):
            is_threat = state.cast[card].faction in ENEMIES[figure.faction]
            is_threat &= draws_strangers(state, seat)
            return 0.9 * is_threat - _cost(state, seat, BUILDINGS["saloon"].price)
    return 0


def _seeking(state: Tiroteo, seat: int) -> float:
    """What finding a building card would be worth."""
    return premium(state) if state.free_lots() and not state.players[seat].plan else 0


def _cost(state: Tiroteo, seat: int, price: int) -> float:
    """Credit that is not spent is lost, so it costs little."""
    if not price:
        return 0.01
    tokens = cheapest(state.purse(seat), price)
    saved = max(0, tokens[WOOD] - spare_part(state, seat, state.purse(seat))[WOOD])
    return (worth(tokens) - 0.8 * tokens[WATER]) / state.rules.dollars_per_vp + 0.5 * saved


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
        "stable": token_worth(state, seat, HORSE) * (figure.room > 0),
        "sawmill": token_worth(state, seat, WOOD) * (figure.room > 0),
        "water-tower": 0.2 * (state.well < len(state.figures)),
        "hotel": 0.05,
        "telegraph": 0.25 * _seeking(state, seat),
        "church": 1,
    }
    return gains[kind] * (left > 1 or kind == "church")


def tender(
    state: Tiroteo, ask: Pay | Sell, move: PayRest | PayToken | CloseSale, spare: tuple[int, ...]
) -> float:
    """Paying from the spare part of the purse, if that is enough."""
    purse = ask.purse(state)
    if isinstance(ask, Pay):
        owed = ask.price - ask.paid
    else:
        aim = best_sale(state, ask.paid + worth(spare), ask.counter) or state.rules.dollars_per_vp
        owed = max(0, aim - ask.paid)
    tokens = cheapest(spare if worth(spare) >= owed else purse, owed)
    if isinstance(move, CloseSale):
        return float(not owed)
    if isinstance(move, PayRest):
        return 2 * (tokens == ask.rest(state))
    return float(tokens[ask.names.index(move.name)] > 0)
