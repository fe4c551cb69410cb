"""What is printed on the cards, the stickers and the mats."""

from functools import cache
from typing import NamedTuple

from tabletop import kit
from tabletop.model import (
    Dot,
    Face,
    Icon,
    Label,
    Mark,
    Patch,
    Stroke,
    Text,
    Vec2,
    border,
    rectangle,
)

from ..rules.components import AGENDAS, PRINTS, SHIFTS, title
from . import places
from .palette import GOLD, INK, KIND_LOOKS, NAVY, PAPER, SEATS

_EMBLEMS = (
    *("stag-head", "dove", "raven", "bear-head", "owl"),
    *("fleur-de-lys", "lion", "dolphin", "eagle-emblem"),
)
_PICTURES = {
    "diversity": "rainbow-star",
    "peace": "peace-dove",
    "arsenal": "missile-swarm",
    "treasury": "bank",
    "statecraft": "scroll-quill",
    "consensus": "shaking-hands",
    "monopoly": "crown",
    "commerce": "trade",
    "conquest": "crossed-swords",
    "green": "pine-tree",
    "granary": "barn",
    "industry": "factory",
    "opposition": "thumb-down",
    "envy": "eyeball",
    "drought": "desert",
    "militarization": "tank",
    "wildfire": "wildfires",
    "boom": "profit",
    "recession": "earth-crack",
    "foreign-aid": "first-aid-kit",
    "corruption": "take-my-money",
    "arms-treaty": "peace-dove",
    "open-borders": "open-gate",
    "open-books": "open-book",
    "oil-shock": "oil-pump",
    "space-race": "rocket",
}
_SHIFT_COLOURS = dict(
    zip(SHIFTS, ["#f2b866"] * 7 + ["#a9d6d0"] * 3 + ["#d6bdf0"] * 2, strict=True)
)  # each round, standing, scoring
_AGENDA_COLOURS = ("#e9dcb9", "#cfe6ee", "#f3d3c8", "#d8e8c4")
MOST_LAYERS = 4
"""Older stickers than these are wholly hidden."""

CARD_BACK = kit.card_back(NAVY, "wireframe-globe", kit.MINI, GOLD)


def outline(centre: Vec2, size: Vec2, colour: str, width: float = 0.6) -> Stroke:
    corners = rectangle(centre, size, 3)
    return border(corners, width, colour)


@cache
def card_face(kind: str) -> Face:
    field, picture, ink = KIND_LOOKS[kind]
    inside = rectangle((0, 0), (41.6, 60.6), 2)
    return (
        Patch(inside, field),
        Patch(inside, "#ffffff22", "#00000026"),
        Icon(picture, (-14, 23.5), 10.5, ink),
        Text(kind.upper(), (5.5, 23.5), (26, 10), 7.6, ink, "bold"),
        Stroke(((-18, 16.5), (18, 16.5)), 0.4, ink + "88"),
        Icon(picture, (0, -7), 35, ink),
    )


def icon_sticker(kind: str, centre: Vec2, layer: int) -> Mark:
    field, picture, ink = KIND_LOOKS[kind]
    return kit.sticker((Icon(picture, (0, 0), 14, ink),), centre, places.ICON_STICKER, field, layer)


def agenda_sticker(agenda: str, points: int, centre: Vec2, layer: int) -> Mark:
    marks = (
        Icon(_PICTURES[agenda], (-34, 5), 21, NAVY),
        Label(f"+{points}", (-34, -13.5), 12, "#9c2f22"),
        Text(title(agenda), (12, 13), (66, 13), 12, NAVY, "title", "left"),
        Text(AGENDAS[agenda], (12, -7), (66, 24), 9, INK, "sans", "left"),
    )
    colour = _AGENDA_COLOURS[layer % len(_AGENDA_COLOURS)]
    return kit.sticker(marks, centre, places.AGENDA_STICKER, colour, layer)


def shift_marks(shift: str) -> Face:
    return (
        Patch(rectangle((0, 0), (67.6, 37.6), 3), _SHIFT_COLOURS[shift]),
        Text(title(shift), (0, 12), (64, 11), 10.5, INK, "title"),
        Icon(_PICTURES[shift], (-22, -6), 20, INK),
        Text(SHIFTS[shift], (11, -6), (42, 22), 6.4, INK, "sans", "left"),
    )


class MatDesign(NamedTuple):
    number: int
    name: str
    owner: str
    seat: int | None
    slots: tuple[tuple[str, ...], ...]
    agendas: tuple[str, ...]
    agenda_points: int
    points: tuple[int, ...]


def mat_face(design: MatDesign) -> Face:
    number, name, owner, seat, slots, agendas, agenda_points, worths = design
    colour, printed = "#6b6256" if seat is None else SEATS[seat].colour, PRINTS[number]
    band = rectangle((0, 43), (175, 29), 3)
    marks: list[Mark] = [
        Patch(rectangle((0, 0), places.MAT, 5), colour),
        Patch(rectangle((0, -14.5), (174, 85), 3), PAPER, "#e9dfc3"),
        Patch(band, "#ffffff18", "#00000030"),
        Icon(_EMBLEMS[number], (-73, 43), 23, PAPER),
        Text(name, (-1, 47), (114, 19), 18, "#ffffff", "title", "left"),
        Text(owner or "Free", (4, 34), (104, 9), 8.5, PAPER, "bold", "left"),
        Dot((73, 43), 25, PAPER),
        Label(str(printed.influence), (73, 45.5), 20, INK),
        Label("INFLUENCE", (73, 36), 3.4, INK),
        Stroke(((-82, -5), (82, -5)), 0.4, "#00000030"),
        Label(f"No. {number + 1}", (74, -52), 5, "#00000066", "serif"),
    ]
    if seat is not None:
        marks += [Dot((-54, 34), 8, PAPER), SEATS[seat].badge((-54, 34), 5)]
    for n, (layers, points) in enumerate(zip(slots, worths, strict=True)):
        x, y = places.slot(n, len(slots))
        marks += [icon_sticker(k, (x, y), layer) for layer, k in enumerate(layers)][-MOST_LAYERS:]
        marks.append(Label(str(points), (x + 18.5, y), 24, INK))
    for layer, agenda in list(enumerate(agendas))[-MOST_LAYERS:]:
        marks.append(agenda_sticker(agenda, agenda_points, places.AGENDA, layer))
    marks += [Dot(spot, 21, "#00000018") for spot in places.DISCS[: printed.influence]]
    return tuple(marks)


def disc_face(number: int) -> Face:
    return (Icon(_EMBLEMS[number], (0, 0), 14, PAPER),)
