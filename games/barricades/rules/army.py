"""The army phase: each card is drawn, and its order followed a street at a time (R12 to R14)."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from tabletop import rules
from tabletop.rules import (
    FROM_ONE,
    SILENT,
    USAGE,
    Action,
    Choose,
    Move,
    Pause,
    Steps,
    Tell,
    Touch,
    listed,
    who,
)

from .board import (
    AWAY,
    CANNON,
    CROSSING,
    END,
    FUSILIER,
    MARKSMAN,
    SERGEANT,
    STREETS,
    UNITS,
    place_name,
    spelt,
    tallest,
    unit_name,
    wall_name,
    with_cubes,
)
from .components import CARDS_A_ROUND, card_name, streets_of, unit_of
from .keys import Cube, Doomed, Pawn, cube_spot
from .state import Rising

_CROWD = 3  # players, of whom the last would not have moved by the first cannon shot


class Draw(rules.Draw[Rising, int], frozen=True):
    def choices(self, state: Rising) -> list[int]:
        """Every third card is a cannon's (G10)."""
        deck = state.coming_cards()
        if len(deck) % CARDS_A_ROUND != 1:
            return [card for card in deck if unit_of(card) != CANNON]
        cannons = [card for card in deck if unit_of(card) == CANNON]
        if len(state.rebels) < _CROWD or state.round > len(STREETS):
            return cannons
        # Each cannon arrives before any fires, so that no street falls before everyone has moved.
        left = Counter(card % len(STREETS) for card in cannons)
        return [card for card in cannons if left[card % len(STREETS)] == max(left.values())]

    def source(self, state: Rising) -> list[int]:
        """An empty deck is rebuilt only as its first card is taken."""
        state.deck = state.coming_cards()
        return state.deck

    def name(self, state: Rising, card: int) -> str:
        return card_name(card, state.extras)

    def drawn(self, state: Rising, card: int) -> Steps:
        state.drawn = (*state.drawn, card) if len(state.drawn) < CARDS_A_ROUND else (card,)
        unit, streets = unit_of(card), streets_of(card, state.extras)
        where = " then ".join(STREETS[street] for street in streets)
        return [
            Tell.heading(
                f"Army card {len(state.drawn)}: {UNITS[unit].capitalize()}, street {where}"
            ),
            *(step for street in streets for step in (Obey(street, unit), Pause())),
        ]

    def why_not(self, state: Rising, move: str) -> str:
        return f"The next army card is one of: {', '.join(self.weights(state))} (G10)."


class Obey(Action[Rising], frozen=True):
    """One piece follows its order (G9)."""

    street: int
    unit: int

    def run(self, state: Rising) -> Steps:
        state.acting = (self.street, self.unit)
        street = state.streets[self.street]
        name = unit_name(self.street, self.unit)
        depth = street.wall_attacked_by(self.unit)
        state.is_under_attack = depth is not None and not state.is_truce
        if street.army[self.unit] == AWAY:
            state.streets[self.street] = street.with_unit(self.unit, END)
            return [Tell(f"{name} arrived at the far end of the street.")]
        if depth is not None and state.is_truce:
            return [Tell(f"{name} waited: no cube is taken until everyone has had a turn.")]
        if depth is not None:
            state.breach_site = wall = 3 * self.street + depth
            return Breach(state.seat, wall, self.unit).unless_forced(state)
        if self.unit in (MARKSMAN, FUSILIER) and targets(state, self.street, self.unit):
            return Shot(state.seat, self.street, self.unit).unless_forced(state)
        if self.unit in (CANNON, MARKSMAN):
            return [Tell(f"{name} saw nothing to shoot at.")]
        return [Tell(self._advance(state))]

    def _advance(self, state: Rising) -> str:
        before = state.streets[self.street]
        name = unit_name(self.street, self.unit)
        goal = before.advanced(before.army[self.unit])
        if goal == before.army[self.unit]:
            blind = "saw nobody and " if self.unit == FUSILIER else ""
            return f"{name} {blind}could go no further."
        followers = []
        for unit in range(MARKSMAN, len(UNITS)) if self.unit == SERGEANT else (self.unit,):
            if (depth := before.advanced(before.army[unit])) != before.army[unit]:
                state.streets[self.street] = state.streets[self.street].with_unit(unit, depth)
                if unit != self.unit:
                    followers.append(f"the {UNITS[unit].capitalize()}")
        company = f", with {listed(followers)}" if followers else ""
        return f"{name} advanced to {place_name(3 * self.street + goal)}{company}."


