"""Where a gripped point can be taken, and the place there that the pointer means."""

import math
from dataclasses import dataclass

import numpy as np

from tabletop.geometry.meshes import Floats
from tabletop.model import Joint, Vec3
from tabletop.sandbox.things import Thing

Ray = tuple[Floats, Floats]

_END_ON = 0.02  # a line or a plane that is seen more nearly end on than this is not crossed
_TURNS = np.radians(np.arange(-120, 120.1, 0.25))


@dataclass
class Plane:
    point: Floats
    normal: Vec3 = (0, 0, 1)

    @property
    def ways(self) -> list[Vec3]:
        across = np.cross(self.normal, np.eye(3)[np.abs(self.normal).argmin()])
        across /= math.hypot(*across)
        return [vec(across), vec(np.cross(self.normal, across))]

    def follow(self, ray: Ray) -> Vec3:
        start, way = ray
        if abs(slope := way @ self.normal) > _END_ON:
            return vec(start + way * ((self.point - start) @ self.normal) / slope)
        nearest = start + way * ((self.point - start) @ way)
        return vec(nearest - np.multiply(self.normal, (nearest - self.point) @ self.normal))


@dataclass
class Line:
    point: Floats
    way: Floats

    @property
    def ways(self) -> list[Vec3]:
        return [vec(self.way)]

    def follow(self, ray: Ray) -> Vec3:
        start, sight = ray
        across = self.way - sight * (self.way @ sight)
        along = (start - self.point) @ across / max(_END_ON, float(across @ across))
        return vec(self.point + self.way * along)


@dataclass
class Circle:
    """It follows the pointer round from where it last was, so it works when seen edge on too."""

    centre: Floats
    axis: Floats
    arm: Floats

    @classmethod
    def about(cls, pivot: Vec3, axis: Vec3, point: Vec3, least: float) -> "Circle":
        """Through the point, unless that is nearer the axis than `least`."""
        way = np.array(axis)
        centre = pivot + way * (np.subtract(point, pivot) @ way)
        arm = point - centre
        if math.hypot(*arm) < 1e-3:
            arm = np.cross(way, np.eye(3)[np.abs(way).argmin()])
        return cls(centre, way, arm * max(1, least / math.hypot(*arm)))

    @property
    def point(self) -> Floats:
        return self.centre + self.arm

    @property
    def ways(self) -> list[Vec3]:
        out = self.arm / math.hypot(*self.arm)
        return [vec(out), vec(np.cross(self.axis, out))]

    def follow(self, ray: Ray) -> Vec3:
        ahead = np.cross(self.axis, self.arm)
        arms = np.outer(np.cos(_TURNS), self.arm) + np.outer(np.sin(_TURNS), ahead)
        misses = np.linalg.norm(np.cross(self.centre + arms - ray[0], ray[1]), axis=1)
        here = len(_TURNS) // 2
        for step in (1, -1):  # downhill from where it is, to the nearest least miss
            while 0 < here < len(_TURNS) - 1 and misses[here + step] < misses[here]:
                here += step
        self.arm = arms[here]
        return vec(self.point)


Guide = Plane | Line | Circle


def leading_joint(thing: Thing) -> Joint | None:
    """Its hinge or slider."""
    return next((joint for joint in thing.joints if joint.kind != "spring"), None)


def axis_of(thing: Thing, joint: Joint) -> tuple[Vec3, Vec3]:
    """A point on it, and its direction."""
    frame = thing.pose @ joint.frame
    return frame.position, frame.direction((0, 0, 1))


def vec(values: Floats) -> Vec3:
    x, y, z = values.tolist()
    return (x, y, z)
