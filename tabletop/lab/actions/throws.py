"""A hand picks pieces up, and drops or throws them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Annotated, Literal

import numpy as np
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.meshes import Floats
from tabletop.geometry.resting import bounds
from tabletop.lab.actions.base import Handling, aimed, varied
from tabletop.lab.actions.table import Wait
from tabletop.lab.bench import IMPACTS, on_bench
from tabletop.lab.enclosures import TEETERING, Enclosure, Venue, enclosure, radius_of
from tabletop.lab.keys import Aim, Bearing, Distance, Pace, Point, Spot, Spread, said
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene, any_way_up, lifted, scattered
from tabletop.lab.sides import COCKED, side_up, sides_of
from tabletop.model import Piece, Pose, Vec3
from tabletop.model.motion import Body
from tabletop.model.pose import Quaternion, upturned
from tabletop.physics.world import GRAVITY
from tabletop.tomlfiles import Angle, Between, Seconds

Start = Literal["as laid", "random", "any face"]

_BLOCKED = 20.0  # seconds for which a pour waits for room
_INSIDE = 1.0  # mm
_FINGERS = 0.1  # of a throw's speed, by which the dice of one handful differ


class _LetGo(Handling, frozen=True, kw_only=True):
    at: Spot | None = None
    """Where the middle of the handful is. By default, over where it lies."""
    scatter: Distance = 2.0
    height: Distance = 0.0

    def check(self, scene: Scene) -> None:
        """Whatever starts inside a locked piece would be shot out of it."""
        pieces = [scene.named(name) for name in self.piece if self.pick == "all"]
        if not pieces or not (self.at or self.height):
            return
        places = self._places([piece.pose for piece in pieces])
        held = [
            structs.replace(piece, pose=place.moved(z=self.height), mobility="loose", joints=())
            for piece, place in zip(pieces, places, strict=True)
        ]
        locked = [p for p in scene.pieces if p.mobility == "fixed" and p.id not in self.piece]
        with on_bench(Scene((*locked, *held)), IMPACTS) as bench:
            for name, contact in ((n, c) for n in self.piece for c in bench.world.probe(n)):
                if contact.depth > _INSIDE and contact.other not in self.piece:
                    raise BadInput(f"{name} would be let go inside {contact.other}; hold it higher")

    def _places(self, poses: Sequence[Pose]) -> list[Pose]:
        if self.at is None:
            return list(poses)
        x, y = (self.at[n] - fmean(pose.position[n] for pose in poses) for n in (0, 1))
        return [pose.moved(x, y) for pose in poses]


class Drop(_LetGo, frozen=True, kw_only=True):
    height: Distance = 100.0
    start: Start = "as laid"
    wobble: Annotated[Angle, Between(0, 90)] = 5.0
    count: Annotated[int, Between(0, 2000)] = 0
    """So many copies of the piece, let go one at a time."""
    interval: Annotated[Seconds, Between(0.02, 10)] = 0.2

    def check(self, scene: Scene) -> None:
        if self.count and (len(self.piece) != 1 or self.pick != "all"):
            raise BadInput("count copies one piece, so name just one")
        super().check(scene)

    @property
    def handled(self) -> tuple[str, ...]:
        if self.count:
            return tuple(f"{self.piece[0]} #{n + 1}" for n in range(self.count))
        return self.piece

    def prepared(self, scene: Scene) -> Scene:
        if not self.count:
            return scene.freed(self.piece)
        original = structs.replace(scene.named(self.piece[0]), mobility="loose")
        others = tuple(piece for piece in scene.pieces if piece.id != original.id)
        copies = tuple(structs.replace(original, id=name) for name in self.handled)
        return structs.replace(scene, pieces=others, spare=(*scene.spare, *copies))

    def perform(self, run: Run) -> None:
        pieces = [run.piece(name) for name in self.handled]
        places = self._places([run.pose(piece.id) for piece in pieces])
        poses = [self._held(p, place, run.rng) for p, place in zip(pieces, places, strict=True)]
        if self.count:
            self._pour(run, poses)
            return
        for piece, pose in zip(pieces, _apart(pieces, poses, self._turns), strict=True):
            run.release(piece.id, Body(pose))

    @property
    def _turns(self) -> bool:
        return bool(self.wobble) or self.start != "as laid"

    def _held(self, piece: Piece, place: Pose, rng: Random) -> Pose:
        place = scattered(place, self.scatter, rng)
        if not self._turns:
            return place.moved(z=self.height)
        turn = Pose().turned(bearing := rng.uniform(0, 360))
        turn = turn.turned(rng.uniform(0, self.wobble), "x").turned(-bearing)
        rotation = _facing(piece, place, self.start, rng)
        if self.start != "random":
            rotation = (turn @ Pose(rotation=rotation)).rotation
        return lifted(piece.component, place, self.height, rotation)

    def _pour(self, run: Run, poses: list[Pose]) -> None:
        bench, due = run.bench, run.bench.seconds
        size = 2 * radius_of(run.piece(self.handled[0]))
        poured: list[str] = []

        def has_room(at: Vec3) -> bool:
            near = (name for name in poured if name in bench.loose and name not in run.finished)
            return all(math.dist(run.pose(name).position, at) > size for name in near)

        for name, pose in zip(self.handled, poses, strict=True):
            while bench.seconds < due or not has_room(pose.position):
                if bench.seconds >= due + _BLOCKED:
                    return
                bench.frame()
            run.release(name, Body(pose))
            poured.append(name)
            due = bench.seconds + self.interval

    def said(self) -> str:
        copies = f"{self.count} copies of " if self.count else ""
        if not self.height:
            return f"let go of {copies}{self.whom}"
        return f"drop {copies}{self.whom} from {self.height:g} mm"


class Throw(_LetGo, frozen=True, kw_only=True):
    height: Distance = 30.0
    speed: Pace = 800.0
    spread: Spread = 0.3
    """Of the speed and the spin."""
    towards: Bearing | None = None
    aim: Aim = 5.0
    rise: Annotated[Angle, Between(-90, 90)] = 0.0
    spin: Annotated[float, Between(0, 30)] = 4.0
    axis: Point | None = None
    """Of the spin. By default, any."""
    start: Start = "random"
    place: Venue = "open"

    def prepared(self, scene: Scene) -> Scene:
        scene = scene.freed(self.piece)
        walls = _enclosure(self, scene)
        return walls.holding_still(scene) if walls else scene

    def perform(self, run: Run) -> None:
        rng, pieces = run.rng, [run.piece(name) for name in self.piece]
        places = self._places([run.pose(name) for name in self.piece])
        poses = [
            lifted(piece.component, place, self.height, _facing(piece, place, self.start, rng))
            for piece, place in zip(pieces, places, strict=True)
        ]
        velocity = self._velocity(rng)
        spins = [self._spin(rng) for _ in pieces]
        hand, own = scattered(Pose(), self.scatter, rng), _FINGERS * self.speed * bool(pieces[1:])
        for piece, pose, spin in zip(pieces, _apart(pieces, poses, True), spins, strict=True):
            x, y, z = (part + own * rng.uniform(-1, 1) for part in velocity)
            run.release(piece.id, Body(pose.moved(*hand.position), (x, y, z), spin))
        if walls := _enclosure(self, run.scene):
            walls.set_up(run)

    def finish(self, run: Run) -> None:
        faces = (side_up(run.piece(name).component, run.pose(name)) for name in self.piece)
        if run.rested is not None and COCKED in faces:
            run.bench.run(TEETERING)
            run.rested = None
            Wait().perform(run)
        if run.rested is not None and (walls := _enclosure(self, run.scene)):
            walls.lift(run)

    def _velocity(self, rng: Random) -> Vec3:
        speed, rise = varied(self.speed, self.spread, rng), self.rise
        if self.towards is None:
            way = Pose().turned(rng.uniform(0, 360)).direction((1, 0, 0))
        else:
            way = aimed(self.towards, self.aim, rng)
        rise = math.radians(rise + rng.uniform(-self.aim, self.aim) if rise else 0)
        level = speed * math.cos(rise)
        return (level * way[0], level * way[1], speed * math.sin(rise))

    def _spin(self, rng: Random) -> Vec3:
        axis = [rng.gauss() for _ in range(3)]
        if self.axis and (length := math.hypot(*self.axis)):
            errors = zip(self.axis, axis, strict=True)
            axis = [own / length + math.radians(self.aim) * error / 2 for own, error in errors]
        rate = math.tau * varied(self.spin, self.spread, rng) / math.hypot(*axis)
        x, y, z = (rate * part for part in axis)
        return (x, y, z)

    def said(self) -> str:
        way = "" if self.towards is None else f" {said(self.towards)}"
        return f"throw {self.whom}{way} at {self.speed:g} mm/s, from {self.height:g} mm"


def _facing(piece: Piece, place: Pose, start: Start, rng: Random) -> Quaternion:
    if start == "any face":
        _, normal = rng.choice(sides_of(piece.component))
        return upturned(normal).turned(rng.uniform(0, 360)).rotation
    return any_way_up(rng) if start == "random" else place.rotation


def _apart(pieces: Sequence[Piece], poses: Sequence[Pose], have_turned: bool) -> list[Pose]:
    """Pieces that lay close may overlap once they are turned, so the later are held higher."""
    if not have_turned or len(pieces) == 1:
        return list(poses)
    held: list[Pose] = []
    boxes: list[Floats] = []
    for piece, pose in zip(pieces, poses, strict=True):
        box = bounds(piece.component, pose)
        for low, high in sorted(boxes, key=lambda other: other[0, 2]):
            if (box[0] < high).all() and (low < box[1]).all():
                rise = float(high[2] - box[0, 2])
                pose, box = pose.moved(z=rise), box + np.array([0, 0, rise])
        held.append(pose)
        boxes.append(box)
    return held


@lru_cache(maxsize=8)
def _enclosure(throw: Throw, scene: Scene) -> Enclosure | None:
    if throw.place == "open":
        return None
    dice = [scene.named(name) for name in throw.piece]
    places = throw._places([die.pose for die in dice])
    dice = [structs.replace(die, pose=pose) for die, pose in zip(dice, places, strict=True)]
    radius = max(map(radius_of, dice))
    top = max(pose.position[2] for pose in places) + throw.height + 2 * radius * len(dice)
    flung = (1 + throw.spread) * math.hypot(throw.speed, math.tau * throw.spin * radius)
    return enclosure(scene, dice, throw.place, math.sqrt(flung**2 + 2 * GRAVITY * top))
