"""Last 'Bot Standing between matches: the workshop, its secrets, and what lasts."""

import dataclasses
from random import Random

import pytest
from lastbot_positions import NAMES, arena, new_game, played_out, robot, robot_of, square

from games.last_bot_standing import GAME
from games.last_bot_standing.rules.board import GRID, PRINTED, SPOTS, obstacles_in, with_square
from games.last_bot_standing.rules.components import (
    BLUEPRINTS,
    PARTS,
    Robot,
    components_in,
    slots_of,
)
from games.last_bot_standing.rules.legacy import Garage, League
from tabletop import Campaign, Match, make_bot
from tabletop.match.positions import freeze
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.match.wording import status_line
from tabletop.testing import play, refused, state_of

CHEAPEST = "buy light-chassis, buy light-battery, buy bipedal"
OTHERS = "design gunner, done, design gunner, done"
VETERAN = "a1 east light-chassis=3 wheels optical=1 projectile"


def later(garages, terrain=PRINTED):
    terms = agree(GAME, 3, physics=False, names=NAMES[:3])
    legacy = freeze(League(terrain, [], garages))
    return match_of(Referee.start(dataclasses.replace(terms, legacy=legacy, number=2), True))


def workshop(cash, veteran=""):
    kept = Robot("Old", 2, robot(veteran).parts) if veteran else None
    return play(later({"Ann": Garage(cash, 2, 2, kept)}), "pass, pass, pass")


def bench(match):
    return state_of(match).benches[0]


def test_the_price_list():  # R0, R4 to R9
    prices = "2 4 6 1 3 5 2 3 4 3 5 2 4 2 3 2 3 4 4 4 4 1 1 5 3"
    assert [part.price for part in PARTS.values()] == [100 * int(n) for n in prices.split()]
    assert [part.gives for part in PARTS.values()][:6] == [3, 5, 7, 4, 6, 8]


def test_slots_and_mp():  # R3 to R5, Check 1
    match = play(new_game(), f"{CHEAPEST}, buy optical, buy projectile")
    made = bench(match).robot
    assert (bench(match).funds, components_in(made.parts), slots_of(made.parts)) == (100, 3, 3)
    assert made.mp == 2
    refused(match, "buy turret", "needs 4 slots")
    made = bench(play(match, "buy quadruped")).robot
    assert (bench(match).funds, slots_of(made.parts), made.mp) == (0, 4, 3)


def test_only_what_leaves_a_legal_robot_affordable_is_offered():  # G3
    match = play(new_game(), "buy heavy-chassis")
    refused(match, "buy optical", "you need .300 for battery and locomotion")
    assert state_of(match).about(0) == "$400 to spend; needs battery"
    refused(match, "buy heavy-chassis", "only one")
    refused(match, "done", "lacks its battery and locomotion")
    refused(match, "design hunter", "500 short")
    assert bench(play(match, "sell heavy-chassis")).funds == 1000


@pytest.mark.parametrize("name", BLUEPRINTS)
def test_every_blueprint_is_a_legal_robot_with_power_for_everything(name):
    match = play(workshop(2400), f"design {name}, done, {OTHERS}")
    assert all(map(robot_of(match).works, BLUEPRINTS[name][2:]))


@pytest.mark.parametrize(("moves", "cash"), [(CHEAPEST, 700), ("design hunter", 200)])
def test_the_grant_is_spent_first_and_then_lapses(moves, cash):  # R3, G14
    assert state_of(play(workshop(700), f"{moves}, done, {OTHERS}")).cash[0] == cash


def test_a_veteran_repairs_and_sells():  # R3, G14
    match = workshop(50, VETERAN)
    refused(match, "sell optical", "only undamaged")
    refused(match, "buy medium-chassis", "only undamaged")
    assert bench(play(match, "repair light-chassis")).robot.health == 9
    refused(match, "repair optical", "cannot spare")
    refused(match, "sell wheels", "you need .200")
    refused(match, "scrap", "before you work")
    play(match, f"sell projectile, repair optical, done, {OTHERS}")
    kept = robot_of(match)
    assert (state_of(match).cash[0], kept.name, kept.stripes, kept.value) == (90, "Old", 2, 800)
    assert match.to_move == 1


def test_a_refit_costs_repairs_and_new_parts_less_sales():
    assert bench(play(workshop(1000, VETERAN), "design brawler")).funds == 1000 - 80 + 100 - 200


def test_a_winner_may_scrap_for_the_grant():  # G14
    match = play(workshop(600, VETERAN), f"scrap, design hunter, done, {OTHERS}")
    assert (state_of(match).cash[0], robot_of(match).stripes, match.to_move) == (100, 0, 0)
    assert robot_of(play(match, 'name "Phoenix"')).name == "Phoenix"


