import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from driver import Key, Modifier
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tabletop.app import autosaves, sounds
from tabletop.app.data_folder import recent_files
from tabletop.app.sandbox.model_size import ModelSizeDialog
from tabletop.common import resources
from tabletop.layouts import layout_from, read_layout, write_layout
from tabletop.render.renderer import renderer

CONTROL = Modifier.ControlModifier
CUBES = [
    {"name": name, "shape": "box", "at": [x, 0]} for name, x in (("a", -100), ("b", 0), ("c", 100))
]


def test_pieces_are_dragged_from_the_palette_stacked_thrown_and_undone(open_sandbox):
    hand = open_sandbox()
    palette = hand.window.shapes
    hand.carry(hand.in_tray(palette, 1), hand.pixel((-80, 40, 0)))
    assert hand.top_of("Block") == pytest.approx((-80, 40, 15), abs=1.5)
    hand.carry(hand.in_tray(palette, 0), hand.pixel(hand.top_of("Block")))
    hand.rest()
    assert hand.top_of("Cube") == pytest.approx((-80, 40, 31), abs=2)

    hand.carry(hand.pixel(hand.top_of("Cube")), hand.pixel((0, 40, 16)), pause=5)
    hand.rest()
    assert hand.top_of("Cube")[0] > 60
    hand.key(Key.Key_Z, CONTROL)
    assert hand.top_of("Cube") == pytest.approx((-80, 40, 31), abs=2)


def test_several_are_selected_duplicated_edited_and_deleted(open_sandbox):
    hand = open_sandbox(CUBES)
    inspector = hand.window.inspector
    hand.carry(hand.pixel((-140, 50, 0)), hand.pixel((40, -50, 0)))
    assert inspector.heading.text() == "2 pieces"
    hand.key(Key.Key_D, CONTROL)
    hand.key(Key.Key_A, CONTROL)
    assert inspector.heading.text() == "5 pieces"

    hand.click_at(hand.top_of("c"))
    hand.click_at((0, -120, 0))
    hand.click_at(hand.top_of("c"))
    light = hand.thing("c").grams
    hand.fill_in(inspector.fields["height"], "3.2 cm")
    assert inspector.facts.text().startswith(f"{hand.thing('c').grams:.3g} g")
    assert hand.thing("c").grams == pytest.approx(2 * light, rel=0.01)
    hand.fill_in(inspector.fields["height"], "2 inchs x")
    assert "height" in hand.window.alert.text()
    assert inspector.fields["height"].text() == "32 mm"

    hand.key(Key.Key_Delete)
    assert len(hand.sandbox.things) == 4


def test_the_keyboard_alone_moves_a_piece(open_sandbox):
    hand = open_sandbox(CUBES)
    for key in (Key.Key_N, Key.Key_N, Key.Key_Return, Key.Key_Up, Key.Key_Up, Key.Key_Return):
        hand.key(key)
    assert hand.top_of("b") == pytest.approx((0, 10, 16), abs=0.1)


def test_time_is_paused_stepped_and_stops_at_rest(open_sandbox):
    hand = open_sandbox(CUBES)
    for key in (Key.Key_P, Key.Key_N, Key.Key_R, Key.Key_F5, Key.Key_F6, Key.Key_F7):
        hand.key(key)
    hand.rest()
    tossed = hand.thing("a").pose
    QTest.qWait(60)
    assert hand.thing("a").pose == tossed
    hand.key(Key.Key_Period)
    assert hand.thing("a").pose.position[2] - tossed.position[2] == pytest.approx(9.4, abs=0.3)
    hand.key(Key.Key_P)
    hand.rest()
    assert hand.top_of("a")[2] == pytest.approx(16, abs=0.1)
    hand.wait(lambda: hand.view.is_refined)
    assert not [timer for timer in hand.window.findChildren(QTimer) if timer.isActive()]


