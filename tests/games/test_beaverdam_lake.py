"""Beaverdam's rules on the lake board, and its saves from version 1 of the rules."""

from collections import Counter
from pathlib import Path

import pytest

from games.beaverdam.rules.board import BUILDING_AREA, FOREST, mirror
from games.beaverdam.rules.building import LayLog
from games.beaverdam.rules.components import BARE_TRUNK, HEIGHTS
from games.beaverdam.rules.setup import start
from games.beaverdam.rules.state import TREES_FOR_A_TEAM, Beaverdam, BeaverdamOptions
from games.beaverdam.rules.turn import Build
from tabletop import Match, TabletopError, load_game
from tabletop.match.public import referee_of
from tabletop.rules import Setup
from tabletop.testing import play, question_of, refused, state_of

GAME = load_game("beaverdam")
LAKE = {"layout": "ordered"}


def new(moves="", players=2, seed=0, **options):
    match = Match(GAME, players=players, seed=seed, options={"marbles": 10} | LAKE | options)
    play(match, moves)
    return match


def bare_state(players=2, seed=0, **options) -> Beaverdam:
    """The set-up, with no physics run."""
    return start(Setup(players, BeaverdamOptions(**LAKE | options), seed))[0]


def test_there_is_no_rules_only_mode():
    with pytest.raises(TabletopError, match="no rules-only mode"):
        Match(GAME, physics=False)


@pytest.mark.parametrize(
    ("options", "degrees"),
    [
        ({}, 10),
        ({"scenario": "ramp"}, 20),
        ({"tilt": 5}, 5),
        ({"scenario": "ramp", "tilt": 30}, 30),
    ],
)
def test_r1_the_board_tilts(options, degrees):
    pieces = {piece.id: piece for piece in GAME.table.lay_out(bare_state(**options))}
    assert pieces["board"].pose.angle_to(pieces["tray"].pose) == pytest.approx(degrees)


@pytest.mark.parametrize("option", [{"tilt": 4}, {"tilt": 31}, {"marbles": 9}, {"marbles": 301}])
def test_options_have_limits(option):
    with pytest.raises(TabletopError, match="has to be"):
        new(**option)


def test_r2_g1_the_ordered_forest_thins_out_and_grows_taller():
    trees = bare_state().trees
    assert Counter(tree.home[0] for tree in trees) == {"a": 16, "b": 6, "c": 6, "d": 4, "e": 4}
    sizes = {(tree.home[0], tree.size) for tree in trees}
    assert sizes == set(zip("abcde", ("small", "small", "medium", "medium", "large"), strict=True))


def test_g1_a_random_forest_follows_the_seed_and_is_mirrored_below_a_full_row():
    forests = [
        {tree.home: tree.size for tree in bare_state(seed=seed, layout="random").trees}
        for seed in (1, 1, 2)
    ]
    assert forests[0] == forests[1] != forests[2]
    for forest in forests:
        assert Counter(forest.values()) == {"small": 22, "medium": 10, "large": 4}
        assert all(f"a{n}" in forest for n in range(1, 17))
        assert all(forest[mirror(hole)] == size for hole, size in forest.items())


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_trees_differ_fit_the_lanes_and_branch_above_the_marbles(players):
    state = bare_state(players)
    trees = [state.limbs(number) for number in range(36)]
    assert len(set(trees)) == 36
    for _, *crown in trees:
        assert all(rod.start[2] >= BARE_TRUNK and rod.end[0] == 0 for rod in crown)
        top = max(rod.end[2] + rod.diameter / 2 for rod in crown)
        assert top <= min(HEIGHTS["large"], state.board.lanes[0].width - 4) + 0.5


def test_r3_the_water_starts_behind_row_a():
    state = state_of(new(marbles=30))
    assert state.upstream == 30
    assert min(y for _, y in state.water.values()) > FOREST["a1"][1]


def test_the_reservoir_is_lengthened_to_fit():
    assert bare_state().board.length == 620
    board = bare_state(marbles=300).board
    assert board.length >= board.slot(299)[1] + 8 > 620


def test_r4_g1_a_turn_is_a_pull_and_a_build():
    match, movers = new(players=3), []
    refused(match, "stake s1", "starts by pulling")
    refused(match, "pull f1", "a1 to e6")
    refused(match, "pull e2", "no tree to pull in e2")
    for move in ("pull e1", "stake s1", "pull e3", "stake s1", "pull e4", "stake s1"):
        movers.append(match.to_move)
        match.play(move)
    assert [*movers, match.to_move] == [0, 0, 1, 1, 2, 2, 0]
    match.play("pull a1")
    refused(match, "pull a2", "Build with the pulled tree first")


