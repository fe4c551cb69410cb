"""Writes a layout as TOML."""

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

from tabletop import outputs
from tabletop.common.errors import BadInput
from tabletop.geometry.resting import bounds
from tabletop.inputs.textfiles import MEGABYTE
from tabletop.layouts import shapes
from tabletop.layouts.assemblies import as_data
from tabletop.layouts.building import outline_of
from tabletop.layouts.copies import copies
from tabletop.layouts.descriptions import Description
from tabletop.layouts.groups import members_of
from tabletop.layouts.joints import joint_tables
from tabletop.layouts.layout import Layout
from tabletop.layouts.reading import FORMAT, MOST_PIECES
from tabletop.layouts.tolerances import tolerance_table
from tabletop.model import Component, Material
from tabletop.model.materials import MATERIALS
from tabletop.tomlfiles.nodes import LARGEST_FILE
from tabletop.tomlfiles.writing import table

_DECIMALS = 6
_OF_A_GROUP = ("label", "locked", "held", "inside", "hand")


def write_layout(layout: Layout, path: Path | str) -> None:
    """Save a layout as TOML.

    Other files are named relative to this one. A file that someone typed is not replaced.
    """
    outputs.write(Path(path), layout_bytes(layout, Path(path)), outputs.kinds.LAYOUT)


def layout_bytes(layout: Layout, path: Path, link: Mapping[str, Any] | None = None) -> bytes:
    data = layout_text(layout, path.absolute().parent, link).encode()
    if len(data) > LARGEST_FILE or len(layout.singles) > MOST_PIECES:
        limits = f"{MOST_PIECES} pieces and {LARGEST_FILE // MEGABYTE} MB"
        raise BadInput(f"{path}: not written, since a layout may have only {limits}")
    return data


def layout_text(layout: Layout, folder: Path, link: Mapping[str, Any] | None = None) -> str:
    """With a link, which has a `prototype` and its `rows`, a copy of a row only names that."""
    descriptions, groups = _ungrouped(layout)
    redefined = {each.name: each for one in descriptions for each in one.redefined}
    materials = redefined | layout.materials
    components: dict[str, Component] = {}
    pieces = [
        _copy(each, folder) if link and each.row else _piece(each, folder, materials, components)
        for each in descriptions
    ]
    head = {"format": FORMAT, "title": layout.title, "prototype": link and link["prototype"]}
    tables = [table({key: value for key, value in head.items() if value})]
    if snap := as_data(layout.snapping, folder):
        tables.append(table(snap, "snap"))
    tables += [table(_material(m), "material", name) for name, m in materials.items()]
    tables += [table(piece, "piece", is_item=True) for piece in pieces]
    tables += [table(group, "group", is_item=True) for group in groups]
    tables += [table(joint, "joint", is_item=True) for joint in joint_tables(layout.singles)]
    for name, component in components.items():
        data = as_data(component, folder)
        parts = data.pop("parts")
        tables.append(table(data, "component", name))
        tables += [table(part, "component", name, "parts", is_item=True) for part in parts]
    if link:
        tables.append(table(link["rows"], "rows"))
    return "\n".join(tables)


def _ungrouped(layout: Layout) -> tuple[list[Description], list[dict[str, Any]]]:
    """With each group's pieces in its place, under names that nothing else has."""
    descriptions, groups = [], []
    taken = {*layout.singles, *(each.name for each in layout.descriptions)}
    for many in layout.descriptions:
        for one in copies(many) if many.members else [many]:
            names = []
            for member in members_of(one):
                others = (f"{member.name} ({n})" for n in itertools.count(2))
                name = next(n for n in itertools.chain([member.name], others) if n not in taken)
                taken.add(name)
                names.append(name)
                descriptions.append(structs.replace(member, name=name, locked=False))
            if names:
                said = Description(shapes.Box(), **{k: getattr(one, k) for k in _OF_A_GROUP})
                rest = {k: v for k, v in as_data(said, Path()).items() if k != "shape"}
                groups.append({"name": one.name, "pieces": names} | rest)
            else:
                descriptions.append(one)
    return descriptions, groups


def _piece(
    one: Description, folder: Path, materials: dict[str, Material], components: dict[str, Component]
) -> dict[str, Any]:
    data = {"name": one.name}
    if isinstance(shape := one.shape, shapes.Assembly):
        data["component"] = _entered(shape.component, components)
        data |= {"scale": as_data(shape.scale, folder)} if shape.scale != 1 else {}
    else:
        data["shape"] = shapes.name_of(shape)
        data |= {
            k: as_data(v, folder) for k, v in structs.asdict(shape).items() if v not in (None, ())
        }
    apart: dict[str, Any] = dict.fromkeys(("redefined", "tolerance", "joints", "members"), ())
    rest = as_data(structs.replace(one, shape=shapes.Box(), row="", **apart), folder)
    if isinstance(one.material, Material):
        name = one.material.name
        # Under a shipped material's name it would change every other piece made of that.
        is_entered = name and (name not in MATERIALS or materials.get(name) == one.material)
        rest["material"] = (
            _entered(one.material, materials) if is_entered else _material(one.material)
        )
    data |= {
        "mass" if k == "grams" else k: v for k, v in rest.items() if k not in ("shape", "pose")
    }
    return data | _place(one)


def _copy(one: Description, folder: Path) -> dict[str, Any]:
    keys: tuple[str, ...] = (
        "name",
        "locked",
        "held",
        "count",
        "step",
        "grid",
        "counter",
        "inside",
        "hand",
    )
    keys += ("overlapped", "twist")
    own = Description(shapes.Box(), **{key: getattr(one, key) for key in keys})
    said = {key: value for key, value in as_data(own, folder).items() if key in keys}
    return {"row": one.row} | said | _place(one)


def _place(one: Description) -> dict[str, Any]:
    x, y, _ = one.pose.position
    data = {"at": _rounded((x, y, bounds(outline_of(one), one.pose)[0, 2]))}
    data |= {"tolerance": tolerance_table(one.tolerance)} if one.tolerance else {}
    turn = _rounded(one.pose.angles())
    return data | ({"turn": turn if any(turn[:2]) else turn[2]} if any(turn) else {})


def _entered(thing: Any, named: dict[str, Any]) -> str:
    """Its key, which is its own name unless another has that."""
    base: str = thing.name
    name, number = base, 1
    while named.setdefault(name, thing) != thing:
        number += 1
        name = f"{base} ({number})"
    return name


def _material(material: Material) -> dict[str, Any]:
    return {k: v for k, v in structs.asdict(material).items() if k != "name" and v != ""}


def _rounded(numbers: tuple[float, ...]) -> Any:
    return as_data([round(float(number), _DECIMALS) for number in numbers], Path())
