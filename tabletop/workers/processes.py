"""Work in other processes. Each is a fresh interpreter, since a fork is unsafe beside threads."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tabletop.system.interrupts import held_back
from tabletop.system.memory import claim_process

_MOST_ON_WINDOWS = 61  # which cannot wait on more processes at once


T = TypeVar("T")

_ONE_JOB = """import os, pickle, sys
answer = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)  # so that nothing that the job prints can spoil its answer
sys.path[:] = pickle.load(sys.stdin.buffer)
with answer:
    pickle.dump(pickle.load(sys.stdin.buffer)(), answer)"""


def run_apart(job: Callable[[], T], seconds: float) -> T:
    """Work that might crash or never end, which then raises ChildProcessError or TimeoutError.

    Unlike a pool, it does not import the caller's main script again.
    """
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _ONE_JOB],
            input=pickle.dumps(sys.path) + pickle.dumps(job),
            capture_output=True,
            timeout=seconds,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # or each core reserves memory
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    if sys.platform != "win32" and done.returncode == -signal.SIGPROF:
        raise TimeoutError
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace"))
    answer: T = pickle.loads(done.stdout)
    return answer


def limit_self(cpu_seconds: float, memory: int) -> None:
    """For a job under `run_apart`. Each call starts its time afresh. Windows has neither limit."""
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        with suppress(OSError, ValueError):  # macOS, or under a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


class _Pool(ProcessPoolExecutor):
    def submit(self, job: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        with held_back():  # this may start a worker
            return super().submit(job, *arguments, **named)


def start_pool(workers: int, prepare: Callable[[], object] | None = None) -> ProcessPoolExecutor:
    """Its processes never outlive this one. Each calls `prepare` as it starts."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    with held_back():
        return _Pool(workers, multiprocessing.get_context("spawn"), partial(_serve_parent, prepare))


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """At once, without waiting for work in progress."""
    with held_back():
        for process in list((pool._processes or {}).values()):  # no public way before Python 3.14
            process.terminate()
    pool.shutdown()


def _serve_parent(prepare: Callable[[], object] | None) -> None:
    def follow() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    claim_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to act on
    threading.Thread(target=follow, daemon=True).start()
    if prepare:
        prepare()


@contextmanager
def silenced() -> Iterator[None]:
    """For C libraries that write banners and warnings straight to the process's output."""
    for stream in (sys.stdout, sys.stderr):
        if stream is not None:
            stream.flush()
    kept = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with Path(os.devnull).open("w") as nowhere:
        for descriptor in kept:
            os.dup2(nowhere.fileno(), descriptor)
    try:
        yield
    finally:
        for descriptor, copy in kept.items():
            os.dup2(copy, descriptor)
            os.close(copy)
