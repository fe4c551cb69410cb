"""Records a seeded playthrough of a game, so that a change of its rules shows as a readable diff.

python tests/playthroughs.py GAME...   # only after changing the rules on purpose
"""

import sys
import zlib
from pathlib import Path
from random import Random

from tabletop import load_game
from tabletop.match.flow import advance
from tabletop.match.positions import freeze
from tabletop.match.terms import agree
from tabletop.rules import Chance
from tabletop.rules.telling import in_words

FOLDER = Path(__file__).with_name("playthroughs")
MOST_MOVES = 1500
MOST_ON_A_STILL_TABLE = 80
SHARE_AT_RANDOM = 0.3
LEGEND = """\
# Each line: who moved, the move, its button, how many moves were on offer, and a digest of those
# moves and of the position that followed. Indented lines are what everyone was told.
"""


class StillTable:
    """Stands in for physics, which differs between machines: every piece stays as it is laid."""

    at_rest = True

    def __init__(self, game):
        self.game, self.told, self.bodies, self.struck = game, [], {}, {}

    def settle(self, state, step=None):
        if step is None:
            return ()
        self.poses = {piece.id: piece.pose for piece in self.game.table.lay_out(state)}
        return step.read(state, self)

    def glide(self, state, seconds):
        pass

    def pose(self, piece):
        return self.poses[piece]

    def track(self, piece):
        return [self.poses[piece]] * 2

    def speed(self, piece):
        return 0.0

    def touched(self, piece):
        return frozenset()

    shift = offset = overlap = speed
    supports = touched


def choose(game, state, question, moves, rng):
    """Mostly as the game rates them, so that it gets somewhere."""
    if isinstance(question, Chance):
        return rng.choices(moves, list(question.weights(state).values()))[0]
    if not game.rate_moves or len(moves) == 1 or rng.random() < SHARE_AT_RANDOM:
        return rng.choice(moves)
    worths = list(game.rate_moves(state, question, moves))
    return moves[worths.index(max(worths))]


def playthrough(game, script=None):
    """By the rules alone. With a script, its moves are played and none is chosen."""
    terms = agree(game, min(game.min_players + 1, game.max_players), 1, None)
    state, steps = game.start(terms.setup())
    table = StillTable(game) if game.needs_physics else None
    steps, _, _ = advance(state, tuple(steps), table)
    rng, lines = Random(1), []
    most = MOST_ON_A_STILL_TABLE if table else MOST_MOVES
    for number in range(most if script is None else len(script)):
        if not steps:
            break
        question, is_draw = steps[0], isinstance(steps[0], Chance)
        offered = question.weights(state) if is_draw else question.moves(state)
        moves = list(offered) or [question.last_resort]
        move = script[number] if script else choose(game, state, question, moves, rng)
        if move not in moves:
            return [*lines, f"{move} is not among {moves}"]
        who = "chance" if is_draw else terms.names[question.seat]
        label = "" if is_draw else question.label(state, move)
        steps, _, news = advance(state, (*question.play(state, move), *steps[1:]), table)
        digest = zlib.crc32(freeze([moves, state, steps]))
        lines.append(f"{who} | {move} | {label} | {len(moves)} | {digest:08x}")
        lines += [f"    {in_words(told, terms.names)}" for told in news]
    ending = "Unfinished" if steps else f"Ending: {state.ending()}. Winners: {state.winners()}"
    return [*LEGEND.splitlines(), *lines, f"{ending}. Scores: {state.scores()}"]


if __name__ == "__main__":
    for game in map(load_game, sys.argv[1:]):
        (FOLDER / f"{game.id}.txt").write_text("\n".join(playthrough(game)) + "\n", "utf-8")
