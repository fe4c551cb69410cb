"""Positions are drawn as stacks from the bottom up: # a wall tile, Z a zombie and x a body."""

from collections import Counter

import pytest

from games.piles_of_the_dead import GAME
from games.piles_of_the_dead.rules import components, walking
from games.piles_of_the_dead.rules.board import CELLS, is_body, is_plank
from games.piles_of_the_dead.rules.keys import tile_key
from games.piles_of_the_dead.rules.night import Day, Defence, Dusk, LineUp, NightTurn
from games.piles_of_the_dead.rules.paths import lane_climbed
from games.piles_of_the_dead.rules.state import NUMBERS
from games.piles_of_the_dead.rules.walking import March, Steer
from tabletop import Match, make_bot
from tabletop.match.public import referee_of
from tabletop.rules import CheckFailed, Tell
from tabletop.testing import (
    arrange,
    displace,
    pieces_of,
    play,
    played,
    question_of,
    refused,
    state_of,
)

DAY, TURN, DEFENCE = (Day(),), (NightTurn(),), (Defence(),)
WALK = (LineUp(), March(), Defence())
"""A turn with no attacks."""

every_count = pytest.mark.parametrize("players", [1, 2, 3, 4])


def position(steps, stacks="", guards="abe 1yard", players=2, physics=False, **facts):
    """`stacks` is like "3r1 xxZ, 3wall ##". A guard whose name ends in ! has a gun."""
    match = played(GAME.id, players=players, physics=physics)
    state = state_of(match)
    state.is_night = steps != DAY
    state.deck = [0, 0, 0]
    state.next_seat = 0
    for cell, tiles in (item.partition(" ")[::2] for item in stacks.split(", ") if item):
        state.box.planks += state.stacks[CELLS[cell]]
        state.stacks[CELLS[cell]] = [new_tile(state, tile) for tile in tiles]
    for name, cell in (item.split() for item in guards.split(", ") if state.is_night):
        guard = state.survivor(NUMBERS[name.strip("!")])
        guard.job, guard.cell = "arm" if "!" in name else "guard", CELLS[cell]
    for name, value in facts.items():
        owner, _, field = name.rpartition("__")
        setattr(getattr(state, owner) if owner else state, field, value)
    return arrange(match, *steps)


def new_tile(state, letter):
    if letter == "#":
        return state.box.planks.pop()
    state.spawned += 1
    state.box.zombies -= 1
    return state.spawned if letter == "Z" else -state.spawned


def at(match, *cells):
    stacks = (state_of(match).stacks[CELLS[cell]] for cell in cells)
    return " ".join(
        "".join("#" if is_plank(t) else "x" if is_body(t) else "Z" for t in stack) or "."
        for stack in stacks
    )


def stores(match):
    supplies = state_of(match).supplies
    return len(supplies.planks), supplies.ammo


# Set-up and cards


@every_count
def test_r1_g1_the_set_up(players):
    match = played(GAME.id, players=players)
    walls = at(match, *(f"{lane}wall" for lane in range(1, 8))).split()
    assert walls == ["###"] * (3 + players) + ["."] * (4 - players)
    assert Counter(each.seat for each in state_of(match).survivors) == dict.fromkeys(
        range(players), 3
    )
    assert stores(match) == (3, (3, 2, 3, 4)[players - 1])


@pytest.mark.parametrize(
    ("players", "nights"),
    [
        (1, [3, 5, 6, 7, 9]),
        (2, [6, 9, 10, 11, 18]),
        (3, [9, 14, 16, 18, 26]),
        (4, [12, 18, 20, 22, 35]),
    ],
)
def test_check_1_r3_g16_each_night_brings_more_zombies(players, nights):
    def spawned(difficulty):
        numbers = range(1, components.nights_for(difficulty) + 1)
        return [components.zombies_in(components.deck_for(n, difficulty), players) for n in numbers]

    extra = components.size_of(2, players)
    assert spawned("normal") == nights == sorted(set(nights))
    assert spawned("easy") == nights[:4]
    assert spawned("hard") == [nights[0], *(n + extra for n in nights[1:4]), nights[4]]


@pytest.mark.parametrize(("difficulty", "tiles"), [("easy", 150), ("normal", 150), ("hard", 177)])
def test_r0_the_box_has_a_tile_for_every_zombie(difficulty, tiles):
    state = state_of(played(GAME.id, players=4, options={"difficulty": difficulty}))
    assert state.box.zombies == tiles
    assert (
        sum(components.zombies_in(components.deck_for(n, difficulty), 4) for n in range(1, 6))
        <= tiles
    )


