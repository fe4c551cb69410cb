"""A second process for physics and bots, since both hold the GIL and would freeze the window."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from tabletop import processes
from tabletop.app import jobs
from tabletop.errors import TabletopError


class Worker(QObject):
    """Runs one job at a time. A newer job, or `forget`, drops the answer to an older one."""

    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = self._new_pool()
        self._awaited: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(self, then: Callable[[Any], None], job: Callable[..., Any], *arguments: Any) -> None:
        self.forget()
        try:
            future = self._pool.submit(jobs.do, job, *arguments)
        except BrokenExecutor:
            self._pool = self._new_pool()
            future = self._pool.submit(jobs.do, job, *arguments)
        self._awaited = (future, then)
        future.add_done_callback(self._announce)

    def forget(self) -> None:
        self._awaited = None

    def restart(self) -> None:
        """Drops any job that is running, and all the memory that the last game took."""
        self.close()
        self._pool = self._new_pool()

    def close(self) -> None:
        self.forget()
        processes.stop_pool(self._pool)

    def _new_pool(self) -> ProcessPoolExecutor:
        pool = processes.start_pool(1)
        pool.submit(jobs.load_physics)
        return pool

    def _announce(self, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # the window has gone
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        if self._awaited is None or self._awaited[0] is not future:
            return
        then, self._awaited = self._awaited[1], None
        error = future.exception()
        if error is None:
            then(future.result())
        elif isinstance(error, BrokenExecutor):
            self.failed.emit("Physics stopped unexpectedly. Nothing is lost; try again.")
        else:
            plain = isinstance(error, TabletopError)
            self.failed.emit(str(error) if plain else f"{type(error).__name__}: {error}")
