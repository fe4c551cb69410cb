"""Attacks on heroes and cities."""

from collections.abc import Mapping
from functools import cache
from itertools import product

from tabletop.rules import Ask, Chance, Steps, Tell, counted, listed

from .heroes import Hero
from .state import NOBODY, Age
from .travel import escorts, refuge, set_escort

_PAIRS = list(product(range(1, 7), repeat=2))
_ROLLS = {f"roll {first} {second}": 1 for first, second in _PAIRS}


def defender(state: Age, cell: int) -> int:
    city = state.city_at(cell)
    return city.seat if city else state.heroes_at(cell)[0].seat


def target_name(state: Age, cell: int) -> str:
    city = state.city_at(cell)
    return city.name if city else listed(hero.name for hero in state.heroes_at(cell))


def _tactics_at(state: Age, cell: int) -> int:
    return max((hero.tactics for hero in state.heroes_at(cell)), default=0)


def defence(state: Age, cell: int) -> dict[str, int]:
    city = state.city_at(cell)
    walls = 1 + city.is_capital if city else 0
    return {"troops": state.troops_at(cell), "tactics": _tactics_at(state, cell), "walls": walls}


def reluctance(state: Age, hero: Hero, seat: int) -> int:
    return 0 if seat == NOBODY else state.loyalty(hero.legend.letters, seat)


def assault(state: Age, hero: Hero, cell: int, troops: int) -> dict[str, int]:
    loyalty = -reluctance(state, hero, defender(state, cell))
    return {"troops": troops, "tactics": _tactics_at(state, hero.cell), "loyalty": loyalty}


@cache
def chance_with(lead: int) -> float:
    """That an attacker wins, with so much more than the defender to add to a die."""
    return sum(first + lead > second for first, second in _PAIRS) / len(_PAIRS)


def odds(state: Age, hero: Hero, cell: int, troops: int) -> str:
    ours, theirs = assault(state, hero, cell, troops), defence(state, cell)
    attack, guard = sum(ours.values()), sum(theirs.values())
    return f"{attack} against {guard}, {chance_with(attack - guard):.0%} to win"


def forces(state: Age, hero: Hero) -> list[int]:
    """The numbers of troops with which a hero can attack."""
    choices = escorts(state, hero, hero.cell) if state.city_at(hero.cell) else [hero.troops]
    return [troops for troops in choices if troops]


class Sally(Ask[Age], frozen=True):
    card: str
    cell: int

    def prompt(self, state: Age) -> str:
        return f"How many troops attack {target_name(state, self.cell)}? The rest stay in the city."

    def moves(self, state: Age) -> list[str]:
        return [f"lead {troops}" for troops in forces(state, state.hero(self.card))]

    def label(self, state: Age, move: str) -> str:
        troops = int(move[-1])
        return (
            f"{counted(troops, 'troop')}: {odds(state, state.hero(self.card), self.cell, troops)}"
        )

    def play(self, state: Age, move: str) -> Steps:
        hero = state.hero(self.card)
        if state.city_at(hero.cell):
            set_escort(state, hero, hero.cell, int(move[-1]))
        return (Battle(self.card, self.cell),)

    def why_not(self, state: Age, move: str) -> str:
        return f"Choose how many troops attack: {' or '.join(self.moves(state))}."


class Battle(Chance[Age], frozen=True):
    card: str
    cell: int

    def weights(self, state: Age) -> Mapping[str, float]:
        return _ROLLS

    def why_not(self, state: Age, move: str) -> str:
        return "Two dice are rolled, the attacker's first, as in roll 4 2."

    def play(self, state: Age, move: str) -> Steps:
        hero = state.hero(self.card)
        state.dice.throw_again(dict(enumerate(map(int, move.split()[1:]))))
        state.battles += 1
        ours = {"die": state.dice.faces[0]} | assault(state, hero, self.cell, hero.troops)
        theirs = {"die": state.dice.faces[1]} | defence(state, self.cell)
        sums = f"{_summed(ours)} against {_summed(theirs)}"
        told = f"{hero.name} attacks {target_name(state, self.cell)}: {sums}."
        if sum(ours.values()) > sum(theirs.values()):
            return (Tell(f"{told} {self._rout(state, hero)}"),)
        hero.troops -= 1
        return (Tell(f"{told} The attack fails, and costs a troop."),)

    def _rout(self, state: Age, victor: Hero) -> str:
        city, beaten = state.city_at(self.cell), state.heroes_at(self.cell)
        player = state.players[victor.seat]
        if city:
            if city.seat != NOBODY and city.cell not in player.conquests:
                player.conquests.append(city.cell)
            city.seat, city.troops, victor.cell = victor.seat, 0, city.cell
        for hero in beaten:
            hero.cell, hero.troops = refuge(state, hero), 0
        return f"{player.name} takes the city." if city else "The defenders flee without troops."


def _summed(terms: Mapping[str, int]) -> str:
    parts = ", ".join(f"{name} {value}" for name, value in terms.items() if value)
    return f"{sum(terms.values())} ({parts})"
