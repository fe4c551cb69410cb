"""A turn of Gods and Heroes, and the score."""

import pytest
from gods_worlds import Scene, at, label, stock

from games.gods_and_heroes.rules.components import CARDS
from games.gods_and_heroes.rules.state import NOBODY
from games.gods_and_heroes.rules.turn import Dawn
from tabletop.testing import play, refused, state_of

ROAD = {"mountain": "c2", "forest": "c3", "desert": "c4"}
"""From c1: field, mountain, forest, desert, field."""
BANKS = "b1 b2 b3 b4 d1 d2 d3 d4 d5 c6"


def ends(match, card):
    return {move.split()[2] for move in match.legal_moves() if move.startswith(f"move {card}")}


def test_g5_every_line_comes_with_every_ability():
    lines = [(6, 0, 1), (5, 1, 1), (5, 2, 0), (5, 0, 2), (4, 3, 0), (4, 1, 2)]
    abilities = ["Founder", "Forager", "Warlord"]
    assert sorted(CARDS.values()) == sorted((a, line) for a in abilities for line in lines)


def test_check_2_movement_is_paid_on_leaving():
    match = Scene(**ROAD, water=BANKS).hero("theseus", "1c1").hero("romulus", "1c1").match()
    assert ends(match, "theseus") == {"1c2", "1c3"}
    assert ends(match, "romulus") == {"1c2", "1c3", "1c5"}
    refused(match, "move theseus 1c5", "takes 5 movement points, and Theseus has 4")
    refused(match, "move romulus 1c4", "cannot stop")


def test_r3_a_city_wipes_out_its_terrain_and_g8_costs_one_to_leave():
    for cell, reached in (("1c2", {"1c2", "1c3", "1c5"}), ("1c4", {"1c2", "1c3", "1c4"})):
        match = Scene(**ROAD, water=BANKS).city(cell, 0).hero("theseus", "1c1").match()
        assert ends(match, "theseus") == reached


def test_r5_water_takes_a_boat_which_is_kept():
    match = Scene(water="c2 d1").hero("ajax", "1c1").owning(lumber=2).match()
    refused(match, "move ajax 1c2", "needs a boat")
    refused(match, "move ajax 1c3", "bar every way")
    play(match, "stay ajax, boat")
    assert stock(match) == {}
    play(match, "end, take food, end, take lumber")
    assert {"1c2", "1c5"} <= ends(match, "ajax")
    assert "1c6" not in ends(match, "ajax")
    play(match, "move ajax 1c3")
    refused(match, "boat", "has a boat")


def test_g8_rivals_and_foreign_cities_bar_the_way_and_friends_do_not():
    scene = Scene().city("1d1").hero("ajax", "1c1").hero("dido", "1c2").hero("bran", "1c3", 1)
    match = scene.match()
    assert ends(match, "ajax") == {"1c2", "1b1", "1b2", "1b3", "1a1"}
    refused(match, "move ajax 1c3", "rival hero")
    refused(match, "move ajax 1d1", "do not control")


def test_g8_troops_are_shared_freely_in_a_city_up_to_five_each():
    match = Scene().city("1c5", 0, 5).hero("ajax", "1c5", 0, 2).hero("dido", "1c5", 0, 5).match()
    play(match, "move ajax 1c6")
    assert match.legal_moves() == ["lead 2", "lead 3", "lead 4", "lead 5"]
    state = state_of(play(match, "lead 5, rest, move dido 1c4"))
    assert match.legal_moves() == ["lead 2", "lead 3", "lead 4", "lead 5"]
    state = state_of(play(match, "lead 3"))
    assert [state.troops_at(at(cell)) for cell in ("1c4", "1c5", "1c6")] == [3, 4, 5]


def test_g8_a_hero_picks_up_troops_on_its_way_through_a_city():
    match = Scene().city("1c3", 0, 2).hero("ajax", "1c1").match()
    play(match, "move ajax 1c3, onward")
    refused(match, "move ajax 1c6", "Ajax has 2")
    assert state_of(play(match, "move ajax 1c5, lead 2")).hero("ajax").troops == 2
    assert "onward" not in match.legal_moves()


