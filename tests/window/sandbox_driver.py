"""Works the sandbox's window with mouse and key events."""

from driver import Button, Driver, Key, Modifier
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tabletop.app.sandbox.window import SandboxWindow
from tabletop.layouts import layout_from
from tabletop.sandbox import files
from tabletop.sandbox.table import middle_of

CONTROL = Modifier.ControlModifier


class Hand(Driver):
    @property
    def view(self):
        return self.window.view

    @property
    def sandbox(self):
        return self.window.player.sandbox

    def thing(self, name):
        return next(t for t in self.sandbox.things.values() if t.items[-1].name == name)

    def top_of(self, name):
        return (*middle_of([self.thing(name)])[:2], self.thing(name).extent[1][2])

    def rest(self):
        self.wait(lambda: self.view.is_still and not self.view.worker.jobs)

    def carry(self, start, end, pause=200, modifier=Modifier.NoModifier):
        """Between pixels, with so many milliseconds before letting go."""
        handle = self.window.windowHandle()
        QTest.mouseMove(handle, start)
        QTest.mousePress(handle, Button.LeftButton, modifier, start)
        for share in (0.2, 0.6, 1):
            QTest.mouseMove(handle, start + (end - start) * share, 20)
        QTest.mouseRelease(handle, Button.LeftButton, modifier, end, pause)

    def in_tray(self, tray, row):
        QApplication.processEvents()
        return tray.viewport().mapTo(self.window, tray.visualItemRect(tray.item(row)).center())

    def drop_in(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how = (Qt.DropAction.CopyAction, data, Button.LeftButton, Modifier.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(400, 300), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(400, 300), *how))
        self.rest()

    def fill_in(self, field, text):
        self.click(field)
        self.key(Key.Key_A, CONTROL)
        self.type(text)
        self.key(Key.Key_Return)


def sandbox_opener(qtbot):
    def open_(source=()):
        is_file = not isinstance(source, list | tuple)
        opened = (
            files.open_file(source)
            if is_file
            else files.open_layout(layout_from({"piece": list(source)}))
        )
        window = SandboxWindow(opened, seed=1)
        qtbot.addWidget(window)
        window.resize(1100, 720)
        window.show()
        QTest.qWaitForWindowExposed(window)
        hand = Hand(window)
        hand.rest()
        return hand

    return open_
