"""Reads an experiment from TOML. Every case is built and checked before any is run."""

import dataclasses
import itertools
import math
import shlex
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain
from tabletop.lab.changes import changed
from tabletop.lab.experiment import Case, Experiment, Search
from tabletop.lab.measurements import Measured
from tabletop.lab.methods import METHODS, Dice
from tabletop.lab.prototypes import experiment_on, spelt_out
from tabletop.lab.questions import LISTS as QUESTION
from tabletop.lab.questions import read_question
from tabletop.lab.ready import throwing
from tabletop.lab.scene import Scene
from tabletop.lab.searching import MOST_ADDED
from tabletop.lab.sides import even_odds
from tabletop.lab.sweeps import Sweep, read_sweeps, setting, split, with_unit
from tabletop.layouts import layout_from
from tabletop.layouts.bare_models import is_model
from tabletop.layouts.own_materials import material_called
from tabletop.layouts.reading import FORMAT as LAYOUT_FORMAT
from tabletop.model.materials import material
from tabletop.model.pieces import TABLE_MATERIAL
from tabletop.prototypes import is_prototype
from tabletop.tomlfiles import Between, Node, check_format, read, read_toml
from tabletop.tomlfiles.nodes import parse_toml
from tabletop.tomlfiles.typed import fields_of

FORMAT = 1
MOST_TRIALS = 1_000_000
"""Over all the cases."""
MOST_LOOSE = 2000

_LISTS, _TABLES = ("piece", "group", "joint", "materials"), ("material", "component")
"""The keys that make up a layout."""
_UNSWEPT = ("format", "title", "layout", "sweep", "search")


class _Run(Struct):
    trials: Annotated[int, Between(1, MOST_TRIALS)] | None = None
    seed: Annotated[int, Between(0, 2**63)] = 0
    surface: Node | None = None
    steps_per_second: Annotated[int, Between(120, 20_000)] | None = None
    iterations: Annotated[int, Between(1, 500)] | None = None


def read_experiment(path: Path | str, overrides: Mapping[str, object] | None = None) -> Experiment:
    """Read an experiment's file, or a prototype's. Overrides go by dotted paths, as sweeps do.

    A model's file gives an experiment that throws it, as the piece "model".
    """
    path = Path(path)
    if is_model(path):
        root = parse_toml(throwing(path), str(path), path.parent)
    else:
        root = experiment_on(path) if is_prototype(path) else read_toml(path)
    return experiment_from(root, overrides)


def experiment_from(
    data: Node | Mapping[str, Any], overrides: Mapping[str, object] | None = None
) -> Experiment:
    """An experiment from a dictionary that has the keys of a file.

    >>> from tabletop.lab import experiment_from, run_experiment
    >>> experiment = experiment_from({"piece": {"shape": "d6"}, "dice": {}, "trials": 5})
    >>> len(run_experiment(experiment).to_dict()["cases"])
    1
    """
    root = data if isinstance(data, Node) else Node.of(dict(data), "experiment")
    check_format(root, FORMAT)
    given = root.keyed(
        (*_UNSWEPT, *METHODS, "measured", *QUESTION, *fields_of(_Run), *_LISTS, *_TABLES)
    )
    kind = _kind_of(root, given)
    sweeps = read_sweeps(given["sweep"], "search" in given) if "sweep" in given else []
    _check_places(given, sweeps, overrides or {})
    body = {key: node for key, node in given.items() if key not in _UNSWEPT} | _layout(given)
    body |= {key: given[key].items() for key in QUESTION if key in given}
    typed = {
        key: Node.of({key: value}, "--set").table()[key] for key, value in (overrides or {}).items()
    }
    whole = _changed(dataclasses.replace(root, value=body), typed)
    search = _search(given["search"], sweeps, whole, kind) if "search" in given else None
    cases, warnings = [], dict[str, None]()
    for values in itertools.product(*(sweep.values for sweep in sweeps)):
        changes = {path: v for s, v in zip(sweeps, values, strict=True) for path in s.paths}
        case, noted = _case(_changed(whole, changes), kind)
        cases.append(case)
        warnings |= dict.fromkeys(noted)
    _check_sweeps(sweeps, cases)
    further = MOST_ADDED * cases[0].trials if search else 0
    if (total := further + sum(case.trials for case in cases)) > MOST_TRIALS:
        raise given.get("trials", root).error(
            f"that is {total:,} trials; the limit is {MOST_TRIALS:,}"
        )
    axes = tuple(sweep.axis for sweep in sweeps)
    points = itertools.product(*(axis.values for axis in axes))
    cases = [structs.replace(case, settings=at) for case, at in zip(cases, points, strict=True)]
    measured = _measured(node, cases[0]) if (node := whole.get("measured")) else None
    name = root.source.name
    title = read(given["title"], str).strip() if "title" in given else Path(name).stem
    options = (
        word for item in (overrides or {}).items() for word in ("--set", "{}={}".format(*item))
    )
    command = shlex.join(["tabletop", "lab", name, *options])
    return Experiment(title, command, axes, tuple(cases), measured, tuple(warnings), search)


