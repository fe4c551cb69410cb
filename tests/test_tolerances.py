"""Manufacturing tolerances, drawn afresh for each copy."""

import pickle
import statistics
from random import Random

import pytest
from helpers import ROOT

from tabletop.common.errors import BadInput
from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import solid_of
from tabletop.layouts import layout_from, read_layout, write_layout
from tabletop.layouts.clashes import clashes_among
from tabletop.model import Pose
from tabletop.physics.settle import settle
from tabletop.rules import Settling

TOWER = ROOT / "seeds/layouts/uneven-tower.toml"


def extent(piece):
    return bounds(piece.component, piece.pose)


def test_each_layer_of_an_uneven_tower_lies_across_and_on_the_one_below():
    blocks = read_layout(TOWER).variation.drawn(Random(1))
    top = 0
    for layer in range(18):
        boxes = [extent(block) for block in blocks[3 * layer : 3 * layer + 3]]
        assert [box[0, 2] for box in boxes] == pytest.approx([top] * 3)
        assert [(box[1] - box[0])[layer % 2] for box in boxes] == pytest.approx([75] * 3)
        assert sum(box.mean(axis=0) for box in boxes)[:2] == pytest.approx([0, 0], abs=0.3)
        top = max(box[1, 2] for box in boxes)
    assert len({round(extent(b)[1, 2] - extent(b)[0, 2], 4) for b in blocks}) > 30


@pytest.mark.slow
def test_an_uneven_tower_stands():
    blocks = read_layout(TOWER).variation.drawn(Random(2))
    with settle(blocks, blocks, {}, Settling(steps_per_second=1920, iterations=50)) as reading:
        assert all(abs(reading.pose(b.id).position[2] - b.pose.position[2]) < 2 for b in blocks)
        assert max(reading.shift(block.id) for block in blocks) < 6


def test_draws_fill_a_bell_curve_within_the_tolerance_and_repeat_by_seed():
    disc = {"shape": "disc", "diameter": "1 ± 0.03 in", "mass": "4 g +/- 15%", "count": 20}
    layout = layout_from({"piece": disc | {"step": [40, 0], "tolerance": {"y": 3}}})
    variation = pickle.loads(pickle.dumps(layout.variation))
    assert (
        variation.drawn(Random(5)) == layout.drawn(Random(5)).pieces != variation.drawn(Random(6))
    )
    discs = [piece for seed in range(10) for piece in variation.drawn(Random(seed))]
    for values, middle, tolerance in (
        ([piece.component.parts[0].shape.diameter for piece in discs], 25.4, 0.762),
        ([solid_of(piece.component).mass.grams for piece in discs], 4, 0.6),
        ([piece.pose.position[1] for piece in discs], 0, 3),
    ):
        assert max(abs(value - middle) for value in values) <= tolerance + 1e-9
        assert statistics.mean(values) == pytest.approx(middle, abs=tolerance / 10)
        assert statistics.stdev(values) == pytest.approx(tolerance / 3, rel=0.2)


def test_what_lies_in_a_hollow_or_on_a_slope_still_rests_there():
    pieces = [
        {"name": "tray", "shape": "tray", "wall": "4 ± 3"},
        {"name": "cube", "shape": "cube", "tolerance": {"size": "30%"}},
        {"name": "ramp", "shape": "ramp", "height": "40 ± 15", "at": [200, 0]},
        {"name": "ball", "shape": "sphere", "at": [200, 0], "tolerance": {"at": 15}},
    ]
    for seed in range(4):
        drawn = layout_from({"piece": pieces}).drawn(Random(seed))
        tray, cube, ramp, ball = drawn.descriptions
        assert cube.pose.position[2] == pytest.approx(tray.shape.wall + cube.shape.height / 2)
        slope = ramp.shape.height / 150
        on_it = slope * (75 + ball.pose.position[1]) + 8 * (1 + slope**2) ** 0.5
        assert ball.pose.position[2] == pytest.approx(on_it, abs=0.02)
        assert clashes_among(drawn.pieces, {}) == []


def test_a_grouped_piece_varies_about_a_pin_that_stays_put_and_is_saved_so(tmp_path):
    data = {
        "piece": [
            {"name": "wheel", "shape": "disc", "diameter": 80, "tolerance": {"at": 3}},
            {"name": "weight", "shape": "cube", "at": [20, 0], "tolerance": {"mass": "50%"}},
        ],
        "group": {"name": "spinner", "pieces": ["wheel", "weight"]},
        "joint": {"kind": "axle", "piece": "spinner"},
    }
    write_layout(layout_from(data), tmp_path / "spinner.toml")
    [piece] = read_layout(tmp_path / "spinner.toml").variation.drawn(Random(3))
    [nominal], [pin] = layout_from(data).pieces, piece.joints
    assert piece.pose.position[0] != 0
    assert solid_of(piece.component).mass.grams != solid_of(nominal.component).mass.grams
    assert (piece.pose @ pin.frame).position == pytest.approx((0, 0, 2.5), abs=1e-6)
    assert pin.pose_at(0, Pose()).position == pytest.approx(piece.pose.position)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("tolerance = { hieght = 1 }", "did you mean 'height'"),
        ("tolerance = { height = 20 }", "from 0 to 10.8 mm"),
        ("tolerance = { mass = 50 }", "its mass cannot vary by 50 g"),
        ("tolerance = { bore = 5, diameter = 5 }", "at the ends of its tolerance, a bore"),
        ('height = "12 ± much"', "has to be a number"),
        ("tolerance = 0.1", "has to be a table"),
    ],
)
def test_a_bad_tolerance_is_an_error_with_its_line(tmp_path, keys, said):
    (tmp_path / "bad.toml").write_text(f'[[piece]]\nshape = "tube"\n{keys}\n', "utf-8")
    with pytest.raises(BadInput, match=f"bad.toml:3: .*{said}"):
        read_layout(tmp_path / "bad.toml")
