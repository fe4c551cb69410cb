"""Shares a rulebook's blocks out between columns and pages, so that every page is well filled.

A page is a stack of bands. A band is one wide block, or a run of blocks in balanced columns.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby, pairwise

SCALES = (1.0, 0.91, 0.82, 1.12)
"""Of the pictures on a page, which may give a little to make it fit."""

_SCALE_COST = 2.0
_RAGGED_COST = 1.2
_BLANK_PAGE_COST = 2.0
_EMPTY_COST = 4.0


@dataclass(frozen=True)
class Measured:
    """A block. Lengths are millimetres."""

    heights: Sequence[float]
    """At each of the scales."""
    gap: float
    """Above it, unless it heads a column."""
    is_wide: bool = False
    column_cost: float = 0.0
    """Of starting a column with it."""
    page_cost: float = 0.0
    spread_cost: float = 0.0
    """More, if the reader has to turn over to reach it."""


@dataclass(frozen=True)
class Page:
    bands: list[list[range]]
    """The blocks in each column of each band."""
    scale: int
    """An index into SCALES."""
    height: float
    cost: float


@dataclass(frozen=True)
class Pagination:
    pages: list[Page]
    cost: float


def paginate(
    blocks: Sequence[Measured], height: float, columns: int, in_fours_with: int | None = None
) -> Pagination:
    """The first is page 2. `in_fours_with` is the number of other pages in a booklet.

    A block that is taller than a page gets one of its own, which runs over.
    """
    planner = _Planner(blocks, height, columns)
    # For each place in the book, the best way to reach it with each count of pages, modulo four.
    best: list[dict[int, tuple[float, int, Page | None]]] = [{} for _ in range(len(blocks) + 1)]
    best[0][0] = (0.0, 0, None)
    for start, block in enumerate(blocks):
        for end, page in planner.pages_from(start) if best[start] else ():
            for count, (so_far, _, _) in best[start].items():
                cost = so_far + page.cost + block.page_cost + block.spread_cost * (count % 2 == 0)
                if cost < best[end].get((count + 1) % 4, (math.inf,))[0]:
                    best[end][(count + 1) % 4] = (cost, start, page)

    def total(count: int) -> float:
        blank = 0 if in_fours_with is None else -(count + in_fours_with) % 4
        return best[-1][count][0] + _BLANK_PAGE_COST * math.pow(blank, 1.5)

    count = min(best[-1], key=total)
    cost, end, pages = total(count), len(blocks), []
    while (step := best[end][count])[2]:
        pages.append(step[2])
        end, count = step[1], (count - 1) % 4
    return Pagination(pages[::-1], cost)


class _Planner:
    def __init__(self, blocks: Sequence[Measured], height: float, columns: int) -> None:
        self._blocks, self._height, self._columns = blocks, height, columns
        self._sums = [
            [0.0, *accumulate(block.gap + block.heights[scale] for block in blocks)]
            for scale in range(len(SCALES))
        ]
        self._band = cache(self._balanced)

    def pages_from(self, start: int) -> Iterator[tuple[int, Page]]:
        """For each block that the page could end before, the best way to set it."""
        for end in range(start + 1, len(self._blocks) + 1):
            is_plain = len({sums[end] - sums[start] for sums in self._sums}) == 1
            pages = [self._page(start, end, n) for n in range(1 if is_plain else len(SCALES))]
            if fitting := [page for page in pages if page.height <= self._height]:
                yield end, min(fitting, key=lambda page: page.cost)
                continue
            if end == start + 1:
                yield end, Page(pages[0].bands, 0, pages[0].height, 0.0)
            if end == start + 1 or min(page.height for page in pages) > 1.3 * self._height:
                return

    def _page(self, start: int, end: int, scale: int) -> Page:
        bands, height = [], -self._blocks[start].gap
        cost = _SCALE_COST * (SCALES[scale] - 1) ** 2
        for is_wide, group in groupby(range(start, end), lambda n: self._blocks[n].is_wide):
            run = list(group)
            for first, last in ((n, n) for n in run) if is_wide else [(run[0], run[-1])]:
                columns, tallest, its_cost = self._band(first, last + 1, scale)
                bands.append(columns)
                height += self._blocks[first].gap + tallest
                cost += its_cost
        return Page(bands, scale, height, cost + _EMPTY_COST * (1 - height / self._height) ** 2)

    def _balanced(self, start: int, end: int, scale: int) -> tuple[list[range], float, float]:
        """The columns, the height of the tallest, and the cost."""
        sums, choices = self._sums[scale], []
        count = 1 if self._blocks[start].is_wide else self._columns
        for cuts in self._cuts(start, end, count, sums):
            columns = [range(*ends) for ends in pairwise((start, *cuts, end))]
            heights = [
                sums[each.stop] - sums[each.start] - self._blocks[each.start].gap if each else 0
                for each in columns
            ]
            tallest = max(heights)
            ragged = sum((tallest - each) / self._height for each in heights)
            cost = _RAGGED_COST * ragged * (0.15 + 3 * ragged)
            cost += sum(self._blocks[cut].column_cost for cut in cuts if cut < end)
            choices.append((tallest > self._height, cost, tallest, columns))
        _, cost, tallest, columns = min(choices, key=lambda choice: choice[:2])
        return columns, tallest, cost

    def _cuts(self, start: int, end: int, count: int, sums: list[float]) -> Iterator[list[int]]:
        """Those near to an even share."""
        if count == 1 or start == end:
            yield [end] * (count - 1)
            return
        even = bisect_left(sums, sums[start] + (sums[end] - sums[start]) / count, start, end)
        for cut in range(max(start + 1, even - 3), min(end, even + 2) + 1):
            for rest in self._cuts(cut, end, count - 1, sums):
                yield [cut, *rest]
