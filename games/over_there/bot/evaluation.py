"""What spaces, fights and whole positions are worth to a side, in glory."""

import itertools
from functools import cache
from typing import NamedTuple

from tabletop.rules import Ask, win_chances

from ..rules.armies import Unit
from ..rules.board import DISTANCE, FIELD, HOME_ROWS, ROWS, depth
from ..rules.combat import MOST_DICE, defence_dice, storm_dice
from ..rules.components import Card
from ..rules.harm import GLORY_FOR_A_LOSS, results
from ..rules.objectives import OBJECTIVES
from ..rules.options import CombatTable, Cover
from ..rules.state import GLORY_TO_WIN, Battle
from ..rules.techs import TANK_MOVE

VICTORY = 40.0
_TURNS_HELD = 4.0  # for which a space is expected to go on scoring
_PULL = 0.62  # the share of a prize's worth that is left, for each move that it lies away
_LURE = 16.0  # the most that one prize draws, or the whole army would chase a long shot
_OBJECTIVE = 14.0  # shared among the deeds that it still needs
_GUARD = (6.0, 2.5, 1.5, 0.8)  # for holding a city, by the steps that an enemy's move falls short
_SIEGE = 9.0  # for holding one with the enemy at its gates
_LAST_STAR = 3.0  # for holding a star that would be the enemy's fourth
_RAIDER = 3.5  # for driving an enemy back from a city
_DENIAL = 2.0  # turns for which a unit that is driven off a space stops scoring
_SHELTER = 0.06  # of a space's worth, for each point of cover
_UNIT, _STICKER, _TECH = 2.0, 0.6, 1.5


class Odds(NamedTuple):
    wounds: float
    retreats: float
    hurt: float
    removed: float
    pushed: float
    """The chance that it survives and has to retreat."""


@cache
def odds(
    dice: int, cover: Cover, corners: int, table: CombatTable, is_trapped: bool = False
) -> Odds:
    chances = {(0, 0): 1.0}
    for _ in range(dice):
        before, chances = chances, {}
        for ((wounds, retreats), chance), face in itertools.product(before.items(), range(1, 7)):
            more, further = results([face], Cover(cover.less), table)
            after = (min(corners, wounds + more), retreats + further)
            chances[after] = chances.get(after, 0) + chance / 6
    before, chances = chances, {}
    for (wounds, retreats), chance in before.items():
        steps = max(0, retreats - cover.holds)
        after = (min(corners, wounds + steps), 0) if is_trapped else (wounds, steps)
        chances[after] = chances.get(after, 0) + chance
    return Odds(
        sum(p * w for (w, _), p in chances.items()),
        sum(p * r for (w, r), p in chances.items() if w < corners),
        sum(p for (w, _), p in chances.items() if w),
        sum(p for (w, _), p in chances.items() if w == corners),
        sum(p for (w, r), p in chances.items() if r and w < corners),
    )


