"""A finger that pushes or pulls at a steady speed, with no more than so much force."""

from collections import deque
from statistics import linear_regression, median
from typing import Annotated, Literal

from msgspec import structs

from tabletop.geometry.solids import solid_of
from tabletop.lab.actions.base import Handling, varied
from tabletop.lab.keys import Aim, Compass, Degrees, Point, Spread, direction, said
from tabletop.lab.run import Effort, Run
from tabletop.model import Component, Pose, Vec3
from tabletop.model.motion import FRAME_RATE, Body
from tabletop.physics.grip import felt_mass
from tabletop.physics.ties import NEWTON
from tabletop.tomlfiles import Between, Force, Length, Speed

_GIVE = 0.5  # radians of its own vibration in a step; a stiffer finger would be unstable
_SMOOTHED = 3  # frames for which a force has to last, since a loaded piece starts with a jerk
_STALLED = 0.2  # seconds at its most force with no headway, after which a hand gives up
_HEADWAY = 0.02  # of the speed
_FULL = 0.98  # of the most force


class Push(Handling, frozen=True, kw_only=True):
    towards: Literal[Compass, "up", "down", "along"] | Degrees = "east"
    distance: Annotated[Length, Between(0.1, 3000)] = 20.0
    speed: Annotated[Speed, Between(1, 2000)] = 50.0
    force: Annotated[Force, Between(0.001, 1000)] = 10.0
    """The most."""
    point: Point | None = None
    """In the piece's own frame. By default, its centre of mass."""
    spread: Spread = 0.05
    """Of the distance."""
    aim: Aim = 2.0

    def perform(self, run: Run) -> None:
        bench = run.bench
        fingers = [_Finger(self, run, name) for name in self.piece if name in bench.loose]

        def press() -> None:
            for finger in fingers:
                finger.press()

        with bench.in_each_step(press):
            while not all(finger.is_done for finger in fingers):
                bench.frame()
                for finger in fingers:
                    finger.feel()
        run.efforts += [Effort(finger.greatest, finger.has_stalled) for finger in fingers]

    def said(self) -> str:
        way = "along its length" if self.towards == "along" else said(self.towards)
        return f"push {self.whom} {self.distance:g} mm {way}, with at most {self.force:g} N"


class _Finger:
    """A damped spring from a hand that gathers speed over the first quarter of the way."""

    def __init__(self, push: Push, run: Run, name: str) -> None:
        self.is_done = self.has_stalled = False
        self.greatest = 0.0
        """The force that the piece resisted with, leaving out what it took to speed it up."""
        self._push, self._world, self._name = push, run.bench.world, name
        piece = structs.replace(run.piece(name), pose=run.pose(name))
        component, pose = piece.component, piece.pose
        mass = solid_of(component).mass
        run.released[name] = Body(pose)
        self._point = push.point or mass.frame.position
        self._goal = varied(push.distance, push.spread, run.rng)
        way = _length(component, pose) if push.towards == "along" else direction(push.towards)
        self._way = Pose().turned(run.rng.uniform(-push.aim, push.aim)).direction(way)
        self._step, self._grams = 1 / self._world.steps_per_second, mass.grams
        felt = felt_mass(piece, pose.point(self._point), [self._way]) / NEWTON
        self._stiffness = felt * (_GIVE / self._step) ** 2
        self._damping = felt * _GIVE / self._step
        self._start = _dot(pose.point(self._point), self._way)
        self._hand = self._pace = self._gone = self._impulse = self._stuck = 0.0
        self._was_at, self._momentum = 0.0, self._momentum_now()
        self._time_left = 1 + 2 * (self._goal + push.force / self._stiffness) / push.speed
        self._recent = deque[float](maxlen=round(_SMOOTHED / FRAME_RATE / self._step))
        self._forces = deque[float](maxlen=_SMOOTHED)

    def press(self) -> None:
        if self.is_done or self._name not in self._world.loose:
            self.is_done = True
            return
        push, step = self._push, self._step
        at = self._world.pose(self._name).point(self._point)
        gone = _dot(at, self._way) - self._start
        speed, self._gone = (gone - self._gone) / step, gone
        if gone >= self._goal:
            self.is_done = True
            self._feel_the_last()
            return
        self._pace = min(push.speed, self._pace + 2 * push.speed**2 / self._goal * step)
        self._hand = min(self._hand + self._pace * step, gone + push.force / self._stiffness)
        force = self._stiffness * (self._hand - gone) + self._damping * (self._pace - speed)
        force = min(push.force, max(0.0, force))
        self._impulse += force * step
        self._recent.append(force)
        x, y, z = self._way
        self._world.push(self._name, (force * x, force * y, force * z), at)

    def feel(self) -> None:
        """After each frame."""
        if self.is_done or self._name not in self._world.loose:
            return
        momentum, push = self._momentum_now(), self._push
        self._forces.append((self._impulse - max(0, momentum - self._momentum)) * FRAME_RATE)
        if len(self._forces) == _SMOOTHED:
            self.greatest = max(self.greatest, min(self._forces))
        is_slow = (self._gone - self._was_at) * FRAME_RATE < _HEADWAY * push.speed
        is_stuck = is_slow and self._impulse * FRAME_RATE > _FULL * push.force
        self._stuck = self._stuck + 1 / FRAME_RATE if is_stuck else 0
        self._impulse, self._momentum, self._was_at = 0.0, momentum, self._gone
        # A piece that only swings to and fro under the finger would never get there either.
        self._time_left -= 1 / FRAME_RATE
        if self._stuck >= _STALLED or self._time_left < 0:
            self.is_done = self.has_stalled = True

    def _feel_the_last(self) -> None:
        """A force may still be growing, as against a spring, or the push too brief to last."""
        if len(self._forces) < _SMOOTHED and self._recent:
            self.greatest = median(self._recent)
        if len(self._recent) == self._recent.maxlen and self._pace == self._push.speed:
            slope, last = linear_regression(range(1 - len(self._recent), 1), list(self._recent))
            if slope > 0:
                self.greatest = max(self.greatest, min(self._push.force, last))

    def _momentum_now(self) -> float:
        return self._grams / NEWTON * _dot(self._world.speed(self._name)[0], self._way)


def _dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _length(component: Component, pose: Pose) -> Vec3:
    """The way that its longest side runs."""
    corners = solid_of(component).corners
    sides = [high - low for low, high in zip(corners[0], corners[-1], strict=True)]
    x, y, z = (float(n == sides.index(max(sides))) for n in range(3))
    return pose.direction((x, y, z))
