"""How the bots see the coming turn, and the team's chances."""

import math
from collections import defaultdict

from tabletop.rules import Ask

from .asking import LANES
from .cards import deck_for, nights_for, zombies_in
from .day import idle
from .defence import STATIONS, infested, odds, ready, targets
from .state import NUMBERS, PilesOfTheDead, Survivor
from .street import FOOT, GRID, POST, WALL, cell_at, lane_of, living, rank_of
from .walking import forecast, lane_climbed, spare_height

_INTRUDER, _CLIMBER, _CLAWER = 9.0, 2.3, 1.8
_BITE, _BITE_OF_A_GUNNER = 0.45, 2.3
_FETCHING, _MAKING_WAY, _STAYING = 0.3, 0.6, 0.05
_DECAY = 0.73


def gain(state: PilesOfTheDead, lane: int, added: int = 0) -> float:
    """The worth of one tile more on a lane's wall, or one fewer at its foot."""
    spare = spare_height(state.stacks, lane) + added
    return 0.8 * (_DECAY**spare if spare >= 0 else 1 - spare / 4)


class Outlook:
    """What the zombies will do next turn if none is killed, and so what each order is worth."""

    def __init__(self, state: PilesOfTheDead) -> None:
        self._state = state
        self._infested = infested(state)
        self._has_gun = any(each.is_armed for each in state.survivors)
        self._climbers: dict[int, int] = {}
        """The lane of each."""
        self._biters: dict[int, set[int]] = defaultdict(set)
        """By cell, the zombies that will come beside it."""
        for tile, walk in forecast(state.stacks, state.lanes, state.guards(), state.zombies()):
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

    def order_worth(self, verb: str, word: str, where: str = "") -> float:
        defender = self._state.survivor(NUMBERS[word])
        assert defender.cell is not None
        cell = cell_at(LANES[where], STATIONS[verb]) if where else defender.cell
        worth = _STAYING * (cell == defender.cell) - _risk(defender) * len(self._biters[cell])
        if self._has_gun and not defender.is_armed:
            worth += _MAKING_WAY * (self._needs_gun(defender.cell) - self._needs_gun(cell))
        lane = lane_of(cell)
        if verb == "defend":
            return worth + self._defence_worth(defender, lane)
        if verb == "place":
            is_timely = lane in self._climbers.values()
            return worth + 2 * gain(self._state, lane) + _CLIMBER * is_timely
        return worth + _FETCHING * (verb == "fetch")

    def _victim(self, cell: int) -> int:
        return living(self._state.stacks[cell])[-1]

    def _needs_gun(self, cell: int) -> bool:
        """Whether it is a post from which only a gun reaches any zombie."""
        if rank_of(cell) != POST:
            return False
        by_hand, by_gun = (targets(self._infested, lane_of(cell), gun)[0] for gun in (False, True))
        return bool(by_gun) and not by_hand

    def _defence_worth(self, defender: Survivor, lane: int) -> float:
        cells, need = targets(self._infested, lane, defender.is_armed)
        if not cells:
            return -2 * _STAYING
        cell = max(cells, key=self.kill_worth)
        relief = _risk(defender) * (self._victim(cell) in self._biters[cell_at(lane, POST)])
        # The unarmed go first, since a gun has more lanes to choose from.
        return odds(need) * (self.kill_worth(cell) + relief) + (not defender.is_armed)


def _risk(defender: Survivor) -> float:
    return _BITE_OF_A_GUNNER if defender.is_armed else _BITE


def evaluate(state: PilesOfTheDead, ask: Ask[PilesOfTheDead]) -> list[float]:
    """A logistic model, fitted to the results of the greedy bot's games."""
    nights = range(state.night + state.is_night, nights_for(state.difficulty) + 1)
    decks = [state.deck, *(deck_for(night, state.difficulty) for night in nights)]
    ranks = [rank_of(cell) for cell, _ in state.zombies()]
    strength = (
        1.11 * len(state.survivors)
        + 0.67 * sum(each.is_armed for each in state.survivors)
        + 0.41 * state.supplies.ammo * bool(nights)
        + 0.16 * min(len(state.supplies.planks), 3 * state.players)
        + 0.36 * len(idle(state))
        + 0.02 * len(ready(state)) * state.is_night
        - 0.15 * sum(zombies_in(deck, state.players) for deck in decks)
        - 0.16 * len(ranks)
        - 0.06 * ranks.count(FOOT)
        - 0.17 * sum(rank <= WALL for rank in ranks)
    )
    weakness = sum(gain(state, lane) for lane in range(state.lanes)) / state.lanes
    log_odds = strength / state.players - 1.19 * weakness - 0.96
    return [1 / (1 + math.exp(-log_odds))] * state.players
