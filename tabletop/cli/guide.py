"""The commands for guided games: `learn` plays one, and `guide` reads one through."""

from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.bots import make_bot
from tabletop.bots.base import play_turn
from tabletop.cli.starting import RulesOnly
from tabletop.match import catalog
from tabletop.match.log import Log
from tabletop.match.public import match_of
from tabletop.match.referee import Referee
from tabletop.match.wording import scores_line, status_line

if TYPE_CHECKING:
    from tabletop.learning.lessons import Lesson

_MOST_LISTED = 60
_Game = Annotated[str, typer.Argument(metavar="GAME", help="A game's id or folder.")]


def learn(source: _Game) -> None:
    """Open the window in a game's guided first game."""
    from tabletop.app.opening import open_window
    from tabletop.learning.guides import read_guide

    open_window(read_guide(catalog.load_game(source)).terms.game)


def guide(
    source: _Game,
    ahead: Annotated[
        int, typer.Option(min=0, help="Go on for so many of a greedy bot's moves, to copy from.")
    ] = 0,
    pieces: Annotated[
        bool, typer.Option("--pieces", help="List what there is to point at.")
    ] = False,
    rules_only: RulesOnly = False,
) -> None:
    """Check a game's guide and aid, and print each step with what happens in it."""
    from tabletop.learning.guides import read_guide
    from tabletop.learning.rehearsal import rehearse
    from tabletop.rulebook.aids import aid_file, read_aid

    game = catalog.load_game(source)
    if aid_file(game):
        read_aid(game)
    written = read_guide(game)
    log, told = Log(written.seat), 0

    def print_news(referee: Referee) -> None:
        nonlocal told
        for line in log.follow(referee):
            if line.last >= told:
                print(f"    | {line.text}")
        told = referee.now + 1

    def print_step(lesson: "Lesson", referee: Referee) -> None:
        print(f"{lesson.number + 1:2}. {lesson.step.say}")
        print_news(referee)

    referee = rehearse(written, not rules_only, print_step)
    _print_position(referee, written.seat)
    if pieces:
        print("Pieces:", ", ".join(piece.id for piece in referee.pieces(written.seat)))
    referee.draw_by_seed()
    for _ in range(ahead):
        if not isinstance(seat := referee.to_move, int):
            break
        before = referee.now
        play_turn(make_bot("greedy", before), match_of(referee))
        moves = ", ".join(position.move for position in referee.played()[before:])
        print(f"{'play ' if seat == written.seat else 'watch'} = {moves!r}")
        print_news(referee)


def _print_position(referee: Referee, seat: int) -> None:
    known, names = referee.seen_by(seat), referee.terms.names
    print(f"\n{status_line(referee)} {scores_line(names, known.scores())}.")
    for number, name in enumerate(names):
        if about := known.about(number):
            print(f"{name}: {about}")
    if moves := referee.legal_moves():
        more = f", and {len(moves) - _MOST_LISTED} more" if len(moves) > _MOST_LISTED else ""
        print(f"Legal: {', '.join(moves[:_MOST_LISTED])}{more}")
