"""Artillery, aircraft and gas (G7, G8)."""

from typing import ClassVar

from tabletop.rules import Dice, Pause, Steps, Tell, counted

from .asking import Onward, Pick
from .field import DISTANCE, FIELD, NAMES, SIDES, depth
from .harm import Retreat, Volley, report, results, table_of, wound
from .state import Battle, Unit

STRIKE_RANGE = 4
GAS_DICE = 2


def in_range(state: Battle, side: int, cells: list[int]) -> list[int]:
    spotters = [DISTANCE[unit.cell] for unit in state.troops(side)]
    return [cell for cell in cells if any(away[cell] <= STRIKE_RANGE for away in spotters)]


def gassed(state: Battle, cell: int) -> list[Unit]:
    near = (u for u in state.units if not u.is_out and DISTANCE[cell][u.cell] <= 1)
    return [unit for unit in near if not state.has(unit.side, "masks")]


def _fire(state: Battle, impact: "Impact", dice: int) -> Steps:
    for number in impact.victims:
        state.units[number].is_revealed = True
    state.dice = [Dice(), Dice()]
    what = f"{SIDES[impact.side]} {'gas' if impact.is_gas else 'shells'}"
    told = Tell(f"{what} on {NAMES[impact.cell]}: {counted(dice, 'die', 'dice')}.")
    return (told, Volley(impact.side, dice), impact)


class Strike(Pick, frozen=True):
    dice: int

    verb: ClassVar[str] = "strike"
    caption: ClassVar[str] = "Strike {}"
    rule: ClassVar[str] = "A strike needs an enemy within 4 of one of your units (G7)."

    def prompt(self, state: Battle) -> str:
        return f"Touch an enemy to strike with {counted(self.dice, 'die', 'dice')}."

    def cells(self, state: Battle) -> list[int]:
        return in_range(state, self.seat, [unit.cell for unit in state.troops(1 - self.seat)])

    def reveals(self, state: Battle, move: str) -> bool:
        return True

    def picked(self, state: Battle, cell: int) -> Steps:
        return _fire(state, Impact(self.seat, cell, (state.board()[cell].number,)), self.dice)


class Gas(Pick, frozen=True):
    verb: ClassVar[str] = "gas"
    caption: ClassVar[str] = "Gas {} and the four spaces beside it"
    rule: ClassVar[str] = "Gas falls on or beside an enemy, within 4 of one of your units (G7)."

    def prompt(self, state: Battle) -> str:
        return "Touch a space to gas. It harms all units on and beside it, yours too."

    def cells(self, state: Battle) -> list[int]:
        enemies = [unit.cell for unit in state.troops(1 - self.seat)]
        near = {cell for enemy in enemies for cell in (enemy, *FIELD.neighbours[enemy])}
        return in_range(state, self.seat, sorted(near))

    def reveals(self, state: Battle, move: str) -> bool:
        return True

    def picked(self, state: Battle, cell: int) -> Steps:
        rear_first = sorted(gassed(state, cell), key=lambda unit: depth(unit.side, unit.cell))
        victims = tuple(unit.number for unit in rear_first)
        return _fire(state, Impact(self.seat, cell, victims, is_gas=True), GAS_DICE)


class Impact(Onward, frozen=True):
    side: int
    cell: int
    victims: tuple[int, ...]
    is_gas: bool = False

    def go(self, state: Battle) -> Steps:
        faces, ground = state.dice[self.side].faces, state.ground
        told, retreats = [], []
        for unit in (state.units[number] for number in self.victims):
            cover = 0 if self.is_gas else ground.cover(unit.side, unit.cell)
            wounds, steps = results(faces, cover, table_of(state))
            told += [report(state, unit, faces, cover), *wound(state, unit, self.side, wounds)]
            retreats.append(Retreat(unit.number, steps, self.side))
        if 6 in faces and not ground.is_city(self.cell) and self.cell not in ground.craters:
            ground.craters.append(self.cell)
            told.append(Tell(f"A natural 6 leaves {NAMES[self.cell]} a crater for ever."))
        return (*told, Pause(), *retreats)
