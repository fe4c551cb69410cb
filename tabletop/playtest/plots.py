"""A report's plots, as SVG."""

import math
from collections import Counter
from collections.abc import Callable, Iterator

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter, ScalarFormatter

from tabletop.outputs import reports
from tabletop.playtest.report import Report
from tabletop.playtest.shares import mean
from tabletop.playtest.summary import GameGroup

_MOST_BINS = 24


def plots(report: Report) -> Iterator[tuple[str, bytes]]:
    """Each plot's title and picture."""
    groups = [group for group in report.groups if group.finished]
    if not groups:
        return
    yield "Share of wins, with 95% intervals", _svg(lambda axes: _wins(axes, groups))
    yield "Length in moves", _svg(lambda axes: _spread(axes, groups, GameGroup.lengths))
    if any(group.has_rivals for group in groups):
        yield "Score spread", _svg(lambda axes: _spread(axes, groups, GameGroup.spreads))
        yield "Lead changes", _svg(lambda axes: _spread(axes, groups, GameGroup.lead_changes))
    if campaigns := [group for group in groups if group.by_number()]:
        yield "Top score through a campaign, with its range", _svg(lambda a: _drift(a, campaigns))


def _svg(draw: Callable[[Axes], None]) -> bytes:
    def in_percent(axes: Axes) -> None:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        draw(axes)

    return reports.plot(in_percent, legend_columns=2)


def _wins(axes: Axes, groups: list[GameGroup]) -> None:
    width = 0.8 / len(groups)
    for number, group in enumerate(groups):
        shares = group.win_shares() if group.has_rivals else [group.won()]
        at = [seat - 0.4 + (number + 0.5) * width for seat in range(len(shares))]
        axes.bar(at, [share.value for share in shares], width * 0.9, label=group.label)
        axes.vlines(at, [s.low for s in shares], [s.high for s in shares], color="#222222")
    largest = max(groups, key=lambda group: group.players * group.has_rivals)
    if largest.has_rivals:
        seats = largest.game.seats[: largest.players]
        axes.set_xticks(range(len(seats)), [f"Seat {n}\n{s.name}" for n, s in enumerate(seats)])
        axes.axhline(1 / len(seats), color="#777777", linestyle=":", linewidth=1)
    else:
        axes.set_xticks([0], ["Games won"])
    axes.set_ylim(0, 1)


def _drift(axes: Axes, groups: list[GameGroup]) -> None:
    for group in groups:
        scores = {s.records[0].number: s.winning_scores() for s in group.by_number()}
        axes.errorbar(
            list(scores), [mean(s) for s in scores.values()], marker="o", label=group.label
        )
        low, high = ([end(s) for s in scores.values()] for end in (min, max))
        axes.fill_between(list(scores), low, high, alpha=0.15)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(ScalarFormatter())
    axes.set_xlabel("Game")


def _spread(axes: Axes, groups: list[GameGroup], measure: Callable[[GameGroup], list[int]]) -> None:
    everything = [value for group in groups for value in measure(group)]
    step = math.ceil((max(everything) - min(everything) + 1) / _MOST_BINS)
    width = 0.86 * step / len(groups)
    for number, group in enumerate(groups):
        counts = Counter(value // step * step for value in measure(group))
        shift = (step - 1) / 2 + (number - (len(groups) - 1) / 2) * width
        heights = [count / counts.total() for count in counts.values()]
        axes.bar([low + shift for low in counts], heights, width, label=group.label)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_ylabel("Games")
