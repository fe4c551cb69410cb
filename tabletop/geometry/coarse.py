"""Meshes with as few triangles as will do for a piece that is small in the picture."""

import math

import numpy as np
import shapely
import trimesh

from tabletop.geometry.meshes import Floats, anticlockwise, mesh_of, triangles
from tabletop.model.artwork import rectangle
from tabletop.model.shapes import Box, Cylinder, Lathe, Prism, Shape, Slab, Sphere, Tube

_BEVEL = 0.24  # mm that the most rounded edge lies inside a sharp one
_FEWEST_SIDES = 10  # a lathe with fewer than 9 is shaded flat
_SMOOTH = math.cos(math.radians(40))


def coarse_mesh(shape: Shape, tolerance: float) -> trimesh.Trimesh:
    """Within about so many mm of the shape's own mesh, and never with more triangles."""
    fine, coarse = mesh_of(shape), _coarse(shape, tolerance)
    return coarse if coarse is not None and len(coarse.faces) < len(fine.faces) else fine


def _coarse(shape: Shape, tolerance: float) -> trimesh.Trimesh | None:
    match shape:
        case Sphere(diameter):
            sides = _sides(diameter / 2, tolerance)
            angles = np.linspace(-math.pi / 2, math.pi / 2, sides // 2 + 1)
            facing = np.column_stack([np.cos(angles), np.sin(angles)])
            swell = math.cos(math.pi / sides) ** -0.75  # since its faces sag both ways
            return _turned(facing * swell * diameter / 2, facing, sides)
        case Lathe(profile) if shape.sides > _FEWEST_SIDES:
            line = np.array(shapely.LineString(profile).simplify(tolerance).coords)
            sides = min(shape.sides, _sides(line[:, 0].max(), tolerance))
            return mesh_of(Lathe(tuple((r, z) for r, z in line.tolist()), sides))
        case Box() | Slab() | Cylinder() | Prism() | Tube():
            if min(_BEVEL, 0.04 * shape.height) <= tolerance:
                return _square_edged(shape, tolerance)
    return None


def _square_edged(shape: Box | Slab | Cylinder | Prism | Tube, tolerance: float) -> trimesh.Trimesh:
    match shape:
        case Box():
            outline = np.array(rectangle((0, 0), (shape.width, shape.depth), 0))
        case Slab(width, depth, _, radius):
            is_round = radius * (math.sqrt(2) - 1) > 2 * tolerance
            outline = np.array(rectangle((0, 0), (width, depth), radius * is_round))
        case Prism():
            outline = np.array(shape.outline)
        case Cylinder(diameter):
            return _extruded(_circle(_sides(diameter / 2, tolerance)) * diameter / 2, shape.height)
        case Tube():
            out, bore, top = shape.diameter / 2, shape.bore / 2, shape.height / 2
            corners = [(bore, -top), (out, -top), (out, top), (bore, top)]
            profile = np.roll(np.repeat(corners, 2, axis=0), -1, axis=0)
            facing = np.repeat([(0.0, -1), (1, 0), (0, 1), (-1, 0)], 2, axis=0)
            return _turned(profile, facing, _sides(out, tolerance))
    kept = shapely.LinearRing(outline).simplify(tolerance).coords[:-1]
    return _extruded(anticlockwise(kept), shape.height, has_sides=shape.height > tolerance / 4)


def _sides(radius: float, tolerance: float) -> int:
    needed = math.pi / math.acos(max(0, 1 - tolerance / radius))
    return max(_FEWEST_SIDES, 2 * math.ceil(needed / 2))


def _circle(sides: int) -> Floats:
    angles = np.arange(sides) * 2 * math.pi / sides
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _turned(profile: Floats, facing: Floats, sides: int) -> trimesh.Trimesh:
    """Radii and heights, with their normals, swept round the z axis."""
    around = np.column_stack([_circle(sides), np.ones(sides)])
    points, normals = ((r[:, None, [0, 0, 1]] * around).reshape(-1, 3) for r in (profile, facing))
    index = np.arange(len(points)).reshape(-1, sides)
    beside = np.roll(index, -1, axis=1)
    quads = [index[:-1], beside[:-1], beside[1:], index[:-1], beside[1:], index[1:]]
    faces = np.stack(quads, axis=-1).reshape(-1, 3)
    faces = faces[trimesh.triangles.area(points[faces]) > 1e-9]
    return trimesh.Trimesh(points, faces, vertex_normals=normals, process=False)


def _extruded(outline: Floats, height: float, has_sides: bool = True) -> trimesh.Trimesh:
    count, cap = len(outline), triangles(outline)
    rows = [np.hstack([outline, np.tile((z * height / 2, 0, 0, z), (count, 1))]) for z in (-1, 1)]
    faces = [cap[:, ::-1], cap + count]
    if has_sides:
        ends = np.roll(outline, -1, axis=0)
        out = (ends - outline)[:, ::-1] * (1, -1)
        out /= np.linalg.norm(out, axis=1, keepdims=True)
        for corners, step, z in ((outline, 1, -1), (ends, -1, -1), (ends, -1, 1), (outline, 1, 1)):
            beside = np.roll(out, step, axis=0)
            normals = out + beside * ((out * beside).sum(axis=1, keepdims=True) > _SMOOTH)
            normals /= np.linalg.norm(normals, axis=1, keepdims=True)
            rows.append(np.insert(np.hstack([corners, normals]), [2, 4], (z * height / 2, 0), 1))
        for corner in ((2, 3, 4), (2, 4, 5)):
            faces.append(np.arange(count)[:, None] + count * np.array(corner))
    points, normals = np.hsplit(np.vstack(rows), 2)
    return trimesh.Trimesh(points, np.vstack(faces), vertex_normals=normals, process=False)