def test_the_table_is_tilted_bumped_and_measured(open_sandbox):
    hand = open_sandbox([*CUBES, {"name": "marble", "shape": "sphere", "at": [0, -80]}])
    hand.key(Key.Key_M)
    hand.carry(hand.pixel(hand.top_of("a")) + QPoint(2, 1), hand.pixel(hand.top_of("c")))
    assert np.subtract(*hand.view.ruler) == pytest.approx((-200, 0, 0), abs=0.05)
    hand.key(Key.Key_B)
    hand.wait(lambda: hand.top_of("b")[1] < -1)
    hand.fill_in(hand.window.table.east, "8")
    hand.wait(lambda: hand.top_of("marble")[0] > 60)
    assert abs(hand.top_of("b")[0]) < 2


def test_a_patched_picture_is_the_picture_drawn_whole(open_sandbox):
    hand = open_sandbox(CUBES)
    hand.press(hand.top_of("a"))
    for x in (-80, -40, 0, 60):
        hand.point_at((x, 5, 16))
        hand.rest()
        QApplication.processEvents()
    picture = hand.view.picture
    shown = np.frombuffer(picture.constBits(), np.uint8).reshape(picture.height(), -1, 4)
    whole = renderer().draw(hand.view.camera, hand.view.extent)
    assert (np.abs(shown.astype(int) - whole)[..., :3] > 40).mean() < 2e-4
    hand.release((60, 5, 16))


def test_a_prototype_is_played_with_private_hands_and_follows_its_file(open_sandbox, tmp_path):
    path = shutil.copy(resources.seed("prototypes/harbour.csv"), tmp_path / "harbour.csv")
    hand = open_sandbox(path)
    hands, ships = hand.window.hands, hand.thing("Fishing boat").id
    deck = hand.top_of("Fishing boat")
    hand.point_at(deck)
    hand.key(Key.Key_2)
    hand.key(Key.Key_Slash)
    hand.type("rival")
    hand.key(Key.Key_Return)
    hand.click_button("Shuffle and close")
    assert [name for name, _, _ in hands.tray.entries] == ["Fishing boat"] * 2 + ["Pirate"]

    hand.carry(hand.in_tray(hands.tray, 2), hand.pixel((0, -150, 0)))
    assert hand.window.inspector.heading.text() == "Pirate"
    hand.key(Key.Key_P, CONTROL)
    assert (hands.tray.count(), hands.tray.isVisible()) == (0, False)
    hand.key(Key.Key_Return)
    hand.carry(hand.pixel(deck), hands.mapTo(hand.window, hands.rect().center()))
    assert [len(each) for each in hand.sandbox.hands] == [2, 1]
    assert (hands.tray.count(), len(hand.sandbox.things[ships].items)) == (1, 15)

    x, y, z = hand.top_of("Round")
    hand.click_at((x + 28, y, z))
    assert hand.thing("Round").items[0].count == 2

    (tmp_path / "new").write_text(path.read_text().replace("Draw two", "Draw three"))
    (tmp_path / "new").replace(path)
    hand.wait(lambda: "Draw three" in hand.sandbox.hands[0][0].description.front.words)
    assert hand.thing("Round").items[0].count == 2

    path.write_text("name,quantity\nCog,2.5\n")
    hand.wait(lambda: "harbour.csv:2" in hand.window.alert.text())
    assert len(hand.sandbox.things[ships].items) == 15


def test_a_model_of_doubtful_size_is_asked_about(open_sandbox, tmp_path):
    hand = open_sandbox(CUBES)
    for name, typed, height in (("pawn", None, 1.2 * 25.4), ("rook", 55, 55)):
        trimesh.creation.box((0.8, 1.2, 0.8)).export(tmp_path / f"{name}.obj")
        hand.window.documents.add(tmp_path / f"{name}.obj", (150, 2 * height))
        hand.wait(lambda: any(d.isVisible() for d in hand.window.findChildren(ModelSizeDialog)))
        dialog = hand.window.findChildren(ModelSizeDialog)[-1]
        assert dialog.choices.checkedButton().text() == "In inches\n20.3 x 20.3 x 30.5 mm"
        if typed:
            dialog.length.setValue(typed)
        count = len(hand.sandbox.things)
        QTest.keyClick(dialog, Key.Key_Return)
        hand.wait(lambda count=count: len(hand.sandbox.things) > count)
        hand.rest()
        assert hand.top_of(name)[2] == pytest.approx(height, abs=0.5)


