"""What is laid in the box: a tray, a bag, a pile, a folded board, or pieces in rows."""

import itertools
import math
from typing import Literal, NamedTuple

from tabletop.model import Vec3
from tabletop.packing.arranging import Item, goes_in
from tabletop.packing.heaps import Need
from tabletop.packing.lots import Kind, Lot
from tabletop.packing.trays import Tray

Folding = Literal["none", "least", "any"]

_LONGEST_UNFOLDED = 240.0  # mm; no maker folds a smaller board
_PANELS = {"board": (6, 100.0), "cloth": (16, 40.0)}  # the most, and the shortest side of one


class Parcel(NamedTuple):
    name: str
    kind: Kind | Literal["tray", "bag"]
    item: Item
    lot: Lot | None = None
    tray: Tray | None = None
    panels: tuple[int, ...] = (1,)
    """How many each of the item's forms is folded into."""


def as_it_is(lot: Lot, box: Vec3, folding: Folding) -> Parcel:
    """Of a lot that is not loose. With the least folding, it is just enough to lie flat."""
    if lot.kind == "solid":
        return Parcel(lot.name, lot.kind, Item((lot.size,), lot.pieces), lot)
    folds = _folds(lot, folding)
    if folding == "least":
        flat = [f for f in folds if goes_in(Item((f[1],), way="upright"), (*box[:2], 1e6))]
        folds = [fold for fold in flat if fold[0] == flat[0][0]] or folds
    panels, forms = zip(*folds, strict=True)
    return Parcel(lot.name, lot.kind, Item(forms, lot.pieces, "piled"), lot, panels=panels)


def _folds(lot: Lot, folding: Folding) -> list[tuple[int, Vec3]]:
    a, b, c = lot.size
    can_fold = lot.kind == "cloth" or (
        lot.kind == "board" and a > _LONGEST_UNFOLDED and folding != "none"
    )
    if not can_fold:
        return [(1, lot.size)]
    most, shortest = _PANELS[lot.kind]
    folds = [
        (m * n, (a / m, b / n, c * m * n))
        for m, n in itertools.product(range(1, 5), repeat=2)
        if m * n <= most and (m == 1 or a / m >= shortest) and (n == 1 or b / n >= shortest)
    ]
    return sorted(folds, key=lambda fold: (fold[0], max(fold[1])))


def in_rows(lot: Lot) -> list[Parcel]:
    """A loose lot laid out by hand, each piece in the block round it."""
    sizes: dict[Vec3, int] = {}
    for grain, copies in lot.heap:
        sizes[grain.size] = sizes.get(grain.size, 0) + copies
    return [Parcel(lot.name, "loose", Item((size,), n), lot) for size, n in sizes.items()]


def in_a_bag(lot: Lot, need: Need, box: Vec3) -> Parcel:
    """A bag takes any shape, of which these are a few that suit the box."""
    width, depth, height = box
    need = need._replace(head=need.head / 2, shallowest=need.shallowest / 1.2)  # it is patted flat
    cube = need.bulk ** (1 / 3) + need.head
    heights = (cube, 0.6 * cube, 0.4 * cube, height, 0.8 * height, 0.5 * height)
    forms: list[Vec3] = []
    for deep in (each for each in heights if each >= need.shallowest):
        for side in (need.square(deep), depth, width / 2, width):
            if side >= need.narrowest:
                forms.append((need.width(side, deep), side, deep))
    if min(width, depth) >= need.narrowest:
        forms.append((width, depth, need.height(width, depth)))
    side = max(cube, need.narrowest)
    forms.append((side, side, need.height(side, side)))
    usable = [form for form in forms if goes_in(Item((form,)), box)] or forms
    least = min(map(math.prod, usable))
    kept = sorted({form for form in usable if math.prod(form) < 1.3 * least}, key=math.prod)
    return Parcel(lot.name, "bag", Item(tuple(kept)), lot, panels=(1,) * len(kept))


def of_tray(tray: Tray, name: str) -> Parcel:
    return Parcel(name, "tray", Item((tray.size,), way="upright"), tray=tray)
