"""The places in the pyramid, numbered from the bottom up, and how they adjoin."""

from functools import lru_cache
from typing import NamedTuple

FILES = "abcdefgh"
EMPTY = "."
UP, DOWN = "u", "d"
EDGES = "swne"
"""The facing that points at each seat's edge."""
FACINGS = {"u": "up", "d": "down", "n": "north", "e": "east", "s": "south", "w": "west"}
HEADINGS = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0)}


class Site(NamedTuple):
    level: int
    file: int
    rank: int


SITES = [
    Site(level, file, rank)
    for level in range(1, 9)
    for file in range(9 - level)
    for rank in range(9 - level)
]
CAP = len(SITES) - 1
NAMES = [f"{level}{FILES[file]}{rank + 1}" for level, file, rank in SITES]

_NUMBERS = {site: number for number, site in enumerate(SITES)}


def _around(site: Site, up: int, steps: list[tuple[int, int]]) -> tuple[int, ...]:
    near = (Site(site.level + up, site.file + east, site.rank + north) for east, north in steps)
    return tuple(_NUMBERS[other] for other in near if other in _NUMBERS)


BELOW = [_around(site, -1, [(0, 0), (1, 0), (0, 1), (1, 1)]) for site in SITES]
ABOVE = [_around(site, 1, [(0, 0), (-1, 0), (0, -1), (-1, -1)]) for site in SITES]
BESIDE = [_around(site, 0, list(HEADINGS.values())) for site in SITES]
IN_THE_WAY = [
    {UP: above} | {facing: _around(site, 0, [heading]) for facing, heading in HEADINGS.items()}
    for site, above in zip(SITES, ABOVE, strict=True)
]
"""For each site and facing, the sites where a cube would block the opening (G7)."""

_SUPPORTS = [sum(1 << below for below in sites) for sites in BELOW]
_AS_BITS = str.maketrans(dict.fromkeys(FACINGS, "1") | {EMPTY: "0"})


@lru_cache(maxsize=256)
def free_sites(facings: str) -> list[int]:
    """Where a cube can go (R4), given the facing of the cube at each site."""
    empty = ~int(facings.translate(_AS_BITS)[::-1], 2)
    return [site for site in range(CAP) if facings[site] == EMPTY and not _SUPPORTS[site] & empty]


def is_accessible(facings: str, site: int, facing: str) -> bool:
    """Whether a token could get into a cube that stood at the site and faced that way."""
    return facing != DOWN and all(facings[other] == EMPTY for other in IN_THE_WAY[site][facing])
