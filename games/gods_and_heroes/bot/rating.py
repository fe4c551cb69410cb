"""A worth for each move."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from tabletop.rules import Accept, Ask, Submit, Withdraw, shortlist

from ..rules.battle import Attack, LeadAttack, Sally
from ..rules.components import FORAGER, FOUNDER, STATS, WARLORD, WATER, Hero
from ..rules.costs import city_cost
from ..rules.deeds import (
    Act,
    Boat,
    Forage,
    Found,
    Levy,
    Recruit,
    Rest,
    Wonder,
)
from ..rules.gathering import DigForOre, Quarry, QuarryOne, Tribute
from ..rules.moving import Escort, Lead
from ..rules.negotiating import GIFTS, Court, Gift, Negotiate, Plead, chance_of
from ..rules.painting import Delegate, Paint
from ..rules.settling import Capital, Letter, Town
from ..rules.setup import Pick
from ..rules.state import NOBODY, YIELDS, Age
from ..rules.swapping import AskForResource, GiveResource, Partner, Reply, Swap
from ..rules.trading import Pay, Take, Trade
from ..rules.turn import OfferSwap, Stay, Travel, Turn
from ..rules.what_lasts import Raise
from .marching import March
from .planning import Valuation

_STAT_WORTHS = (0.6, 1.0, 0.9)
_CALLING_WORTHS = {FOUNDER: 0.5, FORAGER: 0.4, WARLORD: 0.6}
_DOUBT = 0.35
"""Search considers only the moves that are rated within so many points of the best."""

Rating = Callable[[Any], float]
"""Of a move of one of the question's kinds."""


def rate_moves(state: Age, ask: Ask[Age], moves: Sequence[str]) -> list[float]:
    is_play = state.phase == "play"
    rate = rating(Valuation(state, ask.seat), ask) if is_play else _rating_outside_play(state, ask)
    worths = [rate(ask.parse(move)) for move in moves]
    doubt = _DOUBT if isinstance(ask, Turn | Act | Escort | Sally) else 0
    return shortlist(worths, doubt)


def _rating_outside_play(state: Age, ask: Ask[Age]) -> Rating:
    match ask:
        case Paint():
            return lambda move: isinstance(move, Delegate)
        case Capital() | Town():
            return lambda move: rate_site(state, move.cell)
        case Letter():
            return lambda move: move.letter.lower() == state.players[ask.seat].name[0].lower()
        case Pick():
            return lambda move: _hero(state, ask.seat, move.card)
        case Raise():
            return lambda move: _upgrade(state.hero(move.card), move.stat)
    return lambda move: 0


def rate_site(state: Age, cell: int) -> float:
    world = state.world
    harvest = state.harvest(cell)
    room = sum(world.terrain[c] != WATER for c, n in world.steps_from(cell).items() if n <= 4)
    steps = [world.steps_from(city.cell)[cell] for city in state.cities if city.is_capital]
    return len(harvest) + 0.6 * len(set(harvest)) + 0.02 * room + 0.15 * min([9, *steps])


def _hero(state: Age, seat: int, card: str) -> float:
    hero = state.hero(card)
    is_new = all(other.ability != hero.ability for other in state.heroes_of(seat))
    doubts = sum(
        state.loyalty(hero.legend.letters, rival) for rival in state.order if rival != seat
    )
    stats = sum(worth * hero.stat(index) for index, worth in enumerate(_STAT_WORTHS))
    return stats + _CALLING_WORTHS[hero.ability] * (1 + is_new) - doubts / len(state.order)


def _upgrade(hero: Hero, stat: int) -> float:
    """Heroes grow in what they are good at, as long as they can keep up."""
    return 7.5 - hero.speed if STATS[stat] == "speed" else 1.6 + 0.5 * hero.stat(stat)


def rating(valuation: Valuation, ask: Ask[Age]) -> Rating:
    state = valuation.state
    match ask:
        case Turn():
            return _turn(valuation)
        case Act():
            return lambda move: rate_deed(valuation, ask, move)
        case Escort() | Sally():
            return _troops(valuation, ask)
        case Levy():
            hero = state.hero(ask.card)
            return lambda move: _levy(valuation, move.gained(state, hero), move.cost)
        case Quarry():
            return _quarry(valuation)
        case Tribute() | Take():
            return lambda move: _want(valuation, move.resource)
        case Pay():
            return lambda move: -_want(valuation, move.resource)
        case Court():
            return lambda move: _gift(valuation, ask, move)
        case Partner():
            return lambda move: state.players[move.partner(state)].stock[_wish(valuation)]
        case Swap():
            return _swap(valuation)
        case Reply():
            return lambda move: (_gain_from_offer(valuation) if move == Accept() else 0) - 6e-3
    return lambda move: 0


