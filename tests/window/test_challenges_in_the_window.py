"""From the shelf to a best score, and from arranging a set-up to playing it."""

import pytest
from helpers import ROOT
from PySide6.QtWidgets import QApplication, QLineEdit

from tabletop import load_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_frames")]


def test_a_challenge_is_played_and_a_set_up_arranged(open_window, tmp_path):
    load_game(ROOT / "tests/slope")
    driver = open_window()
    driver.click_button("Challenges of Slope")
    driver.click_button("Play")
    driver.wait_for_turn()
    assert driver.table.side.goal.text().startswith("Open water. Par 4.\nOne peg, and <b>")
    for move in ("pull 0", "park", "pull 1", "park", "pull 2", "park"):
        driver.play(move)
    assert driver.table.end.heading.text() == "Par met"
    assert "par is 4. That is your best so far." in driver.table.end.details.text()

    driver.click_button("Challenges\u2026")
    assert QApplication.activeModalWidget().list.topLevelItem(0).text(2) == "4"
    driver.click_button("Rearrange it")
    driver.wait_for_turn()
    driver.play("peg 60")
    driver.click_button("Save it\u2026")
    dialog = QApplication.activeModalWidget()
    dialog.findChild(QLineEdit).setText(str(path := tmp_path / "mine.toml"))
    dialog.accept()
    driver.click_button("OK")
    driver.window.show_shelf()
    driver.window.open_file(path)
    driver.click_button("Start")
    driver.wait_for_turn()
    assert (driver.table.session.known.pegs, driver.match.history) == ((0, 60), [])
