"""Finds where marbles lodge among standing trees, so that a forest starts with its ponds full."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tabletop.model import Vec2

from .board import WIDTH

Post = tuple[float, float, float]
"""The x, y and radius of a trunk."""

_NARROWEST_WAY = 11.0  # mm; no marble passes a smaller gap
_BRIM = 9.0  # mm above the lower lip of a pond, that a marble's centre may lie
_LEAST_LEAN = 1.5  # mm that a marble lies inside each of its two supports
_HALF = WIDTH / 2


class _Disc(NamedTuple):
    x: float
    y: float
    radius: float
    weir: int
    """Which run of close trees it is, or lies behind."""
    depth: float | None = None
    """A marble's height above the bottom of its pond."""


@lru_cache(maxsize=64)
def pour(posts: tuple[Post, ...], radii: tuple[float, ...], length: float) -> tuple[Vec2, ...]:
    """A place for each marble in turn, for as long as the ponds have room. They fill evenly."""
    forest = _Ponds(posts, set(radii), length)
    places = []
    for number, radius in enumerate(radii):
        if not (nooks := forest.nooks[radius]):
            break
        side = (-1) ** number  # so that neither side always wins a tie
        marble = min(nooks, key=lambda nook: (round(nook.depth or 0, 3), side * nook.x))
        forest.add(marble)
        places.append((round(marble.x, 2), round(marble.y, 2)))
    return tuple(places)


def weirs(posts: Sequence[Post]) -> list[int]:
    """For each trunk, a number that it shares with all those that it holds water with."""
    numbers = list(range(len(posts)))
    for n, (x, y, radius) in enumerate(posts):
        for m, (other_x, other_y, other_radius) in enumerate(posts[:n]):
            if math.hypot(x - other_x, y - other_y) - radius - other_radius < _NARROWEST_WAY:
                numbers = [numbers[m] if each == numbers[n] else each for each in numbers]
    return numbers


class _Ponds:
    """Keeps, for each size of marble, the nooks in which one would rest on two things."""

    def __init__(self, posts: Sequence[Post], radii: set[float], length: float) -> None:
        self._length = length
        self._trees = [_Disc(*post, weir) for post, weir in zip(posts, weirs(posts), strict=True)]
        self._discs: list[_Disc] = []
        self.nooks: dict[float, list[_Disc]] = {radius: [] for radius in radii}
        for tree in self._trees:
            self.add(tree)

    def add(self, disc: _Disc) -> None:
        near = [each for each in self._discs if math.dist(each[:2], disc[:2]) < 36]
        self._discs.append(disc)
        for radius, nooks in self.nooks.items():
            nooks[:] = [nook for nook in nooks if _is_clear(nook, [disc])]
            found = [_on_both(disc, other, radius) for other in near if other.weir == disc.weir]
            found += [_at_wall(disc, side, radius) for side in (-1, 1)]
            nooks += [n for n in found if n and _is_clear(n, near) and self._is_held(n)]

    def _is_held(self, nook: _Disc) -> bool:
        weir = [tree for tree in self._trees if tree.weir == nook.weir]
        for side in (-1, 1):
            if all(_HALF - side * tree.x - tree.radius >= _NARROWEST_WAY for tree in weir):
                lips = [tree.y + _BRIM for tree in weir if side * (tree.x - nook.x) > 0]
                if nook.y > max(lips, default=0):
                    return False
        return nook.y + nook.radius < self._length


def _is_clear(nook: _Disc, others: Iterable[_Disc]) -> bool:
    return abs(nook.x) + nook.radius <= _HALF + 0.01 and all(
        math.hypot(nook.x - each.x, nook.y - each.y) > nook.radius + each.radius - 0.01
        for each in others
    )


def _resting(x: float, y: float, radius: float, *supports: _Disc) -> _Disc:
    depths = [each.depth + y - each.y for each in supports if each.depth is not None]
    return _Disc(x, y, radius, supports[0].weir, max(depths, default=0))


def _on_both(one: _Disc, other: _Disc, radius: float) -> _Disc | None:
    left, right = sorted((one, other))
    across, up = right.x - left.x, right.y - left.y
    apart, to_left, to_right = math.hypot(across, up), left.radius + radius, right.radius + radius
    if apart >= to_left + to_right:
        return None
    along = (apart**2 + to_left**2 - to_right**2) / (2 * apart)
    off = math.sqrt(to_left**2 - along**2)
    x = left.x + (along * across - off * up) / apart
    y = left.y + (along * up + off * across) / apart
    is_between = left.x + _LEAST_LEAN < x < right.x - _LEAST_LEAN
    return _resting(x, y, radius, left, right) if is_between else None


def _at_wall(disc: _Disc, side: int, radius: float) -> _Disc | None:
    x = side * (_HALF - radius)
    if not 0 < (across := side * (x - disc.x)) < disc.radius + radius:
        return None
    return _resting(x, disc.y + math.sqrt((disc.radius + radius) ** 2 - across**2), radius, disc)