class LoseCube(Move[Rising, "Breach"], frozen=True):
    form = "lose {column}"
    told = SILENT
    rule = USAGE
    column: Annotated[int, FROM_ONE]

    @classmethod
    def candidates(cls, state: Rising, ask: "Breach") -> Iterable[Self]:
        return map(cls, tallest(state.wall(ask.wall)))

    def play(self, state: Rising, ask: "Breach") -> Steps:
        state.remove_cube(ask.wall, self.column)
        state.breach_site = None
        name = unit_name(ask.wall // 3, ask.unit)
        verb = "shot" if ask.unit == CANNON else "pulled"
        return [Tell(f"{name} {verb} a cube off {wall_name(ask.wall)}.")]

    def gesture(self, state: Rising, ask: "Breach") -> Touch:
        if self.column in tallest(state.wall(ask.wall)):
            return Touch(Doomed(self.column))
        return Touch(Cube(state.top_cube(ask.wall, self.column)))

    @classmethod
    def attempts(cls, state: Rising, ask: "Breach", piece: object, place: object) -> list[Self]:
        spot = cube_spot(state, piece)
        return [cls(spot[1])] if spot and spot[0] == ask.wall else []

    def label(self, state: Rising, ask: "Breach") -> str:
        after = with_cubes(state.wall(ask.wall), (self.column,), -1)
        return f"Give up a cube of column {self.column + 1}, leaving {spelt(after)}"


class Breach(Choose[Rising], frozen=True):
    """Which of the tallest columns loses its cube (G11)."""

    kinds = (LoseCube,)
    wall: int
    unit: int

    def prompt(self, state: Rising) -> str:
        name = unit_name(self.wall // 3, self.unit)
        return f"{name} attacks {wall_name(self.wall)}. Click the red cube that you give up."

    def usage(self, state: Rising, move: str) -> str:
        ways = listed((f"'{each}'" for each in self.moves(state)), "or")
        return f"The cube comes off a tallest column of the barricade attacked (G11): {ways}."


def targets(state: Rising, street: int, unit: int) -> list[int]:
    """The seats between which a soldier's shot lies: the flag-bearer, or the nearest (G12)."""
    lane = state.streets[street]
    ranges = {}
    for seat, rebel in enumerate(state.rebels):
        if rebel.place // 3 != street:
            continue
        depth = rebel.place % 3
        if state.is_flag_up and seat == state.seat:
            if lane.sees_flag(unit, depth):
                return [seat]
        elif lane.sees_pawn(unit, depth):
            ranges[seat] = abs(lane.army[unit] - depth)
    return [seat for seat, distance in ranges.items() if distance == min(ranges.values())]


class Wound(Move[Rising, "Shot"], frozen=True):
    form = "wound {victim}"
    rule = USAGE
    told = SILENT
    victim: Annotated[int, FROM_ONE]

    @classmethod
    def candidates(cls, state: Rising, ask: "Shot") -> Iterable[Self]:
        return map(cls, targets(state, ask.street, ask.unit))

    def play(self, state: Rising, ask: "Shot") -> Steps:
        rebel = state.rebels[self.victim]
        state.change_rebel(self.victim, place=CROSSING, ability="")
        state.wounds += 1
        fate = ["went back to the intersection"]
        if rebel.ability:
            fate.append(f"lost the {rebel.ability} card")
        if state.is_flag_up and self.victim == state.seat:
            state.is_flag_up = False
            fate.append("scored nothing")
        attacker = unit_name(ask.street, ask.unit)
        return [Tell.major(f"{attacker} wounded {who(self.victim)}, who {listed(fate)}.")]

    def gesture(self, state: Rising, ask: "Shot") -> Touch:
        return Touch(Pawn(self.victim), is_button=True)

    @classmethod
    def attempts(cls, state: Rising, ask: "Shot", piece: object, place: object) -> list[Self]:
        return [cls(piece.seat)] if isinstance(piece, Pawn) else []

    def label(self, state: Rising, ask: "Shot") -> str:
        return f"{state.rebels[self.victim].name} takes the wound"


class Shot(Choose[Rising], frozen=True):
    """Which of the nearest pawns is wounded."""

    kinds = (Wound,)
    street: int
    unit: int

    def prompt(self, state: Rising) -> str:
        name = unit_name(self.street, self.unit)
        return f"{name} fires at pawns that are equally near. Click the one that is wounded."

    def usage(self, state: Rising, move: str) -> str:
        ways = listed((f"'{each}'" for each in self.moves(state)), "or")
        return f"The shot hits one of the nearest pawns in sight (G12): {ways}."
