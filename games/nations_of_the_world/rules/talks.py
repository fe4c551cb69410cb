"""What a nation can do while a sand timer runs (R4, R11, R12, G5)."""

from typing import Literal, Self

from msgspec import structs

from tabletop.rules import (
    Action,
    Choose,
    Offer,
    Steps,
    Touch,
    counted,
)

from .components import KINDS, MILITARY, SIDES, Kind, Side, title
from .dealings import RAID_COST, Bargain, Consent, begin_raid
from .keys import FaceUpCard, HandCard, NationMat, Post
from .questions import MatMove, NationsMove, Question, sides_touched
from .reasons import why_take, why_vote
from .state import Assembly

HOW_TO_ACT = (
    "touch a mat to trade, raid or change seats, a card to say that you want it, "
    "or a post to promise your vote"
)


def occasion(state: Assembly) -> str:
    floor = state.called(state.floor)
    return f"Talks, before {floor} proposes" if state.window == "talks" else "Debate, then the vote"


class Pass(NationsMove[Question], frozen=True):
    form = "pass"
    told = "passed"

    def play(self, state: Assembly, ask: Question) -> Steps:
        return ()

    def reason(self, state: Assembly, ask: Question) -> str:
        return why_pass(state, ask.seat)


def why_pass(state: Assembly, seat: int) -> str:
    if state.window == "debate":
        return why_vote(state, seat, "aye")
    is_floor = seat == state.floor
    return "You have The Floor, so you will divide the cards yourself." if is_floor else ""


class Dealing(MatMove["Talk"], frozen=True):
    """An action that concerns another nation."""

    @classmethod
    def candidates(cls, state: Assembly, ask: "Talk") -> list[Self]:
        return [cls(word) for word in state.words()]

    def objection(self, state: Assembly, ask: "Talk") -> str:
        is_other = self.word in state.words() and self.seat(state) != ask.seat
        return "" if is_other else "Name another nation at the table."


class Trade(Dealing, frozen=True):
    form = "trade {word}"
    button = "Offer {name} a trade or a gift"
    told = "began an offer to {name}"

    def play(self, state: Assembly, ask: "Talk") -> Steps:
        state.offer = Offer(ask.seat, self.seat(state))
        return (Bargain(ask.seat), AfterBargain(ask.seat, ask.actions, ask.may_withdraw))


class Raid(Dealing, frozen=True):
    form = "raid {word}"
    button = "Raid {name}: 2 Military for one card, taken blind"
    told = "raided {name}, leaving a Military"

    def objection(self, state: Assembly, ask: "Talk") -> str:
        if reason := super().objection(state, ask):
            return reason
        if state.nations[ask.seat].hand.cards.count(MILITARY) < RAID_COST:
            return f"A raid takes {RAID_COST} Military."
        if state.window == "talks" and state.is_under("arms-treaty"):
            return "The Arms Treaty forbids raids until a proposal has been made."
        target = self.seat(state)
        if target not in state.neighbours(ask.seat) and not state.is_under("open-borders"):
            return "You can raid only the nations that sit next to you."
        return "" if state.nations[target].hand.cards else f"{state.name(target)} has no cards."

    def play(self, state: Assembly, ask: "Talk") -> Steps:
        return (*begin_raid(state, ask.seat, self.seat(state)), *ask.after_action())

    @classmethod
    def attempts(cls, state: Assembly, ask: "Talk", piece: object, at: object) -> list[Self]:
        if isinstance(piece, HandCard) and piece.seat != ask.seat:
            return [cls(state.word(piece.seat))]
        if isinstance(piece, NationMat) and piece.word != state.word(ask.seat):
            return [cls(piece.word)]
        return []

    def reason(self, state: Assembly, ask: "Talk") -> str:
        cards = counted(len(state.nations[self.seat(state)].hand.cards), "card")
        return (
            f"It takes a card at random from {state.name(self.seat(state))}, which holds {cards}."
        )


class ChangeSeats(Dealing, frozen=True):
    form = "swap {word}"
    button = "Ask {name} to change seats"
    told = "asked {name} to change seats"

    def play(self, state: Assembly, ask: "Talk") -> Steps:
        return (Consent(self.seat(state), ask.seat), *ask.after_action())


