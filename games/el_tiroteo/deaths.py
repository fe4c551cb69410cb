"""Graves, and what the law does about them (R5, R9, G11, G12)."""

from tabletop.rules import Action, Pause, Steps, Tell

from .asking import Openly
from .carrying import Weigh
from .drawing import Recruit
from .figures import Figure
from .goods import worth
from .land import TOWN
from .legacy import Grave
from .paying import Pay
from .state import Tiroteo

BRIBE, SENTENCE = 4, 2


class Bury(Action[Tiroteo], frozen=True):
    who: int
    killer: str

    def run(self, state: Tiroteo) -> Steps:
        figure = state.figures[self.who]
        state.graves.append(grave := Grave(figure.character, self.killer, state.number))
        news = Tell(f"{state.called(self.who)} {grave.fate}. The card is torn for good.")
        del state.cast[figure.card]
        state.pull_down(figure.card)
        state.torn.append(figure.card)
        state.under += figure.items
        state.figures[self.who] = Figure()
        return (news, Pause(), *[Recruit(self.who)] * state.is_player(self.who))


class CallTheLaw(Action[Tiroteo], frozen=True):
    killer: int

    def run(self, state: Tiroteo) -> Steps:
        for seat in state.seats_from(self.killer)[1:]:
            if state.figures[seat].faction == "Lawman" and state.figures[seat].is_at_large:
                return (Arrest(seat, self.killer),)
        return ()


class Arrest(Openly, frozen=True):
    killer: int

    def prompt(self, state: Tiroteo) -> str:
        return f"{state.called(self.killer)} has killed. As a Lawman, you may make an arrest."

    def moves(self, state: Tiroteo) -> list[str]:
        return ["arrest", "pass"]

    def label(self, state: Tiroteo, move: str) -> str:
        if move == "pass":
            return "Look the other way"
        return f"Arrest: they pay you ${BRIBE}, or miss {SENTENCE} turns"

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move == "pass":
            return ()
        news = Tell(f"{state.called(self.seat)} arrests {state.called(self.killer)}.")
        return news, *Plead(self.killer, self.seat).unless_forced(state)


class Plead(Openly, frozen=True):
    lawman: int

    def prompt(self, state: Tiroteo) -> str:
        return f"{state.called(self.lawman)} has arrested you."

    def moves(self, state: Tiroteo) -> list[str]:
        return ["bribe"] * (worth(state.figures[self.seat].goods) >= BRIBE) + ["sit"]

    def label(self, state: Tiroteo, move: str) -> str:
        return f"Pay the Lawman ${BRIBE}" if move == "bribe" else f"Miss {SENTENCE} turns in jail"

    def play(self, state: Tiroteo, move: str) -> Steps:
        if move == "bribe":
            pay = Pay(self.seat, 0, BRIBE, "your freedom", self.lawman)
            return *pay.unless_forced(state), Weigh(self.lawman)
        figure = state.figures[self.seat]
        figure.cell, figure.jail = TOWN, SENTENCE
        return Tell(f"{state.called(self.seat)} goes to jail for {SENTENCE} turns."), Pause()
