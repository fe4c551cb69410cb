"""Plays the motion that the worker is still working out."""

from PySide6.QtCore import QObject

from tabletop.app.play.view import TableView
from tabletop.geometry.live_playback import LivePlayback
from tabletop.match.spectators import Opening, Part


class StreamPlayer(QObject):
    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view = view
        self._latest: LivePlayback | None = None
        self._words = ""

    def take(self, part: Part) -> None:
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
