"""A round from its first card to its last vote, and what the Global Shifts do to it."""

from typing import ClassVar

from tabletop.rules import Action, Chance, OpenAsk, Steps, Tell

from .aftermath import Reckon
from .box import KINDS, MILITARY, MONEY, SPACES, title
from .proposals import Session
from .state import MOST_BARREN_ROUNDS, Assembly
from .talks import Window

_SWING = 2  # cards, in a Boom or a Recession
_BLIGHTS = {"drought": "food", "wildfire": "timber"}


class Round(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        state.round += 1
        state.failures = 0
        count = len(state.nations) + state.variant.extra_cards
        return (
            Tell(f"Round {state.round}: {state.name(state.floor)} has The Floor."),
            *([MakeRoom(state.floor)] if all(state.board) else []),
            TurnUp(count - _SWING * state.is_under("recession")),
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


class Draw(Chance[Assembly], frozen=True):
    verb: ClassVar[str]

    def take(self, state: Assembly, kind: str) -> None:
        raise NotImplementedError

    def weights(self, state: Assembly) -> dict[str, float]:
        return {f"{self.verb} {kind}": count for kind, count in state.deck.items() if count}

    def play(self, state: Assembly, move: str) -> Steps:
        self.take(state, state.draw(move.split()[1]))
        return ()

    def why_not(self, state: Assembly, move: str) -> str:
        return f"A card comes from the deck: {', '.join(self.weights(state))}."


class Turn(Draw, frozen=True):
    verb = "turn"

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
                return (Tell(f"{title(self.shift)}: one {title(kind)} is discarded."),)
            case "corruption" if MONEY in board:
                state.award(state.lift(board.index(MONEY)), floor)
                return (Tell(f"Corruption: {state.name(floor)} takes one Money."),)
            case "foreign-aid" if any(board):
                sizes = [len(nation.hand.cards) for nation in state.nations]
                if sizes.count(min(sizes)) == 1:
                    return Aid(floor, sizes.index(min(sizes))).if_in_doubt(state)
            case "militarization" if any(board):
                return _search_for_military(state)
        return ()


def _search_for_military(state: Assembly) -> Steps:
    if state.deck[MILITARY]:
        state.fetched = state.draw(MILITARY)
        return Militarize(state.floor).if_in_doubt(state)
    # A vain search tells everyone how many are in hands.
    state.surfaced[MILITARY] = sum(hand[MILITARY] for hand in state.hands())
    for hand in (nation.hand for nation in state.nations):
        hand.dealt = [kind for kind in hand.dealt if kind != MILITARY]
    return (Tell("Militarization: the deck has no Military left."),)


class PickCard(OpenAsk[Assembly], frozen=True):
    """The Floor chooses a kind of face-up card."""

    verb: ClassVar[str]

    def use(self, state: Assembly, space: int) -> str:
        """Says what became of the card."""
        raise NotImplementedError

    def if_in_doubt(self, state: Assembly) -> Steps:
        first, *others = self.moves(state)
        return (self,) if others else self.play(state, first)

    def moves(self, state: Assembly) -> list[str]:
        return [f"{self.verb} {kind}" for kind in KINDS if kind in state.board]

    def label(self, state: Assembly, move: str) -> str:
        return title(move)

    def play(self, state: Assembly, move: str) -> Steps:
        return (Tell(self.use(state, state.board.index(move.split()[1]))),)

    def why_not(self, state: Assembly, move: str) -> str:
        return f"Choose one of the face-up cards: {', '.join(self.moves(state))}."


class MakeRoom(PickCard, frozen=True):
    verb = "discard"

    def prompt(self, state: Assembly) -> str:
        return f"All {SPACES} spaces are full. Touch a card to discard, so that a new one can come."

    def use(self, state: Assembly, space: int) -> str:
        state.discards.append(kind := state.lift(space))
        return f"{state.name(self.seat)} discards one {title(kind)} to make room."


class Militarize(PickCard, frozen=True):
    verb = "replace"

    def prompt(self, state: Assembly) -> str:
        return "Militarization: touch the card that is to give way to a Military."

    def use(self, state: Assembly, space: int) -> str:
        state.discards.append(kind := state.lift(space))
        state.board[space], state.fetched = state.fetched, ""
        return f"Militarization: {state.name(self.seat)} swaps one {title(kind)} for a Military."


class Aid(PickCard, frozen=True):
    to: int
    verb = "send"

    def prompt(self, state: Assembly) -> str:
        return f"Foreign Aid: {state.name(self.to)} has the fewest cards. Touch one to send it."

    def use(self, state: Assembly, space: int) -> str:
        state.award(kind := state.lift(space), self.to)
        return f"Foreign Aid: {state.name(self.to)} receives one {title(kind)}."
