"""Wheel of History: a legacy card game in which the players write the cards."""

from pathlib import Path

from tabletop.rules import Game

from . import rules
from .bot import evaluate, rate_moves
from .palette import SEATS
from .state import History, Wheel
from .table import WheelTable

GAME = Game(
    id="wheel-of-history",
    title="Wheel of History",
    blurb="Found provinces, write their cards, and leave echoes for the next game to suffer.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Wheel,
    start=rules.start,
    table=WheelTable(),
    options=rules.WheelOptions,
    legacy=History,
    kinds_of_move=(
        *("found", "play", "upgrade", "pass", "use", "attack", "strike", "propose", "accept"),
        *("refuse", "pay", "drop"),
    ),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=200,
)
