"""The sensible choices behind the set-up's "auto" buttons."""

from random import Random

from .board import COLUMNS, DISTANCE, cell_at, depth
from .components import Card
from .state import Battle


def strength(card: Card) -> float:
    return card.combat + 0.7 * card.range + 0.9 * card.move + 0.35 * card.corners + card.rank / 2


def best_of(state: Battle, side: int, numbers: list[int]) -> int:
    return max(numbers, key=lambda number: strength(state.cards(side)[number]))


def deployment(state: Battle, side: int, numbers: list[int], cells: list[int]) -> tuple[int, int]:
    """A strong card of a kind that is lacking, well forward and near a star."""
    troops, cards, ground = state.troops(side), state.cards(side), state.ground
    kinds = [state.card(unit).kind for unit in troops]
    held = [unit.cell for unit in troops]
    # Seeded with a secret, so that the enemy cannot work out which card went where.
    rng = Random(f"{state.armies[side].objective} {state.number} {numbers} {state.board().keys()}")

    def appeal(number: int) -> float:
        card = cards[number]
        glut = kinds.count(card.kind) / card.design.copies
        return strength(card) - 3 * glut + 1.5 * rng.random()

    chosen = max(numbers, key=appeal)
    # Guns stand back, and so does everyone while the first stars have yet to be put in front.
    setback = 1 + (cards[chosen].range > 2 or not ground.stars)

    def promise(cell: int) -> float:
        nearest = min((DISTANCE[cell][star] for star in ground.stars), default=3)
        crowd = sum(at % COLUMNS == cell % COLUMNS for at in held)
        line = depth(side, cell_at(cell % COLUMNS, ground.line[cell % COLUMNS]))
        misplaced = abs(line - depth(side, cell) - setback)
        place = 0.3 * state.cover(side, cell).strength - misplaced - 0.6 * crowd
        return place + 3 * (cell in ground.stars) - 0.6 * nearest + 1.5 * rng.random()

    return chosen, max(cells, key=promise)
