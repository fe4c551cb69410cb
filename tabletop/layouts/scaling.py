"""The same component, larger or smaller."""

from typing import Any

from msgspec import structs

from tabletop.geometry.skins import enlarged
from tabletop.geometry.surfaces import packed, unpacked
from tabletop.model import Component, Face, Group, Part, Pose
from tabletop.model.shapes import Mesh, Shape

_NOT_LENGTHS = {"sides"}


def scaled(component: Component, factor: float) -> Component:
    if factor == 1:
        return component
    return structs.replace(component, parts=tuple(_part(p, factor) for p in component.parts))


def _shape(shape: Shape, factor: float) -> Shape:
    if isinstance(shape, Mesh):
        vertices, triangles = unpacked(shape)
        skins = tuple(enlarged(skin, factor) for skin in shape.skins)
        mesh = packed(vertices * factor, triangles, _times(shape.hulls, factor), skins)
        return structs.replace(mesh, is_exact=shape.is_exact)
    lengths = {k: v for k, v in structs.asdict(shape).items() if k not in _NOT_LENGTHS}
    return structs.replace(shape, **{key: _times(value, factor) for key, value in lengths.items()})


def _part(part: Part, factor: float) -> Part:
    def face(marks: Face) -> Face:
        return (Group(marks, scale=factor),) if marks else ()

    return structs.replace(
        part,
        shape=_shape(part.shape, factor),
        pose=Pose(_times(part.pose.position, factor), part.pose.rotation),
        top=face(part.top),
        bottom=face(part.bottom),
    )


def _times(value: Any, factor: float) -> Any:
    return tuple(_times(v, factor) for v in value) if isinstance(value, tuple) else value * factor
