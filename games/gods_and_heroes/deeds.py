"""The eight deeds: when each is allowed, how it reads, and what it does."""

from collections.abc import Mapping

from tabletop.rules import Ask, Steps, Tell, counted

from .asking import NameCity, city_name
from .battle import Sally, forces, odds, target_name
from .dealings import Court, Pay, face_needed, needs, trade_yield
from .forms import WATER
from .heroes import FORAGER, FOUNDER, WARLORD, Hero
from .settlement import site_yield
from .sites import MOST_CITIES, is_full, objection_to_site
from .state import MOST_TROOPS, NOBODY, WONDER_BLOCKS, YIELDS, Age, City
from .travel import room_at, set_escort
from .words import amounts
from .world import land_of

BOAT_COST = {"lumber": 2}
MOST_RECRUITS = 3
_SACRED = "The capital of an absent god can only be traded with."


def city_cost(state: Age, hero: Hero) -> dict[str, int]:
    rise = state.tuning.city_rise * state.players[hero.seat].foundations
    each = state.tuning.city_cost + rise - (hero.ability == FOUNDER)
    return {"lumber": each, "stone": each, "food": 1}


def _lack(state: Age, hero: Hero, what: str, cost: Mapping[str, int]) -> str:
    return "" if state.players[hero.seat].has(cost) else f"{what} costs {amounts(cost)}."


def _has_rival(state: Age, hero: Hero, cell: int) -> bool:
    return any(other.seat != hero.seat for other in state.heroes_at(cell))


class Deed:
    """Done by a hero at a cell, which is its own unless the deed `is_aimed` at one it names."""

    is_aimed = False

    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        raise NotImplementedError

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        raise NotImplementedError

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        raise NotImplementedError


class Found(Deed):
    is_aimed = True

    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        if _has_rival(state, hero, cell):
            return "A rival hero stands there."
        if objection := objection_to_site(state, cell):
            return objection
        if is_full(state, land_of(cell)):
            return f"A hex with {MOST_CITIES} cities takes no more."
        return _lack(state, hero, "Your next city", city_cost(state, hero))

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        return f"Found a city for {amounts(city_cost(state, hero))}: {site_yield(state, cell)}"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        player = state.players[hero.seat]
        player.pay(city_cost(state, hero))
        player.foundations += 1
        state.cities.append(City(cell, city_name(state, cell), seat=hero.seat))
        told = Tell(f"{hero.name} founds a city in {state.lands[land_of(cell)].name}.")
        return (told, *NameCity(hero.seat, cell).if_wanted(state))


class Recruit(Deed):
    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        if not state.city_at(cell):
            return "Troops are recruited in your cities."
        if not room_at(state, cell):
            return f"The city and each hero in it hold {MOST_TROOPS} troops already."
        can_pay = Levy(hero.seat, hero.card).moves(state)
        return "" if can_pay else "A troop costs 2 food, or 1 food and 1 iron."

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        return "Recruit troops for 2 food, or 1 food and 1 iron, each"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        return Levy(hero.seat, hero.card).unless_forced(state)


class Levy(Ask[Age], frozen=True):
    card: str

    def prompt(self, state: Age) -> str:
        return f"How many troops does {state.hero(self.card).name} recruit?"

    def moves(self, state: Age) -> list[str]:
        stock, room = state.players[self.seat].stock, room_at(state, state.hero(self.card).cell)
        return [
            f"troops {count} iron {iron}"
            for count in range(1, min(MOST_RECRUITS, room) + 1)
            for iron in range(min(count, stock["iron"]) + 1)
            if 2 * count - iron <= stock["food"]
        ]

    def bargain(self, state: Age, move: str) -> tuple[int, dict[str, int]]:
        """The troops gained, and their cost."""
        hero, (count, iron) = state.hero(self.card), map(int, move.split()[1::2])
        gained = min(count + (hero.ability == WARLORD), room_at(state, hero.cell))
        return gained, {"food": 2 * count - iron, "iron": iron}

    def label(self, state: Age, move: str) -> str:
        gained, cost = self.bargain(state, move)
        return f"{counted(gained, 'troop')} for {amounts(cost)}"

    def play(self, state: Age, move: str) -> Steps:
        hero, (gained, cost) = state.hero(self.card), self.bargain(state, move)
        state.players[self.seat].pay(cost)
        hero.troops += gained
        set_escort(state, hero, hero.cell, min(MOST_TROOPS, hero.troops))
        return (Tell(f"{hero.name} recruits {counted(gained, 'troop')}."),)

    def why_not(self, state: Age, move: str) -> str:
        example = self.moves(state)[-1]
        return f"Recruit up to {MOST_RECRUITS} that you can pay for and house, as in {example}."


