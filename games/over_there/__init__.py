"""Over There: a legacy war game of torn cards and inked trenches."""

from pathlib import Path

from tabletop.rules import Game

from . import activating, aftermath, combat, harm, opening, powers, recruiting, strikes, turn
from .bot import evaluate, rate_moves
from .palette import SEATS
from .research import Discover
from .state import Battle, WarOptions
from .table import WarTable
from .war import War

GAME = Game(
    id="over-there",
    title="Over There",
    blurb="Fight the Great War in twenty games. Wounds tear the cards, and trenches are in ink.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Battle,
    steps=(
        *(opening.RollOff, opening.Initiative, opening.Brief, opening.Deal, opening.NextUnit),
        *(opening.Deploy, opening.Muster, opening.Enlist, opening.OfferStars, opening.Star),
        *(opening.OptionalStar, turn.Proceed, turn.Turn, turn.EndTurn, Discover),
        *(combat.Resolve, combat.TakeGround, combat.Promote, combat.Upgrade),
        *(harm.Volley, harm.Retreat, harm.FallBack, strikes.Strike, strikes.Gas, strikes.Impact),
        *(recruiting.Summon, recruiting.Draw, recruiting.Arrive, recruiting.Post),
        *(powers.Charge, powers.ChargeOn, powers.Scout, powers.Rally, powers.RallyOn),
        *(activating.Dig, activating.Nest, activating.Wire, activating.Arm, activating.Tanks),
        *(aftermath.Ceasefire, aftermath.Benefit, aftermath.Study, aftermath.Raze),
        *(aftermath.Honour, aftermath.NameLeader, aftermath.NameWar),
    ),
    start=opening.start,
    table=WarTable(),
    options=WarOptions,
    legacy=War,
    kinds_of_move=(*turn.VERBS, "pass", "retreat", "upgrade", "star", "benefit"),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=100,
)
