"""What dice do to a unit: wounds and retreats (R7, R8, G3, G4)."""

from collections.abc import Iterable
from typing import Self

from msgspec import structs

from tabletop.rules import (
    SILENT,
    Carry,
    OpenAsk,
    Pause,
    Roll,
    Steps,
    Tell,
    counted,
    listed,
    who,
    whose,
)

from .armies import Unit
from .board import DISTANCE, FIELD, NAMES, SIDES, homeward
from .end import Onward
from .keys import UnitKey
from .objectives import note
from .options import CombatTable, Cover
from .questions import Pick, SpaceMove
from .state import Battle

GLORY_FOR_A_LOSS = 5


class Volley(Roll[Battle], frozen=True):
    told = SILENT
    side: int
    dice: int

    def count(self, state: Battle) -> int:
        return self.dice

    def rolled(self, state: Battle, faces: list[int]) -> Steps:
        state.dice[self.side].throw(faces)
        return ()


def results(faces: Iterable[int], cover: Cover, table: CombatTable) -> tuple[int, int]:
    """Wounds and retreats."""
    adjusted = [face - cover.less for face in faces]
    retreats = sum(map(adjusted.count, table.retreats))
    return sum(map(adjusted.count, table.wounds)), max(0, retreats - cover.holds)


def report(state: Battle, unit: Unit, faces: list[int], cover: Cover) -> Tell:
    wounds, retreats = results(faces, cover, state.table)
    harm = [counted(n, what) for n, what in ((wounds, "wound"), (retreats, "retreat")) if n]
    less = f", less {cover.less} for cover" if cover.less else ""
    if stopped := results(faces, Cover(cover.less), state.table)[1] - retreats:
        less += f", as its defences stopped {counted(stopped, 'retreat')}"
    roll = f"a roll of {listed(map(str, faces))}{less}"
    return Tell(f"{state.in_log(unit)} took {listed(harm or ['no harm'])} from {roll}.")


def wound(state: Battle, unit: Unit, by: int, count: int = 1) -> list[Tell]:
    army, deeds, told = state.armies[unit.side], state.armies[by].deeds, []
    if count and state.has(unit.side, "hospital") and "hospital" not in army.spent:
        army.spent.append("hospital")
        count -= 1
        told.append(Tell(f"{whose(unit.side)} Field Hospital saved a wound."))
    if not count:
        return told
    card, count = state.card(unit), min(count, unit.corners)
    unit.is_out = count == unit.corners
    unit.corners = max(1, unit.corners - count)
    is_destroyed = unit.is_out and card.is_leader
    torn = structs.replace(card, corners=unit.corners, is_destroyed=is_destroyed)
    state.cards(unit.side)[unit.card] = torn
    if by != unit.side:
        deeds.wounds += count
        deeds.removals += unit.is_out
        if card.is_leader:
            note(deeds.leaders, unit.card)
    if unit.is_out:
        paid = state.paid_for_loss(unit.side)
        state.armies[paid].glory += GLORY_FOR_A_LOSS
        fate = "was destroyed for ever" if is_destroyed else "was put out of play"
        amends = f"{who(paid)} gained {GLORY_FOR_A_LOSS} glory for the loss."
        told.append(Tell.major(f"{state.in_log(unit)} {fate}. {amends}"))
    if is_destroyed:
        state.history.append(f"{SIDES[unit.side]} {card.name} fell at {NAMES[unit.cell]}.")
    return told


class Retreat(Onward, frozen=True):
    """So many steps, away from a foe or, after a strike, towards home."""

    unit: int
    steps: int
    by: int
    foe: int | None = None

    def ways(self, state: Battle) -> list[int]:
        unit, board = state.units[self.unit], state.board()
        if self.foe is None:
            back = homeward(unit.side, unit.cell)
            return [] if back is None or back in board else [back]
        away = DISTANCE[state.units[self.foe].cell]
        beside = FIELD.neighbours[unit.cell]
        return [cell for cell in beside if away[cell] > away[unit.cell] and cell not in board]

    def go(self, state: Battle) -> Steps:
        unit = state.units[self.unit]
        if unit.is_out or not self.steps:
            return ()
        rest = structs.replace(self, steps=self.steps - 1)
        if ways := self.ways(state):
            return (
                *FallBack(unit.side, self.unit, tuple(ways), self.by).unless_forced(state),
                rest,
            )
        trapped = Tell(f"{state.in_log(unit)} could not retreat, and took a wound instead.")
        return (trapped, *wound(state, unit, self.by), Pause(), rest)


class StepBack(SpaceMove["FallBack"], frozen=True):
    form = "retreat {cell}"
    button = "Retreat to {cell}"
    rule = "A retreat is one step to an empty space, further from the enemy (R7)."
    told = SILENT

    @classmethod
    def candidates(cls, state: Battle, ask: "FallBack") -> Iterable[Self]:
        return map(cls, ask.ways)

    def play(self, state: Battle, ask: "FallBack") -> Steps:
        unit = state.units[ask.unit]
        told = Tell(f"{state.in_log(unit)} retreated to {NAMES[self.cell]}.")
        state.enter(unit, self.cell)
        state.armies[ask.by].deeds.retreats += ask.by != unit.side
        return (told, Pause())

    def gesture(self, state: Battle, ask: "FallBack") -> Carry:
        return Carry(UnitKey(ask.unit), self.cell)

    def reason(self, state: Battle, ask: "FallBack") -> str:
        if glory := state.worth(ask.seat, self.cell):
            return f"Holding {NAMES[self.cell]} is worth {glory} glory a turn."
        if less := state.cover(ask.seat, self.cell).less:
            return f"The cover there takes {less} off each enemy die."
        beside = [cell for cell in FIELD.neighbours[self.cell] if state.worth(ask.seat, cell)]
        return f"It stays one step from {NAMES[beside[0]]}, which scores glory." if beside else ""


class FallBack(Pick, OpenAsk[Battle], frozen=True):
    kinds = (StepBack,)
    unit: int
    ways: tuple[int, ...]
    by: int

    def prompt(self, state: Battle) -> str:
        unit = state.units[self.unit]
        return f"Retreat your {state.card(unit).title} from {NAMES[unit.cell]}, by one space."
