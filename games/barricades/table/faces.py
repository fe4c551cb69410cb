"""The cards."""

from functools import cache
from random import Random

from tabletop import kit
from tabletop.model import Component, Dot, Face, Group, Icon, Label, Patch, Text, rectangle

from ..rules.board import STREETS, UNITS
from ..rules.components import (
    ABILITIES,
    COBBLES,
    SHAPES,
    THIRD_STREET_FROM,
    WORDING,
    streets_of,
    title,
    unit_of,
)
from .palette import GOLD, INK, NAVY, PAPER, RED, WOOD

UNIT_ICONS = ("field-gun", "crosshair", "bayonet", "war-axe", "sergeant")
_LOOT_ICONS = {
    "stool": "bar-stool",
    "chair": "wooden-chair",
    "beam": "wood-beam",
    "table": "table",
    "ladder": "ladder",
    "cart": "old-wagon",
    "piano": "grand-piano",
}
_ABILITY_ICONS = {
    "Carpenter": "hand-saw",
    "Urchin": "run",
    "Ragpicker": "knapsack",
    "Veteran": "medal",
}
_FRAME = rectangle((0, 0), (41, 60), 2)

ITEM_BACK = kit.card_back("#6b4423", "wooden-crate", kit.MINI)
ARMY_BACK = kit.card_back(NAVY, "crossed-sabres", kit.MINI)
ABILITY_BACK = kit.card_back(RED, "bandage-roll", kit.MINI)


def _heading(words: str, colour: str) -> Face:
    return (
        Patch(rectangle((0, 24), (41, 12), 2), colour),
        Text(words, (0, 24), (38, 11), 8.5, PAPER, "title"),
    )


@cache
def item_card(kind: str) -> Component:
    return kit.card(item_face(kind), ITEM_BACK, kit.MINI)


@cache
def item_face(kind: str) -> Face:
    return _cobbles(COBBLES[kind]) if kind in COBBLES else _loot(kind)


def _loot(kind: str) -> Face:
    cells = SHAPES[kind]
    east, top = map(max, zip(*cells, strict=True))
    side = min(12.5, 38 / (east + 1))
    centres = [((x - east / 2) * side, 3 + (z - top / 2) * side) for x, z in cells]
    return (
        Patch(_FRAME, "#fbf3de", "#e8d3a4"),
        *_heading(title(kind), "#6b4423"),
        *(Patch(rectangle(at, (side + 0.8, side + 0.8), 1), INK) for at in centres),
        *(Patch(rectangle(at, (side - 1, side - 1), 0.6), "#e6b06a", WOOD) for at in centres),
        Icon(_LOOT_ICONS[kind], (0, -20.5), 16, "#6b4423"),
    )


def _cobbles(count: int) -> Face:
    rng = Random(count)
    stones = tuple(
        Patch(
            rectangle((9 * column + 4.5 * (row % 2) - 22, 6.5 * row - 29), (8.2, 5.7), 1.8),
            rng.choice(("#7f8791", "#8f969e", "#737b86", "#9aa0a6")),
        )
        for row in range(10)
        for column in range(6)
    )
    return (
        Patch(_FRAME, "#434952"),
        Group(stones, clip=_FRAME),
        Dot((0, 11), 33, INK),
        Dot((0, 11), 30.5, PAPER),
        Label(str(count), (0, 11), 27, INK),
        Patch(rectangle((0, -19), (41, 19)), "#22262de0"),
        Text("Cobblestones", (0, -14), (38, 8), 6.5, PAPER, "title"),
        Text(f"Build up to {count} cubes, or fight", (0, -22.5), (38, 10), 4, PAPER),
    )


@cache
def army_card(card: int, extras: int) -> Component:
    unit, streets = unit_of(card), streets_of(card, extras)
    wording = WORDING[unit]
    if card < len(THIRD_STREET_FROM) and len(streets) == 2:
        wording += f" With {THIRD_STREET_FROM[card]}+ players, then {STREETS[streets[0] - 1]} too."
    face = (
        Patch(_FRAME, "#f1f3f6", "#c9d2e2"),
        *_heading(UNITS[unit].capitalize(), NAVY),
        Icon(UNIT_ICONS[unit], (0, 8), 18, NAVY),
        Text(
            "\u2192".join(STREETS[street] for street in streets), (0, -8), (39, 17), 14, RED, "bold"
        ),
        Text(wording, (0, -22.5), (38, 13), 4, INK),
    )
    return kit.card(face, ARMY_BACK, kit.MINI)


@cache
def ability_card(ability: str) -> Component:
    face = (
        Patch(_FRAME, "#fbf3de", "#efd9b0"),
        *_heading(ability, RED),
        Dot((0, 3), 27, GOLD),
        Icon(_ABILITY_ICONS[ability], (0, 3), 21, INK),
        Text(f"+1 {ABILITIES[ability].capitalize()}", (0, -17), (38, 11), 9.5, RED, "bold"),
        Text("once in each of your turns", (0, -25.5), (38, 6), 3.6, INK),
    )
    return kit.card(face, ABILITY_BACK, kit.MINI)
