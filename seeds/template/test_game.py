"""Run with pytest. `tabletop check` tests what all games share; this is for your own rules."""

from pathlib import Path

import pytest

from tabletop import IllegalMove, Match, load_game

GAME = load_game(Path(__file__).parent)


def after(moves):
    match = Match(GAME, players=2, manual_chance=True)
    for move in f"draw fish, draw fish, draw honey, draw apple, {moves}".split(", "):
        match.play(move)
    return match


def test_a_pair_earns_its_bonus():
    assert after("take 1, draw apple, take 3, draw apple, take 2").scores() == [9, 6]


def test_there_is_no_fifth_stall():
    with pytest.raises(IllegalMove, match="R2"):
        after("take 5")
