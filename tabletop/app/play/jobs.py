"""What a game's window has its worker do. Nothing here loads Qt."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tabletop.app import jobs
from tabletop.bots import make_bot, play_seated_bot
from tabletop.common.errors import IllegalMove
from tabletop.geometry.solids import corners_of
from tabletop.learning.hints import Hint, reasons_for
from tabletop.match import editing, saving
from tabletop.match.excerpts import Excerpt
from tabletop.match.public import match_of
from tabletop.match.referee import Referee
from tabletop.match.showing_again import show_again
from tabletop.match.spectators import Part, Spectator
from tabletop.match.terms import Terms
from tabletop.model.motion import FRAME_RATE, Motion
from tabletop.rules.reading import Settling

SECONDS_OF_THOUGHT = 1.8
MODULES = (__name__, "tabletop.physics.settle")


@dataclass(frozen=True)
class MoveResult:
    excerpt: Excerpt
    motions: list[Motion]
    """None of them, if they were sent in parts."""
    refusal: str

    @classmethod
    def of(cls, referee: Referee, refusal: str = "") -> "MoveResult":
        return cls(Excerpt.of(referee, 0), [] if referee.spectator else referee.motions, refusal)


def restored(excerpt: Excerpt, viewer: int | None) -> Referee:
    """If the window is listening, it is sent the motion as that is worked out."""
    referee = excerpt.restore(viewer)
    referee.show_to(Spectator(jobs.send) if jobs.is_heard() else None)
    return referee


def start(agreed: Callable[[], Terms]) -> tuple[bytes, list[Part]]:
    """A save, and the set-up's motion if physics is the referee and anything moved."""
    terms, parts = agreed(), list[Part]()
    spectator = Spectator(parts.append) if terms.game.needs_physics else None
    referee = Referee.start(terms, spectator=spectator)
    has_moved = any(len(track) > 1 for each in referee.motions for track in each.tracks.values())
    return saving.to_bytes(referee), parts if has_moved else []


def warm_up(excerpt: Excerpt) -> None:
    """Load the game and make its pieces' solids, which the first move would have to wait for."""
    from tabletop.physics.settle import settle  # the window itself need not load pybullet

    pieces = excerpt.restore().pieces(None)
    corners_of(pieces)
    with settle(pieces, pieces, {}, Settling(seconds=1 / FRAME_RATE)):
        pass


def again(excerpt: Excerpt, viewer: int | None, is_set_up: bool) -> None:
    """Send the motion of its moves once more, or else that of the set-up."""
    referee, spectator = excerpt.restore(viewer), Spectator(jobs.send)
    if is_set_up:
        Referee.start(referee.terms, spectator=spectator)
    else:
        show_again(referee, spectator)


def play(excerpt: Excerpt, viewer: int | None, move: str) -> MoveResult:
    return _try(partial(Referee.play, move=move), excerpt, viewer)


def edit(excerpt: Excerpt, viewer: int | None, change: str, maker: int | None) -> MoveResult:
    return _try(partial(editing.edit, text=change, maker=maker), excerpt, viewer)


def carry_on(excerpt: Excerpt, viewer: int | None) -> MoveResult:
    """Make the draw or the bot's move that is due."""
    referee = restored(excerpt, viewer)
    if isinstance(referee.to_move, int):
        # With nobody kept waiting there is no clock, so a playtest's game repeats exactly.
        play_seated_bot(referee, None if all(referee.terms.bots) else SECONDS_OF_THOUGHT)
    else:
        referee.roll_all()
    return MoveResult.of(referee)


def hint(excerpt: Excerpt) -> Hint:
    referee = excerpt.restore()
    match, seat = match_of(referee), referee.to_move
    assert isinstance(seat, int)
    move = make_bot("strong", referee.moves_made).choose(match, SECONDS_OF_THOUGHT)
    return Hint(move, reasons_for(match.view(seat), move, referee.terms.names))


def _try(act: Callable[[Referee], None], excerpt: Excerpt, viewer: int | None) -> MoveResult:
    referee, refusal = restored(excerpt, viewer), ""
    try:
        act(referee)
    except IllegalMove as error:
        refusal = str(error)
    return MoveResult.of(referee, refusal)
