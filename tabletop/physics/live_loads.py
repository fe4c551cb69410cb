"""The load that each piece on a live table bears, averaged from the solver's own forces."""

from collections import defaultdict, deque
from collections.abc import Collection, Mapping

from tabletop.geometry.solids import solid_of
from tabletop.model.pieces import Piece
from tabletop.physics.ties import NEWTON
from tabletop.physics.world import GRAVITY, World

_READINGS = 28  # fewer than it takes to fall asleep, so that an old load is forgotten by then


class Scales:
    def __init__(self) -> None:
        self.grams: dict[str, float] = {}
        """What presses down on each piece, without its own weight. It is kept while it sleeps."""
        self._readings: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_READINGS))
        self._pressed_by: dict[str, str] = {}

    def read(self, world: World, pieces: Mapping[str, Piece], awake: Collection[str]) -> None:
        x, y, z = (part / GRAVITY for part in world.gravity)
        pressed: dict[str, float] = defaultdict(float)
        upheld: dict[str, float] = defaultdict(float)
        for first, second, (i, j, k) in world.pressures():
            down = (i * x + j * y + k * z) * NEWTON / GRAVITY
            lower, upper = (first, second) if down > 0 else (second, first)
            pressed[lower] += abs(down)
            upheld[upper] += abs(down)
            self._pressed_by[lower] = upper
        # A card sleeps on under a load, which may come and go.
        under = (lower for lower, upper in self._pressed_by.items() if upper in awake)
        bearers = {joint.to for piece in pieces.values() for joint in piece.joints}
        for name in pieces.keys() & {*awake, *under}:
            load = pressed[name]
            if name in bearers:  # a joint's load shows only in what holds this piece up
                load = max(load, upheld[name] - solid_of(pieces[name].component).mass.grams)
            self._readings[name].append(load)
            self.grams[name] = sum(self._readings[name]) / len(self._readings[name])

    def forget(self, name: str) -> None:
        for kept in (self.grams, self._readings):
            kept.pop(name, None)
