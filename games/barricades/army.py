"""The army phase: each card is drawn, and its order followed a street at a time (R12 to R14)."""

from collections import Counter

from tabletop.rules import Action, Ask, Chance, Pause, Steps, Tell, listed

from .orders import CARDS_A_ROUND, card_name, could_be_next, streets_of, unit_of
from .state import Rising
from .streets import (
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
    unit_name,
    wall_name,
)
from .walls import spelt, tallest, with_cubes


class Draw(Chance[Rising], frozen=True):
    def weights(self, state: Rising) -> dict[str, float]:
        cards = could_be_next(state.coming_cards())
        return dict(Counter(f"draw {card_name(card, state.extras)}" for card in cards))

    def play(self, state: Rising, move: str) -> Steps:
        state.deck = state.coming_cards()
        card = next(c for c in state.deck if move == f"draw {card_name(c, state.extras)}")
        state.deck.remove(card)
        state.drawn = (*state.drawn, card) if len(state.drawn) < CARDS_A_ROUND else (card,)
        unit, streets = unit_of(card), streets_of(card, state.extras)
        where = " then ".join(STREETS[street] for street in streets)
        return [
            Tell(f"Army card {len(state.drawn)}: {UNITS[unit].capitalize()}, {where}."),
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
        street, name = state.streets[self.street], unit_name(self.street, self.unit)
        depth = street.wall_attacked_by(self.unit)
        state.is_under_attack = depth is not None
        if street.army[self.unit] == AWAY:
            state.streets[self.street] = street.with_unit(self.unit, END)
            return [Tell(f"{name} arrives at the far end of the street.")]
        if depth is not None:
            state.breach_site = wall = 3 * self.street + depth
            return Breach(state.seat, wall, self.unit).unless_forced(state)
        if self.unit in (MARKSMAN, FUSILIER) and targets(state, self.street, self.unit):
            return Shot(state.seat, self.street, self.unit).unless_forced(state)
        if self.unit in (CANNON, MARKSMAN):
            return [Tell(f"{name} sees nothing to shoot at.")]
        return [Tell(self._advance(state))]

    def _advance(self, state: Rising) -> str:
        before, name = state.streets[self.street], unit_name(self.street, self.unit)
        goal = before.advanced(before.army[self.unit])
        if goal == before.army[self.unit]:
            blind = "sees nobody and " if self.unit == FUSILIER else ""
            return f"{name} {blind}can go no further."
        followers = []
        for unit in range(MARKSMAN, len(UNITS)) if self.unit == SERGEANT else (self.unit,):
            if (depth := before.advanced(before.army[unit])) != before.army[unit]:
                state.streets[self.street] = state.streets[self.street].with_unit(unit, depth)
                followers += [f"the {UNITS[unit].capitalize()}"] * (unit != self.unit)
        company = f", with {listed(followers)}" if followers else ""
        return f"{name} advances to {place_name(3 * self.street + goal)}{company}."


class Breach(Ask[Rising], frozen=True):
    """Which of the tallest columns loses its cube (G11)."""

    wall: int
    unit: int

    def prompt(self, state: Rising) -> str:
        name = unit_name(self.wall // 3, self.unit)
        return f"{name} attacks {wall_name(self.wall)}. Click the red cube that you give up."

    def moves(self, state: Rising) -> list[str]:
        return [f"lose {column + 1}" for column in tallest(state.wall(self.wall))]

    def label(self, state: Rising, move: str) -> str:
        after = with_cubes(state.wall(self.wall), (int(move[-1]) - 1,), -1)
        return f"Give up a cube of column {move[-1]}, leaving {spelt(after)}"

    def play(self, state: Rising, move: str) -> Steps:
        state.remove_cube(self.wall, int(move[-1]) - 1)
        state.breach_site = None
        name = unit_name(self.wall // 3, self.unit)
        verb = "shoots" if self.unit == CANNON else "pulls"
        return [Tell(f"{name} {verb} a cube off {wall_name(self.wall)}.")]

    def why_not(self, state: Rising, move: str) -> str:
        ways = listed((f"'{each}'" for each in self.moves(state)), "or")
        return f"The cube comes off a tallest column of the barricade attacked (G11): {ways}."


def targets(state: Rising, street: int, unit: int) -> list[int]:
    """The seats between which a soldier's shot lies: the flag-bearer, or the nearest (G12)."""
    lane, ranges = state.streets[street], {}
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


class Shot(Ask[Rising], frozen=True):
    """Which of the nearest pawns is wounded. Players are numbered from 1."""

    street: int
    unit: int

    def prompt(self, state: Rising) -> str:
        name = unit_name(self.street, self.unit)
        return f"{name} fires at pawns that are equally near. Click the one that is wounded."

    def moves(self, state: Rising) -> list[str]:
        return [f"wound {seat + 1}" for seat in targets(state, self.street, self.unit)]

    def label(self, state: Rising, move: str) -> str:
        return f"{state.rebels[int(move[-1]) - 1].name} takes the wound"

    def play(self, state: Rising, move: str) -> Steps:
        seat = int(move[-1]) - 1
        rebel, is_bearer = state.rebels[seat], state.is_flag_up and seat == state.seat
        state.change_rebel(seat, place=CROSSING, ability="")
        state.is_flag_up &= not is_bearer
        state.wounds += 1
        fate = ["goes back to the intersection"]
        fate += [f"loses the {rebel.ability} card"] * bool(rebel.ability)
        fate += ["scores nothing"] * is_bearer
        shooter = unit_name(self.street, self.unit)
        return [Tell(f"{shooter} wounds {rebel.name}, who {listed(fate)}.")]

    def why_not(self, state: Rising, move: str) -> str:
        ways = listed((f"'{each}'" for each in self.moves(state)), "or")
        return f"The shot hits one of the nearest pawns in sight (G12): {ways}."
