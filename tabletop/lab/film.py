"""A trial's record of poses, and the same staged for the renderer."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from msgspec import structs

from tabletop.geometry.meshes import Floats
from tabletop.geometry.playback import Playback
from tabletop.geometry.solids import corners_of
from tabletop.model import Box, Component, Material, Part, Piece, Pose
from tabletop.model.materials import material
from tabletop.model.motion import FRAME_RATE, OUT_OF_SIGHT, Motion
from tabletop.model.pieces import TABLE, TABLE_MATERIAL

T = TypeVar("T")

_BOARD_HEIGHT, _BOARD_MARGIN = 8.0, 35.0
_PLACES_SAMPLED = 16


class Replay(Playback):
    """A trial's motion, with captions. Times are in seconds."""

    def __init__(self, motion: Motion, captions: dict[float, str], still: float) -> None:
        super().__init__(motion)
        self.captions = captions
        """By the time at which each begins."""
        self.still = still
        """The moment that best shows how it went."""

    def caption(self, seconds: float) -> str:
        return next((text for at, text in reversed(self.captions.items()) if at <= seconds), "")

    def waypoints(self) -> dict[str, list[Pose]]:
        """Some of the places that each moving piece passes through."""
        tracks = self.motion.tracks.items()
        return {name: [p for p in _some(track) if p != OUT_OF_SIGHT] for name, track in tracks}

    def reach(self) -> Floats:
        """Points that a camera has to see for the whole replay to be in view."""
        moments = np.linspace(0, self.seconds, _PLACES_SAMPLED + 1).tolist()
        return corners_of(piece for seconds in moments for piece in self.at(seconds))


class Film:
    def __init__(self) -> None:
        self._pieces: dict[str, Piece] = {}
        self._frames: list[tuple[dict[str, Pose], Pose]] = []
        self._captions: dict[int, str] = {}
        self._struck: dict[str, int] = {}
        self._still: int | None = None

    def cast(self, piece: Piece) -> None:
        self._pieces.setdefault(piece.id, piece)

    def strike(self, name: str) -> None:
        """A fixed piece is taken away, once it has been seen."""
        self._struck[name] = max(1, len(self._frames))

    def shoot(self, poses: dict[str, Pose], table: Pose) -> None:
        self._frames.append((poses, table))

    @property
    def last_poses(self) -> dict[str, Pose]:
        """Of the loose pieces, as seen from the table."""
        return self._frames[-1][0] if self._frames else {}

    def say(self, caption: str) -> None:
        self._captions[len(self._frames)] = caption

    def mark(self) -> None:
        """The latest frame is the one to picture, unless one has been chosen already."""
        self._still = self._still or len(self._frames) - 1

    def replay(self, surface: Material, caption: str) -> Replay:
        """The room's table cannot tilt, so whatever needs another stands on a board."""
        loose = {name for poses, _ in self._frames for name in poses}
        pieces, tables = dict(self._pieces), [table for _, table in self._frames]
        table_moves = len(set(tables)) > 1
        if table_moves or tables[0] != Pose() or surface != material(TABLE_MATERIAL):
            board = pieces[TABLE] = self._board(surface)
            corners = corners_of([board]).tolist()
            lifts = {t: t.moved(z=-min(t.point(c)[2] for c in corners)) for t in set(tables)}
            tables = [lifts[table] for table in tables]
        carried = {n: p.pose for n, p in pieces.items() if table_moves and n not in loose}
        frames = [
            dict.fromkeys(loose, OUT_OF_SIGHT)
            | {n: table @ p for n, p in (carried | poses).items()}
            for (poses, _), table in zip(self._frames, tables, strict=True)
        ]
        placed = [structs.replace(p, pose=tables[0] @ p.pose) for p in pieces.values()]
        tracks = {name: [frame[name] for frame in frames] for name in frames[0]}
        for name, gone in self._struck.items():
            track = [table @ pieces[name].pose for table in tables[:gone]]
            tracks[name] = track + [OUT_OF_SIGHT] * (len(frames) - len(track))
        captions = {frame / FRAME_RATE: text for frame, text in self._captions.items()}
        still = (self._still or len(frames) - 1) / FRAME_RATE
        return Replay(Motion(placed, {}, tracks), captions or {0: caption}, still)

    def _board(self, surface: Material) -> Piece:
        passing = [
            structs.replace(self._pieces[name], pose=pose)
            for poses, _ in _some(self._frames)
            for name, pose in poses.items()
        ]
        points = corners_of([*self._pieces.values(), *passing])[:, :2]
        low, high = points.min(axis=0), points.max(axis=0)
        width, depth = np.ceil(high - low + 2 * _BOARD_MARGIN).tolist()
        x, y = ((low + high) / 2).tolist()
        board = Component("board", (Part(Box(width, depth, _BOARD_HEIGHT), surface),))
        return Piece(TABLE, board, Pose.at(x, y, -_BOARD_HEIGHT / 2), "fixed")


def _some(items: Sequence[T]) -> list[T]:
    """The first, the last and a few between."""
    return [*items[:: max(1, len(items) // _PLACES_SAMPLED)], items[-1]]
