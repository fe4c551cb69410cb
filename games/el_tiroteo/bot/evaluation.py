"""What things and positions are worth to a bot, in VP."""

import itertools
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tabletop.rules import Ask, win_chances

from ..rules.buildings import REPAIR_WOOD
from ..rules.challenges import can_slip_away, prospects, targets, threats
from ..rules.components import BUILDINGS, WOOD, WORTH, worth
from ..rules.death import BRIBE
from ..rules.harvesting import richest_haul
from ..rules.paying import Sell, sale_vp
from ..rules.shootouts import BOUNTY
from ..rules.state import GOAL, LAST_ROUND, Tiroteo

TURN = 1.0
"""What an ordinary turn earns."""
_ITEM, _HIT, _SHOT = 0.5, 0.12, 0.12


def evaluate(state: Tiroteo, ask: Ask[Tiroteo]) -> list[float]:
    """Points, and most of what is carried. Whoever is still to move this round is a turn ahead."""
    order = state.turn_order()
    waiting = order[order.index(state.turn.seat) :] if state.turn else []
    standings = []
    for seat, (player, figure) in enumerate(zip(state.players, state.figures, strict=False)):
        standing = player.vp + 0.75 * stake(state, seat)
        if wanted := wood_wanted(state, seat):
            gathered = min(1, figure.goods[WOOD] / wanted)
            standing += premium(state, wanted) * (0.4 + 0.45 * gathered)
        standing += 0.08 * (GOAL - player.vp) * len(figure.holding("tools"))
        standing += TURN * ((seat in waiting) - figure.jail) - 0.15 * figure.hits
        if seat == ask.seat and isinstance(ask, Sell):
            standing += ask.paid / state.rules.dollars_per_vp
        standings.append(standing)
    return win_chances(standings, doubt=3)


def wood_wanted(state: Tiroteo, seat: int) -> int:
    """For the next building or repair."""
    plan = state.players[seat].plan
    wood = REPAIR_WOOD if not state.free_lots() else BUILDINGS[plan].wood if plan else 0
    return wood if premium(state, wood) and _can_carry(state, seat, wood) else 0


def _can_carry(state: Tiroteo, seat: int, wood: int) -> bool:
    figure = state.figures[seat]
    return wood <= figure.room + sum(figure.goods)


def premium(state: Tiroteo, wood: int = 3) -> float:
    """What so much wood earns in a building, over what it would sell for."""
    return max(0, state.rules.vp_per_building - wood * WORTH[WOOD] / state.rules.dollars_per_vp)


def plan_worth(state: Tiroteo, seat: int, card: str) -> float:
    """Of holding a building card, before any wood is gathered for it."""
    wood = BUILDINGS[card].wood
    if not state.free_lots() or not _can_carry(state, seat, wood):
        return 0
    return 0.6 * premium(state, wood)


def rounds_left(state: Tiroteo) -> float:
    if state.is_last_round:
        return 0
    return min(LAST_ROUND - state.round, (GOAL - max(state.scores())) / TURN)


def spare_part(state: Tiroteo, seat: int, purse: Sequence[int]) -> tuple[int, ...]:
    """Without the wood that is being saved to build with."""
    is_winning = state.players[seat].vp + sale_vp(state, worth(purse), "post") >= GOAL
    saved = wood_wanted(state, seat) if rounds_left(state) > 0 and not is_winning else 0
    return tuple(max(0, count - saved * (kind == WOOD)) for kind, count in enumerate(purse))


def cash_value(state: Tiroteo, seat: int) -> int:
    """The VP that a visit to town would bring."""
    goods = list(state.figures[seat].goods)
    wanted = wood_wanted(state, seat)
    built = 0
    if wanted and goods[WOOD] >= wanted:
        goods[WOOD] -= wanted
        built = state.rules.vp_per_building
    dollars = worth(goods if built else spare_part(state, seat, goods))
    return built + sale_vp(state, dollars, "bank" if state.built("bank") else "post")


def token_worth(state: Tiroteo, seat: int, kind: int) -> float:
    price = WORTH[kind] / state.rules.dollars_per_vp
    if kind == WOOD and state.figures[seat].goods[WOOD] < (wanted := wood_wanted(state, seat)):
        return price + 0.8 * premium(state, wanted) / wanted
    return price


def stake(state: Tiroteo, seat: int) -> float:
    """What a player loses by dying."""
    figure = state.figures[seat]
    return worth(figure.goods) / state.rules.dollars_per_vp + _ITEM * len(figure.items)


@lru_cache(maxsize=8192)
def mean_haul(dice: int, stock: tuple[int, ...], needed: tuple[int, ...], room: int) -> list[float]:
    """The tokens of each kind that a harvest brings on average."""
    means = [0.0] * len(WORTH)
    for faces, chance in throws(dice):
        for kind in richest_haul(faces, stock, needed)[:room]:
            means[kind] += chance
    return means


@lru_cache(maxsize=8)
def throws(dice: int) -> list[tuple[tuple[int, ...], float]]:
    every = itertools.product((2, 2, 3, 4, 5, 6), repeat=dice)  # a 1 is no worse than a 2
    ways = Counter(tuple(sorted(faces)) for faces in every)
    return [(faces, count / 6**dice) for faces, count in ways.items()]


def fight(state: Tiroteo, seat: int, other: int, turn_worth: float = TURN) -> float:
    """A shootout's mean gain. `turn_worth` is what the mover would forfeit."""
    chances = prospects(state, seat, other)
    own, foe = state.figures[seat], state.figures[other]
    price = state.rules.dollars_per_vp
    is_mover = state.now.seat == seat
    is_policed = any(
        state.figures[n].faction == "Lawman" for n in state.seats_from(seat)[1:] if n != other
    )
    fine = (BRIBE / price if worth(own.goods) >= BRIBE else 2 * TURN) * is_policed
    for_kill = 1 + (BOUNTY if state.is_wanted(foe.card) else -fine)
    loot = min(worth(foe.goods), 2 * WORTH[WOOD]) / price * (own.faction == "Outlaw")
    robbed = min(worth(own.goods), 3 * WORTH[WOOD]) / price * (foe.faction == "Outlaw")
    rival = state.is_player(other) / (len(state.players) - 1)
    return (
        chances.win * (1 + loot + rival * TURN * (not is_mover))
        + chances.kill * (for_kill + (rival and rival * stake(state, other)))
        - chances.lose * (robbed + turn_worth * is_mover + rival)
        - chances.die * (stake(state, seat) + rival)
        - chances.hits_taken * _HIT
        - _SHOT * bool(own.shots)
    )


def challenge(state: Tiroteo, seat: int, other: int, turn_worth: float) -> float:
    """The mover's mean gain from starting a shootout, which uses up the turn."""
    if state.rules.shoot_on_sight:
        return fight(state, seat, other, turn_worth)
    return fight(state, seat, other, 0) - turn_worth


def if_holding_fire(state: Tiroteo, seat: int, turn_worth: float = TURN) -> float:
    """A stranger who may shoot does, and a player is expected to when it pays."""
    for who in threats(state, seat):
        if state.rules.shoot_on_sight or not state.is_player(who) or fight(state, who, seat) > 0:
            gain = fight(state, seat, who, turn_worth)
            return max(gain, 0) if can_slip_away(state, seat) else gain
    return 0.0


def gunplay(state: Tiroteo, seat: int, turn_worth: float) -> float:
    """What shootouts add to stopping where the mover stands."""
    options = (
        challenge(state, seat, who, turn_worth)
        for who in targets(state, seat)
        if not can_slip_away(state, who)
    )
    return max([if_holding_fire(state, seat, turn_worth), *options])
