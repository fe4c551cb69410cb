"""The sand timers, against which anyone may act (R4, R5, G8), or a lap of turns instead (G7)."""

from typing import Literal, Self

from msgspec import structs

from tabletop.rules import (
    SILENT,
    TIME_UP,
    Action,
    Carry,
    Choose,
    Clock,
    OpenAsk,
    Steps,
    Touch,
    Unlisted,
)

from .components import title
from .keys import NationMat
from .questions import MatMove, NationsMove, Question, Words
from .state import Assembly
from .talks import HOW_TO_ACT, Pass, Talk, occasion, why_pass

ACTIONS = 2


def people_on_the_clock(state: Assembly) -> list[int]:
    people = [seat for seat in state.clockwise() if not state.nations[seat].is_bot]
    return people if state.variant.clocks else []


def _clock(state: Assembly) -> Clock:
    return Clock(f"{state.window} {state.round}.{state.failures + 1}", state.variant.seconds)


class Window(Action[Assembly], frozen=True):
    kind: Literal["talks", "debate"]

    def run(self, state: Assembly) -> Steps:
        state.window, people = self.kind, people_on_the_clock(state)
        lap = [seat for seat in state.clockwise() if seat not in people] * state.variant.laps
        if people:
            first, *others = people
            clocked = Clocked(first, tuple(others)) if others else TalkAlone(first, 1, False)
            return (Sand(1), *(Talk(seat, ACTIONS) for seat in lap), clocked, Sand(0))
        turns = [(Sand(1 - (n + 0.5) / len(lap)), Talk(s, ACTIONS)) for n, s in enumerate(lap)]
        return (*(step for turn in turns for step in turn), Sand(0))


class Sand(Action[Assembly], frozen=True):
    """The timer runs down to this share. At 0 the window closes."""

    left: float

    def run(self, state: Assembly) -> Steps:
        state.sand = round(self.left, 2)
        if not self.left:
            state.window = ""
        return ()


class StopTimer(NationsMove[Question], frozen=True):
    form = TIME_UP
    button = "We all agree to stop the timer"
    told = "called time on the talking"

    def play(self, state: Assembly, ask: Question) -> Steps:
        return ()

    def reason(self, state: Assembly, ask: Question) -> str:
        return why_pass(state, ask.seat)


class FallSilent(NationsMove["Clocked"], frozen=True):
    """The timer stops early once everyone has. The last one's button is that of StopTimer."""

    form = "pass"
    told = "passed"
    is_free = True
    greyed = None

    @classmethod
    def candidates(cls, state: Assembly, ask: "Clocked") -> list[Self]:
        return [cls()] if ask.talking else []

    def play(self, state: Assembly, ask: "Clocked") -> Steps:
        return (Clocked(ask.talking[0], ask.talking[1:]),) if ask.talking else ()

    def label(self, state: Assembly, ask: "Clocked") -> str:
        return f"{state.called(ask.seat)} has nothing more to say"

    def reason(self, state: Assembly, ask: "Clocked") -> str:
        return why_pass(state, ask.seat)


class StepIn(MatMove["Clocked"], frozen=True):
    form = "act {word}"
    button = "Act for {name}"
    told = SILENT
    rule = "Touch your own mat to act. The bots acted as the timer was turned."

    @classmethod
    def candidates(cls, state: Assembly, ask: Question) -> list[Self]:
        return [cls(state.word(seat)) for seat in people_on_the_clock(state)]

    def play(self, state: Assembly, ask: "Clocked") -> Steps:
        seat = self.seat(state)
        return (Talk(seat, 1), structs.replace(ask, actions=ask.actions + (seat == ask.seat)))

    @classmethod
    def attempts(cls, state: Assembly, ask: Question, piece: object, at: object) -> list[Self]:
        return [cls(piece.word)] if isinstance(piece, NationMat) else []


class ActDirectly(NationsMove[Question], frozen=True):
    """Any move of a Talk, by the question's own seat, as the others make one out of turn."""

    form = "{move}"
    is_free = True
    move: Words

    @classmethod
    def candidates(cls, state: Assembly, ask: Question) -> list[Self]:
        return []

    def objection(self, state: Assembly, ask: Question) -> str:
        talk = Talk(ask.seat, 1)
        return "" if self.move in talk.moves(state) else talk.why_not(state, self.move)

    def play(self, state: Assembly, ask: Question) -> Steps:
        return (*Talk(ask.seat, 1).play(state, self.move), ask)

    def gesture(self, state: Assembly, ask: Question) -> Touch | Carry | None:
        talk = Talk(ask.seat, 1)
        move = talk.parse(self.move)
        return move.gesture(state, talk) if move else None

    def label(self, state: Assembly, ask: Question) -> str:
        return title(self.move)

    def tell(self, state: Assembly, ask: Question) -> str:
        return Talk(ask.seat, 1).tell(state, self.move)


class Clocked(Choose[Assembly], OpenAsk[Assembly], frozen=True):
    """People talk aloud, and any of them steps in to act. It is seated at the first yet to pass."""

    kinds = (StopTimer, FallSilent, StepIn, ActDirectly)
    talking: tuple[int, ...] = ()
    """The other people who have not passed."""
    actions: int = 0
    """How often its seat has stepped in. Only a bot that plays for a person sets itself a limit."""

    def prompt(self, state: Assembly) -> str:
        return f"{occasion(state)}. While the sand runs, anyone may touch their own mat to act."

    def usage(self, state: Assembly, move: str) -> str:
        return Talk(self.seat, 1).usage(state, move)

    def clock(self, state: Assembly) -> Clock:
        return _clock(state)

    def out_of_turn(self, state: Assembly, seat: int) -> Talk | None:
        return Talk(seat, 1) if seat in people_on_the_clock(state) else None


class RunOut(Unlisted[Assembly], frozen=True):
    form = TIME_UP
    told = "ran out of time"

    def play(self, state: Assembly, ask: Question) -> Steps:
        return ()


class TalkAlone(Talk, frozen=True):
    """The only person at the table has no need to step in, and acts until it passes."""

    kinds = (*Talk.kinds, RunOut)  # type: ignore[assignment]

    def prompt(self, state: Assembly) -> str:
        return f"{occasion(state)}. Until you pass or the sand runs out, {HOW_TO_ACT}."

    def play(self, state: Assembly, move: str) -> Steps:
        is_over = isinstance(self.parse(move), Pass | RunOut)
        return () if is_over else (*super().play(state, move), self)

    def clock(self, state: Assembly) -> Clock:
        return _clock(state)
