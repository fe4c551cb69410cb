"""Rules of thumb for the bots. Worths are in zombies killed, roughly."""

import math
from collections import Counter
from collections.abc import Sequence

from tabletop.rules import Ask

from .asking import LANES
from .attacks import Victim, within_bite
from .cards import deck_for, nights_for, zombies_in
from .day import LOAD, Clear, Job, Reinforce, Stand, idle, open_lanes, top_bodies
from .defence import STATIONS, Aim, Order, infested, odds, targets
from .horde import Steer
from .state import NUMBERS, TEAM, PilesOfTheDead, Survivor
from .street import CELLS, FOOT, GRID, POST, WALL, cell_at, lane_of, living, rank_of
from .walking import forecast, lane_climbed, spare_height

W = dict(g0=0.3, g1=0.36, keep=0.3, scav=1.5, weak=1.9, ratio=0.4, wallbody=0.2, row2=0.35, inside=5.5, climber=3.5, foot=0.5, risk=0.6, gunrisk=0.5, bare=1, fetch=0.1, build=1, crowd=0.3, rein=1.4, ramp=-0.5, last=1.15, short=1.15, stay=0.05, block=1.0, covered=0.3, far=0.3)
_SHORTLIST = 0.3


def rate_moves(
    state: PilesOfTheDead, ask: Ask[PilesOfTheDead], moves: Sequence[str]
) -> list[float]:
    """Search is left only those that come close to the best."""
    worths = _worths(state, ask, moves)
    least = max(worths) - _SHORTLIST
    return [worth if worth >= least else -math.inf for worth in worths]


def _worths(state: PilesOfTheDead, ask: Ask[PilesOfTheDead], moves: Sequence[str]) -> list[float]:
    lasts = [move.rpartition(" ")[2] for move in moves]
    match ask:
        case Job():
            jobs = _job_worths(state)
            return [jobs[move.partition(" ")[0]] for move in moves]
        case Reinforce():
            return [_gain(state, LANES[last]) for last in lasts]
        case Clear():
            return [_nuisance(state, CELLS[last]) if last in CELLS else -1 for last in lasts]
        case Stand():
            return [rank_of(CELLS[last]) for last in lasts]
        case Steer():
            return [-_menace(state, CELLS[last]) for last in lasts]
        case Victim():
            return [-state.survivor(NUMBERS[last]).is_armed for last in lasts]
        case Aim():
            outlook = Outlook(state)
            return [outlook.kill_worth(CELLS[last]) for last in lasts]
    assert isinstance(ask, Order)
    outlook = Outlook(state)
    return [outlook.order_worth(*move.split()) for move in moves]


def _weakness(spare: int) -> float:
    return float(W["weak"] * W["ratio"] ** spare if spare >= 0 else W["weak"] * (1 - spare / 4))


def _gain(state: PilesOfTheDead, lane: int, already: int = 0) -> float:
    """From one tile more on the wall, or one fewer at its foot."""
    spare = spare_height(state.stacks, lane) + already
    return _weakness(spare) * (1 - W["ratio"])


def _nuisance(state: PilesOfTheDead, cell: int) -> float:
    """Of the top body of a cell."""
    rank = rank_of(cell)
    if rank in (WALL, FOOT):
        return _gain(state, lane_of(cell)) * (1 if rank == FOOT else W["wallbody"]) + 0.01
    return W["row2"] * len(state.stacks[cell]) * (rank == FOOT + 1)


def guards_wanted(state: PilesOfTheDead) -> int:
    if state.night == nights_for(state.difficulty):
        return min(len(state.survivors), round(state.lanes * W.get("last", 1.0)))
    deck = deck_for(state.night, state.difficulty)
    coming = zombies_in(deck, state.players) / state.players
    return max(1, round(state.players * (W["g0"] + W["g1"] * coming**0.8)))


def _job_worths(state: PilesOfTheDead) -> dict[str, float]:
    """Work comes first, so that the guards can use what is found."""
    if len(idle(state)) + len(state.guards()) <= guards_wanted(state):
        nights_left = nights_for(state.difficulty) - state.night
        has_gun = any(guard.is_armed for guard in state.survivors)
        reserve = W["keep"] * state.players * has_gun * (nights_left > 0)
        arm = 1 if state.supplies.ammo > reserve else -1
        return {"arm": 9 + arm, "guard": 9, "scavenge": 0, "reinforce": 0, "clear": 0}
    gains = sorted(_gain(state, lane, n) for lane in open_lanes(state) for n in range(LOAD))
    tiles = min(LOAD, len(state.supplies.planks))
    nuisances = sorted(_nuisance(state, cell) for cell in top_bodies(state))
    return {
        "scavenge": W["scav"] * (1 + W.get("short", 0.0) * (state.supplies.ammo < guards_wanted(state))),
        "reinforce": W["rein"] * sum(gains[::-1][:tiles]),
        "clear": sum(nuisances[-LOAD:]),
        "arm": -1,
        "guard": -2,
    }


