"""Kinds of move, learnt from how any game writes its moves.

A kind is a first word, such as "buy", with any words that have to follow it, as in "buy hover".
A game may name others, in `Game.named_kinds`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tabletop.rules import forms
from tabletop.rules.game import Game, kinds_of
from tabletop.rules.moves import Move
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, Question

_FREE_TEXT = re.compile(r'"[^"]*"')
_WORD = re.compile(r"[^\s,;]+")
_PLACE = re.compile(r"(\d?[a-z]\d{1,2}[-x]?)+|-?\d*\.\d+")  # as b2, 3c5 and e2-e4, or a measure
_NUMBER = re.compile(r"-?\d+")
_HOLDS_A_THING = re.compile("card|part|faction|role|item")
_MOST_REMEMBERED = 1 << 15


class Wording(NamedTuple):
    words: tuple[str, ...]
    kinds: frozenset[str]
    """Its first word, and that with each thing that it names. Places are not things."""


def words_in(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_FREE_TEXT.sub("", text).lower()))


@lru_cache(maxsize=_MOST_REMEMBERED)
def wording_of_text(text: str) -> Wording:
    return _wording(words_in(text), frozenset())


def _wording(words: tuple[str, ...], things: frozenset[str]) -> Wording:
    if not words or _PLACE.fullmatch(words[0]) or _NUMBER.fullmatch(words[0]):
        words = ("play", *words)
    verb, *rest = words
    named = (f"{verb} {word}" for word in rest if word in things or not _PLACE.fullmatch(word))
    return Wording(words, frozenset((verb, *named)))


def class_word(kind: type) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "-", kind.__name__).lower()


def _wording_of_move(game: Game[Any], move: Move[Any, Any], text: str) -> Wording:
    words = words_in(text)
    name = class_word(type(move))
    first, *rest = move.form.split()
    if "{" in first:
        words = (name, *words)
    elif _classes_by_verb(game)[first] > 1 and name != first and all("{" in w for w in rest):
        words = (*words, name)  # nothing else tells it from the other class
    fields = forms.words_of(move).items()
    things = (words_in(held) for field, held in fields if _HOLDS_A_THING.search(field))
    return _wording(words, frozenset().union(*things))


@cache
def _classes_by_verb(game: Game[Any]) -> Counter[str]:
    return Counter(kind.form.partition(" ")[0] for kind in kinds_of(game))


@cache
def _remembered(game: Game[Any], question: type[Question[Any]]) -> dict[str, Wording]:
    return {}


def wordings(game: Game[Any], ask: Ask[Any], moves: Sequence[str]) -> list[Wording]:
    known = _remembered(game, type(ask))
    try:
        return [known[move] for move in moves]
    except KeyError:
        if len(known) > _MOST_REMEMBERED:
            known.clear()
    for move in moves:
        if move not in known:
            parsed = ask.parse(move)
            is_typed = isinstance(parsed, Move)
            known[move] = (
                _wording_of_move(game, parsed, move) if is_typed else wording_of_text(move)
            )
    return [known[move] for move in moves]


def is_of_kind(words: Sequence[str], kind: Sequence[str]) -> bool:
    """Whether they begin alike, and the kind's other words follow in order."""
    rest = iter(words[1:])
    return words[0] == kind[0] and all(word in rest for word in kind[1:])


def moves_of_kind(
    kind: str, game: Game[Any], state: State, ask: Ask[Any], moves: Sequence[str]
) -> list[str]:
    if test := game.named_kinds.get(kind):
        return [move for move in moves if test(state, ask, move)]
    wanted = wording_of_text(kind).words
    worded = zip(moves, wordings(game, ask, moves), strict=True)
    return [move for move, wording in worded if is_of_kind(wording.words, wanted)]
