"""Shows a player what has happened: in the band, marked on the table, and played again."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from tabletop.app.play import change_marks
from tabletop.app.play.move_list import MoveList
from tabletop.app.play.news import NewsBand
from tabletop.app.play.session import Phase, Session
from tabletop.app.play.view import TableView
from tabletop.geometry.paths import hand_paths
from tabletop.geometry.playback import Playback
from tabletop.geometry.solids import corners_of
from tabletop.match.changes import Changes, changes_between, named_by, table_at
from tabletop.match.log import Line, Log
from tabletop.match.remarks import remarks_on
from tabletop.model.motion import Motion, moved_between
from tabletop.model.pieces import Piece
from tabletop.rules.telling import in_words, who

_MOST_PLAYED_AGAIN = 60  # moves
_SMALLEST_BOARD = 150.0  # mm


class Follower(QObject):
    prompted = Signal(str)
    """Words to stand in place of the question while moves are played again."""

    def __init__(self, session: Session, view: TableView, moves: MoveList, band: NewsBand) -> None:
        super().__init__(view)
        self._session, self._view, self._moves, self._band = session, view, moves, band
        self.changes = Changes()
        """Since the viewer's last turn."""
        self.lit: Changes | None = None
        """What the line under the pointer names."""
        self._shown = session.referee.now
        self._after_replay = session.carry_on
        self._is_replaying = False
        view.underlays.append(self._paint)
        view.told.connect(self._tell)
        view.skipped_live.connect(self._stop_watching)
        view.played.connect(self._end_replay)
        moves.pointed.connect(self._light)

    def follow(self) -> None:
        """After the table has been shown. While pieces move, their results are still untold."""
        if self._is_replaying:
            self._session.stop_watching()
        self._is_replaying = False
        self.lit = None
        session = self._session
        referee, viewer = session.referee, session.viewer
        if session.is_in_motion:
            if not self._view.is_live:
                self._tell_decision()
            return
        self._shown = referee.now
        log = self._moves.log_for(referee, viewer)
        if session.past:
            self._follow_past(log, session.past.now)
            return
        self._band.recap(log.recap())
        start, end = log.away(viewer)
        start = max(start, session.set_up_until)
        is_marked = start < end and log.has_decisions(end) and session.phase is not Phase.OVER
        changes = changes_between(referee, start, end, viewer) if is_marked else Changes()
        standing = {(piece.id, piece.component) for piece in self._view.pieces}
        since = changes_between(referee, end, referee.now, viewer) if end < referee.now else None
        stale = {piece.id for piece in since.pieces} if since else set()
        changes.pieces = [
            piece
            for piece in changes.pieces
            if (piece.id, piece.component) in standing and piece.id not in stale and not piece.throw
        ]
        changes.gone = [piece for piece in changes.gone if not piece.throw]
        if any(map(_is_a_board, changes.gone)):  # a phase has been cleared away
            changes.gone, changes.origins = [], {}
        self.changes = changes
        self._view.update()

    def play_again(self) -> None:
        """What has happened since the viewer's last turn. Bots and the clock wait meanwhile."""
        session = self._session
        at_rest = (Phase.ASKING, Phase.PAUSED, Phase.READING, Phase.OVER)
        if self._is_replaying or session.phase not in at_rest:
            return
        motions = [] if (is_physical := session.referee.game.needs_physics) else self._motions()
        if not motions and not is_physical:
            self._band.tell("Nothing has happened since your last turn.")
            return
        self._after_replay = session.carry_on if session.hold() else session.changed.emit
        self._is_replaying = True
        self.prompted.emit("Playing it again. Click or press Enter to stop.")
        self._view.setFocus()
        if is_physical:
            session.watch_again(lambda _: self._view.end_live())
        else:
            self._view.play([Playback(motion) for motion in motions])

    def _stop_watching(self) -> None:
        if self._is_replaying:
            self._session.stop_watching()
            self._view.end_live()

    def _follow_past(self, log: Log, index: int) -> None:
        lines = log.lines[log.number_at(index) : log.number_at(index + 1)]
        self._band.tell("  ".join(line.text for line in lines))
        referee, viewer = self._session.referee, self._session.viewer
        self.changes = named_by(referee, lines[0], viewer) if lines else Changes()
        self._view.update()

    def _motions(self) -> list[Motion]:
        referee, viewer = self._session.referee, self._session.viewer
        log = self._moves.log_for(referee, viewer)
        start, end = log.away(viewer)
        start = max(start, end - _MOST_PLAYED_AGAIN)
        told: dict[int, list[str]] = {}
        for line in log.lines[log.number_at(start + 1) : log.number_at(end + 1)]:
            told.setdefault(line.last, []).append(line.text)
        if not told:
            return []
        before = table_at(referee, start, viewer)
        motions = [Motion(before, {}, {}, ("Since your last turn\u2026",))]
        for index in range(start + 1, end + 1):
            after = table_at(referee, index, viewer)
            laid = changes_between(referee, index - 1, index, viewer)
            moved = moved_between(before, after) & {piece.id for piece in laid.pieces}
            news = tuple(told.get(index, ()))
            motions.append(Motion(after, hand_paths(before, after, moved), {}, news))
            before = after
        return [*motions, Motion(before, {}, {}, motions[-1].news or ("\u2026",))]

    def _end_replay(self) -> None:
        if self._is_replaying:
            self._is_replaying = False
            self._after_replay()

    def _tell_decision(self) -> None:
        """The move that is about to be shown, without what came of it."""
        referee, viewer = self._session.referee, self._session.viewer
        if referee.now > self._shown:
            moves = [r for r in remarks_on(referee, self._shown + 1, viewer) if r.style == "move"]
            self._tell([f"{who(r.seat)} {r.words}." for r in moves if r.seat is not None])

    def _tell(self, news: list[str]) -> None:
        session = self._session
        words = partial(in_words, names=session.referee.terms.names, reader=session.viewer)
        self._band.tell("  ".join(map(words, news)))

    def _light(self, line: Line | None) -> None:
        referee = self._session.referee
        is_there = line is not None and line.last < len(referee.positions)
        self.lit = named_by(referee, line, self._session.viewer) if line and is_there else None
        self._view.update()

    def _paint(self, painter: QPainter) -> None:
        view = self._view
        if not view.is_playing:
            changes = self.lit or self.changes
            change_marks.paint(painter, changes, self.lit is not None, view.camera, view.extent)


def _is_a_board(piece: Piece) -> bool:
    return bool(np.ptp(corners_of([piece]), axis=0).max() > _SMALLEST_BOARD)
