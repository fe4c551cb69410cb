"""Where the quick set-up puts each unit."""

from random import Random

from .chart import FIRST_OWNERS, PLANETS
from .forces import KIND_OF, SIDE_OF
from .movement import destinations, ships_to_board
from .outlook import menace
from .places import BLUE, CELL_OF, GRID, NAME_OF, RED, YELLOW, level_of, members
from .state import Skyward

_WHIM = 2.0  # hexes of chance in each choice, so that no two games open alike
_EXPOSED = 1.0  # hexes that it is worth hanging back to be out of one enemy's reach


def best_start(state: Skyward, unit: int) -> str:
    """Ships spread over the levels, near the enemy but out of reach. Troops board the sturdy."""
    seat = SIDE_OF[unit]
    sturdy = [ship for ship in ships_to_board(state, unit) if KIND_OF[ship].hull > 1]
    if sturdy:
        ship = min(sturdy, key=lambda ship: len(state.units[ship].passengers))
        return f"board {state.hex_name(ship)}"
    rng = Random(f"{state.seed} {unit}")
    level = rng.choice((RED, YELLOW) if KIND_OF[unit].carries > 1 else (RED, YELLOW, BLUE, BLUE))
    goals = [state.centres[planet] for planet in PLANETS if FIRST_OWNERS[planet] != seat]
    menaces = [menace(state, enemy) for enemy in state.on_map(1 - seat)]

    def drawback(place: int) -> float:
        way = min(GRID.distance(CELL_OF[place], goal) for goal in goals)
        exposure = sum(reach >> place & 1 for reach in menaces)
        return way + 2 * (level_of(place) != level) + _EXPOSED * exposure + _WHIM * rng.random()

    return f"place {NAME_OF[min(members(destinations(state, unit)), key=drawback)]}"
