"""Leaders' powers (R9, G2)."""

from collections.abc import Iterable
from typing import Self

from msgspec import structs

from tabletop.rules import SILENT, Ask, Choose, Move, Steps, Tell

from .armies import Unit
from .board import DISTANCE, FIELD
from .end import Onward
from .movement import March, reach
from .questions import Pick, SpaceMove
from .recruiting import Summon
from .state import Battle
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
            return Scout(side, card.rank + 1, leader.cell, then_strikes=True)
        case "rally":
            return Rally(side, leader.number, card.rank)
    return None


def can_use_power(state: Battle, leader: Unit) -> bool:
    question = question_of(state, leader)
    return question is None or any(move != Done.form for move in question.moves(state))


def use_power(state: Battle, leader: Unit) -> Steps:
    leader.is_revealed, card = True, state.card(leader)
    told = Tell(f"{state.in_log(leader)} used {card.design.title}: \u201c{card.power}.\u201d")
    if question := question_of(state, leader):
        return (told, *question.unless_forced(state))
    if card.kind == "brace":
        state.armies[leader.side].braced = leader.number
    else:
        state.orders.covering_dice = card.rank
    return (told,)


class Done(Move[Battle], frozen=True):
    form = "done"
    told = SILENT

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        return ()


class GoOver(March["Charge"], frozen=True):
    @classmethod
    def candidates(cls, state: Battle, ask: "Charge") -> Iterable[Self]:
        board, friends = state.board(), (state.units[number] for number in ask.friends)
        return [cls(unit.cell, end) for unit in friends for end in reach(state, board, unit, 1)]

    @classmethod
    def suits(cls, is_enemy_there: bool) -> bool:
        return True

    def objection(self, state: Battle, ask: "Charge") -> str:
        unit = state.board().get(self.start)
        if unit is None or unit.number not in ask.friends:
            return ask.usage(state, str(self))
        return self.against(state, unit, 1)

    def play(self, state: Battle, ask: "Charge") -> Steps:
        unit = state.board()[self.start]
        state.enter(unit, self.end)
        state.orders.moved.append(unit.number)
        rest = tuple(n for n in ask.friends if n != unit.number)
        return (ChargeOn(ask.seat, rest, ask.left - 1),)


class Charge(Choose[Battle], frozen=True):
    kinds = (GoOver, Done)
    friends: tuple[int, ...]
    left: int

    def prompt(self, state: Battle) -> str:
        return f"Over the Top: move a unit beside the leader by 1 (up to {self.left} more)."

    def usage(self, state: Battle, move: str) -> str:
        return "Move a friend that was adjacent to the leader, each only once, or say done (G2)."


class ChargeOn(Onward, frozen=True):
    side: int
    friends: tuple[int, ...]
    left: int

    def go(self, state: Battle) -> Steps:
        return Charge(self.side, self.friends, self.left).unless_forced(state) if self.left else ()


class Reveal(SpaceMove["Scout"], frozen=True):
    form = "reveal {cell}"
    button = "Reveal {cell}"
    told = SILENT
    rule = "Choose a face-down enemy. A leader's scouts reach 4 spaces (G2, G7)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Scout") -> Iterable[Self]:
        hidden = (unit.cell for unit in state.troops(1 - ask.seat) if not unit.is_revealed)
        near = ask.near
        return [cls(c) for c in hidden if near is None or DISTANCE[near][c] <= SCOUTING_RANGE]

    def play(self, state: Battle, ask: "Scout") -> Steps:
        unit = state.board()[self.cell]
        unit.is_revealed = True
        told = Tell(f"{state.in_log(unit)} was turned face up.")
        if ask.left > 1 and ask.moves(state):
            return (told, *structs.replace(ask, left=ask.left - 1).unless_forced(state))
        return (told, *(Strike(ask.seat, 1).unless_forced(state) if ask.then_strikes else ()))

    def reveals(self, state: Battle, ask: "Scout") -> bool:
        return True


class Scout(Pick, frozen=True):
    kinds = (Reveal,)
    left: int
    near: int | None = None
    """Where the scouts set out from. Aircraft see everywhere."""
    then_strikes: bool = False

    def prompt(self, state: Battle) -> str:
        return f"Touch a face-down enemy to reveal it ({self.left} to go)."


class RallyAt(SpaceMove["Rally"], frozen=True):
    form = "rally {cell}"
    button = "Recruit at {cell}"
    told = "rallied a recruit to {cell}"
    rule = "Rally recruits onto an empty space next to the leader (G2)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Rally") -> Iterable[Self]:
        leader, board = state.units[ask.leader], state.board()
        cells = FIELD.cells if state.armies[ask.seat].reserves else ()
        return [cls(c) for c in cells if c not in board and state.is_in_earshot(leader, c)]

    def play(self, state: Battle, ask: "Rally") -> Steps:
        return (Summon(ask.seat, (self.cell,)), RallyOn(ask.seat, ask.leader, ask.left - 1))


class Rally(Pick, frozen=True):
    kinds = (RallyAt, Done)
    leader: int
    left: int

    def prompt(self, state: Battle) -> str:
        return f"Rally: touch a space next to the leader for a recruit (up to {self.left} more)."


class RallyOn(Onward, frozen=True):
    side: int
    leader: int
    left: int

    def go(self, state: Battle) -> Steps:
        state.orders.moved.append(state.units[-1].number)  # the recruit has marched up (G2)
        return Rally(self.side, self.leader, self.left).unless_forced(state) if self.left else ()
