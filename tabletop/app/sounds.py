"""Quiet knocks and clicks, synthesised from the recorded motion."""

import ctypes
import math
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tabletop.geometry.live_playback import LivePlayback
from tabletop.geometry.playback import Playback
from tabletop.model.materials import Finish, material
from tabletop.model.motion import FRAME_RATE
from tabletop.model.pieces import Component

SAMPLE_RATE = 22_050
HARDEST_IMPACT = 900.0  # mm/s lost

Knock = tuple[float, Component, float]
"""When, what is struck, and how hard from 0 to 1."""

_LOUDEST = 0.22
_SOFTEST_IMPACT = 90.0  # mm/s lost in two frames
_MOST_AT_ONCE = 6  # knocks in one frame
_AHEAD = 0.06  # seconds by which a live knock is sent early, since the device lags
_QUIET = 1.5  # seconds after which the device is let go
_VOICES: dict[Finish, tuple[float, float]] = {  # Hz, and seconds to fade
    "wood": (620, 0.012),
    "cloth": (160, 0.01),
    "smooth": (1300, 0.008),
    "clear": (2700, 0.006),
    "metal": (3400, 0.02),
}


@cache
def _knock(finish: Finish, variant: int) -> NDArray[np.float64]:
    pitch, fade = _VOICES[finish]
    t = np.arange(round(6 * fade * SAMPLE_RATE)) / SAMPLE_RATE
    phase = 2 * np.pi * pitch * (0.88 + 0.06 * variant) * t
    partials = np.sin(phase) + 0.5 * np.sin(1.62 * phase) + 0.3 * np.sin(2.71 * phase)
    return np.asarray(partials / 1.8 * np.exp(-t / fade), dtype=float)


def _impacts(playback: Playback) -> Iterator[tuple[float, str, float]]:
    """When, which piece, and how hard from 0 to 1."""
    for piece in playback.motion.pieces:
        if piece.id in playback.motion.paths and piece.mobility != "held":
            yield playback.landing, piece.id, 0.8
    for name, track in playback.motion.tracks.items():
        velocities = np.diff([pose.position for pose in track], axis=0) * FRAME_RATE
        changes = np.linalg.norm(velocities[2:] - velocities[:-2], axis=1)
        peaks = (changes[1:-1] > changes[:-2]) & (changes[1:-1] >= changes[2:])
        for frame in np.flatnonzero(peaks & (changes[1:-1] > _SOFTEST_IMPACT)) + 1:
            when = playback.landing + (frame + 1 + changes[frame] % 1) / FRAME_RATE
            yield when, name, min(1, changes[frame] / HARDEST_IMPACT)


@lru_cache(maxsize=1)
def _known_at_first(playback: Playback) -> tuple[dict[str, Component], list[Knock]]:
    """Each piece's component, and the knocks of the paths and the whole tracks."""
    components = {piece.id: piece.component for piece in playback.motion.pieces}
    return components, [(when, components[name], hard) for when, name, hard in _impacts(playback)]


def knocks_between(playback: LivePlayback, start: float, end: float) -> list[Knock]:
    """Those after one moment and up to another, as far as the frames have come."""
    components, known = _known_at_first(playback)
    knocks = [knock for knock in known if start < knock[0] <= end]
    first, last = (math.floor((t - playback.landing) * FRAME_RATE) for t in (start, end))
    first = max(first + 1, 2)
    if len(frames := playback.frames[first - 2 : max(0, last + 4)]) < 6:
        return knocks
    velocities = np.diff(np.array(frames)[:, :, :3], axis=0) * FRAME_RATE
    changes = np.linalg.norm(velocities[2:] - velocities[:-2], axis=2)
    is_peak = (changes[1:-1] > changes[:-2]) & (changes[1:-1] >= changes[2:])
    for frame, peaks in enumerate(changes[1:-1] * is_peak, start=first):
        for piece in np.argsort(peaks)[-_MOST_AT_ONCE:].tolist():
            if (change := float(peaks[piece])) > _SOFTEST_IMPACT:
                when = playback.landing + (frame + change % 1) / FRAME_RATE
                hard = min(1, change / HARDEST_IMPACT)
                knocks.append((when, components[playback.running[piece]], hard))
    return knocks


def soundtrack(playback: Playback) -> NDArray[np.int16]:
    """Mono samples, or none if nothing is struck."""
    return _mixed(_known_at_first(playback)[1])