def test_check_2_r4_r5_g6_a_pack_wraps_round_and_walks_at_once():
    match = play(position(TURN, deck=[0, 1, 0]), "card pack 7")
    assert at(match, "1r3", "5r3", "1r6", "5r6") == "Z ZZ . ."


def test_g6_zombies_arrive_on_top_of_any_stack():
    match = play(position(TURN, "1r6 xxxxx, 1r5 xxxxxx", deck=[0, 0, 1]), "card horde 0")
    assert at(match, "1r3", "1r6") == "ZZ xxxxx"


def test_g7_cards_come_as_from_a_shuffled_deck_and_never_twice():
    match = position(TURN, deck=[1, 3, 0], drawn=[8])
    odds = match.chance_odds()
    assert len(odds) == 15
    assert odds["card stragglers 0"] == pytest.approx(1 / 4 / 8)
    assert odds["card pack 1"] == pytest.approx(3 / 4 / 7)
    refused(match, "card pack 0", "may still come")


@pytest.mark.parametrize(
    ("stacks", "hordes"),
    [
        ("1r1 xxx, 2r3 xx, 3wall ###xx", 0),
        ("1r1 xxx, 2r3 xxxxxx", 1),
        ("1r1 xxx, 2r3 xxx, 3wall ###xxx, 4yard xxx, 5r6 xxx", 2),
    ],
)
def test_g17_a_pile_for_each_player_draws_a_horde(stacks, hordes):
    day = position(DAY, stacks, night=2)
    assert f"{hordes} extra horde" in state_of(day).notes()[2]
    assert state_of(arrange(day, Dusk())).deck == [3, 1, hordes]


def test_g17_clearing_a_pile_sends_its_horde_away():
    match = position(DAY, "1r1 xxx, 2r3 xxx", night=2)
    assert state_of(match).tonight() == [3, 1, 1]
    assert state_of(play(match, "clear abe, body 2r3, done")).tonight() == [3, 1, 0]


def test_g17_hordes_are_limited_by_the_cards_and_zombies_by_the_box():
    piles = ", ".join(f"{lane}r{row} xxx" for lane in (1, 2, 3) for row in (1, 2, 3))
    assert state_of(position(DAY, piles, players=1)).tonight() == [3, 0, 8]
    for tiles in (0, 2):
        match = play(position(TURN, deck=[1, 0, 1], box__zombies=tiles), "card horde 0")
        assert (len(state_of(match).zombies()), state_of(match).box.zombies) == (tiles, 0)


# The day


@pytest.mark.parametrize(
    ("face", "find"), [(1, (3, 0)), (2, (4, 1)), (3, (0, 3)), (4, (0, 4)), (5, (1, 3)), (6, (2, 2))]
)
def test_r2_g3_scavenging(face, find):
    assert stores(play(position(DAY), f"scavenge abe, roll {face}")) == (3 + find[0], 2 + find[1])


def test_g3_finds_are_limited_by_the_box():
    match = position(DAY, box__planks=[1000], box__ammo=0)
    assert stores(play(match, "scavenge abe, roll 6")) == (4, 2)


def test_r2_g4_reinforcing_is_split_at_will_up_to_six_high():
    match = play(position(DAY, "1wall #####"), "reinforce abe, wall 1")
    refused(match, "wall 1", "at most 6")
    play(match, "wall 2, wall 2")
    assert (at(match, "1wall", "2wall"), stores(match), match.to_move) == (
        "###### #####",
        (0, 2),
        1,
    )
    refused(match, "reinforce bea", "no wall tiles")
    short = play(position(DAY, supplies__planks=[1000]), "reinforce abe, wall 3")
    assert short.to_move == 1


def test_r2_g4_clearing_takes_up_to_three_top_bodies():
    refused(position(DAY), "clear abe", "no bodies")
    match = play(position(DAY, "1r1 xx, 2wall ###x, 3yard xx"), "clear abe")
    refused(match, "body 1wall", "no body")
    play(match, "body 1r1, body 2wall, body 3yard, clear bea, body 1r1, done")
    assert (at(match, "1r1", "2wall", "3yard"), match.to_move) == (". ### x", 0)
    assert state_of(match).box.zombies == 149


