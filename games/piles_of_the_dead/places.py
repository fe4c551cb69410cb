"""Where things lie on the table."""

from tabletop.model import Pose, Vec2

from .day import JOBS
from .state import TEAM, PilesOfTheDead
from .street import GRID, MOST_LANES

TILE, TILE_HEIGHT = 34.0, 6.0
SURFACE = GRID.middle[2]
BOARD_SIZE, MAT_SIZE = (320.0, 420.0), (156.0, 420.0)
JOB_SIZE, BED_SIZE = (146.0, 40.0), (46.0, 37.0)

SHELTER = Pose.at(-244, 0, 0)
DECK, DISCARD, DICE, SUPPLIES = (-36.0, 140.0), (36.0, 140.0), (-18.0, 32.0), (0.0, -121.0)
"""On the depot."""
SUPPLIES_SIZE = (146.0, 100.0)


def depot(lanes: int) -> Pose:
    """Of the mat for cards, dice and supplies, which masks any lanes that are not in play."""
    if lanes == MOST_LANES:
        return Pose.at(-SHELTER.position[0], 0, 0)
    return Pose.at(GRID.centre(lanes)[0] - GRID.pitch / 2 + 1 + MAT_SIZE[0] / 2, 0, SURFACE)


def job_centre(job: str) -> Vec2:
    """On the shelter's mat."""
    return 0, 166 - 43 * JOBS.index(job)


def bed_centre(number: int) -> Vec2:
    seat, place = divmod(number, TEAM)
    return 49 * (place - 1), -66 - 39.5 * seat


def on_mat(mat: Pose, centre: Vec2) -> Pose:
    return mat.moved(*centre, SURFACE)


def at_work(job: str) -> Pose:
    return on_mat(SHELTER, job_centre(job)).moved(x=-54)


def on_stack(cell: int, tiles: int) -> Pose:
    return GRID.pose(cell, TILE_HEIGHT * tiles)


def top_of(state: PilesOfTheDead, cell: int) -> Pose:
    return on_stack(cell, len(state.stacks[cell]))
