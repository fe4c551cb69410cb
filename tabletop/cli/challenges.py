"""The command that lists challenges."""

import json
from typing import Annotated

import typer

from tabletop.app import bests
from tabletop.cli import reports
from tabletop.cli.reports import AsJson
from tabletop.match import catalog
from tabletop.match.challenges import challenges_of


def challenges(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="An id or a folder. [default: all]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the solo challenges, with their pars and your bests."""
    games = catalog.all_games() if game is None else [catalog.load_game(game)]
    rows = [
        {
            "game": each.id,
            "id": challenge.id,
            "title": challenge.preset.title,
            "par": challenge.preset.par,
            "best": bests.best_of(challenge.terms),
            "about": challenge.preset.about,
        }
        for each in games
        for challenge in challenges_of(each)
    ]
    if as_json:
        print(json.dumps(rows))
    elif rows:
        cells = (["" if cell is None else str(cell) for cell in row.values()] for row in rows)
        reports.print_table([list(map(str.capitalize, rows[0]))[:-1], *(row[:-1] for row in cells)])
        print("Play one with 'tabletop play GAME --challenge ID'.")
    else:
        print(f"{games[0].title if game else 'No game'} has {'no' if game else 'any'} challenges.")
