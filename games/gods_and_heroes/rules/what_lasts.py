"""The end of a game: letters are written on cities and heroes, and two heroes grow."""

from typing import Annotated, Self

from msgspec import structs

from tabletop.rules import USAGE, Action, Choose, Move, Steps, Tell, Touch, named

from .components import CAPS, STATS
from .keys import HeroCard
from .questions import Naming
from .state import NOBODY, Age


class Inscribe(Action[Age], frozen=True):
    def run(self, state: Age) -> Steps:
        state.phase = "legends"
        for city in state.cities:
            if city.seat != NOBODY and not city.is_capital:
                city.letters += state.letter(city.seat)
        for hero in state.heroes:
            letters = hero.legend.letters + state.letter(hero.seat)
            hero.legend = structs.replace(hero.legend, letters=letters)
        told = Tell("The age ended. Cities and heroes took the letters of those who held them.")
        return (told, *(step for seat in state.order for step in Raise(seat).if_possible(state)))


class RaiseStat(Move[Age, "Raise"], frozen=True):
    form = "raise {card} {stat}"
    rule = USAGE
    folds = True
    card: str
    stat: Annotated[int, named(STATS)]

    @classmethod
    def candidates(cls, state: Age, ask: "Raise") -> list[Self]:
        heroes = state.heroes_of(ask.seat)
        return [cls(hero.card, stat) for hero in heroes for stat in range(len(STATS))]

    def objection(self, state: Age, ask: "Raise") -> str:
        if self.card == ask.first:
            return "The two upgrades go to different heroes."
        for hero in state.heroes_of(ask.seat) if state.tuning.stat_caps else ():
            if hero.card == self.card and hero.stat(self.stat) >= CAPS[self.stat]:
                return f"No hero's {STATS[self.stat]} goes above {CAPS[self.stat]}."
        return ""

    def play(self, state: Age, ask: "Raise") -> Steps:
        hero = state.hero(self.card)
        before = hero.legend.raised
        raised = tuple(n + (stat == self.stat) for stat, n in enumerate(before))
        hero.legend = structs.replace(hero.legend, raised=raised)
        naming = () if any(before) else NameHero(ask.seat, self.card).if_wanted(state)
        return (*naming, *(() if ask.first else Raise(ask.seat, self.card).if_possible(state)))

    def gesture(self, state: Age, ask: "Raise") -> Touch:
        return Touch(HeroCard(self.card), self.stat)

    @classmethod
    def attempts(cls, state: Age, ask: "Raise", piece: object, stat: int) -> list[Self]:
        return [cls(piece.card, stat)] if isinstance(piece, HeroCard) else []

    def label(self, state: Age, ask: "Raise") -> str:
        return f"Raise {self._what(state)}"

    def tell(self, state: Age, ask: "Raise") -> str:
        return f"raised {self._what(state)}"

    def _what(self, state: Age) -> str:
        hero = state.hero(self.card)
        return f"the {STATS[self.stat]} of {hero.name} to {hero.stat(self.stat) + 1}"


class Raise(Choose[Age], frozen=True):
    kinds = (RaiseStat,)
    first: str = ""
    """The card of the hero that has been raised already."""

    def if_possible(self, state: Age) -> Steps:
        return (self,) if self.moves(state) else ()

    def prompt(self, state: Age) -> str:
        which = "a second hero" if self.first else "one of your heroes"
        return f"Raise a stat of {which} for good: touch its number on the card."

    def usage(self, state: Age, move: str) -> str:
        return f"Choose a stat of one of your own heroes, as in {self.moves(state)[0]}."


class NameHero(Naming, frozen=True):
    told = "named the hero {text}"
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
