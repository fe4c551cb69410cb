"""Turns, combat, leaders and techs."""

from itertools import product

import pytest
from over_there_positions import at, battle, card_at, dice_due, ends, given, spaces, stuck

from games.over_there.rules.harm import results
from games.over_there.rules.objectives import OBJECTIVES
from games.over_there.rules.options import USUAL
from tabletop.testing import play, refused, state_of

FAR = "riflemen g11"
DEADLY = {"deadly": True}


def test_a_unit_moves_in_steps_through_friends_but_not_enemies():
    match = battle("riflemen a1, guns b1", "riflemen a2")
    assert ends(match, "move a1") == {"c1", "b2"}
    assert ends(match, "move b1") == {"c1", "b2"}
    refused(match, "move a1 b1", "share")
    refused(match, "move a1 a3", "barred")
    refused(match, "move b1 c2", "diagonals")
    refused(match, "move a2 a3", "no unit")


def test_check_5_scoring_and_two_different_actions():
    match = battle("riflemen c5, riflemen d5, cavalry b10, guns d1", FAR, stars="c5 d5 e5")
    refused(play(match, "move d1 e1"), "move e1 d1", "differ")
    match.undo()
    assert play(match, "pass").scores() == [4, 0]
    assert play(battle("guns d1", FAR, options={"home_glory": 1}), "pass").scores() == [1, 0]


def test_check_5_a_threatened_city_forces_a_recruit():
    match = battle("riflemen g5", "cavalry b3, cavalry f3")
    refused(match, "pass", "R10")
    assert play(match, "move g5 g6").legal_moves() == ["recruit"]
    assert ends(play(match, "recruit, draw 1"), "place") == {"b2", "f2"}
    refused(match, "place 1 a1", "needed")
    assert (play(match, "place 1 f2").to_move, spaces(match, 0)) == (1, ["g6", "f2"])


def test_a_recruit_comes_face_down_to_a_city_or_the_back_row():
    match = play(battle("riflemen a1", FAR), "recruit, draw 2")
    assert ends(match, "place 2") == {"b1", "c1", "d1", "e1", "f1", "g1", "b2", "f2"}
    assert not state_of(play(match, "place 2 b2")).units[-1].is_revealed


def test_the_free_attack_leaves_an_action_for_another_unit_only():
    match = play(battle("riflemen d4, guns e4", "riflemen d6"), "move d4 d5")
    play(match, "attack d5 d6, roll 1 1, roll 1 1")
    refused(match, "attack d5 d6", "G5")
    assert "attack e4 d6" in match.legal_moves()
    match = play(battle("riflemen d5", "riflemen d6"), "attack d5 d6, roll 1 1, roll 1 1")
    refused(match, "move d5 d4", "G5")


def test_the_free_attack_follows_a_second_action_and_lapses_after_a_first():
    match = play(battle("riflemen d4", "riflemen d6"), "research, tech recon, move d4 d5")
    assert match.legal_moves() == ["attack d5 d6", "pass"]
    match = play(battle("riflemen d4", "riflemen d6"), "move d4 d5, research, tech recon")
    assert match.to_move == 1


def test_check_2_on_the_deadly_table_in_a_forest_and_in_the_open():
    rolls = "roll 6 4, roll 2 3"
    forest = battle("riflemen b6", "riflemen b7", options=DEADLY)
    play(forest, f"attack b6 b7, {rolls}, upgrade 0 move")
    assert (card_at(forest, "b7").corners, card_at(forest, "b6").stickers) == (3, ("move",))
    field = play(battle("riflemen d6", "riflemen d7", options=DEADLY), f"attack d6 d7, {rolls}")
    assert (field.to_move, ends(field, "retreat")) == (1, {"c7", "e7", "d8"})
    play(field, "retreat d8, retreat d9, upgrade 0 range")
    assert (spaces(field, 0), card_at(field, "d9").corners) == (["d7"], 3)
    sixes = battle("riflemen b6", "riflemen b7", options=DEADLY)
    play(sixes, "attack b6 b7, roll 6 6, roll 1 1")
    assert "pass" in play(sixes, "upgrade 0 move").legal_moves()


