import shlex
import shutil
import tomllib

import numpy as np
import pytest
from driver import Button, Driver, Key, Modifier
from helpers import SAMPLES
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tabletop import BadInput, Campaign, Match, figures, load_game
from tabletop.app.photo.filing import add_figure
from tabletop.app.photo.subject import PhotoSubject
from tabletop.app.play.session import Phase
from tabletop.app.sandbox.window import SandboxWindow
from tabletop.common.resources import seed
from tabletop.figures.building import planned_figures
from tabletop.figures.places import top_of
from tabletop.layouts import layout_from, read_layout
from tabletop.match.public import referee_of
from tabletop.sandbox import files


def opened(driver):
    driver.key(Key.Key_F12, Modifier.ShiftModifier)
    driver.wait(QApplication.activeModalWidget)
    return QApplication.activeModalWidget()


def type_size(driver, studio, size):
    driver.click(studio.controls.extent.lineEdit())
    driver.key(Key.Key_A, Modifier.ControlModifier)
    driver.type(size)


def mark(studio, tool, *points):
    studio.marking.tool.setCurrentText(tool)
    for x, y in studio.view.camera.project(np.array(points), studio.view.extent):
        at = studio.view.mapTo(studio, QPoint(round(x), round(y)))
        QTest.mouseClick(studio.windowHandle(), Button.LeftButton, pos=at)


def planned(driver, studio):
    driver.wait(lambda: not studio._planning.isActive())
    assert studio.status.property("role") != "alert", studio.status.text()
    return studio.view.plan


def words_in(plan):
    return {item.text for layer in plan.layers for item in layer.items if hasattr(item, "text")}


def add_to_the_rulebook(driver, studio, caption, section):
    driver.click_button("Add to the rulebook\u2026")
    driver.wait(lambda: QApplication.activeModalWidget() is not studio)
    QApplication.activeModalWidget().caption.setText(caption)
    QApplication.activeModalWidget().section.setCurrentText(section)
    driver.click_button("Add")
    assert QApplication.activeModalWidget() is studio


def test_every_mark_is_made_by_pointing_and_words_are_dragged_and_retyped(open_window):
    driver = open_window("stapel")
    driver.play("place 5 b2")
    studio = opened(driver)
    disc, cell, corner = (0, 0, 22), (70, 0, 12), (-70, -70, 12)
    for tool in ("Arrow", "Ghost"):
        mark(studio, tool, disc, cell)
    mark(studio, "Dimension", disc, disc)
    mark(studio, "Tick", cell)
    mark(studio, "Cross", corner)
    mark(studio, "Number", corner)
    driver.type("A corner")
    mark(studio, "Label", disc)
    plan = planned(driver, studio)
    kinds = {"arrow", "ghost", "dimension", "tick", "cross", "callout", "key", "label"}
    assert {layer.name for layer in plan.layers} == kinds
    assert words_in(plan) == {"56 mm", "1", "A corner", "Black 5"}

    view, handle = studio.view, studio.windowHandle()
    scale = view.width() / plan.size[0]
    [before] = [each.centre for each in view.handles if each.mark == 6]
    start = view.mapTo(studio, QPoint(*(round(scale * each) for each in before)))
    QTest.mousePress(handle, Button.LeftButton, pos=start)
    QTest.mouseMove(handle, start + QPoint(60, 40))
    QTest.mouseRelease(handle, Button.LeftButton, pos=start + QPoint(60, 40))
    driver.type("Mine")
    assert "Mine" in words_in(planned(driver, studio))
    [after] = [each.centre for each in view.handles if each.mark == 6]
    assert scale * np.subtract(after, before) == pytest.approx((60, 40), abs=1.5)

    studio.marking.tool.setCurrentText("Tick")
    studio.marking.moves.setEditText("place 2 b2")
    driver.click_button("Mark")
    driver.wait(lambda: "said to be legal" in studio.status.text())


