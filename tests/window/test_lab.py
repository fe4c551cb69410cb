"""The lab's window, used with the mouse and keys."""

import shutil

import pytest
from driver import Button, Driver, Key, Modifier
from helpers import SAMPLES
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QMessageBox

from tabletop.app.lab.runs import ExperimentRun
from tabletop.app.lab.window import LabWindow
from tabletop.lab import read_experiment


@pytest.fixture
def open_lab(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    path = tmp_path / "cup.toml"
    shutil.copy(SAMPLES / "format-1/experiment.toml", path)

    def open_(**arguments):
        window = LabWindow(path, **arguments)
        qtbot.addWidget(window, before_close_func=lambda w: w.editor.document().setModified(False))
        window.resize(900, 600)
        window.show()
        driver = Driver(window)
        driver.wait(lambda: "Ready" in window.status.text())
        return window, driver

    return open_


def test_edit_run_replay_and_report(open_lab, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", opened.append)
    window, driver = open_lab()
    assert [piece.id for piece in window.replay_view.stage.pieces] == ["cup", "token"]

    QTest.keyClicks(window.editor, "iteratons = 9")
    QTest.keyClick(window.editor, Key.Key_Return)
    driver.wait(lambda: window.status.text().startswith("Line 1: "))
    assert "did you mean 'iterations'" in window.status.text()
    assert window.editor.extraSelections()[0].cursor.blockNumber() == 0
    window.close()
    assert window.isVisible()
    window.findChild(QMessageBox).reject()
    driver.wait(lambda: not window.findChild(QMessageBox))
    QTest.keyClick(window.editor, Key.Key_Up)
    QTest.keyClicks(window.editor, "# ")
    driver.key(Key.Key_S, Modifier.ControlModifier)
    assert (tmp_path / "cup.toml").read_text("utf-8").startswith("# iteratons = 9\nformat")

    QTest.mouseClick(window.run_button, Button.LeftButton)
    driver.wait(lambda: window.replay_view.replay)
    assert window.findings.answer.text().startswith("Pairs that fit: from 0.0%")
    assert "too tight" in window.replay_view.stage.caption
    window.findings.tabs.setCurrentIndex(1)
    trials = window.findings.tabs.currentWidget()
    first = trials.visualRect(trials.model().index(0, 0)).center()
    QTest.mouseClick(trials.viewport(), Button.LeftButton, pos=first)
    driver.wait(
        lambda: "goes in" in window.replay_view.stage.caption and not window.replay_view.is_playing
    )
    end = window.replay_view.stage.pieces
    QTest.keyClick(window.replay_view.slider, Key.Key_Home)
    assert end != window.replay_view.stage.pieces == window.replay_view.replay.at(0)

    QTest.mouseClick(window.report_button, Button.LeftButton)
    driver.wait(lambda: opened)
    assert opened[0].toLocalFile() == str(tmp_path / "cup-report/report.html")
    assert (tmp_path / "cup-report/trials.csv").exists()


@pytest.mark.slow
def test_a_named_trial_plays_and_exports_and_a_long_run_stops(open_lab, tmp_path, monkeypatch):
    window, driver = open_lab(overrides={"trials": 60_000}, trial="5.2")
    driver.wait(lambda: window.replay_view.replay)
    driver.key(Key.Key_E, Modifier.ControlModifier)
    window.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "tight.gif"))
    QApplication.activeModalWidget().reject()
    driver.wait(lambda: window.status.text().startswith("Saved"))
    with Image.open(tmp_path / "tight.gif") as animation:
        assert animation.n_frames == 26
    # Stop is clicked as soon as it appears, or on a busy machine the run could finish first.
    start = ExperimentRun.start

    def start_and_stop(run):
        start(run)
        QTimer.singleShot(0, window.run_button.click)

    monkeypatch.setattr(ExperimentRun, "start", start_and_stop)
    driver.key(Key.Key_F5)
    driver.wait(lambda: window.status.text() == "Stopped.")
    assert (window.run_button.text(), window.results) == ("Run", None)


def test_a_games_position_opens_in_the_lab(open_window, monkeypatch):
    started = []
    monkeypatch.setattr(
        "PySide6.QtCore.QProcess.startDetached", lambda *call: (True, started.append(call))
    )
    driver = open_window("stapel")
    driver.key(Key.Key_E, Modifier.ControlModifier)
    *_, command, path, flag = started[0][1]
    [case] = read_experiment(path).cases
    assert (command, flag) == ("lab", "--window")
    assert [p.id for p in case.scene.pieces] == [p.id for p in driver.view.pieces]


@pytest.mark.slow
def test_a_question_is_built_from_the_menu_and_its_ends_are_mapped(open_lab):
    def insert(kind, word):
        menu = next(m for m in window.findChildren(QMenu) if m.title() == kind)
        next(action for action in menu.actions() if action.text() == word).trigger()

    window, driver = open_lab()
    window.editor.setPlainText('trials = 4\n\n# mine\n[[piece]]\nname = "token"\nshape = "disc"')
    driver.wait(lambda: "say what to try" in window.status.text())
    for kind, word in (("&Action", "Flick"), ("&Zone", "Circle"), ("&Measure", "Ends in")):
        insert(kind, word)
    assert window.editor.text().endswith('\n\n# mine\n[[piece]]\nname = "token"\nshape = "disc"')
    driver.wait(lambda: "Ready to run 4 trials" in window.status.text())
    assert [piece.id for piece in window.replay_view.stage.pieces] == ["token", "zone: circle"]
    QTest.mouseClick(window.run_button, Button.LeftButton)
    driver.wait(window.findings.maps.isVisible)
    assert window.findings.answer.text().startswith("Token ends in circle in")
    assert window.findings.maps.tabText(0) == "Where things ended"
