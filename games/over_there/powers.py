"""Leaders' powers (R9, G2)."""

from typing import ClassVar

from msgspec import structs

from tabletop.rules import Ask, Steps, Tell

from .asking import DONE, Onward, Pick, cells_in
from .field import DISTANCE, FIELD
from .movement import marches, why_not_march
from .recruiting import Summon
from .state import Battle, Unit
from .strikes import Strike

SCOUTING_RANGE = 4


def question_of(state: Battle, leader: Unit) -> "Charge | Scout | Rally | None":
    """What the power asks first, unless it just happens."""
    card, side = state.card(leader), leader.side
    match card.kind:
        case "charge":
            near = (u for u in state.troops(side) if state.is_in_earshot(leader, u.cell))
            return Charge(side, tuple(u.number for u in near if u is not leader), card.rank + 1)
        case "scouts":
            return Scout(side, card.rank + 1, leader.cell)
        case "rally":
            return Rally(side, leader.number, card.rank)
    return None


def can_use_power(state: Battle, leader: Unit) -> bool:
    question = question_of(state, leader)
    return question is None or any(move != DONE for move in question.moves(state))


def use_power(state: Battle, leader: Unit) -> Steps:
    leader.is_revealed, card = True, state.card(leader)
    told = Tell(f"{state.called(leader)} uses {card.design.title}: {card.power}.")
    if question := question_of(state, leader):
        return (told, *question.unless_forced(state))
    if card.kind == "brace":
        state.armies[leader.side].braced = leader.number
    else:
        state.orders.covering_dice = card.rank
    return (told,)


class Charge(Ask[Battle], frozen=True):
    friends: tuple[int, ...]
    left: int

    def prompt(self, state: Battle) -> str:
        return f"Over the Top: move a unit beside the leader by 1 (up to {self.left} more)."

    def moves(self, state: Battle) -> list[str]:
        board = state.board()
        able = (state.units[n] for n in self.friends if n not in state.orders.fired)
        return [*(move for unit in able for move in marches(state, board, unit, 1)), DONE]

    def play(self, state: Battle, move: str) -> Steps:
        if move == DONE:
            return ()
        start, end = cells_in(move)
        unit = state.board()[start]
        state.enter(unit, end)
        state.orders.moved.append(unit.number)
        rest = tuple(n for n in self.friends if n != unit.number)
        return (ChargeOn(self.seat, rest, self.left - 1),)

    def why_not(self, state: Battle, move: str) -> str:
        match move.split(), cells_in(move):
            case ["move", _, _], [start, end]:
                unit = state.board().get(start)
                if unit and unit.number in self.friends:
                    return why_not_march(state, unit, end, 1)
        return "Move a friend that was adjacent to the leader, each only once, or say done (G2)."


class ChargeOn(Onward, frozen=True):
    side: int
    friends: tuple[int, ...]
    left: int

    def go(self, state: Battle) -> Steps:
        return Charge(self.side, self.friends, self.left).unless_forced(state) if self.left else ()


class Scout(Pick, frozen=True):
    left: int
    near: int | None = None
    """Where the scouts set out from. Aircraft see everywhere."""
    then_strikes: bool = False

    verb: ClassVar[str] = "reveal"
    caption: ClassVar[str] = "Reveal {}"
    rule: ClassVar[str] = "Choose a face-down enemy. A leader's scouts reach 4 spaces (G2, G7)."

    def prompt(self, state: Battle) -> str:
        return f"Touch a face-down enemy to reveal it ({self.left} to go)."

    def cells(self, state: Battle) -> list[int]:
        hidden = (unit.cell for unit in state.troops(1 - self.seat) if not unit.is_revealed)
        return [c for c in hidden if self.near is None or DISTANCE[self.near][c] <= SCOUTING_RANGE]

    def reveals(self, state: Battle, move: str) -> bool:
        return True

    def picked(self, state: Battle, cell: int) -> Steps:
        unit = state.board()[cell]
        unit.is_revealed = True
        told = Tell(f"Revealed: {state.called(unit)}.")
        if self.left > 1 and self.cells(state):
            return (told, *structs.replace(self, left=self.left - 1).unless_forced(state))
        return (told, *(Strike(self.seat, 1).unless_forced(state) if self.then_strikes else ()))


class Rally(Pick, frozen=True):
    leader: int
    left: int

    verb: ClassVar[str] = "rally"
    caption: ClassVar[str] = "Recruit at {}"
    rule: ClassVar[str] = "Rally recruits onto an empty space next to the leader (G2)."
    way_out: ClassVar[dict[str, str]] = {DONE: "Done"}

    def prompt(self, state: Battle) -> str:
        return f"Rally: touch a space next to the leader for a recruit (up to {self.left} more)."

    def cells(self, state: Battle) -> list[int]:
        leader, board = state.units[self.leader], state.board()
        cells = FIELD.cells if state.armies[self.seat].reserves else ()
        return [cell for cell in cells if cell not in board and state.is_in_earshot(leader, cell)]

    def picked(self, state: Battle, cell: int) -> Steps:
        return (Summon(self.seat, (cell,)), RallyOn(self.seat, self.leader, self.left - 1))


class RallyOn(Onward, frozen=True):
    side: int
    leader: int
    left: int

    def go(self, state: Battle) -> Steps:
        return Rally(self.side, self.leader, self.left).unless_forced(state) if self.left else ()
