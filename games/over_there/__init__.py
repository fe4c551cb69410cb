"""Over There: a legacy war game of torn cards and inked trenches."""

from pathlib import Path

from tabletop.rules import Game

from . import opening, turn
from .bot import evaluate, rate_moves
from .palette import SEATS
from .state import Battle, WarOptions
from .table import WarTable
from .war import War

GAME = Game(
    id="over-there",
    title="Over There",
    blurb="Fight the Great War in twenty games. Wounds tear the cards, and trenches are in ink.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Battle,
    start=opening.start,
    table=WarTable(),
    options=WarOptions,
    legacy=War,
    kinds_of_move=(*turn.VERBS, "pass", "retreat", "upgrade", "star", "benefit"),
    rate_moves=rate_moves,
    evaluate=evaluate,
    lookahead=8,
    simulations=60,
)
