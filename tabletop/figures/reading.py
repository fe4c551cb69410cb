"""Reads figures from TOML."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tabletop.common.errors import BadInput
from tabletop.common.spelling import plain, shown
from tabletop.figures.spec import (
    BoxWords,
    Details,
    Figure,
    Finish,
    Framing,
    Mark,
    Origin,
    Panel,
    Role,
)
from tabletop.figures.values import Places
from tabletop.prototypes.settings import home_of, is_prototype
from tabletop.tomlfiles import Node, check_format, read, read_shared, read_toml
from tabletop.tomlfiles.typed import fields_of

FORMAT = 1
MOST_FIGURES, MOST_PANELS, MOST_MARKS = 1000, 12, 100

KINDS_OF_MARK = {  # with the details that each takes besides text, colour and offset
    "label": (),
    "callout": ("number",),
    "arrow": ("to",),
    "highlight": (),
    "ghost": ("to",),
    "tick": (),
    "cross": ("rule",),
    "dimension": ("to", "along", "unit"),
    "places": (),
}
_SOURCES = ("game", "save", "layout")
_SHARED = [*(key for kind in (Origin, Framing, Finish) for key in fields_of(kind)), "seat"]
_KEYS = [key for kind in (Origin, Framing, Finish, Role, Panel) for key in fields_of(kind)]
_INHERITED = ("seat", "focus", "only", "hide")
_NOT_FOR_A_SHEET = ("series", "marks", "title", "frame", "only", "hide", "explode", "cut")
_STUDIO_KEYS = ("lighting", "backdrop", "backdrop_colour", "blur", "focus")
_ARRANGED_VIEWS = {(True, False): (-18, 25), (False, True): (0, 52), (True, True): (0, 36)}
"""The bearing and pitch for a box, a spread, and both."""
_NAME = re.compile(r"\w[\w -]{0,79}")


def read_figures(path: Path, overrides: Mapping[str, object]) -> dict[str, Figure]:
    root = _prototypes_figures(path) if is_prototype(path) else read_toml(path)
    check_format(root, FORMAT)
    shared = root.keyed(["format", "figure", *_SHARED])
    shared.pop("format", None)
    if not (listed := shared.pop("figure", None)) or not isinstance(listed.value, dict):
        raise (listed or root).error("a figure begins with a line such as [figure.setup]")
    if len(listed.table()) > MOST_FIGURES:
        raise listed.error(f"a file may have {MOST_FIGURES} figures")
    forced = Node.of(dict(overrides), "the call").keyed(_KEYS)
    figures: dict[str, Figure] = {}
    taken: set[str] = set()
    for name, node in listed.table().items():
        with node.blamed():
            check_name(name)
        if plain(name) in taken:
            raise node.error(f"there are two figures called {name!r}")
        taken.add(plain(name))
        own = node.keyed(_KEYS)
        # How the file's game is set up says nothing about a figure of something else.
        unwanted = fields_of(Origin) if own.keys() & _SOURCES else {}
        defaults = {key: value for key, value in shared.items() if key not in unwanted}
        figures[name] = read_figure(name, replace(node, value=defaults | own | forced))
    return figures


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise BadInput(f"{shown(name)} names a file, so use letters, digits, spaces and -")


def _prototypes_figures(path: Path) -> Node:
    """Those of its figures.toml, or else its set-up and its components."""
    home = home_of(path)
    if home.only is None and (file := home.file.with_name("figures.toml")).exists():
        return read_toml(file)
    usual = {"setup": {"size": "176 mm"}, "components": {"sheet": True, "size": "176 mm"}}
    return Node.of({"layout": path.absolute(), "figure": usual}, str(path))


def read_figure(name: str, node: Node) -> Figure:
    origin, framing, finish, role, first = read_shared(node, Origin, Framing, Finish, Role, Panel)
    if implied := {k: v for k, v in _implied(node, finish, role).items() if not node.get(k)}:
        return read_figure(name, node.overridden(implied))
    if len(role.then) >= MOST_PANELS:
        raise node.error(f"a strip may have {MOST_PANELS} panels")
    panels = [(first, node)]
    for later in role.then:
        own = later.keyed(fields_of(Panel)) if isinstance(later.value, dict) else {"moves": later}
        kept = {key: value for key in _INHERITED if (value := panels[-1][1].get(key))}
        later = replace(later, value=kept | own)
        panels.append((read(later, Panel), later))
    figure = Figure(name, node, origin, framing, finish, role, tuple(panels))
    if clash := _clash_in(figure):
        raise node.error(clash)
    return figure


def _implied(node: Node, finish: Finish, role: Role) -> dict[str, object]:
    """The defaults that follow from other keys."""
    implied: dict[str, object] = {}
    if role.box or role.spread or any(map(node.get, _STUDIO_KEYS)):
        implied["style"] = "studio"
    if finish.style == "studio" or role.box:
        implied["fit"] = "all" if role.spread or finish.is_cut_out else "play"
    if finish.style == "studio":
        implied["quality"] = "draft" if role.animate or role.replay else "final"
    if (role.box or role.spread) and not node.get("view"):
        bearing, pitch = _ARRANGED_VIEWS[bool(role.box), role.spread]
        implied |= {"bearing": bearing, "pitch": pitch}
    return implied


def read_marks(panel: Panel) -> list[Mark]:
    if len(panel.marks) > MOST_MARKS:
        raise panel.marks[MOST_MARKS].error(f"a picture may have {MOST_MARKS} marks")
    return list(map(_read_mark, panel.marks))


def _read_mark(node: Node) -> Mark:
    given = node.keyed([*KINDS_OF_MARK, *fields_of(Details)])
    kinds = [key for key in given if key in KINDS_OF_MARK]
    if len(kinds) != 1:
        raise node.error(f"a mark has exactly one of the keys {', '.join(KINDS_OF_MARK)}")
    kind = kinds[0]
    for key in given:
        if key not in (kind, "text", "colour", "offset", *KINDS_OF_MARK[kind]):
            raise given[key].error(f"{key} means nothing to the mark {kind!r}")
    if not (places := read(given[kind], Places)):
        raise node.error(f"{kind} needs a piece, a move or a point")
    return Mark(kind, places, node, read(node.without(kind), Details))


def _clash_in(figure: Figure) -> str | None:
    origin, framing, finish, role = figure.origin, figure.framing, figure.finish, figure.role
    if origin.layout and (origin.game or origin.save):
        return "a figure shows a layout or a game, not both"
    if sum(map(bool, (role.sheet, role.then, role.animate, role.replay))) > 1:
        return "a figure takes only one of sheet, then, animate and replay"
    if (role.box or role.spread) and (role.sheet or role.then or figure.is_animated):
        return "a box shot or a spread is one still picture"
    if isinstance(role.box, BoxWords) and role.box.art and role.box.front:
        return "a box has art under its title, or a whole front, not both"
    if figure.is_animated == (figure.suffix == ".png"):
        return "a still picture is a PNG, and an animation (animate or replay) a GIF or WebP"
    if figure.suffix == ".gif" and finish.background == "transparent":
        return "a GIF cannot hold soft shadows on a transparent background; use WebP"
    if framing.scale and (framing.span or framing.flat is False):
        return "a picture to scale has no perspective and no span"
    if role.sheet and (unused := next(filter(figure.node.get, _NOT_FOR_A_SHEET), None)):
        return f"a sheet arranges itself, so it takes no {unused}"
    if any(panel.turns is not None and not panel.bots for panel, _ in figure.panels):
        return "turns counts the moves of bots, and no bots are given"
    return None