def test_g7_a_hero_moves_once_and_does_one_deed():
    match = Scene().hero("ajax", "1c1").hero("dido", "1c1").match()
    play(match, "move dido 1c3, forage")
    refused(match, "move dido 1c4", "has acted")
    refused(match, "stay dido", "has acted")
    assert "stay ajax" in match.legal_moves()


@pytest.mark.parametrize(
    ("work", "gain"),
    [
        ("quarry", "stone"),
        *((f"mine, roll {face}", "iron") for face in (1, 2, 3)),
        *((f"mine, roll {face}", "silver") for face in (4, 5)),
        ("mine, roll 6", "gold"),
    ],
)
def test_check_3_a_city_gathers_from_the_triangles_beside_it(work, gain):
    scene = Scene(forest="c5", mountain="c6").city("1c5", 0)
    scene.state.capital(0).seat = 1
    match = scene.match(Dawn(0))
    play(match, work)
    assert stock(match) == {"food": 2, gain: 1}
    assert match.legal_moves() == ["swap", "end"]


def test_g7_forest_gives_lumber_and_the_capital_one_more():
    match = Scene(forest="f3", mountain="f5 a2").city("1a1", 0).match(Dawn(0))
    play(match, "quarry all")
    assert match.legal_moves() == ["take food", "take lumber", "take stone"]
    play(match, "take lumber")
    assert stock(match) == {"food": 1, "lumber": 2, "stone": 2}


def test_g9_founding_costs_more_each_time_and_less_for_a_founder():
    scene = Scene().hero("ajax", "1c1").hero("dido", "1c6").hero("cadmus", "1c10")
    match = scene.owning(food=3, lumber=6, stone=6).match()
    state = state_of(play(match, "stay ajax, found 1c1"))
    assert (state.city(at("1c1")).seat, state.city(at("1c1")).letters) == (0, "")
    assert stock(match) == {"food": 2, "lumber": 4, "stone": 4}
    play(match, "stay dido, found 1c5, stay cadmus")
    assert stock(match) == {"food": 1, "lumber": 2, "stone": 2}
    refused(match, "found 1c10", "costs 3 lumber, 3 stone and 1 food")


def test_g4_where_a_city_cannot_be_founded():
    scene = Scene(water="d5").city("1c2").hero("ajax", "1c5").hero("bran", "1c6", 1)
    match = scene.owning(food=1, lumber=2, stone=2).match()
    play(match, "stay ajax")
    assert [move for move in match.legal_moves() if "found" in move] == ["found 1c5"]
    for cell, why in {"1c4": "2 steps", "1d5": "water", "1c6": "rival", "1c7": "edge"}.items():
        refused(match, f"found {cell}", why)


def test_g4_a_hex_takes_six_cities():
    scene = Scene().hero("ajax", "1c5").owning(food=1, lumber=2, stone=2)
    for cell in ("1a1", "1a7", "1c11", "1d1"):
        scene.city(cell)
    assert "found 1c5" in play_to_deed(scene)
    assert "found 1c5" not in play_to_deed(scene.city("1e9"))


def play_to_deed(scene):
    match = scene.match()
    match.play("stay ajax")
    return match.legal_moves()


@pytest.mark.parametrize(("card", "troops"), [("dido", 3), ("ajax", 4)])
def test_g9_recruiting_takes_food_or_food_and_iron(card, troops):
    match = Scene().hero(card, "1f4").owning(food=9, iron=1).match()
    play(match, f"stay {card}, recruit")
    assert match.legal_moves() == [f"troops {n} iron {i}" for n in (1, 2, 3) for i in (0, 1)]
    assert state_of(play(match, "troops 3 iron 1")).troops_at(at("1f4")) == troops
    assert stock(match) == {"food": 4}


def test_g8_recruits_need_room():
    match = Scene().city("1c5", 0, 4).hero("ajax", "1c5", 0, 5).owning(food=9).match()
    state = state_of(play(match, "stay ajax, recruit"))
    assert (state.hero("ajax").troops, state.city(at("1c5")).troops) == (5, 5)
    assert stock(match) == {"food": 7}


@pytest.mark.parametrize(("card", "count"), [("ajax", 1), ("bran", 2)])
@pytest.mark.parametrize(("cell", "kind"), [("1c1", "food"), ("1c2", "stone"), ("1c3", "lumber")])
def test_g9_foraging_matches_the_terrain(card, count, cell, kind):
    match = Scene(**ROAD).hero(card, cell).match()
    play(match, f"stay {card}, forage")
    assert stock(match) == {kind: count}


