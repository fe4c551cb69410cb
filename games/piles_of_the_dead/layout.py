"""The pieces for a state."""

from collections.abc import Iterator
from functools import cache, lru_cache

from tabletop import kit
from tabletop.model import Icon, Piece, Pose
from tabletop.rules import Dice

from . import artwork, components, places
from .cards import deck_for
from .components import AMMO_HEIGHT, AMMO_TOKEN, CRATE_FLOOR, SCAVENGE_DIE, wall_tile
from .palette import BONE, NIGHT
from .places import SHELTER, SURFACE, TILE_HEIGHT, depot, on_mat, on_stack, top_of
from .state import SURVIVORS, PilesOfTheDead, Survivor
from .street import WALL, cell_at, is_body, is_plank, lane_of
from .walking import spare_height

MOON = kit.token(15, 4, BONE, (Icon("moon", (0, 0), 11, NIGHT),))
_PILE, _PILES = 5, 6
"""The height of a stack of supplies, and how many of them have room."""


def tile_id(tile: int) -> str:
    return f"wall tile {tile % 1000 + 1}" if is_plank(tile) else f"zombie {abs(tile)}"


def die_name(state: PilesOfTheDead) -> str:
    """Of the kind that is in the tray."""
    return "die" if state.is_night else "scavenge die"


def lay_out(state: PilesOfTheDead) -> list[Piece]:
    return [
        *_furniture(state.lanes),
        Piece(
            "night", MOON, artwork.NIGHTS.pose(state.night, depot(state.lanes).moved(z=SURFACE + 2))
        ),
        *_cards(state),
        *_dice(state),
        *_tiles(state),
        *_supplies(state),
        *(piece for survivor in state.survivors for piece in _survivor(state, survivor)),
        *_warnings(state),
    ]


@cache
def _furniture(lanes: int) -> tuple[Piece, ...]:
    return (
        Piece("board", artwork.board(), Pose(), "fixed"),
        Piece("shelter", artwork.shelter(), SHELTER, "fixed"),
        Piece("depot", artwork.depot(), depot(lanes), "fixed"),
        Piece("dice tray", kit.dice_tray("#4a1f1c"), on_mat(depot(lanes), places.DICE), "fixed"),
        Piece("supplies", components.CRATE, on_mat(depot(lanes), places.SUPPLIES), "fixed"),
    )


def _cards(state: PilesOfTheDead) -> Iterator[Piece]:
    deck, discard = (on_mat(depot(state.lanes), spot) for spot in (places.DECK, places.DISCARD))
    left = sum(state.deck if state.is_night else deck_for(state.night, state.difficulty))
    for n in range(left):
        pose = deck.moved(0.6 * n, -0.6 * n, (n + 0.5) * kit.CARD_THICKNESS)
        yield Piece(f"card {n + 1}", kit.card(artwork.CARD_BACK, artwork.CARD_BACK), pose, "held")
    for n, card in enumerate(state.drawn):
        pose = discard.moved(z=(n + 0.5) * kit.CARD_THICKNESS)
        look = kit.card(artwork.card_face(card), artwork.CARD_BACK)
        yield Piece(f"card {left + len(state.drawn) - n}", look, pose, "held")


def _dice(state: PilesOfTheDead) -> Iterator[Piece]:
    tray = on_mat(depot(state.lanes), places.DICE)
    for y, name, look in ((16, "die", kit.die()), (-16, "scavenge die", SCAVENGE_DIE)):
        dice = state.dice if name == die_name(state) else Dice()
        aside = Piece(f"{name} 0", look, tray.moved(76, y, 8))
        yield from kit.thrown(name, dice, tray, look) or [aside]


@lru_cache(maxsize=2048)
def _tile(tile: int, cell: int, level: int, bodies_below: int) -> Piece:
    """Each lies a little askew, and is set down anew when one beneath it is turned over."""
    skew = (abs(tile) * 7 + bodies_below * 3) % 9 - 4
    pose = on_stack(cell, level).moved(z=TILE_HEIGHT / 2)
    if is_plank(tile):
        return Piece(tile_id(tile), wall_tile(level + 1), pose.turned(skew / 3))
    pose = pose.turned(180 * is_body(tile), "y").turned(0.8 * skew)
    return Piece(tile_id(tile), components.zombie_tile(level + 1, is_body(tile)), pose)


def _tiles(state: PilesOfTheDead) -> Iterator[Piece]:
    for cell, stack in enumerate(state.stacks):
        bodies = 0
        for level, tile in enumerate(stack):
            piece = _tile(tile, cell, level, bodies)
            bodies += is_body(tile)
            walk = state.trails.get(tile, ())
            if len(set(map(lane_of, walk))) > 1:
                above = 1 + max(len(state.stacks[passed]) for passed in walk)
                via = tuple(on_stack(passed, above) for passed in walk[1:])
                piece = Piece(piece.id, piece.component, piece.pose, via=via)
            yield piece


def _supplies(state: PilesOfTheDead) -> Iterator[Piece]:
    floor = on_mat(depot(state.lanes), places.SUPPLIES).moved(z=CRATE_FLOOR)
    for n, tile in enumerate(state.supplies.planks):
        layer, pile = divmod(n // _PILE, _PILES)
        level = _PILE * layer + n % _PILE
        pose = floor.moved(37 * (pile % 3) - 50, 22 - 44 * (pile // 3), TILE_HEIGHT * (level + 0.5))
        yield Piece(tile_id(tile), wall_tile(level + 1), pose)
    for n in range(state.supplies.ammo):
        level, pile = divmod(n, 2 * _PILES)
        pose = floor.moved(49 + 13 * (pile % 2), 36 - 14 * (pile // 2), AMMO_HEIGHT * (level + 0.5))
        yield Piece(f"ammo {n + 1}", AMMO_TOKEN, pose)


def _survivor(state: PilesOfTheDead, survivor: Survivor) -> Iterator[Piece]:
    name, look = SURVIVORS[survivor.number], components.figure(survivor.number, survivor.is_armed)
    pose = on_mat(SHELTER, places.bed_centre(survivor.number)).moved(-6, 4)
    if survivor.cell is not None:
        pose = top_of(state, survivor.cell)
    elif state.working == survivor.number:
        pose = places.at_work(survivor.job)
    elif survivor.job:
        yield Piece(name, look, pose.moved(-6, -3, 12).turned(110, "y"), "held")
        return
    yield Piece(name, look, pose)
    if survivor.is_armed:
        yield Piece(f"{name}'s ammo", AMMO_TOKEN, pose.moved(10, 3, 2 + AMMO_HEIGHT / 2), "held")
    if survivor.plank is not None:
        at_the_side = pose.moved(-13, 5, 19).turned(90, "x").turned(68)
        yield Piece(tile_id(survivor.plank), wall_tile(), at_the_side, "held")


def _warnings(state: PilesOfTheDead) -> Iterator[Piece]:
    climbable = [] if state.outcome else state.climbable()
    for lane in range(state.lanes):
        if lane in climbable or spare_height(state.stacks, lane) <= 0:
            pose = top_of(state, cell_at(lane, WALL)).moved(-11, 11, 1)
            yield Piece(f"warning {lane + 1}", components.warning(lane in climbable), pose, "held")
