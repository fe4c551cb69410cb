"""The quick pass over a crowded table looks like the pass that draws each piece's own model."""

import numpy as np
import pytest

from tabletop.geometry.coarse import coarse_mesh
from tabletop.geometry.meshes import mesh_of
from tabletop.model import Piece, Pose
from tabletop.model.shapes import Box, Cylinder, Lathe, Prism, Slab, Sphere, Tube
from tabletop.render.camera import Camera
from tabletop.render.renderer import renderer
from tabletop.sandbox.palette import palette

SIZE = (320, 240)
SHAPES = [
    Box(16, 20, 8),
    Slab(63, 88, 2, 4),
    Cylinder(25, 5),
    Sphere(16),
    Tube(20, 8, 10),
    Prism(((0, 0), (30, 0), (30, 10), (10, 10), (10, 30), (0, 30)), 6),
    Lathe(((9, 0), (8, 2), (4, 12), (3, 20))),
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: type(shape).__name__)
def test_a_coarse_mesh_has_few_triangles_and_the_same_solid(shape):
    fine, coarse = mesh_of(shape), coarse_mesh(shape, 0.25)
    assert len(coarse.faces) < 0.6 * len(fine.faces)
    assert coarse.bounds == pytest.approx(fine.bounds, abs=0.3)
    assert coarse.volume == pytest.approx(fine.volume, rel=0.07)
    real = coarse.area_faces > 1e-6
    facing = (coarse.vertex_normals[coarse.faces[:, 0]] * coarse.face_normals).sum(axis=1)
    assert facing[real].min() > 0.8


def crowd():
    things = [palette()[name] for name in ("d6", "Cube", "Disc", "Marble", "Pawn", "Block")]
    return [
        Piece(f"{i} {j}", t.component, Pose.at(40 * i - 200, 80 * j - 360, 15).turned(7 * i + j))
        for i in range(11)
        for j in range(10)
        for t in [things[(i + j) % 6]]
    ]


def unlike(camera):
    """The share of pixels in which the quick pass is far from the first of many."""
    quick, first = (renderer().draw(camera, SIZE, 0, passes).astype(int) for passes in (1, 2))
    return (np.abs(quick - first).max(axis=2) > 40).mean()


@pytest.mark.parametrize("span", [60, 500])
def test_a_crowd_looks_the_same_as_it_moves_and_changes(span):
    pieces, camera = crowd(), Camera(bearing=20, span=span)
    renderer().show(pieces)
    assert unlike(camera) < 0.015
    renderer().move({p.id: p.pose.moved(13, 9).turned(25) for p in pieces[::2]})
    assert unlike(camera) < 0.015
    with renderer().only({p.id for p in pieces[::3]}):
        assert unlike(camera) < 0.015
    renderer().show(pieces[7:])
    assert unlike(camera) < 0.015
