"""A turn: activations (G5), each of them a move, a drop and an attack; then the captures."""

from typing import Self

from tabletop.rules import SILENT, Action, Ask, Choose, Move, Steps, Tell, Touch, counted, listed

from .attacking import Shoot, Strafe, best_shot, targets
from .capturing import Captures
from .carrying import Board, DropTooSoon, Stay, ships_to_board
from .components import DEVASTATORS, KIND_OF
from .end import end_after_turn, verdict
from .keys import Cell, stack_of, touch_hex
from .levels import YELLOW, level_of, members
from .moving import Travel, destinations
from .state import Skyward


def ready(state: Skyward) -> list[int]:
    """The units that can still be activated."""
    return [
        unit
        for unit in state.on_map(state.turn)
        if unit not in state.spent and (unit not in state.dropped or targets(state, unit))
    ]


def begin_turn(state: Skyward, seat: int) -> Steps:
    state.round += seat == DEVASTATORS
    state.turn = seat
    state.activations = state.settings.opening if state.is_opening else state.settings.activations
    state.spent, state.dropped = [], []
    return (NextActivation(),)


class NextActivation(Action[Skyward], frozen=True):
    def run(self, state: Skyward) -> Steps:
        state.active = state.target = None
        state.is_choosing_place = False
        if state.end:
            return (Tell.major(verdict(state)),)
        if state.activations and ready(state):
            return (Pick(state.turn),)
        return (Captures(), NextTurn())


class NextTurn(Action[Skyward], frozen=True):
    def run(self, state: Skyward) -> Steps:
        state.end = end_after_turn(state)
        return (Tell.major(verdict(state)),) if state.end else begin_turn(state, 1 - state.turn)


class Activate(Move[Skyward], frozen=True):
    form = "pick {cell}"
    told = SILENT
    cell: Cell

    @classmethod
    def legal(cls, state: Skyward, ask: Ask[Skyward]) -> list[Self]:
        return [cls(state.cell(unit)) for unit in ready(state) if unit != state.active]

    def objection(self, state: Skyward, ask: Ask[Skyward]) -> str:
        unit = state.unit_on(self.cell)
        if unit is None:
            return "Name a hex that holds one of your units, as in pick b8."
        name = KIND_OF[unit].title
        if not state.is_friend(unit):
            return f"That {name} is the enemy's. Pick one of your own units."
        if unit in state.spent:
            return f"That {name} has already been activated in this turn (G5)."
        if unit == state.active:
            return f"That {name} is already picked."
        if unit not in ready(state):
            return (
                f"That {name} has just been dropped, so it can only attack, and has no target (G8)."
            )
        return ""

    def play(self, state: Skyward, ask: Ask[Skyward]) -> Steps:
        state.active = state.occupant(self.cell)
        state.is_choosing_place = True
        return (Orders(ask.seat, state.active),)

    def gesture(self, state: Skyward, ask: Ask[Skyward]) -> Touch:
        return touch_hex(state, self.cell)

    @classmethod
    def attempts(cls, state: Skyward, ask: Ask[Skyward], piece: object, cell: object) -> list[Self]:
        unit = stack_of(state, piece)
        is_order = isinstance(ask, Orders) and (
            Shoot.attempts(state, ask, piece, cell) or Board.attempts(state, ask, piece, cell)
        )
        return [] if unit is None or is_order else [cls(state.cell(unit))]

    def label(self, state: Skyward, ask: Ask[Skyward]) -> str:
        instead = "" if state.active is None else " instead"
        return f"Activate the {KIND_OF[state.occupant(self.cell)].title}{instead}"

    def reason(self, state: Skyward, ask: Ask[Skyward]) -> str:
        unit = state.occupant(self.cell)
        name = KIND_OF[unit].title
        if shot := best_shot(state, unit, [state.units[unit].place]):
            return f"This {name} can {shot}."
        if shot := best_shot(state, unit, members(destinations(state, unit))):
            return f"This {name} can move and {shot}."
        if troops := len(state.units[unit].passengers):
            return f"It carries {counted(troops, 'ground unit')}, and only those capture planets."
        return ""


class EndTurn(Move[Skyward], frozen=True):
    form = "end"
    button = "End the turn"
    told = "ended the turn"
    ends_turn = True

    def warning(self, state: Skyward, ask: Ask[Skyward]) -> str:
        left = min(state.activations, len(ready(state)))
        return f"You can still activate {counted(left, 'unit')}." if left else ""

    def play(self, state: Skyward, ask: Ask[Skyward]) -> Steps:
        state.activations = 0
        return (NextActivation(),)


class Pick(Choose[Skyward], frozen=True):
    kinds = (Activate, EndTurn)

    def prompt(self, state: Skyward) -> str:
        return f"Pick a unit to activate. {counted(state.activations, 'activation')} left."

    def usage(self, state: Skyward, move: str) -> str:
        return "Pick a unit by its hex, as in pick b8, or end the turn."


class Orders(Choose[Skyward], frozen=True):
    """Nothing is spent until the unit acts, so another may still be picked."""

    kinds = (Travel, Board, Shoot, Strafe, Stay, DropTooSoon, Activate, EndTurn)
    unit: int

    def prompt(self, state: Skyward) -> str:
        kind = KIND_OF[self.unit]
        if self.unit in state.dropped:
            return f"The {kind.title} has just been dropped, so it can only fire. Pick its target."
        aim = "a hex and a level" if kind.is_ship else "a hex"
        choices = [f"{aim} to move to"] if destinations(state, self.unit) else []
        if ships_to_board(state, self.unit):
            choices.append("a ship to board")
        if targets(state, self.unit):
            choices.append("an enemy to fire on")
        if not choices:
            return f"The {kind.title} is hemmed in. Pick another unit."
        return f"{kind.title.capitalize()}: pick {listed(choices, 'or')}. Or pick another unit."

    def usage(self, state: Skyward, move: str) -> str:
        return "Move this unit, board a ship with it, fire, pick another unit or end the turn."

    def play(self, state: Skyward, move: str) -> Steps:
        if isinstance(self.parse(move), Activate | EndTurn):
            return super().play(state, move)
        state.is_choosing_place = False
        state.activations -= 1
        state.spent.append(self.unit)
        return (*super().play(state, move), NextActivation())


def climbs(state: Skyward, ask: Ask[Skyward], move: str) -> bool:
    """Whether a move takes a ship to a place on yellow or blue."""
    parsed = ask.parse(move) if isinstance(ask, Choose) else None
    is_high = isinstance(parsed, Travel) and level_of(parsed.place) >= YELLOW
    return is_high or isinstance(parsed, Strafe)