def _search(node: Node, sweeps: list[Sweep], whole: Node, kind: str) -> Search:
    """A key that takes only whole numbers has its sweep's values rounded."""
    given = node.keyed(("figure", "target"))
    if "target" not in given:
        raise node.error('a search needs a target, such as target = "95%"')
    if len(sweeps) != 1 or len(sweeps[0].values) < 2:
        raise node.error(
            'a search needs one swept key, such as "flow.tilt" = { from = 2, to = 12 }'
        )
    split(given["target"])
    [sweep] = sweeps
    values, units = zip(*map(split, sweep.values), strict=True)
    if len(set(units)) > 1:
        raise sweep.node.error("write all the values of a search in the same unit")
    case_at, is_whole = partial(_case_at, whole, kind, sweep, units[0]), False
    try:
        case_at(min(values) + (max(values) - min(values)) / math.pi)
    except BadInput as error:
        if is_whole := "whole number" in str(error):
            values = tuple(dict.fromkeys(map(round, values)))
            sweep.values[:] = [with_unit(sweep.node, value, units[0]) for value in values]
    figure = given.get("figure")
    typed = read(figure, str) if figure else ""
    name = sweep.axis.said
    return Search(figure or node, typed, given["target"], name, values, units[0], is_whole, case_at)


def _case_at(whole: Node, kind: str, sweep: Sweep, unit: str, amount: float) -> Case:
    value = with_unit(sweep.node, amount, unit)
    case, _ = _case(_changed(whole, dict.fromkeys(sweep.paths, value)), kind)
    return structs.replace(case, settings=(setting(value.value),))


def _kind_of(root: Node, given: Mapping[str, Node]) -> str:
    kinds = [key for key in given if key in METHODS]
    if asked := [key for key in given if key in QUESTION]:
        if ready := [*kinds, *given.keys() & {"measured"}]:
            raise given[asked[0]].error(f"[[{asked[0]}]] cannot go with [{ready[0]}]")
        return asked[0]
    if "measured" in given:
        for key in (*kinds, "sweep", "search"):
            if key != "dice" and key in given:
                raise given[key].error(f"[{key}] cannot go with [measured]; only [dice] can")
        return "dice"
    if not kinds:
        tables = ", ".join(f"[{kind}]" for kind in (*METHODS, "measured"))
        raise root.error(
            f"say what to try, with [[action]] and [[measure]], or with one of these: {tables}"
        )
    if len(kinds) > 1:
        raise given[kinds[1]].error(f"a file holds one experiment, and this one is [{kinds[0]}]")
    return kinds[0]


def _check_places(given: Mapping[str, Node], sweeps: list[Sweep], set_keys: Iterable[str]) -> None:
    tables = (
        node for key, node in given.items() if key in (*METHODS, "measured", "search", *QUESTION)
    )
    for table in (item for node in tables for item in node.items()):
        for key in (*fields_of(_Run), "title", "layout"):
            if stray := table.get(key):
                raise stray.error(f"{key} goes at the top of the file, above every [table]")
    for sweep, key in itertools.product(sweeps, set_keys):
        if plain(key) in map(plain, sweep.paths):
            raise sweep.node.error(f"{key} is swept, so it cannot be set as well")


