"""Carrying troops: boarding a ship, and being dropped from it (G8)."""

from collections.abc import Iterable
from typing import Any, Self

from tabletop.rules import SILENT, Carry, Choose, Move, Steps, Tell, Touch, counted

from .attacking import Fire, targets
from .board import PLANET_NAMES
from .components import KIND_OF, SIDE_OF, in_log
from .keys import TOP, Cell, Place, Token, stack_of, touch_hex
from .levels import (
    CELL_OF,
    GRID,
    ON_LEVEL,
    PLANE,
    RED,
    SURFACE,
    YELLOW,
    Places,
    beside,
    level_of,
    members,
)
from .questions import ONLY_ATTACK, UnitQuestion, cannot_stand, on_surface
from .state import Skyward


def quays(places: Places) -> Places:
    """The places on the surface next to those of these places that are low enough to board."""
    return beside(places & ON_LEVEL[SURFACE] | (places & ON_LEVEL[RED]) >> PLANE)


def berths(ground: Places) -> Places:
    """Where a ship has to be for boarding from these places."""
    around = beside(ground)
    return around | around << PLANE


def drop_points(ground: Places) -> Places:
    """Where a ship has to be for dropping onto these places: landed, on red or on yellow."""
    return berths(ground) | beside(ground) << YELLOW * PLANE


def drop_sites(place: int) -> Places:
    """The places on the surface next to a ship, unless it is too high to drop on them."""
    return beside(1 << place % PLANE) if level_of(place) <= YELLOW else 0


def ships_to_board(state: Skyward, unit: int) -> list[int]:
    if KIND_OF[unit].is_ship or unit in state.dropped:
        return []
    roomy = [ship for ship in state.on_map(SIDE_OF[unit]) if state.room(ship)]
    if not state.round:
        return roomy
    near = berths(1 << state.units[unit].place)
    return [ship for ship in roomy if near >> state.units[ship].place & 1]


def drop_zone(state: Skyward, ship: int) -> Places:
    return drop_sites(state.units[ship].place) & state.chart.ground & ~state.filled()


def droppable(state: Skyward, ship: int) -> list[int]:
    """From the top down. One that was activated in this turn has only just boarded."""
    return [unit for unit in reversed(state.units[ship].passengers) if unit not in state.spent]


class Board(Move[Skyward, Any], frozen=True):
    """While setting up, any ship with room will do (G4)."""

    form = "board {cell}"
    none_legal = (
        "Only a ground unit boards, and only a ship of yours with room that it can reach (R6)."
    )
    told = SILENT
    cell: Cell

    @classmethod
    def legal(cls, state: Skyward, ask: UnitQuestion) -> list[Self]:
        return [cls(state.cell(ship)) for ship in ships_to_board(state, ask.unit)]

    def objection(self, state: Skyward, ask: UnitQuestion) -> str:
        ship = state.unit_on(self.cell)
        if KIND_OF[ask.unit].is_ship:
            return "Only ground units board ships (R6)."
        if ship is None or not state.is_friend(ship) or not KIND_OF[ship].is_ship:
            return "Name a hex that holds one of your own ships (G8)."
        if ship in ships_to_board(state, ask.unit):
            return ""
        if ask.unit in state.dropped:
            return ONLY_ATTACK
        name = KIND_OF[ship].title
        if not KIND_OF[ship].carries:
            return f"A {name} carries no passengers (G3)."
        if not state.room(ship):
            return f"The {name} is full (G3)."
        if level_of(state.units[ship].place) > RED:
            return f"The {name} is too high. It has to be on red, or landed (G8)."
        return f"The {name} is not in a neighbouring hex (G8)."

    def play(self, state: Skyward, ask: UnitQuestion) -> Steps:
        ship = state.occupant(self.cell)
        state.embark(ask.unit, ship)
        carrier = f"{KIND_OF[ship].title} at {GRID.names[self.cell]}"
        return (Tell(f"{in_log(ask.unit)} boarded the {carrier}."),)

    def gesture(self, state: Skyward, ask: UnitQuestion) -> Touch:
        return touch_hex(state, self.cell)

    @classmethod
    def attempts(cls, state: Skyward, ask: UnitQuestion, piece: object, cell: object) -> list[Self]:
        ship = stack_of(state, piece)
        if ship is None or not KIND_OF[ship].is_ship or KIND_OF[ask.unit].is_ship:
            return []
        return [cls(state.cell(ship))] if state.is_friend(ship) or not state.round else []

    def label(self, state: Skyward, ask: UnitQuestion) -> str:
        ship = state.occupant(self.cell)
        return f"Board the {KIND_OF[ship].title}, which has room for {state.room(ship)}"

    def reason(self, state: Skyward, ask: UnitQuestion) -> str:
        return f"A ship is the only way for the {KIND_OF[ask.unit].title} to reach another planet."


