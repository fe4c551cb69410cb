"""What a leader's power is worth, in glory."""

from heapq import nlargest

from ..rules.armies import Unit
from ..rules.board import DISTANCE
from ..rules.combat import MOST_DICE
from ..rules.leaders import Charge, GoOver, Rally, RallyAt, Reveal, Scout, question_of
from ..rules.strikes import Shell, Strike
from .evaluation import VICTORY, Judge


def power_worth(judge: Judge, leader: Unit) -> float:
    state = judge.state
    match question := question_of(state, leader):
        case Charge():
            return _charge(judge, question)
        case Scout():
            return scouting_worth(judge, question)
        case Rally():
            worths = [rally_worth(judge, leader, m.cell) for m in RallyAt.legal(state, question)]
            return sum(nlargest(question.left, worths))
    return (_brace if state.card(leader).kind == "brace" else _cover)(judge, leader)


def scouting_worth(judge: Judge, question: Scout) -> float:
    state = judge.state
    sightings = [sighting_worth(judge, move.cell) for move in Reveal.legal(state, question)]
    shells = Shell.legal(state, Strike(judge.side, 1)) if question.then_strikes else ()
    strike = max((judge.strike(move.cell, 1) for move in shells), default=0)
    return sum(nlargest(question.left, sightings)) + strike


def sighting_worth(judge: Judge, cell: int) -> float:
    """Of knowing what stands there, which matters most where it might be attacked."""
    return 0.1 + 0.2 * judge.state.worth(1 - judge.side, cell)


def rally_worth(judge: Judge, leader: Unit, cell: int) -> float:
    """A recruit scores where it lands, and the last one ends the game."""
    state = judge.state
    if judge.army.reserves <= 1:
        return VICTORY if judge.army.glory > state.armies[1 - judge.side].glory else -VICTORY
    return 0.2 + max(judge.prize(cell), judge.spot(state.card(leader), cell) / 3)


def _charge(judge: Judge, question: Charge) -> float:
    """The best steps, with each unit and each space used once."""
    moves = GoOver.legal(judge.state, question)
    steps = sorted((judge.step(judge.board[m.start], m.end), m.start, m.end) for m in moves)
    gains: list[float] = []
    used: set[int] = set()
    for gain, start, end in reversed(steps):
        if gain > 0 and used.isdisjoint((start, end)):
            gains.append(gain)
            used.update((start, end))
    return sum(gains[: question.left])


def _brace(judge: Judge, leader: Unit) -> float:
    """What the extra dice would take from the enemy's best attack on each unit."""
    state, rank, gains = judge.state, judge.state.card(leader).rank, [0.0]
    for unit in state.troops(judge.side):
        card, away = state.card(unit), DISTANCE[unit.cell]
        near = [enemy for enemy in judge.enemies if away[enemy.cell] <= card.range]
        if near and state.is_in_earshot(leader, unit.cell):
            enemy = min(near, key=lambda enemy: away[enemy.cell])
            cover = judge.cover(enemy.side, enemy.cell)
            more, usual = (
                judge.harm(enemy, enemy.cell, min(MOST_DICE, card.combat + k), cover)
                for k in (rank, 0)
            )
            gains.append(0.1 * rank + more - usual)
    return sum(nlargest(2, gains))


def _cover(judge: Judge, leader: Unit) -> float:
    """It has to come first, so it is rated against the two attacks that it would replace."""
    state, rank = judge.state, judge.state.card(leader).rank
    if state.orders.done:
        return -1
    troops = state.troops(judge.side)
    covered = max(judge.best_fight(unit, unit.cell, rank) for unit in troops)
    plain = sorted(judge.best_fight(unit, unit.cell) for unit in troops)
    return covered - sum(plain[-2:-1]) if covered > plain[-1] else 0
