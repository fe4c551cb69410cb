"""El Tiroteo: the bots, and the balance that they show."""

import pytest
from tiroteo_scenes import GAME, Scene

from games.el_tiroteo.bot.timetable import PLANS, Terms, packs, timetable, trimmed
from games.el_tiroteo.rules.components import NEEDS
from games.el_tiroteo.rules.death import Plead
from tabletop import Match, load_game, make_bot
from tabletop.testing import state_of

FRIENDS = ("Lawman Drifter", "Prospector Drifter")


def test_a_full_pack_drops_its_cheapest_but_keeps_wood_to_build_with():
    assert trimmed((1, 3, 3, 0), 5, 0) == (0, 2, 3, 0)
    assert trimmed((1, 3, 3, 0), 5, 3) == (0, 3, 2, 0)


def test_the_timetable_counts_one_turn_for_a_winning_visit():
    turns, index = timetable(Terms(2, 5, NEEDS, True, 4, 4, False)), packs(5)
    assert turns[PLANS.index(3), 11, index[0, 3, 0, 0]] == pytest.approx(1)
    assert turns[PLANS.index(3), 9, index[0, 3, 0, 2]] == pytest.approx(1)
    assert turns[PLANS.index(4), 11, index[0, 3, 0, 0]] > 2


def test_strong_claims_and_builds_in_one_visit_to_win():
    scene = Scene(*FRIENDS).put(0, "f4", wood=3)
    scene.state.players[0].vp, scene.state.train[0] = 11, scene.take("doctor")
    scene.begin()
    for _ in range(3):
        scene.match.play(make_bot("strong").choose(scene.match))
    assert scene.match.scores() == [15, 0]


@pytest.mark.parametrize(("plan", "items"), [("bank", []), ("bank", ["tools-1", "spurs"])])
def test_greedy_cashes_a_full_pack_rather_than_hunt_wood_that_cannot_fit(plan, items):
    scene = Scene("Lawman Rider", "Lawman Hand").put(0, "f4", items, wood=3, horse=2 - len(items))
    scene.state.players[0].plan = scene.take(plan)
    assert make_bot("greedy").choose(scene.begin().match) == "go town"


def test_greedy_loads_metal_once_strangers_are_after_it():
    scene = Scene(*FRIENDS, fame=0).put(0, metal=1)
    scene[0].shots = 0
    assert make_bot("greedy").choose(scene.begin().match) == "load"


@pytest.mark.parametrize(("is_over", "move"), [(False, "bribe"), (True, "sit")])
def test_greedy_goes_to_jail_only_with_no_turn_to_miss(is_over, move):
    scene = Scene(*FRIENDS).put(1, metal=1)
    scene.state.is_last_round = is_over
    assert make_bot("greedy").choose(scene.begin(Plead(1, 0)).match) == move


@pytest.mark.slow
def test_four_players_build_the_town_and_seldom_shoot():
    games = []
    for seed in range(30):
        match, bot = Match(load_game(GAME), 4, seed, physics=False), make_bot("greedy", seed)
        while match.to_move is not None:
            match.play(bot.choose(match))
        games.append(state_of(match))
    assert 3 <= sum(state.shootouts for state in games) / len(games) <= 8
    builders = [{sticker.builder for sticker in state.stickers} for state in games]
    winners = [state.players[state.winners()[0]].name for state in games]
    assert sum(winner in built for winner, built in zip(winners, builders, strict=True)) >= 25
