"""The strong bot's ratings: a closer look at each fight, and at the turn as a whole."""

from collections.abc import Sequence
from typing import Any

from tabletop.rules import Ask, Move, shortlist

from ..rules.actions import AttackUnit, MoveUnit, Research
from ..rules.armies import Unit
from ..rules.board import DISTANCE
from ..rules.combat import attack_dice
from ..rules.state import GLORY_TO_WIN, Battle
from ..rules.turn import Pass, Turn
from .evaluation import VICTORY, Judge, Odds
from .rating import rate_moves, trench_worth, worth_of

_CORNER = 0.7  # the part of a loss's glory that each wound brings nearer
_SPARE_RESEARCH = 0.8  # in the first game, whose early techs will come in quiet turns
_REPRIEVE = 5.0  # for driving off a star an enemy that is about to win by it
_FIRE_FIRST = 0.05  # since the second action can then answer the dice


class Tactician(Judge):
    """Knows that a trapped unit is wounded, that wounds add up, and when the end is near."""

    def __init__(self, state: Battle, side: int) -> None:
        super().__init__(state, side)
        self.shortfall, self._their_shortfall = (
            GLORY_TO_WIN - state.armies[s].glory - state.income(s) for s in (side, 1 - side)
        )

    def step(self, unit: Unit, cell: int) -> float:
        gain = self.state.worth(self.side, cell) - self.state.worth(self.side, unit.cell)
        return super().step(unit, cell) + VICTORY * (0 < self.shortfall <= gain)

    def is_trapped(self, victim: Unit, cell: int, foe: int | None) -> bool:
        return foe is not None and not self.ways_back(victim, cell, foe)

    def weigh(self, victim: Unit, cell: int, chances: Odds) -> float:
        torn = max(0, chances.wounds - chances.removed * victim.corners)
        sign = 1 if self.state.paid_for_loss(victim.side) == self.side else -1
        worth = super().weigh(victim, cell, chances) + sign * _CORNER * torn
        if victim.side != self.side and -2 <= self._their_shortfall <= 0:
            worth += _REPRIEVE * chances.pushed * self.state.worth(victim.side, cell)
        return worth


def plan_moves(state: Battle, ask: Ask[Battle], moves: Sequence[str]) -> list[float]:
    """Leaves only the best move, which is therefore played with no search."""
    if not isinstance(ask, Turn):
        return _only_best(rate_moves(state, ask, moves))
    judge, parsed = Tactician(state, ask.seat), [ask.parse(move) for move in moves]
    if judge.shortfall <= 0 and Pass.form in moves:
        return _only_best([move == Pass.form for move in moves])
    can_wait = state.number == 1 and state.options.researches is None
    can_wait &= state.has(ask.seat, "dig-in")
    worths = [
        _SPARE_RESEARCH if can_wait and isinstance(move, Research) else worth_of(judge, ask, text)
        for move, text in zip(parsed, moves, strict=True)
    ]
    if state.orders.done:
        return _only_best(worths)
    best: dict[type, float] = {}
    for move, worth in zip(parsed, worths, strict=True):
        best[type(move)] = max(worth, best.get(type(move), 0))
    others = {kind: max((w for k, w in best.items() if k is not kind), default=0) for kind in best}
    # Of two actions that are as good in either order, the better comes first.
    return _only_best(
        [
            1.01 * worth + _sequel(judge, move, others[type(move)])
            for move, worth in zip(parsed, worths, strict=True)
        ]
    )


def _only_best(worths: Sequence[float]) -> list[float]:
    first = worths.index(max(worths))
    return shortlist([n == first for n in range(len(worths))], 0)


def _sequel(judge: Judge, move: Move[Battle, Any] | None, usual: float) -> float:
    """The worth of the second action: digging in after a move, or entering a cleared space."""
    state, side = judge.state, judge.side
    match move:
        case Pass():
            return 0
        case MoveUnit(end=end) if state.has(side, "dig-in"):
            is_dug = state.ground.has_trench(side, end)
            return usual if is_dug else max(usual, trench_worth(judge, end))
        case AttackUnit(start, end):
            unit, target = judge.board[start], judge.board[end]
            dice, cover = attack_dice(state, unit, target), judge.cover(target.side, end)
            chances = judge.chances(target, end, dice, cover, start)
            friends = (friend for friend in state.troops(side) if friend is not unit)
            near = (f for f in friends if DISTANCE[f.cell][end] <= state.speed_of(f))
            gain = max([usual, *(judge.step(friend, end) for friend in near)]) - usual
            return usual + (chances.pushed + chances.removed) * gain + _FIRE_FIRST
    return usual
