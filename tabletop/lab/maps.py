"""Maps for a report: where things ended, which way they point, and a figure for each piece."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import shapely
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patches import Polygon, Wedge
from matplotlib.patheffects import withStroke
from matplotlib.ticker import PercentFormatter

from tabletop.geometry.meshes import Floats, mesh_of
from tabletop.geometry.solids import solid_of, transformed
from tabletop.lab.figures import PERCENT, Findings, numbers
from tabletop.lab.measures import Heading
from tabletop.lab.methods import Question
from tabletop.lab.plots import search_plot
from tabletop.lab.results import Outcome, Results
from tabletop.lab.zones import FAR
from tabletop.model import Piece
from tabletop.outputs.reports import COLOURS, plot

_MOST_MAPS = 4
_MOST_DOTS, _MOST_PARTS = 2500, 1500
_INK, _EDGE, _WOOD, _ZONE = "#26231f", "#b3a995", "#efe9dd", "#009e73"
_LOOSE = "#9fd8f5"
_MARGIN = 0.07  # of the map
_STAYED = 1.0  # mm from a place, within which an end is not worth a map
_STRAYS = 1  # percent at each side, which are left off if they would shrink the rest
_SECTOR_LOOKS = 72


def maps(results: Results) -> Iterator[tuple[str, bytes]]:
    """Each one's title and picture. Of many cases, a few are mapped, from first to last."""
    outcomes = [] if results.calibration else results.outcomes
    if results.sought:
        outcomes = [results.telling]
        yield "The search", plot(partial(search_plot, results, results.sought))
    chosen = np.unique(np.linspace(0, len(outcomes) - 1, min(len(outcomes), _MOST_MAPS)).round())
    for outcome in (outcomes[int(number)] for number in chosen):
        keys = ", ".join(axis.said for axis in results.experiment.axes)
        which = f" ({keys} {outcome.label})" if outcome.label else ""
        method = outcome.case.method
        measures = method.measures if isinstance(method, Question) else ()
        by_piece = [table for table in outcome.findings.tables if table.is_by_piece]
        for table in by_piece:
            yield f"{table.about}, by piece{which}", plot(partial(_by_piece, outcome, table))
        headings = [each for each in measures if isinstance(each, Heading)]
        for heading in headings:
            yield f"Which way it points{which}", plot(partial(_rose, outcome, heading))
        ends = {end for trial in outcome.trials[:_MOST_DOTS] for end in trial.ends.values()}
        places = {piece.pose.position[:2] for piece in outcome.case.scene.pieces}
        stay = all(min(math.dist(end, place) for place in places) < _STAYED for end in ends)
        if not (by_piece or stay):
            yield f"Where things ended{which}", plot(partial(_ends, outcome))


def _shapes(piece: Piece, plane: Sequence[int]) -> Iterator[Floats]:
    """Each part's outline, as seen square on to two of the table's axes."""
    for part in solid_of(piece.component).parts:
        points = transformed(mesh_of(part.shape).vertices, piece.pose @ part.pose)[:, plane]
        yield shapely.get_coordinates(shapely.MultiPoint(points).convex_hull)


def _ends(outcome: Outcome, axes: Axes) -> None:
    scene = outcome.case.scene
    ends = [item for trial in outcome.trials for item in trial.ends.items()]
    ends = ends[:_MOST_DOTS]
    followed = {name.partition(" #")[0] for name, _ in ends}
    laid = sorted(scene.pieces, key=lambda piece: piece.pose.position[2])
    outlines = [(p.id in followed, shape) for p in laid for shape in _shapes(p, (0, 1))]
    for is_followed, shape in outlines[:_MOST_PARTS]:
        if is_followed:
            axes.add_patch(Polygon(shape, fill=False, edgecolor=_INK, linewidth=0.9, zorder=4))
        else:
            axes.add_patch(Polygon(shape, facecolor=_WOOD, edgecolor=_EDGE, linewidth=0.6))
    dots = np.array([end for _, end in ends])
    seen = [np.percentile(dots, (_STRAYS, 100 - _STRAYS), axis=0), *(s for _, s in outlines)]
    zones = outcome.case.method.marked_zones(scene)
    for number, zone in enumerate(zones):
        outline = np.array(zone.outline)
        look: dict[str, Any] = {"facecolor": (_ZONE, 0.1), "edgecolor": _ZONE, "linewidth": 1.1}
        axes.add_patch(Polygon(outline, **look, zorder=2, label=None if number else "Zones"))
        if np.ptp(outline) < FAR / 2:
            seen.append(outline)
            top = (outline[:, 0].max() + outline[:, 0].min()) / 2, outline[:, 1].max()
            name = axes.annotate(
                zone.name[:24], top, (0, 1.5), textcoords="offset points", size=7.5
            )
            name.set(ha="center", va="bottom", color="#00573f", zorder=5)
            name.set_path_effects([withStroke(linewidth=2, foreground="white")])
    low, high = np.vstack(seen).min(axis=0), np.vstack(seen).max(axis=0)
    whole = np.minimum(low, dots.min(axis=0)), np.maximum(high, dots.max(axis=0))
    if (whole[1] - whole[0]).max() < 1.5 * (high - low).max():
        low, high = whole
    kinds = Counter(_kind(name) for name, _ in ends)
    size, alpha = (22, 0.8) if len(ends) < 60 else (9, 0.55) if len(ends) < 600 else (4, 0.45)
    colours = [colour for colour in COLOURS if colour != _ZONE]
    for number, kind in enumerate(kinds):
        own = np.array([end for name, end in ends if _kind(name) == kind])
        label = kind[:24] if number < len(colours) else None
        colour = colours[min(number, len(colours) - 1)]
        axes.scatter(
            own[:, 0], own[:, 1], size, colour, alpha=alpha, linewidths=0, zorder=3, label=label
        )
    axes.plot([], [], color=_INK, linewidth=0.9, label="As laid")
    margin = _MARGIN * max(20, *(high - low))
    axes.set(xlim=(low[0] - margin, high[0] + margin), ylim=(low[1] - margin, high[1] + margin))
    beyond = int(((dots < low - margin) | (dots > high + margin)).any(axis=1).sum())
    off = f"; {beyond} ended off the map" if beyond else ""
    axes.set(xlabel=f"east (mm){off}", ylabel="north (mm)", aspect="equal")
    if high[1] - low[1] > high[0] - low[0]:
        axes.figure.set_figheight(5.2)  # type: ignore[union-attr]
        spare = max(0, 0.8 * (high[1] - low[1]) - (high[0] - low[0])) / 2 + margin
        axes.set_xlim(low[0] - spare, high[0] + spare)


