"""Rules of thumb for the bots. A worth of 1 is a zombie shot in the open street."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from tabletop.rules import Ask, shortlist

from .rules.attacks import PickVictim, within_bite
from .rules.board import FOOT, GRID, POST, WALL, bodies_in, cell_at, lane_of, living, rank_of
from .rules.components import PILE, deck_for, nights_for, zombies_in
from .rules.day import (
    LOAD,
    Clear,
    Job,
    RaiseWall,
    StopClearing,
    TakeBody,
    TakeStation,
    idle,
    open_lanes,
    top_bodies,
)
from .rules.defence import (
    Aim,
    Defend,
    Fetch,
    FetchInPlace,
    LaneOrder,
    Order,
    Place,
    odds,
    ready,
    targets,
)
from .rules.paths import forecast, lane_climbed, spare_height
from .rules.questions import SurvivorMove
from .rules.state import PilesOfTheDead, Survivor
from .rules.walking import SteerTo

_CLOSE = 0.5
_LOOT, _NEEDED_LOOT = 2.4, 8.0
_BUILDING = 1.7
_LURE = 3.0  # for a pile fewer
_FEWEST_GUARDS = 0.8  # of those wanted
_SAVED_AMMO = 1.2  # for each player, which only a night's first gun may dip into
_INTRUDER, _CLIMBER, _CLAWER = 9.0, 2.3, 1.8
_BITE, _BITE_OF_A_GUNNER = 0.45, 2.3
_FETCHING, _MAKING_WAY, _STAYING = 0.3, 0.6, 0.05
_DECAY = 0.73


def rate_moves(
    state: PilesOfTheDead, ask: Ask[PilesOfTheDead], moves: Sequence[str]
) -> list[float]:
    """Search is left only those that come close to the best."""
    return shortlist(_worths(state, ask, moves), _CLOSE)


def _worths(state: PilesOfTheDead, ask: Ask[PilesOfTheDead], moves: Sequence[str]) -> list[float]:
    parsed = [ask.parse(move) for move in moves]
    match ask:
        case Job():
            jobs = _job_worths(state)
            return [jobs.get(move.job, -1) for move in parsed]
        case Aim():
            outlook = Outlook(state)
            return [outlook.kill_worth(move.cell) for move in parsed]
        case Order():
            return list(map(Outlook(state).order_worth, parsed))
    return [_worth(state, ask, move) for move in parsed]


def _worth(state: PilesOfTheDead, ask: Ask[PilesOfTheDead], move: object) -> float:
    match move:
        case RaiseWall(lane):
            return gain(state, lane)
        case TakeBody(cell):
            assert isinstance(ask, Clear)
            return _nuisance(state, cell, 0, ask.left)
        case StopClearing():
            return -1
        case TakeStation(cell):
            return rank_of(cell)
        case SteerTo(cell):
            return -_menace(state, cell)
        case PickVictim(who):
            return -state.survivor(who).is_armed
    return -math.inf


def _guards_wanted(state: PilesOfTheDead, is_last_day: bool) -> int:
    if is_last_day:
        return min(len(state.survivors), round(1.15 * state.lanes))
    coming = zombies_in(state.tonight(), state.players)
    return max(1, round(0.44 * state.players * (coming / state.players) ** 0.8))


def _job_worths(state: PilesOfTheDead) -> dict[str, float]:
    """Work comes first, so that the guards can use what is found."""
    is_last_day = state.night == nights_for(state.difficulty)
    wanted = _guards_wanted(state, is_last_day)
    ammo = state.supplies.ammo
    clearing = _clearing(state)
    if (available := len(idle(state)) + len(state.guards())) <= wanted:
        has_gun = any(each.is_armed for each in state.survivors)
        is_thrifty = has_gun and not is_last_day and ammo <= _SAVED_AMMO * state.players
        can_spare = available > max(2, _FEWEST_GUARDS * wanted)
        is_urgent = can_spare and clearing > 0.9 * _LURE * min(2, state.players)
        return {"guard": 1, "arm": 0 if is_thrifty else 2, "clear": 3 if is_urgent else -1}
    gains = [gain(state, lane, n) for lane in open_lanes(state) for n in range(LOAD)]
    tiles = min(LOAD, len(state.supplies.planks))
    return {
        "scavenge": _NEEDED_LOOT if ammo < wanted else _LOOT,
        "reinforce": _BUILDING * sum(sorted(gains, reverse=True)[:tiles]),
        "clear": clearing,
    }


def _clearing(state: PilesOfTheDead) -> float:
    """The worth of one job, which takes the worst body each time."""
    taken = dict.fromkeys(top_bodies(state), 0)
    worth = 0.0
    for left in range(LOAD if taken else 0, 0, -1):
        nuisance, cell = max((_nuisance(state, c, n, left), c) for c, n in taken.items())
        taken[cell] += 1
        worth += nuisance
    return worth


def _nuisance(state: PilesOfTheDead, cell: int, taken: int, left: int) -> float:
    """Of a cell's top body, once some are taken, to a job that can still take `left`."""
    rank, bodies = rank_of(cell), bodies_in(state.stacks[cell]) - taken
    if bodies <= 0:
        return 0
    excess = bodies - PILE + 1
    worth = _LURE / excess / (1 if excess <= left else 2) if excess > 0 else 0
    if rank in (WALL, FOOT):
        return worth + gain(state, lane_of(cell), taken) / (1 if rank == FOOT else 2)
    return worth + bodies / 4 * (rank == FOOT + 1)


