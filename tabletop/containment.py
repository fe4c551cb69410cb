"""Tries work that might never end, eat all memory or crash, in a copy of this process."""

import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

CPU_SECONDS = 10.0
"""For each step."""

_MORE_MEMORY = 2 * 2**30
_LONGEST_WAIT = 300  # seconds, in case the copy waits for a thread that it does not have


def first_fault(steps: Iterable[str]) -> str | None:
    """What goes wrong, if anything. `steps` is a generator that names each step before taking it.

    Where processes cannot fork, it runs here with no limits.
    """
    if sys.platform == "win32":
        return _take(steps)
    reading, writing = os.pipe()
    if not (child := os.fork()):
        _serve(steps, writing)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        fault = pipe.read().decode(errors="replace")
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status in (-signal.SIGPROF, -signal.SIGALRM):
        return "working it out never ends"
    return "working it out crashes" if status else fault or None


def _take(steps: Iterable[str]) -> str | None:
    step = ""
    try:
        for step in steps:  # noqa: B007
            pass
    except Exception as error:
        cause = str(error) if isinstance(error, ValueError) else f"it leads to {error!r}"
        return f"{step}: {cause}" if step else cause
    return None


def _serve(steps: Iterable[str], pipe: int) -> NoReturn:
    def timed() -> Iterable[str]:
        for step in steps:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            yield step

    status = 1
    try:
        _limit_self()
        os.write(pipe, (_take(timed()) or "")[:1000].encode(errors="replace"))
        status = 0
    finally:
        os._exit(status)  # the parent's files, windows and exit handlers are not this copy's


def _limit_self() -> None:
    import resource

    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or NumPy reserves memory for every core
    for timeout in (signal.SIGPROF, signal.SIGALRM):
        signal.signal(timeout, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    signal.alarm(_LONGEST_WAIT)
    with suppress(OSError, ValueError):  # not Linux, or under a lower limit already
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + _MORE_MEMORY,) * 2)
