"""The types of the keys that actions, zones, measures and kinds share."""

import math
from typing import Annotated, Literal, get_args

from tabletop.model import Vec2, Vec3
from tabletop.tomlfiles import Angle, Between, Length, Seconds, Share, Speed

Distance = Annotated[Length, Between(0, 3000)]
Coordinate = Annotated[Length, Between(-10_000, 10_000)]
Spot = tuple[Coordinate, Coordinate]
Point = tuple[Coordinate, Coordinate, Coordinate]
Pace = Annotated[Speed, Between(0, 5000)]
Spread = Annotated[Share, Between(0, 1)]
Aim = Annotated[Angle, Between(0, 180)]
Duration = Annotated[Seconds, Between(0, 600)]

Compass = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]
COMPASS: tuple[Compass, ...] = get_args(Compass)
Degrees = Annotated[Angle, Between(-360, 360)]
Bearing = Compass | Degrees
"""Clockwise from north."""
Way = Literal[Compass, "up", "down"] | Degrees


def heading(bearing: str | float) -> Vec2:
    angle = math.radians(45 * COMPASS.index(bearing) if isinstance(bearing, str) else bearing)
    return math.sin(angle), math.cos(angle)


def direction(way: str | float) -> Vec3:
    if way in ("up", "down"):
        return (0, 0, 1 if way == "up" else -1)
    return (*heading(way), 0)


def said(way: str | float) -> str:
    if way in ("up", "down"):
        return str(way)
    return f"towards the {way}" if isinstance(way, str) else f"towards {way:g}\u00b0"
