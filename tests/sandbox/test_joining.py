"""Joints and groups that are made by pointing."""

import math

import numpy as np
import pytest
from tables import box, drag, player_at, rest, thing, top_of, use, wait

from tabletop.common.errors import BadInput
from tabletop.layouts.descriptions import resized
from tabletop.model import TABLE
from tabletop.sandbox import files, forces, handling, joining
from tabletop.sandbox.player import Player
from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import item_of


def click(player, kind, name, point=None, end=None):
    piece = thing(player, name)
    at, axis = joining.pin_through(piece, point or top_of(player, name), 5)
    to = joining.bearer_of(player.sandbox, piece, at, axis)
    with player.doing(kind):
        joining.join(player.sandbox, kind, piece.id, TABLE if end else to, at, axis, end)
    return thing(player, name).joints[-1]


def spinner():
    player = player_at(box("base", (90, 90, 8), mass=200), box("arm", (70, 10, 3), (0, 0, 8)))
    click(player, "hinge", "arm", (3, 1, 11))
    rest(player)
    return player


def strain(player):
    """The most mm by which any hinge's two halves are apart."""
    sandbox = player.sandbox
    return max(
        math.dist((t.pose @ j.frame).position, (joining.pose_of(sandbox, j.to) @ j.anchor).position)
        for t in sandbox.things.values()
        for j in t.joints
    )


def test_a_spinner_turns_on_its_pin_and_runs_on():
    player = spinner()
    [joint] = thing(player, "arm").joints
    assert joint.to == thing(player, "base").id
    assert joint.frame.position == pytest.approx((0, 0, 0), abs=1e-6)
    hold = forces.Hold(player, thing(player, "arm").id, (30, 0, 11))
    turns = np.radians(np.linspace(0, 180, 30))
    drag(player, hold, [(60 * math.cos(a), 60 * math.sin(a), 11) for a in turns], 0.25)
    assert hold.release().startswith("Spun at 2.")
    wait(player, 0.2)
    assert player.sandbox.live.body(thing(player, "arm").id).spin[2] > 8
    assert strain(player) < 0.01
    assert math.hypot(*thing(player, "base").pose.position[:2]) < 0.5


def test_a_see_saw_goes_down_to_its_limit_and_a_weak_hinge_breaks():
    player = player_at(
        box("stand", (20, 40, 30), locked=True),
        box("plank", (200, 40, 4), (0, 0, 30)),
        box("cube", (16, 16, 16), (0, 100), mass=20),
    )
    click(player, "hinge", "plank")
    plank = thing(player, "plank").id
    joining.move(player.sandbox, plank, 0, lie="Crossways")
    joining.change(player.sandbox, plank, 0, limits=(-8, 8))
    player.lift(thing(player, "cube").id)
    player.carry.move_to((60, 0))
    player.set_down()
    rest(player)
    assert thing(player, "plank").pose.angles()[1] == pytest.approx(8, abs=0.5)
    with pytest.raises(BadInput, match="outside those limits"):
        joining.change(player.sandbox, plank, 0, limits=(-2, 2))
    with player.doing("joint"):
        joining.change(player.sandbox, plank, 0, breaks_at=0.05)
    wait(player, 0.2)
    assert not thing(player, "plank").joints
    assert [t.id for t, _ in player.sandbox.broken] == [plank]
    player.undo()
    assert thing(player, "plank").joints[0].breaks_at is None


def test_a_slider_on_a_spring_is_drawn_back_by_hookes_law():
    player = player_at(box("bolt", (60, 15, 10)))
    bolt = thing(player, "bolt").id
    joining.join(player.sandbox, "slider", bolt, TABLE, (0, 0, 5), (1, 0, 0), None)
    spring = click(player, "spring", "bolt", end=(100, 0, 5.5))
    hold = forces.Hold(player, bolt, top_of(player, "bolt"))
    drag(player, hold, np.linspace((0, 0, 10), (-30, 25, 10), 15), 0.25)
    wait(player, 0.3)
    x, y, _ = thing(player, "bolt").pose.position
    assert (x, y) == pytest.approx((-30, 0), abs=0.7)
    assert -hold.grip.force[0] == pytest.approx(-x * spring.stiffness, rel=0.06)


