"""What a game is written against."""

from tabletop.errors import CheckFailed, IllegalMove
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.game import Game, Seat, Setup
from tabletop.rules.grids import Grid, Hexes, Routes, Squares
from tabletop.rules.judging import shortlist, win_chances
from tabletop.rules.offers import Answer, Offer, Propose
from tabletop.rules.options import Options
from tabletop.rules.reading import Hit, Reading, Settling
from tabletop.rules.rows import read_rows
from tabletop.rules.state import Legacy, State
from tabletop.rules.steps import (
    TIME_UP,
    Action,
    Ask,
    Chance,
    Clock,
    OpenAsk,
    Pause,
    Secret,
    Settle,
    Step,
    Steps,
    Tell,
)
from tabletop.rules.supplies import Hole, Supply, tally
from tabletop.rules.table import Gesture, Table
from tabletop.rules.words import counted, listed
from tabletop.rules.writing import Write

__all__ = [
    "TIME_UP",
    "Action",
    "Answer",
    "Ask",
    "Chance",
    "CheckFailed",
    "Clock",
    "Dice",
    "Game",
    "Gesture",
    "Grid",
    "Hexes",
    "Hit",
    "Hole",
    "IllegalMove",
    "Legacy",
    "Offer",
    "OpenAsk",
    "Options",
    "Pause",
    "Propose",
    "Reading",
    "Roll",
    "Routes",
    "Seat",
    "Secret",
    "Settle",
    "Settling",
    "Setup",
    "Squares",
    "State",
    "Step",
    "Steps",
    "Supply",
    "Table",
    "Tell",
    "Write",
    "counted",
    "listed",
    "read_rows",
    "shortlist",
    "tally",
    "win_chances",
]
