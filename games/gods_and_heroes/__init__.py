"""Gods and Heroes: paint a world, then lead heroes across it, game after game."""

from pathlib import Path

from tabletop.rules import Game

from .bot.evaluation import evaluate
from .bot.rating import rate_moves
from .bot.scouting import plan_moves
from .rules.scoring import goal, score
from .rules.setup import start
from .rules.state import Age, Annals, Tuning
from .table import WorldTable
from .table.palette import SEATS

GAME = Game(
    id="gods-and-heroes",
    title="Gods and Heroes",
    blurb="Paint a world as a god, then win it with heroes. Its cities remember you.",
    minutes=(60, 150),
    weight="heavy",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Age,
    start=start,
    table=WorldTable(),
    goal=goal,
    score=score,
    options=Tuning,
    legacy=Annals,
    probes=("never found", "never attack", "never trade"),
    holdings=lambda state, seat: sorted({hero.ability for hero in state.heroes_of(seat)}),
    rate_moves=rate_moves,
    plan_moves=plan_moves,
    evaluate=evaluate,
    lookahead=13,
    simulations=16,
    rules_version=3,
)
