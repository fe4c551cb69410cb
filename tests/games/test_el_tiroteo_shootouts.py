"""El Tiroteo: challenges, dice, deaths and the law."""

import itertools

import pytest
from tiroteo_scenes import CARD, Scene

from games.el_tiroteo.rules.board import TOWN
from games.el_tiroteo.rules.legacy import Poster
from games.el_tiroteo.rules.odds import hit_chances
from games.el_tiroteo.rules.turn import BeginTurn

NEW = f"draw {CARD['Caballero Hand']}"


def desert(*callings, at=("g3", "g3")):
    """Where there is nothing to harvest."""
    scene = Scene(*callings)
    for seat, cell in enumerate(at):
        scene.put(seat, cell)
    return scene


def test_check_5_a_rifle_outranges_a_revolver():
    scene = desert("Lawman Hunter", "Outlaw Rider", at=("g3", "f5")).begin()
    scene.play("go g3, challenge {1}, roll 5 2, reroll 2, roll 6")
    assert (scene.match.scores(), scene[0].shots) == ([1, 0], 3)
    assert (scene[1].hits, scene[1].shots, scene[0].hits) == (2, 6, 0)


def test_check_5_only_enemies_are_challenged():
    assert desert("Lawman Hunter", "Prospector Rider").begin().play("go g3").asks("Ride", 1)


@pytest.mark.parametrize(
    ("cell", "change", "cause"),
    [
        ("a4", lambda scene: None, "range of 2"),
        ("town", lambda scene: None, "edge of town"),
        ("e4", lambda scene: setattr(scene[1], "jail", 1), "jail"),
        ("e4", lambda scene: setattr(scene[1], "cell", None), "not come to town"),
    ],
)
def test_who_cannot_be_challenged(cell, change, cause):
    scene = desert("Lawman Hunter", "Outlaw Rider", "Outlaw Hand", at=("e4", cell, "f4"))
    change(scene)
    scene.begin().play("go e4").refuses("challenge {1}", cause)


def test_nobody_shoots_unloaded_or_at_a_fiesta():
    scene = desert("Lawman Hunter", "Outlaw Rider")
    scene[0].shots = 0
    assert scene.begin().play("go g3").asks("Ambush", 1)
    scene = desert("Lawman Hunter", "Outlaw Rider")
    scene.state.events = ["fiesta"]
    assert scene.begin().play("go g3").asks("Ride", 1)


def test_players_may_challenge_clockwise_and_then_a_stranger_must():
    scene = Scene("Outlaw Hand", "Lawman Hand", "Apache Hand", strangers=["Outlaw Rider"], fame=0)
    scene.begin(BeginTurn(1)).play("go town, hold")
    assert scene.asks("Ambush", 2)
    assert scene.play("hold").asks("Ambush", 0)
    assert scene.play("hold").state.duel == [3, 1]


def test_a_stranger_re_rolls_misses_and_scores_for_nobody():
    scene = Scene("Lawman Hand", "Lawman Rider", strangers=["Outlaw Hunter"], fame=0)
    scene.put(0, wood=2, metal=1).begin().play("go town, hold, roll 6 1, roll 5, roll 5 1 1 1")
    assert (scene[0].hits, scene[2].hits, scene.match.scores()) == (2, 1, [0, 0])
    assert (scene[0].goods, scene[2].goods) == ([0, 1, 0, 0], [0, 0, 0, 0])
    assert scene.asks("Ride", 1)


def test_one_shootout_a_turn_and_one_a_pair_in_a_round():
    scene = desert("Lawman Hand", "Outlaw Hand", "Outlaw Rider", at=["g3"] * 3).begin()
    assert scene.play("go g3, challenge {1}, roll 5 1 1 1, roll 6 1 1 1").asks("Ride", 1)
    assert (scene.match.scores(), scene[0].shots, scene[1].shots) == ([0, 0, 0], 1, 1)
    assert scene.play("go g3").asks("Ride", 2)


@pytest.mark.parametrize(("reply", "question"), [("5 1 1 1", "Harvest"), ("5 5 1 1", "Ride")])
def test_a_mover_who_loses_forfeits_the_turn(reply, question):
    scene = desert("Lawman Hand", "Outlaw Hand", at=("f4", "f4")).begin()
    scene.play(f"go f4, hold, challenge {{0}}, roll {reply}, roll 5 1 1 1")
    assert scene.asks(question)


def test_a_challenge_takes_the_place_of_the_harvest_even_if_it_is_won():
    scene = desert("Lawman Hand", "Outlaw Hand", at=("f4", "f4")).begin()
    assert scene.play("go f4, challenge {1}, roll 5 1 1 1, roll 1 1 1 1").asks("Ride", 1)


@pytest.mark.parametrize(("vp", "posters", "duel"), [(9, 0, []), (10, 0, [2, 0]), (0, 1, [2, 0])])
def test_a_stranger_challenges_only_the_famous_and_the_wanted(vp, posters, duel):
    scene = Scene("Outlaw Hand", "Outlaw Rider", strangers=["Lawman Hand"])
    scene.state.players[0].vp, scene.state.posters = (
        vp,
        [Poster(scene.cards[0], "Ann", 1)] * posters,
    )
    assert scene.begin().play("go town, hold").state.duel == duel


def test_on_sight_nobody_holds_fire_and_only_losing_ends_the_turn():
    scene = Scene("Lawman Hand", "Outlaw Hand", shoot_on_sight=True).put(1, "f4").begin()
    scene.play("go f4").refuses("hold", "on sight")
    assert scene.play("challenge {1}, roll 5 1 1 1, roll 1 1 1 1").asks("Harvest")
    scene = Scene("Lawman Hand", "Outlaw Hunter", shoot_on_sight=True).put(1, "g4").begin()
    assert scene.play("go f4").state.duel == [1, 0]


