"""Bot playtests of Beaverdam against its balance targets. See games/beaverdam/balance.md.

With no arguments it runs every trial. Name trials to run only those, as in `two house`.
"""

import argparse
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median, stdev

import msgspec

from games.beaverdam.rules.board import BUILDING_AREA
from games.beaverdam.rules.state import Beaverdam
from tabletop import Match, load_game, make_bot
from tabletop.common.errors import IllegalMove
from tabletop.match.public import referee_of
from tabletop.playtest.shares import Share

FIRST_SEED = 3000  # tuning used lower ones
STEERS = "strong:1"
"""Plays the move that `plan_moves` rates best, and simulates none."""


@dataclass(frozen=True)
class Trial:
    bots: tuple[str, ...]
    games: int
    options: dict[str, object] = field(default_factory=dict)


PAIR = (STEERS, STEERS)
TRIALS = {
    "two": Trial(PAIR, 8),
    "three": Trial((STEERS,) * 3, 3),
    "four": Trial((STEERS,) * 4, 4),
    "towns": Trial(PAIR, 4, {"scenario": "towns"}),
    "ramp": Trial(PAIR, 6, {"scenario": "ramp"}),
    "house": Trial(PAIR, 6, {"scenario": "house"}),
    "house-25": Trial(PAIR, 4, {"scenario": "house", "tilt": 25}),
    "catch-all": Trial(PAIR, 4, {"scenario": "catch-all"}),
    "catch-all-25": Trial(PAIR, 4, {"scenario": "catch-all", "tilt": 25}),
    "steering-random": Trial((STEERS, "random"), 4),
    "steering-greedy": Trial((STEERS, "greedy"), 12),
    "strong-greedy": Trial(("strong", "greedy"), 10),
}


class Record(msgspec.Struct):
    """One game. Its lists are in the order of the trial's bots."""

    trial: str
    number: int
    wins: list[float]
    scores: list[int]
    off_the_board: int
    upstream: list[int] = []
    """At the start of each turn."""
    answered: int = 0
    """Pulls after which some marble ran."""
    first_steering: int | None = None
    """The marbles upstream when the first tree was built with on the hillside."""
    steerings: int = 0
    """By the first bot."""
    longest_thought: float = 0
    """In CPU seconds, of the first bot."""


def play(name: str, number: int, first_seed: int) -> Record:
    """Unlike bots play each seed once from each seat."""
    trial, seats = TRIALS[name], len(TRIALS[name].bots)
    seed, shift = divmod(number, seats) if len(set(trial.bots)) > 1 else (number, 0)
    match = Match(load_game("beaverdam"), seats, first_seed + seed, trial.options)
    order = [(place + shift) % seats for place in range(seats)]
    bots = {s: make_bot(bot, seed * 10 + s) for s, bot in zip(order, trial.bots, strict=True)}
    record = Record(name, number, [], [], 0)
    while isinstance(seat := match.to_move, int):
        before: Beaverdam = referee_of(match.clone()).state
        started = time.process_time()
        move = bots[seat].choose(match)
        if seat == order[0]:
            record.longest_thought = max(record.longest_thought, time.process_time() - started)
        try:
            match.play(move)
        except IllegalMove:
            continue
        _note(record, move, before, referee_of(match).state, seat == order[0])
    winners, scores, is_team = match.winners(), match.scores(), before.is_team_game
    record.wins = [(seat in winners) / (1 if is_team else max(1, len(winners))) for seat in order]
    record.scores = [scores[seat] for seat in order]
    record.off_the_board = len(referee_of(match).state.lost)
    return record


def _note(record: Record, move: str, before: Beaverdam, after: Beaverdam, is_first: bool) -> None:
    if move.startswith("pull"):
        record.upstream.append(before.upstream)
        drops = (y - after.water.get(n, (0, 0))[1] for n, (_, y) in before.water.items())
        record.answered += any(drop > 25 for drop in drops)
        return
    [pose] = [after.trees[n].pose for n, tree in enumerate(before.trees) if tree.use == "pulled"]
    if pose and pose.position[1] > BUILDING_AREA:
        record.steerings += is_first
        if record.first_steering is None:
            record.first_steering = before.upstream


def _mean(values: Sequence[float]) -> str:
    """The marbles of one game share its dams, so the game is the unit and not the marble."""
    reach = 1.96 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return f"{fmean(values):.0f} \u00b1 {reach:.0f}"


def report(records: Sequence[Record]) -> Iterator[str]:
    wins = zip(*(record.wins for record in records), strict=True)
    yield "wins " + ", ".join(str(Share.of(column)) for column in wins)
    scores = zip(*(record.scores for record in records), strict=True)
    yield "scores " + ", ".join(map(_mean, scores))
    yield f"marbles off the board {_mean([record.off_the_board for record in records])}"
    turns = [upstream for record in records for upstream in record.upstream]
    dregs = sum(upstream <= 10 for upstream in turns)
    low = sum(upstream <= 20 for upstream in turns)
    yield f"{len(turns)} turns, {dregs} with a tenth of the water or less left, {low} with a fifth"
    yield f"{sum(record.answered for record in records)} pulls let water run"
    if firsts := [r.first_steering for r in records if r.first_steering is not None]:
        yield f"steering in {len(firsts)} games, first with a median of {median(firsts):g} upstream"
    steerings, thought = (
        fmean(r.steerings for r in records),
        max(r.longest_thought for r in records),
    )
    yield f"the first bot steers {steerings:.1f} times a game, and thinks up to {thought:.1f} CPU-s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(TRIALS))
    parser.add_argument("--games", type=int, help="instead of each trial's own number")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first game")
    parser.add_argument("--keep", type=Path, help="a file of games, which are not played again")
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)!r}; choose from {', '.join(TRIALS)}")
    lines = arguments.keep.read_bytes() if arguments.keep and arguments.keep.exists() else b""
    kept = {(r.trial, r.number): r for r in msgspec.json.Decoder(Record).decode_lines(lines)}
    for name in arguments.trials or TRIALS:
        games, started = max(1, arguments.games or TRIALS[name].games), time.process_time()
        for number in (n for n in range(games) if (name, n) not in kept):
            kept[name, number] = play(name, number, arguments.seed)
            if arguments.keep:
                with arguments.keep.open("ab") as file:
                    file.write(msgspec.json.encode(kept[name, number]) + b"\n")
        print(f"{name}: {games} games, {time.process_time() - started:.0f} CPU-s")
        print(*(f"  {line}" for line in report([kept[name, n] for n in range(games)])), sep="\n")


if __name__ == "__main__":
    main()
