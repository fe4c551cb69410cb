"""What each move is worth, in glory."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, Write, shortlist

from ..rules.actions import AttackUnit, MoveUnit, Recruit, Research, UsePower, UseTech
from ..rules.aftermath import Learn, Raze, TakeBenefit
from ..rules.automatic import strength
from ..rules.combat import Stick, Upgrade
from ..rules.enlisting import Enlist, EnlistTheRest
from ..rules.harm import FallBack
from ..rules.leaders import GoOver, Rally, Scout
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
from .lasting import benefit_worth, ruin_worth, star_worth, sticker_worth
from .powers import power_worth, rally_worth, scouting_worth, sighting_worth

_MARGIN = 1.5  # glory by which a move may trail the best, and still be searched
_TRENCH = 3.0  # for each glory a turn that it makes safer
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
            return power_worth(judge, judge.board[cell])
        case UseTech(tech):
            question = question_for(state, ask.seat, tech)
            if isinstance(question, Scout):
                return scouting_worth(judge, question)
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
            return sticker_worth(state, ask.seat, state.cards(ask.seat)[number], stat)
        case TakeBenefit():
            return benefit_worth(state, ask.seat, move.name)
        case Learn(tech):
            return (tech in _FAVOURITES) + (tech == "dig-in")
    return 0.05 * (isinstance(ask, Write) and text == ask.move_for(ask.suggestion(state)))


def _manoeuvre(judge: Judge, start: int, end: int, extra: int = 0) -> float:
    unit = judge.board[start]
    if end in judge.board:
        return judge.fight(unit, start, judge.board[end], extra)
    return judge.step(unit, end) + judge.best_fight(unit, end, extra)


def _recruiting(judge: Judge) -> float:
    state, side = judge.state, judge.side
    if judge.army.reserves <= 1 + state.has(side, "conscription"):
        lead = judge.army.glory - state.armies[1 - side].glory
        return VICTORY if lead > 0 else -VICTORY
    return 0.25 + judge.depot()


def _space(judge: Judge, ask: Ask[Battle], cell: int) -> float:
    state, side = judge.state, judge.side
    match ask:
        case FallBack():
            return judge.step(state.units[ask.unit], cell)
        case Strike():
            return judge.strike(cell, ask.dice)
        case Gas():
            return sum(
                judge.harm(unit, unit.cell, GAS_DICE, Cover()) for unit in gassed(state, cell)
            )
        case Scout():
            return sighting_worth(judge, cell)
        case Dig():
            return trench_worth(judge, cell)
        case Nest():
            return 0.1 + 0.5 * state.worth(side, cell) + 0.05 * judge.danger(cell)
        case Wire():
            return 0.12 * judge.danger(cell) * (cell not in judge.board)
        case Arm():
            return 1 + judge.towards("upgrades") + judge.board[cell].corners / 10
        case Rally():
            return rally_worth(judge, state.units[ask.leader], cell)
        case Star():
            return star_worth(state, ask, cell)
        case Raze():
            return ruin_worth(state, side, cell)
    raise AssertionError(ask)


def trench_worth(judge: Judge, cell: int) -> float:
    state, side = judge.state, judge.side
    gain = 0.7 if state.cover(side, cell).less else 1
    kept = _TRENCH * state.worth(side, cell) + 0.7 * judge.stake(cell)
    return 0.1 + gain * (kept + 0.05 * judge.danger(cell))
