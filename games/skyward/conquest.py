"""The end of a turn: planets change hands (G11), and the game may be over (G12, G13)."""

from tabletop.rules import Action, Ask, Pause, Steps, Tell

from . import refusals, words
from .chart import PLANET_NAMES, PLANETS
from .forces import INFANTRY, KIND_OF, SEATS
from .places import NAME_OF, NAMED, members
from .state import CONQUEST, LAST_ROUND, WIPED_OUT, Skyward


class Captures(Action[Skyward], frozen=True):
    def run(self, state: Skyward) -> Steps:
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
        news = (Tell(f"The {SEATS[seat].name} capture {PLANET_NAMES[self.planet]}."), Pause())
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


class Reinforce(Ask[Skyward], frozen=True):
    planet: int
    unit: int

    def prompt(self, state: Skyward) -> str:
        return f"A lost infantry returns. Put it on an empty hex of {PLANET_NAMES[self.planet]}."

    def moves(self, state: Skyward) -> list[str]:
        empty = state.chart.surfaces[self.planet] & ~state.filled()
        return [f"place {NAME_OF[place]}" for place in members(empty)]

    def label(self, state: Skyward, move: str) -> str:
        return f"Put the infantry at {words.where(state, NAMED[move.split()[1]])}"

    def play(self, state: Skyward, move: str) -> Steps:
        state.losses.remove(self.unit)
        state.units[self.unit].place = NAMED[move.split()[1]]
        return (Tell(f"A lost infantry returns on {PLANET_NAMES[self.planet]}."),)

    def why_not(self, state: Skyward, move: str) -> str:
        verb, _, rest = move.partition(" ")
        never = refusals.to_stand(state, self.unit, rest) if verb == "place" else ""
        return never or f"Place the infantry on an empty hex of {PLANET_NAMES[self.planet]} (G11)."


def verdict(state: Skyward) -> str:
    if state.end == CONQUEST:
        return f"The {SEATS[state.turn].name} own all four of the enemy's planets, and win."
    if state.end == WIPED_OUT:
        return f"The {SEATS[1 - state.turn].name} have no units left, and lose."
    cause = "The last round is over" if state.end == LAST_ROUND else "No ground unit is left"
    if len(winners := state.winners()) > 1:
        return f"{cause}. Planets and value are both level, so it is a draw."
    [seat], scores = winners, state.scores()
    if scores[seat] > scores[1 - seat]:
        margin = f"{scores[seat]} planets to {scores[1 - seat]}"
    else:
        margin = f"a value of {state.value(seat)} to {state.value(1 - seat)}, with planets level"
    return f"{cause}. The {SEATS[seat].name} win by {margin}."
