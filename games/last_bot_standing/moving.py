"""Moving, with sensors and without, and the traps on the way (R9, R11, R12, G6, G9, G10)."""

from collections.abc import Iterable

from tabletop.rules import Action, OpenAsk, Pause, Roll, Routes, Steps, Tell, listed

from .arena import ENTRY, FACINGS, FLOOR, GRID, OBSTACLES, RAYS, beside, cell_named
from .asking import CELL, Deed, OneDie, Words
from .damage import Hit, batter
from .robots import STUCK
from .state import Bout

ORDERS = {  # R12
    1: "step forward",
    2: "step left",
    3: "step right",
    4: "step back",
    5: "turn right",
    6: "turn left",
}
FACES = {order: face for face, order in ORDERS.items()}
_QUARTERS = {1: 0, 2: 1, 3: 3, 4: 2, 5: 3, 6: 1}  # anticlockwise from straight ahead
_LONGEST_SKID = 8


def mp_left(state: Bout) -> int:
    return {"ready": state.robot.mp, "going": state.turn.mp, "made": 0}[state.turn.move]


def springs(state: Bout, cell: int) -> bool:
    trap = state.traps.get(cell)
    return trap is not None and (trap.kind == "betty" or not state.robot.works("hover"))


def routes(state: Bout, budget: float) -> Routes[int]:
    """A route may end on a trap, but never runs through one."""
    terrain, occupants, start = state.terrain, state.occupants, state.robot.cell

    def onward(cell: int) -> Iterable[tuple[int, int]]:
        if cell != start and springs(state, cell):
            return ()
        free = (c for c in GRID.neighbours[cell] if terrain[c] in ENTRY and c not in occupants)
        return [(there, ENTRY[terrain[there]]) for there in free]

    return Routes(start, onward, budget)


def obeying(state: Bout, cell: int, facing: int, face: int) -> tuple[int, int]:
    """The square and facing after one die. A blocked step is lost, and doors block it (G9)."""
    way = (facing + _QUARTERS[face]) % 4
    if ORDERS[face].startswith("turn"):
        return cell, way
    there = beside(cell, way)
    if there is None or state.terrain[there] != FLOOR:
        return cell, facing
    is_taken = there != state.robot.cell and any(r.cell == there for r in state.robots)
    return (cell if is_taken else there), facing


def _immobile(state: Bout) -> str:
    if STUCK in state.robot.hampered:
        return "Your robot is stuck, and has 0 MP this turn (R7, R9)."
    if not state.robot.drive:
        return "Your robot has no working locomotion (G3)."
    if state.turn.move == "made":
        return "You have made this turn's move, which cannot be split (R10, G6)."
    return ""


def _unsteerable(state: Bout) -> str:
    blind = "With no working sensor, you have to move blind (R12)."
    return _immobile(state) or ("" if state.robot.can_see else blind)


def _spend(state: Bout, mp: int) -> None:
    state.turn.mp = mp_left(state) - mp
    state.turn.move = "going" if state.turn.mp else "made"


class Go(Deed):
    """One step, or several by the cheapest way. Sidesteps cost the same, so the facing stays."""

    form, example = f"go {CELL}", "go e4"

    def moves(self, state: Bout) -> list[str]:
        reached = () if _unsteerable(state) else routes(state, mp_left(state)).costs
        return [f"go {GRID.names[cell]}" for cell in reached if cell != state.robot.cell]

    def objection(self, state: Bout, words: Words) -> str:
        cell = cell_named(words[0])
        if why := _unsteerable(state):
            return why
        if cell in state.occupants or state.terrain[cell] not in ENTRY:
            return "Walls, debris and robots block movement (G6)."
        if (cost := routes(state, len(GRID.cells)).costs.get(cell)) is None:
            return "There is no clear way there (G6)."
        left = mp_left(state)
        return f"That takes {cost} MP, and you have {left} (R11)." if cost > left else ""

    def label(self, state: Bout, words: Words) -> str:
        cell = cell_named(words[0])
        risk = f", onto the {state.traps[cell].kind}!" if springs(state, cell) else ""
        return f"Go to {words[0]} for {routes(state, mp_left(state)).costs[cell]} MP{risk}"

    def do(self, state: Bout, words: Words) -> Steps:
        cell, ways = cell_named(words[0]), routes(state, mp_left(state))
        _spend(state, ways.costs[cell])
        state.robot.cell, state.turn.trail = cell, ways.to(cell)[:-1]
        return _arrive(state)


class Rotate(Deed):
    form, example = "(turn left|turn right)", "turn left"

    def tries(self, state: Bout) -> Iterable[str]:
        return ("turn left", "turn right")

    def objection(self, state: Bout, words: Words) -> str:
        return _unsteerable(state)

    def label(self, state: Bout, words: Words) -> str:
        return _worded(state, FACES[words[0]])

    def do(self, state: Bout, words: Words) -> Steps:
        _spend(state, 1)
        return _obey(state, FACES[words[0]])


