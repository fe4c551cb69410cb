"""Between colours as screens show them and amounts of light, both from 0 to 1."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

from tabletop.geometry.surfaces import Floats


def to_linear(srgb: ArrayLike) -> Floats:
    levels = np.clip(srgb, 0.0, 1.0)
    return np.asarray(np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92))


def to_srgb(linear: ArrayLike) -> Floats:
    light = np.clip(linear, 0.0, 1.0)
    return np.asarray(
        np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, light * 12.92)
    )


def levels_of(colour: str) -> Floats:
    return np.asarray(np.array(ImageColor.getrgb(colour)[:3]) / 255)


def lightness_of(colour: str) -> float:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def colour_of(srgb: ArrayLike) -> str:
    red, green, blue = (255 * np.clip(srgb, 0.0, 1.0)).round().astype(int).tolist()
    return f"#{red:02x}{green:02x}{blue:02x}"
