"""What units and moves are called, in captions and on buttons."""

from tabletop.rules import counted, listed

from .chart import PLANET_NAMES
from .combat import chance_to_hit, targets
from .forces import KIND_OF, called
from .movement import cost, droppable, quays
from .places import CELL_OF, GRID, LEVEL_NAMES, SURFACE, level_of, members
from .state import Skyward


def where(state: Skyward, place: int) -> str:
    """Such as "h8 on yellow" or "b8 on Haven"."""
    cell, level = CELL_OF[place], level_of(place)
    on = PLANET_NAMES[state.chart.planet_at[cell]] if level == SURFACE else LEVEL_NAMES[level]
    return f"{GRID.names[cell]} on {on}"


def move_label(state: Skyward, unit: int, place: int) -> str:
    start, level = state.units[unit].place, level_of(place)
    if CELL_OF[place] == CELL_OF[start]:
        heading = f"{'Climb' if place > start else 'Dive'} to {LEVEL_NAMES[level]}"
    elif level != SURFACE:
        heading = f"Fly to {where(state, place)}"
    else:
        heading = f"{'Move to' if level_of(start) == level else 'Land at'} {where(state, place)}"
    facts = [counted(cost(state, unit, place), "move")]
    if chances := [chance_to_hit(state, unit, enemy) for enemy in targets(state, unit, place)]:
        facts.append(f"{counted(len(chances), 'target')} ({max(chances):.0%})")
    shore = quays(1 << place) & state.chart.ground & ~state.filled()
    if shore and droppable(state, unit):
        planet = state.chart.planet_at[CELL_OF[next(members(shore))]]
        facts.append(f"can drop on {PLANET_NAMES[planet]}")
    return f"{heading}: {', '.join(facts)}"


def fire_label(state: Skyward, unit: int, target: int) -> str:
    effect = "destroy" if state.hull_left(target) == 1 else "damage"
    chance = chance_to_hit(state, unit, target)
    return f"Fire on the {KIND_OF[target].title}: {chance:.0%} to {effect} it"


def board_label(state: Skyward, ship: int) -> str:
    return f"Board the {KIND_OF[ship].title}, which has room for {state.room(ship)}"


def description(state: Skyward, unit: int) -> str:
    kind, facts = KIND_OF[unit], state.units[unit]
    heading = called(unit)
    if facts.place >= 0:
        heading += f" at {where(state, facts.place)}"
    if facts.passengers:
        heading += f", carrying {listed(KIND_OF[each].title for each in facts.passengers)}"
    numbers = [
        f"Strength {kind.strength}",
        f"evade {kind.evade}",
        f"range {kind.range}",
        f"move {kind.move}",
        f"hull {state.hull_left(unit)} of {kind.hull}",
        f"carries {kind.carries}" * bool(kind.carries),
        kind.special,
    ]
    return f"{heading}\n{' · '.join(filter(None, numbers))}"
