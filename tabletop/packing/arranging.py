"""Packs rectangular blocks into a box, square to its sides.

The free room is kept as a list of the largest empty blocks, which overlap. A few greedy orders
are tried, and then a bounded search, which finds the exact fits that those miss.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tabletop.model import Vec3

EXACT = 0.001
"""Lengths that differ by fewer millimetres are the same."""

Grid = tuple[int, int, int]
Space = tuple[float, float, float, float, float, float]
"""Its lowest corner, and then its highest."""

_MOST_BRANCHES, _MOST_BLOCKS = 48, 40


class Item(NamedTuple):
    forms: tuple[Vec3, ...]
    """The sizes that one copy can take, such as by folding. The best comes first."""
    copies: int = 1
    way: Literal["any", "upright", "piled"] = "any"
    """Piled copies lie face to face, along their third side."""

    @property
    def volume(self) -> float:
        return min(map(math.prod, self.forms)) * self.copies


class Block(NamedTuple):
    """Copies of one item, in rows."""

    item: int
    form: int
    at: Vec3
    size: Vec3
    grid: Grid
    axis: int
    """That along which the item's third side lies."""

    @property
    def copies(self) -> int:
        return math.prod(self.grid)

    @property
    def top(self) -> float:
        return self.at[2] + self.size[2]


Score = Callable[[Block, Space], tuple[float, ...]]


def goes_in(item: Item, box: Vec3) -> bool:
    """Whether one copy does, on its own."""
    return any(_blocks(item, 0, 1, (0, 0, 0, *box), is_tidy=True))


def packings(items: Sequence[Item], box: Vec3, steps: int = 0) -> Iterator[list[Block]]:
    """Ways to pack all the items. The search takes so many steps, if no greedy order served."""
    if sum(item.volume for item in items) > math.prod(side + EXACT for side in box):
        return
    if not all(goes_in(item, box) for item in items):
        return
    is_found = False
    for order, score, is_tidy in _strategies(items):
        if (blocks := _greedy(items, box, order, score, is_tidy)) is not None:
            is_found = True
            yield blocks
    if not is_found and steps and len(items) <= _MOST_BLOCKS:
        left = tuple(item.copies for item in items)
        for blocks in _search(items, left, [(0, 0, 0, *box)], iter(range(steps))):
            yield blocks
            return


def fullest(items: Sequence[Item], box: Vec3) -> list[Block]:
    """As much as will go in, by volume."""
    tries = (_greedy(items, box, *each, may_skip=True) or [] for each in _strategies(items))
    return max(tries, key=lambda blocks: round(sum(math.prod(each.size) for each in blocks)))


def _strategies(items: Sequence[Item]) -> Iterator[tuple[list[int], Score, bool]]:
    def by(measure: Callable[[Item], float]) -> list[int]:
        return sorted(range(len(items)), key=lambda n: -measure(items[n]))

    def face(item: Item) -> float:
        """What can take any shape waits for the room that is left."""
        return min(math.prod(sorted(form)[1:]) for form in item.forms)

    yield by(face), _lying_flat, True
    yield by(lambda item: min(map(math.prod, item.forms))), _snug, False
    yield by(lambda item: item.volume), _in_the_corner, False
    yield by(face), _snug, False
    yield by(lambda item: min(map(max, item.forms))), _lying_flat, False


def _lying_flat(block: Block, _: Space) -> tuple[float, ...]:
    return (block.axis != 2, -block.copies, block.top, block.form, block.at[1], block.at[0])


def _in_the_corner(block: Block, _: Space) -> tuple[float, ...]:
    return (-block.copies, block.at[2], block.at[1], block.at[0], block.size[2])


def _snug(block: Block, space: Space) -> tuple[float, ...]:
    return (-block.copies, *sorted(space[n + 3] - space[n] - block.size[n] for n in range(3)))


def _greedy(
    items: Sequence[Item],
    box: Vec3,
    order: list[int],
    score: Score,
    is_tidy: bool,
    may_skip: bool = False,
) -> list[Block] | None:
    spaces: list[Space] = [(0, 0, 0, *box)]
    placed = []
    for number in order:
        item, left = items[number], items[number].copies
        while left:
            choices = [
                (score(block, space), block)
                for space in spaces
                for block in _blocks(item, number, left, space, is_tidy)
            ]
            if not choices and may_skip:
                break
            if not choices:
                return None
            placed.append(block := min(choices)[1])
            spaces, left = _without(spaces, block), left - block.copies
    return placed


