"""Shootout in El Tiroteo: a legacy Western of harvesting, building and gunplay."""

from pathlib import Path

from tabletop.rules import Game

from . import (
    buildings,
    carrying,
    challenges,
    deaths,
    drawing,
    drought,
    harvest,
    paying,
    rules,
    shootout,
    station,
    town,
    turns,
)
from .bot import evaluate, rate_moves
from .legacy import Frontier
from .palette import SEATS
from .state import HouseRules, Tiroteo
from .table import TiroteoTable

GAME = Game(
    id="el-tiroteo",
    title="Shootout in El Tiroteo",
    blurb="Haul goods to a thirsty town, build it lot by lot, and stay out of Boot Hill.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Tiroteo,
    steps=(
        *(rules.BeginRound, rules.EndRound, carrying.Weigh, carrying.Drop),
        *(drawing.Draw, drawing.TurnUp, drawing.Shelve, drawing.Recruit),
        *(drawing.Arrive, drawing.Happen, drawing.StepDown),
        *(turns.BeginTurn, turns.NameCharacter, turns.Ride, turns.Work, turns.EndTurn),
        *(harvest.Harvest, harvest.Scout, harvest.ScoutAgain, harvest.Gather, harvest.Take),
        *(challenges.Challenge, challenges.Threaten, challenges.Ambush, challenges.SlipAway),
        *(shootout.Aim, shootout.Light, shootout.Fire, shootout.Reroll, shootout.FireAgain),
        *(shootout.Land, shootout.HoldUp, shootout.Rob),
        *(deaths.Bury, deaths.CallTheLaw, deaths.Arrest, deaths.Plead),
        *(town.NextAction, town.Act, paying.Pay, paying.Sell),
        *(station.Receive, station.ReadTheWire, station.Order),
        *(buildings.NameBuilding, buildings.Serve),
        *(drought.Drink, drought.Vote, drought.Count, drought.BreakTie, drought.Perish),
    ),
    start=rules.start,
    table=TiroteoTable(),
    options=HouseRules,
    legacy=Frontier,
    kinds_of_move=(
        *("go", "take", "drop", "load", "use", "challenge", "slip", "reroll", "rob", "arrest"),
        *("bribe", "sit", "sell", "buy", "claim", "deal", "build", "repair", "visit", "expel"),
        *("post", "pardon", "vote"),
    ),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=200,
)
