"""Sets the keys that a sweep or --set names by their paths."""

import dataclasses
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from tabletop.common.spelling import meant, plain
from tabletop.lab.questions import LISTS as QUESTION
from tabletop.model.materials import MATERIALS
from tabletop.tomlfiles import Node


def changed(whole: Node, changes: Mapping[str, Node], run_keys: Iterable[str]) -> Node:
    """`run_keys` are those that may be set though the file lacks them."""
    for path, value in changes.items():
        first, *rest = path.split(".")
        with value.blamed(path):
            keys = (key for key in (*whole.value, *run_keys) if key != "materials")
            first = meant(first, dict.fromkeys(keys), "key")
            if first == "material" and rest:
                own = whole.table()[first].table()
                if (name := meant(rest[0], [*own, *MATERIALS], "material")) not in own:
                    whole = dataclasses.replace(
                        whole, value=whole.value | {first: own | {name: {}}}
                    )
        if first in QUESTION and rest:
            rest[0] = _item_called(whole.table()[first], QUESTION[first], rest[0])
        paths = [[first, *rest]]
        if first == "piece" and rest and "*" in rest[0]:
            names = (item.get("name") for item in whole.table()[first].items())
            paths = [
                [first, str(number), *rest[1:]]
                for number, name in enumerate(names, start=1)
                if fnmatchcase(plain(str(name.value)) if name else "", plain(rest[0]))
            ]
            if not paths:
                raise value.error(f"{path}: no piece has a name like {rest[0]!r}")
        whole = whole.overridden({".".join(steps): value for steps in paths})
    return whole


def _item_called(items: Node, tag: str, typed: str) -> str:
    """An action or a measure also goes by what it is, if it is the only such."""
    words = [plain(str(word.value)) if (word := item.get(tag)) else "" for item in items.items()]
    return str(words.index(plain(typed)) + 1) if words.count(plain(typed)) == 1 else typed
