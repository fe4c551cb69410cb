"""Attacks: who is in range (R8, G10), the dice (R9), and what a hit does (G9)."""

from fractions import Fraction
from functools import cache

from tabletop.rules import Action, Pause, Roll, Steps, Tell, counted, listed

from .forces import INFANTRY, KIND_OF, PREY, SEATS, SIDE_OF, UNITED, called
from .places import sights
from .state import NO_TROOPS, WIPED_OUT, Skyward
from .worth import stake


def targets(state: Skyward, unit: int, place: int | None = None) -> list[int]:
    """From the unit's own place, unless another is given."""
    kind, units = KIND_OF[unit], state.units
    seen = sights(units[unit].place if place is None else place, kind.range, kind.is_heavy)
    return [enemy for enemy in state.on_map(1 - SIDE_OF[unit]) if seen >> units[enemy].place & 1]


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


def attack(state: Skyward, unit: int, target: int) -> Steps:
    state.target = target
    dice, evade = counted(attack_dice(unit, target), "die", "dice"), evade_dice(state, target)
    news = f"The {called(unit)} fires on the {called(target)}, with {dice} against {evade}."
    return (Tell(news), AttackRoll(unit, target))


class AttackRoll(Roll[Skyward], frozen=True):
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
        gain = surprise * stake(state, self.target) * (1 if state.turn == UNITED else -1)
        state.luck = round(state.luck + gain, 2)
        duel = f"Attack {shot} against evade {dodge}"
        if shot > dodge:
            return (Tell(f"{duel}: a hit."), Pause(), Hit(self.target))
        tie = "a tie, so " * (shot == dodge)
        return (Tell(f"{duel}: {tie}the {KIND_OF[self.target].title} evades."),)


class Hit(Action[Skyward], frozen=True):
    target: int

    def run(self, state: Skyward) -> Steps:
        unit, name = state.units[self.target], called(self.target)
        unit.damage += 1
        if left := state.hull_left(self.target):
            return (Tell(f"The {name} has {left} of {KIND_OF[self.target].hull} hull left."),)
        aboard = listed(KIND_OF[passenger].title for passenger in unit.passengers)
        news = f"The {name} is destroyed{f', with {aboard} aboard' * bool(unit.passengers)}."
        state.destroy(self.target)
        state.target = None
        survivors = [state.alive(seat) for seat in range(len(SEATS))]
        if not all(survivors):
            state.end = WIPED_OUT
        elif all(KIND_OF[unit].is_ship for side in survivors for unit in side):
            state.end = NO_TROOPS
        return (Tell(news),)
