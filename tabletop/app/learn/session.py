"""A game that follows its guide, until the learner finishes that or leaves it."""

from PySide6.QtCore import Signal

from tabletop.app import settings
from tabletop.app.learn import jobs
from tabletop.app.play.jobs import MoveResult
from tabletop.app.play.session import Phase, Session
from tabletop.app.worker import Worker
from tabletop.common.errors import IllegalMove
from tabletop.learning.hints import Hint
from tabletop.learning.lessons import Lesson
from tabletop.match.referee import Referee
from tabletop.rules.steps import Clock


class GuidedSession(Session):
    strayed = Signal(str)
    """A legal move that the guide did not ask for, and which was not played."""

    def __init__(self, referee: Referee, worker: Worker, lesson: Lesson) -> None:
        super().__init__(referee, worker, None, None)
        self.lesson: Lesson | None = lesson
        """None once the game is the learner's own."""
        self._beginnings = [(referee.now, lesson.copy())]
        """Of each step so far."""
        self.storage.is_suspended = True

    @property
    def expected(self) -> str | None:
        """The move that the learner is asked for, as the game spells it."""
        if self.lesson and self.lesson.due and self.phase is Phase.ASKING:
            return self._spelt(self.lesson.due.move)
        return None

    @property
    def can_edit(self) -> bool:
        return self.lesson is None and super().can_edit

    @property
    def is_guided(self) -> bool:
        return self.lesson is not None

    @property
    def set_up_until(self) -> int:
        return self._beginnings[0][0]

    def carry_on(self) -> None:
        if (lesson := self.lesson) is None:
            super().carry_on()
        elif (cue := lesson.due) is None:
            if lesson.step.play or (lesson.is_at_last_step and self.referee.to_move is None):
                self._end_step(lesson)
            else:
                self._enter(Phase.READING)
        elif not self._spelt(cue.move):
            self._give_up()
        elif cue.is_watched:
            self._perform(lesson, cue.move)
        elif self.referee.to_move == lesson.guide.seat:
            self._enter(Phase.ASKING)
        else:
            self._give_up()

    def play(self, move: str) -> None:
        if self.lesson is None:
            super().play(move)
        elif self.phase is Phase.ASKING and (cue := self.lesson.due):
            if cue.allows(move):
                self._perform(self.lesson, move)
            else:
                self.strayed.emit(move)

    def ask_for_hint(self) -> None:
        if move := self.expected:
            self.hinted.emit(Hint(move, "The guide asks for it."))
        else:
            super().ask_for_hint()

    def next_step(self) -> None:
        if self.lesson and self.phase is Phase.READING:
            self._end_step(self.lesson)

    def leave_guide(self) -> None:
        """Play on from here against the bots."""
        self._worker.forget()
        self.lesson = None
        self.storage.is_suspended = False
        self.carry_on()

    def undo_target(self) -> int | None:
        if self.lesson is None:
            return super().undo_target()
        return self._beginnings[-2][0] if len(self._beginnings) > 1 else None

    def redo_target(self) -> int | None:
        return None if self.lesson else super().redo_target()

    def undo(self) -> None:
        """In the guide, back to the start of the step before."""
        if self.lesson is None:
            super().undo()
        elif len(self._beginnings) > 1:
            self._beginnings.pop()
            index, lesson = self._beginnings[-1]
            self.lesson = lesson.copy()
            self._go_to(index)

    def _end_step(self, lesson: Lesson) -> None:
        if not lesson.is_at_last_step:
            lesson.number += 1
            self._beginnings.append((self.referee.now, lesson.copy()))
            if lesson.is_at_last_step:
                settings.remember(learnt=sorted({*settings.recall().learnt, self.referee.game.id}))
            self.carry_on()
        elif self.referee.to_move is None:
            self._enter(Phase.OVER)
        else:
            self.leave_guide()

    def _give_up(self) -> None:
        self.leave_guide()
        self.alert.emit("The game has gone another way than its guide, so it is now yours to play.")

    def _spelt(self, typed: str) -> str | None:
        try:
            return self.referee.legal_move(typed) if self.referee.question else None
        except IllegalMove:
            return None

    def _perform(self, lesson: Lesson, move: str) -> None:
        def receive(answer: tuple[MoveResult, int]) -> None:
            result, taken = answer
            was_the_guides_own = lesson.due is not None and lesson.due.move == move
            lesson.done += taken
            if not taken and was_the_guides_own:
                self.lesson = None  # or it would be tried again for ever
                self.storage.is_suspended = False
            self._receive(result)

        self._submit(receive, jobs.play, move, lesson.later_moves)
        self._enter(Phase.SETTLING)

    def _clock(self) -> Clock | None:
        """Nobody is hurried while reading."""
        return None if self.lesson else super()._clock()
