"""Takes a studio picture.

A pass draws the surfaces that it sees into one buffer, and then lights each pixel once, by a beam
from the key lamp, a beam from some other source, and two rays. The rays find their light in the
overview: a small picture of the whole view, with its depths, which every tile shares.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import product

import numpy as np
from numpy.typing import NDArray
from panda3d import core
from PIL import Image

from tabletop.geometry.fittings import with_fittings
from tabletop.geometry.meshes import Floats
from tabletop.geometry.srgb import levels_of, to_linear
from tabletop.model.pieces import Piece
from tabletop.render.camera import Camera, Size, Window
from tabletop.render.device import Target, Uniform, device
from tabletop.render.models import forget_all_but, shader
from tabletop.render.pictures import Box, check_size, tiles
from tabletop.render.studio.developing import RIM, Film
from tabletop.render.studio.sampling import Sample, samples
from tabletop.render.studio.scene import Scene
from tabletop.render.studio.settings import BACKDROPS, Studio
from tabletop.render.studio.shadows import ShadowMap, TintMap
from tabletop.system.memory import return_free_memory

STUDIO_PASSES = {"draft": 12, "final": 48}

_TILE = 1100
_SURROUND = 0.12  # of each side: how far the overview reaches past the picture
_OVERVIEW_SIDES = (200, 1100)
_MAP_SIDES = (512, 2048)
_BOUNCES = (4, 6)  # the overview's passes. Each round is lit by the one before.


def photograph(
    pieces: Sequence[Piece],
    camera: Camera,
    size: Size,
    studio: Studio,
    passes: int,
    transparent: bool = False,
    part: Box | None = None,
) -> Image.Image:
    """The whole picture, or only a part of it."""
    check_size(size)
    device()
    part = part or (0, 0, *size)
    if transparent:
        studio = Studio(studio.lighting, "paper", "#f4f4f4", studio.blur, studio.focus)
    boxes = list(tiles(part, _TILE))
    with ExitStack() as stack:
        shoot = _Shoot(pieces, camera, size, studio, transparent, stack)
        forget_all_but({piece.component for piece in with_fittings(pieces)})
        shoot.survey()
        return_free_memory()
        picture = Image.new("RGBA" if transparent else "RGB", part[2:])
        with closing(_Buffers((boxes[0][2] + 2 * RIM, boxes[0][3] + 2 * RIM))) as buffers:
            for left, top, *_ in boxes:
                box = (left - RIM, top - RIM, *buffers.size)
                film = Film(box, transparent)
                for light in shoot.expose(buffers, box, passes):
                    film.add(light)
                picture.paste(film.developed(), (left - part[0], top - part[1]))
    return picture


class _Buffers:
    def __init__(self, size: Size, reads_surfaces: bool = False) -> None:
        self.size = size
        self.surfaces = Target.for_light(size, read_back=reads_surfaces)
        self.light = Target.for_light(size, read_back=True)

    def close(self) -> None:
        self.surfaces.close()
        self.light.close()


class _Shoot:
    def __init__(
        self,
        pieces: Sequence[Piece],
        camera: Camera,
        size: Size,
        studio: Studio,
        transparent: bool,
        stack: ExitStack,
    ) -> None:
        self._camera, self._size, self._studio = camera, size, studio
        self._is_clear = transparent
        backdrop = BACKDROPS[studio.backdrop]
        self._scene = scene = Scene(pieces, backdrop, studio.colour)
        self._lit = lit = core.NodePath("lit")
        _screen(scene.has_glass).reparent_to(lit)
        self._glass = _glazing(scene)
        self._glass.reparent_to(lit)

        width, height = size
        wide = 1 + 2 * _SURROUND
        self._overview = (-_SURROUND * width, -_SURROUND * height, wide * width, wide * height)
        in_view = _in_view(camera, size, self._overview, scene.corners[:, 2].max())
        side = int(np.clip(1.25 * max(size), *_MAP_SIDES))
        self._key = stack.enter_context(closing(ShadowMap("key", lit, scene, in_view, side)))
        self._other = stack.enter_context(
            closing(ShadowMap("other", lit, scene, in_view, side * 3 // 4))
        )
        self._tints = stack.enter_context(closing(TintMap(lit, scene))) if scene.has_glass else None

        self._to_clips = [Uniform(root, "to_clip", True) for root in (lit, scene.surfaces)]
        self._to_world = Uniform(lit, "to_world", is_matrix=True)
        self._eye, self._rays, self._corner = (Uniform(lit, n) for n in ("eye", "rays", "corner"))
        back, rig = camera.axes[2], studio.rig
        self._depth = np.append(back, -back @ camera.target)
        for root in (lit, scene.surfaces):
            root.set_shader_input("to_depth", core.LVecBase4f(*self._depth))
        breadth = camera.span * max(1, width / height)
        # On a page, a shadow has to end in plain white, so there the light does not fade.
        reach = breadth * (1e4 if transparent else rig.reach)
        radii = [math.radians(lamp.radius) for lamp in rig.lamps]
        lit.set_shader_inputs(
            lamp_ways=[
                core.LVecBase4f(*lamp.axes(camera)[2], radius)
                for lamp, radius in zip(rig.lamps, radii, strict=True)
            ],
            lamp_lights=[core.LVecBase4f(*lamp.light, 0) for lamp in rig.lamps],
            room=core.LVecBase4f(*rig.room, rig.on_the_table.mean()),
            key_at=core.LVecBase4f(
                *(camera.target + rig.lamps[0].axes(camera)[2] * reach), reach**2
            ),
            backdrop=core.LVecBase4f(
                *to_linear(levels_of(studio.colour or backdrop.colour)), breadth
            ),
        )

    def survey(self) -> None:
        """Draws the overview. It has no glass, so that a marble can show what lies behind it."""
        longest = np.clip(0.62 * max(self._size), *_OVERVIEW_SIDES)
        width, height = (max(16, round(s * longest / max(self._size))) for s in self._size)
        to_clip = self._camera.to_clip(self._size, self._overview)
        to_texels = np.array(
            [
                (to_clip[0] + to_clip[3]) * width / 2,
                (to_clip[1] + to_clip[3]) * height / 2,
                self._depth,
                to_clip[3],
            ]
        )
        Uniform(self._lit, "to_overview", is_matrix=True).set(to_texels)
        texel = self._camera.span * (1 + 2 * _SURROUND) / height
        self._show(np.full((1, 1, 4), 0.3), np.full((1, 1), -1e9), texel)
        self._glass.hide()
        with closing(_Buffers((width, height), reads_surfaces=True)) as buffers:
            for passes in _BOUNCES:
                lights = self.expose(buffers, self._overview, passes, is_overview=True)
                total = next(lights).copy()
                kinds, normals, _, depths = np.moveaxis(buffers.surfaces.light().copy(), 2, 0)
                for light in lights:
                    total += light
                total /= passes
                total[..., 3] = normals
                self._show(total, np.where(kinds > 0, depths, -1e9), texel)
        self._glass.show()

    def expose(
        self, buffers: _Buffers, window: Window, passes: int, is_overview: bool = False
    ) -> Iterator[NDArray[np.float32]]:
        """Each pass, as `Target.light` gives it."""
        left, top, width, height = window
        self._lit.set_shader_input("surfaces", buffers.surfaces.texture)
        self._corner.set((left, self._size[1] - top - height, self._is_clear, 0))
        for number, sample in enumerate(samples(self._studio.rig, self._camera, passes)):
            matrix = self._key.cast(sample.key)
            if self._tints:
                self._tints.cast(matrix)
            self._other.cast(sample.other, stopped_by_glass=number % 2 == 1)
            right, down = sample.pixel * width / buffers.size[0]
            aperture = 0 if is_overview else self._studio.aperture
            self._aim((left + right, top + down, width, height), sample, aperture)
            buffers.surfaces.draw(self._scene.surfaces)
            buffers.light.draw(self._lit)
            yield buffers.light.light()

    def _aim(self, window: Window, sample: Sample, aperture: float) -> None:
        """To look from another part of a lens is to shear the world about the plane in focus."""
        camera = self._camera
        across = sample.lens @ camera.axes[:2] * aperture
        focus = self._depth @ (*(self._studio.focus or camera.target), 1)
        shear = np.eye(4)
        shear[:3] -= np.outer(across, self._depth - (0, 0, 0, focus))
        to_clip = camera.to_clip(self._size, window) @ shear
        for each in self._to_clips:
            each.set(to_clip)
        # From (x w, y w, depth, 1), where w follows from the depth.
        self._to_world.set(np.linalg.inv(np.vstack([to_clip[:2], self._depth, (0, 0, 0, 1)])))
        distance = 1e7 if camera.is_flat else camera.distance
        eye = camera.target + camera.axes[2] * distance + across * (distance - focus)
        self._eye.set((*eye, 0 if camera.is_flat else 1 / distance))
        self._rays.set(sample.rays)

    def _show(self, light: Floats | NDArray[np.float32], depths: Floats, texel: float) -> None:
        rows, columns = depths.shape
        self._lit.set_shader_input("overview", (columns - 1, rows - 1, float(texel), 0))
        for name, values, kind in (
            ("overview_light", light, core.Texture.F_rgba32),
            ("overview_depths", depths, core.Texture.F_r32),
        ):
            texture = core.Texture()
            texture.setup_2d_texture(columns, rows, core.Texture.T_float, kind)
            texture.set_ram_image(np.ascontiguousarray(values, np.float32).data)
            texture.set_minfilter(core.SamplerState.FT_nearest)
            self._lit.set_shader_input(name, texture)


def _screen(has_glass: bool) -> core.NodePath:
    card = core.CardMaker("screen")
    card.set_frame(-1, 1, -1, 1)
    node = core.NodePath(card.generate())
    node.set_shader(shader("studio/light", *["TINTS"] * has_glass))
    node.set_two_sided(True)
    node.set_depth_test(False)
    node.set_depth_write(False)
    node.set_bin("fixed", 0)
    return node


def _glazing(scene: Scene) -> core.NodePath:
    """A pane is drawn twice: to tint what is behind it, and to add what it reflects."""
    root, blend = core.NodePath("glass"), core.ColorBlendAttrib
    own_alpha = (blend.M_add, blend.O_one, blend.O_zero)
    layers = (
        (scene.lenses, None),
        (scene.panes, blend.make(blend.M_add, blend.O_zero, blend.O_incoming_color, *own_alpha)),
        (scene.panes, blend.make(blend.M_add, blend.O_one, blend.O_one, *own_alpha)),
    )
    for order, (glass, blending) in enumerate(layers):
        layer = root.attach_new_node("layer")
        glass.instance_to(layer)
        layer.set_bin("fixed", order + 1)
        layer.set_shader_input("layer", (order, 0, 0, 0))
        if blending:
            layer.set_attrib(blending)
            layer.set_depth_write(False)
            layer.set_two_sided(True)
    return root


def _in_view(camera: Camera, size: Size, window: Window, height: float) -> Floats:
    """The corners of what the window sees, between the table and that height."""
    left, top, across, down = window
    points = []
    for x, y, z in product((left, left + across), (top, top + down), (0, height)):
        start, way = camera.ray((x, y), size)
        # A ray that never comes down is followed for longer than any table.
        far = (z - start[2]) / way[2] if way[2] < -1e-4 else 1e6 * (z == 0)
        points.append(start + way * max(far, 0))
    return np.array(points)
