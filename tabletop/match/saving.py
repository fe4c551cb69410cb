"""A referee to and from a save."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from msgspec import UNSET, Raw

from tabletop import outputs
from tabletop.common.errors import BadInput
from tabletop.match import validation
from tabletop.match.catalog import is_installed, known_game, load_game, source_of
from tabletop.match.positions import from_snapshots, to_snapshots
from tabletop.match.referee import Referee
from tabletop.match.secrecy import with_edits_covered
from tabletop.match.terms import agree, as_arguments
from tabletop.rules.game import Game
from tabletop.store import saves

_REFUSED_EARLIER = "Physics has already refused that move this turn."


def to_bytes(referee: Referee) -> bytes:
    save = heading(referee)
    save.positions = list(to_snapshots(referee.positions))
    return saves.encode(save)


def heading(referee: Referee) -> saves.Save:
    """All of a save but its positions."""
    return saves.Save(
        game=referee.game.id,
        shipped=is_installed(referee.game),
        rules_version=referee.terms.rules_version,
        latest_rules_version=referee.game.rules_version,
        **as_arguments(referee.terms),
        legacy=Raw(referee.terms.legacy or b"null"),
        number=referee.terms.number,
        chapter=referee.terms.chapter,
        preset=referee.terms.preset or UNSET,
        manual_chance=referee.manual_chance,
        edited=referee.position.is_edited,
        now=referee.now,
        refused=list(referee.refused),
        positions=[],
    )


def from_bytes(data: bytes) -> Referee:
    return restore(saves.decode(data, "the match"), "the match")


def write(referee: Referee, path: Path) -> None:
    outputs.write(path, to_bytes(referee), outputs.kinds.SAVE)


def read(path: Path, run: validation.Runner = call) -> Referee:
    return restore(saves.read(path), str(path), run)


def restore(save: saves.Save, name: str, run: validation.Runner = call) -> Referee:
    """One that has been changed since Tabletop wrote it is tried out first, through `run`."""
    game = known_game(save.game, save.shipped)
    if game is None and not save.shipped:
        raise BadInput(
            f"{name}: it is a game of {save.game!r}, from a game folder that has to be loaded "
            "first, with --game FOLDER or load_game()"
        )
    if game is None:
        raise BadInput(f"{name}: it is a game of {save.game!r}, which is not installed")
    if not 0 <= save.now < len(save.positions):
        raise saves.damaged(name, f"it has no position {save.now}")
    if save.shipped and save.latest_rules_version > game.rules_version:
        raise BadInput(f"{name}: {newer_rules(game, save.latest_rules_version)}")
    trial = partial(validation.first_fault, partial(_trial_of, save, source_of(game)))
    fault: object = None if save.checksum else run(trial)
    if fault is None:
        if not save.checksum:  # changed by hand, which saving it again must not hide
            for snapshot in save.positions:
                snapshot.is_edited = True
        try:
            return _rebuilt(save, game)
        except Exception as error:
            fault = error
    if not save.checksum:
        raise saves.damaged(name, fault)
    raise BadInput(f"{name}: {misfit(game, save.latest_rules_version, fault)}")


def newer_rules(game: Game[Any], version: int) -> str:
    return (
        f"played under version {version} of the rules of {game.title}, and this Tabletop has "
        f"version {game.rules_version}. Upgrade Tabletop to open it."
    )


def misfit(game: Game[Any], version: int, fault: object) -> str:
    """For a file that is not to blame."""
    then = f"version {version}" if version != game.rules_version else "an earlier draft"
    return (
        f"played under {then} of the rules of {game.title}, and it does not fit version "
        f"{game.rules_version} as that now is ({saves.briefly(fault)})"
    )


def _trial_of(save: saves.Save, source: str) -> Iterator[str]:
    # A game that is still being written may fail further on, through no fault of the save.
    yield from validation.try_out(_rebuilt(save, load_game(source)), plays_on=save.shipped)


def _rebuilt(save: saves.Save, game: Game[Any]) -> Referee:
    players = len(save.names)
    terms = agree(game, players, save.seed, save.options, save.physics, save.names, save.bots)
    terms = dataclasses.replace(
        terms,
        rules_version=save.rules_version,
        legacy=None if save.legacy == Raw(b"null") else bytes(save.legacy),
        number=save.number,
        chapter=save.chapter,
        preset=save.preset if isinstance(save.preset, saves.Preset) else None,
    )
    terms.setup()
    positions = with_edits_covered(game, list(from_snapshots(game, save.positions)), terms.bots)
    referee = Referee(terms, positions, save.now, save.manual_chance)
    validation.glance_at(referee)
    referee.refused = dict.fromkeys(save.refused, _REFUSED_EARLIER)
    return referee