def test_marksmanship_limits_the_one_re_roll_and_the_challenger_goes_first():
    scene = desert("Lawman Drifter", "Outlaw Hunter").begin()
    scene.play("go g3, challenge {1}, roll 6 3 1").refuses("reroll 1 3", "up to 1")
    assert scene.legal == ["reroll 1", "reroll 6", "keep"]
    scene.refuses("reroll 2", "your dice").play("reroll 3, roll 2, roll 4 4")
    assert scene.asks("Reroll", 1)
    assert scene.play("reroll 4 4, roll 6 6").match.scores() == [0, 1]


def test_dynamite_adds_two_dice_and_eight_dice_are_enough():
    scene = desert("Lawman Hand", "Outlaw Hand").put(0, items=["dynamite-1", "dynamite-2"]).begin()
    scene.play("go g3, challenge {1}, use dynamite, use dynamite, roll 5 5 1 1 1 1 1 1")
    scene.play("roll 5 1 1 1")
    assert (scene.state.torn, scene.match.scores()) == (["dynamite-1", "dynamite-2"], [1, 0])
    assert [len(tray.faces) for tray in scene.state.trays] == [0, 4]


def test_an_apache_may_slip_away_but_not_in_town():
    scene = desert("Lawman Hand", "Apache Hand").begin().play("go g3, challenge {1}, slip")
    assert (scene[0].shots, scene.asks("Ride", 1)) == (2, True)
    assert Scene("Lawman Hand", "Apache Hand").begin().play("go town, challenge {1}").asks("Fire")


def test_an_outlaw_chooses_two_resources_from_a_beaten_player():
    scene = desert("Outlaw Hand", "Lawman Hand").put(1, water=1, wood=1, metal=1).begin()
    scene.play("go g3, challenge {1}, roll 5 1 1 1, roll 1 1 1 1, rob water, rob metal")
    assert (scene[0].goods, scene[1].goods) == ([1, 0, 0, 1], [0, 1, 0, 0])


def test_the_dead_keep_points_and_plans_and_start_again_in_town():
    scene = desert("Lawman Hand", "Apache Hand").put(1, items=["mule-1"], metal=3)
    scene.state.players[1].vp, scene.state.players[1].plan = 5, scene.take("bank")
    scene.begin(BeginTurn(0)).play("go g3, challenge {1}, stand, roll 5 5 6 6, roll 1 1 1 1")
    scene.play(f"draw hotel, {NEW}")
    assert (scene.match.scores(), scene.state.players[1].plan) == ([2, 5], "bank")
    assert (scene.state.under, scene.state.torn) == (["mule-1", "hotel"], [scene.cards[1]])
    assert (scene[1].cell, scene[1].goods, scene[1].hits, scene[1].shots) == (None, [0] * 4, 0, 2)
    assert scene.begin(BeginTurn(1))[1].cell == TOWN


def test_hits_land_together_and_an_empty_deck_makes_new_characters():
    scene = desert("Lawman Hand", "Outlaw Hand")
    scene.state.deck = [card for card in scene.state.deck if card not in scene.state.cast]
    scene.begin().play("go g3, challenge {1}, roll 5 5 5 5, roll 6 6 6 6")
    assert (scene.match.scores(), len(scene.state.graves)) == ([1, 1], 2)
    assert len({scene[0].card, scene[1].card} - set(CARD.values())) == 2


def killing(*turns, is_wanted=False, **goods):
    scene = desert("Caballero Hand", "Prospector Hand", "Lawman Rider", "Lawman Hand")
    scene.state.posters = [Poster(scene.cards[1], "Ann", 1)] * is_wanted
    scene.put(0, **goods).begin(BeginTurn(0), *map(BeginTurn, turns))
    shots = "go g3, challenge {1}, roll 5 5 5 5, roll 1 1 1 1"
    return scene.play(f"{shots}, draw {CARD['Lawman Hunter']}")


def test_the_first_lawman_on_the_map_may_arrest():
    assert killing().asks("Arrest", 2)
    assert killing(3).play("pass").asks("Ride", 3)


def test_a_bribe_goes_to_the_lawman():
    scene = killing(wood=1, horse=2).play("arrest, bribe, pay horse, pay wood")
    assert (scene[0].goods, scene[2].goods, scene[0].jail) == ([0, 0, 1, 0], [0, 1, 1, 0], 0)


def test_jail_costs_two_turns():
    scene = killing(0, 2, 0, 2, 0, horse=1).play("arrest")
    assert (scene.asks("Ride", 2), scene[0].jail, scene[0].cell) == (True, 1, TOWN)
    assert scene.play("go g3").asks("Ride", 2)
    assert scene.play("go g3").asks("Ride", 0)


def test_check_6_a_wanted_kill_is_four_points_and_no_arrest():
    scene = killing(3, is_wanted=True)
    assert (scene.match.scores()[0], scene.state.posters, scene.asks("Ride", 3)) == (4, [], True)


@pytest.mark.parametrize(("dice", "rerolls"), [(2, 2), (3, 1), (4, 0)])
def test_the_odds_on_the_buttons_are_exact(dice, rerolls):
    counts = [0] * (dice + 1)
    for faces in itertools.product(range(1, 7), repeat=dice + rerolls):
        hits = sum(face >= 5 for face in faces[:dice])
        counts[hits + sum(face >= 5 for face in faces[dice:][: dice - hits])] += 1
    assert hit_chances(dice, rerolls, 5) == pytest.approx([n / sum(counts) for n in counts])
