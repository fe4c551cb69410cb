"""The sandbox's window: the palette, the table with the hands below it, and the panels."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMainWindow,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.sandbox.commands import Commands
from tabletop.app.sandbox.documents import Documents
from tabletop.app.sandbox.hands import Hands
from tabletop.app.sandbox.inspector import Inspector
from tabletop.app.sandbox.launching import HANDED_OVER
from tabletop.app.sandbox.table_panel import TablePanel
from tabletop.app.sandbox.trays import Tray
from tabletop.app.sandbox.view import SandboxView
from tabletop.model import Component
from tabletop.sandbox.files import Opened
from tabletop.sandbox.game_cards import DEALT_AFRESH
from tabletop.sandbox.palette import made_of, palette
from tabletop.sandbox.player import Player
from tabletop.sandbox.table import Sandbox

_READING_TIME = 60  # ms a character


class SandboxWindow(QMainWindow):
    def __init__(self, opened: Opened, seed: int | None = None) -> None:
        super().__init__()
        theme.apply_theme()
        self.player = Player(Sandbox(opened.tableau, seed))
        self.view = view = SandboxView(self.player)
        self.documents = Documents(view, opened)
        self.hands, self.table = Hands(view), TablePanel(view)
        self.commands = Commands(self, view, self.documents, self.table, self.hands)
        self.inspector = Inspector(view, self.commands.use)
        self.shapes = Tray("Pieces to add", (50, 44), (76, 66))
        self.shapes.offer([(name, thing.component, False) for name, thing in palette().items()])
        self.hint = theme.label(role="quiet")
        self.alert = theme.label(role="alert", wrap=True)
        self.notice = theme.label(role="notice", wrap=True)
        self._fading = QTimer(self, singleShot=True)
        self._lay_out()

        self.shapes.pulled.connect(self._pull)
        for tray in (self.shapes, self.hands.tray):
            tray.dragged.connect(view.drag_over)
            tray.dropped.connect(view.drop_at)
        self.hands.tray.pointed.connect(self._read)
        self._fading.timeout.connect(self._hide_messages)
        self.documents.changed.connect(self._follow_file)
        self.documents.replaced.connect(self.hands.cover_if_dealt)
        view.told.connect(partial(self._say, is_alert=False))
        view.refused.connect(partial(self._say, is_alert=True))
        view.changed.connect(lambda: self.hint.setText(view.hint()))
        self.setAcceptDrops(True)
        self.resize(QSize(1400, 880).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        self._follow_file()
        self.hands.cover_if_dealt()
        view.act(lambda: opened.remarks or _about_a_game(opened))
        view.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        view, pixel = self.view, self.view.mapFrom(self, event.position())
        x, y, _ = view.surface.hit(view.camera.ray((pixel.x(), pixel.y()), view.extent))[1]
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.documents.add(Path(url.toLocalFile()), (x, y))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.documents.close()
        self.view.halt()

    def _lay_out(self) -> None:
        over_table = QVBoxLayout(self.view)
        over_table.setContentsMargins(0, 0, 0, 0)
        for message in (self.alert, self.notice):
            over_table.addWidget(message)
            message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            message.hide()
        over_table.addStretch()
        self.shapes.setFixedWidth(172)
        self.hint.setContentsMargins(10, 4, 10, 5)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setWidget(self.inspector)
        scrolled.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scrolled.setFixedWidth(268)
        self.table.setFixedWidth(268)
        middle, right = QVBoxLayout(), QVBoxLayout()
        middle.addWidget(self.view, 1)
        middle.addWidget(self.hands)
        middle.addWidget(self.hint)
        right.addWidget(scrolled, 1)
        right.addWidget(self.table)
        self.setCentralWidget(page := QWidget())
        row = QHBoxLayout(page)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.shapes)
        row.addLayout(middle, 1)
        row.addLayout(right)
        self.addToolBar(self.commands.toolbar)
        self.addToolBarBreak()
        self.addToolBar(self.commands.hand_bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def _pull(self, row: int) -> None:
        thing = made_of(list(palette().values())[row], self.documents.opened.materials)
        self.view.fetch(partial(self.player.lift_copy, thing))

    def _read(self, card: Component | None) -> None:
        self.view.reading = card
        self.view.update()

    def _follow_file(self) -> None:
        opened = self.documents.opened
        self.inspector.own_materials = opened.materials
        self.setWindowTitle(" \u2013 ".join(filter(None, (opened.title, "Tabletop sandbox"))))

    def _say(self, text: str, is_alert: bool) -> None:
        self._hide_messages()
        message = self.alert if is_alert else self.notice
        message.setText(text)
        message.show()
        self._fading.start((6000 if is_alert else 3000) + _READING_TIME * len(text))

    def _hide_messages(self) -> None:
        self.alert.hide()
        self.notice.hide()


def _about_a_game(opened: Opened) -> str:
    """The file in which a game hands its position over has no place for this notice."""
    is_a_game = opened.path is not None and opened.path.match(HANDED_OVER)
    return DEALT_AFRESH if is_a_game and any(t.is_deck for t in opened.tableau.things) else ""
