"""Piles of the Dead: hold a wall together against zombies that climb their own dead."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, rate_moves
from .rules.scoring import goal, score
from .rules.setup import PilesOptions, start
from .rules.state import PilesOfTheDead
from .table import SEATS, PilesTable

GAME = Game(
    id="piles-of-the-dead",
    title="Piles of the Dead",
    blurb="Hold a wall together against zombies that climb their own dead.",
    minutes=(30, 75),
    weight="medium",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=1,
    state=PilesOfTheDead,
    start=start,
    table=PilesTable(),
    goal=goal,
    score=score,
    options=PilesOptions,
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=100,
    probes=("never clear",),
    rules_version=2,
)
