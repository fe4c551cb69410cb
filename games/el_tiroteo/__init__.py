"""Shootout in El Tiroteo: a legacy Western of harvesting, building and gunplay."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, plan_moves, rate_moves
from .rules.legacy import Frontier
from .rules.scoring import gains, goal, score
from .rules.setup import start
from .rules.state import HouseRules, Tiroteo
from .table import SEATS, TiroteoTable

GAME = Game(
    id="el-tiroteo",
    title="Shootout in El Tiroteo",
    blurb="Haul goods to a thirsty town, build it lot by lot, and stay out of Boot Hill.",
    minutes=(45, 90),
    weight="heavy",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Tiroteo,
    start=start,
    table=TiroteoTable(),
    goal=goal,
    score=score,
    gains=gains,
    options=HouseRules,
    legacy=Frontier,
    kinds_of_move=(
        *("go", "take", "drop", "load", "use", "challenge", "slip", "reroll", "rob", "arrest"),
        *("bribe", "sit", "sell", "buy", "claim", "deal", "build", "repair", "visit", "expel"),
        *("post", "vote"),
    ),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    lookahead=24,
    simulations=16,
    probes=("never get-card claim + never build + never repair",),
    rules_version=3,
)
