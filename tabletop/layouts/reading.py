"""Reads a layout from TOML."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain
from tabletop.layouts import shapes
from tabletop.layouts.accessories import counting
from tabletop.layouts.assemblies import read_component
from tabletop.layouts.building import build
from tabletop.layouts.descriptions import Art, Description
from tabletop.layouts.groups import with_groups
from tabletop.layouts.joints import with_joints
from tabletop.layouts.layout import Layout
from tabletop.layouts.own_materials import material_called, read_materials
from tabletop.layouts.placing import Place, Placer
from tabletop.layouts.snapping import Snapping
from tabletop.layouts.strains import check_joints
from tabletop.layouts.tolerances import read_tolerances, without_tolerances
from tabletop.layouts.variation import check_extremes
from tabletop.model import Component, Material
from tabletop.model.materials import MATERIALS
from tabletop.tomlfiles import (
    Between,
    Grams,
    Node,
    check_format,
    concerning,
    read,
    read_shared,
    read_toml,
)
from tabletop.tomlfiles.colours import Colour
from tabletop.tomlfiles.typed import fields_of

FORMAT = 1
MOST_PIECES = 5000

_IMAGES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".svg",
    ".webp",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".pdf",
    ".psd",
)
_ALIASES: dict[str, tuple[str, dict[str, object]]] = {
    **{f"d{sides}": ("die", {"sides": sides}) for sides in (4, 6, 8, 10, 12, 20)},
    "wedge": ("ramp", {}),
    "cube": ("box", {}),
    "bead": ("tube", {}),
    "disk": ("disc", {}),
    "cylinder": ("disc", {}),
    "marble": ("sphere", {}),
}
_SIDES = ("width", "depth", "height")
_IMPLIED = {"game": "game", "component": "assembly", "picture": "polyomino", "points": "outline"}


def _read_art(node: Node) -> Art:
    if isinstance(node.value, dict):
        return read(node, Art)
    text = read(node, str)
    return Art(read(node, Path)) if text.strip().lower().endswith(_IMAGES) else Art(text=text)


class _File(Struct):
    format: Node | None = None
    title: str = ""
    materials: tuple[Node, ...] = ()
    material: Node | None = None
    piece: tuple[Node, ...] = ()
    group: tuple[Node, ...] = ()
    joint: tuple[Node, ...] = ()
    component: dict[str, Node] = {}
    snap: Snapping = Snapping()


class _Piece(Struct):
    shape: Node | None = None
    tolerance: Node | None = None
    name: str | None = None
    material: Node | None = None
    colour: Colour | None = None
    mass: Annotated[Grams, Between(0.001, 100_000)] | None = None
    front: Annotated[Art, _read_art] | None = None
    back: Annotated[Art, _read_art] | None = None
    faces: tuple[Annotated[Art, _read_art], ...] = ()
    numbered: bool = False
    locked: bool = False
    held: bool = False
    count: Annotated[int, Between(0, MOST_PIECES)] = 1
    label: str = ""
    deck: str = ""
    overlapped: bool = False
    bag: bool = False
    counter: Annotated[int, Between(-(10**9), 10**9)] | None = None
    inside: str | None = None
    hand: Annotated[int, Between(0, 99)] | None = None


class _Copy(Struct):
    """What a layout says of a piece that a prototype's row describes."""

    name: str | None = None
    overlapped: bool = False
    locked: bool = False
    held: bool = False
    count: Annotated[int, Between(0, MOST_PIECES)] = 1
    counter: Annotated[int, Between(-(10**9), 10**9)] | None = None
    inside: str | None = None
    hand: Annotated[int, Between(0, 99)] | None = None


def read_layout(path: Path | str, overrides: Mapping[str, object] | None = None) -> Layout:
    """Read a layout file. Overrides go by dotted paths, such as "piece.ramp.width"."""
    path = Path(path)
    layout = layout_from(read_toml(path), overrides)
    return replace(layout, sources=(path.absolute(), *layout.sources))


def layout_from(
    data: Node | Mapping[str, Any], overrides: Mapping[str, object] | None = None
) -> Layout:
    """A layout from a dictionary that has the keys of a file, with overrides as `read_layout`'s.

    >>> from tabletop.layouts import layout_from
    >>> layout = layout_from({"piece": {"shape": "disc", "diameter": 30, "height": 4}})
    >>> layout.pieces[0].pose.position[2]
    2.0
    """
    root = data if isinstance(data, Node) else Node.of(dict(data), "layout")
    check_format(root, FORMAT)
    if linked := root.get("prototype"):
        raise linked.error("it refers to a prototype; read it with tabletop.prototypes.open_layout")
    return layout_with_rows(root.overridden(overrides or {}), None)


