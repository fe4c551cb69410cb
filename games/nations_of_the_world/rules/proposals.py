"""The Floor gives every face-up card a fate (R5, G5)."""

from collections.abc import Iterable
from typing import Literal, Self

from tabletop.rules import SILENT, Carry, Choose, OpenAsk, Steps, Tell, Touch, who

from .components import title, worded
from .keys import CORNER, FaceUpCard, Space
from .questions import NationsMove, Question
from .reasons import why_take
from .state import Assembly, Fate
from .talks import UntimelyDealing

RECALLS = 3
_ALL_DECIDED = "Every card has its fate, so propose, or recall a card."
Disposal = Literal["discard", "keep", "tear"]
DISPOSALS: tuple[Disposal, ...] = ("discard", "keep", "tear")


def undecided(state: Assembly) -> list[int]:
    return [space for space in state.face_up() if space not in state.fates]


def shares(state: Assembly) -> dict[Fate, list[str]]:
    """The cards that the proposal gives to each fate."""
    cards: dict[Fate, list[str]] = {}
    for space, fate in state.fates.items():
        cards.setdefault(fate, []).append(state.board[space])
    return cards


class GiveFate(NationsMove["Draft"], frozen=True):
    """Drags one card to a mat or a box."""

    told = SILENT
    space: Space

    def fate(self, state: Assembly) -> Fate:
        raise NotImplementedError

    def objection(self, state: Assembly, ask: "Draft") -> str:
        if self.space not in state.fates:
            return ""
        return ask.against_recall() or "That card has its fate. Recall it to give it another."

    def play(self, state: Assembly, ask: "Draft") -> Steps:
        fate = state.fates[self.space] = self.fate(state)
        return (Tear(ask.seat, self.space), ask) if fate == "tear" else (ask,)

    def gesture(self, state: Assembly, ask: "Draft") -> Carry:
        return Carry(FaceUpCard(self.space), self.fate(state))

    def label(self, state: Assembly, ask: "Draft") -> str:
        return f"{title(state.board[self.space])} {state.describe_fate(self.fate(state))}"


class Award(GiveFate, frozen=True):
    form = "award {space} {word}"
    word: str

    @classmethod
    def candidates(cls, state: Assembly, ask: "Draft") -> list[Self]:
        words = state.words()
        return [cls(space, word) for space in undecided(state) for word in words]

    def fate(self, state: Assembly) -> int:
        return state.seat_of(self.word)

    def reason(self, state: Assembly, ask: "Draft") -> str:
        seat, kind = state.seat_of(self.word), state.board[self.space]
        if seat == ask.seat:
            return why_take(state, seat, kind)
        nation = state.nations[seat]
        asked = f"asked for {title(kind)}, and " if nation.want == kind else ""
        return (
            f"{state.name(seat)} {asked}has {state.influence(seat)} "
            f"of the {state.majority} votes that you need."
        )


def rewards_another(state: Assembly, ask: Question, move: str) -> bool:
    """Whether a move bids for another nation's vote, for playtests."""
    return move.startswith("award ") and move.split()[-1] != state.word(ask.seat)


class Dispose(GiveFate, frozen=True):
    form = "{disposal} {space}"
    disposal: Disposal

    @classmethod
    def candidates(cls, state: Assembly, ask: "Draft") -> list[Self]:
        return [cls(space, disposal) for space in undecided(state) for disposal in DISPOSALS]

    def fate(self, state: Assembly) -> Fate:
        return self.disposal


def move_for(state: Assembly, space: int, fate: Fate) -> GiveFate:
    return Award(space, state.word(fate)) if isinstance(fate, int) else Dispose(space, fate)


class DisposeOfRest(NationsMove["Draft"], frozen=True):
    form = "{disposal} rest"
    told = SILENT
    disposal: Literal["discard", "keep"]

    def objection(self, state: Assembly, ask: "Draft") -> str:
        return "" if undecided(state) else _ALL_DECIDED

    def play(self, state: Assembly, ask: "Draft") -> Steps:
        state.fates |= dict.fromkeys(undecided(state), self.disposal)
        return (ask,)

    def label(self, state: Assembly, ask: "Draft") -> str:
        return "Keep the rest for next round" if self.disposal == "keep" else "Discard the rest"


