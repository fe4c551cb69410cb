"""A joint between two pieces that are in a world, and the figures that follow from their masses."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tabletop.geometry.solids import Mass, solid_of
from tabletop.model.joints import Joint
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose, Vec2
from tabletop.physics.stops import reach_of

NEWTON = 1e6  # g mm/s2

_WEIGHT = 9.81e-3  # N of each gram
_USUAL_FRICTION = {"hinge": 0.3, "slider": 0.2}  # times its weight: a 2 mm pin's arm, and a share


@dataclass(eq=False)
class Tie:
    """Its forces and travels are in the joint's own units."""

    joint: Joint
    piece: Piece
    other: Piece | None
    """None is the table."""
    travel: float = 0.0
    rate: float = 0.0
    """Of its travel, in a second."""
    load: float = 0.0
    """In newtons, smoothed so that a knock does not depend on the length of a step."""

    @cached_property
    def movers(self) -> list[str]:
        return [p.id for p in (self.piece, self.other) if p and p.mobility == "loose"]

    @cached_property
    def reach(self) -> Vec2:
        return reach_of(self.joint, self.piece.component, self.other and self.other.component)

    @cached_property
    def unit(self) -> float:
        """Radians or mm, to each unit of travel."""
        return math.pi / 180 if self.joint.kind == "hinge" else 1.0

    @cached_property
    def friction(self) -> float:
        if self.joint.friction is not None:
            return self.joint.friction
        grams = min(mass.grams for mass, _ in self._ends)
        return _USUAL_FRICTION[self.joint.kind] * _WEIGHT * grams

    @cached_property
    def pitch(self) -> float:
        """The fastest that its spring can swing, in rad/s."""
        ease = self._ease
        if self.joint.kind == "spring":  # it can turn a piece as well as draw it
            for mass, frame in self._ends:
                ease += math.dist(frame.position, mass.frame.position) ** 2 / min(mass.inertia)
        return math.sqrt(self.joint.stiffness * NEWTON / self.unit * ease)

    def pull(self, ahead: float) -> float:
        """Of its spring, towards more travel, as it will be so many seconds from now."""
        strain = self.travel + self.rate * ahead - self.joint.rest
        return -self.joint.stiffness * strain - self._drag * self.rate

    @cached_property
    def _drag(self) -> float:
        critical = 2 * math.sqrt(self.joint.stiffness * self.unit / NEWTON / self._ease)
        return self.joint.damping * critical

    @cached_property
    def _ends(self) -> list[tuple[Mass, Pose]]:
        ends = ((self.piece, self.joint.frame), (self.other, self.joint.anchor))
        return [(solid_of(p.component).mass, at) for p, at in ends if p and p.mobility == "loose"]

    @cached_property
    def _ease(self) -> float:
        """One over the grams, or for a hinge the g mm2, that it has to move."""
        if self.joint.kind != "hinge":
            return sum(1 / mass.grams for mass, _ in self._ends)
        ease = 0.0
        for mass, frame in self._ends:
            within = mass.frame.inverse() @ frame
            axis = np.array(within.direction((0, 0, 1)))
            arm = np.cross(within.position, axis) * (len(self._ends) == 1)
            ease += 1 / float(axis**2 @ mass.inertia + mass.grams * arm @ arm)
        return ease
