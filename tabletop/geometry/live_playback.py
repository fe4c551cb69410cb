"""Motion that is played while its frames are still arriving."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tabletop.geometry.playback import Playback
from tabletop.model.motion import FRAME_RATE, Motion
from tabletop.model.pose import Pose


class LivePlayback(Playback):
    def __init__(
        self, motion: Motion, running: Sequence[str], already_lifted: bool = False
    ) -> None:
        """The `running` pieces start as the motion has them, and go on by the frames added."""
        super().__init__(motion, already_lifted)
        self.running = list(running)
        starts = {piece.id: piece.pose for piece in motion.pieces}
        rows = [starts[name].position + starts[name].rotation for name in running]
        self.frames = [np.array(rows, np.float32).reshape(-1, 7)]

    def add(self, frame: NDArray[np.float32]) -> None:
        self.frames.append(frame)
        self.seconds = max(self.seconds, self.landing + (len(self.frames) - 1) / FRAME_RATE)

    def waypoints(self) -> dict[str, list[Pose]]:
        return {name: [] for name in self.running} | super().waypoints()

    def poses(self, seconds: float) -> dict[str, Pose]:
        """Between frames too, so that slow motion is smooth."""
        if seconds < self.landing:
            return super().poses(seconds)
        last = len(self.frames) - 1
        frame, share = divmod(min((seconds - self.landing) * FRAME_RATE, last), 1)
        start, end = self.frames[int(frame)], self.frames[min(int(frame) + 1, last)].copy()
        end[(start[:, 3:] * end[:, 3:]).sum(axis=1) < 0, 3:] *= -1  # the same turn, the short way
        rows = start + (end - start) * share
        rows[:, 3:] /= np.linalg.norm(rows[:, 3:], axis=1, keepdims=True)
        poses = (Pose((x, y, z), (i, j, k, w)) for x, y, z, i, j, k, w in rows.tolist())
        return super().poses(seconds) | dict(zip(self.running, poses, strict=True))
