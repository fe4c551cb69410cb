"""The resources (R3), and what is printed on the cards of the train deck (G3, G4).

A card is known by a word or two: `doctor`, `mule-2` for one of several, `silas-crane`.
"""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tabletop.rules import counted, listed

WATER, WOOD, HORSE, METAL = KINDS = range(4)
GOODS = ("water", "wood", "horse", "metal")
TENDER = ("credit", *GOODS[1:])
"""In town, the credit for water poured stands in the water's place (G8)."""
WORTH = (1, 2, 3, 5)
NEEDS = (3, 4, 5, 6)


class Weapon(NamedTuple):
    range: int
    dice: int
    capacity: int


class Event(NamedTuple):
    copies: int
    text: str


class Item(NamedTuple):
    copies: int
    price: int
    text: str


class Building(NamedTuple):
    wood: int
    price: int
    """Of a visit."""
    text: str


WEAPONS = {"revolver": Weapon(1, 3, 6), "shotgun": Weapon(0, 4, 2), "rifle": Weapon(2, 2, 4)}
HEAT = 8
EVENTS = {
    "rain": Event(2, "The well gains 1 water for each player"),
    "heat-wave": Event(2, f"The well loses {HEAT} water"),
    "stampede": Event(2, "Every Prairie gains a horse"),
    "strike": Event(2, "Every Mine gains a metal"),
    "dust-storm": Event(2, "Speed is 1 less this round"),
    "fiesta": Event(2, "No shootouts this round"),
    "boom": Event(2, "Each player's first sale this round gives 1 more VP"),
}
ITEMS = {
    "ammunition": Item(4, 2, "Fill your weapon"),
    "bandages": Item(2, 2, "Heal 2 hits"),
    "dynamite": Item(2, 4, "2 more dice in one shootout"),
    "mule": Item(2, 4, "Strength +3"),
    "tools": Item(2, 4, "Skill +1"),
    "spurs": Item(1, 3, "Speed +1"),
    **{
        kind: Item(1, 5, f"Range {gun.range}, {gun.dice} dice, comes with {gun.capacity} shots")
        for kind, gun in WEAPONS.items()
    },
}
USED_UP = ("ammunition", "bandages", "dynamite")
BUILDINGS = {
    "gunsmith": Building(3, 2, "Fill your weapon for $2"),
    "doctor": Building(3, 1, "Heal every hit for $1"),
    "stable": Building(3, 2, "Buy a horse for $2"),
    "sawmill": Building(3, 1, "Buy a wood for $1"),
    "saloon": Building(3, 2, "Send a stranger away for $2"),
    "water-tower": Building(3, 0, "Add 2 water to the well"),
    "bank": Building(4, 0, "Sell goods, with 1 more VP for $9 or over"),
    "church": Building(3, 3, "Give $3 for 1 VP"),
    "hotel": Building(3, 0, "Speed +1 on your next turn"),
    "telegraph": Building(3, 0, "Turn up 3 cards, and buy or claim one"),
}


@lru_cache(maxsize=1024)
def kind_of(card: str) -> str:
    return card.rstrip("0123456789").removesuffix("-")


def title(card: str) -> str:
    """Of any card but a character."""
    return kind_of(card).replace("-", " ").title()


def copies(printed: dict[str, Event] | dict[str, Item]) -> list[str]:
    return [
        f"{kind}-{n + 1}" if card.copies > 1 else kind
        for kind, card in printed.items()
        for n in range(card.copies)
    ]


def worth(goods: Sequence[int]) -> int:
    return sum(count * each for count, each in zip(goods, WORTH, strict=True))


def one(kind: int) -> tuple[int, ...]:
    return tuple(int(other == kind) for other in KINDS)


def amount(count: int, name: str) -> str:
    if name == "credit":
        return f"${count} credit"
    return counted(count, name) if name == "horse" else f"{count} {name}"


def worded(goods: Sequence[int], names: Sequence[str] = GOODS) -> str:
    return listed(amount(count, name) for count, name in zip(goods, names, strict=True) if count)


@lru_cache(maxsize=4096)
def cheapest(purse: tuple[int, ...], price: int) -> tuple[int, ...]:
    """The part of a purse that meets a price with least waste. It spares wood, then metal."""
    counts = (range(min(n, -(-price // each)) + 1) for n, each in zip(purse, WORTH, strict=True))
    enough = (way for way in itertools.product(*counts) if worth(way) >= price)
    return min(enough, key=lambda way: (worth(way), -way[WATER], way[WOOD], way[METAL]))


def priced(kind: int) -> str:
    return f"1 {GOODS[kind]} (worth ${WORTH[kind]})"
