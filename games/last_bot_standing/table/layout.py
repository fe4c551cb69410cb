"""The pieces on the table, each with its description and its check."""

import math
from collections.abc import Iterator
from functools import partial

from tabletop import kit
from tabletop.kit.dice import SIDE, UPWARD
from tabletop.model import Component, Piece, Pose, Vec3
from tabletop.rules import CheckFailed, Laid, Reading, counted, listed

from ..rules.board import DOOR, FACINGS, FLOOR, GRID, OBSTACLES, WALL, quarter_of
from ..rules.components import (
    BLUEPRINTS,
    COMPONENTS,
    NOWHERE,
    PARTS,
    STUCK,
    Robot,
    missing_from,
    price_of,
    specification,
    spoken,
    titled,
)
from ..rules.keys import SHOP, Block, Blueprint, MapSheet, Miniature, OrderDie, Stock, Tile
from ..rules.state import Bout, shown_robot
from . import components, mats, models, places, scenery
from .palette import HAZARD, SLATE

COPIES = 4  # R0
ROUND_MARKER = kit.pawn(HAZARD, 12, 22)
_ASKEW = 10  # degrees

_TRAPS = {
    "betty": "A Betty: 1d6 to everything on its square and the 8 round it.",
    "oil": "Oil: whoever enters skids by dice for the rest of the move.",
    "goo": "Goo: any robot but its owner's stops in it, and has 0 MP next turn.",
}


def laid_pieces(state: Bout) -> Iterator[Laid | Piece]:
    yield from _arena(state)
    yield from _obstacles(state)
    yield from _robots(state)
    yield from _tracer(state)
    for seat in range(len(state.robots)):
        yield from _sheet(state, seat)
    yield from _ringside(state)
    if state.phase == "workshop":
        yield from _workshop(state)


def model_of(seat: int, robot: Robot) -> Component:
    return models.robot(seat, tuple(robot.parts), robot.stripes, robot.has_wall)


def _arena(state: Bout) -> Iterator[Laid | Piece]:
    for quarter, (x, y) in enumerate(scenery.QUARTERS):
        scorches = tuple(c for c in state.scorches if quarter_of(c) == quarter)
        sheet = scenery.map_sheet(quarter, scorches)
        about = partial(_about_square, state)
        yield Laid(MapSheet(quarter), sheet, Pose.at(x, y, 0), "fixed", about_point=about)
    out = scenery.RIM[0] + scenery.RIM[1] / 2
    is_live = state.round >= state.live_round
    for side, (x, y) in enumerate(GRID.steps):
        for half in (0, 1):
            bar = scenery.rim(x == 0, half, is_live)
            yield Piece(f"rim {side} {half}", bar, Pose.at(out * x, out * y, 0), "fixed")
    for cell, trap in state.traps.items():
        pose = GRID.pose(cell, scenery.TRAP_HEIGHT / 2)
        token = scenery.trap(trap.kind)
        yield Laid(f"trap {GRID.names[cell]}", token, pose, "fixed", about=_TRAPS[trap.kind])
    for cell in state.occupants:
        if state.terrain[cell] == DOOR:
            yield Piece(f"doorway {GRID.names[cell]}", scenery.doorway(), GRID.pose(cell), "held")


def _about_square(state: Bout, point: Vec3) -> str:
    if (cell := GRID.under(point)) is None:
        return ""
    return f"{GRID.names[cell]}, scorched" if cell in state.scorches else GRID.names[cell]


def _obstacles(state: Bout) -> Iterator[Laid]:
    occupants = state.occupants
    for cell, square in enumerate(state.terrain):
        if square == FLOOR or cell in occupants:
            continue
        damage = state.dents.get(cell, 0)
        pose = GRID.pose(cell)
        if square in (WALL, DOOR):
            block = (scenery.wall if square == WALL else scenery.door)(damage)
        else:
            block = scenery.debris(damage, state.wrecks.get(cell))
            pose = pose.turned(90 * (cell % 4))
        key = Block(OBSTACLES[square].name, cell)
        yield Laid(key, block, pose, about=partial(_about_obstacle, state, cell), check=kit.lies())


def _about_obstacle(state: Bout, cell: int) -> str:
    name, defence, hp = OBSTACLES[state.terrain[cell]]
    what = f"{state.names[state.wrecks[cell]]}'s wreck" if cell in state.wrecks else name.title()
    extra = {"door": " It blocks sight, and takes 2 MP to enter.", "debris": " It can be raided."}
    return f"{what}: DEF {defence}, {hp - state.dents.get(cell, 0)} HP.{extra.get(name, '')}"


def _robots(state: Bout) -> Iterator[Laid]:
    def standing(cell: int, facing: int) -> Pose:
        return GRID.pose(cell, scenery.TRAP_HEIGHT * (cell in state.traps)).turned(90 * facing)

    for seat, robot in enumerate(state.robots):
        if robot.cell != NOWHERE:
            trail = state.turn.trail if seat == state.active else []
            via = tuple(standing(cell, robot.facing) for cell in trail)
            pose = standing(robot.cell, robot.facing)
            about = partial(_about_robot, state, seat)
            yield Laid(
                Miniature(seat), model_of(seat, robot), pose, via=via, about=about, check=_stands
            )


