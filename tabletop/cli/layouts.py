"""The commands that list a layout's pieces, save a position as one, and list the materials."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletop import outputs
from tabletop.cli.model_flags import ModelFlags, takes_a_model
from tabletop.cli.reports import AsJson
from tabletop.cli.starting import (
    Moves,
    Start,
    play_move_file,
    starts_a_game,
)
from tabletop.common.errors import BadInput
from tabletop.model import Component, Pose
from tabletop.model.material_sources import FIGURES, SOURCES, basis
from tabletop.model.materials import MATERIALS, material

if TYPE_CHECKING:
    from tabletop.prototypes import OpenedLayout

Scene = Annotated[
    str,
    typer.Argument(
        metavar="GAME|SAVE|LAYOUT|PROTOTYPE|MESH",
        help="A game's id or folder, a save, a .toml file, a prototype or a model.",
    ),
]


@starts_a_game
@takes_a_model
def layout(
    start: Start,
    model: ModelFlags,
    source: Annotated[
        str,
        typer.Argument(
            metavar="GAME|SAVE|LAYOUT|PROTOTYPE|MESH",
            help="A game, a save, a .toml file, a prototype's folder or sheet, or a mesh.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE.toml", help="Save it as a layout."),
    ] = None,
    moves: Moves = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Whose view of a game. [default: an onlooker's]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the pieces with their sizes and masses, or save a position as a layout."""
    from tabletop.layouts import Layout
    from tabletop.layouts.building import build
    from tabletop.layouts.joints import joint_tables
    from tabletop.layouts.layout import layout_of
    from tabletop.prototypes import save_layout

    if output and output.suffix.lower() != ".toml":
        raise BadInput(f"{output}: a layout's name has to end in .toml")
    if start.is_layout:
        opened = open_layout(start, model, moves, seat)
        found: Layout = opened
        prototype = opened.prototype
    else:
        referee = start.referee()
        if seat is not None and seat not in range(referee.terms.players):
            raise BadInput(f"--seat takes 0 to {referee.terms.players - 1}, not {seat}")
        play_move_file(referee, moves)
        found = layout_of(referee, seat)
        prototype = None
    if output:
        outputs.check_inputs(output, [moves, start.campaign])
        save_layout(found, output, prototype)
    joints = list(joint_tables(found.singles))
    if as_json:
        from tabletop.geometry.solids import as_it_collides
        from tabletop.layouts.copies import piece_of

        listed = [
            {
                "name": name,
                **_measures(as_it_collides(piece_of(one))),
                "colour": one.colour,
                "locked": one.locked,
            }
            | {"position": _rounded(one.pose.position), "turn": _rounded(one.pose.angles())}
            for name, one in found.singles.items()
        ]
        said = {"title": found.title, "pieces": listed, "warnings": found.warnings}
        print(json.dumps(said | ({"joints": joints} if joints else {})))
    elif prototype and not output:
        _print_measures([(each.name, each.count, each.component) for each in found.supplies])
    elif not output:
        _print_measures([(d.name, d.count, build(d)) for d in found.descriptions])
    if joints and not (as_json or output):
        print()
        _print_table([["Joint", "Piece", "To", "At, mm"], *map(_joint_row, joints)])


def _joint_row(joint: dict[str, Any]) -> list[str]:
    kind = f"{joint['name']} ({joint['kind']})" if "name" in joint else joint["kind"]
    names = (
        name if name.isprintable() else repr(name) for name in (kind, joint["piece"], joint["to"])
    )
    return [*names, ", ".join(f"{round(mm, 2) + 0:g}" for mm in joint["at"])]


def pieces(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game that ships with Tabletop.")],
    as_json: AsJson = False,
) -> None:
    """List the pieces of a game that a layout can name."""
    from tabletop.layouts.game_pieces import pieces_of

    found = sorted(pieces_of(game).items())
    if as_json:
        print(json.dumps([{"name": name, **_measures(component)} for name, component in found]))
    else:
        _print_measures([(name, None, component) for name, component in found])


def materials(as_json: AsJson = False) -> None:
    """List the materials, and where their figures come from."""
    if as_json:
        listed = {
            name: {f: {"value": getattr(each, f), "basis": basis(name, f)} for f in FIGURES}
            for name, each in MATERIALS.items()
        }
        print(json.dumps({"materials": listed, "sources": SOURCES}))
        return
    rows = [
        [name, *(f"{getattr(each, f):<5g} {basis(name, f).partition(':')[0]}" for f in FIGURES)]
        for name, each in MATERIALS.items()
    ]
    _print_table([["Material", "Density, kg/m3", "Friction", "Bounce"], *rows])
    print("", *(f"{key}: {source}" for key, source in SOURCES.items()), sep="\n")


def open_layout(
    start: Start, model: ModelFlags, moves: str | None, seat: int | None = None
) -> "OpenedLayout":
    """Or a mesh on its own. Warnings go to standard error."""
    from tabletop import prototypes

    flags = {"--moves": moves, "--players": start.players, "--names": start.names, "--seat": seat}
    for flag, given in (flags | {"--option": start.settings, "--campaign": start.campaign}).items():
        if given not in (None, []):
            raise BadInput(f"{start.source}: {flag} is for a game, and this is not one")
    found = prototypes.open_layout(start.source, **model.keys(start.source))
    for warning in found.warnings:
        print(f"tabletop: warning: {warning}", file=sys.stderr)
    return found


def _measures(component: Component) -> dict[str, Any]:
    from tabletop.geometry.resting import bounds
    from tabletop.geometry.solids import solid_of

    solid, (low, high) = solid_of(component), bounds(component, Pose())
    made_of = solid.parts[0].material
    return {
        "material": made_of if isinstance(made_of, str) else material(made_of).name or "own",
        "size": _rounded(high - low),
        "grams": round(solid.mass.grams, 3),
        "colliders": len(solid.colliders),
    }


def _rounded(numbers: Any) -> list[float]:
    return [round(float(number), 3) + 0.0 for number in numbers]


def _print_measures(found: list[tuple[str, int | None, Component]]) -> None:
    rows, total = [["Piece", "Material", "Size, mm", "Grams each"]], 0.0
    for name, count, component in found:
        facts = _measures(component)
        size = " x ".join(f"{round(side, 2):g}" for side in facts["size"])
        name = name if name.isprintable() else repr(name)
        rows.append(
            [
                name if count in (None, 1) else f"{name} ({count})",
                facts["material"],
                size,
                f"{facts['grams']:,.2f}",
            ]
        )
        total += facts["grams"] * (count or 0)
    if total > 0 and len(found) > 1:
        rows.append(["In all", "", "", f"{total:,.2f}"])
    _print_table(rows)


def _print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
