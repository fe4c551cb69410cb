"""One piece is set down among others that hold still."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from tabletop.geometry.solids import as_it_collides
from tabletop.model.motion import Body, rounded
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose, Vec3
from tabletop.physics.rest import run_to_rest
from tabletop.physics.sleepers import Sleepers
from tabletop.physics.world import World, new_world
from tabletop.rules.reading import Settling

_GRAZE = 0.05  # mm of overlap that counts as touching
_LEAST_RISE = 0.25  # mm
_LEAST_REACH = 4.0  # mm round the piece within which others are in the world
_FRAMES_AHEAD = 0.05  # seconds of its travel that are added to that


@dataclass(frozen=True)
class Landing:
    track: list[Pose]
    """From where it was let go."""
    body: Body


def land(
    piece: Piece, others: Sequence[Piece], up: Vec3, headroom: float, settling: Settling
) -> Landing | None:
    """From the lowest height above its pose at which it is clear. None if there is no room."""
    sleepers = Sleepers([other for other in others if other.mobility != "held"])
    with new_world(settling) as world:

        def bring_in(pose: Pose, reach: float) -> None:
            for near in sleepers.around(structs.replace(piece, pose=pose), reach):
                world.add_fixed(near.id, as_it_collides(near), near.pose)

        world.add_loose(piece.id, piece.component, Body(piece.pose))
        height = 0.0
        while True:
            pose = piece.pose.moved(*(height * part for part in up))
            bring_in(pose, _LEAST_REACH)
            if (depth := _depth(world, piece.id, pose)) <= _GRAZE:
                break
            if (height := height + max(depth, _LEAST_RISE)) > headroom:
                return None
        track = [pose]

        def follow() -> None:
            track.append(world.pose(piece.id))
            bring_in(track[-1], _LEAST_REACH + _FRAMES_AHEAD * world.speed(piece.id)[1])

        at_rest = run_to_rest(world, settling, follow)
        return Landing(track, rounded(Body(track[-1]) if at_rest else world.body(piece.id)))


def _depth(world: World, name: str, pose: Pose) -> float:
    """It has to go at least this far, in any direction, to be clear."""
    world.put(name, pose)
    return max((contact.depth for contact in world.probe(name)), default=0)
