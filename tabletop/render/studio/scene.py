"""The pieces and the backdrop, dressed in the studio's shaders."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from panda3d import core

from tabletop.geometry.fittings import with_fittings
from tabletop.geometry.meshes import Floats, mesh_of
from tabletop.geometry.solids import corners_of
from tabletop.geometry.srgb import levels_of
from tabletop.model.materials import MATERIALS, Material, material
from tabletop.model.pieces import Part, Piece
from tabletop.model.shapes import Shape, Sphere
from tabletop.render import textures
from tabletop.render.models import SURFACE, model, part_groups, shader, table_top
from tabletop.render.renderer import drawing_order, put
from tabletop.render.studio.settings import roughness

_PAPERS = (MATERIALS["card"], MATERIALS["cardboard"])
_BOARD = (0.9, 6.0)  # mm: thinner is a card, and thicker a box
_CHUNKY = 0.3  # of its length: thinner glass hardly moves what is seen through it
_MOST_WALLS = 26


class Scene:
    def __init__(self, pieces: Sequence[Piece], backdrop: Material, colour: str | None) -> None:
        pieces = with_fittings(pieces)
        self.corners = corners_of(pieces) if pieces else np.zeros((1, 3))
        self.solids, self.lenses, self.panes = map(core.NodePath, ("solids", "lenses", "panes"))
        """What light does not pass through, glass that bends it, and glass that only tints it."""
        for piece in pieces:
            node = model(piece.component, piece.id)
            node.reparent_to(self.solids)
            node.set_bin("fixed", drawing_order(piece))
            put(node, piece.pose)
            groups = part_groups(piece.component)
            for child, parts in zip(list(node.get_children()), groups, strict=True):
                extras = _dress(child, parts)
                if material(parts[0].material).finish == "clear":
                    child.wrt_reparent_to(self.lenses if extras else self.panes)
                    child.set_shader_input("gathers", (extras == ["BALL"], 0, 0, 0))
        self.has_glass = bool(self.lenses.get_num_children() + self.panes.get_num_children())

        self.surfaces = core.NodePath("surfaces")
        self.solids.instance_to(self.surfaces)
        floor = table_top(shadow_only=False)
        floor.reparent_to(self.surfaces)
        floor.set_bin("fixed", 10**6)
        kind = "TABLE" if backdrop.finish == "wood" else backdrop.finish.upper()
        floor.set_shader(shader("studio/surface", kind, "BACKDROP"))
        floor.set_shader_inputs(
            ink=core.LVecBase4f(*levels_of(colour or backdrop.colour), backdrop.grain),
            finish=(roughness(backdrop), 0, 0, 0),
        )
        for root in (self.surfaces, self.lenses, self.panes):
            root.set_shader_inputs(
                grain=textures.grain(quick=False),
                to_grain=core.LMatrix4f.ident_mat(),
                print_map=(0, 0, 0, 0),
            )


def _dress(node: core.NodePath, parts: list[Part]) -> list[str]:
    """Gives the defines that it added."""
    part, made_of = parts[0], material(parts[0].material)
    low, high = mesh_of(part.shape).bounds
    size, extras = high - low, []
    if made_of in _PAPERS:
        is_board = _BOARD[0] <= size[2] <= min(_BOARD[1], size[:2].min() / 3)
        extras = ["LINEN", "CUT"] if is_board else ["LINEN"]
    if is_glass := made_of.finish == "clear":
        walls = _walls(part.shape) if len(parts) == 1 else []
        if walls and size.min() >= _CHUNKY * size.max():
            extras = ["BALL" if isinstance(part.shape, Sphere) else "BLOCK"]
        spare = [core.LVecBase4f()] * (_MOST_WALLS - len(walls))
        node.set_shader_inputs(walls=walls + spare, wall_count=(len(walls), 0, 0, 0))
    finish = core.LVecBase4f(roughness(made_of), low[2], size[2], size.min())
    node.set_shader_input("finish", finish)
    name = "studio/glass" if is_glass else "studio/surface"
    for each in (node, *node.get_children()):
        each.set_shader(shader(name, *each.get_tag(SURFACE).split(), *extras))
    return extras


@lru_cache(maxsize=256)
def _walls(shape: Shape) -> list[core.LVecBase4f]:
    """Planes that closely bound a shape, or none if it is hollow or dented."""
    mesh = mesh_of(shape)
    chosen: list[Floats] = []
    normals = mesh.face_normals[np.argsort(-mesh.area_faces, kind="stable")]
    normals = normals[normals.any(axis=1)]
    apart = 0.8 if len(normals) > 400 else 0.95
    while len(normals) and len(chosen) < _MOST_WALLS:
        chosen.append(normals[0])
        normals = normals[normals @ normals[0] < apart]
    from scipy.spatial import ConvexHull  # slow to load, and hidden from trimesh for that reason

    if len(chosen) < 4 or mesh.volume < 0.9 * ConvexHull(mesh.vertices, qhull_options="QJ").volume:
        return []
    return [core.LVecBase4f(*normal, (mesh.vertices @ normal).max()) for normal in chosen]
