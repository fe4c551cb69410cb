"""The words under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import counted, listed

from . import plan
from .building import can_build
from .gestures import cube_spot
from .items import ITEMS, title
from .layout import ARMY_PIECES, MARKER, item_id, pawn_id
from .orders import WORDING, card_name, streets_of, unit_of
from .state import GOAL, Rising
from .streets import AWAY, nearest_walls, place_name, wall_name
from .walls import layers, spelt


def describe(state: Rising, piece: str, point: Vec3) -> str:
    if spot := cube_spot(state, piece):
        return _barricade(state, spot[0])
    if piece.startswith("plaque"):
        return _barricade(state, int(piece.removeprefix("plaque")))
    if piece.startswith("cube"):
        return f"The supply: {counted(state.supply, 'cube')}"
    if piece in ARMY_PIECES:
        return _army_piece(state, piece)
    if piece == "army deck":
        names = (card_name(card, state.extras).title() for card in state.deck)
        return f"Still to come, in any order: {', '.join(names)}"
    if piece == MARKER:
        return f"Uprising: {state.track} of {GOAL}"
    for seat, rebel in enumerate(state.rebels):
        if piece == pawn_id(seat):
            return f"{rebel.name} at {place_name(rebel.place)}: {state.about(seat)}"
    if piece.startswith("item"):
        return _item(state, piece)
    place = plan.place_at(point)
    return "" if place is None else place_name(place).capitalize()


def _barricade(state: Rising, wall: int) -> str:
    complete = counted(layers(state.wall(wall)), "complete layer")
    return f"T{wall_name(wall)[1:]}: {spelt(state.wall(wall))} ({complete})"


def _army_piece(state: Rising, piece: str) -> str:
    street, unit = ARMY_PIECES[piece]
    cards = [c for c in state.coming_cards() if street in streets_of(c, state.extras)]
    orders = counted(sum(unit_of(card) == unit for card in cards), "card")
    if state.streets[street].army[unit] == AWAY:
        return f"{piece} has yet to arrive. {orders} in the deck."
    return f"{piece}: {WORDING[unit]} {orders} in the deck."


def _item(state: Rising, piece: str) -> str:
    for place, card in state.shops.items():
        if piece == item_id(card):
            under = state.buried[place]
            return f"Shops at {place_name(place)}: a {title(ITEMS[card])}, and {under} under it"
    for place, cards in enumerate(state.ground):
        if piece in map(item_id, cards):
            return f"Lying at {place_name(place)}: {listed(title(ITEMS[c]) for c in cards)}"
    for kind in (ITEMS[card] for card in state.rebel.hand if piece == item_id(card)):
        if not any(can_build(state, kind, wall) for wall in nearest_walls(state.rebel.place)):
            return f"The {title(kind)} does not fit on your nearest barricade (G5)"
    return ""
