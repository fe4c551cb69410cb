"""What is drawn over the table: legal places, the ghost, its caption, and the magnifier."""

import numpy as np
from msgspec import structs
from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from tabletop.app.flick import Flicker
from tabletop.app.hand import Aim, Hand
from tabletop.app.theme import ACCENT, ALERT, BACKGROUND, TEXT
from tabletop.app.viewport import to_image
from tabletop.model.pose import Vec3
from tabletop.render.camera import Camera, Size
from tabletop.render.ghosts import Ghost
from tabletop.render.renderer import renderer

_LEGAL = (0.2, 0.9, 1.0)  # not green, which many cannot tell from the other two
_FORBIDDEN, _POINTED_AT = (1.0, 0.27, 0.2), (1.0, 0.8, 0.35)
_PLACE_DOT = "#33e6ff"
_LOUPE, _MAGNIFICATION = 300, 3


class Dots:
    """A dot on each offer, a ring if it is out of sight, and a speck where a turn would fit."""

    def __init__(self) -> None:
        self._seen_from: tuple[Hand, Camera] | None = None
        self._is_hidden: dict[Vec3, bool] = {}

    def paint(self, painter: QPainter, hand: Hand, camera: Camera, size: Size) -> None:
        if self._seen_from != (hand, camera):
            self._seen_from, self._is_hidden = (hand, camera), {}
        radius = float(np.clip(2.6 * size[1] / camera.span, 3, 6.5))
        colour = QColor(_PLACE_DOT if hand.held else ACCENT)
        for area in {offer.area for offer in hand.offers() if offer.area}:
            _paint_area(painter, area, colour, 34, camera, size)
        offered = {offer.spot for offer in hand.offers() if not offer.area}
        spots = [*hand.spots_if_turned(), *offered]
        pixels = camera.project(np.array(spots).reshape(-1, 3), size).tolist()
        for spot, (x, y) in zip(spots, pixels, strict=True):
            if spot not in self._is_hidden:
                self._is_hidden[spot] = hand.is_hidden(spot, camera.eye)
            if not self._is_hidden[spot]:
                painter.setPen(QPen(QColor(20, 24, 18, 200), 1.2 if spot in offered else 0.6))
                painter.setBrush(colour)
            elif spot in offered:
                painter.setPen(QPen(colour, 1.4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
            else:
                continue
            reach = radius * (1 if spot in offered else 0.42)
            painter.drawEllipse(QPointF(x, y), reach, reach)


def paint_aim(painter: QPainter, aim: Aim, camera: Camera, size: Size) -> QRectF:
    """Its area and its ghost. Returns the box that they cover."""
    box = QRectF()
    if aim.area:
        colour = QColor.fromRgbF(*(_FORBIDDEN if aim.objection else _LEGAL))
        box = _paint_area(painter, aim.area, colour, 90, camera, size)
    if not aim.area or aim.pose != aim.piece.pose:
        box |= _paint_ghost(painter, aim, camera, size)
    return box


def paint_flick(painter: QPainter, flicker: Flicker, camera: Camera, size: Size) -> QRectF:
    """The piece, and an arrow that grows with strength. Returns the piece's box."""
    shot = flicker.shot
    box = _paint_ghost(painter, Aim(shot.piece, shot.piece.pose, shot.move), camera, size)
    if flicker.is_aimed:
        tail, tip = camera.project(shot.arrow, size)
        along = 9 * (tip - tail) / (np.linalg.norm(tip - tail) or 1)
        aside, neck = np.array([-along[1], along[0]]), tip - 1.2 * along
        left = [tail + aside / 4, neck + aside / 4, neck + aside]
        right = [neck - aside, neck - aside / 4, tail - aside / 4]
        painter.setPen(QPen(QColor(20, 24, 18, 200), 1.2))
        painter.setBrush(QColor.fromHsvF(0.15 - 0.07 * min(shot.strength, 1), 0.7, 1))
        painter.drawPolygon(QPolygonF([QPointF(*p) for p in (*left, tip + along / 2, *right)]))
    return box


def _paint_area(
    painter: QPainter, area: tuple[Vec3, ...], colour: QColor, wash: int, camera: Camera, size: Size
) -> QRectF:
    outline = QPolygonF([QPointF(x, y) for x, y in camera.project(np.array(area), size).tolist()])
    painter.setPen(QPen(QColor(20, 24, 18, 200), 4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(outline)
    painter.setPen(QPen(colour, 2))
    painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), wash))
    painter.drawPolygon(outline)
    return outline.boundingRect()


def _paint_ghost(painter: QPainter, aim: Aim, camera: Camera, size: Size) -> QRectF:
    piece = structs.replace(aim.piece, pose=aim.pose)
    if aim.objection:
        ghost = Ghost(piece, _FORBIDDEN, wash=0.35)
    elif aim.pose == aim.piece.pose:
        ghost = Ghost(piece, _POINTED_AT, wash=0.12)
    else:
        ghost = Ghost(piece, _LEGAL if aim.move else _POINTED_AT)
    pixels, window = renderer().draw_ghost(ghost, camera, size)
    painter.drawImage(QRectF(*window), to_image(pixels, has_alpha=True))
    return QRectF(*window)


def paint_caption(painter: QPainter, text: str, is_bad: bool, ghost: QRectF, size: Size) -> None:
    flags = Qt.AlignmentFlag.AlignHCenter.value | Qt.TextFlag.TextWordWrap.value
    words = QRectF(painter.fontMetrics().boundingRect(QRect(0, 0, size[0] - 60, 400), flags, text))
    box = words.marginsAdded(QMarginsF(10, 5, 10, 5))
    box.moveTo((size[0] - box.width()) / 2, size[1] - box.height() - 12)
    if box.intersects(ghost):
        box.moveTop(48)
    backing = QColor(ALERT if is_bad else BACKGROUND)
    backing.setAlpha(225)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(backing)
    painter.drawRoundedRect(box, 7, 7)
    painter.setPen(QColor(TEXT))
    painter.drawText(box.marginsRemoved(QMarginsF(9, 5, 9, 0)), flags, text)


def paint_loupe(painter: QPainter, at: QPointF, camera: Camera, size: Size) -> None:
    larger = (size[0] * _MAGNIFICATION, size[1] * _MAGNIFICATION)
    left, top = (round(middle * _MAGNIFICATION - _LOUPE / 2) for middle in (at.x(), at.y()))
    pixels = renderer().draw(camera, larger, tile=(left, top, _LOUPE, _LOUPE))
    rim = QPainterPath()
    rim.addEllipse(at, _LOUPE / 2, _LOUPE / 2)
    painter.setClipPath(rim)
    painter.drawImage(rim.boundingRect(), to_image(pixels))
    painter.setClipping(False)
    painter.strokePath(rim, QPen(QColor(TEXT), 3))
