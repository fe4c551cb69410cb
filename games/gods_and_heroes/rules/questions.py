"""Bases that several chapters share."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Protocol, Self

from tabletop.rules import Ask, Move, Roll, Steps, Touch, Write, one_of

from .components import Hero
from .costs import toward_city
from .keys import Cell, touch_cell, touch_stock
from .reach import within_reach
from .state import YIELDS, Age
from .words import target_name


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


class HeroQuestion(Protocol):
    """A question to a seat about the hero with this card."""

    @property
    def seat(self) -> int: ...

    @property
    def card(self) -> str: ...


class TakeResource(Move[Age], frozen=True):
    form = "take {resource}"
    told = "took 1 {resource}"
    folds = True
    resource: Annotated[str, one_of(*YIELDS.values())]

    def play(self, state: Age, ask: Ask[Age]) -> Steps:
        state.players[ask.seat].stock[self.resource] += 1
        return ()

    def gesture(self, state: Age, ask: Ask[Age]) -> Touch:
        return touch_stock(ask.seat, self.resource)

    def reason(self, state: Age, ask: Ask[Age]) -> str:
        return toward_city(state, ask.seat, self.resource)


class Deed(Move[Age, Any], frozen=True):
    """Done by a hero where it stands. `told` may name the {hero}."""

    def forbids(self, state: Age, hero: Hero) -> str:
        raise NotImplementedError

    def do(self, state: Age, hero: Hero) -> Steps:
        raise NotImplementedError

    def objection(self, state: Age, ask: HeroQuestion) -> str:
        return self.forbids(state, state.hero(ask.card))

    def play(self, state: Age, ask: HeroQuestion) -> Steps:
        hero = state.hero(ask.card)
        hero.is_ready = False
        return self.do(state, hero)

    def gesture(self, state: Age, ask: HeroQuestion) -> Touch | None:
        return touch_cell(state, state.hero(ask.card).cell, is_button=True)

    def tell(self, state: Age, ask: HeroQuestion) -> str:
        return self.told.format(hero=state.hero(ask.card).name)


class AimedDeed(Deed, frozen=True):
    """Done on or next to the hero. `told` may name the {target} as well."""

    crosses_desert: ClassVar[bool] = True
    """Whether it can also be aimed at a city that has only desert between it and the hero."""
    cell: Cell

    @classmethod
    def candidates(cls, state: Age, ask: HeroQuestion) -> Iterable[Self]:
        cell = state.hero(ask.card).cell
        cells = [cell, *state.world.neighbours[cell]]
        if cls.crosses_desert:
            cells += (c for c in within_reach(state, cell) if c not in cells and state.city_at(c))
        return map(cls, cells)

    def objection(self, state: Age, ask: HeroQuestion) -> str:
        hero = state.hero(ask.card)
        if self in self.candidates(state, ask):
            return self.forbids(state, hero)
        too_far = f"That does not share an edge with the triangle of {hero.name}"
        if self.crosses_desert and state.city_at(self.cell):
            return f"{too_far}, and more than desert lies between."
        return f"{too_far}."

    @classmethod
    def legal(cls, state: Age, ask: HeroQuestion) -> list[Self]:
        """Spares a search the test of distance, which every candidate passes."""
        hero = state.hero(ask.card)
        return [deed for deed in cls.candidates(state, ask) if not deed.forbids(state, hero)]

    def gesture(self, state: Age, ask: HeroQuestion) -> Touch:
        return touch_cell(state, self.cell, is_button=True)

    def tell(self, state: Age, ask: HeroQuestion) -> str:
        hero = state.hero(ask.card)
        return self.told.format(hero=hero.name, target=target_name(state, self.cell))
