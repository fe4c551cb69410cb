"""Buying, selling and repairing, in secret (R3, G3, G14)."""

from collections.abc import Collection, Iterable
from typing import Annotated, Self

from tabletop.rules import (
    Action,
    Ask,
    Choose,
    Move,
    Secret,
    Steps,
    Tell,
    Touch,
    listed,
    one_of,
    whose,
)

from .components import (
    BLUEPRINTS,
    GRANT,
    PARTS,
    Kind,
    blueprint_of,
    components_in,
    missing_from,
    price_of,
    rival_of,
    slots_of,
    spoken,
)
from .keys import SHOP, Blueprint, PartName, Tile, parts_touched
from .setup import NameRobot, RollForSpot
from .state import Bench, Bout, cost_to_finish


def _shortfall(parts: Collection[str], funds: int) -> str:
    """Why these parts and this money could not become a legal robot."""
    if (needed := cost_to_finish(parts)) is None:
        missing = missing_from(parts)
        if "chassis" in missing:
            return "No chassis has a slot for so many components (R4)."
        count = components_in(parts) + ("locomotion" in missing)
        return (
            f"That needs {count} slots, locomotion included, and there are {slots_of(parts)} (R4)."
        )
    if funds < 0:
        return f"You are ${-funds} short (R3)."
    if funds < needed:
        missing = missing_from(parts)
        return f"That leaves ${funds}, and you need ${needed} for {listed(missing)} (G3)."
    return ""


def _unsellable(bench: Bench, part: str) -> str:
    if part not in bench.robot.parts:
        return f"You have no {spoken(part)}."
    if bench.robot.parts[part].damage:
        return f"Repair the {spoken(part)} first: only undamaged parts sell (G14)."
    return ""


class Work(Move[Bout], frozen=True):
    """A change to the robot on the bench, which only its owner sees."""

    told = "worked in secret"
    folds = True

    def change(self, bench: Bench, repair_price: int) -> None:
        raise NotImplementedError

    def play(self, state: Bout, ask: Ask[Bout]) -> Steps:
        self.change(state.bench, state.repair_price)
        state.bench.is_touched = True
        state.bench.robot.power_up()
        return [ask]

    def secret(self, state: Bout, ask: Ask[Bout]) -> Secret:
        return Secret((ask.seat,), "work in secret")


