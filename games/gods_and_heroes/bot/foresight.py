"""How `strong` values things: it plans its wars, and raises no more troops than they need."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from tabletop.rules import Routes

from ..rules.battle import chance_with
from ..rules.components import MOUNTAIN, WATER, Hero, World
from ..rules.state import NOBODY, Age, City
from .planning import Valuation

_TROOP = 0.35
_METAL = 1.4  # times what `greedy` gives for silver and gold
_SILVER_TO_A_RIVAL = 0.15
_BOLDNESS = 1.4  # times the spoils of a battle, which lead to more
_RETAKEN = 0.2  # how often a rival that could take a city back tries to
_EXPOSED_SITE = 0.3  # the share of a city's worth that is lost by founding it near rival troops
_WADING = 7  # the steps that water counts for, without a boat
_FARTHEST = 100


@lru_cache(maxsize=1024)
def _way_to(world: World, goal: int, has_boat: bool) -> dict[int, int]:
    tolls = {MOUNTAIN: 2, WATER: 1 if has_boat else _WADING}

    def onward(cell: int) -> list[tuple[int, int]]:
        return [(near, tolls.get(world.terrain[near], 1)) for near in world.neighbours[cell]]

    return {cell: min(far, _FARTHEST) for cell, far in Routes(goal, onward).costs.items()}


class Foresight(Valuation):
    block_worth = 3.0  # since a rival cannot then lay it
    drive = 0.9

    def __init__(self, state: Age, seat: int) -> None:
        super().__init__(state, seat)
        army = sum(c.troops for c in state.cities_of(seat)) + sum(h.troops for h in self.heroes)
        self._hunger = max(0.25, min(1.3, 1.7 - 0.1 * army))
        """For more troops. A large army mostly stands idle."""
        self.troop = _TROOP * self.use * max(0.6, self._hunger)
        self._spite = 1 / (len(state.players) - 1)

    @cached_property
    def prices(self) -> dict[str, float]:
        dearer = {"food": self._hunger, "iron": self._hunger, "silver": _METAL, "gold": _METAL}
        return {kind: price * dearer.get(kind, 1) for kind, price in self._plain_prices().items()}

    def way_to(self, cell: int, hero: Hero) -> Mapping[int, int]:
        return _way_to(self.world, cell, hero.has_boat)

    def founding(self, cell: int) -> float:
        return super().founding(cell) * (1 - _EXPOSED_SITE * bool(self.menace(cell)))

    def attack(self, hero: Hero, cell: int, troops: int) -> float:
        if not troops:
            return 0
        guard, chance = self.defence(cell), self.chance(hero, cell, troops)
        spoils = _BOLDNESS * self.troop * guard["troops"]
        if city := self.cities.get(cell):
            slain = self.troop * guard["troops"] * self._spite * (city.seat != NOBODY)
            # Those who are beaten lose their troops, so only the others can come back.
            menace = self._strongest(cell, [rival for rival in self.rivals if rival.cell != cell])
            retaken = menace and chance_with(menace - troops - hero.tactics - guard["walls"])
            loss = _RETAKEN * retaken * (self.prize(city) + self.troop * troops)
            spoils = _BOLDNESS * self.prize(city) + slain - loss
        return chance * spoils - (1 - chance) * self.troop

    def campaign(self, hero: Hero, troops: int) -> float:
        best = 0.0
        for city in self.state.cities:
            if city.seat != self.seat and (city.seat != NOBODY or not city.is_capital):
                turns = max(1, (self.way_to(city.cell, hero)[hero.cell] - 1) / hero.speed)
                if turns <= self.turns_left:
                    best = max(best, self.attack(hero, city.cell, troops) * 0.7 ** (turns - 1))
        return best / 2

    def trade(self, hero: Hero, city: City) -> float:
        toll = _SILVER_TO_A_RIVAL * self.use * self._spite * (city.seat != NOBODY)
        return super().trade(hero, city) - toll
