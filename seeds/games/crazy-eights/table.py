"""The pieces for a state. Millimetres: x is east, y north and z up from the table top."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Component, Icon, Piece, Pose, Vec3
from tabletop.rules import Ask, Gesture, Seat, Setup, Supply, Table, counted

from .cards import PACK, SUITS, UNSEEN, is_wild, name_of
from .faces import BACK, INKS, PAPER, component
from .rules import Eights, EightsOptions

SEATS = (
    Seat("Red", "#b5392f", "circle"),
    Seat("Blue", "#2f6f9f", "square"),
    Seat("Yellow", "#e0b030", "triangle"),
    Seat("White", "#f1ece0", "diamond"),
)
LIFT = kit.CARD_THICKNESS
IN_SIGHT = (-25, 12, LIFT / 2)  # a point of a card that the next in its fan does not cover
CLOTH = kit.board((560, 420), (), 1, "#27543f")
STOCK, PILE, CALLED = Pose.at(-45, 0, 1), Pose.at(45, 0, 1), Pose.at(105, 0, 3)
SOUTH, WEST = Pose.at(0, -145, 1), Pose.at(-215, 0, 1).turned(-90)
NORTH, EAST = Pose.at(0, 145, 1).turned(180), Pose.at(215, 0, 1).turned(90)
PLACES = {2: (SOUTH, NORTH), 3: (SOUTH, WEST, EAST), 4: (SOUTH, WEST, NORTH, EAST)}


def held(state: Eights, seat: int) -> Iterator[Piece]:
    """A fan. The id of an unseen card tells only of its place."""
    hand = state.hands[seat]
    step = min(4.0, 44 / max(len(hand), 1))
    for place, card in enumerate(hand):
        swing = Pose.at(0, -300, (place + 0.5) * LIFT).turned(step * (len(hand) / 2 - place - 0.5))
        pose = PLACES[len(state.hands)][seat] @ swing @ Pose.at(0, 300, 0)
        name = f"hand {seat} {place}" if card == UNSEEN else f"card {card}"
        yield Piece(name, component(card), pose, "held")


def on_pile(place: int) -> Pose:
    return PILE.moved(z=(place + 0.5) * LIFT).turned(place * 7 % 17 - 8)


def suit_marker(suit: str) -> Component:
    return kit.token(36, 4, PAPER, (Icon(suit, (0, 0), 26, INKS[suit]),))


def seat_marker(seat: int) -> Component:
    return kit.token(26, 4, "#4a3320", (SEATS[seat].badge((0, 0), 18),))


class EightsTable(Table[Eights]):
    def lay_out(self, state: Eights) -> list[Piece]:
        pieces = [Piece("cloth", CLOTH, Pose(), "fixed")]
        if count := len(state.stock):
            stock = kit.deck(count, BACK)
            pieces.append(Piece("stock", stock, STOCK.moved(z=count * LIFT / 2), "fixed"))
        for place, card in enumerate(state.pile):
            pieces.append(Piece(f"card {card}", component(card), on_pile(place), "held"))
        if state.pile and is_wild(state.pile[-1]):
            pieces.append(Piece("called", suit_marker(state.suit), CALLED, "fixed"))
        for seat, place_at_table in enumerate(PLACES[len(state.hands)]):
            marker = place_at_table @ Pose.at(0, 64, 2)
            pieces += [
                Piece(f"seat {seat}", seat_marker(seat), marker, "fixed"),
                *held(state, seat),
            ]
        return pieces

    def hand(self, state: Eights, seat: int) -> list[str]:
        return [piece.id for piece in held(state, seat)]

    def gesture(self, state: Eights, ask: Ask[Eights], move: str) -> Gesture | None:
        verb, _, card = move.partition(" ")
        if verb == "play":
            name = f"card {card}"
            pose = next(piece.pose for piece in held(state, ask.seat) if piece.id == name)
            return Gesture(name, spot=pose.point(IN_SIGHT))
        return Gesture("stock", is_button=True) if verb == "draw" else None

    def attempts(self, state: Eights, ask: Ask[Eights], piece: str, point: Vec3) -> list[str]:
        card = piece.removeprefix("card ")
        return [f"play {card}"] if card in state.hands[ask.seat] else []

    def describe(self, state: Eights, piece: str, point: Vec3) -> str:
        kind, _, card = piece.partition(" ")
        if kind == "stock":
            return f"The stock: {counted(len(state.stock), 'card')}"
        return f"The {name_of(card)}" if kind == "card" else ""

    def inventory(self, state: Eights, setup: Setup[EightsOptions]) -> Iterator[Supply]:
        for card in PACK:
            yield Supply(name_of(card), component(card), group="Pack")
        for suit in SUITS.values():
            yield Supply(suit, suit_marker(suit), group="Suit markers")
