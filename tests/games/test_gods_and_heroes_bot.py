"""Gods and Heroes: where the bots found cities, and how `strong` marches."""

import runpy
from pathlib import Path

import pytest
from gods_worlds import Scene, at

from games.gods_and_heroes.bot.foresight import Foresight
from games.gods_and_heroes.bot.planning import Valuation
from tabletop import make_bot
from tabletop.testing import play

ABSTAINERS = Path(__file__).parents[2] / "scripts" / "gods_and_heroes_abstainers.py"


def deed_at(cell, *, order=(0, 1), round=1, foundations=0):
    scene = Scene().hero("dido", cell).hero("ajax", "2a4", 1, 3).owning(food=1, lumber=9, stone=9)
    scene.state.order, scene.state.round = list(order), round
    scene.state.players[0].foundations = foundations
    scene.state.city(at("1f4")).troops = 5
    return make_bot("greedy").choose(play(scene.match(), "stay dido")).split()[0]


def test_greedy_founds_near_home_but_not_on_a_rivals_doorstep():
    assert deed_at("1d5") == "found"
    assert deed_at("2b5") == "forage"


def test_greedy_founds_anywhere_once_no_rival_has_a_turn_left():
    assert deed_at("2b5", order=(1, 0), round=10) == "found"
    assert deed_at("2b5", round=10) == "forage"


def test_greedy_founds_no_city_that_costs_more_than_it_brings():
    assert deed_at("1d5", foundations=6) == "forage"


def test_only_strong_reckons_with_water_on_the_way():
    state = Scene(water="c4 c5 c6 c7 c8").hero("ajax", "1c3").state
    hero, goal = state.hero("ajax"), at("1c9")
    assert Valuation(state, 0).way_to(goal, hero)[hero.cell] == 6
    assert Foresight(state, 0).way_to(goal, hero)[hero.cell] > 6
    hero.has_boat = True
    assert Foresight(state, 0).way_to(goal, hero)[hero.cell] == 6


@pytest.mark.slow
def test_a_seat_that_plans_never_to_found_wins_less_than_its_share():
    share_of_win = runpy.run_path(str(ABSTAINERS))["share_of_win"]
    assert sum(share_of_win("found", seed) for seed in range(40)) < 20
