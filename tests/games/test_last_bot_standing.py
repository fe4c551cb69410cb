"""Last 'Bot Standing in the arena: setting up, power, moving, traps and the end."""

import pytest
from lastbot_positions import (
    GAME,
    arena,
    new_game,
    place_of,
    played_out,
    robot_of,
    square,
    until_turn_of,
)

from games.last_bot_standing.rules.board import ENTRY, GRID, SPOTS
from games.last_bot_standing.rules.components import ARMS, PARTS, components_in, slots_of
from tabletop import make_bot
from tabletop.testing import arrange, play, refused, state_of

RUNNER = "e5 north wheels optical"
BLIND = "e5 north tracks"


def built(players):
    match = new_game(players, manual_chance=True)
    play(match, ", ".join(["design gunner, done"] * players))
    return play(match, ", ".join(f'name "R{seat}"' for seat in range(players)))


def test_the_first_arena_is_as_printed():  # R2, G2
    match = new_game()
    found = {k: " ".join(n for n in GRID.names if square(match, n) == k) for k in "#D%"}
    assert found == {"#": "f1 c3 d3 h3 h4 e5 f6 c7 c8 g8 h8 e10", "D": "f2 e9", "%": ""}
    assert [GRID.names[cell] for cell in SPOTS.values()] == ["a1", "j1", "j6", "j10", "a10", "a5"]
    assert "design gunner" in match.legal_moves()


@pytest.mark.parametrize(
    ("rolls", "order", "debris"),
    [
        ("roll 5, roll 5, roll 2, roll 6", [1, 0, 2], ["a1", "j6", "j10"]),
        ("roll 4, roll 3, roll 2, roll 3, roll 1", [3, 2, 1, 0], ["a5", "a10"]),
    ],
)
def test_dice_give_the_spots_and_the_order(rolls, order, debris):  # R1, G1
    match = play(built(len(order)), rolls)
    assert [name for name in GRID.names if square(match, name) == "%"] == debris
    for move in ("face north", "end", "end"):
        for seat in order:
            assert match.to_move == seat
            match.play(move)
    assert (place_of(match, order[1])[-5:], state_of(match).round) == ("north", 3)


def test_nobody_attacks_in_round_1_only_under_the_truce():  # R10, G16
    robots = (f"{RUNNER} sprayer", "e6 south wheels optical")
    assert "attack ram e6" in arena(*robots, round=1).legal_moves()
    match = arena(*robots, round=1, options={"truce": True})
    refused(match, "lay goo e6", "round 1")
    refused(match, "attack ram e6", "round 1")
    assert "attack ram e6" in until_turn_of(match, 0).legal_moves()


@pytest.mark.parametrize(
    ("drive", "mp"), [("bipedal", 1), ("quadruped", 2), ("tracks", 3), ("wheels", 5), ("hover", 7)]
)
def test_locomotion_and_spare_charge_give_mp(drive, mp):  # R5, R11, G3
    match = arena(f"a1 east {drive} optical saw")
    assert f"go {'abcdefghij'[mp + 1]}1" in match.legal_moves()
    refused(match, f"go {'abcdefghij'[mp + 2]}1", f"you have {mp + 1}")
    play(match, f"power off saw, go {'abcdefghij'[mp + 2]}1")


def test_power_is_chosen_first_and_lasts():  # G3
    match = arena("e5 north medium-chassis wheels optical laser saw turret", e6="#")
    refused(match, "power on turret", "Every charge")
    refused(match, "power off light-battery", "takes no power")
    play(match, "power off saw, power on turret")
    refused(match, "power on saw", "once")
    refused(match, "attack saw e6", "not powered")
    refused(play(match, "turn left"), "power off laser", "start of a turn")
    robot = robot_of(until_turn_of(match, 0))
    assert (robot.works("saw"), robot.works("turret")) == (False, True)
    refused(play(match, "power off wheels"), "turn left", "no working locomotion")