def _cannot_drop(state: Skyward, ship: int) -> str:
    if not state.units[ship].passengers:
        return f"The {KIND_OF[ship].title} has no passengers to drop."
    if not droppable(state, ship):
        return "A unit cannot board and be dropped in one turn (G8)."
    if level_of(state.units[ship].place) > YELLOW:
        return "Blue is too high to drop passengers from (G8)."
    return "" if drop_zone(state, ship) else "There is no empty ground hex next to the ship (G8)."


def after_moving(state: Skyward, unit: int, undecided: list[int]) -> Steps:
    """Each of these passengers may be dropped, and then the unit may fire."""
    if undecided and drop_zone(state, unit):
        return (Drop(state.turn, unit, tuple(undecided)),)
    return (Fire(state.turn, unit),) if targets(state, unit) else ()


class Stay(Move[Skyward, Any], frozen=True):
    form = "stay"
    button = "Drop passengers from here"
    told = SILENT

    def objection(self, state: Skyward, ask: UnitQuestion) -> str:
        return _cannot_drop(state, ask.unit)

    def play(self, state: Skyward, ask: UnitQuestion) -> Steps:
        return after_moving(state, ask.unit, droppable(state, ask.unit))

    def gesture(self, state: Skyward, ask: UnitQuestion) -> Touch:
        return Touch(Token(ask.unit), TOP, is_button=True)


class DropTooSoon(Move[Skyward, Any], frozen=True):
    """Never legal. It is read only to say what has to come first."""

    form = "drop {place}"
    greyed = "Drop passengers"
    place: Place | None = None

    @classmethod
    def candidates(cls, state: Skyward, ask: UnitQuestion) -> list[Self]:
        return []

    def objection(self, state: Skyward, ask: UnitQuestion) -> str:
        first = "Move or stay first, and then each passenger can be dropped (G8)."
        return _cannot_drop(state, ask.unit) or first


class DropOff(Move[Skyward, "Drop"], frozen=True):
    form = "drop {place}"
    told = SILENT
    place: Place

    @classmethod
    def legal(cls, state: Skyward, ask: "Drop") -> Iterable[Self]:
        return map(cls, members(drop_zone(state, ask.ship)))

    def objection(self, state: Skyward, ask: "Drop") -> str:
        if never := cannot_stand(state, ask.passenger, self.place):
            return never
        is_near = drop_zone(state, ask.ship) >> self.place & 1
        return "" if is_near else "Passengers are dropped on ground hexes next to their ship (G8)."

    def play(self, state: Skyward, ask: "Drop") -> Steps:
        state.units[ask.ship].passengers.remove(ask.passenger)
        state.units[ask.passenger].place = self.place
        state.dropped.append(ask.passenger)
        planet = PLANET_NAMES[state.chart.planet_at[CELL_OF[self.place]]]
        news = f"{in_log(ask.ship)} dropped {KIND_OF[ask.passenger].title} on {planet}."
        return (Tell(news), *ask.go_on(state))

    def gesture(self, state: Skyward, ask: "Drop") -> Carry:
        return Carry(Token(ask.passenger), self.place)

    @classmethod
    def attempts(cls, state: Skyward, ask: "Drop", piece: object, cell: int | None) -> list[Self]:
        return [cls(place) for place in on_surface(cell)]

    def label(self, state: Skyward, ask: "Drop") -> str:
        return f"Drop the {KIND_OF[ask.passenger].title} at {state.where(self.place)}"

    def reason(self, state: Skyward, ask: "Drop") -> str:
        planet = state.chart.planet_at[CELL_OF[self.place]]
        name = PLANET_NAMES[planet]
        if state.owners[planet] == ask.seat:
            return f"The enemy cannot capture {name} while you have troops on it."
        if defenders := len(state.troops_on(planet, 1 - ask.seat)):
            return f"You can capture {name} by destroying its {counted(defenders, 'defender')}."
        when = "your next" if state.is_opening else "this"
        return f"No enemy troops hold {name}, so you can capture it at the end of {when} turn."


class Keep(Move[Skyward, "Drop"], frozen=True):
    form = "keep"
    told = SILENT

    def play(self, state: Skyward, ask: "Drop") -> Steps:
        return ask.go_on(state)

    def label(self, state: Skyward, ask: "Drop") -> str:
        return f"Keep the {KIND_OF[ask.passenger].title} aboard"


class Drop(Choose[Skyward], frozen=True):
    kinds = (DropOff, Keep)
    ship: int
    undecided: tuple[int, ...]
    """The passenger that is asked about, and then the others."""

    @property
    def passenger(self) -> int:
        return self.undecided[0]

    def go_on(self, state: Skyward) -> Steps:
        return after_moving(state, self.ship, list(self.undecided[1:]))

    def prompt(self, state: Skyward) -> str:
        name = KIND_OF[self.passenger].title
        return f"Drop the {name} on a neighbouring ground hex, for free, or keep it aboard."

    def usage(self, state: Skyward, move: str) -> str:
        return "Drop the passenger on a hex, as in drop f8, or keep it."
