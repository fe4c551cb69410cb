"""What is said of a piece while the pointer rests on it."""

from tabletop.rules import counted, listed

from ..rules.board import FIRST_OWNERS, PLANET_NAMES
from ..rules.components import INFANTRY, KIND_OF, SEATS, called
from ..rules.keys import Token, stack_of
from ..rules.levels import GRID
from ..rules.state import LOST, Skyward

ABOUT_DICE = "The {} dice. Only the highest counts, and a tie is an evasion."


def about_token(state: Skyward, unit: int) -> str:
    """A passenger's token tells of its ship."""
    if (stack := stack_of(state, Token(unit))) is not None:
        return _about_unit(state, stack)
    lost = "Lost: " if state.units[unit].place == LOST else ""
    return lost + _about_unit(state, unit)


def _about_unit(state: Skyward, unit: int) -> str:
    kind, facts = KIND_OF[unit], state.units[unit]
    heading = called(unit)
    if facts.place >= 0:
        heading += f" at {state.where(facts.place)}"
    if facts.passengers:
        heading += f", carrying {listed(KIND_OF[each].title for each in facts.passengers)}"
    boost = kind.moves_from(facts.place) - kind.move if facts.place >= 0 else 0
    numbers = [
        f"Strength {kind.strength}",
        f"evade {kind.evade}",
        f"range {kind.range}",
        f"move {kind.move}" + (f" + {boost} for height" if boost else ""),
        f"hull {state.hull_left(unit)} of {kind.hull}",
        f"carries {kind.carries}" if kind.carries else "",
        kind.special,
        "" if kind.can_hit(INFANTRY) else "cannot fire on ground units",
    ]
    return f"{heading}\n{' · '.join(filter(None, numbers))}"


def about_hex(state: Skyward, cell: int) -> str:
    planet = state.chart.planet_at.get(cell)
    return f"{GRID.names[cell]}: {'space' if planet is None else about_planet(state, planet)}"


def about_planet(state: Skyward, planet: int) -> str:
    owner = state.owners[planet]
    how = "owned" if owner == FIRST_OWNERS[planet] else "captured"
    troops = counted(len(state.troops_on(planet, owner)), "ground unit")
    return f"{PLANET_NAMES[planet]}, {how} by the {SEATS[owner].name}, who have {troops} there"