def _search(
    items: Sequence[Item],
    left: tuple[int, ...],
    spaces: list[Space],
    steps: Iterator[int],
    placed: int = 0,
) -> Iterator[list[Block]]:
    """In a box that is exactly full, something has to go in the lowest free corner."""
    if not any(left):
        yield []
        return
    if placed == _MOST_BLOCKS:
        return
    choices: set[Block] = set()
    for number, copies in enumerate(left):
        own = {
            block
            for space in spaces
            for most in ({copies, 1} if copies else ())
            for block in _blocks(items[number], number, most, space, is_tidy=False)
        }
        if copies and not own:
            return
        choices |= own
    corner = min(choices, key=lambda block: block.at[::-1]).at
    here = sorted((b for b in choices if b.at == corner), key=lambda b: (-math.prod(b.size), b))
    for block in here[:_MOST_BRANCHES]:
        if next(steps, None) is None:
            return
        rest = tuple(n - block.copies * (k == block.item) for k, n in enumerate(left))
        free = _without(spaces, block)
        if _has_room(items, rest, free):
            for others in _search(items, rest, free, steps, placed + 1):
                yield [block, *others]


def _has_room(items: Sequence[Item], left: tuple[int, ...], spaces: list[Space]) -> bool:
    """Whether the spaces that are of any use add up to enough, though they may overlap."""
    wanted = [(item, n) for item, n in zip(items, left, strict=True) if n]
    sizes = [(s[3] - s[0] + EXACT, s[4] - s[1] + EXACT, s[5] - s[2] + EXACT) for s in spaces]
    useful = (size for size in sizes if any(goes_in(item, size) for item, _ in wanted))
    return sum(map(math.prod, useful)) >= sum(i.volume * n / i.copies for i, n in wanted)


def _blocks(item: Item, number: int, copies: int, space: Space, is_tidy: bool) -> Iterator[Block]:
    """The largest that could stand in the space's corner, each way round."""
    x, y, z, east, north, top = space
    width, depth, height = east - x + EXACT, north - y + EXACT, top - z + EXACT
    for form, (a, b, c), axis in _turns(item.forms, item.way == "upright"):
        if a > width or b > depth or c > height:
            continue
        grid = (1, 1, 1)
        if copies > 1:
            room = (int(width / a), int(depth / b), int(height / c))
            if item.way == "piled":
                piles = math.ceil(copies / room[axis])
                each = math.ceil(copies / piles) if is_tidy else min(copies, room[axis])
                grid = (each if axis == 0 else 1, each if axis == 1 else 1, each ** (axis == 2))
            else:
                grid = _grid(room, copies)
        yield Block(number, form, (x, y, z), (a * grid[0], b * grid[1], c * grid[2]), grid, axis)


@lru_cache(maxsize=4096)
def _turns(forms: tuple[Vec3, ...], is_upright: bool) -> list[tuple[int, Vec3, int]]:
    turns: dict[Vec3, tuple[int, Vec3, int]] = {}
    for form, (a, b, c) in enumerate(forms):
        ways = [((a, b, c), 2), ((b, a, c), 2)]
        if not is_upright:
            ways += [((a, c, b), 1), ((b, c, a), 1), ((c, a, b), 0), ((c, b, a), 0)]
        for size, axis in ways:
            turns.setdefault(size, (form, size, axis))
    return list(turns.values())


@lru_cache(maxsize=16384)
def _grid(room: Grid, copies: int) -> Grid:
    """The most copies that make a whole block, and of those blocks the lowest and squarest."""
    grids = (
        (min(room[0], copies // (rows * layers)), rows, layers)
        for layers in range(1, min(room[2], copies) + 1)
        for rows in range(1, min(room[1], copies // layers) + 1)
    )
    return min(grids, key=lambda grid: (-math.prod(grid), grid[2], grid[0] + grid[1]))


def _without(spaces: list[Space], block: Block) -> list[Space]:
    low = block.at
    high = [round(at + side, 7) for at, side in zip(low, block.size, strict=True)]
    kept: list[Space] = []
    cut: set[Space] = set()
    for space in spaces:
        x, y, z, east, north, top = space
        if (
            min(east, high[0]) - max(x, low[0]) < 1e-6
            or min(north, high[1]) - max(y, low[1]) < 1e-6
            or min(top, high[2]) - max(z, low[2]) < 1e-6
        ):
            kept.append(space)
            continue
        cut |= {
            (x, y, z, low[0], north, top),
            (x, y, z, east, low[1], top),
            (x, y, z, east, north, low[2]),
            (high[0], y, z, east, north, top),
            (x, high[1], z, east, north, top),
            (x, y, high[2], east, north, top),
        }
    new = sorted(s for s in cut if min(s[3] - s[0], s[4] - s[1], s[5] - s[2]) > 10 * EXACT)
    return kept + [
        s for s in new if not any(_holds(o, s) and o != s for o in itertools.chain(new, kept))
    ]


def _holds(a: Space, b: Space) -> bool:
    return (
        a[0] <= b[0]
        and a[1] <= b[1]
        and a[2] <= b[2]
        and a[3] >= b[3]
        and a[4] >= b[4]
        and a[5] >= b[5]
    )
