"""Where a new city would pay, allowing for the chance that a rival takes it."""

from collections import Counter
from functools import lru_cache

from ..rules.board import cells_of, land_of
from ..rules.components import FIELD, FOREST, MOUNTAIN, WATER, World
from ..rules.settling import MOST_CITIES, SPACING
from ..rules.state import Age

_INCOMES = {FIELD: 0.155, FOREST: 0.13, MOUNTAIN: 0.285}
"""The points that a triangle beside a new city earns in a turn."""


@lru_cache(maxsize=256)
def _free_sites(world: World, cities: tuple[int, ...]) -> dict[int, float]:
    """Each with its income."""
    close = set(cities)
    for _ in range(SPACING - 1):
        close.update([near for cell in close for near in world.neighbours[cell]])
    counts = Counter(map(land_of, cities))
    return {
        cell: sum(_INCOMES.get(world.terrain[near], 0) for near in world.neighbours[cell])
        for land in range(land_of(max(world.terrain)) + 1)
        if counts[land] < MOST_CITIES
        for cell in cells_of(land)
        if cell not in close and world.terrain[cell] != WATER
    }


def paying_sites(
    state: Age, seat: int, turns_left: int, outlay: float, fear: float
) -> dict[int, float]:
    """The worth of a city on each cell where that is more than the `outlay`.

    `fear` is the chance of losing a city that stands half-way to a rival's capital.
    """
    world, own_land = state.world, state.players[seat].land
    rivals = [rival for rival in state.order if rival != seat]
    home = world.steps_from(state.capital(seat).cell)
    capitals = [(world.steps_from(state.capital(r).cell), state.players[r].land) for r in rivals]
    raids = _raids(state, seat, turns_left)
    found = {}
    for cell, income in _free_sites(world, tuple(city.cell for city in state.cities)).items():
        land = land_of(cell)
        worth = (1 if land == own_land else 2) + income * max(0, turns_left - 1)
        if worth > outlay and any(steps[cell] <= reach for steps, reach in raids):
            away, nearest = min([(steps[cell], their_land) for steps, their_land in capitals])
            risk = min(1, 2 * fear * home[cell] / (home[cell] + away))
            spoils = (1 if land == nearest else 2) + 1  # the city, and the conquest
            worth -= risk * (worth + spoils / len(rivals))
        if worth > outlay:
            found[cell] = worth
    return found


def _raids(state: Age, seat: int, turns_left: int) -> list[tuple[dict[int, int], int]]:
    """For each rival hero that can still attack, the steps from it and how many it has time for."""
    later = state.order[state.order.index(seat) :]
    return [
        (state.world.steps_from(hero.cell), hero.speed * turns + 1)
        for hero in state.heroes
        if hero.seat != seat and (turns := turns_left + (hero.seat in later))
        if turns_left or hero.troops or state.city_at(hero.cell)
    ]
