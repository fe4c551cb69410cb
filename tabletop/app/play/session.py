"""One game in the window: whose turn it is, and what is being waited for."""

import time
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from tabletop.app.play import jobs, undoing
from tabletop.app.play.countdown import Countdown
from tabletop.app.play.head_start import HeadStart
from tabletop.app.play.storage import Storage
from tabletop.app.worker import Worker
from tabletop.common.errors import BadInput
from tabletop.match import notes
from tabletop.match.excerpts import Excerpt
from tabletop.match.positions import thaw
from tabletop.match.referee import Referee
from tabletop.match.secrecy import keeps_secrets
from tabletop.match.showing_again import worth_watching_from
from tabletop.match.spectators import Opening, Part
from tabletop.match.turns import automatic_move
from tabletop.model.motion import standing
from tabletop.model.pieces import Piece
from tabletop.rules.state import State
from tabletop.rules.steps import TIME_UP, Ask, Clock

_LONGEST_WAIT = 5.0  # seconds, on closing, for a move whose pieces are still running


class Phase(Enum):
    HANDING_OVER = auto()
    ASKING = auto()
    THINKING = auto()
    SETTLING = auto()
    SHOWING = auto()
    PAUSED = auto()
    READING = auto()
    """A guide waits for its words to be read."""
    OVER = auto()
    REVIEWING = auto()


