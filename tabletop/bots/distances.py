"""Fleeing and chasing, in any game whose moves name cells such as b2.

All that it knows of the board is where each seat last went. Distance is columns plus rows.
"""

import re
from collections.abc import Sequence

from tabletop.bots.kinds import wording_of_text
from tabletop.match.public import View
from tabletop.match.view_history import moves_by_seat

Cell = tuple[int, int]

_CELL = re.compile(r"\b\d?([a-z])(\d{1,2})\b")


def cells_in(move: str) -> list[Cell]:
    words = " ".join(wording_of_text(move).words)
    return [(ord(column), int(row)) for column, row in _CELL.findall(words)]


def best_steps(view: View, moves: Sequence[str], away: bool) -> list[str] | None:
    """The moves that gain most distance from the nearest rival, or lose most; there may be none.

    A move goes to its last cell, from its first or else from where the seat last went. None
    means that no rival's place is known.
    """
    history = moves_by_seat(view)
    verb = wording_of_text(moves[0]).words[0]
    went = {
        seat: cells[-1]
        for seat, move in history
        if wording_of_text(move).words[0] == verb and (cells := cells_in(move))
    }
    rivals = [went[seat] for seat in _still_playing(history, view.seat) if seat in went]
    if not rivals:
        return None

    def worth(cell: Cell) -> int:
        nearest = min(abs(cell[0] - column) + abs(cell[1] - row) for column, row in rivals)
        return nearest if away else -nearest

    gains = {}
    for move in moves:
        if cells := cells_in(move):
            start = cells[0] if len(cells) > 1 else went.get(view.seat)
            gains[move] = worth(cells[-1]) - worth(start) if start else 1000 + worth(cells[-1])
    most = max([1, *gains.values()])
    return [move for move, gain in gains.items() if gain == most]


def _still_playing(history: Sequence[tuple[int, str]], seat: int) -> set[int]:
    """The others who have moved since its last turn."""
    others: set[int] = set()
    for mover, _ in reversed(history):
        if mover != seat:
            others.add(mover)
        elif others:
            break
    return others
