"""A packing as rows, for the terminal, the report and its CSV files."""

from tabletop.packing.boxes import mm, written
from tabletop.packing.lots import listed, pieces_in
from tabletop.packing.planning import headroom
from tabletop.packing.results import Packing
from tabletop.packing.wording import weight

Rows = list[list[str]]


def placed_rows(packing: Packing) -> Rows:
    return [["No.", "Layer", "What", "Pieces", "How", "Size", "Corner at"]] + [
        [
            str(each.number),
            str(each.layer),
            each.parcel.name,
            str(each.pieces),
            each.how,
            written(each.block.size),
            ", ".join(map(mm, each.block.at)),
        ]
        for each in packing.placements
    ]


def well_rows(packing: Packing) -> Rows:
    return [["Well", "Holds", "Pieces", "How", "Inside", "Below the rim"]] + [
        [
            tag,
            well.lot.name,
            str(pieces_in(well.heap)),
            "poured" if well.is_poured else "stacked",
            written(each.size_of(well)),
            f"{mm(headroom(well))} mm",
        ]
        for each in packing.placements
        for well, tag in zip(each.wells, each.tags, strict=True)
        if well.lot
    ]


def content_rows(packing: Packing) -> Rows:
    rows = [
        [
            lot.name,
            f"{lot.pieces:,}",
            "various" if len({grain.size for grain, _ in lot.heap}) > 1 else written(lot.size),
            weight(lot.grams),
            listed([name for name, _ in lot.members], 70) if lot.members[1:] else "",
        ]
        for lot in sorted(packing.lots, key=lambda lot: -lot.grams)
    ]
    total = [
        "In all",
        f"{sum(lot.pieces for lot in packing.lots):,}",
        "",
        weight(packing.grams),
        "",
    ]
    return [["What", "Pieces", "Each", "Mass", "Made up of"], *rows, total]
