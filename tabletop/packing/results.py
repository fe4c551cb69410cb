"""What came of packing a box."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tabletop.packing import tray_solids
from tabletop.packing.boxes import GameBox
from tabletop.packing.lots import Lot, pieces_in
from tabletop.packing.parcels import Parcel
from tabletop.packing.placements import Placement, placements_of
from tabletop.packing.planning import Plan, headroom
from tabletop.packing.stacking import height_of
from tabletop.packing.trays import Tray


@dataclass(frozen=True)
class Packing:
    """How a game's components go into a box, or what of them does not."""

    title: str
    box: GameBox
    lots: list[Lot]
    plan: Plan
    fits: bool
    """Whether everything goes in, with the lid shut."""
    was_chosen: bool = False
    microns: float = 0
    was_tray_wanted: bool = True
    smaller: tuple[GameBox, Plan] | None = None
    """A smaller usual box that holds everything, but with more trouble."""
    fits_sleeved: bool | None = None
    fits_sleeved_in_a_tray: bool = False
    too_large: tuple[Parcel, ...] = ()
    height_needed: float | None = None
    instead: GameBox | None = None
    sources: tuple[Path, ...] = ()
    sentences: tuple[str, ...] = ()

    @property
    def answer(self) -> str:
        """In words: whether it fits and with how much room, or else what does not."""
        return " ".join(self.sentences)

    @cached_property
    def placements(self) -> list[Placement]:
        return placements_of(self.plan)

    @cached_property
    def trays(self) -> dict[str, Tray]:
        """By the name of each one's file."""
        return {_file(each.name): each.tray for each in self.plan.parcels if each.tray}

    @property
    def grams(self) -> float:
        """The mass of the components and any sleeves, without the tray or the box."""
        return sum(lot.grams for lot in self.lots)

    @cached_property
    def tray_grams(self) -> float:
        return sum(map(tray_solids.grams_of, self.trays.values()))

    @property
    def room_above(self) -> float:
        return max(0, self.box.size[2] - height_of(self.plan.blocks))

    @property
    def share_used(self) -> float:
        return min(1, sum(math.prod(b.size) for b in self.plan.blocks) / math.prod(self.box.size))

    @property
    def left_out(self) -> list[tuple[Lot, int]]:
        left: Counter[int] = Counter()
        for number, parcel in enumerate(self.plan.parcels):
            copies = parcel.item.copies - sum(
                b.copies for b in self.plan.blocks if b.item == number
            )
            if parcel.lot:
                left[id(parcel.lot)] += copies * (parcel.lot.pieces if parcel.kind == "bag" else 1)
        return [(lot, left[id(lot)]) for lot in self.lots if left[id(lot)]]

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain data in mm and grams, as `tabletop pack --json` prints it."""
        return {
            "title": self.title,
            "answer": self.answer,
            "fits": self.fits,
            "box": _box(self.box),
            "manner": self.plan.manner,
            "room_above": round(self.room_above, 3),
            "share_used": round(self.share_used, 4),
            "grams": round(self.grams, 2),
            "tray_grams": round(self.tray_grams, 2),
            "sleeve_microns": self.microns or None,
            "fits_sleeved": self.fits_sleeved,
            "smaller_box": _box(self.smaller[0]) if self.smaller else None,
            "left_out": [{"name": lot.name, "count": count} for lot, count in self.left_out],
            "height_needed": self.height_needed,
            "instead": _box(self.instead) if self.instead else None,
            "contents": [
                {
                    "name": lot.name,
                    "kind": lot.kind,
                    "count": lot.pieces,
                    "size": _rounded(lot.size),
                    "grams": round(lot.grams, 2),
                    "members": dict(lot.members),
                }
                for lot in self.lots
            ],
            "placed": [
                {
                    "number": each.number,
                    "name": each.parcel.name,
                    "kind": each.parcel.kind,
                    "count": each.pieces,
                    "layer": each.layer,
                    "at": _rounded(each.block.at),
                    "size": _rounded(each.block.size),
                    "panels": each.panels,
                    "how": each.how,
                    "file": _file(each.parcel.name) if each.parcel.tray else None,
                    "wells": [
                        {
                            "name": well.lot.name if well.lot else None,
                            "count": pieces_in(well.heap),
                            "at": _rounded(each.corner_of(well)),
                            "size": _rounded(each.size_of(well)),
                            "poured": well.is_poured,
                            "headroom": round(headroom(well), 2),
                        }
                        for well in each.wells
                    ],
                }
                for each in self.placements
            ],
        }


def _file(name: str) -> str:
    return f"{name.lower().replace(' ', '-')}.stl"


def _box(box: GameBox) -> dict[str, Any]:
    return {"name": box.name or None, "size": _rounded(box.size)}


def _rounded(lengths: tuple[float, ...]) -> list[float]:
    return [round(float(each), 4) for each in lengths]
