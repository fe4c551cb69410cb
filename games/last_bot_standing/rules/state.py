"""The facts of a match."""

import itertools
from collections.abc import Collection
from functools import lru_cache
from random import Random
from typing import Literal

from msgspec import Struct, field

from tabletop.rules import Dice, State, counted, listed

from .board import DOOR, ENTRY, FLOOR, GRID, SPOTS, WALL, obstacles_in, with_square
from .components import (
    BLUEPRINTS,
    GRANT,
    NOWHERE,
    PARTS,
    Fitting,
    Robot,
    components_in,
    missing_from,
    price_of,
    slots_of,
)
from .legacy import Garage, League, Standing

SHOCK = 2  # G13


class Trap(Struct, array_like=True):
    kind: str
    owner: int


class TurnSoFar(Struct, omit_defaults=True):
    switched: list[str] = []
    move: Literal["ready", "going", "made"] = "ready"
    mp: int = 0
    """What is left of a move that is going."""
    orders: list[int] = []
    """The dice of a blind move, with 0 for each that has been used."""
    skid: int = 0
    """The dice still to roll for oil."""
    trail: list[int] = []
    """The squares that the latest move left behind."""
    shot: tuple[str, int] | None = None
    """The weapon and the square of an attack, until the robot does something else."""
    has_attacked: bool = False
    has_acted: bool = False


