"""What a position is worth, and what a square and a facing are worth in points of damage."""

from collections import defaultdict
from functools import lru_cache

from tabletop.rules import Ask, Routes

from ..rules.attacking import PickPart, harm_to_robot, is_hidden, ready_arms, swivels, unusable
from ..rules.board import DEBRIS, DOOR, FLOOR, GRID, RAYS, WALL
from ..rules.components import ARMS, Robot
from ..rules.moving import springs
from ..rules.sight import between, in_view
from ..rules.state import Bout
from .trapping import BLAST, worth_of_slick

_EFFORT = {FLOOR: 1, DOOR: 2, WALL: 7, DEBRIS: 7}
_KILL = 4.0
_CLOSING = 0.25  # for each square nearer to the prey
_FEAR = 0.35  # of each point of damage that could come back
_TRAP = 4.0


def evaluate(state: Bout, ask: Ask[Bout]) -> list[float]:
    if state.phase != "fighting":
        return [1 / len(state.robots)] * len(state.robots)
    weights = [might(robot) if robot.health else 0 for robot in state.robots]
    if isinstance(ask, PickPart):
        weights[ask.victim] *= 0.6
    return [weight / sum(weights) for weight in weights]


@lru_cache(maxsize=512)
def distances(terrain: str, cell: int) -> dict[int, int]:
    """To every square, breaking through what is in the way if that is quicker."""
    return Routes(cell, lambda c: [(n, _EFFORT[terrain[n]]) for n in GRID.neighbours[c]]).costs


def punch(robot: Robot, target: Robot) -> tuple[int, int]:
    """The damage and the range of its best attack."""
    arms = (weapon for weapon in ready_arms(robot) if not is_hidden(target, robot, weapon))
    return max((harm_to_robot(target, weapon), ARMS[weapon].reach) for weapon in arms)


def might(robot: Robot) -> float:
    """How much fight is left in it."""
    attack = max(ARMS[weapon].attack + 0.4 * ARMS[weapon].reach for weapon in ready_arms(robot))
    agility = (1 + min(robot.mp, 6) / 4) if robot.can_see else (0.5 + min(robot.drive, 5) / 10)
    bulk = 2 * robot.health + sum(map(robot.hp, robot.parts)) / 2
    return bulk * (1 + 0.3 * robot.defence("projectile")) * attack * agility


class SquareRater:
    """For the robot whose turn it is."""

    def __init__(self, state: Bout) -> None:
        self._state = state
        me = state.robot
        self._rivals = rivals = [state.robots[s] for s in state.standing if s != state.active]
        mights = [might(rival) for rival in rivals]
        self._menace = {r.cell: 0.5 + m / max(mights) for r, m in zip(rivals, mights, strict=True)}
        self._blows: dict[tuple[int, int], float] = {}
        for rival in rivals:
            self._aim_at(rival)
        self._maps = [distances(state.terrain, rival.cell) for rival in rivals]
        self._threats = [(*punch(rival, me), rival.mp * rival.can_see) for rival in rivals]
        self._caution = _FEAR * max(0, 1 - state.round / 10)
        self._openings = self._openings_for_traps()
        self._stances: dict[int, float] = {}

    def blow(self, weapon: str, target: Robot) -> float:
        damage = harm_to_robot(target, weapon)
        return damage * self._menace[target.cell] + _KILL * (damage >= target.health)

    def best_blow(self, cell: int, facing: int) -> float:
        return self._blows.get((cell, facing), 0)

    def distance(self, cell: int) -> float:
        """To the rival that is most worth reaching."""
        pairs = zip(self._maps, self._rivals, strict=True)
        return min(away[cell] - 6 * self._menace[rival.cell] for away, rival in pairs)

    def worth(self, cell: int, facing: int, with_blow: bool = True) -> float:
        """Of ending the move there, and then attacking if that is still allowed."""
        if cell not in self._stances:
            self._stances[cell] = self._stance(cell)
        blow = self.best_blow(cell, facing)
        state = self._state
        may_attack = with_blow and not state.is_truce and not state.turn.has_attacked
        ahead = RAYS[cell][facing]
        poise = 0.1 * bool(ahead and self.distance(ahead[0]) < self.distance(cell))
        return self._stances[cell] + poise + blow * (1 if may_attack else 0.03)

    def danger(self, cell: int) -> float:
        """Roughly: any rival that is near enough might hit it there."""
        return self._caution * sum(
            damage
            for away, (damage, reach, mp) in zip(self._maps, self._threats, strict=True)
            if away[cell] <= reach + max(0, mp - 1)
        )

    def _stance(self, cell: int) -> float:
        trap = _TRAP * (cell != self._state.robot.cell and springs(self._state, cell))
        return -_CLOSING * self.distance(cell) - self.danger(cell) - trap + self._openings[cell]

    def _aim_at(self, rival: Robot) -> None:
        me = self._state.robot
        terrain = self._state.terrain
        others = {other.cell for other in self._rivals}
        for weapon in ready_arms(me):
            if is_hidden(rival, me, weapon):
                continue
            blow = self.blow(weapon, rival)
            reach = ARMS[weapon].reach
            if swivels(me, weapon):
                posts = [
                    (cell, facing)
                    for cell in in_view(terrain, rival.cell, reach)
                    if between(rival.cell, cell).isdisjoint(others)
                    for facing in range(4)
                ]
            else:
                posts = []
                for line in range(4):
                    for cell in RAYS[rival.cell][line][:reach]:
                        posts.append((cell, (line + 2) % 4))
                        if cell in others or terrain[cell] != FLOOR:
                            break
            for post in posts:
                self._blows[post] = max(blow, self._blows.get(post, 0))

    def _openings_for_traps(self) -> dict[int, float]:
        """By square, what a slick laid from there would be worth, less any mine about to go off."""
        state, me = self._state, self._state.robot
        can_spray = not (state.turn.has_acted or state.is_truce or unusable(me, "sprayer"))
        worths: dict[int, float] = defaultdict(float)
        for rival in self._rivals:
            trap = state.traps.get(rival.cell)
            if trap and trap.kind == "betty":
                for ray in filter(None, RAYS[rival.cell]):
                    worths[ray[0]] -= BLAST
            elif can_spray and not trap and state.terrain[rival.cell] == FLOOR:
                for cell in GRID.neighbours[rival.cell]:
                    worths[cell] += max(worth_of_slick(s, rival, me, cell) for s in ("oil", "goo"))
        return worths
