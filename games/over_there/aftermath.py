"""After the game: the log, the benefits and the names (R13 to R15, G10)."""

from typing import ClassVar

from msgspec import structs

from tabletop.rules import Action, OpenAsk, Steps, Tell, Write, listed

from .armistice import redrawn
from .asking import Pick
from .combat import Upgrade
from .field import CITIES, NAMES, SIDES, cell_at
from .research import learn
from .state import Battle, Orders
from .techs import TECHS
from .war import Entry

UPGRADES = 3
BENEFITS = {
    "line": "Redraw the Armistice Line",
    "tech": "Research a tech of your choice",
    "upgrades": "Upgrade three units",
    "trenches": "Entrench your whole front line",
    "raze": "Wipe out a star or city that you hold",
}


def front_line(state: Battle, side: int) -> list[int]:
    """The spaces that touch the side's own side of the line, and have no trench yet."""
    cells = (cell_at(c, row + (1 if side else -1)) for c, row in enumerate(state.ground.line))
    return [cell for cell in cells if cell not in state.ground.trenches]


def upgrading(state: Battle, side: int) -> Upgrade:
    army = state.armies[side]
    cards = sorted([*(unit.card for unit in state.troops(side)), *army.deck, *army.under])
    return Upgrade(side, tuple(cards), UPGRADES)


def _recorded(state: Battle, line: str) -> Tell:
    state.history.append(line)
    return Tell(line)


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
        told = Tell(state.history[0])
        if verdict := war.conclusion():
            return (told, Tell(verdict))
        return (
            told,
            *(Benefit(side) for side in (winner, 1 - winner)),
            *(Honour(side) for side in (winner, 1 - winner)),
            *[NameWar(winner)] * (state.number == 1),
        )


class Benefit(OpenAsk[Battle], frozen=True):
    def prompt(self, state: Battle) -> str:
        if self.seat == state.winner:
            return "You have won. Choose a benefit, which lasts for the rest of the war."
        return "You have lost, but take a benefit too: any but the winner's."

    def _objection(self, state: Battle, benefit: str) -> str:
        if benefit in state.benefits:
            return "The loser takes a different benefit from the winner (R14)."
        if benefit == "tech" and not state.tech_deck(self.seat):
            return "Your tech deck is empty (R14)."
        if benefit == "upgrades" and not upgrading(state, self.seat).moves(state):
            return "None of your units has a free slot (G1)."
        return Raze.rule if benefit == "raze" and not Raze(self.seat).cells(state) else ""

    def moves(self, state: Battle) -> list[str]:
        return [f"benefit {name}" for name in BENEFITS if not self._objection(state, name)]

    def label(self, state: Battle, move: str) -> str:
        name = move.split()[1]
        if name == "line":
            spaces = (NAMES[cell_at(c, row)] for c, row in enumerate(redrawn(state)))
            return f"{BENEFITS[name]}: {' '.join(spaces)}"
        if name == "trenches":
            return f"{BENEFITS[name]} ({len(front_line(state, self.seat))} new)"
        return BENEFITS[name]

    def why_not(self, state: Battle, move: str) -> str:
        match move.split():
            case ["benefit", name] if name in BENEFITS:
                return self._objection(state, name)
        return f"Say benefit, and then {listed(BENEFITS, 'or')}."

    def play(self, state: Battle, move: str) -> Steps:
        side, name, ground = self.seat, move.split()[1], state.ground
        state.benefits.append(name)
        match name:
            case "line":
                ground.line = redrawn(state)
                spaces = " ".join(NAMES[cell_at(c, row)] for c, row in enumerate(ground.line))
                return (_recorded(state, f"{SIDES[side]} redrew the Armistice Line: {spaces}."),)
            case "trenches":
                ground.trenches += front_line(state, side)
                return (_recorded(state, f"{SIDES[side]} entrenched its front line."),)
            case "upgrades":
                state.on_parade = side
                told = _recorded(state, f"{SIDES[side]} chose to upgrade three units.")
                return (told, upgrading(state, side))
            case "tech":
                return Study(side).unless_forced(state)
        return Raze(side).unless_forced(state)


class Study(OpenAsk[Battle], frozen=True):
    def prompt(self, state: Battle) -> str:
        return "Choose a tech from your deck. It is in play from now on."

    def moves(self, state: Battle) -> list[str]:
        return [f"tech {name}" for name in state.tech_deck(self.seat)]

    def label(self, state: Battle, move: str) -> str:
        tech = TECHS[move.split()[1]]
        loses = f". Destroys {TECHS[tech.destroys].title}" if tech.destroys else ""
        return f"{tech.title}: {tech.text}{loses}"

    def why_not(self, state: Battle, move: str) -> str:
        return f"Choose from your current deck: {listed(self.moves(state), 'or')} (R14)."

    def play(self, state: Battle, move: str) -> Steps:
        return learn(state, self.seat, move.split()[1])


class Raze(Pick, frozen=True):
    verb: ClassVar[str] = "raze"
    caption: ClassVar[str] = "Leave {} in ruins, for good"
    rule: ClassVar[str] = "You have to occupy a star, or an enemy city that is not its last (G10)."

    def prompt(self, state: Battle) -> str:
        return "Touch a star or an enemy city that you occupy, to wipe it off the map."

    def is_private(self, state: Battle) -> bool:
        return False

    def cells(self, state: Battle) -> list[int]:
        cities = state.ground.cities(1 - self.seat)
        prizes = state.ground.stars + cities * (len(cities) > 1)
        return [unit.cell for unit in state.troops(self.seat) if unit.cell in prizes]

    def picked(self, state: Battle, cell: int) -> Steps:
        ground = state.ground
        what = "the control point" if cell in ground.stars else CITIES[1 - self.seat][cell]
        ground.stars = [star for star in ground.stars if star != cell]
        ground.ruins += [cell] * (cell not in ground.ruins)
        return (_recorded(state, f"{SIDES[self.seat]} left {what} at {NAMES[cell]} in ruins."),)


class Honour(Action[Battle], frozen=True):
    """Offers a new name to one leader who has been seen in action and lived."""

    side: int

    def run(self, state: Battle) -> Steps:
        seen = (unit for unit in state.troops(self.side) if unit.is_revealed)
        due = [u for u in seen if state.card(u).is_leader and not state.card(u).is_renamed]
        return [NameLeader(self.side, unit.card) for unit in due[:1]]


class NameLeader(Write[Battle], frozen=True):
    card: int

    may_skip: ClassVar[bool] = True

    def prompt(self, state: Battle) -> str:
        return f"{self.suggestion(state)} came through. You may rename the card."

    def is_private(self, state: Battle) -> bool:
        return False

    def suggestion(self, state: Battle) -> str:
        return state.cards(self.seat)[self.card].name

    def write(self, state: Battle, text: str) -> Steps:
        cards = state.cards(self.seat)
        cards[self.card] = structs.replace(cards[self.card], name=text, is_renamed=True)
        return ()


class NameWar(Write[Battle], frozen=True):
    may_skip: ClassVar[bool] = True

    def prompt(self, state: Battle) -> str:
        return "It will not be over by Christmas. You may give this war a name."

    def is_private(self, state: Battle) -> bool:
        return False

    def suggestion(self, state: Battle) -> str:
        return "The Great War"

    def write(self, state: Battle, text: str) -> Steps:
        state.war.name = text
        return (_recorded(state, f"The war was named {text}."),)
