"""The printed boards: rounds and the league, the key to the dice, and the workshop."""

from collections.abc import Iterator
from functools import cache, lru_cache

from tabletop import kit
from tabletop.model import (
    Component,
    Dot,
    Group,
    Icon,
    Label,
    Mark,
    Patch,
    Stroke,
    Text,
    Vec2,
    rectangle,
)

from ..rules.components import BLUEPRINTS, PARTS, price_of, specification, titled
from ..rules.legacy import Standing
from .palette import ALARM, GLOW, HAZARD, INK, KINDS, NIGHT, PAPER, SLATE, WHITE
from .scenery import stripes

THICKNESS = 2.0
SHOP: Vec2 = (430, 242)
BAY: Vec2 = (83, 45)
BLUEPRINT: Vec2 = (62, 66)
LAST_ROUND = 24  # G13
_LEAGUE_ROWS = 5
_ORDERS = ("ahead", "left", "right", "back", "turn R", "turn L")
_TARGETS = ("vintage-robot", "car-wheel", "cyber-eye", "minigun", "riot-shield", "ammo-box")


def round_space(number: int) -> Vec2:
    row, column = divmod(min(max(number, 1), LAST_ROUND) - 1, 8)
    return 17.5 * (column - 3.5), 45 - 17.5 * row


@lru_cache(maxsize=4)
def scoreboard(live_round: int, league: tuple[Standing, ...]) -> Component:
    marks: list[Mark] = [
        stripes((0, 94), (144, 5)),
        Text("LAST 'BOT\nSTANDING", (14, 73), (108, 33), 16, HAZARD, "bold"),
        Icon("tracked-robot", (-52, 73), 30, HAZARD),
        Text("LEAGUE", (-30, -12), (80, 11), 9, HAZARD, "bold", "left"),
        Text("wins / matches", (35, -12), (70, 10), 7, PAPER, "sans", "right"),
    ]
    for number in range(1, LAST_ROUND + 1):
        at = round_space(number)
        marks.append(Patch(rectangle(at, (16, 16), 2), ALARM if number >= live_round else SLATE))
        marks.append(Label(str(number), at, 10, WHITE))
    for place, row in enumerate(league[:_LEAGUE_ROWS]):
        y = -27.0 - 15.5 * place
        marks.append(Patch(rectangle((0, y), (142, 14), 2), PAPER))
        marks.append(Text(row.name, (-20, y), (94, 13), 10, INK, "bold", "left"))
        marks.append(
            Text(f"{row.wins} / {row.matches}", (48, y), (40, 13), 10, INK, "bold", "right")
        )
    return kit.board((150, 200), tuple(marks), THICKNESS, NIGHT)


def order_space(index: int) -> Vec2:
    return 20.0 * (index - 3), -38


@cache
def dice_key() -> Component:
    marks: list[Mark] = [
        Text("WHERE A HIT LANDS", (0, 44), (140, 9), 7, HAZARD, "bold", "left"),
        Text("AND WHERE A BLIND ROBOT GOES", (0, -16), (140, 9), 7, HAZARD, "bold", "left"),
        Patch(rectangle(order_space(3), (144, 20), 3), SLATE),
    ]
    for face, (order, picture) in enumerate(zip(_ORDERS, _TARGETS, strict=True), start=1):
        x = 24.0 * (face - 3.5)
        kind = next(part.kind for part in PARTS.values() if part.icon == picture)
        marks.append(Patch(rectangle((x, 28), (22, 22), 2), KINDS[kind]))
        marks.append(Icon(picture, (x, 28), 18, WHITE))
        marks.append(Patch(rectangle((x, 7.5), (15, 15), 2.5), PAPER))
        marks.append(Label(str(face), (x, 7.5), 13, INK))
        marks.append(Text(order, (x, -5.5), (23, 9), 7, WHITE, "bold"))
    return kit.board((150, 102), tuple(marks), THICKNESS, NIGHT)


def bay(part: str) -> Vec2:
    """The middle of a part's place in the shop, which is read down its columns."""
    column, row = divmod(list(PARTS).index(part), 5)
    return 85.0 * (column - 2), 47.0 * (2 - row)


def shelf(part: str) -> Vec2:
    x, y = bay(part)
    return x - 27.5, y - 7


def _bay(name: str) -> Iterator[Mark]:
    part = PARTS[name]
    yield Patch(rectangle((0, 0), BAY, 3), PAPER)
    yield Patch(rectangle((-27.5, -7), (27, 27), 3), KINDS[part.kind] + "55")
    yield Text(titled(name), (-12, 16.5), (55, 11), 8.5, INK, "bold", "left")
    yield Text(f"${part.price}", (27, 16.5), (25, 11), 9, KINDS[part.kind], "bold", "right")
    yield Text(specification(name), (17, -5), (46, 31), 8, INK, "sans", "left")


@cache
def shop() -> Component:
    marks = tuple(Group(tuple(_bay(part)), bay(part)) for part in PARTS)
    return kit.board(SHOP, marks, THICKNESS, NIGHT)


@cache
def blueprint(name: str) -> Component:
    parts = BLUEPRINTS[name]
    across, pitch = (3, 18.0) if len(parts) <= 6 else (5, 11.2)
    marks: list[Mark] = [
        Patch(rectangle((0, 0), (BLUEPRINT[0] - 2, BLUEPRINT[1] - 2), 2), "#1f5aa6", "#163f78"),
        Text(name.upper(), (0, 25), (56, 12), 10, WHITE, "bold"),
        Stroke(((-27, 18.5), (27, 18.5)), 0.6, GLOW),
        Label(f"${price_of(parts)}", (0, -25.5), 10, HAZARD),
    ]
    for index, part in enumerate(parts):
        row, column = divmod(index, across)
        at = (pitch * (column - (across - 1) / 2), 8.5 - 17.5 * row)
        marks.append(Icon(PARTS[part].icon, at, 0.88 * pitch, WHITE))
    return kit.card(tuple(marks), size=BLUEPRINT)


@lru_cache(maxsize=4)
def workbench(funds: int | None) -> Component:
    marks = (
        stripes((0, 41), (144, 5)),
        Dot((-36, -5), 66, HAZARD),
        Dot((-36, -5), 61, SLATE),
        Label("TO SPEND", (37, 12), 10, PAPER),
        Label("?" if funds is None else f"${funds}", (37, -8), 20, HAZARD),
    )
    return kit.board((150, 92), marks, THICKNESS, NIGHT)
