"""Moving, with sensors and without, and the traps on the way (R9, R11, R12, G6, G9, G10)."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Ask,
    Choose,
    Move,
    OpenAsk,
    Pause,
    Roll,
    Routes,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
    named,
    who,
)

from .attacking import Hit, batter, lined_up
from .board import ENTRY, FACINGS, FLOOR, GRID, OBSTACLES, RAYS, beside
from .components import STUCK
from .keys import Cell, OrderDie, touch_square
from .questions import OneDie, TurnMove
from .state import Bout

ORDERS = {  # R12
    1: "step forward",
    2: "step left",
    3: "step right",
    4: "step back",
    5: "turn right",
    6: "turn left",
}
_QUARTERS = {1: 0, 2: 1, 3: 3, 4: 2, 5: 3, 6: 1}  # anticlockwise from straight ahead
_TURNS = {"left": 6, "right": 5}
_LONGEST_SKID = 8


def mp_left(state: Bout) -> int:
    return {"ready": state.robot.mp, "going": state.turn.mp, "made": 0}[state.turn.move]


def springs(state: Bout, cell: int) -> bool:
    """Goo holds only its owner's opponents (R9)."""
    trap = state.traps.get(cell)
    return trap is not None and (trap.kind != "goo" or trap.owner != state.active)


def routes(state: Bout, budget: float) -> Routes[int]:
    """A route may end on a trap, but never runs through one."""
    terrain = state.terrain
    occupants = state.occupants
    start = state.robot.cell

    def onward(cell: int) -> Iterable[tuple[int, int]]:
        if cell != start and springs(state, cell):
            return ()
        free = (c for c in GRID.neighbours[cell] if terrain[c] in ENTRY and c not in occupants)
        return [(there, ENTRY[terrain[there]]) for there in free]

    return Routes(start, onward, budget)


def obeying(state: Bout, cell: int, facing: int, face: int) -> tuple[int, int]:
    """The square and facing after one die. A blocked step is lost, and doors block it (G9)."""
    way = (facing + _QUARTERS[face]) % 4
    if face in _TURNS.values():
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


class Go(TurnMove, frozen=True):
    """One step, or several by the cheapest way. Sidesteps cost the same, so the facing stays."""

    form = "go {cell}"
    told = "drove to {cell}"
    is_movement = True
    folds = True
    cell: Cell

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        if why := _unsteerable(state):
            return why
        if not state.can_enter(self.cell):
            return "Walls, debris and robots block movement (G6)."
        if (cost := routes(state, len(GRID.cells)).costs.get(self.cell)) is None:
            return "There is no clear way there (G6)."
        left = mp_left(state)
        return f"That takes {cost} MP, and you have {left} (R11)." if cost > left else ""

    @classmethod
    def legal(cls, state: Bout, ask: Ask[Bout]) -> list[Self]:
        """By one search for routes, rather than one for each square."""
        reached = () if _unsteerable(state) else routes(state, mp_left(state)).costs
        return [cls(cell) for cell in reached if cell != state.robot.cell]

    def do(self, state: Bout) -> Steps:
        ways = routes(state, mp_left(state))
        _spend(state, ways.costs[self.cell])
        state.robot.cell = self.cell
        state.turn.trail = ways.to(self.cell)[:-1]
        return trap_underfoot(state)

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return touch_square(state, self.cell)

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, cell: int | None) -> list[Self]:
        return [cls(cell)] if cell is not None and state.can_enter(cell) else []

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        risk = f", onto the {state.traps[self.cell].kind}!" if springs(state, self.cell) else ""
        cost = routes(state, mp_left(state)).costs[self.cell]
        return f"Go to {GRID.names[self.cell]} for {cost} MP{risk}"

    def reason(self, state: Bout, ask: Ask[Bout]) -> str:
        robot = state.robot
        if shot := lined_up(state, self.cell, robot.facing):
            return f"It gets {shot}."
        rivals = {cell: seat for cell, seat in state.occupants.items() if seat != ask.seat}
        nearest = min(rivals, key=lambda cell: GRID.distance(self.cell, cell))
        away, before = (GRID.distance(cell, nearest) for cell in (self.cell, robot.cell))
        if away >= before:
            return ""
        return f"It closes on {state.names[rivals[nearest]]}, from {before} squares to {away}."


class Rotate(TurnMove, frozen=True):
    form = "turn {way}"
    told = "turned {way}"
    is_movement = True
    folds = True
    way: Literal["left", "right"]

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        return _unsteerable(state)

    def do(self, state: Bout) -> Steps:
        _spend(state, 1)
        return _obey(state, _TURNS[self.way])

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return touch_square(state, state.robot.cell, is_button=True)

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, cell: int | None) -> list[Self]:
        return [cls("left")] if cell == state.robot.cell else []

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        return _worded(state, _TURNS[self.way])

    def reason(self, state: Bout, ask: Ask[Bout]) -> str:
        robot = state.robot
        shot = lined_up(state, *obeying(state, robot.cell, robot.facing, _TURNS[self.way]))
        return shot and f"It gets {shot}."


class MoveBlind(TurnMove, frozen=True):
    form = "move blind"
    greyed = None
    told = SILENT

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        sighted = "Only a robot with no working sensor moves blind (R12)."
        return _immobile(state) or (sighted if state.robot.can_see else "")

    def do(self, state: Bout) -> Steps:
        state.turn.move = "made"
        return [RollOrders()]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"Move blind ({state.robot.drive}d6)"


