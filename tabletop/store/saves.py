"""The save file: JSON that holds a snapshot of every position of a match."""

import textwrap
import zlib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from tabletop.common.errors import BadInput
from tabletop.inputs.textfiles import MEGABYTE, read_text
from tabletop.model.motion import Body
from tabletop.rules.steps import Secret

FORMAT = "tabletop-save"
VERSION = 1
SUFFIX = ".tabletop"
LARGEST = 64 * MEGABYTE
MOST_POSITIONS = 200_000
LONGEST_TITLE, LONGEST_ABOUT = 60, 300

_LAST_FIELD = b',"checksum":'
_LONGEST_CAUSE = 200

Count = Annotated[int, Meta(ge=1, le=10**9)]
Actor = int | Literal["chance"]
Author = int | Literal["chance", "designer"]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's place in a campaign."""

    path: str
    campaign: str
    number: Count
    follows: str
    """The token of the game before, which changes if that one is finished differently."""
    token: str


class Preset(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The challenge or the arranged set-up that a game starts from."""

    title: Annotated[str, Meta(max_length=LONGEST_TITLE)]
    about: Annotated[str, Meta(max_length=LONGEST_ABOUT)] = ""
    par: int | None = None
    arrangement: Any = None
    is_arranging: bool = False
    """The moves arrange a set-up, and do not play it."""
    is_ranked: bool = False
    """It was begun in the window, and no bot has had the seat."""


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
    """Of the game when the match began."""
    latest_rules_version: int = 1
    """Of the game when the file was written, which gave its states their form."""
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
    number: Count = 1
    chapter: Chapter | None = None
    preset: Preset | UnsetType = UNSET
    """Left out if there is none, so that releases from before it open the save."""
    now: int
    """The index of the present position. Those after it have been undone."""
    refused: list[str]
    positions: Annotated[list[Snapshot], Meta(max_length=MOST_POSITIONS)]
    checksum: str = ""
    """Of all that comes before it. `decode` leaves it empty if the file has been changed since."""


class _Heading(Struct):
    format: Any = None
    version: Any = None


def encode(save: Save) -> bytes:
    return sealed(msgspec.json.encode(save).rpartition(_LAST_FIELD)[0])


def sealed(body: bytes, crc: int = 0) -> bytes:
    """The end of a file with its checksum. `crc` is that of what comes before the body."""
    return body + _LAST_FIELD + f'"{zlib.crc32(body, crc):08x}"}}\n'.encode()


def around_positions(save: Save) -> tuple[bytes, bytes]:
    """The text before the positions and after them, with all that moves change at the end."""
    fields = {name: v for name, v in msgspec.structs.asdict(save).items() if v is not UNSET}
    late = {name: fields.pop(name) for name in ("manual_chance", "edited", "now", "refused")}
    del fields["positions"], fields["checksum"]
    opening, closing = msgspec.json.encode(fields)[:-1], msgspec.json.encode(late)[1:-1]
    return opening + b',"positions":[', b"]," + closing


def decode(text: str | bytes, name: str) -> Save:
    foreign = BadInput(f"{name}: not a Tabletop save")
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.ValidationError, UnicodeError, RecursionError):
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
        save = msgspec.json.decode(text, type=Save)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(name, error) from None
    body = (text.encode() if isinstance(text, str) else text).rpartition(_LAST_FIELD)[0]
    if save.checksum != f"{zlib.crc32(body):08x}":
        save.checksum = ""
    return save


def read(path: Path) -> Save:
    return decode(read_text(path, LARGEST), str(path))


def damaged(name: str, cause: object) -> BadInput:
    return BadInput(f"{name}: the save is damaged ({briefly(cause)})")


def briefly(cause: object) -> str:
    return textwrap.shorten(str(cause)[: 2 * _LONGEST_CAUSE], _LONGEST_CAUSE, placeholder="...")
