"""The commands. Each imports the window or the renderer only if it needs them."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from tabletop import outputs
from tabletop.bots import play_seated_bot
from tabletop.cli import reports
from tabletop.cli.reports import AsJson
from tabletop.cli.starting import (
    Moves,
    RulesOnly,
    Source,
    Start,
    play_move_file,
    starts_a_game,
    with_bots,
)
from tabletop.common.errors import BadInput
from tabletop.match import campaigning, catalog
from tabletop.match.challenges import to_arrange
from tabletop.match.log import Log, as_text
from tabletop.match.public import match_of
from tabletop.match.terms import fresh_seed
from tabletop.match.wording import status_line


def shelf(context: typer.Context) -> None:
    """A 3D table for board games. With no command, opens the window on the shelf of games."""
    if context.invoked_subcommand is None:
        from tabletop.app.opening import open_window

        open_window()


def games(as_json: AsJson = False) -> None:
    """List the games and their options."""
    if as_json:
        print(json.dumps([reports.game_as_data(game) for game in catalog.all_games()]))
    else:
        print("\n".join(reports.game_as_text(game) for game in catalog.all_games()))


@starts_a_game
def play(
    start: Start,
    source: Source,
    bots: Annotated[
        str | None, typer.Option(metavar="human,greedy", help="Who plays each seat.")
    ] = None,
    rules_only: RulesOnly = False,
    arrange: Annotated[
        bool, typer.Option("--arrange", help="Arrange the game's set-up by hand.")
    ] = False,
) -> None:
    """Open the window in a game."""
    from tabletop.app.opening import open_window

    start = start.or_set_up()
    seed = fresh_seed() if start.seed is None and start.challenge is None else start.seed
    start = dataclasses.replace(start, seed=seed, is_to_play=True)
    if arrange and start.is_save:
        raise BadInput(f"{source}: --arrange cannot change a game that has started")
    if arrange:
        open_window(to_arrange(start.terms()))
    elif start.is_save:
        referee = start.referee(physics=not rules_only)
        referee.amend(bots=with_bots(referee.terms, bots, allow_humans=True).bots)
        open_window(referee, Path(source))
    else:
        open_window(with_bots(start.terms(physics=not rules_only), bots, allow_humans=True))


@starts_a_game
def run(
    start: Start,
    source: Source,
    moves: Moves = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="greedy,random", help="Play to the end: a bot a seat, or one for all."
        ),
    ] = None,
    rules_only: RulesOnly = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game.")] = None,
    as_json: AsJson = False,
    log: Annotated[
        int | None,
        typer.Option(metavar="SEAT", help="Print the log instead, as this seat reads it. From 0."),
    ] = None,
) -> None:
    """Play with no window: the moves, then the bots to the end."""
    if log is not None and as_json:
        raise BadInput("--log and --json each replace the usual output, so give only one")
    if save and save != Path(source):  # opening that says more of what is wrong with it
        outputs.check(save, outputs.kinds.SAVE, [moves, start.campaign, start.challenge])
    referee = dataclasses.replace(start.or_set_up(), is_to_play=True).referee(not rules_only, bots)
    seated, match = with_bots(referee.terms, bots), match_of(referee)
    if log is not None and log not in range(match.players):
        raise BadInput(f"--log takes a seat from 0 to {match.players - 1}, not {log}")
    with campaigning.held(referee.terms):
        play_move_file(referee, moves)
        if bots is not None:
            referee.amend(bots=seated.bots)
            referee.draw_by_seed()
            while referee.to_move is not None:
                play_seated_bot(referee, seed=start.seed)
        if save:
            match.save(save)
        campaigning.record_ending(referee)
    if log is not None:
        print(as_text(Log(log).follow(referee)))
    elif as_json:
        print(json.dumps(reports.match_as_data(match)))
    else:
        print(reports.match_as_text(match, status_line(referee)))
