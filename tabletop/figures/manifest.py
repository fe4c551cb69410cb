"""Remembers what each picture in a folder was drawn from, so that it is not drawn again."""

import hashlib
import json
from functools import cache
from pathlib import Path

import msgspec

from tabletop import outputs
from tabletop.common import resources
from tabletop.figures.plans import Plan
from tabletop.inputs.textfiles import check_replaceable, write_atomically

FORMAT = 1
NAME = ".figures.json"

_DRAWN_BY = ("faces", "figures", "geometry", "model", "render")


class _File(msgspec.Struct):
    format: int
    pictures: dict[str, list[str]]
    """By file name: a digest of its plan, and then of each file as it was written."""


class Manifest:
    """One that is missing, damaged or of another format only costs drawing again."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / NAME
        try:
            file = msgspec.json.decode(self._path.read_bytes(), type=_File)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            file = _File(FORMAT, {})
        self._pictures = file.pictures if file.format == FORMAT else {}

    def has(self, plan: Plan, files: list[Path]) -> bool:
        try:
            return self._pictures.get(files[0].name) == _digests(plan, files)
        except OSError:
            return False

    def known(self, files: list[Path]) -> dict[Path, list[str]]:
        """The digests of a figure's files as they were written."""
        digests = self._pictures.get(files[0].name, [])[1:]
        return {file: [digest] for file, digest in zip(files, digests, strict=False)}

    def check(self) -> None:
        check_replaceable(self._path)

    def record(self, plan: Plan, files: list[Path]) -> None:
        self._pictures[files[0].name] = _digests(plan, files)
        text = json.dumps({"format": FORMAT, "pictures": self._pictures}, indent=1, sort_keys=True)
        write_atomically(self._path, text.encode())


def _digests(plan: Plan, files: list[Path]) -> list[str]:
    drawn = _engine() + msgspec.msgpack.encode(plan, enc_hook=_plain)
    return [outputs.digest(drawn), *(outputs.digest(file.read_bytes()) for file in files)]


def _plain(value: object) -> object:
    return float(value) if isinstance(value, float) else repr(value)


@cache
def _engine() -> bytes:
    """A new Tabletop may draw the same plan differently."""
    package = resources.PACKAGE
    sources = [path for name in _DRAWN_BY for path in sorted((package / name).rglob("*.py"))]
    shaders = sorted(resources.asset("shaders").rglob("*.*"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources + shaders)).digest()
