"""Plays the motion that the worker is still working out."""

from PySide6.QtCore import QObject, QTimer

from tabletop.app.play.session import Session
from tabletop.app.play.view import TableView
from tabletop.geometry.live_playback import LivePlayback
from tabletop.match.spectators import Opening, Part

_DWELL = 50  # ms that the hand rests on a move before work on it begins


class StreamPlayer(QObject):
    def __init__(self, session: Session, view: TableView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._dwelling = QTimer(self, singleShot=True, interval=_DWELL)
        self._dwelling.timeout.connect(self._anticipate)
        view.hand_changed.connect(self._follow_hand)
        session.streamed.connect(self._take)
        self._aimed: str | None = None
        self._latest: LivePlayback | None = None
        self._words = ""

    def _follow_hand(self) -> None:
        hand = self._view.hand
        if (aimed := hand.aim.move if hand and hand.aim else None) != self._aimed:
            self._aimed = aimed
            self._dwelling.start()

    def _anticipate(self) -> None:
        if self._aimed:
            self._session.anticipate(self._aimed)

    def _take(self, part: Part) -> None:
        view = self._view
        if isinstance(part, str):
            self._words = part
        elif not isinstance(part, Opening):
            if self._latest and view.is_live:
                self._latest.add(part)
        else:
            by_hand, view.dropped = view.dropped is not None, None
            self._latest = LivePlayback(part.motion, part.running, by_hand)
            if self._words:
                view.told.emit([self._words])
            self._words = ""
            view.play_live(self._latest)
