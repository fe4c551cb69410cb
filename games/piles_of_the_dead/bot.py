"""Rules of thumb for the bots. A worth of 1 is a zombie shot in the open street."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, shortlist

from .asking import LANES
from .attacks import Victim, within_bite
from .cards import deck_for, nights_for, zombies_in
from .day import LOAD, Clear, Job, Reinforce, Stand, idle, open_lanes, top_bodies
from .defence import Aim
from .horde import Steer
from .outlook import Outlook, gain
from .state import NUMBERS, PilesOfTheDead
from .street import CELLS, FOOT, GRID, WALL, cell_at, lane_of, living, rank_of

_CLOSE = 0.5
_LOOT, _NEEDED_LOOT = 2.4, 8.0
_BUILDING = 1.7
_SAVED_AMMO = 1.2  # for each player, which only a night's first gun may dip into


def rate_moves(
    state: PilesOfTheDead, ask: Ask[PilesOfTheDead], moves: Sequence[str]
) -> list[float]:
    """Search is left only those that come close to the best."""
    return shortlist(_worths(state, ask, moves), _CLOSE)


def _worths(state: PilesOfTheDead, ask: Ask[PilesOfTheDead], moves: Sequence[str]) -> list[float]:
    places = [move.rpartition(" ")[2] for move in moves]
    match ask:
        case Job():
            jobs = _job_worths(state)
            return [jobs.get(move.partition(" ")[0], -1) for move in moves]
        case Reinforce():
            return [gain(state, LANES[place]) for place in places]
        case Clear():
            return [_nuisance(state, CELLS[place]) if place in CELLS else -1 for place in places]
        case Stand():
            return [rank_of(CELLS[place]) for place in places]
        case Steer():
            return [-_menace(state, CELLS[p]) if p in CELLS else -math.inf for p in places]
        case Victim():
            return [-state.survivor(NUMBERS[word]).is_armed for word in places]
    outlook = Outlook(state)
    if isinstance(ask, Aim):
        return [outlook.kill_worth(CELLS[place]) for place in places]
    return [outlook.order_worth(*move.split()) for move in moves]


def _guards_wanted(state: PilesOfTheDead, is_last_day: bool) -> int:
    if is_last_day:
        return min(len(state.survivors), round(1.15 * state.lanes))
    coming = zombies_in(deck_for(state.night, state.difficulty), state.players)
    return max(1, round(0.44 * state.players * (coming / state.players) ** 0.8))


def _job_worths(state: PilesOfTheDead) -> dict[str, float]:
    """Work comes first, so that the guards can use what is found."""
    is_last_day = state.night == nights_for(state.difficulty)
    wanted, ammo = _guards_wanted(state, is_last_day), state.supplies.ammo
    if len(idle(state)) + len(state.guards()) <= wanted:
        has_gun = any(each.is_armed for each in state.survivors)
        is_thrifty = has_gun and not is_last_day and ammo <= _SAVED_AMMO * state.players
        return {"guard": 1, "arm": 0 if is_thrifty else 2}
    gains = [gain(state, lane, n) for lane in open_lanes(state) for n in range(LOAD)]
    tiles = min(LOAD, len(state.supplies.planks))
    return {
        "scavenge": _NEEDED_LOOT if ammo < wanted else _LOOT,
        "reinforce": _BUILDING * sum(sorted(gains, reverse=True)[:tiles]),
        "clear": sum(sorted(_nuisance(state, cell) for cell in top_bodies(state))[-LOAD:]),
    }


def _nuisance(state: PilesOfTheDead, cell: int) -> float:
    """Of the top body of a cell."""
    rank = rank_of(cell)
    if rank in (WALL, FOOT):
        return gain(state, lane_of(cell)) / (1 if rank == FOOT else 2)
    return len(state.stacks[cell]) / 4 * (rank == FOOT + 1)


def _menace(state: PilesOfTheDead, cell: int) -> float:
    """Of a zombie that stops in a cell."""
    lane, rank = GRID.coordinates[cell]
    if rank <= WALL:
        return 10 if within_bite(state, cell) else 5
    crowd = sum(len(living(state.stacks[cell_at(lane, FOOT + row)])) for row in range(3))
    return crowd / 2 + gain(state, lane) - (rank - FOOT) / 4
