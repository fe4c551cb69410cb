"""Winning a game (R13, G11)."""

from tabletop.rules import Action, Steps

from .objectives import OBJECTIVES
from .state import GLORY_TO_WIN, OWN_LOSS, Battle


def is_decided(state: Battle, is_scoring: bool = False) -> bool:
    """Whether the game is won, perhaps at this very moment (R13, G11)."""
    for side in (state.active, 1 - state.active):
        army = state.armies[side]
        if state.winner is None and state.has_met(side, army.objective):
            state.winner, state.cause = side, f"objective: {OBJECTIVES[army.objective].title}"
        elif state.winner is None and army.glory >= GLORY_TO_WIN:
            is_own_loss = not is_scoring and state.paid_for_loss(side) == side
            state.winner = side
            state.cause = OWN_LOSS if is_own_loss else f"reaching {GLORY_TO_WIN} glory"
    return state.winner is not None


def count_glory(state: Battle, cause: str) -> None:
    first, second = state.first, 1 - state.first
    is_ahead = state.armies[first].glory > state.armies[second].glory
    state.winner, state.cause = first if is_ahead else second, cause


class Onward(Action[Battle], frozen=True):
    """The next part of an action, which is dropped if the game has been won meanwhile."""

    def go(self, state: Battle) -> Steps:
        raise NotImplementedError

    def run(self, state: Battle) -> Steps:
        return () if is_decided(state) else self.go(state)
