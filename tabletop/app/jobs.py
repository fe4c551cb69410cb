"""What every worker runs. Nothing here loads Qt."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tabletop.common.errors import TabletopError
from tabletop.match.catalog import blaming


@dataclass
class _Line:
    """To the window, for what cannot wait until a job is done."""

    pipe: Any = None
    job: int = 0
    dropped: int = -1
    """The latest job that the window has said that it no longer wants."""


_line = _Line()


def connect(pipe: Any) -> None:
    _line.pipe = pipe


def do(job: Callable[[], object], number: int = 0) -> object:
    _line.job = number
    with blaming():
        return job()


def is_heard() -> bool:
    """Whether the window takes parts of the present job's answer."""
    return bool(_line.job)


def send(part: object) -> None:
    """It ends a job that is no longer wanted, so that the next need not wait."""
    while _line.pipe.poll():
        _line.dropped = _line.pipe.recv()
    if _line.job <= _line.dropped:
        raise TabletopError("the job was dropped")
    _line.pipe.send((_line.job, part))


def load(modules: tuple[str, ...]) -> None:
    for module in modules:
        importlib.import_module(module)
