"""Shows the scene: quickly while it changes, then refined, and then not drawn again."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tabletop.app.sounds import Speaker
from tabletop.geometry.live_playback import LivePlayback
from tabletop.geometry.playback import Playback
from tabletop.model.pieces import Piece
from tabletop.model.pose import Pose
from tabletop.render.camera import Camera, Size
from tabletop.render.device import Pixels
from tabletop.render.pictures import Exposure
from tabletop.render.renderer import renderer
from tabletop.system.memory import return_free_memory

_PASSES = 32
_PASSES_SHOWN = (4, 10, 20, _PASSES)
_PAUSE_BEFORE_REFINING = 140  # ms
_FRAME, _STARVED_FRAME, _WAIT_FOR_FRAMES = 16, 66, 4  # ms
_SETTING_OFF = 0.2  # seconds
_SLOW_MOTION = 0.25
_MOST_SHOWN = 10  # of a long run of moves, since each takes a frame or two to set up
_LONGEST_DEAL = 2.5  # seconds that a run of moves, such as dealing cards, is hurried into


def to_image(pixels: Pixels, has_alpha: bool = False) -> QImage:
    kind = QImage.Format.Format_ARGB32_Premultiplied if has_alpha else QImage.Format.Format_RGB32
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], kind)  # which keeps them alive


class Viewport(QWidget):
    refined = Signal()
    played = Signal()
    skipped_live = Signal()
    """The player wants the end of a motion that is still arriving."""
    told = Signal(list)
    """The news of a motion that is beginning, or whose dice have landed."""
    advanced = Signal(float)
    """The seconds that have been played of the present motion."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self.camera = Camera()
        self.pieces: list[Piece] = []
        self.picture: QImage | None = None
        """The scene without any marks, or None when it has to be drawn again."""
        self.pace = 1.0
        """How many times faster than life motions are played."""
        self.poses: dict[str, Pose] = {}
        """Where each piece is drawn just now."""
        self.is_live = False
        """Whether more of what is being played is still to come."""
        self._is_skipping = self._is_slow = False
        self._speaker = speaker
        self._exposure: Exposure | None = None
        self._queue: list[Playback] = []
        self._seconds = self._clock = 0.0
        """Played of the present motion, and the time at which that was so."""
        self._haste = 1.0
        self._is_told = False
        self._refining = self._timer(self._refine)
        self._playing = self._timer(self._play_frame)

    @property
    def extent(self) -> Size:
        return max(16, self.width()), max(16, self.height())

    @property
    def is_playing(self) -> bool:
        return bool(self._queue)

    @property
    def is_refined(self) -> bool:
        return self.picture is not None and not self._refining.isActive() and not self._queue

    def show_pieces(self, pieces: list[Piece]) -> None:
        self.stop()
        if pieces != self.pieces:
            self.pieces, self.poses = pieces, {piece.id: piece.pose for piece in pieces}
            renderer().show(pieces)
            self.redraw()

    def take_back_scene(self) -> None:
        """After another view has shown its own pieces, since a process has one scene."""
        renderer().show(self.pieces)
        self.redraw()

    def look_through(self, camera: Camera) -> None:
        if camera != self.camera:
            self.camera = camera
            self.redraw()

    def play(self, playbacks: list[Playback], start: float = 0) -> None:
        """One after another, from so many seconds into the first."""
        self.is_live = self._is_skipping = False
        self._queue = [playback for playback in playbacks if playback.seconds or playback.reading]
        if (stride := len(self._queue) // _MOST_SHOWN) > 1:
            numbered = enumerate(self._queue)
            self._queue = [
                p for n, p in numbered if n % stride == 0 or p.motion.tracks or p.reading
            ]
        carrying = sum(playback.landing for playback in self._queue[1:] if not playback.reading)
        self._haste = max(1, carrying / _LONGEST_DEAL)
        self._begin(start)

    def play_live(self, playback: Playback) -> None:
        """After any others that were given so. The last is waited on until `end_live`."""
        if self.is_live:
            self._queue.append(playback)
        else:
            self._queue, self._haste = [playback], 1
            self.is_live, self._is_skipping = True, False
            self._begin()

    def end_live(self) -> None:
        self.is_live = False
        if self._is_skipping or not self._queue:
            self.stop()
            self.played.emit()

    def toggle_slow_motion(self) -> None:
        self._is_slow = not self._is_slow

    def skip(self) -> None:
        if self.is_live:
            self._is_skipping = True
            self._speaker.hush()
            self._playing.start(0)
            self.skipped_live.emit()
        elif self._queue:
            self.stop()
            self.played.emit()

    def stop(self) -> None:
        self.is_live = self._is_skipping = False
        if self._queue:
            self._queue = []
            self._playing.stop()
            self._speaker.hush()

    def redraw(self) -> None:
        self.picture = self._exposure = None
        self._refining.stop()
        self.update()

    def paint_marks(self, painter: QPainter) -> None:
        """For subclasses to draw over the picture."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            self.picture = to_image(renderer().draw(self.camera, self.extent))
            if not self._queue:
                self._refining.start(_PAUSE_BEFORE_REFINING)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self.picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self.paint_marks(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def _timer(self, then: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True)
        timer.timeout.connect(then)
        return timer

    def _refine(self) -> None:
        width, height = (round(side * self.devicePixelRatioF()) for side in self.extent)
        number = self._exposure.passes if self._exposure else 0
        pixels = renderer().draw(self.camera, (width, height), number, _PASSES)
        if self._exposure:
            self._exposure.add(pixels)
        else:
            self._exposure = Exposure(pixels)
        if self._exposure.passes in _PASSES_SHOWN:
            self.picture = to_image(self._exposure.average())
            self.update()
        if self._exposure.passes < _PASSES:
            self._refining.start(1)
        else:
            self._exposure = None
            return_free_memory()
            self.refined.emit()

    def _begin(self, start: float = 0) -> None:
        if not self._queue:
            self.played.emit()
            return
        playback, began = self._queue[0], time.monotonic()
        self.pieces, self.poses = [], {piece.id: piece.pose for piece in playback.motion.pieces}
        renderer().show(playback.motion.pieces, playback.waypoints())
        self.redraw()
        self._is_told = not playback.reading
        if self._speed() == 1 and not start and not isinstance(playback, LivePlayback):
            self._speaker.play(playback)
        # What is live has been going on while the scene was being set.
        self._seconds, self._clock = start, began if self.is_live else time.monotonic()
        self._play_frame()

    def _speed(self) -> float:
        pace = _SLOW_MOTION if self._is_slow else self.pace
        return pace * (1 if self._queue[0].reading else self._haste)

    def _play_frame(self) -> None:
        playback, speed = self._queue[0], self._speed()
        before, now = self._seconds, time.monotonic()
        seconds = math.inf if self._is_skipping else before + (now - self._clock) * speed
        if is_waiting := self.is_live and len(self._queue) == 1:
            seconds = min(seconds, playback.seconds)  # so that a slow machine misses nothing
        self._seconds, self._clock = seconds, now
        if seconds >= playback.telling and not self._is_told:
            self._is_told = True
            self.told.emit(list(playback.motion.news))
        # The last news stays in sight, so it needs no time of its own.
        read = playback.telling + playback.reading if len(self._queue) > 1 else 0
        end = max(playback.seconds, read)
        if isinstance(playback, LivePlayback) and not self._is_skipping:
            self._speaker.follow(playback, seconds, speed)
        if seconds > end:
            del self._queue[0]
            self._begin()
            return
        if is_waiting and seconds == before > 0:
            self._playing.start(_WAIT_FOR_FRAMES)
            return
        poses = playback.poses(seconds)
        if moved := {name: pose for name, pose in poses.items() if self.poses[name] != pose}:
            renderer().move(moved)
            self.poses = self.poses | moved
            self.redraw()
        self.advanced.emit(seconds)
        if seconds > playback.seconds:
            self._playing.start(round(1000 * (end - seconds) / speed) + 1)
        else:  # fewer pictures leave the processor to a worker that is falling behind
            is_under_way = seconds > playback.landing + _SETTING_OFF
            is_starved = is_waiting and is_under_way and seconds == playback.seconds
            self._playing.start(_STARVED_FRAME if is_starved else _FRAME)
