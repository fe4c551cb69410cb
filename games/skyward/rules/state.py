"""The facts of a game of Skyward."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from tabletop.rules import Dice, Options, State, counted

from .board import FIRST_OWNERS, PLANET_NAMES, PLANETS, Chart, chart_of
from .components import DAMAGE, DEVASTATORS, KIND_OF, SEATS, SIDE_OF, UNITS_OF, WORTH
from .levels import (
    CELL_OF,
    COLUMN,
    GRID,
    LEVEL_NAMES,
    LEVELS,
    RED,
    SURFACE,
    YELLOW,
    Places,
    level_of,
)

RESERVE, ABOARD, LOST = -1, -2, -3
"""In place of a place, for a unit that is not on a hex of its own."""

CONQUEST, WIPED_OUT = "every enemy planet taken", "one side wiped out"
LAST_ROUND, NO_TROOPS = "the last round", "no ground units left"


class Settings(Options, frozen=True):
    map: Annotated[
        Literal["standard", "shuffled"], Meta(description="Where the eight planets lie")
    ] = "standard"
    rounds: Annotated[int, Meta(ge=1, le=100, description="The most rounds that are played")] = 30
    activations: Annotated[int, Meta(ge=1, le=12, description="Units that act in a turn")] = 4
    opening: Annotated[
        int, Meta(ge=1, le=12, description="Units that act in the Devastators' first turn")
    ] = 2


class Unit(Struct, array_like=True):
    place: int = RESERVE
    damage: int = 0
    passengers: list[int] = []
    """From the bottom up."""


class Skyward(State):
    settings: Settings
    seed: int
    centres: tuple[int, ...]
    units: list[Unit]
    owners: list[int]
    captured: list[list[int]]
    """By seat, the planets that it has ever captured."""
    losses: list[int] = []
    quick: list[int] = []
    """The seats that are set up automatically."""
    round: int = 0
    """0 while setting up."""
    turn: int = DEVASTATORS
    activations: int = 0
    """Left in this turn."""
    spent: list[int] = []
    """The units that have been activated in this turn."""
    dropped: list[int] = []
    active: int | None = None
    is_choosing_place: bool = False
    """Whether the active unit has yet to be moved or set up."""
    target: int | None = None
    attack_dice: Dice = field(default_factory=Dice)
    evade_dice: Dice = field(default_factory=Dice)
    luck: float = 0
    """The worth of the hits that the dice have given the United Planets beyond the odds, net."""
    end: str = ""
    flights: list[int] = []
    """By level, how many moves of ships have ended there."""
    shots: list[int] = field(default_factory=lambda: [0 for _ in LEVELS])
    """By level, how many attacks have been made on units there."""

    @property
    def chart(self) -> Chart:
        return chart_of(self.centres)

    @property
    def is_opening(self) -> bool:
        """The first turn of the game, which is short (G5) and captures nothing (G11)."""
        return self.round == 1 and self.turn == DEVASTATORS

    def on_map(self, seat: int) -> list[int]:
        """The seat's units that have a hex of their own."""
        units = self.units
        return [unit for unit in UNITS_OF[seat] if units[unit].place >= 0]

    def waiting(self, seat: int) -> list[int]:
        """To be set up."""
        return [unit for unit in UNITS_OF[seat] if self.units[unit].place == RESERVE]

    def alive(self, seat: int) -> list[int]:
        return [unit for unit in UNITS_OF[seat] if self.units[unit].place != LOST]

    def cell(self, unit: int) -> int:
        return CELL_OF[self.units[unit].place]

    def where(self, place: int) -> str:
        """Such as "h8 on yellow" or "b8 on Haven"."""
        cell, level = CELL_OF[place], level_of(place)
        on = PLANET_NAMES[self.chart.planet_at[cell]] if level == SURFACE else LEVEL_NAMES[level]
        return f"{GRID.names[cell]} on {on}"

    def unit_on(self, cell: int) -> int | None:
        found = (n for n, u in enumerate(self.units) if u.place >= 0 and CELL_OF[u.place] == cell)
        return next(found, None)

    def occupant(self, cell: int) -> int:
        """The unit on a hex that is known to hold one."""
        unit = self.unit_on(cell)
        assert unit is not None
        return unit

    def held_by(self, seat: int) -> Places:
        units = self.units
        return sum(1 << units[unit].place for unit in UNITS_OF[seat] if units[unit].place >= 0)

    def filled(self) -> Places:
        """Every level of every hex that holds a stack."""
        return sum(COLUMN[unit.place] for unit in self.units if unit.place >= 0)

    def troops_on(self, planet: int, seat: int) -> list[int]:
        surface = self.chart.surfaces[planet]
        return [
            unit
            for unit in self.on_map(seat)
            if not KIND_OF[unit].is_ship and surface >> self.units[unit].place & 1
        ]

    def room(self, ship: int) -> int:
        return KIND_OF[ship].carries - len(self.units[ship].passengers)

    def hull_left(self, unit: int) -> int:
        return KIND_OF[unit].hull - self.units[unit].damage

    def stake(self, unit: int) -> float:
        """What one hit on a unit costs its side."""
        kind, facts = KIND_OF[unit], self.units[unit]
        whole = WORTH[kind]
        for passenger in facts.passengers:
            whole += WORTH[KIND_OF[passenger]]
        left = kind.hull - facts.damage
        return whole * (1 - DAMAGE * facts.damage / kind.hull if left == 1 else DAMAGE / kind.hull)

    def value(self, seat: int) -> int:
        return sum(KIND_OF[unit].value for unit in self.alive(seat))

    def conquests(self, seat: int) -> int:
        """How many of the enemy's first planets the seat owns."""
        return sum(self.owners[planet] == seat != FIRST_OWNERS[planet] for planet in PLANETS)

    def has_conquered(self, seat: int) -> bool:
        return self.conquests(seat) == FIRST_OWNERS.count(1 - seat)

    def embark(self, unit: int, ship: int) -> None:
        self.units[unit].place = ABOARD
        self.units[ship].passengers.append(unit)

    def destroy(self, unit: int) -> None:
        for each in (unit, *self.units[unit].passengers):
            self.units[each] = Unit(LOST)
            self.losses.append(each)

    def scores(self) -> list[int]:
        return [self.owners.count(seat) for seat in range(len(SEATS))]

    def winners(self) -> list[int]:
        if self.end in (CONQUEST, WIPED_OUT):
            return [self.turn]
        standings = [(score, self.value(seat)) for seat, score in enumerate(self.scores())]
        return [seat for seat, standing in enumerate(standings) if standing == max(standings)]

    def ending(self) -> str:
        return self.end

    def notes(self) -> list[str]:
        if not self.round:
            return ["Setting up."]
        left = "" if self.end else f" · {counted(self.activations, 'activation')} left"
        return [f"Round {self.round} of {self.settings.rounds}{left}"]

    def about(self, seat: int) -> str:
        return f"{counted(self.owners.count(seat), 'planet')} · fleet value {self.value(seat)}"

    def tallies(self) -> dict[str, float]:
        flown, high = sum(self.flights) or 1, sum(self.shots[YELLOW:])
        return {
            "rounds": self.round,
            "planets captured": sum(map(len, self.captured)),
            "units lost": len(self.losses),
            "% of shots at yellow or blue": 100 * high / (sum(self.shots) or 1),
            "% of shots in space at yellow or blue": 100 * high / (sum(self.shots[RED:]) or 1),
            **{
                f"% of flights to {name}": 100 * count / flown
                for name, count in zip(LEVEL_NAMES, self.flights, strict=True)
            },
        }

    def is_friend(self, unit: int) -> bool:
        """Of the side whose turn it is."""
        return SIDE_OF[unit] == self.turn
