"""Penterwaltz: stack two-coloured pentominoes and show more of your colour."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, is_stacking, rate_moves
from .rules.scoring import HOW_TO_WIN, score
from .rules.state import Penterwaltz
from .rules.turn import start
from .table import SEATS, PenterwaltzTable

GAME = Game(
    id="penterwaltz",
    title="Penterwaltz",
    blurb="Stack and tuck pentominoes until more of your colour shows from above.",
    minutes=(20, 30),
    weight="light",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Penterwaltz,
    start=start,
    table=PenterwaltzTable(),
    goal=HOW_TO_WIN,
    score=score,
    named_kinds={"stacking": is_stacking},
    probes=("never stacking",),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=400,
)