def _layout(given: Mapping[str, Node]) -> dict[str, Any]:
    """The layout file's keys, with the experiment's own after them. Each keeps its line."""
    sources = [given]
    if node := given.get("layout"):
        with node.blamed():
            file = spelt_out(read(node, Path))
        check_format(file, LAYOUT_FORMAT)
        sources.insert(0, file.keyed(("format", "title", *_LISTS, *_TABLES)))
    lists = {k: [item for s in sources if k in s for item in s[k].items()] for k in _LISTS}
    tables = {
        key: {name: each for s in sources if key in s for name, each in s[key].table().items()}
        for key in _TABLES
    }
    return lists | tables


def _changed(whole: Node, changes: Mapping[str, Node]) -> Node:
    return changed(whole, changes, fields_of(_Run))


def _case(whole: Node, kind: str) -> tuple[Case, list[str]]:
    def only(*keys: str) -> Node:
        return dataclasses.replace(whole, value={k: v for k, v in whole.value.items() if k in keys})

    run, layout = read(only(*fields_of(_Run)), _Run), layout_from(only(*_LISTS, *_TABLES))
    own, table = layout.materials, whole.get(kind) or whole.table()["measured"]
    table = next(iter(table.items()), table)
    if not layout.pieces:
        raise table.error('there is nothing to try; add a [[piece]], or layout = "FILE.toml"')
    surface = material_called(run.surface, own) if run.surface else own.get(TABLE_MATERIAL)
    scene = Scene(
        (),
        material(surface or TABLE_MATERIAL),
        run.steps_per_second,
        run.iterations,
        variation=layout.variation,
        materials=tuple(own.items()),
        supplies=tuple(layout.supplies) if kind == "pack" else (),
    ).made_of(layout.pieces)
    if len(scene.loose) > MOST_LOOSE:
        raise table.error(f"the lab takes up to {MOST_LOOSE} loose pieces, not {len(scene.loose)}")
    if kind in QUESTION:
        question = read_question(whole, scene)
        usual = question.round if question.round > 1 else question.TRIALS
        return Case(question, scene, run.trials or usual, run.seed), layout.warnings
    method = read(table, METHODS[kind]) if whole.get(kind) else Dice()
    for key in ("piece", "into", "marbles"):
        if name := table.get(key):
            with name.blamed():
                (scene.matching if key == "marbles" else scene.named)(read(name, str))
    if not whole.get("measured"):
        with table.blamed():
            method.check(scene)
    return Case(method, scene, run.trials or method.TRIALS, run.seed), layout.warnings


def _check_sweeps(sweeps: list[Sweep], cases: list[Case]) -> None:
    """A sweep that changes nothing would pass for a finding that the key does not matter."""
    stride = 1
    for sweep in reversed(sweeps):
        along = cases[: stride * len(sweep.values) : stride]
        if len(along) > 1 and all(_in_play(case) == _in_play(along[0]) for case in along):
            raise sweep.node.error(f"sweeping {sweep.axis.name} changes nothing on the table")
        stride *= len(sweep.values)


def _in_play(case: Case) -> object:
    """Without the materials that nothing is made of."""
    scene = structs.replace(case.scene.drawn(""), materials=(), variation=None)
    return structs.replace(case, scene=scene)


def _measured(node: Node, case: Case) -> Measured:
    measured = read(node, Measured)
    assert isinstance(case.method, Dice)
    with (node.get("piece") or node).blamed():
        piece = case.scene.subject(measured.piece or case.method.piece)
    counts = {}
    if table := node.get("counts"):
        with table.blamed():
            Dice(piece.id).check(case.scene)
        sides = even_odds(piece.component)
        counts = dict.fromkeys(sides, 0)
        for typed, count in table.table().items():
            with count.blamed():
                counts[meant(typed, sides, f"side of {piece.id} called")] += measured.counts[typed]
        if len(measured.counts) < len(sides):
            raise table.error(f"give a count for every side, even if it is 0: {', '.join(sides)}")
    return structs.replace(measured, piece=piece.id, counts=counts)
