"""The view of loads: pieces painted by what they bear, with a legend."""

import time
from functools import lru_cache

import numpy as np
from msgspec import structs
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from tabletop.app.sandbox.overlay import Overlay
from tabletop.app.sandbox.pointing import TopSurface
from tabletop.app.theme import BACKGROUND, TEXT
from tabletop.geometry.solids import solid_of, transformed
from tabletop.model import Component, Piece
from tabletop.sandbox.loads import Loads, loads_on
from tabletop.sandbox.table import Sandbox

# Each is darker than the last, and a loose piece has a ring too, so no hue has to be told apart.
COLOURS = ("#f7f7f2", "#c2dcec", "#86b9dc", "#4a8cc4", "#255a9e", "#132a5c")
LOOSE = "#f0a02c"

_EVERY = 0.35  # seconds, while anything moves
_MOST_RINGED = 60
_RING = 5.0  # pixels


class LoadColours:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.loads: Loads | None = None
        """None unless the view is on."""
        self._read_at = 0.0

    def refresh(self) -> None:
        if not self._sandbox.live.scales:
            self.loads = None
        elif (
            not self.loads or self._sandbox.is_at_rest or time.monotonic() > self._read_at + _EVERY
        ):
            self.loads, self._read_at = loads_on(self._sandbox), time.monotonic()

    def painted(self, piece: Piece) -> Piece:
        if not self.loads or piece.id not in self.loads.bands:
            return piece
        colour = LOOSE if piece.id in self.loads.loose else COLOURS[self.loads.bands[piece.id]]
        return structs.replace(piece, component=_in_colour(piece.component, colour))

    def words_for(self, name: str) -> str:
        if not self.loads or name not in self.loads.bands:
            return ""
        if name in self.loads.loose:
            return ": loose"
        return f": bears {_grams(self.loads.grams[name])}" if self.loads.bands[name] else ""

    def paint(self, overlay: Overlay, surface: TopSurface) -> None:
        if not (loads := self.loads):
            return
        if self._sandbox.is_at_rest:
            for thing in self._sandbox.among(sorted(loads.loose)[:_MOST_RINGED]):
                if at := _seen_side(thing.piece, overlay, surface):
                    _ring(overlay, at)
        rows = [(COLOURS[n + 1], f"up to {_grams(top)}") for n, top in enumerate(loads.tops)]
        rows = [*reversed(rows), (COLOURS[0], "nothing"), (LOOSE, f"loose: {len(loads.loose)}")]
        _legend(overlay, rows)


@lru_cache(maxsize=2048)
def _in_colour(component: Component, colour: str) -> Component:
    parts = (
        structs.replace(part, material="plastic", paint=colour, top=(), bottom=())
        for part in component.parts
    )
    return structs.replace(component, parts=tuple(parts))


def _seen_side(piece: Piece, overlay: Overlay, surface: TopSurface) -> QPointF | None:
    """The middle of the side that most faces the eye, of those that nothing hides."""
    low, high = np.array(solid_of(piece.component).corners[::7])
    middle = (low + high) / 2
    sides = transformed(middle + np.vstack([np.eye(3), -np.eye(3)]) * (high - middle), piece.pose)
    out = sides - piece.pose.point(tuple(middle))
    facing = out @ overlay.camera.axes[2] / np.linalg.norm(out, axis=1)
    for side in np.argsort(-facing)[:3]:
        [(x, y)] = overlay.camera.project(sides[side : side + 1], overlay.size).tolist()
        if (
            facing[side] > 0.1
            and surface.hit(overlay.camera.ray((x, y), overlay.size))[0] == piece.id
        ):
            return QPointF(x, y)
    return None


def _ring(overlay: Overlay, at: QPointF) -> None:
    overlay.painter.setBrush(Qt.BrushStyle.NoBrush)
    overlay.painter.setPen(QPen(QColor(BACKGROUND), 2.2))
    overlay.painter.drawEllipse(at, _RING, _RING)


def _legend(overlay: Overlay, rows: list[tuple[str, str]]) -> None:
    painter, metrics = overlay.painter, overlay.painter.fontMetrics()
    line = metrics.height() + 2
    width = max(metrics.horizontalAdvance(words) for _, words in rows) + line + 26
    box = QRectF(8, 0, width, line * (len(rows) + 1) + 14)
    box.moveBottom(overlay.size[1] - 8)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(f"#e6{BACKGROUND[1:]}"))
    painter.drawRoundedRect(box, 6, 6)
    for number, (colour, words) in enumerate([("", "It bears"), *rows]):
        row = QRectF(box.left() + 9, box.top() + 6 + number * line, width, line)
        if colour:
            swatch = QRectF(row.left(), row.top() + 1, line, line - 2)
            painter.setPen(QPen(QColor("#8a8278"), 1))
            painter.setBrush(QColor(colour))
            painter.drawRect(swatch)
            if colour == LOOSE:
                _ring(overlay, swatch.center())
            row.setLeft(swatch.right() + 8)
        painter.setPen(QColor(TEXT))
        painter.drawText(row, Qt.AlignmentFlag.AlignVCenter, words)


def _grams(grams: float) -> str:
    return f"{grams:.3g} g" if grams < 999 else f"{grams / 1000:.3g} kg"
