"""The worth of each hex at which the mover might stop, in VP."""

from functools import cached_property

from ..rules.board import DISTANCE, TOWN
from ..rules.characters import ENEMIES
from ..rules.components import BUILDINGS, HORSE, KINDS, WATER, WOOD, WORTH, worth
from ..rules.harvesting import needs
from ..rules.paying import MOST_VP
from ..rules.state import GOAL, Tiroteo
from ..rules.turn import Go
from .evaluation import (
    TURN,
    cash_value,
    gunplay,
    mean_haul,
    plan_worth,
    rounds_left,
    spare_part,
    token_worth,
    wood_wanted,
)

_TRIP = 1.7  # VP of a visit to town that only make up for the harvest missed


class Rides:
    """Most of a bot's time goes here, so what hexes have in common is worked out once."""

    def __init__(self, state: Tiroteo, seat: int) -> None:
        self.state, self.seat, self.figure = state, seat, state.figures[seat]
        self._harvests: dict[tuple[int, ...], float] = {}

    def worth(self, move: Go) -> float:
        state, seat, figure = self.state, self.seat, self.figure
        start, cell = figure.cell, move.cell
        horses = move.horses(state, seat)
        figure.cell = cell
        figure.goods[HORSE] -= horses
        gain, at_risk = self._in_town() if cell == TOWN else self._in_region(cell, horses)
        shooting = gunplay(state, seat, at_risk) if cell in self._near_enemies else 0
        if cell == TOWN and figure.room <= 1:  # a full pack is worthless until the risk is run
            shooting = max(shooting, -0.6 * gain)
        figure.cell = start
        figure.goods[HORSE] += horses
        return gain + shooting - (horses and horses * token_worth(state, seat, HORSE))

    @cached_property
    def _near_enemies(self) -> set[int]:
        near = set()
        for other in self.state.figures:
            if other.cell is not None and other.faction in ENEMIES[self.figure.faction]:
                most = max(self.figure.weapon.range, other.weapon.range) * (other.cell != TOWN)
                near |= {cell for cell, away in enumerate(DISTANCE[other.cell]) if away <= most}
        return near

    @cached_property
    def _has_time(self) -> bool:
        return rounds_left(self.state) >= 1

    def _in_town(self) -> tuple[float, float]:
        state, seat = self.state, self.seat
        cash = cash_value(state, seat)
        player = state.players[seat]
        if cash and (not self._has_time or player.vp + cash >= GOAL):
            return cash + TURN, cash
        offers = [card for card in state.train if card in BUILDINGS and not player.plan]
        plans = max((plan_worth(state, seat, card) for card in offers), default=0)
        return max(cash - _TRIP, 0.2 * cash) + plans, TURN * bool(cash or plans)

    def _in_region(self, cell: int, horses: int) -> tuple[float, float]:
        stock = tuple(self.state.regions[cell])
        if (key := (horses, *stock)) not in self._harvests:
            self._harvests[key] = self._harvest(stock)
        gain, away = self._harvests[key], DISTANCE[TOWN][cell]
        is_stranded = away > self.figure.character.stats.speed + ("spurs" in self.figure.items)
        return gain * self._has_time - 0.6 * is_stranded - 0.01 * away, gain

    def _harvest(self, stock: tuple[int, ...]) -> float:
        state, seat, figure = self.state, self.seat, self.figure
        price, skill, room = state.rules.dollars_per_vp, figure.skill, figure.room
        fits = min(skill, max(0, room + figure.goods[WATER] // 2))
        haul = mean_haul(skill, stock, needs(figure), fits)
        gain = sum(haul[kind] * WORTH[kind] for kind in KINDS) / price
        has_enough = worth(spare_part(state, seat, figure.goods)) >= MOST_VP * price
        gain *= 0.4 if room <= 0 else 0.7 if has_enough else 1
        if (lacking := wood_wanted(state, seat) - figure.goods[WOOD]) > 0:
            timber = (0, min(lacking, max(0, room + figure.goods[WATER]), stock[WOOD]), 0, 0)
            felled = mean_haul(skill, timber, needs(figure), skill)[WOOD]
            gain += felled * (token_worth(state, seat, WOOD) - WORTH[WOOD] / price)
        return gain
