"""The results under the replay: the answer, the tables, and the trials to choose from."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QTableView, QTabWidget, QVBoxLayout, QWidget

from tabletop.app import theme
from tabletop.lab import Results, tables
from tabletop.lab.figures import Trial

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_ROWS_MEASURED = 40
_DOUBTS_TOLD = 2
_LONG = 200  # letters of an answer, which in large type would leave no room for the tables


class _Rows(QAbstractTableModel):
    """Each is worded only when it is seen, since there may be a million."""

    def __init__(self, heading: Sequence[str], count: int, row: Callable[[int], Sequence[str]]):
        super().__init__()
        self.heading, self.count, self.row = heading, count, row

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.heading)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self.row(index.row())[index.column()] if is_text else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_text = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.heading[section] if is_text else None


def _table(rows: _Rows) -> QTableView:
    table = QTableView(showGrid=False, wordWrap=False)
    rows.setParent(table)
    table.setModel(rows)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.verticalHeader().hide()
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setResizeContentsPrecision(_ROWS_MEASURED)
    table.resizeColumnsToContents()
    for column in range(rows.columnCount()):
        table.setColumnWidth(column, table.columnWidth(column) + 16)
    header.setStretchLastSection(True)
    return table


class _Map(QWidget):
    """As large as there is room for."""

    def __init__(self, title: str, png: bytes) -> None:
        super().__init__(accessibleName=title, toolTip=escape(title))
        self._image = QImage.fromData(png)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRect(QPoint((self.width() - size.width()) // 2, 0), size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self._image)


class FindingsPanel(QWidget):
    chosen = Signal(str)
    """The name of a trial."""

    def __init__(self) -> None:
        super().__init__()
        self.answer = theme.label(role="heading", wrap=True)
        self.check = theme.label(role="quiet", wrap=True)
        self.tabs, self.maps = QTabWidget(), QTabWidget()
        """The maps are for the window to place, beside the replay."""
        column = QVBoxLayout(self)
        column.addWidget(self.answer)
        column.addWidget(self.check)
        column.addWidget(self.tabs, 1)

    def show_results(self, results: Results) -> None:
        self.answer.setText(results.answer)
        self.answer.setProperty("role", "heading" if len(results.answer) < _LONG else "")
        self.answer.style().polish(self.answer)
        self.check.setText(" ".join([*results.doubts[:_DOUBTS_TOLD], results.check]))
        self.maps.hide()
        for tabs in (self.tabs, self.maps):
            while page := tabs.widget(0):
                tabs.removeTab(0)
                page.deleteLater()
        shares = tables.share_tables(results)
        titles = (
            [each[0][1].about for each in tables.sharings(results)] if shares[1:] else ["Shares"]
        )
        for title, found in (
            ("Figures", tables.figure_rows(results)),
            *zip(titles, shares, strict=False),
        ):
            model = _Rows(found[0], len(found) - 1, found[1:].__getitem__)
            self.tabs.addTab(_table(model), title.replace("&", "&&"))
        trials = [(n, o.label, trial) for o in results.outcomes for n, trial in o.named_trials()]
        self._list("Trials", trials, ", ".join(results.headings))
        if 0 < len(faults := [each for each in trials if each[2].fault]) < len(trials):
            self._list("Failures", faults, ", ".join(results.headings))
        if results.materials_toml:
            self.tabs.addTab(QPlainTextEdit(results.materials_toml, readOnly=True), "Material")

    def show_maps(self, maps: list[tuple[str, bytes]]) -> None:
        for title, png in maps:
            self.maps.addTab(_Map(title, png), title.replace("&", "&&"))
        self.maps.setVisible(bool(maps))

    def _list(self, title: str, trials: list[tuple[str, str, Trial]], swept: str) -> None:
        keys = list(dict.fromkeys(key for *_, t in trials[:_ROWS_MEASURED] for key in t.values))

        def row(number: int) -> list[str]:
            name, label, trial = trials[number]
            values = (trial.values.get(key) for key in keys)
            cells = ("" if v is None else v if isinstance(v, str) else f"{v:.4g}" for v in values)
            return [name, label, *cells, trial.fault] if swept else [name, *cells, trial.fault]

        names = (key.replace("_", " ").capitalize() for key in keys)
        first = ["Trial", swept] if swept else ["Trial"]
        table = _table(_Rows([*first, *names, "Fault"], len(trials), row))
        table.selectionModel().currentRowChanged.connect(
            lambda index: self.chosen.emit(trials[index.row()][0])
        )
        self.tabs.addTab(table, f"{title} ({len(trials):,})")
