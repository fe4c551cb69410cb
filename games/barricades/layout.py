"""The pieces for a state. Whatever no rule reads from the table is held, and costs no physics."""

from collections.abc import Iterator
from functools import cache

from tabletop import kit
from tabletop.model import Piece, Pose

from . import board, faces, miniatures, plan
from .houses import terraces
from .items import ITEMS, SHAPES, kinds_of
from .palette import SEATS
from .state import IN_SUPPLY, Rising, unslot
from .streets import AWAY, CANNON, STREETS, UNITS, WALLS, unit_name
from .walls import WIDTH, layers, tallest

BOARD, MARKER, SHAPE = "board", "marker", "shape"
ARMY_PIECES = {
    unit_name(street, unit): (street, unit)
    for street in range(len(STREETS))
    for unit in range(len(UNITS))
}
_LAYER = kit.CARD_THICKNESS + 0.05


def cube_id(cube: int) -> str:
    return f"cube {cube}"


def doomed_id(column: int) -> str:
    return f"doomed {column + 1}"


def item_id(card: int) -> str:
    return f"item {card}"


def pawn_id(seat: int) -> str:
    return f"pawn {SEATS[seat].name}"


def flag_column(state: Rising) -> int:
    """Of the tallest, the nearest to the middle."""
    return min(tallest(state.wall(state.rebel.place)), key=lambda n: abs(n - WIDTH // 2))


def pieces(state: Rising) -> Iterator[Piece]:
    yield Piece(BOARD, board.board(), Pose(), "fixed")
    yield from terraces()
    on_track = plan.TRACK.pose(state.track, plan.SURFACE)
    yield Piece(MARKER, miniatures.MARKER, on_track.moved(z=miniatures.MARKER_HEIGHT / 2))
    yield from (_cube(cube, slot) for cube, slot in enumerate(state.cubes))
    for wall in (wall for wall in WALLS if any(state.wall(wall))):
        plaque = miniatures.plaque(layers(state.wall(wall)))
        yield Piece(f"plaque {wall}", plaque, plan.beside_wall(wall), "held")
    if (site := state.breach_site) is not None:
        for column in tallest(state.wall(site)):
            pose = plan.on_wall(site, column, max(state.wall(site)) - 0.5)
            yield Piece(doomed_id(column), miniatures.DOOMED, pose, "held")
    yield from _rebels(state)
    yield from _army(state)
    yield from _items(state)
    yield from _orders(state)
    if state.building_site is not None and (kind := ITEMS[state.used[-1]]) in SHAPES:
        over_its_card = plan.SURFACE.moved(*plan.USED, 1.5 * plan.CUBE)
        yield Piece(SHAPE, miniatures.shape(kind), over_its_card, "held")


@cache
def _cube(cube: int, slot: int) -> Piece:
    wood = miniatures.CUBE_KINDS[cube % len(miniatures.CUBE_KINDS)]
    if slot == IN_SUPPLY:
        return Piece(cube_id(cube), wood, plan.in_supply(cube), "held")
    wall, column, level = unslot(slot)
    return Piece(cube_id(cube), wood, plan.on_wall(wall, column, level + 0.5))


def _item(card: int, on: Pose, layer: float = 0) -> Piece:
    pose = on.moved(z=(layer + 0.5) * _LAYER)
    return Piece(item_id(card), faces.item_card(ITEMS[card]), pose, "held")


def _rebels(state: Rising) -> Iterator[Piece]:
    for seat, rebel in enumerate(state.rebels):
        pose = plan.pawn_spot(rebel.place, seat)
        if state.is_flag_up and seat == state.seat:
            top = plan.on_wall(rebel.place, flag_column(state), max(state.wall(rebel.place)))
            pose = Pose(top.position)
        yield Piece(pawn_id(seat), miniatures.pawn(seat), pose)

        mat, kinds = plan.mat(seat, len(state.rebels)), kinds_of(rebel.hand)
        yield Piece(f"mat {seat}", board.mat(seat, rebel.name), mat, "held")
        slots = [
            mat.moved(*board.mat_slot(n, len(kinds) + 1), 1 + n // 2 * 3 * (len(kinds) > 3))
            for n in range(len(kinds) + 1)
        ]
        if rebel.ability:
            card = faces.ability_card(rebel.ability)
            yield Piece(f"ability {rebel.ability}", card, slots[0].moved(z=_LAYER / 2), "held")
        for kind, slot in zip(kinds, slots[1:], strict=True):
            for layer, item in enumerate(item for item in rebel.hand if ITEMS[item] == kind):
                yield _item(item, slot.moved(y=-4 * min(layer, 2)), layer)


def _army(state: Rising) -> Iterator[Piece]:
    for street, lane in enumerate(state.streets):
        for unit, depth in enumerate(lane.army):
            if depth == AWAY:
                pose = plan.SURFACE.moved(*plan.barracks(street, unit))
                pose = pose.turned(-50 * (unit <= 1))
            else:
                pose = plan.unit_spot(street, unit, depth)
            name = unit_name(street, unit)
            yield Piece(name, miniatures.army_piece(unit), pose, "held")
            if state.acting == (street, unit):
                yield Piece(f"halo {name}", miniatures.HALO, pose.moved(z=0.9), "held")
                if unit == CANNON and state.is_under_attack:
                    yield Piece(f"smoke {name}", miniatures.smoke(), pose, "held")


def _items(state: Rising) -> Iterator[Piece]:
    for place, cards in enumerate(state.ground):
        for layer, card in enumerate(cards):
            yield _item(card, plan.on_ground(place).turned(-7 * (layer % 3)), layer)
    for place, count in state.buried.items():
        at = plan.shop(place)
        if count:
            pile = kit.deck(count, faces.ITEM_BACK, size=kit.MINI)
            middle = at.moved(1.5, -1.5, count * kit.CARD_THICKNESS / 2)
            yield Piece(f"pile {place}", pile, middle, "held")
        if place in state.shops:
            yield _item(state.shops[place], at, count)
    for layer, card in enumerate(state.used[-2:], max(0, len(state.used) - 2)):
        yield _item(card, plan.SURFACE.moved(*plan.USED).turned(4 * (-1) ** layer), layer)


def _orders(state: Rising) -> Iterator[Piece]:
    count = len(state.coming_cards())
    on_deck = plan.SURFACE.moved(*plan.DECK, count * kit.CARD_THICKNESS / 2)
    if state.deck:
        yield Piece("army deck", kit.deck(count, faces.ARMY_BACK, size=kit.MINI), on_deck, "held")
    for card, at in zip(state.drawn, plan.DRAWN, strict=False):
        pose = plan.SURFACE.moved(*at, _LAYER / 2)
        yield Piece(f"order {card}", faces.army_card(card, state.extras), pose, "held")