def test_a_mesh_is_dropped_in_and_the_table_saved(open_sandbox, tmp_path):
    hand = open_sandbox(CUBES)
    trimesh.creation.cone(15, 40).export(tmp_path / "cone.stl")
    hand.drop_in(tmp_path / "cone.stl")
    assert hand.top_of("cone")[2] == pytest.approx(40, abs=0.5)
    hand.fill_in(hand.window.inspector.fields["scale"], "150%")
    hand.rest()
    assert hand.top_of("cone")[2] == pytest.approx(60, abs=0.5)

    hand.key(Key.Key_S, CONTROL)
    hand.window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit").setText(
        str(tmp_path / "mine")
    )
    hand.key(Key.Key_Return)
    hand.rest()
    assert {"a", "cone"} < read_layout(tmp_path / "mine.toml").singles.keys()
    hand.key(Key.Key_Delete)
    hand.key(Key.Key_S, CONTROL)
    hand.window.close()  # before the save is done
    assert read_layout(tmp_path / "mine.toml").singles.keys() == set("abc")
    [kept] = autosaves.kept_tables()
    assert read_layout(kept.path).singles.keys() == set("abc")
    assert recent_files() == [tmp_path / "mine.toml"]


def pieces_kept():
    """In each autosave, open or not, as a crash would leave them."""
    paths = autosaves.tables_folder().glob("*.toml")
    return sorted("".join(sorted(read_layout(path).singles)) for path in paths)


def delete(hand, name):
    hand.wait(lambda: not hand.view.is_gliding)
    hand.point_at(hand.top_of(name))
    hand.key(Key.Key_Delete)
    assert name not in (thing.items[0].name for thing in hand.sandbox.things.values())


def test_each_table_is_autosaved_under_its_own_name_as_it_changes(open_sandbox):
    open_sandbox(CUBES).window.close()
    assert pieces_kept() == []
    hand = open_sandbox(CUBES)
    delete(hand, "a")
    hand.wait(lambda: pieces_kept() == ["bc"])
    assert autosaves.kept_tables() == []
    hand.window.close()
    other = open_sandbox(CUBES)
    delete(other, "c")
    other.window.close()
    assert pieces_kept() == ["ab", "bc"]
    assert [(t.title, t.pieces) for t in autosaves.kept_tables()] == [("Table", 2)] * 2


def test_a_reopened_table_goes_on_in_its_file_whatever_is_undone(open_sandbox):
    last = autosaves.tables_folder() / "last table.toml"  # as the first release kept it
    last.parent.mkdir(parents=True)
    write_layout(layout_from({"piece": [c | {"name": c["name"].upper()} for c in CUBES]}), last)
    assert [table.title for table in autosaves.kept_tables()] == ["Last table"]
    hand = open_sandbox(CUBES)
    delete(hand, "a")
    hand.window.commands.actions["Reopen the last table"].trigger()
    hand.rest()
    delete(hand, "C")
    hand.wait(lambda: pieces_kept() == ["AB", "bc"])
    hand.key(Key.Key_Z, CONTROL)
    hand.wait(lambda: pieces_kept() == ["ABC", "bc"])
    hand.key(Key.Key_Z, CONTROL)
    delete(hand, "b")
    hand.press(hand.top_of("c"))
    hand.point_at((0, 50, 0))
    assert hand.window.player.carry
    hand.wait(lambda: pieces_kept() == ["ABC", "c"])


