"""Bot playtests of Beaverdam against its balance targets. See games/beaverdam/balance.md.

With no arguments it runs every trial. Name trials to run only those, as in `two house`.
"""

import argparse
import math
import time
from dataclasses import dataclass, field
from statistics import fmean, stdev

from games.beaverdam.rules.state import Beaverdam
from tabletop import Match, load_game, make_bot
from tabletop.match.public import referee_of
from tabletop.playtest.shares import Share

FIRST_SEED = 2000  # tuning used lower ones


@dataclass(frozen=True)
class Trial:
    bots: tuple[str, ...]
    games: int
    options: dict[str, object] = field(default_factory=dict)


PAIR = ("greedy", "greedy")
TRIALS = {
    "two": Trial(PAIR, 70),
    "three": Trial(("greedy",) * 3, 36),
    "four": Trial(("greedy",) * 4, 36),
    "greedy-random": Trial(("greedy", "random"), 20),
    "house": Trial(PAIR, 36, {"scenario": "house"}),
    "house-25": Trial(PAIR, 20, {"scenario": "house", "tilt": 25}),
    "catch-all": Trial(PAIR, 36, {"scenario": "catch-all"}),
    "catch-all-25": Trial(PAIR, 20, {"scenario": "catch-all", "tilt": 25}),
    "house-alone": Trial(("greedy",), 20, {"scenario": "house"}),
    "catch-all-alone": Trial(("greedy",), 20, {"scenario": "catch-all"}),
    "strong-random": Trial(("strong", "random"), 6),
    "strong-greedy": Trial(("strong", "greedy"), 6),
}


def play(bots: tuple[str, ...], seed: int, options: dict[str, object]) -> Beaverdam:
    match = Match(load_game("beaverdam"), len(bots), seed, options)
    players = [make_bot(name, seed * 10 + seat) for seat, name in enumerate(bots)]
    while True:
        state = referee_of(match).state
        if match.to_move is None or state.is_failed:
            return state
        match.play(players[match.to_move].choose(match))


def measure(trial: Trial, games: int, marbles: int) -> str:
    wins, losses = [], []
    for number in range(games):
        # Unlike bots change seats from game to game.
        shift = number % len(trial.bots) if len(set(trial.bots)) > 1 else 0
        bots = trial.bots[shift:] + trial.bots[:shift]
        state = play(bots, FIRST_SEED + number, {"marbles": marbles} | trial.options)
        winners = state.winners()
        seats = [(place - shift) % len(bots) for place in range(len(bots))]
        wins.append([1 / len(winners) if seat in winners else 0 for seat in seats])
        losses.append(len(state.lost) / marbles)
    if state.is_team_game:
        return f"won {Share.of([any(shares) for shares in wins])}"
    shares = ", ".join(str(Share.of(column)) for column in zip(*wins, strict=True))
    # The marbles of one game share its dams, so the game is the unit and not the marble.
    reach = 1.96 * stdev(losses) / math.sqrt(games) if games > 1 else 1
    return f"wins {shares}; water lost {fmean(losses):.0%} \u00b1 {reach:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(TRIALS))
    parser.add_argument("--games", type=int, help="instead of each trial's own number")
    parser.add_argument("--marbles", type=int, default=40)
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)!r}; choose from {', '.join(TRIALS)}")
    for name in arguments.trials or TRIALS:
        games, started = max(1, arguments.games or TRIALS[name].games), time.process_time()
        figures = measure(TRIALS[name], games, arguments.marbles)
        seconds = time.process_time() - started
        print(f"{name}: {figures} [{games} games, {seconds:.0f} CPU-s]", flush=True)


if __name__ == "__main__":
    main()
