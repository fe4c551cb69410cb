"""A packing as pieces on a table, so that it can be filmed."""

from collections.abc import Iterator

from tabletop.model import Box, Component, OpenBox, Part, Piece, Pose, Vec3
from tabletop.packing.grains import Grain
from tabletop.packing.lots import Lot, pieces_in
from tabletop.packing.pictures import FILLS
from tabletop.packing.placements import Placement
from tabletop.packing.pouring import TRAY_MATERIAL
from tabletop.packing.tray_solids import mesh_of

_BOARD = 2.0  # mm


def corner_of(box: Vec3) -> Pose:
    """Of its inside, when it stands in the middle of the table."""
    return Pose.at(-box[0] / 2, -box[1] / 2, _BOARD)


def empty_box(box: Vec3) -> Piece:
    shape = OpenBox(box[0] + 2 * _BOARD, box[1] + 2 * _BOARD, box[2] + _BOARD, _BOARD)
    component = Component("box", (Part(shape, "cardboard"),))
    return Piece("box", component, Pose.at(0, 0, shape.height / 2), "fixed")


def piece_of(placed: Placement, box: Vec3) -> Piece:
    """A tray as it is printed, and anything else as a plain block."""
    (width, depth, height), name = placed.block.size, f"{placed.number} {placed.parcel.name}"
    pose = corner_of(box).moved(*placed.block.at)
    if tray := placed.parcel.tray:
        part = Part(mesh_of(tray), TRAY_MATERIAL, paint=FILLS["tray"])
        pose = pose.moved(width).turned(90) if placed.is_turned else pose
    else:
        part = Part(Box(width, depth, height), "card", paint=FILLS[placed.parcel.kind])
        pose = pose.moved(width / 2, depth / 2, height / 2)
    return Piece(name, Component(name, (part,)), pose)


def piles_in(placed: Placement, box: Vec3) -> Iterator[Piece]:
    """The decks and stacks in a tray's wells, as plain blocks."""
    for well, tag in zip(placed.wells, placed.tags, strict=True):
        if well.lot and not well.is_poured:
            (width, depth, _), (a, b, c) = placed.size_of(well), well.lot.size
            shape = Box(*((a, b) if width > depth else (b, a)), c * pieces_in(well.heap))
            pose = corner_of(box).moved(*placed.corner_of(well))
            part = Part(shape, "card", paint=FILLS[well.lot.kind])
            middle = pose.moved(width / 2, depth / 2, shape.height / 2)
            yield Piece(tag, Component(well.lot.name, (part,)), middle)


def looks_of(lot: Lot) -> dict[Grain, list[Component]]:
    """The real pieces that each of a loose lot's stand-ins stands for."""
    looks = iter(lot.looks)
    return {grain: [next(looks) for _ in range(copies)] for grain, copies in lot.heap}
