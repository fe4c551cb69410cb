"""What a hero can deal with from where it stands (G16).

No hero may stop on desert, so a city with desert all round it would be out of everyone's reach.
"""

from .components import DESERT
from .state import Age


def within_reach(state: Age, start: int) -> list[int]:
    """The cells, other than bare desert, that are next to it or have only bare desert between."""
    world = state.world
    found: list[int] = []
    queue = [start]
    for cell in queue:
        for near in world.neighbours[cell]:
            if near not in queue and near not in found:
                is_bare_desert = world.terrain[near] == DESERT and not state.city_at(near)
                (queue if is_bare_desert else found).append(near)
    return found
