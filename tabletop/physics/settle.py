"""One settling: carry the pieces that a move shifts, let time pass, and offer a reading."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property

from tabletop.common.errors import BadInput
from tabletop.geometry.paths import hand_paths
from tabletop.geometry.solids import as_it_collides, solid_of
from tabletop.model.joints import Joint
from tabletop.model.motion import (
    FRAME_RATE,
    STILL,
    Body,
    Motion,
    moved_between,
    rounded,
    standing,
    thrown_between,
)
from tabletop.model.pieces import TABLE, Piece
from tabletop.model.pose import Pose, Vec3
from tabletop.physics.holding import Holding
from tabletop.physics.rest import run_to_rest
from tabletop.physics.sleepers import Sleepers
from tabletop.physics.throws import throw
from tabletop.physics.world import World, new_world
from tabletop.rules.reading import Hit, Settling

_SWEEP_STEP = 4.0  # mm between the places at which a carried piece is tested
_GRAZE = 0.4  # mm of overlap that still counts as sliding past

Watch = Callable[[Motion], Callable[[], None] | None]
"""Takes the motion before time passes. What it gives is called whenever the tracks have grown."""


@contextmanager
def settle(
    before: Sequence[Piece],
    after: Sequence[Piece],
    bodies: Mapping[str, Body],
    settling: Settling,
    watch: Watch | None = None,
) -> Iterator["Settled"]:
    """Go from one layout to the next. `bodies` says where physics last left the loose pieces.

    The world is built afresh, in a fixed order, because only that repeats exactly.
    """
    dice = thrown_between(before, after)
    throws = throw(dice, standing(after, bodies)) if dice else {}
    with new_world(settling) as world:
        yield Settled(world, before, after, bodies, settling, throws, watch)


class Settled:
    """The outcome of a settling, and its Reading."""

    def __init__(
        self,
        world: World,
        before: Sequence[Piece],
        after: Sequence[Piece],
        bodies: Mapping[str, Body],
        settling: Settling,
        throws: dict[str, list[Pose]],
        watch: Watch | None,
    ) -> None:
        self._throws = throws
        self._empty_world = world
        self._settling = settling
        self._pieces = {piece.id: piece for piece in after}
        moved = moved_between(before, after)
        self._start = {
            p.id: bodies[p.id] if p.id in bodies and p.id not in moved else Body(p.pose)
            for p in after
        } | {name: Body(track[-1]) for name, track in throws.items()}
        self._tracks: dict[str, list[Pose]] = {}
        self._touched: dict[str, set[str]] = {name: set() for name in settling.watch}
        self._holding = Holding(self._pieces, bodies, self._start, moved)
        stirred = moved | settling.velocities.keys() | settling.spins.keys()
        stirred |= self._holding.joined_to(stirred | (settling.awake or set()))
        for piece in after:
            affected = settling.awake is None or piece.id in settling.awake or piece.id in stirred
            if affected and piece.mobility == "loose":
                self._tracks[piece.id] = [self._start[piece.id].pose]
        for key, given in (("velocities", settling.velocities), ("spins", settling.spins)):
            for name in given.keys() - self._tracks.keys():
                raise BadInput(f"Settling.{key} names {name!r}, but no loose piece has that id")

        self._paths = hand_paths(standing(before, bodies), after, moved - throws.keys())
        self._pieces_at_first = standing(after, self._start)
        opening = Motion(self._pieces_at_first, self._paths, self._tracks | throws)
        self._after_frame = watch(opening) if watch else None
        self._sleepers = self._leave_out_far(settling.reach)
        self.struck = {
            name: struck
            for name, path in self._paths.items()
            if name in self._tracks and (struck := self._sweep(name, path))
        }
        self.at_rest = self._run(settling)
        self.bodies = {p.id: self._end(p.id) for p in after if p.mobility == "loose"}
        self._holding.mark(self.bodies)

    def motion(self) -> Motion:
        tracks = {name: track for name, track in self._tracks.items() if self._stirred(name)}
        return Motion(self._pieces_at_first, self._paths, tracks | self._throws)

    @property
    def seconds(self) -> float:
        """That passed."""
        return (max(map(len, self._tracks.values()), default=1) - 1) / FRAME_RATE

    def pose(self, piece: str) -> Pose:
        return self.track(piece)[-1]

    @property
    def broken(self) -> list[tuple[str, Joint]]:
        return [(name, self._pieces[name].joints[n]) for name, n in sorted(self._holding.broken)]

    def travel(self, piece: str, number: int = 0) -> float:
        joint = self._pieces[piece].joints[number]
        return joint.travel(self.pose(piece), Pose() if joint.to == TABLE else self.pose(joint.to))

    def speed(self, piece: str) -> float:
        return math.hypot(*self.bodies[piece].velocity) if piece in self.bodies else 0.0

    def track(self, piece: str) -> Sequence[Pose]:
        return self._tracks.get(piece) or [self._start[piece].pose]

    def shift(self, piece: str) -> float:
        return self._distance(piece, self._start[piece].pose, self.pose(piece))

    def offset(self, piece: str) -> float:
        return self._distance(piece, self._pieces[piece].pose, self.pose(piece))

    def supports(self, piece: str) -> frozenset[str]:
        return frozenset(c.other for c in self._world.probe(piece) if c.normal[2] > 0.5)

    def touched(self, piece: str) -> frozenset[str]:
        return frozenset(self._touched[piece])

    def overlap(self, piece: str) -> float:
        return max((touch.depth for touch in self._world.probe(piece)), default=0)

    def from_above(self, x: float, y: float) -> Hit:
        if self._sleepers:
            self._bring_in(self._sleepers.under(x, y))
        return self._world.from_above(x, y)

    @cached_property
    def _world(self) -> World:
        """Filled on first use, since a settling of no time may never need it."""
        world, settling = self._empty_world, self._settling
        for name, piece in self._pieces.items():
            start = self._start[name]
            if name in self._tracks:
                body = Body(start.pose, self._velocity(name), self._spin(name))
                world.add_loose(name, piece.component, body)
                is_still = not (any(body.velocity) or name in settling.spins or name in self._paths)
                if (
                    is_still
                    and name in (settling.dozing or ())
                    and name not in self._holding.pieces
                ):
                    world.doze(name)
            elif piece.mobility != "held" and settling.reach is None:
                world.add_fixed(name, as_it_collides(piece), start.pose)
        return world

    def _velocity(self, name: str) -> Vec3:
        given = self._settling.jolt, self._settling.velocities.get(name, STILL)
        x, y, z = map(sum, zip(self._start[name].velocity, *given, strict=True))
        return x, y, z

    def _spin(self, name: str) -> Vec3:
        (x, y, z), (p, q, r) = self._start[name].spin, self._settling.spins.get(name, STILL)
        return x + p, y + q, z + r

    def _leave_out_far(self, reach: float | None) -> Sleepers | None:
        if reach is None:
            return None
        solid = (p for p in self._pieces.values() if p.mobility != "held")
        resting = standing([p for p in solid if p.id not in self._tracks], self._start)
        self._bring_in(p for p in resting if p.id in self._holding.pieces)
        sleepers = Sleepers([p for p in resting if p.id not in self._holding.pieces])
        for name, track in self._tracks.items():
            self._bring_in(sleepers.along(self._pieces[name], self._paths.get(name, track), reach))
        return sleepers

    def _bring_in(self, sleepers: Iterable[Piece]) -> None:
        for piece in sleepers:
            self._world.add_fixed(piece.id, as_it_collides(piece), piece.pose)

    def _sweep(self, name: str, path: list[Pose]) -> frozenset[str]:
        struck = set()

        for start, end in itertools.pairwise(path):
            stops = max(1, math.ceil(math.dist(start.position, end.position) / _SWEEP_STEP))
            for stop in range(1, stops + 1):
                self._world.put(name, start.towards(end, stop / stops))
                struck |= {c.other for c in self._world.probe(name) if c.depth > _GRAZE}
        self._world.put(name, path[-1], self._velocity(name), self._settling.spins.get(name, STILL))
        return frozenset(struck)

    def _run(self, settling: Settling) -> bool:
        if not settling.seconds:
            return False
        if not self._tracks:
            return True
        world = self._world
        watched = [name for name in self._touched if name in self._tracks]

        def note_touches() -> None:
            for name in watched:
                self._touched[name].update(world.touching(name))

        def note_poses() -> None:
            for name, track in self._tracks.items():
                track.append(world.pose(name))
            if self._after_frame:
                self._after_frame()

        world.each_step = note_touches if watched else None
        self._holding.join_in(world)
        at_rest = run_to_rest(world, settling, note_poses)
        self._holding.note_breaks(world)
        return at_rest

    def _end(self, name: str) -> Body:
        if len(self._tracks.get(name, ())) < 2:
            return self._start[name]
        body = self._world.body(name)
        return rounded(Body(body.pose) if self.at_rest else body)

    def _stirred(self, name: str) -> bool:
        first, *rest = self._tracks[name]
        return any(self._distance(name, first, pose) > 0.05 for pose in rest[::-4])

    def _distance(self, name: str, a: Pose, b: Pose) -> float:
        return solid_of(self._pieces[name].component).distance(a, b)
