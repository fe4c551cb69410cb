"""The cells of the board, and the stacks of tiles on them.

Lanes count from 0 here, and from 1 in every word that a player reads.
"""

from functools import cache

from tabletop.rules import Squares

MOST_LANES = 7
YARD, POST, WALL, FOOT, FAR_END = 0, 1, 2, 3, 8
"""Ranks, from near to far. The street's row 1 is at the FOOT of the wall."""

GRID = Squares(MOST_LANES, FAR_END + 1, pitch=40, middle=(0, -12, 2))

Stack = list[int]
"""Tiles, from the bottom up. A zombie is its number, and its body is minus that."""

FIRST_PLANK = 1000
"""Wall tiles, or planks, are numbered from here."""

_RANKS = ("yard", "post", "wall", *(f"r{row}" for row in range(1, 7)))
NAMES = tuple(f"{lane + 1}{_RANKS[rank]}" for lane, rank in GRID.coordinates)
CELLS = {name: cell for cell, name in enumerate(NAMES)}


def cell_at(lane: int, rank: int) -> int:
    return rank * MOST_LANES + lane


def lane_of(cell: int) -> int:
    return cell % MOST_LANES


def rank_of(cell: int) -> int:
    return cell // MOST_LANES


@cache
def in_words(cell: int) -> str:
    lane, rank = GRID.coordinates[cell]
    return f"{rank_in_words(rank)} of lane {lane + 1}"


def rank_in_words(rank: int) -> str:
    return f"row {rank - WALL}" if rank > WALL else f"the {_RANKS[rank]}"


def is_plank(tile: int) -> bool:
    return tile >= FIRST_PLANK


def is_living(tile: int) -> bool:
    return 0 < tile < FIRST_PLANK


def is_body(tile: int) -> bool:
    return tile < 0


def living(stack: Stack) -> list[int]:
    return [tile for tile in stack if 0 < tile < FIRST_PLANK]


def bodies_in(stack: Stack) -> int:
    return sum(tile < 0 for tile in stack)


def is_topped_by_body(stack: Stack) -> bool:
    return bool(stack) and stack[-1] < 0


def level_to_enter(stack: Stack) -> int:
    """The fewest tiles that a zombie needs beneath it to get onto a stack (R6, G8)."""
    return len(stack) - 1 - is_topped_by_body(stack)
