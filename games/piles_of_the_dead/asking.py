"""What the game's questions share."""

from tabletop.rules import Ask

from .state import NUMBERS, SURVIVORS, PilesOfTheDead
from .street import CELLS, MOST_LANES, lane_of

LANES = {str(lane + 1): lane for lane in range(MOST_LANES)}


class Question(Ask[PilesOfTheDead], frozen=True):
    def why_not_theirs(self, state: PilesOfTheDead, word: str) -> str:
        """Why the seat cannot give orders to a survivor, or nothing if it can."""
        number = NUMBERS[word]
        if all(each.number != number for each in state.survivors):
            return f"{SURVIVORS[number]} is not among the living (G2)."
        if state.survivor(number).seat != self.seat:
            return f"{SURVIVORS[number]} is another player's survivor (R1)."
        return ""


def cell_in(state: PilesOfTheDead, move: str, verb: str) -> int | None:
    """The cell that a move such as `body 3r1` names, if it is in play."""
    first, _, name = move.partition(" ")
    cell = CELLS.get(name)
    return cell if first == verb and cell is not None and lane_of(cell) < state.lanes else None


def lane_named(state: PilesOfTheDead, word: str) -> int | None:
    return LANES[word] if LANES.get(word, MOST_LANES) < state.lanes else None
