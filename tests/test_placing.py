"""Free placement, running until rest, and gliding."""

import math
from random import Random

import pytest
from helpers import ROOT, facts

from tabletop import Match
from tabletop.app.play.hand import Hand
from tabletop.app.play.undoing import put_back_target
from tabletop.match.public import referee_of
from tabletop.match.stage import Allowance
from tabletop.model import Pose
from tabletop.model.motion import STILL
from tabletop.rules import Ground
from tabletop.testing import pieces_of, played, refused, state_of


def slope(moves="", **terms):
    return played(ROOT / "tests/slope", moves, physics=True, **terms)


def on_the_board(match, piece):
    return state_of(match).frame.inverse() @ pieces_of(match)[piece].pose


def test_a_log_lies_at_any_spot_and_angle_and_another_on_top_of_it():
    match = slope("pull 2, log 3 101 37")
    lies = on_the_board(match, "gate 2")
    assert lies.position == pytest.approx((3, 101, 6), abs=0.3)
    assert lies.angles() == pytest.approx((0, 0, 37), abs=0.3)
    match = slope("pull 2, log 3 101 90, pull 0, log 3 101 0")
    assert on_the_board(match, "gate 0").position == pytest.approx((3, 101, 18), abs=0.5)


def test_the_ghost_lies_as_the_log_will_even_if_it_tips():
    match = slope("pull 2, log -30 100 90, pull 0")
    referee = referee_of(match)
    hand = Hand(referee, referee.pieces(0))
    hand.suggest("log 0 100 0")
    assert abs((state_of(match).frame.inverse() @ hand.aim.pose).angles()[1]) > 5
    match.play(hand.aim.move)
    assert referee.motions[0].tracks["gate 0"][-1].position == pytest.approx(
        hand.aim.pose.position, abs=1e-3
    )
    assert math.dist(pieces_of(match)["gate 0"].pose.position, hand.aim.pose.position) < 0.2


def test_what_cannot_be_put_down_is_refused_with_its_reason():
    match = slope("pull 2")
    refused(match, "log 0 40 0", "no room")  # the pegs are taller than the headroom
    refused(match, "log 51 100 0", "outside the area. The nearest spot in it is 50 100")
    refused(match, "log 0 100 181", "-179 to 180")
    refused(match, "log 0 100.5 0", "not a move here")
    match = slope("pull 2, log 0 100 0, pull 0, log 0 100 0, pull 1")
    refused(match, "log 0 100 0", "only two high")


def test_a_sample_is_listed_and_a_free_move_survives_a_save(tmp_path):
    match = slope("pull 0")
    assert len(match.legal_moves()) == 1 + 3 * 3 * 4
    match.save(tmp_path / "a.tabletop")
    loaded = Match.load(tmp_path / "a.tabletop")
    for each in (match, loaded):
        each.play("log -7 83 -21")
    assert facts(match) == facts(loaded)


def test_the_nearest_spot_is_in_an_area_of_any_shape():
    ground = Ground("log", Pose(), ((0, 0), (90.5, 3), (80, 70), (40, 20.5), (5, 77)))
    rng = Random(1)
    for _ in range(300):
        assert ground.holds(*ground.nearest(rng.uniform(-99, 199), rng.uniform(-99, 199)))
    assert not ground.holds(40, 40)
    assert all(ground.holds(*spot) for spot in ground.spots())


def test_a_piece_can_be_put_back_until_something_has_moved():
    assert put_back_target(referee_of(slope("pull 2"))) == 0
    assert put_back_target(referee_of(slope("pull 0"))) is None
    assert put_back_target(referee_of(slope("pull 2, park"))) is None


def test_marbles_run_on_until_they_rest_except_in_a_bots_imagination():
    match = slope()
    imagined = match.view(0).sample(Random(0))
    referee_of(imagined).limit_physics(Allowance(10))
    for each in (match, imagined):
        each.play("pull 0")
    assert {body.velocity for body in referee_of(match).position.bodies.values()} == {STILL}
    assert on_the_board(match, "marble 0").position[1] == pytest.approx(7, abs=1)
    assert on_the_board(imagined, "marble 0").position[1] > 150


def test_a_board_tilts_as_one_with_all_that_is_on_it():
    level, glide, *_ = referee_of(slope(options={"has_secret": True})).motions
    assert "secret" not in glide.tracks
    assert len(glide.tracks["board"]) == 31
    for name in ("marble 3", "peg 30"):
        start = next(piece.pose for piece in level.pieces if piece.id == name).moved(z=-20)
        for board, pose in zip(glide.tracks["board"], glide.tracks[name], strict=True):
            assert (board.inverse() @ pose).position == pytest.approx(start.position, abs=0.1)
    assert glide.tracks["board"][15].angles()[0] == pytest.approx(4)
