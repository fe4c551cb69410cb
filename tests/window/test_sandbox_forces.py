"""The hand with force, joints and trials, through the window."""

from random import Random

import pytest
from driver import Button, Key, Modifier
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tabletop.app.sandbox import load_colours, trials
from tabletop.common import resources
from tabletop.lab import read_experiment
from tabletop.sandbox import files

pytestmark = pytest.mark.usefixtures("few_frames")

SHIFT, CONTROL = Modifier.ShiftModifier, Modifier.ControlModifier
STAND = {"name": "stand", "shape": "box", "size": [20, 40, 20], "locked": True}
PLANK = {"name": "plank", "shape": "box", "size": [200, 40, 4], "at": [0, 0]}


def drag_and_hold(hand, start, end):
    hand.press(start)
    for share in (0.5, 1):
        hand.point_at([a + share * (b - a) for a, b in zip(start, end, strict=True)])


@pytest.mark.slow
def test_a_see_saw_is_made_limited_pressed_and_taken_apart(open_sandbox):
    hand = open_sandbox([STAND, PLANK])
    hand.key(Key.Key_H, SHIFT)
    hand.click_at((2, 1, 24))
    panel = hand.window.inspector.joints
    assert panel.which.currentText() == "Hinge to stand"
    QTest.keyClick(panel.axis, Key.Key_End)
    hand.fill_in(panel.fields["To"], "6 deg")
    hand.fill_in(panel.fields["Friction"], "2 kg")
    assert "torque" in hand.window.alert.text()
    hand.fill_in(panel.fields["Friction"], "100 g cm")
    [joint] = hand.thing("plank").joints
    assert (*joint.limits, joint.friction) == pytest.approx((-6, 6, 9.81), abs=0.01)

    drag_and_hold(hand, (80, 0, 24), (80, 0, -20))
    hand.wait(lambda: hand.sandbox.live.grip.peak > 9)
    assert hand.thing("plank").pose.angles()[1] == pytest.approx(6, abs=0.6)
    hand.key(Key.Key_Escape)
    hand.release((80, 0, -20))
    assert hand.thing("plank").pose.angles()[1] == pytest.approx(0, abs=0.1)

    hand.click(panel.remove)
    assert not hand.thing("plank").joints
    hand.key(Key.Key_Z, CONTROL)
    assert hand.thing("plank").joints == (joint,)


def test_loads_are_painted_until_they_are_turned_off(open_sandbox):
    hand = open_sandbox([STAND | {"locked": False}, PLANK])
    plain = hand.thing("stand").component
    hand.key(Key.Key_F8)
    hand.rest()
    paints = [
        hand.view.shown(hand.thing(n).id).component.parts[0].paint for n in ("plank", "stand")
    ]
    assert paints == [load_colours.COLOURS[0], load_colours.COLOURS[-1]]
    hand.key(Key.Key_F8)
    hand.rest()
    assert hand.view.shown(hand.thing("stand").id).component == plain


@pytest.mark.slow
def test_a_flick_at_a_zone_becomes_an_experiment(open_sandbox, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(trials, "start_window", lambda *words: started.append(words))
    hand = open_sandbox([{"name": "disc", "shape": "disc"}])
    hand.key(Key.Key_T, SHIFT)
    assert "by hand first" in hand.window.alert.text()
    hand.key(Key.Key_F, SHIFT)
    hand.carry(hand.pixel((0, 0, 5)), hand.pixel((-80, 0, 5)))
    hand.rest()
    x, y, _ = hand.top_of("disc")
    assert x > 30
    hand.key(Key.Key_Z, SHIFT)
    hand.carry(hand.pixel((x, y, 5)), hand.pixel((x + 25, y, 5)))
    hand.key(Key.Key_T, SHIFT)
    hand.key(Key.Key_Return)
    hand.wait(lambda: isinstance(QApplication.activeModalWidget(), QFileDialog))
    chooser, path = QApplication.activeModalWidget(), tmp_path / "flick.toml"
    chooser.findChild(object, "fileNameEdit").setText(str(path))
    chooser.accept()
    hand.wait(lambda: started)
    assert started == [("lab", str(path), "--run")]
    assert "0.0 mm from yours" in hand.window.notice.text()
    [case] = read_experiment(path).cases
    assert (case.trials, case.method.zones[0].diameter) == (1000, pytest.approx(50, abs=3))


@pytest.mark.slow
def test_any_tool_on_any_mechanism_leaves_a_table_that_opens_again(open_sandbox, tmp_path):
    hand, rng = open_sandbox(resources.seed("layouts/mechanisms.toml")), Random(3)
    hand.key(Key.Key_P)
    handle = hand.window.windowHandle()
    keys = [(getattr(Key, f"Key_{letter}"), SHIFT) for letter in "MPFSHLKZDRYX"]
    keys += [(getattr(Key, f"Key_{letter}"), CONTROL) for letter in "ZZDA"]
    plain = [*"YLFVQHGR", "Delete", "Return", "Escape", "F8"]
    keys += [(getattr(Key, f"Key_{name}"), Modifier.NoModifier) for name in plain]

    def somewhere():
        thing = rng.choice(list(hand.sandbox.things.values()))
        return hand.pixel(thing.pose.position) + QPoint(rng.randint(-12, 12), rng.randint(-12, 12))

    for _ in range(90):
        hand.key(*rng.choice(keys))
        if not hand.sandbox.things:
            hand.key(Key.Key_Z, CONTROL)
            continue
        start, end = somewhere(), somewhere()
        QTest.mouseMove(handle, start)
        QTest.mousePress(handle, Button.LeftButton, rng.choice([SHIFT, Modifier.NoModifier]), start)
        QTest.mouseMove(handle, end if rng.random() < 0.7 else start)
        hand.key(*rng.choice([*keys, *[(Key.Key_Period,)] * 40]))
        QTest.mouseRelease(handle, Button.LeftButton, pos=end, delay=200)
    table = hand.window.player.tableau()
    files.save(table, files.Opened(), tmp_path / "after.toml")
    again = files.open_file(tmp_path / "after.toml").tableau
    counts = [sorted(len(thing.joints) for thing in each.things) for each in (table, again)]
    assert counts[0] == counts[1]
