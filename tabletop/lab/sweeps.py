"""The [sweep] table: which values to try for which keys."""

import dataclasses
import math
from collections.abc import Iterator
from typing import NamedTuple

from tabletop.common.spelling import plain
from tabletop.inputs.values import measure
from tabletop.lab.experiment import Axis, Setting
from tabletop.tomlfiles import Node
from tabletop.tomlfiles.units import NUMBER

MOST_AXES = 2
MOST_VALUES = 30

_SEARCH_STEPS = 4
_ENDS = ("from", "to", "step")


class Sweep(NamedTuple):
    node: Node
    paths: list[str]
    """All of them take each value together."""
    values: list[Node]

    @property
    def axis(self) -> Axis:
        return Axis(", ".join(self.paths), tuple(setting(node.value) for node in self.values))


def read_sweeps(table: Node, is_searched: bool = False) -> list[Sweep]:
    sweeps = [
        Sweep(node, [path.strip() for path in typed.split(",")], _values(node, is_searched))
        for typed, node in _flattened(table, "")
    ]
    if len(sweeps) > MOST_AXES:
        raise sweeps[MOST_AXES].node.error(f"a sweep varies one or two keys, not {len(sweeps)}")
    seen = set()
    for sweep in sweeps:
        if not 0 < len(sweep.values) <= MOST_VALUES:
            raise sweep.node.error(f"a sweep takes 1 to {MOST_VALUES} values for each key")
        for path in sweep.paths:
            if plain(path) in seen:
                raise sweep.node.error(f"{path} is swept twice")
            seen.add(plain(path))
    return sweeps


def _flattened(table: Node, prefix: str) -> Iterator[tuple[str, Node]]:
    """TOML reads `flow.tilt = ...` as a table within a table, unless the key is in quotes."""
    for key, node in table.table().items():
        if isinstance(node.value, dict) and not (node.get("from") or node.get("to")):
            yield from _flattened(node, f"{prefix}{key}.")
        else:
            yield prefix + key, node


def _values(node: Node, is_searched: bool) -> list[Node]:
    if not isinstance(node.value, dict):
        return node.items()
    given = node.keyed(_ENDS)
    if is_searched and given.keys() == {"from", "to"}:
        (first, unit), (last, _) = split(given["from"]), split(given["to"])
        given["step"] = with_unit(node, (last - first) / _SEARCH_STEPS, unit)
    if len(given) < len(_ENDS):
        raise node.error("a range is written like { from = 2, to = 10, step = 2 }")
    (first, last, step), units = zip(*(split(given[end]) for end in _ENDS), strict=True)
    if len(set(units)) > 1:
        raise node.error("write from, to and step in the same unit")
    if not step or not 0 <= (steps := (last - first) / step) < MOST_VALUES:
        raise node.error(
            f"that step does not get from one end to the other in {MOST_VALUES} values"
        )
    amounts = (float(f"{first + n * step:.10g}") for n in range(math.floor(steps + 1e-9) + 1))
    return [with_unit(node, amount, units[0]) for amount in amounts]


def with_unit(node: Node, amount: float, unit: str) -> Node:
    return dataclasses.replace(node, value=f"{amount:.10g} {unit}" if unit else amount)


def split(node: Node) -> tuple[float, str]:
    with node.blamed(node.key):
        return measure(node.value) if isinstance(node.value, str) else (NUMBER.read(node.value), "")


def setting(value: object) -> Setting:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return f"[{', '.join(str(setting(each)) for each in value)}]"
    if isinstance(value, dict):
        return ", ".join(f"{key} {setting(each)}" for key, each in value.items())
    if isinstance(value, int | float):
        return int(value) if isinstance(value, float) and value.is_integer() else value
    return str(value).strip()
