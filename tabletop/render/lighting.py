"""The sun's shadow map, and the map of heights from which contact shadows are judged."""

import numpy as np
from panda3d import core

from tabletop.geometry.meshes import Floats
from tabletop.render.crowds import instanced
from tabletop.render.device import Target, Uniform
from tabletop.render.models import shader

_SUN = np.array([-0.62, 0.22, 0.753])
_SUN_SPREAD = 0.13  # radians: a window's worth of daylight rather than a point
_SHADOW_SIDE = 1536
_HEIGHT_SIDE = 448
_BLURS = (2.0, 7.0, 22.0)  # mm


def shadows_of(points: Floats) -> Floats:
    """Where they fall on the table in a single pass."""
    return np.asarray(points - points[..., 2:] / _SUN[2] * _SUN)


class Lighting:
    def __init__(self, lit: core.NodePath, casters: core.NodePath, crowd: core.NodePath) -> None:
        self._root = core.NodePath("depth")
        self._root.set_shader(shader("flat"), 10)
        self._root.set_shader_inputs(swell=(0, 0, 0, 0), tint=(0, 0, 0, 0))
        self._root.set_attrib(core.ColorWriteAttrib.make(core.ColorWriteAttrib.C_off))
        casters.instance_to(self._root)
        copies = self._root.attach_new_node("copies")
        copies.set_shader(instanced(shader("flat")), 11)
        crowd.instance_to(copies)
        self._to_clip = Uniform(self._root, "to_clip", is_matrix=True)
        self._to_shadow = Uniform(lit, "to_shadow", is_matrix=True)
        self._sun = Uniform(lit, "sun")
        self._occlusion_map = Uniform(lit, "occlusion_map")

        self._shadows = Target.for_depth(_SHADOW_SIDE, read_back=False)
        self._heights = Target.for_depth(_HEIGHT_SIDE, read_back=True)
        self._occlusion = core.Texture()
        for texture, blend in (
            (self._shadows.texture, core.SamplerState.FT_shadow),
            (self._occlusion, core.SamplerState.FT_linear),
        ):
            texture.set_minfilter(blend)
            texture.set_magfilter(blend)
            texture.set_wrap_u(core.SamplerState.WM_clamp)
            texture.set_wrap_v(core.SamplerState.WM_clamp)
        lit.set_shader_inputs(shadows=self._shadows.texture, occlusion=self._occlusion)

    def cast_shadows(self, points: Floats, stray: tuple[float, float]) -> None:
        """From a spot on the sun's disc, given as a point in the unit circle."""
        sun = _SUN + _SUN_SPREAD * (stray @ _axes(_SUN)[:2])
        sun /= np.linalg.norm(sun)
        on_table = points - np.outer(points[:, 2] / sun[2], sun)
        matrix, extent = _box_view(_axes(sun), np.vstack([points, on_table]), margin=8)
        self._to_clip.set(matrix)
        self._shadows.draw(self._root)
        self._to_shadow.set(matrix)
        self._sun.set((*sun, extent[:2].max() / _SHADOW_SIDE))

    def survey_heights(self, points: Floats) -> None:
        matrix, extent = _box_view(np.eye(3), points, margin=3 * _BLURS[-1])
        self._to_clip.set(matrix)
        self._heights.draw(self._root)
        heights = np.maximum((2 * self._heights.depths() - 1 - matrix[2, 3]) / matrix[2, 2], 0)
        spectrum = np.fft.rfft2(heights.astype(np.float32))
        u = np.fft.rfftfreq(_HEIGHT_SIDE, extent[0] / _HEIGHT_SIDE)[None, :]
        v = np.fft.fftfreq(_HEIGHT_SIDE, extent[1] / _HEIGHT_SIDE)[:, None]
        falloff = (-2 * np.pi**2 * (u**2 + v**2)).astype(np.float32)
        blurred = [np.fft.irfft2(spectrum * np.exp(falloff * mm**2)) for mm in reversed(_BLURS)]
        kind = (core.Texture.T_float, core.Texture.F_rgba32)
        self._occlusion.setup_2d_texture(_HEIGHT_SIDE, _HEIGHT_SIDE, *kind)
        self._occlusion.set_ram_image(np.dstack([*blurred, heights]).astype(np.float32).tobytes())
        self._occlusion_map.set((*np.diag(matrix)[:2] / 2, *(matrix[:2, 3] + 1) / 2))


def _axes(back: Floats) -> Floats:
    right = np.cross((0, 1, 0), back)
    right /= np.linalg.norm(right)
    return np.array([right, np.cross(back, right), back])


def _box_view(axes: Floats, points: Floats, margin: float) -> tuple[Floats, Floats]:
    """A view without perspective that holds the points, and its extent in mm."""
    seen = points @ axes.T
    low, high = seen.min(axis=0) - margin, seen.max(axis=0) + margin
    scale = 2 / (high - low) * (1, 1, -1)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes * scale[:, None], -(low + high) / 2 * scale
    return matrix, high - low
