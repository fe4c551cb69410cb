"""How bots rate moves and positions."""

import math
from collections.abc import Sequence
from functools import cache

from tabletop.rules import Ask, shortlist

from .actions import Jettison, Salvage, room_for
from .arena import FACINGS, GRID, RAYS, SPOTS, cell_named
from .attacks import harm_to_terrain
from .blueprints import BLUEPRINTS, GRANT, blueprint_of, price_of
from .damage import PickPart
from .moving import FACES, Stumble, mp_left, obeying, routes
from .opening import Face
from .parts import COMPONENTS, PARTS
from .rebuilding import Rebuild
from .robots import Robot, missing_from
from .state import Bout
from .tactics import Outlook, might
from .turns import Turn
from .workshop import Workshop

NEVER = -math.inf
_CLOSE = 0.3  # Search looks only at moves within this of the best.
_NEED = {"battery": 9, "locomotion": 8, "sensor": 8, "weapon": 7, "defence": 3, "accessory": 1}
_SHUNNED = ("sniper", "trapper")  # A laser hardly hurts, and bots walk round traps.


def rate_moves(state: Bout, ask: Ask[Bout], moves: Sequence[str]) -> list[float]:
    match ask:
        case Turn():
            worths = _rate_turn(state, moves)
        case Stumble():
            worths = _rate_orders(state, moves)
        case Workshop():
            worths = [_rate_work(state, move) for move in moves]
        case Rebuild():
            worths = [_rate_addition(state, move) for move in moves]
        case PickPart():
            worths = [_rate_hit(state, ask, move.split()[1]) for move in moves]
        case Salvage():
            worths = [_rate_salvage(state.robot, move.removeprefix("take ")) for move in moves]
        case Jettison():
            worths = [-_use(state.robot, move.split()[1]) for move in moves]
        case Face():
            rays = RAYS[state.robots[ask.seat].cell]
            worths = [len(rays[FACINGS.index(move.split()[1])]) for move in moves]
        case _:
            worths = [0] * len(moves)
    return shortlist(worths, _CLOSE)


def evaluate(state: Bout, ask: Ask[Bout]) -> list[float]:
    if state.phase != "fighting":
        return [1 / len(state.robots)] * len(state.robots)
    weights = [might(robot) if robot.health else 0 for robot in state.robots]
    if isinstance(ask, PickPart):
        weights[ask.victim] *= 0.6
    return [weight / sum(weights) for weight in weights]


def _rate_work(state: Bout, move: str) -> float:
    """The dearest blueprint within its means. Those that the grant buys are all alike."""
    verb, _, name = move.partition(" ")
    robot = state.bench.robot
    if verb == "done":
        name = blueprint_of(robot.parts)
        is_dented = any(fitting.damage for fitting in robot.parts.values())
        return max(GRANT, price_of(robot.parts)) + 1 if name and not is_dented else 0
    if verb == "design":
        return max(GRANT, price_of(BLUEPRINTS[name])) if name not in _SHUNNED else 2
    if verb == "buy" and PARTS[name].kind in missing_from(robot.parts):
        return -PARTS[name].price / GRANT
    return 1 if verb == "scrap" else NEVER


def _rate_addition(state: Bout, move: str) -> float:
    """Cover in the open, well away from the spots, for a player who starts from the grant."""
    if move == "pass":
        return 0
    cell = cell_named(move.split()[2])
    is_open = all(state.terrain[ray[0]] == state.terrain[cell] for ray in RAYS[cell] if ray)
    is_inland = min(GRID.distance(cell, spot) for spot in SPOTS.values()) > 2
    return 1 if is_open and is_inland and not state.robot.parts else NEVER


def _use(robot: Robot, part: str) -> float:
    """What having the part is worth, given the rest."""
    model = PARTS[part]
    others = [other for other in robot.of(model.kind) if other != part]
    is_spare = bool(others) and model.kind in ("sensor", "weapon")
    quality = (model.attack + model.reach + model.gives) / 10 + (part == "turret")
    return quality + (2 if is_spare else _NEED[model.kind])


def _rate_hit(state: Bout, ask: PickPart, part: str) -> float:
    robot = state.robots[ask.victim]
    share = min(1, ask.damage / robot.hp(part))
    whole = 12 if PARTS[part].kind == "chassis" else _use(robot, part)
    harm = whole * (1 if share == 1 else 0.7 * share)
    return -harm if ask.victim == ask.seat else harm


