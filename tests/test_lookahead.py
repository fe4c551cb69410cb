"""The strong bot in a game where luck is a hundred times the worth of a move."""

import dataclasses
from pathlib import Path

import pytest

from tabletop import Match, make_bot
from tabletop.rules import Ask, Chance, Game, Seat, State, Table

GAINS = {"idle": 0, "work": 1, "sulk": -1}
ROUNDS = 4


class Harvest(State):
    grain: int = 0
    round: int = 0

    def scores(self):
        return [self.grain]


class Tend(Ask[Harvest], frozen=True):
    def moves(self, state):
        return list(GAINS)

    def play(self, state, move):
        state.grain += GAINS[move]
        return [Weather()]


class Weather(Chance[Harvest], frozen=True):
    def weights(self, state):
        return {f"rain {n}": 1 for n in range(100)}

    def play(self, state, move):
        state.grain += int(move.split()[1])
        state.round += 1
        return [Tend(0)] if state.round < ROUNDS else []


class Bare(Table[Harvest]):
    def lay_out(self, state):
        return []


HARVEST = Game(
    id="harvest",
    title="Harvest",
    blurb="",
    folder=Path(__file__),  # so that no other test's steps are taken for its own
    seats=(Seat("Farmer", "#884400", "circle"),),
    min_players=1,
    state=Harvest,
    start=lambda setup: (Harvest(), [Tend(0)]),
    table=Bare(),
    rate_moves=lambda state, ask, moves: [move == "idle" for move in moves],
    evaluate=lambda state, ask: [state.grain / 400],
    lookahead=1,
)


def choices(bot, game=HARVEST, **limits):
    return {make_bot(bot, seed).choose(Match(game, physics=False), **limits) for seed in range(20)}


def test_the_same_luck_shows_a_small_gain_in_a_few_simulations():
    assert choices("greedy") == {"idle"}
    assert choices("strong:6") == {"work"}
    assert len(choices("strong:6", dataclasses.replace(HARVEST, lookahead=0))) > 1


def test_it_keeps_to_the_rating_when_no_move_does_better():
    blind = dataclasses.replace(HARVEST, evaluate=lambda state, ask: [0.5])
    assert choices("strong:6", blind) == {"idle"}


def test_a_clock_leaves_it_one_round_of_simulations():
    assert choices("strong:999999999", seconds=0) == {"work"}


def test_it_needs_a_rating_and_an_evaluation():
    with pytest.raises(ValueError, match="lookahead needs both"):
        dataclasses.replace(HARVEST, evaluate=None)


@pytest.mark.parametrize("lookahead", [0, 1])
def test_strong_alone_keeps_to_the_moves_that_the_game_plans(lookahead):
    def choices(planned, name):
        def plan(state, ask, moves):
            return [0 if move in planned else float("-inf") for move in moves]

        game = dataclasses.replace(HARVEST, plan_moves=plan, lookahead=lookahead, simulations=80)
        return {make_bot(name, seed).choose(Match(game, physics=False)) for seed in range(8)}

    assert choices(["sulk"], "strong") == {"sulk"}
    assert choices(["sulk", "idle"], "strong") <= {"sulk", "idle"}
    assert choices(["sulk"], "medium") != {"sulk"}
