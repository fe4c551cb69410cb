"""The strong bot's view: exactly where each rival could strike on its next turn."""

from functools import lru_cache

from tabletop.rules import Routes

from ..rules.attacking import harm_to_robot, is_hidden, ready_arms, swivels
from ..rules.board import ENTRY, FLOOR, GRID, RAYS
from ..rules.components import ARMS, STUCK
from ..rules.sight import in_view
from ..rules.state import Bout
from .evaluation import SquareRater

_IN_A_CROWD, _IN_A_DUEL = 2.5, 0.8  # the cost of each point of damage that could come back
_LAST_CHANCE = 3  # rounds before the live floor, from which all but the favourite have to fight
_DESPERATE = 0.2


class Foresight(SquareRater):
    def __init__(self, state: Bout) -> None:
        super().__init__(state)
        me = state.robot
        self._harm = [0.0] * len(GRID.cells)
        for rival in self._rivals:
            mp = 0 if STUCK in rival.next_turn else rival.mp if rival.can_see else rival.mp // 3
            worst: dict[int, int] = {}
            for arm in ready_arms(rival):
                if not is_hidden(me, rival, arm):
                    harm = harm_to_robot(me, arm)
                    aim = None if swivels(rival, arm) else rival.facing
                    for cell in _under_fire(state.terrain, rival.cell, aim, mp, ARMS[arm].reach):
                        worst[cell] = max(harm, worst.get(cell, 0))
            for cell, harm in worst.items():
                self._harm[cell] += harm
        self._fear = _IN_A_CROWD if len(self._rivals) > 1 else _IN_A_DUEL
        if state.round >= state.live_round - _LAST_CHANCE and state.favourite != state.active:
            self._fear *= _DESPERATE

    def danger(self, cell: int) -> float:
        return self._fear * self._harm[cell]


@lru_cache(maxsize=256)
def _under_fire(
    terrain: str, start: int, facing: int | None, mp: int, reach: int
) -> frozenset[int]:
    """After a move, were no robot in the way. A turret has no facing."""

    def onward(cell: int) -> list[tuple[int, int]]:
        return [(n, ENTRY[terrain[n]]) for n in GRID.neighbours[cell] if terrain[n] in ENTRY]

    found: set[int] = set()
    for cell, cost in Routes(start, onward, mp).costs.items():
        if facing is None:
            found.update(in_view(terrain, cell, reach))
            continue
        for quarters in (q for q in (0, 1, -1, 2) if cost + abs(q) <= mp):
            for target in RAYS[cell][(facing + quarters) % 4][:reach]:
                found.add(target)
                if terrain[target] != FLOOR:
                    break
    return frozenset(found)
