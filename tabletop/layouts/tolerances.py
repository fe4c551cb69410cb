"""Reads how far each copy of a piece may be from its sizes, its mass and its place."""

import re
from dataclasses import replace
from typing import Annotated, Any

from msgspec import structs

from tabletop.common.spelling import plain
from tabletop.inputs import values
from tabletop.layouts.descriptions import Description, Tolerance
from tabletop.layouts.shapes import Card, Shape
from tabletop.tomlfiles import Between, Node, read, units
from tabletop.tomlfiles.typed import fields_of, notes_on

_PLUS_OR_MINUS = re.compile(r"\s*(?:\u00b1|\+/?-)\s*")
_PLACES = {"x": units.LENGTH, "y": units.LENGTH, "z": units.LENGTH, "turn": units.ANGLE}
_NO_SIZES = ("corner", "trim", "headroom", "wall", "toe")


def without_tolerances(node: Node, kind: type[Shape]) -> tuple[Node, dict[str, Node]]:
    """Takes out a piece's `tolerance`, and what follows the sign in a size such as "15 ± 0.1"."""
    listed = node.get("tolerance")
    given = listed.table() if listed else {}
    nominal = {}
    for key in (*_size_keys(kind), "mass"):
        own = node.get(key)
        if own and isinstance(own.value, str) and len(two := _PLUS_OR_MINUS.split(own.value)) == 2:
            with own.blamed(key):
                (_, unit), (_, last) = map(values.measure, two)
            shared = unit or (last if last != "%" else "")
            nominal[key] = replace(own, value=f"{two[0]} {'' if unit else shared}")
            given[key] = replace(own, value=f"{two[1]} {'' if last else shared}")
    return node.without("tolerance").overridden(nominal), given


def read_tolerances(given: dict[str, Node], one: Description) -> tuple[Tolerance, ...]:
    sizes = sizes_that_vary(one.shape)
    kept = (*_NO_SIZES, "height") if isinstance(one.shape, Card) else _NO_SIZES
    whole = [key for key in sizes if key not in kept]
    aliases = {"size": ["scale"] if "scale" in sizes else whole, "at": ["x", "y"]}
    aliases |= {"thickness": ["height"]} if "height" in sizes else {}
    found: dict[str, Tolerance] = {}
    for typed, node in sorted(given.items(), key=lambda each: plain(each[0]) not in aliases):
        known = [*sizes, "mass", *_PLACES, *aliases]
        [name] = replace(node, value={typed: node}).keyed(known)
        for key in aliases.get(name, [name]):
            found[key] = _read_one(node, key, sizes.get(key), one.grams)
    return tuple(each for each in found.values() if each.amount)


def _read_one(node: Node, key: str, size: float | None, grams: float | None) -> Tolerance:
    if isinstance(node.value, str):
        node = replace(node, value=_PLUS_OR_MINUS.sub("", node.value, count=1))
    if key not in _PLACES and isinstance(node.value, str) and node.value.strip().endswith("%"):
        return Tolerance(key, read(node, Annotated[float, units.NUMBER, Between(0, 0.9)]), True)
    if key == "scale":
        raise node.error('a model is scaled as a whole, so give its tolerance as a share, as "2%"')
    quantity = _PLACES.get(key, units.MASS if key == "mass" else units.LENGTH)
    most = 0.9 * size if size else 0.9 * grams if key == "mass" and grams else 3000
    hint: Any = Annotated[float, quantity, Between(0, most)]
    return Tolerance(key, read(node, hint))


def sizes_that_vary(shape: Shape) -> dict[str, float]:
    sizes = {
        key: getattr(shape, key)
        for key in (*_size_keys(type(shape)), "scale")
        if hasattr(shape, key)
    }
    if structs.asdict(shape).get("wall") and "depth" in sizes:  # a hollow cube's are its width's
        sizes = {key: size or sizes["width"] for key, size in sizes.items()}
    return {key: size for key, size in sizes.items() if size}


def _size_keys(kind: type[Shape]) -> list[str]:
    return [key for key, (_, hint) in fields_of(kind).items() if units.LENGTH in notes_on(hint)]


def tolerance_table(tolerances: tuple[Tolerance, ...]) -> dict[str, Any]:
    return {t.key: f"{100 * t.amount:.10g}%" if t.is_share else t.amount for t in tolerances}
