"""Where units can go, and whom they can hit (R5, R6, G5)."""

from collections.abc import Iterator

from .field import DISTANCE, FIELD, NAMES
from .state import Battle, Unit

Board = dict[int, Unit]


def reach(
    state: Battle, board: Board, unit: Unit, steps: int, crosses_wire: bool = False
) -> dict[int, int]:
    """The empty spaces within so many steps, each with the steps that it takes."""
    wire = () if crosses_wire else state.ground.wire
    costs, frontier = {unit.cell: 0}, [unit.cell]
    for here in frontier:
        for there in FIELD.neighbours[here]:
            if there not in costs and (there not in board or board[there].side == unit.side):
                costs[there] = costs[here] + 1
                if costs[there] < steps and there not in wire:
                    frontier.append(there)
    return {cell: cost for cell, cost in costs.items() if cell not in board}


def marches(
    state: Battle, board: Board, unit: Unit, steps: int, crosses_wire: bool = False
) -> Iterator[str]:
    start = f"move {NAMES[unit.cell]} "
    return (start + NAMES[cell] for cell in reach(state, board, unit, steps, crosses_wire))


def attacks(state: Battle, unit: Unit, enemies: list[Unit]) -> Iterator[str]:
    away, limit = DISTANCE[unit.cell], state.card(unit).range
    return (f"attack {NAMES[unit.cell]} {NAMES[e.cell]}" for e in enemies if away[e.cell] <= limit)


def might_attack(state: Battle, unit: Unit) -> bool:
    """As far as the enemy can tell, so that being asked gives away nothing about the unit."""
    cards = [state.card(unit)] if unit.is_revealed else state.cards(unit.side)
    limit = max(card.range for card in cards if card.corners == unit.corners)
    return any(DISTANCE[unit.cell][enemy.cell] <= limit for enemy in state.troops(1 - unit.side))


def why_not_march(state: Battle, unit: Unit, to: int, steps: int) -> str:
    if unit.number in state.orders.fired:
        return "A unit that has attacked cannot then move (G5)."
    if to in state.board():
        return "Units never share a space (R5)."
    if (away := DISTANCE[unit.cell][to]) > steps:
        return f"It moves {steps}, and {NAMES[to]} is {away} away: diagonals count 2 (R1, R5)."
    return "The way is barred: enemies cannot be passed, and wire ends a move (G5, G7)."


def why_not_attack(state: Battle, unit: Unit, at: int) -> str:
    target, limit = state.board().get(at), state.card(unit).range
    if target is None or target.side == unit.side:
        return f"There is no enemy at {NAMES[at]} (R6)."
    if (away := DISTANCE[unit.cell][at]) > limit:
        return f"Its range is {limit}, and {NAMES[at]} is {away} away: diagonals count 2 (R1, R6)."
    return "No unit both moves and attacks by separate actions (G5)."
