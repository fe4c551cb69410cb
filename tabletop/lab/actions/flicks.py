"""A finger sets a piece going where it lies."""

import math
from typing import Annotated, Literal

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.lab.actions.base import Handling, aimed, varied
from tabletop.lab.keys import Aim, Bearing, Distance, Pace, Spread, said
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene, scattered
from tabletop.model import Piece, Pose, Vec3
from tabletop.model.motion import Body
from tabletop.tomlfiles import Between

Turns = Annotated[float, Between(-30, 30)]
"""A second, anticlockwise."""

_ON_AXLE = 2.0  # mm


class Flick(Handling, frozen=True, kw_only=True):
    speed: Pace = 800.0
    spread: Spread = 0.15
    towards: Bearing = "east"
    aim: Aim = 3.0
    spin: Turns = 0.0
    scatter: Distance = 0.0

    def check(self, scene: Scene) -> None:
        for piece in map(scene.named, self.piece):
            axle = _axle(piece, piece.pose)
            if (
                axle
                and math.hypot(*axle.inverse().point(_centre(piece, piece.pose))[:2]) < _ON_AXLE
            ):
                raise BadInput(f'{piece.id} turns about its own middle, so use do = "spin"')

    def perform(self, run: Run) -> None:
        for name in self.piece:
            speed = varied(self.speed, self.spread, run.rng)
            x, y, _ = aimed(self.towards, self.aim, run.rng)
            spin: Vec3 = (0, 0, math.tau * varied(self.spin, self.spread, run.rng))
            pose = scattered(run.pose(name), self.scatter, run.rng)
            velocity = (speed * x, speed * y, 0)
            if axle := _axle(run.piece(name), pose):  # it takes the part that goes round that
                east, north, _ = axle.inverse().point(_centre(run.piece(name), pose))
                u, v, _ = axle.inverse().direction(velocity)
                spin = axle.direction((0, 0, (east * v - north * u) / (east**2 + north**2)))
            run.release(name, Body(pose, velocity, spin))

    def said(self) -> str:
        return f"flick {self.whom} {said(self.towards)} at {self.speed:g} mm/s"


class Spin(Handling, frozen=True, kw_only=True):
    spin: Turns = 3.0
    spread: Spread = 0.3
    start: Literal["as laid", "random"] = "as laid"

    def perform(self, run: Run) -> None:
        for name in self.piece:
            pose, rate = run.pose(name), math.tau * varied(self.spin, self.spread, run.rng)
            centre = _centre(run.piece(name), pose)
            axle = _axle(run.piece(name), pose) or Pose.at(*centre)
            if self.start == "random":
                turn = axle @ Pose().turned(run.rng.uniform(0, 360)) @ axle.inverse()
                pose, centre = turn @ pose, turn.point(centre)
            x, y, _ = axle.inverse().point(centre)
            velocity = axle.direction((-rate * y, rate * x, 0))
            run.release(name, Body(pose, velocity, axle.direction((0, 0, rate))))

    def said(self) -> str:
        return f"spin {self.whom} at {self.spin:g} turns a second"


def _centre(piece: Piece, pose: Pose) -> Vec3:
    return pose.point(solid_of(piece.component).mass.frame.position)


def _axle(piece: Piece, pose: Pose) -> Pose | None:
    """On its hinge, with z along that."""
    return next((pose @ joint.frame for joint in piece.joints if joint.kind == "hinge"), None)
