"""Turns, rounds and the end (R10, R16, G3, G13)."""

from collections.abc import Iterable

from tabletop.rules import Action, Pause, Steps, Tell, counted, listed

from .actions import Build, Cut, Lay, Lift, Raid
from .asking import PART, Choose, Deed, Words
from .attacks import Attack, ready_arms
from .damage import wound
from .moving import Go, MoveBlind, Rotate, mp_left
from .parts import ARMS, COMPONENTS, spoken
from .state import SHOCK, Bout, TurnSoFar


class Switch(Deed):
    form, example = f"power (on|off) {PART}", "power off saw"

    def tries(self, state: Bout) -> Iterable[str]:
        parts = () if _has_begun(state.turn) else state.robot.parts.items()
        return (f"power {'off' if fitting.is_on else 'on'} {part}" for part, fitting in parts)

    def objection(self, state: Bout, words: Words) -> str:
        (way, part), robot = words, state.robot
        if part not in robot.parts:
            return f"Your robot has no {spoken(part)}."
        if part not in COMPONENTS:
            return "A chassis or a battery takes no power (G3)."
        if _has_begun(state.turn):
            return "Power is set at the start of a turn, before anything else (G3)."
        if part in state.turn.switched:
            return "You have switched that once this turn (G3)."
        if robot.parts[part].is_on == (way == "on"):
            return f"It is {way} already."
        if way == "on" and not robot.charge:
            return "Without a battery nothing is powered (G8)."
        if way == "on" and not robot.spare_charge:
            return "Every charge is in use: power something off first (G3)."
        return ""

    def label(self, state: Bout, words: Words) -> str:
        effect = "using a charge" if words[0] == "on" else "freeing a charge"
        return f"Power {words[0]} the {spoken(words[1])}, {effect}"

    def do(self, state: Bout, words: Words) -> Steps:
        state.robot.parts[words[1]].is_on = words[0] == "on"
        state.turn.switched.append(words[1])
        return ()


def _has_begun(turn: TurnSoFar) -> bool:
    return turn.move != "ready" or turn.has_attacked or turn.has_acted


class End(Deed):
    form = example = "end"

    def label(self, state: Bout, words: Words) -> str:
        return "End turn"


class Turn(Choose, frozen=True):
    deeds = (
        *(Go(), Rotate(), MoveBlind(), Attack()),
        *(Lay(), Raid(), Lift(), Cut(), Build(), Switch(), End()),
    )

    def prompt(self, state: Bout) -> str:
        verbs = {move.split()[0] for move in self.moves(state)}
        hints = {
            f"a square to move ({mp_left(state)} MP)": {"go"},
            "a target to attack": {"attack"},
            "an obstacle to raid or remove": {"raid", "lift", "cut"},
            "a square to lay something": {"lay", "build"},
            "your tiles to switch power": {"power"},
        }
        touches = [hint for hint, needs in hints.items() if needs & verbs]
        sight = "" if state.robot.can_see else "You are blind. "
        stuck = "" if state.robot.drive else "You cannot move. "
        what = f"Touch {listed(touches[:3], 'or')}." if touches else "Use the buttons."
        reach = max(ARMS[weapon].reach for weapon in ready_arms(state.robot))
        may_aim = state.round > 1 and "attack" not in verbs and not state.turn.has_attacked
        aim = f" To attack, face a target within {counted(reach, 'square')}." * may_aim
        return sight + stuck + what + aim

    def play(self, state: Bout, move: str) -> Steps:
        state.turn.shot = None
        if move == "end":
            return [EndTurn()]
        if state.turn.move == "going" and not move.startswith(("go", "turn")):
            state.turn.move, state.turn.mp = "made", 0  # G6
        return [*super().play(state, move), Resume()]


class Resume(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        if state.is_decided or state.active in state.beaten:
            return [NextTurn()]
        turn = Turn(state.active)
        if len(turn.moves(state)) > 1:
            return [Pause(), turn]
        idle = [] if _has_begun(state.turn) else [Tell(f"{state.who} can do nothing.")]
        return [*idle, Pause(), EndTurn()]


class EndTurn(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.robot.hampered = []
        if state.round < state.live_round:
            return [NextTurn()]
        shock = wound(state, state.active, state.robot.of("chassis")[0], SHOCK)
        return [Tell(f"The live floor shocks {state.who}."), *shock, Pause(), NextTurn()]


class NextTurn(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.turn = TurnSoFar()
        if state.is_decided:
            return _pay_out(state)
        later = state.order[state.order.index(state.active) + 1 :]
        waiting = [seat for seat in later if seat not in state.beaten]
        state.active = next(seat for seat in waiting + state.order if seat not in state.beaten)
        state.phase, state.round = "fighting", state.round + (not waiting)
        state.robot.hampered, state.robot.next_turn = state.robot.next_turn, []
        announcements = {
            1: "Round 1: get into position. Nobody attacks yet.",
            state.live_round: f"The floor is live! Each turn now ends with {SHOCK} chassis damage.",
        }
        news = None if waiting else announcements.get(state.round)
        return [Tell(news), Resume()] if news else [Resume()]


def _pay_out(state: Bout) -> Steps:
    state.phase = "over"
    state.robots[state.standing[0]].stripes += 1
    for seat, purse in state.purses().items():
        state.cash[seat] += purse
    return [Tell(f"{state.names[seat]} earns ${purse}.") for seat, purse in state.purses().items()]
