"""A tray as a solid to print."""

import trimesh
from manifold3d import Manifold, OpType
from trimesh.exchange.stl import export_stl

from tabletop.geometry.surfaces import arrays_of, packed
from tabletop.model import Mesh
from tabletop.model.materials import material
from tabletop.packing.pouring import TRAY_MATERIAL
from tabletop.packing.trays import FLOOR, Tray

_WIDEST_HOLE, _NARROWEST_HOLE = 24.0, 15.0  # mm


def stl_of(tray: Tray) -> bytes:
    """In mm, on z = 0, with its south-west corner at the origin."""
    return bytes(export_stl(trimesh.Trimesh(*arrays_of(_solid(tray)), process=False)))


def mesh_of(tray: Tray) -> Mesh:
    """To be looked at. It has nothing to collide with."""
    return packed(*arrays_of(_solid(tray)), [])


def grams_of(tray: Tray) -> float:
    """Printed solid."""
    return float(_solid(tray).volume() * material(TRAY_MATERIAL).density * 1e-6)


def _solid(tray: Tray) -> Manifold:
    """A pile has a hole beneath it, to push it up through. A notch would let its neighbour out."""
    cuts = []
    for well in tray.wells:
        (x, y), (width, depth, height) = well.at, well.size
        cuts.append(Manifold.cube((width, depth, height + 1)).translate((x, y, FLOOR)))
        hole = min(_WIDEST_HOLE, width / 2, depth / 2)
        if well.lot and not well.is_poured and hole >= _NARROWEST_HOLE:
            drill = Manifold.cylinder(FLOOR + 2, hole / 2, hole / 2, 32)
            cuts.append(drill.translate((x + width / 2, y + depth / 2, -1)))
    return Manifold.batch_boolean([Manifold.cube(tray.size), *cuts], OpType.Subtract)
