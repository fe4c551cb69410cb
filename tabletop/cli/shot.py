"""The commands that draw: one picture from flags, or a file of figures."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletop import outputs
from tabletop.cli.layouts import Scene, open_layout
from tabletop.cli.model_flags import ModelFlags, takes_a_model
from tabletop.cli.starting import (
    Moves,
    Start,
    play_move_file,
    starts_a_game,
)
from tabletop.common.errors import BadInput
from tabletop.inputs.textfiles import check_writable
from tabletop.outputs import kinds
from tabletop.tomlfiles import Node, parse_toml

if TYPE_CHECKING:
    from tabletop.figures.scenes import Subject


class Quality(StrEnum):
    DRAFT = "draft"
    FINAL = "final"


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


Dpi = Annotated[int | None, typer.Option(metavar="N", min=1, max=10_000, help="Dots an inch.")]
Fineness = Annotated[
    Quality | None,
    typer.Option(case_sensitive=False, help="[default: draft, or final in the studio]"),
]
Style = Annotated[str | None, _text("photo|studio|line", "[default: photo]")]
Svg = Annotated[bool, typer.Option("--svg", help="Also write the annotations as editable SVG.")]
Keys = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Any key of a figure. May be repeated."),
]


@starts_a_game
@takes_a_model
def shot(
    start: Start,
    model: ModelFlags,
    source: Scene,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.png|gif|webp|glb")],
    moves: Moves = None,
    view: Annotated[
        str | None, _text("NAME", "perspective, iso, top, front, south... or seat0, seat1...")
    ] = None,
    size: Annotated[
        str | None, _text("WxH", 'Pixels, or a printed size like "120x80 mm". [default: 1920x1080]')
    ] = None,
    dpi: Dpi = None,
    scale: Annotated[str | None, _text("1:2", "Print to scale, without perspective.")] = None,
    transparent: Annotated[
        bool, typer.Option("--transparent", help="Leave out the table, but keep the shadows.")
    ] = False,
    background: Annotated[str | None, _text("table|white|transparent", "[default: table]")] = None,
    style: Style = None,
    quality: Fineness = None,
    lighting: Annotated[
        str | None, _text("NAME", "In the studio: softbox, window, tent, dramatic or evening.")
    ] = None,
    backdrop: Annotated[
        str | None, _text("NAME", "In the studio: paper, gloss, walnut, oak, maple, felt or slate.")
    ] = None,
    box: Annotated[bool, typer.Option("--box", help="Stand the game's box behind it.")] = False,
    spread: Annotated[bool, typer.Option("--spread", help="Lay out every component.")] = False,
    seat: Annotated[int | None, _text("N", "Show what this seat knows.")] = None,
    frame: Annotated[list[str] | None, _text("PIECE", "Frame this. May be repeated.")] = None,
    mark: Annotated[
        list[str] | None, _text("TOML", "Such as 'arrow = \"last\"'. May be repeated.")
    ] = None,
    keys: Keys = None,
    svg: Svg = False,
) -> None:
    """Take a picture, with no display needed."""
    from tabletop.figures.pictures import take

    check_writable(output)
    outputs.check_inputs(output, [moves, start.campaign])
    if transparent and background not in (None, "transparent"):
        raise BadInput(f"--transparent and --background {background} disagree")
    flags = {
        "view": view,
        "size": size,
        "dpi": dpi,
        "scale": scale,
        "style": style,
        "seat": seat,
        "background": "transparent" if transparent else background,
        "frame": frame,
        "quality": quality and quality.value,
        "svg": svg or None,
        "lighting": lighting,
        "backdrop": backdrop,
        "box": box or None,
        "spread": spread or None,
    }
    given = {key: _flag(key, value) for key, value in flags.items() if value is not None}
    if mark:
        given["marks"] = _flag("mark", list(map(_mark, mark)))
    node = Node.of(given, source).overridden(_settings(keys))
    is_scene = output.suffix.lower() in (".glb", ".gltf")
    is_still = is_scene or output.suffix.lower() == ".png"
    if is_still and not any(map(node.get, ("size", "scale", "sheet"))):
        node = node.overridden({"size": "1920x1080"})
    elif output.suffix.lower() in (".gif", ".webp") and not node.get("animate"):
        node = node.overridden({"replay": True})
    subject: Subject
    if start.is_layout:
        subject = open_layout(start, model, moves, seat)
    else:
        subject = start.referee()
        play_move_file(subject, moves)
    if is_scene:
        _write_scene(subject, node, output)
    else:
        take(subject, node, output)


def _write_scene(subject: "Subject", node: Node, output: Path) -> None:
    """With the camera and the lamps that would have taken the picture."""
    from tabletop.export import gltf
    from tabletop.export.gltf_studio import Staging
    from tabletop.export.subject import Exportable
    from tabletop.figures.lenses import studio_of
    from tabletop.figures.pictures import plan_of
    from tabletop.geometry.fittings import with_fittings
    from tabletop.layouts import Layout

    if unfit := next(
        filter(node.get, ("marks", "sheet", "then", "animate", "replay", "svg")), None
    ):
        raise BadInput(f"{output}: a 3D scene takes no {unfit}")
    outputs.check(output, kinds.SCENE, subject.files if isinstance(subject, Layout) else ())
    plan = plan_of(subject, node.overridden({"style": "studio"}))
    (only,), finish = plan.shots, plan.finish
    staging = Staging(
        only.camera, plan.size, studio_of(finish, only.focus), finish.background == "table"
    )
    shown = Exportable(output.stem, [], with_fittings(only.pieces))
    outputs.write(output, gltf.scene(shown, output.suffix.lower() == ".glb", staging), kinds.SCENE)


def figures(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE.toml|GAME|PROTOTYPE",
            help="A file of figures, or a game's or prototype's own.",
        ),
    ],
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="[default: all]")
    ] = None,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="The folder for the pictures.")
    ] = Path("figures"),
    check: Annotated[
        bool, typer.Option("--check", help="Test the claims, and draw nothing.")
    ] = False,
    dpi: Dpi = None,
    style: Style = None,
    quality: Fineness = None,
    keys: Keys = None,
    svg: Svg = False,
) -> None:
    """Check a file of figures against the rules, and draw those that have changed."""
    from tabletop import prototypes
    from tabletop.figures import Built, building
    from tabletop.match import catalog

    is_game = catalog.names_a_game(source)
    file = catalog.load_game(source).folder / "figures.toml" if is_game else Path(source)
    if not is_game and prototypes.is_prototype(file):
        for remark in prototypes.read_prototype(file).remarks:
            print(f"tabletop: warning: {remark}", file=sys.stderr)
    flags = {"dpi": dpi, "style": style, "quality": quality and quality.value, "svg": svg}
    given = {key: _flag(key, value) for key, value in flags.items() if value} | _settings(keys)

    def report(built: Built) -> None:
        print(built.path if built.is_new else f"{built.path} (unchanged)", flush=True)

    if check:
        print(f"Every claim holds in {', '.join(building.check(file, names or None, given))}.")
    else:
        building.build(file, output, names or None, given, report)


def _flag(key: str, value: object, flag: str = "") -> Node:
    """So that an error names the flag and the key."""
    return replace(Node.of(value, flag or f"--{key}"), address=(key,))


def _mark(text: str) -> Node:
    inner = text.strip()
    braced = inner if inner.startswith("{") else f"{{{inner}}}"
    return _flag("mark", parse_toml(f"mark = {braced}", "--mark").value["mark"])


def _settings(typed: list[str] | None) -> dict[str, Node]:
    """A value is TOML, but plain text needs no quotes."""
    found = {}
    for setting in typed or ():
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise BadInput(f"--set takes KEY=VALUE, not {setting!r}")
        is_toml = value.startswith(("[", "{", '"', "'")) or value in ("true", "false")
        read = parse_toml(f"value = {value}", "--set").value["value"] if is_toml else value
        found[key] = _flag(key, read, "--set")
    return found