class Boat(Deed):
    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        if hero.has_boat:
            return f"{hero.name} has a boat already."
        if all(state.world.terrain[near] != WATER for near in state.world.neighbours[cell]):
            return "A boat is built next to water."
        return _lack(state, hero, "A boat", BOAT_COST)

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        return f"Build a boat for {amounts(BOAT_COST)}"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        state.players[hero.seat].pay(BOAT_COST)
        hero.has_boat = True
        return (Tell(f"{hero.name} builds a boat."),)


class Forage(Deed):
    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        is_barren = state.world.terrain[cell] not in YIELDS or state.city_at(cell)
        return "A hero forages on a field, a forest or a mountain." if is_barren else ""

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        return f"Forage {1 + (hero.ability == FORAGER)} {YIELDS[state.world.terrain[cell]]}"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        kind = YIELDS[state.world.terrain[cell]]
        state.players[hero.seat].stock[kind] += 1 + (hero.ability == FORAGER)
        return ()


class Trade(Deed):
    is_aimed = True

    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        city = state.city_at(cell)
        if not city or city.seat == hero.seat:
            return "Trade is with a city that you do not control."
        if cell in state.traded:
            return f"You have traded with {city.name} this turn."
        return "" if any(state.players[hero.seat].stock.values()) else "You have nothing to pay."

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        city = state.city(cell)
        return f"Trade with {city.name}: pay 1, take {trade_yield(state, hero, city)}"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        wares = trade_yield(state, hero, state.city(cell))
        return Pay(hero.seat, cell, wares).unless_forced(state)


class Negotiate(Deed):
    is_aimed = True

    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        city = state.city_at(cell)
        if not city or city.seat != NOBODY:
            return "Only a neutral city negotiates."
        return _SACRED if city.is_capital else ""

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        city = state.city(cell)
        return f"Negotiate with {city.name}: {needs(face_needed(state, hero, city))} before gifts"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        face = face_needed(state, hero, state.city(cell))
        return Court(hero.seat, cell, face).unless_forced(state)


class Attack(Deed):
    is_aimed = True

    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        city = state.city_at(cell)
        if not (city.seat != hero.seat if city else _has_rival(state, hero, cell)):
            return "Attack a rival hero, or a city that you do not control."
        if city and city.is_capital and city.seat == NOBODY:
            return _SACRED
        return "" if forces(state, hero) else "An attack needs at least one troop."

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        chances = odds(state, hero, cell, forces(state, hero)[-1])
        return f"Attack {target_name(state, cell)}: {chances}"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        return Sally(hero.seat, hero.card, cell).unless_forced(state)


class Wonder(Deed):
    def __init__(self, metal: str, count: int) -> None:
        self._metal = {metal: count}

    def cost(self, state: Age) -> dict[str, int]:
        return {"stone": state.tuning.wonder_stone, "lumber": 1} | self._metal

    def objection(self, state: Age, hero: Hero, cell: int) -> str:
        if len(state.wonder) == WONDER_BLOCKS:
            return "The wonder is finished."
        if not state.city_at(cell):
            return "A hero works on the wonder from one of your cities."
        return _lack(state, hero, "A block", self.cost(state))

    def label(self, state: Age, hero: Hero, cell: int) -> str:
        return f"Add a wonder block, worth 2 points, for {amounts(self.cost(state))}"

    def do(self, state: Age, hero: Hero, cell: int) -> Steps:
        state.players[hero.seat].pay(self.cost(state))
        state.wonder.append(hero.seat)
        told = f"{hero.name} lays block {len(state.wonder)} of the wonder."
        return (Tell(told + " This round is the last." * (len(state.wonder) == WONDER_BLOCKS)),)


WONDERS = {"wonder gold": Wonder("gold", 1), "wonder silver": Wonder("silver", 2)}
DEEDS: dict[str, Deed] = {
    "found": Found(),
    "recruit": Recruit(),
    "boat": Boat(),
    "forage": Forage(),
    "trade": Trade(),
    "negotiate": Negotiate(),
    "attack": Attack(),
    **WONDERS,
}
