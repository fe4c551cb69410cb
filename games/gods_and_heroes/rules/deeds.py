"""A hero's one deed (R6, G9). Trading, negotiating and battle have files of their own."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Annotated, Any, Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Choose,
    Move,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
    one_of,
    whose,
)

from .battle import Attack, is_hostile
from .board import land_of
from .components import FORAGER, WARLORD, WATER, Hero
from .costs import city_cost, toward_city
from .keys import COMMONS, WonderBlock, touch_cell
from .moving import room_at, set_escort
from .negotiating import Negotiate
from .questions import AimedDeed, Deed, HeroQuestion
from .settling import MOST_CITIES, NameCity, is_full, objection_to_site
from .state import MOST_TROOPS, WONDER_BLOCKS, YIELDS, Age, City
from .trading import Trade
from .words import amounts, city_name, site_yield

BOAT_COST = {"lumber": 2}
MOST_RECRUITS = 3
WONDER_METALS = {"gold": 1, "silver": 2}


def block_cost(state: Age, metal: str) -> dict[str, int]:
    return {"stone": state.tuning.wonder_stone, "lumber": 1, metal: WONDER_METALS[metal]}


def _lack(state: Age, hero: Hero, what: str, cost: Mapping[str, int]) -> str:
    return "" if state.players[hero.seat].has(cost) else f"{what} costs {amounts(cost)}."


class Found(AimedDeed, frozen=True):
    form = "found {cell}"
    crosses_desert = False
    told = SILENT

    def forbids(self, state: Age, hero: Hero) -> str:
        if state.has_rival_at(self.cell, hero.seat):
            return "A rival hero stands there."
        if objection := objection_to_site(state, self.cell):
            return objection
        if is_full(state, land_of(self.cell)):
            return f"A hex with {MOST_CITIES} cities takes no more."
        return _lack(state, hero, "Your next city", city_cost(state, hero))

    def do(self, state: Age, hero: Hero) -> Steps:
        player = state.players[hero.seat]
        player.pay(city_cost(state, hero))
        player.foundations += 1
        state.cities.append(City(self.cell, city_name(state, self.cell), seat=hero.seat))
        land = state.lands[land_of(self.cell)].name
        told = Tell.major(f"{whose(hero.seat)} {hero.name} founded a city in {land}.")
        return (told, *NameCity(hero.seat, self.cell).if_wanted(state))

    def gesture(self, state: Age, ask: HeroQuestion) -> Touch:
        return touch_cell(state, self.cell)

    @classmethod
    def attempts(cls, state: Age, ask: HeroQuestion, piece: object, cell: int | None) -> list[Self]:
        return [] if cell is None or is_hostile(state, ask.seat, cell) else [cls(cell)]

    def label(self, state: Age, ask: HeroQuestion) -> str:
        cost = amounts(city_cost(state, state.hero(ask.card)))
        return f"Found a city for {cost}: {site_yield(state, self.cell)}"

    def reason(self, state: Age, ask: HeroQuestion) -> str:
        points = counted(state.worth(City(self.cell, ""), ask.seat), "point")
        return f"A city there is worth {points}, and {site_yield(state, self.cell)} a turn."


class Recruit(Deed, frozen=True):
    form = "recruit"
    greyed = "Recruit"
    button = "Recruit troops for 2 food, or 1 food and 1 iron, each"
    told = SILENT

    def forbids(self, state: Age, hero: Hero) -> str:
        if not state.city_at(hero.cell):
            return "Troops are recruited in your cities."
        if not room_at(state, hero.cell):
            return f"The city and each hero in it hold {MOST_TROOPS} troops already."
        can_pay = Enlist.candidates(state, Levy(hero.seat, hero.card))
        return "" if can_pay else "A troop costs 2 food, or 1 food and 1 iron."

    def do(self, state: Age, hero: Hero) -> Steps:
        return Levy(hero.seat, hero.card).unless_forced(state)

    def reason(self, state: Age, ask: HeroQuestion) -> str:
        hero = state.hero(ask.card)
        most = max(each.gained(state, hero) for each in Enlist.candidates(state, ask))
        troops = counted(state.troops_at(hero.cell), "troop")
        return f"{state.city(hero.cell).name} has {troops}, and you can afford {most} more."


class Enlist(Move[Age, Any], frozen=True):
    form = "troops {count} iron {iron}"
    rule = USAGE
    told = SILENT
    count: int
    iron: int

    @classmethod
    def candidates(cls, state: Age, ask: HeroQuestion) -> list[Self]:
        stock = state.players[ask.seat].stock
        return [
            cls(count, iron)
            for count in range(1, min(MOST_RECRUITS, room_at(state, state.hero(ask.card).cell)) + 1)
            for iron in range(min(count, stock["iron"]) + 1)
            if 2 * count - iron <= stock["food"]
        ]

    @property
    def cost(self) -> dict[str, int]:
        return {"food": 2 * self.count - self.iron, "iron": self.iron}

    def gained(self, state: Age, hero: Hero) -> int:
        return min(self.count + (hero.ability == WARLORD), room_at(state, hero.cell))

    def play(self, state: Age, ask: HeroQuestion) -> Steps:
        hero = state.hero(ask.card)
        gained = self.gained(state, hero)
        state.players[ask.seat].pay(self.cost)
        hero.troops += gained
        set_escort(state, hero, hero.cell, min(MOST_TROOPS, hero.troops))
        return (Tell(f"{whose(ask.seat)} {hero.name} recruited {counted(gained, 'troop')}."),)

    def label(self, state: Age, ask: HeroQuestion) -> str:
        gained = self.gained(state, state.hero(ask.card))
        return f"{counted(gained, 'troop')} for {amounts(self.cost)}"

    def reason(self, state: Age, ask: HeroQuestion) -> str:
        hero = state.hero(ask.card)
        troops = counted(state.troops_at(hero.cell) + self.gained(state, hero), "troop")
        return f"It makes {troops} in {state.city(hero.cell).name}, to defend it or to march out."


class Levy(Choose[Age], frozen=True):
    kinds = (Enlist,)
    card: str

    def prompt(self, state: Age) -> str:
        return f"How many troops does {state.hero(self.card).name} recruit?"

    def usage(self, state: Age, move: str) -> str:
        example = self.moves(state)[-1]
        return f"Recruit up to {MOST_RECRUITS} that you can pay for and house, as in {example}."


class Boat(Deed, frozen=True):
    form = "boat"
    greyed = "Build a boat"
    button = f"Build a boat for {amounts(BOAT_COST)}"
    told = SILENT

    def forbids(self, state: Age, hero: Hero) -> str:
        if hero.has_boat:
            return f"{hero.name} has a boat already."
        world = state.world
        if all(world.terrain[near] != WATER for near in world.neighbours[hero.cell]):
            return "A boat is built next to water."
        return _lack(state, hero, "A boat", BOAT_COST)

    def do(self, state: Age, hero: Hero) -> Steps:
        state.players[hero.seat].pay(BOAT_COST)
        hero.has_boat = True
        return (Tell(f"{whose(hero.seat)} {hero.name} built a boat."),)


class Forage(Deed, frozen=True):
    form = "forage"
    told = "had {hero} forage"

    def forbids(self, state: Age, hero: Hero) -> str:
        is_barren = state.world.terrain[hero.cell] not in YIELDS or state.city_at(hero.cell)
        return "A hero forages on a field, a forest or a mountain." if is_barren else ""

    def do(self, state: Age, hero: Hero) -> Steps:
        kind = YIELDS[state.world.terrain[hero.cell]]
        state.players[hero.seat].stock[kind] += 1 + (hero.ability == FORAGER)
        return ()

    def label(self, state: Age, ask: HeroQuestion) -> str:
        hero = state.hero(ask.card)
        return f"Forage {1 + (hero.ability == FORAGER)} {YIELDS[state.world.terrain[hero.cell]]}"

    def reason(self, state: Age, ask: HeroQuestion) -> str:
        hero = state.hero(ask.card)
        kind = YIELDS[state.world.terrain[hero.cell]]
        return toward_city(state, ask.seat, kind, 1 + (hero.ability == FORAGER))


class Wonder(Deed, frozen=True):
    form = "wonder {metal}"
    told = SILENT
    metal: Annotated[str, one_of(*WONDER_METALS)]

    def forbids(self, state: Age, hero: Hero) -> str:
        if len(state.wonder) == WONDER_BLOCKS:
            return "The wonder is finished."
        if not state.city_at(hero.cell):
            return "A hero works on the wonder from one of your cities."
        return _lack(state, hero, "A block", block_cost(state, self.metal))

    def do(self, state: Age, hero: Hero) -> Steps:
        state.players[hero.seat].pay(block_cost(state, self.metal))
        state.wonder.append(hero.seat)
        last = " That made this round the last." if len(state.wonder) == WONDER_BLOCKS else ""
        block = f"block {len(state.wonder)} of the wonder"
        return (Tell.major(f"{whose(hero.seat)} {hero.name} laid {block}.{last}"),)

    def gesture(self, state: Age, ask: HeroQuestion) -> Touch:
        return Touch(COMMONS, is_button=True)

    @classmethod
    def attempts(cls, state: Age, ask: HeroQuestion, piece: object, cell: int | None) -> list[Self]:
        is_meant = piece == COMMONS or isinstance(piece, WonderBlock)
        return [cls("gold")] if is_meant and cell is None else []

    def label(self, state: Age, ask: HeroQuestion) -> str:
        return f"Add a wonder block, worth 2 points, for {amounts(block_cost(state, self.metal))}"

    def reason(self, state: Age, ask: HeroQuestion) -> str:
        if (left := WONDER_BLOCKS - len(state.wonder)) == 1:
            return "It finishes the wonder, so this round is the last."
        return f"It takes one of the wonder's last {left} blocks before a rival can."


class Onward(Move[Age, "Act"], frozen=True):
    form = "onward"
    told = SILENT
    rule = USAGE

    @classmethod
    def candidates(cls, state: Age, ask: "Act") -> list[Self]:
        return [cls()] if ask.may_go_on else []

    def play(self, state: Age, ask: "Act") -> Steps:
        return ()

    def label(self, state: Age, ask: "Act") -> str:
        return f"Move on, with {state.hero(ask.card).points} movement left"


class Rest(Move[Age, Any], frozen=True):
    form = "rest"
    button = "No deed"
    told = SILENT

    def play(self, state: Age, ask: HeroQuestion) -> Steps:
        state.hero(ask.card).is_ready = False
        return ()


class Arrive(Action[Age], frozen=True):
    card: str
    has_moved: bool

    def run(self, state: Age) -> Steps:
        hero = state.hero(self.card)
        may_go_on = bool(self.has_moved and hero.points and state.city_at(hero.cell))
        act = Act(hero.seat, self.card, may_go_on)
        if len(act.moves(state)) > 1:
            return (act,)
        hero.is_ready = False
        return (Tell(f"{hero.name} found no deed to do."),)


class Act(Choose[Age], frozen=True):
    kinds = (Found, Recruit, Boat, Forage, Trade, Negotiate, Attack, Wonder, Onward, Rest)
    card: str
    may_go_on: bool = False
    """Whether the hero has called at a city, where it can change troops, with points to spare."""

    def prompt(self, state: Age) -> str:
        hint = " To found a city, touch a lit triangle." if Found.legal(state, self) else ""
        return f"Choose one deed for {state.hero(self.card).name}.{hint}"

    def usage(self, state: Age, move: str) -> str:
        return f"{state.hero(self.card).name} can do one of these: {', '.join(self.moves(state))}."


def prospects(state: Age, card: str, cell: int) -> str:
    """The deeds that a hero could do on a cell, in words, or "" if it could do none."""
    there = deepcopy(state)
    hero = there.hero(card)
    hero.cell = cell
    ask = Act(hero.seat, card)
    deeds = [words for kind, words in _IN_WORDS.items() if kind.legal(there, ask)]
    return f"{hero.name} can {listed(deeds[:3], 'or')}" if deeds else ""


_IN_WORDS: dict[type[Deed], str] = {
    Found: "found a city",
    Wonder: "add to the wonder",
    Attack: "attack",
    Negotiate: "negotiate",
    Trade: "trade",
    Recruit: "recruit",
    Forage: "forage",
}
