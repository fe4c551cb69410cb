"""A hand's hold on one point of a piece, which pulls no harder than it is able."""

import math
from collections.abc import Sequence

import numpy as np

from tabletop.geometry.solids import matrix_of, solid_of
from tabletop.model.pieces import Piece
from tabletop.model.pose import Vec3
from tabletop.physics.ties import NEWTON
from tabletop.physics.world import World

_FIRMNESS = 400.0  # rad/s, at which the piece would ring in the grip; 960 steps a second allow it
_LAG = 0.04  # seconds, over which a hand evens out the jumps of a pointer
_FASTEST = 3000.0  # mm/s
_FELT_OVER = 0.05  # seconds


class Grip:
    """A stiff, damped spring from the point to a hand that follows `target`.

    It acts only in the given ways, which are at right angles, so a piece that is pushed along the
    table is not also held up. A `thumb` holds a point still, and the piece only turns.
    """

    def __init__(
        self,
        piece: Piece,
        at: Vec3,
        strength: float,
        ways: Sequence[Vec3],
        thumb: Vec3 | None = None,
    ) -> None:
        self.name = piece.id
        self.point = piece.pose.inverse().point(at)
        """In the piece's own frame."""
        self.target = at
        self.strength = strength
        """In newtons, as `force` and `peak` are."""
        self.force: Vec3 = (0, 0, 0)
        self.peak = 0.0
        self.seconds = 0.0
        """For which the hand has been on its way."""
        self._hand = np.array(at, dtype=float)
        self._ways = np.array(ways, dtype=float)
        self._thumb = thumb and piece.pose.inverse().point(thumb)
        self._centre = solid_of(piece.component).mass.frame.position
        self._grams = felt_mass(piece, at, ways)

    def pull(self, world: World) -> None:
        """Through the next step."""
        step, body = 1 / world.steps_per_second, world.body(self.name)
        at, centre = body.pose.point(self.point), body.pose.point(self._centre)
        (x, y, z), (i, j, k) = np.subtract(at, centre).tolist(), body.spin
        velocity = np.add(body.velocity, (j * z - k * y, k * x - i * z, i * y - j * x))
        reaching = (self.target - self._hand) / _LAG
        reaching *= _FASTEST / max(_FASTEST, math.hypot(*reaching))
        self._hand += reaching * step
        self.seconds += step * (math.hypot(*reaching) > 1)
        # A hand that is held back does not run on ahead, to snatch the piece when it gives.
        stretch = self._ways @ (self._hand - at)
        most = self.strength * NEWTON / self._grams
        if (over := math.hypot(*stretch) * _FIRMNESS**2 / most) > 1:
            self._hand -= stretch @ self._ways * (1 - 1 / over)
        wanted = _FIRMNESS**2 * stretch + 2 * _FIRMNESS * (self._ways @ (reaching - velocity))
        wanted *= self._grams / NEWTON * most / max(most, math.hypot(*wanted))
        x, y, z = (wanted @ self._ways).tolist()
        world.push(self.name, (x, y, z), at)
        if self._thumb:
            world.push(self.name, (-x, -y, -z), body.pose.point(self._thumb))
        share = step / _FELT_OVER
        i, j, k = self.force
        self.force = (i + share * (x - i), j + share * (y - j), k + share * (z - k))
        self.peak = max(self.peak, math.hypot(*self.force))


def felt_mass(piece: Piece, at: Vec3, ways: Sequence[Vec3]) -> float:
    """The fewest grams that a free piece seems to have when it is pushed there in those ways."""
    mass = solid_of(piece.component).mass
    frame = matrix_of(piece.pose @ mass.frame)
    levers = np.cross(np.subtract(at, frame[:3, 3]), ways) @ frame[:3, :3]
    yielding = np.eye(len(ways)) / mass.grams + levers / mass.inertia @ levers.T
    return 1 / float(np.linalg.eigvalsh(yielding).max())
