"""What the commands print, for people and as JSON."""

import textwrap
from typing import Annotated, Any

import msgspec
import typer

from tabletop.match.public import Match
from tabletop.match.terms import player_range
from tabletop.match.wording import scores_line
from tabletop.rules.game import Game
from tabletop.rules.options import describe

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

_MOVES_SHOWN = 12


def game_as_data(game: Game[Any]) -> dict[str, Any]:
    return {
        "id": game.id,
        "title": game.title,
        "min_players": game.min_players,
        "max_players": game.max_players,
        "options": msgspec.to_builtins(describe(game.options)),
    }


def game_as_text(game: Game[Any]) -> str:
    lines = [f"{game.id:<21} {game.title}, {player_range(game)}. {game.blurb}"]
    for name, option in describe(game.options).items():
        default = "" if option.default is None else f" (default {option.default})"
        lines.append(f"  {name:<19} {option.help}; {option.allowed()}{default}")
    return "\n".join(lines)


def match_as_data(match: Match) -> dict[str, Any]:
    return {
        "to_move": match.to_move,
        "legal": match.legal_moves(),
        "scores": match.scores(),
        "winners": match.winners(),
        "history": match.history,
    }


def match_as_text(match: Match, status: str) -> str:
    scores = scores_line(match.names, match.scores())
    lines = [f"Moves: {', '.join(match.history) or 'none yet'}", f"Scores: {scores}", status]
    if legal := match.legal_moves():
        more = f" and {len(legal) - _MOVES_SHOWN} more" if len(legal) > _MOVES_SHOWN else ""
        lines.append(f"Legal: {', '.join(legal[:_MOVES_SHOWN])}{more}")
    return "\n".join(textwrap.fill(line, 100, subsequent_indent="  ") for line in lines)


def print_table(rows: list[list[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*rows[0], box=box.SIMPLE_HEAD)
    for row in rows[1:]:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = console.width if console.is_terminal else 10_000
    console.print(table)