@pytest.mark.parametrize(
    ("options", "trenches", "harms"),
    [
        (None, "", "- - retreat retreat retreat wound"),
        (None, "d7", "- - - - - -"),
        (DEADLY, "", "- - - retreat wound both"),
        (DEADLY, "d7", "- - - - retreat wound"),
    ],
)
def test_each_face_of_the_combat_tables(options, trenches, harms):
    def harm(face):
        match = battle("guns d5", "riflemen d7", options=options, trenches=trenches)
        retreats = bool(ends(play(match, f"attack d5 d7, roll {face}"), "retreat"))
        return ("-", "retreat", "wound", "both")[retreats + 2 * (4 - card_at(match, "d7").corners)]

    assert [harm(face) for face in range(1, 7)] == harms.split()


def test_check_3_only_a_unit_in_range_rolls():
    match = play(battle("guns d4", "riflemen d7"), "attack d4 d7, roll 4, retreat d8")
    assert all(unit.is_revealed for unit in state_of(match).units)
    assert (match.to_move, spaces(match, 0)) == (0, ["d4"])
    refused(battle("guns d4", "riflemen f7"), "attack d4 f7", "range is 4")


def test_check_4_the_fourth_wound_removes_and_pays_its_owner():
    match = battle("gunners d5", "riflemen d7", given(1, glory=26))
    play(match, "attack d5 d7, roll 6 6, upgrade 24 move, pass, pass")
    play(match, "attack d5 d7, roll 6 1, upgrade 24 range, pass, pass")
    assert card_at(match, "d7").corners == 1
    play(match, "attack d5 d7, roll 6 1")
    assert (spaces(match, 1), match.scores(), state_of(match).winner) == ([], [0, 31], 1)
    assert state_of(match).cards(1)[0].corners == 1


@pytest.mark.parametrize(
    ("space", "trenches", "side", "cover"),
    [("d6", "", 0, 0), ("c4", "", 1, 1), ("c4", "c4", 0, 2), ("b2", "b2", 0, 2), ("b2", "", 1, 0)],
)
def test_cover(space, trenches, side, cover):
    def found(options):
        match = battle("guns a1", FAR, trenches=trenches, options=options)
        return state_of(match).cover(side, *at(space))

    assert found(DEADLY) == (cover, 0)
    is_at_home = (space, side) == ("b2", 0)
    assert found(None) == (2 * bool(cover), bool(trenches) + is_at_home)


def test_each_kind_of_cover_prevents_retreats():
    def retreats(space, **ground):
        cover = state_of(battle("guns a1", FAR, **ground)).cover(0, *at(space))
        return sum(results(dice, cover, USUAL)[1] for dice in product(range(1, 7), repeat=2))

    assert [retreats("d6"), retreats("c4"), retreats("d6", trenches="d6")] == [36, 24, 4]


def test_a_trench_stops_one_retreat_and_shelters_only_a_side_that_dug_it():
    match = armed("dig-in", "riflemen d6", "gunners d8, riflemen c6", ["dig-in"])
    play(match, "use dig-in, pass")
    held = play(match.clone(), "attack d8 d6, roll 6 4, upgrade 24 move")
    assert (spaces(held, 0), card_at(held, "d6").corners) == (["d6"], 4)
    play(match, "attack c6 d6, roll 5 5, roll 1 1, retreat e6")
    assert spaces(match, 1) == ["d8", "d6"]
    assert [state_of(match).cover(side, *at("d6")) for side in (0, 1)] == [(2, 1), (0, 0)]
    state = state_of(play(match, "use dig-in, dig d6"))
    assert [state.cover(side, *at("d6")) for side in (0, 1)] == [(2, 1), (2, 1)]


def test_a_trapped_unit_is_wounded_for_each_retreat():
    match = battle("riflemen a10", "riflemen a11, guns b11")
    play(match, "attack a10 a11, roll 4 4, roll 1 1")
    assert (card_at(match, "a11").corners, spaces(match, 0)) == (2, ["a10"])


def test_ground_is_taken_after_a_removal_by_either_side_unless_it_retreats():
    def after(rolls):
        match = play(battle("riflemen d6 1", "riflemen d7 1"), f"attack d6 d7, {rolls}")
        return spaces(match, 0), spaces(match, 1)

    assert after("roll 6 1, roll 1 1") == (["d7"], [])
    assert after("roll 1 1, roll 6 1") == ([], ["d6"])
    assert after("roll 6 1, roll 6 1") == ([], [])
    assert after("roll 4 1, roll 4 1, retreat d8, retreat d5") == (["d5"], ["d8"])