class Design(Work, frozen=True):
    form = "design {name}"
    name: Annotated[str, one_of(*BLUEPRINTS)]

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        cost = state.bench.cost_of(BLUEPRINTS[self.name], state.repair_price)
        if not cost and blueprint_of(state.bench.robot.parts) == self.name:
            return "That is the robot on your bench."
        return _shortfall(BLUEPRINTS[self.name], state.bench.funds - cost)

    def change(self, bench: Bench, repair_price: int) -> None:
        bench.follow(self.name, repair_price)

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return Touch(Blueprint(self.name))

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, place: object) -> list[Self]:
        return [cls(piece.name)] if isinstance(piece, Blueprint) else []

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        left = state.bench.funds - state.bench.cost_of(BLUEPRINTS[self.name], state.repair_price)
        verb = "Build the" if state.bench.has_grant else "Repair, and refit as the"
        return f"{verb} {self.name.title()}, leaving ${left}"

    def confide(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"built the {self.name.title()}"


class Buy(Work, frozen=True):
    form = "buy {part}"
    none_legal = "No part is within both your money and your slots (R4)."
    part: PartName

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        bench = state.bench
        old = rival_of(self.part, bench.robot.parts)
        if old == self.part:
            return "A robot may have only one of each part (G3)."
        if old and (why := _unsellable(bench, old)):
            return why
        funds = bench.funds - PARTS[self.part].price + (bench.refund(old) if old else 0)
        return _shortfall({*bench.robot.parts, self.part} - {old or ""}, funds)

    def change(self, bench: Bench, repair_price: int) -> None:
        if old := rival_of(self.part, bench.robot.parts):
            bench.sell(old)
        bench.buy(self.part)

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return Touch(SHOP, self.part)

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, bay: object) -> list[Self]:
        return [cls(bay)] if isinstance(bay, str) else []

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        old = rival_of(self.part, state.bench.robot.parts)
        trade = f", and trade in the {spoken(old)} for ${state.bench.refund(old)}" if old else ""
        return f"Buy the {spoken(self.part)} for ${PARTS[self.part].price}{trade}"

    def confide(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"bought the {spoken(self.part)}"


class WorkOnPart(Work, frozen=True):
    part: PartName

    @classmethod
    def candidates(cls, state: Bout, ask: Ask[Bout]) -> Iterable[Self]:
        return map(cls, state.bench.robot.parts)

    def gesture(self, state: Bout, ask: Ask[Bout]) -> Touch:
        return Touch(Tile(ask.seat, self.part))


class Sell(WorkOnPart, frozen=True):
    form = "sell {part}"

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        rest = set(state.bench.robot.parts) - {self.part}
        funds = state.bench.funds + state.bench.refund(self.part)
        return _unsellable(state.bench, self.part) or _shortfall(rest, funds)

    def change(self, bench: Bench, repair_price: int) -> None:
        bench.sell(self.part)

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, place: object) -> list[Self]:
        fitted = state.bench.robot.parts
        return [cls(part) for part in parts_touched(piece, ask.seat) if not fitted[part].damage]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        verb = "Put back" if self.part in state.bench.bought else "Sell"
        return f"{verb} the {spoken(self.part)} for ${state.bench.refund(self.part)}"

    def confide(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"sold the {spoken(self.part)}"


class Repair(WorkOnPart, frozen=True):
    form = "repair {part}"
    none_legal = "You have no damaged part that you can pay to repair."

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        fitting = state.bench.robot.parts.get(self.part)
        if not (fitting and fitting.damage):
            return f"You have no damaged {spoken(self.part)}."
        if not state.bench.repairable(self.part, state.repair_price):
            return f"You cannot spare ${state.repair_price} for 1 HP (G14)."
        return ""

    def change(self, bench: Bench, repair_price: int) -> None:
        bench.repair(self.part, bench.repairable(self.part, repair_price), repair_price)

    @classmethod
    def attempts(cls, state: Bout, ask: Ask[Bout], piece: object, place: object) -> list[Self]:
        fitted = state.bench.robot.parts
        return [cls(part) for part in parts_touched(piece, ask.seat) if fitted[part].damage]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        hp = state.bench.repairable(self.part, state.repair_price)
        return f"Repair {hp} HP of the {spoken(self.part)} for ${hp * state.repair_price}"

    def confide(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"repaired the {spoken(self.part)}"


class Scrap(Work, frozen=True):
    form = "scrap"
    button = f"Scrap it, and take the ${GRANT}"

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        if state.bench.has_grant:
            return "You have the grant already (R3)."
        return "Scrap a robot before you work on it (G14)." if state.bench.is_touched else ""

    def change(self, bench: Bench, repair_price: int) -> None:
        bench.scrap()

    def confide(self, state: Bout, ask: Ask[Bout]) -> str:
        return f"scrapped the robot, and took the ${GRANT}"


class Done(Move[Bout], frozen=True):
    form = "done"
    told = "left the workshop"
    folds = True

    def objection(self, state: Bout, ask: Ask[Bout]) -> str:
        missing = missing_from(state.bench.robot.parts)
        return f"Your robot still lacks its {listed(missing)} (G3)." if missing else ""

    def play(self, state: Bout, ask: Ask[Bout]) -> Steps:
        state.bench.is_touched = True
        if ask.seat + 1 == len(state.robots):
            return [Unveil()]
        state.active += 1
        return [Workshop(state.active)]

    def label(self, state: Bout, ask: Ask[Bout]) -> str:
        without: dict[Kind, str] = {"sensor": "blind", "weapon": "unarmed"}
        faults = [fault for kind, fault in without.items() if not state.bench.robot.of(kind)]
        return f"Enter the arena {listed(faults)}" if faults else "Enter the arena"

    def secret(self, state: Bout, ask: Ask[Bout]) -> Secret:
        return Secret((ask.seat,), "done")


class OpenWorkshop(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.phase = "workshop"
        state.active = 0
        state.benches = list(map(Bench.open, state.robots, state.cash))
        return [Workshop(0)]


class Workshop(Choose[Bout], frozen=True):
    kinds = (Design, Buy, Sell, Repair, Scrap, Done)

    def prompt(self, state: Bout) -> str:
        if state.robot.parts:
            return "Touch your tiles to repair or sell, the shop's to buy, or a blueprint to refit."
        return "Touch a blueprint for a whole robot, or buy parts one by one from the shop."


class Unveil(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        entries = []
        for seat, bench in enumerate(state.benches):
            assert bench is not None
            state.robots[seat] = robot = bench.robot
            state.cash[seat] = bench.savings(state.cash[seat])
            robot.value = price_of(robot.parts)
            robot.blueprint = blueprint_of(robot.parts)
            robot.power_up()
            entries.append(f"{whose(seat)} ${robot.value} {robot.blueprint or 'special'}")
        state.phase = "starting"
        state.benches = []
        return [
            Tell(f"The robots were unveiled: {listed(entries)}."),
            *(NameRobot(seat) for seat, robot in enumerate(state.robots) if not robot.name),
            RollForSpot(0),
        ]