def _about_robot(state: Bout, seat: int) -> str:
    robot = state.robots[seat]
    troubles = {*robot.hampered, *robot.next_turn}
    facts = (
        f"{robot.health} HP",
        f"{robot.mp} MP",
        f"facing {FACINGS[robot.facing]}",
        *(spoken(part) for part in robot.of("weapon", "defence") if robot.works(part)),
        *([] if robot.can_see else ["blind"]),
        *([f"on {spoken(trap.kind)}"] if (trap := state.traps.get(robot.cell)) else []),
        *(STUCK if t == STUCK else f"{spoken(t)} out" for t in sorted(troubles)),
    )
    return f"{state.names[seat]}'s {robot.name}: {', '.join(facts)}."


def _stands(reading: Reading, robot: Piece) -> None:
    kit.check_lies(reading, robot.id, robot.pose)
    if reading.pose(robot.id).angle_to(robot.pose) > _ASKEW:
        raise CheckFailed(f"{robot.id} faces the wrong way.")
    x, y, _ = robot.pose.position
    if (top := reading.from_above(x + 0.3, y + 0.2).piece) != robot.id:
        raise CheckFailed(f"{robot.id} shares its square with {top}.")


def _tracer(state: Bout) -> Iterator[Piece]:
    if state.turn.shot:
        weapon, cell = state.turn.shot
        (x0, y0), (x1, y1) = GRID.centre(state.robot.cell), GRID.centre(cell)
        pose = GRID.pose(state.robot.cell, 22).turned(math.degrees(math.atan2(y1 - y0, x1 - x0)))
        yield Piece("tracer", scenery.tracer(weapon, math.hypot(x1 - x0, y1 - y0)), pose, "held")


def _sheet(state: Bout, seat: int) -> Iterator[Laid | Piece]:
    robot = shown_robot(state, seat)
    is_beaten = seat in state.beaten
    remark = ""
    if is_beaten:
        remark = "BEATEN: its wreck holds these" if robot.parts else "BEATEN"
    if robot is not state.robots[seat] and (missing := missing_from(robot.parts)):
        remark = f"NEEDS {listed(missing)}"
    mat = components.sheet(seat, state.names[seat], robot, remark)
    yield Piece(f"sheet {seat}", mat, places.sheet(state, seat), "fixed")
    for index, (part, fitting) in enumerate(robot.parts.items()):
        pose = places.slot(state, seat, index).moved(z=components.DEPTH / 2)
        is_off = part in COMPONENTS and not fitting.is_on and not is_beaten
        pose = pose.turned(180 if is_off else 0, "y")
        about = partial(_about_tile, robot, part)
        yield Laid(Tile(seat, part), components.tiles(part), pose, "held", about=about)
    if robot.has_wall:
        words = f"The wall in {state.names[seat]}'s claws."
        yield Laid(f"carried {seat}", scenery.wall(), places.carried_wall(seat), about=words)


def _about_tile(robot: Robot, part: str) -> str:
    facts = [f"{robot.hp(part)} of {PARTS[part].hp} HP"]
    if (shots := robot.shots(part)) is not None:
        facts.append(f"{counted(shots, 'use')} left")
    if part in COMPONENTS and not robot.parts[part].is_on:
        facts.append("unpowered")
    return f"{titled(part)}: {specification(part)}. It has {', '.join(facts)}."


def _ringside(state: Bout) -> Iterator[Laid | Piece]:
    scoreboard = mats.scoreboard(state.live_round, tuple(state.table_of_league()))
    yield Piece("scoreboard", scoreboard, places.SCOREBOARD, "fixed")
    space = places.SCOREBOARD.moved(*mats.round_space(state.round), mats.THICKNESS)
    yield Piece("round marker", ROUND_MARKER, space)
    yield Piece("key", mats.dice_key(), places.DICE_KEY, "fixed")
    yield Piece("tray", kit.dice_tray(SLATE), places.TRAY, "fixed")
    for die, face in zip(kit.thrown("die", state.dice, places.TRAY), state.dice.faces, strict=True):
        yield Laid.of(die, check=kit.shows(face))
    for index, face in enumerate(state.turn.orders):
        if face:
            pose = places.order(index).moved(z=SIDE / 2) @ UPWARD[face]
            yield Laid(OrderDie(index), kit.die(), pose, check=kit.shows(face))


def _workshop(state: Bout) -> Iterator[Laid | Piece]:
    yield Piece(SHOP, mats.shop(), places.SHOPFRONT, "fixed")
    robots = [shown_robot(state, seat) for seat in range(len(state.robots))]
    for part, model in PARTS.items():
        if count := COPIES - sum(part in robot.parts for robot in robots):
            height = mats.THICKNESS + count * components.DEPTH / 2
            pose = places.SHOPFRONT.moved(*mats.shelf(part), height)
            about = f"{titled(part)}, ${model.price}: {specification(part)}. {model.hp} HP."
            yield Laid(Stock(part), components.tiles(part, count), pose, "fixed", about=about)
    for name, parts in BLUEPRINTS.items():
        pose = places.blueprint(name).moved(z=kit.CARD_THICKNESS / 2)
        about = f"{name.title()}, ${price_of(parts)}: {listed(map(spoken, parts))}."
        yield Laid(Blueprint(name), mats.blueprint(name), pose, "fixed", about=about)
    bench = state.benches[state.active]
    funds = bench.funds if bench else None
    yield Piece("workbench", mats.workbench(funds), places.WORKBENCH, "fixed")
    if bench and bench.robot.of("chassis"):
        yield Piece("prototype", model_of(state.active, bench.robot), places.TURNTABLE, "fixed")
