"""What the hand is aimed at."""

from dataclasses import dataclass

from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose, Vec3


@dataclass(frozen=True)
class Aim:
    """What a click would do: play `move`, pick up `piece`, or nothing, because of `objection`."""

    piece: Piece
    pose: Pose
    move: str | None = None
    objection: str = ""
    area: tuple[Vec3, ...] = ()
    refused: str = ""
    """The move that the objection is to."""