@pytest.mark.parametrize(
    ("players", "scenario", "order"),
    [(2, "basic", "010101"), (4, "towns", "0123012330122301"), (3, "house", "012012")],
)
def test_g1_the_lead_passes_among_three_or_four_once_the_water_runs(players, scenario, order):
    state = bare_state(players, scenario=scenario)
    assert "".join(str(state.seat_at(turn)) for turn in range(len(order))) == order


@pytest.mark.parametrize("marbles", [10, 40, 100])
def test_neither_side_of_the_lake_starts_deeper(marbles):
    board = bare_state(marbles=marbles).board
    assert abs(sum(board.slot(n)[0] < 0 for n in range(marbles)) - marbles / 2) <= 1


def test_the_examples_of_notation_are_legal():
    for move in ("stake s4", "stake c1", "lay 3 0", "log -80 46 0"):
        assert new(f"pull e3, {move}", players=1).history[-1] == move


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("stake e3", "hole that it came from"),
        ("stake a1", "only in rows b to e"),
        ("stake e4", "a tree stands there"),
        ("stake s1", "a tree stands there"),
        ("stake s9", "s1 to s8"),
        ("lay 6 0", "takes a site"),
        ("lay 2 45", "-30, 0 or 30"),
        ("lay 1 0", "between the lane's walls"),
        ("discard", "only when it fits nowhere"),
        ("wedge 2", "Build with the pulled tree first"),
    ],
)
def test_g3_forbidden_builds(move, reason):
    refused(
        new("pull e1, stake s1, pull e6, stake s1, pull e3"),
        move,
        reason,
    )


def test_r6_g3_g4_a_tree_staked_in_the_forest_stays_there():
    match = new("pull e3, stake c1")
    assert state_of(match).trees[-3].pose.position[:2] == FOREST["c1"]
    refused(match, "pull c1", "each is moved once")
    refused(match, "pull e3", "each is moved once")


def test_g3_each_seat_builds_in_its_own_lane():
    state = state_of(new("pull e1, stake s8, pull e3, stake s1"))
    across = [tree.pose.position[0] for tree in state.trees if tree.pose]
    assert [state.board.lane_at(x) for x in across] == [0, 1]


def test_g3_a_log_may_lie_on_logs_up_to_the_walls():
    state = state_of(new("pull e1, lay 2 0, pull a1, lay 2 0", players=1))
    state.water = {}
    top, bottom = (tree.pose.position[2] for tree in state.trees if tree.pose)
    assert top > bottom + 10
    state.trees[0].lies = state.trees[0].pose.moved(z=14)
    assert "as high as the walls" in Build(0, 35).why_not(state, "lay 2 0")


def test_g3_a_marble_or_a_log_keeps_a_place_from_being_built_on():
    state, ask = bare_state(), Build(0, 35)
    assert "stake s4" in ask.moves(state)
    assert ask.accepts(state, "lay 2 0")
    x, y = state.board.lanes[0].holes["s4"]
    state.water = {0: (x, y + 10)}
    for move in ("stake s4", "lay 2 0"):
        assert move not in ask.moves(state)
        assert not ask.accepts(state, move)
        assert "a marble is in the way" in ask.why_not(state, move)
    state.water = {}
    Build(0, 34).play(state, "lay 2 0")
    state.trees[34].lies = state.trees[34].pose.moved(y=-15)
    assert "a log is in the way" in ask.why_not(state, "stake s4")


def test_g4_a_tree_that_fits_nowhere_is_discarded(monkeypatch):
    match = new("pull e3")
    monkeypatch.setattr(LayLog, "legal", lambda state, ask: [])
    state, referee = state_of(match), referee_of(match)
    lane = state.lane_of(0)
    water, state.water = state.water, dict(enumerate([*FOREST.values(), *lane.holes.values()]))
    assert match.legal_moves() == ["discard"]
    state.water = water
    match.play("discard")
    assert match.to_move == 1
    assert sum(piece.id.startswith("tree") for piece in referee.pieces(None)) == 35


