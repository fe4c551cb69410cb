"""Hinges, sliders and springs, against theory."""

import math
from contextlib import contextmanager
from itertools import pairwise

import pytest
from helpers import ROOT
from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.fittings import fittings_of
from tabletop.geometry.solids import corners_of, solid_of
from tabletop.layouts import Layout, layout_from, read_layout, write_layout
from tabletop.model import Pose
from tabletop.model.motion import Body
from tabletop.physics.grip import Grip
from tabletop.physics.live import LiveTable
from tabletop.physics.world import GRAVITY, new_world
from tabletop.rules import Settling

NEWTONS_A_GRAM = GRAVITY / 1e6


def box(name, size, at, **keys):
    return {"name": name, "shape": "box", "size": size, "at": at, **keys}


def joint(kind, piece, **keys):
    return {"kind": kind, "piece": piece, **keys}


@contextmanager
def running(pieces, *joints, rate=960):
    with new_world(Settling(steps_per_second=rate, iterations=20)) as world:
        for piece in layout_from({"piece": pieces, "joint": list(joints)}).pieces:
            if piece.mobility == "loose":
                world.add_loose(piece.id, piece.component, Body(piece.pose))
            else:
                world.add_fixed(piece.id, piece.component, piece.pose)
            world.join(piece.id, piece.joints)
        yield world


def run(world, seconds):
    world.advance(round(seconds * world.steps_per_second))


def period_of(world, value, seconds):
    """From the times at which the value rises through nought."""
    samples = []
    while (now := world.steps / world.steps_per_second) < seconds:
        samples.append((now, value()))
        world.advance(2)
    rises = [s - a * (t - s) / (b - a) for (s, a), (t, b) in pairwise(samples) if a < 0 <= b]
    return (rises[-1] - rises[0]) / (len(rises) - 1)


@pytest.mark.parametrize("rate", [240, 1920])
def test_a_pendulum_keeps_its_period_and_its_swing(rate):
    rod = box("rod", [6, 6, 150], [0, 0, 50])
    with running(rod, joint("hinge", "rod", at=[0, 0, 200], axis="y", friction=0), rate=rate) as w:
        w.put("rod", w.pieces["rod"].pose.turned(5, "y"))
        assert period_of(w, lambda: w.joints.travel("rod"), 2) == pytest.approx(
            math.tau * math.sqrt(2 * 150 / 3 / GRAVITY), rel=0.005
        )
        swing = [run(w, 1 / 60) or w.joints.travel("rod") for _ in range(45)]
    assert max(swing) == pytest.approx(5, rel=0.03)


@pytest.mark.parametrize("beam", [20, 2])
@pytest.mark.parametrize(("arm", "way"), [(48.5, -1), (50, 0), (51.5, 1)])
def test_a_lever_balances_where_the_moments_are_equal(beam, arm, way):
    pieces = [
        box("beam", [240, 30, 4], [0, 0, 20], mass=beam),
        box("light", 16, [-100, 0], mass=20),
        box("heavy", 16, [arm, 0], mass=40),
    ]
    with running(pieces, joint("hinge", "beam", at=[0, 0, 32], axis="y", friction=0.1)) as world:
        run(world, 0.5)
        tilt = world.joints.travel("beam")
        assert world.joints.load("beam") == pytest.approx((60 + beam) * NEWTONS_A_GRAM, rel=0.03)
    assert tilt * way > 1 if way else abs(tilt) < 0.2


@pytest.mark.parametrize("stiffness", [0.1, 5])
def test_a_spring_launches_with_the_energy_that_it_held(stiffness):
    pieces = [box("ram", 20, [0, 0, 500], mass=5), box("shot", 16, [0, 0], mass=10)]
    spring = joint("slider", "ram", axis="z", stiffness=stiffness, rest=20, limits=[0, 20])
    with running(pieces, spring) as world:
        run(world, 0.06)
        shot = world.body("shot")
        assert world.joints.travel("ram") < 20.3
    height = shot.pose.position[2] - 528 + shot.velocity[2] ** 2 / 2 / GRAVITY
    assert height == pytest.approx(stiffness * 20**2 / 2 / (15 * NEWTONS_A_GRAM), rel=0.03)


