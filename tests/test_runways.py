"""Ramps, chutes, funnels, trays and boards with holes; and pieces that pass through each other."""

import math

import pytest
from helpers import ROOT

from tabletop.common.errors import BadInput
from tabletop.export import exact
from tabletop.figures import building
from tabletop.geometry.solids import solid_of
from tabletop.layouts import layout_from, read_layout, write_layout
from tabletop.physics.settle import settle
from tabletop.physics.world import GRAVITY
from tabletop.rules import Settling

HOLED = {"shape": "board", "size": [300, 100, 4], "corner": 0}


def after(pieces, seconds, **settling):
    pieces = layout_from({"piece": pieces}).pieces
    with settle(pieces, pieces, {}, Settling(seconds=seconds, **settling)) as reading:
        return reading.bodies


@pytest.mark.parametrize(
    ("piece", "volume"),
    [
        ({"shape": "ramp"}, 60 * 150 * 40 / 2),
        ({"shape": "chute"}, 26 * 150 * 2 + 2 * 2 * 150 * (14 + 40 / 2)),
        (HOLED | {"holes": [{"diameter": 20}, {"at": [150, 0], "size": 20}]}, 4 * (29_800 - 314.2)),
        (
            {"shape": "funnel", "diameter": 60, "bore": 20, "height": 20, "spout": 0, "wall": 1},
            math.pi * 20 * (40 * (1 + 2**0.5) / 2 + 1.5),
        ),
    ],
)
def test_a_shape_is_a_closed_solid_of_the_right_volume_and_saves(tmp_path, piece, volume):
    layout = layout_from({"piece": piece})
    [part] = layout.pieces[0].component.parts
    assert exact.solid(part.shape).volume() == pytest.approx(volume, rel=0.03)
    assert len(solid_of(layout.pieces[0].component).colliders) < 60
    write_layout(layout, tmp_path / "shape.toml")
    assert read_layout(tmp_path / "shape.toml").pieces[0].component.parts == (part,)


@pytest.mark.parametrize("shape", ["ramp", "chute"])
def test_a_marble_rolls_down_as_a_ball_should(shape):
    slope = {"name": "slope", "shape": shape, "locked": True}
    ball = after([slope, {"shape": "marble", "at": [0, 60]}], 0.3)["marble"]
    pull = 5 / 7 * GRAVITY * math.sin(math.atan2(40, 150))
    assert math.hypot(*ball.velocity) == pytest.approx(pull * 0.3, rel=0.03)


@pytest.mark.parametrize("speed", [0, 350])
def test_a_marble_that_just_fits_goes_round_a_funnel_and_through(speed):
    funnel = {"shape": "funnel", "bore": 16.5, "at": [0, 0, 40], "locked": True}
    bodies = after(
        [funnel, {"shape": "marble", "at": [35, 7]}], 6, velocities={"marble": (0, speed, 0)}
    )
    assert bodies["marble"].pose.position[2] < 40


@pytest.mark.parametrize("locked", [True, False])
def test_a_marble_drops_through_a_hole_only_if_it_fits(locked):
    holes = [{"at": [-40, 0], "diameter": 16.3}, {"at": [40, 0], "diameter": 15.6}]
    legs = {"shape": "box", "size": 30, "count": 2, "step": [240, 0], "at": [-120, 0]}
    pieces = [legs, HOLED | {"holes": holes, "locked": locked}]
    pieces += [{"shape": "marble", "count": 2, "step": [80, 0], "at": [-38, 1, 34]}]
    bodies = after(pieces, 1)
    assert bodies["marble 1"].pose.position[2] < 25
    assert bodies["marble 2"].pose.position[2] == pytest.approx(35.6, abs=0.6)


@pytest.mark.parametrize("shape", ["marble", "disc", "cube"])
def test_a_piece_crosses_a_board_beside_its_holes_as_if_there_were_none(shape):
    holes = {"at": [-100, 30], "diameter": 20, "count": 12, "grid": 6, "step": [40, -60]}
    ends = [
        after(
            [HOLED | keys | {"locked": True}, {"shape": shape, "at": [-130, 0]}],
            0.2,
            velocities={shape: (1200, 0, 0)},
        )[shape].pose.position
        for keys in ({}, {"holes": holes})
    ]
    assert ends[1] == pytest.approx(ends[0], abs=3)


