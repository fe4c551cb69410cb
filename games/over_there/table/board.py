"""The board's three sections: a printed map, and all that the war has stuck and drawn on it."""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from random import Random

from msgspec import Struct

from tabletop import kit
from tabletop.model import (
    Component,
    Dot,
    Face,
    Group,
    Icon,
    Label,
    Mark,
    Part,
    Patch,
    Pose,
    Slab,
    Stroke,
    Vec2,
    border,
    rectangle,
)

from ..rules.board import (
    CITIES,
    COLUMNS,
    FIELD,
    FORESTS,
    NAMES,
    PITCH,
    SECTIONS,
    THICKNESS,
    Ground,
    cell_at,
    row_of,
)
from .palette import BRASS, DARK, DRY_PEN, GOLD, INK, KHAKI, PAPER, PEN, SEATS
from .places import HALF_DEPTH, MARGIN

_CROPS = ("#b9b67c", "#c7bd86", "#adb27a", "#c2b274", "#b4b883", "#cbc391")
_HALF = PITCH / 2


class Scars(Struct, frozen=True):
    """A section's share of the Ground."""

    stars: tuple[int, ...] = ()
    entente_trenches: tuple[int, ...] = ()
    central_trenches: tuple[int, ...] = ()
    nests: tuple[int, ...] = ()
    wire: tuple[int, ...] = ()
    craters: tuple[int, ...] = ()
    ruins: tuple[int, ...] = ()
    line: tuple[int, ...] = ()


def _span(name: str) -> Vec2:
    """Its western and eastern edges."""
    rows = SECTIONS[name]
    west, east = (FIELD.centre(cell_at(0, row))[0] for row in (rows[0], rows[-1]))
    return west - _HALF - MARGIN * (name == "west"), east + _HALF + MARGIN * (name == "east")


def pose_of(name: str) -> Pose:
    return Pose.at(sum(_span(name)) / 2, 0, 0)


def section(name: str, ground: Ground) -> Component:
    rows = SECTIONS[name]
    marked = (
        ground.stars,
        *([cell for cell in ground.trenches if ground.has_trench(side, cell)] for side in (0, 1)),
        ground.nests,
        ground.wire,
        ground.craters,
        ground.ruins,
    )
    own = (tuple(cell for cell in cells if row_of(cell) in rows) for cells in marked)
    line = [ground.line] if name == "middle" else []
    return _section(name, Scars(*own, *line))


@lru_cache(maxsize=12)
def _section(name: str, scars: Scars) -> Component:
    west, east = _span(name)
    face = (Group((*_printed(name), *_drawn(scars)), (-(west + east) / 2, 0)),)
    slab = Slab(east - west - 0.6, 2 * (HALF_DEPTH + MARGIN), THICKNESS, 1.5)
    part = Part(slab, "card", Pose.at(0, 0, THICKNESS / 2), KHAKI, face, sharpness=3)
    return Component(f"{name} board", (part,))


@cache
def _printed(name: str) -> Face:
    side = {"west": 0, "east": 1}.get(name)
    (west, east), rows = _span(name), SECTIONS[name]
    frame = rectangle(((west + east) / 2, 0), (east - west, 2 * (HALF_DEPTH + MARGIN)))
    marks: list[Mark] = [Patch(frame, KHAKI if side is None else DARK[side])]
    for cell in (cell_at(column, row) for row in rows for column in range(COLUMNS)):
        square = rectangle((0, 0), (PITCH - 1, PITCH - 1))
        marks.append(Group(tuple(_space(cell, side)), FIELD.centre(cell), clip=square))
    for row in rows:
        x, edge = FIELD.centre(cell_at(0, row))[0], HALF_DEPTH + MARGIN / 2
        marks += [Label(str(row), (x, y), 14, PAPER) for y in (-edge, edge)]
    for column in range(COLUMNS) if side is not None else ():
        x, cell = east - MARGIN / 2 if side else west + MARGIN / 2, cell_at(column, 1)
        marks.append(Label(NAMES[cell][0], (x, FIELD.centre(cell)[1]), 15, PAPER))
    return tuple(marks)


def _space(cell: int, home: int | None) -> Iterator[Mark]:
    rng, whole = Random(cell), rectangle((0, 0), (PITCH, PITCH))
    if cell in FORESTS:
        yield Patch(whole, "#5f8450", "#4b7043")
        for _ in range(26):
            yield Dot((rng.uniform(-35, 35), rng.uniform(-35, 35)), rng.uniform(7, 14), "#1d3d2238")
    elif home is not None and cell in CITIES[home]:
        yield Patch(whole, "#cfc6b4", "#b5aa96")
        yield from (Stroke(((x, -35), (x + 6, 35)), 3, "#ece5d4") for x in (-16, 8))
        yield Stroke(((-35, -6), (35, -2)), 4, "#ece5d4")
        yield Patch(rectangle((0, -25), (PITCH, 15)), SEATS[home].colour)
        yield Label(CITIES[home][cell], (0, -25), 12, PAPER, "title")
        return
    else:
        yield Group(tuple(_farmland(rng)), degrees=rng.choice((0, 90)) + rng.uniform(-14, 14))
        if home is not None:
            yield Patch(whole, SEATS[home].colour + "24")
    yield Label(NAMES[cell], (-25, -29), 8, INK + "80")