@pytest.mark.parametrize("rate", [120, 960])
def test_a_spinner_runs_down_evenly_on_a_board_that_it_touches(rate):
    pieces = [
        {"name": "board", "shape": "disc", "diameter": 200, "locked": True},
        {"name": "wheel", "shape": "prism", "sides": 64, "side": 4, "height": 3, "mass": 10},
    ]
    with running(pieces, joint("axle", "wheel", friction="2 gf cm"), rate=rate) as world:
        world.put("wheel", world.pieces["wheel"].pose, spin=(0, 0, 40))
        run(world, 2.5)
        slowing = 2 * 10 * GRAVITY / world.loose["wheel"].mass.inertia[2]
        assert world.joints.travel("wheel") == pytest.approx(
            math.degrees(40**2 / 2 / slowing), rel=0.01
        )
        assert world.speed("wheel")[1] < 1e-6


def test_a_sliders_friction_holds_up_to_its_figure_and_then_drags_evenly():
    slider = joint("slider", "car", axis=[1, 1, 0], friction="0.1 N")
    for force, gone in ((0.097, 0), (0.12, 0.02e6 / 10 * 0.25**2 / 2)):
        with running(box("car", 20, [0, 0], mass=10), slider) as world:
            for _ in range(240):
                world.push("car", (force * math.sqrt(2), 0, 0))
                world.advance(1)
            assert world.joints.travel("car") == pytest.approx(gone, rel=0.01, abs=1e-6)


def test_a_weight_on_a_free_spring_bobs_with_its_period():
    spring = joint("spring", "bob", anchor=[0, 0, 300], stiffness="20 N/m")
    with running(box("bob", 20, [0, 0, 190], mass=50), spring) as world:
        middle = 200 - 50 * NEWTONS_A_GRAM / 0.02
        period = period_of(world, lambda: world.pose("bob").position[2] - middle, 1)
    assert period == pytest.approx(math.tau * math.sqrt(0.05 / 20), rel=0.01)


def test_a_sprung_hinge_swings_with_its_period():
    spring = joint("hinge", "bar", stiffness="50 N mm/rad", rest=20, friction=0)
    with running(box("bar", [100, 10, 10], [0, 0, 5], mass=12), spring) as world:
        period = period_of(world, lambda: world.joints.travel("bar") - 20, 0.4)
    assert period == pytest.approx(math.tau * math.sqrt((100**2 + 10**2) / 50e6), rel=0.01)


@pytest.mark.parametrize("kind", ["hinge", "slider", "spring"])
def test_a_joint_breaks_at_its_load_and_lets_go(kind):
    keys = {"anchor": [0, 0, 200], "stiffness": 2, "damping": 1} if kind == "spring" else {}
    with running(box("bob", 20, [0, 0, 90], mass=50), joint(kind, "bob", breaks_at=2, **keys)) as w:
        pull = 0
        while not w.joints.broken:
            w.push("bob", (0, 0, -(pull := pull + 0.004)))
            w.advance(1)
        assert pull + 50 * NEWTONS_A_GRAM == pytest.approx(2, rel=0.03)
        run(w, 0.6)
        assert w.pose("bob").position[2] == pytest.approx(10, abs=0.1)


def test_a_lid_shuts_on_its_box_and_not_through_it():
    pieces = [
        {"name": "box", "shape": "open box", "size": [60, 40, 30], "mass": 100},
        box("lid", [60, 40, 2], [0, 0]),
    ]
    with running(pieces, joint("hinge", "lid", to="box", at=[0, 20, 30], axis="-x")) as world:
        world.put("lid", world.pose("lid").turned(-60, "x"))
        assert world.joints.travel("lid") == pytest.approx(60)
        run(world, 0.5)
        assert world.joints.travel("lid") == pytest.approx(0, abs=0.3)
        assert world.pose("box").position == pytest.approx((0, 0, 15), abs=0.3)


def test_a_see_saw_tips_on_a_fulcrum_that_it_touches_until_it_meets_the_table():
    pieces = [box("block", 20, [0, 0], locked=True), box("plank", [200, 20, 4], [10, 0])]
    with running(pieces, joint("hinge", "plank", to="block", at=[0, 0, 20], axis="y")) as world:
        run(world, 1)
        assert world.joints.travel("plank") == pytest.approx(
            math.degrees(math.asin(20 / 110)), abs=0.2
        )


