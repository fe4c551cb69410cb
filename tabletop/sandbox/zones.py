"""Zones that are drawn on the table, for trials to count what ends in them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import shapely

from tabletop.lab.zones import Zone
from tabletop.model import Vec3


@dataclass(frozen=True)
class Drawn:
    zone: Zone
    level: float
    """The height of what it was drawn on."""

    @property
    def name(self) -> str:
        return self.zone.name

    @property
    def outline(self) -> list[Vec3]:
        return [(x, y, self.level) for x, y in self.zone.outline]

    @property
    def sizes(self) -> str:
        sides = self.zone.size or (self.zone.diameter or 0,)
        return " \u00d7 ".join(f"{side:g}" for side in sides) + " mm"

    def keys(self) -> dict[str, object]:
        """As an experiment's file has them."""
        zone = self.zone
        shape = {"size": list(zone.size)} if zone.size else {"diameter": zone.diameter}
        return {"name": zone.name, "at": list(zone.at), **shape}


def drawn(others: Sequence[Drawn], start: Vec3, end: Vec3, is_square: bool) -> Drawn:
    """A circle about the start, or a rectangle from corner to corner."""
    taken = {other.name for other in others}
    name = next(name for n in count(1) if (name := f"zone {n}") not in taken)
    if not is_square:
        at = (round(start[0], 1), round(start[1], 1))
        return Drawn(Zone(name, at, _size(2 * math.dist(start, end))), start[2])
    x, y = (round((start[n] + end[n]) / 2, 1) for n in (0, 1))
    width, depth = (_size(abs(start[n] - end[n])) for n in (0, 1))
    return Drawn(Zone(name, (x, y), size=(width, depth)), start[2])


def smallest_first(zones: Sequence[Drawn]) -> list[Drawn]:
    """The first that holds a piece counts, so a bull's eye has to come before its rings."""
    return sorted(zones, key=lambda each: shapely.Polygon(each.zone.outline).area)


def holding(zones: Sequence[Drawn], point: Vec3) -> Drawn | None:
    return next((each for each in zones if each.zone.holds(point)), None)


def _size(length: float) -> int:
    return max(1, min(20_000, round(length)))
