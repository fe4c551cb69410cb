"""Stapel: stack discs on a 3 x 3 grid and hold the tops."""

from pathlib import Path

from tabletop.rules import Game

from .rules import Stapel, score, start
from .table import SEATS, StapelTable

GAME = Game(
    id="stapel",
    title="Stapel",
    blurb="Stack discs on nine cells, small on large, and finish on top.",
    minutes=(5, 10),
    weight="light",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Stapel,
    start=start,
    table=StapelTable(),
    goal="Have your disc on top in more cells when the last disc is placed.",
    score=score,
    probes=("never move",),
    simulations=4000,
)
