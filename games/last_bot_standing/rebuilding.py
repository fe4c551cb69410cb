"""Setting up a match, and adding to the arena before it (R2)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from tabletop.rules import Action, Options, Setup, Steps, counted

from .arena import (
    DEBRIS,
    FLOOR,
    GRID,
    MOST_OBSTACLES,
    SPOTS,
    WALL,
    bottlenecks,
    cell_named,
    obstacles_in,
)
from .asking import CELL, Choose, Deed, Words
from .robots import Robot
from .state import Bout, Garage, League, Standing
from .workshop import OpenWorkshop

ADDITIONS = 2


class BoutOptions(Options, frozen=True):
    live_round: Annotated[int, Meta(ge=2, le=16, description="Round of the live floor")] = 16
    repair_price: Annotated[int, Meta(ge=1, le=500, description="Dollars to repair 1 HP")] = 20


def start(setup: Setup[BoutOptions]) -> tuple[Bout, Steps]:
    league: League = setup.legacy
    garages = [league.garages.get(name, Garage()) for name in setup.names]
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
    )
    for robot in state.robots:
        robot.power_up()
    poorest_first = sorted(range(setup.players), key=state.cash.__getitem__)
    builders = poorest_first if league.garages else []
    return state, [*(NextAddition(seat, ADDITIONS) for seat in builders), OpenWorkshop()]


class Add(Deed):
    form, example = f"add (wall|debris) {CELL}", "add wall e4"

    def tries(self, state: Bout) -> Iterable[str]:
        return (f"add {kind} {name}" for name in GRID.names for kind in ("wall", "debris"))

    def objection(self, state: Bout, words: Words) -> str:
        cell = cell_named(words[1])
        if cell in SPOTS.values():
            return "Nothing may be added on a start spot (R2)."
        if state.terrain[cell] != FLOOR:
            return "That square is taken."
        if cell in bottlenecks(state.terrain):
            return "That would cut start spots off from each other (R2)."
        return ""

    def label(self, state: Bout, words: Words) -> str:
        return f"Add {'a wall' if words[0] == 'wall' else 'debris'} on {words[1]}"

    def do(self, state: Bout, words: Words) -> Steps:
        state.put(cell_named(words[1]), WALL if words[0] == "wall" else DEBRIS)
        return ()


class Pass(Deed):
    form = example = "pass"

    def label(self, state: Bout, words: Words) -> str:
        return "Add nothing more"


class NextAddition(Action[Bout], frozen=True):
    seat: int
    left: int

    def run(self, state: Bout) -> Steps:
        state.active = self.seat
        left = min(self.left, MOST_OBSTACLES - obstacles_in(state.terrain))
        return Rebuild(self.seat, left).unless_forced(state) if left > 0 else ()


class Rebuild(Choose, frozen=True):
    left: int

    deeds = (Add(), Pass())

    def prompt(self, state: Bout) -> str:
        more = counted(self.left, "more obstacle")
        return f"The arena is being rebuilt. Touch a square to add a wall or debris: up to {more}."

    def play(self, state: Bout, move: str) -> Steps:
        if move == "pass":
            return ()
        return [*super().play(state, move), NextAddition(self.seat, self.left - 1)]
