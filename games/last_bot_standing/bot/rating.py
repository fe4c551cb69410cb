"""How bots rate moves."""

import math
from collections.abc import Sequence
from functools import cache

from tabletop.rules import Ask, shortlist

from ..rules.attacking import Attack, HitPart, PickPart, harm_to_terrain
from ..rules.board import GRID, RAYS, SPOTS
from ..rules.components import COMPONENTS, PARTS, Robot
from ..rules.league import Add
from ..rules.moving import Go, MoveBlind, Obey, Rotate, Stumble, mp_left, obeying, routes
from ..rules.other_actions import Build, Cut, Lay, Lift, MakeRoom, Raid, Salvage, Take, room_for
from ..rules.setup import FaceWay
from ..rules.sight import span
from ..rules.state import Bout
from ..rules.turn import End, Switch, Turn
from ..rules.workshop import Workshop
from .building import rate_work
from .evaluation import SquareRater, punch
from .foresight import Foresight
from .trapping import BLAST, worth_of_slick

NEVER = -math.inf
_CLOSE = 0.3  # Search looks only at moves within this of the best.
_NEED = {"battery": 9, "locomotion": 8, "sensor": 8, "weapon": 7, "defence": 3, "accessory": 1}


def rate_moves(state: Bout, ask: Ask[Bout], moves: Sequence[str]) -> list[float]:
    return shortlist(_rated(SquareRater, state, ask, moves), _CLOSE)


def plan_moves(state: Bout, ask: Ask[Bout], moves: Sequence[str]) -> list[float]:
    """Only the best move, with the rivals' replies foreseen."""
    worths = _rated(Foresight, state, ask, moves)
    best = worths.index(max(worths))
    return [worth if n == best else NEVER for n, worth in enumerate(worths)]


def _rated(
    outlook: type[SquareRater], state: Bout, ask: Ask[Bout], moves: Sequence[str]
) -> list[float]:
    parsed = [ask.parse(move) for move in moves]
    match ask:
        case Turn():
            return _rate_turn(state, parsed, outlook(state))
        case Stumble():
            return _rate_orders(state, parsed, outlook(state))
        case Workshop():
            return rate_work(state, parsed)
    return [_rate_other(state, ask, move) for move in parsed]


def _rate_other(state: Bout, ask: Ask[Bout], move: object) -> float:
    match move:
        case Add(cell):
            return _rate_addition(state, cell)
        case HitPart(part) if isinstance(ask, PickPart):
            return _rate_hit(state, ask, part)
        case Take(part):
            return _rate_salvage(state.robot, part)
        case MakeRoom(part):
            return -_use(state.robot, part)
        case FaceWay(facing):
            return len(RAYS[state.robots[ask.seat].cell][facing])
    return 0


def _rate_addition(state: Bout, cell: int) -> float:
    """Cover in the open, well away from the spots, for a player who starts from the grant."""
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
    prices = (_use(robot, old) if old else 0 for old in room_for(robot, part))
    return _use(robot, part) - min(prices, default=math.inf) - 0.5


def _rate_orders(state: Bout, moves: Sequence[Obey], squares: SquareRater) -> list[float]:
    @cache
    def after(cell: int, facing: int, left: tuple[int, ...], face: int) -> float:
        cell, facing = obeying(state, cell, facing, face)
        rest = left[: left.index(face)] + left[left.index(face) + 1 :]
        if not rest or cell in state.traps:
            return squares.worth(cell, facing)
        return max(after(cell, facing, rest, following) for following in set(rest))

    dice = tuple(filter(None, state.turn.orders))
    return [after(state.robot.cell, state.robot.facing, dice, move.face) for move in moves]


