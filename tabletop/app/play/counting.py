"""A table's counts, which tick while its pieces move."""

import time
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from tabletop.app import theme
from tabletop.app.play.view import TableView
from tabletop.rules.annotations import Count
from tabletop.rules.game import Game
from tabletop.rules.state import State

_INTERVAL = 0.1  # seconds
_EDGE, _PADDING, _BADGE = 8, 8, 18  # pixels


class Counter:
    def __init__(self, game: Game[State], view: TableView, known: Callable[[], State]) -> None:
        self._game, self._view, self._known = game, view, known
        self._badges = [theme.badge(seat, _BADGE) for seat in game.seats]
        self._counts: list[Count] = []
        self._counted: tuple[object, object] = (None, None)
        self._counted_at = 0.0
        view.underlays.append(self._paint)

    @property
    def counts(self) -> list[Count]:
        view, known, now = self._view, self._known(), time.monotonic()
        is_new = self._counted[0] is not view.poses or self._counted[1] is not known
        if is_new and (not view.is_playing or now > self._counted_at + _INTERVAL):
            self._counts = list(self._game.table.counts(known, view.poses))
            self._counted, self._counted_at = (view.poses, known), now
        return self._counts

    def _paint(self, painter: QPainter) -> None:
        width, height = self._view.extent
        small, large = painter.font(), QFont(painter.font())
        large.setBold(True)
        large.setPointSizeF(QFontMetricsF(small).height() * 0.8)
        boxes: list[QRectF] = []
        for count in self.counts:
            words = [(count.label, small), (str(count.number), large)]
            words += [] if count.goal is None else [(f"of {count.goal}", small)]
            words = [(f"{text} ", font) for text, font in words if text]
            widths = [QFontMetricsF(font).horizontalAdvance(text) for text, font in words]
            badge = 0 if count.seat is None else _BADGE + 4
            box = QRectF(_EDGE, _EDGE, badge + sum(widths) + 2 * _PADDING - 4, 0)
            box.setHeight(QFontMetricsF(large).height() + 6)
            if count.at is not None:
                [(x, y)] = self._view.camera.project(np.array([count.at]), (width, height))
                box.moveCenter(QPointF(x, y))
                box.moveLeft(max(_EDGE, min(box.left(), width - _EDGE - box.width())))
                box.moveTop(max(_EDGE, min(box.top(), height - _EDGE - box.height())))
            way = 1 if box.center().y() < height * 0.8 else -1
            while any(box.intersects(other) for other in boxes):
                box.translate(0, way * (box.height() + 3))
            boxes.append(box)
            backing = QColor(theme.BACKGROUND)
            backing.setAlpha(215)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(backing)
            painter.drawRoundedRect(box, 7, 7)
            if count.seat is not None:
                corner = QPointF(box.left() + _PADDING - 2, box.center().y() - _BADGE / 2)
                painter.drawPixmap(corner, self._badges[count.seat])
            painter.setPen(QColor(theme.TEXT))
            left, base = (
                box.left() + _PADDING + badge,
                box.top() + 3 + QFontMetricsF(large).ascent(),
            )
            for (text, font), taken in zip(words, widths, strict=True):
                painter.setFont(font)
                painter.drawText(QPointF(left, base), text)
                left += taken
        painter.setFont(small)
        self._view.keep_clear += boxes
