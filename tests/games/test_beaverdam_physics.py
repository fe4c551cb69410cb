"""What Beaverdam's marbles, logs and wedges have to do, on lake boards that are set by hand."""

import dataclasses

import pytest
from msgspec import structs

from games.beaverdam import GAME
from games.beaverdam.rules import setup as setting_up
from games.beaverdam.rules import turn
from games.beaverdam.rules.board import FOREST
from games.beaverdam.rules.room import upright
from games.beaverdam.rules.turn import Build, Pull, Run
from games.beaverdam.rules.water import flowing
from tabletop import Match
from tabletop.match.public import referee_of
from tabletop.match.stage import Stage
from tabletop.model.motion import Body
from tabletop.rules import CheckFailed
from tabletop.testing import state_of

LAKE = {"layout": "ordered"}
LARGE, SMALL = 35, 0
TWO_STAKES = ("stake s2", "stake s7")


def flooded(*builds, log=LARGE, keep=(), players=2, seed=0, **options) -> Match:
    """Both of two lanes get the builds, every tree not in `keep` goes, and the water runs."""

    def start(setup):
        state, _ = setting_up.start(setup)
        for seat in range(players):
            for move in builds:
                if move.startswith("wedge"):
                    Pull(seat).play(state, move)
                    continue
                size = state.trees[log if move.startswith("lay") else SMALL].size
                spare = (n for n in state.growing().values() if state.trees[n].size == size)
                tree = next(n for n in spare if state.trees[n].home not in keep)
                Build(seat, tree).play(state, move)
        for hole, tree in state.growing().items():
            if hole not in keep:
                state.trees[tree].use = "discarded"
        return state, [Run()]

    game = dataclasses.replace(GAME, start=start)
    return Match(game, players=players, seed=seed, options={"marbles": 24} | LAKE | options)


def share_held(*builds, **options):
    state = state_of(flooded(*builds, **options))
    return sum(state.held) / (state.options.marbles - state.upstream)


def run_from(match, bodies, step=None):
    """Let the water run with some pieces moved or thrown."""
    referee = referee_of(match)
    stage = Stage(
        GAME.table, GAME.table.lay_out(referee.state), referee.position.bodies | bodies, None
    )
    stage.settle(referee.state, step or Run())


def thrown(match, position, velocity=(0, 0, 0)):
    """Marble 0 at a position and velocity in the board's frame."""
    board = state_of(match).board.pose
    pose = structs.replace(board, position=board.point(position))
    return {"marble 0": Body(pose, board.direction(velocity))}


@pytest.mark.parametrize(("tilt", "material"), [(5, "acrylic"), (30, "acrylic"), (30, "glass")])
@pytest.mark.slow
def test_row_a_holds_for_a_minute(monkeypatch, tilt, material):
    restless = structs.replace(flowing(60), rest_speed=0, until_rest=False)
    monkeypatch.setattr(turn, "running", lambda *_: restless)
    match = flooded(keep=list(FOREST)[:16], marbles=20, tilt=tilt, material=material)
    [motion] = referee_of(match).motions
    assert len(motion.tracks["marble 0"]) > 60 * 60
    assert len(state_of(match).water) == 20
    assert min(y for _, y in state_of(match).water.values()) > FOREST["a1"][1]


@pytest.mark.parametrize(
    ("builds", "least", "most"),
    [
        ([f"stake s{n}" for n in range(1, 9)], 1, 1),
        ([*TWO_STAKES, "lay 2 0"], 0.85, 1),
        ([f"stake s{n}" for n in range(1, 9) if n != 4], 0.3, 0.8),
        ([f"stake s{n}" for n in range(2, 9, 2)], 0, 0.25),
        ([], 0, 0),
    ],
    ids=["fence", "staked log", "fence with a gap", "every other hole", "no dam"],
)
def test_dams_hold_their_share_of_the_water(builds, least, most):
    assert least <= share_held(*builds, marbles=40) <= most


def test_a_large_log_makes_a_better_dam_than_a_small_one():
    dam = ("stake s4", "stake s5", "lay 2 0")
    assert share_held(*dam, log=LARGE) > share_held(*dam, log=SMALL) + 0.3


def test_water_carries_off_a_loose_log_but_not_a_staked_one():
    def slides(*builds):
        trees = state_of(flooded(*builds, marbles=40)).trees
        return [tree.pose.position[1] - tree.lies.position[1] for tree in trees if tree.lies]

    assert min(slides("lay 2 0")) > 30
    assert max(slides(*TWO_STAKES, "lay 2 0")) < 10