def _kind(name: str) -> str:
    return name.rstrip("0123456789").rstrip(" #") or name


def _rose(outcome: Outcome, heading: Heading, axes: Axes) -> None:
    """The area of each wedge is in proportion to its trials."""
    bearings = np.array(numbers(outcome.trials, heading.key))
    sectors = len(heading.names)
    wedges = sectors * max(1, min(_SECTOR_LOOKS, len(bearings) // 25) // sectors)
    counts, edges = np.histogram(bearings, wedges, (0, 360))
    most = max(1, counts.max())
    for count, start, end in zip(counts, edges, edges[1:], strict=False):
        wedge = Wedge((0, 0), math.sqrt(count / most), 90 - end, 90 - start, edgecolor="white")
        axes.add_patch(wedge).set(facecolor=COLOURS[0], linewidth=0.6)
    angles, even = np.linspace(0, math.tau, 181), math.sqrt(counts.mean() / most)
    axes.plot(even * np.sin(angles), even * np.cos(angles), ":", color=_INK, label="Even odds")
    axes.fill([], [], color=COLOURS[0], label="Trials, with north at the top")
    for number, name in enumerate(heading.names):
        edge, middle = (math.tau * (number + n) / sectors for n in (0, 0.5))
        axes.plot((0, 1.08 * math.sin(edge)), (0, 1.08 * math.cos(edge)), color=_EDGE, lw=0.8)
        x, y = math.sin(middle), math.cos(middle)
        side = "left" if x > 0.2 else "right" if x < -0.2 else "center"
        axes.text(
            1.12 * x, 1.14 * y, name[:20], ha=side, va="center", size=9 if sectors < 20 else 6
        )
    axes.set(xlim=(-1.6, 1.6), ylim=(-1.25, 1.25), aspect="equal")
    axes.set_axis_off()


def _by_piece(outcome: Outcome, table: Findings, axes: Axes) -> None:
    """From above, or from the south and the east if some lie over others."""
    pieces = [piece for piece in outcome.case.scene.pieces if piece.id in table.shares]
    sizes = {n: f.low if f.value is None else f.value for n, f in table.shares.items()}
    known = [size for size in sizes.values() if size is not None] or [0]
    scale = ScalarMappable(Normalize(min(0, *known), max(known) or 1), colormaps["YlOrRd"])
    places = {(round(x / 5), round(y / 5)) for x, y, _ in (p.pose.position for p in pieces)}
    is_stacked = len(places) < len(pieces)
    views = [("From the south", (0, 2), 1, -1), ("From the east", (1, 2), 0, 1)]
    left = 0.0
    for title, plane, depth, sign in views if is_stacked else [("From above", (0, 1), 2, 1)]:
        seen = sorted(outcome.case.scene.pieces, key=lambda p: sign * p.pose.position[depth])
        shapes = [(piece, shape) for piece in seen for shape in _shapes(piece, plane)]
        points = np.vstack([shape for _, shape in shapes])
        shift = np.array([left - points[:, 0].min(), 0])
        for number, (piece, shape) in enumerate(shapes[-_MOST_PARTS:]):
            size = sizes.get(piece.id)
            colour = _WOOD if size is None else scale.to_rgba(np.array(size))
            if table.limit is not None and size is not None and size < table.limit:
                colour = _LOOSE
            look: dict[str, Any] = {
                "facecolor": colour,
                "edgecolor": _INK,
                "linewidth": 0.5,
                "zorder": number,
            }
            axes.add_patch(Polygon(shape + shift, **look))
            if piece.id in sizes:
                x, y = (shape.min(axis=0) + shape.max(axis=0)) / 2 + shift
                ink = "white" if size and size > 0.65 * max(known) else _INK
                mark = piece.id.removeprefix(_kind(piece.id)).strip() or piece.id[:10]
                axes.text(x, y, mark, ha="center", va="center", size=7, color=ink, zorder=number)
        width = np.ptp(points[:, 0])
        under = axes.annotate(
            title, (left + width / 2, points[:, 1].min()), (0, -4), textcoords="offset points"
        )
        under.set(ha="center", va="top", size=9, annotation_clip=False)
        left += 1.35 * width
    if table.limit is not None:
        axes.fill([], [], color=_LOOSE, label=f"Loose: under {table.limit:g} N")
        axes.fill([], [], color=scale.to_rgba(np.array(max(known) / 2)), label="Tight")
    unit = next(iter(table.shares.values())).unit
    ticks = PercentFormatter(1) if unit == PERCENT else None
    axes.figure.colorbar(scale, ax=axes, label=unit.strip(PERCENT), format=ticks, shrink=0.7)
    if is_stacked:
        axes.figure.set_figheight(5.2)  # type: ignore[union-attr]
    axes.autoscale_view()
    axes.set_aspect("equal")
    axes.set_axis_off()
