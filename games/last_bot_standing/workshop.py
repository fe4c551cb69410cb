"""Buying, selling and repairing, in secret (R3, G3, G14)."""

from collections.abc import Collection, Iterable

from tabletop.rules import Action, Secret, Steps, Tell, listed

from .asking import PART, Choose, Deed, Words
from .bench import Bench, cost_to_finish
from .blueprints import BLUEPRINTS, GRANT, blueprint_of, price_of
from .opening import NameRobot, RollForSpot
from .parts import PARTS, spoken
from .robots import components_in, missing_from, rival_of, slots_of
from .state import Bout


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


class Buy(Deed):
    form, example = f"buy {PART}", "buy wheels"

    def tries(self, state: Bout) -> Iterable[str]:
        return (f"buy {part}" for part in PARTS)

    def objection(self, state: Bout, words: Words) -> str:
        [part], bench = words, state.bench
        old = rival_of(part, bench.robot.parts)
        if old == part:
            return "A robot may have only one of each part (G3)."
        if old and (why := _unsellable(bench, old)):
            return why
        funds = bench.funds - PARTS[part].price + (bench.refund(old) if old else 0)
        return _shortfall({*bench.robot.parts, part} - {old or ""}, funds)

    def label(self, state: Bout, words: Words) -> str:
        [part], bench = words, state.bench
        old = rival_of(part, bench.robot.parts)
        trade = f", and trade in the {spoken(old)} for ${bench.refund(old)}" if old else ""
        return f"Buy the {spoken(part)} for ${PARTS[part].price}{trade}"

    def do(self, state: Bout, words: Words) -> Steps:
        if old := rival_of(words[0], state.bench.robot.parts):
            state.bench.sell(old)
        state.bench.buy(words[0])
        return ()


class Sell(Deed):
    form, example = f"sell {PART}", "sell laser"

    def tries(self, state: Bout) -> Iterable[str]:
        return (f"sell {part}" for part in state.bench.robot.parts)

    def objection(self, state: Bout, words: Words) -> str:
        [part], bench = words, state.bench
        rest = set(bench.robot.parts) - {part}
        return _unsellable(bench, part) or _shortfall(rest, bench.funds + bench.refund(part))

    def label(self, state: Bout, words: Words) -> str:
        verb = "Put back" if words[0] in state.bench.bought else "Sell"
        return f"{verb} the {spoken(words[0])} for ${state.bench.refund(words[0])}"

    def do(self, state: Bout, words: Words) -> Steps:
        state.bench.sell(words[0])
        return ()


class Repair(Deed):
    form, example = f"repair {PART}", "repair saw"

    def tries(self, state: Bout) -> Iterable[str]:
        return (f"repair {part}" for part in state.bench.robot.parts)

    def objection(self, state: Bout, words: Words) -> str:
        fitting = state.bench.robot.parts.get(words[0])
        if not (fitting and fitting.damage):
            return f"You have no damaged {spoken(words[0])}."
        if not state.bench.repairable(words[0], state.repair_price):
            return f"You cannot spare ${state.repair_price} for 1 HP (G14)."
        return ""

    def label(self, state: Bout, words: Words) -> str:
        hp = state.bench.repairable(words[0], state.repair_price)
        return f"Repair {hp} HP of the {spoken(words[0])} for ${hp * state.repair_price}"

    def do(self, state: Bout, words: Words) -> Steps:
        hp = state.bench.repairable(words[0], state.repair_price)
        state.bench.repair(words[0], hp, state.repair_price)
        return ()


class Design(Deed):
    form, example = f"design ({'|'.join(BLUEPRINTS)})", "design gunner"

    def tries(self, state: Bout) -> Iterable[str]:
        return (f"design {name}" for name in BLUEPRINTS)

    def objection(self, state: Bout, words: Words) -> str:
        cost = state.bench.cost_of(words[0], state.repair_price)
        if not cost and blueprint_of(state.bench.robot.parts) == words[0]:
            return "That is the robot on your bench."
        return _shortfall(BLUEPRINTS[words[0]], state.bench.funds - cost)

    def label(self, state: Bout, words: Words) -> str:
        left = state.bench.funds - state.bench.cost_of(words[0], state.repair_price)
        verb = "Build the" if state.bench.has_grant else "Repair, and refit as the"
        return f"{verb} {words[0].title()}, leaving ${left}"

    def do(self, state: Bout, words: Words) -> Steps:
        state.bench.follow(words[0], state.repair_price)
        return ()


class Scrap(Deed):
    form = example = "scrap"

    def objection(self, state: Bout, words: Words) -> str:
        if state.bench.has_grant:
            return "You have the grant already (R3)."
        return "Scrap a robot before you work on it (G14)." if state.bench.is_touched else ""

    def label(self, state: Bout, words: Words) -> str:
        return f"Scrap it, and take the ${GRANT}"

    def do(self, state: Bout, words: Words) -> Steps:
        state.bench.scrap()
        return ()


class Done(Deed):
    form = example = "done"

    def objection(self, state: Bout, words: Words) -> str:
        missing = missing_from(state.bench.robot.parts)
        return f"Your robot still lacks its {listed(missing)} (G3)." if missing else ""

    def label(self, state: Bout, words: Words) -> str:
        robot = state.bench.robot
        faults = ["blind"] * (not robot.of("sensor")) + ["unarmed"] * (not robot.of("weapon"))
        return f"Enter the arena {listed(faults)}" if faults else "Enter the arena"

    def do(self, state: Bout, words: Words) -> Steps:
        return ()


class OpenWorkshop(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        state.phase, state.active = "workshop", 0
        state.benches = list(map(Bench.open, state.robots, state.cash))
        return [Workshop(0)]


class Workshop(Choose, frozen=True):
    deeds = (Design(), Buy(), Sell(), Repair(), Scrap(), Done())

    def is_private(self, state: Bout) -> bool:
        return True

    def secret(self, state: Bout, move: str) -> Secret:
        return Secret((self.seat,), "done" if move == "done" else "work in secret")

    def prompt(self, state: Bout) -> str:
        if state.robot.parts:
            return "Touch your tiles to repair or sell, the shop's to buy, or a blueprint to refit."
        return "Touch a blueprint for a whole robot, or buy parts one by one from the shop."

    def play(self, state: Bout, move: str) -> Steps:
        super().play(state, move)
        state.bench.is_touched = True
        state.bench.robot.power_up()
        if move != "done":
            return [self]
        if self.seat + 1 == len(state.robots):
            return [Unveil()]
        state.active += 1
        return [Workshop(state.active)]


class Unveil(Action[Bout], frozen=True):
    def run(self, state: Bout) -> Steps:
        entries = []
        for seat, bench in enumerate(state.benches):
            assert bench is not None
            state.robots[seat] = robot = bench.robot
            state.cash[seat] = bench.savings(state.cash[seat])
            robot.value, robot.blueprint = price_of(robot.parts), blueprint_of(robot.parts)
            robot.power_up()
            entries.append(f"{state.names[seat]}'s ${robot.value} {robot.blueprint or 'special'}")
        state.phase, state.benches = "starting", []
        return [
            Tell(f"The robots are unveiled: {listed(entries)}."),
            *(NameRobot(seat) for seat, robot in enumerate(state.robots) if not robot.name),
            RollForSpot(0),
        ]