def _mixed(knocks: Sequence[Knock]) -> NDArray[np.int16]:
    mix = np.zeros(round((max((when for when, _, _ in knocks), default=0) + 0.2) * SAMPLE_RATE))
    for number, (when, component, strength) in enumerate(knocks):
        knock = _knock(material(component.parts[0].material).finish, number % 5)
        start = round(when * SAMPLE_RATE)
        mix[start : start + len(knock)] += strength * knock
    return np.trim_zeros((np.tanh(mix) * _LOUDEST * 32767).astype(np.int16), "b")


class Mixer:
    """Sound that is added to while it is being played."""

    def __init__(self, samples: NDArray[np.int16]) -> None:
        self._lock = threading.Lock()
        self._left = samples.astype(np.int32)
        self._added_at, self._is_open = time.monotonic(), True

    def add(self, samples: NDArray[np.int16]) -> bool:
        """To be heard from now. False if it has closed."""
        with self._lock:
            self._left = np.pad(self._left, (0, max(0, len(samples) - len(self._left))))
            self._left[: len(samples)] += samples
            self._added_at = time.monotonic()
            return self._is_open

    def take(self, count: int) -> NDArray[np.int16]:
        with self._lock:
            taken, self._left = self._left[:count], self._left[count:]
        return taken.clip(-32767, 32767).astype(np.int16)

    def closes(self) -> bool:
        """It does once nothing has been added for a while."""
        with self._lock:
            self._is_open = time.monotonic() < self._added_at + _QUIET
            return not self._is_open


class Speaker:
    """Opens the sound device only while there is something to play, so that rest costs nothing."""

    def __init__(self) -> None:
        self.muted = False
        self._hush = threading.Event()
        self._mixer: Mixer | None = None
        self._heard: tuple[Playback | None, float] = (None, 0)

    def follow(self, playback: LivePlayback, seconds: float, speed: float) -> None:
        """The picture has reached this moment of it."""
        since = self._heard[1] if self._heard[0] is playback else -1.0
        # A knock is known only three frames after it.
        known = playback.seconds - 3 / FRAME_RATE if len(playback.frames) > 1 else playback.seconds
        until = max(since, min(seconds + _AHEAD * speed, known))
        self._heard = (playback, until)
        if self.muted or until == since:
            return
        if knocks := knocks_between(playback, since, until):
            first = min(when for when, _, _ in knocks)
            samples = _mixed([((when - first) / speed, what, hard) for when, what, hard in knocks])
            if self._mixer is None or not self._mixer.add(samples):
                self._mixer = Mixer(samples)
                threading.Thread(target=keep_sounding, args=(self._mixer, self._hush)).start()

    def play(self, playback: Playback) -> None:
        if not self.muted and len(samples := soundtrack(playback)):
            threading.Thread(target=sound, args=(samples, self._hush, time.monotonic())).start()

    def knock(self, knocks: Sequence[Knock]) -> None:
        """From the first, however long the device takes to open."""
        if not self.muted and len(samples := _mixed(knocks)):
            threading.Thread(target=sound, args=(samples, self._hush, None)).start()

    def hush(self) -> None:
        self._hush.set()
        self._mixer = None
        self._hush = threading.Event()


@cache
def _quieten_alsa() -> object:
    """It prints pages of complaint on a machine with no sound card. Cached to keep it alive."""
    ignore = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ignore)
    return ignore


def sound(samples: NDArray[np.int16], hush: threading.Event, due: float | None) -> None:
    at: int | None = None

    def take(count: int) -> NDArray[np.int16]:
        nonlocal at
        if at is None:  # opening the device may have taken a while
            at = 0 if due is None else round((time.monotonic() - due) * SAMPLE_RATE)
        at += count
        return samples[at - count : at]

    _play(take, lambda: hush.wait(len(samples) / SAMPLE_RATE + 0.2))


def keep_sounding(mixer: Mixer, hush: threading.Event) -> None:
    def wait() -> None:
        while not hush.wait(0.2) and not mixer.closes():
            pass

    _play(mixer.take, wait)
    while not hush.is_set() and not mixer.closes():  # no device, which is not worth trying again
        mixer.take(SAMPLE_RATE)
        hush.wait(0.2)


def _play(take: Callable[[int], NDArray[np.int16]], wait: Callable[[], object]) -> None:
    import miniaudio

    _quieten_alsa()

    def stream() -> Generator[bytes, int, None]:
        wanted = yield b""
        while True:
            wanted = yield take(wanted).tobytes().ljust(2 * wanted, b"\0")

    try:
        with miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=SAMPLE_RATE, buffersize_msec=60, app_name="Tabletop"
        ) as device:
            source = stream()
            next(source)
            device.start(source)
            wait()
    except miniaudio.MiniaudioError:
        return  # a machine with no sound plays in silence