@pytest.mark.slow
@pytest.mark.parametrize("then", ["", ", done, buy saw"])
def test_designs_are_secret_until_all_are_done(then):
    one, other = (play(new_game(physics=True), f"design {d}{then}") for d in ("gunner", "logger"))
    for seat in (0, 1, 2):
        assert (one.view(seat).to_dict() != other.view(seat).to_dict()) == (seat == 0)
    for seat in (None, 0, 1, 2):
        assert (referee_of(one).pieces(seat) != referee_of(other).pieces(seat)) == (seat == 0)
    assert referee_of(one).motions == referee_of(other).motions
    assert status_line(referee_of(one)) == status_line(referee_of(other))
    assert played_out(one.view(2).sample(Random(0))).winners()


def test_everything_is_open_afterwards():
    match = play(new_game(), f"design logger, done, {OTHERS}")
    assert referee_of(match).seen_by(None) == state_of(match)


def test_the_poorest_rebuilds_first_with_two_additions_each():  # R2
    match = later({"Ann": Garage(900), "Cy": Garage(100)})
    assert match.to_move == 1
    assert play(match, "add wall a2, add debris d6").to_move == 2
    refused(match, "add debris b1", "cut start spots off")
    refused(match, "add wall j1", "start spot")
    refused(match, "add wall d6", "taken")
    assert play(match, "pass").to_move == 0
    assert (square(match, "a2"), square(match, "d6")) == ("#", "%")


def test_rebuilding_stops_at_30_obstacles_and_allows_for_spots_already_cut_off():
    terrain = PRINTED
    heaps = "a2 b1 b2 b3 b4 d5 d6 d7 g4 g5 g6 g7 i2 i3 i4"
    for name in heaps.split():
        terrain = with_square(terrain, GRID.named(name), "%")
    match = play(later({"Ann": Garage()}, terrain), "add wall h7")
    assert (obstacles_in(state_of(match).terrain), state_of(match).phase) == (30, "workshop")


def test_what_lasts():
    match = arena(
        "a2 south light-chassis=4 wheels optical projectile",
        "a1 north light-chassis=9 wheels optical sprayer",
        "e5 north light-chassis=7 saw",
        round=16,
        traps={"h7": "oil"},
        e6="#",
        b2="#",
    )
    play(match, "attack projectile a1, roll 5, end, cut e6")
    play(match, "turn left, attack projectile b2, end")
    league = League(garages={"Zed": Garage(5)})
    state_of(played_out(match)).bequeath(league)
    found = {GRID.names[cell]: kind for cell, kind in enumerate(league.terrain) if kind != "."}
    assert (found, league.scorches) == ({"b2": "#", "e5": "%"}, [GRID.named("e6")])
    kept = robot("a1 east light-chassis=4 wheels optical projectile")
    for fitting in kept.parts.values():
        fitting.is_on = False
    assert league.garages == {
        "Ann": Garage(1700, 1, 1, Robot("A2", 1, kept.parts)),
        "Bob": Garage(0, 1, 0),
        "Cy": Garage(600, 1, 0),
        "Zed": Garage(5),
    }


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.slow
def test_bots_play_a_league_of_ten_reloaded_between_matches(players, tmp_path):
    last, wins = None, dict.fromkeys(NAMES[:players], 0)
    for number in range(1, 11):
        match = new_game(players, number, campaign=Campaign.open(tmp_path / "league"))
        state = state_of(match)
        assert (state.number, state.dents, state.traps, state.wrecks) == (number, {}, {}, {})
        if last:
            [winner] = last.standing
            assert (state.cash, state.scorches, state.champion) == (
                last.cash,
                last.scorches,
                winner,
            )
            assert state.scores() == last.scores()
            old, new = last.robots[winner], state.robots[winner]
            assert (new.name, new.stripes, list(new.parts)) == (old.name, old.stripes, [*old.parts])
            changed = {n for n in GRID.cells if state.terrain[n] != last.terrain[n]}
            assert changed == {n for n in SPOTS.values() if last.terrain[n] != "."}
        match.save(tmp_path / "save")
        last = state_of(match := played_out(Match.load(tmp_path / "save"), seed=number))
        wins[match.names[match.winners()[0]]] += 1
    table = last.table_of_league()
    assert {row.name: row.wins for row in table} == wins
    assert [row.wins for row in table] == sorted(wins.values(), reverse=True)
    assert last.scorches
    assert len(Campaign.open(tmp_path / "league").results()) == 10


def test_an_absent_garage_waits_and_a_newcomer_gets_the_grant(tmp_path):
    def sit(*names):
        return new_game(names=list(names), campaign=Campaign.open(tmp_path / "league"))

    first = played_out(sit(*NAMES[:3]))
    [seat] = first.winners()
    others = [name for name in NAMES if name != NAMES[seat]]
    second, bot = sit(*others), make_bot("greedy")
    while state_of(second).phase != "workshop":
        second.play(bot.choose(second))
    assert state_of(second).benches[-1].funds == 1000
    played_out(second)
    third = state_of(sit(NAMES[seat], *others))
    assert (third.robots[0].name, third.robots[0].stripes) == (robot_of(first, seat).name, 1)
    assert third.cash[0] == state_of(first).cash[seat] == 2000