def test_stickers_stop_at_two_of_a_kind_and_at_the_last_slot():
    match = battle("scouts d6", "riflemen d7", stuck("move", "move"))
    play(match, "attack d6 d7, roll 6 1, roll 1 1")
    assert ends(match, "upgrade") == {"range", "combat", "rank"}
    match = battle("guns d5", "riflemen d7", stuck("move", "range"))
    assert "pass" in play(match, "attack d5 d7, roll 6").legal_moves()


def test_over_the_top_moves_neighbours_who_then_cannot_attack():
    match = battle("charge d4, guns d5, guns c4, guns e4, guns d2", "riflemen d8")
    assert {move.split()[1] for move in play(match, "power d4").legal_moves()[:-1]} == {
        *("d5", "c4", "e4")
    }
    play(match, "move d5 d6, move c4 c5")
    refused(match, "attack d6 d8", "G5")
    assert state_of(match).units[0].is_revealed


def test_stiff_upper_lip_lasts_until_the_next_turn():
    match = play(battle("brace d5, riflemen d6", "riflemen d7", stuck("rank")), "power d5, pass")
    assert dice_due(play(match, "attack d7 d6, roll 1 1")) == 4
    assert dice_due(play(match, "roll 1 1 1 1, pass, pass, attack d7 d6, roll 1 1")) == 2


def test_covering_fire_adds_dice_up_to_six():
    assert dice_due(play(battle("cover a1, guns d5", "guns d7"), "power a1, attack d5 d7")) == 2

    def veterans(state):
        stuck("rank", "rank", "rank")(state)
        stuck("combat", "combat", unit=1)(state)

    match = battle("cover a1, gunners d5", "guns d7", veterans)
    assert dice_due(play(match, "power a1, attack d5 d7")) == 6


def test_scouts_reveal_two_within_four_and_then_strike():
    match = play(battle("scouts d4", "guns d8, guns c7, guns e7, guns d9"), "power d4")
    assert ends(match, "reveal") == {"d8", "c7", "e7"}
    play(match, "reveal d8, reveal e7")
    assert [u.is_revealed for u in state_of(match).troops(1)] == [True, False, True, False]
    assert dice_due(play(match, "strike d8")) == 1


def test_rally_recruits_beside_the_leader_and_wireless_reaches_two():
    match = play(battle("rally a4", FAR, stuck("rank")), "power a4")
    assert ends(match, "rally") == {"a3", "a5", "b4"}
    assert spaces(play(match, "rally a5, draw 0, rally b4, draw 1"), 0) == ["a4", "a5", "b4"]
    assert "c4" in ends(
        play(battle("rally a4", FAR, techs=(["wireless"], [])), "power a4"), "rally"
    )


def test_research_may_be_done_every_turn():
    match = play(battle("riflemen d5", FAR), "research, tech recon, pass, pass, research")
    assert len(match.legal_moves()) == 5


def test_research_may_be_limited_and_its_tech_works_at_once():
    match = battle("riflemen d5", FAR, options={"researches": 1})
    assert len(play(match, "research").legal_moves()) == 6
    play(match, "tech dig-in, use dig-in, pass")
    assert state_of(match).ground.trenches == at("d5")
    refused(match, "research", "G13")
    refused(match, "use dig-in", "nothing to be used on")


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("barrage", "artillery"),
        ("conscription", "propaganda"),
        ("aces", "recon"),
        ("elastic", "wire"),
    ],
)
@pytest.mark.parametrize("was_researched", [False, True])
def test_a_tech_destroys_only_its_owners_older_one(new, old, was_researched):
    def late(state):
        state.war.era = 2

    match = battle("riflemen d5", FAR, late, ([old] * was_researched, [old, "horses"]))
    state = state_of(play(match, f"research, tech {new}"))
    assert old not in state.tech_deck(0) + state.war.nations[0].researched
    assert state.has(1, old)
    assert state.has(1, "horses") == (new in ("aces", "elastic"))


def armed(tech, entente, central, theirs=(), **rest):
    return battle(entente, central, techs=([tech], theirs), **rest)


def test_a_strike_draws_no_reply_and_a_six_leaves_a_crater():
    match = armed("artillery", "riflemen b3", "guns b7, guns c6, guns b8")
    assert ends(play(match, "use artillery"), "strike") == {"b7", "c6"}
    state = state_of(play(match, "strike b7, roll 6"))
    assert (card_at(match, "b7").corners, card_at(match, "b3").stickers) == (3, ())  # trapped
    assert (state.ground.craters, state.cover(1, *at("b7")).less) == (at("b7"), 0)
    assert [unit.is_revealed for unit in state.units] == [False, True, False, False]


