"""A second process for slow work, which would hold the GIL and freeze the window."""

import multiprocessing
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tabletop.app import jobs
from tabletop.common.errors import TabletopError
from tabletop.workers import processes

Job = Callable[[], Any]

_MOST_AT_ONCE = 60  # parts, so that a quick worker cannot keep the window from drawing
_LISTENING = 3  # ms between looks for parts of an answer


def in_words(error: BaseException) -> str:
    if isinstance(error, BrokenExecutor):
        return "The worker process stopped unexpectedly. Nothing is lost; try again."
    return str(error) if isinstance(error, TabletopError) else f"{type(error).__name__}: {error}"


class Worker(QObject):
    """Does its jobs in order, and hands each answer to the job's `then`."""

    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject, modules: tuple[str, ...] = ()) -> None:
        """With modules to import ahead of time, it starts at once; or else at its first job."""
        super().__init__(parent)
        self._modules = modules
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: deque[tuple[Job, Callable[[Any], object]]] = deque()
        self._awaited: Future[Any] | None = None
        self._pipe: Any = None
        self._streamed = 0
        """How many jobs have sent their answers in parts, which numbers the latest."""
        self._hear: Callable[[Any], object] | None = None
        self._streaming: Future[Any] | None = None
        self._listening = QTimer(self, interval=_LISTENING)
        self._listening.timeout.connect(self._listen)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.restart()

    @property
    def jobs(self) -> list[Job]:
        """Those not yet answered."""
        return [job for job, _ in self._waiting]

    def queue(self, then: Callable[[Any], object], job: Job) -> None:
        self._waiting.append((job, then))
        self._next()

    def submit(self, then: Callable[[Any], object], job: Callable[..., Any], *given: Any) -> None:
        """In place of any earlier job."""
        self.forget()
        self.queue(then, partial(job, *given))

    def stream(
        self, hear: Callable[[Any], object], then: Callable[[Any], object], job: Job
    ) -> None:
        """In place of any earlier job. `hear` gets all that it sends before `then` is called."""
        self.forget()
        self._streamed += 1
        self._hear = hear
        self._waiting.append((job, then))
        self._awaited = self._streaming = self._start(job, self._streamed)
        self._awaited.add_done_callback(self._announce)
        self._listening.start()

    def prepare(self, job: Job) -> None:
        """A job whose only use is to make later ones quick."""
        self._start(job)

    def finish(self, seconds: float) -> None:
        """Wait so long for the present answer, and hand it over without its parts."""
        future, self._hear, ends = self._awaited, None, time.monotonic() + seconds
        while future and not future.done() and time.monotonic() < ends:
            self._listen()
            time.sleep(_LISTENING / 1000)
        if future and future.done():
            self._deliver(future)

    def forget(self) -> None:
        if self._hear:
            with suppress(OSError):
                self._pipe.send(self._streamed)
        self._hear = None
        self._waiting.clear()
        self._awaited = None

    def restart(self) -> None:
        """Drops any job that is running, and all the memory that earlier ones took."""
        self.close()
        if self._modules:
            self._start(partial(jobs.load, self._modules))

    def close(self) -> None:
        self.forget()
        if self._pool:
            processes.stop_pool(self._pool)
            self._pool = None
            self._listening.stop()
            self._pipe.close()

    def _start(self, job: Job, number: int = 0) -> Future[Any]:
        if self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(jobs.do, job, number)
        self._pipe, far_end = multiprocessing.Pipe()
        with far_end:  # closed here, so that the worker's death ends any read
            self._pool = processes.start_pool(1, partial(jobs.connect, far_end))
            return self._pool.submit(jobs.do, job, number)

    def _listen(self, most: int = _MOST_AT_ONCE) -> None:
        """Even to a job that has been forgotten, which would otherwise wait on a full pipe."""
        is_done = self._streaming is None or self._streaming.done()
        for _ in range(most) if most else count():
            if (sent := self._read()) is None:
                if is_done:
                    self._listening.stop()
                return
            if sent[0] == self._streamed and self._hear:
                self._hear(sent[1])

    def _read(self) -> tuple[int, object] | None:
        try:
            return self._pipe.recv() if self._pipe.poll() else None
        except (EOFError, OSError):  # the job's failure tells of that
            return None

    def _next(self) -> None:
        if self._waiting and self._awaited is None:
            self._awaited = self._start(self._waiting[0][0])
            self._awaited.add_done_callback(self._announce)

    def _announce(self, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # the window has gone
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        if future is self._awaited and future is self._streaming:
            self._listen(most=0)
        if future is not self._awaited:
            return
        self._hear = None
        _, then = self._waiting.popleft()
        self._awaited = None
        self._next()
        if error := future.exception():
            self.failed.emit(in_words(error))
        else:
            then(future.result())
