"""How good a placement or a position looks at a glance."""

import math
from collections.abc import Iterator, Sequence

from tabletop.rules import Ask

from .rules.board import Structure, bit, cells, footprint, offset, structure
from .rules.components import POSES, squares
from .rules.state import Penterwaltz
from .rules.turn import FIRST_CORNER, spell

Where = tuple[int, int, int, str]  # level, corner and pose

_USUAL_SWING = 5.0


def _swings(built: Structure, piece: str, seat: int) -> Iterator[tuple[int, Where]]:
    """For each legal placement: what it adds to the seat's lead, and where it is."""
    own, rival = (built.white, built.black) if seat == 0 else (built.black, built.white)
    for level in range(1, built.height + 2):
        in_sight = ~built.at_or_above(level + 1)
        for pose in POSES:
            posed = squares(piece, pose)
            for_seat = sum(bit(s.x, s.y) for s in posed if s.white == (seat == 0))
            against = sum(bit(s.x, s.y) for s in posed) - for_seat
            for x, y in cells(built.corners(footprint(piece, pose), level)):
                shift = offset(x, y)
                gained, given = for_seat << shift & in_sight, against << shift & in_sight
                covered = gained | given
                swing = gained.bit_count() - given.bit_count()
                swing += (covered & rival).bit_count() - (covered & own).bit_count()
                yield swing, (level, x, y, pose)


def rate_moves(state: Penterwaltz, ask: Ask[Penterwaltz], moves: Sequence[str]) -> list[float]:
    """What each move adds to the lead."""
    built = structure(state.placed)
    swings = {spell(*where): swing for swing, where in _swings(built, state.drawn, ask.seat)}
    if not state.placed:  # show your own colour
        swings = {spell(1, *FIRST_CORNER, p): 1 if p[0] == "wb"[ask.seat] else -1 for p in POSES}
    return [swings.get(move, 0) for move in moves]


def is_stacking(state: Penterwaltz, ask: Ask[Penterwaltz], move: str) -> bool:
    """Whether it puts a piece anywhere above the mat."""
    return move.startswith("place ") and not move.startswith("place 1 ")


def evaluate(state: Penterwaltz, ask: Ask[Penterwaltz]) -> list[float]:
    """By the lead that the drawn piece's best placement would leave."""
    scores, swings = state.scores(), _swings(structure(state.placed), state.drawn, ask.seat)
    lead = scores[ask.seat] - scores[1 - ask.seat] + max(swings, default=(0,))[0]
    doubt = 0.3 + 1.2 * math.sqrt(len(state.bag))
    chance = 0.5 + math.tanh((lead - _USUAL_SWING * (len(state.bag) % 2)) / doubt / 2) / 2
    return [chance, 1 - chance] if ask.seat == 0 else [1 - chance, chance]
