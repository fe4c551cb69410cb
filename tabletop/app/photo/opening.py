"""Opens a figure of a file in photo mode, to be changed."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tabletop.app.photo.subject import PhotoSubject
from tabletop.common.errors import BadInput
from tabletop.figures.pages import MM_AN_INCH
from tabletop.figures.pictures import plates_of
from tabletop.figures.reading import read_figures, read_marks
from tabletop.figures.scenes import Director
from tabletop.figures.spec import Finish
from tabletop.layouts import Layout
from tabletop.render.camera import Camera
from tabletop.rulebook.adding import figures_file
from tabletop.tomlfiles import Node

_CARRIED = ("only", "hide", "explode", "cut", "title", "focus", "text_size", "key")
"""Keys that change the picture, and that photo mode has no control for."""


@dataclass(frozen=True)
class OpenedFigure:
    name: str
    subject: PhotoSubject
    camera: Camera
    size: str
    finish: Finish
    marks: list[dict[str, Any]]
    carried: dict[str, Any]


def open_figure(folder: Path, name: str) -> OpenedFigure:
    figure = read_figures(figures_file(folder), {})[name]
    role = figure.role
    if role.sheet or role.then or role.box or role.spread or figure.is_animated:
        raise BadInput(f"Photo mode opens single views of a table. Change {name!r} in its file.")
    [scene] = Director().scenes(figure)
    [plan] = plates_of([(figure, [scene])])
    if isinstance(scene.subject, Layout):
        subject = PhotoSubject.of_layout(scene.subject)
    else:
        subject = PhotoSubject.of_game(scene.subject, scene.seat)
    size = "x".join(map(str, plan.size))
    if plan.dpi and (figure.framing.size is None or figure.framing.size.is_printed):
        size = "x".join(f"{round(side * MM_AN_INCH / plan.dpi, 1):g}" for side in plan.size) + " mm"
    keys = (*_CARRIED, *(["backdrop_colour"] if figure.finish.style == "studio" else []))
    given = [
        mark.node.keyed([mark.kind, *mark.details.__struct_fields__])
        for mark in read_marks(figure.panels[0][0])
    ]
    return OpenedFigure(
        name,
        replace(subject, pieces=plan.shots[0].pieces, home=folder),
        plan.shots[0].camera,
        size,
        figure.finish,
        [_plain(mark) for mark in given],
        {key: _plain(node) for key in keys if (node := figure.node.get(key))},
    )


def _plain(value: Any) -> Any:
    value = value.value if isinstance(value, Node) else value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
