"""Help for the bots: a worth for each move, and each seat's chance of winning."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from tabletop.rules import Ask, shortlist, win_chances

from .battle import Sally, forces
from .creation import Paint
from .dealings import GIFTS, Court, Partner, Pay, Reply, Swap, Take, chance_of
from .deeds import Levy, city_cost
from .draft import Pick
from .forms import WATER
from .gathering import Quarry, Tribute
from .heroes import FORAGER, FOUNDER, STATS, WARLORD
from .legends import Raise
from .marches import March
from .prospects import Prospects
from .rules import Act, Escort, Turn, deed_of
from .settlement import Capital, Letter, Town
from .state import NOBODY, WONDER_BLOCKS, YIELDS, Age
from .world import CELL_NAMED

_STAT_WORTHS = (0.6, 1.0, 0.9)
_CALLING_WORTHS = {FOUNDER: 0.5, FORAGER: 0.4, WARLORD: 0.6}
_USUAL_DEED = 0.25
_DOUBT = 0.35
"""Search considers only the moves that are rated within so many points of the best."""

Rating = Callable[[str], float]


def rate_moves(state: Age, ask: Ask[Age], moves: Sequence[str]) -> list[float]:
    rate = _rating(state, ask) if state.phase == "play" else _rating_outside_play(state, ask)
    worths = [rate(move) for move in moves]
    doubt = _DOUBT if isinstance(ask, Turn | Act | Escort | Sally) else 0
    return shortlist(worths, doubt)


def _rating_outside_play(state: Age, ask: Ask[Age]) -> Rating:
    match ask:
        case Paint():
            return lambda move: move == "auto"
        case Capital() | Town():
            return lambda move: _site(state, CELL_NAMED[move.split()[1]])
        case Letter():
            return lambda move: move[-1] == state.players[ask.seat].name[0].lower()
        case Pick():
            return lambda move: _hero(state, ask.seat, move.split()[1])
        case Raise():
            return lambda move: _upgrade(state, *move.split()[1:])
    return lambda move: 0


def _site(state: Age, cell: int) -> float:
    world, harvest = state.world, state.harvest(cell)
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


def _upgrade(state: Age, card: str, stat: str) -> float:
    """Heroes grow in what they are good at, as long as they can keep up."""
    hero, index = state.hero(card), STATS.index(stat)
    return 7.5 - hero.speed if stat == "speed" else 1.6 + 0.5 * hero.stat(index)


def _rating(state: Age, ask: Ask[Age]) -> Rating:
    prospects = Prospects(state, ask.seat)
    match ask:
        case Turn():
            return _turn(prospects)
        case Act():
            return lambda move: _deed(prospects, ask, move)
        case Escort() | Sally():
            return _troops(prospects, ask)
        case Levy():
            return lambda move: _levy(prospects, *ask.bargain(state, move))
        case Quarry():
            return _quarry(prospects)
        case Tribute() | Take():
            return lambda move: _want(prospects, move.split()[1])
        case Pay():
            return lambda move: -_want(prospects, move.split()[1])
        case Court():
            return lambda move: _gift(prospects, ask, move)
        case Partner():
            return lambda move: state.players[ask.partner(state, move)].stock[_wish(prospects)]
        case Swap():
            return _swap(prospects)
        case Reply():
            return lambda move: _gain_from_offer(prospects) * (move == "accept") - 1e-3 * len(move)
    return lambda move: 0


def _want(prospects: Prospects, kind: str) -> float:
    return prospects.prices[kind] - 1e-3 * prospects.player.stock[kind]


def _turn(prospects: Prospects) -> Rating:
    marches = {hero.card: March(prospects, hero) for hero in prospects.heroes if hero.is_ready}

    def rate(move: str) -> float:
        match move.split():
            case ["move", card, name]:
                return marches[card].at(CELL_NAMED[name])
            case ["stay", card]:
                return marches[card].at(marches[card].hero.cell) + 1e-3
            case ["swap"]:
                return 1 if not marches and _is_worth_swapping(prospects) else -math.inf
        return -math.inf if marches else 0

    return rate


def _deed(prospects: Prospects, ask: Act, move: str) -> float:
    state, hero = prospects.state, prospects.state.hero(ask.card)
    if not (meant := deed_of(move, hero)):
        return 0 if move == "rest" else -math.inf
    cell = meant[1]
    match move.split()[0]:
        case "found":
            return prospects.sites[cell] - prospects.price(city_cost(state, hero))
        case "recruit":
            return prospects.recruiting(hero, cell) - 1e-3
        case "forage":
            return prospects.forage(hero, cell)
        case "trade":
            return prospects.trade(hero, prospects.cities[cell])
        case "negotiate":
            return prospects.negotiation(hero, prospects.cities[cell])
        case "attack":
            return prospects.attack(hero, cell, March(prospects, hero).escorts[-1])
        case "wonder":
            return prospects.block
    return 0.5 * prospects.use - 4 * prospects.prices["lumber"]  # a boat, from lumber to spare


def _troops(prospects: Prospects, ask: Escort | Sally) -> Rating:
    hero = prospects.state.hero(ask.card)
    march = March(prospects, hero)
    if isinstance(ask, Sally):
        origin, targets = hero.cell, [ask.cell]
    else:
        origin, beside = ask.origin, prospects.world.neighbours[hero.cell]
        targets = [cell for cell in beside if cell in march.targets and _is_open(prospects, cell)]

    def rate(move: str) -> float:
        troops = int(move[-1])
        battle = max((prospects.attack(hero, cell, troops) for cell in targets), default=0)
        readiness = 0.02 * troops * (hero.tactics - 0.5)
        return max(0, battle) + readiness - march.exposure(troops, origin)

    return rate


def _is_open(prospects: Prospects, cell: int) -> bool:
    city = prospects.cities.get(cell)
    return not (city and city.is_capital and city.seat == NOBODY)


def _levy(prospects: Prospects, troops: int, cost: dict[str, int]) -> float:
    starves = prospects.sites and cost["food"] == prospects.player.stock["food"]
    return troops - 0.1 * cost["food"] - 1.1 * bool(starves)


def _quarry(prospects: Prospects) -> Rating:
    prices = prospects.prices
    ore = (3 * prices["iron"] + 2 * prices["silver"] + prices["gold"]) / 6
    return lambda move: {"mine": ore, "quarry": prices["stone"]}.get(move, 0)


def _gift(prospects: Prospects, ask: Court, move: str) -> float:
    if move == "plead":
        return 0
    kind, stock = move.split()[1], prospects.player.stock
    if ask.face - sum(worth * stock[metal] for metal, worth in GIFTS.items()) > 6:
        return -1
    gain = min(GIFTS[kind], ask.face - 1) * chance_of(6)
    return gain * prospects.prize(prospects.cities[ask.cell]) - prospects.prices[kind]


def _wish(prospects: Prospects) -> str:
    return max(YIELDS.values(), key=lambda kind: _want(prospects, kind))


def _glut(prospects: Prospects) -> str:
    return min(YIELDS.values(), key=lambda kind: _want(prospects, kind))


def _is_worth_swapping(prospects: Prospects) -> bool:
    """With a rival who has plenty of what the seat lacks, and lacks what it has plenty of."""
    wish, glut, own = _wish(prospects), _glut(prospects), prospects.player.stock
    return prospects.prices[wish] > 2 * prospects.prices[glut] and any(
        rival.stock[wish] >= own[wish] + 5 and own[glut] >= rival.stock[glut] + 5
        for rival in prospects.state.players
    )


def _swap(prospects: Prospects) -> Rating:
    wanted = (f"give {_glut(prospects)}", f"ask {_wish(prospects)}")
    offer = prospects.state.offer
    is_even = offer is not None and len(offer.given) == len(offer.asked)
    return lambda move: 2 if move in wanted else move == ("propose" if is_even else "cancel")


def _gain_from_offer(prospects: Prospects) -> float:
    offer = prospects.state.offer
    assert offer is not None
    net = Counter(offer.given)
    net.subtract(offer.asked)
    return sum(prospects.prices[kind] * count for kind, count in net.items()) - 0.02


def evaluate(state: Age, ask: Ask[Age]) -> list[float]:
    """From the scores, and what cities, stocks and troops should add to them."""
    turns = min(state.tuning.rounds - state.round, WONDER_BLOCKS - len(state.wonder))
    worths = [float(score) for score in state.scores()]
    if state.phase == "play":
        for seat in state.order:
            worths[seat] += _promise(Prospects(state, seat))
        worths[ask.seat] += _still_to_come(Prospects(state, ask.seat), ask)
    return win_chances(worths, 2 + 0.5 * turns)


def _still_to_come(prospects: Prospects, ask: Ask[Age]) -> float:
    """From the rest of the turn, so that search can compare lines that stop part-way through it."""
    state, worth = prospects.state, 0.0
    if isinstance(ask, Act | Escort):
        act = Act(ask.seat, ask.card)
        worth = max(_deed(prospects, act, move) for move in act.moves(state))
    elif isinstance(ask, Sally):
        hero = state.hero(ask.card)
        worth = prospects.attack(hero, ask.cell, forces(state, hero)[-1])
    elif isinstance(ask, Levy):
        worth = prospects.recruiting(state.hero(ask.card), state.hero(ask.card).cell)
    waiting = sum(hero.is_ready for hero in prospects.heroes) - isinstance(ask, Act | Escort)
    return worth + waiting * _USUAL_DEED * prospects.use


def _promise(prospects: Prospects) -> float:
    state, seat = prospects.state, prospects.seat
    cities = state.cities_of(seat)
    income = sum(prospects.holding(city, seat) - state.worth(city, seat) for city in cities)
    troops = sum(city.troops for city in cities) + sum(hero.troops for hero in prospects.heroes)
    danger = sum(prospects.danger(city.cell) for city in cities)
    return income + prospects.price(prospects.player.stock) + troops * prospects.troop - danger
