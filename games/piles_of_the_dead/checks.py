"""What physics has to confirm: each stack's height, order and faces, the guards and the dice."""

import math

from tabletop import kit
from tabletop.rules import CheckFailed, Reading

from .layout import die_name, tile_id
from .places import SURFACE, TILE_HEIGHT, top_of
from .state import PilesOfTheDead
from .street import GRID, in_words, is_body, lane_of

_ASTRAY = 3.0  # mm from the middle of a cell
_CORNER = 12.0  # mm east and south of that, where a ray meets tiles and misses a figure's base


def check_table(state: PilesOfTheDead, reading: Reading) -> None:
    for cell, stack in enumerate(state.stacks):
        if lane_of(cell) < state.lanes:
            corner = GRID.pose(cell).moved(_CORNER, -_CORNER)
            kit.check_stack(reading, in_words(cell).capitalize(), corner, TILE_HEIGHT, len(stack))
            _check_tiles(reading, cell, stack)
    for cell, guard in state.guards().items():
        kit.check_lies(reading, guard.name, top_of(state, cell))
    kit.check_dice(reading, die_name(state), state.dice)


def _check_tiles(reading: Reading, cell: int, stack: list[int]) -> None:
    middle = GRID.pose(cell).position[:2]
    for level, tile in enumerate(stack):
        name = tile_id(tile)
        pose = reading.pose(name)
        x, y, z = pose.position
        if math.dist((x, y), middle) > _ASTRAY:
            raise CheckFailed(f"{name} is not squarely in {in_words(cell)}.")
        if (found := math.floor((z - SURFACE) / TILE_HEIGHT)) != level:
            raise CheckFailed(f"{name} is at level {found} of {in_words(cell)}, not {level}.")
        if pose.direction((0, 0, -1 if is_body(tile) else 1))[2] < 0.95:
            raise CheckFailed(f"{name} shows the wrong face in {in_words(cell)}.")
