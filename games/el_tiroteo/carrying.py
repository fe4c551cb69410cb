"""Loads that are too heavy (G7)."""

from collections.abc import Iterator

from tabletop.rules import Action, Steps

from .asking import Openly, parts
from .cards import WEAPONS, title
from .goods import GOODS, WORTH
from .state import Tiroteo


class Weigh(Action[Tiroteo], frozen=True):
    seat: int

    def run(self, state: Tiroteo) -> Steps:
        return Drop(self.seat).unless_forced(state) if state.figures[self.seat].room < 0 else ()


class Drop(Openly, frozen=True):
    def prompt(self, state: Tiroteo) -> str:
        figure = state.figures[self.seat]
        return f"You carry {figure.load} things, with Strength {figure.strength}. Drop one."

    def moves(self, state: Tiroteo) -> list[str]:
        return [f"drop {what}" for what in self._burdens(state)]

    def label(self, state: Tiroteo, move: str) -> str:
        what = parts(move)[1]
        if what in GOODS:
            return f"Drop 1 {what} (${WORTH[GOODS.index(what)]})"
        return f"Put {title(what)} under the deck"

    def play(self, state: Tiroteo, move: str) -> Steps:
        figure, what = state.figures[self.seat], parts(move)[1]
        if what in GOODS:
            figure.goods[GOODS.index(what)] -= 1
        else:
            figure.items.remove(what)
            state.under.append(what)
        return (Weigh(self.seat),)

    def why_not(self, state: Tiroteo, move: str) -> str:
        return "Drop a resource or an item of yours. Weapons and plans weigh nothing (G7)."

    def _burdens(self, state: Tiroteo) -> Iterator[str]:
        figure = state.figures[self.seat]
        yield from (name for name, count in zip(GOODS, figure.goods, strict=True) if count)
        yield from (card for card in figure.items if card not in WEAPONS)
