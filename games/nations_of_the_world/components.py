"""The board, and the things that stand on it."""

import math
from functools import cache, lru_cache

from tabletop import kit
from tabletop.model import (
    Component,
    Cylinder,
    Dot,
    Face,
    Group,
    Icon,
    Label,
    Mark,
    Part,
    Patch,
    Pose,
    Rod,
    Slab,
    Stroke,
    Text,
    Vec2,
    border,
    circle,
    rectangle,
)

from . import artwork, places
from .artwork import GOLD, NAVY, PAPER, outline
from .box import KINDS

STICKER_THICKNESS = 0.2
TOKEN_HEIGHT = 3.0
GAVEL_HEIGHT = 18.0
ANNALS_SHOWN = 10

_SHADE = "#0b1c3066"
_BOX_PRINT = {
    "keep": ("KEEP", "hourglass"),
    "discard": ("DISCARD", "card-discard"),
    "tear": ("TEAR UP", "scissors"),
}


def _globe() -> list[Mark]:
    radius = places.BOARD_RADIUS - 7
    bearings = [math.radians(degrees) for degrees in range(-75, 90, 15)]
    return [
        Dot((0, 0), 2 * places.BOARD_RADIUS, NAVY),
        Dot((0, 0), 2 * radius, "#5f9f8a"),
        Group(
            (Icon("earth-africa-europe", (0, 0), 470, "#27588a"),), clip=circle((0, 0), radius, 96)
        ),
        *(
            border(circle((0, 0), (radius * math.sin(b), radius), 96), 0.4, "#ffffff22")
            for b in bearings[5:]
        ),
        *(
            Stroke(
                tuple((x * math.cos(b), radius * math.sin(b)) for x in (-radius, radius)),
                0.4,
                "#ffffff22",
            )
            for b in bearings
        ),
        border(circle((0, 0), radius, 96), 1.4, GOLD),
    ]


def _space(centre: Vec2, size: Vec2) -> list[Mark]:
    return [Patch(rectangle(centre, size, 3), _SHADE), outline(centre, size, GOLD + "aa", 0.5)]


@cache
def board() -> Component:
    marks = _globe()
    for number, centre in enumerate(places.CARD_SPACES, 1):
        marks += [*_space(centre, kit.MINI), Label(str(number), centre, 15, GOLD + "88", "title")]
    for centre in places.SHIFT_SPACES:
        marks += _space(centre, places.SHIFT_STICKER)
        marks.append(Text("Global Shift", centre, (50, 30), 11, GOLD + "aa", "title"))
    for centre, word in ((places.DECK, "Deck"), (places.DISCARDS, "Spent")):
        marks += [*_space(centre, kit.MINI), Label(word, centre, 11, GOLD + "aa", "title")]
    for fate, (x, y) in places.BOXES.items():
        word, picture = _BOX_PRINT[fate]
        marks += [
            Patch(rectangle((x, y), places.BOX, 3), _SHADE),
            outline((x, y), places.BOX, PAPER, 1),
        ]
        marks += [Icon(picture, (x, y + 8), 28, PAPER), Label(word, (x, y - 20), 12, PAPER)]
    for word, (x, y) in places.TIMERS.items():
        marks += [Dot((x, y), 50, _SHADE), Label(word.upper(), (x, y - 32), 9, PAPER)]
    marks.append(Text("Nations of the World", (0, -172), (150, 36), 17, GOLD, "title"))
    disc = Cylinder(2 * places.BOARD_RADIUS, places.CARD_STOCK)
    return Component("board", (Part(disc, "card", paint=NAVY, top=tuple(marks)),))


@cache
def cloth(radius: float) -> Component:
    return Component("cloth", (Part(Cylinder(2 * radius, places.CLOTH), "felt", paint="#3d4a4f"),))


@lru_cache(maxsize=64)
def mat(design: artwork.MatDesign) -> Component:
    slab = Slab(*places.MAT, places.CARD_STOCK, 5)
    return Component("mat", (Part(slab, "card", top=artwork.mat_face(design)),))


@cache
def card(kind: str | None) -> Component:
    """With no kind, only its back shows."""
    return kit.card(artwork.card_face(kind) if kind else artwork.CARD_BACK, size=kit.MINI)


@lru_cache(maxsize=256)
def pile(count: int, top: str | None) -> Component:
    return kit.deck(count, artwork.card_face(top) if top else artwork.CARD_BACK, size=kit.MINI)


@cache
def disc(seat: int, mat: int) -> Component:
    return kit.token(20, places.DISC_HEIGHT, artwork.SEATS[seat].colour, artwork.disc_face(mat))


