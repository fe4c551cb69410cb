"""What a table may draw over its pieces to explain them. Points are on the table, in mm."""

from msgspec import Struct

from tabletop.model.pose import Vec3


class Callout(Struct, frozen=True):
    """A few characters at a point, such as a level. It fades where a piece stands in front."""

    at: Vec3
    text: str
    colour: str | None = None
    """Of its badge. With none it is small print, such as a coordinate, which pieces cover."""
    legend: str = ""
    """What such marks mean. Each distinct legend is listed once, below the table."""
    about: str = ""
    """What to say while the pointer is on it."""


class Contour(Struct, frozen=True):
    """A level, closed line, such as the edge of a piece. Whatever stands higher covers it."""

    points: tuple[Vec3, ...]
    colour: str
    legend: str = ""
    is_filled: bool = False


class Arrow(Struct, frozen=True):
    """From one point to another, such as from a gun to its target."""

    start: Vec3
    end: Vec3
    colour: str
    legend: str = ""


Annotation = Callout | Contour | Arrow
"""Anything that `Table.explain` can draw."""

_LEVEL_COLOURS = ("#7ddc6a", "#ffe14d", "#ff8a3d", "#c58bff", "#5fa8ff", "#ffffff")


def level_colour(level: int) -> str:
    """A colour for each level from 1 up, which differs from those of the levels near it."""
    return _LEVEL_COLOURS[(level - 1) % len(_LEVEL_COLOURS)]


class Count(Struct, frozen=True):
    """A number that is shown over the table, and ticks while the pieces move."""

    label: str
    number: int
    at: Vec3 | None = None
    """The point that it is shown at. With none, it stands in a corner of the view."""
    seat: int | None = None
    """Whose mark it bears."""
    goal: int | None = None
    """Shown after it, as in "41 of 80"."""
