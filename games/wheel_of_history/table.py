"""Wheel of History on the table: what is in view, and what a hand touches for each move."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Piece, Pose, Vec2, Vec3, rectangle
from tabletop.rules import Ask, Gesture, Options, Reading, Settling, Setup, Supply, Table

from . import components, places, sheet
from .asking import SETTLING, numbers_in
from .building import Build, ChooseAbility
from .buying import Buy, Upkeep
from .describing import describe
from .draft import Draft, Keep
from .echoes import ChooseEffect
from .faces import LINE, line_at, line_centre
from .inventory import inventory
from .layout import card_id, lay_out, racked, table_cards, towers
from .state import Wheel
from .trade import ChoosePartner, HandOver, MakeOffer, offer_of
from .war import Attack, Commit, Strike

_SEATS_IN_EASY_SIGHT = 3
_VERBS: dict[type[Ask[Wheel]], str] = {
    Attack: "attack",
    Commit: "commit",
    Upkeep: "drop",
    Keep: "keep",
    Draft: "draft",
    MakeOffer: "give card",
    HandOver: "give card",
}
"""What it means to touch a card, for each question at which it means one thing."""


class WheelTable(Table[Wheel]):
    def lay_out(self, state: Wheel) -> list[Piece]:
        return lay_out(state)

    def inventory(self, state: Wheel, setup: Setup[Options]) -> Iterator[Supply]:
        return inventory(state, setup.legacy)

    def focus(self, state: Wheel) -> list[Vec3]:
        """Everything, but for small print that a person has to touch, and the draft."""
        people = [realm.name for realm in state.realms if not realm.is_bot]
        if (writing := state.blank or state.blank_echo) and writing.author in people:
            return places.corners(places.DESK.position[0] - 50, -125, places.EAST + 15, 125)
        if state.buyer is not None and not (state.war or state.offer):
            realm = state.realms[state.buyer]
            east, y, _ = places.slot(state, state.buyer, max(6, len(realm.row))).position
            if realm.name in people and y > 0 and len(state.realms) > _SEATS_IN_EASY_SIGHT:
                return places.corners(places.WEST, y - 100, east, y + 100)
        if state.phase == "draft":
            cards = [places.spread(state, index) for index in range(len(state.spread))]
            return [
                card.point(corner) for card in cards for corner in places.corners(-40, -50, 40, 50)
            ]
        return []

    def hand(self, state: Wheel, seat: int) -> list[str]:
        return [] if seat in state.veiled else [card_id(card) for card in racked(state, seat)]

    def describe(self, state: Wheel, piece: str, point: Vec3) -> str:
        return describe(state, piece, point)

    def gesture(self, state: Wheel, ask: Ask[Wheel], move: str) -> Gesture | None:
        verb, _, rest = move.partition(" ")
        match verb, numbers_in(move):
            case "name", _:
                return None
            case "found", _:
                return Gesture("blanks", is_button=True)
            case "write", _:
                top = places.SHEET.moved(z=sheet.THICKNESS)
                return _touching("sheet", top, *sheet.cells()[rest])
            case (("give" | "ask"), []):
                offer = offer_of(state)
                return _on_goods(state, offer.by if verb == "give" else offer.to, rest)
            case "trade", [seat]:
                top = places.treasury(state, seat).moved(z=components.MAT)
                return _touching(f"treasury {seat}", top, (-31, 37), (70, 20), is_button=True)
            case _, [card, line]:
                centre = line_centre(state.cards[card].level, line - 1)
                return _touching(card_id(card), _top(state, card), centre, LINE)
            case _, [card] if card in (hand := racked(state, ask.seat)):
                return _on_rack(state, ask.seat, hand, card)
            case _, [card]:
                return _touching(card_id(card), _top(state, card), (0, 0), kit.POKER)
        return None

    def attempts(self, state: Wheel, ask: Ask[Wheel], piece: str, point: Vec3) -> Iterator[str]:
        kind, numbers = piece.split()[0], numbers_in(piece)
        if piece == "sheet" and isinstance(ask, ChooseAbility | ChooseEffect):
            x, y, _ = places.SHEET.inverse().point(point)
            if cell := sheet.cell_at(x, y):
                yield f"write {cell}"
        elif kind == "treasury" and isinstance(ask, ChoosePartner):
            yield f"trade {numbers[0]}"
        elif kind == "card" and state.owner(card := numbers[0]) is not None:
            if isinstance(ask, Buy | Strike):
                y = point[1] - _top(state, card).position[1]
                if (line := line_at(state.cards[card], y)) is not None:
                    yield f"{'use' if isinstance(ask, Buy) else 'strike'} {card} line {line + 1}"
            elif verb := "upgrade" if isinstance(ask, Build) else _VERBS.get(type(ask)):
                yield f"{verb} {card}"

    def settling(self, state: Wheel) -> Settling:
        return SETTLING

    def check(self, state: Wheel, reading: Reading) -> None:
        for card in table_cards(state):
            kit.check_lies(reading, card.id, card.pose)
        for seat, realm in enumerate(state.realms):
            for at, count in towers(state, seat):
                what = f"{realm.name}'s tower of monuments"
                kit.check_stack(reading, what, at, components.MONUMENT, count)


def _top(state: Wheel, card: int) -> Pose:
    """The upper face of a card in a row or in the draft."""
    if (seat := state.owner(card)) is None:
        return places.spread(state, state.spread.index(card)).moved(z=kit.CARD_THICKNESS)
    realm = state.realms[seat]
    index = (realm.keepers + realm.row).index(card)
    return places.slot(state, seat, index).moved(z=kit.CARD_THICKNESS)


def _touching(piece: str, top: Pose, centre: Vec2, size: Vec2, is_button: bool = False) -> Gesture:
    area = top.area(rectangle(centre, size))
    # To one side, so that the window's mark hides no words.
    spot = top.point((centre[0] + size[0] / 2 - 4, centre[1], 0))
    return Gesture(piece, spot=spot, area=area, is_button=is_button)


def _on_goods(state: Wheel, seat: int, good: str) -> Gesture:
    if good == "card":
        ledge = places.rack(state, seat).moved(z=7)
        return _touching(f"rack {seat}", ledge, (0, 42), (places.RACK_WIDTH, 96), is_button=True)
    top, centre = (
        places.treasury(state, seat).moved(z=components.MAT),
        (-40, components.STORES[good]),
    )
    return _touching(f"treasury {seat}", top, centre, (84, 32), is_button=True)


def _on_rack(state: Wheel, seat: int, hand: list[int], card: int) -> Gesture:
    """By its western edge, which the next card leaves in sight."""
    pose = places.rack(state, seat) @ kit.on_rack(places.RACK_WIDTH, len(hand))[hand.index(card)]
    return Gesture(card_id(card), spot=pose.point((-29, 10, 0)))