def _rate_salvage(robot: Robot, part: str) -> float:
    if part not in PARTS:
        return 0
    prices = (_use(robot, old) if old else 0 for old in room_for(robot, part))
    return _use(robot, part) - min(prices, default=math.inf) - 0.5


def _rate_orders(state: Bout, moves: Sequence[str]) -> list[float]:
    outlook = Outlook(state)

    @cache
    def after(cell: int, facing: int, left: tuple[int, ...], face: int) -> float:
        cell, facing = obeying(state, cell, facing, face)
        rest = left[: left.index(face)] + left[left.index(face) + 1 :]
        if not rest or cell in state.traps:
            return outlook.worth(cell, facing)
        return max(after(cell, facing, rest, following) for following in set(rest))

    dice = tuple(filter(None, state.turn.orders))
    return [after(state.robot.cell, state.robot.facing, dice, FACES[move]) for move in moves]


def _rate_turn(state: Bout, moves: Sequence[str]) -> list[float]:
    """Each move is worth the best end of the turn that it leaves open."""
    outlook, robot = Outlook(state), state.robot
    mp = mp_left(state) * robot.can_see
    costs = routes(state, mp).costs

    def finishing(cell: int, facing: int, left: int, with_blow: bool = True) -> float:
        quarters = (quarter for quarter in (0, 1, -1, 2) if abs(quarter) <= left)
        ends = (outlook.worth(cell, (facing + q) % 4, with_blow) - 0.02 * abs(q) for q in quarters)
        return max(ends)

    staying = outlook.worth(robot.cell, robot.facing, with_blow=False)

    @cache
    def after_attacking() -> float:
        if state.turn.move != "ready":
            return staying
        return max(finishing(c, robot.facing, mp - cost, False) for c, cost in costs.items())

    def rate(verb: str, *words: str) -> float:
        match verb, *words:
            case "go", name:
                cost = costs[cell := cell_named(name)]
                return finishing(cell, robot.facing, mp - cost) - 0.001 * cost
            case "turn", way:
                facing = (robot.facing + (1 if way == "left" else -1)) % 4
                return finishing(robot.cell, facing, mp - 1) - 0.02
            case "move", _:
                return staying + 0.05 - outlook.best_blow(robot.cell, robot.facing)
            case "attack", weapon, name if (cell := cell_named(name)) in state.occupants:
                return after_attacking() + outlook.blow(weapon, state.robots[state.occupants[cell]])
            case "attack", weapon, name:
                harm = harm_to_terrain(state.terrain[cell := cell_named(name)], weapon)
                is_in_the_way = outlook.distance(cell) < outlook.distance(robot.cell) + 6
                is_near = cell in GRID.neighbours[robot.cell]
                return staying + 0.01 * harm if harm and is_in_the_way and is_near else NEVER
            case (("cut" | "lift"), _):
                return staying + 0.015
            case "raid", name:
                return staying + _rate_raid(state, cell_named(name))
            case "lay", kind, name:
                is_towards = outlook.distance(cell_named(name)) < outlook.distance(robot.cell)
                is_wise = is_towards and kind != "betty" and state.turn.has_attacked
                return staying + 0.01 if is_wise else NEVER
            case "power", way, part:
                return math.inf if way == _wanted(robot, part) else NEVER
        return staying if verb == "end" else NEVER

    return [rate(*move.split()) for move in moves]


def _rate_raid(state: Bout, cell: int) -> float:
    loot = Salvage(state.active, cell).on_offer(state)
    return max([0.01, *(_rate_salvage(state.robot, part) / 2 for part in loot)])


def _wanted(robot: Robot, part: str) -> str:
    """Charges go to its best locomotion, sensor and weapon, and then to the rest by their use."""
    useful = [other for other in robot.parts if other in COMPONENTS and robot.shots(other) != 0]
    useful.sort(key=lambda other: (PARTS[other].attack, PARTS[other].price))
    best = {PARTS[other].kind: other for other in useful}
    vital = [best.get("locomotion"), best.get("sensor"), best.get("weapon")]
    useful.sort(key=lambda other: (other not in vital, -_use(robot, other)))
    return "on" if part in useful[: robot.charge] else "off"
