"""What several games share: grids, routes, rolls and tracks."""

import math
from fractions import Fraction

import pytest

from tabletop import kit
from tabletop.model import Piece, Pose
from tabletop.physics.settle import settle
from tabletop.rules import (
    CheckFailed,
    Dice,
    Hexes,
    Roll,
    Routes,
    Settling,
    Squares,
    shortlist,
    win_chances,
)

GRIDS = [Squares(7, 11, 70, (10, -20, 2)), Hexes(3, 80, (5, 5, 2))]


@pytest.mark.parametrize("grid", GRIDS)
def test_a_grid_agrees_with_itself(grid):
    for cell in grid.cells:
        assert grid.named(grid.names[cell]) == grid.at(*grid.coordinates[cell]) == cell
        assert grid.under(grid.pose(cell).position) == cell
        assert {grid.under(corner) for corner in grid.area(cell)} == {cell}
        for other in grid.neighbours[cell]:
            assert math.dist(grid.centre(cell), grid.centre(other)) == pytest.approx(grid.pitch)
        walked = Routes(cell, lambda here: ((there, 1) for there in grid.neighbours[here]))
        assert walked.costs == {other: grid.distance(cell, other) for other in grid.cells}
    assert grid.under((900, 0, 0)) is grid.named("z9") is None


def test_grids_have_their_sizes_and_names():
    assert [len(Hexes(rings, 40).cells) for rings in (1, 3, 7)] == [7, 37, 169]
    squares = GRIDS[0]
    assert (squares.names[0], squares.names[-1]) == ("a1", "g11")
    assert [squares.names[c] for c in squares.line(squares.named("e2"), (1, 1))] == ["f3", "g4"]
    assert len(squares.within(squares.named("d6"), 2)) == 13


def test_a_route_is_the_cheapest_within_its_budget():
    roads = {"a": [("b", 5), ("c", 1)], "c": [("b", 1)], "b": [("d", 2)], "d": [("e", 1)]}
    routes = Routes("a", roads.get, budget=4)
    assert routes.costs == {"a": 0, "b": 2, "c": 1, "d": 4}
    assert routes.to("d") == ["a", "c", "b", "d"]


class Three(Roll, frozen=True):
    def count(self, state):
        return 3

    def rolled(self, state, faces):
        return faces


def test_a_roll_has_true_odds_and_may_be_typed_in_any_order():
    ways = Three().weights(None)
    assert (len(ways), sum(ways.values())) == (56, 216)
    assert Fraction(sum(n for move, n in ways.items() if "6" in move), 216) == Fraction(91, 216)
    assert Three().accepts(None, "roll 2 5 3")
    assert Three().play(None, "roll 2 5 3") == [5, 3, 2]
    assert not any(Three().accepts(None, move) for move in ("roll 2 5", "roll 2 5 7", "roll"))


def test_a_pool_tumbles_and_only_the_dice_thrown_again_move():
    tray, dice = Piece("tray", kit.dice_tray(), Pose(), "fixed"), Dice()
    dice.throw([6, 5, 4, 3, 2, 1, 1, 1])
    first = [tray, *kit.thrown("die", dice, tray.pose)]
    with settle([tray], first, {}, Settling()) as reading:
        kit.check_dice(reading, "die", dice)
    dice.throw_again({5: 6})
    second = [tray, *kit.thrown("die", dice, tray.pose)]
    with settle(first, second, reading.bodies, Settling(awake=frozenset())) as reading:
        kit.check_dice(reading, "die", dice)
        assert set(reading.motion().tracks) == {"die 5"}
        with pytest.raises(CheckFailed, match="die 0 shows 6, not 2"):
            kit.check_dice(reading, "die", Dice([2], [1]))


def test_a_track_knows_where_its_marker_stands():
    track, board = kit.Track(1, 10, (-90, 0), (20, 0)), Pose.at(0, 50, 0).turned(90)
    marker = Piece("marker", kit.pawn("#aa0000"), track.pose(12, board))
    with settle([], [marker], {}, Settling()) as reading:
        track.check(reading, "marker", 10, board)
        with pytest.raises(CheckFailed, match="stands on 10, not 9"):
            track.check(reading, "marker", 9, board)


def test_worths_become_a_shortlist_and_chances():
    assert shortlist([3, 5, 4.5], within=0.5) == [-math.inf, 5, 4.5]
    assert win_chances([9000, 9000 + 2 * math.log(3)], doubt=2) == pytest.approx([0.25, 0.75])