def _want(valuation: Valuation, kind: str) -> float:
    return valuation.prices[kind] - 1e-3 * valuation.player.stock[kind]


def _turn(valuation: Valuation) -> Rating:
    marches = {hero.card: March(valuation, hero) for hero in valuation.heroes if hero.is_ready}

    def rate(move: object) -> float:
        match move:
            case Travel(card, cell):
                return marches[card].at(cell)
            case Stay(card):
                return marches[card].at(marches[card].hero.cell) + 1e-3
            case OfferSwap():
                return 1 if not marches and _is_worth_swapping(valuation) else -math.inf
        return -math.inf if marches else 0

    return rate


def rate_deed(valuation: Valuation, ask: Act, move: object) -> float:
    hero = valuation.state.hero(ask.card)
    match move:
        case Found(cell):
            return valuation.founding(cell) - valuation.price(city_cost(valuation.state, hero))
        case Recruit():
            return valuation.recruiting(hero, hero.cell) - 1e-3
        case Boat():
            return 0.5 * valuation.use - 4 * valuation.prices["lumber"]  # from lumber to spare
        case Forage():
            return valuation.forage(hero, hero.cell)
        case Trade(cell):
            return valuation.trade(hero, valuation.cities[cell])
        case Negotiate(cell):
            return valuation.negotiation(hero, valuation.cities[cell])
        case Attack(cell):
            return valuation.attack(hero, cell, March(valuation, hero).escorts[-1])
        case Wonder():
            return valuation.block
    return 0 if isinstance(move, Rest) else -math.inf


def _troops(valuation: Valuation, ask: Escort | Sally) -> Rating:
    hero = valuation.state.hero(ask.card)
    march = March(valuation, hero)
    if isinstance(ask, Sally):
        origin = hero.cell
        targets = [ask.cell]
    else:
        origin = ask.origin
        near = (attack.cell for attack in Attack.candidates(valuation.state, ask))
        targets = [cell for cell in near if cell in march.targets and _is_open(valuation, cell)]

    def rate(move: Lead | LeadAttack) -> float:
        troops = move.troops
        battle = max((valuation.attack(hero, cell, troops) for cell in targets), default=0)
        readiness = 0.02 * troops * (hero.tactics - 0.5) + valuation.campaign(hero, troops)
        return max(0, battle) + readiness - march.exposure(troops, origin)

    return rate


def _is_open(valuation: Valuation, cell: int) -> bool:
    city = valuation.cities.get(cell)
    return not (city and city.is_capital and city.seat == NOBODY)


def _levy(valuation: Valuation, troops: int, cost: dict[str, int]) -> float:
    starves = valuation.sites and cost["food"] == valuation.player.stock["food"]
    return troops - 0.1 * cost["food"] - 1.1 * bool(starves)


def _quarry(valuation: Valuation) -> Rating:
    prices = valuation.prices
    ore = (3 * prices["iron"] + 2 * prices["silver"] + prices["gold"]) / 6
    return lambda move: {DigForOre(): ore, QuarryOne(): prices["stone"]}.get(move, 0)


def _gift(valuation: Valuation, ask: Court, move: Gift | Plead) -> float:
    if isinstance(move, Plead):
        return 0
    kind = move.metal
    stock = valuation.player.stock
    if ask.face - sum(worth * stock[metal] for metal, worth in GIFTS.items()) > 6:
        return -1
    gain = min(GIFTS[kind], ask.face - 1) * chance_of(6)
    return gain * valuation.prize(valuation.cities[ask.cell]) - valuation.prices[kind]


def _wish(valuation: Valuation) -> str:
    return max(YIELDS.values(), key=lambda kind: _want(valuation, kind))


def _glut(valuation: Valuation) -> str:
    return min(YIELDS.values(), key=lambda kind: _want(valuation, kind))


def _is_worth_swapping(valuation: Valuation) -> bool:
    """With a rival who has plenty of what the seat lacks, and lacks what it has plenty of."""
    wish = _wish(valuation)
    glut = _glut(valuation)
    own = valuation.player.stock
    return valuation.prices[wish] > 2 * valuation.prices[glut] and any(
        rival.stock[wish] >= own[wish] + 5 and own[glut] >= rival.stock[glut] + 5
        for rival in valuation.state.players
    )


def _swap(valuation: Valuation) -> Rating:
    wanted = (GiveResource(_glut(valuation)), AskForResource(_wish(valuation)))
    offer = valuation.state.offer
    is_even = offer is not None and len(offer.given) == len(offer.asked)
    return lambda move: 2 if move in wanted else isinstance(move, Submit if is_even else Withdraw)


def _gain_from_offer(valuation: Valuation) -> float:
    offer = valuation.state.offer
    assert offer is not None
    net = Counter(offer.given)
    net.subtract(offer.asked)
    return sum(valuation.prices[kind] * count for kind, count in net.items()) - 0.02
