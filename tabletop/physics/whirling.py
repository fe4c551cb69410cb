"""Keeps a linkage that whirls from gaining energy.

Bullet takes the centrifugal forces of each step from its start, which adds a share of the energy
that grows as the square of the spin. So a thrown hinge, or a chain that whips, would run away.
Short steps make that share small, and here it is taken off again.
"""

import math

import numpy as np

from tabletop.model.pose import Vec3
from tabletop.physics.linkages import Linkage
from tabletop.physics.ties import NEWTON

MOST_TURN = 0.05  # radians in a step

_SLOWEST = 5.0  # rad/s that gain anything to speak of
_WORST_GAIN = 4.0  # times the square of the turn in a step, as a share of the kinetic energy


class Whirl:
    def __init__(self, linkage: Linkage) -> None:
        self._linkage = linkage
        self._energy: float | None = None

    def spin(self) -> float:
        """About the fastest of any link, in rad/s. A lone hinge on something fixed is exact."""
        linkage = self._linkage
        if linkage.is_simple:
            return 0.0
        own = math.hypot(*linkage.centre(linkage.root).spin) if linkage.root else 0.0
        hinges = (abs(tie.rate) for tie in linkage.ties if tie.joint.kind == "hinge")
        return own + math.radians(max(hinges, default=0))

    def forget(self) -> None:
        """Something outside has done work on it."""
        self._energy = None

    def look(self, steps: int, step: float, gravity: Vec3) -> None:
        """After so many steps. It takes off no more than they could have added."""
        before, self._energy = self._energy, None
        if (spin := self.spin()) < _SLOWEST:
            return
        inner, outer, drift = self._energies(gravity)
        if before is not None and inner + outer > before:
            most = inner * min(0.5, _WORST_GAIN * steps * (spin * step) ** 2)
            left = inner - min(inner + outer - before, most)
            self._linkage.slow(math.sqrt(left / inner), drift)
            inner = left
        self._energy = inner + outer

    def _energies(self, gravity: Vec3) -> tuple[float, float, Vec3]:
        """Of its motion about its centre of mass; all the rest; and that centre's velocity."""
        linkage = self._linkage
        kinetic = stored = grams = 0.0
        momentum = np.zeros(3)
        for name in linkage.links:
            mass, body = linkage.mass(name), linkage.centre(name)
            spin = np.array(body.pose.inverse().direction(body.spin))
            kinetic += (mass.grams * math.hypot(*body.velocity) ** 2 + spin**2 @ mass.inertia) / 2
            stored -= mass.grams * float(np.dot(gravity, body.pose.position))
            grams += mass.grams
            momentum += np.multiply(mass.grams, body.velocity)
        for tie in linkage.ties:
            stored += (
                NEWTON * tie.unit * tie.joint.stiffness * (tie.travel - tie.joint.rest) ** 2 / 2
            )
        x, y, z = (momentum / grams * bool(linkage.root)).tolist()
        flight = grams * (x * x + y * y + z * z) / 2
        return max(kinetic - flight, 1e-9), stored + flight, (x, y, z)