class Judge:
    """For one side, in one position."""

    def __init__(self, state: Battle, side: int) -> None:
        self.state, self.side = state, side
        self.board, self.army = state.board(), state.armies[side]
        self.enemies = state.troops(1 - side)
        self._raids = [(enemy.cell, self._stride(enemy)) for enemy in self.enemies]
        cities = [DISTANCE[city] for city in state.ground.cities(side)]
        self._raiders = {e.number for e in self.enemies if any(d[e.cell] <= 3 for d in cities)}
        self._aim = self.army.objective
        missing = OBJECTIVES[self._aim].goal - state.progress(side, self._aim)
        self._deed = VICTORY if missing <= 1 else _OBJECTIVE / missing
        scoring = (*state.ground.stars, *state.ground.cities(0), *state.ground.cities(1))
        self._prizes = {cell: worth for cell in scoring if (worth := self._prize(cell))}
        self._wanted = [
            (DISTANCE[cell], min(worth, _LURE) * (0.6 if cell in self.board else 1))
            for cell, worth in self._prizes.items()
            if cell not in self.board or self.board[cell].side != side
        ]
        self._spots: dict[tuple[int, int], float] = {}
        # Most of a turn's hundred moves ask the same few questions.
        self._speeds = {unit.number: state.speed_of(unit) for unit in state.troops(side)}
        self._covers: dict[tuple[int, int], Cover] = {}
        self._harms: dict[tuple[int, int, int, Cover, float, bool], float] = {}

    def towards(self, objective: str) -> float:
        """The worth of one deed of that kind."""
        return self._deed * (objective == self._aim)

    def cover(self, side: int, cell: int) -> Cover:
        if (cover := self._covers.get((side, cell))) is None:
            cover = self._covers[side, cell] = self.state.cover(side, cell)
        return cover

    def prize(self, cell: int) -> float:
        return self._prizes.get(cell, 0)

    def _prize(self, cell: int) -> float:
        ground = self.state.ground
        deeds = self.army.deeds
        is_new_star = cell in ground.stars and cell not in deeds.stars + deeds.held
        return (
            _TURNS_HELD * self.state.worth(self.side, cell)
            + self.stake(cell)
            + self.towards("stars") * is_new_star
            + self.towards("city") * ground.is_city(cell, 1 - self.side)
        )

    def stake(self, cell: int) -> float:
        """Of keeping the enemy out of it, since that may be all that its objective needs."""
        ground, theirs = self.state.ground, self.state.armies[1 - self.side].deeds
        if ground.is_city(cell, self.side):
            return self._menace(cell)
        is_new = cell in ground.stars and cell not in theirs.stars + theirs.held
        return _LAST_STAR * (is_new and len(theirs.stars) == OBJECTIVES["stars"].goal - 1)

    def _menace(self, city: int) -> float:
        away = DISTANCE[city]
        short = min((away[cell] - steps for cell, steps in self._raids), default=len(_GUARD))
        if any(away[cell] <= min(2, steps) for cell, steps in self._raids):
            return _SIEGE
        return _GUARD[max(0, short)] if short < len(_GUARD) else 0

    def _stride(self, enemy: Unit) -> int:
        """How far it might get in a turn. Any face-down card may be cavalry."""
        state, side = self.state, enemy.side
        unseen = 0 if enemy.is_revealed else state.speed(side, Card("cavalry"))
        has_tanks = state.has(side, "tanks") and "tanks" not in state.armies[side].spent
        return max(state.speed_of(enemy), unseen, TANK_MOVE * has_tanks)

    def depot(self) -> float:
        """Of the best empty city of its own to recruit into."""
        empty = (c for c in self.state.ground.cities(self.side) if c not in self.board)
        return max((self._prizes.get(city, 0) for city in empty), default=0)

    def spot(self, card: Card, cell: int) -> float:
        """Of having such a unit there."""
        return self._spot(self.state.speed(self.side, card), cell)

    def _spot(self, speed: int, cell: int) -> float:
        if (speed, cell) not in self._spots:
            pull = max((w * _PULL ** (0.5 + d[cell] / speed) for d, w in self._wanted), default=0)
            ahead = min(depth(self.side, cell), ROWS - HOME_ROWS + 1)
            invading = self.towards("invasion") * _PULL ** ((ROWS - HOME_ROWS + 1 - ahead) / speed)
            prize = self._prizes.get(cell, 0)
            shelter = _SHELTER * self.cover(self.side, cell).strength * (1 + prize)
            self._spots[speed, cell] = max(prize, pull) + invading + shelter + 0.06 * ahead
        return self._spots[speed, cell]

    def _repulse(self, raider: Unit, foe: int | None) -> float:
        """Of making an enemy retreat. Attacked from behind, it may flee towards an empty city."""
        cell, cities = raider.cell, self.state.ground.cities(self.side)
        if foe is None or not (empty := [city for city in cities if city not in self.board]):
            return _RAIDER

        def gap(at: int) -> int:
            return min(DISTANCE[at][city] for city in empty)

        after = min(map(gap, self.ways_back(raider, cell, foe)), default=gap(cell) + 1)
        return _RAIDER if after > gap(cell) else -_SIEGE / (1 + after)

    def ways_back(self, victim: Unit, cell: int, foe: int) -> list[int]:
        away, ways = DISTANCE[foe], FIELD.neighbours[cell]
        return [w for w in ways if away[w] > away[cell] and self.board.get(w, victim) is victim]

    def is_trapped(self, victim: Unit, cell: int, foe: int | None) -> bool:
        """Greedy does not look."""
        return False

    def chances(self, victim: Unit, cell: int, dice: int, cover: Cover, foe: int | None) -> Odds:
        is_trapped = self.is_trapped(victim, cell, foe)
        return odds(dice, cover, victim.corners, self.state.table, is_trapped)

    def harm(
        self, victim: Unit, cell: int, dice: int, cover: Cover, foe: int | None = None
    ) -> float:
        """Of those dice falling on a unit of either side, standing there, from a foe's cell."""
        if not dice:
            return 0
        repulse = self._repulse(victim, foe) if victim.number in self._raiders else 0
        key = (victim.number, cell, dice, cover, repulse, self.is_trapped(victim, cell, foe))
        if (worth := self._harms.get(key)) is None:
            chances = self.chances(victim, cell, dice, cover, foe)
            worth = self._harms[key] = self.weigh(victim, cell, chances) + repulse * chances.pushed
        return worth

    def weigh(self, victim: Unit, cell: int, chances: Odds) -> float:
        state = self.state
        paid = state.paid_for_loss(victim.side)
        is_crowning = state.armies[paid].glory + GLORY_FOR_A_LOSS >= GLORY_TO_WIN
        glory = (VICTORY if is_crowning else GLORY_FOR_A_LOSS) * (-1 if paid == victim.side else 1)
        denial = 0.2 + _DENIAL * state.worth(victim.side, cell)
        loss = chances.removed * (_UNIT + glory) + (chances.removed + chances.pushed) * denial
        if victim.side == self.side:
            is_garrison = state.ground.is_city(cell, self.side)
            return -loss - (chances.removed + chances.pushed) * self.prize(cell) * is_garrison
        is_quarry = state.card(victim).is_leader and victim.card not in self.army.deeds.leaders
        return (
            loss
            + _RAIDER * chances.removed * (victim.number in self._raiders)
            + self.towards("wounds") * chances.wounds
            + self.towards("retreats") * chances.retreats
            + self.towards("removals") * (chances.removed + 0.2 * chances.wounds)
            + self.towards("leaders") * chances.hurt * is_quarry
        )

    def fight(self, unit: Unit, cell: int, target: Unit, extra: int = 0) -> float:
        """Of an attack made from a cell, with so many dice more than it has now."""
        state, card, orders = self.state, self.state.card(unit), self.state.orders
        extra += orders.covering_dice + orders.tank_dice * (unit.number == orders.follower)
        dice = min(MOST_DICE, card.combat + extra + storm_dice(state, target, cell))
        reply, is_close = defence_dice(state, target, cell), DISTANCE[cell][target.cell] == 1
        cover = self.cover(target.side, target.cell)
        own_cover = self.cover(self.side, cell)
        fire, back = (
            (target, target.cell, dice, cover, cell),
            (unit, cell, reply, own_cover, target.cell),
        )
        worth = self.harm(*fire) + self.harm(*back)
        if len(card.stickers) < card.design.slots:
            is_new = unit.card not in self.army.deeds.upgraded
            worth += (1 - (5 / 6) ** dice) * (_STICKER + self.towards("upgrades") * is_new)
        worth -= (1 - (5 / 6) ** reply) * _STICKER
        if is_close:
            theirs, ours = self.chances(*fire), self.chances(*back)
            advances = (theirs.removed + theirs.pushed) * (1 - ours.removed - ours.pushed)
            worth += advances * (self.spot(card, target.cell) - self.spot(card, cell))
        return worth

    def strike(self, cell: int, dice: int) -> float:
        return self.harm(self.board[cell], cell, dice, self.cover(1 - self.side, cell))

    def best_fight(self, unit: Unit, cell: int, extra: int = 0) -> float:
        away, limit = DISTANCE[cell], self.state.card(unit).range
        if not (targets := [enemy for enemy in self.enemies if away[enemy.cell] <= limit]):
            return 0
        return max(0, *[self.fight(unit, cell, enemy, extra) for enemy in targets])

    def step(self, unit: Unit, cell: int) -> float:
        speed = self._speeds[unit.number]
        return self._spot(speed, cell) - self._spot(speed, unit.cell)

    def danger(self, cell: int) -> int:
        """How many enemies are close to it."""
        return sum(DISTANCE[cell][enemy.cell] <= 3 for enemy in self.enemies)


def evaluate(state: Battle, ask: Ask[Battle]) -> list[float]:
    if state.winner is not None:
        return [side == state.winner for side in (0, 1)]
    left = GLORY_TO_WIN - max(state.scores())
    return win_chances((_standing(state, side) for side in (0, 1)), 3 + left / 5)


def _standing(state: Battle, side: int) -> float:
    army, judge, troops = state.armies[side], Judge(state, side), state.troops(side)
    spots = sum(judge.spot(state.card(unit), unit.cell) for unit in troops)
    share = state.progress(side, army.objective) / OBJECTIVES[army.objective].goal
    is_due = side == state.active
    health = sum(0.3 * unit.corners + 0.4 * len(state.card(unit).stickers) for unit in troops)
    income = state.income(side) * (2.5 + is_due)
    return (
        army.glory + income + 0.3 * spots + 0.6 * health + 14 * share**2 + _TECH * army.researches
    )
