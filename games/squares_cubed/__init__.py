"""Squares Cubed: build a pyramid of hollow cubes, and score by hiding tokens in them."""

from pathlib import Path

from tabletop.rules import Game

from .bot.planning import plan_moves
from .bot.rating import evaluate, points_at_an_edge, rate_moves
from .rules.scoring import HOW_TO_WIN, score
from .rules.setup import start
from .rules.state import SquaresCubed
from .table import SquaresCubedTable
from .table.components import SEATS

GAME = Game(
    id="squares-cubed",
    title="Squares Cubed",
    blurb="Build a pyramid of hollow cubes, and score by hiding tokens in them.",
    minutes=(30, 30),
    weight="medium",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=4,
    state=SquaresCubed,
    start=start,
    table=SquaresCubedTable(),
    goal=HOW_TO_WIN,
    score=score,
    kinds_of_move=("take", "place", "return", "token", "skip", "cap"),
    named_kinds={"pointing at an edge": points_at_an_edge},
    probes=("never pointing at an edge", "never return"),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    simulations=50,
)
