"""One player's work in the workshop: a robot, and the money that is left for it (G3, G14)."""

import itertools
from collections.abc import Collection
from functools import lru_cache
from random import Random

from msgspec import Struct

from .blueprints import BLUEPRINTS, GRANT, price_of
from .parts import PARTS
from .robots import Fitting, Robot, components_in, missing_from, slots_of


class Bench(Struct):
    robot: Robot
    funds: int
    has_grant: bool
    bought: list[str] = []
    """In this visit. These go back at their full price."""
    is_touched: bool = False

    @classmethod
    def open(cls, robot: Robot, cash: int) -> "Bench":
        parts = {part: Fitting(fitting.damage) for part, fitting in robot.parts.items()}
        bench = cls(Robot(robot.name, robot.stripes, parts), cash + GRANT * (not parts), not parts)
        bench.robot.power_up()
        return bench

    def scrap(self) -> None:
        self.robot, self.has_grant = Robot(), True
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

    def cost_of(self, blueprint: str, repair_price: int) -> int:
        """To repair everything, sell what the blueprint lacks and buy the rest."""
        fitted, wanted = self.robot.parts, BLUEPRINTS[blueprint]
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
        if all(self.cost_of(name, repair_price) > self.funds for name in BLUEPRINTS):
            self.scrap()
        within_means = [n for n in BLUEPRINTS if self.cost_of(n, repair_price) <= self.funds]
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
