"""What a seat is shown of a move, and which moves let a secret out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from msgspec import structs

from tabletop.match.positions import Position, freeze, thaw
from tabletop.model.motion import Body, Motion, moved_between, standing, thrown_between, with_piece
from tabletop.model.pieces import Piece
from tabletop.rules.game import Game, kinds_of, steps_of
from tabletop.rules.moves import Choose, Move
from tabletop.rules.piles import Draw
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, Question, Secret


@cache
def keeps_secrets(game: Game[Any]) -> bool:
    questions = [step for step in steps_of(game) if issubclass(step, Question)]
    inherited = (Question.secret, Choose.secret, Draw.secret, Move.secret)
    methods = [each.secret for each in questions] + [each.secret for each in kinds_of(game)]
    hides_moves = any(method not in inherited for method in methods)
    return hides_moves or game.state.hide_from is not State.hide_from


def reveals_a_secret(game: Game[Any], positions: Sequence[Position]) -> bool:
    """Whether anyone learns a hidden fact on the way from the first position to the last."""
    for before, after in pairwise(positions):
        question = before.steps[0]
        assert isinstance(question, Question)
        if after.by in ("designer", None):
            continue
        if after.secret or question.reveals(thaw(game, before.state), after.move):
            return True
    return False


def holds_secrets(game: Game[Any], position: Position) -> bool:
    """Whether anything in a position is hidden from an onlooker."""
    state = thaw(game, position.state)
    state.hide_from(None)
    return state != thaw(game, position.state)


def secret_of_edit(
    game: Game[Any], before: Position, words: str, maker: int | None
) -> Secret | None:
    """Who may read an edit such as "edit stack roll 6", and what the others are told instead."""
    edit, verb, content = [*words.split(" ", 2), "", ""][:3]
    if not content or not keeps_secrets(game):
        return None
    seats = () if maker is None else (maker,)
    if verb == "overrule" and isinstance(question := before.steps[0], Question):
        with suppress(Exception):  # a game need not expect a move that its rules refuse
            secret = question.secret(thaw(game, before.state), content)
            return secret and Secret(
                tuple({*secret.seats, *seats}), f"{edit} {verb} {secret.cover}"
            )
    return Secret(seats, f"{edit} {verb}")


def with_edits_covered(
    game: Game[Any], positions: list[Position], bots: Sequence[str | None]
) -> list[Position]:
    """Where a save does not say who made an edit, it was the person whose turn it was."""
    for index, (before, edit) in enumerate(pairwise(positions), start=1):
        if edit.by == "designer" and edit.secret is None:
            ask = before.steps[0]
            maker = ask.seat if isinstance(ask, Ask) and bots[ask.seat] is None else None
            secret = secret_of_edit(game, before, edit.move, maker)
            positions[index] = structs.replace(edit, secret=secret)
    return positions


def stacked_for(positions: Sequence[Position], seat: int | None) -> list[str]:
    """The draws that wait at the last position, leaving out those that others stacked in secret."""
    waiting: list[tuple[str, bool]] = []
    for position in positions if positions[-1].stacked else ():
        if not position.stacked:
            waiting = []
        elif len(position.stacked) > len(waiting):
            waiting.append((position.stacked[-1], position.told_to(seat) == position.move))
        elif len(position.stacked) < len(waiting):
            waiting.remove(next((w for w in waiting if w[0] == position.move), waiting[0]))
    return [draw for draw, is_known in waiting if is_known]


class Audience:
    """Retells physics, which works on the whole state, from one seat's own layouts."""

    def __init__(self, game: Game[Any], seat: int | None, state: State | None) -> None:
        self._game = game
        self._seat = seat
        self._laid = [] if state is None else self._lay_out(state)

    def sees(self, motion: Motion, state: State, bodies: Mapping[str, Body]) -> Motion:
        """The motion that led to the state. `bodies` are those from before it."""
        from tabletop.geometry.paths import hand_paths  # a rules-only match never loads trimesh

        before, _ = self.follow(state)
        thrown = {die.id: motion.tracks[die.id] for die in thrown_between(before, self._laid)}
        moved = moved_between(before, self._laid) - thrown.keys()
        pieces = standing(self._laid, {n: body for n, body in bodies.items() if n not in moved})
        starts = {piece.id: piece.pose for piece in pieces}
        tracks = {n: track for n, track in motion.tracks.items() if track[0] == starts.get(n)}
        paths = hand_paths(standing(before, bodies), self._laid, moved)
        return Motion(pieces, paths, tracks | thrown)

    def follow(self, state: State) -> tuple[list[Piece], list[Piece]]:
        """The seat's last layout, and its layout of this state."""
        before, self._laid = self._laid, self._lay_out(state)
        return before, self._laid

    def sees_put(self, piece: Piece, state: State) -> tuple[list[Piece], Piece] | None:
        """Its last layout and its own sight of a piece, if it sees where that has been put."""
        seen = next((p for p in self._lay_out(state) if p.id == piece.id), None)
        if seen is None or seen.pose != piece.pose:
            return None
        before, self._laid = self._laid, with_piece(self._laid, seen)
        return before, seen

    def _lay_out(self, state: State) -> list[Piece]:
        seen = thaw(self._game, freeze(state))
        seen.hide_from(self._seat)
        return self._game.table.lay_out(seen)


def audience_for(game: Game[Any], seat: int | None, state: State | None) -> Audience | None:
    """From a state, or from an empty table. A game with nothing to hide needs none."""
    return Audience(game, seat, state) if keeps_secrets(game) else None
