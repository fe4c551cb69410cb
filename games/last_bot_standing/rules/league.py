"""Starting a match from what the league has kept, and adding to the arena before it (R2)."""

from typing import Annotated, Self

from msgspec import Meta

from tabletop.rules import (
    Action,
    Ask,
    Choose,
    Move,
    OpenAsk,
    Options,
    Setup,
    Steps,
    Touch,
    counted,
    named,
)

from .board import DEBRIS, FLOOR, GRID, MOST_OBSTACLES, SPOTS, WALL, bottlenecks, obstacles_in
from .components import Robot
from .keys import Cell, touch_square
from .legacy import Garage, League, Standing
from .state import Bout
from .workshop import OpenWorkshop

ADDITIONS = 2


class BoutOptions(Options, frozen=True):
    live_round: Annotated[int, Meta(ge=2, le=16, description="Round of the live floor")] = 16
    repair_price: Annotated[int, Meta(ge=1, le=500, description="Dollars to repair 1 HP")] = 20
    truce: Annotated[bool, Meta(description="House rule: nobody attacks in round 1")] = False
    savings: Annotated[
        int, Meta(ge=0, le=5000, description="House rule: a newcomer's dollars, beyond the grant")
    ] = 0


def start(setup: Setup[BoutOptions]) -> tuple[Bout, Steps]:
    league: League = setup.legacy
    garages = [league.garages.get(name, Garage(setup.options.savings)) for name in setup.names]
    state = Bout(
        names=list(setup.names),
        cash=[garage.cash for garage in garages],
        robots=[garage.robot or Robot() for garage in garages],
        benches=[],
        terrain=league.terrain,
        scorches=league.scorches,
        standings=[Standing(name, g.wins, g.matches) for name, g in league.garages.items()],
        number=setup.number,
        champion=setup.names.index(league.champion) if league.champion in setup.names else None,
        live_round=setup.options.live_round,
        repair_price=setup.options.repair_price,
        has_truce=setup.options.truce,
        seed=setup.seed + setup.number,
    )
    for robot in state.robots:
        robot.power_up()
    poorest_first = sorted(range(setup.players), key=state.cash.__getitem__)
    builders = poorest_first if league.garages else []
    return state, [*(NextAddition(seat, ADDITIONS) for seat in builders), OpenWorkshop()]


class Add(Move[Bout, "Rebuild"], frozen=True):
    form = "add {square} {cell}"
    folds = True
    cell: Cell
    square: Annotated[str, named({"wall": WALL, "debris": DEBRIS})]

    def objection(self, state: Bout, ask: "Rebuild") -> str:
        if self.cell in SPOTS.values():
            return "Nothing may be added on a start spot (R2)."
        if state.terrain[self.cell] != FLOOR:
            return "That square is taken."
        if self.cell in bottlenecks(state.terrain):
            return "That would cut start spots off from each other (R2)."
        return ""

    def play(self, state: Bout, ask: "Rebuild") -> Steps:
        state.put(self.cell, self.square)
        return [NextAddition(ask.seat, ask.left - 1)]

    def gesture(self, state: Bout, ask: "Rebuild") -> Touch:
        return touch_square(state, self.cell)

    @classmethod
    def attempts(cls, state: Bout, ask: "Rebuild", piece: object, cell: int | None) -> list[Self]:
        return [] if cell is None else [cls(cell, WALL)]

    def label(self, state: Bout, ask: "Rebuild") -> str:
        return f"Add {self._what()}"

    def tell(self, state: Bout, ask: "Rebuild") -> str:
        return f"added {self._what()}"

    def _what(self) -> str:
        return f"{'a wall' if self.square == WALL else 'debris'} on {GRID.names[self.cell]}"


class Pass(Move[Bout], frozen=True):
    form = "pass"
    button = "Add nothing more"
    told = "added nothing more"

    def play(self, state: Bout, ask: Ask[Bout]) -> Steps:
        return ()


class NextAddition(Action[Bout], frozen=True):
    seat: int
    left: int

    def run(self, state: Bout) -> Steps:
        state.active = self.seat
        left = min(self.left, MOST_OBSTACLES - obstacles_in(state.terrain))
        return Rebuild(self.seat, left).unless_forced(state) if left > 0 else ()


class Rebuild(Choose[Bout], OpenAsk[Bout], frozen=True):
    kinds = (Add, Pass)
    left: int

    def prompt(self, state: Bout) -> str:
        more = counted(self.left, "more obstacle")
        return f"The arena is being rebuilt. Touch a square to add a wall or debris: up to {more}."