def test_g6_most_marbles_win_and_ties_are_shared():
    state = bare_state(3)
    state.held = [4, 9, 2]
    assert (state.scores(), state.winners()) == ([4, 9, 2], [1])
    state.held = [9, 9, 2]
    assert state.winners() == [0, 1]


@pytest.mark.parametrize("scenario", ["basic", "towns", "ramp"])
@pytest.mark.parametrize(("mastered", "winners"), [(79, []), (80, [0])])
def test_g6_a_lone_player_needs_four_fifths(scenario, mastered, winners):
    state = bare_state(1, scenario=scenario)
    gone = mastered if scenario == "ramp" else 100 - mastered
    state.held, state.lost = [100 - gone], dict.fromkeys(range(gone), 0)
    assert state.winners() == winners


def test_r7_g7_water_that_reaches_a_village_counts_against_it():
    match = new("pull a4, stake c1", marbles=18, scenario="towns")
    lost = len(state_of(match).lost)
    assert lost > 0
    assert match.scores() == [-lost, 0]
    assert state_of(match).winners() == [1]
    assert sum(piece.id.startswith("village") for piece in referee_of(match).pieces(None)) == 6


@pytest.mark.parametrize("scenario", ["house", "catch-all"])
def test_g8_a_team_shares_one_area_and_a_limit_on_trees(scenario):
    match = new("pull e1, stake s16, pull e3", players=3, scenario=scenario)
    refused(match, "stake s16", "a tree stands there")
    play(match, "stake c1, pull a1")
    state, ask = state_of(match), question_of(match)
    assert state.built_in_area == 1
    state.built_in_area = TREES_FOR_A_TEAM - 1
    assert "stake s1" in ask.moves(state)
    state.built_in_area = TREES_FOR_A_TEAM
    for move in map(ask.parse, ask.moves(state)):
        assert move.y > BUILDING_AREA if isinstance(move, LayLog) else move.hole in FOREST
    for move in ("stake s1", "lay 2 0", "log 0 100 0"):
        assert f"Only {TREES_FOR_A_TEAM} trees" in ask.why_not(state, move)


def test_r8_g8_a_marble_that_touches_the_house_loses_the_game():
    match = new("pull e3, stake c1, pull e4, stake c10", marbles=30, scenario="house")
    assert state_of(match).winners() == [0, 1]
    for move in ("pull a8", "stake b1", "pull a9"):
        if state_of(match).house_is_safe:
            match.play(move)
    assert (match.to_move, state_of(match).winners()) == (None, [])
    assert state_of(match).ending() == "the house was flooded"


@pytest.mark.parametrize(
    ("held", "lost", "winners", "ending"),
    [
        (100, 0, [0, 1], "the water ran out"),
        (90, 0, [0, 1], "the water ran out"),
        (89, 0, [], "the water jammed"),
        (99, 1, [], "the dam leaked"),
    ],
)
def test_r9_g8_catch_all_allows_a_jam_but_no_leak(held, lost, winners, ending):
    state = bare_state(scenario="catch-all")
    state.water = dict.fromkeys(range(lost, 100), (0, 0))
    state.held, state.lost = [held], dict.fromkeys(range(lost), 0)
    assert (state.scores(), state.winners(), state.ending()) == ([held, held], winners, ending)


def test_r10_g9_the_wedge_takes_a_whole_turn_once():
    refused(new(), "wedge 2", "Only Ramp on the lake board has wedges")
    match = new(scenario="ramp")
    refused(match, "wedge 9", "sites are 1, 2, 3")
    refused(match, "wedge 1", "only at the middle site")
    match.play("wedge 2")
    assert match.to_move == 1
    play(match, "pull e1, stake s4")
    refused(match, "wedge 2", "one for each player")
    match.play("pull e3")
    refused(match, "lay 2 0", "the wedge is in the way")


def test_a_save_from_version_1_goes_on_from_mid_turn_with_its_water_in_mid_run():
    match = Match.load(Path(__file__).with_name("beaverdam-version-1.tabletop"))
    referee, before = referee_of(match), state_of(match).upstream
    assert match.history == ["pull e3", "lay 2 0", "pull a8", "stake s1", "pull e4"]
    assert any(body.velocity[1] < -100 for body in referee.position.bodies.values())
    assert (referee.state.board.holes, referee.state.trees[0].home) == (FOREST, "a1")
    match.play("stake s1")
    assert state_of(match).upstream < before
    assert not any(any(body.velocity) for body in referee.position.bodies.values())
