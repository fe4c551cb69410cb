"""Piles of the Dead: hold a wall together against zombies that climb their own dead."""

from pathlib import Path

from tabletop.rules import Game

from .bot import rate_moves
from .day import JOBS
from .outlook import evaluate
from .palette import SEATS
from .rules import PilesOptions, start
from .state import PilesOfTheDead
from .table import PilesTable

GAME = Game(
    id="piles-of-the-dead",
    title="Piles of the Dead",
    blurb="Hold a wall together against zombies that climb their own dead.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=1,
    state=PilesOfTheDead,
    start=start,
    table=PilesTable(),
    options=PilesOptions,
    kinds_of_move=(*JOBS, "defend", "fetch", "place", "wait", "steer", "target", "victim"),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=100,
)