def test_r2_g2_g5_guns_cost_ammo_and_finds_serve_at_once():
    match = play(position(DAY, supplies__ammo=1), "arm abe")
    refused(match, "stand 1wall", "behind the wall")
    play(match, "stand 1post")
    refused(match, "arm bea", "costs 1 ammo")
    refused(match, "guard ada", "another player's")
    play(match, "scavenge bea, roll 3")
    refused(match, "scavenge abe", "has had a job")
    refused(play(match, "arm ada"), "stand 1post", "Abe is already there")
    assert stores(match) == (3, 2)


def test_g2_the_last_survivor_guards_if_nobody_does():
    match = played(GAME.id, "scavenge abe, roll 1, scavenge ada, roll 1", players=1)
    assert match.legal_moves() == ["arm amy", "guard amy"]
    refused(match, "scavenge amy", "the last survivor has to")
    refused(play(match, "guard amy, stand 1yard, card stragglers 0"), "wait abe", "sleeps")


def test_g2_a_player_with_no_survivors_still_settles_ties_as_the_lead():
    alive = state_of(position(DEFENCE, "1r1 Z")).survivors[:3]
    match = position(WALK, "3r4 Z, 3r3 xxx", survivors=alive, night=2)
    assert (match.to_move, type(question_of(match))) == (1, Steer)
    assert play(match, "steer 2r2").to_move == 0


# Walking


@pytest.mark.parametrize(("ahead", "can_enter"), [("Z", 1), ("xx", 1), ("xZ", 0), ("xxx", 0)])
def test_check_3_r6_g8_what_a_zombie_on_the_ground_can_climb(ahead, can_enter):
    match = position(WALK, f"1r2 Z, 1r1 {ahead}, 1wall ######, 2r2 xxxx")
    assert at(match, "1r2", "1r1") == (f". {ahead}Z" if can_enter else f"Z {ahead}")


def test_check_4_a_heap_takes_a_zombie_over_a_wall_of_three_but_not_four():
    low = position(TURN, "2r2 Z, 2r1 xx", "abe 2post")
    assert at(low, "2r1", "2wall") == "xx ###Z"
    assert len(state_of(play(low, "roll 2")).survivors) == 5
    high = position(TURN, "2r2 Z, 2r1 xx, 2wall ####", "abe 2post")
    assert at(play(high, "roll 2"), "2r1", "2wall") == "xxZ ###"


def test_r5_g9_the_nearest_go_first_and_the_covered_stay():
    assert at(position(WALK, "1r4 Z, 1r5 Z, 1r6 Zx", "abe! 1yard"), "1r1", "1r2", "1r6") == "Z Z Zx"
    covered_in_time = position(WALK, "1r3 Z, 1r2 xxx, 2r3 Z, 2r2 xxxx, 3r3 xxxx")
    assert at(covered_in_time, "1r3", "2r3") == ". ZZ"


def test_r7_g10_a_blocked_zombie_changes_lane_as_the_players_choose():
    match = position(WALK, "3r4 Z, 3r3 xxx")
    assert match.legal_moves() == ["steer 4r2", "steer 2r2", "steer all"]
    left = play(match.clone(), "steer all")
    assert ("Z" in at(left, "4r2") + at(left, "2r2"), "steer all" in left.legal_moves()) == (
        True,
        False,
    )
    refused(match, "steer 3r2", "turns aside only when blocked")
    assert at(play(match, "steer 4r2"), "4r2") == "Z"


def test_g10_it_never_steps_back_nor_into_a_masked_lane():
    match = position(WALK, "4r4 Z, 4r3 xxx, 5r3 xxx, 3r4 xxx")
    assert at(match, "4r4", "5r4", "6r4") == ". Z ."


@pytest.mark.parametrize(("beside", "moves"), [("x", 1), ("", 0), ("Z", 0), ("xxx", 0)])
def test_r7_at_the_wall_it_turns_only_to_a_taller_stack_with_a_body_on_top(beside, moves):
    assert at(position(WALK, f"1r1 Z, 2r1 {beside}"), "1r1") == "Z."[moves]


def test_g10_taller_means_than_its_own_level():
    assert at(position(WALK, "1r1 xZ, 2r1 x"), "1r1", "2r1") == "xZ x"


def test_r8_g11_past_the_wall_it_heads_for_the_nearest_survivor_and_stops_beside_it():
    assert at(position(WALK, "2wall ###Z", "abe 4post, bea 5post"), "3post") == "Z"
    assert at(position(WALK, "1wall ###Z", "abe 5post"), "3post") == "Z"
    tied = position(WALK, "3wall ###Z", "abe 1post, bea 5post")
    assert sorted(tied.legal_moves()) == ["steer 2post", "steer 4post", "steer all"]
    assert at(position(WALK, "1post Z, 2post xxx", "abe 3post"), "1post") == "Z"


