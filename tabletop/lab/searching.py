"""Finds the value of a swept key at which a figure meets a target: the keys of [search].

It halves the gaps on either side of the crossing, and then tries its answer on fresh luck.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain
from tabletop.lab.experiment import Case, Search
from tabletop.lab.figures import PERCENT, Figure, Findings, written
from tabletop.tomlfiles import Angle, Force, Length, Seconds, Share, read

FRESH = "fresh seed"

_MOST_CASES = 10  # that are added between those of the sweep
MOST_ADDED = _MOST_CASES + 3
"""With those on fresh seeds."""
_FINEST = 1 / 300  # of the range
_FINE_ENOUGH = 0.2  # of the interval, for a gap at one of its ends or at its middle
_QUANTITIES = {"mm": Length, "s": Seconds, "\u00b0": Angle, "N": Force}

Trying = Callable[[Sequence[Case]], list[Findings]]
"""Runs more cases. It gives fewer findings if it is interrupted."""


class _Point(NamedTuple):
    at: float
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Sought:
    """What a search came to."""

    key: str
    """Of the figure."""
    target: float
    answer: str
    found: Figure | None = None
    """The swept key's value. Where the trials do not bound it on one side, that is the range's."""
    is_confirmed: bool = False
    nearest: int = 0
    """Where none was found, which of the sweep's values came nearest, from 0."""


def search_for(search: Search, swept: Sequence[Findings], try_out: Trying) -> Sought:
    """`swept` holds the findings at each of the search's first values."""
    seeker = _Seeker(search, *aim_of(search, swept), try_out)
    seeker.note(search.values, swept)
    return seeker.seek()


def aim_of(search: Search, swept: Sequence[Findings]) -> tuple[str, Figure, float]:
    """The key of the figure, the figure as it first came out, and its target."""
    with search.figure.blamed():
        key = _key_of(search.typed_figure, swept)
    figure = next(each.figures[key] for each in swept if key in each.figures)
    with search.target.blamed("target"):
        target = read(search.target, _QUANTITIES.get(figure.unit, Share))
        if figure.unit == PERCENT and not 0 <= target <= 1:
            raise BadInput('a share is from 0 to 1, or is written like "95%"')
    return key, figure, target


def _key_of(typed: str, swept: Sequence[Findings]) -> str:
    labels = {key: figure.label for each in swept for key, figure in each.figures.items()}
    by_label = (key for key, label in labels.items() if plain(label) == plain(typed))
    return next(by_label, None) or meant(typed or next(iter(labels)), labels, "figure")


