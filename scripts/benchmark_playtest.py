"""How much of a playtest's CPU time is its own, beside the bots' choices and the rules."""

import sys
import time

from tabletop.bots import play_seated_bot
from tabletop.match.catalog import load_game
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.playtest.plan import Fixture

GAMES = {"stapel": 40, "last-bot-standing": 6, "el-tiroteo": 4, "nations-of-the-world": 2}


def bare(source: str, arguments: dict) -> None:
    referee = Referee.start(agree(load_game(source), **arguments))
    while referee.to_move is not None:
        play_seated_bot(referee)


WAYS = {
    "bare": bare,
    "as a probe's game": lambda *terms: Fixture(*terms, given_up_after=10**5).play(),
    "with every figure": lambda *terms: Fixture(*terms, takes_census=True).play(),
}


def milliseconds(source: str, games: int) -> dict[str, float]:
    """For each way, the mean over the games of the quickest of three tries."""
    bots = ["greedy"] * load_game(source).min_players
    quickest = {way: [float("inf")] * games for way in WAYS}
    for seed in [*range(games)] * 3:
        for way, play in WAYS.items():
            began = time.process_time()
            play(source, {"seed": seed, "physics": False, "bots": bots})
            quickest[way][seed] = min(quickest[way][seed], time.process_time() - began)
    return {way: 1000 * sum(times) / games for way, times in quickest.items()}


if __name__ == "__main__":
    for source in sys.argv[1:] or GAMES:
        times = milliseconds(source, GAMES.get(source, 4))
        parts = (f"{way} {ms:.1f} ms ({ms / times['bare'] - 1:+.0%})" for way, ms in times.items())
        print(f"{source}: {', '.join(parts)}")
