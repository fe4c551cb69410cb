"""Last 'Bot Standing: a legacy game of home-built robots in an arena that keeps its scars."""

from pathlib import Path

from tabletop.rules import Game

from .bot.evaluation import evaluate
from .bot.rating import plan_moves, rate_moves
from .rules.league import BoutOptions, start
from .rules.legacy import League
from .rules.scoring import HOW_TO_WIN, score
from .rules.state import Bout
from .table import BoutTable
from .table.palette import SEATS

GAME = Game(
    id="last-bot-standing",
    title="Last 'Bot Standing",
    blurb="Build a robot from parts, shoot your rivals' off, and spend the purse on a better one.",
    minutes=(45, 75),
    weight="heavy",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=3,
    state=Bout,
    start=start,
    table=BoutTable(),
    goal=HOW_TO_WIN,
    score=score,
    options=BoutOptions,
    recommended=BoutOptions(truce=True),
    legacy=League,
    rules_version=2,
    probes=(
        "never attack",
        "always buy hover + always buy optical + flee by go + never design",
    ),
    holdings=lambda state, seat: [state.robots[seat].blueprint or "a design of its own"],
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    lookahead=12,
    simulations=60,
)
