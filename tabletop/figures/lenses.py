"""The studio that a figure's keys ask for, with its lens focused."""

import numpy as np

from tabletop.figures.spec import Finish
from tabletop.geometry.meshes import Floats
from tabletop.model import Vec3
from tabletop.render.camera import Camera
from tabletop.render.studio.settings import Studio

_NEARER = 0.58  # of the way from the back of the subject to its front


def studio_of(finish: Finish, focus: Vec3 | None = None) -> Studio:
    return Studio(finish.lighting, finish.backdrop, finish.backdrop_colour, finish.blur or 0, focus)


def focus_on(points: Floats, camera: Camera) -> Vec3:
    """A little in front of their middle, since a blurred foreground is the more distracting."""
    depths = (points - camera.target) @ camera.axes[2]
    depth = depths.min() + _NEARER * np.ptp(depths)
    x, y, z = (camera.target + depth * camera.axes[2]).tolist()
    return x, y, z
