"""Users' art, fonts and meshes, as they were at one moment."""

import os
from pathlib import Path

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.common.spelling import nearest, suggestion
from tabletop.inputs.textfiles import MEGABYTE


class UserFile(Struct, frozen=True):
    """A picture or font on disk, as a mark refers to it.

    Once the file changes, `at` gives a different value, so nothing made from it goes stale.
    """

    path: Path
    version: tuple[int, ...] = ()

    @classmethod
    def at(cls, path: Path) -> "UserFile":
        """The file at this path, as it is now."""
        path = Path(os.path.realpath(in_any_case(path)))
        try:
            status = path.stat()
        except OSError:
            return cls(path)
        return cls(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))

    def read(self, limit: int) -> bytes:
        path = self.path
        if not os.path.exists(path):
            near = nearest(path.name, _names_in(path.parent))
            offer = f"; {suggestion(path.name, near)}" if near else ""
            raise BadInput(f"there is no file {path}{offer}")
        if not os.path.isfile(path):
            raise BadInput(f"{path} is not an ordinary file")
        try:
            if path.stat().st_size > limit:
                raise BadInput(f"{path.name} is larger than the limit of {limit // MEGABYTE} MB")
            data = path.read_bytes()
        except OSError as error:
            raise BadInput(f"cannot read {path}: {error.strerror}") from None
        if not data:
            raise BadInput(f"{path.name} is empty")
        return data


class HeldFile(UserFile, frozen=True):
    """A picture that was made in memory, and stands in for a file."""

    data: bytes = b""

    @classmethod
    def of(cls, name: str, data: bytes) -> "HeldFile":
        return cls(Path(name), (len(data),), data)

    def read(self, limit: int) -> bytes:
        return self.data


def in_any_case(path: Path) -> Path:
    """A layout written on Windows or a Mac may spell a file's name in another case."""
    if os.path.lexists(path) or path.parent == path or len(path.parts) > 64:
        return path
    folder = in_any_case(path.parent)
    alike = [name for name in _names_in(folder) if name.casefold() == path.name.casefold()]
    return folder / (alike[0] if len(alike) == 1 else path.name)


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []
