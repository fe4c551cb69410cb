"""Finds a way to pack lots into one box: with a tray, with bags, or with pieces in rows."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from tabletop.model import Vec3
from tabletop.packing import heaps, parcels
from tabletop.packing.arranging import Block, Item, fullest, goes_in, packings
from tabletop.packing.lots import Lot, pieces_in
from tabletop.packing.parcels import Folding, Parcel
from tabletop.packing.trays import FLOOR, Tray, Well, trays_for, wants_a_well

Manner = Literal["tray", "bags", "rows"]

MOST_IN_TRAYS = 2000
"""Loose pieces, each of which has to be poured."""

_SPARE = 1.22  # times a heap's bulk, since no two pours are alike
_HEADROOM = 1.0  # mm that a well has to have left after its pour
_TRAY_PLAY = 1.0  # mm between a tray and the box
_TRAY_HEIGHTS = (15, 20, 25, 30, 36, 44, 52, 60)
_TALLEST_TRAY = 80
_MOST_TRAYS_TRIED, _MOST_POURS = 40, 6
_SEARCH = 20_000  # steps, times the items


class Plan(NamedTuple):
    box: Vec3
    manner: Manner
    parcels: list[Parcel]
    blocks: list[Block]

    @property
    def items(self) -> list[Item]:
        return [parcel.item for parcel in self.parcels]


class Planner:
    def __init__(self, lots: Sequence[Lot], may_fold: bool, bed: float) -> None:
        self.lots, self._bed = lots, bed
        self._foldings: tuple[Folding, ...] = ("least", "any") if may_fold else ("none",)
        self._loose = [lot for lot in lots if lot.kind == "loose"]
        self._others = [lot for lot in lots if lot.kind != "loose"]

    @cached_property
    def _needs(self) -> list[heaps.Need]:
        return [heaps.need_of(lot.heap) for lot in self._loose]

    @property
    def can_have_a_tray(self) -> bool:
        loose = sum(lot.pieces for lot in self._loose)
        return any(map(wants_a_well, self.lots)) and loose <= MOST_IN_TRAYS

    def smallest_forms(self, box: Vec3) -> list[Parcel]:
        """Every piece on its own, folded as far as it may be."""
        others = [parcels.as_it_is(lot, box, self._foldings[-1]) for lot in self._others]
        return [*others, *(each for lot in self._loose for each in parcels.in_rows(lot))]

    def too_large(self, box: Vec3) -> list[Parcel]:
        return [each for each in self.smallest_forms(box) if not goes_in(each.item, box)]

    def _is_hopeless(self, box: Vec3) -> bool:
        volume = sum(math.prod(lot.size) * lot.pieces for lot in self._others)
        volume += sum(heaps.volume_of(lot.heap) for lot in self._loose)
        return volume > 1.001 * math.prod(box) or bool(self.too_large(box))

    def without_a_tray(self, box: Vec3, is_thorough: bool = True) -> Plan | None:
        if self._is_hopeless(box):
            return None
        ways = list(self._ways(box))
        for manner, goods in ways:
            for blocks in packings([each.item for each in goods], box):
                return Plan(box, manner, goods, blocks)
        for manner, goods in ways[-1:] if is_thorough else ():
            for blocks in packings([each.item for each in goods], box, _SEARCH // len(goods)):
                return Plan(box, manner, goods, blocks)
        return None

    def as_much_as_fits(self, box: Vec3) -> Plan:
        plans = [
            Plan(box, manner, goods, fullest([each.item for each in goods], box))
            for manner, goods in self._ways(box)
        ]

        def left_out(plan: Plan) -> int:
            packed = (
                plan.items[b.item].volume * b.copies / plan.items[b.item].copies
                for b in plan.blocks
            )
            return round(sum(item.volume for item in plan.items) - sum(packed))

        return min(plans, key=left_out)

    def _ways(self, box: Vec3) -> Iterator[tuple[Manner, list[Parcel]]]:
        """From the least trouble to the most."""
        bags = [
            [parcels.in_a_bag(lot, need, box)]
            for lot, need in zip(self._loose, self._needs, strict=True)
        ]
        rows = [parcels.in_rows(lot) for lot in self._loose]
        savings = [
            bag[0].item.volume - sum(each.item.volume for each in own)
            for bag, own in zip(bags, rows, strict=True)
        ]

        def in_rows_if_it_saves(least: float) -> list[list[Parcel]]:
            return [
                r if saved > least else b for b, r, saved in zip(bags, rows, savings, strict=True)
            ]

        few = in_rows_if_it_saves(max([0, *savings]) / 4)
        seen = []
        for loose in (bags, few, in_rows_if_it_saves(0), rows):
            for folding in self._foldings:
                goods = [parcels.as_it_is(lot, box, folding) for lot in self._others]
                goods += [each for own in loose for each in own]
                if (items := [each.item for each in goods]) not in seen:
                    seen.append(items)
                    yield "rows" if any(each.kind == "loose" for each in goods) else "bags", goods

    def with_a_tray(self, box: Vec3) -> Plan | None:
        """Each well of loose pieces has been poured, and is made larger if it overflowed."""
        if not self.can_have_a_tray or self._is_hopeless(box):
            return None
        needs = self._roomy_needs()
        for _ in range(_MOST_POURS):
            if (plan := self._unpoured(box, needs)) is None:
                return None
            wells = [w for p in plan.parcels if p.tray for w in p.tray.wells if w.is_poured]
            # A few pieces are quick to pour, and the likeliest to pile up badly.
            wells.sort(key=lambda well: pieces_in(well.heap))
            if (
                spilt := next((well for well in wells if headroom(well) < _HEADROOM), None)
            ) is None:
                return plan
            number = next(n for n, lot in enumerate(self._loose) if lot is spilt.lot)
            need, over = needs[number], _HEADROOM - headroom(spilt)
            needs[number] = need._replace(bulk=1.05 * need.bulk, head=need.head + over)
        return None

    def seems_to_take_a_tray(self, box: Vec3) -> bool:
        """Without pouring its wells."""
        return self._unpoured(box, self._roomy_needs()) is not None

    def _roomy_needs(self) -> dict[int, heaps.Need]:
        return {n: need._replace(bulk=need.bulk * _SPARE) for n, need in enumerate(self._needs)}

    def _unpoured(self, box: Vec3, needs: dict[int, heaps.Need]) -> Plan | None:
        welled = [*self._loose, *filter(wants_a_well, self._others)]
        beside = [lot for lot in self._others if not wants_a_well(lot)]
        rest = [parcels.as_it_is(lot, box, self._foldings[0]) for lot in beside]
        room = math.prod(box) - sum(each.item.volume for each in rest)
        found: dict[tuple[Vec3, ...], list[Tray]] = {}
        for largest in self._tray_sizes(box, rest):
            for is_across in (False, True):
                if (trays := trays_for(welled, needs, largest, is_across)) and _bulk(trays) <= room:
                    found.setdefault(tuple(tray.size for tray in trays), trays)
        for trays in sorted(found.values(), key=_bother)[:_MOST_TRAYS_TRIED]:
            names = [f"Tray {n + 1}" for n in range(len(trays))] if trays[1:] else ["Tray"]
            goods = [*map(parcels.of_tray, trays, names), *rest]
            for blocks in packings([each.item for each in goods], box):
                return Plan(box, "tray", goods, blocks)
        return None

    def _tray_sizes(self, box: Vec3, rest: list[Parcel]) -> Iterator[Vec3]:
        """Whole and half sides of the box, under whatever is too large to lie beside a tray."""
        floor = box[0] * box[1]
        covers = (each.item for each in rest if math.prod(each.item.forms[0][:2]) > 0.6 * floor)
        under = box[2] - _TRAY_PLAY - sum(item.forms[0][2] * item.copies for item in covers)
        beneath_all = (
            box[2] - sum(item.volume for item in (each.item for each in rest)) / floor * 1.4
        )
        fitted = [under, under / 2, beneath_all, beneath_all / 2]
        heights = {math.floor(2 * each) / 2 for each in (*_TRAY_HEIGHTS, *fitted)}
        wide, deep = (
            {min(self._bed, math.floor(side / n - _TRAY_PLAY)) for n in (1, 1.5, 2)}
            for side in box[:2]
        )
        plans = {(w, d) for w in wide for d in (min(deep), max(deep))}
        plans |= {(d, max(wide)) for d in deep}
        for height in sorted(heights):
            if 2 * FLOOR < height <= min(under, _TALLEST_TRAY):
                yield from ((width, depth, height) for width, depth in sorted(plans))


def headroom(well: Well) -> float:
    """How far below the rim its contents lie. Loose ones are poured to find out."""
    if well.is_poured:
        return well.size[2] - heaps.top_of(well.heap, well.size[:2])
    return well.size[2] - (well.heap[0][1] * well.lot.size[2] if well.lot else 0)


def _bother(trays: list[Tray]) -> float:
    """A second tray, or wells too deep for fingers, have to save a good deal of room."""
    return _bulk(trays) * (4 + len(trays)) * (40 + trays[0].size[2])


def _bulk(trays: list[Tray]) -> float:
    return sum(math.prod(tray.size) for tray in trays)
