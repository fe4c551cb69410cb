"""Which trees stand where at the start."""

from random import Random
from typing import Self

from msgspec import Struct

from .board import CLEARING, FOREST, LENGTH, THICKET, THICKET_ROWS, mirror
from .components import TRUNKS, Size
from .pouring import Post, pour

Planting = dict[str, Size]
"""The size of the tree in each hole that has one."""

MOST_TREES = 60
LEAST_WATER = 10

_HOLES = THICKET | CLEARING
_ROWS = {row: [hole for hole in _HOLES if hole[0] == row] for row in [h[0] for h in _HOLES]}
_SIZES: dict[str, Size] = {"s": "small", "m": "medium", "l": "large"}
_SIGNS = {"small": "s", "medium": "m", "large": "L", None: "."}


class Forest(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture of the rows of holes, from the top. Spaces are only for the eye."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        if len(self.rows) > len(_ROWS):
            raise ValueError(f"a forest has at most {len(_ROWS)} rows, not {len(self.rows)}")
        for (row, holes), signs in zip(_ROWS.items(), self._signs(), strict=False):
            if unknown := set(signs) - {".", *_SIZES}:
                raise ValueError(f"row {row} has {min(unknown)!r}; a hole is '.', 's', 'm' or 'L'")
            if len(signs) != len(holes):
                raise ValueError(f"row {row} has {len(holes)} holes, not {len(signs)}")
        if len(planting := self.planting()) > MOST_TREES:
            raise ValueError(f"a forest has at most {MOST_TREES} trees, not {len(planting)}")
        if not holds_water(planting):
            raise ValueError(f"a forest's ponds have to hold at least {LEAST_WATER} marbles")

    @classmethod
    def of(cls, planting: Planting) -> Self:
        lines = (" ".join(_SIGNS[planting.get(h)] for h in holes) for holes in _ROWS.values())
        return cls(tuple(line.center(31).rstrip() for line in lines))

    def planting(self) -> Planting:
        return {
            hole: _SIZES[sign]
            for holes, signs in zip(_ROWS.values(), self._signs(), strict=False)
            for hole, sign in zip(holes, signs, strict=True)
            if sign != "."
        }

    def _signs(self) -> list[str]:
        return ["".join(row.lower().split()) for row in self.rows]


def posts_of(planting: Planting) -> tuple[Post, ...]:
    return tuple((*_HOLES[hole], TRUNKS[size] / 2) for hole, size in planting.items())


def holds_water(planting: Planting) -> bool:
    """Judged with the largest marbles."""
    return len(pour(posts_of(planting), (8.0,) * LEAST_WATER, LENGTH)) == LEAST_WATER


PONDS = Forest(
    (
        ". . . . . . . . . . . . . . . .",
        " . . . s . . . . . . . s . . . ",
        ". . . . s . . . . . . s . . . .",
        " . . . . s . . . . . s . . . . ",
        ". . . . . s s s s s s . . . . .",
        " . . . . . . . . . . . . . . . ",
        ". . . . . . . . . . . . . . . .",
        " . . . . . m . . . m . . . . . ",
        ". . . . . m . . . . m . . . . .",
        " . . . . s . . . . . s . . . . ",
        "s s s s m . . . . . . m s s s s",
        " . . . . . . . . . . . . . . . ",
        ". . . . . . . . . . . . . . . .",
        " . . . m . m . . . m . m . . . ",
        ". . . . L L . . . . L L . . . .",
    )
)

TOP_ROW: Planting = dict.fromkeys(_ROWS["a"], "small")
"""Holds a lake of whatever water the ponds have no room for."""

DRY_TIMBER: Planting = {"r1": "large", "r6": "large", "r2": "small", "r4": "small", "r5": "small"}
"""Trees that hold no water, for Catch all, which is lost with the first spilt marble."""


def random_ponds(rng: Random) -> Planting:
    """Three tiers in any order, alike on both sides. Any tree may be of any size."""
    tiers, top = ["middle", "walls", "pools"], 1
    rng.shuffle(tiers)
    left: list[tuple[int, int]] = []  # rows, and half-pitches from the left wall
    for tier in tiers:
        rise = rng.randint(1, 2) if tier == "pools" else 3
        floor = top + rise + (tier == "walls") * ((top + rise) % 2)
        if tier == "walls":
            first, last = 0, rng.choice((6, 8, 10))
        elif tier == "middle":
            first, last = rng.choice((8, 10)) + floor % 2, 15
        else:
            first = rng.choice((4, 6, 8)) + floor % 2
            last = first + 2
        left += [(floor, across) for across in range(first, last + 1, 2)]
        for up in range(1, rise + 1):
            left += [(floor - up, first - up)] * (tier != "walls")
            left += [(floor - up, last + up)] * (tier != "middle")
        top = floor + rng.randint(2, 3)
    if floor >= len(THICKET_ROWS):
        return random_ponds(rng)
    sizes = [_SIZES[sign] for sign in "llmmmmm".ljust(len(left), "s")]
    rng.shuffle(sizes)
    half = dict(zip(left, sizes, strict=True))
    whole = half | {(row, 30 - across): size for (row, across), size in half.items()}
    return {_ROWS[THICKET_ROWS[r]][across // 2]: s for (r, across), s in sorted(whole.items())}


_ROW_A = [hole for hole in FOREST if hole[0] == "a"]
_ORDERED: dict[Size, list[str]] = {
    "small": [*_ROW_A, "b2", "b4", "b6", "b7", "b9", "b11"],
    "medium": ["c2", "c3", "c5", "c6", "c8", "c9", "d2", "d4", "d5", "d7"],
    "large": ["e1", "e3", "e4", "e6"],
}


def below_the_lake(layout: str, rng: Random) -> Planting:
    ordered = {hole: size for size, holes in _ORDERED.items() for hole in holes}
    if layout == "ordered":
        return ordered
    left = [hole for hole, (x, _) in FOREST.items() if x < 0]
    sizes = [size for hole, size in ordered.items() if hole in left]
    rng.shuffle(sizes)
    top = [hole for hole in left if hole in _ROW_A]
    holes = top + rng.sample([hole for hole in left if hole not in top], len(sizes) - len(top))
    half = dict(zip(holes, sizes, strict=True))
    whole = half | {mirror(hole): size for hole, size in half.items()}
    return {hole: whole[hole] for hole in FOREST if hole in whole}
