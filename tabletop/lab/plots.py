"""A report's plots, as SVG."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from msgspec import structs

from tabletop.lab.calibration import SEARCHED, Calibration
from tabletop.lab.experiment import Axis
from tabletop.lab.figures import PERCENT, Figure, Findings, numbers
from tabletop.lab.results import Outcome, Results
from tabletop.lab.searching import FRESH, Sought
from tabletop.lab.tables import amount_of, in_order, sharings
from tabletop.outputs.reports import COLOURS, plot

_MOST_NAMES = 41
_LONGEST_NAME = 28


def plots(results: Results) -> Iterator[tuple[str, bytes]]:
    """Each plot's title and picture."""
    outcomes, axes = results.outcomes, results.experiment.axes
    if results.calibration and results.calibration.deviance is not None:
        yield "What the counts allow", plot(partial(_likelihood, results.calibration))
    if outcomes and axes and not results.sought:
        for key, figure in outcomes[0].findings.figures.items():
            found = {each.number - 1: each.findings.figures.get(key) for each in outcomes}
            grid = [found.get(n) or Figure("", None) for n in range(len(results.cases))]
            if len({each.value for each in grid}) > 1:
                draw = _curve if len(axes) == 1 else _map
                yield figure.label, plot(partial(draw, axes, grid, figure.unit))
    for sharing in sharings(results):
        if len(sharing) <= len(COLOURS) and not sharing[0][1].is_by_piece:
            against = "Counted" if results.calibration else "Even odds"
            yield sharing[0][1].about, plot(partial(_shares, sharing, against))
    outcomes = [results.telling] if results.sought else outcomes
    if 0 < len(outcomes) <= len(COLOURS) and not results.calibration:
        for key, label in outcomes[0].case.method.spreads().items():
            if len({value for each in outcomes for value in numbers(each.trials, key)}) > 1:
                yield f"Trial by trial: {label}", plot(partial(_spread, outcomes, key, label))


def _names(values: Sequence[object]) -> list[str]:
    return [str(value)[:_LONGEST_NAME] for value in values]


def _with_intervals(found: Sequence[Figure]) -> tuple[list[float], list[list[float]]]:
    values = [math.nan if each.value is None else each.value for each in found]
    ends = ([each.low for each in found], [each.high for each in found])
    return values, [
        [0 if end is None else abs(end - value) for end, value in zip(side, values, strict=True)]
        for side in ends
    ]


def _curve(swept: Sequence[Axis], found: Sequence[Figure], unit: str, axes: Axes) -> None:
    [axis], (values, errors) = swept, _with_intervals(found)
    amounts = [value for value in axis.values if not isinstance(value, str)]
    if len(amounts) == len(values):
        line = "-" if amounts in (sorted(amounts), sorted(amounts, reverse=True)) else ""
        axes.errorbar(amounts, values, errors, fmt=f"o{line}", capsize=3)
    else:
        axes.bar(range(len(values)), values, 0.6, yerr=errors)
        axes.set_xticks(range(len(values)), _names(axis.values))
    axes.set_xlabel(axis.name)
    if unit == PERCENT:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    else:
        axes.set_ylabel(unit)


def search_plot(results: Results, sought: Sought, axes: Axes) -> None:
    told = [each for each in in_order(results) if sought.key in each.findings.figures]
    for is_fresh, look, label in ((False, "o-", "Tried"), (True, "D", "On fresh seeds")):
        if own := [each for each in told if each.label.endswith(FRESH) == is_fresh]:
            found = (each.findings.figures[sought.key] for each in own)
            values, errors = _with_intervals(
                [structs.replace(f, value=f.low) if f.is_cut_off else f for f in found]
            )
            at = list(map(amount_of, own))
            axes.errorbar(at, values, errors, fmt=look, capsize=2, markersize=4, label=label)
    axes.axhline(sought.target, color="#26231f", linestyle="dotted", label="Target")
    if sought.found and sought.found.low is not None and sought.found.high is not None:
        axes.axvspan(sought.found.low, sought.found.high, color="#e8b458", alpha=0.3, label="Found")
    figure = told[0].findings.figures[sought.key]
    axes.set(xlabel=results.experiment.axes[0].said, ylabel=figure.label[:50])
    if figure.unit == PERCENT:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    elif figure.unit:
        axes.set_ylabel(f"{figure.label[:45]} ({figure.unit})")


