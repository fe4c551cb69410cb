from pathlib import Path

import pytest
from msgspec import structs

from tabletop import IllegalMove, Match, load_game
from tabletop.conformance.playing import facts as facts
from tabletop.match.public import referee_of

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"


def played(game, moves="", physics=False, **terms):
    """A match after comma-separated moves, chance's included."""
    match = Match(load_game(game), physics=physics, manual_chance=True, **terms)
    for move in filter(None, moves.split(", ")):
        match.play(move)
    return match


def perft(match, depth):
    if depth == 1:
        return len(match.legal_moves())
    total = 0
    for move in match.legal_moves():
        after = match.clone()
        after.play(move)
        total += perft(after, depth - 1)
    return total


def displace(match, piece, **by):
    """Shift a piece on the table behind the rules' back."""
    bodies = referee_of(match).position.bodies
    bodies[piece] = structs.replace(bodies[piece], pose=bodies[piece].pose.moved(**by))


def refused(match, move, reason, seat=None):
    before = facts(match.clone())
    with pytest.raises(IllegalMove, match=reason):
        match.play(move, seat)
    assert facts(match) == before
