"""How much room a heap of loose pieces needs, from pours that are remembered by shape."""

import math
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import platformdirs

from tabletop import outputs
from tabletop.common.errors import BadInput
from tabletop.inputs.textfiles import make_folder, write_atomically
from tabletop.model import Vec2
from tabletop.packing import pouring
from tabletop.packing.lots import Heap, pieces_in

_POURS = 1
"""Raise it when pours would come out differently, so that those on disk are not used."""
_SAMPLE = 60  # pieces
_AT_WALLS, _AT_THE_FLOOR = 0.3, 0.15  # of a piece's width, that is lost there
_ROUGH = 1.05  # times a piece's reach, that it may stand above the level
_DENSEST = 0.66
_FREELY = 1.4  # times a piece's greatest length, between walls that it will not jam between

_known: dict[str, tuple[float, float]] = {}


class Need(NamedTuple):
    """A well holds the heap if what is left of it, without the gap and the head, has its bulk."""

    bulk: float
    """In mm3."""
    gap: float
    head: float
    """What the floor and the rough top take from the depth."""
    narrowest: float
    shallowest: float

    def width(self, depth: float, height: float) -> float:
        return max(self.narrowest, self.bulk / (depth - self.gap) / (height - self.head) + self.gap)

    def height(self, width: float, depth: float) -> float:
        level = self.bulk / (width - self.gap) / (depth - self.gap)
        return max(self.shallowest, level + self.head)

    def square(self, height: float) -> float:
        return max(self.narrowest, math.sqrt(self.bulk / (height - self.head)) + self.gap)


def need_of(heap: Heap) -> Need:
    """From a pour of a sample into a cup that it fills about as high as it is wide."""
    sample = dealt(heap, math.ceil(pieces_in(heap) / _SAMPLE))[0]
    volume = volume_of(sample)
    width = sum(g.volume * n * (g.size[1] + g.volume ** (1 / 3)) / 2 for g, n in sample) / volume
    gap, floor = _AT_WALLS * width, _AT_THE_FLOOR * width
    reaches = {grain: pouring.reach_of(grain) for grain, _ in heap}
    narrowest = math.ceil(2.05 * max(reaches.values()))
    free = max(narrowest, math.ceil(2 * _FREELY * max(reaches.values())))
    side = math.ceil(max(free, (volume / 0.5) ** (1 / 3) + gap))
    bulk = (side - gap) ** 2 * (_measured(sample, (side, side))[1] - floor)
    if pieces_in(sample) < (side / width) ** 2:  # too few to cover the floor, so it tells nothing
        bulk = min(bulk, volume / 0.5)
    bulk = max(bulk / volume, 1 / _DENSEST) * volume_of(heap)
    head = floor + max(
        _ROUGH * min(reach, 0.2 * g.size[1] + 0.8 * g.size[2]) for g, reach in reaches.items()
    )
    return Need(bulk, gap, head, free if pieces_in(heap) > 2 else narrowest, 1.15 * head)


def volume_of(heap: Heap) -> float:
    return sum(grain.volume * copies for grain, copies in heap)


def dealt(heap: Heap, shares: int) -> list[Heap]:
    """Dealt out evenly, like cards. The first share is the largest."""
    hands: list[Heap] = [() for _ in range(shares)]
    before = 0
    for grain, copies in heap:
        for n in range(shares):
            if own := copies // shares + ((n - before) % shares < copies % shares):
                hands[n] += ((grain, own),)
        before += copies
    return [hand for hand in hands if hand]


def top_of(heap: Heap, well: Vec2) -> float:
    """How high it reaches when poured."""
    return _measured(heap, well)[0]


def _measured(heap: Heap, well: Vec2) -> tuple[float, float]:
    """Its top and its level. Names, colours and printing make no difference."""
    well = (float(min(well)), float(max(well)))
    shapes = [(grain.stand_in, copies) for grain, copies in heap]
    key = outputs.digest(msgspec.json.encode([_POURS, shapes, well]))
    if key not in _known:
        path = platformdirs.user_cache_path("tabletop", appauthor=False) / "pours" / key
        _known[key] = _recalled(path) or _poured(heap, well, path)
    return _known[key]


def _recalled(path: Path) -> tuple[float, float] | None:
    with suppress(OSError, ValueError):
        top, level, seal = path.read_text("ascii").split()
        if seal == outputs.digest(f"{top} {level}".encode()):
            return float(top), float(level)
    return None


def _poured(heap: Heap, well: Vec2, path: Path) -> tuple[float, float]:
    poured = pouring.pour(heap, well, Random(0))
    top, level = round(poured.top, 2), round(poured.level, 2)
    text = f"{top} {level}"
    with suppress(BadInput, OSError):  # with no cache, it is only slower
        make_folder(path.parent)
        write_atomically(path, f"{text} {outputs.digest(text.encode())}".encode())
    return top, level
