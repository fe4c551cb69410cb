"""The pieces that are always to hand."""

from functools import cache

from msgspec import structs

from tabletop import kit
from tabletop.layouts import shapes
from tabletop.layouts.accessories import bag, counter
from tabletop.layouts.descriptions import Art, Description
from tabletop.model import Face, Group, Icon, Label, Material, Pose
from tabletop.model.materials import MATERIALS
from tabletop.sandbox import decks
from tabletop.sandbox.things import Thing, item_of

_RED, _BLUE, _YELLOW, _GREEN, _IVORY = "#b5402c", "#2f6f9f", "#e0a93b", "#4f8a52", "#f3ede0"
_BACK = Art(icon="diamonds", paper="#27496d", ink="#e9d9a6")
_SUITS = {"spades": "#1d1a17", "hearts": "#b3261e", "clubs": "#1d1a17", "diamonds": "#b3261e"}
_RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
_DICE = {
    shapes.Die(4): _RED,
    shapes.Die(6): _IVORY,
    shapes.Die(8): _BLUE,
    shapes.Die(10): _GREEN,
    shapes.Die(12, 18): _YELLOW,
    shapes.Die(20, 20): "#5a3d73",
}


@cache
def palette() -> dict[str, Thing]:
    singles = [
        Description(shapes.Box(), "Cube", colour=_RED),
        Description(shapes.Box(75, 25, 15), "Block"),
        Description(shapes.Disc(), "Disc", colour=_BLUE),
        Description(shapes.Sphere(), "Marble"),
        Description(shapes.Tube(), "Bead", colour=_YELLOW),
        Description(shapes.Assembly(kit.pawn(_GREEN)), "Pawn"),
        *(Description(die, f"d{die.sides}", colour=colour) for die, colour in _DICE.items()),
        Description(shapes.Card(), "Card", front=Art(title="Card"), back=_BACK),
        Description(shapes.Tile(), "Tile", front=Art(icon="pine-tree", paper="#cfd9a8")),
        bag("Bag"),
        counter("Counter"),
        Description(shapes.Prism(side=22, height=4), "Hexagon", colour=_GREEN),
        Description(shapes.Polyomino(), "Polyomino"),
        Description(shapes.HollowCube(), "Open cube", colour=_YELLOW),
        Description(shapes.HollowCube(140, 110, 24, 5), "Tray", "hardwood"),
        Description(shapes.Board(300, 300), "Board", colour="#ddd0b0"),
        Description(shapes.Pegboard(3, 3, staggered=False), "Pegboard"),
        Description(shapes.Box(200, 40, 4), "Plank", "pine"),
        Description(shapes.Ramp(), "Ramp"),
        Description(shapes.Chute(), "Chute"),
        Description(shapes.Funnel(), "Funnel"),
        Description(shapes.Tray(columns=3, rows=2), "Wells"),
        Description(shapes.OpenBox(), "Open box"),
        Description(shapes.Board(200, 200, 6, holes=(shapes.Hole(diameter=36),)), "Holed board"),
    ]
    things = [Thing(one.name, (item_of(one),), Pose()) for one in singles]
    things.insert(12, _playing_cards())
    return {thing.id: thing for thing in things}


def made_of(thing: Thing, materials: dict[str, Material]) -> Thing:
    """Where a layout has redefined a material, a new piece follows it."""
    redefined = tuple(each for name, each in materials.items() if name in MATERIALS)
    items = (
        item_of(structs.replace(i.description, redefined=redefined)).facing(i.is_down)
        for i in thing.items
    )
    return structs.replace(thing, items=tuple(items))


def _playing_cards() -> Thing:
    back = kit.card_back("#27496d", "diamonds")
    cards = [
        Description(shapes.Assembly(kit.card(_front(rank, suit), back)), f"{rank} of {suit}")
        for suit in _SUITS
        for rank in _RANKS
    ]
    items = [item_of(card).facing(down=True) for card in cards]
    return decks.restacked(Thing("52 cards", (items[0],), Pose()), items)


def _front(rank: str, suit: str) -> Face:
    """Its index can be read where a column or a fan leaves only a corner in sight."""
    ink, short = _SUITS[suit], rank if rank.isdigit() else rank[0]
    index = (
        Label(short, (-23.5, 35), 12 if len(short) > 1 else 15, ink),
        Icon(suit, (-23.5, 23), 10, ink),
        Icon(suit, (22, 34.5), 13, ink),
    )
    return (*index, Group(index, (0, 0), 180), Icon(suit, (0, 0), 32, ink))
