"""Names, start spots and facings (R1, G1)."""

from tabletop.rules import Action, OpenAsk, Steps, Tell, Write, listed

from .arena import DEBRIS, FACINGS, GRID, SPOTS
from .asking import OneDie
from .blueprints import NAMES
from .state import Bout
from .turns import NextTurn

_MIDDLE = 4.5


class NameRobot(Write[Bout], frozen=True):
    longest = 18

    def is_private(self, state: Bout) -> bool:
        return False

    def prompt(self, state: Bout) -> str:
        return "Name your robot. It keeps the name for as long as it survives."

    def suggestion(self, state: Bout) -> str:
        taken = {robot.name for robot in state.robots}
        first = 4 * (state.number - 1) + self.seat
        names = (NAMES[(first + n) % len(NAMES)] for n in range(len(NAMES)))
        return next(name for name in names if name not in taken)

    def write(self, state: Bout, text: str) -> Steps:
        state.robots[self.seat].name = text
        return ()


class RollForSpot(OneDie, frozen=True):
    seat: int

    def shows(self, state: Bout, face: int) -> Steps:
        robot, name = state.robots[self.seat], state.names[self.seat]
        if SPOTS[face] in state.occupants:
            return [Tell(f"Spot {face} is taken, so {name} rolls again."), self]
        robot.cell = SPOTS[face]
        robot.facing = 0 if GRID.coordinates[robot.cell][0] < _MIDDLE else 2
        following = RollForSpot(self.seat + 1) if self.seat + 1 < len(state.robots) else LineUp()
        return [Tell(f"{name} starts on spot {face}."), following]


class LineUp(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        occupants = state.occupants
        state.order = [occupants[cell] for cell in SPOTS.values() if cell in occupants]
        spare = [number for number, cell in SPOTS.items() if cell not in occupants]
        for number in spare:
            state.put(SPOTS[number], DEBRIS)
        state.active = state.order[-1]
        news = Tell(f"Debris fills spots {listed(map(str, spare))}.")
        return [news, *(Face(seat) for seat in state.order), NextTurn()]


class Face(OpenAsk[Bout], frozen=True):
    def prompt(self, state: Bout) -> str:
        return "Which way does your robot face? Touch a square beside it."

    def moves(self, state: Bout) -> list[str]:
        return [f"face {facing}" for facing in FACINGS]

    def why_not(self, state: Bout, move: str) -> str:
        return f"Choose {listed(self.moves(state), 'or')} (G1)."

    def play(self, state: Bout, move: str) -> Steps:
        state.robots[self.seat].facing = FACINGS.index(move.split()[1])
        return ()
