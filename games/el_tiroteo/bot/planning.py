"""Riding, harvesting and trading so as to reach the goal in the fewest turns."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tabletop.rules import Ask, Move, Write

from ..rules.board import DISTANCE, TOWN
from ..rules.buildings import REPAIR_WOOD, Build, Repair, Visit
from ..rules.carrying import DropGood
from ..rules.characters import MULE_LOAD
from ..rules.components import BUILDINGS, HORSE, ITEMS, WATER, WOOD, cheapest, kind_of, one, worth
from ..rules.harvesting import TakeNoMore, TakeOne, needs
from ..rules.paying import CloseSale, PayRest, PayToken, Sell, best_sale, sale_vp
from ..rules.questions import FREE_MOVES, TownAction
from ..rules.state import GOAL, Tiroteo
from ..rules.station import GetCard
from ..rules.town import ACTIONS, Act, OpenSale, StopActing
from ..rules.turn import Go
from .evaluation import gunplay
from .rating import move_worth, rate_moves, tender
from .timetable import MOST_ROOM, PLANS, Pack, Terms, hauls, packs, plus, timber, timetable, trimmed


class Standing(NamedTuple):
    """All of a seat that the timetable knows."""

    vp: int
    plan: int
    """The wood that its building card or a repair takes, or 0."""
    pack: Pack
    skill: int
    room: int


def plan_moves(state: Tiroteo, ask: Ask[Tiroteo], moves: Sequence[str]) -> list[float]:
    """Only the quickest way to the goal. What the timetable cannot judge is left to search."""
    ratings = rate_moves(state, ask, moves)
    liked = moves[ratings.index(max(ratings))]
    if isinstance(ask, Write) or isinstance(ask.parse(liked), FREE_MOVES):
        return ratings
    planner = Planner(state, ask)
    turns = [planner.turns_after(ask.parse(move)) for move in moves]
    if min(turns) == math.inf:
        return ratings
    best = turns.index(min(turns))
    return [0 if n == best else -math.inf for n in range(len(moves))]


class Planner:
    def __init__(self, state: Tiroteo, ask: Ask[Tiroteo]) -> None:
        self.state, self.ask, self.seat = state, ask, ask.seat
        self.figure = figure = state.figures[ask.seat]
        self.speed = figure.character.stats.speed + ("spurs" in figure.items)
        self.is_town_full = not state.free_lots()
        player = state.players[ask.seat]
        plan = BUILDINGS[player.plan].wood if player.plan else 0
        is_trading = isinstance(ask, Act | Sell)
        self.now = Standing(
            player.vp,
            REPAIR_WOOD if self.is_town_full else plan,
            state.purse(ask.seat) if is_trading else tuple(figure.goods),
            figure.skill,
            figure.room + sum(figure.goods),
        )
        rules = state.rules
        self.terms = (needs(figure), self.speed >= 3, rules.dollars_per_vp, rules.vp_per_building)

    def turns(self, at: Standing) -> float:
        """Still needed after this one. In the last round, only points count."""
        if at.vp >= GOAL or self.state.is_last_round:
            return GOAL - at.vp
        room = max(1, min(at.room, MOST_ROOM))
        table = timetable(Terms(at.skill, room, *self.terms, self.is_town_full))
        row, index = table[PLANS.index(at.plan), at.vp], packs(room)
        return float(min(row[index[trimmed(at.pack, room, wood)]] for wood in (0, at.plan or 3)))

    def turns_after(self, move: Move[Tiroteo, Any]) -> float:
        at, ask = self.now, self.ask
        match move:
            case Go():
                return self._riding(move)
            case TakeOne(kind):
                spared = 0.001 * (kind + 1) * (1 if self.figure.room > 0 else -1)
                return self.turns(at._replace(pack=plus(at.pack, one(kind)))) - spared
            case DropGood(kind):
                return self.turns(at._replace(pack=plus(at.pack, one(kind), -1)))
            case TakeNoMore():
                return self.turns(at) + (self.figure.room > 0)
            case StopActing():
                return self._in_town(at, 0)
            case TownAction() if isinstance(ask, Act):
                return self._acting(move, ask.left)
            case PayRest() | PayToken() | CloseSale() if isinstance(ask, Sell):
                _, wood = min(self._sales(at, ask.counter, ask.paid))
                return -tender(self.state, ask, move, plus(at.pack, timber(wood), -1))
        return math.inf

    def _riding(self, move: Go) -> float:
        state, figure, cell = self.state, self.figure, move.cell
        spent = [move.horses(state, self.seat) * count for count in one(HORSE)]
        at = self.now._replace(pack=plus(self.now.pack, spent, -1))
        turns = self._in_town(at, ACTIONS) if cell == TOWN else self._harvesting(at, cell)
        start, figure.cell = figure.cell, cell
        shooting = gunplay(state, self.seat, 1.0)
        figure.cell = start
        away = DISTANCE[TOWN][cell]
        # A stranger does not leave, so to shun the town only puts the shootout off.
        risk = -shooting * (0.3 if cell == TOWN and shooting < 0 else 1)
        return turns + risk + 0.6 * (away > self.speed) + 0.005 * away

    def _harvesting(self, at: Standing, cell: int) -> float:
        stock = tuple(self.state.regions[cell])
        lackings = {0, min(stock[WOOD], max(0, (at.plan or 3) - at.pack[WOOD]))}
        return min(
            sum(
                chance * self.turns(at._replace(pack=plus(at.pack, haul)))
                for haul, chance in hauls(at.skill, stock, needs(self.figure), lacking)
            )
            for lacking in lackings
        )

    def _in_town(self, at: Standing, actions: int, taken: str = "") -> float:
        """With the best use of so many actions. A sale comes last, and takes what is left."""
        ways = [self.turns(at._replace(pack=(0, *at.pack[WATER + 1 :])))]
        if not actions:
            return ways[0]
        for counter in ("post", "bank") if self.state.built("bank") else ("post",):
            if counter not in self.state.now.sold_at:
                ways += (turns for turns, _ in self._sales(at, counter))
        if at.plan and at.pack[WOOD] >= at.plan:
            ways.append(self._in_town(self._built(at), actions - 1, taken))
        for card in self.state.train + self.state.store:
            if card != taken and (then := self._with_card(at, card)):
                ways.append(self._in_town(then, actions - 1, card))
        return min(ways)

    def _sales(self, at: Standing, counter: str, paid: int = 0) -> Iterator[tuple[float, int]]:
        """The turns needed after selling all but some wood, and that wood."""
        for wood in {min(wood, at.pack[WOOD]) for wood in PLANS}:
            spare = plus(at.pack, timber(wood), -1)
            aim = best_sale(self.state, paid + worth(spare), counter)
            if vp := sale_vp(self.state, aim, counter):
                left = plus(at.pack, cheapest(spare, max(0, aim - paid)), -1)
                yield self._in_town(at._replace(vp=at.vp + vp, pack=left), 0), wood

    def _built(self, at: Standing) -> Standing:
        return at._replace(
            vp=at.vp + self.state.rules.vp_per_building,
            plan=REPAIR_WOOD * self.is_town_full,
            pack=plus(at.pack, timber(at.plan), -1),
        )

    def _with_card(self, at: Standing, card: str) -> Standing | None:
        """None if it cannot be had, or the timetable has no use for it."""
        if card in BUILDINGS:
            return None if at.plan else at._replace(plan=BUILDINGS[card].wood)
        kind = kind_of(card)
        if kind not in ("tools", "mule") or worth(at.pack) < ITEMS[kind].price:
            return None
        return at._replace(
            pack=plus(at.pack, cheapest(at.pack, ITEMS[kind].price), -1),
            skill=at.skill + (kind == "tools"),
            room=at.room - 1 + MULE_LOAD * (kind == "mule"),
        )

    def _acting(self, move: TownAction, actions: int) -> float:
        at = self.now
        if isinstance(move, OpenSale):
            return min(self._sales(at, move.counter))[0]
        if isinstance(move, Build | Repair):
            return self._in_town(self._built(at), actions - 1) - 0.002
        if isinstance(move, GetCard) and (then := self._with_card(at, move.card)):
            return self._in_town(then, actions - 1, move.card) - 0.001
        gain = move_worth(self.state, self.ask, move)
        if isinstance(move, Visit) and move.kind in ("sawmill", "church"):
            pack = plus(at.pack, cheapest(at.pack, BUILDINGS[move.kind].price), -1)
            is_alms = move.kind == "church"
            then = at._replace(vp=at.vp + is_alms, pack=plus(pack, timber(not is_alms)))
            return self._in_town(then, actions - 1)
        # Anything else may be paid for with goods, so it waits until no action is of use.
        is_idle = self._in_town(at, actions) >= self._in_town(at, 0)
        return self._in_town(at, 0) - gain if is_idle else math.inf
