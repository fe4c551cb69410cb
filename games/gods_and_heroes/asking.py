"""What the game's questions have in common."""

from msgspec import structs

from tabletop.rules import Roll, Steps, Write

from .state import Age
from .words import CITY_ENDINGS, LAND_ENDINGS, invent


class OneDie(Roll[Age], frozen=True):
    def shows(self, state: Age, face: int) -> Steps:
        raise NotImplementedError

    def rolled(self, state: Age, faces: list[int]) -> Steps:
        state.dice.throw_again({0: faces[0]})
        return self.shows(state, faces[0])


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
