"""A table under live physics, on which only the pieces that are moving cost anything.

A piece at rest is asleep: its pose is frozen, and Bullet does not hold it at all unless a waking
piece is near. Pieces that touch wake together and fall asleep together.
"""

import math
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from msgspec import structs
from numpy.typing import ArrayLike

from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import as_it_collides, rotations, solid_of
from tabletop.geometry.surfaces import Floats
from tabletop.model.motion import STILL, Body
from tabletop.model.pieces import TABLE, Piece
from tabletop.model.pose import Vec2, Vec3
from tabletop.physics import bullet
from tabletop.physics.friction import skidding
from tabletop.physics.grip import Grip
from tabletop.physics.live_boxes import THICKEST_SHEET, Boxes, Rows
from tabletop.physics.live_contacts import GRAZE, ContactPoint, broadened, drop, touches_of
from tabletop.physics.live_loads import Scales
from tabletop.physics.rest import Stillness
from tabletop.physics.rolling import is_like_a_top
from tabletop.physics.world import GRAVITY, World
from tabletop.rules.reading import Settling

TICKS_A_SECOND = 120

_FEWEST_STEPS, _MOST_STEPS = 8, 256  # to a tick
_SHARE_OF_THICKNESS = 0.3  # that a piece may cross in a step, or it could pass through another
_EDGEWAYS = 1 / 3  # it may go further that way before it is forced under what it strikes
_STILL = 0.04  # mm
_TICKS_TO_SLEEP = 30
_TALL = 8  # layers, of which a stack of uneven pieces creeps unless the step is halved
_CROWD = 60  # waking pieces, which are solved less finely
_TICKS_OF_PATIENCE = 120  # after which a piece that only trembles is allowed more and more
_MOST_TREMBLE = 0.5  # mm


@dataclass
class _Waking:
    body: Body
    stillness: Stillness
    awake_for: int = 0

    @classmethod
    def of(cls, piece: Piece, body: Body, still_for: int = 0) -> "_Waking":
        return cls(body, Stillness(solid_of(piece.component), piece.pose, still_for))


