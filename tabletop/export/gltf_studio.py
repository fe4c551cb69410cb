"""A figure's camera, lamps and backdrop, as glTF describes them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import trimesh

from tabletop.geometry.meshes import Floats
from tabletop.model import Box, Component, Part, Piece, Pose
from tabletop.render.camera import Camera, Size
from tabletop.render.studio.settings import BACKDROPS, Studio

TO_Y_UP = np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)])
METRES = 0.001
LIGHTS = "KHR_lights_punctual"

_LUX = 683 * math.pi  # which Blender reads as the sun that makes white paper white
_LAMPS = ("key", "fill", "rim")
_BACKDROP_SIDE = 12  # times the picture's height

Json = dict[str, Any]


@dataclass(frozen=True)
class Staging:
    camera: Camera
    size: Size
    studio: Studio
    has_backdrop: bool = True

    def backdrop(self) -> Piece:
        side, (x, y, _) = _BACKDROP_SIDE * self.camera.span, self.camera.target
        made_of = BACKDROPS[self.studio.backdrop]
        part = Part(Box(side, side, 2), made_of, paint=self.studio.colour)
        return Piece("backdrop", Component("backdrop", (part,)), Pose.at(x, y, -1))

    def lens(self) -> Json:
        camera, aspect = self.camera, self.size[0] / self.size[1]
        distance, half = self._distance * METRES, camera.span / 2 * METRES
        depths = {"znear": max(0.02 * distance, distance - 2), "zfar": distance + 20}
        if camera.is_flat:
            return {
                "type": "orthographic",
                "orthographic": {"xmag": half * aspect, "ymag": half, **depths},
            }
        angle = 2 * math.atan(half / distance)
        focus = float((camera.eye - (self.studio.focus or camera.target)) @ camera.axes[2]) * METRES
        return {
            "type": "perspective",
            "perspective": {"yfov": angle, "aspectRatio": aspect, **depths},
            "extras": {"focus_distance": focus, "aperture_radius": self.studio.aperture * focus},
        }

    def camera_node(self) -> Json:
        return {"name": "camera", "camera": 0, **self._placed(self.camera.axes, self._distance)}

    def lights(self) -> list[Json]:
        """glTF's lights have no size, so that goes in their extras."""
        return [
            {
                "name": name,
                "type": "directional",
                "color": (lamp.light / lamp.light.max()).tolist(),
                "intensity": float(lamp.light.max()) * _LUX,
                "extras": {"angle": 2 * math.radians(lamp.radius)},
            }
            for name, lamp in zip(_LAMPS, self.studio.rig.lamps, strict=True)
        ]

    def light_nodes(self) -> list[Json]:
        return [
            {
                "name": name,
                "extensions": {LIGHTS: {"light": number}},
                **self._placed(lamp.axes(self.camera), 2 * self.camera.span),
            }
            for number, (name, lamp) in enumerate(zip(_LAMPS, self.studio.rig.lamps, strict=True))
        ]

    @property
    def _distance(self) -> float:
        return 2000 + self.camera.span if self.camera.is_flat else self.camera.distance

    def _placed(self, axes: Floats, distance: float) -> Json:
        """Cameras and lights look down their own -z."""
        matrix = np.eye(4)
        matrix[:3, :3] = TO_Y_UP @ axes.T
        w, x, y, z = trimesh.transformations.quaternion_from_matrix(matrix).tolist()
        position = TO_Y_UP @ (self.camera.target + axes[2] * distance) * METRES
        return {"translation": position.tolist(), "rotation": [x, y, z, w]}
