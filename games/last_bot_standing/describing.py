"""The words under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import counted, listed

from .arena import FACINGS, GRID, OBSTACLES, cell_named
from .blueprints import BLUEPRINTS, price_of
from .layout import shown_robot
from .parts import COMPONENTS, PARTS, specification, spoken, titled
from .robots import STUCK
from .state import Bout

_TRAPS = {
    "betty": "A Betty: 1d6 to everything on its square and the 8 round it.",
    "oil": "Oil: whoever enters skids by dice for the rest of the move. Hover ignores it.",
    "goo": "Goo: whoever enters stops, and has 0 MP next turn. Hover ignores it.",
}


def describe(state: Bout, piece: str, point: Vec3) -> str:
    match piece.split():
        case "robot", seat:
            return _robot(state, int(seat))
        case "tile", seat, part:
            return _fitted(state, int(seat), part)
        case "stock", part:
            model = PARTS[part]
            return f"{titled(part)}, ${model.price}: {specification(part)}. {model.hp} HP."
        case "blueprint", name:
            parts = BLUEPRINTS[name]
            return f"{name.title()}, ${price_of(parts)}: {listed(map(spoken, parts))}."
        case "trap", name:
            return _TRAPS[state.traps[cell_named(name)].kind]
        case (("wall" | "door" | "debris"), name):
            return _obstacle(state, cell_named(name))
        case "carried", seat:
            return f"The wall in {state.names[int(seat)]}'s claws."
        case "map", _ if (cell := GRID.under(point)) is not None:
            return GRID.names[cell] + ", scorched" * (cell in state.scorches)
    return ""


def _robot(state: Bout, seat: int) -> str:
    robot = state.robots[seat]
    troubles = {*robot.hampered, *robot.next_turn}
    facts = (
        f"{robot.health} HP",
        f"{robot.mp} MP",
        f"facing {FACINGS[robot.facing]}",
        *(spoken(part) for part in robot.of("weapon", "defence") if robot.works(part)),
        *["blind"] * (not robot.can_see),
        *(STUCK if t == STUCK else f"{spoken(t)} out" for t in sorted(troubles)),
    )
    return f"{state.names[seat]}'s {robot.name}: {', '.join(facts)}."


def _fitted(state: Bout, seat: int, part: str) -> str:
    robot = shown_robot(state, seat)
    facts = [f"{robot.hp(part)} of {PARTS[part].hp} HP"]
    if (shots := robot.shots(part)) is not None:
        facts.append(f"{counted(shots, 'use')} left")
    if part in COMPONENTS and not robot.parts[part].is_on:
        facts.append("unpowered")
    return f"{titled(part)}: {specification(part)}. It has {', '.join(facts)}."


def _obstacle(state: Bout, cell: int) -> str:
    name, defence, hp = OBSTACLES[state.terrain[cell]]
    what = f"{state.names[state.wrecks[cell]]}'s wreck" if cell in state.wrecks else name.title()
    extra = {"door": " It blocks sight, and takes 2 MP to enter.", "debris": " It can be raided."}
    return f"{what}: DEF {defence}, {hp - state.dents.get(cell, 0)} HP.{extra.get(name, '')}"
