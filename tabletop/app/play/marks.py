"""What is drawn over a game's table: legal places, the ghost, and a flick's arrow."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from msgspec import structs
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF

from tabletop.app.play.aims import Aim
from tabletop.app.play.flick import Flicker
from tabletop.app.play.hand import Hand
from tabletop.app.play.occlusion import Occlusion
from tabletop.app.play.places import MovePlace
from tabletop.app.play.small_print import is_printed
from tabletop.app.theme import ACCENT
from tabletop.app.viewport import to_image
from tabletop.geometry.solids import solid_of
from tabletop.model.pieces import Piece
from tabletop.model.pose import Vec3
from tabletop.render.camera import Camera, Size
from tabletop.render.ghosts import Ghost
from tabletop.render.renderer import renderer

_LEGAL = (0.2, 0.9, 1.0)  # not green, which many cannot tell from the other two
_FORBIDDEN, _POINTED_AT = (1.0, 0.27, 0.2), (1.0, 0.8, 0.35)
PLACE_DOT = "#33e6ff"
_FAINT = 0.18  # what is left of an area behind a piece, so that one wholly hidden can be found
_IN_PLAIN_SIGHT = 6.0  # mm by which a piece may stand above a dot, and not make a ring of it
_TO_THE_EDGE = 0.74
_GHOST_OPACITY, _STRIPE = 0.85, 7  # and the pixels from one of its stripes to the next


class Dots:
    """A dot on each offer, a ring if it is out of sight, and a speck where a turn would fit."""

    def __init__(self) -> None:
        self.boxes: list[QRectF] = []
        """What the offers' marks cover."""
        self.has_rings = False
        self.changed: Callable[[], None] = lambda: None
        """Called when rings come or go."""
        self._drawn_for: tuple[Occlusion, Hand, list[MovePlace]] | None = None
        self._image = QImage()

    def paint(
        self, painter: QPainter, hand: Hand, pieces: list[Piece], occlusion: Occlusion
    ) -> None:
        offers = hand.offers()
        if self._drawn_for != (occlusion, hand, offers):
            self._drawn_for, had_rings = (occlusion, hand, offers), self.has_rings
            self._draw(hand, pieces, occlusion, painter.device().devicePixelRatioF())
            if had_rings != self.has_rings:
                self.changed()
        painter.drawImage(0, 0, self._image)

    def _draw(self, hand: Hand, pieces: list[Piece], occlusion: Occlusion, ratio: float) -> None:
        self.boxes, self.has_rings = [], False
        colour = QColor(PLACE_DOT if hand.held else ACCENT)
        areas = {offer.area for offer in hand.offers() if offer.area}

        def paint_areas(height: float, painter: QPainter) -> None:
            for area in (area for area in areas if round(area[0][2]) == height):
                box = _paint_area(painter, area, colour, 34, occlusion.camera, occlusion.size)
                self.boxes.append(box)

        heights = {float(round(area[0][2])) for area in areas}
        self._image = occlusion.layer({z: partial(paint_areas, z) for z in heights}, ratio, _FAINT)
        with QPainter(self._image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_dots(painter, hand, pieces, colour, occlusion)

    def _paint_dots(
        self,
        painter: QPainter,
        hand: Hand,
        pieces: list[Piece],
        colour: QColor,
        occlusion: Occlusion,
    ) -> None:
        camera, size = occlusion.camera, occlusion.size
        radius = float(np.clip(2.6 * size[1] / camera.span, 3, 6.5))
        offered = dict.fromkeys(dot_spots(hand, pieces, camera), True)
        spots = dict.fromkeys(hand.spots_if_turned(), False) | offered
        pixels = camera.project(np.array(list(spots)).reshape(-1, 3), size).tolist()
        for (spot, is_offered), (x, y) in zip(spots.items(), pixels, strict=True):
            if not occlusion.hides(spot, _IN_PLAIN_SIGHT):
                painter.setPen(QPen(QColor(20, 24, 18, 200), 1.2 if is_offered else 0.6))
                painter.setBrush(colour)
            elif is_offered:
                self.has_rings = True
                painter.setPen(QPen(colour, 1.4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
            else:
                continue
            reach = radius * (1 if is_offered else 0.42)
            painter.drawEllipse(QPointF(x, y), reach, reach)
            if is_offered:
                self.boxes.append(QRectF(x - reach, y - reach, 2 * reach, 2 * reach))


def dot_spots(hand: Hand, pieces: list[Piece], camera: Camera) -> set[Vec3]:
    """Where the offers' dots go. One in the middle of a printed piece moves to its edge."""
    by_id, offers = {piece.id: piece for piece in pieces}, hand.offers()
    spots = set()
    for name, spot in {(offer.piece, offer.spot) for offer in offers if not offer.area}:
        piece = None if hand.held else by_id.get(name)
        spots.add(_clear_of_print(hand, piece, spot, camera) if piece else spot)
    return spots


def _clear_of_print(hand: Hand, piece: Piece, spot: Vec3, camera: Camera) -> Vec3:
    corners = solid_of(piece.component).corners
    if math.dist(spot[:2], piece.pose.position[:2]) > 1 or not is_printed(piece.component):
        return spot
    right = camera.axes[0]
    across, up, _ = piece.pose.inverse().direction(tuple(right))
    reach = math.hypot(across * corners[-1][0], up * corners[-1][1])
    moved = spot + right * _TO_THE_EDGE * reach
    way = moved - camera.eye
    is_on_it = hand.under((camera.eye, way / np.linalg.norm(way))) == piece.id
    return tuple(moved.tolist()) if is_on_it else spot


def paint_aim(painter: QPainter, aim: Aim, occlusion: Occlusion) -> QRectF:
    """Its area and its ghost. Returns the box that they cover."""
    box, camera, size = QRectF(), occlusion.camera, occlusion.size
    if aim.area:
        colour = QColor.fromRgbF(*(_FORBIDDEN if aim.objection else _LEGAL))
        box = _outline(aim.area, camera, size).boundingRect()
        paint = partial(
            _paint_area, area=aim.area, colour=colour, wash=90, camera=camera, size=size
        )
        ratio = painter.device().devicePixelRatioF()
        painter.drawImage(0, 0, occlusion.layer({aim.area[0][2]: paint}, ratio, 2 * _FAINT))
    if not aim.area or aim.pose != aim.piece.pose:
        box |= _paint_ghost(painter, aim, camera, size)
    return box


def paint_ground(painter: QPainter, outline: tuple[Vec3, ...], camera: Camera, size: Size) -> None:
    """The area in which the held piece may be put down freely."""
    _paint_area(painter, outline, QColor(PLACE_DOT), 14, camera, size)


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


def paint_stripes(painter: QPainter, box: QRectF, colour: QColor) -> None:
    """What tells a ghost from a piece."""
    painter.fillRect(box, QBrush(_stripe(colour.rgba())))


@cache
def _stripe(rgba: int) -> QImage:
    """As a tile, which is many times quicker than lines."""
    tile = QImage(_STRIPE, _STRIPE, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(0)
    for x in range(_STRIPE):
        for y in (-x, 1 - x):
            tile.setPixelColor(x, y % _STRIPE, QColor.fromRgba(rgba))
    return tile


def _outline(area: tuple[Vec3, ...], camera: Camera, size: Size) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in camera.project(np.array(area), size).tolist()])


def _paint_area(
    painter: QPainter, area: tuple[Vec3, ...], colour: QColor, wash: int, camera: Camera, size: Size
) -> QRectF:
    outline = _outline(area, camera, size)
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
    box, image = QRectF(*window), to_image(pixels, has_alpha=True)
    if aim.pose != aim.piece.pose:
        with QPainter(image) as over:
            over.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            over.scale(image.width() / box.width(), image.height() / box.height())
            paint_stripes(over, QRectF(QPointF(), box.size()), QColor.fromRgbF(*ghost.colour, 0.55))
        painter.setOpacity(_GHOST_OPACITY)
    painter.drawImage(box, image)
    painter.setOpacity(1)
    return box
