"""A position to try moves on: the rules alone, with no checks, record or physics."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from tabletop.match.flow import advance
from tabletop.match.positions import Stack, freeze, thaw
from tabletop.rules.game import Game
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, Chance, Question


class TrialPosition:
    __slots__ = ("game", "state", "steps")

    def __init__(self, game: Game[Any], state: State, steps: Stack) -> None:
        self.game = game
        self.state = state
        self.steps = steps

    def copy(self) -> "TrialPosition":
        return TrialPosition(self.game, thaw(self.game, freeze(self.state)), self.steps)

    def imagined(self, rng: Random) -> "TrialPosition":
        """A copy with its hidden facts made up."""
        trial = self.copy()
        trial.state.imagine(rng)
        return trial

    def moves(self, ask: Ask[Any]) -> Sequence[str]:
        return ask.moves(self.state) or (ask.last_resort,)

    def ranked(self, moves: Sequence[str], plans: bool = False) -> list[str]:
        """Best first by the game's rating, if it has one, and without those that it rules out."""
        ask, rate = self.steps[0], self.game.plan_moves if plans else self.game.rate_moves
        if not rate or len(moves) == 1:
            return list(moves)
        assert isinstance(ask, Ask)
        worths = dict(zip(moves, rate(self.state, ask, moves), strict=True))
        ranked = sorted(moves, key=worths.__getitem__, reverse=True)
        return [move for move in ranked if worths[move] > -math.inf] or ranked

    def play(self, question: Question[Any], move: str) -> None:
        self.steps = steps = (*question.play(self.state, move), *self.steps[1:])
        if steps and not isinstance(steps[0], Question):
            self.steps = advance(self.state, steps, None)[0]

    def roll(self, chance: Chance[Any], rng: Random) -> str:
        weights = chance.weights(self.state)
        [outcome] = rng.choices(list(weights), list(weights.values()))
        self.play(chance, outcome)
        return outcome
