"""A referee to and from a save."""

import dataclasses
from pathlib import Path

from msgspec import Raw

from tabletop.catalog import is_installed, known_game
from tabletop.errors import BadInput
from tabletop.match.positions import from_snapshots, to_snapshots
from tabletop.match.referee import Referee
from tabletop.match.terms import agree, as_arguments
from tabletop.rules.steps import Ask, Question
from tabletop.store import saves
from tabletop.textfiles import write_atomically

_REFUSED_EARLIER = "Physics has already refused that move this turn."


def to_bytes(referee: Referee) -> bytes:
    save = saves.Save(
        game=referee.game.id,
        shipped=is_installed(referee.game),
        rules_version=referee.terms.rules_version,
        **as_arguments(referee.terms),
        legacy=Raw(referee.terms.legacy or b"null"),
        number=referee.terms.number,
        chapter=referee.terms.chapter,
        manual_chance=referee.manual_chance,
        edited=referee.position.is_edited,
        now=referee.now,
        refused=list(referee.refused),
        positions=list(to_snapshots(referee.positions)),
    )
    return saves.encode(save)


def from_bytes(data: bytes) -> Referee:
    return restore(saves.decode(data, "the match"), "the match")


def write(referee: Referee, path: Path) -> None:
    write_atomically(path, to_bytes(referee))


def read(path: Path) -> Referee:
    return restore(saves.read(path), str(path))


def restore(save: saves.Save, name: str) -> Referee:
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
    # The state is the game's own, so a value that makes no sense can fail in any way at all.
    try:
        players = len(save.names)
        terms = agree(game, players, save.seed, save.options, save.physics, save.names, save.bots)
        legacy = None if save.legacy == Raw(b"null") else bytes(save.legacy)
        terms = dataclasses.replace(
            terms,
            rules_version=save.rules_version,
            legacy=legacy,
            number=save.number,
            chapter=save.chapter,
        )
        terms.setup()
        positions = list(from_snapshots(game, save.positions))
        referee = Referee(terms, positions, save.now, save.manual_chance)
        _try_out(referee)
    except Exception as error:
        raise saves.damaged(name, error) from None
    referee.refused = dict.fromkeys(save.refused, _REFUSED_EARLIER)
    return referee


def _try_out(referee: Referee) -> None:
    seats = range(referee.terms.players)
    for number, position in enumerate(referee.positions):
        if position.steps and not isinstance(position.steps[0], Question):
            raise ValueError(f"position {number} waits for nobody")
        named = [step.seat for step in position.steps if isinstance(step, Ask)] + [position.by]
        if any(isinstance(seat, int) and seat not in seats for seat in named):
            raise ValueError(f"position {number} names a seat that is not in the game")
    trial = referee.clone()
    if len(trial.state.scores()) != len(seats):
        raise ValueError("its scores do not match its players")
    trial.legal_moves()
    trial.pieces(None)
