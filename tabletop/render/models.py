"""Components as Panda3D nodes, each with its shader and material."""

import re
import zlib
from collections.abc import Callable, Set
from functools import cache
from itertools import groupby
from random import Random

import numpy as np
from panda3d import core
from PIL import ImageColor
from trimesh import Trimesh

from tabletop.common import resources
from tabletop.geometry.meshes import Floats, mesh_of
from tabletop.geometry.skins import rows_of, skins_on
from tabletop.geometry.solids import matrix_of, solid_of, transformed
from tabletop.model.materials import material
from tabletop.model.pieces import TABLE_MATERIAL, Component, Part
from tabletop.model.pose import Pose
from tabletop.model.shapes import Shape, Skin
from tabletop.render import textures
from tabletop.render.device import to_panda

SURFACE = "surface"
"""The tag that holds the defines of a node's shader."""

_TABLE_REACH = 9000.0
_GRAIN_THROUGH_PAINT = 0.4
_SPARE_MODELS = 2

_templates: dict[Component, list[tuple[core.NodePath, Floats | None]]] = {}
"""Each node of a model, with its extent if it has grain. The latest used comes last."""


@cache
def shader(name: str, *defines: str) -> core.Shader:
    def source(stage: str) -> str:
        version, body = _shader_text(f"{name}.{stage}").split("\n", 1)
        return "\n".join([version, *(f"#define {define}" for define in defines), body])

    return core.Shader.make(core.Shader.SL_GLSL, source("vert"), source("frag"))


def _shader_text(file: str) -> str:
    text = resources.asset(f"shaders/{file}").read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda found: _shader_text(found[1]), text)


def table_top(shadow_only: bool) -> core.NodePath:
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * _TABLE_REACH
    node = geometry(
        np.hstack([corners, np.tile([0.0, 0, 1], (4, 1))]), np.array([(0, 1, 2), (0, 2, 3)])
    )
    node.set_shader(shader("surface", "SHADOW_ONLY" if shadow_only else "TABLE"))
    wood = material(TABLE_MATERIAL)
    node.set_shader_input("ink", (*_rgb(wood.colour), wood.grain))
    return node


def model(component: Component, name: str) -> core.NodePath:
    """A copy of the component, cut from its own part of the tree."""
    node = core.NodePath(name)
    for (template, _), cut in zip(_templates_of(component), cuts(component, name), strict=True):
        part = template.copy_to(node)
        if cut is not None:
            part.set_shader_input("to_grain", to_panda(cut))
    return node


def cuts(component: Component, name: str) -> list[Floats | None]:
    """Where in the tree each node of this copy came from, if it has grain."""
    rng = Random(zlib.crc32(name.encode()))
    return [None if size is None else _cut(size, rng) for _, size in _templates_of(component)]


def _templates_of(component: Component) -> list[tuple[core.NodePath, Floats | None]]:
    templates = _templates.pop(component, None) or list(map(_template, part_groups(component)))
    _templates[component] = templates
    return templates


def forget_all_but(shown: Set[Component]) -> None:
    """And a few others, since a card game goes through hundreds of prints of a megabyte each."""
    for component in [each for each in _templates if each not in shown][:-_SPARE_MODELS]:
        del _templates[component]


def forget_models() -> None:
    _templates.clear()
    for made in (textures.printing, textures.wrapping, solid_of, mesh_of):
        made.cache_clear()


def _cut(extent: Floats, rng: Random) -> Floats:
    """From a part's frame to its tree's, in which x runs up the trunk and the pith is y = z = 0."""
    longest_first = np.eye(4)[[*np.argsort(-extent, kind="stable"), 3]]
    pith = Pose.at(rng.uniform(0, 999), rng.uniform(-50, 50), rng.uniform(35, 90))
    askew = pith.turned(rng.uniform(1.5, 4), "y").turned(rng.uniform(-4, 4))
    return matrix_of(askew) @ longest_first


def part_groups(component: Component) -> list[list[Part]]:
    """The parts in each node of its model. Plain parts share one."""

    def look(part: Part) -> object:
        is_plain = material(part.material).finish != "wood" and not part.top and not part.bottom
        return (part.material, part.paint) if is_plain and not skins_on(part.shape) else part

    return [list(parts) for _, parts in groupby(component.parts, look)]