def test_steps_turns_and_doors_cost_mp_and_obstacles_block():  # G6
    match = arena(RUNNER, "e4 north wheels optical", d5="#", f5="%", e6="D")
    for name in ("d5", "f5", "e4"):
        refused(match, f"go {name}", "block")
    play(match, "go e6, turn right, go e7, go d7")
    assert (place_of(match), state_of(match).turn.mp) == ("d7 east", 2)


def test_a_turn_has_one_of_each_and_the_move_is_not_split():  # R10, G6
    start = arena("e5 north medium-chassis wheels optical projectile sprayer", e8="#")
    match = play(start.clone(), "go e6, lay oil d6")
    refused(match, "go e7", "cannot be split")
    refused(match, "lay oil f6", "other action")
    match = play(start, "attack projectile e8")
    refused(match, "attack projectile e8", "this turn's attack")
    assert play(match, "lay goo e4, go e7, go d7, go c7, go b7").to_move == 1


@pytest.mark.parametrize(
    ("orders", "place"),
    [("step forward, turn right", "f6 east"), ("turn right", "g5 east")],
)
def test_blind_dice_are_ordered_by_the_player(orders, place):  # R12, Check 4
    match = arena(BLIND)
    refused(match, "go e6", "blind")
    play(match, "move blind, roll 1 5 1")
    refused(match, "step back", "R12")
    refused(match, "end", "R12")
    assert place_of(play(match, orders)) == place
    assert match.to_move == 1


@pytest.mark.parametrize(
    ("face", "place"),
    list(enumerate(["e6 north", "d5 north", "f5 north", "e4 north", "e5 east", "e5 west"], 1)),
)
def test_each_blind_face(face, place):  # R12
    assert place_of(play(arena("e5 north bipedal"), f"move blind, roll {face}")) == place


def test_blind_steps_are_lost_on_doors_robots_and_the_rim():  # G9
    match = arena("a1 north tracks", "b1 north wheels optical", a2="D")
    assert "end" in match.legal_moves()
    assert place_of(play(match, "move blind, roll 1 2 3, step left, step right")) == "a1 north"
    refused(play(match, "end"), "move blind", "no working sensor")


def test_traps_go_on_empty_squares_and_run_out():  # R9, G4, G10
    match = arena(f"{RUNNER} betty", e6="D", traps={"d5": "oil"})
    for name in ("e6", "d5"):
        refused(match, f"lay betty {name}", "empty")
    refused(match, "lay betty f6", "share a side")
    refused(match, "lay goo f5", "no sprayer")
    until_turn_of(play(until_turn_of(play(match, "lay betty f5"), 0), "lay betty e4"), 0)
    refused(match, "lay betty e4", "Betty is empty")
    play(match, "go f5")
    assert match.to_move == "chance"


def test_goo_ends_the_move_and_takes_the_next():  # R9, G10
    match = play(arena(RUNNER, traps={"e6": "goo"}), "go e6")
    assert (match.to_move, state_of(match).traps) == (1, {})
    refused(until_turn_of(match, 0), "go e7", "stuck")
    assert "go e7" in until_turn_of(match, 0).legal_moves()


def test_routes_go_round_traps_and_only_goo_spares_its_owner():  # R9, G10
    traps = {"e6": "goo", "e7": "oil"}
    assert state_of(play(arena(RUNNER, traps=traps), "go e8")).turn.mp == 7 - 5
    assert play(arena("e5 north hover optical", traps=traps), "go e7").to_move == "chance"
    match = play(arena(f"{RUNNER} sprayer"), "lay goo e6, go e6, go e7")
    assert (match.to_move, len(state_of(match).traps)) == (0, 1)


def test_goo_under_a_rival_takes_one_move():  # R9, G10
    match = play(arena(f"{RUNNER} sprayer", "e6 south wheels optical"), "lay goo e6, end")
    refused(match, "turn left", "stuck")
    assert ("attack ram e5" in match.legal_moves(), state_of(match).traps) == (True, {})
    assert "turn left" in until_turn_of(match, 1).legal_moves()


