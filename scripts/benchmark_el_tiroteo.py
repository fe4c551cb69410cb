"""What building is worth in Shootout in El Tiroteo: one trader against `greedy` bots.

python scripts/benchmark_el_tiroteo.py PLAYERS GAMES [FIRST_SEED [OPTION=VALUE ...]]

A policy only filters moves, so under `never build` a bot still hoards wood and rides to town for
cards. The trader is `greedy` in the belief that building does not pay, so it wastes nothing.
"""

import dataclasses
import sys
from statistics import fmean

from msgspec import structs

from tabletop import Match, load_game, make_bot
from tabletop.playtest.shares import Share
from tabletop.testing import state_of


def with_trader(game, seat):
    def rate_moves(state, ask, moves):
        if ask.seat == seat:
            state = structs.replace(state, rules=structs.replace(state.rules, vp_per_building=1))
        return game.rate_moves(state, ask, moves)

    return dataclasses.replace(game, rate_moves=rate_moves)


def play(players, seed, options):
    """The trader's share of the win, and the game's tallies."""
    seat = seed % players
    game = with_trader(load_game("el-tiroteo"), seat)
    match, bot = (
        Match(game, players, seed, options=options, physics=False),
        make_bot("greedy", seed),
    )
    while match.to_move is not None:
        match.play(bot.choose(match))
    winners = match.winners()
    return {"trader": (seat in winners) / len(winners), **state_of(match).tallies()}


def main(players, games, first=0, *options):
    chosen = dict(option.split("=") for option in options)
    results = [play(int(players), int(first) + n, chosen) for n in range(int(games))]
    print("trader wins:", Share.of([result["trader"] for result in results]))
    for name in ("rounds", "shootouts", "buildings standing"):
        print(f"{name}: {fmean(result[name] for result in results):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
