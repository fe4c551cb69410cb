"""The table of a game, under the player's mouse and keys."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QMenu

from tabletop.app import overlays
from tabletop.app.orbit_view import ARROWS, Button, Key, Modifier, OrbitView, key_of
from tabletop.app.play import marks
from tabletop.app.play.aims import Aim
from tabletop.app.play.enlarging import Enlarger
from tabletop.app.play.flick import Flicker
from tabletop.app.play.hand import Hand
from tabletop.app.play.occlusion import Occlusion
from tabletop.app.sounds import Speaker
from tabletop.geometry.picking import Picker
from tabletop.geometry.playback import Playback
from tabletop.model.pieces import TABLE, Piece
from tabletop.model.pose import Vec3

_HOW_TO_FLICK = "Press, pull back and let go."
_HOW_TO_PUT = "The wheel, or Q and E, turn it. With Shift they go by one degree."
_NOTCH = 120  # of a wheel, in Qt's units
_AIM_WEIGHT = 30  # other marks that a caption would sooner cover than what is aimed at
_TREMOR = 1  # pixels by which a pointer may stray and still be at rest


class TableView(OrbitView):
    chose = Signal(str)
    objected = Signal(str, str)
    """A move that was tried, and why it is not allowed."""
    chose_both = Signal(str, str)
    """A move, and another with which to answer the next question."""
    looked_into = Signal(str)
    """A piece was clicked that makes no move."""
    returned = Signal()
    """The one piece that has to be played is wanted back where it was taken from."""
    tabbed = Signal()
    hand_changed = Signal()
    about_to_play = Signal(list)
    """The motions that are about to be shown."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__(speaker)
        self.hand: Hand | None = None
        self.dropped: Aim | None = None
        """The ghost stays where it was put until physics has answered."""
        self.caption: Callable[[str], str] = str
        self.reworded: Callable[[str], str] = str
        """Takes the rules' tags out of a caption."""
        self.describe: Callable[[str, Vec3], str] = lambda piece, point: ""
        self.advised: str | None = None
        """The move that a guide asks for, at which a menu opens."""
        self.studied: tuple[Piece, Vec3] | None = None
        """The piece that is shown close up and described, and the point on it."""
        self.underlays: list[Callable[[QPainter], None]] = []
        """What others draw on the table, below the marks of a move."""
        self.overlays: list[Callable[[QPainter], None]] = []
        """The same, above them."""
        self.keep_clear: list[QRectF] = []
        """What captions and close-ups avoid. Whoever paints adds to it, for that frame."""
        self.remarks: list[str] = []
        """Lines for the caption, added to in the same way."""
        self._resting_at: QPointF | None = None
        """Where the pointer was when the question came. It aims at nothing until it moves."""
        self.dots = marks.Dots()
        self._enlarger = Enlarger(self)
        self._occlusion: Occlusion | None = None
        self._picker: Picker | None = None
        self._held_at_the_press: Piece | None = None
        self._menu = QMenu(self)
        self._wheel = 0

    def show_pieces(self, pieces: list[Piece]) -> None:
        if pieces != self.pieces:
            self._picker = self.studied = None
        super().show_pieces(pieces)

    def play(self, playbacks: list[Playback], start: float = 0) -> None:
        self.about_to_play.emit([playback.motion for playback in playbacks])
        super().play(playbacks, start)

    def play_live(self, playback: Playback) -> None:
        if not self.is_live:
            self.about_to_play.emit([playback.motion])
        super().play_live(playback)

    def redraw(self) -> None:
        self._occlusion = None
        super().redraw()

    @property
    def occlusion(self) -> Occlusion:
        self._occlusion = self._occlusion or Occlusion(self.camera, self.extent)
        return self._occlusion

    @property
    def flicker(self) -> Flicker | None:
        """Unless the hand is busy with another kind of move."""
        hand = self.hand
        return hand.flicker if hand and not hand.held and not hand.aim else None

    def offer(self, hand: Hand | None) -> None:
        self.hand = hand
        self._menu.close()
        if hand:
            self.dropped = self.studied = None
            self._resting_at = self.pointer
        self.follow_pointer()

    def with_hand(self, action: Callable[[Hand], None]) -> None:
        if self.hand:
            action(self.hand)
        if self.hand and self.hand.aim and self.pointer is None:
            self.studied = (self.hand.aim.piece, self.hand.spot or self.hand.aim.pose.position)
        self.hand_changed.emit()
        self.update()

    def study(self, piece: Piece | None) -> None:
        """As if the pointer were on it."""
        self.studied = None
        self.with_hand(lambda hand: hand.reach_for(piece.id) if piece else hand.point(None))
        self.studied = (piece, piece.pose.position) if piece else None

    def act(self, menu_at: QPoint | None = None) -> None:
        """What a click or Enter does."""
        hand = self.hand
        if hand is None or hand.aim is None:
            return
        if hand.asks_first:
            self._ask_which(hand, menu_at)
        elif hand.aim.move:
            self.dropped = hand.aim if hand.held and not hand.choices else None
            self._choose(hand.aim.move, hand.sequel(hand.aim.move))
        elif hand.aim.objection:
            self.objected.emit(hand.aim.refused, hand.aim.objection)
        elif hand.held:
            self.with_hand(Hand.put_back)
        else:
            name = hand.aim.piece.id
            self.with_hand(lambda hand: hand.pick_up(name))

    def paint_overlay(self, painter: QPainter) -> None:
        self.keep_clear, self.remarks = [], []
        for underlay in self.underlays:
            underlay(painter)
        hand, box = self.hand, QRectF()
        if hand and not self.is_gliding:
            self.dots.paint(painter, hand, self.pieces, self.occlusion)
            self.keep_clear += self.dots.boxes
        if hand and hand.putter:
            marks.paint_ground(painter, hand.putter.outline, self.camera, self.extent)
        aim = hand.aim if hand else self.dropped
        if aim:
            box = marks.paint_aim(painter, aim, self.occlusion)
        for overlay in self.overlays:
            overlay(painter)
        lines = [self._caption_for(hand, aim)] if hand and aim else []
        flicker = self.flicker
        if hand and flicker:
            box = marks.paint_flick(painter, flicker, self.camera, self.extent)
            lines = [hand.label(flicker.shot.move) if flicker.is_aimed else _HOW_TO_FLICK]
        self.keep_clear += [box] * _AIM_WEIGHT
        if self.studied and not self.is_playing and not (flicker and flicker.is_near):
            piece, point = self.studied
            covered = self._enlarger.paint(painter, piece, point, self._in_the_way())
            self.keep_clear += covered * _AIM_WEIGHT
            if not (hand and hand.held and any(lines)):
                lines.insert(0, self.describe(piece.id, point))
        if text := self.reworded("\n".join(filter(None, [*self.remarks, *lines]))):
            is_bad = bool(aim and aim.objection)
            overlays.paint_caption(painter, text, is_bad, self.extent, self._in_the_way())

    def follow_pointer(self) -> None:
        rest, pointer = self._resting_at, self.pointer
        if rest is None or pointer is None or (pointer - rest).manhattanLength() > _TREMOR:
            self._resting_at = None
        ray = self.ray() if self._resting_at is None else None
        is_pulling = self.flicker is not None and self.flicker.is_held
        if self.hand and ray and not self._menu.isVisible() and not is_pulling:
            self.hand.advise(self.advised)
            self.hand.point(ray)
        if self.flicker and ray and self.pointer is not None:
            self.flicker.point((self.pointer.x(), self.pointer.y()), self.camera, self.extent)
        if ray and self.pieces:
            self._picker = self._picker or Picker(self.pieces)
            name, depth = self._picker.pick(*ray)
            piece = None if name == TABLE else next(p for p in self.pieces if p.id == name)
            self.studied = (piece, tuple((ray[0] + ray[1] * depth).tolist())) if piece else None
        aim = self.hand.aim if self.hand else None
        is_live = not aim.objection if aim else self.flicker and self.flicker.is_near
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_live else Qt.CursorShape.ArrowCursor)
        self.hand_changed.emit()
        self.update()

    def take_hold(self) -> bool:
        if self._resting_at is not None:
            self._resting_at = None
            self.follow_pointer()
        hand, ray = self.hand, self.ray()
        self._held_at_the_press = hand.held if hand else None
        if hand is None or ray is None:
            return False
        if self.flicker and self.pointer is not None:
            self.follow_pointer()
            if self.flicker.is_near:
                self.flicker.take_hold((self.pointer.x(), self.pointer.y()))
                return True
        if hand.held is None and hand.aim and not hand.aim.objection and len(hand.choices) < 2:
            self.act()
            return True
        if hand.held and hand.can_pick_up(name := hand.under(ray)):
            # A piece under the pointer is grabbed, unless the held one is about to land on it.
            lands_there = hand.aim is not None and (hand.aim.move or hand.aim.objection)
            if name != hand.held.id and not lands_there:
                self.with_hand(lambda hand: hand.pick_up(name))
            return name == hand.held.id
        return False

    def let_go(self) -> None:
        if self.hand and self.hand.held:
            if not self.hand.is_on_itself:
                self.act()
            self.with_hand(Hand.put_back)
        elif self.flicker:
            self._play_flick(self.flicker, self.flicker.let_go())

    def let_go_in_place(self) -> None:
        """A place may lie behind the very piece that is to go there."""
        hand = self.hand
        if self.flicker:
            self.flicker.let_go()
        elif (
            hand
            and hand.held
            and hand.held is self._held_at_the_press
            and hand.aim
            and hand.aim.move
        ):
            self.act()

    def click(self, button: Button) -> None:
        hand, ray = self.hand, self.ray()
        is_carrying = hand is not None and hand.held is not None and not hand.is_bound
        if button == Button.LeftButton and self.is_playing:
            self.skip()
        elif button == Button.LeftButton and hand and hand.aim:
            self.act()
        elif ray and self.pieces and not is_carrying:
            self._picker = self._picker or Picker(self.pieces)
            self.looked_into.emit(self._picker.pick(*ray)[0])
        if button == Button.RightButton:
            self._put_back()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """It turns a piece that is over the area where it may be put down. With Ctrl it zooms."""
        putter, keys = self.hand.putter if self.hand else None, event.modifiers()
        if putter is None or not putter.is_over_the_ground or keys & Modifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheel += event.angleDelta().y() or event.angleDelta().x()  # Shift may make it x
        notches = int(self._wheel / _NOTCH)
        self._wheel -= notches * _NOTCH
        for _ in range(abs(notches)):
            self.with_hand(lambda hand: hand.turn(notches > 0, bool(keys & Modifier.ShiftModifier)))

    def carry_to(self, at: QPoint) -> bool:
        """Follow a drag that began elsewhere to a global point. True if that is on the table."""
        is_over = self.rect().contains(here := self.mapFromGlobal(at))
        if self.hand and self.hand.held:
            self.pointer = QPointF(here) if is_over else None
            self.hand.point(None)
            self.follow_pointer()
        return is_over

    def leaveEvent(self, event: QEvent) -> None:
        if self.pointer is not None and not self._menu.isVisible():
            self.pointer = None
            self.study(None)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if forwards and self.hasFocus():
            self.tabbed.emit()
            return True
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_of(event)
        if key in ARROWS and not event.modifiers() & Modifier.ShiftModifier:
            self.pointer, is_fine = None, bool(event.modifiers() & Modifier.ControlModifier)
            self.with_hand(lambda hand: hand.step(ARROWS[key], self.camera, self.extent, is_fine))
        elif key in (Key.Key_Q, Key.Key_E) and event.modifiers() & Modifier.ShiftModifier:
            self.with_hand(lambda hand: hand.turn(key == Key.Key_Q, is_fine=True))
        elif key == Key.Key_N:
            self.pointer, by = None, -1 if event.modifiers() & Modifier.ShiftModifier else 1
            self.with_hand(lambda hand: hand.next_offer(by))
        elif key not in (Key.Key_Return, Key.Key_Enter, Key.Key_Escape):
            super().keyPressEvent(event)
        elif self.is_playing:
            self.skip()
        elif key == Key.Key_Escape:
            self._put_back()
        elif (flicker := self.flicker) and flicker.is_aimed:
            self._play_flick(flicker, flicker.shot.move)
        elif flicker:  # the pointer has placed it, and no strength was showing
            self.with_hand(lambda hand: hand.suggest(flicker.shot.move))
        elif self.hand and self.hand.held and not self.hand.aim:
            self.with_hand(lambda hand: hand.step((0, 1), self.camera, self.extent))
        else:
            self.act()

    def _put_back(self) -> None:
        if self.hand and self.hand.is_bound:
            self.returned.emit()
        else:
            self.with_hand(Hand.put_back)

    def _play_flick(self, flicker: Flicker, move: str | None) -> None:
        if move:
            self.dropped = Aim(flicker.shot.piece, flicker.shot.piece.pose, move)
            self.chose.emit(move)
        self.update()

    def _in_the_way(self) -> list[QRectF]:
        """Of a caption or a close-up: the pointer most of all, then the marks, then the pieces."""
        boxes = overlays.boxes_round(self.pieces, self.camera, self.extent)
        if (at := self.pointer) is not None:
            boxes += [QRectF(at.x() - 30, at.y() - 30, 60, 60)] * _AIM_WEIGHT
        return boxes + self.keep_clear * 3

    def _caption_for(self, hand: Hand, aim: Aim) -> str:
        if self._menu.isVisible():
            return ""
        if hand.asks_first:
            more = ["\u2026"] if len(hand.choices) > 4 else []
            return "\n".join(["Click to choose:", *map(hand.label, hand.choices[:4]), *more])
        text = self.caption(aim.move) if aim.move else aim.objection
        if hand.putter and aim.move:
            return f"{text}\n{_HOW_TO_PUT}"
        if not text and not hand.held and (own := hand.shortcuts.on(aim.piece.id)):
            return f"Click twice for: {', '.join(hand.label(place.move) for place in own)}"
        if hand.held and self.pointer is not None and (count := hand.alternatives):
            ways = "1 other way" if count == 1 else f"{count} other ways"
            return f"{text}\nIt fits here {ways}: press X.".strip()
        return text

    def _choose(self, move: str, then: str) -> None:
        if then:
            self.chose_both.emit(move, then)
        else:
            self.chose.emit(move)

    def _ask_which(self, hand: Hand, at: QPoint | None) -> None:
        self._menu.clear()
        for move in hand.choices:
            choose = partial(self._choose, move, hand.sequel(move))
            self._menu.addAction(hand.label(move).replace("&", "&&"), choose)
        for name, reason, _ in hand.barred_here():
            words = self.reworded(f"{name}: {reason}")
            self._menu.addAction(words.replace("&", "&&")).setEnabled(False)
        [(x, y)] = self.camera.project(np.array([hand.spot]), self.extent)
        self._menu.popup(at or self.mapToGlobal(QPoint(round(x), round(y))))
        first = hand.choices.index(self.advised) if self.advised in hand.choices else 0
        self._menu.setActiveAction(self._menu.actions()[first])
        self.update()