def _map(swept: Sequence[Axis], found: Sequence[Figure], unit: str, axes: Axes) -> None:
    rows, columns = swept
    values = np.reshape(_with_intervals(found)[0], (len(rows.values), -1))
    image = axes.pcolormesh(values, cmap="Blues", edgecolors="white", linewidth=1)
    if values.shape[1] <= 8 and values.shape[0] <= 12:
        for (row, column), value in np.ndenumerate(values):
            ink = (
                "white" if value > 0.4 * np.nanmin(values) + 0.6 * np.nanmax(values) else "#26231f"
            )
            text = found[row * values.shape[1] + column].brief
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=ink, size=9)
    else:
        axes.figure.colorbar(
            image, label=unit, format=PercentFormatter(1) if unit == PERCENT else None
        )
    for side, axis in ((axes.yaxis, rows), (axes.xaxis, columns)):
        side.set_ticks(np.arange(len(axis.values)) + 0.5, _names(axis.values))
        side.set_label_text(axis.name)
    axes.spines[:].set_visible(False)


def _shares(outcomes: Sequence[tuple[Outcome, Findings]], against: str, axes: Axes) -> None:
    names = list(dict.fromkeys(n for _, table in outcomes for n in table.shares))[:_MOST_NAMES]
    width = 0.8 / len(outcomes)
    for number, (each, table) in enumerate(outcomes):
        found = [table.shares.get(name, Figure(name, 0)) for name in names]
        values, errors = _with_intervals(found)
        at = np.arange(len(names)) - 0.4 + (number + 0.5) * width
        label = each.label if len(outcomes) > 1 else "Simulated"
        axes.bar(at, values, width * 0.9, yerr=errors, label=label, error_kw={"linewidth": 1})
    expected = outcomes[0][1].expected
    if expected and all(table.expected == expected for _, table in outcomes):
        at = np.arange(len(names))
        axes.hlines(
            [expected.get(name, 0) for name in names],
            at - 0.46,
            at + 0.46,
            "#26231f",
            "dotted",
            label=against,
        )
    is_crowded = len(names) * max(map(len, _names(names))) > 56
    axes.set_xticks(range(len(names)), _names(names))
    if is_crowded:
        axes.set_xticklabels(_names(names), rotation=40, ha="right", size=8)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _spread(outcomes: Sequence[Outcome], key: str, label: str, axes: Axes) -> None:
    values = [numbers(each.trials, key) for each in outcomes]
    bins = min(30, max(8, round(math.sqrt(max(map(len, values))))))
    if len(outcomes) == 1:
        axes.hist(values, bins, rwidth=0.9)
    else:
        axes.hist(values, bins, histtype="step", linewidth=1.6, label=[o.label for o in outcomes])
    axes.set(xlabel=label, ylabel="Trials")
    axes.locator_params("y", integer=True)


def _likelihood(found: Calibration, axes: Axes) -> None:
    assert found.deviance is not None
    likely = np.exp(-found.deviance / 2)
    along = [np.linspace(*SEARCHED[key], len(likely)) for key in found.searched]
    if len(along) == 1:
        axes.plot(along[0], likely)
        axes.set(xlabel=found.searched[0], ylabel="Likelihood, as a share of the best")
    else:
        image = axes.contourf(*along, likely.T, np.linspace(0, 1, 11), cmap="Blues")
        axes.figure.colorbar(image, label="Likelihood, as a share of the best")
        axes.set(xlabel=found.searched[0], ylabel=found.searched[1])
