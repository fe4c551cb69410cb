"""The pieces for a state. Millimetres: x is east, y north and z up from the table top."""

from collections.abc import Iterator
from functools import cache

from tabletop import kit
from tabletop.model import Component, Icon, Label, Patch, Piece, Pose, rectangle
from tabletop.rules import Ask, Gesture, Reading, Seat, Setup, Supply, Table

from .rules import GOODS, Market, MarketOptions, card_for

SEATS = (
    Seat("Red", "#b5392f", "circle"),
    Seat("Blue", "#2f6f9f", "square"),
    Seat("Yellow", "#e0b030", "triangle"),
    Seat("White", "#f1ece0", "diamond"),
)
BACK = kit.card_back("#35533f", "basket", kit.MINI)
LIFT = kit.CARD_THICKNESS


@cache
def card(name: str) -> Component:
    good = GOODS[name]
    front = (
        Patch(rectangle((0, 0), (41, 60), 2), "#f6eedb"),
        Label(str(good.points), (-15, 24), 11, good.colour),
        Icon(good.icon, (0, 2), 32, good.colour),
        Label(name.capitalize(), (0, -22), 8, "#33291f", "title"),
    )
    return kit.card(front, BACK, kit.MINI)


def stall_pose(stall: int) -> Pose:
    return Pose.at(52 * stall - 44, 75, LIFT / 2)


class MarketTable(Table[Market]):
    def lay_out(self, state: Market) -> list[Piece]:
        pieces = []
        if count := len(state.deck):
            deck = kit.deck(count, BACK, size=kit.MINI)
            pieces.append(Piece("deck", deck, Pose.at(-112, 75, count * LIFT / 2), "fixed"))
        for stall, number in enumerate(state.stalls):
            if number is not None:
                pieces.append(Piece(f"card {number}", card(state.cards[number]), stall_pose(stall)))
        for seat, basket in enumerate(state.baskets):
            x, y = -215 + 225 * (seat % 2), -5 - 72 * (seat // 2)
            marker = kit.token(24, 5, "#4a3320", (SEATS[seat].badge((0, 0), 16),))
            pieces.append(Piece(f"marker {seat}", marker, Pose.at(x, y, 2.5)))
            for place, number in enumerate(sorted(basket)):
                fanned = Pose.at(x + 40 + 12 * place, y, (place + 0.5) * LIFT)
                pieces.append(Piece(f"card {number}", card(state.cards[number]), fanned, "held"))
        return pieces

    def gesture(self, state: Market, ask: Ask[Market], move: str) -> Gesture:
        return Gesture(f"card {card_for(state, move)}")

    def check(self, state: Market, reading: Reading) -> None:
        for stall, number in enumerate(state.stalls):
            if number is not None:
                kit.check_lies(reading, f"card {number}", stall_pose(stall))

    def inventory(self, state: Market, setup: Setup[MarketOptions]) -> Iterator[Supply]:
        for good in GOODS.values():
            yield Supply(good.name, card(good.name), good.copies, "Goods")
