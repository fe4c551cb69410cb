"""Cards that come off the deck, for the train, the store and the players (R2, R11, G5, G11)."""

from tabletop import rules
from tabletop.rules import SILENT, Action, Pause, Pile, Steps, Tell, who

from .board import TERRAIN, TOWN
from .characters import Figure, settler
from .components import BUILDINGS, EVENTS, HEAT, HORSE, ITEMS, METAL, kind_of, title
from .state import Tiroteo

_WINDFALLS = {"stampede": ("Prairie", HORSE), "strike": ("Mine", METAL)}


def _suitable(cards: list[str], is_item: bool) -> list[str]:
    return [card for card in cards if kind_of(card) in ITEMS] if is_item else cards


class Draw(Action[Tiroteo], frozen=True):
    """Adds the top card, or the topmost item if there is one, to those `drawn`."""

    is_item: bool = False

    def run(self, state: Tiroteo) -> Steps:
        if _suitable(state.deck, self.is_item):
            return (TurnUp(self.is_item),)
        for card in _suitable(state.under, self.is_item)[:1]:
            state.under.remove(card)
            state.drawn.append(card)
        return ()


class TurnUp(rules.Draw[Tiroteo, str], frozen=True):
    told = SILENT
    is_item: bool

    def source(self, state: Tiroteo) -> list[str]:
        return state.deck

    def choices(self, state: Tiroteo) -> list[str]:
        return _suitable(state.deck, self.is_item)

    def target(self, state: Tiroteo) -> Pile:
        return Pile(state.drawn)

    def why_not(self, state: Tiroteo, move: str) -> str:
        wanted = "an item" if self.is_item else "a card"
        return f"Chance draws {wanted} of the deck, as in {next(iter(self.weights(state)))}."


class Shelve(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        if state.drawn:
            state.store[state.store.index("")] = state.drawn.pop()
        return ()


def restock(state: Tiroteo) -> Steps:
    return (Draw(is_item=True), Shelve()) * state.store.count("")


class Recruit(Action[Tiroteo], frozen=True):
    """Draws until a character comes."""

    seat: int

    def run(self, state: Tiroteo) -> Steps:
        if state.drawn and state.drawn[0] in state.cast:
            return self._take(state, state.drawn.pop())
        if state.drawn:
            state.under.append(state.drawn.pop())
        if not state.cast.keys().isdisjoint(state.deck + state.under):
            return Draw(), self
        newcomer = settler(state.cast.values(), [grave.character.card for grave in state.graves])
        state.cast[newcomer.card] = newcomer
        return self._take(state, newcomer.card)

    def _take(self, state: Tiroteo, card: str) -> Steps:
        player = state.players[self.seat]
        character = state.cast[card]
        state.figures[self.seat] = Figure.armed(character, None if state.round else TOWN)
        player.is_new = True
        player.is_rested = False
        player.first_faction = player.first_faction or character.faction
        return (Tell(f"{who(self.seat)} became {character.name}, the {character.calling}."),)


class Arrive(Action[Tiroteo], frozen=True):
    """The card just drawn takes a space on the train."""

    space: int

    def run(self, state: Tiroteo) -> Steps:
        card = state.train[self.space] = state.drawn.pop()
        kind = kind_of(card)
        if kind in EVENTS:
            return (
                Tell.major(
                    f"The train brought an event, {title(card)}: \u201c{EVENTS[kind].text}.\u201d"
                ),
                Pause(),
                Happen(self.space),
            )
        if card not in state.cast:
            cargo = f"plans for the {title(card)}" if kind in BUILDINGS else title(card)
            return (Tell(f"The train brought {cargo}."),)
        passenger = f"{state.cast[card].name}, the {state.cast[card].calling},"
        if len(state.strangers()) >= state.rules.strangers:
            return (Tell(f"{passenger} stayed aboard, as the town was full."),)
        return Tell(f"{passenger} stepped down from the train."), Pause(), StepDown(self.space)


class Happen(Action[Tiroteo], frozen=True):
    space: int

    def run(self, state: Tiroteo) -> Steps:
        card, state.train[self.space] = state.train[self.space], ""
        state.under.append(card)
        state.events.append(kind := kind_of(card))
        weather = {"rain": len(state.players), "heat-wave": -HEAT}
        state.well = max(0, state.well + weather.get(kind, 0))
        if kind in _WINDFALLS:
            terrain, good = _WINDFALLS[kind]
            for cell, stock in enumerate(state.regions):
                stock[good] += TERRAIN[cell] == terrain
        return ()


class StepDown(Action[Tiroteo], frozen=True):
    space: int

    def run(self, state: Tiroteo) -> Steps:
        card, state.train[self.space] = state.train[self.space], ""
        vacancy = [figure.card for figure in state.figures].index("", len(state.players))
        state.figures[vacancy] = Figure.armed(state.cast[card], TOWN)
        return ()
