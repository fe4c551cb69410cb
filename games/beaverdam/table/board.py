"""The board, what holds it up, and the tray below it."""

import math
from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from tabletop.model import (
    Component,
    Cylinder,
    Label,
    Mark,
    Material,
    Part,
    Piece,
    Pose,
    Prism,
    Stroke,
    Vec2,
)

from ..rules.board import (
    BUILDING_AREA,
    DIVIDER,
    LOW_EDGE_HEIGHT,
    RAMP_WALL,
    WALL_HEIGHT,
    WIDTH,
    Board,
)
from ..rules.keys import BOARD
from .components import INK, ON_EDGE, SEATS, TRAY_FLOOR, block
from .faces import printing

_PLANK = 10.0
_HALF = WIDTH / 2

_PROP_HINGE = (390.0, -20.0)  # y and z on the board
_PROP_LENGTH = 250.0
_PROP_FOOT = 21.0  # above the table
_RAIL = (_HALF + 14, _HALF + 46)
_RAIL_HEIGHT = 14.0
_GRITTY = Material(680, 1.6, 0.15, "#d8bc94", "wood", 0.15, grain=0.27, name="non-slip plywood")
_THICK_FELT = Material(200, 0.8, 0.02, "#335a4b", "cloth", 0, grain=0.26, drag=2, name="thick felt")


@lru_cache(maxsize=8)
def furniture(board: Board, scenario: str) -> tuple[Piece, ...]:
    gaps = tuple((lane.right, lane.right + DIVIDER) for lane in board.lanes[:-1])
    slope = _slope(Board(board.lane_count, 0, board.marbles, board.has_ponds), scenario, gaps)
    if board.has_ponds:
        stand = [Piece("stand", _stand(), Pose(), "fixed"), _prop(board)]
    else:
        stand = [Piece("prop", _trestles(board), Pose(), "fixed")]
    is_divided = scenario == "towns" or (scenario == "ramp" and board.has_ponds)
    tray = _tray(gaps if is_divided else (), scenario, _THICK_FELT if board.has_ponds else "felt")
    return (Piece(BOARD, slope, board.pose, "fixed"), *stand, Piece("tray", tray, Pose(), "fixed"))


@lru_cache(maxsize=8)
def _slope(board: Board, scenario: str, gaps: tuple[Vec2, ...]) -> Component:
    half, length, walls = _HALF, board.length, (-_PLANK, WALL_HEIGHT)
    floor = Prism(((-half, 0), (half, 0), (half, length), (-half, length)), _PLANK)
    surface: str | Material = _GRITTY if board.has_ponds else "plywood"
    across = (-half - _PLANK, half + _PLANK)
    parts = [
        Part(floor, surface, Pose.at(0, 0, -_PLANK / 2), top=tuple(printing(board, scenario))),
        block((-half - _PLANK, -half), (0, length), walls),
        block((half, half + _PLANK), (0, length), walls),
        block(across, (length, length + _PLANK), walls),
    ]
    parts += [block(gap, (0, BUILDING_AREA), (-1, WALL_HEIGHT), "beech") for gap in gaps]
    if scenario == "ramp":
        parts.append(block(across, (-RAMP_WALL, 0), (-_PLANK, board.ramp_wall_height)))
    if scenario == "ramp" and board.has_ponds:
        for lane, seat in zip(board.lanes, SEATS, strict=False):
            top = board.ramp_wall_height
            paint = block((lane.left, lane.right), (-RAMP_WALL - 0.2, 0.2), (top - 8, top + 0.2))
            parts.append(structs.replace(paint, paint=seat.colour, is_coat=True))
    return Component("board", tuple(parts))


def _foot_of_prop(board: Board) -> tuple[float, float, float]:
    """The y and z of its hinge, and the y of its foot."""
    _, y, z = board.pose.point((0, *_PROP_HINGE))
    return y, z, y + math.sqrt(_PROP_LENGTH**2 - (z - _PROP_FOOT) ** 2)


def _prop(board: Board) -> Piece:
    """It swings down from under the board like a deckchair's, and its foot stands on the rails."""
    y, z, foot = _foot_of_prop(board)
    degrees = math.degrees(math.atan2(_PROP_FOOT - z, foot - y))
    return Piece("prop", _frame(), Pose.at(0, y, z).turned(degrees, "x"), "fixed")


@lru_cache(maxsize=1)
def _frame() -> Component:
    inner, paint = _HALF + _PLANK + 2, "#b5402c"
    legs = [(inner, inner + 10), (-inner - 10, -inner)]
    parts = [block(leg, (-9, _PROP_LENGTH + 6), (-7, 7), "beech") for leg in legs]
    parts = [structs.replace(leg, paint=paint) for leg in parts]
    for y, diameter, reach in ((0, 20, inner + 14), (_PROP_LENGTH, 14, inner + 22)):
        parts.append(Part(Cylinder(diameter, 2 * reach), "beech", Pose.at(0, y, 0).turned(90, "y")))
    return Component("prop", tuple(parts))


@lru_cache(maxsize=1)
def _stand() -> Component:
    """Two rails, marked with the tilts, and the rest on which the board's low end turns."""
    near, far, pivot = 22.0, 680.0, LOW_EDGE_HEIGHT - _PLANK
    parts = [block((-_RAIL[1], _RAIL[1]), (near, near + 16), (0, pivot), "walnut")]
    for side in (-1, 1):
        inner, outer = sorted(side * x for x in _RAIL)
        rail = block((inner, outer), (near + 16, far), (0, _RAIL_HEIGHT), "beech")
        parts.append(structs.replace(rail, top=tuple(_scale(side, rail.pose.position[1]))))
    return Component("stand", tuple(parts))


def _scale(side: int, middle: float) -> Iterator[Mark]:
    for tilt in range(5, 31, 5):
        y = _foot_of_prop(Board(1, tilt, 0))[2] - middle
        yield Stroke(((-16 * side, y), (-2 * side, y)), 1.6, INK)
        yield Label(f"{tilt}\u00b0", (7 * side, y), 11, INK)


def _trestles(board: Board) -> Component:
    """One under each end of the lake board."""
    parts = []
    for along in (45, board.length - 70):
        _, y, top = board.pose.point((0, along, -_PLANK))
        slope = math.tan(math.radians(board.tilt))
        profile = ((y - 26, 0), (y + 26, 0), (y + 11, top + 11 * slope), (y - 11, top - 11 * slope))
        parts.append(Part(Prism(profile, WIDTH + 56), "beech", ON_EDGE))
    return Component("prop", tuple(parts))


@lru_cache(maxsize=8)
def _tray(gaps: tuple[Vec2, ...], scenario: str, lining: str | Material) -> Component:
    """Lined with felt, so that marbles stop. In Towns it is the villages' shelves."""
    half, far, near = WIDTH / 2 + 22, -130 if scenario in ("basic", "catch-all") else -210, 12
    sides, back = (0, LOW_EDGE_HEIGHT - 8), (0, LOW_EDGE_HEIGHT - 20)
    parts = [
        block((-half, half), (far, near), (0, TRAY_FLOOR), lining),
        block((-half - 8, -half), (far, near), sides, "beech"),
        block((half, half + 8), (far, near), sides, "beech"),
        block((-half - 8, half + 8), (far - 8, far), sides, "beech"),
        block((-half - 8, half + 8), (near, near + 8), back, "beech"),
        *(block(gap, (far, near), sides, "beech") for gap in gaps),
    ]
    return Component("tray", tuple(parts))
