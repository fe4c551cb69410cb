"""One figure from Python, and the files that any figure is written as."""

import os
from pathlib import Path

from PIL import Image

from tabletop import outputs
from tabletop.common.errors import BadInput, CheckFailed
from tabletop.figures import films
from tabletop.figures.arranging import arranged
from tabletop.figures.claims import false_claims
from tabletop.figures.composing import Composition
from tabletop.figures.drawing import paint
from tabletop.figures.grids import PanelGrid
from tabletop.figures.manifest import Manifest
from tabletop.figures.plans import Plan, draw_plan
from tabletop.figures.reading import read_figure, read_marks
from tabletop.figures.scenes import Director, FigureScene, Subject
from tabletop.figures.sheets import sheet_of
from tabletop.figures.spec import Figure, Origin
from tabletop.figures.svg import to_svg
from tabletop.layouts import Layout
from tabletop.match.public import Match, referee_of
from tabletop.outputs.kinds import ANNOTATIONS, PICTURE, Kind
from tabletop.render.pictures import to_png
from tabletop.tomlfiles import Node
from tabletop.tomlfiles.typed import fields_of

_TYPES = ("png", "gif", "webp")


def shot(
    subject: Match | Layout | None = None,
    output: str | os.PathLike[str] | None = None,
    **keys: object,
) -> Image.Image:
    """A figure of a match or a layout, or of what the keys name. They are the keys of a file.

    It is written to `output`, if given. The result is the picture, or an animation's marked frame.
    """
    if not isinstance(subject, Match | Layout | None):
        raise BadInput(f"shot takes a Match or a Layout, or a key such as game=, not {subject!r}")
    given = {
        k: os.fspath(v) if isinstance(v, Path) else v for k, v in keys.items() if v is not None
    }
    node = Node.of(given, "shot")
    start = referee_of(subject) if isinstance(subject, Match) else subject
    return take(start, node, None if output is None else Path(output))


def take(subject: Subject | None, node: Node, output: Path | None) -> Image.Image:
    if output:
        if (kind := output.suffix.lower()[1:]) not in _TYPES:
            raise BadInput(
                f"{output}: a picture's name ends in .png, an animation's in .gif or .webp"
            )
        outputs.check_inputs(output, subject.files if isinstance(subject, Layout) else ())
        node = node.overridden({"type": kind})
    plan = plan_of(subject, node)
    if output:
        return write(plan, output)
    picture = draw_plan(plan)
    paint(picture, plan.layers)
    return picture


def plan_of(subject: Subject | None, node: Node) -> Plan:
    """Of a single shot, which frames the play unless it says otherwise."""
    figure = read_figure("", node)
    if not (figure.node.get("fit") or figure.finish.is_cut_out):
        figure = read_figure("", node.overridden({"fit": "play"}))
    if subject and figure.origin != Origin():
        raise node.error(
            f"{', '.join(fields_of(Origin))} cannot change a table that is already set"
        )
    scenes = Director().scenes(figure, subject)
    if faults := faults_of(figure, scenes):
        raise CheckFailed("\n".join(faults))
    return plates_of([(figure, scenes)])[0]


def faults_of(figure: Figure, scenes: list[FigureScene]) -> list[str]:
    """A line for each false claim."""
    return [
        f"{figure.about(where)}: {fault}"
        for scene, (panel, node) in zip(scenes, figure.panels, strict=True)
        for where, fault in false_claims(scene, panel, node, read_marks(panel))
    ]


def plates_of(series: list[tuple[Figure, list[FigureScene]]]) -> list[Plan]:
    """Of figures that share one camera, or of one alone."""
    first, compositions, plans = series[0][0], [], []
    for figure, scenes in series:
        with figure.node.blamed():
            if figure.role.sheet:
                return [sheet_of(figure, scenes[0])]
            if (figure.framing, len(figure.panels)) != (first.framing, len(first.panels)):
                raise BadInput(
                    f"its view, size and panels have to be as in {first.name!r}, its series' first"
                )
            compositions.append(Composition(figure, [arranged(figure, s) for s in scenes]))
    with first.node.blamed():
        grid = PanelGrid(compositions)
    for composition in compositions:
        with composition.figure.node.blamed():
            plans.append(grid.plan(composition))
            films.check_length(plans[-1])
    return plans


def files_of(plan: Plan, path: Path) -> dict[Path, Kind]:
    """The picture, then any SVG and the bare picture that it lies over."""
    if not plan.finish.svg or plan.frames:
        return {path: PICTURE}
    return {
        path: PICTURE,
        path.with_suffix(".svg"): ANNOTATIONS,
        path.with_suffix(".bare.png"): PICTURE,
    }


def check_files(plan: Plan, path: Path) -> dict[Path, list[str]]:
    """That they may be written. Gives the digests that the folder's manifest has for them."""
    files = files_of(plan, path)
    known = Manifest(path.parent).known(list(files))
    for each, kind in files.items():
        outputs.check(each, kind, known=known.get(each, ()))
    return known


def write(plan: Plan, path: Path) -> Image.Image:
    """Nothing is replaced until everything has been drawn."""
    known = check_files(plan, path)
    files = files_of(plan, path)
    picture, extras = draw_plan(plan), []
    if len(files) > 1:
        vectors = to_svg(plan.layers, plan.size, plan.dpi, list(files)[2].name)
        extras = [vectors, to_png(picture, plan.dpi)]
    paint(picture, plan.layers)
    if plan.frames:
        data = films.to_film(plan, picture, path.suffix.lower())
    else:
        data = to_png(picture, plan.dpi)
    contents = zip([data, *extras], files.values(), strict=True)
    outputs.write_all(dict(zip(files, contents, strict=True)), known)
    return picture
