"""The `rulebook` command."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop import outputs
from tabletop.cli.shot import Dpi, Fineness, Style
from tabletop.common.errors import BadInput
from tabletop.match import catalog

if TYPE_CHECKING:
    from tabletop.prototypes import Prototype


_MOST_BLEED = 20  # mm


def rulebook(
    game: Annotated[
        str, typer.Argument(metavar="GAME|PROTOTYPE", help="A game's id, or a folder.")
    ],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.pdf|FILE.html")],
    annotated: Annotated[
        bool, typer.Option("--annotated", help="Keep the rules' tags, and the notes on them.")
    ] = False,
    paper: Annotated[
        str | None, typer.Option(metavar="SIZE", help='Such as a4, a5, letter or "210x210 mm".')
    ] = None,
    bleed: Annotated[
        str, typer.Option(metavar="MM", help="Print past the trim, for a print shop.")
    ] = "0",
    booklet: Annotated[
        bool, typer.Option("--booklet", help="Make the pages a multiple of four.")
    ] = False,
    impose: Annotated[
        str | None, typer.Option(metavar="SHEET", help="Set a booklet on this paper, to fold.")
    ] = None,
    template: Annotated[
        Path | None, typer.Option(metavar="FILE.typ", help="Your own Typst template.")
    ] = None,
    dpi: Dpi = None,
    style: Style = None,
    quality: Fineness = None,
) -> None:
    """Typeset a game's rules with its figures, checking what they claim."""
    from tabletop.figures import Built
    from tabletop.prototypes import is_prototype
    from tabletop.rulebook.book import gather
    from tabletop.rulebook.imposing import imposed
    from tabletop.rulebook.papers import paper_of
    from tabletop.rulebook.settings import read_settings
    from tabletop.rulebook.typesetting import Printing, typeset
    from tabletop.rulebook.webpage import webpage

    def report(built: Built) -> None:
        if built.is_new:
            print(f"Drew {built.name}", file=sys.stderr, flush=True)

    is_pdf, margin = output.suffix.lower() == ".pdf", _bleed(bleed)
    if not is_pdf and output.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{output}: a rulebook's name has to end in .pdf or .html")
    if not is_pdf and (paper or margin or booklet or impose or template):
        raise BadInput("--paper, --bleed, --booklet, --impose and --template are for a PDF")
    if impose and margin:
        raise BadInput("--impose is for a home printer and --bleed for a print shop; choose one")
    kind = outputs.kinds.RULEBOOK if is_pdf else outputs.kinds.RULES_PAGE
    outputs.check(output, kind)
    chosen, sheet = (paper_of(each) if each else None for each in (paper, impose))
    flags = {"dpi": dpi, "style": style, "quality": quality and quality.value}
    look: dict[str, object] = {key: value for key, value in flags.items() if value}
    is_data = not catalog.names_a_game(game) and is_prototype(game)
    source = _prototype(game) if is_data else catalog.load_game(game)
    settings = read_settings(source.folder)
    if is_pdf and is_data and not template and (named := settings.theme.template):
        flag = f"--template {shlex.quote(str(named))}"
        raise BadInput(f"{game}: its theme names a template, which is code; to run it, add {flag}")
    book = gather(source, settings, annotated, look, report)
    if is_pdf:
        template = template or settings.theme.template
        printing = Printing(chosen or settings.paper, margin, booklet or bool(sheet), template)
        data = imposed(typeset(book, printing), sheet) if sheet else typeset(book, printing)
    else:
        data = webpage(book)
    outputs.write(output, data, kind)


def _bleed(typed: str) -> float:
    from tabletop.tomlfiles.units import LENGTH

    if not 0 <= (bleed := LENGTH.read(typed)) <= _MOST_BLEED:
        raise BadInput(f"--bleed has to be from 0 to {_MOST_BLEED} mm, not {typed}")
    return bleed


def _prototype(source: str) -> "Prototype":
    from tabletop.prototypes import read_prototype

    prototype = read_prototype(source)
    if prototype.is_bare:
        command = f"tabletop new NAME --sheet {shlex.quote(source)}"
        raise BadInput(f"{source}: a rulebook needs a folder with rules.md; make one: {command}")
    for remark in prototype.remarks:
        print(f"tabletop: warning: {remark}", file=sys.stderr)
    return prototype
