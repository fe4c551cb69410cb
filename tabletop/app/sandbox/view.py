"""The free table with its marks."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tabletop.app import close_ups, theme
from tabletop.app.sandbox import hints
from tabletop.app.sandbox.gestures import JOINT, ZONE
from tabletop.app.sandbox.overlay import LANDING, Contacts, Overlay
from tabletop.app.sandbox.snap_marks import SnapMarks
from tabletop.app.sandbox.tool_view import ToolView
from tabletop.app.worker import Worker
from tabletop.model import Component, Piece
from tabletop.render.camera import Camera
from tabletop.sandbox import decks, guides, handling, joining, wording
from tabletop.sandbox.carrying import Handful
from tabletop.sandbox.player import Player
from tabletop.sandbox.things import Thing

T = TypeVar("T")

SIGHTS = ("Centres of mass", "Contacts", "Colliders")

_TALL = 120  # mm
_ROUND_A_POINT = 30  # mm
_LEAST_IN_VIEW = (230, 160)  # mm each way from the middle


class SandboxView(ToolView):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.sights: set[str] = set()
        self.reading: Component | None = None
        """A card that is pointed at somewhere off the table."""
        self._contacts = Contacts(player.sandbox.live)
        self._snap_marks = SnapMarks()
        self.worker = Worker(self)
        self.worker.failed.connect(self.refused)
        self.moved.connect(self._contacts.forget_near)
        self.changed.connect(self._choose_cursor)
        self.came_to_rest.connect(self._announce_roll)
        self.came_to_rest.connect(self.update)
        self.moved.connect(self._announce_breaks)
        self.follow_table()
        self.reset_view()

    def send(self, doing: str, job: "partial[T]", then: Callable[[T], object]) -> None:
        """Slow work, such as reading a mesh. `then` acts on the table with the outcome."""
        self.told.emit(f"{doing}\u2026")
        self.worker.queue(lambda outcome: self.act(partial(then, outcome)), job)

    def reset_view(self, pitch: float | None = None) -> None:
        """A tower is seen from low down and from a corner, so that two of its sides show."""
        sandbox = self.player.sandbox
        corners = [corner for thing in sandbox.things.values() for corner in thing.extent]
        corners += [
            (point.at[0] + side, point.at[1] + side, 0)
            for point in sandbox.snapping.points
            for side in (-_ROUND_A_POINT, _ROUND_A_POINT)
        ]
        low, high = (
            extreme(corners or [(0, 0, 0)], axis=0).tolist() for extreme in (np.min, np.max)
        )
        is_tower = pitch is None and high[2] > max(_TALL, high[0] - low[0], high[1] - low[1])
        least = (0, 0) if is_tower else _LEAST_IN_VIEW
        reach = [max((high[n] - low[n]) / 2 + 25, least[n]) for n in (0, 1)]
        x, y = ((low[n] + high[n]) / 2 for n in (0, 1))
        signs = [(i, j, z) for i in (-1, 1) for j in (-1, 1) for z in (0, high[2])]
        self._subject = None
        self.keep_in_view([(x + i * reach[0], y + j * reach[1], z) for i, j, z in signs])
        self.frame(Camera(bearing=-35, pitch=20) if is_tower else Camera(pitch=pitch or 52))

    def hint(self) -> str:
        thing = self.player.sandbox.things.get(self.player.pointed or "")
        if self.player.carry:
            return hints.DRAGGING if self._grabbed else hints.CARRYING
        if self.is_measuring:
            return hints.MEASURING
        if self.mode != "Move":
            return f"{hints.MODES[self.mode]}  Esc goes back to Move."
        return hints.about(thing) if thing else hints.TABLE

    def paint_overlay(self, painter: QPainter) -> None:
        overlay, player = Overlay(painter, self.camera, self.extent), self.player
        self._paint_snap_marks(overlay)
        self._paint_sights(overlay)
        self.load_colours.paint(overlay, self.surface)
        for zone in player.zones:
            overlay.zone(zone.outline, zone.name, ZONE)
        if player.carry:
            self._paint_landing(overlay, player.carry)
        elif gesture := self.gesture or self.joint_in_view():
            gesture.paint(overlay)
        else:
            overlay.outline(self._as_shown(player.selected), theme.ACCENT)
            self._paint_joints(overlay)
            self._paint_pointed(overlay)
        if self.band:
            painter.setPen(QPen(QColor(theme.ACCENT), 1))
            painter.setBrush(QColor(f"#30{theme.ACCENT[1:]}"))
            painter.drawRect(self.band)
        if self.ruler:
            overlay.ruler(*self.ruler)
        if state := self._state():
            overlay.tag(state, QPointF(self.width(), self.height()), theme.ACCENT)
        if not player.sandbox.things and not player.carry:
            overlay.tag(hints.EMPTY, QPointF(self.rect().center()))

    def _as_shown(self, things: list[Thing]) -> list[Piece]:
        return [piece for thing in things if (piece := self.shown(thing.id))]

    def _paint_snap_marks(self, overlay: Overlay) -> None:
        sandbox, carry = self.player.sandbox, self.player.carry
        if sandbox.snapping.grid != "none" or sandbox.snapping.points:
            things = [thing for thing in sandbox.things.values() if not handling.is_floor(thing)]
            above = self._as_shown([*things, *(carry.things if carry else ())])
            self._snap_marks.paint(overlay, sandbox.snapping, sandbox.size, above)

    def _paint_sights(self, overlay: Overlay) -> None:
        sandbox = self.player.sandbox
        centres, contacts, colliders = (sight in self.sights for sight in SIGHTS)
        solid = [t for t in sandbox.things.values() if self.sights and t.mobility != "held"]
        if colliders:
            overlay.colliders(self._as_shown(solid))
        if contacts and not self._contacts.paint(
            overlay, {thing.id for thing in self.player.selected}
        ):
            self.update()
        if centres:
            loose = self._as_shown([thing for thing in solid if not thing.is_locked])
            overlay.centres(loose, sandbox.live.gravity, self._as_shown(self.player.selected))

    def _paint_joints(self, overlay: Overlay) -> None:
        """Those of the selection, since a pin may be hidden inside its piece."""
        sandbox = self.player.sandbox
        for thing in self.player.selected:
            for joint in thing.joints:
                at, axis = guides.axis_of(thing, joint)
                if joint.kind == "spring":
                    end = (joining.pose_of(sandbox, joint.to) @ joint.anchor).position
                    overlay.dots([end], JOINT, 3.5)
                else:
                    overlay.axis(at, axis, JOINT)
                overlay.dots([at], JOINT, 3.5)

    def _paint_landing(self, overlay: Overlay, carry: Handful) -> None:
        landing = carry.landing()
        joined = carry.bag or self.player.sandbox.deck_under(landing)
        overlay.outline([(joined or landing).piece], LANDING, is_dashed=not joined)
        if joined and self.pointer is not None:
            words = f"Into {joined.items[0].name}" if joined.is_bag else "Onto the deck"
            overlay.tag(words, self.pointer + QPointF(0, 56), LANDING)

    def _paint_pointed(self, overlay: Overlay) -> None:
        thing, card = self.player.sandbox.things.get(self.player.pointed or ""), self.reading
        is_on_the_right = self.pointer is not None and self.pointer.x() > self.width() / 2
        if thing and self.pointer is not None and not self.band:
            if not thing.is_locked and thing not in self.player.selected:
                overlay.outline(self._as_shown([thing]), theme.TEXT)
            name = wording.name_of(thing) + (" (locked)" if thing.is_locked else "")
            name += self.load_colours.words_for(thing.id)
            overlay.tag(name, self.pointer + QPointF(0, 42))
            top = decks.cards_of(thing)[-1]
            card = top.component if decks.is_card(top) and not top.is_down else None
        if card:
            close_ups.paint_beside(overlay.painter, card, self.extent, on_the_left=is_on_the_right)

    def _state(self) -> str:
        east, north = self.player.sandbox.tilt
        states = {
            f"Tilted {self.player.sandbox.slope:.1f}\u00b0": east or north,
            "Paused": self.is_paused,
            f"{self.speed:.0%} speed": self.speed != 1,
            f"Physics is managing {self.pace:.0%}": self.pace < 0.6 and self.is_running,
        }
        return " \u00b7 ".join(state for state, holds in states.items() if holds)

    def _choose_cursor(self) -> None:
        shapes, player = Qt.CursorShape, self.player
        thing = player.sandbox.things.get(player.pointed or "")
        if player.carry:
            self.setCursor(shapes.ClosedHandCursor)
        elif self.is_measuring or self.mode not in ("Move", "Push", "Spin"):
            self.setCursor(shapes.CrossCursor)
        else:
            self.setCursor(
                shapes.OpenHandCursor if thing and not thing.is_locked else shapes.ArrowCursor
            )

    def _announce_breaks(self) -> None:
        while self.player.sandbox.broken:
            thing, joint = self.player.sandbox.broken.pop()
            self.told.emit(
                f"The {joint.kind} of {thing.items[0].name} broke, at {joint.breaks_at:g} N."
            )
            self.changed.emit()

    def _announce_roll(self) -> None:
        if self.player.sandbox.is_at_rest and self.player.rolled:
            dice, self.player.rolled = self.player.sandbox.among(self.player.rolled), []
            if dice:
                self.told.emit(wording.roll_of(dice))