def _rate_turn(state: Bout, moves: Sequence[object], squares: SquareRater) -> list[float]:
    """Each move is worth the best end of the turn that it leaves open."""
    robot = state.robot
    mp = mp_left(state) * robot.can_see
    costs = routes(state, mp).costs

    def finishing(cell: int, facing: int, left: int, with_blow: bool = True) -> float:
        quarters = (quarter for quarter in (0, 1, -1, 2) if abs(quarter) <= left)
        ends = (squares.worth(cell, (facing + q) % 4, with_blow) - 0.02 * abs(q) for q in quarters)
        return max(ends)

    staying = squares.worth(robot.cell, robot.facing, with_blow=False)

    @cache
    def after_attacking() -> float:
        if state.turn.move != "ready":
            return staying
        return max(finishing(c, robot.facing, mp - cost, False) for c, cost in costs.items())

    def rate(move: object) -> float:
        match move:
            case Go(cell):
                cost = costs[cell]
                return finishing(cell, robot.facing, mp - cost) - 0.001 * cost
            case Rotate(way):
                facing = (robot.facing + (1 if way == "left" else -1)) % 4
                return finishing(robot.cell, facing, mp - 1) - 0.02
            case MoveBlind():
                return staying + 0.05 - squares.best_blow(robot.cell, robot.facing)
            case Attack(weapon, cell) if cell in state.occupants:
                return after_attacking() + squares.blow(weapon, state.robots[state.occupants[cell]])
            case Attack(weapon, cell):
                harm = harm_to_terrain(state.terrain[cell], weapon)
                is_in_the_way = squares.distance(cell) < squares.distance(robot.cell) + 6
                is_near = cell in GRID.neighbours[robot.cell]
                return staying + 0.01 * harm if harm and is_in_the_way and is_near else NEVER
            case Cut() | Lift():
                return staying + 0.015
            case Raid(cell):
                return staying + _rate_raid(state, cell)
            case Build():
                return staying + 0.01 if _gives_cover(state) else NEVER
            case Switch(is_on, part):
                return math.inf if is_on == _deserves_power(robot, part) else NEVER
        return staying if isinstance(move, End) else NEVER

    worths = [rate(move) for move in moves]
    is_going = state.turn.move == "going"  # and laying a trap would end the move
    rest = (
        w
        for m, w in zip(moves, worths, strict=True)
        if not (is_going and isinstance(m, Go | Rotate))
    )
    best = max([staying, *(worth for worth in rest if worth < math.inf)])
    return [
        best + _rate_trap(state, move) if isinstance(move, Lay) else worth
        for move, worth in zip(moves, worths, strict=True)
    ]


def _rate_trap(state: Bout, lay: Lay) -> float:
    """Under a rival. On the floor, which can be driven round, only to keep off a brawler."""
    robot = state.robot
    if (seat := state.occupants.get(lay.cell)) is None:
        is_done = state.turn.move == "made" and state.turn.has_attacked
        rivals = (state.robots[seat] for seat in state.standing if seat != state.active)
        is_screen = any(
            punch(rival, robot)[1] == 1
            and span(rival.cell, lay.cell) < span(rival.cell, robot.cell)
            for rival in rivals
        )
        return 0.01 if is_done and is_screen and lay.trap == "goo" else NEVER
    rival = state.robots[seat]
    if lay.trap != "betty":
        return worth_of_slick(lay.trap, rival, robot, robot.cell) or NEVER
    can_leave = state.turn.move == "ready" and robot.can_see and robot.mp > 1
    return BLAST if can_leave or robot.health > 2 * rival.health else NEVER


def _gives_cover(state: Bout) -> bool:
    """Whether a wall put down now would stand between it and a gun."""
    robot = state.robot
    ahead = RAYS[robot.cell][robot.facing]
    guns = (r for r in state.robots if r.cell in ahead and punch(r, robot)[1] > 1)
    return state.turn.move == "made" and any(guns)


def _rate_raid(state: Bout, cell: int) -> float:
    loot = Salvage(state.active, cell).on_offer(state)
    return max([0.01, *(_rate_salvage(state.robot, part) / 2 for part in loot)])


def _deserves_power(robot: Robot, part: str) -> bool:
    """Charges go to its best locomotion, sensor and weapon, and then to the rest by their use."""
    useful = [other for other in robot.parts if other in COMPONENTS and robot.shots(other) != 0]
    useful.sort(key=lambda other: (PARTS[other].attack, PARTS[other].price))
    best = {PARTS[other].kind: other for other in useful}
    vital = [best.get("locomotion"), best.get("sensor"), best.get("weapon")]
    useful.sort(key=lambda other: (other not in vital, -_use(robot, other)))
    return part in useful[: robot.charge]
