"""The moves so far, in the players' words."""

from html import escape
from itertools import groupby

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tabletop.app import theme
from tabletop.match.positions import Position
from tabletop.match.referee import Referee
from tabletop.match.secrecy import keeps_secrets
from tabletop.match.terms import Terms
from tabletop.match.wording import move_in_words


class _BadgeOnTop(QStyledItemDelegate):
    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.decorationAlignment = Qt.AlignmentFlag.AlignTop


class MoveList(QListWidget):
    """A row for each move, with what was told after it and any note. Its tip is the notation."""

    def __init__(self, terms: Terms) -> None:
        super().__init__()
        self.setAccessibleName("Moves so far")
        self.setWordWrap(True)
        self.setItemDelegate(_BadgeOnTop(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        # The list's height is settled only later, once the notes above it have been laid out.
        self.verticalScrollBar().rangeChanged.connect(self.scrollToBottom)
        self._icons = [QIcon(theme.badge(seat, 16)) for seat in terms.game.seats]
        self._rows: list[tuple[Position, bool, str]] = []

    def follow(self, referee: Referee, viewer: int | None) -> None:
        has_secrets = keeps_secrets(referee.game)
        rows = [(p, p.by == viewer or not has_secrets, p.told_to(viewer)) for p in referee.played()]
        if rows == self._rows:
            return
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        for number, row in enumerate(rows):
            if self._rows[number : number + 1] != [row]:
                position, _, told = row
                words = move_in_words(referee, number + 1, viewer)
                self._fill(self.item(number) or QListWidgetItem(self), position, words, told)
        self._rows = rows
        self._fold_draws()
        self.scrollToBottom()

    def _fold_draws(self) -> None:
        """A run of draws that tell nothing, such as a deal, takes one row."""
        numbered = enumerate(self._rows)
        for is_deal, run in groupby(numbered, lambda row: _is_plain_draw(row[1][0])):
            rows = dict(run)
            last = max(rows)
            for number in rows:
                self.setRowHidden(number, is_deal and number != last)
            if is_deal:
                self.item(last).setText(", ".join(told for _, _, told in rows.values()))

    def _fill(self, item: QListWidgetItem, position: Position, words: str, notation: str) -> None:
        note = [f"\u201c{position.note}\u201d"] if position.note else []
        is_a_draw, palette = position.by == "chance", self.palette()
        # What is told of a draw says it better than its notation.
        item.setText(
            "\n".join([words] * (not is_a_draw or not position.news) + [*position.news, *note])
        )
        item.setToolTip(f"<p>{escape(notation)}</p>")
        item.setIcon(self._icons[position.by] if isinstance(position.by, int) else QIcon())
        is_dim = is_a_draw and not position.news
        item.setForeground(palette.placeholderText() if is_dim else palette.text())


def _is_plain_draw(position: Position) -> bool:
    return position.by == "chance" and not position.news and not position.note
