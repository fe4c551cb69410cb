"""Attacks: who is in range (R8, G10), the dice (R9), and what a hit does (G9)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Self

from tabletop.rules import (
    SILENT,
    Action,
    Ask,
    Choose,
    Move,
    Pause,
    Roll,
    Steps,
    Tell,
    Touch,
    counted,
    listed,
)

from .board import Chart
from .components import INFANTRY, KIND_OF, PREY, SIDE_OF, UNITED, Kind, in_log
from .end import end_after_loss
from .keys import Cell, stack_of, touch_hex
from .levels import (
    GRID,
    LEVEL_NAMES,
    PLANE,
    RED,
    SURFACE,
    YELLOW,
    Places,
    level_of,
    sights,
    within_range,
)
from .questions import UnitQuestion
from .state import Skyward


def targets(state: Skyward, unit: int, place: int | None = None) -> list[int]:
    """From the unit's own place, unless another is given."""
    kind, units = KIND_OF[unit], state.units
    seen = sights(units[unit].place if place is None else place, kind.range, kind.is_heavy)
    return [
        enemy
        for enemy in state.on_map(1 - SIDE_OF[unit])
        if seen >> units[enemy].place & 1 and kind.can_hit(KIND_OF[enemy])
    ]


def menace(state: Skyward, unit: int) -> Places:
    """What the unit could fire on after a move, were nothing in its way."""
    return _menace(state.chart, KIND_OF[unit], state.units[unit].place)


@lru_cache(maxsize=8192)
def _menace(chart: Chart, kind: Kind, place: int) -> Places:
    return within_range(chart.reach(kind, place, kind.moves_from(place)), kind.range, kind.is_heavy)


def attack_dice(unit: int, target: int) -> int:
    kind = KIND_OF[unit]
    return kind.strength + (KIND_OF[target] in PREY.get(kind, ()))


def evade_dice(state: Skyward, unit: int) -> int:
    kind = KIND_OF[unit]
    if kind is not INFANTRY:
        return kind.evade
    return kind.evade + (state.owners[state.chart.planet_at[state.cell(unit)]] == SIDE_OF[unit])


@cache
def exact_odds(attack: int, evade: int) -> Fraction:
    """That the highest of so many attack dice beats the highest of so many evade dice."""
    ways = sum((top**attack - (top - 1) ** attack) * (top - 1) ** evade for top in range(1, 7))
    return Fraction(ways, 6 ** (attack + evade))


@cache
def odds(attack: int, evade: int) -> float:
    return float(exact_odds(attack, evade))


def chance_to_hit(state: Skyward, unit: int, target: int) -> float:
    return odds(attack_dice(unit, target), evade_dice(state, target))


def _plane(level: int) -> str:
    return "the surface" if level == SURFACE else LEVEL_NAMES[level]


class Shoot(Move[Skyward, Any], frozen=True):
    form = "fire {cell}"
    none_legal = "This unit has no enemy that it can fire at."
    told = SILENT
    cell: Cell

    @classmethod
    def legal(cls, state: Skyward, ask: UnitQuestion) -> list[Self]:
        return [cls(state.cell(enemy)) for enemy in targets(state, ask.unit)]

    def objection(self, state: Skyward, ask: UnitQuestion) -> str:
        target = state.unit_on(self.cell)
        if target is None or state.is_friend(target):
            return "Name a hex that holds an enemy unit."
        if target in targets(state, ask.unit):
            return ""
        kind = KIND_OF[ask.unit]
        if not kind.can_hit(KIND_OF[target]):
            return (
                f"A {kind.title} cannot fire on ground units. Of the ships, only bombers,"
                " cruisers and capital ships can (G17)."
            )
        own, other = (level_of(state.units[each].place) for each in (ask.unit, target))
        if own != other and not kind.is_heavy:
            return (
                f"Different level: your {kind.title} is on {_plane(own)} and the"
                f" {KIND_OF[target].title} on {_plane(other)}."
                " Only cruisers and capital ships fire across levels (R8)."
            )
        away = counted(GRID.distance(state.cell(ask.unit), self.cell), "hex", "hexes")
        away += f" away and {counted(other - own, 'level')} up" if other > own else " away"
        return f"Out of range: it is {away}, and your {kind.title} has range {kind.range} (G10)."

    def play(self, state: Skyward, ask: UnitQuestion) -> Steps:
        state.target = target = state.occupant(self.cell)
        state.shots[level_of(state.units[target].place)] += 1
        dice = counted(attack_dice(ask.unit, target), "die", "dice")
        duel = f"with {dice} against {evade_dice(state, target)}"
        news = f"{in_log(ask.unit)} fired on {in_log(target)} at {GRID.names[self.cell]}, {duel}."
        return (Tell(news), AttackRoll(ask.unit, target))

    def gesture(self, state: Skyward, ask: UnitQuestion) -> Touch:
        return touch_hex(state, self.cell)

    @classmethod
    def attempts(cls, state: Skyward, ask: UnitQuestion, piece: object, cell: object) -> list[Self]:
        unit = stack_of(state, piece)
        if unit is None or (state.is_friend(unit) and not isinstance(ask, Fire)):
            return []
        return [cls(state.cell(unit))]

    def label(self, state: Skyward, ask: UnitQuestion) -> str:
        target = state.occupant(self.cell)
        effect = "destroy" if state.hull_left(target) == 1 else "damage"
        chance = chance_to_hit(state, ask.unit, target)
        return f"Fire on the {KIND_OF[target].title}: {chance:.0%} to {effect} it"

    def reason(self, state: Skyward, ask: UnitQuestion) -> str:
        target = state.occupant(self.cell)
        name, hull = KIND_OF[target].title, state.hull_left(target)
        chance = f"It hits {chance_to_hit(state, ask.unit, target):.0%} of the time"
        if hull > 1:
            return f"{chance}, and {hull} hits would destroy the {name}."
        aboard = len(state.units[target].passengers)
        cargo = f" and its {counted(aboard, 'passenger')}" if aboard else ""
        return f"{chance}, and one hit would destroy the {name}{cargo}."