class RollOrders(Roll[Bout], frozen=True):
    def count(self, state: Bout) -> int:
        return state.robot.drive

    def rolled(self, state: Bout, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        orders = listed(ORDERS[face].removeprefix("step ") for face in faces)
        return [
            Tell(f"{who(state.active)} moved blind, and rolled {orders}, to use in any order."),
            Pause(),
            LineUpOrders(),
        ]


class LineUpOrders(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.turn.orders = sorted(state.dice.faces)
        state.dice.faces = []
        return [NextOrder()]


class NextOrder(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        return Stumble(state.active).unless_forced(state)


class Obey(Move[Bout, "Stumble"], frozen=True):
    form = "{face}"
    told = "used the dice to {face}"
    rule = USAGE
    folds = True
    face: Annotated[int, named({order: face for face, order in ORDERS.items()})]

    @classmethod
    def candidates(cls, state: Bout, ask: Ask[Bout]) -> list[Self]:
        return [cls(face) for face in ORDERS if face in state.turn.orders]

    def play(self, state: Bout, ask: Ask[Bout]) -> Steps:
        state.turn.orders[state.turn.orders.index(self.face)] = 0
        return [*_obey(state, self.face), Pause(), NextOrder()]

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return Touch(OrderDie(state.turn.orders.index(self.face)), is_button=True)

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        return _worded(state, self.face)


class Stumble(Choose[Bout], OpenAsk[Bout], frozen=True):
    kinds = (Obey,)

    def prompt(self, state: Bout) -> str:
        return "You are moving blind. Touch the dice in the order that you like: all must be used."

    def usage(self, state: Bout, move: str) -> str:
        return f"The dice that are left allow only {listed(self.moves(state), 'or')} (R12)."


def _worded(state: Bout, face: int) -> str:
    robot = state.robot
    order = ORDERS[face].removeprefix("step ").capitalize()
    cell, facing = obeying(state, robot.cell, robot.facing, face)
    if facing != robot.facing:
        return f"{order} ({FACINGS[facing]})"
    return f"{order} (blocked)" if cell == robot.cell else f"{order} to {GRID.names[cell]}"


def _obey(state: Bout, face: int) -> Steps:
    robot = state.robot
    before = state.robot.cell
    robot.cell, robot.facing = obeying(state, before, robot.facing, face)
    state.turn.trail = []
    return () if robot.cell == before else trap_underfoot(state)


def trap_underfoot(state: Bout) -> Steps:
    """As a robot enters a square, or begins its turn on one (G10)."""
    return [Pause(), Spring()] if springs(state, state.robot.cell) else ()


def _halt(state: Bout) -> None:
    turn = state.turn
    turn.move, turn.mp, turn.orders, turn.skid = "made", 0, [], 0


class Spring(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        trap = state.traps.pop(state.robot.cell)
        turn = state.turn
        if trap.kind == "betty":
            return [
                Tell(f"{who(state.active)} set off a Betty mine."),
                Blast(trap.owner),
                Recover(),
            ]
        if trap.kind == "goo" and turn.move == "ready":
            state.robot.hampered.append(STUCK)
            return [Tell(f"{who(state.active)} stuck in goo: no moving this turn."), Pause()]
        left = mp_left(state) + sum(map(bool, turn.orders)) + turn.skid
        _halt(state)
        if trap.kind == "goo":
            state.robot.next_turn.append(STUCK)
            return [Tell(f"{who(state.active)} stuck in goo: no moving next turn."), Pause()]
        turn.skid = min(max(left, 1), _LONGEST_SKID)
        return [
            Tell(f"{who(state.active)} skidded on oil, for {counted(turn.skid, 'roll')}."),
            NextSkid(),
        ]


class NextSkid(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        return [Skid()] if state.turn.skid else ()


class Skid(OneDie, frozen=True):
    def shows(self, state: Bout, face: int) -> Steps:
        state.turn.skid -= 1
        news = Tell(f"{who(state.active)} skidded on a {face}: {_worded(state, face).lower()}.")
        return [news, *_obey(state, face), NextSkid()]


class Blast(OneDie, frozen=True):
    owner: int

    def shows(self, state: Bout, face: int) -> Steps:
        centre = state.robot.cell
        occupants = state.occupants
        cells = [*(ray[0] for ray in RAYS[centre] if ray), centre]
        ruin = [batter(state, cell, face) for cell in cells if state.terrain[cell] in OBSTACLES]
        caught = {occupants[cell] for cell in cells if cell in occupants}
        after = state.order.index(state.active) + 1
        victims = [seat for seat in state.order[after:] + state.order[:after] if seat in caught]
        news = Tell(f"It dealt {face} damage to {listed(map(who, victims))}.")
        return [news, *ruin, *(Hit(self.owner, seat, face) for seat in victims)]


class Recover(Action[Bout], frozen=True):
    """After a blast, a move goes on only if the robot still can."""

    def run(self, state: Bout) -> Steps:
        robot = state.robot
        has_lost_sight = state.turn.move == "going" and not robot.can_see
        has_lost_drive = state.turn.move != "ready" and not robot.drive
        if state.is_decided or not robot.health or has_lost_drive or has_lost_sight:
            _halt(state)
        return ()
