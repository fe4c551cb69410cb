"""Pieces that doze are left alone until something reaches them."""

from tabletop.model import Component, Part, Piece, Pose, Rod, Sphere
from tabletop.physics.settle import settle
from tabletop.rules import Settling

BALL = Component("ball", (Part(Sphere(14), "glass"),))


def shifts(pieces, **settling):
    with settle(pieces, pieces, {}, Settling(seconds=0.5, **settling)) as reading:
        return [reading.shift(piece.id) for piece in pieces]


def test_a_dozing_piece_stays_even_in_the_air_unless_it_is_set_going():
    ball = [Piece("ball", BALL, Pose.at(0, 0, 50))]
    assert shifts(ball)[0] > 30
    assert shifts(ball, dozing=frozenset({"ball"})) == [0]
    assert shifts(ball, dozing=frozenset({"ball"}), jolt=(0, 0, 10))[0] > 30


def test_a_dozing_piece_is_knocked_away_like_any_other():
    balls = [Piece(name, BALL, Pose.at(x, 0, 7)) for name, x in (("cue", 0), ("red", 40))]
    flick = {"velocities": {"cue": (400, 0, 0)}}
    awake, dozing = shifts(balls, **flick)[1], shifts(balls, dozing=frozenset({"red"}), **flick)[1]
    assert awake > 40
    assert abs(dozing - awake) < 0.1 * awake


def test_every_rod_of_a_fixed_piece_bears_a_ball():
    rails = [Rod((x, -30, 40), (x, 30, 40), 4) for pair in (0, 40, 80) for x in (pair, pair + 10)]
    rack = Component("rack", tuple(Part(rail, "steel") for rail in rails))
    balls = [Piece(f"ball {x}", BALL, Pose.at(x, 100, 48)) for x in (5, 45, 85)]
    assert max(shifts([Piece("rack", rack, Pose.at(0, 100, 0), "fixed"), *balls])) < 5