@pytest.mark.slow
def test_a_prototypes_photo_goes_in_its_rulebook_moves_with_it_and_opens_again(qtbot, tmp_path):
    folder = shutil.copytree(seed("prototypes/starter"), tmp_path / "lanterns")
    typed = (folder / "figures.toml").read_text()
    window = SandboxWindow(files.open_file(folder), seed=1)
    qtbot.addWidget(window)
    window.show()
    driver = Driver(window)
    studio = opened(driver)
    type_size(driver, studio, "30x20 mm")
    mark(studio, "Label", top_of(next(p for p in studio.view.pieces if p.id == "Pouch")))
    assert studio.keys()["marks"] == [{"label": "Pouch", "text": "Pouch"}]
    top = max((p for p in studio.view.pieces if "Lantern" in p.id), key=lambda p: top_of(p)[2])
    assert studio._subject.name_of(top, top_of(top)) == "Lanterns"
    add_to_the_rulebook(driver, studio, "A *full* [pouch]", "Embers")
    driver.wait(lambda: studio.status.property("role") != "quiet")
    assert (folder / "figures/photo-1.png").exists(), studio.status.text()
    for file in (*folder.glob("*.*"), *folder.glob("figures/*.toml")):
        assert str(tmp_path) not in file.read_text()

    studio.open_figure(folder, "photo-1")
    studio.tabs.setCurrentIndex(1)
    studio.marking.retype(0)
    QTest.keyClicks(studio.marking.words, "Embers")
    driver.click_button("Save to the rulebook")
    driver.wait(lambda: studio.status.property("role") != "quiet")
    driver.click_button("Back to the table")
    moved = folder.rename(tmp_path / "elsewhere")
    assert figures.check(moved) == ["setup", "photo-1"]
    text = (moved / "figures.toml").read_text()
    assert tomllib.loads(text)["figure"]["photo-1"]["marks"] == [
        {"label": "Pouch", "text": "Embers"}
    ]
    assert text.startswith(typed)
    rules = (moved / "rules.md").read_text()
    assert "turn.\n\n![A \\*full\\* \\[pouch\\]](figures/photo-1.png)\n\n## Winning" in rules


def test_an_opened_figure_is_saved_as_it_looked_and_keeps_its_claims(open_window, tmp_path):
    driver = open_window("stapel")
    file = tmp_path / "figures.toml"
    file.write_bytes(
        b'game = "stapel"\r\nview = "iso"\r\n[figure.one]\r\n# Mine\r\nmoves = "place 5 b2"\r\n'
        b'Frame = "board"\r\nscores = [1, 0]\r\nsize = "60 mm"\r\nMarks = [{ Arrow = "last" }]\r\n'
    )

    def camera():
        [shot] = planned_figures(file, None, {})["one"][1].shots
        return [*shot.camera.target, shot.camera.span, shot.camera.is_flat, *shot.box]

    before, studio = camera(), opened(driver)
    studio.open_figure(tmp_path, "one")
    mark(studio, "Highlight", (0, 0, 22))
    driver.click_button("Save to the rulebook")
    studio.shot.cancel()
    figure = tomllib.loads(file.read_text())["figure"]["one"]
    assert figure["marks"] == [{"arrow": "last"}, {"highlight": "Black 5"}]
    assert (figure["scores"], b"# Mine\r\n" in file.read_bytes()) == ([1, 0], True)
    assert camera() == pytest.approx(before, abs=1)


def test_a_campaigns_position_is_kept_beside_the_figures_without_its_path(tmp_path):
    folder = shutil.copytree(SAMPLES / "saga", tmp_path / "saga")
    campaign = Campaign.open(tmp_path / "club.campaign")
    match = Match(load_game(folder), campaign=campaign)
    while match.to_move is not None:
        match.play(match.legal_moves()[0])
    subject = PhotoSubject.of_game(referee_of(Match(load_game(folder), campaign=campaign)), None)
    add_figure(subject, folder, "later", {}, "Later", 0)
    assert b"club.campaign" not in (folder / "figures/later.tabletop").read_bytes()
    assert figures.check(folder / "figures.toml") == ["later"]
    with pytest.raises(BadInput, match="already"):
        add_figure(subject, folder, "Later", {}, "", 0)


