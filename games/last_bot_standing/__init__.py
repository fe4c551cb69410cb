"""Last 'Bot Standing: a legacy game of home-built robots in an arena that keeps its scars."""

from pathlib import Path

from tabletop.rules import Game

from . import actions, attacks, damage, moving, opening, rebuilding, turns, workshop
from .bot import evaluate, rate_moves
from .palette import SEATS
from .state import Bout, League
from .table import BoutTable

GAME = Game(
    id="last-bot-standing",
    title="Last 'Bot Standing",
    blurb="Build a robot from parts, shoot your rivals' off, and spend the purse on a better one.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=3,
    state=Bout,
    steps=(
        *(rebuilding.NextAddition, rebuilding.Rebuild),
        *(workshop.OpenWorkshop, workshop.Workshop, workshop.Unveil),
        *(opening.NameRobot, opening.RollForSpot, opening.LineUp, opening.Face),
        *(turns.NextTurn, turns.Resume, turns.Turn, turns.EndTurn),
        *(moving.RollOrders, moving.LineUpOrders, moving.NextOrder, moving.Stumble),
        *(moving.Spring, moving.NextSkid, moving.Skid, moving.Blast, moving.Recover),
        *(attacks.Linger, attacks.SideEffect, damage.Hit, damage.Locate, damage.PickPart),
        *(actions.Dig, actions.Salvage, actions.Jettison),
    ),
    start=rebuilding.start,
    table=BoutTable(),
    options=rebuilding.BoutOptions,
    legacy=League,
    kinds_of_move=(
        *("add", "design", "buy", "sell", "repair", "scrap", "power", "go", "turn", "move"),
        *("attack", "lay", "raid", "lift", "cut", "build", "take", "jettison"),
    ),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=150,
)
