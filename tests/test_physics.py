"""The physics wrapper against theory."""

import math

import pytest

from tabletop import BadInput, kit
from tabletop.geometry.meshes import mesh_of
from tabletop.geometry.paths import hand_paths
from tabletop.geometry.solids import solid_of
from tabletop.model import TABLE, Box, Component, Cylinder, Part, Piece, Pose, Prism, Rod, Sphere
from tabletop.model.materials import MATERIALS
from tabletop.model.pieces import TABLE_MATERIAL
from tabletop.physics.settle import settle
from tabletop.rules import Settling

G = 9810


def thing(name, shape, pose, material="beech", mobility="loose", via=()):
    return Piece(name, Component(name, (Part(shape, material),)), pose, mobility, via)


def slope(degrees):
    tilted = Pose.at(0, 0, 400).turned(degrees, "x")
    return tilted, thing("slope", Box(200, 900, 10), tilted @ Pose.at(0, 0, -5), mobility="fixed")


@pytest.mark.parametrize(
    ("shape", "volume"),
    [
        (Box(20, 30, 40), 24_000),
        (Cylinder(40, 10), math.pi * 4000),
        (Sphere(14), math.pi * 14**3 / 6),
        (Prism(((0, 0), (40, 0), (40, 20), (20, 20), (20, 40), (0, 40)), 15), 18_000),
    ],
)
def test_one_shape_gives_the_mesh_the_mass_and_the_collider(shape, volume):
    piece = thing("piece", shape, Pose.at(0, 0, 60))
    assert solid_of(piece.component).mass.grams == pytest.approx(volume * 700e-6, rel=0.01)
    low, high = mesh_of(shape).bounds[:, 2]
    with settle([], [piece], {}, Settling(seconds=2)) as reading:
        assert reading.at_rest
        assert reading.supports("piece") == {TABLE}
        x, y, z = reading.pose("piece").position
        assert z == pytest.approx(-low, abs=0.1)
        inside = 10 * isinstance(shape, Prism)
        assert reading.from_above(x + inside, y + inside).point[2] == pytest.approx(
            high - low, abs=0.1
        )


def test_a_ball_rolls_at_five_sevenths_of_g_sine():
    tilted, board = slope(10)
    ball = thing("ball", Sphere(14), tilted @ Pose.at(0, 400, 7), "acrylic")
    with settle([], [board, ball], {}, Settling(seconds=1, steps_per_second=480)) as reading:
        assert reading.speed("ball") == pytest.approx(5 / 7 * G * math.sin(math.radians(10)), 0.002)


def test_a_ball_bounces_as_its_materials_say():
    floor = thing("floor", Box(99, 99, 10), Pose.at(0, 0, 5), "glass", "fixed")
    ball = thing("ball", Sphere(14), Pose.at(0, 0, 217), "glass")
    with settle([], [floor, ball], {}, Settling(seconds=0.5)) as reading:
        rebound = max(pose.position[2] for pose in reading.track("ball")[13:]) - 17
    assert rebound == pytest.approx(200 * MATERIALS["glass"].bounce ** 2, rel=0.04)


@pytest.mark.parametrize(("extra", "slides"), [(-0.3, False), (0.3, True)])
def test_a_block_slides_at_its_angle_of_friction(extra, slides):
    tilted, board = slope(math.degrees(math.atan(MATERIALS["beech"].friction)) + extra)
    block = thing("block", Box(40, 40, 10), tilted @ Pose.at(0, 0, 5))
    with settle([], [board, block], {}, Settling()) as reading:
        assert (reading.shift("block") > 1) == slides


@pytest.mark.parametrize(("share", "stands"), [(0.96, True), (1.04, False)])
def test_an_overhanging_stack_stands_up_to_the_harmonic_limit(share, stands):
    blocks, reach = [thing("base", Box(100, 30, 15), Pose.at(0, 0, 7.5), mobility="fixed")], 0
    for n in range(1, 5):
        reach += share * 50 / (5 - n)
        blocks.append(thing(str(n), Box(100, 30, 15), Pose.at(reach, 0, 7.5 + 15 * n)))
    with settle([], blocks, {}, Settling()) as reading:
        assert (reading.shift("4") < 0.25) == stands


@pytest.mark.parametrize(("via", "struck"), [((), {"tile": {"roof"}}), ((Pose.at(60, 0, 5),), {})])
def test_a_hand_has_to_go_round_a_roof(via, struck):
    roof = thing("roof", Box(40, 40, 10), Pose.at(0, 0, 15), mobility="fixed")
    before, after = (thing("tile", Box(20, 20, 10), Pose.at(x, 0, 5), via=via) for x in (200, 0))
    with settle([roof, before], [roof, after], {}, Settling()) as reading:
        assert reading.struck == struck


def comb(teeth):
    parts = tuple(Part(Rod((9 * n, 0, 0), (9 * n, 0, 9), 4), "beech") for n in range(teeth))
    return Piece("comb", Component("comb", parts), Pose.at(0, 0, 2))


def test_a_loose_piece_keeps_its_parts_past_the_sixteen_that_bullet_takes_at_once():
    with settle([], [comb(20)], {}, Settling(seconds=0.02)) as reading:
        assert {reading.from_above(9 * n, 0).piece for n in range(20)} == {"comb"}


def test_a_loose_piece_with_too_many_parts_is_refused_rather_than_cut_short():
    with pytest.raises(ValueError, match="401 convex"), settle([], [comb(401)], {}, Settling()):
        pass


def test_a_stack_is_carried_without_falling_into_itself():
    disc, wall = kit.token(20, 5, "#aa0000"), kit.block((20, 20, 60), "#333333")
    between = Piece("wall", wall, Pose.at(50, 0, 30))
    before, after = ([between, *kit.stack("disc", disc, 5, 3, Pose.at(x, 0, 0))] for x in (0, 100))
    paths = hand_paths(before, after, {"disc 0", "disc 1", "disc 2"})
    assert [paths[f"disc {n}"][1].position[2] for n in range(3)] == pytest.approx(
        [74.5, 79.5, 84.5]
    )


def two_blocks(x=0):
    return [
        thing(name, Box(20, 20, 5), Pose.at(*at, 2.5))
        for name, at in (("a", (x, 0)), ("b", (0, 99)))
    ]


@pytest.mark.parametrize("was_at", [0, -80], ids=["lying", "just set down"])
@pytest.mark.parametrize("given", [{"jolt": (500, 0, 0)}, {"velocities": {"a": (500, 0, 0)}}])
def test_a_piece_that_is_given_a_velocity_slides_as_far_as_friction_lets_it(was_at, given):
    friction = math.sqrt(MATERIALS["beech"].friction * MATERIALS[TABLE_MATERIAL].friction)
    far = 500**2 / (2 * friction * G)
    with settle(two_blocks(was_at), two_blocks(), {}, Settling(**given)) as reading:
        assert reading.shift("a") == pytest.approx(far, rel=0.03)
        assert reading.shift("b") == pytest.approx(far * ("jolt" in given), abs=0.03 * far)


def test_a_velocity_wakes_its_piece_and_needs_one():
    asleep = Settling(awake=frozenset(), velocities={"a": (500, 0, 0)})
    with settle(two_blocks(), two_blocks(), {}, asleep) as reading:
        assert reading.shift("a") > 10
    astray = Settling(velocities={"c": (500, 0, 0)})
    with pytest.raises(BadInput, match="names 'c'"), settle([], two_blocks(), {}, astray):
        pass
