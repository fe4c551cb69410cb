"""The start of a turn: cities gather."""

from collections import Counter

from tabletop.rules import Ask, Steps, Tell, counted

from .asking import OneDie
from .state import YIELDS, Age
from .words import amounts

ORES = ("iron", "iron", "iron", "silver", "silver", "gold")


def gather(state: Age, seat: int) -> Steps:
    player, cities = state.players[seat], state.cities_of(seat)
    goods = Counter(kind for city in cities for kind in state.harvest(city.cell))
    mountains = goods.pop("stone", 0)
    for kind, count in goods.items():
        player.stock[kind] += count
    has_tribute = not cities or state.capital(seat).seat == seat
    return (
        *[Tell(f"{player.name} gathers {amounts(goods)}.")] * bool(goods),
        *[Quarry(seat, mountains)] * bool(mountains),
        *[Tribute(seat)] * has_tribute,
    )


class Quarry(Ask[Age], frozen=True):
    mountains: int

    def prompt(self, state: Age) -> str:
        left = counted(self.mountains, "mountain")
        return f"Your cities have {left} left to work. Take a stone, or roll for metal."

    def moves(self, state: Age) -> list[str]:
        return ["quarry", *["quarry all"] * (self.mountains > 1), "mine"]

    def label(self, state: Age, move: str) -> str:
        if move == "mine":
            return "Mine: 1-3 iron, 4-5 silver, 6 gold"
        return "Take 1 stone" if move == "quarry" else f"Take all {self.mountains} as stone"

    def play(self, state: Age, move: str) -> Steps:
        worked = self.mountains if move == "quarry all" else 1
        rest = [Quarry(self.seat, self.mountains - worked)] * (worked < self.mountains)
        if move == "mine":
            return (Mine(self.seat), *rest)
        state.players[self.seat].stock["stone"] += worked
        return rest

    def why_not(self, state: Age, move: str) -> str:
        return f"Work your mountains first: {' or '.join(self.moves(state))}."


class Mine(OneDie, frozen=True):
    miner: int

    def shows(self, state: Age, face: int) -> Steps:
        player = state.players[self.miner]
        player.stock[ORES[face - 1]] += 1
        return (Tell(f"{player.name} rolls {face} and mines {ORES[face - 1]}."),)


class Tribute(Ask[Age], frozen=True):
    def prompt(self, state: Age) -> str:
        return "Your capital gives you one more resource. Choose it."

    def moves(self, state: Age) -> list[str]:
        return [f"take {kind}" for kind in YIELDS.values()]

    def play(self, state: Age, move: str) -> Steps:
        state.players[self.seat].stock[move.split()[1]] += 1
        return ()

    def why_not(self, state: Age, move: str) -> str:
        return "Your capital's gift comes first: take food, take lumber or take stone."