class _Seeker:
    def __init__(
        self, search: Search, key: str, figure: Figure, target: float, try_out: Trying
    ) -> None:
        self._search, self._key, self._figure = search, key, figure
        self._target, self._try_out = target, try_out
        self._points: list[_Point] = []
        self._tried: set[float] = set()
        self._has_bounds = False
        self._sign = 1

    def note(self, values: Sequence[float], found: Sequence[Findings]) -> None:
        self._tried.update(values)
        points = (self._point(at, each) for at, each in zip(values, found, strict=False))
        self._points = sorted([*self._points, *filter(None, points)])

    def _point(self, at: float, findings: Findings) -> _Point | None:
        """A figure that was cut off counts as what it had come to in the time allowed."""
        figure = findings.figures.get(self._key, Figure("", None))
        value = figure.low if figure.is_cut_off else figure.value
        if value is None:
            return None
        self._has_bounds |= figure.is_cut_off and value < self._target
        low, high = (value if end is None else end for end in (figure.low, figure.high))
        return _Point(at, value, low, high)

    def _is_past(self, value: float) -> bool:
        return (value - self._target) * self._sign >= 0

    def _is_clear(self, point: _Point) -> bool:
        return self._is_past(point.low) == self._is_past(point.high)

    def _crossings(self) -> list[int]:
        sides = [self._is_past(point.value) for point in self._points]
        return [n for n, (a, b) in enumerate(pairwise(sides)) if a != b]

    def _ends(self) -> tuple[int, int]:
        """The nearest points that are clearly on each side of the first crossing, or -1."""
        points, first = self._points, self._crossings()[0]
        side = self._is_past(points[first].value)
        clear = [n for n, point in enumerate(points) if self._is_clear(point)]
        beyond = (n for n in clear if n > first and self._is_past(points[n].value) != side)
        return max((n for n in clear if n <= first), default=-1), min(beyond, default=-1)

    def seek(self) -> Sought:
        if not any(point.value < self._target for point in self._points):
            self._sign = -1
        if not self._crossings():
            nearest = self._search.values.index(self._nearest().at) if self._points else 0
            return Sought(self._key, self._target, self._not_met(), nearest=nearest)
        spare = _MOST_CASES
        while values := self._halves()[:spare]:
            found = self._try_out([self._search.case_at(value) for value in values])
            self.note(values, found)
            spare = spare - len(values) if len(found) == len(values) else 0
        return self._confirmed()

    def _halves(self) -> list[float]:
        points, (low, high) = self._points, self._ends()
        width = points[high].at - points[max(0, low)].at
        finest = max(_FINE_ENOUGH * width, _FINEST * (max(self._tried) - min(self._tried)))
        gaps = dict.fromkeys(n for n in (self._crossings()[0], low, high - 1) if n >= 0)
        ends = ((points[n].at, points[n + 1].at) for n in gaps)
        halves = (self._rounded((a + b) / 2, b - a) for a, b in ends if b - a > finest)
        return [half for half in halves if half not in self._tried]

    def _rounded(self, value: float, gap: float) -> float:
        """To as few places as tell it from its neighbours."""
        return round(value, 0 if self._search.is_whole else -math.floor(math.log10(gap / 4)))

    def _confirmed(self) -> Sought:
        points, (low, high), search = self._points, self._ends(), self._search
        a, b = points[(first := self._crossings()[0]) : first + 2]
        share = (self._target - a.value) / (b.value - a.value)
        is_step = self._is_clear(a) and self._is_clear(b)
        at = self._rounded(a.at + share * (b.at - a.at), b.at - a.at)
        if search.is_whole or (is_step and self._figure.unit == PERCENT):
            at = (a if self._is_past(a.value) else b).at
        ends = points[max(0, low)], points[high]
        found = Figure(
            search.name, at, search.unit.replace(PERCENT, "percent"), ends[0].at, ends[1].at
        )
        between = f"{search.said(ends[0].at)} to {search.said(ends[1].at)}"
        if -1 in (low, high):
            open_ends = [word for word, n in (("lower", low), ("higher", high)) if n < 0]
            between += f", or {' or '.join(open_ends)}"
        answer = f"With {search.name} {search.said(at)} ({between}), {self._goal}."
        sought = Sought(self._key, self._target, answer, found)
        values = list(dict.fromkeys((at, ends[0].at, ends[1].at)))
        afresh = self._try_out([self._afresh(value) for value in values])
        fresh = {v: self._point(v, each) for v, each in zip(values, afresh, strict=False)}
        if not (middle := fresh.get(at)):
            return replace(sought, answer=f"{answer} That is not confirmed on fresh seeds.")
        are_apart = all(
            (again := fresh.get(end.at)) and self._is_past(again.value) == self._is_past(end.value)
            for end in ends
        )
        is_confirmed = middle.low <= self._target <= middle.high or are_apart
        verdict = "confirm it" if is_confirmed else "do not confirm it, so run more trials"
        answer += f" Fresh seeds {verdict}: they give {afresh[0].figures[self._key]} there."
        if any(n >= high for n in self._crossings()) and high >= 0:
            answer += " It crosses the target again further on."
        return replace(sought, answer=answer + self._caveat, is_confirmed=is_confirmed)

    def _afresh(self, value: float) -> Case:
        case = self._search.case_at(value)
        return structs.replace(case, seed=case.seed + 1, settings=(f"{case.settings[0]}, {FRESH}",))

    @property
    def _goal(self) -> str:
        return f'"{self._figure.label}" reaches {written(self._target, self._figure.unit)}'

    @property
    def _caveat(self) -> str:
        told = " Trials that were cut off count as they stood then." * self._has_bounds
        if unknown := len(self._tried) - len(self._points):
            told += f" The figure is not known at {unknown} of the values tried."
        return told

    def _nearest(self) -> _Point:
        return min(self._points, key=lambda point: abs(point.value - self._target))

    def _not_met(self) -> str:
        search, unit, label = self._search, self._figure.unit, self._figure.label
        span = (
            f"{search.name} from {search.said(min(self._tried))} to {search.said(max(self._tried))}"
        )
        if not self._points:
            return f'The search finds nothing, since "{label}" is not known at any {span}.'
        nearest = self._nearest()
        target, near = written(self._target, unit), written(nearest.value, unit)
        if all(point.value == self._target for point in self._points):
            return f'"{label}" is {target} at every {span}.'
        side = "below" if nearest.value < self._target else "above"
        luck = "" if self._is_clear(nearest) else " That is within luck of it, so run more trials."
        return (
            f'No {span} brings "{label}" to {target}. It stays {side} that, and is nearest at '
            f"{search.said(nearest.at)}, with {near}.{luck}{self._caveat}"
        )