def test_a_barrage_drives_a_unit_homeward_and_spares_cities():
    match = play(armed("barrage", "riflemen d5", "guns d7"), "use barrage, roll 4 4")
    assert spaces(match, 1) == ["d9"]
    match = play(armed("barrage", "riflemen b7", "guns b10"), "use barrage, roll 6 1")
    assert state_of(match).ground.craters == []


def test_gas_ignores_cover_harms_friends_and_is_then_turned_over():
    def gassed(theirs):
        match = armed("gas", "riflemen b6", "guns b7, guns c7, guns c8", theirs, trenches="b7")
        play(match, "use gas, gas b7, roll 6 1")
        return match, [unit.corners for unit in state_of(match).units]

    match, corners = gassed([])
    assert (corners, state_of(match).armies[0].deeds.wounds) == ([3, 3, 3, 4], 2)
    refused(play(match, "pass, pass"), "use gas", "once a game")
    assert gassed(["masks"])[1] == [3, 4, 4, 4]


def test_recon_and_aces():
    enemies = "guns d7, guns a11, guns b11, guns c11"
    match = play(armed("recon", "riflemen d5", enemies), "use recon, reveal a11, reveal b11")
    assert "pass" in match.legal_moves()
    match = play(
        armed("aces", "riflemen d5", enemies), "use aces, reveal a11, reveal b11, reveal c11"
    )
    assert card_at(play(match, "roll 6"), "d7").corners == 3


def test_propaganda_puts_one_underneath_and_conscription_places_two():
    match = play(armed("propaganda", "guns d5", FAR), "recruit, draw 1, draw 3, place 3 a1")
    army = state_of(match).armies[0]
    assert (army.deck, army.under) == ([0, 2, 4], [1])
    match = play(armed("conscription", "guns d5", FAR), "recruit, draw 1, place 1 a1, draw 2")
    assert spaces(play(match, "place 2 b1"), 0) == ["d5", "a1", "b1"]
    match = play(battle("guns d5", FAR, given(deck=[], under=[7, 3])), "recruit")
    assert match.legal_moves() == ["draw 7"]


def test_horse_doctrine_and_better_weapons():
    match = armed("horses", "cavalry a1, riflemen g1", FAR)
    assert ("a5" in ends(match, "move a1"), "g4" in ends(match, "move g1")) == (True, False)
    refused(match, "use horses", "always")
    assert card_at(play(armed("weapons", "guns a1", FAR), "use weapons"), "a1").combat == 2


def test_a_nest_needs_a_trench_and_adds_a_die_in_defence():
    match = play(armed("nest", "riflemen d6, guns a1", "riflemen d7", trenches="d6"), "use nest")
    assert dice_due(play(match.clone(), "attack d6 d7")) == 2
    assert dice_due(play(match, "pass, attack d7 d6, roll 1 1")) == 3


def test_wire_ends_a_move_but_not_for_tanks():
    match = play(armed("wire", "cavalry a1, guns g1", FAR), "use wire, wire a2")
    assert {"a2", "a3", "a4"} & ends(match, "move a1") == {"a2"}
    match = play(armed("tanks", "guns a1", "riflemen a6", wire="a2"), "use tanks, move a1 a4")
    assert dice_due(play(match, "attack a4 a6")) == 3


def test_the_hospital_ignores_one_wound_a_game():
    match = battle("gunners d5", "riflemen d7", techs=([], ["hospital"]))
    assert card_at(play(match, "attack d5 d7, roll 6 6, upgrade 24 move"), "d7").corners == 3
    assert card_at(play(match, "pass, pass, attack d5 d7, roll 6 1"), "d7").corners == 2


@pytest.mark.parametrize(
    ("space", "trenches", "dice"), [("d6", "d7", 2), ("d5", "d7", 1), ("d6", "", 1)]
)
def test_stormtroops_add_a_die_against_a_trench_at_close_quarters(space, trenches, dice):
    match = armed("stormtroops", f"guns {space}", "riflemen d7", trenches=trenches)
    assert dice_due(play(match, f"attack {space} d7")) == dice