class Bench(Struct):
    """One player's work in the workshop: a robot, and the money left for it (G3, G14)."""

    robot: Robot
    funds: int
    has_grant: bool
    bought: list[str] = []
    """In this visit. These go back at their full price."""
    is_touched: bool = False

    @classmethod
    def open(cls, robot: Robot, cash: int) -> "Bench":
        parts = {part: Fitting(fitting.damage) for part, fitting in robot.parts.items()}
        funds = cash if parts else cash + GRANT
        bench = cls(Robot(robot.name, robot.stripes, parts), funds, has_grant=not parts)
        bench.robot.power_up()
        return bench

    def scrap(self) -> None:
        self.robot = Robot()
        self.has_grant = True
        self.funds += GRANT

    def refund(self, part: str) -> int:
        return PARTS[part].price // (1 if part in self.bought else 2)

    def sell(self, part: str) -> None:
        self.funds += self.refund(part)
        self.bought = [other for other in self.bought if other != part]
        self.robot.lose(part)

    def buy(self, part: str) -> None:
        self.funds -= PARTS[part].price
        self.bought.append(part)
        self.robot.fit(part, Fitting())

    def repairable(self, part: str, price: int) -> int:
        """The HP that can be paid for, with enough kept back to finish the robot."""
        spare = self.funds - (cost_to_finish(self.robot.parts) or 0)
        return max(0, min(self.robot.parts[part].damage, spare // price))

    def repair(self, part: str, hp: int, price: int) -> None:
        self.funds -= hp * price
        self.robot.parts[part].damage -= hp

    def cost_of(self, wanted: Collection[str], repair_price: int) -> int:
        """To repair everything, sell the parts that are not wanted and buy the rest."""
        fitted = self.robot.parts
        repairs = repair_price * sum(fitting.damage for fitting in fitted.values())
        sales = sum(self.refund(part) for part in fitted if part not in wanted)
        return repairs - sales + price_of(part for part in wanted if part not in fitted)

    def follow(self, blueprint: str, repair_price: int) -> None:
        for part, fitting in list(self.robot.parts.items()):
            self.repair(part, fitting.damage, repair_price)
            if part not in BLUEPRINTS[blueprint]:
                self.sell(part)
        for part in BLUEPRINTS[blueprint]:
            if part not in self.robot.parts:
                self.buy(part)

    def finish_somehow(self, repair_price: int, rng: Random) -> None:
        if all(self.cost_of(parts, repair_price) > self.funds for parts in BLUEPRINTS.values()):
            self.scrap()
        within_means = [
            n for n, parts in BLUEPRINTS.items() if self.cost_of(parts, repair_price) <= self.funds
        ]
        self.follow(rng.choice(within_means), repair_price)

    def savings(self, cash: int) -> int:
        """The grant is spent first, and what is left of it lapses."""
        return min(cash, self.funds) if self.has_grant else self.funds


def cost_to_finish(parts: Collection[str]) -> int | None:
    """The least that makes these parts a legal robot, or None if they would not fit."""
    return _cost_to_finish(frozenset(parts))


@lru_cache(maxsize=1024)
def _cost_to_finish(parts: frozenset[str]) -> int | None:
    choices = ([p for p in PARTS if PARTS[p].kind == kind] for kind in missing_from(parts))
    costs = [
        price_of(added)
        for added in itertools.product(*choices)
        if components_in(whole := [*parts, *added]) <= slots_of(whole)
    ]
    return min(costs, default=None)


class Bout(State):
    names: list[str]
    cash: list[int]
    robots: list[Robot]
    benches: list[Bench | None]
    """The secret designs, or None where one is hidden. Empty outside the workshop."""
    terrain: str
    scorches: list[int]
    standings: list[Standing]
    """As the match began."""
    number: int
    champion: int | None
    live_round: int
    repair_price: int
    phase: Literal["rebuilding", "workshop", "starting", "fighting", "over"] = "rebuilding"
    active: int = 0
    order: list[int] = []
    round: int = 0
    turn: TurnSoFar = field(default_factory=TurnSoFar)
    dents: dict[int, int] = {}
    """The damage to terrain, by square."""
    traps: dict[int, Trap] = {}
    wrecks: dict[int, int] = {}
    """By square, the seat whose robot's parts lie in the debris there."""
    beaten: list[int] = []
    felled: list[int] = []
    """The squares that have lost a wall or a door in this match."""
    dice: Dice = field(default_factory=Dice)
    dealt: dict[int, int] = {}
    """By seat, the HP that it has knocked off its rivals."""
    has_truce: bool = True
    """Every match had one before it was an option."""
    seed: int = 0
    """For the bots' choice of design."""

    @property
    def is_truce(self) -> bool:
        return self.has_truce and self.round == 1

    @property
    def favourite(self) -> int | None:
        """The one robot standing that has dealt the most damage, which the floor spares (G13)."""
        tallies = {seat: self.dealt.get(seat, 0) for seat in self.standing}
        leaders = [seat for seat, dealt in tallies.items() if dealt == max(tallies.values())]
        return leaders[0] if len(leaders) == 1 else None

    @property
    def robot(self) -> Robot:
        return self.robots[self.active]

    @property
    def bench(self) -> Bench:
        bench = self.benches[self.active]
        assert bench is not None
        return bench

    @property
    def who(self) -> str:
        return self.names[self.active]

    @property
    def standing(self) -> list[int]:
        return [seat for seat in range(len(self.robots)) if seat not in self.beaten]

    @property
    def is_decided(self) -> bool:
        return len(self.beaten) == len(self.robots) - 1

    @property
    def occupants(self) -> dict[int, int]:
        """By square, the seat whose robot stands there."""
        return {r.cell: seat for seat, r in enumerate(self.robots) if r.cell != NOWHERE}

    def is_empty(self, cell: int) -> bool:
        return self.terrain[cell] == FLOOR and cell not in self.traps | self.occupants

    def can_enter(self, cell: int) -> bool:
        return self.terrain[cell] in ENTRY and cell not in self.occupants

    def put(self, cell: int, square: str) -> None:
        """Replace what is on a square. A wall or a door leaves a scorch mark."""
        if self.terrain[cell] in (WALL, DOOR):
            self.felled.append(cell)
            self.scorches = sorted({*self.scorches, cell})
        if cell in self.wrecks:
            self.robots[self.wrecks.pop(cell)].parts = {}
        self.dents.pop(cell, None)
        self.terrain = with_square(self.terrain, cell, square)

    def purses(self) -> dict[int, int]:
        """What the winner and the last to fall have earned (R16)."""
        winnings = sum(self.robots[seat].value for seat in self.beaten)
        return {self.standing[0]: winnings, self.beaten[-1]: self.robots[self.beaten[-1]].value}

    def table_of_league(self) -> list[Standing]:
        """By wins, with this match counted once it is over."""
        rows = {name: Standing(name, 0, 0) for name in self.names}
        rows |= {row.name: row for row in self.standings}
        for seat, name in enumerate(self.names if self.phase == "over" else ()):
            wins = rows[name].wins + (seat not in self.beaten)
            rows[name] = Standing(name, wins, rows[name].matches + 1)
        return sorted(rows.values(), key=lambda row: (-row.wins, row.matches))

    def scores(self) -> list[int]:
        return [robot.health for robot in self.robots]

    def about(self, seat: int) -> str:
        robot = self.robots[seat]
        cash = f"${self.cash[seat]}"
        if self.benches and (bench := self.benches[seat]):
            missing = missing_from(bench.robot.parts)
            return f"${bench.funds} to spend" + (f"; needs {missing[0]}" if missing else "")
        if seat in self.beaten:
            return f"{robot.name} is beaten · {cash}"
        if dealt := self.dealt.get(seat):
            return f"{robot.name} · dealt {dealt} · {cash}"
        return f"{robot.name} · {cash}" if robot.name else cash

    def notes(self) -> list[str]:
        if not self.round:
            return [f"Match {self.number}"]
        if self.phase == "over":
            return [f"Match {self.number} ended in round {self.round}."]
        warning = (
            f"The floor is live: {SHOCK} HP a turn."
            if self.round >= self.live_round
            else f"The floor goes live in round {self.live_round}."
        )
        spared = [] if (seat := self.favourite) is None else [f"It spares {self.names[seat]}."]
        return [f"Match {self.number}, round {self.round}", " ".join([warning, *spared])]

    def hide_from(self, seat: int | None) -> None:
        self.benches = [bench if n == seat else None for n, bench in enumerate(self.benches)]

    def imagine(self, rng: Random) -> None:
        for seat, bench in enumerate(self.benches):
            if bench is None:
                self.benches[seat] = guess = Bench.open(self.robots[seat], self.cash[seat])
                if seat < self.active:
                    guess.finish_somehow(self.repair_price, rng)

    def ending(self) -> str:
        return "on the live floor" if self.round >= self.live_round else "by combat"

    def tallies(self) -> dict[str, float]:
        [winner] = self.standing
        figures: dict[str, float] = {
            "rounds": self.round,
            "ends before round 6": self.round < 6,
            "won by the first to play": winner == self.order[0],
            "obstacles left": obstacles_in(self._lasting_terrain()),
            "titles at stake": self.champion is not None,
            "titles kept": self.champion == winner,
        }
        for name, parts in BLUEPRINTS.items():
            if price_of(parts) <= GRANT:
                figures[f"{name}s entered"] = sum(r.blueprint == name for r in self.robots)
                figures[f"{name}s winning"] = self.robots[winner].blueprint == name
        return figures

    def bequeath(self, legacy: League) -> None:
        legacy.terrain, legacy.scorches = self._lasting_terrain(), self.scorches
        legacy.champion = self.names[self.standing[0]]
        rows = {row.name: row for row in self.table_of_league()}
        for seat, (name, robot) in enumerate(zip(self.names, self.robots, strict=True)):
            parts = {part: Fitting(fitting.damage) for part, fitting in robot.parts.items()}
            kept = None if seat in self.beaten else Robot(robot.name, robot.stripes, parts)
            legacy.garages[name] = Garage(
                self.cash[seat], rows[name].matches, rows[name].wins, kept
            )

    def chronicle(self) -> list[str]:
        (winner, prize), (second, refund) = self.purses().items()
        victor = self.robots[winner]
        lost = listed(f"{self.names[seat]}'s {self.robots[seat].name}" for seat in self.beaten)
        table = ", ".join(f"{row.name} {row.wins}" for row in self.table_of_league())
        scarred = listed(GRID.names[cell] for cell in sorted(set(self.felled)))
        return [
            f"{self.names[winner]}'s {victor.name} won in round {self.round}, earned ${prize} "
            f"and wears {counted(victor.stripes, 'stripe')}.",
            f"{lost} were lost. {self.names[second]} fell last, and earned ${refund}.",
            *([f"The arena is scorched at {scarred}."] if self.felled else []),
            f"Wins in the league: {table}.",
        ]

    def _lasting_terrain(self) -> str:
        spots = SPOTS.values()
        return "".join(FLOOR if n in spots else square for n, square in enumerate(self.terrain))


def shown_robot(state: Bout, seat: int) -> Robot:
    """The design on the bench, for one who may see it."""
    bench = state.benches[seat] if state.benches else None
    return bench.robot if bench else state.robots[seat]