class LiveTable:
    def __init__(self) -> None:
        self.pieces: dict[str, Piece] = {}
        self._boxes = Boxes()
        self._awake: dict[str, _Waking] = {}
        self._standing: set[str] = set()  # in the world as fixed bodies
        self._tumbling: set[str] = set()
        self._joined: dict[str, Piece] = {}  # as they were put
        self.gravity: Vec3 = (0, 0, -GRAVITY)
        self.grip: Grip | None = None
        """What it holds stays awake."""
        self.scales: Scales | None = None
        self._client = bullet.Client()
        weakref.finalize(self, self._client.disconnect).atexit = False
        self._world = World(self._client, Settling())

    @property
    def awake(self) -> set[str]:
        return set(self._awake)

    @property
    def standing(self) -> set[str]:
        """The fixed and sleeping pieces that something has come near since all were at rest."""
        return self._standing

    def weigh(self, on: bool) -> None:
        """Whether `scales` are read. To be weighed, pieces wake for a moment."""
        self.scales = Scales() if on else None
        self._wake(filter(self._is_stacked, self.pieces) if on else ())

    def _is_stacked(self, name: str) -> bool:
        piece = self.pieces[name]
        return len(self._boxes.within(*bounds(piece.component, piece.pose))) > 1

    def put(self, piece: Piece, velocity: Vec3 = STILL, spin: Vec3 = STILL) -> None:
        """Add a loose or fixed piece, or replace the one with its id."""
        self.take(piece.id)
        self.pieces[piece.id] = piece
        self._boxes.add(piece.id, piece.component, piece.pose, piece.mobility == "loose")
        if piece.mobility == "loose":
            self._awake[piece.id] = _Waking.of(piece, Body(piece.pose, velocity, spin))
        if piece.joints:
            self._joined[piece.id] = piece
        self._wake(self._partners({piece.id}))

    def take(self, name: str) -> None:
        """Whatever rested on it, or was joined to it, wakes."""
        if piece := self.pieces.pop(name, None):
            self._wake(self._partners({name}))
            self._joined.pop(name, None)
            self._tumbling.discard(name)
            if self.grip and self.grip.name == name:
                self.grip = None
            if self.scales:
                self.scales.forget(name)
            self._awake.pop(name, None)
            self._dismiss({name})
            self._boxes.remove(name)
            low, high = bounds(piece.component, piece.pose)
            near = self._boxes.within(low, high)
            tops = self._boxes.data["high"][self._boxes.rows(near), 2]
            # What bore it is weighed again, or may be on a lever or a spring.
            level = -math.inf if self.scales or self._joined else low[2] + 0.1
            self._wake(n for n, top in zip(near, tops, strict=True) if top > level)

    def body(self, name: str) -> Body:
        return self._awake[name].body if name in self._awake else Body(self.pieces[name].pose)

    def lull(self, names: Iterable[str]) -> None:
        """Put to sleep pieces that are known to be at rest."""
        gone = {name for name in names if self._awake.pop(name, None)}
        self._dismiss(gone)

    def tilt(self, east: float, north: float) -> None:
        """So many degrees downhill towards the east and the north."""
        x, y = math.tan(math.radians(east)), math.tan(math.radians(north))
        pull = GRAVITY / math.hypot(x, y, 1)
        self.gravity = (x * pull, y * pull, -pull)
        self._world.pull(self.gravity)
        self._wake(self.pieces)

    def bump(self, jolt: Vec2) -> None:
        """The table is knocked from under the pieces, which get this velocity over it."""
        self._wake(self.pieces)
        for name, waking in self._awake.items():
            x, y, z = waking.body.velocity
            waking.body = structs.replace(waking.body, velocity=(x + jolt[0], y + jolt[1], z))
            if name in self._world.loose:
                self._world.put(name, waking.body.pose, waking.body.velocity, waking.body.spin)

    def tumble(self, names: Iterable[str]) -> None:
        """These have been thrown. Until all is at rest, they move as the lab's throws do."""
        self._start_afresh(self._tumbling | set(names))

    def _start_afresh(self, tumbling: set[str]) -> None:
        self._client.empty()
        self._world = World(self._client, Settling(), for_tumbling=bool(tumbling))
        self._world.pull(self.gravity)
        self._standing, self._tumbling = set(), tumbling

    def tick(self) -> set[str]:
        """Let a moment pass. Gives the pieces that were awake in it."""
        if self.grip:
            self._wake([self.grip.name])
        if not self._awake:
            return set()
        self._muster()
        if not self._awake:
            self._start_afresh(tumbling=set())
            return set()
        is_plain = len(self._awake) >= _CROWD or self._awake.keys() <= self._tumbling
        iterations = 20 if is_plain else 50
        steps = self._steps_needed()
        self._world.set_pace(steps * TICKS_A_SECOND, iterations)
        self._world.each_step = partial(self.grip.pull, self._world) if self.grip else None
        self._world.advance(steps)
        if self.scales:
            self.scales.read(self._world, self.pieces, self._awake)
        self._read_back()
        self._drop_broken()
        return self.awake

    def within(self, low: ArrayLike, high: ArrayLike) -> list[str]:
        """The pieces whose upright boxes meet this one."""
        return self._boxes.within(low, high)

    def top_under(self, extents: Sequence[tuple[Vec3, Vec3]]) -> float:
        """A height above which boxes with these corners are clear of everything."""
        lows, highs = np.array(extents).transpose(1, 0, 2)
        lows[:, 2], highs[:, 2] = -math.inf, math.inf
        under = self._boxes.meeting(lows, highs).any(axis=0)
        return float(self._boxes.data["high"][under, 2].max(initial=0))

    def drop_to_touch(self, piece: Piece) -> float:
        """How far a piece that is not on the table can be lowered from its pose, in mm."""
        low, high = bounds(piece.component, piece.pose).tolist()
        if not (below := self._boxes.within((low[0], low[1], 0), high)):
            return float(low[2])
        self._admit(below)
        return drop(self._world, piece, low[2], stride=min(1, _thickness(piece) / 2))

    def touches(self, name: str) -> list[ContactPoint]:
        """Where a loose piece touches the table and the others: at rest, all round each patch."""
        piece = self.pieces[name]
        self._admit(set(self._boxes.within(*bounds(piece.component, piece.pose))) - {name})
        if name not in self._world.loose:
            self._dismiss({name})
        touches = touches_of(self._world, piece)
        if name in self._awake:
            return touches
        return [
            corner
            for touch in touches
            for corner in broadened(touch, [self.pieces[n] for n in touch.pieces if n != TABLE])
        ]

    def _partners(self, names: set[str]) -> list[str]:
        """The pieces on the table that a joint ties to one of these."""
        ends = ((name, joint.to) for name, piece in self._joined.items() for joint in piece.joints)
        both = (pair for a, b in ends for pair in ((a, b), (b, a)))
        return list(dict.fromkeys(b for a, b in both if a in names and b in self.pieces))

    def _drop_broken(self) -> None:
        while self._world.joints.broken:
            name, joint = self._world.joints.broken.pop()
            left = tuple(each for each in self.pieces[name].joints if each != joint)
            self._joined[name] = self.pieces[name] = structs.replace(self.pieces[name], joints=left)
            self._world.join(name, left)

    def _wake(self, names: Iterable[str]) -> None:
        for name in names:
            piece = self.pieces[name]
            if name in self._awake:
                self._awake[name].stillness.looks = self._awake[name].awake_for = 0
            elif piece.mobility == "loose":
                self._awake[name] = _Waking.of(piece, Body(piece.pose))

    def _dismiss(self, names: set[str]) -> None:
        if present := self._world.loose.keys() & names | names & self._standing:
            self._world.remove(present)
            self._standing -= present

    def _admit(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._world.loose and name not in self._standing:
                self._world.add_fixed(
                    name, as_it_collides(self.pieces[name]), self.pieces[name].pose
                )
                self._standing.add(name)

    def _muster(self) -> None:
        """Wake all that a restless piece can disturb, and let the others sleep."""
        boxes = self._boxes
        rows = boxes.rows(self._awake)
        speeds = np.linalg.norm(
            [(w.body.velocity, w.body.spin) for w in self._awake.values()], axis=2
        )
        radii = np.linalg.norm(boxes.data["half"][rows], axis=1) * ~boxes.data["ball"][rows]
        reach = np.zeros(len(boxes.data))
        reach[rows] = 1.5 * (speeds[:, 0] + speeds[:, 1] * radii) / TICKS_A_SECOND
        restless = np.array([w.stillness.looks < _TICKS_TO_SLEEP for w in self._awake.values()])
        reach[rows[restless]] += GRAVITY / TICKS_A_SECOND**2
        stirred, near = self._disturbed_by(rows[restless], reach)
        self.lull(self._awake.keys() - set(stirred))
        self._dismiss(self._standing.intersection(stirred))
        for name in stirred:
            piece = self.pieces[name]
            if name not in self._awake:  # it stays awake only if it then moves
                self._awake[name] = _Waking.of(piece, Body(piece.pose), _TICKS_TO_SLEEP)
            if name not in self._world.loose:
                made = skidding(piece.component) if name in self._tumbling else piece.component
                self._world.add_loose(name, made, self._awake[name].body)
        self._admit(near)
        for name in (name for name in self._joined if name in self._world.pieces):
            self._world.join(name, self.pieces[name].joints)

    def _disturbed_by(self, rows: Rows, reach: Floats) -> tuple[list[str], list[str]]:
        """As `Boxes.disturbed_by`, and through joints as well."""
        boxes = self._boxes
        ends = (n for name, p in self._joined.items() for j in p.joints for n in (name, j.to))
        boxes.data["joined"] = False
        boxes.data["joined"][boxes.rows(name for name in ends if name in self.pieces)] = True
        while True:
            stirred, near = map(boxes.names, boxes.disturbed_by(rows, reach))
            others = [name for name in self._partners(set(stirred)) if name not in stirred]
            if not (loose := [name for name in others if self.pieces[name].mobility == "loose"]):
                return stirred, near + others
            rows = boxes.rows(stirred + loose)

    def _steps_needed(self) -> int:
        bodies = [waking.body for waking in self._awake.values()]
        data = self._boxes.data[self._boxes.rows(self._awake)]
        halves, each = data["half"], np.arange(len(bodies))
        thinnest = halves.argmin(axis=1)
        normals = rotations(np.array([body.pose.rotation for body in bodies]))[each, :, thinnest]
        velocities = np.array([body.velocity for body in bodies])
        edgeways = _EDGEWAYS * np.linalg.norm(velocities, axis=1)
        speeds = np.maximum(edgeways, np.abs((normals * velocities).sum(axis=1)))
        tumble = np.linalg.norm(np.cross(normals, [body.spin for body in bodies]), axis=1)
        speeds += tumble * halves.max(axis=1) * ~data["ball"] + GRAVITY / TICKS_A_SECOND / 2
        steps = (speeds / (2 * halves.min(axis=1) * _SHARE_OF_THICKNESS)).max() / TICKS_A_SECOND
        fewest = _FEWEST_STEPS * (2 if self._world.layers >= _TALL else 1)
        return int(np.clip(2 ** math.ceil(math.log2(steps)), fewest, _MOST_STEPS))

    def _read_back(self) -> None:
        for name, waking in self._awake.items():
            body, piece = self._world.body(name), self.pieces[name]
            if _thickness(piece) < THICKEST_SHEET and name not in self._world.joints.linkages:
                body = self._kept_above_table(piece, body)
            waking.body = body
            waking.awake_for += 1
            self.pieces[name] = structs.replace(piece, pose=body.pose)
            allowed = min(
                _MOST_TREMBLE, _STILL * max(1, waking.awake_for / _TICKS_OF_PATIENCE) ** 2
            )
            waking.stillness.look(body.pose, allowed)
            if solid_of(piece.component).is_ball and is_like_a_top(body.spin):
                waking.stillness.looks = 0  # it goes nowhere, but is seen to turn
        poses = [waking.body.pose for waking in self._awake.values()]
        self._boxes.move(
            self._boxes.rows(self._awake),
            np.array([pose.position for pose in poses]),
            np.array([pose.rotation for pose in poses]),
        )

    def _kept_above_table(self, piece: Piece, body: Body) -> Body:
        """The overlap that Bullet allows in an impact is more than the thickness of paper."""
        sunk = -float(bounds(piece.component, body.pose)[0, 2])
        if sunk < GRAZE:
            return body
        pose = body.pose.moved(z=sunk - GRAZE / 2)
        self._world.put(piece.id, pose, body.velocity, body.spin)
        return structs.replace(body, pose=pose)


def _thickness(piece: Piece) -> float:
    corners = solid_of(piece.component).corners
    return min(high - low for low, high in zip(corners[0], corners[-1], strict=True))
