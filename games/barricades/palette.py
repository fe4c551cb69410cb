"""The game's colours, and its seats."""

from tabletop.rules import Seat

SEATS = (
    Seat("Red", "#d6342c", "circle"),
    Seat("Gold", "#f0b323", "triangle"),
    Seat("Green", "#2f9e5b", "square"),
    Seat("Violet", "#a55fd0", "diamond"),
)

INK, PAPER, PARCHMENT = "#2a211c", "#f7efdc", "#dcc9a0"
RED, NAVY, GOLD = "#a8261f", "#1f3560", "#d9ae4e"
WOOD, SLATE = "#c98f4a", "#566273"
