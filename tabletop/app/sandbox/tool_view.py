"""The free table when the hand has a tool: it pushes, flicks, spins, joins or draws zones."""

from functools import partial
from typing import Literal, cast, get_args

from PySide6.QtGui import QKeyEvent, QMouseEvent

from tabletop.app.orbit_view import Button, Key, Modifier, key_of
from tabletop.app.sandbox import gestures
from tabletop.app.sandbox.handling_view import HandlingView
from tabletop.model.joints import JointKind
from tabletop.sandbox import forces
from tabletop.sandbox.guides import Ray
from tabletop.sandbox.player import Player

Mode = Literal["Move", "Push", "Flick", "Spin", "Hinge", "Slider", "Spring", "Zone"]
MODES: tuple[Mode, ...] = get_args(Mode)
JOINING: tuple[Mode, ...] = ("Hinge", "Slider", "Spring")


class ToolView(HandlingView):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.mode: Mode = "Move"
        self.gesture: gestures.Gesture | None = None

    def set_mode(self, mode: Mode) -> None:
        self._give_up()
        self.mode = mode

    def joint_in_view(self) -> gestures.Gesture | None:
        """The one that a click would make."""
        ray = self.ray()
        if self.mode in JOINING and ray and not self.player.carry and not self.is_measuring:
            return self._gesture_at(ray)
        return None

    def take_hold(self) -> bool:
        def begin(ray: Ray) -> None:
            self.gesture = self._gesture_at(ray)

        ray = self.ray()
        if ray is None or self.player.carry or self.is_measuring:
            return super().take_hold()
        if self.mode == "Move":
            return super().take_hold()
        self.act(partial(begin, ray))
        return self.gesture is not None or super().take_hold()

    def follow_pointer(self) -> None:
        if self.gesture is None:
            super().follow_pointer()
        elif (ray := self.ray()) and self._is_dragging:
            self.gesture.follow(ray)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture:  # a second button gives up
            self._give_up()
            self._pressed_at = None
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (gesture := self.gesture):
            super().mouseReleaseEvent(event)
        elif event.button() == Button.LeftButton:
            self.gesture = None
            self._end_gesture()
            self.act(gesture.finish)
            if (
                isinstance(gesture, gestures.Joining)
                and self.player.sandbox.undoable == self.mode.lower()
            ):
                self.act(partial(self.set_mode, "Move"))
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_of(event) == Key.Key_Escape and self.gesture:
            self._give_up()
        elif key_of(event) == Key.Key_Escape and self.mode != "Move" and not self.player.carry:
            self.act(partial(self.set_mode, "Move"))
        else:
            super().keyPressEvent(event)

    def _lift(self, whole: bool) -> None:
        """A piece on a joint is dragged through a grip, unless the whole mechanism is wanted."""

        def grip() -> None:
            self.gesture = gestures.Gripping(self.player, name, point, "level")

        name, point = self._grabbed_at or ("", (0, 0, 0))
        thing = self.player.sandbox.things.get(name)
        if whole or thing is None or not thing.joints:
            super()._lift(whole)
            return
        self._grabbed_at = None
        self.act(grip)
        self.follow_pointer()

    def _gesture_at(self, ray: Ray) -> gestures.Gesture | None:
        player, mm_a_pixel = self.player, self.camera.span / self.extent[1]
        name, point = self.surface.hit(ray)
        thing = player.sandbox.things.get(name or "")
        if self.mode == "Zone":
            is_square = bool(self._modifiers & Modifier.ShiftModifier)
            return gestures.Zoning(player, point, is_square, mm_a_pixel)
        if thing is None or thing.is_locked:
            return None
        if self.mode in JOINING:
            kind = cast(JointKind, self.mode.lower())
            return gestures.Joining(player, kind, self.surface, ray, mm_a_pixel)
        if self.mode == "Flick":
            return gestures.Flicking(player, thing.id, point, mm_a_pixel)
        return gestures.Gripping(player, thing.id, point, self._way())

    def _way(self) -> forces.Way:
        if self.mode == "Spin":
            return "round"
        if self._modifiers & Modifier.ShiftModifier:
            return "upright"
        return "lengthways" if self._modifiers & Modifier.ControlModifier else "level"

    def _give_up(self) -> None:
        """A push that is given up is undone."""
        is_gripping = self.gesture and self.player.sandbox.live.grip
        self.gesture = None
        self._end_gesture()
        self.act(self.player.sandbox.abandon if is_gripping else lambda: None)
