"""Each of a layout's shapes as a bare component, in its usual material."""

import math

from tabletop import model
from tabletop.common.errors import BadInput
from tabletop.layouts import runways, shapes
from tabletop.layouts.dice import blank_die
from tabletop.layouts.game_pieces import game_piece
from tabletop.layouts.importing import imported
from tabletop.layouts.outlines import extruded, polyomino
from tabletop.layouts.scaling import scaled
from tabletop.model import Component, Part, Pose
from tabletop.model.shapes import Shape
from tabletop.tomlfiles import concerning

MOST_PEGS = 1000

_LIKELY_CULPRITS = (
    "file",
    "points",
    "picture",
    "piece",
    "holes",
    "toe",
    "bore",
    "wall",
    "peg_diameter",
)


def body_of(shape: shapes.Shape, warnings: list[str]) -> Component:
    with concerning(next((key for key in _LIKELY_CULPRITS if getattr(shape, key, None)), "")):
        return _body(shape, warnings)


def _body(shape: shapes.Shape, warnings: list[str]) -> Component:
    def single(solid: Shape, made_of: str = "beech") -> Component:
        return Component(shapes.name_of(shape), (Part(solid, made_of),))

    match shape:
        case shapes.Box(width, depth, height):
            return single(model.Box(width, depth, height))
        case shapes.Disc(diameter, height):
            return single(model.Cylinder(diameter, height))
        case shapes.Sphere(diameter):
            return single(model.Sphere(diameter), "glass")
        case shapes.Tube(diameter, bore, height):
            if bore > diameter - 0.1:
                raise BadInput(
                    f"a bore of {bore:g} mm leaves no wall in a diameter of {diameter:g} mm"
                )
            return single(model.Tube(diameter, bore, height))
        case shapes.Polyomino():
            return single(polyomino(shape))
        case shapes.HollowCube() | shapes.OpenBox():
            width, wall = shape.width, shape.wall
            depth, height = shape.depth or width, shape.height or width
            if wall > min(width / 2, depth / 2, height) - 0.05:
                raise BadInput(f"a wall of {wall:g} mm leaves no hollow")
            made_of = "cardboard" if isinstance(shape, shapes.OpenBox) else "plastic"
            return single(model.OpenBox(width, depth, height, wall), made_of)
        case shapes.Tray():
            return Component("tray", runways.tray(shape))
        case shapes.Ramp():
            return single(runways.ramp(shape))
        case shapes.Chute():
            return single(runways.chute(shape), "plywood")
        case shapes.Funnel():
            return single(runways.funnel(shape), "plastic")
        case shapes.Tile() | shapes.Board() if shape.holes:
            return single(runways.holed_board(shape), "cardboard")
        case shapes.Prism():
            return single(_prism(shape))
        case shapes.Die():
            return blank_die(shape)
        case shapes.Card(width, depth, height, corner):
            made_of = "card" if type(shape) is shapes.Card else "cardboard"
            return single(model.Slab(width, depth, height, corner), made_of)
        case shapes.Pegboard():
            return _pegboard(shape)
        case shapes.Outline():
            return single(extruded(shape, warnings))
        case shapes.Model():
            return single(imported(shape, warnings), "plastic")
        case shapes.GamePiece(game, piece, scale):
            return scaled(game_piece(game, piece), scale)
        case shapes.Assembly(component, scale):
            return scaled(component, scale)


def _prism(prism: shapes.Prism) -> model.Prism:
    """With a flat side to the south."""
    half = math.pi / prism.sides
    radius = prism.side / 2 / math.sin(half)
    angles = [(2 * n + 1) * half for n in range(prism.sides)]
    corners = [(round(radius * math.sin(a), 9), round(-radius * math.cos(a), 9)) for a in angles]
    return model.Prism(tuple(corners), prism.height)


def _pegboard(board: shapes.Pegboard) -> Component:
    down = board.row_spacing or board.spacing * (math.sqrt(3) / 2 if board.staggered else 1)
    diagonal = math.hypot(down, board.spacing / 2 * board.staggered)
    if board.peg_diameter >= min(board.spacing, diagonal):
        raise BadInput(f"pegs {board.peg_diameter:g} mm across touch each other at this spacing")
    if board.rows * board.columns > MOST_PEGS:
        raise BadInput(f"a pegboard may have {MOST_PEGS} pegs, not {board.rows * board.columns}")
    width, depth = (board.columns + 1) * board.spacing, (board.rows + 1) * down + board.headroom
    rim = board.height * board.rails
    plank = model.Box(width + 2 * rim, depth, board.height)
    parts = [Part(plank, "plywood", Pose.at(0, 0, -board.height / 2))]
    peg, middle = model.Cylinder(board.peg_diameter, board.peg_height), board.peg_height / 2
    for row in range(board.rows):
        pegs, y = (
            board.columns - (board.staggered and row % 2),
            ((board.rows - 1) / 2 - row) * down - board.headroom / 2,
        )
        across = ((n - (pegs - 1) / 2) * board.spacing for n in range(pegs))
        parts += [Part(peg, "beech", Pose.at(x, y, middle)) for x in across]
    for side in (-1, 1) if board.rails else ():
        rail = model.Box(rim, depth, board.peg_height)
        parts.append(Part(rail, "beech", Pose.at(side * (width + rim) / 2, 0, middle)))
    return Component("pegboard", tuple(parts))
