"""Searches for a solution to each of Beaverdam's challenges, and writes it into the file.

A solution that still meets its par is kept. After a change to the rules or to physics, run this to
mend the others. The search starts from as much of a file's solution as can be played, so that may
be only an opening. A challenge with no par is given one, of nine tenths of the best play found.
"""

import argparse
import json
import math
import re
import sys
import textwrap
from contextlib import suppress
from random import Random

from tabletop import Match, load_game
from tabletop.common.errors import CheckFailed, IllegalMove
from tabletop.match.challenges import Challenge, challenges_of, meets_its_par
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee

PAR_SHARE = 0.9
_WHIMS = 0.2  # the share of moves that are any of the best few, rather than the best
_FEW = 5


def play_on(match: Match, rng: Random, whims: float) -> None:
    """With any whims, the first move is one."""
    referee, chance = referee_of(match), math.ceil(whims)
    while match.to_move is not None:
        moves = match.legal_moves()
        worths = match.game.plan_moves(referee.state, referee.question, moves)
        ranked = [move for _, move in sorted(zip(worths, moves, strict=True), reverse=True)]
        with suppress(IllegalMove):
            match.play(rng.choice(ranked[:_FEW]) if rng.random() < chance else ranked[0])
        chance = whims


def search(challenge: Challenge, tries: int) -> Match:
    """Goes back to some point of the best game so far, and plays on differently."""
    rng, par = Random(0), challenge.terms.par
    best = match_of(Referee.start(challenge.terms))
    with suppress(IllegalMove):
        for move in challenge.solution:
            best.play(move)
    play_on(best, rng, 0)
    state = referee_of(best).state
    perfect = 0 if state.options.scenario == "towns" else state.marbles
    for _ in range(tries - 1):
        if best.scores()[0] >= (perfect if par is None else par):
            break
        match = match_of(referee_of(best).at(int(rng.random() ** 2 * len(best.history))))
        play_on(match, rng, _WHIMS)
        best = max(best, match, key=Match.scores)
    return best


def par_for(best: Match) -> int:
    state, [score] = referee_of(best).state, best.scores()
    if state.options.scenario == "catch-all":
        return score
    spared = state.marbles * (state.options.scenario == "towns")
    return math.floor(PAR_SHARE * (score + spared)) - spared


def write(challenge: Challenge, par: int, moves: list[str]) -> None:
    listed = textwrap.fill(" ".join(json.dumps(m).replace(" ", "_") + "," for m in moves), 96)
    solution = f"solution = [\n{textwrap.indent(listed.replace('_', ' '), '  ')}\n]\n"
    text = challenge.path.read_text("utf-8")
    head, tables = re.sub(r"(?ms)^par = .*?\n|^solution = \[.*?\]\n", "", text).split("\n\n", 1)
    challenge.path.write_text(f"{head}\npar = {par}\n{solution}\n{tables}", "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHALLENGE", help="the start of a file's name")
    parser.add_argument("--tries", type=int, default=30, help="games for each, at most")
    arguments, status = parser.parse_args(), 0
    for challenge in challenges_of(load_game("beaverdam")):
        if not challenge.id.startswith(tuple(arguments.names) or ""):
            continue
        with suppress(CheckFailed, IllegalMove):
            meets_its_par(challenge)
            print(f"{challenge.id}: its solution holds", flush=True)
            continue
        best = search(challenge, arguments.tries)
        par = par_for(best) if challenge.terms.par is None else challenge.terms.par
        if is_met := best.scores()[0] >= par:
            write(challenge, par, best.history)
        status |= not is_met
        found = f"scored {best.scores()[0]} with {referee_of(best).state.marbles} marbles"
        print(f"{challenge.id}: {found}, and par is {par}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
