"""Skyward's rules. Aegis is round f8 and Rust round j8, with h8 between them."""

import itertools
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from helpers import ROOT

from games.skyward.rules import attacking, moving
from games.skyward.rules.board import PLANET_NAMES, Chart, shuffled_centres, standard_centres
from games.skyward.rules.components import KIND_OF, UNITS_OF
from games.skyward.rules.keys import Marker
from games.skyward.rules.levels import BLUE, CELL_OF, GRID, NAMED, level_of, members, posts, sights
from games.skyward.rules.state import ABOARD, LOST, Unit
from games.skyward.rules.turn import Pick
from games.skyward.table.components import marker
from tabletop import Match, load_game, make_bot
from tabletop.common.errors import CheckFailed
from tabletop.match.notation import read_moves
from tabletop.match.public import referee_of
from tabletop.match.stage import Stage
from tabletop.rules import Routes
from tabletop.testing import (
    arrange,
    displace,
    play,
    played,
    question_of,
    refused,
    state_of,
)

SET_UP = [m for _, m in read_moves((ROOT / "games/skyward/figures/setup.moves").read_text())]
AEGIS, RUST = PLANET_NAMES.index("Aegis"), PLANET_NAMES.index("Rust")


def position(united, devastators, physics=False, **fields):
    """The UP to move. A stack is as "frigate+infantry h8 red", with a ! for each damage.

    Each side also has a guard at home, unless it starts with "only". All other units are lost.
    """
    match = played("skyward", physics=physics)
    state = state_of(match)
    state.units = [Unit(LOST) for _ in KIND_OF]
    for seat, (stacks, home) in enumerate([(united, "b8"), (devastators, "n8")]):
        stacks = stacks[5:] if stacks.startswith("only") else f"{stacks}, infantry {home}"
        spare = list(UNITS_OF[seat])
        for stack in filter(None, stacks.split(", ")):
            names, _, place = stack.partition(" ")
            units = []
            for name in names.replace("!", "").split("+"):
                units.append(next(unit for unit in spare if KIND_OF[unit].name == name))
                spare.remove(units[-1])
                state.units[units[-1]] = Unit(ABOARD)
            state.units[units[0]] = Unit(NAMED[place], names.count("!"), units[1:])
    losses = [n for n, unit in enumerate(state.units) if unit.place == LOST]
    begun = {"round": 2, "turn": 0, "activations": 4, "active": None, "is_choosing_place": False}
    arrange(match, Pick(fields.get("turn", 0)), **begun | {"losses": losses} | fields)
    if physics:
        stage = Stage(match.game.table, [], {}, None)
        stage.settle(state_of(match))
        for piece, body in stage.bodies.items():
            referee_of(match).move_body(piece, body)
    return match


def offered(match, verb):
    return {m.partition(" ")[2] for m in match.legal_moves() if m.split()[0] == verb}


def on(match, hex_name):
    state = state_of(match)
    unit = state.unit_on(GRID.named(hex_name))
    return None if unit is None else state.units[unit]


def assert_planets_apart(chart):
    assert (len(GRID.cells), len(chart.planet_at), len(chart.space_hexes)) == (169, 56, 113)
    for cell, planet in chart.planet_at.items():
        assert {chart.planet_at.get(other, planet) for other in GRID.neighbours[cell]} == {planet}


def test_check_1_the_standard_map_and_forces():
    assert_planets_apart(Chart(standard_centres()))
    assert [GRID.names[c] for c in standard_centres()] == [
        "b8",
        "b14",
        "h2",
        "f8",
        "n8",
        "n2",
        "h14",
        "j8",
    ]
    state = state_of(played("skyward"))
    for seat in (0, 1):
        assert Counter(KIND_OF[u].is_ship for u in state.alive(seat)) == {True: 12, False: 12}
        assert state.value(seat) == 62
        assert [state.cell(u) for u in state.on_map(seat)] == list(state.centres[4 * seat :][:4])
    assert state.scores() == [4, 4]


