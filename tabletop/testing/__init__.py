"""For a game's own tests: set up a position, play from it, and expect a refusal."""

import os
import re
from typing import Any

from tabletop.common.errors import IllegalMove
from tabletop.match.catalog import load_game
from tabletop.match.challenges import find_challenge, meets_its_par, to_arrange
from tabletop.match.log import Log
from tabletop.match.notation import read_moves
from tabletop.match.public import Match, match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.model.motion import Body, standing
from tabletop.model.pieces import Piece
from tabletop.rules.forms import Key
from tabletop.rules.game import Game
from tabletop.rules.steps import Ask, Step
from tabletop.rules.table import Gesture
from tabletop.rules.telling import in_words

__all__ = [
    "arrange",
    "description_of",
    "displace",
    "gesture_of",
    "log_of",
    "news_of",
    "pieces_of",
    "play",
    "played",
    "question_of",
    "refused",
    "solves",
    "start_challenge",
    "state_of",
]


def played(
    game: Game[Any] | str | os.PathLike[str], moves: str = "", physics: bool = False, **terms: Any
) -> Match:
    """A new match after these moves. Name each draw among them, since chance waits to be told.

    The game may be an id or a folder. `terms` are those of Match, such as `players` and `options`.

    >>> from tabletop.testing import played, refused
    >>> match = played("stapel", "place 5 b2, place 4 b1")
    >>> refused(match, "place 3 b1", "not a rival's")
    """
    loaded = game if isinstance(game, Game) else load_game(game)
    terms.setdefault("manual_chance", True)
    return play(Match(loaded, physics=physics, **terms), moves)


def play(match: Match, moves: str) -> Match:
    """Play moves that are written as in a move file, such as "draw fish, take 1"."""
    for _, move in read_moves(moves):
        match.play(move)
    return match


def start_challenge(
    game: Game[Any] | str | os.PathLike[str], challenge: str, to_rearrange: bool = False
) -> Match:
    """A new match of a challenge, by its id, title or number, or of a set-up's file."""
    terms = find_challenge(game if isinstance(game, Game) else load_game(game), challenge).terms
    return match_of(Referee.start(to_arrange(terms) if to_rearrange else terms))


def solves(game: Game[Any] | str | os.PathLike[str], challenge: str) -> None:
    """Raise CheckFailed unless the challenge's `solution` finishes the game and meets its par."""
    meets_its_par(find_challenge(game if isinstance(game, Game) else load_game(game), challenge))


def arrange(match: Match, *steps: Step[Any], **fields: Any) -> Match:
    """Start the match afresh from its state, with these fields set and any other changes made.

    Given steps replace all that was still to come, so the game is over once they are done.
    """
    for name, value in fields.items():
        setattr(state_of(match), name, value)
    referee_of(match).start_afresh(steps)
    return match


def refused(match: Match, move: str, reason: str, seat: int | None = None) -> None:
    """Assert that the move is refused, in words that the pattern finds, and changes nothing."""
    __tracebackhide__ = True
    before = match.clone()
    try:
        match.play(move, seat)
    except IllegalMove as refusal:
        if not re.search(reason, str(refusal)):
            raise AssertionError(f"The refusal does not say {reason!r}. {refusal}") from None
    else:
        raise AssertionError(f"{move!r} was not refused.")
    if (state_of(match), match.history) != (state_of(before), before.history):
        raise AssertionError(f"Refusing {move!r} changed the game.")


def state_of(match: Match, seat: int | None = None) -> Any:
    """The state itself, to read or to change before `arrange`; or a copy as one seat sees it."""
    referee = referee_of(match)
    return referee.state if seat is None else referee.seen_by(seat)


def question_of(match: Match) -> Any:
    """The step that waits for a move, or None once the game is over."""
    return referee_of(match).question


def news_of(match: Match) -> str:
    """What everyone was told after the latest move."""
    return " ".join(in_words(text, match.names) for text in referee_of(match).position.news)


def log_of(match: Match, seat: int | None = None) -> list[str]:
    """The lines of the log so far, as a seat or else an onlooker reads them."""
    return [line.text for line in Log(seat).follow(referee_of(match))]


def pieces_of(match: Match, seat: int | None = None) -> dict[str, Piece]:
    """The table by id, where physics left it, as a seat or else an onlooker sees it."""
    return {piece.id: piece for piece in referee_of(match).pieces(seat)}


def description_of(match: Match, piece: Key | str, seat: int | None = None) -> str:
    """What a seat, or else an onlooker, reads while the pointer rests on the middle of a piece."""
    point = pieces_of(match, seat)[str(piece)].pose.position
    return match.game.table.describe(referee_of(match).seen_by(seat), str(piece), point)


def gesture_of(match: Match, move: str) -> Gesture | None:
    """How the seat that is to move would make this move by hand. None is a button."""
    ask: Ask[Any] = question_of(match)
    return match.game.table.gesture(state_of(match, ask.seat), ask, move)


def displace(
    match: Match, piece: Key | str, x: float = 0, y: float = 0, z: float = 0, flip: bool = False
) -> None:
    """Shift a loose piece by so many mm behind the rules' back, to see that a check notices.

    With `flip`, it is turned upside down as well.
    """
    referee = referee_of(match)
    laid = standing(match.game.table.lay_out(referee.state), referee.position.bodies)
    pose = {each.id: each.pose for each in laid}[str(piece)].moved(x, y, z)
    referee.move_body(str(piece), Body(pose.turned(180, "x") if flip else pose))