def test_a_loop_of_joints_swings_as_a_parallelogram():
    hanger = {"step": [100, 0], "count": 2, "mass": 6}
    pieces = [
        box("seat", [120, 10, 10], [50, 0, 95], mass=10),
        box("rope", [2, 2, 100], [0, 0, 100], **hanger),
    ]
    free = {"axis": "y", "friction": 0}
    joints = [
        joint("hinge", "rope", at=[0, 0, 200], **free),
        joint("hinge", "rope", to="seat", at=[0, 0, 100], **free),
    ]
    with running(pieces, *joints) as world:
        world.strike("seat", (1000, 0, 0))
        period = period_of(world, lambda: world.pose("seat").position[0] - 50, 1.4)
        assert world.pose("seat").angle_to(Pose()) < 0.05
    inertia, moment = (10 + 12 / 3) * 100**2, (10 + 12 / 2) * 100
    assert period == pytest.approx(math.tau * math.sqrt(inertia / moment / GRAVITY), rel=0.01)


def test_links_that_are_not_joined_to_each_other_collide():
    pieces = [
        box("base", [200, 100, 10], [0, 0]),
        box("car", 20, [-50, 0], count=2, step=[60, 0]),
    ]
    with running(pieces, joint("slider", "car", to="base", friction=0)) as world:
        world.put("car 1", world.pose("car 1"), (300, 0, 0))
        run(world, 0.2)
        speeds = [world.body(f"car {n}").velocity[0] for n in (1, 2)]
        assert world.from_above(*world.pose("car 2").position[:2]).piece == "car 2"
    assert speeds == pytest.approx([105, 195], abs=8)  # beech bounces by 0.3


def test_a_hinged_pair_that_is_thrown_with_a_wild_spin_gains_no_energy():
    halves = [box("a", [60, 20, 4], [0, 0, 400]), box("b", [60, 20, 4], [60, 0, 400])]
    hinge = joint("hinge", "a", to="b", at=[30, 0, 404], axis="y", friction=0)

    def energy():
        total = 0
        for name, solid in world.loose.items():
            body, mass = world.body(name), solid.mass
            spin = body.pose.inverse().direction(body.spin)
            total += sum(i * w * w for i, w in zip(mass.inertia, spin, strict=True)) / 2
            total += mass.grams * (
                math.hypot(*body.velocity) ** 2 / 2 + GRAVITY * body.pose.position[2]
            )
        return total

    with running(halves, hinge) as world:
        for name in "ab":
            world.put(name, world.pose(name), (0, 0, 3000), (30, 40, 50))
        at_first = energy()
        run(world, 0.3)
        assert 0.9 * at_first < energy() < 1.01 * at_first
        run(world, 2.2)
        assert world.speed("a")[1] < 1


SEE_SAW = {
    "piece": [
        box("post", [10, 20, 20], [0, 0], locked=True),
        box("plank", [200, 30, 3], [0, 0]),
    ],
    "joint": joint("hinge", "plank", to="post", axis="y", limits=[-8, 8], breaks_at="1 N"),
}


def settled(live):
    for _ in range(600):
        if not live.tick():
            return live
    raise AssertionError("it never rests")


def test_on_a_live_table_a_sleeping_see_saw_tips_and_then_breaks():
    live = LiveTable()
    for piece in layout_from(SEE_SAW).pieces:
        live.put(piece)
    settled(live)
    light, heavy = (
        layout_from({"piece": box("weight", 16, at, mass=g)}).pieces[0]
        for at, g in (([80, 0, 23.2], 3), ([0, 0, 24], 200))
    )
    live.put(light)
    assert settled(live).pieces["plank"].pose.angles()[1] == pytest.approx(8, abs=0.1)
    live.put(heavy)
    for _ in range(30):
        live.tick()
    assert not live.pieces["plank"].joints


def test_on_a_live_table_a_piece_falls_when_what_it_hangs_from_is_taken():
    pieces = [box("bob", 10, [0, 0, 50]), box("hook", 10, [0, 0, 200], locked=True)]
    live = LiveTable()
    for piece in layout_from({"piece": pieces, "joint": joint("hinge", "hook", to="bob")}).pieces:
        live.put(piece)
    assert settled(live).pieces["bob"].pose.position[2] == pytest.approx(55)
    live.take("hook")
    assert settled(live).pieces["bob"].pose.position[2] == pytest.approx(5, abs=0.05)


def test_on_a_live_table_a_lever_tips_when_a_weight_goes_and_a_plunger_fires():
    live = LiveTable()
    for piece in read_layout(ROOT / "seeds/layouts/mechanisms.toml").pieces:
        live.put(piece)
    settled(live).take("two 2")
    assert settled(live).pieces["plank"].pose.angles()[1] < -9
    live.grip = Grip(live.pieces["plunger"], (20, -25, 5), 10, [(1, 0, 0)])
    live.grip.target = (-5, -25, 5)
    for _ in range(40):
        live.tick()
    assert live.grip.force[0] == pytest.approx(-0.25, rel=0.03)
    live.grip = None
    assert settled(live).pieces["puck"].pose.position[0] > 100


