"""Characters: their factions, trades and names, and what one in play carries (R8, R10, G2, G3)."""

import itertools
from collections.abc import Collection
from random import Random
from typing import Literal, NamedTuple, get_args

from msgspec import Struct, field

from .components import WEAPONS, Weapon, kind_of

MULE_LOAD = 3

Faction = Literal["Lawman", "Outlaw", "Caballero", "Prospector", "Apache"]
Trade = Literal["Rider", "Hand", "Hunter", "Drifter"]


class Stats(NamedTuple):
    speed: int
    strength: int
    skill: int
    marksmanship: int
    wounds: int
    weapon: str


FACTIONS: tuple[Faction, ...] = get_args(Faction)
"""In a ring, on which neighbours are enemies."""
ENEMIES = {own: (FACTIONS[n - 1], FACTIONS[(n + 1) % 5]) for n, own in enumerate(FACTIONS)}
ABILITIES: dict[Faction, str] = {
    "Lawman": "Arrests killers, and puts up posters",
    "Outlaw": "Robs a beaten player of 2 resources",
    "Caballero": "Rides 2 hexes on each horse",
    "Prospector": "Finds metal on a 5 or 6",
    "Apache": "Re-rolls a 1 in a harvest; may slip away outside town",
}
TRADES: dict[Trade, Stats] = {
    "Rider": Stats(4, 5, 3, 1, 3, "revolver"),
    "Hand": Stats(2, 8, 4, 0, 4, "shotgun"),
    "Hunter": Stats(3, 5, 2, 2, 3, "rifle"),
    "Drifter": Stats(3, 6, 2, 1, 4, "revolver"),
}
_NAMES: dict[Faction, tuple[str, str]] = {
    "Lawman": (
        "Amos Clara Eli Hattie Virgil Nora Seth Ada Warren June",
        "Pike Holt Mercer Boone Tate Whitlock Ames Rourke Dunn Sayre",
    ),
    "Outlaw": (
        "Silas Belle Cole Pearl Jed Kate Rufus Dixie Ike Sadie",
        "Crane Slade Harlow Quill Rudd Vance Gault Cutter Snell Drago",
    ),
    "Caballero": (
        "Diego Ines Mateo Luz Ramiro Pilar Tomas Elena Rafael Rosa",
        "Vega Ortiz Baca Robles Montoya Luna Ibarra Salcido Otero Reyes",
    ),
    "Prospector": (
        "Gus Mabel Otto Nellie Abner Tilly Hiram Opal Zeke Winnie",
        "Tolliver Penrose Grubb Larkin Hobbs Trevail Moss Finch Yoder Kemp",
    ),
    "Apache": (
        "Taza Lozen Nantan Gouyen Chato Siki Baishan Ishton Ulzana Dahteste",
        "Mesa Gila Tularosa Sierra Mimbres Cibecue Animas Alamosa Pinal Carrizo",
    ),
}
WOMEN = frozenset(name for given, _ in _NAMES.values() for name in given.lower().split()[1::2])


class Character(Struct, frozen=True, array_like=True):
    card: str
    name: str
    faction: Faction
    trade: Trade
    is_renamed: bool = False

    @property
    def stats(self) -> Stats:
        return TRADES[self.trade]

    @property
    def calling(self) -> str:
        return f"{self.faction} {self.trade}"


NOBODY = Character("", "", "Lawman", "Rider")


def plural(faction: Faction) -> str:
    return "Lawmen" if faction == "Lawman" else f"{faction}s"


def settler(living: Collection[Character], dead: Collection[str]) -> Character:
    """Somebody new, of the faction that has fewest and the trade that it most lacks."""
    rng = Random(len(living) + len(dead))
    faction = min(rng.sample(FACTIONS, len(FACTIONS)), key=[each.faction for each in living].count)
    trades = [each.trade for each in living if each.faction == faction]
    trade = min(rng.sample(list(TRADES), len(TRADES)), key=trades.count)
    taken = {*dead, *(each.card for each in living)}
    in_use = {word for each in living for word in each.card.split("-")}
    pairs = list(itertools.product(*map(str.split, _NAMES[faction])))
    rng.shuffle(pairs)
    pairs.sort(key=lambda pair: sum(word.lower() in in_use for word in pair))
    names = (
        (" of " if faction == "Apache" else " ").join(pair)
        + (f" {generation}" if generation > 1 else "")
        for generation in itertools.count(1)
        for pair in pairs
    )
    name = next(name for name in names if _card_for(name) not in taken)
    return Character(_card_for(name), name, faction, trade)


def _card_for(name: str) -> str:
    return name.lower().replace(" of ", " ").replace(" ", "-")


def _founders() -> tuple[Character, ...]:
    cast: list[Character] = []
    for _ in range(len(FACTIONS) * len(TRADES)):
        cast.append(settler(cast, ()))
    return tuple(sorted(cast, key=lambda each: (FACTIONS.index(each.faction), each.trade)))


FOUNDERS = _founders()


class Figure(Struct, array_like=True):
    character: Character = NOBODY
    cell: int | None = None
    """None while it is off the map."""
    shots: int = 0
    hits: int = 0
    jail: int = 0
    """Turns still to miss."""
    goods: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    items: list[str] = []

    @classmethod
    def armed(cls, character: Character, cell: int | None) -> "Figure":
        return cls(character, cell, WEAPONS[character.stats.weapon].capacity)

    @property
    def card(self) -> str:
        return self.character.card

    @property
    def faction(self) -> Faction:
        return self.character.faction

    @property
    def is_at_large(self) -> bool:
        return self.cell is not None and not self.jail

    @property
    def bought_weapon(self) -> str | None:
        return next((card for card in self.items if card in WEAPONS), None)

    @property
    def weapon_name(self) -> str:
        return self.bought_weapon or self.character.stats.weapon

    @property
    def weapon(self) -> Weapon:
        return WEAPONS[self.weapon_name]

    @property
    def strength(self) -> int:
        return self.character.stats.strength + MULE_LOAD * len(self.holding("mule"))

    @property
    def skill(self) -> int:
        return self.character.stats.skill + len(self.holding("tools"))

    @property
    def life(self) -> int:
        """The hits that would now kill it."""
        return self.character.stats.wounds - self.hits

    @property
    def load(self) -> int:
        return sum(self.goods) + len(self.items) - bool(self.bought_weapon)

    @property
    def room(self) -> int:
        return self.strength - self.load

    def holding(self, kind: str) -> list[str]:
        return [card for card in self.items if kind_of(card) == kind]
