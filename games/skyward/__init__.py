"""Skyward: a war of fleets on three levels, for planets that only troops can take."""

from pathlib import Path

from tabletop.rules import Game

from .bot.evaluation import evaluate
from .bot.rating import plan_moves, rate_moves
from .rules.components import SEATS
from .rules.scoring import goal, score
from .rules.setup import start
from .rules.state import Settings, Skyward
from .rules.turn import climbs
from .table import SkywardTable

GAME = Game(
    id="skyward",
    title="Skyward",
    blurb="Fight on three levels of space, and land troops to take the enemy's planets.",
    minutes=(60, 90),
    weight="medium",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Skyward,
    start=start,
    table=SkywardTable(),
    goal=goal,
    score=score,
    options=Settings,
    rules_version=2,
    named_kinds={"climbing": climbs},
    probes=("never climbing",),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    lookahead=10,
    simulations=48,
)
