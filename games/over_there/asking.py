"""What this game's steps have in common."""

from typing import ClassVar

from tabletop.rules import Action, Ask, Steps

from .field import FIELD, NAMES
from .objectives import OBJECTIVES
from .state import GLORY_TO_WIN, Battle

DONE = "done"
AUTO = "auto"


def cells_in(move: str) -> list[int]:
    return [cell for word in move.split() if (cell := FIELD.named(word)) is not None]


def card_in(move: str) -> int | None:
    """The number that follows the verb, if one does."""
    word = "".join(move.split()[1:2])
    return int(word) if word.isascii() and word.isdigit() else None


def is_decided(state: Battle) -> bool:
    """Whether the game is won, perhaps at this very moment (R13, G11)."""
    for side in (state.active, 1 - state.active):
        army = state.armies[side]
        if state.winner is None and state.has_met(side, army.objective):
            state.winner, state.cause = side, f"objective: {OBJECTIVES[army.objective].title}"
        elif state.winner is None and army.glory >= GLORY_TO_WIN:
            state.winner, state.cause = side, f"reaching {GLORY_TO_WIN} glory"
    return state.winner is not None


class Onward(Action[Battle], frozen=True):
    """The next part of an action, which is dropped if the game has been won meanwhile."""

    def go(self, state: Battle) -> Steps:
        raise NotImplementedError

    def run(self, state: Battle) -> Steps:
        return () if is_decided(state) else self.go(state)


class Pick(Ask[Battle], frozen=True):
    """Asks for a space, as in `dig c4`."""

    verb: ClassVar[str]
    caption: ClassVar[str]
    """With {} for the space."""
    rule: ClassVar[str]
    """Why other spaces will not do."""
    way_out: ClassVar[dict[str, str]] = {}
    """A move that picks nothing, and its label."""

    def cells(self, state: Battle) -> list[int]:
        raise NotImplementedError

    def picked(self, state: Battle, cell: int) -> Steps:
        raise NotImplementedError

    def declined(self, state: Battle) -> Steps:
        return ()

    def moves(self, state: Battle) -> list[str]:
        return [*(f"{self.verb} {NAMES[cell]}" for cell in self.cells(state)), *self.way_out]

    def label(self, state: Battle, move: str) -> str:
        return self.way_out.get(move) or self.caption.format(move.split()[1])

    def play(self, state: Battle, move: str) -> Steps:
        if move in self.way_out:
            return self.declined(state)
        return self.picked(state, cells_in(move)[0])

    def why_not(self, state: Battle, move: str) -> str:
        if move.startswith(f"{self.verb} ") and len(cells_in(move)) == len(move.split()) - 1 == 1:
            return self.rule
        return f"Name a space, as in {self.moves(state)[0]}."
