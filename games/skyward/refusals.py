"""Why a move is not allowed. Each function takes the rest of a move known to be illegal."""

from tabletop.rules import counted

from .forces import KIND_OF, SIDE_OF
from .movement import drop_zone, droppable
from .places import CELL_OF, GRID, LEVEL_NAMES, NAMED, RED, SURFACE, level_of
from .state import Skyward

_ONLY_ATTACK = "A unit that was dropped in this turn can only attack (G8)."
_ONE_STACK = "A hex holds only one stack, whatever its level (G6)."


def to_pick(state: Skyward, hex_name: str) -> str:
    unit = state.unit_on(hex_name)
    if unit is None:
        return "Name a hex that holds one of your units, as in pick b8."
    name = KIND_OF[unit].title
    if not state.is_friend(unit):
        return f"That {name} is the enemy's. Pick one of your own units."
    if unit in state.spent:
        return f"That {name} has already been activated in this turn (G5)."
    if unit == state.active:
        return f"That {name} is already picked."
    return f"That {name} has just been dropped, so it can only attack, and has no target (G8)."


def to_stand(state: Skyward, unit: int, place_name: str) -> str:
    """Why the unit could never be at that place, or else nothing."""
    kind, place = KIND_OF[unit], NAMED.get(place_name)
    if place is None:
        return "Name a hex, and in space a level too, as in h8 yellow."
    is_ground = CELL_OF[place] in state.chart.planet_at
    if not is_ground and not kind.is_ship:
        return "Ground units stay on planets, unless a ship carries them (R6)."
    if is_ground and kind.is_heavy:
        return f"A {kind.title} never lands, and no ship flies over a planet (G7)."
    if is_ground and level_of(place) != SURFACE:
        return "A planet cannot be overflown, so its hexes take no level (G7)."
    if not is_ground and level_of(place) == SURFACE:
        return "In space a ship needs a level: red, yellow or blue (R7)."
    if state.unit_on(GRID.names[CELL_OF[place]]) not in (None, unit):
        return _ONE_STACK
    return ""


def to_place(state: Skyward, unit: int, place_name: str) -> str:
    if KIND_OF[unit].is_ship:
        rule = "A ship starts in space, touching a planet of yours and none of the enemy's (G4)."
        place = NAMED.get(place_name)
        if place is not None and CELL_OF[place] in state.chart.planet_at:
            return rule
    else:
        rule = "A ground unit starts on one of your own planets, or aboard a ship (G4)."
    return to_stand(state, unit, place_name) or rule


def to_move(state: Skyward, unit: int, place_name: str) -> str:
    if unit in state.dropped:
        return _ONLY_ATTACK
    if never := to_stand(state, unit, place_name):
        return never
    kind, start, place = KIND_OF[unit], state.units[unit].place, NAMED[place_name]
    if place == start:
        return f"The {kind.title} is there already."
    if state.chart.reach(kind, start, kind.move) >> place & 1:
        return "An enemy is in the way, and can be passed only on another level (G6)."
    each = ", and each hex or level costs one" * kind.is_ship
    return f"That is too far: the {kind.title} has {counted(kind.move, 'move')}{each} (G6)."


def to_board(state: Skyward, unit: int, hex_name: str) -> str:
    ship = state.unit_on(hex_name)
    if KIND_OF[unit].is_ship:
        return "Only ground units board ships (R6)."
    if ship is None or not state.is_friend(ship) or not KIND_OF[ship].is_ship:
        return "Name a hex that holds one of your own ships (G8)."
    if unit in state.dropped:
        return _ONLY_ATTACK
    name, place = KIND_OF[ship].title, state.units[ship].place
    if not KIND_OF[ship].carries:
        return f"A {name} carries no passengers (G3)."
    if not state.room(ship):
        return f"The {name} is full (G3)."
    if level_of(place) > RED:
        return f"The {name} is too high. It has to be on red, or landed (G8)."
    return f"The {name} is not in a neighbouring hex (G8)."


def to_stay(state: Skyward, ship: int) -> str:
    if not state.units[ship].passengers:
        return f"The {KIND_OF[ship].title} has no passengers to drop."
    if not droppable(state, ship):
        return "A unit cannot board and be dropped in one turn (G8)."
    if level_of(state.units[ship].place) > RED:
        return "Passengers are dropped only from red, or after landing (G8)."
    if not drop_zone(state, ship):
        return "There is no empty ground hex next to the ship (G8)."
    return "Move or stay first, and then each passenger can be dropped (G8)."


def to_drop(state: Skyward, passenger: int, place_name: str) -> str:
    return (
        to_stand(state, passenger, place_name)
        or "Passengers are dropped on ground hexes next to their ship (G8)."
    )


def to_fire(state: Skyward, unit: int, hex_name: str) -> str:
    target, kind = state.unit_on(hex_name), KIND_OF[unit]
    if target is None or SIDE_OF[target] == SIDE_OF[unit]:
        return "Name a hex that holds an enemy unit."
    hexes = GRID.distance(state.cell(unit), state.cell(target))
    own, other = (level_of(state.units[each].place) for each in (unit, target))
    if own != other and not kind.is_heavy:
        return (
            f"Different level: your {kind.title} is on {_plane(own)} and the"
            f" {KIND_OF[target].title} on {_plane(other)}."
            " Only cruisers and capital ships fire across levels (R8)."
        )
    away = counted(hexes, "hex", "hexes")
    if own != other:
        away += f" and {counted(abs(own - other), 'level')}"
    return f"Out of range: it is {away} away, and your {kind.title} has range {kind.range} (G10)."


def _plane(level: int) -> str:
    return "the " * (level == SURFACE) + LEVEL_NAMES[level]
