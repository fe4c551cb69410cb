"""After the game: the log, the benefits and the names (R13 to R15, G10)."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import structs

from tabletop.rules import (
    SILENT,
    USAGE,
    Action,
    Ask,
    Choose,
    Move,
    OpenAsk,
    Steps,
    Tell,
    Write,
    listed,
    who,
)

from .armistice import redrawn
from .board import CITIES, NAMES, SIDES, cell_at
from .combat import Upgrade
from .components import TECHS
from .legacy import Entry
from .objectives import note
from .questions import Pick, SpaceMove
from .research import learn
from .state import Battle, Orders

UPGRADES = 3


def front_line(state: Battle, side: int) -> list[int]:
    """The spaces of the side's front that have no trench of its yet."""
    return [cell for cell in state.ground.front(side) if not state.ground.has_trench(side, cell)]


def upgrading(state: Battle, side: int) -> Upgrade:
    army = state.armies[side]
    cards = sorted([*(unit.card for unit in state.troops(side)), *army.deck, *army.under])
    return Upgrade(side, tuple(cards), UPGRADES)


def _spaces_of(line: tuple[int, ...]) -> str:
    return " ".join(NAMES[cell_at(column, row)] for column, row in enumerate(line))


def _recorded(state: Battle, side: int, deed: str) -> Tell:
    state.history.append(f"{SIDES[side]} {deed}.")
    return Tell(f"{who(side)} {deed}.")


class Ceasefire(Action[Battle], frozen=True):
    def run(self, state: Battle) -> Steps:
        winner, war = state.winner, state.war
        assert winner is not None
        state.phase, state.orders = "aftermath", Orders()
        war.log.append(Entry(winner, (state.armies[0].glory, state.armies[1].glory)))
        for side in (1 - winner, winner):
            if state.cities_taken(side) == len(state.ground.cities(1 - side)):
                war.conqueror = side
        state.history.insert(0, f"{SIDES[winner]} won by {state.cause}.")
        told = Tell.major(f"{who(winner)} took the battle by {state.cause}.")
        if verdict := war.conclusion():
            return (told, Tell(verdict))
        return (
            told,
            *(Benefit(side) for side in (winner, 1 - winner)),
            *(Honour(side) for side in (winner, 1 - winner)),
            *([NameWar(winner)] if state.number == 1 else []),
        )


class TakeBenefit(Move[Battle], frozen=True):
    name: ClassVar[str]

    def objection(self, state: Battle, ask: Ask[Battle]) -> str:
        if self.name in state.benefits:
            return "The loser takes a different benefit from the winner (R14)."
        return self.against(state, ask.seat)

    def against(self, state: Battle, side: int) -> str:
        """The objection, given that the winner has not taken it."""
        return ""

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        state.benefits.append(self.name)
        return self.grant(state, ask.seat)

    def grant(self, state: Battle, side: int) -> Steps:
        raise NotImplementedError


class RedrawLine(TakeBenefit, frozen=True):
    name = "line"
    form = "benefit line"
    told = SILENT

    def grant(self, state: Battle, side: int) -> Steps:
        state.ground.line = redrawn(state)
        spaces = _spaces_of(state.ground.line)
        return (_recorded(state, side, f"redrew the Armistice Line: {spaces}"),)

    def label(self, state: Battle, ask: Ask[Battle]) -> str:
        return f"Redraw the Armistice Line: {_spaces_of(redrawn(state))}"


class ChooseTech(TakeBenefit, frozen=True):
    name = "tech"
    form = "benefit tech"
    button = "Research a tech of your choice"
    told = SILENT

    def against(self, state: Battle, side: int) -> str:
        return "" if state.tech_deck(side) else "Your tech deck is empty (R14)."

    def grant(self, state: Battle, side: int) -> Steps:
        return Study(side).unless_forced(state)


class UpgradeThree(TakeBenefit, frozen=True):
    name = "upgrades"
    form = "benefit upgrades"
    button = "Upgrade three units"
    told = SILENT

    def against(self, state: Battle, side: int) -> str:
        has_slot = upgrading(state, side).moves(state)
        return "" if has_slot else "None of your units has a free slot (G1)."

    def grant(self, state: Battle, side: int) -> Steps:
        state.on_parade = side
        return (_recorded(state, side, "chose to upgrade three units"), upgrading(state, side))


class Entrench(TakeBenefit, frozen=True):
    name = "trenches"
    form = "benefit trenches"
    told = "entrenched the front line"

    def grant(self, state: Battle, side: int) -> Steps:
        for cell in front_line(state, side):
            state.ground.entrench(side, cell)
        state.history.append(f"{SIDES[side]} entrenched its front line.")
        return ()

    def label(self, state: Battle, ask: Ask[Battle]) -> str:
        return f"Entrench your whole front line ({len(front_line(state, ask.seat))} new)"


