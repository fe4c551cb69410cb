"""A round from its first card to its last vote, and what the Global Shifts do to it (R4, G9)."""

from typing import Self

from tabletop import rules
from tabletop.rules import SILENT, Action, Choose, OpenAsk, Steps, Tell, Touch, who

from .components import KINDS, MILITARY, MONEY, SPACES, title
from .end import Reckon
from .keys import FaceUpCard
from .questions import A, NationsMove, Question
from .state import MOST_BARREN_ROUNDS, Assembly
from .timers import Window
from .voting import Session

COUNTS_AS = 8
"""A big table turns up fewer cards, or the deck would run out before The Floor had come back up."""

_SWING = 2  # cards, in a Boom or a Recession
_BLIGHTS = {"drought": "food", "wildfire": "timber"}


def cards_a_round(state: Assembly) -> int:
    """Before any Global Shift."""
    return min(len(state.nations), COUNTS_AS) + state.variant.extra_cards


class Round(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        state.round += 1
        state.failures = 0
        return (
            Tell.heading(f"Round {state.round}"),
            Tell(f"{who(state.floor)} took The Floor."),
            *([MakeRoom(state.floor)] if all(state.board) else []),
            TurnUp(cards_a_round(state) - _SWING * state.is_under("recession")),
            *map(ApplyShift, state.world.active_shifts()),
            Window("talks"),
            Session(),
            EndRound(),
        )


class EndRound(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        for nation in state.nations:
            nation.want, nation.promise, nation.rebuffs = "", "", []
        is_over = not state.deck_size or state.barren_rounds >= MOST_BARREN_ROUNDS
        return (Reckon() if is_over else Round(),)


class Draw(rules.Draw[Assembly, str], frozen=True):
    """A card off the deck. Saved games list this class by its name."""

    def take(self, state: Assembly, kind: str) -> None:
        raise NotImplementedError

    def source(self, state: Assembly) -> dict[str, int]:
        return state.deck

    def drawn(self, state: Assembly, card: str) -> Steps:
        state.deck_size -= 1
        self.take(state, card)
        return ()

    def why_not(self, state: Assembly, move: str) -> str:
        return f"A card comes from the deck: {', '.join(self.weights(state))}."

    def title(self, state: Assembly, card: str) -> str:
        return title(card)


class Turn(Draw, frozen=True):
    verb = "turn"
    told = "The cards turned up were {cards}."

    def take(self, state: Assembly, kind: str) -> None:
        state.board[state.board.index("")] = kind

    def reveals(self, state: Assembly, move: str) -> bool:
        return True


class TurnUp(Action[Assembly], frozen=True):
    count: int

    def run(self, state: Assembly) -> Steps:
        return [Turn()] * min(self.count, state.board.count(""), state.deck_size)


class ApplyShift(Action[Assembly], frozen=True):
    shift: str

    def run(self, state: Assembly) -> Steps:
        board, floor = state.board, state.floor
        match self.shift:
            case "boom":
                return (TurnUp(_SWING),)
            case "drought" | "wildfire" if (kind := _BLIGHTS[self.shift]) in board:
                state.discards.append(state.lift(board.index(kind)))
                return (Tell(f"{title(self.shift)}: one {title(kind)} was discarded."),)
            case "corruption" if MONEY in board:
                state.award(state.lift(board.index(MONEY)), floor)
                return (Tell(f"Corruption: {who(floor)} took one Money."),)
            case "foreign-aid" if any(board):
                sizes = [len(nation.hand.cards) for nation in state.nations]
                if sizes.count(min(sizes)) == 1:
                    return Aid(floor, sizes.index(min(sizes))).unless_forced(state)
            case "militarization" if any(board):
                return _search_for_military(state)
        return ()


def _search_for_military(state: Assembly) -> Steps:
    if state.deck[MILITARY]:
        state.fetched = state.draw(MILITARY)
        return Militarize(state.floor).unless_forced(state)
    # A vain search tells everyone how many are in hands.
    state.surfaced[MILITARY] = sum(hand[MILITARY] for hand in state.hands())
    for hand in (nation.hand for nation in state.nations):
        hand.dealt = [kind for kind in hand.dealt if kind != MILITARY]
    return (Tell("Militarization: the deck had no Military left."),)


class PickFaceUp(NationsMove[A], frozen=True):
    """Names a kind of face-up card, and takes the first of them off the board."""

    kind: str

    @classmethod
    def candidates(cls, state: Assembly, ask: A) -> list[Self]:
        return [cls(kind) for kind in KINDS if kind in state.board]

    def lift(self, state: Assembly) -> str:
        return state.lift(state.board.index(self.kind))

    def gesture(self, state: Assembly, ask: A) -> Touch:
        return Touch(FaceUpCard(state.board.index(self.kind)))

    @classmethod
    def attempts(cls, state: Assembly, ask: A, piece: object, at: object) -> list[Self]:
        return [cls(state.board[piece.space])] if isinstance(piece, FaceUpCard) else []

    def label(self, state: Assembly, ask: A) -> str:
        return title(str(self))


class PickCard(Choose[Assembly], OpenAsk[Assembly], frozen=True):
    """The Floor chooses a kind of face-up card."""

    def usage(self, state: Assembly, move: str) -> str:
        return f"Choose one of the face-up cards: {', '.join(self.moves(state))}."


class DiscardForRoom(PickFaceUp[Question], frozen=True):
    form = "discard {kind}"
    told = SILENT

    def play(self, state: Assembly, ask: Question) -> Steps:
        state.discards.append(self.lift(state))
        return (Tell(f"{who(ask.seat)} discarded one {title(self.kind)} to make room."),)


class MakeRoom(PickCard, frozen=True):
    kinds = (DiscardForRoom,)

    def prompt(self, state: Assembly) -> str:
        return f"All {SPACES} spaces are full. Touch a card to discard, so that a new one can come."


class ReplaceWithMilitary(PickFaceUp[Question], frozen=True):
    form = "replace {kind}"
    told = SILENT

    def play(self, state: Assembly, ask: Question) -> Steps:
        state.discards.append(self.kind)
        state.board[state.board.index(self.kind)] = state.fetched
        state.fetched = ""
        swap = f"swapped one {title(self.kind)} for a Military"
        return (Tell(f"Militarization: {who(ask.seat)} {swap}."),)


class Militarize(PickCard, frozen=True):
    kinds = (ReplaceWithMilitary,)

    def prompt(self, state: Assembly) -> str:
        return "Militarization: touch the card that is to give way to a Military."


class SendAid(PickFaceUp["Aid"], frozen=True):
    form = "send {kind}"
    told = SILENT

    def play(self, state: Assembly, ask: "Aid") -> Steps:
        state.award(self.lift(state), ask.to)
        return (Tell(f"Foreign Aid: {who(ask.to)} received one {title(self.kind)}."),)


class Aid(PickCard, frozen=True):
    kinds = (SendAid,)
    to: int

    def prompt(self, state: Assembly) -> str:
        return f"Foreign Aid: {state.called(self.to)} has the fewest cards. Touch one to send it."
