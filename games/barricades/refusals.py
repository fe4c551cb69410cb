"""Why a move is not allowed in a player's turn."""

from .items import COBBLES, CUBES_OF, kinds_of, title
from .state import ACTIONS, Rising
from .streets import (
    CROSSING,
    PLACES,
    SHOPS,
    STREETS,
    UNITS,
    nearest_walls,
    place_name,
    unit_name,
    wall_name,
)
from .walls import HEIGHT, spelt

_NOTATION = (
    "Write a move such as 'move a2', 'loot a2', 'take cobbles-3', 'drop chair', 'build chair a2', "
    "'fight sapper a cobbles-3', 'flag a2' or 'end'."
)
_SPENT = f"You have used your {ACTIONS} actions (R6)."
_SITES = PLACES[:CROSSING]


def objection(state: Rising, move: str) -> str:
    here = state.rebel.place
    match move.split():
        case ["move", place] if place in PLACES:
            return _against_moving(state, PLACES.index(place))
        case ["move", "end" | "a4" | "b4" | "c4"]:
            return "Pawns never enter the far end of a street (G3)."
        case ["loot", place] if place in PLACES:
            return _against_looting(state, PLACES.index(place))
        case ["take", kind] if kind in CUBES_OF:
            if kind not in kinds_of(state.ground[here]):
                return f"No {title(kind)} card lies where you stand (R8)."
            return _SPENT
        case ["drop", kind] if kind in CUBES_OF:
            return f"You hold no {title(kind)} card to drop (R8)."
        case ["build", kind, site] if kind in CUBES_OF and site in _SITES:
            return _against_building(state, kind, PLACES.index(site))
        case ["fight", foe, "a" | "b" | "c" as street, kind] if foe in UNITS and kind in CUBES_OF:
            return _against_fighting(state, STREETS.index(street.upper()), UNITS.index(foe), kind)
        case ["flag", site] if site in _SITES:
            wall = PLACES.index(site)
            if wall not in nearest_walls(here):
                return f"The flag goes on your nearest barricade: go to {place_name(wall)} (R11)."
            return f"The flag needs a complete layer, and {wall_name(wall)} has none (G6)."
    return _NOTATION


def _against_moving(state: Rising, place: int) -> str:
    if place == state.rebel.place:
        return f"You are at {place_name(place)} already. Click the place that you want to go to."
    if not state.can_afford("move"):
        return _SPENT
    foe = unit_name(place // 3, state.streets[place // 3].blockers(place % 3)[0])
    return f"{foe} bars the way to {place_name(place)} (G3)."


def _against_looting(state: Rising, place: int) -> str:
    if place not in SHOPS:
        return "There are shops only behind the middle and outer chokepoints (R2)."
    if place not in state.shops:
        return f"The shops at {place_name(place)} are empty (G2)."
    if place != state.rebel.place:
        return f"You have to stand beside a shop to loot it: go to {place_name(place)} (R8)."
    return _SPENT


def _against_using(state: Rising, action: str, kind: str, rule: str) -> str:
    if not state.can_afford(action):
        return _SPENT
    if kind not in kinds_of(state.ground[state.rebel.place] + state.rebel.hand):
        wanted = "cobblestone" if action == "fight" else title(kind)
        return f"To {action}, you need the {wanted} card in your hand or under you ({rule})."
    return ""


def _against_building(state: Rising, kind: str, wall: int) -> str:
    if reason := _against_using(state, "build", kind, "R9"):
        return reason
    if wall not in nearest_walls(state.rebel.place):
        return f"You build on your nearest barricade: go to {place_name(wall)} (G4)."
    if state.supply < (1 if kind in COBBLES else CUBES_OF[kind]):
        return f"The supply has too few cubes for the {title(kind)} (G5)."
    return (
        f"The {title(kind)} cannot go on {spelt(state.wall(wall))} without leaving a gap "
        f"or standing over {HEIGHT} high (G5)."
    )


def _against_fighting(state: Rising, street: int, unit: int, kind: str) -> str:
    here = state.rebel.place
    if here // 3 != street or unit not in state.streets[street].adjacent(here % 3):
        return "You can fight only a piece in your own place or the next one outwards (G4)."
    if kind not in COBBLES:
        return "Only cobblestones pay for a fight (R10)."
    return _against_using(state, "fight", kind, "R10")