@pytest.mark.parametrize("tool", ["Turn left", "Flip", "Tip over", "Duplicate", "Drop"])
def test_a_tool_keeps_a_mechanism_whole(tool):
    player = spinner()
    use(player, tool, "arm")
    things = player.sandbox.things.values()
    assert len({j.to for t in things for j in t.joints}) == len(things) / 2
    assert strain(player) < 0.01


def test_a_pin_in_the_table_is_carried_and_copied_at_its_height():
    player = player_at(box("beam", (100, 10, 5), (0, 0, 40), locked=True))
    use(player, "Unlock", "beam")
    click(player, "hinge", "beam")
    player.lift(thing(player, "beam").id)
    player.carry.move_to((120, 50))
    player.set_down()
    use(player, "Duplicate", "beam")
    rest(player)
    assert thing(player, "beam").pose.position == pytest.approx((120, 50, 42.5), abs=0.05)
    assert [t.pose.position[2] for t in player.sandbox.things.values()] == pytest.approx([42.5] * 2)
    assert strain(player) < 0.01


def test_a_joint_goes_with_its_other_end_and_comes_back_with_undo():
    player = spinner()
    for tool in ("To hand", "Roll"):
        with pytest.raises(BadInput, match="part of a mechanism"):
            use(player, tool, "base")
    use(player, "Delete", "base")
    assert not thing(player, "arm").joints
    player.undo()
    assert thing(player, "arm").joints[0].to == thing(player, "base").id


def test_a_group_keeps_its_joint_through_saving_and_coming_apart(tmp_path):
    player = spinner()
    player.lift_copy(
        thing(player_at(box("weight", (8, 8, 4), material="steel")), "weight"), (28, 0)
    )
    player.set_down()
    grams = thing(player, "arm").grams + thing(player, "weight").grams
    use(player, "Group", "weight", "arm")
    [whole] = player.selected
    assert whole.grams == pytest.approx(grams)
    joining.change(player.sandbox, whole.id, 0, friction=0.5, limits=(-90, 90))
    use(player, "Duplicate", "base")
    use(player, "Spin", whole.items[0].name)
    wait(player, 0.05)
    files.save(player.tableau(), files.Opened(), tmp_path / "two.toml")

    opened = files.open_file(tmp_path / "two.toml")
    assert not opened.warnings
    again = Player(Sandbox(opened.tableau))
    joints = [(t, j) for t in again.sandbox.things.values() for j in t.joints]
    assert [(j.friction, j.limits[1] - j.limits[0]) for _, j in joints] == [(0.5, 180)] * 2
    assert len({j.to for _, j in joints}) == 2
    assert strain(again) < 0.01
    use(again, "Ungroup", whole.items[0].name)
    assert {t.items[0].name: len(t.joints) for t in again.selected} == {"arm": 1, "weight": 0}
    assert strain(again) < 0.01


def test_pieces_that_pass_through_each_other_are_remarked_on(tmp_path):
    path = tmp_path / "clash.toml"
    piece = '[[piece]]\nname = "{}"\nshape = "box"\nat = [{}, 0, 0]\n'
    path.write_text(piece.format("a", 0) + piece.format("b", 5))
    assert "through" in files.open_file(path).remarks


def test_a_layout_with_tolerances_opens_as_one_uneven_set():
    player = player_at(box("block", (30, 20, 15), count=4, step=[40, 0], tolerance={"height": 0.2}))
    assert len({round(t.extent[1][2], 3) for t in player.sandbox.things.values()}) == 4


def test_a_base_that_is_made_taller_lifts_its_arm():
    player = spinner()
    base = thing(player, "base")
    taller = item_of(resized(base.items[0].description, height=30))
    handling.edit(player.sandbox, [base], lambda _: taller)
    assert strain(player) < 0.01
    rest(player)
    assert [top_of(player, name)[2] for name in ("base", "arm")] == pytest.approx(
        [30, 33], abs=0.05
    )


def test_a_card_on_a_pin_is_in_no_deck():
    card = {"shape": "card", "name": "card"}
    player = player_at(card | {"count": 3, "at": [-150, 0]}, card | {"name": "dial"})
    click(player, "hinge", "dial")
    player.gather_all()
    player.lift(next(t.id for t in player.sandbox.things.values() if t.is_deck), whole=False)
    player.carry.move_to((0, 0))
    player.set_down()
    dial = thing(player, "dial")
    assert (len(dial.items), len(dial.joints), dial.is_overlapped) == (1, 1, False)