def test_oil_under_a_rival_turns_its_whole_move_into_dice():  # G10
    match = play(arena(f"{RUNNER} sprayer", "e6 south bipedal optical"), "lay oil e6, end")
    play(match, "roll 4, roll 4, roll 5")
    assert (place_of(match, 1), match.to_move) == ("e8 west", 2)


@pytest.mark.parametrize(("away", "health"), [("go e4", 10), ("turn left", 7)])
def test_a_betty_under_a_rival_goes_off_as_its_turn_begins(away, health):  # G10
    match = play(arena(f"{RUNNER} betty", "e6 south wheels optical"), f"lay betty e6, {away}, end")
    play(match, "roll 3" + ", roll 5" * (1 + (health < 10)))
    assert (match.scores()[:2], match.to_move) == ([health, 7], 1)
    assert ("go e7" in match.legal_moves(), state_of(match).dealt) == (True, {0: 3})


@pytest.mark.parametrize(
    ("parts", "dice"),
    [("bipedal optical saw laser", 1), ("tracks optical", 4), ("wheels optical heavy-battery", 8)],
)
def test_oil_turns_the_rest_of_the_move_into_dice(parts, dice):  # G10
    match = play(arena(f"e5 north {parts}", traps={"e6": "oil"}), "go e6")
    play(match, ", ".join(["roll 5"] * dice))
    assert (match.to_move, robot_of(match).facing) == (1, (1 - dice) % 4)


def test_a_skid_is_in_rolled_order_and_meets_traps():  # G10
    match = arena(RUNNER, traps={"e6": "oil", "f6": "goo"})
    play(match, "go e6, roll 5, roll 1")
    assert (place_of(match), match.to_move) == ("f6 east", 1)


def test_oil_replaces_blind_dice():  # G10
    match = play(arena(BLIND, traps={"e6": "oil"}), "move blind, roll 1 2 2, step forward")
    assert (place_of(play(match, "roll 1, roll 1")), match.to_move) == ("e8 north", 1)


def test_a_betty_ignores_def_and_hits_all_round():  # R9, G10
    armoured = "f7 north heavy-chassis wheels optical physical-shield"
    match = arena(RUNNER, armoured, "e8 north wheels", traps={"e6": "betty"}, d7="#", d5="%")
    play(match, "go e6, roll 3, roll 4, roll 1")
    assert (match.to_move, match.legal_moves()) == (1, ["hit light-chassis", "hit light-battery"])
    play(match, "hit light-chassis")
    assert (match.scores(), square(match, "d5"), square(match, "d7")) == ([7, 11, 10], ".", "#")
    assert state_of(match).turn.mp == 6


@pytest.mark.parametrize("location", [2, 3])
def test_a_blast_that_takes_drive_or_sight_ends_the_move(location):
    match = play(arena(RUNNER, traps={"e6": "betty"}), f"go e6, roll 5, roll {location}")
    assert match.to_move == 1


def test_the_active_robot_is_hit_last_and_the_match_stops_at_one():  # G13
    frail = "light-chassis=9 wheels optical"
    match = arena(
        f"e5 north {frail}", f"d6 north {frail}", f"f6 north {frail}", traps={"e6": "betty"}
    )
    play(match, "go e6, roll 6, roll 6, roll 6")
    assert (match.winners(), match.scores()) == ([0], [1, 0, 0])


def test_the_live_floor_ends_a_standoff():  # G13
    heavy = "north heavy-chassis wheels optical"
    match = arena(f"a1 {heavy}", f"e5 {heavy}", f"j1 {heavy}", round=15)
    assert until_turn_of(match, 0).scores() == [14] * 3
    assert play(match, "end").scores() == [12, 14, 14]
    while match.to_move is not None:
        match.play("end")
    assert (match.winners(), state_of(match).round) == ([2], 22)
    assert state_of(match).ending() == "on the live floor"