@pytest.mark.parametrize(("hole", "is_sunk"), [(20, False), (34, True)])
def test_a_slow_disc_drops_into_a_hole_that_it_fits_and_crosses_one_that_it_does_not(hole, is_sunk):
    board = HOLED | {"holes": {"at": [-70, 0], "diameter": hole}, "at": [0, 0, 30], "locked": True}
    speed = 570 if is_sunk else 950
    disc = after([board, {"shape": "disc", "at": [-105, 0]}], 1, velocities={"disc": (speed, 0, 0)})
    x, _, z = disc["disc"].pose.position
    assert z < 15 if is_sunk else (x, z) == pytest.approx((-105 + 950**2 / 9306, 36.5), abs=4)


def test_a_trays_wells_keep_marbles_apart():
    tray = {"shape": "tray", "columns": 2, "rows": 2, "locked": True}
    bodies = after([tray, {"shape": "marble", "at": [-40, 25]}], 1, jolt=(200, -150, 0))
    x, y, z = bodies["marble"].pose.position
    assert (x < -8, y > 8, z) == (True, True, pytest.approx(10, abs=0.1))


@pytest.mark.parametrize(
    ("piece", "said"),
    [
        ({"shape": "funnel", "bore": 120}, "needs a diameter"),
        ({"shape": "tray", "columns": 30, "wall": 6}, "no hollow"),
        ({"shape": "ramp", "toe": 40}, "no slope"),
        ({"shape": "board", "holes": {"at": [300, 0], "diameter": 5}}, "misses"),
        ({"shape": "board", "holes": {"at": [0, 0]}}, "either a diameter or a size"),
        ({"shape": "tile", "holes": {"diameter": 100}}, "leave nothing"),
    ],
)
def test_a_shape_that_cannot_be_made_says_why(piece, said):
    with pytest.raises(BadInput, match=said):
        layout_from({"piece": piece})


def test_pieces_that_pass_through_each_other_are_named_with_their_lines(tmp_path):
    places = {"wall": [0, 0, 0], "beside": [16, 0, 0], "through": [0, 13, 2], "sunk": [60, 0, -2]}
    tables = (f'[[piece]]\nname = "{n}"\nshape = "box"\nat = {at}\n' for n, at in places.items())
    (tmp_path / "clash.toml").write_text("".join(tables))
    assert read_layout(tmp_path / "clash.toml").warnings == [
        "'sunk' (clash.toml:13) is 2.0 mm into the table",
        "'wall' (clash.toml:1) and 'through' (clash.toml:9) pass through each other, by 3.0 mm",
    ]


def test_two_cards_in_one_place_clash_but_not_by_their_missing_corners():
    def warnings(at):
        cards = [{"shape": "card", "corner": 10}, {"shape": "card", "corner": 10, "at": at}]
        return layout_from({"piece": cards}).warnings

    assert (len(warnings([5, 5, 0])), warnings([60, 85, 0]), warnings([5, 5])) == (1, [], [])


def test_a_heap_of_clashes_is_cut_short():
    heap = layout_from({"piece": {"shape": "cube", "count": 300, "step": [0, 0, 0]}})
    assert (len(heap.warnings), heap.warnings[-1]) == (11, "more pieces pass through each other")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "seeds/layouts").glob("*.toml")), ids=lambda p: p.stem
)
def test_no_example_has_pieces_in_each_other(path):
    assert read_layout(path).clashes == []


def test_figures_warn_once_of_a_clash(tmp_path, caplog):
    (tmp_path / "two.toml").write_text('[[piece]]\nshape = "box"\ncount = 2\nstep = [5, 0]\n')
    figures = "".join(f'[figure.{name}]\nlayout = "two.toml"\n' for name in "ab")
    (tmp_path / "figures.toml").write_text(figures)
    building.check(tmp_path / "figures.toml")
    [warning] = caplog.messages
    assert "'box 1' (two.toml:1) and 'box 2' (two.toml:1) pass through" in warning
