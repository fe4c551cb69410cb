"""What things are worth to a bot, in points at the end of the game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from ..rules.battle import chance_with, defence, defender, reluctance
from ..rules.components import FORAGER, WARLORD, Hero
from ..rules.costs import city_cost
from ..rules.deeds import WONDER_METALS, block_cost
from ..rules.negotiating import GIFTS, chance_of, face_needed
from ..rules.reach import within_reach
from ..rules.state import MOST_TROOPS, NOBODY, WONDER_BLOCKS, YIELDS, Age, City
from ..rules.trading import trade_yield
from .siting import paying_sites

_RESOURCE = 0.11
_TROOP = 0.3
_SCARCE = 1.7  # what is lacking for the next city counts so many times over
_METALS = {"iron": 0.7, "silver": 1.6, "gold": 3.2}


class Valuation:
    """One seat's view of a position."""

    fear = 0.9
    """The chance of losing a new city that stands half-way to a rival's capital."""
    thrift = 3.8
    """How many times over a new city has to repay its resources, which take deeds to gather."""
    block_worth = 2.0
    drive = 0.5
    """The weight of a hero's later deeds, against this turn's."""

    def __init__(self, state: Age, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.player = state.players[seat]
        self.world = state.world
        self.cities = {city.cell: city for city in state.cities}
        self.heroes = state.heroes_of(seat)
        self.rivals = [hero for hero in state.heroes if hero.seat not in (seat, NOBODY)]
        blocks_left = WONDER_BLOCKS - len(state.wonder)
        self.turns_left = min(state.tuning.rounds - state.round, blocks_left)
        """After this one, allowing for the wonder."""
        self.use = min(1.0, 0.1 + self.turns_left / 3)
        """How much of what is stored up now will find a use."""
        self.troop = _TROOP * self.use
        self._per_triangle = _RESOURCE * max(0, self.turns_left - 1)
        self._menaces: dict[int, int] = {}
        self._defences: dict[int, dict[str, int]] = {}

    @cached_property
    def sites(self) -> dict[int, float]:
        """The worth of a new city on each cell where one would repay its cost."""
        if not self.heroes:
            return {}
        cost = min(sum(city_cost(self.state, hero).values()) for hero in self.heroes)
        outlay = self.thrift * _RESOURCE * self.use * cost
        return paying_sites(self.state, self.seat, self.turns_left, outlay, self.fear)

    def way_to(self, cell: int, hero: Hero) -> Mapping[int, int]:
        """How far it is from each other cell. Only Foresight allows for the terrain."""
        return self.world.steps_from(cell)

    def defence(self, cell: int) -> dict[str, int]:
        if cell not in self._defences:
            self._defences[cell] = defence(self.state, cell)
        return self._defences[cell]

    def approaches(self, cell: int) -> Sequence[int]:
        """The cells from which a hero can aim a deed at it."""
        world = self.world
        if world.fertility[cell] == len(world.neighbours[cell]) or cell not in self.cities:
            return world.neighbours[cell]
        return within_reach(self.state, cell)

    @cached_property
    def prices(self) -> dict[str, float]:
        return self._plain_prices()

    def _plain_prices(self) -> dict[str, float]:
        stock = self.player.stock
        needs = Counter({"food": 6, "lumber": 1, "stone": 0})
        if len(self.state.wonder) < WONDER_BLOCKS and stock["silver"] + 2 * stock["gold"] >= 2:
            needs["stone"] += self.state.tuning.wonder_stone
        if self.sites:
            needs.update(city_cost(self.state, self.heroes[0]))
        weights = {
            k: _SCARCE if stock[k] < n else (n + 1) / (stock[k] + 2) for k, n in needs.items()
        }
        weights |= {k: weight * 3 / (3 + stock[k]) for k, weight in _METALS.items()}
        return {kind: _RESOURCE * self.use * weight for kind, weight in weights.items()}

    def price(self, goods: Mapping[str, int]) -> float:
        """Of spending them, which is what they were gathered for."""
        return 0.4 * _RESOURCE * self.use * sum(goods.values())

    def holding(self, city: City, seat: int) -> float:
        return self.state.worth(city, seat) + self.world.fertility[city.cell] * self._per_triangle

    def prize(self, city: City) -> float:
        """Of taking a city, counting a share of what its holder loses."""
        gain = self.holding(city, self.seat)
        if city.seat == NOBODY:
            return gain
        loss = self.holding(city, city.seat) / (len(self.state.players) - 1)
        return gain + loss + (city.cell not in self.player.conquests)

    def founding(self, cell: int) -> float:
        return self.sites.get(cell, -1)

    def campaign(self, hero: Hero, troops: int) -> float:
        """Of leading troops towards a battle in a later turn, which only Foresight counts."""
        return 0

    def chance(self, hero: Hero, cell: int, troops: int) -> float:
        loyalty = reluctance(self.state, hero, defender(self.state, cell))
        return chance_with(troops + hero.tactics - loyalty - sum(self.defence(cell).values()))

    def attack(self, hero: Hero, cell: int, troops: int) -> float:
        if not troops:
            return 0
        guard, chance = self.defence(cell), self.chance(hero, cell, troops)
        city = self.cities.get(cell)
        spoils = self.prize(city) if city else self.troop * guard["troops"]
        return chance * spoils - (1 - chance) * self.troop

    def negotiation(self, hero: Hero, city: City) -> float:
        gifts = sum(worth * self.player.stock[kind] for kind, worth in GIFTS.items())
        face = face_needed(self.state, hero, city)
        spent = max(0, min(gifts, face - 1))
        return chance_of(face - spent) * (self.prize(city) + self.troop) - spent * self.troop / 2

    def trade(self, hero: Hero, city: City) -> float:
        if city.cell in self.state.traded or not any(self.player.stock.values()):
            return 0
        dearest = max(self.prices[kind] for kind in YIELDS.values())
        toll = 0.5 * _RESOURCE * self.use * (1 + (city.seat != NOBODY))
        return 0.9 * dearest * trade_yield(self.state, hero, city) - toll

    def forage(self, hero: Hero, cell: int) -> float:
        kind = YIELDS.get(self.world.terrain[cell])
        return self.prices[kind] * (1 + (hero.ability == FORAGER)) if kind else 0

    def recruiting(self, hero: Hero, cell: int) -> float:
        food, iron = self.player.stock["food"] - bool(self.sites), self.player.stock["iron"]
        count = min(3, max(0, food), (food + iron) // 2)
        held = self.state.troops_at(cell) + hero.troops * (hero.cell != cell)
        room = 2 * MOST_TROOPS - held
        gained = min(room, count + (hero.ability == WARLORD)) if count > 0 else 0
        return gained * (self.troop + 0.1 * min(2, self.danger(cell)))

    @cached_property
    def block(self) -> float:
        """Of laying one now."""
        state = self.state
        if len(state.wonder) == WONDER_BLOCKS:
            return 0
        costs = list(filter(self.player.has, (block_cost(state, metal) for metal in WONDER_METALS)))
        if not costs:
            return 0
        scores = state.scores()
        is_behind = scores[self.seat] + 2 < max(scores)
        ends_it = len(state.wonder) == WONDER_BLOCKS - 1 and state.round < state.tuning.rounds
        return (0.4 if ends_it and is_behind else self.block_worth) - self.price(costs[0])

    def can_found(self, hero: Hero) -> bool:
        return self.player.has(city_cost(self.state, hero))

    def menace(self, cell: int) -> int:
        """The strength of the strongest rival that could attack a cell before the next turn."""
        if cell not in self._menaces:
            self._menaces[cell] = self._strongest(cell, self.rivals)
        return self._menaces[cell]

    def _strongest(self, cell: int, rivals: Sequence[Hero]) -> int:
        state = self.state
        later = state.order[state.order.index(self.seat) :]
        strongest = 0
        for rival in rivals:
            is_near = self.world.steps_from(rival.cell)[cell] <= rival.speed
            if is_near and (self.turns_left or rival.seat in later):
                troops = state.troops_at(rival.cell) if rival.cell in self.cities else rival.troops
                if troops:
                    strongest = max(strongest, min(MOST_TROOPS, troops) + rival.tactics)
        return strongest

    def danger(self, cell: int, guard: int | None = None) -> float:
        """The expected loss at a city of the seat's, with its present defence or another."""
        if not (menace := self.menace(cell)):
            return 0
        if guard is None:
            guard = sum(self.defence(cell).values())
        return 0.6 * chance_with(menace - guard) * (self.holding(self.cities[cell], self.seat) + 1)
