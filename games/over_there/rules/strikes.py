"""Artillery, aircraft and gas (G7, G8)."""

from collections.abc import Iterable
from typing import Self

from tabletop.rules import SILENT, Dice, Pause, Steps, Tell, counted, who

from .armies import Unit
from .board import DISTANCE, FIELD, NAMES, depth
from .end import Onward
from .harm import Retreat, Volley, report, results, wound
from .options import Cover
from .questions import Pick, SpaceMove
from .state import Battle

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
    what = f"{who(impact.side)} {'gassed' if impact.is_gas else 'shelled'}"
    told = Tell(f"{what} {NAMES[impact.cell]}, with {counted(dice, 'die', 'dice')}.")
    return (told, Volley(impact.side, dice), impact)


class Shell(SpaceMove["Strike"], frozen=True):
    form = "strike {cell}"
    button = "Strike {cell}"
    told = SILENT
    rule = "A strike needs an enemy within 4 of one of your units (G7)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Strike") -> Iterable[Self]:
        enemies = [unit.cell for unit in state.troops(1 - ask.seat)]
        return map(cls, in_range(state, ask.seat, enemies))

    def play(self, state: Battle, ask: "Strike") -> Steps:
        victim = state.board()[self.cell].number
        return _fire(state, Impact(ask.seat, self.cell, (victim,)), ask.dice)

    def reveals(self, state: Battle, ask: "Strike") -> bool:
        return True


class Strike(Pick, frozen=True):
    kinds = (Shell,)
    dice: int

    def prompt(self, state: Battle) -> str:
        return f"Touch an enemy to strike with {counted(self.dice, 'die', 'dice')}."


class ReleaseGas(SpaceMove["Gas"], frozen=True):
    form = "gas {cell}"
    button = "Gas {cell} and the four spaces beside it"
    told = SILENT
    rule = "Gas falls on or beside an enemy, within 4 of one of your units (G7)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Gas") -> Iterable[Self]:
        enemies = [unit.cell for unit in state.troops(1 - ask.seat)]
        near = {cell for enemy in enemies for cell in (enemy, *FIELD.neighbours[enemy])}
        return map(cls, in_range(state, ask.seat, sorted(near)))

    def play(self, state: Battle, ask: "Gas") -> Steps:
        rear_first = sorted(gassed(state, self.cell), key=lambda unit: depth(unit.side, unit.cell))
        victims = tuple(unit.number for unit in rear_first)
        return _fire(state, Impact(ask.seat, self.cell, victims, is_gas=True), GAS_DICE)

    def reveals(self, state: Battle, ask: "Gas") -> bool:
        return True


class Gas(Pick, frozen=True):
    kinds = (ReleaseGas,)

    def prompt(self, state: Battle) -> str:
        return "Touch a space to gas. It harms all units on and beside it, yours too."


class Impact(Onward, frozen=True):
    side: int
    cell: int
    victims: tuple[int, ...]
    is_gas: bool = False

    def go(self, state: Battle) -> Steps:
        faces, ground = state.dice[self.side].faces, state.ground
        told, retreats = [], []
        for unit in (state.units[number] for number in self.victims):
            cover = Cover() if self.is_gas else state.cover(unit.side, unit.cell)
            wounds, steps = results(faces, cover, state.table)
            told += [report(state, unit, faces, cover), *wound(state, unit, self.side, wounds)]
            retreats.append(Retreat(unit.number, steps, self.side))
        if 6 in faces and not ground.is_city(self.cell) and self.cell not in ground.craters:
            ground.craters.append(self.cell)
            told.append(Tell(f"A natural 6 left {NAMES[self.cell]} a crater for ever."))
        return (*told, Pause(), *retreats)
