"""What bots build in the workshop."""

import math
from collections.abc import Sequence
from random import Random

from ..rules.components import BLUEPRINTS, GRANT, PARTS, Robot, blueprint_of, missing_from, price_of
from ..rules.state import Bench, Bout
from ..rules.workshop import Buy, Design, Done, Repair, Scrap, Sell

_MEDIUM, _HEAVY = "medium-chassis medium-battery wheels", "heavy-chassis heavy-battery"
_SPECIALS = (
    "light-chassis light-battery wheels optical flamethrower",
    "light-chassis light-battery quadruped optical projectile turret",
    "medium-chassis light-battery wheels optical flamethrower turret",
    "medium-chassis light-battery wheels optical saw sprayer",
    f"{_MEDIUM} optical projectile turret sprayer",
    f"{_MEDIUM} thermal laser saw turret",
    f"{_MEDIUM} optical projectile turret betty",
    f"{_HEAVY} wheels thermal flamethrower laser energy-shield turret sprayer",
    f"{_HEAVY} hover thermal flamethrower physical-shield turret ammo-box betty",
)
DESIGNS = (*BLUEPRINTS.values(), *(tuple(parts.split()) for parts in _SPECIALS))
_THRIFT = 0.8  # It considers designs that cost this much of the dearest that it can afford.
_SHUNNED = ("sniper", "logger")  # On two legs, a laser or a saw seldom wins.


def rate_work(state: Bout, moves: Sequence[object]) -> list[float]:
    bench = state.bench
    wanted = _wanted(state)
    is_sound = not any(fitting.damage for fitting in bench.robot.parts.values())
    blueprint = blueprint_of(bench.robot.parts)

    def rate(move: object) -> float:
        match move:
            case Done() if wanted:
                return 9 if is_sound and {*wanted} == {*bench.robot.parts} else 0
            case Done():
                return 9 if is_sound and blueprint else 0
            case Design(name) if wanted:
                return 8 if BLUEPRINTS[name] == wanted else -1
            case Design(name):
                return 1.5 if name in _SHUNNED else 8
            case Repair() if wanted:
                return 7
            case Sell(part) if wanted and part not in wanted:
                return 6
            case Buy(part) if part in wanted:
                return 5 - wanted.index(part) / 2
            case Buy(part) if PARTS[part].kind in missing_from(bench.robot.parts):
                return -2 - PARTS[part].price / GRANT
        return 1 if isinstance(move, Scrap) else -math.inf

    return [rate(move) for move in moves]


def _wanted(state: Bout) -> tuple[str, ...]:
    """One of the dearest designs within its means, or none if any that the grant buys will do.

    It goes by what the seat came in with, so that the choice stands while the work goes on.
    """
    seat = state.active
    robot = state.robots[seat]
    is_scrapped = state.bench.has_grant
    bench = Bench.open(Robot() if is_scrapped else robot, state.cash[seat])
    within_means = [
        parts for parts in DESIGNS if bench.cost_of(parts, state.repair_price) <= bench.funds
    ]
    dearest = max(map(price_of, within_means), default=0)
    least = max(GRANT + 1, _THRIFT * dearest)
    choices = [parts for parts in within_means if price_of(parts) >= least]
    whim = Random(f"{state.seed} {seat}")
    return whim.choice(choices) if choices else ()
