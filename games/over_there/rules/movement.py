"""Where units can go, and whom they can hit (R5, R6, G5)."""

from tabletop.rules import SILENT

from .armies import Unit
from .board import DISTANCE, FIELD, NAMES
from .questions import A, UnitMove
from .state import Battle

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


def targets(state: Battle, unit: Unit, enemies: list[Unit]) -> list[int]:
    """The spaces of the enemies in its range."""
    away, limit = DISTANCE[unit.cell], state.card(unit).range
    return [enemy.cell for enemy in enemies if away[enemy.cell] <= limit]


def might_attack(state: Battle, unit: Unit) -> bool:
    """As far as the enemy can tell, so that being asked gives away nothing about the unit."""
    cards = [state.card(unit)] if unit.is_revealed else state.cards(unit.side)
    limit = max(card.range for card in cards if card.corners == unit.corners)
    return any(DISTANCE[unit.cell][enemy.cell] <= limit for enemy in state.troops(1 - unit.side))


class March(UnitMove[A], frozen=True):
    """What a turn's move shares with those of Over the Top and of Tanks."""

    form = "move {start} {end}"
    rule = "The way is barred: enemies cannot be passed, and wire ends a move (G5, G7)."
    told = SILENT

    def against(self, state: Battle, unit: Unit, steps: int) -> str:
        """The objection, given that the unit may be ordered to go so many steps."""
        if unit.number in state.orders.fired:
            return "A unit that has attacked cannot then move (G5)."
        if unit.number in state.orders.moved:
            return "No unit moves twice in a turn, and a rallied recruit has moved (G2, G5)."
        if self.end in state.board():
            return "Units never share a space (R5)."
        if (away := DISTANCE[self.start][self.end]) > steps:
            end = NAMES[self.end]
            return f"It moves {steps}, and {end} is {away} away: diagonals count 2 (R1, R5)."
        return ""