class ChooseRuin(TakeBenefit, frozen=True):
    name = "raze"
    form = "benefit raze"
    button = "Wipe out a star or city that you hold"
    told = SILENT

    def against(self, state: Battle, side: int) -> str:
        return "" if Raze(side).moves(state) else Ruin.rule

    def grant(self, state: Battle, side: int) -> Steps:
        return Raze(side).unless_forced(state)


_BENEFITS = (RedrawLine, ChooseTech, UpgradeThree, Entrench, ChooseRuin)


class Benefit(Choose[Battle], OpenAsk[Battle], frozen=True):
    kinds = _BENEFITS

    def prompt(self, state: Battle) -> str:
        if self.seat == state.winner:
            return "You have won. Choose a benefit, which lasts for the rest of the war."
        return "You have lost, but take a benefit too: any but the winner's."

    def usage(self, state: Battle, move: str) -> str:
        return f"Say benefit, and then {listed((kind.name for kind in _BENEFITS), 'or')}."


class Learn(Move[Battle], frozen=True):
    form = "tech {tech}"
    rule = USAGE
    told = SILENT
    tech: str

    @classmethod
    def candidates(cls, state: Battle, ask: Ask[Battle]) -> Iterable[Self]:
        return map(cls, state.tech_deck(ask.seat))

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        return learn(state, ask.seat, self.tech)

    def label(self, state: Battle, ask: Ask[Battle]) -> str:
        tech = TECHS[self.tech]
        loses = f". Destroys {TECHS[tech.destroys].title}" if tech.destroys else ""
        return f"{tech.title}: {tech.text}{loses}"


class Study(Choose[Battle], OpenAsk[Battle], frozen=True):
    kinds = (Learn,)

    def prompt(self, state: Battle) -> str:
        return "Choose a tech from your deck. It is in play from now on."

    def usage(self, state: Battle, move: str) -> str:
        return f"Choose from your current deck: {listed(self.moves(state), 'or')} (R14)."


class Ruin(SpaceMove["Raze"], frozen=True):
    form = "raze {cell}"
    button = "Leave {cell} in ruins, for good"
    told = SILENT
    rule = "You have to occupy a star, or an enemy city that is not its last (G10)."

    @classmethod
    def candidates(cls, state: Battle, ask: "Raze") -> Iterable[Self]:
        cities = state.ground.cities(1 - ask.seat)
        prizes = state.ground.stars + (cities if len(cities) > 1 else [])
        return [cls(unit.cell) for unit in state.troops(ask.seat) if unit.cell in prizes]

    def play(self, state: Battle, ask: "Raze") -> Steps:
        ground, cell = state.ground, self.cell
        what = "the control point" if cell in ground.stars else CITIES[1 - ask.seat][cell]
        ground.stars = [star for star in ground.stars if star != cell]
        note(ground.ruins, cell)
        return (_recorded(state, ask.seat, f"left {what} at {NAMES[cell]} in ruins"),)


class Raze(Pick, OpenAsk[Battle], frozen=True):
    kinds = (Ruin,)

    def prompt(self, state: Battle) -> str:
        return "Touch a star or an enemy city that you occupy, to wipe it off the map."


class Honour(Action[Battle], frozen=True):
    """Offers a new name to one leader who has been seen in action and lived."""

    side: int

    def run(self, state: Battle) -> Steps:
        seen = (unit for unit in state.troops(self.side) if unit.is_revealed)
        due = [u for u in seen if state.card(u).is_leader and not state.card(u).is_renamed]
        return [NameLeader(self.side, unit.card) for unit in due[:1]]


class NameLeader(Write[Battle], OpenAsk[Battle], frozen=True):
    told = "named a leader {text}"
    card: int

    may_skip: ClassVar[bool] = True

    def prompt(self, state: Battle) -> str:
        return f"{self.suggestion(state)} came through. You may rename the card."

    def suggestion(self, state: Battle) -> str:
        return state.cards(self.seat)[self.card].name

    def write(self, state: Battle, text: str) -> Steps:
        cards = state.cards(self.seat)
        cards[self.card] = structs.replace(cards[self.card], name=text, is_renamed=True)
        return ()


class NameWar(Write[Battle], OpenAsk[Battle], frozen=True):
    told = "named the war {text}"
    may_skip: ClassVar[bool] = True

    def prompt(self, state: Battle) -> str:
        return "It will not be over by Christmas. You may give this war a name."

    def suggestion(self, state: Battle) -> str:
        return "The Great War"

    def write(self, state: Battle, text: str) -> Steps:
        state.war.name = text
        state.history.append(f"The war was named {text}.")
        return ()
