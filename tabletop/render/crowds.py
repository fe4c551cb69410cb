"""Many copies of a few components, for the quick pass that is drawn while anything moves.

A software renderer spends such a frame on draw calls, and on triangles smaller than a pixel. So all
the copies of a part are drawn in one call, with no more detail than shows.
"""

import math
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache, partial

import numpy as np
from panda3d import core

from tabletop.geometry.coarse import coarse_mesh
from tabletop.geometry.meshes import Floats
from tabletop.geometry.skins import skins_on
from tabletop.geometry.solids import matrix_of, rotations, solid_of
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose
from tabletop.render.models import cuts, geometry, joined, model, part_groups

_FEWEST_COPIES, _FEWEST_PIECES = 4, 100
_TOLERANCE = 0.36  # pixels, give or take a factor of the root of two
_FINEST, _COARSEST = -7, 2  # powers of two, in mm
_OF_EACH_COPY = ("p3d_ModelMatrix", "to_grain")


class Crowd:
    def __init__(self) -> None:
        self.root = core.NodePath("crowd")
        self.root.hide()
        self._flocks: dict[Component, _Flock] = {}
        self._places: dict[str, tuple[_Flock, int]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __bool__(self) -> bool:
        return bool(self._places)

    def gather(self, pieces: Sequence[Piece]) -> None:
        """It takes those that have enough copies. Their poses are given to `move`."""
        copies: dict[Component, list[str]] = defaultdict(list)
        for piece in pieces:
            copies[piece.component].append(piece.id)
        wanted = {c: names for c, names in copies.items() if len(names) >= _FEWEST_COPIES}
        if sum(map(len, wanted.values())) < _FEWEST_PIECES:
            wanted = {}
        for component in self._flocks.keys() - wanted.keys():
            self._flocks.pop(component).root.remove_node()
        self._places = {}
        for component, names in wanted.items():
            if component not in self._flocks:
                self._flocks[component] = _Flock(component, self.root)
            (flock := self._flocks[component]).enrol(names)
            self._places |= {name: (flock, row) for row, name in enumerate(names)}

    def move(self, poses: Mapping[str, Pose]) -> None:
        for name in poses.keys() & self._places.keys():
            flock, row = self._places[name]
            flock.move(row, poses[name])

    def arrange(self, detail: int, only: Container[str] | None, to_clip: Floats | None) -> None:
        """For the next drawing. Given a view, those outside it are left out."""
        for flock in self._flocks.values():
            flock.arrange(detail, only, to_clip)


def detail_for(mm_a_pixel: float) -> int:
    """The power of two, in mm, by which a stand-in may be out."""
    return max(_FINEST, min(_COARSEST, round(math.log2(_TOLERANCE * mm_a_pixel))))


@cache
def instanced(shader: core.Shader) -> core.Shader:
    """The same shader, taking its matrices from each copy."""
    vertex = shader.get_text(core.Shader.ST_vertex)
    for name in _OF_EACH_COPY:
        vertex = vertex.replace(f"uniform mat4 {name};", f"in mat4 {name};")
        vertex = vertex.replace(name, f"own_{name}")
    return core.Shader.make(core.Shader.SL_GLSL, vertex, shader.get_text(core.Shader.ST_fragment))


class _Flock:
    """The copies of one component."""

    def __init__(self, component: Component, parent: core.NodePath) -> None:
        self.root = parent.attach_new_node("flock")
        self._component = component
        self._groups = part_groups(component)
        self._frames = [matrix_of(parts[0].pose) for parts in self._groups]
        self._radius = float(np.linalg.norm(solid_of(component).corners, axis=1).max())
        # Small before large, as with single pieces, and before the single pieces of their size.
        self.root.set_bin("fixed", round(self._radius / 100) * 20_000 - 5000)
        self._grains: dict[str, Floats] = {}
        self._models: dict[int, list[tuple[int, core.NodePath]]] = {}
        self._names: list[str] = []
        self._poses = np.zeros((0, 7))

    def enrol(self, names: list[str]) -> None:
        if names != self._names:
            self._names, self._poses = names, np.zeros((len(names), 7))
            self._grains = {
                n: self._grains[n] if n in self._grains else self._cut(n) for n in names
            }
            self._all_grains = np.array(list(self._grains.values()))

    def move(self, row: int, pose: Pose) -> None:
        self._poses[row] = pose.position + pose.rotation

    def arrange(self, detail: int, only: Container[str] | None, to_clip: Floats | None) -> None:
        rows = np.arange(len(self._names))
        if only is not None:
            rows = rows[[name in only for name in self._names]]
        if to_clip is not None:
            sides = to_clip[3] + np.vstack([to_clip[:2], -to_clip[:2]])
            inside = self._poses[rows, :3] @ sides[:, :3].T + sides[:, 3]
            rows = rows[(inside > -self._radius * np.linalg.norm(sides[:, :3], axis=1)).all(axis=1)]
        self.root.get_children().detach()
        if not len(rows):
            return
        # High before low and south first, so that little of a stack is shaded and then covered.
        rows = rows[np.argsort(self._poses[rows, 1:3] @ (0.25, -10), kind="stable")]
        placed = np.tile(np.eye(4), (len(rows), 1, 1))
        placed[:, :3, :3], placed[:, :3, 3] = (
            rotations(self._poses[rows, 3:]),
            self._poses[rows, :3],
        )
        if detail not in self._models:
            self._models[detail] = self._model(2.0**detail)
        for group, node in self._models[detail]:
            matrices = np.stack([placed @ self._frames[group], self._all_grains[rows, group]], 1)
            data = node.node().modify_geom(0).modify_vertex_data()
            data.modify_array_handle(1).copy_data_from(
                matrices.swapaxes(2, 3).astype(np.float32).tobytes()
            )
            node.set_instance_count(len(rows))
            node.reparent_to(self.root)

    def _cut(self, name: str) -> Floats:
        return np.array([np.eye(4) if cut is None else cut for cut in cuts(self._component, name)])

    def _model(self, tolerance: float) -> list[tuple[int, core.NodePath]]:
        """Each node to draw, with the number of its group of parts."""
        nodes = []
        whole = model(self._component, "copy")
        for group, (parts, fine) in enumerate(zip(self._groups, whole.children, strict=True)):
            if skins_on(parts[0].shape):
                looks = [(core.NodePath(s.node().make_copy()), s) for s in fine.children]
            else:
                coarse = geometry(*joined(parts, partial(coarse_mesh, tolerance=tolerance)))
                looks = [(coarse, fine)]
            for node, source in looks:
                node.set_state(source.get_net_state())
                node.set_shader(instanced(source.get_shader()))
                _add_copies(node.node())
                nodes.append((group, node))
        return nodes


def _add_copies(node: core.GeomNode) -> None:
    """A second array, which has a row for each copy rather than for each vertex."""
    columns = core.GeomVertexArrayFormat()
    columns.set_divisor(1)
    for name in _OF_EACH_COPY:
        columns.add_column(f"own_{name}", 4, core.Geom.NT_float32, core.Geom.C_matrix)
    data = node.modify_geom(0).modify_vertex_data()
    both = core.GeomVertexFormat(data.get_format())
    both.add_array(columns)
    data.set_format(core.GeomVertexFormat.register_format(both))
    node.set_bounds(core.OmniBoundingVolume())
    node.set_final(True)
