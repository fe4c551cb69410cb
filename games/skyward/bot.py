"""How bots rate Skyward's moves and positions."""

import math
from collections.abc import Sequence

from tabletop.rules import Ask, shortlist

from .combat import attack_dice, odds, targets
from .conquest import Reinforce
from .deployment import Deploy
from .outlook import Outlook
from .places import CELL_OF, GRID, NAME_OF, NAMED, members
from .plans import boardings, prospects
from .state import Skyward
from .turns import Drop, Fire, Orders

_NOT_WORTH_IT = 0.02
_SECOND_BEST = 0.6
"""Search leaves out a move that is rated further below the best than this."""


def rate_moves(state: Skyward, ask: Ask[Skyward], moves: Sequence[str]) -> list[float]:
    worths = _worths(state, ask, moves)
    return shortlist((worths.get(move, -math.inf) for move in moves), _SECOND_BEST)


def _worths(state: Skyward, ask: Ask[Skyward], moves: Sequence[str]) -> dict[str, float]:
    if isinstance(ask, Deploy):
        return {"quick": 1}
    outlook = Outlook(state, ask.seat)
    match ask:
        case Orders():
            return _orders(outlook, ask.unit, moves)
        case Fire():
            return _shots(outlook, ask.unit)
        case Drop():
            return {move: _drop(outlook, ask, move) for move in moves}
        case Reinforce():
            centre = state.centres[ask.planet]
            return {m: -GRID.distance(CELL_OF[NAMED[m.split()[1]]], centre) for m in moves}
    gains = {f"pick {state.hex_name(unit)}": unit for unit in outlook.friends}
    worths = {move: _best_gain(outlook, gains[move]) for move in moves if move != "end"}
    return {m: w for m, w in worths.items() if w > _NOT_WORTH_IT} or {"end": 0}


def _best_gain(outlook: Outlook, unit: int) -> float:
    moving = max(worth for _, worth in prospects(outlook, unit))
    return max([moving, *boardings(outlook, unit).values()])


def _orders(outlook: Outlook, unit: int, moves: Sequence[str]) -> dict[str, float]:
    """One place from each region, since the places of a region are worth the same."""
    state, here = outlook.state, outlook.state.units[unit].place
    worths = {f"board {state.hex_name(s)}": w for s, w in boardings(outlook, unit).items()}
    regions = prospects(outlook, unit)
    least = max(worth for _, worth in regions) - _SECOND_BEST
    for places, worth in regions:
        if places >> here & 1 and (still := _without_moving(outlook, unit, moves)):
            worths[still] = worth
        elif worth >= least and (others := list(members(places & ~(1 << here)))):
            any_of = hash((state.seed, state.round, unit)) % len(others)
            worths[f"move {NAME_OF[others[any_of]]}"] = worth
    return worths or {"end": 0}


def _without_moving(outlook: Outlook, unit: int, moves: Sequence[str]) -> str | None:
    if "stay" in moves:
        return "stay"
    shots = _shots(outlook, unit)
    return max(shots, key=shots.__getitem__, default=None)


def _shots(outlook: Outlook, unit: int) -> dict[str, float]:
    in_range = targets(outlook.state, unit)
    return {
        f"fire {outlook.state.hex_name(enemy)}": prize * odds(attack_dice(unit, enemy), evade)
        for enemy, _, evade, prize in outlook.prizes
        if enemy in in_range
    }


def _drop(outlook: Outlook, ask: Drop, move: str) -> float:
    """Where troops are wanted, and next to the enemy's; or anywhere, from a doomed ship."""
    if move == "keep":
        return 0
    state, cell = outlook.state, CELL_OF[NAMED[move.split()[1]]]
    planet = outlook.chart.planet_at[cell]
    enemies = outlook.enemy_troops[planet]
    is_engaged = any(GRID.distance(cell, state.cell(enemy)) == 1 for enemy in enemies)
    if outlook.missions.get(ask.ship) == planet:
        return 2 + is_engaged
    is_doomed = state.hull_left(ask.ship) == 1 and outlook.guns_on(ask.ship) > 2
    return 1 + is_engaged if is_doomed else -1