def test_g9_deeds_have_their_places():
    scene = Scene().hero("ajax", "1c5").hero("dido", "1f4")
    match = scene.owning(food=9, lumber=9, stone=9, gold=1).match()
    play(match, "stay ajax")
    for move, why in {"recruit": "cities", "wonder gold": "cities", "boat": "water"}.items():
        refused(match, move, why)
    play(match, "rest, stay dido")
    refused(match, "forage", "field, a forest or a mountain")


def test_g9_trade_yields_by_diplomacy_and_letters_once_a_turn():
    scene = Scene().city("1c5", 1, 0, "AAAAB").hero("solon", "1c4").hero("ajax", "1c6")
    match = scene.owning(gold=1, stone=1).match()
    play(match, "stay solon, trade 1c5, pay gold")
    refused(match, "take silver", "iron")
    play(match, ", ".join(["take iron"] * 5 + ["take food"]) + ", stay ajax")
    assert (stock(match), stock(match, 1)) == ({"food": 1, "stone": 1, "iron": 5}, {"silver": 1})
    refused(match, "trade 1c5", "this turn")


@pytest.mark.parametrize(
    ("letters", "face"), [("AAB", 4), ("BBA", 6), ("", 5), ("AAAAA", 2), ("AAABBBBC", 5), ("CB", 6)]
)
def test_check_5_letters_help_and_hinder_negotiation(letters, face):
    for roll, holder in ((face - 1, NOBODY), (face, 0)):
        match = Scene().city("1c5", NOBODY, 1, letters).hero("dido", "1c4").match()
        play(match, "stay dido")
        assert f"needs a {face}, {(7 - face) / 6:.0%}" in label(match, "negotiate 1c5")
        city = state_of(play(match, f"negotiate 1c5, roll {roll}")).city(at("1c5"))
        assert (city.seat, city.troops) == (holder, 1)


@pytest.mark.parametrize(("roll", "holder"), [(1, NOBODY), (2, 0)])
def test_g10_gifts_are_paid_beforehand(roll, holder):
    match = Scene().city("1c5").hero("dido", "1c4").owning(silver=2, gold=1).match()
    state = state_of(
        play(match, f"stay dido, negotiate 1c5, gift gold, gift silver, plead, roll {roll}")
    )
    assert (state.city(at("1c5")).seat, stock(match)) == (holder, {"silver": 1})


def test_g10_an_absent_capital_only_trades_and_a_held_city_does_not_negotiate():
    scene = Scene().city("1c5", 1).hero("ajax", "3c5", 0, 3).hero("dido", "1c4")
    match = scene.owning(food=1).match()
    play(match, "stay ajax")
    assert [move for move in match.legal_moves() if "3c6" in move] == ["trade 3c6"]
    refused(match, "attack 3c6", "absent")
    play(match, "rest, stay dido")
    refused(match, "negotiate 1c5", "neutral")
    refused(match, "attack 1c5", "at least one troop")


def test_check_6_loyalty_weakens_an_attack_and_the_defender_wins_ties():
    match = Scene().city("1c5", 1, 2).hero("hector", "1c4", 0, 3, "BB").match()
    play(match, "stay hector")
    assert "3 against 3, 42% to win" in label(match, "attack 1c5")
    won = match.clone()
    state = state_of(play(match, "attack 1c5, roll 4 4"))
    assert (state.hero("hector").troops, state.city(at("1c5")).troops) == (2, 2)
    state = state_of(play(won, "attack 1c5, roll 5 4"))
    assert (state.hero("hector").cell, state.troops_at(at("1c5"))) == (at("1c5"), 3)
    assert won.scores() == [3 + 1 + 1, 3]


def test_g11_a_capital_adds_two_and_only_the_best_hero_and_three_letters_count():
    scene = Scene().hero("dido", "2a3", 0, 5, "BBBBBC").hero("hector", "2a3")
    match = scene.hero("ajax", "2a4", 1, 1).hero("orion", "2a4", 1, 2).match()
    play(match, "stay dido")
    assert f"{5 + 2 - 3} against {3 + 3 + 2}" in label(match, "attack 2a4")


