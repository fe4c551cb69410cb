"""Nations of the World: bargain, vote and raid for resources, on mats that change for good."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, plan_moves, rate_moves
from .rules.components import Variant
from .rules.legacy import World
from .rules.proposals import rewards_another
from .rules.scoring import goal, score
from .rules.setup import start
from .rules.state import Assembly
from .rules.voting import backs_another
from .table import SEATS, AssemblyTable

GAME = Game(
    id="nations-of-the-world",
    title="Nations of the World",
    blurb="Bargain, vote and raid for resources, as a nation that changes from game to game.",
    minutes=(45, 75),
    weight="medium",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=4,
    state=Assembly,
    start=start,
    table=AssemblyTable(),
    goal=goal,
    score=score,
    options=Variant,
    legacy=World,
    kinds_of_move=(
        *("trade", "raid", "swap", "want", "promise", "award", "discard", "keep", "tear"),
        *("aye", "nay", "evolve", "adopt", "stick"),
    ),
    named_kinds={"shares for allies": rewards_another, "votes for allies": backs_another},
    probes=("never shares for allies + never votes for allies", "never trade"),
    holdings=lambda state, seat: [state.word(seat)],
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    simulations=60,
    rules_version=3,
)