STOPPED = """
import signal, sys
from PySide6.QtCore import QTimer
from tabletop.app import opening
from tabletop.app.sandbox.window import SandboxWindow
from tabletop.layouts import layout_from
from tabletop.sandbox import files

def change_and_stop(window):
    window.view.act(lambda: window.player.bump(1))
    QTimer.singleShot(0, lambda: signal.raise_signal(int(sys.argv[1])))

SandboxWindow.show = change_and_stop
opening.open_sandbox(files.open_layout(layout_from({"piece": [{"name": "a", "shape": "box"}]})))
"""


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_keeps_the_very_last_change(number):
    command = [sys.executable, "-c", STOPPED, str(number.value)]
    stopped = subprocess.run(command, capture_output=True, timeout=120)
    assert (stopped.returncode, pieces_kept()) == (-number, ["a"])
    assert b"leaked" not in stopped.stderr


def test_a_table_with_cards_in_hand_opens_covered(open_sandbox, tmp_path):
    cards = [{"name": f"secret {n}", "shape": "card", "hand": n} for n in (0, 1)]
    write_layout(layout_from({"piece": cards}), tmp_path / "dealt.toml")
    hand = open_sandbox(tmp_path / "dealt.toml")
    assert hand.window.hands.tray.count() == 0
    hand.click_button("Show Player 1\u2019s hand once the others look away")
    assert hand.window.hands.tray.count() == 1
    hand.window.documents.open(tmp_path / "dealt.toml")
    hand.rest()
    assert hand.window.hands.tray.count() == 0


def test_a_game_hands_its_position_to_a_sandbox(open_window, monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(
        "PySide6.QtCore.QProcess.startDetached", lambda *call: (True, started.append(call))
    )
    driver = open_window("stapel")
    driver.key(Key.Key_B, CONTROL)
    [(_, [*_, command, path])] = started
    assert command == "sandbox"
    assert {piece.id for piece in read_layout(path).pieces} == {p.id for p in driver.view.pieces}


def test_a_die_is_set_by_number_on_a_marked_table_and_knocks_unless_muted(
    open_sandbox, monkeypatch
):
    heard = []
    monkeypatch.setattr(sounds, "sound", lambda samples, *_: heard.append(samples))
    hand = open_sandbox([{"name": "die", "shape": "d20", "size": 40}])
    hand.point_at((100, 0, 0))
    bare = hand.view.grab().toImage()
    hand.key(Key.Key_Z)
    [point] = hand.sandbox.snapping.points
    assert point.at == pytest.approx((100, 0), abs=2)
    assert hand.view.grab().toImage() != bare
    hand.point_at(hand.top_of("die"))
    hand.key(Key.Key_7)
    hand.rest()
    assert hand.thing("die").shown == "7"
    assert np.abs(heard[0]).max() > 1000
    hand.key(Key.Key_M, CONTROL)
    heard.clear()
    monkeypatch.setattr("tabletop.app.sandbox.commands._BETWEEN_DIGITS", 60)
    hand.key(Key.Key_1)
    hand.key(Key.Key_4)
    hand.rest()
    assert (hand.thing("die").shown, heard) == ("14", [])


def test_a_column_is_dealt_and_moved_by_mouse(open_sandbox):
    hand = open_sandbox([{"name": "card", "shape": "card", "count": 4, "at": [-120, 0]}])
    for y in (40, 20, 30):
        hand.carry(hand.pixel((-120, 0, 0.6)), hand.pixel((0, y, 0)))
    hand.rest()
    hand.carry(hand.pixel((0, 51, 0.6)), hand.pixel((120, 51, 0)))
    hand.rest()
    places = [hand.top_of(f"card {n}")[:2] for n in (4, 3, 2)]
    assert np.array(places) == pytest.approx(np.array([(0, 40), (120, 18), (120, -4)]), abs=3)
