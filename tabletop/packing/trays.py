"""Lays out trays: rows of wells, for decks, stacks of tiles and loose pieces."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabletop.model import Vec2, Vec3
from tabletop.packing.heaps import Need, dealt
from tabletop.packing.lots import Heap, Lot, pieces_in

WALL, FLOOR = 1.6, 1.2
"""In mm: four lines of a 0.4 mm nozzle, and six layers."""
MOST_IN_A_WELL = 300

_PLAY = 1.5  # mm across a pile, and half of that above it
_FINGER = 20.0  # mm; the narrowest well
_LONGEST_PILED, _LOWEST_PILE, _FEWEST_PILED = 135.0, 6.0, 4
_NARROWEST_SPARE = 12.0


class Well(NamedTuple):
    lot: Lot | None
    """None for a spare one."""
    heap: Heap
    size: Vec3
    at: Vec2 = (0.0, 0.0)
    """Its south-west corner, from the tray's."""

    @property
    def is_poured(self) -> bool:
        return self.lot is not None and self.lot.kind == "loose"


class Tray(NamedTuple):
    size: Vec3
    wells: tuple[Well, ...]


class _Share(NamedTuple):
    """As much of a loose lot as goes in one well."""

    lot: Lot
    heap: Heap
    need: Need

    def well(self, depth: float, height: float) -> Well:
        width = math.ceil(self.need.width(depth, height))
        return Well(self.lot, self.heap, (width, depth, height))


def wants_a_well(lot: Lot) -> bool:
    if lot.kind == "stack":
        is_a_pile = lot.pieces >= _FEWEST_PILED and lot.pieces * lot.size[2] >= _LOWEST_PILE
        return is_a_pile and lot.size[0] <= _LONGEST_PILED
    return lot.kind == "loose" or (lot.kind == "deck" and lot.size[0] <= _LONGEST_PILED)


def trays_for(
    lots: Sequence[Lot], needs: Mapping[int, Need], largest: Vec3, is_across: bool
) -> list[Tray] | None:
    """All as tall as the largest allowed. `needs` go by the loose lots' places in the list.

    Piles lie with their long side across the tray, or else along it.
    """
    width, depth, height = largest[0] - 2 * WALL, largest[1] - 2 * WALL, largest[2] - FLOOR
    piles: list[Well] = []
    shares: list[_Share] = []
    for number, lot in enumerate(lots):
        if lot.kind != "loose":
            if not (own := _piles(lot, (width, depth, height), is_across)):
                return None
            piles += own
        elif parts := _shares(lot, needs[number], (width, depth, height)):
            shares += parts
        else:
            return None
    rows: list[list[Well]] = []
    for well in sorted(piles, key=lambda well: (-well.size[1], -well.size[0])):
        if (row := next((r for r in rows if _width([*r, well]) <= width), None)) is None:
            rows.append([well])
        else:
            row.append(well)
    shares.sort(key=lambda share: -share.need.bulk)
    while shares:
        if not _join_a_row(shares[0], rows, width, height):
            rows.append(_new_row(shares, (width, depth, height)))
        shares = [s for s in shares if not any(w.heap is s.heap for row in rows for w in row)]
    groups: list[list[list[Well]]] = []
    for row in sorted(rows, key=lambda row: -row[0].size[1]):
        if (group := next((g for g in groups if _depth([*g, row]) <= depth), None)) is None:
            groups.append([row])
        else:
            group.append(row)
    return [_tray(group, largest[2]) for group in groups]


def _piles(lot: Lot, room: Vec3, is_across: bool) -> list[Well]:
    a, b = (math.ceil(2 * (side + _PLAY)) / 2 for side in lot.size[:2])
    ways = [(a, b), (b, a)] if is_across else [(b, a), (a, b)]
    plan = next((way for way in ways if way[0] <= room[0] and way[1] <= room[1]), None)
    most = int((room[2] - _PLAY / 2) / lot.size[2] + 1e-6)
    if plan is None or most < 1:
        return []
    heaps = dealt(((lot.heap[0][0], lot.pieces),), math.ceil(lot.pieces / most))
    return [Well(lot, heap, (*plan, room[2])) for heap in heaps]


def _shares(lot: Lot, need: Need, room: Vec3) -> list[_Share]:
    width, depth = math.floor(room[0]), math.floor(room[1])
    need = need._replace(narrowest=max(need.narrowest, _FINGER))
    if room[2] < max(need.shallowest, 1.15 * need.head) or need.narrowest > min(width, depth):
        return []
    holds = (width - need.gap) * (depth - need.gap) * (room[2] - need.head) / need.bulk * lot.pieces
    if holds < 1:
        return []
    return [
        _Share(lot, heap, need._replace(bulk=need.bulk * pieces_in(heap) / lot.pieces))
        for heap in dealt(lot.heap, math.ceil(lot.pieces / min(int(holds), MOST_IN_A_WELL)))
    ]


def _join_a_row(share: _Share, rows: list[list[Well]], width: float, height: float) -> bool:
    for row in sorted(rows, key=lambda row: row[0].size[1]):
        if (depth := row[0].size[1]) >= share.need.narrowest:
            well = share.well(depth, height)
            if _width([*row, well]) <= width:
                row.append(well)
                return True
    return False


def _new_row(shares: list[_Share], room: Vec3) -> list[Well]:
    """Of the first share, and as many after it as can lie beside it with no well too long."""
    width, deepest, height = room
    square = shares[0].need.square(height)
    row: list[Well] = []
    for count in range(1, len(shares) + 1):
        least = max(0.8 * square, *(share.need.narrowest for share in shares[:count]))
        most = math.floor(min(deepest, 1.5 * square) if row else deepest)
        depths = range(min(math.ceil(least), math.floor(deepest)), most + 1)
        tries = ([share.well(depth, height) for share in shares[:count]] for depth in depths)
        if not (longer := next((each for each in tries if _width(each) <= width), None)):
            break
        row = longer
    return row


def _width(row: list[Well]) -> float:
    return sum(well.size[0] + WALL for well in row) - WALL


def _depth(rows: list[list[Well]]) -> float:
    return sum(row[0].size[1] + WALL for row in rows) - WALL


def _tray(rows: list[list[Well]], height: float) -> Tray:
    """Loose pieces get what a row has left over. A pile keeps its size, or it would slide."""
    width, y = max(map(_width, rows)), WALL
    wells = []
    for row in rows:
        x, depth, spare = WALL, row[0].size[1], width - _width(row)
        poured = sum(well.size[0] for well in row if well.is_poured)
        for well in row:
            across, along, deep = well.size
            across += spare * across / poured if well.is_poured else 0
            wells.append(well._replace(at=(x, y), size=(round(across, 4), along, deep)))
            if depth - along - WALL >= _NARROWEST_SPARE:
                wells.append(
                    Well(None, (), (across, depth - along - WALL, deep), (x, y + along + WALL))
                )
            x += across + WALL
        if not poured and spare - WALL >= _NARROWEST_SPARE:
            wells.append(Well(None, (), (spare - WALL, depth, height - FLOOR), (x, y)))
        y += depth + WALL
    return Tray((round(width + 2 * WALL, 4), round(y, 4), height), tuple(wells))
