"""Answers "will it fit the box?" for a game, a prototype or a layout."""

import itertools
import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tabletop.common.errors import BadInput
from tabletop.layouts import Layout
from tabletop.match import catalog
from tabletop.match.inventory import inventory_of
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.model import Vec3
from tabletop.packing.arranging import goes_in
from tabletop.packing.boxes import LONGEST, USUAL, GameBox, read_box
from tabletop.packing.lots import lots_of
from tabletop.packing.planning import Plan, Planner
from tabletop.packing.results import Packing
from tabletop.packing.stacking import height_of, let_down, neatest
from tabletop.packing.wording import sentences
from tabletop.prototypes import OpenedLayout, is_prototype, open_layout
from tabletop.rules import Game, Supply

BED = 220.0
"""The side of a common printer's bed, in mm."""
FILM = 100.0
"""The thickness of a thick sleeve's film, in microns."""

_LARGER, _NO_MATTER = 2.3, 1.5e6  # times the volume, or so many mm3 more
_PLAY = 4  # mm each way, in a box that is made to measure


def pack(
    source: str | Path | Game[Any] | Layout | Sequence[Supply],
    box: str | Sequence[float | str] | None = None,
    *,
    sleeves: bool = False,
    microns: float = FILM,
    fold: bool = True,
    tray: bool = True,
    bed: float = BED,
    title: str = "",
) -> Packing:
    """Pack everything into a box of this inner size, or else the smallest usual box.

    A game is packed for its most players. `microns` is the sleeves' film, and `bed` the longest
    side of a tray, in mm.

    >>> from tabletop.packing import pack
    >>> pack("stapel", "25 x 25 x 4 cm").fits
    True
    """
    given = None if box is None else read_box(box)
    if not 10 <= microns <= 500:
        raise BadInput(f"a sleeve's film has to be from 10 to 500 microns, not {microns:g}")
    if not 50 <= bed <= LONGEST:
        raise BadInput(f"a printer's bed has to be from 50 to {LONGEST:,g} mm, not {bed:g}")
    own_title, supplies, sources = _contents(source)
    lots = lots_of(supplies, microns / 1000 if sleeves else 0)
    planner = Planner(lots, fold, bed)
    has_cards = any(lot.kind == "deck" for lot in lots)
    wants_tray = tray and planner.can_have_a_tray
    smaller = None
    if given:
        chosen, plan = given, _plan(planner, given.size, wants_tray)
    else:
        chosen, plan, smaller = _smallest(planner, wants_tray)
    found = Packing(
        title or own_title,
        chosen,
        lots,
        _tidied(plan or planner.as_much_as_fits(chosen.size), is_whole=plan is not None),
        fits=plan is not None,
        was_chosen=not given,
        microns=microns if sleeves and has_cards else 0,
        was_tray_wanted=tray,
        smaller=smaller,
        sources=sources,
    )
    if plan is None:
        too_large = planner.too_large(chosen.size)
        usual = (each for each in USUAL if planner.without_a_tray(each.size, is_thorough=False))
        found = replace(
            found,
            too_large=tuple(too_large),
            height_needed=_height_needed(planner, chosen.size),
            instead=next(usual, None) or _made_to_measure(planner),
        )
    elif has_cards and not sleeves:
        sleeved = Planner(lots_of(supplies, microns / 1000), fold, bed)
        is_room = sleeved.without_a_tray(chosen.size, is_thorough=False) is not None
        with_tray = is_room and bool(found.trays) and sleeved.seems_to_take_a_tray(chosen.size)
        found = replace(found, fits_sleeved=is_room, fits_sleeved_in_a_tray=with_tray)
    return replace(found, sentences=tuple(sentences(found)))


def _contents(
    source: str | Path | Game[Any] | Layout | Sequence[Supply],
) -> tuple[str, Sequence[Supply], tuple[Path, ...]]:
    name = "Components"
    if isinstance(source, str | Path):
        typed, name = os.fspath(source), Path(source).stem
        is_file = is_prototype(typed) or os.path.isfile(typed) or bool(Path(typed).suffix)
        is_layout = is_file and not catalog.names_a_game(typed)
        source = open_layout(typed) if is_layout else catalog.load_game(typed)
    if isinstance(source, Game):
        terms = agree(source, source.max_players, physics=source.needs_physics)
        return source.title, inventory_of(Referee.start(terms)), ()
    if isinstance(source, OpenedLayout):
        source.check_counts()
    if isinstance(source, Layout):
        return source.title or name, source.supplies, tuple(source.files)
    return name, source, ()


def _plan(planner: Planner, box: Vec3, wants_tray: bool) -> Plan | None:
    return (planner.with_a_tray(box) if wants_tray else None) or planner.without_a_tray(box)


def _smallest(
    planner: Planner, wants_tray: bool
) -> tuple[GameBox, Plan | None, tuple[GameBox, Plan] | None]:
    """With a tray, or else with bags, if that takes a box not much larger than the very smallest.

    That one is then given too.
    """
    plans = ((box, planner.without_a_tray(box.size)) for box in USUAL)
    least = next(((box, plan) for box, plan in plans if plan), None)
    if least is None:
        made = _made_to_measure(planner)
        return (
            (made, _plan(planner, made.size, wants_tray), None) if made else (USUAL[-1], None, None)
        )
    volume = math.prod(least[0].size)
    most = max(_LARGER * volume, volume + _NO_MATTER)
    boxes = [box for box in USUAL[USUAL.index(least[0]) :] if math.prod(box.size) <= most]
    with_trays = ((box, planner.with_a_tray(box.size)) for box in boxes if wants_tray)
    without = ((box, planner.without_a_tray(box.size)) for box in boxes)
    for box, plan in itertools.chain(with_trays, without):
        if plan and plan.manner != "rows":
            return box, plan, least if box != least[0] else None
    return *least, None


def _made_to_measure(planner: Planner) -> GameBox | None:
    """As wide and deep as the largest things need, and no smaller than the largest usual box."""
    width, depth, _ = USUAL[-1].size
    for parcel in planner.too_large((width, depth, USUAL[-1].size[2])):
        a, b, _ = min(sorted(form, reverse=True) for form in parcel.item.forms)
        width, depth = max(width, math.ceil(a) + _PLAY), max(depth, math.ceil(b) + _PLAY)
    height = _height_needed(planner, (width, depth, 0)) if width <= LONGEST else None
    return GameBox((width, depth, math.ceil(height) + _PLAY)) if height else None


def _height_needed(planner: Planner, box: Vec3) -> float | None:
    """Of a box as wide and deep as this one, which is too low. It is in whole tenths of a mm."""
    width, depth, low = box
    forms = planner.smallest_forms(box)
    if not all(goes_in(p.item._replace(way="upright"), (width, depth, LONGEST)) for p in forms):
        return None  # a board on its end is no answer
    high, needed = LONGEST, None
    while high - low > max(0.05, low / 200):
        middle = min((low + high) / 2, 2 * low + 30)
        if plan := planner.without_a_tray((width, depth, middle), is_thorough=False):
            high = height_of(let_down(plan.blocks))
            needed = math.ceil(10 * max(high, box[2] + 0.01) - 1e-3) / 10
        else:
            low = middle
    return needed


def _tidied(plan: Plan, is_whole: bool) -> Plan:
    blocks = neatest(plan.items, plan.box, plan.blocks) if is_whole else let_down(plan.blocks)
    return plan._replace(blocks=blocks)
