"""A piece put down at any spot and angle, by mouse and by keys."""

import pytest
from driver import Button, Key, Modifier
from helpers import ROOT
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

pytestmark = pytest.mark.usefixtures("few_frames")


def roll_wheel(driver, notches, keys=Modifier.NoModifier):
    at, by = QPointF(driver.view.pointer), QPoint(0, 120 * notches)
    event = QWheelEvent(at, at, QPoint(), by, Button.NoButton, keys, Qt.NoScrollPhase, False)
    QApplication.sendEvent(driver.view, event)


def test_a_gate_is_pulled_put_back_and_laid_by_mouse_and_by_keys(open_window):
    driver = open_window(ROOT / "tests/slope")
    frame = driver.table.session.known.frame
    driver.play("pull 2")
    driver.key(Key.Key_Escape)
    assert driver.match.history == []

    driver.wait_for_turn()
    driver.play("pull 2")
    driver.key(Key.Key_F)
    driver.point_at(frame.point((0, 40, 0)))
    assert "no room" in driver.view.hand.aim.objection
    driver.point_at(frame.point((10, 100, 0)))
    camera = driver.view.camera
    roll_wheel(driver, 3)
    roll_wheel(driver, -1, Modifier.ShiftModifier)
    assert driver.view.camera == camera
    driver.click_at(frame.point((10, 100, 0)))
    driver.wait_for_turn()
    _, x, y, degrees = driver.match.history[-1].split()
    assert (int(x), int(y), degrees) == (pytest.approx(10, abs=1), pytest.approx(100, abs=1), "14")

    driver.play("pull 0")
    driver.key(Key.Key_Escape)  # too late, since the marbles have run
    driver.steer_to(driver.table.session.referee.question.parse("log -12 133 -8"))
    driver.key(Key.Key_Return)
    driver.wait_for_turn()
    assert driver.match.history[-2:] == ["pull 0", "log -12 133 -8"]
    driver.play("pull 1")
    driver.play("park")
