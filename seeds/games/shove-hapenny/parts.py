"""The board and the coins."""

from functools import cache

from tabletop.model import (
    Box,
    Component,
    Cylinder,
    Dot,
    Face,
    Group,
    Icon,
    Label,
    Material,
    Part,
    Patch,
    Pose,
    Slab,
    Stroke,
    Vec2,
    rectangle,
)
from tabletop.rules import Seat

from . import board
from .board import BED, LANE, LENGTH, THICKNESS, WIDTH

SEATS = (Seat("Red", "#d1493f", "circle"), Seat("Blue", "#4b8fc4", "square"))
MARGINS = (-(LANE + WIDTH / 2) / 2, (LANE + WIDTH / 2) / 2)  # the middle of each seat's slate

# The two share one friction, so that `board.speed_at` can tell how far a coin will go.
MAHOGANY = Material(640, board.FRICTION, 0.2, "#6b3524", "wood", gloss=0.5, grain=0.4)
BRONZE = Material(8800, board.FRICTION, 0.7, "#e0a060", "smooth", gloss=0.7)
_INLAY, _SLATE, _RELIEF = "#ecd9a8", "#24282b", "#7a4520"

_STAMP: Face = (
    Dot((0, 0), 23.6, _RELIEF),
    Dot((0, 0), 22.8, BRONZE.colour),
    Icon("galleon", (0, -1.5), 14, _RELIEF),
    *(
        Group((Label(letter, (0, 9), 4, _RELIEF, "serif"),), degrees=76.5 - 17 * place)
        for place, letter in enumerate("HALF PENNY")
    ),
)
COIN = Component(
    "halfpenny", (Part(Cylinder(board.COIN, board.COIN_HEIGHT), BRONZE, top=_STAMP, sharpness=12),)
)
CHALK = Component("chalk", (Part(Box(2, 20, 0.1), "card", paint="#ffffff"),))


def _rule(start: Vec2, end: Vec2) -> Stroke:
    return Stroke((start, end), board.LINE, _INLAY)


@cache
def shove_board(beds: int) -> Component:
    """Its origin is the middle of its near edge, on the table."""
    near, far = board.line(0), board.line(beds)
    slate = (WIDTH / 2 - LANE, far - near)
    marks: Face = (
        *(Patch(rectangle((x, (near + far) / 2), slate), _SLATE) for x in MARGINS),
        *(_rule((-WIDTH / 2, y), (WIDTH / 2, y)) for y in map(board.line, range(beds + 1))),
        *(_rule((x, 0), (x, far)) for x in (-LANE, LANE)),
        *(
            Label(str(bed + 1), (0, board.line(bed) + BED / 2), 15, _INLAY + "70", "serif")
            for bed in range(beds)
        ),
        *(seat.badge((x, near - 22), 22) for seat, x in zip(SEATS, MARGINS, strict=True)),
        Label("SHOVE HA'PENNY", (0, LENGTH - 56), 24, _INLAY, "title"),
    )
    top = (Group(marks, (0, -LENGTH / 2)),)
    middle = Pose.at(0, LENGTH / 2, THICKNESS / 2)
    plank = Part(Slab(WIDTH, LENGTH, THICKNESS, 8), MAHOGANY, middle, top=top)
    stop = Part(Slab(WIDTH - 16, 12, 10, 5), "brass", Pose.at(0, LENGTH - 12, THICKNESS + 5))
    return Component("board", (plank, stop))
