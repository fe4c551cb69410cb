"""What each move is worth, in glory."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, Write, shortlist

from ..rules.actions import AttackUnit, MoveUnit, Recruit, Research, UsePower, UseTech
from ..rules.aftermath import Learn, Raze, Ruin, TakeBenefit, front_line
from ..rules.armistice import redrawn
from ..rules.automatic import strength
from ..rules.board import DISTANCE
from ..rules.combat import Stick, Upgrade, attack_dice
from ..rules.enlisting import Enlist, EnlistTheRest
from ..rules.harm import FallBack
from ..rules.leaders import GoOver, Rally, Scout, question_of
from ..rules.options import Cover
from ..rules.questions import SpaceMove
from ..rules.recruiting import PlaceRecruit
from ..rules.setup import Deploy, DeployTheRest
from ..rules.stars import Star
from ..rules.state import Battle
from ..rules.strikes import GAS_DICE, Gas, Strike, gassed
from ..rules.techs import TANK_DICE, Arm, Dig, Nest, TankAttack, TankMove, Wire, question_for
from ..rules.turn import Pass
from .evaluation import VICTORY, Judge

_MARGIN = 1.5  # glory by which a move may trail the best, and still be searched
_TRENCH = 3.0  # for each glory a turn that it makes safer
_STICKERS = {"combat": 3, "range": 2.5, "move": 2, "rank": 1}
_FAVOURITES = ("artillery", "barrage", "dig-in", "tanks", "stormtroops", "gas", "elastic", "aces")


def rate_moves(state: Battle, ask: Ask[Battle], moves: Sequence[str]) -> list[float]:
    if isinstance(ask, Deploy | Enlist):
        automatic = DeployTheRest.form if isinstance(ask, Deploy) else EnlistTheRest.form
        return [0 if move == automatic else -math.inf for move in moves]
    judge = Judge(state, ask.seat)
    worths = [worth_of(judge, ask, move) for move in moves]
    # Search looks at this game only, so it is left no say in what is chosen for later ones.
    is_lasting = state.phase != "battle" or isinstance(ask, Upgrade)
    return shortlist(worths, 0 if is_lasting else _MARGIN)


def worth_of(judge: Judge, ask: Ask[Battle], text: str) -> float:
    state, move = judge.state, ask.parse(text)
    match move:
        case MoveUnit(start, end):
            return _manoeuvre(judge, start, end)
        case AttackUnit(start, end):
            worth = _manoeuvre(judge, start, end)
            return worth + VICTORY * (move.is_follow_up(state) and worth > 0)  # now or never
        case UsePower(cell):
            return _power(judge, cell)
        case UseTech(tech):
            question = question_for(state, ask.seat, tech)
            best = max(worth_of(judge, question, each) for each in question.moves(state))
            return best - (tech in ("gas", "tanks"))  # worth keeping for a better moment
        case Research():
            return 2.0
        case Pass():
            return 0
        case Recruit():
            return _recruiting(judge)
        case SpaceMove(cell):
            return _space(judge, ask, cell)
        case GoOver(start, end):
            return judge.step(judge.board[start], end)
        case TankMove(start, end) | TankAttack(start, end):
            return _manoeuvre(judge, start, end, TANK_DICE)
        case PlaceRecruit(number, cell):
            card = state.cards(ask.seat)[number]
            return judge.spot(card, cell) + strength(card) / 10
        case Stick(number, stat):
            card = state.cards(ask.seat)[number]
            return _STICKERS[stat] + card.corners + card.move / 4
        case TakeBenefit():
            return _benefit(judge, move.name)
        case Learn(tech):
            return (tech in _FAVOURITES) + (tech == "dig-in")
    return 0.05 * (isinstance(ask, Write) and text == ask.move_for(ask.suggestion(state)))


def _manoeuvre(judge: Judge, start: int, end: int, extra: int = 0) -> float:
    state, unit = judge.state, judge.board[start]
    if end in judge.board:
        return judge.fight(unit, start, judge.board[end], attack_dice(state, unit) + extra)
    may_attack = unit.number not in state.orders.moved
    return judge.step(unit, end) + (judge.best_fight(unit, end, extra) if may_attack else 0)


def _recruiting(judge: Judge) -> float:
    state, side = judge.state, judge.side
    if judge.army.reserves <= 1 + state.has(side, "conscription"):
        lead = judge.army.glory - state.armies[1 - side].glory
        return VICTORY if lead > 0 else -VICTORY
    return 0.25 + judge.depot()


def _power(judge: Judge, cell: int) -> float:
    state, leader = judge.state, judge.board[cell]
    card, troops = state.card(leader), state.troops(judge.side)
    if question := question_of(state, leader):
        best = max(worth_of(judge, question, move) for move in question.moves(state))
        return best * (1.3 if question.left > 1 else 1)
    if card.kind == "brace":
        near = (unit for unit in troops if state.is_in_earshot(leader, unit.cell))
        return 0.15 * card.rank * sum(bool(judge.danger(unit.cell)) for unit in near)
    if state.orders.done:
        return -1
    return max(judge.best_fight(unit, unit.cell, card.rank) for unit in troops) / 2


def _space(judge: Judge, ask: Ask[Battle], cell: int) -> float:
    state, side, ground = judge.state, judge.side, judge.state.ground
    match ask:
        case FallBack():
            return judge.step(state.units[ask.unit], cell)
        case Strike():
            return judge.harm(judge.board[cell], cell, ask.dice, state.cover(1 - side, cell))
        case Gas():
            return sum(
                judge.harm(unit, unit.cell, GAS_DICE, Cover()) for unit in gassed(state, cell)
            )
        case Scout():
            return 0.12 + 0.2 * state.worth(1 - side, cell) + 0.4 * ask.then_strikes
        case Dig():
            return trench_worth(judge, cell)
        case Nest():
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


def trench_worth(judge: Judge, cell: int) -> float:
    state, side = judge.state, judge.side
    gain = 0.7 if state.cover(side, cell).less else 1
    kept = _TRENCH * state.worth(side, cell) + 0.7 * judge.stake(cell)
    return 0.1 + gain * (kept + 0.05 * judge.danger(cell))


def _star(judge: Judge, ask: Star, cell: int) -> float:
    """Near our troops and far from theirs. More only if it trails, or is out to take them."""
    state, side = judge.state, judge.side
    ours, theirs = (min(DISTANCE[cell][u.cell] for u in state.troops(s)) for s in (side, 1 - side))
    is_trailing = state.war.wins(side) < state.war.wins(1 - side)
    is_short = judge.army.objective == "stars"
    return (theirs - ours) / 10 + (1 if is_trailing or is_short else -1) - (cell in judge.board) / 2


def _benefit(judge: Judge, name: str) -> float:
    state, side = judge.state, judge.side
    ruins = Ruin.legal(state, Raze(side))
    gained = sum(redrawn(state)) - sum(state.ground.line)
    return {
        "line": (-gained if side else gained) * 0.5,
        "tech": 2.25 - 0.1 * len(state.war.nations[side].researched),
        "upgrades": 2.0,
        "trenches": sum(0.25 + 0.8 * state.worth(side, cell) for cell in front_line(state, side)),
        "raze": 3 * any(state.ground.is_behind_line(1 - side, ruin.cell) for ruin in ruins),
    }[name]
