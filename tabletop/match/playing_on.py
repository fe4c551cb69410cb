"""A new game that starts from a position of another."""

from dataclasses import replace
from random import Random

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.match.positions import Position, freeze, thaw
from tabletop.match.referee import Referee
from tabletop.match.seating import bots_before_resigning
from tabletop.match.secrecy import keeps_secrets
from tabletop.match.terms import fresh_seed

PLAYED_ON = "play on"
"""The `move` of a first position that the game's seed does not lead to."""


def play_on_from(referee: Referee, index: int, viewer: int | None) -> Referee:
    """It belongs to no campaign, and the original is not changed.

    It can tell nothing about an unfinished original: its draws come from a new seed, and what is
    hidden is made up afresh. The moves so far would hold the real secrets, so they are left out.
    """
    game, positions = referee.game, referee.positions[: index + 1]
    if not positions[-1].steps:
        raise BadInput("The game is over by then. Choose an earlier position.")
    terms = replace(referee.terms.apart(), bots=bots_before_resigning(referee, index))
    if referee.to_move is not None:
        preset = terms.preset if terms.is_arranging else None  # a challenge has its own seed
        terms = replace(terms, seed=fresh_seed(), preset=preset)
        if keeps_secrets(game):
            positions = [_dealt_afresh(referee, index, viewer)]
        positions[0] = structs.replace(positions[0], move=PLAYED_ON)
    state = thaw(game, positions[-1].state)
    for seat, bot in enumerate(terms.bots):
        state.reseat(seat, bot is not None)
    positions[-1] = structs.replace(positions[-1], state=freeze(state))
    return Referee(terms, positions, len(positions) - 1, manual_chance=False)


def _dealt_afresh(referee: Referee, index: int, viewer: int | None) -> Position:
    """A lone person keeps what they knew. Of several, none may learn another's secrets."""
    then = referee.at(index)
    state = then.seen_by(viewer if referee.terms.bots.count(None) == 1 else None)
    state.imagine(Random())
    news = f"This game began at move {index} of another, with its secrets dealt afresh."
    bodies = then.position.bodies if referee.game.needs_physics else {}
    steps, is_edited = then.position.steps, then.position.is_edited
    return Position(freeze(state), steps, bodies, news=(news,), is_edited=is_edited)
