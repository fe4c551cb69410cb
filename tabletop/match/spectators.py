"""A move's motion, handed on in parts while it is being worked out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.model.motion import Motion


class Opening(NamedTuple):
    """A motion as far as it is known. It ends where the next begins."""

    motion: Motion
    running: list[str]
    """The pieces whose tracks go on in the frames that follow."""


Frame = NDArray[np.float32]
"""A row for each running piece: its position, and then its rotation."""
Part = str | Opening | Frame
"""Words tell of the move that is about to be shown."""


class Spectator:
    """It is only ever given what one seat may see, and has no effect on the result."""

    def __init__(self, send: Callable[[Part], object]) -> None:
        self.send = send

    def show(self, motion: Motion) -> None:
        self.send(Opening(motion, []))

    def follow(self, motion: Motion) -> Callable[[], None]:
        """Its tracks of one pose are about to grow. Call the result each time that they have."""
        growing = {name: track for name, track in motion.tracks.items() if len(track) == 1}
        whole = {name: track for name, track in motion.tracks.items() if name not in growing}
        self.send(Opening(Motion(motion.pieces, motion.paths, whole, motion.news), list(growing)))

        def send_frame() -> None:
            rows = [track[-1].position + track[-1].rotation for track in growing.values()]
            self.send(np.array(rows, np.float32).reshape(-1, 7))

        return send_frame