def joined(parts: list[Part], meshing: Callable[[Shape], Trimesh]) -> tuple[Floats, np.ndarray]:
    """Rows of positions and normals in the frame of the first part, and the faces."""
    vertices: list[Floats] = []
    normals, faces = [], []
    for part in parts:
        mesh, pose = meshing(part.shape), parts[0].pose.inverse() @ part.pose
        faces.append(mesh.faces + sum(map(len, vertices)))
        vertices.append(transformed(mesh.vertices, pose))
        normals.append(transformed(mesh.vertex_normals, Pose(rotation=pose.rotation)))
    return np.hstack([np.vstack(vertices), np.vstack(normals)]), np.vstack(faces)


def _template(parts: list[Part]) -> tuple[core.NodePath, Floats | None]:
    first, made_of = parts[0], material(parts[0].material)
    rows, faces = joined(parts, mesh_of)
    low, high = rows[:, :3].min(axis=0), rows[:, :3].max(axis=0)
    skins = skins_on(first.shape)
    node = core.NodePath("part") if skins else geometry(rows, faces)
    node.set_mat(to_panda(matrix_of(first.pose)))

    defines = [made_of.finish.upper()]
    if first.top or first.bottom:
        defines.append("PRINTED")
        scale = 1 / (high - low)[:2]
        node.set_shader_input("print", textures.printing(first, tuple(low[:2]), tuple(high[:2])))
        node.set_shader_input("print_map", core.LVecBase4f(*scale, *(-low[:2] * scale)))
    _set_surface(node, defines)
    shown = made_of.grain * (_GRAIN_THROUGH_PAINT if first.paint else 1)
    node.set_shader_input("ink", (*_rgb(first.paint or made_of.colour), shown))
    node.set_shader_input("coat", (made_of.gloss, float(bool(first.bottom)), 0, 0))
    for skin in skins:
        _skin(skin, first, defines).reparent_to(node)
    return node, high - low if made_of.finish == "wood" else None


def _skin(skin: Skin, part: Part, defines: list[str]) -> core.NodePath:
    node = geometry(*rows_of(skin), _skin_format())
    if skin.is_two_sided:
        defines = [*defines, "TWO_SIDED"]
        node.set_two_sided(True)
    if skin.colour and not part.paint:
        defines = [*defines, "COLOURED"]
        grain = material(part.material).grain * _GRAIN_THROUGH_PAINT
        node.set_shader_input("ink", (*_rgb(skin.colour), grain))
        if skin.texture:
            defines.append("TEXTURED")
            node.set_shader_inputs(skin=textures.wrapping(skin.texture), cutoff=skin.texture.cutoff)
            if skin.texture.cutoff:  # a decal may lie right on what it marks
                node.set_depth_offset(1)
    _set_surface(node, defines)
    return node


def _set_surface(node: core.NodePath, defines: list[str]) -> None:
    node.set_shader(shader("surface", *defines))
    node.set_tag(SURFACE, " ".join(defines))


@cache
def _skin_format() -> core.GeomVertexFormat:
    columns = core.GeomVertexArrayFormat(core.GeomVertexFormat.get_v3n3t2().get_array(0))
    columns.add_column("tint", 3, core.Geom.NT_float32, core.Geom.C_other)
    return core.GeomVertexFormat.register_format(columns)


def _rgb(colour: str) -> list[float]:
    return [channel / 255 for channel in ImageColor.getrgb(colour)[:3]]


def geometry(
    rows: Floats, faces: np.ndarray, columns: core.GeomVertexFormat | None = None
) -> core.NodePath:
    """A row is a position and a normal, unless `columns` has more."""
    data = core.GeomVertexData("", columns or core.GeomVertexFormat.get_v3n3(), core.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(rows.astype(np.float32).tobytes())
    triangles = core.GeomTriangles(core.Geom.UH_static)
    triangles.set_index_type(core.Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(faces.astype(np.uint32).tobytes())
    geom = core.Geom(data)
    geom.add_primitive(triangles)
    node = core.GeomNode("part")
    node.add_geom(geom)
    return core.NodePath(node)
