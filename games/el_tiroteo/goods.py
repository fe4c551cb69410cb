"""The four resources, and sums of money made of them (R3)."""

import itertools
from collections.abc import Sequence
from functools import lru_cache

from tabletop.rules import counted, listed

WATER, WOOD, HORSE, METAL = KINDS = range(4)
GOODS = ("water", "wood", "horse", "metal")
TENDER = ("credit", *GOODS[1:])
"""In town, the credit for water poured stands in the water's place (G8)."""
WORTH = (1, 2, 3, 5)
NEEDS = (3, 4, 5, 6)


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
