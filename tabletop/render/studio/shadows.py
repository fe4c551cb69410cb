"""What one beam of light reaches, and what colour glass has given it."""

import numpy as np
from panda3d import core

from tabletop.geometry.meshes import Floats
from tabletop.render.device import Target, Uniform
from tabletop.render.models import shader
from tabletop.render.studio.sampling import Beam
from tabletop.render.studio.scene import Scene

_MARGIN = 4.0  # mm
_TINT_SIDE = 768


class ShadowMap:
    """Sets the shader inputs whose names begin with `name`."""

    def __init__(
        self, name: str, lit: core.NodePath, scene: Scene, in_view: Floats, side: int
    ) -> None:
        self._scene, self._in_view, self._side = scene, in_view, side
        self._root = core.NodePath("casters")
        self._root.set_shader(shader("flat"), 10)
        self._root.set_shader_inputs(swell=(0, 0, 0, 0), tint=(0, 0, 0, 0))
        self._root.set_attrib(core.ColorWriteAttrib.make(core.ColorWriteAttrib.C_off))
        scene.solids.instance_to(self._root)
        self._glass = self._root.attach_new_node("glass")
        for each in (scene.lenses, scene.panes):
            each.instance_to(self._glass)
        self._to_clip = Uniform(self._root, "to_clip", is_matrix=True)
        self._to_map = Uniform(lit, f"{name}_to_map", is_matrix=True)
        self._way, self._light = Uniform(lit, f"{name}_way"), Uniform(lit, f"{name}_light")
        self._target = Target.for_depth(side, read_back=False)
        lit.set_shader_input(f"{name}_map", self._target.texture)

    def cast(self, beam: Beam, stopped_by_glass: bool = False) -> Floats:
        """Gives the matrix that it was drawn with."""
        right = np.cross((0, 1e-6, 1), beam.towards)
        right /= np.linalg.norm(right)
        axes = np.array([right, np.cross(beam.towards, right), beam.towards])
        casters, seen = self._scene.corners @ axes.T, self._in_view @ axes.T
        low, high = casters.min(axis=0) - _MARGIN, casters.max(axis=0) + _MARGIN
        # Only what can shade the picture, so that a close view of a large table stays sharp.
        low[:2] = np.maximum(low, seen.min(axis=0))[:2]
        high[:2] = np.maximum(np.minimum(high, seen.max(axis=0)), low + _MARGIN)[:2]
        scale = 2 / (high - low) * (1, 1, -1)
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = axes * scale[:, None], -(low + high) / 2 * scale
        (self._glass.show if stopped_by_glass else self._glass.hide)()
        self._to_clip.set(matrix)
        self._target.draw(self._root)
        self._to_map.set(matrix)
        self._way.set((*beam.towards, (high - low)[:2].max() / self._side))
        self._light.set((*beam.light, beam.spread))
        return matrix

    def close(self) -> None:
        self._target.close()


class TintMap:
    """The glass as the key lamp sees it: the light that it lets by, and how far off it is."""

    def __init__(self, lit: core.NodePath, scene: Scene) -> None:
        self._root = core.NodePath("tints")
        self._root.set_shader(shader("studio/tint"), 10)
        for each in (scene.lenses, scene.panes):
            each.instance_to(self._root)
        self._to_clip = Uniform(self._root, "to_clip", is_matrix=True)
        self._target = Target.for_light((_TINT_SIDE, _TINT_SIDE), read_back=False)
        lit.set_shader_input("tints", self._target.texture)

    def cast(self, matrix: Floats) -> None:
        self._to_clip.set(matrix)
        self._target.draw(self._root)

    def close(self) -> None:
        self._target.close()
