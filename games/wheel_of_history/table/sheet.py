"""The ability sheet: a column for each level, and below them one for each colour of echo."""

from collections.abc import Iterator
from functools import cache, lru_cache

from tabletop import kit
from tabletop.model import (
    Component,
    Icon,
    Label,
    Mark,
    Patch,
    Span,
    Stroke,
    Text,
    Vec2,
    Vec3,
    rectangle,
)

from ..rules.components import EFFECTS, LEVELS, UPGRADE_COSTS
from ..rules.sheet import COLOURS, SHEET, level_of
from . import places
from .palette import (
    ECHO_COLOURS,
    EFFECT_ICONS,
    LEVEL_COLOURS,
    PAPER,
    PARCHMENT,
    PRINT,
    symbol,
    wording,
)

SIZE: Vec2 = (297, 210)
THICKNESS = 0.4

_PITCH, _WIDTH = 57.5, 55.0
_ABILITIES, _ABILITY = 72.0, 13.2  # the top of the table, and the height of a row
_ECHOES, _ECHO = -34.0, 22.2


@cache
def cells() -> dict[str, tuple[Vec2, Vec2]]:
    """The centre and size of each ability, by its code, and of each echo's effect."""
    found = {}
    for code in SHEET:
        y = _ABILITIES - (ord(code[1]) - ord("a") + 0.5) * _ABILITY
        found[code] = ((_column(level_of(code) - 1), y), (_WIDTH, _ABILITY - 1))
    for column, colour in enumerate(COLOURS):
        for row, name in enumerate(name for name in EFFECTS if EFFECTS[name].colour == colour):
            found[name] = ((_column(column), _ECHOES - (row + 0.5) * _ECHO), (_WIDTH, _ECHO - 1))
    return found


def cell_at(point: Vec3) -> str | None:
    """The cell under a point of the table."""
    x, y, _ = places.SHEET.inverse().point(point)
    for name, ((east, north), (width, depth)) in cells().items():
        if abs(x - east) <= width / 2 + 1 and abs(y - north) <= depth / 2 + 0.5:
            return name
    return None


@lru_cache(maxsize=4)
def sheet(upkeeps: tuple[int, ...]) -> Component:
    paper = Patch(rectangle((0, 0), SIZE), PARCHMENT)
    return kit.board(SIZE, (paper, *_levels(upkeeps), *_cells(), *_notes()), THICKNESS)


def _column(index: int) -> float:
    return (index - 2) * _PITCH


def _levels(upkeeps: tuple[int, ...]) -> Iterator[Mark]:
    for level, rank in LEVELS.items():
        x = _column(level - 1)
        costs: tuple[str | Span, ...] = (f"upkeep {upkeeps[level - 1]} ", symbol("food"))
        if level in UPGRADE_COSTS:
            costs += (f"  upgrade {UPGRADE_COSTS[level]} ", symbol("gold"))
        yield Patch(rectangle((x, 92.5), (_WIDTH, 17), 2), LEVEL_COLOURS[level])
        yield Text(f"{level} {rank.title()}", (x, 92.5), (_WIDTH - 4, 11), 9.5, PAPER, "title")
        yield Text(costs, (x, 78), (_WIDTH, 6), 5, PRINT)


def _cells() -> Iterator[Mark]:
    for name, ((x, y), size) in cells().items():
        yield Patch(rectangle((x, y), size, 2), PAPER)
        if name in SHEET:
            yield Text(wording(SHEET[name]), (x, y), (size[0] - 4, 10), 8.6, PRINT, "bold", "left")
            continue
        colour = ECHO_COLOURS[EFFECTS[name].colour]
        yield Patch(rectangle((x - 20, y), (15, size[1]), 2), colour)
        yield Icon(EFFECT_ICONS[name], (x - 20, y), 12.5, PAPER)
        yield Text(name.title(), (x + 8, y + 6), (38, 7), 6.4, colour, "bold", "left")
        yield Text(EFFECTS[name].text, (x + 8, y - 4), (38, 11), 4.7, PRINT, "sans", "left")


def _notes() -> Iterator[Mark]:
    key = (
        *("A line with + produces every round. One with \u2192 can be bought once a round, ",),
        *("or 3 times if marked \u00d73. Each colour's first echo earns 2 ",),
        *(symbol("monuments"), ", and the next two earn 1. "),
        *("The most ", symbol("monuments"), " monuments win."),
    )
    yield Text(key, (86, -8), (108, 26), 6, PRINT, "italic")
    yield Label("Echoes for the next game", (0, -27.5), 7.5, PRINT, "title")
    for side in (-1, 1):
        yield Stroke(((side * 62, -27.5), (side * 142, -27.5)), 0.5, PRINT)
