"""Arranging a forest by hand, with its ponds filling as the trees go in."""

from collections.abc import Iterable
from typing import Self

from msgspec import structs

from tabletop.rules import Choose, Move, Setup, Steps, Touch

from .components import Size
from .forests import LEAST_WATER, MOST_TREES, Forest, Planting, holds_water
from .keys import BOARD, Site, TreeKey
from .setup import fill, with_ponds
from .state import Beaverdam, BeaverdamOptions, Tree


class Plant(Move[Beaverdam, "Arrange"], frozen=True):
    form = "plant {hole}"
    told = "planted a tree at {hole}"
    hole: str

    @classmethod
    def candidates(cls, state: Beaverdam, ask: "Arrange") -> Iterable[Self]:
        return map(cls, state.board.holes)

    def objection(self, state: Beaverdam, ask: "Arrange") -> str:
        if self.hole not in state.board.holes:
            return "The forest's holes run from a1 to r6."
        if self.hole in (growing := state.growing()):
            return f"A tree stands in {self.hole} already."
        return f"A forest has at most {MOST_TREES} trees." if len(growing) >= MOST_TREES else ""

    def play(self, state: Beaverdam, ask: "Arrange") -> Steps:
        spare = next((n for n, tree in enumerate(state.trees) if tree.use != "growing"), MOST_TREES)
        state.trees[spare : spare + 1] = [Tree(ask.size, self.hole)]
        return _refilled(state, ask)

    def gesture(self, state: Beaverdam, ask: "Arrange") -> Touch:
        return Touch(BOARD, Site(None, state.board.holes[self.hole]))

    def label(self, state: Beaverdam, ask: "Arrange") -> str:
        return f"Plant a {ask.size} tree at {self.hole}"


class Fell(Move[Beaverdam, "Arrange"], frozen=True):
    form = "fell {hole}"
    button = "Take away the tree at {hole}"
    told = "took away the tree at {hole}"
    rule = "There is no tree there."
    hole: str

    @classmethod
    def candidates(cls, state: Beaverdam, ask: "Arrange") -> Iterable[Self]:
        return map(cls, state.growing())

    def play(self, state: Beaverdam, ask: "Arrange") -> Steps:
        state.trees[state.growing()[self.hole]].use = "discarded"
        return _refilled(state, ask)

    def gesture(self, state: Beaverdam, ask: "Arrange") -> Touch:
        return Touch(TreeKey(state.growing()[self.hole]))


class TakeUp(Move[Beaverdam, "Arrange"], frozen=True):
    form = "use {size}"
    button = "Plant {size} trees"
    told = "took up the {size} trees"
    size: Size

    def objection(self, state: Beaverdam, ask: "Arrange") -> str:
        return f"You are planting {self.size} trees already." if self.size == ask.size else ""

    def play(self, state: Beaverdam, ask: "Arrange") -> Steps:
        return [structs.replace(ask, size=self.size)]


class FellAll(Move[Beaverdam, "Arrange"], frozen=True):
    form = "clear"
    button = "Clear the board"
    told = "cleared the board"

    def objection(self, state: Beaverdam, ask: "Arrange") -> str:
        return "" if state.growing() else "The board is bare already."

    def play(self, state: Beaverdam, ask: "Arrange") -> Steps:
        state.trees = []
        return _refilled(state, ask)


class Finish(Move[Beaverdam, "Arrange"], frozen=True):
    form = "done"
    button = "Done"
    told = "finished the forest"

    def objection(self, state: Beaverdam, ask: "Arrange") -> str:
        too_dry = f"The ponds have to hold at least {LEAST_WATER} of the largest marbles."
        return "" if holds_water(_planting(state)) else too_dry

    def play(self, state: Beaverdam, ask: "Arrange") -> Steps:
        return []


class Arrange(Choose[Beaverdam], frozen=True):
    kinds = (Plant, Fell, TakeUp, FellAll, Finish)
    seed: int
    size: Size = "small"

    def prompt(self, state: Beaverdam) -> str:
        return (
            f"Click a hole to plant a {self.size} tree, or a tree to take it away. "
            f"The ponds hold {state.marbles} of {state.options.marbles} marbles."
        )


def arrange(setup: Setup[BeaverdamOptions]) -> tuple[Beaverdam, Steps]:
    return with_ponds(setup), [Arrange(0, setup.seed)]


def forest_of(state: Beaverdam) -> Forest:
    return Forest.of(_planting(state))


def _planting(state: Beaverdam) -> Planting:
    return {hole: state.trees[tree].size for hole, tree in state.growing().items()}


def _refilled(state: Beaverdam, ask: Arrange) -> Steps:
    fill(state, ask.seed)
    return [ask]