def test_the_rulebook_gives_the_numbers_that_are_played():
    book = (ROOT / "games/skyward/rules.md").read_text()
    for k in set(KIND_OF):
        [row] = [line for line in book.splitlines() if line.startswith(f"| {k.count} {k.title}")]
        numbers = f"{k.strength} | {k.evade} | {k.range} | {k.move} | {k.hull} | {k.carries}"
        assert row.endswith(f"| {numbers} | {k.value} |")


def test_g2_shuffled_maps_are_mirrored_spread_and_connected():
    maps = {shuffled_centres(Random(seed)) for seed in range(12)}
    assert len(maps) == 12
    for centres in maps:
        assert_planets_apart(chart := Chart(centres))
        spots = [GRID.coordinates[cell] for cell in centres]
        assert spots[4:] == [(-q, -r) for q, r in spots[:4]]
        assert min(itertools.starmap(GRID.distance, itertools.combinations(centres, 2))) >= 4
        space = set(chart.space_hexes)
        routes = Routes(
            min(space), lambda c, s=space: [(n, 1) for n in GRID.neighbours[c] if n in s]
        )
        assert set(routes.costs) == space


def test_g4_ships_are_set_up_in_turn_beside_their_own_planets():
    match = played("skyward")
    assert match.to_move == 1
    assert {"h9 red", "h9 yellow", "h9 blue"} <= offered(match, "place")
    for place in ("h8 red", "g9 red", "e14 red", "j9"):
        refused(match, f"place {place}", "touching a planet of yours")
    refused(match, "pick infantry", "after all of your ships")
    play(match, "pick fighter, place h9 blue, place g9 red")
    assert KIND_OF[state_of(match).unit_on(GRID.named("h9"))].name == "fighter"
    assert KIND_OF[state_of(match).unit_on(GRID.named("g9"))].name == "capital"
    refused(match, "place h9 red", "one stack")


def test_g4_ground_units_follow_on_own_planets_or_aboard_at_any_level():
    match = played("skyward", ", ".join(SET_UP[:24]))
    refused(match, "place f9", "your own planets")
    refused(match, "place j8", "one stack")
    refused(match, "board h9", "carries no passengers")
    play(match, "board h10, place f9, board j6, place e9")
    assert len(on(match, "h10").passengers) == 1
    refused(match, "board j6", "is full")


def test_g4_a_quick_side_keeps_in_step_with_the_other():
    match = played("skyward", "quick, place g9 red, place h7 red")
    assert match.to_move == 0
    assert [len(state_of(match).on_map(seat)) for seat in (0, 1)] == [6, 7]
    match.play("quick")
    assert (match.to_move, state_of(match).round) == (1, 1)


def test_g5_two_activations_and_then_four_each_for_a_different_unit():
    match = played("skyward", ", ".join(SET_UP))
    play(match, "pick h14, pick n8, move n9")
    refused(match, "pick n9", "already been activated")
    refused(match, "pick b8", "the enemy's")
    play(match, "pick n2, move n3, pick b8, move b9, pick b14, move b13, pick h2, move i2")
    assert match.to_move == 0
    play(match, "pick f8, move e8")
    assert (match.to_move, state_of(match).activations, state_of(match).round) == (1, 4, 2)


def test_g5_one_attack_which_ends_the_activation():
    match = position("frigate h10 red", "capital h11 red")
    play(match, "pick h10, fire h11, roll 1 1 1, roll 1")
    assert match.legal_moves() == ["pick b8", "end"]


def test_g6_hexes_and_levels_cost_one_each():
    match = play(position("cruiser d12 red", ""), "pick d12")
    assert {"g12 red", "f12 yellow", "e12 blue", "d12 blue"} <= offered(match, "move")
    for place in ("h12 red", "g12 yellow", "f12 blue"):
        refused(match, f"move {place}", "too far")
    refused(match, "move e12", "needs a level")


