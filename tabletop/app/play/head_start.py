"""Works a move out while the player is still pointing at it, so that a click shows it at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop.app.worker import Job, Worker


class HeadStart:
    """What the worker sends is kept unseen until `claim`, and is lost if that never comes."""

    def __init__(self, worker: Worker, move: str, job: Job) -> None:
        self.move = move
        self._worker, self._job = worker, job
        self._kept: list[tuple[bool, object]] = []
        self._to: tuple[Callable[[Any], object], Callable[[Any], object]] | None = None
        worker.stream(partial(self._take, False), partial(self._take, True), job)

    @property
    def is_running(self) -> bool:
        return self._job in self._worker.jobs

    @property
    def is_good(self) -> bool:
        """Unless another job has taken its place, or it has failed."""
        return self.is_running or any(is_answer for is_answer, _ in self._kept[-1:])

    def claim(self, hear: Callable[[Any], object], then: Callable[[Any], object]) -> None:
        """As `Worker.stream` takes them."""
        self._to = hear, then
        for is_answer, sent in self._kept:
            self._take(is_answer, sent)

    def drop(self) -> None:
        if self.is_running:
            self._worker.forget()

    def _take(self, is_answer: bool, sent: object) -> None:
        if self._to:
            self._to[is_answer](sent)
        else:
            self._kept.append((is_answer, sent))
