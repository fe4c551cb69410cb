"""A worth for each move."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tabletop.rules import Ask, Move, shortlist

from ..rules.attacking import Fire, Hold, Shoot, Strafe, attack_dice, odds, targets
from ..rules.capturing import PlaceInfantry, Reinforce
from ..rules.carrying import Board, Drop, DropOff, Stay
from ..rules.components import KIND_OF, SIDE_OF
from ..rules.levels import BLUE, CELL_OF, GRID, NAMED, members
from ..rules.moving import Travel, destinations
from ..rules.setup import Deploy, PlaceUnit, best_start
from ..rules.state import Skyward
from ..rules.turn import Activate, EndTurn, Orders
from .foresight import Foresight
from .planning import boardings, climbing, prospects
from .situation import Situation

_NOT_WORTH_IT = 0.02
_SECOND_BEST = 0.6
"""Search leaves out a move that is rated further below the best than this."""


Worths = dict[Move[Skyward, Any], float]


def rate_moves(state: Skyward, ask: Ask[Skyward], moves: Sequence[str]) -> list[float]:
    return shortlist(_rated(Situation, state, ask, moves), _SECOND_BEST)


def plan_moves(state: Skyward, ask: Ask[Skyward], moves: Sequence[str]) -> list[float]:
    """Only the best move, with the enemy's reply foreseen."""
    worths = _rated(Foresight, state, ask, moves)
    best = worths.index(max(worths))
    return [worth if n == best else -math.inf for n, worth in enumerate(worths)]


def _rated(
    outlook: type[Situation], state: Skyward, ask: Ask[Skyward], moves: Sequence[str]
) -> list[float]:
    if isinstance(ask, Deploy):
        found = _deployment(state, ask.unit)
    else:
        found = _worths(outlook(state, ask.seat), ask, moves)
    worths = {str(move): worth for move, worth in found.items()}
    return [worths.get(move, -math.inf) for move in moves]


def _deployment(state: Skyward, unit: int) -> Worths:
    """Ships start empty and high, where few can hit them, and troops spread over the planets."""
    if KIND_OF[unit].is_ship:
        return {best_start(state, unit, BLUE): 1}
    planet_at = state.chart.planet_at
    garrisons = Counter(planet_at.get(state.cell(each)) for each in state.on_map(SIDE_OF[unit]))
    places = members(destinations(state, unit))
    return {PlaceUnit(place): -garrisons[planet_at[CELL_OF[place]]] for place in places}


def _worths(situation: Situation, ask: Ask[Skyward], moves: Sequence[str]) -> Worths:
    state = situation.state
    match ask:
        case Orders():
            return _orders(situation, ask.unit, moves)
        case Fire():
            return {Hold(): 0, **_shots(situation, ask.unit)}
        case Drop():
            return {move: _drop(situation, ask, move) for move in map(ask.parse, moves) if move}
        case Reinforce():
            centre = state.centres[ask.planet]
            choices = PlaceInfantry.legal(state, ask)
            return {move: -GRID.distance(CELL_OF[move.place], centre) for move in choices}
    units = {state.cell(unit): unit for unit in situation.friends}
    picks = (move for move in map(ask.parse, moves) if isinstance(move, Activate))
    gains = ((pick, _best_gain(situation, units[pick.cell])) for pick in picks)
    return {pick: gain for pick, gain in gains if gain > _NOT_WORTH_IT} or {EndTurn(): 0}


def _best_gain(situation: Situation, unit: int) -> float:
    moving = max(worth for _, worth in prospects(situation, unit))
    return max([moving, *boardings(situation, unit).values()])


def _orders(situation: Situation, unit: int, moves: Sequence[str]) -> Worths:
    """One place from each region, since the places of a region are worth the same."""
    state, here = situation.state, situation.state.units[unit].place
    worths: Worths = {Board(state.cell(s)): w for s, w in boardings(situation, unit).items()}
    offered = sum(1 << NAMED[move[5:]] for move in moves if move.startswith("move ")) | 1 << here
    regions = [
        (left, worth) for zone, worth in prospects(situation, unit) if (left := zone & offered)
    ]
    least = max(worth for _, worth in regions) - _SECOND_BEST
    for places, worth in sorted(regions, key=lambda region: region[1]):
        if places >> here & 1 and (still := _without_moving(situation, unit, moves)):
            worths[still] = worth
        elif worth >= least and (others := list(members(places & ~(1 << here)))):
            any_of = hash((state.seed, state.round, unit)) % len(others)
            worths[Travel(others[any_of])] = worth
    return worths or {EndTurn(): 0}


def _without_moving(
    situation: Situation, unit: int, moves: Sequence[str]
) -> Move[Skyward, Any] | None:
    if str(Stay()) in moves:
        return Stay()
    shots = _shots(situation, unit)
    offered = (shot for shot in shots if str(shot) in moves)
    return max(offered, key=shots.__getitem__, default=None)


def _shots(situation: Situation, unit: int) -> Worths:
    in_range = targets(situation.state, unit)
    climb = climbing(situation, unit)
    worths: Worths = {}
    for enemy, place, evade, prize in situation.prizes:
        if enemy in in_range:
            worths[Shoot(CELL_OF[place])] = worth = prize * odds(attack_dice(unit, enemy), evade)
            if climb is not None:
                worths[Strafe(CELL_OF[place])] = worth + climb
    return worths


def _drop(situation: Situation, ask: Drop, move: object) -> float:
    """Where troops are wanted, and next to the enemy's; or anywhere, from a doomed ship."""
    if not isinstance(move, DropOff):
        return 0
    state = situation.state
    cell = CELL_OF[move.place]
    planet = situation.chart.planet_at[cell]
    enemies = situation.enemy_troops[planet]
    is_engaged = any(GRID.distance(cell, state.cell(enemy)) == 1 for enemy in enemies)
    if situation.missions.get(ask.ship) == planet:
        return 2 + is_engaged
    is_doomed = state.hull_left(ask.ship) == 1 and situation.guns_on(ask.ship) > 2
    return 1 + is_engaged if is_doomed else -1
