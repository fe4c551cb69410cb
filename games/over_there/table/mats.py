"""The headquarters, the log, the memorials and the sheet of stickers."""

from functools import cache, lru_cache

from tabletop import kit
from tabletop.model import Component, Group, Icon, Label, Mark, Patch, Text, border, rectangle

from ..rules.components import STATS
from ..rules.legacy import GAMES, Entry
from . import places
from .board import star_marks
from .faces import upgrade_sticker
from .palette import BRASS, DARK, INK, PAPER, PEN, SEATS

_STATION_ICONS = {
    "Objective": "envelope",
    "Techs": "gears",
    "Reserves": "backup",
    "Glory": "laurels",
}


@cache
def headquarters(side: int) -> Component:
    marks: list[Mark] = [Patch(rectangle((0, 0), places.HEADQUARTERS, 4), DARK[side], INK)]
    for name, picture in _STATION_ICONS.items():
        x, y = places.station_on_mat(side, name)
        outline = rectangle((x, y), (79 if name == "Glory" else 64, 66), 4)
        marks += [
            border(outline, 0.6, BRASS + "90"),
            Icon(picture, (x, y), 34, BRASS + "40"),
            Label(name, (x, y - 43), 10.5, PAPER, "title"),
        ]
    return kit.board(places.HEADQUARTERS, tuple(marks), places.MAT, DARK[side])


@lru_cache(maxsize=4)
def log(name: str, entries: tuple[Entry, ...]) -> Component:
    marks: list[Mark] = [
        Patch(rectangle((0, 0), places.LOG, 3), PAPER, "#e0d3ae"),
        Text(name or "Over There", (0, 19), (330, 22), 19, INK, "hand" if name else "title"),
    ]
    for game in range(GAMES):
        x = 27.4 * (game - (GAMES - 1) / 2)
        marks.append(Patch(rectangle((x, -11), (25, 35), 2), "#00000016"))
        for entry in entries[game : game + 1]:
            marks.append(SEATS[entry.winner].badge((x, -4), 15))
            marks.append(Label("{}\u2013{}".format(*entry.glory), (x, -21), 8.5, PEN, "hand"))
        ink = PAPER if game < len(entries) else INK + "80"
        marks.append(Label(str(game + 1), (x, -4), 10, ink))
    return kit.board(places.LOG, tuple(marks), places.MAT, PAPER)


@lru_cache(maxsize=8)
def memorial(side: int, names: tuple[str, ...]) -> Component:
    face = (
        Patch(rectangle((0, 0), places.MEMORIAL, 3), DARK[side], INK),
        Icon("poppy", (-44, 22), 14, "#e0402f"),
        Label("In memoriam", (7, 22), 11, PAPER, "title"),
        Text(" \u00b7 ".join(names), (0, -8), (104, 42), 8, PAPER, "hand"),
    )
    return kit.board(places.MEMORIAL, face, places.MAT, DARK[side])


@cache
def sticker_sheet() -> Component:
    """Three rows of each upgrade."""
    marks: list[Mark] = [Patch(rectangle((0, 0), (270, 150), 3), "#e6e1d3")]
    for row in range(12):
        spots = ((12 * (column - 10), 11.5 * (5.5 - row)) for column in range(21))
        marks += [upgrade_sticker(STATS[row // 3], spot) for spot in spots]
    return kit.board((270, 150), tuple(marks), 0.3, PAPER)


@cache
def star_sheet() -> Component:
    """Enough control points for every space that is not a city."""
    spots = ((22 * (column - 5.5), 22 * (row - 2.5)) for row in range(6) for column in range(12))
    stars = (Group(star_marks(20), spot) for spot in spots)
    sheet = Patch(rectangle((0, 0), (270, 150), 3), "#e6e1d3")
    return kit.board((270, 150), (sheet, *stars), 0.3, PAPER)
