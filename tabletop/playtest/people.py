"""Games that people played, from their saves."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from shlex import quote
from typing import Any

from tabletop.errors import BadInput
from tabletop.match import saving
from tabletop.playtest.plan import changed_options
from tabletop.playtest.records import Record, record_of
from tabletop.playtest.summary import Group
from tabletop.rules.game import Game
from tabletop.store import saves


def groups_of_people(game: Game[Any], paths: Sequence[Path]) -> list[Group]:
    """A group for each version of the rules, number of players and choice of options."""
    records: dict[tuple[str, int], list[Record]] = {}
    for path, was_named in dict(_files(paths)).items():
        save = saves.read(path)
        if save.game != game.id or all(save.bots):
            if was_named:
                cause = "only bots played it" if save.game == game.id else f"it is {save.game!r}"
                raise BadInput(f"{path}: not a game of {game.title} that people played: {cause}")
            continue
        referee = saving.restore(save, str(path))
        terms = referee.terms
        about = [f"rules {terms.rules_version}", *changed_options(terms.options)]
        about += ["edited"] * referee.position.is_edited
        about += [f"{terms.players} players"] * (game.min_players < game.max_players)
        record = record_of(referee, f"tabletop play {quote(str(path))}")
        records.setdefault((f"People: {', '.join(about)}", terms.players), []).append(record)
    return [
        Group(label, game, players, found) for (label, players), found in sorted(records.items())
    ]


def _files(paths: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
    for path in paths:
        if os.path.isdir(path):
            inside = (
                file for file in sorted(path.iterdir()) if file.suffix.lower() == saves.SUFFIX
            )
            yield from ((file.resolve(), False) for file in inside)
        else:
            yield path.resolve(), True
