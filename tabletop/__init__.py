"""A desktop 3D table for board games made of real things."""

from tabletop.bots import make_bot
from tabletop.catalog import load_game
from tabletop.errors import BadInput, CheckFailed, IllegalMove, TabletopError
from tabletop.match.public import Match
from tabletop.store.campaigns import Campaign

__all__ = [
    "BadInput",
    "Campaign",
    "CheckFailed",
    "IllegalMove",
    "Match",
    "TabletopError",
    "load_game",
    "make_bot",
]
