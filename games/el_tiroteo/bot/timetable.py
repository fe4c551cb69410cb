"""The turns that a lone character needs to reach the goal, from every score and pack.

This solves a simpler game by value iteration: no rivals, no items, and every region fully stocked
and in reach. A table is indexed by the building card's wood (as in PLANS), the VP and the pack.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.board import STOCKS
from ..rules.buildings import REPAIR_WOOD
from ..rules.components import KINDS, WATER, WOOD, cheapest, worth
from ..rules.harvesting import richest_haul
from ..rules.paying import MOST_VP
from ..rules.state import GOAL
from .evaluation import throws

Pack = tuple[int, ...]
Table = NDArray[np.float32]

PLANS = (0, 3, 4)
MOST_ROOM = 7  # more would treble the work, and change little
_OFFERS = {3: 0.36, 4: 0.03}
"""The chance that a round's train has a building of so much wood to claim."""
_OUTINGS = (*(("Prairie", wood) for wood in PLANS), ("Forest", 4), ("Mine", 0), ("Mine", 3))
"""Where to harvest, and the wood to take and keep before anything dearer."""


class Terms(NamedTuple):
    skill: int
    room: int
    needs: tuple[int, ...]
    reaches_mines: bool
    dollars_per_vp: int
    vp_per_building: int
    is_town_full: bool


def plus(pack: Sequence[int], more: Sequence[int], sign: int = 1) -> Pack:
    return tuple(have + sign * count for have, count in zip(pack, more, strict=True))


def timber(wood: int) -> Pack:
    return tuple(wood * (kind == WOOD) for kind in KINDS)


@lru_cache(maxsize=65536)
def trimmed(pack: Pack, room: int, wood: int) -> Pack:
    """With the cheapest tokens dropped until it fits, but so much wood last of all."""
    spare = [kind for kind in KINDS for _ in range(pack[kind] - wood * (kind == WOOD))]
    dropped = (spare + [WOOD] * wood)[: max(0, sum(pack) - room)]
    return plus(pack, [dropped.count(kind) for kind in KINDS], -1)


@lru_cache(maxsize=8192)
def hauls(dice: int, stock: Pack, needs: Pack, lacking: int) -> list[tuple[Pack, float]]:
    """Each harvest and its chance, if the wood that is lacking is taken first."""
    chances: dict[Pack, float] = defaultdict(float)
    for faces, chance in throws(dice):
        felling = [n for n, face in enumerate(faces) if face >= needs[WOOD]]
        felling = felling[: min(lacking, stock[WOOD])]
        wood = timber(len(felling))
        others = [face for n, face in enumerate(faces) if n not in felling]
        haul = richest_haul(others, plus(stock, wood, -1), needs)
        chances[plus(wood, [haul.count(kind) for kind in KINDS])] += chance
    return list(chances.items())


@lru_cache(maxsize=8)
def packs(room: int) -> dict[Pack, int]:
    every = itertools.product(range(room + 1), repeat=len(KINDS))
    return {pack: n for n, pack in enumerate(pack for pack in every if sum(pack) <= room)}


def _harvests(terms: Terms, terrain: str, wood: int) -> Table:
    """The chance of going from each pack (a column) to each other."""
    index = packs(terms.room)
    chances = np.zeros((len(index), len(index)), np.float32)
    for pack, n in index.items():
        lacking = max(0, wood - pack[WOOD])
        for haul, chance in hauls(terms.skill, STOCKS[terrain], terms.needs, lacking):
            chances[index[trimmed(plus(pack, haul), terms.room, wood)], n] += chance
    return chances


class _Town:
    """Each method gives the turns needed before an action, from those needed after it."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._index = index = packs(terms.room)
        self._poured = [index[0, *pack[WATER + 1 :]] for pack in index]
        self._sales = [self._sale(wood) for wood in PLANS]
        self._builds = [
            np.array([index.get(plus(pack, timber(wood), -1), -1) for pack in index])
            for wood in PLANS
        ]

    def _sale(self, wood: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The VP and the pack that selling leaves, if so much wood is kept."""
        price, gains, left = self._terms.dollars_per_vp, [], []
        for pack in self._index:
            spare = plus(pack, timber(min(wood, pack[WOOD])), -1)
            gains.append(vp := min(MOST_VP, worth(spare) // price))
            left.append(self._index[plus(pack, cheapest(spare, vp * price), -1)])
        return np.minimum(GOAL, np.add.outer(range(GOAL + 1), gains)), np.array(left)

    def _selling(self, after: Table) -> Table:
        best: Table = np.min([after[:, vp, left] for vp, left in self._sales], axis=0)
        return best

    def _building(self, after: Table, offer: int) -> Table:
        """Or claiming the card on offer, or doing neither."""
        before = after.copy()
        scored = np.minimum(GOAL, np.arange(GOAL + 1) + self._terms.vp_per_building)
        then = after[PLANS.index(REPAIR_WOOD * self._terms.is_town_full), scored]
        for plan, left in enumerate(self._builds[1:], 1):
            before[plan] = np.where(left < 0, after[plan], np.minimum(after[plan], then[:, left]))
        before[0] = np.minimum(after[0], after[PLANS.index(offer)])
        return before

    def visits(self, turns: Table) -> dict[int, Table]:
        """By the building on offer, with 0 for none."""
        idle = turns[:, :, self._poured]
        sold = np.minimum(idle, self._selling(idle))
        return {
            offer: self._building(np.minimum(sold, self._building(idle, offer)), offer)
            for offer in (0, *_OFFERS)
        }


@lru_cache(maxsize=128)
def timetable(terms: Terms) -> Table:
    outings = [each for each in _OUTINGS if terms.reaches_mines or each[0] != "Mine"]
    harvests = [_harvests(terms, *outing) for outing in outings]
    town, offers = _Town(terms), {0: 1 - sum(_OFFERS.values()), **_OFFERS}
    turns: Table = np.zeros((len(PLANS), GOAL + 1, len(packs(terms.room))), np.float32)
    for _ in range(60):
        rows = turns.reshape(-1, turns.shape[-1])
        outside = np.min([rows @ chances for chances in harvests], axis=0).reshape(turns.shape)
        visits = town.visits(turns)
        longer = np.ones_like(turns)
        for offer, chance in offers.items():
            longer += chance * np.minimum(outside, visits[offer])
        longer[:, GOAL] = 0
        turns, change = longer, np.max(longer - turns)
        if change < 0.02:
            break
    return turns
