"""A position to try moves on: the rules alone, with no checks, record or physics."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tabletop.match.flow import advance
from tabletop.match.positions import Stack, freeze, thaw
from tabletop.rules.game import Game
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, Chance, Question


class Trial:
    __slots__ = ("game", "state", "steps")

    def __init__(self, game: Game[Any], state: State, steps: Stack) -> None:
        self.game = game
        self.state = state
        self.steps = steps

    def copy(self) -> "Trial":
        return Trial(self.game, thaw(self.game, freeze(self.state)), self.steps)

    def moves(self, ask: Ask[Any]) -> Sequence[str]:
        return ask.moves(self.state) or (ask.last_resort,)

    def play(self, question: Question[Any], move: str) -> None:
        self.steps = steps = (*question.play(self.state, move), *self.steps[1:])
        if steps and not isinstance(steps[0], Question):
            self.steps = advance(self.state, steps, None)[0]

    def roll(self, chance: Chance[Any], rng: Random) -> str:
        weights = chance.weights(self.state)
        [outcome] = rng.choices(list(weights), list(weights.values()))
        self.play(chance, outcome)
        return outcome
