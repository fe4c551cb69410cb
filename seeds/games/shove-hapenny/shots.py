"""A shove, and the move that names it."""

import math
import re

from msgspec import Struct

from tabletop.model import Vec2

WIDEST, SHARPEST, SOFTEST = 120, 45, 5

_MOVE = re.compile(r"shove (-?[0-9]+) (-?[0-9]+) ([0-9]+(?:\.[0-9])?)")


class Shot(Struct, frozen=True):
    x: int  # mm to the right of the middle
    degrees: int  # to the right of straight ahead
    strength: float  # a percentage

    @classmethod
    def nearest(cls, x: float, degrees: float, strength: float) -> "Shot":
        """Rounded, and within the limits of R2."""
        return cls(
            round(min(max(x, -WIDEST), WIDEST)),
            round(min(max(degrees, -SHARPEST), SHARPEST)),
            round(min(max(strength, SOFTEST), 100), 1),
        )

    @classmethod
    def read(cls, move: str) -> "Shot | None":
        if not (found := _MOVE.fullmatch(move)):
            return None
        shot = cls(int(found[1]), int(found[2]), float(found[3]))
        return shot if shot == cls.nearest(shot.x, shot.degrees, shot.strength) else None

    @classmethod
    def of(cls, move: str) -> "Shot":
        """For a move that is known to be legal."""
        shot = cls.read(move)
        assert shot is not None
        return shot

    @property
    def move(self) -> str:
        return f"shove {self.x} {self.degrees} {self.strength:g}"

    def way(self, length: float) -> Vec2:
        angle = math.radians(self.degrees)
        return length * math.sin(angle), length * math.cos(angle)
