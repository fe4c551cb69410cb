"""A sheet over the table, in which to look through a deck, a discard pile, a bag or a stack."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
)
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QFrame, QGridLayout, QListView, QListWidget, QTabBar

from tabletop.app import theme
from tabletop.app.box.pictures import picture_of
from tabletop.app.play.session import Phase, Session
from tabletop.app.play.view import TableView
from tabletop.match.browsing import VisiblePiles
from tabletop.model import Component
from tabletop.rules import Contents, Supply

_CARD, _TOKEN = 226, 96  # pixels high
_WIDEST = 166
_MARGIN = 14
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Faces(QAbstractListModel):
    """Each is drawn only once it scrolls into sight."""

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Supply] = ()
        self._side, self._ratio = _CARD, 1.0

    def show(self, items: Sequence[Supply], side: int, ratio: float) -> None:
        self.beginResetModel()
        self.items, self._side, self._ratio = items, side, ratio
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        item = self.items[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            name = item.name[:1].upper() + item.name[1:]
            return name if item.count == 1 else f"{item.count} \u00d7 {name}"
        if role == Qt.ItemDataRole.DecorationRole:
            return _icon_of(item.component, self._side, self._ratio)
        return None


class PileBrowser(QFrame):
    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._piles: VisiblePiles | None = None
        self._listed: list[Contents] = []
        self.shown: Contents | None = None
        self.names = QListWidget()
        self.names.setAccessibleName("Piles")
        self.names.setFixedWidth(210)
        self.names.setWordWrap(True)
        self.names.currentRowChanged.connect(self._show_row)
        self.heading = theme.label(role="heading")
        self.note = theme.label(role="quiet", wrap=True)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.currentChanged.connect(self._show_tab)
        self.faces = _Faces()
        self._gallery = QListView(viewMode=QListView.ViewMode.IconMode, uniformItemSizes=True)
        self._gallery.setAccessibleName("What the pile holds")
        self._gallery.setModel(self.faces)
        self._gallery.setResizeMode(QListView.ResizeMode.Adjust)
        self._gallery.setMovement(QListView.Movement.Static)
        self._gallery.setSelectionMode(QListView.SelectionMode.NoSelection)
        self._gallery.setFrameShape(QFrame.Shape.NoFrame)
        self._lay_out()
        view.installEventFilter(self)
        view.looked_into.connect(self.open_at)
        self.hide()

    @property
    def piles(self) -> VisiblePiles:
        session = self._session
        self._piles = self._piles or VisiblePiles(session.on_view, session.viewer, session.known)
        return self._piles

    def caption(self, piece: str) -> str:
        """For a piece under the pointer."""
        pile = self.piles.of(piece)
        return f"{pile.name} ({pile.count}): right-click to look through" if pile else ""

    def toggle(self) -> None:
        if self.isVisible():
            self.dismiss()
        elif self._session.phase is not Phase.HANDING_OVER:
            self._open(None)

    def open_at(self, piece: str) -> None:
        if pile := self.piles.of(piece):
            self._open(pile)

    def dismiss(self) -> None:
        self.hide()
        self.shown = None
        self._view.setFocus()

    def follow(self) -> None:
        """It keeps up with the table, and is put away before anyone else has the screen."""
        if self._session.is_in_motion:
            return
        self._piles, was = None, self.shown
        if self.isHidden():
            return
        pile = next((each for each in self.piles.listed if was and each.name == was.name), None)
        if pile is None or self._session.phase is Phase.HANDING_OVER:
            self.dismiss()
        elif self.piles.listed != self._listed:
            self._open(pile)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the table, where it might play a move unseen."""
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()

    def _lay_out(self) -> None:
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        grid = QGridLayout(self)
        grid.addWidget(self.names, 0, 0, 4, 1)
        grid.addWidget(self.heading, 0, 1)
        grid.addWidget(theme.button("Close (Esc)", self.dismiss), 0, 2)
        grid.addWidget(self.note, 1, 1, 1, 2)
        grid.addWidget(self.tabs, 2, 1, 1, 2)
        grid.addWidget(self._gallery, 3, 1, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(3, 1)

    def _fit(self) -> None:
        self.setGeometry(self._view.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))

    def _open(self, pile: Contents | None) -> None:
        listed = self.piles.listed
        self._listed = [*listed, pile] if pile and pile not in listed else listed
        self.names.clear()
        self.names.addItems([f"{each.name} ({each.count})" for each in self._listed])
        self.names.setCurrentRow(self._listed.index(pile) if pile else 0)
        if not self._listed:
            self._show(None)
        self._fit()
        self.show()
        self.raise_()
        self.names.setFocus()

    def _show_row(self, row: int) -> None:
        if row >= 0:
            self._show(self._listed[row])

    def _show(self, pile: Contents | None) -> None:
        self.shown = None
        while self.tabs.count():
            self.tabs.removeTab(0)
        self.heading.setText(f"{pile.name} ({pile.count})" if pile else "No decks or bags")
        self.note.setText(_note_on(pile) if pile else "Right-click a stack to look through it.")
        for title, items in _parts_of(pile):
            self.tabs.addTab(f"{title} ({_total(items)})")
        self.shown = pile
        self._show_tab(0)

    def _show_tab(self, index: int) -> None:
        parts = _parts_of(self.shown)
        items = parts[index][1] if 0 <= index < len(parts) else ()
        side = _CARD if any("card" in item.component.name for item in items) else _TOKEN
        self._gallery.setIconSize(QSize(min(side, _WIDEST), side))
        self._gallery.setGridSize(QSize(_WIDEST + 6, side + self.fontMetrics().height() + 14))
        self.faces.show(items, side, self.devicePixelRatioF())


@lru_cache(maxsize=128)
def _icon_of(component: Component, side: int, ratio: float) -> QIcon:
    picture = picture_of(component, QSize(min(side, _WIDEST), side) * ratio)
    picture.setDevicePixelRatio(ratio)
    return QIcon(QPixmap.fromImage(picture))


def _total(items: Sequence[Supply]) -> int:
    return sum(item.count for item in items)


def _parts_of(pile: Contents | None) -> list[tuple[str, Sequence[Supply]]]:
    parts = [("In it", pile.known), ("May be in it", pile.possible)] if pile else []
    return [(title, items) for title, items in parts if items]


def _note_on(pile: Contents) -> str:
    hidden = pile.count - _total(pile.known)
    if hidden <= 0:
        return pile.note
    among = f", among the {_total(pile.possible)} that may be in it" if pile.possible else ""
    return f"{hidden} {'is' if hidden == 1 else 'are'} hidden from you{among}. {pile.note}".strip()
