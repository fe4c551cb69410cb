"""The colours and icons that all the components share."""

import zlib

from tabletop.model import Span, icon
from tabletop.rules import Seat

from ..rules.sheet import Ability

SEATS = (
    Seat("Red", "#b4391a", "circle"),
    Seat("Blue", "#2a4673", "square"),
    Seat("Yellow", "#cf9612", "triangle"),
    Seat("Green", "#4e9450", "diamond"),
    Seat("Purple", "#9260b5", "hexagon"),
    Seat("Teal", "#3abbbd", "star"),
)

PRINT, RED_PEN = "#241b14", "#d0180f"
_PENS = ("#4d1f6e", "#1c3f9a", "#1f2230", "#14503a", "#16307a", "#0f4c66", "#5a2d12")
_PEN_SALT = 29  # gives the seats' own names a pen each
PAPER, PARCHMENT, GILT, NIGHT = "#fdfaf0", "#f1e2bd", "#e6c777", "#22303f"
FOOD, GOLD, STONE = "#3f7d20", "#c07f00", "#3d3654"

LEVEL_COLOURS = {1: "#5c7f35", 2: "#a5642a", 3: "#27708c", 4: "#9c2f35", 5: "#57358a"}
SKETCHES = {
    1: ("hut", "camping-tent", "wood-cabin", "well"),
    2: ("village", "huts-village", "water-mill", "windmill"),
    3: ("medieval-gate", "castle", "stone-bridge", "lighthouse", "coliseum", "pagoda"),
    4: ("elven-castle", "indian-palace", "capitol", "byzantin-temple"),
    5: ("imperial-crown", "laurel-crown", "eagle-emblem"),
}
ECHO_COLOURS = {
    "red": "#c0302a",
    "green": "#2e8540",
    "yellow": "#b98500",
    "blue": "#2468bd",
    "purple": "#7d3cab",
}
DESIGN_ICONS = {
    "farm": "barn",
    "mine": "gold-mine",
    "market": "shop",
    "caravan": "camel",
    "granary": "granary",
    "fort": "hill-fort",
    "shrine": "shinto-shrine",
    "grove": "holy-oak",
    "port": "trireme",
    "academy": "greek-temple",
    "temple": "mayan-pyramid",
    "old kingdom": "egyptian-temple",
}
EFFECT_ICONS = {
    "famine": "desert-skull",
    "peace": "peace-dove",
    "crusade": "templar-shield",
    "harvest": "sickle",
    "mild winter": "snowflake-2",
    "blight": "dead-wood",
    "gold rush": "mine-wagon",
    "tithe": "pay-money",
    "alms": "receive-money",
    "migration": "footsteps",
    "renaissance": "vitruvian-man",
    "dark age": "candle-skull",
    "golden age": "sun",
    "earthquake": "earth-crack",
    "dynasty": "crown",
}
_GOODS = {
    "food": ("wheat", FOOD),
    "gold": ("two-coins", GOLD),
    "cards": ("card-draw", "#7a3030"),
    "monuments": ("ionic-column", STONE),
    "war": ("crossed-swords", "#a32018"),
    "trade": ("shaking-hands", "#8a5a22"),
}


def pen_of(author: str) -> str:
    """Everyone writes in the same ink from game to game."""
    return _PENS[zlib.crc32(author.encode(), _PEN_SALT) % len(_PENS)]


def symbol(good: str) -> Span:
    name, colour = _GOODS[good]
    return Span(icon(name), colour)


def wording(ability: Ability) -> tuple[str | Span, ...]:
    """An ability as it is written on cards: words where it fits them, and icons."""
    if ability.deed:
        effect: tuple[str | Span, ...] = (f"{ability.deed.title()} ", symbol(ability.deed))
    elif ability.echo:
        colour = ECHO_COLOURS[ability.echo[0]] if len(ability.echo) == 1 else None
        effect = (Span(ability.effect(), colour),)
    else:
        good = next(g for g in ("food", "gold", "cards", "monuments") if getattr(ability, g))
        effect = (f"{getattr(ability, good)} ", symbol(good))
        if not ability.price:
            return ("+", *effect, " " + ability.effect().partition(" ")[2])
    if ability.uses > 1:
        effect += (f" \u00d7{ability.uses}",)
    return (f"{ability.price} ", symbol(ability.currency), " \u2192 ", *effect)
