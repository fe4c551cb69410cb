"""What the game's questions have in common."""

from collections.abc import Mapping

from msgspec import structs

from tabletop.rules import Chance, Steps, Write

from .state import Age
from .words import CITY_ENDINGS, LAND_ENDINGS, invent

_FACES = {f"roll {face}": 1 for face in range(1, 7)}


class Roll(Chance[Age], frozen=True):
    def weights(self, state: Age) -> Mapping[str, float]:
        return _FACES

    def why_not(self, state: Age, move: str) -> str:
        return "A die is rolled: write roll 1 to roll 6."

    def play(self, state: Age, move: str) -> Steps:
        state.show(int(move[-1]))
        return self.rolled(state, state.dice[0])

    def rolled(self, state: Age, face: int) -> Steps:
        raise NotImplementedError


class Naming(Write[Age], frozen=True):
    longest = 16

    def if_wanted(self, state: Age) -> Steps:
        return (self,) if state.tuning.naming else ()


class NameLand(Naming, frozen=True):
    def prompt(self, state: Age) -> str:
        return "Your land is finished. Give it a name, or keep this one."

    def suggestion(self, state: Age) -> str:
        return state.home(self.seat).name

    def write(self, state: Age, text: str) -> Steps:
        state.change_land(state.players[self.seat].land, name=text)
        return ()


class NameCity(Naming, frozen=True):
    cell: int

    def prompt(self, state: Age) -> str:
        return "Name your new city, or keep this name. It stands for ever."

    def suggestion(self, state: Age) -> str:
        return state.city(self.cell).name

    def write(self, state: Age, text: str) -> Steps:
        state.city(self.cell).name = text
        return ()


class NameHero(Naming, frozen=True):
    card: str

    def prompt(self, state: Age) -> str:
        return f"{self.suggestion(state)} enters legend. Write a new name, or keep this one."

    def suggestion(self, state: Age) -> str:
        return state.hero(self.card).name

    def write(self, state: Age, text: str) -> Steps:
        hero = state.hero(self.card)
        if text != hero.name:
            hero.legend = structs.replace(hero.legend, name=text)
        return ()


def land_name(state: Age) -> str:
    return invent(LAND_ENDINGS, {land.name for land in state.lands}, state.seed + len(state.lands))


def city_name(state: Age, cell: int) -> str:
    return invent(CITY_ENDINGS, {city.name for city in state.cities}, state.seed + cell)