class MoveBlind(Deed):
    form = example = "move blind"

    def objection(self, state: Bout, words: Words) -> str:
        sighted = "Only a robot with no working sensor moves blind (R12)."
        return _immobile(state) or (sighted if state.robot.can_see else "")

    def label(self, state: Bout, words: Words) -> str:
        return f"Move blind ({state.robot.drive}d6)"

    def do(self, state: Bout, words: Words) -> Steps:
        state.turn.move = "made"
        return [RollOrders()]


class RollOrders(Roll[Bout], frozen=True):
    def count(self, state: Bout) -> int:
        return state.robot.drive

    def rolled(self, state: Bout, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        orders = listed(ORDERS[face].removeprefix("step ") for face in faces)
        return [Tell(f"{state.who} moves blind: {orders}."), Pause(), LineUpOrders()]


class LineUpOrders(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.turn.orders, state.dice.faces = sorted(state.dice.faces), []
        return [NextOrder()]


class NextOrder(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        return Stumble(state.active).unless_forced(state)


class Stumble(OpenAsk[Bout], frozen=True):
    def prompt(self, state: Bout) -> str:
        return "You are moving blind. Touch the dice in the order that you like: all must be used."

    def moves(self, state: Bout) -> list[str]:
        return [order for face, order in ORDERS.items() if face in state.turn.orders]

    def label(self, state: Bout, move: str) -> str:
        return _worded(state, FACES[move])

    def why_not(self, state: Bout, move: str) -> str:
        return f"The dice that are left allow only {listed(self.moves(state), 'or')} (R12)."

    def play(self, state: Bout, move: str) -> Steps:
        state.turn.orders[state.turn.orders.index(FACES[move])] = 0
        return [*_obey(state, FACES[move]), Pause(), NextOrder()]


def _worded(state: Bout, face: int) -> str:
    robot, order = state.robot, ORDERS[face].removeprefix("step ").capitalize()
    cell, facing = obeying(state, robot.cell, robot.facing, face)
    if facing != robot.facing:
        return f"{order} ({FACINGS[facing]})"
    return f"{order} (blocked)" if cell == robot.cell else f"{order} to {GRID.names[cell]}"


def _obey(state: Bout, face: int) -> Steps:
    robot, before = state.robot, state.robot.cell
    robot.cell, robot.facing = obeying(state, before, robot.facing, face)
    state.turn.trail = []
    return () if robot.cell == before else _arrive(state)


def _arrive(state: Bout) -> Steps:
    return [Pause(), Spring()] if springs(state, state.robot.cell) else ()


def _halt(state: Bout) -> None:
    turn = state.turn
    turn.move, turn.mp, turn.orders, turn.skid = "made", 0, [], 0


class Spring(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        trap, turn = state.traps.pop(state.robot.cell), state.turn
        if trap.kind == "betty":
            return [Tell(f"{state.who} sets off a Betty."), Blast(trap.owner), Recover()]
        left = turn.mp + sum(map(bool, turn.orders)) + turn.skid
        _halt(state)
        if trap.kind == "goo":
            state.robot.next_turn.append(STUCK)
            return [Tell(f"{state.who} sticks in goo, and has 0 MP next turn."), Pause()]
        turn.skid = min(max(left, 1), _LONGEST_SKID)
        return [Tell(f"{state.who} skids on oil, for {turn.skid}d6."), NextSkid()]


class NextSkid(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        return [Skid()] if state.turn.skid else ()


class Skid(OneDie, frozen=True):
    def shows(self, state: Bout, face: int) -> Steps:
        state.turn.skid -= 1
        news = Tell(f"{state.who} skids on a {face}: {_worded(state, face).lower()}.")
        return [news, *_obey(state, face), NextSkid()]


class Blast(OneDie, frozen=True):
    owner: int

    def shows(self, state: Bout, face: int) -> Steps:
        centre, occupants = state.robot.cell, state.occupants
        cells = [*(ray[0] for ray in RAYS[centre] if ray), centre]
        ruin = [batter(state, cell, face) for cell in cells if state.terrain[cell] in OBSTACLES]
        caught = {occupants[cell] for cell in cells if cell in occupants}
        after = state.order.index(state.active) + 1
        victims = [seat for seat in state.order[after:] + state.order[:after] if seat in caught]
        news = Tell(f"It deals {face} to {listed(state.names[seat] for seat in victims)}.")
        return [news, *ruin, *(Hit(self.owner, seat, face) for seat in victims)]


class Recover(Action[Bout], frozen=True):
    """After a blast, a move goes on only if the robot still can."""

    def run(self, state: Bout) -> Steps:
        robot = state.robot
        has_lost_sight = state.turn.move == "going" and not robot.can_see
        if state.is_decided or not robot.health or not robot.drive or has_lost_sight:
            _halt(state)
        return ()
