"""Where the quick set-up puts each unit."""

from random import Random

from .chart import FIRST_OWNERS, PLANETS
from .forces import KIND_OF, SIDE_OF
from .movement import destinations, ships_to_board
from .outlook import menace
from .places import CELL_OF, GRID, NAME_OF, RED, level_of, members
from .state import Skyward

_WHIM = 2.0  # hexes of chance in each choice, so that no two games open alike
_HEIGHT = 0.4  # hexes that a level of height is worth, since most fighting is low
_EXPOSED = 1.0  # hexes that it is worth hanging back to be out of one enemy's reach


def best_start(state: Skyward, unit: int) -> str:
    """Ships start near the enemy but out of its reach, and troops aboard the sturdiest."""
    seat = SIDE_OF[unit]
    sturdy = [ship for ship in ships_to_board(state, unit) if KIND_OF[ship].hull > 1]
    if sturdy:
        ship = min(sturdy, key=lambda ship: len(state.units[ship].passengers))
        return f"board {state.hex_name(ship)}"
    rng = Random(f"{state.seed} {unit}")
    goals = [state.centres[planet] for planet in PLANETS if FIRST_OWNERS[planet] != seat]
    menaces = [menace(state, enemy) for enemy in state.on_map(1 - seat)]

    def drawback(place: int) -> float:
        way = min(GRID.distance(CELL_OF[place], goal) for goal in goals)
        height = _HEIGHT * (level_of(place) - RED)
        exposure = sum(reach >> place & 1 for reach in menaces)
        return way - height + _EXPOSED * exposure + _WHIM * rng.random()

    return f"place {NAME_OF[min(members(destinations(state, unit)), key=drawback)]}"
