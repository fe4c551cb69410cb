"""Where everything stands on the table."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import structs

from tabletop import kit
from tabletop.model import Piece, Pose, Vec3

from . import rosters
from .chart import PLANETS, Chart
from .combat import targets
from .components import (
    ATTACK_DIE,
    EVADE_DIE,
    FLAG,
    FLAG_ON_STAND,
    FLAG_STAND,
    IN_SIGHTS,
    MARKER_HEIGHTS,
    PICKED,
    THICKNESS,
    TRAY,
    beam,
    marker,
    token,
)
from .forces import ADJECTIVES, KIND_OF, KINDS, SEATS, SIDE_OF
from .movement import destinations
from .places import CELL_OF, GRID, SURFACE, level_of, members
from .state import Skyward
from .tiles import GROUND_HEIGHT, SPACE_HEIGHT, STARFIELDS, ground_tile, space_tile

ASIDE = 4.5
"""Passengers stand this far north of their ship's centre, so that its numbers still show."""

ROSTERS = (Pose.at(-329, 200, 0), Pose.at(329, 200, 0))
ATTACK_TRAY, EVADE_TRAY = Pose.at(-287, -214, 0), Pose.at(287, -214, 0)

_FLAG_SITE = 23.1  # north of a planet's centre, where three of its tiles meet

UNIT_IDS = tuple(
    f"{side} {kind.name} {n + 1}"
    for side in ADJECTIVES
    for kind in KINDS
    for n in range(kind.count)
)
MARKER_IDS = tuple(f"marker of {name}" for name in UNIT_IDS)
TILE_IDS = tuple(f"tile {name}" for name in GRID.names)


def floor(chart: Chart, cell: int) -> float:
    return GROUND_HEIGHT if cell in chart.planet_at else SPACE_HEIGHT


@lru_cache(maxsize=1024)
def token_pose(place: int) -> Pose:
    level = level_of(place)
    under = GROUND_HEIGHT if level == SURFACE else SPACE_HEIGHT + MARKER_HEIGHTS[level]
    return GRID.pose(CELL_OF[place], under + THICKNESS / 2)


def top_of_stack(state: Skyward, unit: int) -> Vec3:
    facts = state.units[unit]
    riders = len(facts.passengers)
    return token_pose(facts.place).point((0, ASIDE * bool(riders), THICKNESS * (riders + 0.5)))


def pieces(state: Skyward) -> list[Piece]:
    halos = _halos(state)
    return [
        *_tiles(state),
        *_furniture(state.chart, tuple(state.owners)),
        *(piece for seat in range(len(SEATS)) for piece in _forces(state, seat, halos)),
        *kit.thrown("attack die", state.attack_dice, ATTACK_TRAY, ATTACK_DIE),
        *kit.thrown("evade die", state.evade_dice, EVADE_TRAY, EVADE_DIE),
        *_shot(state),
    ]


def _forces(state: Skyward, seat: int, halos: dict[int, str]) -> Iterator[Piece]:
    def laid(unit: int, at: Pose, mobility: Literal["loose", "held"] = "loose") -> Piece:
        look = token(KIND_OF[unit], seat, state.units[unit].damage, halos.get(unit))
        return Piece(UNIT_IDS[unit], look, at, mobility)

    for unit in state.on_map(seat):
        facts = state.units[unit]
        at, level = token_pose(facts.place), level_of(facts.place)
        if level != SURFACE:
            under = at.moved(z=-(THICKNESS + MARKER_HEIGHTS[level]) / 2)
            yield Piece(MARKER_IDS[unit], marker(level), under)
        yield laid(unit, at)
        for height, passenger in enumerate(facts.passengers, 1):
            yield laid(passenger, at.moved(0, ASIDE, height * THICKNESS))

    heights = dict.fromkeys(KINDS, rosters.THICKNESS + THICKNESS / 2)
    lost = (unit for unit in state.losses if SIDE_OF[unit] == seat)
    for unit in (*reversed(state.waiting(seat)), *lost):
        kind = KIND_OF[unit]
        yield laid(unit, ROSTERS[seat].moved(*rosters.bay(kind), heights[kind]), "held")
        heights[kind] += THICKNESS


def _tiles(state: Skyward) -> list[Piece]:
    tiles = list(plain_tiles(state.chart))
    if state.is_choosing_place and state.active is not None:
        lamps: dict[int, tuple[int, ...]] = {}
        for place in members(destinations(state, state.active) & state.chart.space):
            lamps[CELL_OF[place]] = (*lamps.get(CELL_OF[place], ()), level_of(place))
        for cell, levels in lamps.items():
            lit = space_tile(_starfield(cell), levels)
            tiles[cell] = structs.replace(tiles[cell], component=lit)
    return tiles


def _starfield(cell: int) -> int:
    return hash((cell, 0)) % STARFIELDS


@lru_cache(maxsize=4)
def plain_tiles(chart: Chart) -> tuple[Piece, ...]:
    looks = {cell: space_tile(_starfield(cell)) for cell in chart.space_hexes}
    for planet, cells in enumerate(chart.hexes):
        looks |= {cell: ground_tile(planet, index) for index, cell in enumerate(cells)}
    return tuple(Piece(TILE_IDS[c], looks[c], GRID.pose(c), "fixed") for c in GRID.cells)


@lru_cache(maxsize=8)
def _furniture(chart: Chart, owners: tuple[int, ...]) -> tuple[Piece, ...]:
    found = [
        Piece("attack tray", TRAY, ATTACK_TRAY, "fixed"),
        Piece("evade tray", TRAY, EVADE_TRAY, "fixed"),
        *(Piece(f"roster {n}", rosters.roster(n), at, "fixed") for n, at in enumerate(ROSTERS)),
    ]
    for planet in PLANETS:
        site = GRID.pose(chart.hexes[planet][0], GROUND_HEIGHT).moved(y=_FLAG_SITE)
        shown = site @ FLAG_ON_STAND @ Pose().turned(180 * owners[planet], "y")
        found.append(Piece(f"stand {planet}", FLAG_STAND, site, "held"))
        found.append(Piece(f"flag {planet}", FLAG, shown, "held"))
    return tuple(found)


def _halos(state: Skyward) -> dict[int, str]:
    """The colours round the active unit, and round whatever it can fire on or is firing on."""
    if state.active is None:
        return {}
    if state.target is not None:
        return {state.active: PICKED, state.target: IN_SIGHTS}
    in_range = targets(state, state.active) if state.round else []
    return {state.active: PICKED} | dict.fromkeys(in_range, IN_SIGHTS)


def _shot(state: Skyward) -> Iterator[Piece]:
    if state.active is not None and state.target is not None:
        gun, aim = (token_pose(state.units[unit].place) for unit in (state.active, state.target))
        yield Piece("beam", beam((gun.inverse() @ aim).position), gun, "held")
