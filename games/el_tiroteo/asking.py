"""What this game's questions have in common."""

from collections.abc import Iterable

from tabletop.rules import OpenAsk, Steps, Tell, listed

from .cards import ITEMS, USED_UP
from .goods import METAL
from .state import Tiroteo

BANDAGED = 2
CHORES = ("load", "use ammunition", "use bandages")


class Openly(OpenAsk[Tiroteo], frozen=True):
    """Only a ballot is secret, so no other question needs the screen handed over."""

    def why_not(self, state: Tiroteo, move: str) -> str:
        return f"The choice here is {listed(self.moves(state), 'or')}."


class OnTurn(Openly, frozen=True):
    """A question to the mover, who may first load or use an item, for free (R7, G8)."""

    def candidates(self, state: Tiroteo) -> Iterable[str]:
        """Every move that might be legal."""
        raise NotImplementedError

    def objection(self, state: Tiroteo, verb: str, what: str) -> str:
        """Why a move, which may be any text, is illegal. Empty if it is legal."""
        raise NotImplementedError

    def wording(self, state: Tiroteo, verb: str, what: str) -> str:
        raise NotImplementedError

    def do(self, state: Tiroteo, verb: str, what: str) -> Steps:
        raise NotImplementedError

    def again(self, state: Tiroteo) -> Steps:
        """What follows a chore."""
        return (self,)

    def moves(self, state: Tiroteo) -> list[str]:
        offered = (*self.candidates(state), *CHORES)
        return [move for move in offered if not self.why_not(state, move)]

    def why_not(self, state: Tiroteo, move: str) -> str:
        if move in CHORES:
            return self._against_chore(state, move)
        return self.objection(state, *parts(move))

    def label(self, state: Tiroteo, move: str) -> str:
        verb, what = parts(move)
        if verb == "load":
            return "Load 1 metal as a shot"
        if verb == "use":
            return f"Use up {what.title()}: {ITEMS[what].text.lower()}"
        return self.wording(state, verb, what)

    def play(self, state: Tiroteo, move: str) -> Steps:
        verb, what = parts(move)
        if move not in CHORES:
            return self.do(state, verb, what)
        figure = state.figures[self.seat]
        if verb == "load":
            figure.goods[METAL] -= 1
            figure.shots += 1
            return self.again(state)
        if what == "ammunition":
            figure.shots = figure.weapon.capacity
        else:
            figure.hits = max(0, figure.hits - BANDAGED)
        state.tear_up(self.seat, figure.holding(what)[0])
        news = f"{state.players[self.seat].name} uses up {what.title()}, which is torn for good."
        return Tell(news), *self.again(state)

    def _against_chore(self, state: Tiroteo, move: str) -> str:
        figure, (_, item) = state.figures[self.seat], parts(move)
        if item in USED_UP and not figure.holding(item):
            return f"You have no {item.title()} card."
        if item == "bandages":
            return "" if figure.hits else "You have no hit to heal."
        if move == "load" and not figure.goods[METAL]:
            return "You carry no metal to load (R7)."
        if move == "load" and state.built("gunsmith"):
            return "Now that the town has a Gunsmith, metal cannot be loaded (R7)."
        return "Your weapon is full." if figure.shots == figure.weapon.capacity else ""


def parts(move: str) -> tuple[str, str]:
    verb, _, what = move.partition(" ")
    return verb, what
