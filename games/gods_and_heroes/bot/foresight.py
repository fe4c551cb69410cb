"""How `strong` values things: it also counts what its rivals can do in reply."""

from functools import cached_property

from ..rules.battle import chance_with
from ..rules.components import Hero
from ..rules.state import NOBODY, Age, City
from .planning import Valuation

_TROOP = 0.65
_DEARER = {"food": 1.6, "iron": 1.6, "silver": 2.4, "gold": 2.4}
_SILVER_TO_A_RIVAL = 0.3
_RETAKEN = 0.5  # how often a rival that could take a city back tries to
_AMBUSH = 0.3  # and how often one attacks troops in the open
_EXPOSED_SITE = 0.35  # the share of a city's worth that is lost by founding it near rival troops


class Foresight(Valuation):
    def __init__(self, state: Age, seat: int) -> None:
        super().__init__(state, seat)
        self.troop = _TROOP * self.use
        self._spite = 1 / (len(state.players) - 1)

    @cached_property
    def prices(self) -> dict[str, float]:
        plain = Valuation(self.state, self.seat).prices
        return {kind: price * _DEARER.get(kind, 1) for kind, price in plain.items()}

    def founding(self, cell: int) -> float:
        return super().founding(cell) * (1 - _EXPOSED_SITE * bool(self.menace(cell)))

    def attack(self, hero: Hero, cell: int, troops: int) -> float:
        worth, city = super().attack(hero, cell, troops), self.cities.get(cell)
        if not troops or not city:
            return worth
        guard = self.defence(cell)
        slain = self.troop * guard["troops"] * self._spite * (city.seat != NOBODY)
        # Those who are beaten lose their troops, so only the others can come back.
        menace = self._strongest(cell, [rival for rival in self.rivals if rival.cell != cell])
        retaken = menace and chance_with(menace - troops - hero.tactics - guard["walls"])
        loss = _RETAKEN * retaken * (self.prize(city) + self.troop * troops)
        return worth + self.chance(hero, cell, troops) * (slain - loss)

    def trade(self, hero: Hero, city: City) -> float:
        toll = _SILVER_TO_A_RIVAL * self.use * self._spite * (city.seat != NOBODY)
        return super().trade(hero, city) - toll

    def ambush(self, hero: Hero, cell: int) -> float:
        if not hero.troops or not (menace := self.menace(cell)):
            return 0
        return _AMBUSH * chance_with(menace - hero.troops - hero.tactics) * hero.troops * self.troop
