"""Questions that offer several kinds of move, each of which states its own rules once."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar

from tabletop.rules import OpenAsk, Roll, Steps, listed

from .parts import PARTS
from .state import Bout

CELL = "([a-j](?:10|[1-9]))"
PART = f"({'|'.join(PARTS)})"

Words = Sequence[str]


class Deed:
    """A kind of move by the active seat. The groups of its `form` are the move's words."""

    form: str
    example: str

    def tries(self, state: Bout) -> Iterable[str]:
        """Moves among which are all the legal ones."""
        return [self.example]

    def objection(self, state: Bout, words: Words) -> str:
        return ""

    def label(self, state: Bout, words: Words) -> str:
        raise NotImplementedError

    def do(self, state: Bout, words: Words) -> Steps:
        raise NotImplementedError

    def words(self, move: str) -> Words | None:
        found = re.fullmatch(self.form, move)
        return found.groups() if found else None

    def moves(self, state: Bout) -> list[str]:
        return [m for m in self.tries(state) if not self.objection(state, self.words(m) or ())]


class Choose(OpenAsk[Bout], frozen=True):
    deeds: ClassVar[tuple[Deed, ...]]

    def moves(self, state: Bout) -> list[str]:
        return [move for deed in self.deeds for move in deed.moves(state)]

    def label(self, state: Bout, move: str) -> str:
        deed, words = self._meant(move)[0]
        return deed.label(state, words)

    def play(self, state: Bout, move: str) -> Steps:
        deed, words = self._meant(move)[0]
        return deed.do(state, words)

    def why_not(self, state: Bout, move: str) -> str:
        for deed, words in self._meant(move):
            return deed.objection(state, words)
        return f"Give a move such as {listed((deed.example for deed in self.deeds), 'or')}."

    def _meant(self, move: str) -> list[tuple[Deed, Words]]:
        return [(deed, words) for deed in self.deeds if (words := deed.words(move)) is not None]


class OneDie(Roll[Bout], frozen=True):
    def shows(self, state: Bout, face: int) -> Steps:
        raise NotImplementedError

    def rolled(self, state: Bout, faces: list[int]) -> Steps:
        state.dice.throw(faces)
        return self.shows(state, faces[0])