def test_g11_a_beaten_hero_flees_to_its_nearest_city_and_the_victor_stays():
    scene = Scene().city("2f4", 1).hero("ajax", "1c4", 0, 1).hero("dido", "1c5", 1, 2)
    state = state_of(play(scene.match(), "stay ajax, attack 1c5, roll 1 2"))
    assert (state.hero("dido").cell, state.hero("dido").troops) == (at("2f4"), 0)
    assert (state.hero("ajax").cell, state.hero("ajax").troops) == (at("1c4"), 1)


def test_g11_an_attack_from_a_city_draws_on_its_troops():
    match = Scene().city("1c4", 0, 3).hero("ajax", "1c4").hero("dido", "1c5", 1).match()
    play(match, "stay ajax, attack 1c5")
    assert match.legal_moves() == ["lead 1", "lead 2", "lead 3"]
    state = state_of(play(match, "lead 2, roll 1 6"))
    assert (state.hero("ajax").troops, state.city(at("1c4")).troops) == (1, 1)


def test_g13_a_player_with_no_city_plays_on():
    match = Scene().hero("ajax", "2a3", 0, 5).hero("dido", "2a4", 1, 1).match()
    state = state_of(play(match, "stay ajax, attack 2a4, roll 6 1"))
    assert state.hero("dido").cell in state.world.neighbours[at("2a4")]
    play(match, "end, take stone")
    assert (match.to_move, stock(match, 1)) == (1, {"stone": 1})


def test_g13_a_homeless_hero_avoids_water_desert_and_other_heroes():
    scene = Scene(water="f3", desert="e4 e6").hero("ajax", "1f5", 1, 5).hero("hector", "1f5", 1)
    match = scene.hero("dido", "1f4").match(Dawn(1))
    state = state_of(play(match, "take food, stay ajax, attack 1f4, roll 6 1"))
    assert state.hero("dido").cell in (at("1f2"), at("1f6"))


def test_g12_a_conquest_counts_once_for_each_city_and_never_for_a_neutral_one():
    scene = Scene().city("1c5", 1).city("1c1").hero("ajax", "1c4", 0, 5).hero("dido", "1c2", 0, 5)
    scene.state.players[0].conquests = [at("1c5")]
    match = scene.match()
    play(match, "stay ajax, attack 1c5, roll 6 1, stay dido, attack 1c1, roll 6 1")
    assert match.scores() == [3 + 1 + 1 + 1, 3]


def test_check_4_cities_score_by_where_they_stand():
    scene = Scene().city("1a1", 0).city("1c9", 0).city("3a1", 0)
    scene.state.capital(1).seat = 0
    assert scene.state.scores() == [10, 0]


def test_g12_a_tie_goes_to_more_cities_and_is_then_shared():
    assert Scene().city("1a1", 0).city("1c9", 0).city("3a1", 1).state.winners() == [0]
    assert Scene().state.winners() == [0, 1]


def test_g15_the_sixth_block_makes_this_round_the_last():
    scene = Scene().hero("ajax", "1f4").hero("dido", "1f4").hero("bran", "1f4")
    scene.state.wonder = [1] * 4
    match = scene.owning(stone=24, lumber=3, gold=2, silver=2).match()
    play(match, "stay ajax, wonder gold, stay dido, wonder silver")
    assert (stock(match), match.scores()) == ({"stone": 8, "lumber": 1, "gold": 1}, [7, 11])
    play(match, "stay bran")
    assert state_of(match).wonder == [1, 1, 1, 1, 0, 0]
    assert "wonder gold" not in match.legal_moves()
    state = state_of(play(match, "end, take food, end"))
    assert (state.phase, state.round, state.ending()) == ("legends", 1, "the wonder was finished")


@pytest.mark.parametrize("answer", ["accept", "refuse"])
def test_g14_one_swap_a_turn_of_up_to_three_each_way(answer):
    match = Scene().hero("ajax", "1c1").owning(food=4).owning(1, gold=1).match()
    play(match, "swap, give food, give food, give food, ask gold")
    assert match.legal_moves() == ["propose", "cancel"]
    play(match, "propose")
    assert match.to_move == 1
    play(match, answer)
    swapped, kept = ({"food": 1, "gold": 1}, {"food": 3}), ({"food": 4}, {"gold": 1})
    assert (stock(match), stock(match, 1)) == (swapped if answer == "accept" else kept)
    refused(match, "swap", "one swap")
