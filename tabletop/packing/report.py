"""Writes a packing's report, with its pictures, its lists and its trays."""

from pathlib import Path

from tabletop import outputs
from tabletop.inputs.spreadsheets import to_csv
from tabletop.outputs.kinds import PACKING
from tabletop.packing import pictures, tables, tray_solids
from tabletop.packing.boxes import written
from tabletop.packing.results import Packing
from tabletop.packing.wording import weight


def write_report(packing: Packing, folder: Path | str) -> Path:
    """Write the report, a picture of each layer and each tray's STL. Gives the report's page."""
    from tabletop.outputs import reports  # which loads matplotlib

    folder = Path(folder)
    box, placements = packing.box.size, packing.placements
    layers = list(pictures.layer_pictures(box, placements))
    front = pictures.front_picture(box, placements)
    trays = [
        (name, written(tray.size), weight(tray_solids.grams_of(tray)))
        for name, tray in packing.trays.items()
    ]
    placed, wells = tables.placed_rows(packing), tables.well_rows(packing)
    page = reports.page(
        PACKING,
        packing=packing,
        sentences=packing.sentences,
        pictures=[*layers, front] if layers else [],
        placed=placed,
        wells=wells,
        contents=tables.content_rows(packing),
        trays=trays,
    )
    files = {f"layer-{n}.svg": data for n, (_, data) in enumerate(layers, start=1)}
    files["front.svg"] = front[1]
    files |= {name: tray_solids.stl_of(tray) for name, tray in packing.trays.items()}
    files |= dict(zip(PACKING.names, (to_csv(placed), to_csv(wells), page), strict=True))
    outputs.write_folder(folder, files, PACKING, packing.sources)
    return folder / PACKING.names[-1]
