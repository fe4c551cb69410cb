"""Skyward: a war of fleets on three levels, for planets that only troops can take."""

from pathlib import Path

from tabletop.rules import Game

from .bot import rate_moves
from .deployment import start
from .forces import SEATS
from .standing import evaluate
from .state import Settings, Skyward
from .table import SkywardTable

GAME = Game(
    id="skyward",
    title="Skyward",
    blurb="Fight on three levels of space, and land troops to take the enemy's planets.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Skyward,
    start=start,
    kinds_of_move=("place", "move", "board", "stay", "drop", "keep", "fire", "hold", "end"),
    table=SkywardTable(),
    options=Settings,
    rate_moves=rate_moves,
    evaluate=evaluate,
    lookahead=10,
    simulations=48,
)
