"""What is drawn over a free table: outlines, the ruler, and the physics made visible."""

import math
import time
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from tabletop.app.sandbox.wires import outline_of, wires_of
from tabletop.app.theme import ACCENT, BACKGROUND, TEXT
from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import as_it_collides, solid_of, transformed
from tabletop.model import Piece, Vec3
from tabletop.physics.live import LiveTable
from tabletop.physics.live_contacts import ContactPoint
from tabletop.render.camera import Camera, Size

CENTRE, CONTACT, COLLIDER, LANDING = "#ffe14d", "#ff5a4a", "#5ce1f0", "#5cf08f"

_MOST_OUTLINED = 80  # pieces, beyond which each gets a dot
_AXIS = 36  # pixels each way
_CONTACTS_A_FRAME = 0.01  # seconds


@dataclass(frozen=True)
class Overlay:
    painter: QPainter
    camera: Camera
    size: Size

    def outline(self, pieces: Sequence[Piece], colour: str, is_dashed: bool = False) -> None:
        if len(pieces) > _MOST_OUTLINED:
            self.dots([piece.pose.position for piece in pieces], colour, 4)
            return
        style = Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
        self.painter.setPen(QPen(QColor(colour), 1.6 if is_dashed else 2, style))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        for piece in pieces:
            for loop in outline_of(piece, self.camera, self.size):
                self.painter.drawPolygon([QPointF(x, y) for x, y in loop.tolist()])

    def dots(self, points: Sequence[Vec3], colour: str, radius: float) -> None:
        self.painter.setPen(QPen(QColor(BACKGROUND), 1))
        self.painter.setBrush(QColor(colour))
        for at in self.pixels(points):
            self.painter.drawEllipse(at, radius, radius)

    def lines(self, ends: Sequence[Vec3] | np.ndarray, colour: str, width: float = 1) -> None:
        pixels = self.camera.project(np.reshape(ends, (-1, 3)), self.size).reshape(-1, 4)
        self.painter.setPen(QPen(QColor(colour), width))
        self.painter.drawLines([QLineF(*line) for line in np.clip(pixels, -1e5, 1e5).tolist()])

    def arrow(self, start: Vec3, way: Vec3, pixels: float, colour: str) -> None:
        """So long if it lies across the view."""
        x, y, z = np.add(start, np.multiply(way, pixels * self.camera.span / self.size[1])).tolist()
        shaft = QLineF(*self.pixels([(x, y, z), start]))
        barbs = [
            QLineF.fromPolar(min(12, shaft.length()), shaft.angle() + turn) for turn in (-26, 26)
        ]
        for ink, width in ((BACKGROUND, 5.5), (colour, 3)):
            self.painter.setPen(QPen(QColor(ink), width, c=Qt.PenCapStyle.RoundCap))
            self.painter.drawLines([shaft, *(barb.translated(shaft.p1()) for barb in barbs)])

    def axis(self, at: Vec3, way: Vec3, colour: str) -> None:
        reach = np.multiply(way, _AXIS * self.camera.span / self.size[1])
        for ink, width in ((BACKGROUND, 4), (colour, 2)):
            self.lines(np.array([at - reach, at + reach]), ink, width)

    def zone(self, outline: Sequence[Vec3], words: str, colour: str) -> None:
        corners = self.pixels(outline)
        self.painter.setPen(QPen(QColor(colour), 1.8, Qt.PenStyle.DashLine))
        self.painter.setBrush(QColor(f"#1c{colour[1:]}"))
        self.painter.drawPolygon(corners)
        box = QPolygonF(corners).boundingRect()
        self.tag(words, QPointF(box.center().x(), box.top() - 13), colour)

    def pixels(self, points: Sequence[Vec3]) -> list[QPointF]:
        pixels = self.camera.project(np.reshape(points, (-1, 3)), self.size)
        return [QPointF(x, y) for x, y in pixels.tolist()]

    def tag(self, text: str, at: QPointF, colour: str = TEXT) -> None:
        """Centred on a point, but kept in the view."""
        words = self.painter.fontMetrics().size(0, text := text[:200])
        box = QRectF(0, 0, words.width(), words.height()).marginsAdded(QMarginsF(8, 3, 8, 3))
        box.moveCenter(at)
        box.moveLeft(max(4, min(self.size[0] - box.width() - 4, box.left())))
        box.moveTop(max(4, min(self.size[1] - box.height() - 4, box.top())))
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(f"#dd{BACKGROUND[1:]}"))
        self.painter.drawRoundedRect(box, 6, 6)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def colliders(self, pieces: Iterable[Piece]) -> None:
        wires = [transformed(np.vstack(wires_of(as_it_collides(p))), p.pose) for p in pieces]
        if wires:
            self.lines(np.vstack(wires), COLLIDER)

    def centres(self, pieces: Sequence[Piece], gravity: Vec3, together: Sequence[Piece]) -> None:
        """Each with its plumb line, and larger, the one that some of them share."""
        centres = [centre_of([piece]) for piece in pieces]
        self._plumb(centres, gravity, 3.5)
        if len(together) > 1:
            self._plumb([centre_of(together)], gravity, 7)

    def ruler(self, start: Vec3, end: Vec3) -> None:
        self.lines([start, end], BACKGROUND, 4)
        self.lines([start, end], ACCENT, 2)
        self.dots([start, end], ACCENT, 4)
        a, b = self.pixels([start, end])
        self.tag(reading(start, end), (a + b) / 2 - QPointF(0, 24))

    def _plumb(self, centres: list[Vec3], gravity: Vec3, radius: float) -> None:
        east, north = gravity[0] / -gravity[2], gravity[1] / -gravity[2]
        ends = [p for x, y, z in centres for p in ((x, y, z), (x + east * z, y + north * z, 0))]
        self.lines(ends, CENTRE, radius / 3)
        self.dots(centres, CENTRE, radius)