def test_the_choice_of_pull_decides_which_lane_the_water_reaches():
    """Marbles arch over a single gap in about one game of four, so it takes a few."""
    for hole, lane in (("a4", 0), ("a13", 1)):
        reached = set()
        for seed in range(3):
            match = Match(GAME, players=2, seed=seed, options=LAKE | {"marbles": 24})
            match.play(f"pull {hole}")
            reached.update(state_of(match).lost.values())
        assert reached == {lane}


def test_a_wedge_sends_marbles_over_the_wall():
    assert sum(flooded("wedge 2", scenario="ramp").scores()) >= 15
    assert sum(flooded(scenario="ramp").scores()) <= 2


def test_r5_the_game_ends_once_the_water_rests_below_the_forest():
    match = flooded(*TWO_STAKES, "lay 2 0", keep=["e6"], marbles=10)
    assert state_of(match).growing()
    assert match.to_move is None
    assert state_of(match).ending() == "the water ran out"


def test_g5_with_no_tree_left_the_board_is_tapped_and_jammed_marbles_count_for_nobody():
    def start(setup):
        state, steps = setting_up.start(setup)
        for hole, number in state.growing().items():
            tree = state.trees[number]
            tree.use = "stake" if hole[0] == "a" else "discarded"
            tree.pose = upright(state, number, FOREST[hole]) if hole[0] == "a" else None
        return state, steps

    match = Match(dataclasses.replace(GAME, start=start), players=2, options=LAKE | {"marbles": 10})
    _, *taps = referee_of(match).motions
    assert len(taps) == 3
    assert taps[0].tracks
    assert (match.to_move, match.scores(), match.winners()) == (None, [0, 0], [0, 1])
    assert state_of(match).ending() == "the water jammed"


def test_g8_a_house_that_is_shifted_is_lost_even_if_dry():
    match = Match(GAME, options=LAKE | {"marbles": 10, "scenario": "house"})
    house = referee_of(match).position.bodies["house"].pose
    run_from(match, {"house": Body(house.moved(x=4))})
    assert state_of(match).house_is_safe
    run_from(match, {"house": Body(house.moved(x=6))})
    assert not state_of(match).house_is_safe


@pytest.mark.parametrize(
    ("position", "way"),
    [((150, 100, 6), (1, 0, 0)), ((-10, 100, 6), (1, 0, 0)), ((-80, 100, 6), (0, 0, -1))],
    ids=["side wall", "divider", "board"],
)
def test_the_check_catches_only_a_marble_fast_enough_to_tunnel(position, way):
    match = Match(GAME, players=2, options=LAKE | {"marbles": 10})
    # Nothing on the steepest board reaches 2.5 m/s.
    run_from(match.clone(), thrown(match, position, [2500 * each for each in way]))
    with pytest.raises(CheckFailed, match="passed through the board or a wall"):
        run_from(match, thrown(match, position, [20000 * each for each in way]))


@pytest.mark.parametrize(
    ("off_centre", "complaint"), [(0, "through a trunk"), (7, r"sunk \d\.\d mm")]
)
def test_the_check_catches_a_marble_in_a_trunk(monkeypatch, off_centre, complaint):
    match = Match(GAME, options=LAKE | {"marbles": 10})
    frozen = structs.replace(
        flowing(2 / 60),
        until_rest=False,
        steps_per_second=60,
        iterations=0,
        rest_seconds=0,
        rest_speed=1e6,
    )
    monkeypatch.setattr(turn, "running", lambda *_: frozen)
    x, y = FOREST["e3"]
    with pytest.raises(CheckFailed, match=complaint):
        run_from(match, thrown(match, (x, y + off_centre, 6)))


@pytest.mark.parametrize("miscount", ["dropped", "lost on the board", "counted twice", "saved"])
def test_the_check_catches_a_miscount(monkeypatch, miscount):
    match, survey = Match(GAME, options=LAKE | {"marbles": 10}), turn.survey

    def faulty(state, reading):
        survey(state, reading)
        if miscount == "saved":
            state.water[0], _ = (0, 0), state.lost.pop(0)
        if miscount in ("dropped", "lost on the board"):
            del state.water[1]
        if miscount in ("lost on the board", "counted twice"):
            state.lost[1] = 0

    run_from(match.clone(), thrown(match, (0, 10, 6)))
    monkeypatch.setattr(turn, "survey", faulty)
    with pytest.raises(CheckFailed, match="not where they lie"):
        run_from(match, thrown(match, (0, 10, 6)))
