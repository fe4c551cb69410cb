"""The strong bot's ratings: a closer look at each fight, and at the turn as a whole."""

from collections.abc import Sequence
from typing import Any

from tabletop.rules import Ask, Move, shortlist

from ..rules.actions import AttackUnit, MoveUnit, Research
from ..rules.armies import Unit
from ..rules.board import DISTANCE, FIELD
from ..rules.combat import attack_dice, cover_of
from ..rules.options import Cover
from ..rules.state import Battle
from ..rules.turn import Pass, Turn
from .evaluation import Judge, Odds, odds
from .rating import rate_moves, trench_worth, worth_of

_CORNER = 0.7  # the part of a loss's glory that each wound brings nearer
_SPARE_RESEARCH = 0.8  # where there is no limit, the techs will come in quiet turns
_FIRE_FIRST = 0.05  # since the second action can then answer the dice


class Tactician(Judge):
    """Knows that a unit with no way back is wounded instead, and that wounds add up."""

    def chances(self, victim: Unit, cell: int, dice: int, cover: Cover, foe: int | None) -> Odds:
        is_trapped = foe is not None and not any(
            DISTANCE[foe][way] > DISTANCE[foe][cell] and self.board.get(way, victim) is victim
            for way in FIELD.neighbours[cell]
        )
        return odds(dice, cover, victim.corners, self.state.table, is_trapped)

    def harm(
        self, victim: Unit, cell: int, dice: int, cover: Cover, foe: int | None = None
    ) -> float:
        chances = self.chances(victim, cell, dice, cover, foe)
        torn = max(0, chances.wounds - chances.removed * victim.corners)
        sign = 1 if self.state.paid_for_loss(victim.side) == self.side else -1
        return super().harm(victim, cell, dice, cover, foe) + sign * _CORNER * torn


def plan_moves(state: Battle, ask: Ask[Battle], moves: Sequence[str]) -> list[float]:
    """Leaves only the best move, which is therefore played with no search."""
    if not isinstance(ask, Turn):
        return _only_best(rate_moves(state, ask, moves))
    judge, parsed = Tactician(state, ask.seat), [ask.parse(move) for move in moves]
    can_wait = state.options.researches is None and state.has(ask.seat, "dig-in")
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


def _only_best(worths: list[float]) -> list[float]:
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
            dice, cover = attack_dice(state, unit), cover_of(state, target, start)
            chances = judge.chances(target, end, dice, cover, start)
            friends = (friend for friend in state.troops(side) if friend is not unit)
            near = (f for f in friends if DISTANCE[f.cell][end] <= state.speed_of(f))
            gain = max([usual, *(judge.step(friend, end) for friend in near)]) - usual
            return usual + (chances.pushed + chances.removed) * gain + _FIRE_FIRST
    return usual
