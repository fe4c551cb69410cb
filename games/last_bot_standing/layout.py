"""The pieces on the table, for a state."""

import math
from collections.abc import Iterator

from tabletop import kit
from tabletop.kit.dice import SIDE, UPWARD
from tabletop.model import Component, Piece, Pose
from tabletop.rules import listed

from . import boards, models, places, scenery, sheets
from .arena import DOOR, FLOOR, GRID, WALL
from .blueprints import BLUEPRINTS
from .palette import HAZARD, SLATE
from .parts import COMPONENTS, PARTS
from .robots import NOWHERE, Robot, missing_from
from .state import Bout

COPIES = 4  # R0
ROUND_MARKER = kit.pawn(HAZARD, 12, 22)


def lay_out(state: Bout) -> list[Piece]:
    return [
        *_arena(state),
        *obstacles(state),
        *robots(state),
        *_tracer(state),
        *(piece for seat in range(len(state.robots)) for piece in _sheet(state, seat)),
        *_ringside(state),
        *orders(state),
        *(_workshop(state) if state.phase == "workshop" else ()),
    ]


def shown_robot(state: Bout, seat: int) -> Robot:
    """The design on the bench, for one who may see it."""
    bench = state.benches[seat] if state.benches else None
    return bench.robot if bench else state.robots[seat]


def model_of(seat: int, robot: Robot) -> Component:
    return models.robot(seat, tuple(robot.parts), robot.stripes, robot.has_wall)


def _arena(state: Bout) -> Iterator[Piece]:
    for quarter, (x, y) in enumerate(scenery.QUARTERS):
        scorches = tuple(c for c in state.scorches if scenery.quarter_of(c) == quarter)
        yield Piece(
            f"map {quarter}", scenery.map_sheet(quarter, scorches), Pose.at(x, y, 0), "fixed"
        )
    out, is_live = scenery.RIM[0] + scenery.RIM[1] / 2, state.round >= state.live_round
    for side, (x, y) in enumerate(GRID.steps):
        for half in (0, 1):
            bar = scenery.rim(x == 0, half, is_live)
            yield Piece(f"rim {side} {half}", bar, Pose.at(out * x, out * y, 0), "fixed")
    for cell, trap in state.traps.items():
        pose = GRID.pose(cell, scenery.TRAP_HEIGHT / 2)
        yield Piece(f"trap {GRID.names[cell]}", scenery.trap(trap.kind), pose, "fixed")
    for cell in state.occupants:
        if state.terrain[cell] == DOOR:
            yield Piece(f"doorway {GRID.names[cell]}", scenery.doorway(), GRID.pose(cell), "held")


def obstacle_id(state: Bout, cell: int) -> str:
    kind = {WALL: "wall", DOOR: "door"}.get(state.terrain[cell], "debris")
    return f"{kind} {GRID.names[cell]}"


def obstacles(state: Bout) -> Iterator[Piece]:
    occupants = state.occupants
    for cell, square in enumerate(state.terrain):
        if square == FLOOR or cell in occupants:
            continue
        damage, pose = state.dents.get(cell, 0), GRID.pose(cell)
        if square in (WALL, DOOR):
            block = (scenery.wall if square == WALL else scenery.door)(damage)
        else:
            block, pose = (
                scenery.debris(damage, state.wrecks.get(cell)),
                pose.turned(90 * (cell % 4)),
            )
        yield Piece(obstacle_id(state, cell), block, pose)


def robots(state: Bout) -> Iterator[Piece]:
    def standing(cell: int, facing: int) -> Pose:
        return GRID.pose(cell, scenery.TRAP_HEIGHT * (cell in state.traps)).turned(90 * facing)

    for seat, robot in enumerate(state.robots):
        if robot.cell != NOWHERE:
            trail = state.turn.trail if seat == state.active else []
            via = tuple(standing(cell, robot.facing) for cell in trail)
            yield Piece(
                f"robot {seat}", model_of(seat, robot), standing(robot.cell, robot.facing), via=via
            )


def _tracer(state: Bout) -> Iterator[Piece]:
    if state.turn.shot:
        weapon, cell = state.turn.shot
        (x0, y0), (x1, y1) = GRID.centre(state.robot.cell), GRID.centre(cell)
        pose = GRID.pose(state.robot.cell, 22).turned(math.degrees(math.atan2(y1 - y0, x1 - x0)))
        yield Piece("tracer", scenery.tracer(weapon, math.hypot(x1 - x0, y1 - y0)), pose, "held")


def _sheet(state: Bout, seat: int) -> Iterator[Piece]:
    robot, is_beaten = shown_robot(state, seat), seat in state.beaten
    remark = f"BEATEN{': its wreck holds these' * bool(robot.parts)}" if is_beaten else ""
    if robot is not state.robots[seat] and (missing := missing_from(robot.parts)):
        remark = f"NEEDS {listed(missing)}"
    mat = sheets.sheet(seat, state.names[seat], robot, remark)
    yield Piece(f"sheet {seat}", mat, places.sheet(state, seat), "fixed")
    for index, (part, fitting) in enumerate(robot.parts.items()):
        pose = places.slot(state, seat, index).moved(z=sheets.DEPTH / 2)
        is_off = part in COMPONENTS and not fitting.is_on and not is_beaten
        yield Piece(
            f"tile {seat} {part}", sheets.tiles(part), pose.turned(180 * is_off, "y"), "held"
        )
    if robot.has_wall:
        yield Piece(f"carried {seat}", scenery.wall(), places.carried_wall(seat))


def _ringside(state: Bout) -> Iterator[Piece]:
    scoreboard = boards.scoreboard(state.live_round, tuple(state.table_of_league()))
    yield Piece("scoreboard", scoreboard, places.SCOREBOARD, "fixed")
    space = places.SCOREBOARD.moved(*boards.round_space(state.round), boards.THICKNESS)
    yield Piece("round marker", ROUND_MARKER, space)
    yield Piece("key", boards.dice_key(), places.DICE_KEY, "fixed")
    yield Piece("tray", kit.dice_tray(SLATE), places.TRAY, "fixed")
    yield from kit.thrown("die", state.dice, places.TRAY)


def orders(state: Bout) -> Iterator[Piece]:
    for index, face in enumerate(state.turn.orders):
        if face:
            pose = places.order(index).moved(z=SIDE / 2) @ UPWARD[face]
            yield Piece(f"order {index}", kit.die(), pose)


def in_stock(state: Bout, part: str) -> int:
    return COPIES - sum(part in shown_robot(state, seat).parts for seat in range(len(state.robots)))


def _workshop(state: Bout) -> Iterator[Piece]:
    yield Piece("shop", boards.shop(), places.SHOP, "fixed")
    for part in PARTS:
        if count := in_stock(state, part):
            pose = places.SHOP.moved(
                *boards.shelf(part), boards.THICKNESS + count * sheets.DEPTH / 2
            )
            yield Piece(f"stock {part}", sheets.tiles(part, count), pose, "fixed")
    for name in BLUEPRINTS:
        pose = places.blueprint(name).moved(z=kit.CARD_THICKNESS / 2)
        yield Piece(f"blueprint {name}", boards.blueprint(name), pose, "fixed")
    bench = state.benches[state.active]
    yield Piece(
        "workbench", boards.workbench(bench.funds if bench else None), places.WORKBENCH, "fixed"
    )
    if bench and bench.robot.of("chassis"):
        yield Piece("prototype", model_of(state.active, bench.robot), places.TURNTABLE, "fixed")