@pytest.mark.parametrize(
    ("own", "enemy", "passes"),
    [("fighter h8 red", "", True), ("", "fighter h8 yellow", True), ("", "fighter h8 red", False)],
)
def test_g6_who_can_be_passed_in_the_strait(own, enemy, passes):
    match = play(position(f"cruiser h7 red, {own}", enemy), "pick h7")
    refused(match, "move h8 blue", "one stack")
    if passes:
        match.play("move h9 red")
    else:
        refused(match, "move h9 red", "enemy is in the way")


def test_g7_landing_and_taking_off_go_by_red():
    match = play(position("frigate h8 blue, cruiser g9 red, fighter e8", ""), "pick g9")
    refused(match, "move f9", "never lands")
    match.play("pick h8")
    refused(match, "move g8 blue", "cannot be overflown")
    assert moving.cost(state_of(match), state_of(match).active, NAMED["e9"]) == 5
    play(match, "move f8, pick e8")
    assert moving.cost(state_of(match), state_of(match).active, NAMED["d8 red"]) == 1
    assert moving.cost(state_of(match), state_of(match).active, NAMED["d8 blue"]) == 3


def test_r6_ground_units_keep_to_the_ground():
    match = play(position("infantry g8, armor e8", "infantry f8"), "pick g8")
    assert offered(match, "move") == {"f9", "g7"}
    refused(match, "move h8 red", "R6")
    match.play("pick e8")
    assert offered(match, "move") == {"e9", "f9", "f7", "g7"}


