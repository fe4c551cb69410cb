"""The `pack` command."""

import json
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop import outputs
from tabletop.cli.layouts import Scene, open_layout
from tabletop.cli.model_flags import ModelFlags, takes_a_model
from tabletop.cli.reports import AsJson, print_table
from tabletop.cli.starting import Start, starts_a_game
from tabletop.common.errors import BadInput
from tabletop.match import catalog
from tabletop.match.inventory import inventory_of
from tabletop.outputs.kinds import PACKING
from tabletop.tomlfiles.units import LENGTH

if TYPE_CHECKING:
    from tabletop.layouts import Layout
    from tabletop.rules import Supply


@starts_a_game
@takes_a_model
def pack(
    start: Start,
    model: ModelFlags,
    source: Scene,
    box: Annotated[
        str | None,
        typer.Option(
            metavar="WxDxH",
            help='Its inner size, such as 290x290x70 or "29 x 29 x 7 cm", or a usual one\'s name. '
            "[default: the smallest usual box]",
        ),
    ] = None,
    sleeves: Annotated[bool, typer.Option("--sleeves", help="Cards are in sleeves.")] = False,
    microns: Annotated[
        float | None, typer.Option(metavar="N", help="Sleeves with this film. [default: 100]")
    ] = None,
    fold: Annotated[bool, typer.Option(help="Large boards may be folded.")] = True,
    tray: Annotated[bool, typer.Option(help="Make a tray, if there is room.")] = True,
    bed: Annotated[str, typer.Option(metavar="LENGTH", help="A tray's longest side.")] = "220",
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="[default: NAME-box; none with --json]"),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether the components fit a box, and pack it, with a tray to print.

    A game is packed for its most players, unless --players says otherwise.
    """
    from tabletop.packing import fitting, tables, write_report
    from tabletop.packing.boxes import read_box

    if box is not None:
        read_box(box)
    try:
        side = LENGTH.read(bed)
    except BadInput as error:
        raise BadInput(f"--bed: {error}") from None
    folder = output or (None if as_json else Path(f"{Path(source).resolve().stem}-box"))
    if folder:
        outputs.check_folder(folder, PACKING)
    title, contents = _contents(start, model)
    found = fitting.pack(
        contents,
        box,
        sleeves=sleeves or microns is not None,
        microns=fitting.FILM if microns is None else microns,
        fold=fold,
        tray=tray,
        bed=side,
        title=title,
    )
    if as_json:
        print(json.dumps(found.to_dict()))
    else:
        print(found.title, *(textwrap.fill(each, 100) for each in found.sentences), sep="\n")
        for rows in (tables.placed_rows(found), tables.well_rows(found)) if found.fits else ():
            if rows[1:]:
                print_table(rows)
    if folder:
        print(f"The report is {write_report(found, folder)}", file=sys.stderr)
    if not found.fits:
        raise typer.Exit(1)


def _contents(start: Start, model: ModelFlags) -> "tuple[str, Layout | list[Supply]]":
    if start.is_layout:
        layout = open_layout(start, model, None)
        return layout.title or Path(start.source).stem, layout
    model.keys(start.source)
    if start.is_save:
        referee = start.referee()
    else:
        game = catalog.load_game(start.source)
        if not (start.players is not None or start.names or start.campaign):
            start = replace(start, players=game.max_players)
        referee = start.referee(game.needs_physics)
    if start.campaign and not start.campaign.exists():
        raise BadInput(f"{start.campaign}: there is no such campaign")
    referee.draw_by_seed()
    return referee.game.title, inventory_of(referee)