def layout_with_rows(root: Node, find_row: Callable[[Node], Description] | None) -> Layout:
    """A piece with the key `row` is a copy of what `find_row` gives for that."""
    file = read(root, _File)
    own: dict[str, Material] = {}
    sources = tuple(read(node, Path) for node in file.materials)
    for node, path in zip(file.materials, sources, strict=True):
        with node.blamed():
            shared = read_toml(path)
        check_format(shared, FORMAT)
        if table := shared.keyed(("format", "title", "material")).get("material"):
            own = read_materials(table, own)
    own = read_materials(file.material, own) if file.material else own
    components = {name: read_component(node) for name, node in file.component.items()}
    placer = Placer()
    tables: dict[str, Node] = {}
    for node in file.piece:
        if find_row and (row := node.get("row")):
            description, place, is_named = _read_copy(node.without("row"), find_row(row), own)
        else:
            description, place, is_named = _read_piece(node, own, components)
        if len(placer.singles) + description.count > MOST_PIECES:
            raise node.error(f"a layout may have {MOST_PIECES} pieces")
        with node.blamed(description.name):
            if not description.row:
                build(description)
            with concerning("tolerance"):
                check_extremes(description)
            added = placer.add(description, place, is_named)
        tables |= dict.fromkeys(added, node)
    bags = [name for name, one in placer.singles.items() if one.bag]
    for inside in filter(None, (node.get("inside") for node in file.piece + file.group)):
        with inside.blamed():
            if (bag := meant(typed := read(inside, str), bags, "bag")) != typed:
                raise BadInput(f"write the bag's name exactly: {bag!r}")
    descriptions, joints = with_joints(with_groups(placer.descriptions, file.group), file.joint)
    tables |= {read(node.get("name") or node, str).strip(): node for node in file.group}
    layout = Layout(
        tuple(descriptions), own, file.title, sources, snapping=file.snap, tables=tables
    )
    if joints:
        check_joints(layout.pieces, joints)
    return layout


def import_mesh(path: Path | str, **keys: object) -> Description:
    """An STL, OBJ, glTF or 3MF file, or an SVG outline, standing on the table's origin.

    It takes any key that a [[piece]] does, such as `unit="in"`. See also `warnings_about`.
    """
    piece = {"name": Path(path).stem, "file": Path(path), **keys}
    try:
        return layout_from(Node.of({"piece": piece}, "")).descriptions[0]
    except BadInput as error:  # the message names the file already
        raise BadInput(str(error).removeprefix(": ").removeprefix(f"{piece['name']}: ")) from None


def _read_piece(
    node: Node, own: Mapping[str, Material], components: Mapping[str, Component]
) -> tuple[Description, Place, bool]:
    word, kind, presets = _shape_of(node)
    if clash := next(filter(None, map(node.get, presets)), None):
        raise clash.error(f'a {word} has its {clash.key} already; use shape = "die" to choose them')
    node, slack = without_tolerances(_spelt_out(node.overridden(presets), kind), kind)
    shape: shapes.Shape
    if kind is shapes.Assembly:
        named, piece, place = read_shared(node, _Named, _Piece, Place)
        with named.component.blamed():
            word = meant(read(named.component, str), components, "component")
        shape = shapes.Assembly(components[word], named.scale)
    else:
        shape, piece, place = read_shared(node, kind, _Piece, Place)
    values = structs.asdict(piece)
    del values["shape"], values["tolerance"]
    values["grams"] = values.pop("mass")
    values["material"] = piece.material and material_called(piece.material, own)
    values["redefined"] = tuple(each for name, each in own.items() if name in MATERIALS)
    values["name"] = (piece.name or "").strip() or getattr(shape, "piece", word)
    description = Description(shape, **values)
    tolerance = read_tolerances(slack, description)
    return structs.replace(description, tolerance=tolerance), place, bool(piece.name)


def _read_copy(
    node: Node, original: Description, own: Mapping[str, Material]
) -> tuple[Description, Place, bool]:
    node, slack = without_tolerances(node, type(original.shape))
    copy, place = read_shared(node, _Copy, Place)
    values = {key: value for key, value in structs.asdict(copy).items() if value is not None}
    values["redefined"] = tuple(each for name, each in own.items() if name in MATERIALS)
    description = structs.replace(original, **values, tolerance=read_tolerances(slack, original))
    if copy.counter is not None:
        description = counting(description, copy.counter)
    return description, place, bool(copy.name)


def _spelt_out(node: Node, kind: type[shapes.Shape]) -> Node:
    """With `thickness` and `size` as the keys that they are short for."""
    keys = fields_of(kind)
    longhand: dict[str, Node] = {}
    if "height" in keys and (thickness := node.get("thickness")):
        node, longhand["height"] = node.without("thickness"), thickness
    if "depth" in keys and (size := node.get("size")):
        sides = size.items()
        if len(sides) == 1:
            sides *= 2 if longhand or issubclass(kind, shapes.Card) else 3
        if len(sides) not in (2, 3) or (len(sides) == 3 and longhand):
            raise size.error("size takes one length, or [width, depth] or [width, depth, height]")
        node, longhand = node.without("size"), longhand | dict(zip(_SIDES, sides, strict=False))
    for key, given in longhand.items():
        if node.get(key):
            raise given.error(f"{given.key} sets the {key}, which is given as well")
    return node.overridden(longhand)


class _Named(Struct):
    component: Node
    scale: shapes.Scale = 1.0


def _shape_of(node: Node) -> tuple[str, type[shapes.Shape], dict[str, object]]:
    if given := node.get("shape"):
        with given.blamed():
            word = meant(read(given, str), [*shapes.SHAPES, *_ALIASES], "shape")
    elif file := node.get("file"):
        word = "outline" if plain(str(file.value)).endswith(".svg") else "mesh"
    elif not (word := next((shape for key, shape in _IMPLIED.items() if node.get(key)), "")):
        node.keyed(
            key for kind in (_Piece, Place, *shapes.SHAPES.values()) for key in fields_of(kind)
        )
        raise node.error(f"a piece needs a shape: {', '.join(shapes.SHAPES)}")
    name, presets = _ALIASES.get(word, (word, {}))
    return word, shapes.SHAPES[name], presets
