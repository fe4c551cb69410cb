"""Wheel of History: a legacy card game in which the players write the cards."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, plan_moves, rate_moves
from .bot.kinds import NAMED_KINDS
from .rules.legacy import History
from .rules.scoring import HOW_TO_WIN, gains, score
from .rules.setup import WheelOptions, start
from .rules.state import Wheel
from .table import WheelTable
from .table.palette import SEATS

GAME = Game(
    id="wheel-of-history",
    title="Wheel of History",
    blurb="Found provinces, write their cards, and leave echoes for the next game to suffer.",
    minutes=(50, 150),
    weight="heavy",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Wheel,
    start=start,
    table=WheelTable(),
    goal=HOW_TO_WIN,
    score=score,
    gains=gains,
    options=WheelOptions,
    legacy=History,
    kinds_of_move=(
        *("found", "play", "upgrade", "pass", "use", "attack", "strike", "propose", "accept"),
        *("refuse", "pay", "drop"),
    ),
    named_kinds=NAMED_KINDS,
    probes=("never echoes",),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    simulations=200,
    rules_version=2,
)