def test_movement_agrees_with_a_plain_search():
    match, bot = Match(load_game("skyward"), seed=3, physics=False), make_bot("random", 3)
    while len(match.history) < 200:
        match.play(bot.choose(match))
    state = state_of(match)
    state.dropped = []
    ground, stacks = state.chart.planet_at, state.on_map(0) + state.on_map(1)
    for unit in stacks:
        kind = KIND_OF[unit]
        spot = {u: (state.cell(u), level_of(state.units[u].place)) for u in stacks}
        enemies = {spot[u] for u in state.on_map(1 - unit // 24)}

        def onward(here, kind=kind, enemies=enemies):
            cell, level = here
            steps = [(cell, n) for n in (level - 1, level + 1) if level and 1 <= n <= 3]
            for other in GRID.neighbours[cell]:
                if other in ground and level <= 1 and not kind.is_heavy:
                    steps.append((other, 0))
                elif other not in ground and kind.is_ship:
                    steps.append((other, max(level, 1)))
            return [(step, 1) for step in steps if step not in enemies]

        filled = {state.cell(u) for u in stacks if u != unit}
        moves = kind.move + max(0, spot[unit][1] - 1)
        reached = set(Routes(spot[unit], onward, moves).costs) - {spot[unit]}
        found = {(CELL_OF[p], level_of(p)) for p in members(moving.destinations(state, unit))}
        assert found == {place for place in reached if place[0] not in filled}


def test_g8_boarding_needs_a_low_neighbour_with_room_and_is_not_undone_that_turn():
    ships = "frigate h8 red, frigate g9 yellow, corvette+armor h7 red, corvette f8, cruiser d8 red"
    match = play(position(f"infantry g8, {ships}", ""), "pick g8")
    assert offered(match, "board") == {"h8", "f8"}
    for ship, reason in [("g9", "too high"), ("h7", "is full"), ("d8", "not in a neighbouring")]:
        refused(match, f"board {ship}", reason)
    play(match, "board h8, pick h8")
    refused(match, "stay", "cannot board and be dropped")
    play(match, "move i8, end, end, pick i8, stay, drop j8")
    assert on(match, "i8").passengers == []


def test_g8_dropping_is_free_and_leaves_only_an_attack():
    match = position("frigate+infantry+armor h8 red", "bomber j8")
    play(match, "pick h8, move i8")
    assert offered(match, "drop") == {"i9", "j7"}
    refused(match, "drop k8", "next to their ship")
    play(match, "keep, drop i9")
    assert match.legal_moves() == ["fire j8", "hold"]
    play(match, "hold, pick i9")
    assert state_of(match).activations == 3
    assert [KIND_OF[unit].name for unit in on(match, "i8").passengers] == ["armor"]
    refused(match, "move j9", "can only attack")
    refused(match, "board i8", "can only attack")
    match.play("fire j8")


@pytest.mark.parametrize(
    ("attack", "evade", "damage"), [("2 5 3", "4 4", 1), ("6 1", "6", 0), ("3 3", "5", 0)]
)
def test_check_2_the_highest_dice_are_compared(attack, evade, damage):
    shooter, target = ("frigate", "frigate") if damage else ("corvette", "cruiser")
    match = position(f"{shooter} h10 red", f"{target} h11 red")
    play(match, f"pick h10, fire h11, roll {attack}, roll {evade}")
    assert (on(match, "h11").damage, on(match, "h10").damage, match.to_move) == (damage, 0, 0)


def test_check_3_exact_odds():
    known = {(1, 1): Fraction(15, 36), (2, 1): Fraction(125, 216), (2, 2): Fraction(505, 1296)}
    assert {dice: attacking.exact_odds(*dice) for dice in known} == known
    match, hits = play(position("corvette h10 red", "frigate h11 red"), "pick h10"), 0
    assert "39% to damage" in question_of(match).label(state_of(match), "fire h11")
    match.play("fire h11")
    for shot, chance in match.chance_odds().items():
        rolled = play(match.clone(), shot)
        for dodge, odds in rolled.chance_odds().items():
            hits += chance * odds * on(play(rolled.clone(), dodge), "h11").damage
    assert hits == pytest.approx(505 / 1296)


@pytest.mark.parametrize(
    ("shooter", "target", "dice"),
    [
        ("fighter h10 red", "fighter h11 red", (2, 3)),
        ("fighter h10 red", "bomber h11 red", (2, 2)),
        ("fighter h10 red", "corvette h11 red", (1, 2)),
        ("bomber h10 red", "capital h11 red", (3, 1)),
        ("bomber h10 red", "cruiser h11 red", (3, 1)),
        ("bomber h10 red", "destroyer h11 red", (2, 2)),
        ("bomber i8", "armor j8", (3, 2)),
        ("bomber i8", "infantry j8", (3, 2)),
        ("armor g8", "infantry f8", (3, 1)),
        ("infantry g8", "frigate f8", (2, 2)),
    ],
)
def test_g3_how_many_dice(shooter, target, dice):
    match = position(shooter, target)
    play(match, f"pick {shooter.split()[1]}, fire {target.split()[1]}")
    for count in dice:
        assert match.legal_moves()[0] == "roll" + " 6" * count
        match.play(match.legal_moves()[0])


def test_check_4_neighbours_on_different_levels():
    sides = ("frigate h10 red", "fighter h11 yellow")
    refused(play(position(*sides, turn=1), "pick h11"), "fire h10", "Different level")
    match = play(position(*sides, physics=True), "pick h10")
    refused(match, "fire h11", "Different level")
    assert moving.cost(state_of(match), state_of(match).active, NAMED["h10 yellow"]) == 1
    match.play("move h10 yellow")
    assert referee_of(match).position.bodies["UP frigate 1"].pose.position[2] == pytest.approx(
        2 + 30 + 2.5, abs=0.3
    )
    match.play("fire h11")


def test_a_cruiser_fires_down_freely_and_counts_levels_up_as_range():  # G10
    enemies = "frigate h11 red, frigate h12 red, armor k8, corvette h9 blue, corvette h6 blue"
    match = play(position("cruiser h8 blue", enemies), "pick h8")
    assert offered(match, "fire") == {"h11", "k8", "h9", "h6"}
    refused(match, "fire h12", "4 hexes away, and")
    match.play("move h8 red")
    assert offered(match, "fire") == {"h11", "k8", "h9"}
    refused(match, "fire h6", "2 hexes away and 2 levels up")


def test_posts_are_the_places_whose_sights_hold_the_target():
    places = [NAMED[name] for name in NAMED if name.startswith("h")]
    for one, other in itertools.product(places, repeat=2):
        assert sights(one, 3, True) >> other & 1 == posts(other, 3, True) >> one & 1


@pytest.mark.parametrize(("level", "farthest"), [("red", "g"), ("yellow", "h"), ("blue", "i")])
def test_g15_a_ship_that_starts_high_has_more_moves(level, farthest):
    match = play(position(f"cruiser d12 {level}", ""), "pick d12")
    assert max(place for place in offered(match, "move") if f"12 {level}" in place)[0] == farthest


@pytest.mark.parametrize("shot", ["roll 6 1 1", "roll 1 1 1"])
def test_g16_a_ship_may_climb_after_firing_whether_or_not_it_hits(shot):
    match = position("frigate+armor h10 red", "frigate h11 red", physics=True)
    play(match, f"pick h10, strafe h11, {shot}, roll 2 2")
    assert (on(match, "h10").place, state_of(match).activations) == (NAMED["h10 yellow"], 3)


@pytest.mark.parametrize(
    ("own", "enemy"), [("frigate h10 blue", "frigate h11 blue"), ("bomber i8", "armor j8")]
)
def test_g16_nothing_strafes_from_blue_or_the_surface(own, enemy):
    match = play(position(own, enemy), f"pick {own.split()[1]}")
    refused(match, f"strafe {enemy.split()[1]}", "on red or yellow")


@pytest.mark.parametrize("ship", ["fighter", "corvette", "frigate", "destroyer"])
def test_g17_light_ships_cannot_fire_on_ground_units(ship):
    refused(play(position(f"{ship} i8", "infantry j8"), "pick i8"), "fire j8", "G17")


def test_g11_no_planet_falls_before_its_owner_has_had_a_turn():
    match = played("skyward", ", ".join(SET_UP))
    play(match, "pick i7, move g8, drop f9, drop g7, pick f9, fire f8, roll 6 2, roll 4 3")
    assert (on(match, "f8"), match.to_move, match.scores()) == (None, 0, [4, 4])
    assert play(match, "end, end").scores() == [3, 5]


def duel(seed, bot):
    """The bot takes each side in turn, against greedy."""
    match = Match(load_game("skyward"), seed=seed, physics=False)
    bots = [make_bot(bot if seat == seed % 2 else "greedy", seed) for seat in (0, 1)]
    while match.to_move is not None:
        match.play(bots[match.to_move].choose(match))
    return match


def test_much_of_the_fighting_is_at_the_upper_levels():
    assert state_of(duel(0, "greedy")).tallies()["% of shots at yellow or blue"] > 25


@pytest.mark.slow
def test_a_fleet_that_never_climbs_loses():
    assert sum(duel(s, "greedy+never climbing").winners() == [s % 2] for s in range(18)) <= 6


@pytest.mark.slow
def test_strong_beats_greedy():
    assert sum(duel(s, "strong").winners() == [s % 2] for s in range(20)) > 10


def test_r8_the_surface_is_a_plane_of_its_own_and_nothing_blocks_fire():
    match = position("frigate h8 red, frigate g8", "bomber i8, fighter h9 red, fighter h10 red")
    assert offered(play(match, "pick h8"), "fire") == {"h9", "h10"}
    assert offered(play(match, "pick g8"), "fire") == {"i8"}


def test_check_6_troops_are_dropped_from_below_blue_and_capture_at_the_end_of_the_turn():
    match = play(position("frigate+infantry+infantry h9 blue", ""), "pick h9")
    refused(match, "stay", "too high")
    play(match, "move h9 yellow, drop i9, drop i8")
    assert match.scores() == [4, 4]
    match.play("end")
    assert (match.scores(), state_of(match).owners[RUST]) == ([5, 3], 0)


def test_check_7_passengers_and_marker_go_with_the_ship():
    match = position("destroyer h10 red", "frigate!+infantry+armor h11 red", physics=True)
    lost = len(state_of(match).losses)
    assert "marker of Devastator frigate 1" in referee_of(match).position.bodies
    play(match, "pick h10, fire h11, roll 6 1 1 1, roll 5 5")
    assert (len(state_of(match).losses) - lost, on(match, "h11")) == (3, None)
    assert [n for n in referee_of(match).position.bodies if "Devastator" in n] == [
        "Devastator infantry 2"
    ]


@pytest.mark.parametrize(
    ("own", "enemy", "owner"),
    [
        ("infantry i8", "frigate+armor k8", 0),
        ("infantry i8", "infantry k8", 1),
        ("frigate+infantry i8", "", 1),
    ],
)
def test_g11_only_ground_units_on_the_surface_take_and_hold(own, enemy, owner):
    assert state_of(play(position(own, enemy), "end")).owners[RUST] == owner


def test_g11_a_first_capture_returns_one_lost_infantry():
    match = play(position("armor i8", ""), "end")
    assert len(offered(match, "place")) == 6
    refused(match, "place f8", "empty hex of Rust")
    match.play("place j8")
    assert (KIND_OF[state_of(match).unit_on(GRID.named("j8"))].name, match.to_move) == (
        "infantry",
        1,
    )
    assert play(position("armor i8", "", captured=[[RUST], []]), "end").to_move == 1
    assert play(position("armor i8", "", losses=[]), "end").to_move == 1


def test_g12_four_conquests_win_whatever_was_lost():
    match = position(
        "only armor i8", "only armor f8, capital h11 red", owners=[1] * 4 + [0, 0, 0, 1]
    )
    match.play("end")
    assert (match.winners(), match.scores()) == ([0], [4, 4])


@pytest.mark.parametrize(
    ("own", "owners", "winners"),
    [
        ("capital h10 red", [0, 1, 0, 0], [1]),
        ("fighter h10 red", [0] * 4, [0]),
        ("", [0] * 4, [0, 1]),
    ],
)
def test_g13_after_the_last_round_planets_and_then_value_decide(own, owners, winners):
    match = position(own, "", round=29, owners=owners + [1] * 4)
    play(match, "end, end")
    assert match.to_move == 0
    assert play(match, "end").winners() == winners


def test_g13_the_last_ground_unit_or_the_last_unit_ends_it_at_once():
    shot = "pick g8, fire f8, roll 6 6 6, roll 1"
    match = play(position("only bomber g8", "only infantry f8, capital h11 red"), shot)
    assert (match.winners(), state_of(match).ending()) == ([1], "no ground units left")
    match = play(position("only armor g8", "only infantry f8", owners=[0, 1, 1, 0] + [1] * 4), shot)
    assert match.winners() == [0]


@pytest.mark.parametrize("layout", ["standard", "shuffled"])
@pytest.mark.parametrize("bots", [("greedy", "greedy"), ("greedy", "random")])
def test_check_8_holds_throughout(layout, bots):
    match = Match(load_game("skyward"), seed=5, options={"map": layout}, physics=False)
    players = [make_bot(name, 5) for name in bots]
    while match.to_move is not None:
        match.play(players[match.to_move].choose(match))
        state = state_of(match)
        stacks = state.on_map(0) + state.on_map(1)
        riders = [rider for unit in stacks for rider in state.units[unit].passengers]
        if state.round:
            assert sorted(stacks + riders + state.losses) == list(range(48))
        in_space = [unit for unit in stacks if state.cell(unit) not in state.chart.planet_at]
        assert all(KIND_OF[unit].is_ship for unit in in_space)
        markers = {p.id for p in match.game.table.lay_out(state) if p.id.startswith("marker")}
        assert markers == {str(Marker(unit)) for unit in in_space}
        assert len({state.cell(unit) for unit in stacks}) == len(stacks)
        assert min(state.room(unit) for unit in stacks) >= 0
        assert sum(match.scores()) == 8
    assert "random" not in bots or match.winners() == [0]


@pytest.mark.parametrize("name", ["greedy", "strong:30"])
def test_a_bot_flies_its_last_troops_to_the_last_planet(name):
    match = position("only infantry f8, frigate e12 blue", "only fighter k1 blue")
    state_of(match).owners[4:] = [0, 0, 0, 1]
    arrange(match)
    bot = make_bot(name, 1)
    while match.to_move is not None:
        match.play(bot.choose(match) if match.to_move == 0 else "end")
    assert (state_of(match).ending(), match.winners()) == ("every enemy planet taken", [0])
    assert state_of(match).round <= 7


STACK = ("frigate+infantry+armor h10 yellow", "fighter h11 yellow")


@pytest.mark.parametrize(
    ("piece", "by", "complaint"),
    [
        ("UP frigate 1", {"x": 40}, "not on h10"),
        ("UP frigate 1", {"z": 18}, "48 mm up, which is not yellow"),
        ("marker of UP frigate 1", {"z": 9}, "not on a yellow marker"),
        ("marker of UP frigate 1", {"x": 40}, "not on a yellow marker"),
        ("UP armor 1", {"x": 40}, "UP armor 1 lies 40 mm"),
    ],
)
def test_physics_notices_a_stack_out_of_place(piece, by, complaint):
    match = position(*STACK, physics=True)
    displace(match, piece, **by)
    with pytest.raises(CheckFailed, match=complaint):
        match.play("pick b8")


def test_physics_notices_a_stowaway():
    match = play(position(*STACK, physics=True), "pick h10")
    displace(match, "Devastator fighter 1", x=-60, y=-34.64 + 4.5, z=15)
    with pytest.raises(CheckFailed, match="should stand 2 high, but stands 3 high"):
        match.play("move g10 yellow")


def test_physics_notices_a_marker_of_the_wrong_colour(monkeypatch):
    match = play(position(*STACK, physics=True), "pick h10")
    monkeypatch.setattr("games.skyward.table.layout.marker", lambda level: marker(min(level, 2)))
    with pytest.raises(CheckFailed, match="30 mm up, which is not blue"):
        match.play("move h10 blue")


def test_physics_notices_a_die_that_has_turned():
    match = play(position(*STACK, physics=True), "pick h10, fire h11, roll 6 2 1")
    displace(match, "attack die 0", flip=True)
    with pytest.raises(CheckFailed, match="shows 1, not 6"):
        match.play("roll 6 6 6")


def test_touching_a_piece_means_a_move_or_gets_a_reason():
    match = play(position("frigate+infantry h10 red", "fighter h11 yellow"), "pick h10")
    table, state, ask = match.game.table, state_of(match), question_of(match)
    meant = {
        "marker of Devastator fighter 1": "fire h11",
        "UP infantry 2": "pick b8",
        "tile k1": "move k1 red",
        "tile f8": "move f8",
    }
    for piece, move in meant.items():
        assert list(table.attempts(state, ask, piece, (0, 0, 0))) == [move]
        assert table.gesture(state, ask, move)
    assert "frigate at h10 on red, carrying infantry" in table.describe(state, "UP infantry 1", ())
    lamps = {p.id: len(p.component.parts) - 1 for p in table.lay_out(state)}
    assert [lamps[f"tile {name}"] for name in ("f10", "e10", "d10", "c10")] == [3, 2, 1, 0]


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_bots_start_their_ships_high_and_their_troops_spread_at_home(name):
    match, bot = Match(load_game("skyward"), seed=4, physics=False), make_bot(name, 4)
    while not (state := referee_of(match).state).round:
        match.play(bot.choose(match))
    units = [*state.on_map(0), *state.on_map(1)]
    ships = [unit for unit in units if KIND_OF[unit].is_ship]
    assert [level_of(state.units[ship].place) for ship in ships].count(BLUE) >= 16  # of 24
    garrisons = Counter(state.chart.planet_at[state.cell(u)] for u in units if u not in ships)
    assert list(garrisons.values()) == [3] * 8
