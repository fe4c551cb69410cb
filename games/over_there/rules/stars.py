"""Sticking control points on the board before a game (G6)."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from tabletop.rules import SILENT, Action, Ask, Move, Steps, Tell, who

from .board import DISTANCE, FIELD, NAMES, SIDES, depth
from .questions import Pick, SpaceMove
from .state import Battle

STAR_DISTANCE = 2


class OfferStars(Action[Battle], frozen=True):
    side: int

    def run(self, state: Battle) -> Steps:
        state.phase = "stars"
        kind = Star if state.number == 1 else OptionalStar
        stars = (kind(self.side, army) for army in (self.side, 1 - self.side))
        return [star for star in stars if StickStar.legal(state, star)][:1]


class StickStar(SpaceMove["Star"], frozen=True):
    form = "star {cell}"
    button = "Stick a star on {cell}, for good"
    told = SILENT
    rule = (
        "A star goes exactly 2 from that army's nearest unit and further forward than it, "
        "and not on a city or a star (G6)."
    )

    @classmethod
    def candidates(cls, state: Battle, ask: "Star") -> Iterable[Self]:
        ground, troops = state.ground, [unit.cell for unit in state.troops(ask.army)]
        if (most := state.options.most_stars) is not None and len(ground.stars) >= most:
            return []
        return [
            cls(cell)
            for cell in FIELD.cells
            if min(DISTANCE[cell][at] for at in troops) == STAR_DISTANCE
            and not (ground.is_city(cell) or cell in ground.stars)
            and any(
                DISTANCE[cell][at] == STAR_DISTANCE and depth(ask.army, cell) > depth(ask.army, at)
                for at in troops
            )
        ]

    def play(self, state: Battle, ask: "Star") -> Steps:
        state.ground.stars.append(self.cell)
        state.history.append(f"{SIDES[ask.seat]} put a control point on {NAMES[self.cell]}.")
        told = Tell(f"{who(ask.seat)} put a star on {NAMES[self.cell]}.")
        second = Star(ask.seat, 1 - ask.seat)
        return (told, second) if ask.army == ask.seat and second.moves(state) else (told,)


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
    kinds = (StickStar, Decline)
