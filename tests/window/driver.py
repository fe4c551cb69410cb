"""Plays in the window with mouse and key events alone. It reads the window but never calls it."""

import math
import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton, QScrollArea

from tabletop.app.play.flick import FULL_PULL
from tabletop.app.play.session import Phase
from tabletop.match.public import match_of
from tabletop.rules import Put

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier


class Driver:
    def __init__(self, window):
        self.window = window

    @property
    def table(self):
        return self.window.table

    @property
    def view(self):
        return self.table.view

    @property
    def match(self):
        return match_of(self.table.session.referee)

    def wait(self, condition, seconds=90):
        for _ in range(seconds * 100):
            if condition():
                return
            QTest.qWait(10)
            time.sleep(0.001)  # qWait holds the GIL, which the worker's messenger thread needs
        raise TimeoutError

    def wait_for_turn(self):
        """Skips animations and leaves the past, as an impatient player does."""

        def ready():
            if self.table and (self.view.is_playing or self.table.session.past):
                self.key(Key.Key_Escape)
            waiting = (Phase.HANDING_OVER, Phase.ASKING, Phase.OVER)
            return self.table and self.table.session.phase in waiting and not self.view.is_gliding

        self.wait(ready)

    def go_ahead(self):
        """Past any warning of unused actions."""
        if isinstance(QApplication.activeModalWidget(), QMessageBox):
            self.key(Key.Key_Return)

    def take_over(self):
        self.wait(self.table.hand_over.button.isEnabled)
        self.key(Key.Key_Return)

    def key(self, key, modifier=Modifier.NoModifier):
        front = QApplication.activeModalWidget() or self.window
        if not front.isActiveWindow():
            front.activateWindow()
            QTest.qWaitForWindowActive(front)
        QTest.keyClick(front.windowHandle(), key, modifier)

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def click(self, widget):
        top = widget.window()
        QApplication.processEvents()
        for area in top.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        QTest.mouseClick(
            top.windowHandle(), Button.LeftButton, pos=widget.mapTo(top, widget.rect().center())
        )

    def click_button(self, text):
        front = QApplication.activeModalWidget() or self.window
        QApplication.processEvents()
        wanted = text.lower().replace("&", "&&").split()
        buttons = (b for b in front.findChildren(QPushButton) if b.isVisible())
        names = ((b, name) for b in buttons for name in (b.text(), b.accessibleName()))
        self.click(next(b for b, name in names if name.lower().split() == wanted))

    def pixel(self, point):
        [(x, y)] = self.view.camera.project(np.array([point]), self.view.extent)
        return self.view.mapTo(self.window, QPoint(round(x), round(y)))

    def point_at(self, point):
        QTest.mouseMove(self.window.windowHandle(), self.pixel(point) + QPoint(0, 1))
        QTest.mouseMove(self.window.windowHandle(), self.pixel(point))

    def press(self, point, button=Button.LeftButton):
        self.point_at(point)
        QTest.mousePress(self.window.windowHandle(), button, pos=self.pixel(point))

    def release(self, point, button=Button.LeftButton):
        QTest.mouseRelease(self.window.windowHandle(), button, pos=self.pixel(point))

    def click_at(self, point):
        self.press(point)
        self.release(point)

    def drag(self, start, by, button, modifier=Modifier.NoModifier):
        handle = self.window.windowHandle()
        QTest.mousePress(handle, button, modifier, start)
        for share in (0.3, 0.6, 1):
            QTest.mouseMove(handle, start + by * share)
        QTest.mouseRelease(handle, button, modifier, start + by)

    def pull_for(self, start, way):
        """The pixels by which to pull back."""
        ends = np.array([start, start]) - [(0, 0, 0), (*way, 0)]
        [back] = np.diff(self.view.camera.project(ends, self.view.extent), axis=0)
        back *= math.hypot(*way) * FULL_PULL * self.view.height() / np.linalg.norm(back)
        return QPoint(*map(round, back))

    def flick(self, start, way):
        self.point_at(start)
        self.drag(self.pixel(start), self.pull_for(start, way), Button.LeftButton)

    def write(self, text):
        self.key(Key.Key_Shift)  # nothing has the focus until the window is active again
        QApplication.sendEvent(
            QApplication.focusWidget(), QKeyEvent(QEvent.KeyPress, 0, Modifier.NoModifier, text)
        )
        self.key(Key.Key_Return)

    def choose_from_menu(self, label):
        if menu := QApplication.activePopupWidget():
            action = next(a for a in menu.actions() if a.text().replace("&&", "&") == label)
            QTest.mouseClick(menu, Button.LeftButton, pos=menu.actionGeometry(action).center())

    def play(self, move, dragging=False):
        hand, length = self.view.hand, len(self.match.history)
        if shot := hand.shot_of(move):
            self.flick(shot.start, shot.flick)
            self.wait_for_turn()
            played = hand.shot_of(self.match.history[length])  # as nearly as whole pixels allow
            assert math.dist(played.start, shot.start) < 3
            assert math.dist(played.flick, shot.flick) < 0.02
            return
        place = hand.place_of(move)
        if self.table.prompt.pen.isVisible() and move.endswith('"'):
            self.write(move.partition('"')[2][:-1])
        elif move in hand.buttons:
            self.click_button(hand.label(move))
        elif place.to is None:
            self.click_at(place.spot)
            self.choose_from_menu(hand.label(move))
        elif isinstance(put := self.table.session.referee.question.parse(move), Put):
            self._put_freely(hand, place, put)
        else:
            self._put(hand, place, dragging and not hand.held)
        self.go_ahead()
        self.wait_for_turn()
        assert self.match.history[length : length + 1] == [move], self.table.alert.text()

    def turn_to_suit(self, place):
        hand = self.view.hand
        while not hand.grips:
            self.key(Key.Key_F)
        for _ in range(len(hand.grips.flips()) + 1):
            for _ in hand.grips.turns():
                if not hand.grips.suits(place):
                    self.key(Key.Key_E)
            if not hand.grips.suits(place):
                self.key(Key.Key_F)

    def steer_to(self, put):
        """With the keys, to the very millimetre and degree."""
        hand = self.view.hand
        while not (hand.putter and hand.putter.kind is type(put)):
            self.key(Key.Key_F)
        for _ in range(360):
            if not (off := (put.degrees - hand.putter.put.degrees + 180) % 360 - 180):
                break
            fine = Modifier.ShiftModifier if abs(off) < 5 else Modifier.NoModifier
            self.key(Key.Key_Q if off > 0 else Key.Key_E, fine)
        frame = hand.putter.ground.frame
        points = [frame.point((put.x + e, put.y + n, 0)) for e, n in ((0, 0), (1, 0), (0, 1))]
        here, *beside = self.view.camera.project(np.array(points), self.view.extent)
        axes = [(each - here) / np.linalg.norm(each - here) for each in beside]
        across = int(abs(axes[1][0]) > abs(axes[0][0]))
        for _ in range(500):
            east, north = put.x - hand.putter.put.x, put.y - hand.putter.put.y
            if hand.aim and not (east or north):
                break
            axis = int(not east)
            keys = (Key.Key_Left, Key.Key_Right) if axis == across else (Key.Key_Up, Key.Key_Down)
            fine = Modifier.ControlModifier if abs(east or north) < 5 else Modifier.NoModifier
            self.key(keys[int((east or north) * axes[axis][int(axis != across)] > 0)], fine)

    def _put_freely(self, hand, place, put):
        if not hand.held:
            self.click_at(next(offer.spot for offer in hand.offers() if offer.piece == place.piece))
        while not hand.putter:
            self.key(Key.Key_F)
        self.point_at(place.spot)
        self.steer_to(put)
        self.key(Key.Key_Return)

    def _put(self, hand, place, dragging):
        if not hand.held:
            handle = next(offer.spot for offer in hand.offers() if offer.piece == place.piece)
            self.press(handle) if dragging else self.click_at(handle)
        self.point_at(place.spot)
        self.turn_to_suit(place)
        for _ in hand.rivals:
            if hand.aim.move != place.move:
                self.key(Key.Key_X)
        if not dragging:
            QTest.mousePress(
                self.window.windowHandle(), Button.LeftButton, pos=self.pixel(place.spot)
            )
        self.release(place.spot)