@pytest.mark.slow
def test_the_saved_picture_is_what_was_framed_and_what_the_copies_repeat(
    open_window, tabletop, tmp_path
):
    driver = open_window("stapel")
    driver.play("place 5 b2")
    studio = opened(driver)
    view, handle = studio.view, studio.windowHandle()
    type_size(driver, studio, "150x100")
    assert view.width() / view.height() == pytest.approx(1.5, abs=0.01)
    start = view.mapTo(studio, QPoint(30, 30))
    QTest.mousePress(handle, Button.LeftButton, pos=start)
    for step in (20, 40, 60):
        QTest.mouseMove(handle, start + QPoint(step, 0))
    QTest.mouseRelease(handle, Button.LeftButton, pos=start + QPoint(60, 0))
    assert view.camera != driver.view.camera
    mark(studio, "Highlight", (0, 0, 22))
    driver.type('It\'s "$mine"')
    assert studio.keys()["marks"] == [{"highlight": "Black 5", "text": 'It\'s "$mine"'}]
    studio.tabs.setCurrentIndex(0)
    studio.controls.choices["quality"].setFocus()
    driver.key(Key.Key_Down)

    driver.click_button("Preview")
    driver.wait(lambda: view.preview is not None)
    driver.click_button("Save\u2026")
    driver.wait(lambda: isinstance(QApplication.activeModalWidget(), QFileDialog))
    driver.key(Key.Key_A, Modifier.ControlModifier)
    driver.type("my photo")
    driver.key(Key.Key_Return)
    driver.wait(lambda: studio.status.property("role") != "quiet")
    saved = tmp_path / "pictures/my photo.png"
    assert studio.status.text() == f"Saved as {saved}"
    picture, framed = saved.read_bytes(), view.picture
    with Image.open(saved) as image:
        on_screen = Image.fromqimage(framed).convert("L").resize(image.size)
        assert np.median(np.abs(np.array(image.convert("L"), int) - on_screen)) < 4
    saved.unlink()

    driver.click_button("Copy command")
    assert tabletop(*shlex.split(QApplication.clipboard().text())[1:]) == (0, "", "")
    assert saved.read_bytes() == picture
    driver.click_button("Copy as figure")
    (tmp_path / "f.toml").write_text(QApplication.clipboard().text())
    assert 'moves = ["place 5 b2"]' in QApplication.clipboard().text()
    assert figures.build(tmp_path / "f.toml", tmp_path)["photo"].path.read_bytes() == picture


def test_the_game_waits_and_a_bad_size_is_explained(open_window):
    driver = open_window("stapel")
    studio = opened(driver)
    assert driver.table.session.phase is Phase.PAUSED
    type_size(driver, studio, "90000x100")
    driver.click_button("Preview")
    assert "16 to 10000 pixels" in studio.status.text()
    assert not studio.shot.is_busy
    driver.click_button("Back to the table")
    driver.wait_for_turn()
    driver.play("place 5 b2")


def test_a_sandbox_stands_still_to_be_photographed(qtbot, tabletop, tmp_path):
    pieces = [{"shape": "d6", "at": [0, 0]}, {"shape": "marble", "at": [40, 0]}]
    window = SandboxWindow(files.open_layout(layout_from({"piece": pieces})), seed=1)
    qtbot.addWidget(window)
    window.show()
    driver = Driver(window)
    studio = opened(driver)
    assert window.view.is_paused
    type_size(driver, studio, "150x100")
    studio.controls.choices["quality"].setFocus()
    driver.key(Key.Key_Down)
    driver.click_button("Fit")
    driver.click_button("Copy command")
    assert tabletop(*shlex.split(QApplication.clipboard().text())[1:]) == (0, "", "")
    assert (
        read_layout(next(tmp_path.glob("data/*/photos/*.toml"))).pieces[0].id
        == studio.view.pieces[0].id
    )
    assert (tmp_path / "pictures/table.png").exists()
    driver.click_button("Back to the table")
    assert not window.view.is_paused