def _menace(state: PilesOfTheDead, cell: int) -> float:
    """Of a zombie that stops in a cell."""
    lane, rank = GRID.coordinates[cell]
    if rank <= WALL:
        return 10 if within_bite(state, cell) else 5
    crowd = sum(len(living(state.stacks[cell_at(lane, FOOT + row)])) for row in range(3))
    return crowd / 2 + gain(state, lane) - (rank - FOOT) / 4


def gain(state: PilesOfTheDead, lane: int, added: int = 0) -> float:
    """The worth of one tile more on a lane's wall, or one fewer at its foot."""
    spare = spare_height(state.stacks, lane) + added
    return 0.8 * (_DECAY**spare if spare >= 0 else 1 - spare / 4)


class Outlook:
    """What the zombies will do next turn if none is killed, and so what each order is worth."""

    def __init__(self, state: PilesOfTheDead) -> None:
        self._state = state
        zombies = state.zombies()
        self._targets = cache(partial(targets, list(dict(zombies))))
        self._has_gun = any(each.is_armed for each in state.survivors)
        self._climbers: dict[int, int] = {}
        """The lane of each."""
        self._biters: dict[int, set[int]] = defaultdict(set)
        """By cell, the zombies that will come beside it."""
        for tile, walk in forecast(state.stacks, state.lanes, state.guards(), zombies):
            if (lane := lane_climbed(walk)) is not None:
                self._climbers[tile] = lane
            for cell in (cell for cell in walk if rank_of(cell) <= WALL):
                for beside in GRID.neighbours[cell]:
                    self._biters[beside].add(tile)

    def kill_worth(self, cell: int) -> float:
        if rank_of(cell) <= WALL:
            return _INTRUDER
        worth = 1 + _CLIMBER * (self._victim(cell) in self._climbers)
        return worth + (_CLAWER + gain(self._state, lane_of(cell))) * (rank_of(cell) == FOOT)

    def order_worth(self, order: SurvivorMove) -> float:
        defender = self._state.survivor(order.who)
        assert defender.cell is not None
        cell = order.cell if isinstance(order, LaneOrder) else defender.cell
        worth = _STAYING * (cell == defender.cell) - _risk(defender) * len(self._biters[cell])
        if self._has_gun and not defender.is_armed:
            worth += _MAKING_WAY * (self._needs_gun(defender.cell) - self._needs_gun(cell))
        lane = lane_of(cell)
        if isinstance(order, Defend):
            return worth + self._defence_worth(defender, lane)
        if isinstance(order, Place):
            is_timely = lane in self._climbers.values()
            return worth + 2 * gain(self._state, lane) + _CLIMBER * is_timely
        return worth + _FETCHING * isinstance(order, Fetch | FetchInPlace)

    def _victim(self, cell: int) -> int:
        return living(self._state.stacks[cell])[-1]

    def _needs_gun(self, cell: int) -> bool:
        """Whether it is a post from which only a gun reaches any zombie."""
        if rank_of(cell) != POST:
            return False
        by_hand, by_gun = (self._targets(lane_of(cell), gun)[0] for gun in (False, True))
        return bool(by_gun) and not by_hand

    def _defence_worth(self, defender: Survivor, lane: int) -> float:
        cells, need = self._targets(lane, defender.is_armed)
        if not cells:
            return -2 * _STAYING
        cell = max(cells, key=self.kill_worth)
        relief = _risk(defender) * (self._victim(cell) in self._biters[cell_at(lane, POST)])
        # The unarmed go first, since a gun has more lanes to choose from.
        return odds(need) * (self.kill_worth(cell) + relief) + (not defender.is_armed)


def _risk(defender: Survivor) -> float:
    return _BITE_OF_A_GUNNER if defender.is_armed else _BITE


def evaluate(state: PilesOfTheDead, ask: Ask[PilesOfTheDead]) -> list[float]:
    """A logistic model, fitted to the greedy bot's games. A pile counts as two zombies."""
    nights = range(state.night + state.is_night, nights_for(state.difficulty) + 1)
    decks = [state.deck, *(deck_for(night, state.difficulty) for night in nights)]
    lured = len(state.piles_of_bodies()) * bool(nights)
    ranks = [rank_of(cell) for cell, _ in state.zombies()]
    strength = (
        1.11 * len(state.survivors)
        + 0.67 * sum(each.is_armed for each in state.survivors)
        + 0.41 * state.supplies.ammo * bool(nights)
        + 0.16 * min(len(state.supplies.planks), 3 * state.players)
        + 0.36 * len(idle(state))
        + 0.02 * len(ready(state)) * state.is_night
        - 0.15 * sum(zombies_in(deck, state.players) for deck in decks)
        - 0.3 * lured
        - 0.16 * len(ranks)
        - 0.06 * ranks.count(FOOT)
        - 0.17 * sum(rank <= WALL for rank in ranks)
    )
    weakness = sum(gain(state, lane) for lane in range(state.lanes)) / state.lanes
    log_odds = strength / state.players - 1.19 * weakness - 0.96
    return [1 / (1 + math.exp(-log_odds))] * state.players
