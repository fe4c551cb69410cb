"""What each seat was offered, and what it took, in one game."""

from collections import Counter
from typing import Any

from msgspec import Struct, field

from tabletop.bots import distances, kinds
from tabletop.match.positions import thaw
from tabletop.match.referee import Referee
from tabletop.rules.steps import Ask, Chance


class Choices(Struct):
    """One seat's. A kind counts only where the seat could have chosen a move of another."""

    offered: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    located: Counter[str] = field(default_factory=Counter)
    """The first words of its moves that named a cell."""
    openings: str = ""
    """The moves on offer at its first choice, a line each."""
    opening: str = ""
    dealt: set[str] = field(default_factory=set)
    held: set[str] = field(default_factory=set)

    def count(self, referee: Referee, ask: Ask[Any], moves: list[str], before: int) -> None:
        """Called once the move that followed position `before` has been made."""
        game, move = referee.game, referee.positions[before + 1].move
        if move not in moves:  # the last resort, after physics refused the rest
            return
        wordings = kinds.wordings(game, ask, moves)
        chosen = wordings[moves.index(move)]
        each = {wording.kinds for wording in wordings}
        forced = frozenset.intersection(*each)
        self.offered.update(frozenset.union(*each) - forced)
        self.taken.update(chosen.kinds - forced)
        if distances.cells_in(move):
            self.located[chosen.words[0]] += 1
        if game.named_kinds:
            state = thaw(game, referee.positions[before].state)
            state.hide_from(ask.seat)
            for name in game.named_kinds:
                if 0 < len(some := kinds.moves_of_kind(name, game, state, ask, moves)) < len(moves):
                    self.offered[name] += 1
                    self.taken.update([name] * (move in some))
        if not self.opening and len(texts := {" ".join(w.words) for w in wordings}) > 1:
            self.openings, self.opening = "\n".join(sorted(texts)), " ".join(chosen.words)


def count_gifts(referee: Referee, census: list[Choices]) -> None:
    """What chance gave each seat, and what the game says that it holds at the end."""
    for before, position in zip(referee.positions, referee.played(), strict=False):
        if not isinstance(draw := before.steps[0], Chance):
            continue
        told = position.secret.seats if position.secret else ()
        seat = told[0] if len(told) == 1 else getattr(draw, "seat", None)
        verb, *things = kinds.words_in(position.move) or ("",)
        if isinstance(seat, int) and 0 <= seat < len(census) and verb != "roll":
            census[seat].dealt.update([f"{verb} {thing}" for thing in things] or [verb])
    if holdings := referee.game.holdings:
        for seat, choices in enumerate(census):
            choices.held.update(holdings(referee.state, seat))


def verbs_by_seat(referee: Referee) -> list[Counter[str]]:
    counts = [Counter[str]() for _ in referee.terms.names]
    for position in referee.played():
        if isinstance(position.by, int):
            counts[position.by][kinds.wording_of_text(position.move).words[0]] += 1
    return counts
