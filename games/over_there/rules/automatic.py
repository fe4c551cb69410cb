"""The sensible choices behind the set-up's "auto" buttons."""

from random import Random

from .armies import STARTERS
from .board import COLUMNS, DISTANCE, cell_at, depth
from .components import Card
from .state import Battle

_FRAILTY = {1: 4.0, 2: 1.2}  # by its corners
_EXPOSED = 3  # rows from the line, within which cavalry might ride into a city at once
_GARRISON = 6.0  # for the last two units to hold such a city
_POWERS = {"charge": 1.2, "rally": 1.0, "cover": 0.8, "brace": 0.8, "scouts": 0.7}


def strength(card: Card) -> float:
    return card.combat + 0.7 * card.range + 0.9 * card.move + 0.35 * card.corners + card.rank / 2


def fitness(state: Battle, card: Card) -> float:
    """Its strength and its power, less the risk of its loss where that pays the enemy."""
    risk = _FRAILTY.get(card.corners, 0) if state.options.spoils else 0
    return strength(card) + _POWERS.get(card.kind, 0) - risk


def best_of(state: Battle, side: int, numbers: list[int]) -> int:
    """The next reinforcement. Leaders are chosen for powers that the army lacks."""
    cards = state.cards(side)
    picked = [*state.armies[side].deck, *(unit.card for unit in state.troops(side))]
    powers = {cards[number].kind for number in picked if cards[number].is_leader}
    return max(numbers, key=lambda n: fitness(state, cards[n]) - 3 * (cards[n].kind in powers))


def deployment(state: Battle, side: int, numbers: list[int], cells: list[int]) -> tuple[int, int]:
    """A strong card of a kind that is lacking, well forward and near a star, or in a city."""
    troops, cards, ground = state.troops(side), state.cards(side), state.ground
    kinds = [state.card(unit).kind for unit in troops]
    leaders = sum(state.card(unit).is_leader for unit in troops)
    held = [unit.cell for unit in troops]
    # Seeded with a secret, so that the enemy cannot work out which card went where.
    rng = Random(f"{state.armies[side].objective} {state.number} {numbers} {state.board().keys()}")

    def appeal(number: int) -> float:
        card = cards[number]
        glut = kinds.count(card.kind) / card.design.copies
        return fitness(state, card) - 3 * glut - 0.5 * leaders * card.is_leader + 1.5 * rng.random()

    chosen = max(numbers, key=appeal)
    # Guns stand back, and so does everyone while the first stars have yet to be put in front.
    setback = 1 + (cards[chosen].range > 2 or not ground.stars)

    def promise(cell: int) -> float:
        nearest = min((DISTANCE[cell][star] for star in ground.stars), default=3)
        crowd = sum(at % COLUMNS == cell % COLUMNS for at in held)
        line = depth(side, cell_at(cell % COLUMNS, ground.line[cell % COLUMNS]))
        misplaced = abs(line - depth(side, cell) - setback)
        place = 0.3 * state.cover(side, cell).strength - misplaced - 0.6 * crowd
        is_exposed = ground.is_city(cell, side) and line - depth(side, cell) <= _EXPOSED
        place += _GARRISON * (is_exposed and len(held) >= STARTERS - 2)
        return place + 3 * (cell in ground.stars) - 0.6 * nearest + 1.5 * rng.random()

    return chosen, max(cells, key=promise)
