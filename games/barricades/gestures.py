"""What a hand touches to make each move, and what it might mean by touching a thing."""

from collections.abc import Iterator
from statistics import fmean

from tabletop.model import Pose, Vec3, rectangle
from tabletop.rules import Ask, Gesture

from . import plan
from .actions import actions_on_offer
from .army import Breach, Shot
from .building import Building, FitShape, columns_of, put
from .items import COBBLES, ITEMS, kinds_of, without
from .layout import ARMY_PIECES, BOARD, SHAPE, cube_id, doomed_id, item_id, pawn_id
from .state import IN_SUPPLY, Rising, unslot
from .streets import AWAY, PLACES, STREETS, UNITS, nearest_walls, unit_name
from .walls import WIDTH, Columns, fits, positions, tallest


def gesture(state: Rising, ask: Ask[Rising], move: str) -> Gesture | None:
    if isinstance(ask, Building):
        columns = columns_of(move)
        if isinstance(ask, FitShape):
            return _fitting(state, ask.wall, columns)
        return _piling(state, ask.wall, columns[0]) if columns else None
    if isinstance(ask, Breach):
        column = int(move[-1]) - 1
        if column in tallest(state.wall(ask.wall)):
            return Gesture(doomed_id(column))
        return Gesture(cube_id(state.top_cube(ask.wall, column)))
    if isinstance(ask, Shot):
        return Gesture(pawn_id(int(move[-1]) - 1), is_button=True)
    return _in_a_turn(state, move)


def _fitting(state: Rising, wall: int, columns: Columns) -> Gesture:
    kind, heights = ITEMS[state.used[-1]], state.wall(wall)
    stance = fits(heights, kind).get(columns) or next(
        stance for stance, left in positions(kind) if stance.columns(left) == columns
    )
    level = stance.resting_level(heights, columns[0]) + fmean(z for _, z in stance.cells)
    facing = Pose().turned(-90 * stance.quarters, "y").turned(180 * stance.is_mirrored)
    to = plan.on_wall(wall, fmean(columns), level + 0.5) @ facing
    return Gesture(SHAPE, to, to.position)


def _piling(state: Rising, wall: int, column: int) -> Gesture:
    to = plan.on_wall(wall, column, state.wall(wall)[column] + 0.5)
    return Gesture(cube_id(state.cubes.index(IN_SUPPLY)), to)


def _in_a_turn(state: Rising, move: str) -> Gesture | None:
    here, hand = state.rebel.place, state.rebel.hand
    match move.split():
        case ["move", name]:
            place = PLACES.index(name)
            return Gesture(BOARD, spot=plan.signpost(place), area=plan.outline(place))
        case ["loot", shop]:
            return Gesture(item_id(state.shops[PLACES.index(shop)]))
        case ["take" | "build", kind, *_] if kind in kinds_of(state.ground[here]):
            return Gesture(item_id(state.ground[here][-1]))  # one menu for the whole pile
        case ["drop" | "build", kind, *_]:
            return Gesture(item_id(without(hand, kind)[0]))
        case ["fight", foe, street, _]:
            return Gesture(unit_name(STREETS.index(street.upper()), UNITS.index(foe)))
        case ["flag", name] if not actions_on_offer(state):  # sooner, a slip would waste actions
            wall = PLACES.index(name)
            heights = state.wall(wall)
            top = plan.on_wall(wall, WIDTH // 2, max(heights))
            area = top.area(rectangle((0, 0), (plan.STREET_WIDTH, plan.CUBE)))
            return Gesture(BOARD, spot=top.position, area=area, is_button=True)
    return None


def attempts(state: Rising, ask: Ask[Rising], piece: str, point: Vec3) -> Iterator[str]:
    if isinstance(ask, FitShape):
        yield from (put(stance.columns(left)) for stance, left in positions(ITEMS[state.used[-1]]))
    elif isinstance(ask, Building):
        yield from (put((column,)) for column in range(WIDTH))
    elif isinstance(ask, Breach):
        if (spot := cube_spot(state, piece)) and spot[0] == ask.wall:
            yield f"lose {spot[1] + 1}"
    elif isinstance(ask, Shot):
        yield from (f"wound {n + 1}" for n in range(len(state.rebels)) if piece == pawn_id(n))
    else:
        yield from _attempts_in_a_turn(state, piece, point)


def _attempts_in_a_turn(state: Rising, piece: str, point: Vec3) -> Iterator[str]:
    here = state.rebel.place
    usable = kinds_of(state.ground[here] + state.rebel.hand)
    for place, card in state.shops.items():
        if piece == item_id(card):
            yield f"loot {PLACES[place]}"
            return
    if (found := ARMY_PIECES.get(piece)) and state.streets[found[0]].army[found[1]] != AWAY:
        kind = next((kind for kind in usable if kind in COBBLES), next(iter(COBBLES)))
        yield f"fight {piece.lower()} {kind}"
    elif piece in map(item_id, state.ground[here]):
        yield f"build {ITEMS[state.ground[here][-1]]} {PLACES[nearest_walls(here)[0]]}"
    elif not cube_spot(state, piece) and (spot := plan.place_at(point)) is not None:
        yield f"move {PLACES[spot]}"


def cube_spot(state: Rising, piece: str) -> tuple[int, int, int] | None:
    """The wall, column and level of a piece that is a cube in a barricade."""
    kind, _, number = piece.partition(" ")
    if kind == "cube" and state.cubes[int(number)] != IN_SUPPLY:
        return unslot(state.cubes[int(number)])
    return None
