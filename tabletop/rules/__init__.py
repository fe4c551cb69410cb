"""What a game is written against."""

from tabletop.common.errors import CheckFailed, IllegalMove
from tabletop.rules.annotations import Annotation, Arrow, Callout, Contour, Count, level_colour
from tabletop.rules.arranging import Arranging
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.forms import FROM_ONE, Formed, Key, Spelling, named, one_of, several
from tabletop.rules.game import Game, Seat
from tabletop.rules.grids import Grid, Hexes, Routes, Squares
from tabletop.rules.judging import shortlist, win_chances
from tabletop.rules.moves import USAGE, Carry, Choose, Move, Shortcut, Touch, Unlisted
from tabletop.rules.offers import (
    Accept,
    Answer,
    CounterOffer,
    Give,
    Offer,
    Propose,
    Refuse,
    Request,
    Submit,
    TakeBack,
    Withdraw,
)
from tabletop.rules.options import Options
from tabletop.rules.piles import UNSEEN, CardState, Draw, Pile
from tabletop.rules.placing import Ground, Put
from tabletop.rules.reading import Hit, Reading, Settling
from tabletop.rules.rows import read_rows
from tabletop.rules.score import Score
from tabletop.rules.setup import Setup
from tabletop.rules.state import Legacy, State
from tabletop.rules.steps import (
    TIME_UP,
    Action,
    Ask,
    Chance,
    Clock,
    Glide,
    OpenAsk,
    Pause,
    Question,
    Secret,
    Settle,
    Step,
    Steps,
    Tell,
)
from tabletop.rules.supplies import Contents, Hole, Supply, tally
from tabletop.rules.table import Gesture, Laid, Spot, Table
from tabletop.rules.telling import SILENT, who, whose
from tabletop.rules.words import counted, listed
from tabletop.rules.writing import Write

__all__ = [
    "FROM_ONE",
    "SILENT",
    "TIME_UP",
    "UNSEEN",
    "USAGE",
    "Accept",
    "Action",
    "Annotation",
    "Answer",
    "Arranging",
    "Arrow",
    "Ask",
    "Callout",
    "CardState",
    "Carry",
    "Chance",
    "CheckFailed",
    "Choose",
    "Clock",
    "Contents",
    "Contour",
    "Count",
    "CounterOffer",
    "Dice",
    "Draw",
    "Formed",
    "Game",
    "Gesture",
    "Give",
    "Glide",
    "Grid",
    "Ground",
    "Hexes",
    "Hit",
    "Hole",
    "IllegalMove",
    "Key",
    "Laid",
    "Legacy",
    "Move",
    "Offer",
    "OpenAsk",
    "Options",
    "Pause",
    "Pile",
    "Propose",
    "Put",
    "Question",
    "Reading",
    "Refuse",
    "Request",
    "Roll",
    "Routes",
    "Score",
    "Seat",
    "Secret",
    "Settle",
    "Settling",
    "Setup",
    "Shortcut",
    "Spelling",
    "Spot",
    "Squares",
    "State",
    "Step",
    "Steps",
    "Submit",
    "Supply",
    "Table",
    "TakeBack",
    "Tell",
    "Touch",
    "Unlisted",
    "Withdraw",
    "Write",
    "counted",
    "level_colour",
    "listed",
    "named",
    "one_of",
    "read_rows",
    "several",
    "shortlist",
    "tally",
    "who",
    "whose",
    "win_chances",
]
