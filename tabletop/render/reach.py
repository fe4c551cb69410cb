"""How much of the table a quick pass spreads its shadow map over."""

from collections.abc import Mapping, Sequence

import numpy as np

from tabletop.geometry.meshes import Floats
from tabletop.model.pose import Pose, Vec3

_LARGE = 1 / 3  # of the largest piece's size
_NEAR = 0.25  # of the size of all the large pieces together
_GRID = 100.0  # mm by which the map grows, so that its texels do not crawl
_IN_VIEW = 1.2  # of the way from the middle of the picture to its edge


class Reach:
    """One marble that has rolled far away would coarsen every shadow, so it is left out.

    One that rolls out of the map would streak from its edge, so the map follows it while it shows.
    """

    def __init__(self, names: Sequence[str], corners: Floats) -> None:
        """Eight corners for each named piece, and then for anything else that casts a shadow."""
        self._names = {name: number for number, name in enumerate(names)}
        self._boxes = corners.reshape(-1, 8, 3) if names else np.zeros((1, 8, 3))
        self._moved: dict[str, Vec3] = {}
        self._sizes = np.linalg.norm(np.ptp(self._boxes, axis=1), axis=1)
        bulk = self._boxes[self._sizes >= _LARGE * self._sizes.max()].reshape(-1, 3)
        room = _NEAR * np.linalg.norm(np.ptp(bulk, axis=0))
        self._low, self._high = bulk.min(axis=0) - room, bulk.max(axis=0) + room

    def move(self, poses: Mapping[str, Pose]) -> None:
        self._moved |= {name: pose.position for name, pose in poses.items()}

    def points(self, to_clip: Floats) -> Floats:
        """What the map has to hold, for a camera."""
        held = self._boxes[self._matters(self._boxes.mean(axis=1), to_clip)].reshape(-1, 3)
        if not self._moved:
            return np.asarray(held)
        at = np.array(list(self._moved.values()))
        is_out = ((at < held.min(axis=0)) | (at > held.max(axis=0))).any(axis=1)
        is_out &= self._matters(at, to_clip) & (at[:, 2] >= 0)
        radii = self._sizes[[self._names[name] for name in self._moved], None][is_out] / 2
        low = np.floor((at[is_out] - radii) / _GRID).clip((-np.inf, -np.inf, 0)) * _GRID
        ends = np.stack([low, np.ceil((at[is_out] + radii) / _GRID) * _GRID])
        cubes = [ends[corner, :, (0, 1, 2)].T for corner in np.ndindex(2, 2, 2)]
        return np.vstack([held, *cubes])

    def _matters(self, points: Floats, to_clip: Floats) -> np.ndarray:
        clip = points @ to_clip[:, :3].T + to_clip[:, 3]
        is_seen = (np.abs(clip[:, :2]) < _IN_VIEW * clip[:, 3:]).all(axis=1)
        return np.asarray(is_seen | ((points > self._low) & (points < self._high)).all(axis=1))
