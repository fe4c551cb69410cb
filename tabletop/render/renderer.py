"""The scene, and single passes over it. A finished picture is the average of many passes."""

import math
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np
from panda3d import core

from tabletop.geometry.meshes import Floats
from tabletop.geometry.solids import corners_of, solid_of
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose
from tabletop.render import textures
from tabletop.render.camera import Camera, Size, Window
from tabletop.render.crowds import Crowd, detail_for
from tabletop.render.device import Pixels, Target, Uniform, device
from tabletop.render.fittings import Fittings
from tabletop.render.ghosts import Ghost, ghost_nodes
from tabletop.render.lighting import Lighting
from tabletop.render.models import forget_all_but, forget_models, model, shader, table_top
from tabletop.render.reach import Reach

_GHOST_SIZE = (448, 448)
_TARGETS_KEPT = 3
_PASSES_FOR_FULL_SOFTNESS = 32
_PIXEL_STEPS = (0.7548777, 0.5698403)  # the R2 sequence, which covers a square evenly
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Renderer:
    def __init__(self) -> None:
        device()
        self._root = core.NodePath("lit")
        self._root.set_shader_inputs(
            grain=textures.grain(quick=False),
            to_grain=core.LMatrix4f.ident_mat(),
            print_map=(0, 0, 0, 0),
        )
        self._to_clip = Uniform(self._root, "to_clip", is_matrix=True)
        self._eye = Uniform(self._root, "eye")
        self._pieces = self._root.attach_new_node("pieces")
        self._crowd = Crowd()
        self._crowd.root.reparent_to(self._root)
        self._in_crowd = self._pieces.attach_new_node("in the crowd")
        self._fittings = Fittings(self._pieces, put)
        self._only: Container[str] | None = None
        self._detail: int | None = None  # of the crowd that cast the shadows, if it did
        self._tops = {clear: table_top(shadow_only=clear) for clear in (False, True)}
        for top in self._tops.values():
            top.reparent_to(self._root)
            top.set_bin("fixed", 10**6)
        self._lighting = Lighting(self._root, self._pieces, self._crowd.root)
        self._nodes: dict[str, tuple[Component, core.NodePath]] = {}
        self._corners: Floats = np.zeros((1, 3))
        self._reach = Reach([], self._corners)
        self._shaded = self._corners  # what the shadow map holds
        self._sun_stray: tuple[float, float] | None = None
        self._targets: dict[Size, Target] = {}

    def show(
        self, pieces: Sequence[Piece], moving: Mapping[str, Sequence[Pose]] | None = None
    ) -> None:
        """Set the scene. `moving` has the poses that some pieces are about to pass through."""
        wanted = {piece.id: piece.component for piece in pieces}
        for name in [n for n, (component, _) in self._nodes.items() if wanted.get(n) != component]:
            self._nodes.pop(name)[1].remove_node()
        self._crowd.gather(pieces)
        self._fittings.gather(pieces)
        for piece in pieces:
            if piece.id not in self._nodes:
                self._nodes[piece.id] = (piece.component, model(piece.component, piece.id))
            node = self._nodes[piece.id][1]
            node.reparent_to(self._in_crowd if piece.id in self._crowd else self._pieces)
            node.set_bin("fixed", drawing_order(piece))
        forget_all_but(set(wanted.values()))
        self.move({piece.id: piece.pose for piece in pieces})
        moving = moving or {}
        passing = [Piece(n, wanted[n], pose) for n, poses in moving.items() for pose in poses]
        seen = [*pieces, *passing, *self._fittings.pieces]
        self._corners = corners_of(seen) if pieces else np.zeros((1, 3))
        self._reach = Reach([piece.id for piece in pieces], self._corners)
        # A piece that moves would leave its contact shadow behind.
        for name in moving:
            self._nodes[name][1].hide()
        self._lighting.survey_heights(self._corners)
        for name in moving:
            self._nodes[name][1].show()

    def clear(self) -> None:
        """Let go of everything that was made for the last game."""
        self.show([])
        forget_models()
        while self._targets:
            self._targets.popitem()[1].close()
        core.RenderState.clear_cache()
        core.RenderState.garbage_collect()

    def move(self, poses: Mapping[str, Pose]) -> None:
        for name, pose in poses.items():
            put(self._nodes[name][1], pose)
        self._crowd.move(poses)
        self._fittings.move(poses)
        self._reach.move(poses)
        self._sun_stray = None

    @contextmanager
    def only(self, names: Container[str]) -> Iterator[None]:
        """The other pieces are left out meanwhile, so that a small tile is quick to draw."""
        others = [node for name, (_, node) in self._nodes.items() if name not in names]
        others += [] if names else [self._fittings.root]
        for node in others:
            node.hide()
        self._sun_stray, self._only = None, names
        try:
            yield
        finally:
            self._sun_stray = self._only = None
            for node in others:
                node.show()

    def draw(
        self,
        camera: Camera,
        size: Size,
        number: int = 0,
        passes: int = 1,
        tile: tuple[int, int, int, int] | None = None,
        transparent: bool = False,
    ) -> Pixels:
        """Pass `number` of so many, each with the camera and the sun a little elsewhere."""
        left, top, width, height = tile or (0, 0, *size)
        # With few passes, a wide sun would cast several shadows rather than one soft one.
        reach = math.sqrt(number / passes) * min(1, passes / _PASSES_FOR_FULL_SOFTNESS)
        angle = number * _GOLDEN_ANGLE
        right, down = ((0.5 + number * step) % 1 - 0.5 for step in _PIXEL_STEPS)
        window = (left + right, top + down, width, height)
        self._aim(camera, size, window)
        self._tops[False].set_shader_input("grain", textures.grain(quick=passes == 1))
        self._tops[not transparent].hide()
        self._tops[transparent].show()
        detail = detail_for(camera.span / size[1]) if passes == 1 and self._crowd else None
        with self._standing_in(detail is not None):
            shaded = self._reach.points(camera.to_clip(size)) if passes == 1 else None
            self._light((reach * math.cos(angle), reach * math.sin(angle)), detail, shaded)
            if detail is not None:
                self._crowd.arrange(detail, self._only, camera.to_clip(size, window))
            return self._expose(self._root, (width, height))

    def draw_ghost(self, ghost: Ghost, camera: Camera, size: Size) -> tuple[Pixels, Window]:
        """The ghost alone, to be laid over a window on a finished picture."""
        pixels = camera.project(corners_of([ghost.piece]), size)
        low, high = np.maximum(pixels.min(axis=0), 0) - 8, np.minimum(pixels.max(axis=0), size) + 8
        (left, top), (width, height) = low.tolist(), np.maximum(high - low, 1).tolist()
        window = (left, top, width, height)
        if self._sun_stray is None:
            self._light((0, 0))
        self._aim(camera, size, window)
        root = core.NodePath("overlay")
        root.set_state(self._root.get_state())
        put(ghost_nodes(ghost, root, self._pieces, camera.span / size[1]), ghost.piece.pose)
        drawn = self._expose(root, _GHOST_SIZE)
        root.get_children().detach()
        return drawn, window

    def draw_heights(self, camera: Camera, size: Size) -> Floats:
        """For each pixel, how many mm above the table the thing is that shows there."""
        self._aim(camera, size, (0, 0, *size))
        root = core.NodePath("heights")
        root.set_state(self._root.get_state())
        root.set_shader(shader("heights"), 10)
        self._pieces.instance_to(root)
        pixels = self._expose(root, size)
        root.get_children().detach()
        return np.asarray(pixels.view("<u2")[:, :, 0] / np.float32(32))

    def _expose(self, root: core.NodePath, size: Size) -> Pixels:
        target = self._targets.pop(size) if size in self._targets else Target.for_colour(size)
        self._targets[size] = target  # the most recently used comes last
        if len(self._targets) > _TARGETS_KEPT:
            self._targets.pop(next(iter(self._targets))).close()
        target.draw(root)
        return target.pixels()

    @contextmanager
    def _standing_in(self, is_crowd_drawn: bool) -> Iterator[None]:
        """Meanwhile the crowd may be drawn in place of its pieces' own models."""
        if is_crowd_drawn:
            self._in_crowd.hide()
            self._crowd.root.show()
        try:
            yield
        finally:
            self._in_crowd.show()
            self._crowd.root.hide()

    def _light(
        self, stray: tuple[float, float], detail: int | None = None, shaded: Floats | None = None
    ) -> None:
        shaded = self._corners if shaded is None else shaded
        is_alike = np.array_equal(shaded, self._shaded)
        if (stray, detail) != (self._sun_stray, self._detail) or not is_alike:
            if detail is not None:
                self._crowd.arrange(detail, self._only, None)
            self._lighting.cast_shadows(shaded, stray)
            self._sun_stray, self._detail, self._shaded = stray, detail, shaded

    def _aim(self, camera: Camera, size: Size, window: Window) -> None:
        self._to_clip.set(camera.to_clip(size, window))
        self._eye.set((*camera.eye, 1))


def drawing_order(piece: Piece) -> int:
    """Small before large, high before low and south first, so few covered pixels are shaded."""
    corners = solid_of(piece.component).corners
    _, y, z = piece.pose.position
    return round(math.dist(corners[0], corners[-1]) / 200) * 20_000 + round(y / 4 - 10 * z)


def put(node: core.NodePath, pose: Pose) -> None:
    x, y, z, w = pose.rotation
    node.set_pos_quat(pose.position, core.Quat(w, x, y, z))


renderer = cache(Renderer)
