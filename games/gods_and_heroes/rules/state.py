"""The facts of a game, and those that outlast it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from tabletop.rules import Dice, Legacy, Offer, Options, State, counted, listed

from .board import land_of
from .components import FIELD, FOREST, MOUNTAIN, STATS, Hero, Land, Legend, World, world_of

RESOURCES = ("food", "lumber", "stone", "iron", "silver", "gold")
YIELDS = {FIELD: "food", FOREST: "lumber", MOUNTAIN: "stone"}
NOBODY = -1
MOST_TROOPS = 5
MOST_LETTERS = 3
"""That count towards any one sum."""
WONDER_BLOCKS = 6


class Tuning(Options, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=20, description="Rounds in a game")] = 10
    stock: Annotated[int, Meta(ge=0, le=9, description="Food, lumber and stone to start with")] = 2
    city_cost: Annotated[
        int, Meta(ge=1, le=12, description="Lumber, and stone, for your first city of a game")
    ] = 2
    city_rise: Annotated[
        int, Meta(ge=0, le=12, description="How much more of each every further city costs")
    ] = 1
    wonder_stone: Annotated[int, Meta(ge=1, le=20, description="Stone for a wonder block")] = 8
    naming: Annotated[bool, Meta(description="Ask for names for lands, cities and heroes")] = True
    stat_caps: Annotated[
        bool, Meta(description="House rule: speed stops at 9, and tactics and diplomacy at 5")
    ] = False


class City(Struct, array_like=True, forbid_unknown_fields=True):
    cell: int
    name: str
    letters: str = ""
    is_capital: bool = False
    seat: int = NOBODY
    troops: int = 0


class Player(Struct, forbid_unknown_fields=True):
    name: str
    is_bot: bool
    stock: dict[str, int]
    land: int = -1
    is_new: bool = False
    conquests: list[int] = []
    """The cells of the cities that it has taken from players by force."""
    foundations: int = 0

    def has(self, goods: Mapping[str, int]) -> bool:
        return all(self.stock[kind] >= count for kind, count in goods.items())

    def pay(self, goods: Mapping[str, int]) -> None:
        for kind, count in goods.items():
            self.stock[kind] -= count


class Annals(Legacy):
    lands: tuple[Land, ...] = ()
    cities: list[City] = []
    legends: dict[str, Legend] = {}
    victors: list[str] = []
    """The winners of each game, in words."""


class Age(State):
    """One game."""

    tuning: Tuning
    seed: int
    players: list[Player]
    lands: tuple[Land, ...]
    cities: list[City]
    legends: dict[str, Legend]
    """As the game began."""
    victors: list[str]
    phase: Literal["painting", "joining", "settling", "draft", "play", "legends"] = "painting"
    painters: list[int] = []
    """The seats that are still painting, the next one first."""
    delegated: list[int] = []
    finished: list[int] = []
    order: list[int] = []
    heroes: list[Hero] = []
    round: int = 0
    may_swap: bool = False
    offer: Offer | None = None
    traded: list[int] = []
    """The cells of the cities traded with this turn."""
    wonder: list[int] = []
    """The seat that laid each block."""
    dice: Dice = field(default_factory=lambda: Dice([6, 6], [0, 0]))
    """The ivory one, and the defender's red one."""
    battles: int = 0
    treaties: int = 0

    @property
    def world(self) -> World:
        return world_of(self.lands)

    def change_land(self, index: int, **changes: object) -> None:
        changed = structs.replace(self.lands[index], **changes)
        self.lands = (*self.lands[:index], changed, *self.lands[index + 1 :])

    def home(self, seat: int) -> Land:
        return self.lands[self.players[seat].land]

    def letter(self, seat: int) -> str:
        return self.home(seat).letter

    def loyalty(self, letters: str, seat: int) -> int:
        return min(MOST_LETTERS, letters.count(self.letter(seat)))

    def city_at(self, cell: int) -> City | None:
        for city in self.cities:
            if city.cell == cell:
                return city
        return None

    def city(self, cell: int) -> City:
        city = self.city_at(cell)
        assert city is not None
        return city

    def cities_of(self, seat: int) -> list[City]:
        return [city for city in self.cities if city.seat == seat]

    def capital(self, seat: int) -> City:
        land = self.players[seat].land
        return next(c for c in self.cities if c.is_capital and land_of(c.cell) == land)

    def hero(self, card: str) -> Hero:
        return next(hero for hero in self.heroes if hero.card == card)

    def heroes_of(self, seat: int) -> list[Hero]:
        return [hero for hero in self.heroes if hero.seat == seat]

    def heroes_at(self, cell: int) -> list[Hero]:
        return [hero for hero in self.heroes if hero.cell == cell]

    def has_rival_at(self, cell: int, seat: int) -> bool:
        return any(hero.cell == cell and hero.seat != seat for hero in self.heroes)

    def troops_at(self, cell: int) -> int:
        city = self.city_at(cell)
        return sum(hero.troops for hero in self.heroes_at(cell)) + (city.troops if city else 0)

    def harvest(self, cell: int) -> list[str]:
        """What a city there gathers, with stone for each mountain."""
        world = self.world
        grounds = (world.terrain[near] for near in world.neighbours[cell] if not self.city_at(near))
        return [YIELDS[ground] for ground in grounds if ground in YIELDS]

    def worth(self, city: City, seat: int) -> int:
        return 3 if city.is_capital else 1 if land_of(city.cell) == self.players[seat].land else 2

    def reseat(self, seat: int, is_bot: bool) -> None:
        self.players[seat].is_bot = is_bot

    def scores(self) -> list[int]:
        scores = [len(p.conquests) + 2 * self.wonder.count(s) for s, p in enumerate(self.players)]
        for city in self.cities:
            if city.seat != NOBODY:
                scores[city.seat] += self.worth(city, city.seat)
        return scores

    def winners(self) -> list[int]:
        ranks = [(score, len(self.cities_of(seat))) for seat, score in enumerate(self.scores())]
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]

    def ending(self) -> str:
        return "the wonder was finished" if len(self.wonder) == WONDER_BLOCKS else "the last round"

    def notes(self) -> list[str]:
        if not self.round:
            return ["The heroes gather" if self.phase == "draft" else "The world is being made"]
        return [
            f"Round {self.round} of {self.tuning.rounds}",
            f"Wonder: {len(self.wonder)} of {WONDER_BLOCKS} blocks",
            f"Order: {', '.join(self.players[seat].name for seat in self.order)}",
        ]

    def about(self, seat: int) -> str:
        stock = self.players[seat].stock if self.round else {}
        return ", ".join(f"{count} {kind}" for kind, count in stock.items() if count)

    def tallies(self) -> dict[str, float]:
        winners = self.winners()
        count = len(self.players)
        return {
            "foundations per player": sum(p.foundations for p in self.players) / count,
            "battles": self.battles,
            "conquests": sum(len(player.conquests) for player in self.players),
            "cities won by negotiation": self.treaties,
            "wonder blocks": len(self.wonder),
            "rounds": self.round,
            "cities on the map": len(self.cities),
            "wins by the first in turn": (self.order[0] in winners) / len(winners),
            "wins by the last in turn": (self.order[-1] in winners) / len(winners),
        }

    def bequeath(self, legacy: Annals) -> None:
        scores = {p.land: score for p, score in zip(self.players, self.scores(), strict=True)}
        legacy.lands = tuple(
            structs.replace(land, last_score=scores.get(index, land.last_score))
            for index, land in enumerate(self.lands)
        )
        legacy.cities = [structs.replace(city, seat=NOBODY, troops=0) for city in self.cities]
        legacy.legends |= {hero.card: hero.legend for hero in self.heroes}
        legacy.victors.append(listed(self.players[seat].name for seat in self.winners()))

    def chronicle(self) -> list[str]:
        return [line for seat in self.order for line in self._deeds_of(seat)]

    def _deeds_of(self, seat: int) -> list[str]:
        player = self.players[seat]
        land = self.home(seat)
        lines = []
        if player.is_new:
            lines.append(f"{player.name} became the god of {land.name}, under {land.letter}.")
        if player.foundations:
            lines.append(f"{player.name} founded {counted(player.foundations, 'city', 'cities')}.")
        if loyal := [city.name for city in self.cities_of(seat) if not city.is_capital]:
            lines.append(f"{listed(loyal)} took the letter {land.letter}.")
        for hero in self.heroes_of(seat):
            before = self.legends.get(hero.card, Legend()).raised
            lines += [
                f"{hero.name} rose to {stat} {hero.stat(index)}."
                for index, stat in enumerate(STATS)
                if hero.legend.raised[index] > before[index]
            ]
        return lines