class PutToNations(NationsMove[Question], frozen=True):
    form = "propose"
    button = "Put it to the nations"
    told = SILENT

    def objection(self, state: Assembly, ask: Question) -> str:
        return "Every face-up card needs a fate first." if undecided(state) else ""

    def play(self, state: Assembly, ask: Question) -> Steps:
        state.ballots = {}
        parts = (
            f"{worded(cards)} to {who(fate)}"
            if isinstance(fate, int)
            else f"{worded(cards)} {state.describe_fate(fate)}"
            for fate, cards in shares(state).items()
        )
        return (Tell.major(f"{who(ask.seat)} proposed: {'; '.join(parts)}."),)

    def reason(self, state: Assembly, ask: Question) -> str:
        named = {fate for fate in state.fates.values() if isinstance(fate, int)} | {ask.seat}
        if (votes := sum(map(state.influence, named))) < state.majority:
            return ""
        return f"You and those you reward have {votes} votes, and {state.majority} pass it."


class Recall(NationsMove["Draft"], frozen=True):
    form = "recall {space}"
    told = SILENT
    space: Space

    @classmethod
    def candidates(cls, state: Assembly, ask: "Draft") -> Iterable[Self]:
        return map(cls, state.fates)

    def objection(self, state: Assembly, ask: "Draft") -> str:
        return ask.against_recall() if self.space in state.fates else ""

    def play(self, state: Assembly, ask: "Draft") -> Steps:
        del state.fates[self.space]
        return (Draft(ask.seat, ask.recalls - 1),)

    def gesture(self, state: Assembly, ask: "Draft") -> Touch:
        return Touch(FaceUpCard(self.space), CORNER)

    @classmethod
    def attempts(cls, state: Assembly, ask: "Draft", piece: object, at: object) -> list[Self]:
        return [cls(space) for space in state.fates if piece == FaceUpCard(space)]

    def label(self, state: Assembly, ask: "Draft") -> str:
        return f"Take back this {title(state.board[self.space])}"


class Draft(Choose[Assembly], OpenAsk[Assembly], frozen=True):
    kinds = (Award, Dispose, DisposeOfRest, PutToNations, Recall, UntimelyDealing)
    recalls: int = RECALLS

    def prompt(self, state: Assembly) -> str:
        named = {fate for fate in state.fates.values() if isinstance(fate, int)} | {self.seat}
        votes = sum(map(state.influence, named))
        tally = f"You and those you reward have {votes} of the {state.majority} votes needed."
        if undecided(state):
            return (
                f"You have The Floor. Drag each card to a nation, or to a box on the board. {tally}"
            )
        return f"Every card has its fate. {tally}"

    def usage(self, state: Assembly, move: str) -> str:
        if not undecided(state):
            return _ALL_DECIDED
        example = move_for(state, undecided(state)[0], self.seat)
        return f"Give a face-up card a fate by its number, as in {example}."

    def against_recall(self) -> str:
        if self.recalls:
            return ""
        return f"You have already taken back {RECALLS} cards from this proposal."


class ConfirmTear(NationsMove[Question], frozen=True):
    form = "confirm"
    button = "Yes, tear it up"
    told = SILENT

    def play(self, state: Assembly, ask: Question) -> Steps:
        return ()


class SpareCard(NationsMove["Tear"], frozen=True):
    form = "spare"
    button = "No, only discard it"
    told = SILENT

    def play(self, state: Assembly, ask: "Tear") -> Steps:
        state.fates[ask.space] = "discard"
        return ()


class Tear(Choose[Assembly], OpenAsk[Assembly], frozen=True):
    kinds = (ConfirmTear, SpareCard)
    space: int

    def prompt(self, state: Assembly) -> str:
        kind = title(state.board[self.space])
        return f"If this passes, the {kind} is gone from every later game. Are you sure?"

    def usage(self, state: Assembly, move: str) -> str:
        return "Confirm that the card is to be torn up, or spare it."