def _menace(state: PilesOfTheDead, cell: int) -> float:
    """Of a zombie that stops in a cell."""
    lane, rank = GRID.coordinates[cell]
    if rank <= WALL:
        return 5 + 5 * bool(within_bite(state, cell))
    crowd = sum(len(living(state.stacks[cell_at(lane, r)])) for r in range(FOOT, FOOT + 3))
    return W["crowd"] * crowd + _gain(state, lane) - W["far"] * (rank - FOOT)


def _risk(defender: Survivor) -> float:
    return W["risk"] + W["gunrisk"] * defender.is_armed


class Outlook:
    """What the zombies will do next turn, if none is killed."""

    def __init__(self, state: PilesOfTheDead) -> None:
        self._state = state
        self._infested = infested(state)
        self._has_gun = any(guard.is_armed for guard in state.survivors)
        self._climbers: set[int] = set()
        self._lanes_climbed: Counter[int] = Counter()
        self._biters: dict[int, set[int]] = {}
        """By cell of the camp, the zombies that will come beside it."""
        near = [(cell, tile) for cell, tile in state.zombies() if rank_of(cell) <= FOOT + 2]
        for tile, (walk, *_) in forecast(state.stacks, state.lanes, state.guards(), near):
            if (lane := lane_climbed(walk)) is not None:
                self._climbers.add(tile)
                self._lanes_climbed[lane] += 1
            for cell in (cell for cell in walk if rank_of(cell) <= WALL):
                for beside in GRID.neighbours[cell]:
                    self._biters.setdefault(beside, set()).add(tile)

    def kill_worth(self, cell: int) -> float:
        if rank_of(cell) <= WALL:
            return W["inside"]
        victim = living(self._state.stacks[cell])[-1]
        at_foot = rank_of(cell) == FOOT
        return 1 - W["covered"] * (self._state.stacks[cell][-1] != victim) + W["climber"] * (victim in self._climbers) + (W["foot"] - W["ramp"] * _gain(self._state, lane_of(cell))) * at_foot

    def order_worth(self, verb: str, word: str, where: str = "") -> float:
        state = self._state
        defender = state.survivor(NUMBERS[word])
        cell = cell_at(LANES[where], STATIONS[verb]) if where else defender.cell
        assert cell is not None
        biters = self._biters.get(cell, ())
        worth = W["stay"] * (cell == defender.cell) - _risk(defender) * len(biters)
        if not defender.is_armed and defender.cell is not None:
            worth += W["block"] * (self._is_in_the_way(defender.cell) - self._is_in_the_way(cell))
        if verb == "defend":
            return worth + self._defence_worth(defender, lane_of(cell))
        if verb == "place":
            lane = lane_of(cell)
            return worth + W["build"] * _gain(state, lane) + W["climber"] * (lane in self._lanes_climbed)
        return worth + W["fetch"] * (verb == "fetch")

    def _is_in_the_way(self, cell: int) -> bool:
        """Whether it is the post of a lane whose zombies only a gun can reach."""
        if rank_of(cell) != POST or not self._has_gun:
            return False
        by_hand, by_gun = (targets(self._infested, lane_of(cell), gun)[0] for gun in (False, True))
        return bool(by_gun) and not by_hand

    def _defence_worth(self, defender: Survivor, lane: int) -> float:
        cells, need = targets(self._infested, lane, defender.is_armed)
        if not cells:
            return -0.1
        cell = max(cells, key=self.kill_worth)
        victim = living(self._state.stacks[cell])[-1]
        relief = _risk(defender) * (victim in self._biters.get(cell_at(lane, POST), ()))
        return odds(need) * (self.kill_worth(cell) + relief) + W["bare"] * (not defender.is_armed)


def evaluate(state: PilesOfTheDead, ask: Ask[PilesOfTheDead]) -> list[float]:
    return [len(state.survivors) / TEAM / state.players] * state.players
