"""Over There: a legacy war game of torn cards and inked trenches."""

from pathlib import Path

from tabletop.rules import Game

from .bot.evaluation import evaluate
from .bot.planning import plan_moves
from .bot.rating import rate_moves
from .rules.legacy import War
from .rules.options import RECOMMENDED, WarOptions
from .rules.scoring import HOW_TO_WIN, score
from .rules.setup import start
from .rules.state import Battle
from .table import WarTable
from .table.palette import SEATS

GAME = Game(
    id="over-there",
    title="Over There",
    blurb="Fight the Great War in twenty games. Wounds tear the cards, and trenches are in ink.",
    minutes=(30, 60),
    weight="heavy",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Battle,
    start=start,
    table=WarTable(),
    goal=HOW_TO_WIN,
    score=score,
    rules_version=3,
    options=WarOptions,
    recommended=RECOMMENDED,
    legacy=War,
    kinds_of_move=(
        "move",
        "attack",
        "power",
        "recruit",
        "research",
        "use",
        "pass",
        "retreat",
        "upgrade",
        "star",
        "benefit",
    ),
    probes=("never use dig-in + never benefit trenches",),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    lookahead=8,
    simulations=60,
)
