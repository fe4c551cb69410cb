"""The ten landscape forms, the hexes that they are painted on, and the eighteen heroes."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from msgspec import Struct

from .board import (
    AREA,
    BEARINGS,
    CENTRES,
    INNER_NEIGHBOURS,
    TRIANGLE_AT,
    Point,
    beside,
    members,
    plus,
    turned,
)

FIELD, WATER, FOREST, MOUNTAIN, DESERT = "field", "water", "forest", "mountain", "desert"

_HEXAGON = ((2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3), (1, -3))
_LARGE_TRIANGLE = ((0, 0), (4, 0), (2, 6))
_STRIP_OF_4 = ((0, 0), (4, 0), (5, 3), (1, 3))
_STRIP_OF_3 = ((0, 0), (4, 0), (3, 3), (1, 3))
_STRIP_OF_2 = ((0, 0), (2, 0), (3, 3), (1, 3))


class Form(NamedTuple):
    name: str
    terrain: str
    outline: tuple[Point, ...]
    """Convex, and anticlockwise."""

    def centres(self) -> list[Point]:
        edges = list(pairwise((*self.outline, self.outline[0])))
        return [
            (x, y)
            for x, y in CENTRES
            if all((b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]) for a, b in edges)
        ]


FORMS = (
    Form("lake", WATER, _HEXAGON),
    Form("river", WATER, _STRIP_OF_4),
    Form("forest", FOREST, _LARGE_TRIANGLE),
    Form("wood", FOREST, _STRIP_OF_3),
    Form("grove", FOREST, _STRIP_OF_3),
    Form("range", MOUNTAIN, _STRIP_OF_4),
    Form("ridge", MOUNTAIN, _STRIP_OF_3),
    Form("crag", MOUNTAIN, _STRIP_OF_2),
    Form("desert", DESERT, _LARGE_TRIANGLE),
    Form("dunes", DESERT, _STRIP_OF_2),
)

Painting = tuple[int, ...]
"""For each form, a bit for each triangle that it covers. A form that is not down has 0."""

BLANK: Painting = (0,) * len(FORMS)


class Placing(NamedTuple):
    """The form is mirrored east to west, then turned, and then shifted."""

    is_mirrored: bool
    sixths: int
    shift: Point


@cache
def placings(form: int) -> dict[int, Placing]:
    """By the triangles that they cover."""
    found: dict[int, Placing] = {}
    shifts = [(x, y) for x in range(-6, 7) for y in range(-9, 10, 3) if (x + y) % 2 == 0]
    centres = FORMS[form].centres()
    for is_mirrored, sixths in product((False, True), range(6)):
        shape = [turned((-x if is_mirrored else x, y), sixths) for x, y in centres]
        for shift in shifts:
            covered = [plus(point, shift) for point in shape]
            if all(point in TRIANGLE_AT for point in covered):
                mask = sum(1 << TRIANGLE_AT[point] for point in covered)
                found.setdefault(mask, Placing(is_mirrored, sixths, shift))
    return found


def fits(painting: Painting, form: int) -> list[int]:
    covered = sum(painting)
    return [] if painting[form] else [mask for mask in placings(form) if not mask & covered]


def with_form(painting: Painting, form: int, mask: int) -> Painting:
    return (*painting[:form], mask, *painting[form + 1 :])


def terrain_of(painting: Painting) -> list[str]:
    terrain = [FIELD] * len(CENTRES)
    for form, mask in zip(FORMS, painting, strict=True):
        for triangle in members(mask):
            terrain[triangle] = form.terrain
    return terrain


# One of each terrain comes early, while there is room for it.
_ORDER = ("lake", "forest", "range", "desert", "wood", "ridge", "river", "grove", "crag", "dunes")
_TRIES = 4


def paint_one(painting: Painting, rng: Random) -> Painting | None:
    """With the next form down, in the best of a few random places. None if no form fits."""
    for form in map([form.name for form in FORMS].index, _ORDER):
        if masks := fits(painting, form):
            tried = rng.sample(masks, min(_TRIES, len(masks)))
            paintings = [with_form(painting, form, mask) for mask in tried]
            return max(paintings, key=_promise) if FORMS[form].terrain != WATER else paintings[0]
    return None


def paint_all(rng: Random) -> Painting:
    painting = BLANK
    while further := paint_one(painting, rng):
        painting = further
    return painting


def _promise(painting: Painting) -> int:
    """High where many sites would gather several kinds of resource."""
    terrain = terrain_of(painting)
    kinds = (
        {terrain[near] for near in INNER_NEIGHBOURS[site]} - {WATER, DESERT}
        for site, ground in enumerate(terrain)
        if ground != WATER
    )
    return sum(len(kind) ** 2 for kind in kinds if kind != {FIELD})


class Land(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    god: str = ""
    """The name of its player. The ownerless hex has none."""
    letter: str = ""
    name: str = ""
    painting: Painting = BLANK
    centre: Point | None = None
    """None until it is joined."""
    sixths: int = 0
    last_score: int | None = None


class World:
    """The map that the joined hexes make."""

    def __init__(self, lands: Sequence[Land]) -> None:
        self.centres: dict[int, Point] = {}
        self.terrain: dict[int, str] = {}
        for index, land in enumerate(lands):
            if land.centre is not None:
                for point, ground in zip(CENTRES, terrain_of(land.painting), strict=True):
                    cell = index * AREA + TRIANGLE_AT[turned(point, land.sixths)]
                    self.centres[cell] = plus(land.centre, CENTRES[cell % AREA])
                    self.terrain[cell] = ground
        cell_at = {point: cell for cell, point in self.centres.items()}
        self.neighbours = {
            cell: tuple(cell_at[near] for near in beside(point) if near in cell_at)
            for cell, point in self.centres.items()
        }
        self.fertility = {
            cell: sum(self.terrain[near] not in (WATER, DESERT) for near in nears)
            for cell, nears in self.neighbours.items()
        }
        self._steps: dict[int, dict[int, int]] = {}

    def steps_from(self, start: int) -> dict[int, int]:
        """To every cell, over any terrain, nearest first."""
        if start not in self._steps:
            steps = {start: 0}
            queue = [start]
            for cell in queue:
                for near in self.neighbours[cell]:
                    if near not in steps:
                        steps[near] = steps[cell] + 1
                        queue.append(near)
            self._steps[start] = steps
        return self._steps[start]


@lru_cache(maxsize=8)
def world_of(lands: tuple[Land, ...]) -> World:
    return World(lands)


def slots(lands: Sequence[Land]) -> dict[str, Point]:
    """Every free place at the edge of the map, each named after the first hex that it touches."""
    taken = {land.centre for land in lands}
    found: dict[Point, str] = {}
    for index, land in enumerate(lands):
        for bearing, offset in BEARINGS.items():
            if land.centre is not None and (slot := plus(land.centre, offset)) not in taken:
                found.setdefault(slot, f"{index + 1} {bearing}")
    return {name: slot for slot, name in found.items()} or {"centre": (0, 0)}


def open_slots(lands: Sequence[Land]) -> dict[str, Point]:
    """Those that touch two hexes, or as many as are down."""
    taken = {land.centre for land in lands if land.centre is not None}
    return {
        name: slot
        for name, slot in slots(lands).items()
        if sum(plus(slot, offset) in taken for offset in BEARINGS.values()) >= min(2, len(taken))
    }


STATS = ("speed", "tactics", "diplomacy")
CAPS = (9, 5, 5)
FOUNDER, FORAGER, WARLORD = "Founder", "Forager", "Warlord"
ABILITIES = {
    FOUNDER: "Cities cost 1 lumber and 1 stone less",
    FORAGER: "Foraging yields 2",
    WARLORD: "Recruiting adds a free troop",
}

_LINES = ((6, 0, 1), (5, 1, 1), (5, 2, 0), (5, 0, 2), (4, 3, 0), (4, 1, 2))
_NAMES = (
    *("dido", "cadmus", "romulus", "solon", "theseus", "asha"),
    *("atalanta", "orion", "enkidu", "circe", "bran", "medea"),
    *("camilla", "sigurd", "hector", "nestor", "ajax", "maeve"),
)


class Card(NamedTuple):
    ability: str
    stats: tuple[int, int, int]


CARDS = {
    name: Card(ability, line)
    for name, (ability, line) in zip(_NAMES, product(ABILITIES, _LINES), strict=True)
}


class Legend(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The handwriting on a card."""

    name: str = ""
    raised: tuple[int, ...] = (0, 0, 0)
    letters: str = ""


class Hero(Struct, array_like=True, forbid_unknown_fields=True):
    card: str
    legend: Legend = Legend()
    seat: int = -1
    """-1 until it is drafted."""
    cell: int = -1
    troops: int = 0
    has_boat: bool = False
    points: int = 0
    """Of movement, left this turn."""
    is_ready: bool = False

    @property
    def name(self) -> str:
        return self.legend.name or self.card.title()

    @property
    def ability(self) -> str:
        return CARDS[self.card].ability

    def stat(self, index: int) -> int:
        return CARDS[self.card].stats[index] + self.legend.raised[index]

    @property
    def speed(self) -> int:
        return self.stat(0)

    @property
    def tactics(self) -> int:
        return self.stat(1)

    @property
    def diplomacy(self) -> int:
        return self.stat(2)
