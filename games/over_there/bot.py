"""How bots rate moves and positions."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, shortlist, win_chances

from .activating import TANK_DICE, Arm, Dig, Nest, Tanks, Wire, question_for
from .aftermath import Benefit, Raze, Study, front_line
from .armistice import redrawn
from .asking import AUTO, Pick, cells_in
from .combat import Upgrade, attack_dice, stat_in
from .field import DISTANCE
from .harm import FallBack
from .judgement import VICTORY, Judge
from .objectives import OBJECTIVES
from .opening import Deploy, Enlist, Star
from .powers import Charge, Rally, Scout, question_of
from .recruiting import Post
from .staff import strength
from .state import GLORY_TO_WIN, Battle
from .strikes import GAS_DICE, Gas, Strike, gassed
from .turn import PASS, Turn

_MARGIN = 1.5  # glory by which a move may trail the best, and still be searched
_STICKERS = {"combat": 3, "range": 2.5, "move": 2, "rank": 1}
_FAVOURITES = ("artillery", "barrage", "dig-in", "tanks", "stormtroops", "gas", "elastic", "aces")


def rate_moves(state: Battle, ask: Ask[Battle], moves: Sequence[str]) -> list[float]:
    if isinstance(ask, Deploy | Enlist):
        return [0 if move == AUTO else -math.inf for move in moves]
    judge = Judge(state, ask.seat)
    worths = [_worth(judge, ask, move) for move in moves]
    # Search looks at this game only, so it is left no say in what is chosen for later ones.
    is_lasting = state.phase != "battle" or isinstance(ask, Upgrade)
    return shortlist(worths, 0 if is_lasting else _MARGIN)


def _worth(judge: Judge, ask: Ask[Battle], move: str) -> float:
    state, cells = judge.state, cells_in(move)
    match ask:
        case Turn():
            return _action(judge, move, cells)
        case Pick() if cells:
            return _space(judge, ask, cells[0])
        case Charge() if cells:
            return judge.step(judge.board[cells[0]], cells[1])
        case Tanks():
            return _manoeuvre(judge, cells[0], cells[1], TANK_DICE)
        case Post():
            card = state.cards(ask.seat)[int(move.split()[1])]
            return judge.spot(card, cells[0]) + strength(card) / 10
        case Upgrade():
            card = state.cards(ask.seat)[int(move.split()[1])]
            return _STICKERS[stat_in(move)] + card.corners + card.move / 4
        case Benefit():
            return _benefit(judge, move.split()[1])
        case Study():
            return move.split()[1] in _FAVOURITES
    return 0.05 * move.startswith("name")


def _manoeuvre(judge: Judge, start: int, end: int, extra: int = 0) -> float:
    state, unit = judge.state, judge.board[start]
    if end in judge.board:
        return judge.fight(unit, start, judge.board[end], attack_dice(state, unit) + extra)
    may_attack = unit.number not in state.orders.moved
    return judge.step(unit, end) + (judge.best_fight(unit, end, extra) if may_attack else 0)


def _action(judge: Judge, move: str, cells: list[int]) -> float:
    state, side, orders = judge.state, judge.side, judge.state.orders
    match move.split():
        case ["move" | "attack" as verb, *_]:
            worth = _manoeuvre(judge, *cells)
            is_free = verb == "attack" and judge.board[cells[0]].number == orders.follower
            return worth + VICTORY * (is_free and worth > 0)  # it is now or never
        case ["power", _]:
            return _power(judge, cells[0])
        case ["use", tech]:
            question = question_for(state, side, tech)
            best = max(_worth(judge, question, each) for each in question.moves(state))
            return best - (tech in ("gas", "tanks"))  # worth keeping for a better moment
        case ["research"]:
            return 2.0
        case ["recruit"]:
            if judge.army.reserves <= 1 + state.has(side, "conscription"):
                lead = judge.army.glory - state.armies[1 - side].glory
                return VICTORY if lead > 0 else -VICTORY
            return 0.25 + judge.depot()
    assert move == PASS
    return 0


def _power(judge: Judge, cell: int) -> float:
    state, leader = judge.state, judge.board[cell]
    card, troops = state.card(leader), state.troops(judge.side)
    if question := question_of(state, leader):
        best = max(_worth(judge, question, move) for move in question.moves(state))
        return best * (1.3 if question.left > 1 else 1)
    if card.kind == "brace":
        near = (unit for unit in troops if state.is_in_earshot(leader, unit.cell))
        return 0.15 * card.rank * sum(bool(judge.danger(unit.cell)) for unit in near)
    if state.orders.done:
        return -1
    return max(judge.best_fight(unit, unit.cell, card.rank) for unit in troops) / 2


def _space(judge: Judge, ask: Pick, cell: int) -> float:
    state, side, ground = judge.state, judge.side, judge.state.ground
    match ask:
        case FallBack():
            return judge.step(state.units[ask.unit], cell)
        case Strike():
            return judge.harm(judge.board[cell], cell, ask.dice, ground.cover(1 - side, cell))
        case Gas():
            return sum(judge.harm(unit, unit.cell, GAS_DICE, 0) for unit in gassed(state, cell))
        case Scout():
            return 0.1 + 0.02 * state.worth(1 - side, cell) + 0.4 * ask.then_strikes
        case Dig() | Nest():
            return 0.1 + 0.5 * state.worth(side, cell) + 0.05 * judge.danger(cell)
        case Wire():
            return 0.12 * judge.danger(cell) * (cell not in judge.board)
        case Arm():
            return 1 + judge.towards("upgrades") + judge.board[cell].corners / 10
        case Rally():
            return 0.2 + judge.spot(state.card(state.units[ask.leader]), cell) / 3
        case Star():
            return _star(judge, ask, cell)
        case Raze():
            return ground.is_behind_line(1 - side, cell)
    raise AssertionError(ask)


def _star(judge: Judge, ask: Star, cell: int) -> float:
    """Near our troops and far from theirs. More only if it trails, or needs them to win."""
    state, side = judge.state, judge.side
    ours, theirs = (min(DISTANCE[cell][u.cell] for u in state.troops(s)) for s in (side, 1 - side))
    is_trailing = state.war.wins(side) < state.war.wins(1 - side)
    needed = OBJECTIVES["stars"].goal * (judge.army.objective == "stars")
    is_short = len(state.ground.stars) < needed
    return (theirs - ours) / 10 + (1 if is_trailing or is_short else -1) - (cell in judge.board) / 2


def _benefit(judge: Judge, name: str) -> float:
    state, side = judge.state, judge.side
    gained = sum(redrawn(state)) - sum(state.ground.line)
    return {
        "line": (-gained if side else gained) * 0.5,
        "tech": 2.25 - 0.1 * len(state.war.nations[side].researched),
        "upgrades": 2.0,
        "trenches": 0.33 * len(front_line(state, side)),
        "raze": 3 * any(state.ground.is_behind_line(1 - side, c) for c in Raze(side).cells(state)),
    }[name]


def evaluate(state: Battle, ask: Ask[Battle]) -> list[float]:
    if state.winner is not None:
        return [side == state.winner for side in (0, 1)]
    left = GLORY_TO_WIN - max(state.scores())
    return win_chances((_standing(state, side) for side in (0, 1)), 3 + left / 5)


def _standing(state: Battle, side: int) -> float:
    army, judge, troops = state.armies[side], Judge(state, side), state.troops(side)
    spots = sum(judge.spot(state.card(unit), unit.cell) for unit in troops)
    share = state.progress(side, army.objective) / OBJECTIVES[army.objective].goal
    is_due = side == state.active
    health = sum(0.3 * unit.corners + 0.4 * len(state.card(unit).stickers) for unit in troops)
    income = state.income(side) * (2.5 + is_due)
    return army.glory + income + 0.3 * spots + 0.6 * health + 14 * share**2 + 2 * army.researches
