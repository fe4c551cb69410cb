"""Where a bot's heroes go."""

from collections.abc import Mapping
from functools import cache, cached_property

from ..rules.board import land_of
from ..rules.components import Hero
from ..rules.costs import city_cost
from ..rules.moving import escorts
from ..rules.state import MOST_TROOPS, NOBODY
from .planning import Valuation

_PATIENCE = 0.5  # what a deed is worth, as a share, if it has to wait a turn
_GOALS = 5
_FARTHEST = 120  # steps, which is more than any map is wide


@cache
def _delays(speed: int) -> list[float]:
    """By the steps to a deed, the share of its worth that counts now."""
    return [_PATIENCE ** max(1, n / (0.8 * speed)) - 0.002 * n for n in range(_FARTHEST)]


class March:
    """The worth to one hero of each place at which it might stop."""

    def __init__(self, valuation: Valuation, hero: Hero) -> None:
        self.valuation = valuation
        self.hero = hero
        state = valuation.state
        self._delays = _delays(hero.speed)
        self._is_home = hero.cell in valuation.cities
        self.escorts = escorts(state, hero, hero.cell) if self._is_home else [hero.troops]

    def exposure(self, troops: int, origin: int) -> float:
        """The danger to a city once the hero has left it with so many troops."""
        valuation = self.valuation
        hero = self.hero
        others = [other for other in valuation.state.heroes_at(origin) if other is not hero]
        guard = valuation.defence(origin)
        left = guard["troops"] + hero.troops * (hero.cell != origin) - troops
        tactics = max((other.tactics for other in others), default=0)
        return valuation.danger(origin, left + tactics + guard["walls"])

    @cached_property
    def _leaving(self) -> dict[int, float]:
        """What it costs to set out, by the number of troops taken."""
        if not self._is_home:
            return {self.hero.troops: 0}
        now = self.valuation.danger(self.hero.cell)
        return {troops: self.exposure(troops, self.hero.cell) - now for troops in self.escorts}

    @cached_property
    def targets(self) -> dict[int, float]:
        """The best deed aimed at each cell, for a hero that has it within reach."""
        valuation = self.valuation
        hero = self.hero
        steps = valuation.world.steps_from(hero.cell)
        most = self.escorts[-1]
        risk = self._leaving[most] - min(self._leaving.values())
        found = {r.cell: valuation.attack(hero, r.cell, most) for r in valuation.rivals if r.troops}
        for cell, city in valuation.cities.items():
            if city.seat == hero.seat or steps[cell] > 3 * hero.speed:
                continue
            worths = [valuation.trade(hero, city)]
            if city.seat != NOBODY or not city.is_capital:
                worths.append(valuation.attack(hero, cell, most) - risk)
            if city.seat == NOBODY and not city.is_capital:
                worths.append(valuation.negotiation(hero, city))
            found[cell] = max(worths)
        return found

    @cached_property
    def sites(self) -> dict[int, float]:
        valuation = self.valuation
        if not valuation.can_found(self.hero):
            return {}
        price = valuation.price(city_cost(valuation.state, self.hero))
        steps = valuation.world.steps_from(self.hero.cell)
        taken = {rival.cell for rival in valuation.rivals}
        return {
            cell: valuation.founding(cell) - price
            for cell in valuation.sites
            if cell not in taken and steps[cell] <= self.hero.speed + 1
        }

    @cached_property
    def _goals(self) -> list[tuple[float, Mapping[int, int]]]:
        """The few things most worth walking towards, each with the steps to it."""
        valuation = self.valuation
        hero = self.hero
        if not valuation.turns_left:
            return []
        worths = dict(self.targets)
        for cell, city in valuation.cities.items():
            if city.seat == hero.seat:
                spare = min(city.troops, MOST_TROOPS - hero.troops) * valuation.troop / 2
                worths[cell] = max(valuation.block, valuation.recruiting(hero, cell)) + spare
        steps = valuation.way_to(hero.cell, hero)
        if sites := valuation.sites:
            site = max(sites, key=lambda cell: sites[cell] - 0.1 * steps[cell])
            worths[site] = sites[site] * (0.8 if valuation.can_found(hero) else 0.2)
        best = sorted(worths, key=lambda cell: -worths[cell] * self._delays[steps[cell]])[:_GOALS]
        return [(worths[cell], valuation.way_to(cell, hero)) for cell in best]

    @cached_property
    def _aimed(self) -> dict[int, float]:
        """The best of the targets that are within reach of each cell."""
        best: dict[int, float] = {}
        for target, worth in self.targets.items():
            for cell in self.valuation.approaches(target):
                if worth > best.get(cell, 0):
                    best[cell] = worth
        return best

    def onward(self, cell: int) -> float:
        return max([worth * self._delays[steps[cell]] for worth, steps in self._goals] or [0])

    def purpose(self, cell: int) -> tuple[str, float]:
        """Equal for cells on which the hero would do much the same."""
        valuation = self.valuation
        if cell in valuation.cities:
            return "city", cell
        site = max(self.sites.get(near, 0) for near in (cell, *valuation.world.neighbours[cell]))
        deeds = [
            (valuation.forage(self.hero, cell), valuation.world.terrain[cell], 0),
            (site, "site", land_of(cell)),
            (aimed := self._aimed.get(cell, 0), "target", aimed),
        ]
        return max(deeds)[1:]

    def at(self, cell: int) -> float:
        valuation = self.valuation
        hero = self.hero
        if cell in valuation.cities:
            deed = max(valuation.block, valuation.recruiting(hero, cell))
            if cell != hero.cell:
                guard = sum(valuation.defence(cell).values()) + hero.troops + hero.tactics
                deed += valuation.danger(cell) - valuation.danger(cell, guard)
        else:
            deed = max(valuation.forage(hero, cell), self.sites.get(cell, 0))
        deed = max(deed, self._aimed.get(cell, 0))
        if sites := self.sites:
            deed = max(deed, *[sites.get(near, 0) for near in valuation.world.neighbours[cell]])
        leaving = min(self._leaving.values()) if cell != hero.cell else 0
        return deed + valuation.drive * self.onward(cell) - leaving