def centre_of(pieces: Sequence[Piece]) -> Vec3:
    masses = [solid_of(piece.component).mass for piece in pieces]
    points = [p.pose.point(mass.frame.position) for p, mass in zip(pieces, masses, strict=True)]
    x, y, z = np.average(points, axis=0, weights=[mass.grams for mass in masses]).tolist()
    return (x, y, z)


def reading(start: Vec3, end: Vec3) -> str:
    length, rise = math.dist(start, end), abs(end[2] - start[2])
    text = f"{length:.1f} mm ({length / 25.4:.2f} in)"
    across = math.dist(start[:2], end[:2])
    return f"{text}: {across:.1f} along, {rise:.1f} up" if min(rise, across) > 0.05 else text


class Contacts:
    """Found a few at a time, and kept until something near them moves."""

    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._found: dict[str, list[ContactPoint]] = {}
        self._awake: set[str] = set()

    def forget_near(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces if self._found else ():
            for name in (piece.id, *self._live.within(*bounds(piece.component, piece.pose))):
                self._found.pop(name, None)

    def paint(self, overlay: Overlay, only: Container[str]) -> bool:
        """Of these pieces, or with none, of all. False if some are still to be found."""
        deadline, awake = time.monotonic() + _CONTACTS_A_FRAME, self._live.awake
        for name in self._awake - awake:
            self._found.pop(name, None)
        self._awake = awake
        loose = [name for name, piece in self._live.pieces.items() if piece.mobility == "loose"]
        loose = [name for name in loose if name in only] or loose
        for name in loose:
            if name not in self._found and time.monotonic() < deadline:
                self._found[name] = self._live.touches(name)
        touches = [touch for name in loose for touch in self._found.get(name, ())]
        points = np.reshape([touch.point for touch in touches], (-1, 3))
        pushes = np.reshape([touch.normal for touch in touches], (-1, 3)) * overlay.camera.span / 70
        overlay.lines(np.hstack([points, points + pushes]), CONTACT, 1.5)
        overlay.dots([touch.point for touch in touches], CONTACT, 3)
        return all(name in self._found for name in loose)
