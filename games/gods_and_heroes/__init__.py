"""Gods and Heroes: paint a world, then lead heroes across it, game after game."""

from pathlib import Path

from tabletop.rules import Game

from .bot import evaluate, rate_moves
from .palette import SEATS
from .rules import start
from .state import Age, Annals, Tuning
from .table import WorldTable

GAME = Game(
    id="gods-and-heroes",
    title="Gods and Heroes",
    blurb="Paint a world as a god, then win it with heroes. Its cities remember you.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Age,
    start=start,
    kinds_of_move=(
        *("move", "stay", "found", "recruit", "boat", "forage", "trade", "negotiate", "attack"),
        *("wonder", "gift", "quarry", "mine", "swap", "accept", "refuse"),
    ),
    table=WorldTable(),
    options=Tuning,
    legacy=Annals,
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=60,
)
