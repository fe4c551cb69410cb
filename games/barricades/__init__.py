"""Barricades: wall off three streets of Paris, hold back the army, and raise the flag."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, rate_moves
from .rules.scoring import HOW_TO_WIN, score
from .rules.setup import Difficulty, start
from .rules.state import Rising
from .table import SEATS, BarricadesTable

GAME = Game(
    id="barricades",
    title="Barricades",
    blurb="Wall off the streets of Paris together, and raise the flag under fire.",
    minutes=(20, 60),
    weight="medium",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=1,
    state=Rising,
    start=start,
    table=BarricadesTable(),
    goal=HOW_TO_WIN,
    score=score,
    rules_version=2,
    options=Difficulty,
    recommended=Difficulty(level="standard"),
    probes=("never build",),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=20,
)
