"""The save file: JSON that holds a snapshot of every position of a match."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from tabletop.errors import BadInput
from tabletop.model.motion import Body
from tabletop.rules.steps import Secret
from tabletop.textfiles import MEGABYTE, read_text

FORMAT = "tabletop-save"
VERSION = 1
SUFFIX = ".tabletop"
LARGEST = 64 * MEGABYTE

Actor = int | Literal["chance"]
Author = int | Literal["chance", "designer"]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's place in a campaign."""

    path: str
    campaign: str
    number: int
    follows: str
    """The token of the game before, which changes if that one is finished differently."""
    token: str


class Snapshot(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A position and the move that led to it.

    `state` and `bodies` list only the fields and the pieces that changed; a null body is a removal.
    """

    state: dict[str, Raw]
    steps: Raw
    bodies: dict[str, Body | None] = {}
    move: str = ""
    by: Author | None = None
    secret: Secret | None = None
    seconds: Annotated[float, Meta(ge=0, le=1e9)] = 0.0
    note: str = ""
    news: tuple[str, ...] = ()
    is_edited: bool = False
    stacked: tuple[str, ...] = ()


class Save(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    game: str
    shipped: bool
    """False for a game from someone's folder, even if it has the id of a shipped one."""
    rules_version: int
    names: list[str]
    bots: list[str | None]
    seed: int
    options: dict[str, Any]
    physics: bool
    manual_chance: bool
    edited: bool = False
    """Whether a designer has changed the game on the way to its present position."""
    legacy: Raw = Raw(b"null")
    """As it stood when the game began."""
    number: Annotated[int, Meta(ge=1)] = 1
    chapter: Chapter | None = None
    now: int
    """The index of the present position. Those after it have been undone."""
    refused: list[str]
    positions: list[Snapshot]


class _Heading(Struct):
    format: Any = None
    version: Any = None


def encode(save: Save) -> bytes:
    return msgspec.json.encode(save) + b"\n"


def decode(text: str | bytes, name: str) -> Save:
    foreign = BadInput(f"{name}: not a Tabletop save")
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.ValidationError, RecursionError):
        raise foreign from None
    except msgspec.DecodeError as error:
        opening = text[:200] if isinstance(text, str) else text[:200].decode(errors="replace")
        if FORMAT not in opening and not '{"format":"'.startswith(opening[:11]):
            raise foreign from None
        raise BadInput(f"{name}: the save is truncated or damaged ({error})") from None
    if heading.format != FORMAT:
        raise foreign
    if isinstance(heading.version, int) and heading.version > VERSION:
        raise BadInput(
            f"{name}: saved by a newer Tabletop (format version {heading.version}; this one reads "
            f"up to {VERSION}). Upgrade Tabletop to open it."
        )
    if heading.version != VERSION:
        raise damaged(name, f"{heading.version!r} is not a format version")
    try:
        return msgspec.json.decode(text, type=Save)
    except msgspec.DecodeError as error:
        raise damaged(name, error) from None


def read(path: Path) -> Save:
    return decode(read_text(path, LARGEST), str(path))


def damaged(name: str, cause: object) -> BadInput:
    return BadInput(f"{name}: the save is damaged ({cause})")
