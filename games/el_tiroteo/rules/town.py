"""The two actions of a turn that ends in town (R13, G6, G12)."""

from collections.abc import Iterable
from typing import Literal, Self

from tabletop.rules import SILENT, Action, Ask, Move, Steps, Tell, Touch, counted, who

from .buildings import Build, Expel, Repair, Visit
from .components import TENDER, title, worded, worth
from .keys import POSTER_WALL, TRADING_POST, AnyCard, House
from .legacy import Poster
from .paying import Sell, sale_vp
from .questions import FREE_MOVES, OnTurn, Openly, TownAction
from .shootouts import BOUNTY
from .state import Tiroteo
from .station import Deal, GetCard

ACTIONS = 2
POSTERS = 3


class NextAction(Action[Tiroteo], frozen=True):
    seat: int
    left: int

    def run(self, state: Tiroteo) -> Steps:
        state.now.work = "town" if self.left else ""
        return Act(self.seat, self.left).unless_forced(state) if self.left else ()


class OpenSale(TownAction, frozen=True):
    form = "sell {at}"
    told = SILENT
    at: Literal["bank"] | None = None

    @property
    def counter(self) -> str:
        return self.at or "post"

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Openly) -> list[Self]:
        return [cls(), cls("bank")]

    def objection(self, state: Tiroteo, ask: Openly) -> str:
        if self.at and not state.built(self.at):
            return "The town has no Bank yet."
        if self.counter in state.now.sold_at:
            return "You may sell there only once a turn (G6)."
        have = worth(state.purse(ask.seat))
        least = state.rules.dollars_per_vp
        return f"A sale has to reach ${least}, and you have ${have} (G6)." if have < least else ""

    def act(self, state: Tiroteo, seat: int) -> Steps:
        return (Sell(seat, 0, self.counter),)

    def gesture(self, state: Tiroteo, ask: Openly) -> Touch:
        return Touch(House(self.at)) if self.at else Touch(TRADING_POST, is_button=True)

    @classmethod
    def attempts(cls, state: Tiroteo, ask: Openly, piece: object, at: object) -> list[Self]:
        if isinstance(piece, House) and piece.kind == "bank":
            return [cls("bank")]
        return [cls()] if piece == TRADING_POST else []

    def label(self, state: Tiroteo, ask: Openly) -> str:
        most = sale_vp(state, worth(state.purse(ask.seat)), self.counter)
        return f"Sell at the {title(self.at or TRADING_POST)}, for up to {most} VP"

    def reason(self, state: Tiroteo, ask: Openly) -> str:
        dollars = worth(state.purse(ask.seat))
        return f"Your ${dollars} is enough for {sale_vp(state, dollars, self.counter)} VP."


class PutUpPoster(TownAction, frozen=True):
    form = "post{card}"
    told = SILENT
    card: AnyCard = ""

    @classmethod
    def candidates(cls, state: Tiroteo, ask: Openly) -> Iterable[Self]:
        if state.figures[ask.seat].faction != "Lawman":
            return ()
        in_play = (figure.card for figure in state.figures if figure.card)
        return map(cls, dict.fromkeys((*in_play, *state.cast)))

    def objection(self, state: Tiroteo, ask: Openly) -> str:
        if state.figures[ask.seat].faction != "Lawman":
            return "Only a Lawman puts up posters (R9)."
        if len(state.posters) == POSTERS:
            return f"The wall holds only {POSTERS} posters (G12)."
        if self.card not in state.cast or state.cast[self.card].faction == "Lawman":
            return "A poster names a living character who is no Lawman (G12)."
        return "That character is wanted already (G12)." if state.is_wanted(self.card) else ""

    def act(self, state: Tiroteo, seat: int) -> Steps:
        name = state.players[seat].name
        state.posters.append(Poster(self.card, name, state.number))
        return (
            Tell(f"{who(seat)} put up a poster: {BOUNTY} VP for killing {state.title(self.card)}."),
        )

    def gesture(self, state: Tiroteo, ask: Openly) -> Touch:
        return Touch(POSTER_WALL)

    @classmethod
    def attempts(cls, state: Tiroteo, ask: Openly, piece: object, at: object) -> list[Self]:
        return [cls()] if piece == POSTER_WALL else []

    def label(self, state: Tiroteo, ask: Openly) -> str:
        wanted = state.cast[self.card]
        who = state.playing(self.card)
        name = f"{wanted.name} (not in play)" if who is None else state.called(who)
        return f"Post {BOUNTY} VP on {name}, {wanted.faction}"


class StopActing(Move[Tiroteo, "Act"], frozen=True):
    form = "done"
    button = "End your turn"
    told = "ended the turn"
    ends_turn = True

    def warning(self, state: Tiroteo, ask: "Act") -> str:
        can_act = any(kind.legal(state, ask) for kind in _ACTIONS)
        return f"You have {counted(ask.left, 'action')} left in town." if can_act else ""

    def play(self, state: Tiroteo, ask: Ask[Tiroteo]) -> Steps:
        return (NextAction(ask.seat, 0),)


_ACTIONS = (OpenSale, Repair, Build, GetCard, Deal, Visit, Expel, PutUpPoster)


class Act(OnTurn, frozen=True):
    kinds = (*_ACTIONS, StopActing, *FREE_MOVES)
    left: int

    def prompt(self, state: Tiroteo) -> str:
        purse = state.purse(self.seat)
        plan = state.players[self.seat].plan
        card = f", and the {title(plan)} card" if plan else ""
        return (
            f"{counted(self.left, 'action')} left in town: touch a building, a lot or a card. "
            f"You have {worded(purse, TENDER)} (${worth(purse)}){card}."
        )

    def usage(self, state: Tiroteo, move: str) -> str:
        return "In town, you sell, buy, claim, deal, build or visit, or say done (R13)."

    def after_action(self) -> Steps:
        return (NextAction(self.seat, self.left - 1),)
