"""What physics has to confirm of every stack: its hex, marker, height and passengers."""

import math

from tabletop import kit
from tabletop.model import Pose
from tabletop.rules import CheckFailed, Reading

from .components import MARKER_HEIGHTS, THICKNESS
from .forces import SEATS, called
from .layout import ASIDE, MARKER_IDS, TILE_IDS, UNIT_IDS, floor, token_pose
from .places import GRID, LEVEL_NAMES, SURFACE, level_of
from .state import Skyward

_TOLERANCE = 1.5  # mm


def check(state: Skyward, reading: Reading) -> None:
    if not reading.at_rest:
        raise CheckFailed("The pieces did not come to rest.")
    for seat in range(len(SEATS)):
        for unit in state.on_map(seat):
            _check_poses(state, reading, unit)
            facts = state.units[unit]
            pieces = [MARKER_IDS[unit]] * (level_of(facts.place) != SURFACE)
            pieces += [UNIT_IDS[each] for each in (unit, *facts.passengers)]
            if any(len(reading.track(piece)) > 1 for piece in pieces):
                _probe(state, reading, unit, pieces)
    kit.check_dice(reading, "attack die", state.attack_dice)
    kit.check_dice(reading, "evade die", state.evade_dice)


def _check_poses(state: Skyward, reading: Reading, unit: int) -> None:
    facts, cell = state.units[unit], state.cell(unit)
    level, tile = level_of(facts.place), floor(state.chart, cell)
    x, y, z = reading.pose(UNIT_IDS[unit]).position
    if math.dist((x, y), GRID.centre(cell)) > _TOLERANCE:
        raise CheckFailed(f"The {called(unit)} is not on {GRID.names[cell]}.")
    if abs(z - token_pose(facts.place).position[2]) > _TOLERANCE:
        height = z - THICKNESS / 2 - tile
        raise CheckFailed(
            f"The {called(unit)} stands {height:.0f} mm up, which is not {LEVEL_NAMES[level]}."
        )
    if level != SURFACE:
        *under, middle = reading.pose(MARKER_IDS[unit]).position
        colour = min(MARKER_HEIGHTS, key=lambda n: abs(MARKER_HEIGHTS[n] / 2 + tile - middle))
        if colour != level or math.dist(under, (x, y)) > _TOLERANCE:
            raise CheckFailed(f"The {called(unit)} is not on a {LEVEL_NAMES[level]} marker.")
    for height, passenger in enumerate(facts.passengers, 1):
        kit.check_lies(reading, UNIT_IDS[passenger], Pose.at(x, y + ASIDE, z + height * THICKNESS))


def _probe(state: Skyward, reading: Reading, unit: int, pieces: list[str]) -> None:
    """A stack that has just been disturbed is felt over, and counted by a ray from above."""
    facts = state.units[unit]
    for below, piece in zip([TILE_IDS[state.cell(unit)], *pieces], pieces, strict=False):
        if len(reading.track(piece)) > 1 and reading.supports(piece) != {below}:
            raise CheckFailed(f"{piece} does not rest on {below}.")
    deck = token_pose(facts.place).moved(1, ASIDE, THICKNESS / 2)
    what = f"The passengers of the {called(unit)}"
    kit.check_stack(reading, what, deck, THICKNESS, len(facts.passengers))
