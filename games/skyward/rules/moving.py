"""Where a unit may go: when it is set up (G4), and when it moves (G6, G7)."""

from collections.abc import Iterable
from typing import Any, Self

from tabletop.rules import Move, Steps, Touch, counted

from .attacking import best_shot, chance_to_hit, targets
from .board import FIRST_OWNERS, PLANET_NAMES, PLANETS
from .carrying import after_moving, drop_sites, droppable
from .components import KIND_OF, SIDE_OF
from .keys import Place, Tile, place_meant, touch_hex
from .levels import CELL_OF, COLUMN, GRID, LEVEL_NAMES, SURFACE, Places, level_of, members
from .questions import ONLY_ATTACK, UnitQuestion, cannot_stand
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
    return state.chart.reach(kind, place, kind.moves_from(place), enemies) & ~others ^ 1 << place


def cost(state: Skyward, unit: int, place: int) -> int:
    """In moves, of one of the unit's destinations."""
    kind, start, enemies = KIND_OF[unit], state.units[unit].place, state.held_by(1 - SIDE_OF[unit])
    spent = range(kind.moves_from(start) + 1)
    return next(n for n in spent if state.chart.reach(kind, start, n, enemies) >> place & 1)


class Travel(Move[Skyward, Any], frozen=True):
    form = "move {place}"
    place: Place

    @classmethod
    def legal(cls, state: Skyward, ask: UnitQuestion) -> Iterable[Self]:
        return map(cls, members(destinations(state, ask.unit)))

    def objection(self, state: Skyward, ask: UnitQuestion) -> str:
        if ask.unit in state.dropped:
            return ONLY_ATTACK
        if never := cannot_stand(state, ask.unit, self.place):
            return never
        kind = KIND_OF[ask.unit]
        start = state.units[ask.unit].place
        if self.place == start:
            return f"The {kind.title} is there already."
        moves = kind.moves_from(start)
        if not state.chart.reach(kind, start, moves) >> self.place & 1:
            each = ", and each hex or level costs one" if kind.is_ship else ""
            return f"That is too far: the {kind.title} has {counted(moves, 'move')}{each} (G6)."
        if not destinations(state, ask.unit) >> self.place & 1:
            return "An enemy is in the way, and can be passed only on another level (G6)."
        return ""

    def play(self, state: Skyward, ask: UnitQuestion) -> Steps:
        state.units[ask.unit].place = self.place
        state.flights[level_of(self.place)] += KIND_OF[ask.unit].is_ship
        return after_moving(state, ask.unit, droppable(state, ask.unit))

    def gesture(self, state: Skyward, ask: UnitQuestion) -> Touch:
        return touch_hex(state, CELL_OF[self.place])

    @classmethod
    def attempts(cls, state: Skyward, ask: UnitQuestion, piece: object, cell: object) -> list[Self]:
        return [cls(place_meant(state, ask.unit, piece))] if isinstance(piece, Tile) else []

    def label(self, state: Skyward, ask: UnitQuestion) -> str:
        unit = ask.unit
        facts = [counted(cost(state, unit, self.place), "move")]
        if chances := [chance_to_hit(state, unit, foe) for foe in targets(state, unit, self.place)]:
            facts.append(f"{counted(len(chances), 'target')} ({max(chances):.0%})")
        shore = drop_sites(self.place) & state.chart.ground & ~state.filled()
        if shore and droppable(state, unit):
            planet = state.chart.planet_at[CELL_OF[next(members(shore))]]
            facts.append(f"can drop on {PLANET_NAMES[planet]}")
        return f"{self._heading(state, state.units[unit].place)}: {', '.join(facts)}"

    def tell(self, state: Skyward, ask: UnitQuestion) -> str:
        start = state.where(state.units[ask.unit].place)
        return f"moved the {KIND_OF[ask.unit].title} from {start} to {state.where(self.place)}"

    def _heading(self, state: Skyward, start: int) -> str:
        level = level_of(self.place)
        if CELL_OF[self.place] == CELL_OF[start]:
            return f"{'Climb' if self.place > start else 'Dive'} to {LEVEL_NAMES[level]}"
        if level != SURFACE:
            return f"Fly to {state.where(self.place)}"
        return f"{'Move to' if level_of(start) == level else 'Land at'} {state.where(self.place)}"

    def reason(self, state: Skyward, ask: UnitQuestion) -> str:
        unit = ask.unit
        if shot := best_shot(state, unit, [self.place]):
            return f"From there it can {shot}."
        shore = drop_sites(self.place) & state.chart.ground & ~state.filled()
        if shore and droppable(state, unit):
            planet = state.chart.planet_at[CELL_OF[next(members(shore))]]
            return f"From there it can drop troops on {PLANET_NAMES[planet]}."
        goals = [planet for planet in PLANETS if state.owners[planet] != ask.seat]
        ways = [(GRID.distance(CELL_OF[self.place], state.centres[n]), n) for n in goals]
        away, planet = min(ways, default=(0, 0))
        if not goals or away >= GRID.distance(state.cell(unit), state.centres[planet]):
            return ""
        return f"It closes on the enemy's {PLANET_NAMES[planet]}."
