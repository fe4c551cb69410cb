"""What a guided game has the window's worker do. Nothing here loads Qt."""

from collections.abc import Sequence

from tabletop.app.play.jobs import MoveResult, restored
from tabletop.common.errors import CheckFailed, IllegalMove
from tabletop.learning.guides import read_guide
from tabletop.learning.lessons import open_table, perform
from tabletop.match import saving
from tabletop.match.catalog import load_game
from tabletop.match.excerpts import Excerpt
from tabletop.match.referee import Referee


def start(source: str) -> tuple[bytes, int]:
    """A save of the table as the first step finds it, and how many cues that took."""
    guide = read_guide(load_game(source))
    referee = Referee.start(guide.terms, manual_chance=True)
    done = open_table(guide, referee)
    referee.draw_by_seed()
    return saving.to_bytes(referee), done


def play(
    excerpt: Excerpt, viewer: int | None, move: str, later: Sequence[str]
) -> tuple[MoveResult, int]:
    """What came of a move, and how many cues it took."""
    referee = restored(excerpt, viewer)
    try:
        taken = perform(referee, move, later)
    except (IllegalMove, CheckFailed) as error:
        if referee.now:  # a draw failed, so the move before it is dropped too
            referee = excerpt.restore(viewer)
        return MoveResult.of(referee, str(error)), 0
    return MoveResult.of(referee), taken
