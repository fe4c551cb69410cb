"""Adds up the light of many passes, and turns it into colours that a screen can show."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tabletop.render.pictures import Box

Light = NDArray[np.float32]

RIM = 3
"""Pixels round a tile that are exposed only so that its own can be smoothed as in any other."""

_KNEE, _BLEACHING, _VEIL = 0.76, 0.15, 0.025
_COVERED = 8.0
_BAND = 128  # rows developed at a time, which keeps the memory down
_ALIKE = 0.1  # the difference in brightness, as a share, at which smoothing stops


class Film:
    """Takes passes of blue, green, red and alpha, from the bottom up.

    Alpha is `_COVERED` plus the light that bounced in, less that lost to soft shadows. Both come by
    chance, and have to be smoothed. On a transparent backdrop it is minus the share of light
    that is lost to shadow.
    """

    def __init__(self, box: Box, transparent: bool) -> None:
        self._box, self._transparent, self._passes = box, transparent, 0
        self._sum = np.zeros((box[3], box[2], 4), np.float32)
        self._covered = np.zeros((box[3], box[2]), np.uint16)
        self._lost = np.zeros((box[3], box[2]), np.float32)

    def add(self, light: Light) -> None:
        self._passes += 1
        if not self._transparent:
            self._sum += light
            return
        is_piece = light[..., 3] > 0.5
        self._covered += is_piece
        self._lost -= np.minimum(light[..., 3], 0)
        np.add(self._sum, light, self._sum, where=is_piece[..., None])

    def developed(self) -> Image.Image:
        """Without its rim."""
        bands = [self._band(row) for row in range(0, len(self._sum) - 2 * RIM, _BAND)]
        return Image.fromarray(np.vstack(bands)[::-1])

    def _band(self, start: int) -> NDArray[np.uint8]:
        rows, inside = slice(start, start + _BAND + 2 * RIM), (slice(RIM, -RIM),) * 2
        covered = self._covered[rows, :, None].astype(np.float32)
        count = np.maximum(covered, 1) if self._transparent else self._passes
        mean = np.asarray(self._sum[rows] / count, np.float32)
        grainy = np.where(mean[..., 3] > 0, mean[..., 3] - _COVERED, 0)
        levels = _encoded(_toned(_smoothed(mean[..., 2::-1], grainy)[inside]))
        if self._transparent:
            lost = self._lost[rows, :, None] / np.maximum(self._passes - covered, 1)
            # The faintest shade is dropped, since it reaches a long way and would grey the page.
            shade = np.maximum(0.985 - _encoded(np.asarray(1 - 0.85 * lost[inside], np.float32)), 0)
            cover = covered[inside] / self._passes
            alpha = cover + (1 - cover) * shade
            levels = np.dstack([levels * cover / np.maximum(alpha, 1e-6), alpha])
        # Dithered, or a backdrop's slow fade would print as bands.
        left, top, _, height = self._box
        across = left + np.arange(levels.shape[1])
        down = top + height - start - np.arange(len(levels))[:, None]
        dither = (across * 0.7548777 + down * 0.5698403) % 1
        return np.asarray((levels * 255 + 0.98 * dither[..., None] + 0.01).clip(0, 255), np.uint8)


def _smoothed(light: Light, grainy: Light) -> Light:
    """With its grainy part spread among neighbours whose other light is alike, so edges stay."""
    whole = light.mean(axis=2)
    steady = np.maximum(whole - grainy, 0) + 0.01
    # As a ratio, so that wood grain and printing are not smoothed with it.
    guide, even = np.log(steady), whole / steady
    for axis in (0, 1):
        total, weights = even.copy(), np.ones_like(even)
        for shift in (*range(-RIM, 0), *range(1, RIM + 1)):
            unlike = ((np.roll(guide, shift, axis) - guide) / _ALIKE) ** 2
            weight = np.exp(-unlike - (shift / RIM) ** 2)
            total += weight * np.roll(even, shift, axis)
            weights += weight
        even = total / weights
    return np.asarray(light * (steady * even / np.maximum(whole, 1e-5))[..., None], np.float32)


def _toned(light: Light) -> Light:
    """Khronos's PBR Neutral curve, under which evenly lit printing keeps its own colours.

    Its veil is smaller here, since a studio's dark walls leave less of one to take away.
    """
    least = light.min(axis=2, keepdims=True).clip(0, 2 * _VEIL)
    light = light - (least - least**2 / (4 * _VEIL))
    peak = np.maximum(light.max(axis=2, keepdims=True), _KNEE)
    lowered = 1 - (1 - _KNEE) ** 2 / (peak + 1 - 2 * _KNEE)
    kept = 1 / (_BLEACHING * (peak - lowered) + 1)
    return np.asarray(lowered * (light / peak * kept + 1 - kept), np.float32)


def _encoded(light: Light) -> Light:
    light = light.clip(0, 1)
    return np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