def test_the_live_floor_spares_the_robot_that_has_dealt_most():  # G13
    frail = "e5 north light-chassis=9 wheels optical"
    match = play(arena(frail, "e6 north wheels optical", round=16), "attack ram e6, roll 6")
    while match.to_move is not None:
        match.play("end")
    assert (match.winners(), match.scores()[0]) == ([0], 1)


def test_the_purses():  # R16, G14, Check 6
    frail = (f"{column}1 north light-chassis=9 wheels optical" for column in "acej")
    match = arena(*frail, round=16)
    for robot, value in zip(state_of(match).robots, (900, 1000, 1400, 2000), strict=True):
        robot.value = value
    play(arrange(match), "end, end, end")
    assert (match.winners(), state_of(match).cash) == ([3], [0, 0, 1400, 3300])


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.slow
def test_what_always_holds(players):  # Check 7
    for seed in range(3):
        match = new_game(players, seed)
        for bench in state_of(match).benches:
            bench.funds = 4000
        arrange(match)
        bot = make_bot("random", seed)
        while match.to_move is not None:
            match.play(bot.choose(match))
            state = state_of(match)
            standing = [state.robots[seat] for seat in state.standing if state.round]
            assert len({robot.cell for robot in standing}) == len(standing)
            for robot in standing:
                assert state.terrain[robot.cell] in ENTRY
                assert components_in(robot.parts) <= slots_of(robot.parts)
                assert robot.spare_charge >= 0
                assert all(f.spent <= 2 * PARTS[p].shots for p, f in robot.parts.items())
            assert min([*state.cash, *(bench.funds for bench in state.benches)]) >= 0
        assert (len(match.winners()), state_of(match).round <= 24) == (1, True)


def test_greedy_beats_random_play():
    def greedy_wins(seed):
        match, bots = new_game(seed=seed), [make_bot(n, seed) for n in ("greedy", "random")]
        while match.to_move is not None:
            match.play(bots[match.to_move > 0].choose(match))
        return match.winners() == [0]

    assert sum(map(greedy_wins, range(8))) >= 6


@pytest.mark.parametrize("bot", ["greedy", "strong:30"])
def test_bots_go_round_a_wall_and_turn_to_shoot(bot):
    match = arena("c5 south wheels optical projectile", "g5 north light-chassis=6 optical", d5="#")
    player = make_bot(bot, 0)
    while match.to_move == 0:
        match.play(player.choose(match))
    assert match.history[-1] == "attack projectile g5"


def wins_of(bot, games):
    def wins(seed):
        match = new_game(4, seed)
        bots = [make_bot(bot if seat == seed % 4 else "greedy", seed + seat) for seat in range(4)]
        while match.to_move is not None:
            match.play(bots[match.to_move].choose(match))
        return match.winners() == [seed % 4]

    return sum(map(wins, range(games)))


@pytest.mark.slow
@pytest.mark.parametrize("policy", GAME.probes)
def test_running_away_does_not_pay(policy):
    assert wins_of(f"greedy+{policy}", 36) <= 6


@pytest.mark.slow
def test_strong_beats_greedy():
    assert wins_of("strong", 40) > 14


@pytest.mark.slow
def test_bots_with_money_use_every_weapon_and_trap():
    terms = ({"seed": seed, "options": {"savings": 170 * seed}} for seed in range(20))
    moves = (move for each in terms for move in played_out(new_game(4, **each)).history)
    used = {move.split()[1] for move in moves if move.startswith(("attack", "lay"))}
    assert used == {*ARMS, "oil", "goo", "betty"}


def test_greedy_games_are_fought_out():
    assert {state_of(played_out(new_game(4, seed))).ending() for seed in range(3)} == {"by combat"}
