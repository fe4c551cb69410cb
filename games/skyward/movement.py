"""Where a unit may go: setting up (G4), moving (G6, G7), boarding and dropping (G8)."""

from .chart import FIRST_OWNERS, PLANETS
from .forces import KIND_OF, SIDE_OF
from .places import COLUMN, ON_LEVEL, PLANE, RED, SURFACE, Places, beside
from .state import Skyward


def destinations(state: Skyward, unit: int) -> Places:
    """For a unit on the map, or one that is being set up. Its own place is not among them."""
    kind, seat, chart = KIND_OF[unit], SIDE_OF[unit], state.chart
    if not state.round:
        home = sum(chart.surfaces[planet] for planet in PLANETS if FIRST_OWNERS[planet] == seat)
        return (chart.docks[seat] if kind.is_ship else home) & ~state.filled()
    return free_reach(state, unit, state.held_by(1 - seat), state.filled())


def free_reach(state: Skyward, unit: int, enemies: Places, filled: Places) -> Places:
    if unit in state.dropped:
        return 0
    kind, place = KIND_OF[unit], state.units[unit].place
    others = filled ^ COLUMN[place]
    return state.chart.reach(kind, place, kind.move, enemies) & ~others ^ 1 << place


def cost(state: Skyward, unit: int, place: int) -> int:
    """In moves, of one of the unit's destinations."""
    kind, start, enemies = KIND_OF[unit], state.units[unit].place, state.held_by(1 - SIDE_OF[unit])
    spent = range(kind.move + 1)
    return next(n for n in spent if state.chart.reach(kind, start, n, enemies) >> place & 1)


def quays(places: Places) -> Places:
    """The places on the surface next to those of these places that are low enough for G8."""
    return beside(places & ON_LEVEL[SURFACE] | (places & ON_LEVEL[RED]) >> PLANE)


def berths(ground: Places) -> Places:
    """Where a ship has to be for boarding from these places, or for dropping onto them."""
    around = beside(ground)
    return around | around << PLANE


def ships_to_board(state: Skyward, unit: int) -> list[int]:
    if KIND_OF[unit].is_ship or unit in state.dropped:
        return []
    roomy = [ship for ship in state.on_map(SIDE_OF[unit]) if state.room(ship)]
    if not state.round:
        return roomy
    near = berths(1 << state.units[unit].place)
    return [ship for ship in roomy if near >> state.units[ship].place & 1]


def drop_zone(state: Skyward, ship: int) -> Places:
    return quays(1 << state.units[ship].place) & state.chart.ground & ~state.filled()


def droppable(state: Skyward, ship: int) -> list[int]:
    """From the top down. One that was activated in this turn has only just boarded."""
    return [unit for unit in reversed(state.units[ship].passengers) if unit not in state.spent]
