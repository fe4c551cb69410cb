"""The blocks of a packing, numbered in the order in which they go into the box."""

from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from tabletop.model import Vec3
from tabletop.packing.arranging import EXACT, Block
from tabletop.packing.lots import pieces_in
from tabletop.packing.parcels import Parcel
from tabletop.packing.planning import Plan
from tabletop.packing.stacking import layers_of
from tabletop.packing.trays import FLOOR, Well

_FOLDS = {2: "half", 3: "three", 4: "four", 6: "six", 8: "eight", 9: "nine", 12: "twelve", 16: "16"}


class Placement(NamedTuple):
    number: int
    layer: int
    parcel: Parcel
    block: Block

    @property
    def wells(self) -> tuple[Well, ...]:
        return self.parcel.tray.wells if self.parcel.tray else ()

    @property
    def tags(self) -> list[str]:
        """Of its wells, such as "2c". A spare one has none."""
        letters = ("".join(each) for n in (1, 2, 3) for each in product(ascii_lowercase, repeat=n))
        return [f"{self.number}{next(letters)}" if well.lot else "" for well in self.wells]

    @property
    def pieces(self) -> int:
        if self.parcel.tray:
            return sum(pieces_in(well.heap) for well in self.wells)
        lot = self.parcel.lot
        return lot.pieces if lot and self.parcel.kind == "bag" else self.block.copies

    @property
    def panels(self) -> int:
        return self.parcel.panels[self.block.form]

    @property
    def folds(self) -> str:
        """Such as "in half"."""
        return f"in {_FOLDS[self.panels]}" if self.panels > 1 else ""

    @property
    def folded(self) -> str:
        return self.folds and f"folded {self.folds}"

    @property
    def how(self) -> str:
        if self.parcel.kind in ("tray", "bag"):
            return "to print" if self.parcel.tray else "poured into a bag"
        ways = [self.folded]
        if self.block.copies > 1:
            ways.append("stacked" if self.parcel.item.way == "piled" else "in rows")
        if self.parcel.item.way == "piled" and self.block.axis != 2:
            ways.append("on edge")
        return ", ".join(filter(None, ways)) or "as it is"

    @property
    def is_turned(self) -> bool:
        """A quarter turn anticlockwise, as a tray may be."""
        return abs(self.parcel.item.forms[0][0] - self.block.size[0]) > EXACT

    def corner_of(self, well: Well) -> Vec3:
        """Its lowest, from the box's."""
        (x, y, z), (east, north) = self.block.at, well.at
        if self.is_turned:
            east, north = self.block.size[0] - north - well.size[1], east
        return (x + east, y + north, z + FLOOR)

    def size_of(self, well: Well) -> Vec3:
        width, depth, height = well.size
        return (depth, width, height) if self.is_turned else well.size


def placements_of(plan: Plan) -> list[Placement]:
    layered = sorted(zip(layers_of(plan.blocks), plan.blocks, strict=True), key=lambda b: b[0])
    return [
        Placement(number, layer, plan.parcels[block.item], block)
        for number, (layer, block) in enumerate(layered, start=1)
    ]
