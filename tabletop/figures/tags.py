"""Finds room for labels and call-outs: near their subjects, off the pieces, and apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from tabletop.common.errors import BadInput
from tabletop.figures.symbols import pair
from tabletop.geometry.meshes import Floats
from tabletop.model import Vec2
from tabletop.render.pictures import Box

_CELLS = 240  # across the map of what a tag would cover
_STEP, _GAP, _EDGE = 3.0, 2.5, 3.0  # points
_FINALISTS = 250
_ROUNDS = 3
# What each fault costs, in points of leader.
_COVERING, _CROSSING, _SLANT = 420.0, 150.0, 9.0


@dataclass(frozen=True)
class Tag:
    size: Vec2
    anchors: Floats
    """Its leader may end at any of these."""
    reach: float
    """The shortest leader that it may have, in points. With 0 it would like to sit on an anchor."""
    centre: Vec2 | None = None
    """Where its user has put it."""


@dataclass(frozen=True)
class TagSpot:
    centre: Vec2
    start: Vec2
    """Of the leader, on the tag's edge."""
    anchor: Vec2


class Ground:
    """How much it would matter to cover each part of a picture, from 0 to 1."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self._cell = max(box[2:]) / _CELLS
        self._map = Image.new("F", (int(box[2] / self._cell) + 1, int(box[3] / self._cell) + 1))

    def cover(self, shape: BaseGeometry, worth: float) -> None:
        for part in shapely.get_parts(shape):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                cells = (shapely.get_coordinates(part.exterior) - self.box[:2]) / self._cell
                ImageDraw.Draw(self._map).polygon(cells.clip(-1e4, 1e4).ravel().tolist(), worth)

    def under(self, centres: Floats, size: Vec2) -> Floats:
        """The mean under a rectangle at each centre."""
        sums = np.pad(np.asarray(self._map, float).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        low, high = (
            (centres - self.box[:2] + np.multiply(size, h)) / self._cell for h in (-0.5, 0.5)
        )
        x0, y0 = np.clip(low.astype(int), 0, np.subtract(self._map.size, 1)).T
        x1, y1 = np.clip(high.astype(int) + 1, 1, self._map.size).T
        total = sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0]
        return np.asarray(total / ((x1 - x0) * (y1 - y0)))


def place_tags(tags: Sequence[Tag], ground: Ground, point: float) -> list[TagSpot]:
    """Each in turn takes the cheapest room, and then moves if the others have left it better."""
    choices = {n: _Choices(tag, ground, point) for n, tag in enumerate(tags) if not tag.centre}
    placed = {n: _as_put(tag, ground.box) for n, tag in enumerate(tags) if tag.centre}
    for _ in range(_ROUNDS if len(tags) > 1 else 1):
        for n in sorted(choices, key=lambda n: -tags[n].size[0] * tags[n].size[1]):
            placed[n] = choices[n].best([(tags[m], at) for m, at in placed.items() if m != n])
    return [placed[n] for n in range(len(tags))]


def _as_put(tag: Tag, box: Box) -> TagSpot:
    """But kept inside the picture."""
    half = np.divide(tag.size, 2)
    centre = np.clip(np.array([tag.centre]), box[:2] + half, np.add(box[:2], box[2:]) - half)
    anchor = tag.anchors[[np.linalg.norm(tag.anchors - centre, axis=1).argmin()]]
    return TagSpot(pair(centre[0]), pair(_leaving(centre, anchor, half)[0]), pair(anchor[0]))


class _Choices:
    """Every place for one tag, cheapest first."""

    def __init__(self, tag: Tag, ground: Ground, point: float) -> None:
        self._half, self._point = np.divide(tag.size, 2), point
        low = ground.box[:2] + self._half + _EDGE * point
        high = np.add(ground.box[:2], ground.box[2:]) - self._half - _EDGE * point
        step = max(_STEP * point, max(ground.box[2:]) / 150)
        # The grid passes through an anchor, so that a leader can be exactly level or upright.
        first = low + (tag.anchors[0] - low) % step
        axes = (np.arange(a, b, step) for a, b in zip(first, high, strict=True))
        centres = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        nearest = np.linalg.norm(centres[:, None] - tag.anchors, axis=2).argmin(axis=1)
        anchors = tag.anchors[nearest]
        starts = _leaving(centres, anchors, self._half)
        leaders = (anchors - starts) / point
        lengths = np.linalg.norm(leaders, axis=1)
        costs = lengths + _COVERING * ground.under(centres, tag.size)
        costs += _SLANT * np.abs(np.sin(2 * np.arctan2(*leaders.T)))
        costs += 40 * np.maximum(0, tag.reach - lengths)
        if not tag.reach:
            costs += np.linalg.norm(centres - anchors, axis=1) / point
        order = np.argsort(costs, kind="stable")
        self._costs, self._spots = costs[order], np.stack([centres, starts, anchors], axis=1)[order]

    def best(self, others: Sequence[tuple[Tag, TagSpot]]) -> TagSpot:
        is_free, gap = np.ones(len(self._costs), dtype=bool), _GAP * self._point
        for tag, spot in others:
            apart = np.abs(self._spots[:, 0] - spot.centre) - self._half - np.divide(tag.size, 2)
            is_free &= apart.max(axis=1) >= gap
        free = np.flatnonzero(is_free)
        if not len(free):
            raise BadInput("the labels do not fit; use a larger size, a smaller text_size or fewer")
        finalists = np.concatenate([free[:_FINALISTS], free[_FINALISTS::16][:_FINALISTS]])
        spots, costs = self._spots[finalists], self._costs[finalists]
        leaders = shapely.linestrings(spots[:, 1:])
        boxes = shapely.box(*(spots[:, 0] - self._half).T, *(spots[:, 0] + self._half).T)
        for tag, spot in others:
            leader, half = shapely.LineString([spot.start, spot.anchor]), np.divide(tag.size, 2)
            box = shapely.box(*(spot.centre - half), *(spot.centre + half))
            for mine, theirs, weight in (
                (leaders, leader, 1),
                (leaders, box, 2),
                (boxes, leader, 2),
            ):
                costs = costs + weight * _CROSSING * shapely.dwithin(mine, theirs, gap)
        return TagSpot(*map(pair, spots[costs.argmin()]))


def _leaving(centres: Floats, anchors: Floats, half: Floats) -> Floats:
    """Where a leader leaves a tag: straight out of a disc, and square to the side of a plaque."""
    towards = anchors - centres
    if half[0] == half[1]:
        distances = np.maximum(np.linalg.norm(towards, axis=1, keepdims=True), half[0])
        return np.asarray(centres + towards / distances * half[0])
    is_beside = np.abs(towards[:, :1]) - half[0] > np.abs(towards[:, 1:]) - half[1]
    limits = np.where(is_beside, (half[0], 0), (max(0, half[0] - half[1]), half[1]))
    is_inside = (np.abs(towards) <= half).all(axis=1, keepdims=True)
    return np.where(is_inside, anchors, centres + np.clip(towards, -limits, limits))
