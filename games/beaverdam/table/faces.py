"""What is printed on the board."""

from collections.abc import Iterator

from tabletop.model import Dot, Icon, Label, Mark, Patch, Stroke, Vec2

from ..rules.board import BUILDING_AREA, CLEARING, FOREST, THICKET, VALLEY, WIDTH, Board
from .components import INK, SEATS, band

_HALF = WIDTH / 2
_GOALS = {
    "basic": ("DAM", "beaver"),
    "towns": ("SAVE THE VILLAGE", "village"),
    "house": ("SAVE THE HOUSE", "house"),
    "catch-all": ("LOSE NONE", "water-drop"),
    "ramp": ("OVER THE WALL", "jump-across"),
}


def printing(board: Board, scenario: str) -> Iterator[Mark]:
    yield from _hillside(board) if board.has_ponds else _lake(board)
    for lane, seat in zip(board.lanes, SEATS, strict=False):
        if scenario not in ("house", "catch-all"):
            yield band(lane.left, lane.right, 0, BUILDING_AREA, seat.colour + "30")
            yield seat.badge((lane.middle, BUILDING_AREA - 42), 30)
        for hole, at in lane.holes.items():
            yield from _hole(at, hole)
        if not board.has_ponds:
            for site, (x, y) in lane.sites.items():
                yield Stroke(((x - 7, y), (x + 7, y)), 1.2, INK)
                yield Label(site, (x, y + 9), 10, INK)
    if board.has_ponds:
        yield from _goal(board, scenario)
    yield Stroke(((-_HALF, BUILDING_AREA), (_HALF, BUILDING_AREA)), 1, INK)


def _lake(board: Board) -> Iterator[Mark]:
    yield band(-_HALF, _HALF, FOREST["a1"][1] + 8, board.length, "#4f9fd078")
    yield band(-_HALF, _HALF, BUILDING_AREA + 22, FOREST["a1"][1] + 8, "#86a85a60")
    for hole, at in FOREST.items():
        yield from _hole(at, hole)


def _hillside(board: Board) -> Iterator[Mark]:
    edge = THICKET["o1"][1] - 20
    thicket = band(-_HALF, _HALF, edge, board.length, "#5f9a7a80")
    yield Patch(thicket.outline, thicket.colour, fades_to="#7da65c78")
    clearing = band(-_HALF, _HALF, BUILDING_AREA, edge, "#7da65c78")
    yield Patch(clearing.outline, clearing.colour, fades_to="#b5b86a40")
    for hole, (x, y) in THICKET.items():
        yield Dot((x, y), 6, "#4a3a2278")
        if hole[0] == "a":
            yield Label(hole[1:], (x, y + 11), 8, INK)
        elif hole[1:] == "1" and x > 15 - _HALF:
            yield from (Label(hole[0], (side * (_HALF - 8), y), 9, INK) for side in (-1, 1))
    for hole, at in CLEARING.items():
        yield from _hole(at, hole)


def _goal(board: Board, scenario: str) -> Iterator[Mark]:
    words, icon = _GOALS[scenario]
    if scenario == "house":
        yield band(VALLEY.left, VALLEY.right, 0, 8, "#b5402ca0")
    for lane in board.lanes:
        yield Icon(icon, (lane.middle, 96), 36, INK + "70")
        if lane.width > 7 * len(words):
            yield Label(words, (lane.middle, 68), 11, INK + "90")


def _hole(at: Vec2, name: str) -> Iterator[Mark]:
    x, y = at
    yield Dot(at, 9.6, "#8a6a43")
    yield Dot((x, y - 0.5), 8.2, "#2c1e12")
    yield Label(name, (x, y - 14), 9, INK)
