"""Every game, by keyboard alone and then under random clicks and keys."""

from random import Random

import pytest
from driver import Button, Key, Modifier
from helpers import mostly_slow
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tabletop import load_game, make_bot
from tabletop.app.play.session import Phase
from tabletop.match import catalog
from tabletop.rules import Put
from tabletop.rules.options import describe

MOVES_BY_KEYBOARD, RANDOM_INPUTS = 4, 60
KEYS = [
    *[Key.Key_Return, Key.Key_N] * 4,
    *(Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Tab, Key.Key_Escape),
    *(
        Key.Key_Q,
        Key.Key_E,
        Key.Key_F,
        Key.Key_X,
        Key.Key_T,
        Key.Key_Space,
        Key.Key_Plus,
        Key.Key_F1,
    ),
]
SHORTCUTS = [Key.Key_Z, Key.Key_Y, Key.Key_L, Key.Key_U, Key.Key_D, Key.Key_P]
WORDS = ["", "?", "place", 'name "<b>&', "\u0663 \U0001f3b2", "edit set", "x" * 600]


def press_until(driver, key, is_there, most=400):
    for _ in range(most):
        if is_there():
            return
        driver.key(key)
    raise AssertionError(f"{key} never gets there")


def play_by_keyboard(driver, move):
    hand, length = driver.view.hand, len(driver.match.history)
    place = hand.place_of(move)
    if driver.table.prompt.pen.isVisible() and move.endswith('"'):
        driver.write(move.partition('"')[2][:-1])
    elif move in hand.buttons:
        label = hand.label(move).replace("&", "&&").split()
        press_until(driver, Key.Key_Tab, lambda: is_a_button(QApplication.focusWidget(), label))
        driver.key(Key.Key_Return)
    elif isinstance(put := driver.table.session.referee.question.parse(move), Put):
        driver.steer_to(put)
        driver.key(Key.Key_Return)
    elif place.to:
        if not hand.held:
            press_until(driver, Key.Key_N, lambda: hand.aim and hand.aim.piece.id == place.piece)
            driver.key(Key.Key_Return)
        driver.turn_to_suit(place)
        press_until(driver, Key.Key_N, lambda: hand.spot == place.spot)
        press_until(driver, Key.Key_X, lambda: hand.aim.move == move)
        driver.key(Key.Key_Return)
    else:
        press_until(driver, Key.Key_N, lambda: move in hand.choices)
        driver.key(Key.Key_Return)
        if menu := QApplication.activePopupWidget():
            for key in [Key.Key_Down] * hand.choices.index(move) + [Key.Key_Return]:
                QTest.keyClick(menu, key)
    driver.go_ahead()
    driver.wait_for_turn()
    assert driver.match.history[length : length + 1] == [move], driver.table.alert.text()


def is_a_button(widget, words):
    return isinstance(widget, QPushButton) and widget.text().split() == words


def do_anything(driver, rng):
    hand, handle = driver.view.hand, driver.window.windowHandle()
    anywhere = QPoint(
        rng.randrange(driver.window.width()), rng.randrange(40, driver.window.height())
    )
    match rng.choice(
        ["key"] * 5 + ["offer"] * 5 + ["click", "click", "drag", "shortcut", "type", "wait"]
    ):
        case "key":
            driver.key(rng.choice(KEYS))
        case "offer" if hand and hand.offers():
            driver.click_at(rng.choice(hand.offers()).spot)
        case "offer" if hand and is_clear() and not driver.table.prompt.pen.isVisible():
            driver.click_button(hand.label(rng.choice(hand.buttons)))
        case "click":
            QTest.mouseClick(
                handle, rng.choice([Button.LeftButton, Button.RightButton]), pos=anywhere
            )
        case "drag":
            by = QPoint(rng.randint(-80, 80), rng.randint(-80, 80))
            driver.drag(anywhere, by, rng.choice([Button.LeftButton, Button.MiddleButton]))
        case "shortcut":
            driver.key(rng.choice(SHORTCUTS), Modifier.ControlModifier)
        case "type" if is_clear():
            driver.key(Key.Key_L, Modifier.ControlModifier)
            driver.write(rng.choice(WORDS + driver.match.legal_moves()[:3]))
        case _:
            driver.wait_for_turn()
    if rng.random() < 0.5:
        clear(driver)


def is_clear():
    return not (QApplication.activePopupWidget() or QApplication.activeModalWidget())


def clear(driver):
    while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        QTest.keyClick(front, Key.Key_Escape)


def to_the_table(driver):
    clear(driver)
    driver.wait_for_turn()
    if driver.table.session.phase is Phase.HANDING_OVER:
        driver.take_over()
    assert driver.table.session.phase is Phase.ASKING


@pytest.mark.usefixtures("few_frames")
@pytest.mark.parametrize("game_id", mostly_slow(catalog.game_ids(), "stapel"))
def test_keys_alone_play_it_and_nothing_jams_it(open_window, game_id):
    game, adviser = load_game(game_id), make_bot("greedy", seed=1)
    players = max(2, game.min_players)
    options = {"marbles": 12} if "marbles" in describe(game.options) else {}
    bots = [None, *["random"] * (players - 1)]
    driver = open_window(game_id, players=players, bots=bots, options=options, seed=2)
    for _ in range(MOVES_BY_KEYBOARD):
        if driver.match.to_move is None:
            driver.click_button("Rematch")
        to_the_table(driver)
        play_by_keyboard(driver, adviser.choose(driver.match))

    rng = Random(game_id)
    for _ in range(RANDOM_INPUTS):
        if driver.table.session.phase is not Phase.OVER:
            do_anything(driver, rng)
        alert = driver.table.alert.text()
        assert "Error" not in alert or alert.startswith("edit overrule")
    clear(driver)
    driver.wait_for_turn()
    if driver.table.session.phase is not Phase.OVER:
        to_the_table(driver)
        driver.key(Key.Key_L, Modifier.ControlModifier)
        driver.key(Key.Key_A, Modifier.ControlModifier)
        length, move = len(driver.match.history), adviser.choose(driver.match)
        driver.write(move)
        driver.go_ahead()
        driver.wait_for_turn()
        assert driver.match.history[length : length + 1] == [move], driver.table.alert.text()
