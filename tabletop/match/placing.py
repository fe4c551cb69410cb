"""Where a freely placed piece comes to lie, for the referee and the ghost alike."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import structs

from tabletop.common.errors import IllegalMove
from tabletop.model.pieces import Piece
from tabletop.rules.placing import Ground, Put
from tabletop.rules.state import State
from tabletop.rules.steps import Ask, blamed

if TYPE_CHECKING:
    from tabletop.physics.landing import Landing

NO_ROOM = "There is no room for it there."


def on_the_floor(
    put: Put[Any, Any], state: State, ask: Ask[Any], ground: Ground, pieces: Sequence[Piece]
) -> Piece:
    """The move's piece, as if nothing were in its way."""
    name = str(ground.piece)
    if (piece := next((piece for piece in pieces if piece.id == name), None)) is None:
        raise blamed(put.ground, f"names {name!r}, which is not on the table")
    return structs.replace(piece, pose=ground.frame @ put.pose(state, ask), mobility="loose")


def landing_of(
    put: Put[Any, Any], state: State, ask: Ask[Any], ground: Ground, pieces: Sequence[Piece]
) -> "Landing":
    """Among the pieces as they stand. Raises IllegalMove if there is no room, or by a rule."""
    from tabletop.physics.landing import land  # a rules-only match never loads pybullet

    piece = on_the_floor(put, state, ask, ground, pieces)
    others = [other for other in pieces if other.id != piece.id]
    up = ground.frame.direction((0, 0, 1))
    if (landing := land(piece, others, up, ground.headroom, ground.settling)) is None:
        raise IllegalMove(NO_ROOM)
    if objection := put.objection_once_down(state, ask, ground.frame.inverse() @ landing.body.pose):
        raise IllegalMove(objection)
    return landing
