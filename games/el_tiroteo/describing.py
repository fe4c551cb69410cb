"""The words under the pointer."""

from tabletop.model import Vec3
from tabletop.rules import counted

from . import places
from .cards import BUILDINGS, EVENTS, ITEMS, kind_of, title
from .goods import GOODS, WORTH, amount, worded
from .land import CELLS, LAND, NAMES, TERRAIN, TOWN
from .layout import figure_id
from .palette import SEATS
from .people import ENEMIES, plural
from .shootout import BOUNTY
from .state import Tiroteo

_FIXTURES = {
    "station": "Station: buy an item or claim a building on the train, or deal to an empty space",
    "trading-post": "Trading Post: sell resources for VP, once a turn",
    "general-store": "General Store: buy one of the three items below it",
    "jail": "Jail: a killer who does not pay misses 2 turns here, and cannot be shot",
    "wall": f"A Lawman's poster gives {BOUNTY} more VP for a kill, in this game or a later one",
    "locomotive": "If the train is empty at the end of a round, everyone drinks",
}


def describe(state: Tiroteo, piece: str, point: Vec3) -> str:
    match piece.split():
        case ["well"] | ["water", "well", *_]:
            return f"The well holds {state.well} water"
        case ["deck"]:
            return f"The train deck: {counted(len(state.deck) + len(state.under), 'card')}"
        case ["card", card]:
            return _card(state, card)
        case ["figure", _]:
            everyone = range(len(state.figures))
            return _figure(state, next(n for n in everyone if figure_id(state, n) == piece))
        case ["hit" | "shot" | "ring", who, *_]:
            return _figure(state, int(who))
        case ["chip", colour]:
            player = state.players[[seat.name for seat in SEATS].index(colour)]
            return f"{player.name} has {player.vp} VP"
        case ["house" | "sticker", kind] if stuck := state.built(kind):
            built = f"built by {stuck.builder} in game {stuck.game}"
            return f"{stuck.name[0].upper()}{stuck.name[1:]}, {built}. {BUILDINGS[kind].text}"
        case ["poster", card]:
            return f"Wanted: {_card(state, card)}"
        case ["grave", number]:
            grave = state.graves[int(number)]
            return f"{grave.character.name} {grave.fate} in game {grave.game}"
        case [good, "of", seat, _]:
            return _carried(state, int(seat), GOODS.index(good))
        case [good, cell, _] if good in GOODS:
            return _region(state, CELLS[cell])
        case ["map"] if (under := LAND.under(point)) is not None:
            return _region(state, under)
        case ["town", "plan"] if (lot := places.lot_at(point)) in state.free_lots():
            return f"Lot {lot + 1}: build here with a building card and its wood"
    return _FIXTURES.get(piece, "")


def _carried(state: Tiroteo, seat: int, kind: int) -> str:
    figure = state.figures[seat]
    held = amount(figure.goods[kind], GOODS[kind])
    return f"{held}, worth ${WORTH[kind]} each. The load is {figure.load} of {figure.strength}"


def _region(state: Tiroteo, cell: int) -> str:
    if cell == TOWN:
        return "El Tiroteo: stop here for two actions on the town plan"
    return f"{TERRAIN[cell]} {NAMES[cell]}: {worded(state.regions[cell])}"


def _figure(state: Tiroteo, who: int) -> str:
    figure = state.figures[who]
    enemies = " and ".join(map(plural, ENEMIES[figure.faction]))
    return (
        f"{state.called(who)}, {figure.character.calling}, enemy of {enemies}. "
        f"Dies of {counted(figure.life, 'more hit')}. {figure.weapon_name.title()}, "
        f"range {figure.weapon.range}, {counted(figure.shots, 'shot')}"
    )


def _card(state: Tiroteo, card: str) -> str:
    if (who := state.playing(card)) is not None:
        return _figure(state, who)
    if card in state.cast:
        return f"{state.cast[card].name}, {state.cast[card].calling}"
    kind = kind_of(card)
    return f"{title(card)}: {(EVENTS.get(kind) or ITEMS.get(kind) or BUILDINGS[kind]).text}"
