"""From a description to each of its copies, and from one of those to a piece."""

from collections.abc import Iterator

from msgspec import structs

from tabletop.geometry.resting import bounds
from tabletop.layouts.building import build
from tabletop.layouts.descriptions import Description
from tabletop.model import Component, Piece, Pose

_GAP = 1.0  # mm between the copies in a grid


def piece_of(one: Description, component: Component | None = None) -> Piece:
    component = component or build(one)
    if one.held:
        return Piece(one.name, component, one.pose, "held")
    return Piece(
        one.name, component, one.pose, "fixed" if one.locked else "loose", joints=one.joints
    )


def copies(many: Description) -> Iterator[Description]:
    """Several are named "NAME 1", "NAME 2" and so on."""
    if many.count == 1:
        yield many
        return
    low, high = bounds(build(many), many.pose)
    width, depth, height = (high - low).tolist()
    x, y, z = many.step or ((width + _GAP, depth + _GAP, height) if many.grid else (0, 0, height))
    columns, rows = (*many.grid, many.count, many.count)[:2]
    for n in range(many.count):
        i, j, k = (
            (n % columns, n // columns % rows, n // columns // rows) if many.grid else (n,) * 3
        )
        pose, name = many.pose.moved(i * x, j * y, k * z), f"{many.name} {n + 1}"
        if many.twist:
            across = min(rows, -(-many.count // columns))
            middle = ((columns - 1) / 2, (across - 1) / 2) if many.grid else (i, j)
            pivot = Pose(many.pose.position).moved(middle[0] * x, middle[1] * y)
            pose = pivot.turned(k * many.twist) @ pivot.inverse() @ pose
        yield structs.replace(many, name=name, pose=pose, count=1, step=None, grid=(), twist=0)
