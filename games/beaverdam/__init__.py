"""Beaverdam: pull trees, build dams and catch the marbles. Physics is the referee."""

from pathlib import Path

from tabletop.rules import Arranging, Game

from .bot.evaluation import evaluate
from .bot.rating import is_steering, plan_moves, rate_moves
from .rules.arranging import arrange, forest_of
from .rules.forests import Forest
from .rules.scoring import goal, score
from .rules.setup import start
from .rules.state import Beaverdam, BeaverdamOptions
from .table import BeaverdamTable
from .table.components import SEATS

GAME = Game(
    id="beaverdam",
    title="Beaverdam",
    blurb="Pull the trees, steer the marbles, and dam them.",
    minutes=(15, 40),
    weight="light",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=1,
    options=BeaverdamOptions,
    state=Beaverdam,
    start=start,
    table=BeaverdamTable(),
    goal=goal,
    score=score,
    arranging=Arranging(kind=Forest, start=arrange, read=forest_of, name="forest"),
    needs_physics=True,
    named_kinds={"steering": is_steering},
    probes=("never steering",),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    rules_version=2,
)
