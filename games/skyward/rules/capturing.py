"""The end of a turn, when planets change hands (G11)."""

from collections.abc import Iterable
from typing import Self

from tabletop.rules import SILENT, USAGE, Action, Carry, Choose, Move, Pause, Steps, Tell, who

from .board import PLANET_NAMES, PLANETS
from .components import INFANTRY, KIND_OF
from .keys import Place, Token
from .levels import members
from .questions import cannot_stand, on_surface
from .state import Skyward


class Captures(Action[Skyward], frozen=True):
    def run(self, state: Skyward) -> Steps:
        if state.is_opening:
            return ()
        seat = state.turn
        taken = (
            Capture(planet)
            for planet in PLANETS
            if state.owners[planet] != seat
            and state.troops_on(planet, seat)
            and not state.troops_on(planet, 1 - seat)
        )
        return (Pause(), *captures) if (captures := tuple(taken)) else ()


class Capture(Action[Skyward], frozen=True):
    planet: int

    def run(self, state: Skyward) -> Steps:
        seat = state.owners[self.planet] = state.turn
        news = (Tell.major(f"{who(seat)} captured {PLANET_NAMES[self.planet]}."), Pause())
        if self.planet in state.captured[seat]:
            return news
        state.captured[seat].append(self.planet)
        return (*news, Rally(self.planet))


class Rally(Action[Skyward], frozen=True):
    planet: int

    def run(self, state: Skyward) -> Steps:
        fallen = [u for u in state.losses if KIND_OF[u] is INFANTRY and state.is_friend(u)]
        if not fallen or state.has_conquered(state.turn):
            return ()
        return Reinforce(state.turn, self.planet, fallen[-1]).unless_forced(state)


class PlaceInfantry(Move[Skyward, "Reinforce"], frozen=True):
    form = "place {place}"
    rule = USAGE
    told = SILENT
    place: Place

    @classmethod
    def candidates(cls, state: Skyward, ask: "Reinforce") -> Iterable[Self]:
        return map(cls, members(state.chart.surfaces[ask.planet]))

    def objection(self, state: Skyward, ask: "Reinforce") -> str:
        return cannot_stand(state, ask.unit, self.place)

    def play(self, state: Skyward, ask: "Reinforce") -> Steps:
        state.losses.remove(ask.unit)
        state.units[ask.unit].place = self.place
        return (
            Tell(f"{who(state.turn)} brought a lost infantry back on {PLANET_NAMES[ask.planet]}."),
        )

    def gesture(self, state: Skyward, ask: "Reinforce") -> Carry:
        return Carry(Token(ask.unit), self.place)

    @classmethod
    def attempts(cls, state: Skyward, ask: object, piece: object, cell: int | None) -> list[Self]:
        return [cls(place) for place in on_surface(cell)]

    def label(self, state: Skyward, ask: "Reinforce") -> str:
        return f"Put the infantry at {state.where(self.place)}"


class Reinforce(Choose[Skyward], frozen=True):
    kinds = (PlaceInfantry,)
    planet: int
    unit: int

    def prompt(self, state: Skyward) -> str:
        return f"A lost infantry returns. Put it on an empty hex of {PLANET_NAMES[self.planet]}."

    def usage(self, state: Skyward, move: str) -> str:
        return f"Place the infantry on an empty hex of {PLANET_NAMES[self.planet]} (G11)."
