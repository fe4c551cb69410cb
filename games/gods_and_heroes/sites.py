"""Where a city may stand."""

from tabletop.rules import counted

from .forms import WATER
from .state import Age
from .world import cells_of, land_of

SPACING = 3
MOST_CITIES = 6
"""On a hex that takes no new foundations."""


def objection_to_site(state: Age, cell: int, spacing: int = SPACING) -> str:
    if state.world.terrain[cell] == WATER:
        return "No city can stand on water."
    for city in state.cities:
        if (steps := state.world.steps_from(city.cell)[cell]) == 0:
            return f"{city.name} stands there already."
        if steps < spacing:
            away = counted(steps, "step")
            return f"{city.name} is {away} away, and cities stand at least {SPACING} apart."
    return ""


def is_full(state: Age, land: int) -> bool:
    return sum(land_of(city.cell) == land for city in state.cities) >= MOST_CITIES


def first_sites(state: Age, land: int) -> list[int]:
    """For a capital or a newcomer's city, which may crowd the others if it has to."""

    def sites(spacing: int) -> list[int]:
        return [cell for cell in cells_of(land) if not objection_to_site(state, cell, spacing)]

    return sites(SPACING) or sites(1)
