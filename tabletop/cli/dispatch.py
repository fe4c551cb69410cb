"""Finds the command that was typed, and turns its errors into a message and a status."""

import sys

import typer

from tabletop.cli import (
    authoring,
    campaign,
    challenges,
    columns,
    commands,
    export,
    guide,
    lab,
    layouts,
    packing,
    playtest,
    rulebook,
    sandbox,
    shot,
)
from tabletop.common.errors import CheckFailed, IllegalMove, TabletopError
from tabletop.match import catalog

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(commands.shelf)
for command in (
    commands.games,
    challenges.challenges,
    commands.play,
    guide.learn,
    commands.run,
    shot.shot,
    shot.figures,
    rulebook.rulebook,
    columns.columns,
    playtest.playtest,
    authoring.new,
    authoring.check,
    guide.guide,
):
    app.command()(command)
app.command()(campaign.campaign)
for listing in (layouts.layout, layouts.pieces, layouts.materials):
    app.command()(listing)
app.command()(sandbox.sandbox)
app.command()(export.export)
app.command()(packing.pack)
app.command()(lab.lab)


def dispatch(arguments: list[str]) -> int:
    try:
        with catalog.blaming():
            return int(app(arguments, prog_name="tabletop", standalone_mode=False) or 0)
    except TabletopError as error:
        message, status = str(error), 1 if isinstance(error, IllegalMove | CheckFailed) else 2
    except typer.TyperException as error:
        message, status = (
            f"{error.format_message().replace('Value error, ', '')} See 'tabletop --help'.",
            2,
        )
    except typer.Abort:
        return 130
    print(f"tabletop: {message}", file=sys.stderr)
    return status
