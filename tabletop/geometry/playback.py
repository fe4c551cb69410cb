"""Recorded motion, laid out in time."""

import math
from itertools import accumulate, pairwise

import numpy as np
from msgspec import structs

from tabletop.model.motion import FRAME_RATE, OUT_OF_SIGHT, Motion
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose

_GLANCE, _LONGEST_READ = 0.5, 3.0  # seconds
_LETTERS_A_SECOND = 45


class Playback:
    def __init__(self, motion: Motion, already_lifted: bool = False) -> None:
        """`already_lifted` leaves out the part of a carry that the player's own hand has done."""
        self.motion = motion
        self._paths = motion.paths
        if already_lifted:
            landings = {piece.id: len(piece.via) + 2 for piece in motion.pieces}
            self._paths = {name: path[-landings[name] :] for name, path in motion.paths.items()}
        self._times = {name: _times_along(path) for name, path in self._paths.items()}
        held = {piece.id for piece in motion.pieces if piece.mobility == "held"}
        ends = {name: times[-1] for name, times in self._times.items()}
        self.landing = max((end for name, end in ends.items() if name not in held), default=0)
        """When the carried pieces are down, and physics takes over. It waits for no held one."""
        frames = max(map(len, motion.tracks.values()), default=0)
        self.seconds = max([self.landing + frames / FRAME_RATE, *ends.values()])
        letters = sum(map(len, motion.news))
        self.reading = min(_LONGEST_READ, _GLANCE + letters / _LETTERS_A_SECOND) if letters else 0
        """The seconds that its news needs to be read in."""
        is_thrown = any(piece.throw and piece.id in motion.tracks for piece in motion.pieces)
        self.telling = self.seconds if is_thrown else 0
        """When its news is told: at once, or after the dice have landed."""

    def waypoints(self) -> dict[str, list[Pose]]:
        return {name: track[-1:] for name, track in self.motion.tracks.items()} | self._paths

    def poses(self, seconds: float) -> dict[str, Pose]:
        frame = max(0, round((seconds - self.landing) * FRAME_RATE))
        poses = {name: _along(p, self._times[name], seconds) for name, p in self._paths.items()}
        tracks = {name: t[min(frame, len(t) - 1)] for name, t in self.motion.tracks.items()}
        return poses | tracks if seconds >= self.landing else tracks | poses

    def at(self, seconds: float) -> list[Piece]:
        """Every piece in sight, where it is at that moment."""
        poses = self.poses(seconds)
        pieces = (structs.replace(p, pose=poses.get(p.id, p.pose)) for p in self.motion.pieces)
        return [piece for piece in pieces if piece.pose != OUT_OF_SIGHT]


def _times_along(path: list[Pose]) -> list[float]:
    """A hand takes little longer over a long leg than over a short one."""
    legs = (math.dist(a.position, b.position) + a.angle_to(b) / 3 for a, b in pairwise(path))
    return [0, *accumulate(0.026 * math.sqrt(leg) + 1e-3 for leg in legs)]


def _along(path: list[Pose], times: list[float], seconds: float) -> Pose:
    leg, share = divmod(float(np.interp(seconds, times, range(len(path)))), 1)
    start, end = path[int(leg)], path[min(int(leg) + 1, len(path) - 1)]
    return start.towards(end, share * share * (3 - 2 * share))