def test_a_layout_that_is_saved_in_mid_swing_keeps_its_joints(tmp_path):
    spring = joint("spring", "plank", at=[90, 0], anchor=[90, 0, 80], stiffness=0.001, length=50)
    layout = layout_from(SEE_SAW | {"joint": [SEE_SAW["joint"], spring]})
    post, plank = layout.descriptions
    plank = structs.replace(plank, pose=plank.joints[0].pose_at(6, post.pose))
    write_layout(Layout((post, plank)), tmp_path / "saved.toml")
    post, again = read_layout(tmp_path / "saved.toml").descriptions
    for old, new in zip(plank.joints, again.joints, strict=True):
        assert new.travel(again.pose, post.pose if new.to == "post" else Pose()) == pytest.approx(
            old.travel(plank.pose, post.pose if old.to == "post" else Pose()), abs=1e-4
        )
        assert structs.replace(new, frame=old.frame, anchor=old.anchor) == old
    write_layout(Layout((plank,)), tmp_path / "alone.toml")
    assert [each.kind for each in read_layout(tmp_path / "alone.toml").pieces[0].joints] == [
        "spring"
    ]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('kind = "hinge"\npiece = "arn"', 8, "there is no piece 'arn'; did you mean 'arm'"),
        ('kind = "hinge"\npiece = "arm"\nto = "post"', 9, "there is no piece 'post'"),
        ('kind = "hinge"\npiece = "arm"\nto = "arm"', 9, "both ends"),
        ('kind = "hinge"', 6, "needs a value for piece"),
        ('kind = "hinge"\npiece = "arm"\nbreaks_at = "90 g"', 9, "starts broken.*0.9[78]. N"),
        ('kind = "slider"\npiece = "arm"\nlimits = [5, 9]', 9, "starts broken"),
        ('kind = "spring"\npiece = "arm"\nstiffness = 1\nlength = 5\nbreaks_at = 9', 11, "broken"),
        ('kind = "spring"\npiece = "arm"', 6, "needs its stiffness"),
        ('kind = "spring"\npiece = "arm"\nstiffness = 9000', 9, "too stiff"),
        ('kind = "hinge"\npiece = "arm"\nfriction = "2 N"', 9, "no unit of torque"),
        ('kind = "hinge"\npiece = "arm"\naxis = [0, 0, 0]', 9, "needs a direction"),
    ],
)
def test_a_bad_joint_is_an_error_with_its_line(tmp_path, text, line, said):
    arm = '[[piece]]\nname = "arm"\nshape = "box"\nmass = 100\nat = [0, 0, 50]\n'
    (tmp_path / "bad.toml").write_text(f"{arm}[[joint]]\n{text}\n")
    with pytest.raises(BadInput, match=f"bad.toml:{line}: .*{said}"):
        read_layout(tmp_path / "bad.toml")


def test_a_group_has_the_mass_centre_and_inertia_of_its_pieces(tmp_path):
    balls = [
        {"name": name, "shape": "sphere", "diameter": 10, "mass": grams, "at": [x, 0]}
        for name, grams, x in (("big", 30, 0), ("small", 10, 80))
    ]
    layout = layout_from({"piece": balls, "group": {"name": "bell", "pieces": ["big", "small"]}})
    write_layout(layout, tmp_path / "bell.toml")
    for [piece] in (layout.pieces, read_layout(tmp_path / "bell.toml").pieces):
        mass = solid_of(piece.component).mass
        assert (piece.id, mass.grams) == ("bell", pytest.approx(40))
        assert piece.pose.point(mass.frame.position) == pytest.approx((20, 0, 5))
        across = 400 + 30 * 20**2 + 10 * 60**2
        assert sorted(mass.inertia) == pytest.approx([400, across, across])
    assert "[[group]]" in (tmp_path / "bell.toml").read_text()


def test_fittings_follow_their_joints():
    pieces = read_layout(ROOT / "seeds/layouts/mechanisms.toml").pieces
    poses = {piece.id: piece.pose for piece in pieces}
    poses["weight"] = poses["weight"].moved(z=-20)
    fittings = {piece.id.partition(":")[0]: piece for piece in fittings_of(pieces, poses)}
    coil = corners_of([fittings["weight"]])
    assert (coil[:, 2].min(), coil[:, 2].max()) == pytest.approx((24, 100), abs=1)
    assert fittings["spinner"].pose.position == pytest.approx((-150, -70, 4.5))