class Strafe(Shoot, frozen=True):
    """The ship breaks away one level, whether it hits or not (G16)."""

    form = "strafe {cell}"
    greyed = None

    @classmethod
    def legal(cls, state: Skyward, ask: UnitQuestion) -> list[Self]:
        return super().legal(state, ask) if can_climb(state.units[ask.unit].place) else []

    def objection(self, state: Skyward, ask: UnitQuestion) -> str:
        if not can_climb(state.units[ask.unit].place):
            return "Only a ship on red or yellow can climb after firing (G16)."
        return super().objection(state, ask)

    def play(self, state: Skyward, ask: UnitQuestion) -> Steps:
        return (*super().play(state, ask), Climb(ask.unit))

    @classmethod
    def attempts(cls, state: Skyward, ask: UnitQuestion, piece: object, cell: object) -> list[Self]:
        return []

    def label(self, state: Skyward, ask: UnitQuestion) -> str:
        above = LEVEL_NAMES[level_of(state.units[ask.unit].place) + 1]
        return f"{super().label(state, ask)}, then climb to {above}"


def can_climb(place: int) -> bool:
    return level_of(place) in (RED, YELLOW)


class Climb(Action[Skyward], frozen=True):
    unit: int

    def run(self, state: Skyward) -> Steps:
        ship = state.units[self.unit]
        ship.place += PLANE
        return (Tell(f"{in_log(self.unit)} climbed to {LEVEL_NAMES[level_of(ship.place)]}."),)


class Hold(Move[Skyward], frozen=True):
    form = "hold"
    button = "Hold fire"
    told = SILENT

    def play(self, state: Skyward, ask: Ask[Skyward]) -> Steps:
        return ()


class Fire(Choose[Skyward], frozen=True):
    kinds = (Shoot, Strafe, Hold)
    unit: int

    def prompt(self, state: Skyward) -> str:
        return f"Pick an enemy for the {KIND_OF[self.unit].title} to fire on, or hold fire."

    def usage(self, state: Skyward, move: str) -> str:
        return "This unit has made its move. Fire on an enemy, as in fire h8, or hold."


class AttackRoll(Roll[Skyward], frozen=True):
    told = SILENT
    unit: int
    target: int

    def count(self, state: Skyward) -> int:
        return attack_dice(self.unit, self.target)

    def rolled(self, state: Skyward, faces: list[int]) -> Steps:
        state.attack_dice.throw(faces)
        return (EvadeRoll(self.target),)


class EvadeRoll(Roll[Skyward], frozen=True):
    target: int

    def count(self, state: Skyward) -> int:
        return evade_dice(state, self.target)

    def rolled(self, state: Skyward, faces: list[int]) -> Steps:
        state.evade_dice.throw(faces)
        shot, dodge = state.attack_dice.faces[0], faces[0]
        surprise = (shot > dodge) - odds(len(state.attack_dice.faces), len(faces))
        gain = surprise * state.stake(self.target) * (1 if state.turn == UNITED else -1)
        state.luck = round(state.luck + gain, 2)
        duel = f"The attack rolled {shot} and the evasion {dodge}"
        if shot > dodge:
            return (Tell(f"{duel}: a hit."), Pause(), Hit(self.target))
        tie = "a tie, so " if shot == dodge else ""
        return (Tell(f"{duel}: {tie}the {KIND_OF[self.target].title} evaded."),)


class Hit(Action[Skyward], frozen=True):
    target: int

    def run(self, state: Skyward) -> Steps:
        unit, name = state.units[self.target], in_log(self.target)
        assert state.active is not None
        shooter = in_log(state.active)
        unit.damage += 1
        if left := state.hull_left(self.target):
            hull = f"{left} of {KIND_OF[self.target].hull} hull"
            return (Tell(f"{shooter} hit {name}, leaving {hull}."),)
        aboard = listed(KIND_OF[passenger].title for passenger in unit.passengers)
        cargo = f", with {aboard} aboard" if unit.passengers else ""
        state.destroy(self.target)
        state.target = None
        state.end = end_after_loss(state)
        return (Tell.major(f"{shooter} destroyed {name}{cargo}."),)


def best_shot(state: Skyward, unit: int, places: Iterable[int]) -> str:
    """The likeliest hit from any of these places, in words, or "" if nothing is in range."""
    enemies = sorted({enemy for place in places for enemy in targets(state, unit, place)})
    if not enemies:
        return ""
    target = max(enemies, key=lambda enemy: chance_to_hit(state, unit, enemy))
    return (
        f"fire on the {KIND_OF[target].title} at {GRID.names[state.cell(target)]}, "
        f"with a {chance_to_hit(state, unit, target):.0%} chance to hit"
    )
