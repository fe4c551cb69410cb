"""What playtests' and experiments' reports share: a page that needs nothing else, and CSV files."""

import io
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tabletop import outputs
from tabletop.inputs.spreadsheets import to_csv
from tabletop.outputs.kinds import Kind
from tabletop.outputs.templates import filled

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"]

Rows = Iterable[Iterable[object]]


def write(
    folder: Path,
    kind: Kind,
    summary: Rows,
    details: Rows,
    more_sheets: Mapping[str, Rows] | None = None,
    **values: object,
) -> Path:
    """Gives the page, which is the kind's template filled in with the values."""
    contents = (to_csv(summary), to_csv(details), page(kind, **values))
    more = {name: to_csv(rows) for name, rows in (more_sheets or {}).items()}
    outputs.write_folder(folder, dict(zip(kind.names, contents, strict=True)) | more, kind)
    return folder / kind.names[-1]


def page(kind: Kind, **values: object) -> bytes:
    return filled(f"{kind.key}.html", values)


def plot(draw: Callable[[Axes], None], legend_columns: int = 4) -> bytes:
    """As SVG."""
    # A fixed salt makes the file repeat, and a label is never read as mathematics.
    with matplotlib.rc_context({"svg.hashsalt": "tabletop", "text.parse_math": False}):
        figure = Figure((5.6, 3.5), layout="constrained")
        axes = figure.add_subplot()
        axes.set_prop_cycle(color=COLOURS)
        axes.spines[["top", "right"]].set_visible(False)
        draw(axes)
        if len(axes.get_legend_handles_labels()[0]) > 1:
            figure.legend(
                loc="outside lower center", frameon=False, ncols=legend_columns, fontsize=9
            )
        stream = io.BytesIO()
        figure.savefig(stream, format="svg", metadata={"Date": None})
    return stream.getvalue()
