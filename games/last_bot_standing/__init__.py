"""Last 'Bot Standing: a legacy game of home-built robots in an arena that keeps its scars."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, rate_moves
from .palette import SEATS
from .rebuilding import BoutOptions, start
from .state import Bout, League
from .table import BoutTable

GAME = Game(
    id="last-bot-standing",
    title="Last 'Bot Standing",
    blurb="Build a robot from parts, shoot your rivals' off, and spend the purse on a better one.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=3,
    state=Bout,
    start=start,
    table=BoutTable(),
    options=BoutOptions,
    legacy=League,
    kinds_of_move=(
        *("add", "design", "buy", "sell", "repair", "scrap", "power", "go", "turn", "move"),
        *("attack", "lay", "raid", "lift", "cut", "build", "take", "jettison"),
    ),
    rate_moves=rate_moves,
    evaluate=evaluate,
    lookahead=12,
    simulations=60,
)
