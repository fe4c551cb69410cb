"""Sticking control points on the board before a game (G6)."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from tabletop.rules import SILENT, Action, Ask, Move, Steps, Tell, who

from .board import DISTANCE, FIELD, NAMES, SIDES, depth
from .questions import Pick, SpaceMove
from .state import Battle

STAR_DISTANCE = 2


def sites(state: Battle, army: int) -> list[int]:
    """The spaces in front of an army on which a star could go."""
    ground, troops = state.ground, [unit.cell for unit in state.troops(army)]
    front, taken = max(depth(army, at) for at in troops), {*state.board(), *ground.stars}
    return [
        cell
        for cell in FIELD.cells
        if 0 < depth(army, cell) - front <= STAR_DISTANCE
        and min(DISTANCE[cell][at] for at in troops) == STAR_DISTANCE
        and not (ground.is_city(cell) or cell in taken)
    ]


def _makeshift_sites(state: Battle, army: int) -> list[int]:
    """For a star that has to be placed, it is enough to be ahead of the nearest unit."""
    ground, troops = state.ground, [unit.cell for unit in state.troops(army)]
    return [
        cell
        for cell in FIELD.cells
        if min(DISTANCE[cell][at] for at in troops) == STAR_DISTANCE
        and not (ground.is_city(cell) or cell in ground.stars)
        and any(
            DISTANCE[cell][at] == STAR_DISTANCE and depth(army, cell) > depth(army, at)
            for at in troops
        )
    ]


class OfferStars(Action[Battle], frozen=True):
    side: int

    def run(self, state: Battle) -> Steps:
        state.phase = "stars"
        own, other = self.side, 1 - self.side
        stars = (
            [Star(own, own), Star(own, other)] if state.number == 1 else [OptionalStar(own, own)]
        )
        return [star for star in stars if StickStar.legal(state, star)][:1]


class StickStar(SpaceMove["Star"], frozen=True):
    form = "star {cell}"
    button = "Stick a star on {cell}, for good"
    told = SILENT
    rule = (
        "A star goes on an empty space, exactly 2 from that army's nearest unit and further "
        "forward than all of it, and not on a city or a star (G6)."
    )

    @classmethod
    def candidates(cls, state: Battle, ask: "Star") -> Iterable[Self]:
        most = state.options.most_stars
        is_full = most is not None and len(state.ground.stars) >= most
        cells = [] if is_full else sites(state, ask.army)
        if not (cells or is_full or isinstance(ask, OptionalStar)):
            cells = _makeshift_sites(state, ask.army)
        return map(cls, cells)

    def objection(self, state: Battle, ask: "Star") -> str:
        if isinstance(ask, OptionalStar) and not set(sites(state, 1 - ask.army)) - {self.cell}:
            return "Stars are added in pairs, and that would leave no space for the other (G6)."
        return ""

    def play(self, state: Battle, ask: "Star") -> Steps:
        state.ground.stars.append(self.cell)
        state.history.append(f"{SIDES[ask.seat]} put a control point on {NAMES[self.cell]}.")
        told = Tell(f"{who(ask.seat)} put a star on {NAMES[self.cell]}.")
        second = Star(ask.seat, 1 - ask.seat)
        is_due = ask.army == ask.seat and StickStar.legal(state, second)
        return (told, second) if is_due else (told,)


class Decline(Move[Battle], frozen=True):
    form = "decline"
    button = "Add no stars"
    told = "added no stars"

    def play(self, state: Battle, ask: Ask[Battle]) -> Steps:
        return ()


class Star(Pick, frozen=True):
    kinds: ClassVar[tuple[type[Move[Battle, Any]], ...]] = (StickStar,)
    army: int
    """In front of which it goes."""

    def prompt(self, state: Battle) -> str:
        whose = "your own" if self.army == self.seat else "the enemy's"
        return f"Stick a star ahead of {whose} troops. It scores 1 a turn, in every game."


class OptionalStar(Star, frozen=True):
    """The first of a later game's pair."""

    kinds = (StickStar, Decline)
