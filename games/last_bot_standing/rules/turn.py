"""Power, turns and rounds (R10, G3)."""

from typing import Annotated, Self

from tabletop.rules import (
    Action,
    Ask,
    Choose,
    Move,
    OpenAsk,
    Pause,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
    named,
    who,
)

from .attacking import Attack, lined_up, ready_arms
from .components import ARMS, COMPONENTS, spoken
from .end import live_floor, pay_out
from .keys import PartName, Tile, parts_touched
from .moving import Go, MoveBlind, Rotate, mp_left, trap_underfoot
from .other_actions import Build, Cut, Lay, Lift, Raid
from .questions import TurnMove
from .state import SHOCK, Bout, TurnSoFar


class Switch(TurnMove, frozen=True):
    form = "power {is_on} {part}"
    greyed = None
    folds = True
    is_on: Annotated[bool, named({"on": True, "off": False})]
    part: PartName

    @classmethod
    def candidates(cls, state: Bout, ask: Ask[Bout]) -> list[Self]:
        parts = () if _has_begun(state.turn) else state.robot.parts.items()
        return [cls(not fitting.is_on, part) for part, fitting in parts]

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        robot = state.robot
        if self.part not in robot.parts:
            return f"Your robot has no {spoken(self.part)}."
        if self.part not in COMPONENTS:
            return "A chassis or a battery takes no power (G3)."
        if _has_begun(state.turn):
            return "Power is set at the start of a turn, before anything else (G3)."
        if self.part in state.turn.switched:
            return "You have switched that once this turn (G3)."
        if robot.parts[self.part].is_on == self.is_on:
            return f"It is {'on' if self.is_on else 'off'} already."
        if self.is_on and not robot.charge:
            return "Without a battery nothing is powered (G8)."
        if self.is_on and not robot.spare_charge:
            return "Every charge is in use: power something off first (G3)."
        return ""

    def do(self, state: Bout) -> Steps:
        state.robot.parts[self.part].is_on = self.is_on
        state.turn.switched.append(self.part)
        return ()

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return Touch(Tile(ask.seat, self.part))

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, place: object) -> list[Self]:
        fitted = state.robot.parts
        return [cls(not fitted[part].is_on, part) for part in parts_touched(piece, ask.seat)]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        way, effect = ("on", "using") if self.is_on else ("off", "freeing")
        return f"Power {way} the {spoken(self.part)}, {effect} a charge"

    def tell(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"powered {'on' if self.is_on else 'off'} the {spoken(self.part)}"


def _has_begun(turn: TurnSoFar) -> bool:
    return turn.move != "ready" or turn.has_attacked or turn.has_acted


class End(Move[Bout], frozen=True):
    form = "end"
    button = "End turn"
    told = "ended the turn"
    ends_turn = True

    def warning(self, state: Bout, ask: Ask[Bout]) -> str:
        possible = {type(ask.parse(move)) for move in ask.moves(state)}
        if Attack in possible:
            return "You can still attack."
        can_move = possible & {Go, MoveBlind} and not _has_begun(state.turn)
        return "Your robot has not moved or acted." if can_move else ""

    def play(self, state: Bout, ask: Ask[Bout]) -> Steps:
        state.turn.shot = None
        return [EndTurn()]

    def reason(self, state: Bout, ask: Ask[Bout]) -> str:
        shot = lined_up(state, state.robot.cell, state.robot.facing)
        return shot and f"Staying here keeps {shot}."


class Turn(Choose[Bout], OpenAsk[Bout], frozen=True):
    kinds = (Go, Rotate, MoveBlind, Attack, Lay, Raid, Lift, Cut, Build, Switch, End)

    def prompt(self, state: Bout) -> str:
        possible = {type(self.parse(move)) for move in self.moves(state)}
        hints: dict[str, set[type]] = {
            f"a square to move ({mp_left(state)} MP)": {Go},
            "a target to attack": {Attack},
            "an obstacle to raid or remove": {Raid, Lift, Cut},
            "a square to lay something": {Lay, Build},
            "your tiles to switch power": {Switch},
        }
        touches = [hint for hint, needs in hints.items() if needs & possible]
        sight = "" if state.robot.can_see else "You are blind. "
        stuck = "" if state.robot.drive else "You cannot move. "
        what = f"Touch {listed(touches[:3], 'or')}." if touches else "Use the buttons."
        if not state.is_truce and Attack not in possible and not state.turn.has_attacked:
            reach = max(ARMS[weapon].reach for weapon in ready_arms(state.robot))
            what += f" To attack, face a target within {counted(reach, 'square')}."
        return sight + stuck + what

    def play(self, state: Bout, move: str) -> Steps:
        steps = super().play(state, move)
        return [*steps, Resume()] if isinstance(self.parse(move), TurnMove) else steps


class Resume(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        if state.is_decided or state.active in state.beaten:
            return [NextTurn()]
        turn = Turn(state.active)
        if len(turn.moves(state)) > 1:
            return [Pause(), turn]
        idle = [] if _has_begun(state.turn) else [Tell(f"{who(state.active)} could do nothing.")]
        return [*idle, Pause(), EndTurn()]


class EndTurn(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.robot.hampered = []
        return [*live_floor(state), NextTurn()]


class NextTurn(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.turn = TurnSoFar()
        if state.is_decided:
            return pay_out(state)
        later = state.order[state.order.index(state.active) + 1 :]
        waiting = [seat for seat in later if seat not in state.beaten]
        state.active = next(seat for seat in waiting + state.order if seat not in state.beaten)
        state.phase = "fighting"
        state.round = state.round + (not waiting)
        state.robot.hampered, state.robot.next_turn = state.robot.next_turn, []
        return [*([] if waiting else _new_round(state)), *trap_underfoot(state), Resume()]


def _new_round(state: Bout) -> list[Tell]:
    news = [Tell.heading(f"Round {state.round}")]
    if state.is_truce:
        news.append(Tell("Nobody may attack in the first round."))
    if state.round == state.live_round:
        news.append(Tell.major(f"The floor went live, for {SHOCK} chassis damage a turn."))
    return news