@pytest.mark.parametrize(("trenches", "to_move"), [("d7", 0), ("", 1)])
def test_elastic_defence_stops_one_more_retreat_in_a_trench_only(trenches, to_move):
    match = battle("gunners d5", "riflemen d7", techs=([], ["elastic"]), trenches=trenches)
    assert play(match, "attack d5 d7, roll 5 5").to_move == to_move


def test_no_unit_moves_twice_in_a_turn():
    match = play(armed("tanks", "riflemen f5", FAR), "use tanks, move f5 f8")
    refused(match, "move f8 f10", "twice")
    match = play(battle("rally b7", FAR), "power b7, rally b8, draw 0")
    refused(match, "move b8 b10", "rallied")


def nearly(objective):
    def arrange(state):
        army, short = state.armies[0], OBJECTIVES[objective].goal - 1
        army.objective, deeds = objective, army.deeds
        deeds.wounds = deeds.removals = deeds.retreats = short
        deeds.upgraded, deeds.leaders = [*range(10, 10 + short)], [*range(short)]
        deeds.stars = at("a1", "b1", "c1")

    return arrange


@pytest.mark.parametrize(
    ("objective", "entente", "central", "moves"),
    [
        ("stars", "guns a1, guns b1, guns c1, guns d2", FAR, "move d2 d3"),
        ("city", "guns f9", FAR, "move f9 f10"),
        ("invasion", "guns a9, guns c9, guns e9, guns d8", FAR, "move d8 d9"),
        ("upgrades", "guns d5", "riflemen d7", "attack d5 d7, roll 6, upgrade 30 move"),
        ("wounds", "gunners d5", "riflemen d7", "attack d5 d7, roll 6 4"),
        ("removals", "guns d5", "riflemen d7 1", "attack d5 d7, roll 6"),
        ("retreats", "gunners d5", "riflemen d7", "attack d5 d7, roll 4 4, retreat d8"),
        ("leaders", "guns d5", "rally d7", "attack d5 d7, roll 6"),
    ],
)
def test_each_objective_wins_on_the_spot(objective, entente, central, moves):
    match = battle(entente, central, nearly(objective), stars="a1 b1 c1 d3")
    assert state_of(match).winner is None
    assert state_of(play(match, moves)).ending() == f"objective: {OBJECTIVES[objective].title}"
    assert (match.to_move, match.legal_moves()[0]) == (0, "benefit line")


def test_the_designers_three_objectives():
    texts = [OBJECTIVES[name].text for name in ("stars", "city", "upgrades")]
    assert texts == ["Take 4 new control points", "Capture a city", "Upgrade 6 units"]


def test_a_star_is_taken_once_need_not_be_kept_and_is_not_new_if_a_unit_began_there():
    match = battle("guns a1", FAR, stars="a1 a2")
    play(match, ", pass, pass, ".join(["move a1 a2", "move a2 a1", "move a1 a2", "move a2 a3"]))
    assert state_of(match).progress(0, "stars") == 1


def test_a_city_is_captured_by_rallying_into_it():
    match = play(battle("rally b9", FAR, given(objective="city")), "power b9, rally b10, draw 0")
    assert state_of(match).ending() == "objective: Liberation"


@pytest.mark.parametrize(("spoils", "scores"), [(False, [0, 5]), (True, [5, 0])])
def test_the_glory_for_a_loss_goes_to_the_enemy_only_by_the_house_rule(spoils, scores):
    match = battle("guns d5", "riflemen d7 1, guns a11", options={"spoils": spoils})
    assert play(match, "attack d5 d7, roll 6").scores() == scores


def test_the_active_side_wins_a_double_finish():
    def close(state):
        state.armies[0].glory, state.armies[1].glory = 25, 29

    match = play(
        battle("riflemen d6 1", "riflemen d7 1", close), "attack d6 d7, roll 6 1, roll 6 1"
    )
    assert (match.scores(), state_of(match).winner) == ([30, 34], 0)


@pytest.mark.parametrize(("glory", "winner"), [(1, 0), (0, 1)])
def test_glory_is_counted_when_reserves_or_turns_run_out(glory, winner):
    match = play(
        battle("guns d5", FAR, given(glory=glory, deck=[1])), "recruit, draw 1, place 1 a1"
    )
    assert state_of(match).winner == winner
    match = play(battle("guns d5", FAR, given(glory=glory)), ", ".join(["pass"] * 79))
    assert state_of(match).winner is None
    assert state_of(play(match, "pass")).winner == winner
