"""The pieces for a state, with what physics has to confirm of each."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec import structs

from tabletop import kit
from tabletop.model import Piece, Pose
from tabletop.rules import CheckFailed, Laid, Reading

from ..rules.board import GRID, WALL, cell_at, in_words, is_body, is_plank, lane_of
from ..rules.keys import BOARD, Figure, tile_key
from ..rules.paths import spare_height
from ..rules.state import PilesOfTheDead, Survivor
from . import board, faces, models, places
from .descriptions import (
    of_cards,
    of_cell_or,
    of_scavenge_die,
    of_shelter,
    of_supplies,
    of_survivor,
)
from .models import AMMO_TOKEN
from .places import AMMO_HEIGHT, SHELTER, SURFACE, TILE_HEIGHT, on_mat, on_stack, top_of

_TRAY = kit.dice_tray("#4a1f1c")
_ASTRAY = 3.0  # mm from the middle of a cell


def pieces(state: PilesOfTheDead) -> Iterator[Laid]:
    mat = places.depot(state.lanes)
    about = of_cell_or(state)
    yield Laid(BOARD, board.board(), Pose(), "fixed", about_point=about)
    yield Laid(
        "shelter", board.shelter(), SHELTER, "fixed", about_point=of_cell_or(state, of_shelter)
    )
    yield Laid("depot", board.depot(), mat, "fixed", about_point=about)
    yield Laid("dice tray", _TRAY, on_mat(mat, places.DICE), "fixed", about_point=about)
    crate = on_mat(mat, places.SUPPLIES)
    yield Laid("supplies", models.CRATE, crate, "fixed", about_point=of_cell_or(state, of_supplies))
    night = board.NIGHTS.pose(state.night, mat.moved(z=SURFACE + 2))
    yield Laid("night", models.MOON, night, about_point=about)
    yield from _cards(state, mat)
    yield from _dice(state, on_mat(mat, places.DICE))
    yield from _tiles(state)
    yield from _supplies(state, crate.moved(z=models.CRATE_FLOOR))
    for survivor in state.survivors:
        yield from _survivor(state, survivor)
    yield from _warnings(state)


def _cards(state: PilesOfTheDead, mat: Pose) -> Iterator[Laid]:
    about = of_cell_or(state, of_cards)
    left = sum(state.tonight())
    for n in range(left):
        pose = on_mat(mat, places.DECK).moved(0.6 * n, -0.6 * n, (n + 0.5) * kit.CARD_THICKNESS)
        look = kit.card(faces.CARD_BACK, faces.CARD_BACK)
        yield Laid(f"card {n + 1}", look, pose, "held", about_point=about)
    for n, card in enumerate(state.drawn):
        pose = on_mat(mat, places.DISCARD).moved(z=(n + 0.5) * kit.CARD_THICKNESS)
        look = kit.card(faces.card_face(card), faces.CARD_BACK)
        yield Laid(f"card {left + len(state.drawn) - n}", look, pose, "held", about_point=about)


def _dice(state: PilesOfTheDead, tray: Pose) -> Iterator[Laid]:
    """The kind that is not in use lies beside the tray."""
    for y, name, look, is_in_use, about in (
        (16, "die", kit.die(), state.is_night, of_cell_or(state)),
        (
            -16,
            "scavenge die",
            models.SCAVENGE_DIE,
            not state.is_night,
            of_cell_or(state, of_scavenge_die),
        ),
    ):
        if is_in_use and state.dice.faces:
            for die, face in zip(
                kit.thrown(name, state.dice, tray, look), state.dice.faces, strict=True
            ):
                yield structs.replace(Laid.of(die, check=kit.shows(face)), about_point=about)
        else:
            yield Laid(f"{name} 0", look, tray.moved(76, y, 8), about_point=about)


@lru_cache(maxsize=2048)
def _tile(tile: int, cell: int, level: int, bodies_below: int) -> Laid:
    """Each lies a little askew, and is set down anew when one beneath it is turned over."""
    skew = (abs(tile) * 7 + bodies_below * 3) % 9 - 4
    pose = on_stack(cell, level).moved(z=TILE_HEIGHT / 2)
    check = partial(_check_tile, cell, level, is_body(tile))
    if is_plank(tile):
        return Laid(tile_key(tile), models.wall_tile(level + 1), pose.turned(skew / 3), check=check)
    pose = pose.turned(180 * is_body(tile), "y").turned(0.8 * skew)
    return Laid(tile_key(tile), models.zombie_tile(level + 1, is_body(tile)), pose, check=check)


def _check_tile(cell: int, level: int, is_face_down: bool, reading: Reading, tile: Piece) -> None:
    pose = reading.pose(tile.id)
    x, y, z = pose.position
    if math.dist((x, y), GRID.pose(cell).position[:2]) > _ASTRAY:
        raise CheckFailed(f"{tile.id} is not squarely in {in_words(cell)}.")
    if (found := math.floor((z - SURFACE) / TILE_HEIGHT)) != level:
        raise CheckFailed(f"{tile.id} is at level {found} of {in_words(cell)}, not {level}.")
    if pose.direction((0, 0, -1 if is_face_down else 1))[2] < 0.95:
        raise CheckFailed(f"{tile.id} shows the wrong face in {in_words(cell)}.")


def _tiles(state: PilesOfTheDead) -> Iterator[Laid]:
    about = {False: of_cell_or(state), True: of_cell_or(state, of_supplies)}
    for cell, stack in enumerate(state.stacks):
        bodies = 0
        for level, tile in enumerate(stack):
            via: tuple[Pose, ...] = ()
            walk = state.trails.get(tile)
            if walk and len(set(map(lane_of, walk))) > 1:
                above = 1 + max(len(state.stacks[passed]) for passed in walk)
                via = tuple(on_stack(passed, above) for passed in walk[1:])
            laid = _tile(tile, cell, level, bodies)
            yield structs.replace(laid, via=via, about_point=about[is_plank(tile)])
            bodies += is_body(tile)


def _supplies(state: PilesOfTheDead, floor: Pose) -> Iterator[Laid]:
    about = of_cell_or(state, of_supplies)
    for n, tile in enumerate(state.supplies.planks):
        level, pose = places.spare_tile(floor, n)
        yield Laid(tile_key(tile), models.wall_tile(level + 1), pose, about_point=about)
    for n in range(state.supplies.ammo):
        yield Laid(f"ammo {n + 1}", AMMO_TOKEN, places.spare_ammo(floor, n), about_point=about)


def _survivor(state: PilesOfTheDead, survivor: Survivor) -> Iterator[Laid]:
    look = models.figure(survivor.number, survivor.is_armed)
    figure = partial(Laid, Figure(survivor.number), look, about=partial(of_survivor, survivor))
    pose = on_mat(SHELTER, places.bed_centre(survivor.number)).moved(-6, 4)
    if survivor.cell is not None:
        yield figure(pose := top_of(state, survivor.cell), check=kit.lies())
    elif state.working == survivor.number:
        yield figure(pose := places.at_work(survivor.job))
    elif survivor.job:
        yield figure(pose.moved(-6, -3, 12).turned(110, "y"), "held")
    else:
        yield figure(pose)
    if survivor.is_armed:
        about = of_cell_or(state)
        at_foot = pose.moved(10, 3, 2 + AMMO_HEIGHT / 2)
        yield Laid(f"{survivor.name}'s ammo", AMMO_TOKEN, at_foot, "held", about_point=about)
    if survivor.plank is not None:
        about = of_cell_or(state, of_supplies)
        at_side = pose.moved(-13, 5, 19).turned(90, "x").turned(68)
        yield Laid(tile_key(survivor.plank), models.wall_tile(), at_side, "held", about_point=about)


def _warnings(state: PilesOfTheDead) -> Iterator[Laid]:
    climbable = [] if state.outcome else state.climbable()
    for lane in range(state.lanes):
        if lane in climbable or spare_height(state.stacks, lane) <= 0:
            sign = models.warning(lane in climbable)
            pose = top_of(state, cell_at(lane, WALL)).moved(-11, 11, 1)
            yield Laid(f"warning {lane + 1}", sign, pose, "held", about_point=of_cell_or(state))
