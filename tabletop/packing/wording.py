"""A packing's answer in words."""

from collections.abc import Iterator

from tabletop.common.counts import large_count
from tabletop.model import Vec3
from tabletop.packing.boxes import mm, written
from tabletop.packing.lots import listed
from tabletop.packing.parcels import Parcel
from tabletop.packing.planning import MOST_IN_TRAYS
from tabletop.packing.results import Packing
from tabletop.packing.trays import wants_a_well

_MOST_NAMED = 3
_SURELY_NOT_MM = 45  # as the longest side of a box


def sentences(packing: Packing) -> Iterator[str]:
    yield from _fitting(packing) if packing.fits else _not_fitting(packing)
    sleeves = f", with the cards in {packing.microns:g}-micron sleeves" if packing.microns else ""
    tray = ""
    if packing.trays:
        tray = f", and the tray{'s' * (len(packing.trays) > 1)} {weight(packing.tray_grams)}"
    pieces = sum(lot.pieces for lot in packing.lots)
    verb = "weighs" if pieces == 1 else "weigh"
    yield f"The {large_count(pieces, 'piece')} {verb} {weight(packing.grams)}{sleeves}{tray}."


def weight(grams: float) -> str:
    if grams >= 999.5:
        return f"{grams / 1000:,.2f} kg"
    return f"{grams:.0f} g" if grams >= 10 else f"{grams:.2g} g"


def _fitting(packing: Packing) -> Iterator[str]:
    box, above = packing.box, packing.room_above
    room = f"with {mm(above)} mm to spare under the lid" if above >= 0.1 else "right up to the lid"
    room += f", and takes {packing.share_used:.0%} of the room"
    if not packing.was_chosen:
        yield f"It fits the {box}, {room}."
    elif box.name:
        also = (" and a tray" if packing.trays else " with bags") if packing.smaller else ""
        yield f"The smallest usual box for it{also} is the {box}. It fits {room}."
    else:
        yield f"No usual box holds it. It fits a {box} made to measure, {room}."
    yield from _manner(packing)
    folded = {f"{p.parcel.name} ({p.folds})": None for p in packing.placements if p.folds}
    if folded:
        yield f"Folded to go in: {listed(list(folded), 200)}."
    if packing.smaller:
        smaller, plan = packing.smaller
        ways = ["no tray"] * bool(packing.trays) + ["loose pieces laid in rows"] * (
            plan.manner == "rows"
        )
        yield f"With {listed(ways)}, it goes into the {smaller}."
    if packing.fits_sleeved and packing.trays and not packing.fits_sleeved_in_a_tray:
        yield "Sleeved cards would go in only without a tray."
    elif packing.fits_sleeved:
        yield f"There is room for sleeves{', in a tray made for them' if packing.trays else ''}."
    elif packing.fits_sleeved is not None:
        yield "There is no room for sleeves."


def _manner(packing: Packing) -> Iterator[str]:
    loose = sum(lot.pieces for lot in packing.lots if lot.kind == "loose")
    if packing.trays:
        wells = [well for tray in packing.trays.values() for well in tray.wells if well.lot]
        trays = f"{len(packing.trays)} trays" if len(packing.trays) > 1 else "a tray"
        checked = ", checked by pouring the loose pieces in" if loose else ""
        yield f"It has {trays} with {large_count(len(wells), 'well')}{checked}."
        return
    if packing.was_tray_wanted and loose > MOST_IN_TRAYS:
        yield f"Trays are made for up to {MOST_IN_TRAYS:,} loose pieces, so there is none."
    elif packing.was_tray_wanted and any(map(wants_a_well, packing.lots)):
        yield "There is no room for a tray."
    if packing.plan.manner == "rows":
        rows = {each.name: None for each in packing.plan.parcels if each.kind == "loose"}
        yield f"Poured, these take too much room, so they are laid in rows: {listed(list(rows))}."
    elif loose:
        yield "Loose pieces go in bags."


def _not_fitting(packing: Packing) -> Iterator[str]:
    box = packing.box
    yield "No usual box holds it." if packing.was_chosen else f"It does not fit the {box}."
    too_large = sorted(packing.too_large, key=lambda each: -max(_nearest(each, box.size)[1]))
    for parcel in too_large[:_MOST_NAMED]:
        yield _too_large(parcel, box.size)
    if others := [each.name for each in too_large[_MOST_NAMED:]]:
        yield f"Also too large: {listed(list(dict.fromkeys(others)))}."
    over = [
        lot.name if lot.pieces == 1 else f"{lot.name} ({count:,} of {lot.pieces:,})"
        for lot, count in packing.left_out
        if not any(lot is each.lot for each in too_large)
    ]
    if over:
        yield f"There is no room for {listed(over)}."
    if packing.height_needed:
        more = mm(packing.height_needed - box.size[2])
        yield f"The box would have to be {more} mm taller, at {mm(packing.height_needed)} mm."
    if instead := packing.instead:
        yield f"It would fit {'the' if instead.name else 'a'} {instead}."
    if max(box.size) < _SURELY_NOT_MM and too_large:
        yield 'Sizes are in millimetres unless they have a unit, such as "cm" or "in".'


def _nearest(parcel: Parcel, box: Vec3) -> tuple[int, list[float]]:
    """The form that comes nearest to going in, and by how much each side is over, longest first."""
    overs = [
        [a - b for a, b in zip(sorted(form)[::-1], sorted(box)[::-1], strict=True)]
        for form in parcel.item.forms
    ]
    return min(enumerate(overs), key=lambda each: sum(max(0, over) for over in each[1]))


def _too_large(parcel: Parcel, box: Vec3) -> str:
    form, overs = _nearest(parcel, box)
    words = zip(overs, ("long", "wide", "thick"), strict=True)
    faults = listed([f"{mm(over)} mm too {word}" for over, word in words if over > 0])
    size = written(sorted(parcel.item.forms[form], reverse=True))
    folded = f" when folded into {parcel.panels[form]} panels" if parcel.panels[form] > 1 else ""
    return f"{parcel.name}, at {size}{folded}, is {faults}."
