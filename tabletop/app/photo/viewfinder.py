"""The table in a frame of the picture's shape."""

from dataclasses import replace

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from tabletop.app.orbit_view import Button, OrbitView
from tabletop.app.sounds import Speaker
from tabletop.app.theme import ACCENT, BACKGROUND
from tabletop.figures.drawing import Handle, paint
from tabletop.figures.extents import extent_of
from tabletop.figures.plans import Plan
from tabletop.geometry.meshes import Floats
from tabletop.geometry.picking import Picker
from tabletop.model import Vec3
from tabletop.render.camera import Camera

_CHEQUER = 12  # pixels
_MARGIN = 0.05
_LARGE = 0.4  # of the frame


class Viewfinder(OrbitView):
    picked = Signal(object, object, bool)
    """The piece or None, the point, and whether the piece is large."""
    dragged = Signal(int, object)
    """A mark's index, and its new offset."""
    chosen = Signal(int)
    moved = Signal()

    def __init__(self) -> None:
        super().__init__(Speaker())
        self.marked: list[str] = []
        """The ids of the pieces to fit."""
        self.pinned: Vec3 | None = None
        self.preview: QImage | None = None
        self.plan: Plan | None = None
        self._drawn_marks = QImage()
        self._held: tuple[Handle, Floats] | None = None
        self.setMinimumSize(16, 16)
        self.setAccessibleName("The picture's frame")

    def show_marks(self, plan: Plan | None, drawn: QImage) -> None:
        self.plan, self._drawn_marks = plan, drawn
        self.update()

    @property
    def handles(self) -> list[Handle]:
        return [layer.handle for layer in self.plan.layers if layer.handle] if self.plan else []

    def take_hold(self) -> bool:
        at = self._in_plan()
        under = (h for h in self.handles if (2 * np.abs(at - h.centre) <= h.size).all())
        self._held = next(((handle, handle.centre - at) for handle in under), None)
        return self._held is not None

    def follow_pointer(self) -> None:
        if self._held and self.plan and self._grabbed and self._is_dragging:
            handle, grip = self._held
            right, down = (self._in_plan() + grip - handle.origin) / self.plan.point
            self.dragged.emit(handle.mark, (float(right), float(-down)))

    def let_go(self) -> None:
        if self._held:
            self.chosen.emit(self._held[0].mark)

    let_go_in_place = let_go

    def _in_plan(self) -> Floats:
        at = self.pointer or QPointF()
        return np.multiply((at.x(), at.y()), (self.plan.size[0] if self.plan else 1) / self.width())

    def look_through(self, camera: Camera) -> None:
        if camera != self.camera:
            super().look_through(camera)
            self.plan = None
            self.moved.emit()

    def fit(self, facing: Camera) -> None:
        """Round the marked pieces, or with none, round them all."""
        chosen = [piece for piece in self.pieces if piece.id in self.marked]
        clear = np.full((2, 2), _MARGIN * min(self.extent) * (4 if chosen else 1))
        self.look_through(facing.fitted(extent_of(chosen or self.pieces), self.extent, clear))

    def flatten(self, is_flat: bool) -> None:
        self.look_through(replace(self.camera, is_flat=is_flat))

    def show_preview(self, preview: QImage | None) -> None:
        self.preview = preview
        self.update()

    def click(self, button: Button) -> None:
        if button == Button.LeftButton and (ray := self.ray()):
            name, distance = Picker(self.pieces).pick(*ray)
            piece = next((each for each in self.pieces if each.id == name), None)
            if piece or ray[1][2] < 0:
                seen = self.camera.project(extent_of([piece]), self.extent) if piece else [(0, 0)]
                is_large = bool((np.ptp(seen, axis=0) / self.extent).max() > _LARGE)
                self.picked.emit(piece, tuple((ray[0] + distance * ray[1]).tolist()), is_large)

    def paint_overlay(self, painter: QPainter) -> None:
        if self.preview is not None:
            self._paint_chequer(painter)
        if self.preview is not None or self.plan:
            image = self._drawn_marks if self.preview is None else self.preview
            tall = image.height() * self.width() / max(1, image.width())  # with the key, if any
            painter.drawImage(QRectF(0, 0, self.width(), tall), image)
        if self.pinned:
            painter.setPen(QPen(QColor(BACKGROUND), 1.5))
            painter.setBrush(QColor(ACCENT))
            x, y = self.camera.project(np.array([self.pinned]), self.extent)[0].tolist()
            painter.drawEllipse(QPointF(x, y), 6, 6)

    def _paint_chequer(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), Qt.GlobalColor.white)
        for row, y in enumerate(range(0, self.height(), _CHEQUER)):
            for x in range(row % 2 * _CHEQUER, self.width(), 2 * _CHEQUER):
                painter.fillRect(x, y, _CHEQUER, _CHEQUER, QColor("#e2e2e2"))


class Mount(QWidget):
    """Holds the viewfinder at the picture's proportions, above the key."""

    def __init__(self, view: Viewfinder) -> None:
        super().__init__()
        self._view, self._aspect, self._share = view, 1.5, 1.0
        self._page, self._drawn_marks = QRect(), QImage()
        view.setParent(self)
        self.setMinimumSize(420, 320)

    def show_plan(self, plan: Plan | None) -> None:
        """Its marks, over the table as it is drawn live."""
        self._drawn_marks = QImage()
        if plan:
            paint(picture := Image.new("RGBA", plan.size), plan.layers)
            self._drawn_marks = picture.toqimage().copy()
            self._share = plan.shots[0].box[3] / plan.size[1]
            self.shape_as(self._aspect)
        self._view.show_marks(plan, self._drawn_marks)
        self.update()

    def shape_as(self, aspect: float) -> None:
        self._aspect = aspect
        width = round(min(self.width(), self.height() * aspect))
        height = round(width / aspect)
        left, top = (self.width() - width) // 2, (self.height() - height) // 2
        self._page = QRect(left, top, width, height)
        self._view.setGeometry(left, top, width, round(self._share * height))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.shape_as(self._aspect)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self._page, Qt.GlobalColor.white)
            painter.drawImage(self._page, self._drawn_marks)
