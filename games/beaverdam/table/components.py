"""Beaverdam's trees, marbles, houses and wedges as real things."""

from functools import lru_cache

from tabletop.model import (
    Box,
    Component,
    Material,
    Part,
    Patch,
    Pose,
    Prism,
    Rod,
    Sphere,
    Vec2,
)
from tabletop.rules import Seat

from ..rules.board import (
    LOW_EDGE_HEIGHT,
    VALLEY,
    WEDGE_HEIGHT,
    WEDGE_LENGTH,
)
from ..rules.components import Size

SEATS = (
    Seat("Red", "#c2412f", "triangle"),
    Seat("Yellow", "#e0a81c", "square"),
    Seat("Green", "#429e61", "diamond"),
    Seat("Purple", "#7a4fa3", "circle"),
)

SHELF_HEIGHT = LOW_EDGE_HEIGHT - 14
TRAY_FLOOR = 6.0
HOUSE_SPOT = -130.0

INK = "#4a3320"
_WEIGHTED = Material(2300, 0.25, 0.15, "#d8d5cc", "smooth", 0.3, name="weighted plastic")
"""A log of plain plastic is swung aside by the first two marbles."""
_BARK: dict[Size, str] = {"small": "#7d6247", "medium": "#674d37", "large": "#523e2f"}


def block(x: Vec2, y: Vec2, z: Vec2, material: str | Material = "plywood") -> Part:
    """A box between two values on each axis."""
    sizes, middles = zip(*((high - low, (low + high) / 2) for low, high in (x, y, z)), strict=True)
    return Part(Box(*sizes), material, Pose(middles))


def band(left: float, right: float, low: float, high: float, colour: str) -> Patch:
    return Patch(((left, low), (right, low), (right, high), (left, high)), colour)


ON_EDGE = Pose().turned(90, "x").turned(90)
"""Stands a prism's outline up in the y-z plane."""


@lru_cache(maxsize=1)
def valley() -> Component:
    """The house's shelf, with two banks that close in on it. Unlike the tray, it is smooth."""
    mouth, throat, top, end = VALLEY.right, 24, -5, HOUSE_SPOT + 20
    half = ((mouth + 6, 12), (mouth + 6, top), (throat + 10, end), (throat + 10, HOUSE_SPOT - 24))
    outline = (*half, *((-x, y) for x, y in reversed(half)))
    parts = [
        Part(Prism(outline, SHELF_HEIGHT), "beech", Pose.at(0, 0, SHELF_HEIGHT / 2), "#86a85a")
    ]
    for side in (-1, 1):
        bank = ((mouth, top), (mouth + 6, top), (throat + 10, end), (throat, end))
        corners = tuple((side * x, y) for x, y in bank)
        parts.append(Part(Prism(corners, 24), "beech", Pose.at(0, 0, SHELF_HEIGHT + 12)))
    return Component("valley", tuple(parts))


@lru_cache(maxsize=256)
def tree(size: Size, limbs: tuple[Rod, ...], is_weighted: bool) -> Component:
    parts = tuple(
        Part(limb, _WEIGHTED if is_weighted else "plastic", paint=_BARK[size]) for limb in limbs
    )
    return Component(f"{size} tree", parts)


@lru_cache(maxsize=8)
def marble(diameter: float, material: str) -> Component:
    return Component("marble", (Part(Sphere(diameter), material),))


@lru_cache(maxsize=8)
def house(roof_colour: str) -> Component:
    """40 x 30 x 35 mm, standing on its origin."""
    door_and_windows = (
        band(-3.5, 3.5, -10, 3, INK),
        band(-14, -8, -3, 3, "#3e5d73"),
        band(8, 14, -3, 3, "#3e5d73"),
    )
    front = Pose.at(0, 0, 10).turned(90, "x")
    walls = Part(Box(36, 20, 26), "pine", front, "#f1e8d4", top=door_and_windows)
    roof = Part(Prism(((-15, 20), (15, 20), (0, 35)), 40), "pine", ON_EDGE, roof_colour)
    return Component("house", (walls, roof))


@lru_cache(maxsize=16)
def wedge(lane_width: float, colour: str) -> Component:
    profile = ((0, 0), (WEDGE_LENGTH, 0), (0, WEDGE_HEIGHT))
    return Component("wedge", (Part(Prism(profile, lane_width - 4), "beech", ON_EDGE, colour),))
