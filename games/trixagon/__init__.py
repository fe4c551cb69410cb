"""TriXagon: thread beads on pegs to win triangles, and chain the bonuses."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, rate_moves
from .components import SEATS
from .rules import HouseRules, start
from .state import Trixagon
from .table import TrixagonTable

GAME = Game(
    id="trixagon",
    title="TriXagon",
    blurb="Thread beads on pegs to win triangles, and chain your bonuses.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Trixagon,
    start=start,
    kinds_of_move=("bead", "tile"),
    table=TrixagonTable(),
    options=HouseRules,
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=2000,
)