def test_the_lanes_that_can_be_climbed_next_turn_are_marked():
    state = state_of(position(DEFENCE, "1r3 Z, 1r1 xx, 3r4 Z, 3r1 xx, 5r1 Z"))
    signs = {p.id: p.component for p in GAME.table.lay_out(state) if p.id.startswith("warning")}
    assert state.climbable() == [0]
    assert state.notes()[-1] == "Next turn zombies can climb the wall in lane 1!"
    assert list(signs) == ["warning 1", "warning 3"]
    assert signs["warning 1"] != signs["warning 3"]


# Attacks


@pytest.mark.parametrize(("roll", "left"), [(2, 5), (3, 6)])
def test_r9_g11_the_lead_picks_the_victim_who_dies_on_1_or_2(roll, left):
    match = position(TURN, "2post Zx", "abe 1post, bea 2yard, ben 3yard")
    assert sorted(match.legal_moves()) == ["victim abe", "victim bea"]
    assert len(state_of(play(match, f"victim bea, roll {roll}")).survivors) == left


def test_r9_g12_the_highest_wall_tile_goes_and_what_lay_on_it_drops():
    match = position(TURN, "1r1 ZZZx, 1wall ###x, 2r2 Zx", "abe! 5yard")
    lowest = state_of(match).wall(0)[0]
    assert at(play(match, "roll 3 2 1"), "1wall", "2wall") == "#x ###"
    assert (state_of(match).wall(0)[0], match.to_move) == (lowest, 0)


def test_r9_a_zombie_on_a_post_attacks_the_wall_unless_a_survivor_is_beside_it():
    alone = play(position(TURN, "2post Zx", "abe 5yard"), "roll 1")
    assert (at(alone, "2wall"), len(state_of(alone).survivors)) == ("##", 6)
    beside = play(position(TURN, "2post Zx", "abe 2yard, bea 5yard"), "roll 1")
    assert (at(beside, "2wall"), len(state_of(beside).survivors)) == ("###", 5)


def test_g12_a_gap_is_walked_through_and_cannot_be_attacked():
    match = position(TURN, "1r2 Z, 1wall, 2r1 Zx, 2wall", "abe 5yard")
    assert (at(match, "1post"), match.to_move) == ("Z", 0)


def test_check_7_r13_the_game_is_lost_with_the_last_guard():
    match = play(position(TURN, "2wall ###ZZ", "abe 2post"), "roll 1")
    assert (match.to_move, match.winners(), len(state_of(match).survivors)) == (None, [], 5)


# Defence


@pytest.mark.parametrize(
    ("guard", "row", "roll", "result"),
    [
        ("abe!", 4, 3, "Z"),
        ("abe!", 4, 4, "x"),
        ("abe!", 1, 1, "x"),
        ("abe", 1, 2, "Z"),
        ("abe", 1, 3, "x"),
    ],
)
def test_check_5_r11_r12_the_rolls_that_kill(guard, row, roll, result):
    match = position(DEFENCE, f"2r{row} Z", f"{guard} 1yard, bea 5yard", deck=[1, 0, 0])
    assert at(play(match, f"defend abe 2, roll {roll}"), f"2r{row}") == result


def test_check_5_an_unarmed_guard_cannot_touch_row_2_or_the_next_lane():
    match = position(DEFENCE, "2r2 Z, 1r1 Z, 3wall ###Z", "abe 2post, bea 5yard")
    assert play(match, "defend abe 2").to_move == 1


def test_g14_a_gun_fires_at_the_nearest_and_hits_the_highest():
    match = position(DEFENCE, "2r2 ZZx, 2r3 Z, 1r1 Z, 3wall ###Z, 4yard Z", "abe! 2post, bea 5post")
    assert play(match, "defend abe 2").legal_moves() == ["target 3wall", "target 2r2"]
    refused(match, "target 2r3", "nearest")
    assert at(play(match, "target 2r2, roll 2"), "2r2") == "Zxx"


def test_r10_g13_one_order_each_and_only_to_a_free_cell():
    match = position(DEFENCE, "3post Z, 4post xx", "abe 1yard, ada 2post, bea 1post")
    refused(match, "defend abe 2", "Ada is at the post")
    refused(match, "defend abe 3", "living zombie")
    play(match, "defend abe 4, roll 1, wait bea")
    refused(match, "wait abe", "already acted")