class Session(QObject):
    changed = Signal()
    """The position or the phase is new."""
    moved = Signal(list)
    """Motions to show. Call `shown` when they have been."""
    streamed = Signal(object)
    """A part of the motion of a move that is still being worked out. `moved` comes at its end."""
    alert = Signal(str)
    hinted = Signal(object)
    replay_wanted = Signal()

    def __init__(
        self, referee: Referee, worker: Worker, path: Path | None, autosave: Path | None
    ) -> None:
        super().__init__()
        self.referee = referee
        self.storage = Storage(referee, path, autosave, self.alert.emit)
        self.phase = Phase.PAUSED
        self._at_the_screen: int | None = None
        """The person who last said that they were ready."""
        self._is_newly_alone = False
        """A change of seats has left one person, who may not be the one at the screen."""
        self.past: Referee | None = None
        """The earlier position that is on the table in place of the present one."""
        self._left_in = Phase.PAUSED
        self.is_streaming = False
        """Whether the pieces are seen to move, though the move has no result yet."""
        self._worker = worker
        self._head_start: HeadStart | None = None
        self._last_move_at = time.monotonic()
        self.countdown = Countdown(self)
        self.countdown.ran_out.connect(lambda: self.play(TIME_UP))
        worker.failed.connect(self._fail)
        if referee.game.needs_physics:
            worker.prepare(partial(jobs.warm_up, Excerpt.of(referee, referee.now)))

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets the window may show."""
        people = [seat for seat, bot in enumerate(self.referee.terms.bots) if bot is None]
        if len(people) == 1 and not self._is_newly_alone:
            return people[0]
        seat = self.referee.to_move
        is_looking = seat == self._at_the_screen or not keeps_secrets(self.referee.game)
        return int(seat) if seat in people and is_looking else None

    @property
    def author(self) -> int | None:
        """The person who would be making a note or an edit: the one asked, or the last to move."""
        if self.viewer is not None:
            return self.viewer
        asked = [self.referee.to_move] if self.phase is Phase.ASKING else []
        movers = chain(asked, (position.by for position in reversed(self.referee.played())))
        return next((n for n in movers if isinstance(n, int) and self._is_a_person(n)), None)

    @property
    def on_view(self) -> Referee:
        return self.past or self.referee

    @property
    def known(self) -> State:
        """Of the position on view. Once the game is over, nothing in it is hidden."""
        if self.referee.to_move is None:
            return thaw(self.referee.game, self.on_view.position.state)
        return self.on_view.seen_by(self.viewer)

    def pieces(self) -> list[Piece]:
        return standing(self.referee.game.table.lay_out(self.known), self.on_view.position.bodies)

    @property
    def can_look(self) -> bool:
        """Whether a person who is asked in the open has secrets to look at."""
        seat = self.referee.to_move
        if self.phase is not Phase.ASKING or self.viewer is not None or self._clock():
            return False
        return isinstance(seat, int) and self.referee.seen_by(seat) != self.known

    @property
    def is_in_motion(self) -> bool:
        """Whether the table shows a move on its way, and not a position."""
        return self.phase is Phase.SHOWING or self.is_streaming

    @property
    def can_edit(self) -> bool:
        return self.phase in (Phase.ASKING, Phase.PAUSED)

    @property
    def is_guided(self) -> bool:
        """Whether a guide says which moves are made, and by whom."""
        return False

    @property
    def set_up_until(self) -> int:
        """The position at which play began. What came before it is not marked as a change."""
        return next(iter(self.referee.decisions()), 0)

    def carry_on(self) -> None:
        self.storage.follow_moves()
        actor = self.referee.to_move
        if self._is_a_person(actor) and (actor != self._at_the_screen or self._clock()):
            self._at_the_screen = None
        if actor is None:
            self.storage.record_ending()
            self._enter(Phase.OVER)
        elif self._can_ask_now():
            self._ask()
        elif self._is_a_person(actor):
            self._enter(Phase.HANDING_OVER)
        else:
            self._ask_worker(Phase.THINKING, jobs.carry_on)

    def ask_to_look(self) -> None:
        if self.can_look:
            self._enter(Phase.HANDING_OVER)

    def take_over(self) -> None:
        """The person whose turn it is has the screen to themselves."""
        if self.phase is Phase.HANDING_OVER and isinstance(seat := self.referee.to_move, int):
            self._at_the_screen, self._is_newly_alone = seat, False
            self._ask()

    def look_at(self, index: int) -> None:
        """Put a position on the table. Bots and the clock wait until the present is back."""
        self.shown()
        if index >= self.referee.now:
            self.leave_the_past()
        elif self.phase not in (Phase.SETTLING, Phase.HANDING_OVER):
            self._left_in = self._left_in if self.past else self.phase
            self._worker.forget()
            self.past = self.referee.at(index)
            self._enter(Phase.REVIEWING)

    def leave_the_past(self) -> None:
        if not self.past:
            return
        was_paused = self._left_in is Phase.PAUSED and all(self.referee.terms.bots)
        if self._left_in is Phase.OVER or (was_paused and self.referee.to_move is not None):
            self._enter(self._left_in)
        else:
            self.carry_on()

    def change_seating(self, change: Callable[[Referee], None]) -> None:
        """A move that is being worked out is dropped."""
        referee, viewer = self.referee, self.viewer
        try:
            change(referee)
        except BadInput as error:
            self.alert.emit(str(error))
            return
        self._worker.forget()
        people = [seat for seat, bot in enumerate(referee.terms.bots) if bot is None]
        self._at_the_screen = viewer
        self._is_newly_alone = keeps_secrets(referee.game) and people != [viewer]
        self.storage.keep()
        self.carry_on()

    def anticipate(self, move: str) -> None:
        """The player is pointing at it. A hint that is being looked for comes first."""
        ahead = self._head_start
        is_free = not self._worker.jobs or (ahead is not None and ahead.is_running)
        can_start = self.phase is Phase.ASKING and self.referee.game.needs_physics and is_free
        if can_start and not self.is_guided and not (ahead and ahead.move == move):
            job = partial(jobs.play, Excerpt.of(self.referee, self.referee.now), self.viewer, move)
            self._head_start = HeadStart(self._worker, move, job)

    def play(self, move: str) -> None:
        if self.phase is not Phase.ASKING:
            return
        ahead, self._head_start = self._head_start, None
        if ahead and ahead.move == move and ahead.is_good:
            self._enter(Phase.SETTLING)
            ahead.claim(self._hear, self._receive)
        else:
            self._ask_worker(Phase.SETTLING, jobs.play, move)

    def edit(self, change: str) -> None:
        if self.can_edit:
            self._ask_worker(Phase.SETTLING, jobs.edit, change, self.author)

    def ask_for_hint(self) -> None:
        if self.phase is Phase.ASKING:
            excerpt, self._head_start = Excerpt.of(self.referee, self.referee.now), None
            self._worker.submit(self.hinted.emit, jobs.hint, excerpt)

    def show_set_up(self, parts: Sequence[Part]) -> None:
        """In place of the first `carry_on`."""
        self.storage.follow_moves()
        self._enter(Phase.SHOWING)
        for part in parts:
            self.streamed.emit(part)
        self.moved.emit([])

    def watch_again(self, then: Callable[[Any], object]) -> None:
        """Stream the latest motion once more, and call `then` once it has all come."""
        start = worth_watching_from(self.referee, self.author)
        excerpt = Excerpt.of(self.referee, start or 0)
        job = partial(jobs.again, excerpt, self.viewer, start is None)
        self._worker.stream(self.streamed.emit, then, job)

    def stop_watching(self) -> None:
        if any(getattr(job, "func", None) is jobs.again for job in self._worker.jobs):
            self._worker.forget()

    def pause(self) -> None:
        self._go_to(self.referee.now)

    def hold(self) -> bool:
        """Stop the bots and the clock until `carry_on`. False if nothing needed stopping."""
        if self.phase in (Phase.PAUSED, Phase.OVER, Phase.REVIEWING):
            return False
        self._worker.forget()
        self._enter(Phase.PAUSED)
        return True

    def pin_note(self, index: int, text: str, maker: int | None) -> None:
        notes.pin(self.referee, index, text, maker)
        self.storage.keep(changed=index)

    def follow_campaign(self) -> None:
        """Once the game's campaign has been found, or it has been given another."""
        self.storage.keep()
        if self.phase is Phase.OVER:
            self.storage.record_ending()
        self.changed.emit()

    def shown(self) -> None:
        if self.phase is Phase.SHOWING:
            self.carry_on()

    def undo_target(self) -> int | None:
        return None if self.past else undoing.undo_target(self.referee)

    def redo_target(self) -> int | None:
        return None if self.past else undoing.redo_target(self.referee)

    def restart_target(self) -> int | None:
        can_restart = self.phase is Phase.ASKING and not self.is_guided
        return undoing.restart_target(self.referee) if can_restart else None

    def put_back_target(self) -> int | None:
        can_put_back = self.phase is Phase.ASKING and not self.is_guided
        return undoing.put_back_target(self.referee) if can_put_back else None

    def put_back(self) -> None:
        self._go_to(self.put_back_target())

    def restart_turn(self) -> None:
        self._go_to(self.restart_target())

    def undo(self) -> None:
        is_a_bots = self.is_streaming and not self._is_a_person(self.referee.to_move)
        if self.phase is Phase.SETTLING and not is_a_bots:
            self._go_to(self.referee.now)  # the move is not yet made, so dropping it undoes it
        else:
            self._go_to(self.undo_target())

    def redo(self) -> None:
        self._go_to(self.redo_target())

    def close(self) -> None:
        is_running = self.phase is Phase.SETTLING and self.referee.game.needs_physics
        if is_running and self._is_a_person(self.referee.to_move):
            self.blockSignals(True)
            self._worker.finish(_LONGEST_WAIT)  # a bot's move is simply made again
        self._worker.forget()
        self._worker.failed.disconnect(self._fail)
        self.countdown.follow(None)
        self.storage.close()

    def _clock(self) -> Clock | None:
        ask = self.referee.question
        return ask.clock(self.referee.state) if isinstance(ask, Ask) else None

    def _can_ask_now(self) -> bool:
        ask = self.referee.question
        if not isinstance(ask, Ask) or not self._is_a_person(ask.seat):
            return False
        return ask.seat == self.viewer or not ask.is_private(self.referee.state)

    def _is_a_person(self, actor: object) -> bool:
        return isinstance(actor, int) and self.referee.terms.bots[actor] is None

    def _ask(self) -> None:
        if move := automatic_move(self.referee):
            self._ask_worker(Phase.SETTLING, jobs.play, move)
        else:
            self._enter(Phase.ASKING)

    def _go_to(self, index: int | None) -> None:
        if index is None:
            return
        self._worker.forget()
        self.referee.go_to(index)
        if all(self.referee.terms.bots) and self.referee.to_move is not None:
            self.storage.follow_moves()
            self._enter(Phase.PAUSED)
        else:
            self.carry_on()

    def _ask_worker(self, phase: Phase, job: Callable[..., jobs.MoveResult], *more: object) -> None:
        self._submit(self._receive, job, *more)
        self._enter(phase)

    def _submit(self, then: Callable[[Any], None], job: Callable[..., Any], *more: object) -> None:
        given = (Excerpt.of(self.referee, self.referee.now), self.viewer, *more)
        if self.referee.game.needs_physics:
            self._worker.stream(self._hear, then, partial(job, *given))
        else:
            self._worker.submit(then, job, *given)

    def _hear(self, part: Part) -> None:
        if isinstance(part, Opening) and not self.is_streaming:
            self.phase, self.is_streaming = Phase.SETTLING, True
            self.changed.emit()
        self.streamed.emit(part)

    def _receive(self, outcome: jobs.MoveResult) -> None:
        referee, before = self.referee, self.referee.now
        outcome.excerpt.continue_in(referee)
        if referee.now > before:
            self._last_move_at, since = time.monotonic(), self._last_move_at
            referee.annotate(before + 1, seconds=round(self._last_move_at - since, 1))
            self.storage.follow_moves()
        elif referee.refused:
            self.storage.keep()
        self._enter(Phase.SHOWING)
        if outcome.refusal:
            self.alert.emit(outcome.refusal)
        self.moved.emit(outcome.motions)

    def _fail(self, cause: str) -> None:
        if self._head_start and not self._head_start.is_good:  # nobody has asked for that move
            self._head_start = None
        elif self.phase is Phase.OVER:  # it was being watched again
            self.changed.emit()
            self.alert.emit(cause)
        else:
            self._enter(Phase.ASKING if self._can_ask_now() else Phase.PAUSED)
            self.alert.emit(cause)

    def _enter(self, phase: Phase) -> None:
        if self._head_start:
            self._head_start.drop()
        self.phase, self.is_streaming, self._head_start = phase, False, None
        if phase is not Phase.REVIEWING:
            self.past = None
        self.countdown.follow(self._clock() if phase is Phase.ASKING else None)
        self.changed.emit()