class UntimelyDealing(MatMove[Question], frozen=True):
    """Never legal. It lets other questions say when a dealing is allowed."""

    form = "{verb} {word}"
    verb: Literal["trade", "raid", "swap"] = "trade"

    @classmethod
    def candidates(cls, state: Assembly, ask: Question) -> list[Self]:
        return []

    def objection(self, state: Assembly, ask: Question) -> str:
        return "Trades, raids and changes of seat wait until a timer runs."


class Want(NationsMove["Talk"], frozen=True):
    form = "want {kind}"
    kind: Kind

    def objection(self, state: Assembly, ask: "Talk") -> str:
        is_said = self.kind == state.nations[ask.seat].want
        return f"You have already said that you want {title(self.kind)}." if is_said else ""

    def play(self, state: Assembly, ask: "Talk") -> Steps:
        state.nations[ask.seat].want = self.kind
        return ask.after_action()

    def gesture(self, state: Assembly, ask: "Talk") -> Touch:
        """Of the least covered card of the kind, or else of one's own mat."""
        for space in reversed(dict.fromkeys([*state.fates, *state.face_up()])):
            if state.board[space] == self.kind:
                return Touch(FaceUpCard(space))
        return Touch(NationMat(state.word(ask.seat)))

    @classmethod
    def attempts(cls, state: Assembly, ask: "Talk", piece: object, at: object) -> list[Self]:
        return [cls(state.board[piece.space])] if isinstance(piece, FaceUpCard) else []

    def label(self, state: Assembly, ask: "Talk") -> str:
        return f"Say that you want {title(self.kind)}"

    def tell(self, state: Assembly, ask: "Talk") -> str:
        return f"asked for {title(self.kind)} in return for a vote"

    def reason(self, state: Assembly, ask: "Talk") -> str:
        return why_take(state, ask.seat, self.kind)


class Promise(NationsMove["Talk"], frozen=True):
    form = "promise {side}"
    side: Side

    def objection(self, state: Assembly, ask: "Talk") -> str:
        promise = state.nations[ask.seat].promise
        return promise and f"You have promised {title(promise)}, though you need not keep to it."

    def play(self, state: Assembly, ask: "Talk") -> Steps:
        state.nations[ask.seat].promise = self.side
        return ask.after_action()

    def gesture(self, state: Assembly, ask: "Talk") -> Touch:
        return Touch(Post(self.side))

    @classmethod
    def attempts(cls, state: Assembly, ask: "Talk", piece: object, at: object) -> list[Self]:
        return [cls(side) for side in sides_touched(state, piece)]

    def label(self, state: Assembly, ask: "Talk") -> str:
        return f"Promise to vote {title(self.side)}"

    def tell(self, state: Assembly, ask: "Talk") -> str:
        return f"promised to vote {title(self.side)}"

    def reason(self, state: Assembly, ask: "Talk") -> str:
        return why_vote(state, ask.seat, self.side)


class Talk(Choose[Assembly], frozen=True):
    kinds = (Pass, Trade, Raid, ChangeSeats, Want, Promise)
    actions: int
    may_withdraw: bool = True
    """Whether an offer can be cancelled without costing the action. Once, so that turns end."""

    def prompt(self, state: Assembly) -> str:
        actions = "one action" if self.actions == 1 else f"up to {self.actions} actions"
        return f"{occasion(state)}. Take {actions}: {HOW_TO_ACT}."

    def moves(self, state: Assembly) -> list[str]:
        """The dealings are listed nation by nation, not kind by kind."""
        dealings = (kind(word) for word in state.words() for kind in (Trade, Raid, ChangeSeats))
        moves = (Pass(), *dealings, *map(Want, KINDS), *map(Promise, SIDES))
        return [str(move) for move in moves if not move.objection(state, self)]

    def usage(self, state: Assembly, move: str) -> str:
        return "While the timer runs you may trade, raid, swap, want, promise or pass."

    def after_action(self) -> Steps:
        return (structs.replace(self, actions=self.actions - 1),) if self.actions > 1 else ()


class AfterBargain(Action[Assembly], frozen=True):
    seat: int
    actions: int
    may_withdraw: bool

    def run(self, state: Assembly) -> Steps:
        is_free = self.may_withdraw and not state.is_offer_made
        state.offer, state.is_offer_made = None, False
        if is_free:
            return (Talk(self.seat, self.actions, may_withdraw=False),)
        return (Talk(self.seat, self.actions - 1, self.may_withdraw),) if self.actions > 1 else ()