def test_r10_g13_fetching_and_placing():
    match = position(DEFENCE, "2wall ###Zx, 3wall ######", "abe 1post", deck=[3, 0, 0])
    refused(match, "place abe 1", "has to fetch")
    play(match, "fetch abe 5")
    assert (state_of(match).guards().keys(), stores(match)) == ({CELLS["5yard"]}, (2, 2))
    play(match, "card stragglers 0")
    refused(match, "fetch abe 4", "only one")
    refused(match, "place abe 2", "living zombie")
    refused(match, "place abe 3", "at most 6")
    assert at(play(match, "place abe 1"), "1wall") == "####"
    assert state_of(match).guards().keys() == {CELLS["1post"]}


def test_g13_with_the_yard_full_a_guard_fetches_from_where_it_stands():
    guards = "abe 1post, ada 1yard, amy 2yard, bea 3yard, ben 4yard"
    match = play(position(DEFENCE, "5yard Z", guards), "fetch abe")
    assert state_of(match).guards()[CELLS["1post"]].plank is not None


def test_check_6_a_body_on_the_wall_stops_building_and_can_be_climbed():
    match = position(DEFENCE, "2wall ###Z", "abe 2post, bea 1yard", deck=[1, 0, 0])
    play(match, "defend abe 2, roll 3, fetch bea 1, card stragglers 7, defend abe 1")
    assert at(match, "2wall") == "###x"
    refused(match, "place bea 2", "onto a body")
    day = position(DAY, "2wall ###x")
    refused(play(day.clone(), "reinforce abe"), "wall 2", "onto a body")
    assert at(play(day, "clear abe, body 2wall, reinforce bea, wall 2"), "2wall") == "####"
    assert at(position(WALK, "2wall ###x, 2r1 xxZ", "abe 2post"), "2wall") == "###xZ"


# Dawn and the end


def test_r13_g5_g7_g13_dawn_needs_an_empty_deck_and_takes_back_what_guards_hold():
    assert state_of(position(DEFENCE, deck=[1, 0, 0])).is_night
    match = position(DEFENCE, "1r1 Z", "abe 2yard, bea! 1post")
    boxed = state_of(match).box.ammo
    state = state_of(play(match, "fetch abe 2, defend bea 1, roll 1"))
    assert (state.night, state.is_night, state.guards(), match.to_move) == (2, False, {}, 1)
    assert (stores(match), state.box.ammo, at(match, "1r1")) == ((3, 2), boxed + 1, "x")


@pytest.mark.parametrize(("difficulty", "last"), [("easy", 4), ("normal", 5), ("hard", 5)])
def test_g1_g16_everyone_wins_after_the_last_night(difficulty, last):
    assert position(DEFENCE, night=last - 1, difficulty=difficulty).to_move is not None
    match = position(DEFENCE, night=last, difficulty=difficulty)
    assert (match.winners(), match.scores()) == ([0, 1], [last, last])


def test_g15_the_camp_is_overrun_15_turns_after_the_last_card():
    match = position(TURN, "1r4 Zx", "abe! 5yard")
    play(match, ", ".join(["wait abe"] * 15))
    assert (match.to_move, state_of(match).ending()) == (None, "overrun in night 1")


@pytest.mark.parametrize(
    ("stacks", "is_over"),
    [
        ("1r2 Zx, 2r5 Z", True),
        ("1r2 Z, 1r1 xxx, 2r2 xxx", True),
        ("1r1 Zx", False),
        ("1r2 Z", False),
    ],
)
def test_g15_a_zombie_that_nobody_can_ever_reach_ends_the_game_at_once(stacks, is_over):
    assert (position(DEFENCE, stacks).to_move is None) == is_over


@every_count
@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("name", ["random", "greedy"])
def test_check_8_nothing_is_made_or_lost_and_kills_keep_heights(players, difficulty, name):
    match = Match(GAME, players, 1, {"difficulty": difficulty}, physics=False)
    bot, referee = make_bot(name, 1), referee_of(match)
    while match.to_move is not None:
        match.play(bot.choose(match))
    for now in range(len(match.history) + 1):
        referee.go_to(now)
        state = referee.state
        tiles = [tile for stack in state.stacks for tile in stack]
        carried = [each.plank for each in state.survivors if each.plank]
        planks = [*filter(is_plank, tiles), *state.supplies.planks, *carried, *state.box.planks]
        zombies = state.box.zombies + sum(not is_plank(tile) for tile in tiles)
        ammo = state.supplies.ammo + state.box.ammo + sum(s.is_armed for s in state.survivors)
        assert (zombies, len(planks), len(set(planks)), ammo) == (
            177 if difficulty == "hard" else 150,
            60,
            60,
            30,
        )
        if type(strike := referee.question).__name__ == "Strike":
            heights = list(map(len, state.stacks))
            strike.rolled(state, [6])
            assert list(map(len, state.stacks)) == heights