@cache
def stance(word: str) -> Component:
    if word in artwork.SIDES:
        (colour, picture), ink = artwork.SIDES[word], PAPER
    else:
        colour, picture, ink = artwork.KINDS[word]
    return kit.token(26, TOKEN_HEIGHT, colour, (Icon(picture, (0, 0), 18, ink),), "card")


@cache
def gavel() -> Component:
    """70 mm long, lying with its head to the west."""
    across = Pose.at(-26, 0, 0).turned(90, "x")
    band = Part(Cylinder(GAVEL_HEIGHT + 0.6, 7), "plastic", across, GOLD, is_coat=True)
    head = Part(Cylinder(GAVEL_HEIGHT, 28), "walnut", across, "#5a2f1a")
    handle = Part(Rod((-20, 0, -0.6), (31.5, 0, -5.5), 7), "walnut", paint="#6d3a20")
    return Component("gavel", (head, handle, band))


@lru_cache(maxsize=32)
def post(side: str, decisive: int) -> Component:
    """A plinth, and behind it a gauge with a line at the height that decides the vote."""
    colour, picture = artwork.SIDES[side]
    line = decisive * places.DISC_HEIGHT
    tall = line + 24
    ticks = (n * places.DISC_HEIGHT - tall / 2 for n in range(1, decisive))
    gauge: Face = (
        *(Stroke(((-19, y), (19, y)), 0.5, "#00000055") for y in ticks),
        Patch(rectangle((0, tall / 2 - 12), (42, 24)), colour),
        Stroke(((-21, line - tall / 2), (21, line - tall / 2)), 2, GOLD),
        Label(f"{side.upper()} {decisive}", (0, tall / 2 - 11), 13.5, "#ffffff"),
    )
    height = places.PLINTH_HEIGHT
    upright = Pose.at(0, 14, height + tall / 2).turned(90, "x")
    plinth = Slab(46, 40, height, 4)
    top = (Icon(picture, (0, -2), 24, PAPER),)
    return Component(
        "post",
        (
            Part(plinth, "plastic", Pose.at(0, 0, height / 2), colour, top),
            Part(Slab(42, tall, 2, 2), "card", upright, PAPER, gauge),
        ),
    )


def _paper(name: str, size: Vec2, face: Face) -> Component:
    slab = Slab(*size, STICKER_THICKNESS, min(size) * 0.1)
    return Component(name, (Part(slab, "card", paint="#fffdf6", top=face),))


@cache
def shift_sticker(shift: str) -> Component:
    return _paper("sticker", places.SHIFT_STICKER, artwork.shift_marks(shift))


@cache
def icon_sticker(kind: str) -> Component:
    return _paper("sticker", places.ICON_STICKER, (artwork.icon_sticker(kind, (0, 0), 0),))


@cache
def agenda_sticker(agenda: str, points: int) -> Component:
    face = (artwork.agenda_sticker(agenda, points, (0, 0), 0),)
    return _paper("sticker", places.AGENDA_STICKER, face)


@lru_cache(maxsize=8)
def annals(results: tuple[str, ...]) -> Component:
    marks: list[Mark] = [Text("Annals", (0, 33), (100, 11), 11, NAVY, "title")]
    first = max(0, len(results) - ANNALS_SHOWN)
    for line in range(ANNALS_SHOWN):
        x, y = 65 * (line // 5) - 32.5, 20 - 12.5 * (line % 5)
        marks.append(Stroke(((x - 30, y - 5.5), (x + 30, y - 5.5)), 0.3, "#00000044"))
        marks.append(Label(str(first + line + 1), (x - 26, y), 6.5, "#00000088", "serif"))
        for result in results[first + line :][:1]:
            marks.append(Text(result, (x + 5, y), (50, 11), 9, "#1d2f6e", "hand", "left"))
    return _paper("annals", (136, 82), tuple(marks))


@lru_cache(maxsize=16)
def torn_list(torn: tuple[str, ...], discoveries: tuple[str, ...]) -> Component:
    marks: list[Mark] = [Text("Torn up", (0, 25), (48, 9), 9, NAVY, "title")]
    for n, kind in enumerate(KINDS):
        x, y = 26 * (n // 4) - 19, 13.5 - 11.8 * (n % 4)
        field, picture, ink = artwork.KINDS[kind]
        marks += [Dot((x, y), 10, field), Icon(picture, (x, y), 7, ink)]
        lost, found = torn.count(kind), discoveries.count(kind)
        tally = f"{f'-{lost}' * bool(lost)} {f'+{found}' * bool(found)}".strip()
        marks.append(Text(tally, (x + 13, y), (14, 10), 10, "#a3231c", "hand", "left"))
    return _paper("torn list", (55, 63), tuple(marks))
