"""Beaverdam: pull trees, build dams and catch the marbles. Physics is the referee."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, rate_moves
from .components import SEATS
from .rules import start
from .state import Beaverdam, BeaverdamOptions
from .table import BeaverdamTable

GAME = Game(
    id="beaverdam",
    title="Beaverdam",
    blurb="Pull trees from a tilted forest and dam the marbles that they held back.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=1,
    options=BeaverdamOptions,
    state=Beaverdam,
    start=start,
    table=BeaverdamTable(),
    kinds_of_move=("pull", "stake", "lay", "wedge", "discard"),
    needs_physics=True,
    rate_moves=rate_moves,
    evaluate=evaluate,
)