def _farmland(rng: Random) -> Iterator[Mark]:
    split, cross = rng.uniform(-14, 14), rng.uniform(-14, 14)
    for centre in ((split - 50, 0), (split + 50, cross + 50), (split + 50, cross - 50)):
        yield Patch(rectangle(centre, (100, 100)), rng.choice(_CROPS))
    for y in range(-48, 49, 4):
        yield Stroke(((-50, y), (split - 2, y)), 0.5, "#5a532820")
    yield Stroke(((split, -50), (split, 50)), 0.9, "#55683a60")
    yield Stroke(((split, cross), (50, cross)), 0.9, "#55683a60")


def _drawn(scars: Scars) -> Iterator[Mark]:
    layers: tuple[tuple[tuple[int, ...], Callable[[Random], Iterator[Mark]]], ...] = (
        (scars.ruins, _ruin),
        (scars.craters, _crater),
        (scars.entente_trenches, partial(_trench, 1)),
        (scars.central_trenches, partial(_trench, -1)),
        (scars.wire, _wire),
        (scars.nests, _nest),
        (scars.stars, _star),
    )
    for cells, draw in layers:
        yield from (Group(tuple(draw(Random(cell))), FIELD.centre(cell)) for cell in cells)
    if scars.line:
        centres = [FIELD.centre(cell_at(column, row)) for column, row in enumerate(scars.line)]
        rng = Random(sum(scars.line))
        points = [(x + rng.uniform(-2, 2), y + dy) for x, y in centres for dy in (26, 0, -26)]
        ends = ((points[0][0], HALF_DEPTH), *points, (points[-1][0], -HALF_DEPTH))
        yield Stroke(ends, 6, DRY_PEN + "50")
        yield Stroke(ends, 3.4, DRY_PEN + "d0")


def _blot(rng: Random, centre: Vec2, radius: float) -> tuple[Vec2, ...]:
    spokes = ((radius * rng.uniform(0.88, 1.08), math.tau * n / 18) for n in range(18))
    return tuple((centre[0] + r * math.cos(a), centre[1] + r * math.sin(a)) for r, a in spokes)


def _ruin(rng: Random) -> Iterator[Mark]:
    yield kit.sticker((Icon("castle-ruins", (0, 2), 44, "#4b453d"),), (0, 0), (66, 66), "#a39a88")


def _crater(rng: Random) -> Iterator[Mark]:
    yield Patch(rectangle((0, 0), (PITCH - 1, PITCH - 1), 9), "#8a7757e8")
    for centre, radius in (((rng.uniform(-8, 8), rng.uniform(-4, 8)), 21), ((22, -22), 9)):
        yield Patch(_blot(rng, centre, radius), "#ab9872")
        yield Patch(_blot(rng, centre, 0.76 * radius), "#3a2f22", "#6e5c41")


def _trench(east: int, rng: Random) -> Iterator[Mark]:
    """In the half of the space that faces the enemy. Its bays run south, to join the next."""
    bays: list[Vec2] = [(14, _HALF)]
    for n, y in enumerate((25, 15, 5, -5, -15, -25)):
        bays += [(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)) for x in (14, 24)[:: (-1) ** n]]
    yield Stroke(tuple((east * x, y) for x, y in (*bays, (14, -_HALF))), 3.2, PEN)


def _wire(rng: Random) -> Iterator[Mark]:
    turns = (n / 10 * math.tau for n in range(71))
    yield Stroke(tuple((6 * math.cos(a), 30 - 1.36 * a + 4 * math.sin(a)) for a in turns), 1.1, PEN)


def _nest(rng: Random) -> Iterator[Mark]:
    ring = _blot(rng, (0, 22), 9.5)
    yield border(ring, 1.8, PEN)
    yield Label("MG", (0, 22), 9, PEN, "hand")


def star_marks(size: float) -> Face:
    return (Dot((0, 0), size, INK), Icon("round-star", (0, 0), 0.86 * size, GOLD))


def _star(rng: Random) -> Iterator[Mark]:
    """With its space ringed, to be seen from under a card."""
    ring = rectangle((0, 0), (PITCH - 3.4, PITCH - 3.4), 4)
    yield border(ring, 3, GOLD)
    yield Dot((0, 0), 22.5, BRASS)
    yield Group(star_marks(20), degrees=rng.uniform(-20, 20))