@pytest.mark.slow
def test_greedy_often_wins_and_random_does_not():
    def wins(name):
        for seed in range(12):
            match, bot = Match(GAME, 1, seed, physics=False), make_bot(name, seed)
            while match.to_move is not None:
                match.play(bot.choose(match))
            yield bool(match.winners())

    assert sum(wins("greedy")) >= 3
    assert not any(wins("random"))


@pytest.mark.slow
def test_a_team_that_never_clears_loses_a_third_of_its_wins():
    def wins(name):
        for seed in range(30):
            match, bot = Match(GAME, 2, seed, physics=False), make_bot(name, seed)
            while match.to_move is not None:
                match.play(bot.choose(match))
            yield bool(match.winners())

    assert sum(wins("greedy+never clear")) < sum(wins("greedy")) * 2 / 3


# The table


def heap():
    return position(DEFENCE, "2r2 xZx, 4r1 Z", "abe! 2post, bea 1post", physics=True)


def test_a_kill_turns_the_tile_over_at_its_own_place_in_the_stack():
    match = heap()
    before = pieces_of(match)
    after = pieces_of(play(match, "defend abe 2, roll 2"))
    for name, up in (("zombie 1", -1), ("zombie 2", 1), ("zombie 3", -1)):
        assert before[name].pose.direction((0, 0, 1))[2] == pytest.approx(up, abs=0.01)
        assert after[name].pose.direction((0, 0, 1))[2] == pytest.approx(-1, abs=0.01)
        assert after[name].pose.position == pytest.approx(before[name].pose.position, abs=0.3)


def test_physics_notices_a_wrong_height():
    match = heap()
    displace(match, tile_key(state_of(match).wall(2)[-1]), y=300)
    with pytest.raises(CheckFailed, match="lane 3 should stand 3 high, but stands 2"):
        match.play("fetch abe 5")


def test_physics_notices_a_wrong_order():
    match = heap()
    displace(match, "zombie 1", z=6)
    displace(match, "zombie 2", z=-6)
    with pytest.raises(CheckFailed, match="zombie 1 is at level 1"):
        match.play("fetch abe 5")


def test_physics_notices_a_wrong_face():
    match = heap()
    displace(match, "zombie 2", flip=True)
    with pytest.raises(CheckFailed, match="zombie 2 shows the wrong face"):
        match.play("fetch abe 5")


@pytest.mark.parametrize(
    ("piece", "fault"), [("zombie 2", "not squarely"), ("Bea", "from its place")]
)
def test_physics_notices_a_piece_astray(piece, fault):
    match = heap()
    displace(match, piece, x=-8)
    with pytest.raises(CheckFailed, match=fault):
        match.play("fetch abe 5")


def test_a_night_turn_is_shown_one_narrated_beat_at_a_time():
    match = position(TURN, "3r2 Z, 3r1 xx", "abe 3post", physics=True, deck=[1, 0, 0])
    match.play("card stragglers 0")
    climb = "1 zombie walked from row 2 to the wall of lane 3."
    assert [motion.news for motion in referee_of(match).motions] == [
        ("A Stragglers card brought 2 zombies into lanes 1 and 2.",),
        (Tell.major(f"{climb} The wall was climbed in lane 3!").text,),
        ("2 zombies walked from row 6 to row 3 of lanes 1 and 2.",),
    ]


@every_count
def test_no_wall_is_climbed_without_a_warning(players, monkeypatch):
    warned, climbs, begin_turn = [], [], NightTurn.run

    def note_warnings(step, state):
        warned[:] = state.climbable()
        return begin_turn(step, state)

    def note_climb(walk):
        if (lane := lane_climbed(walk)) is not None:
            climbs.append(lane in warned)
        return lane

    monkeypatch.setattr(NightTurn, "run", note_warnings)
    monkeypatch.setattr(walking, "lane_climbed", note_climb)
    for seed in range(10):
        match, bot = Match(GAME, players, seed, physics=False), make_bot("random", seed)
        while match.to_move is not None:
            match.play(bot.choose(match))
    assert set(climbs) == {True}
