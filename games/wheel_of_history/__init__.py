"""Wheel of History: a legacy card game in which the players write the cards."""

from pathlib import Path

from tabletop.rules import Game

from . import building, buying, draft, drawing, echoes, rules, trade, war
from .bot import evaluate, rate_moves
from .palette import SEATS
from .state import History, Wheel
from .table import WheelTable

GAME = Game(
    id="wheel-of-history",
    title="Wheel of History",
    blurb="Found provinces, write their cards, and leave echoes for the next game to suffer.",
    folder=Path(__file__).parent,
    seats=SEATS,
    min_players=2,
    state=Wheel,
    steps=(
        *(rules.First, rules.Round, rules.Builds, rules.Produce, rules.EndRound),
        *(drawing.Draw, drawing.Deal, drawing.Lose),
        *(echoes.TurnEcho, echoes.Obey, echoes.ChooseEffect, echoes.NameEcho),
        *(building.Build, building.ChooseAbility, building.NameProvince),
        *(buying.OpenMarket, buying.Buy, buying.Levy, buying.Upkeep),
        *(war.Attack, war.Muster, war.Commit, war.Reveal, war.Defeat, war.Strike, war.EndWar),
        *(trade.ChoosePartner, trade.MakeOffer, trade.Reply, trade.HandOver, trade.Exchange),
        *(draft.EndPlay, draft.NextKeeper, draft.Keep, draft.SpreadOut, draft.NextPick),
        *(draft.Draft, draft.Conclude, draft.Fill),
    ),
    start=rules.start,
    table=WheelTable(),
    options=rules.WheelOptions,
    legacy=History,
    kinds_of_move=(
        *("found", "play", "upgrade", "pass", "use", "attack", "strike", "propose", "accept"),
        *("refuse", "pay", "drop"),
    ),
    rate_moves=rate_moves,
    evaluate=evaluate,
    simulations=200,
)
