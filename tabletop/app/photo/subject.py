"""What is being photographed, and the command or figure that says how."""

import hashlib
import re
import shlex
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from msgspec import structs

from tabletop.app.data_folder import data_folder
from tabletop.inputs.textfiles import make_folder, write_atomically
from tabletop.layouts import Layout
from tabletop.layouts.writing import layout_text
from tabletop.match import catalog, saving
from tabletop.match.inventory import inventory_seen_by
from tabletop.match.playing_on import PLAYED_ON
from tabletop.match.referee import Referee
from tabletop.match.secrecy import keeps_secrets
from tabletop.model import Piece, Vec3
from tabletop.prototypes import Prototype
from tabletop.prototypes.opening import linked_bytes
from tabletop.render.camera import Camera
from tabletop.rules import Ask, Supply
from tabletop.store.saves import SUFFIX
from tabletop.tomlfiles import writing

_FLAGS = ("size", "dpi", "background", "style", "quality", "seat")
_MOST_MOVES = 500


@dataclass(frozen=True)
class PhotoSubject:
    name: str
    pieces: list[Piece]
    table: Referee | Layout
    seat: int | None = None
    home: Path | None = None
    """The folder of its game or prototype."""
    prototype: Prototype | None = None

    @classmethod
    def of_game(cls, referee: Referee, seat: int | None) -> "PhotoSubject":
        game = referee.game
        return cls(game.id, referee.pieces(seat), referee.clone(), seat, game.folder)

    @classmethod
    def of_layout(cls, layout: Layout, prototype: Prototype | None = None) -> "PhotoSubject":
        home = prototype.folder if prototype and not prototype.is_bare else None
        return cls("table", layout.pieces, layout, None, home, prototype)

    @property
    def suffix(self) -> str:
        return SUFFIX if isinstance(self.table, Referee) else ".toml"

    @property
    def moves(self) -> list[str] | None:
        """The legal ones that this seat may know. A layout has none at all."""
        if not isinstance(referee := self.table, Referee):
            return None
        is_open = referee.to_move == self.seat or not keeps_secrets(referee.game)
        is_asked = isinstance(referee.question, Ask)
        return list(referee.legal_moves()[:_MOST_MOVES]) if is_open and is_asked else []

    def name_of(self, piece: Piece, point: Vec3) -> str:
        """What the box's list calls it, or else the start of what pointing at it says."""
        if isinstance(table := self.table, Layout):
            one = table.singles.get(piece.id)
            name = re.sub(r"( \(\d+\))?$", "", one.label or one.name) if one else ""
            if one and one.front and piece.pose.point((0, 0, 1))[2] < piece.pose.position[2]:
                stock = self.prototype.stock if self.prototype else ()
                name = next((each.deck for each in stock if each.key == one.row), "") or "Face down"
        else:
            names = (each.name for each in self._box if each.component == piece.component)
            said = table.game.table.describe(table.seen_by(self.seat), piece.id, point)
            name = next(names, "") or re.split(r"[:;,(\n]|\.\s|\.$", said)[0].strip()
        name = name or piece.component.name
        return name[:1].upper() + name[1:]

    @cached_property
    def _box(self) -> list[Supply]:
        assert isinstance(self.table, Referee)
        return inventory_seen_by(self.table, self.seat, Random(0))

    @cached_property
    def data(self) -> bytes:
        """A save or a layout."""
        if isinstance(self.table, Referee):
            return saving.to_bytes(self.table)
        return layout_text(self.table, _folder()).encode()

    @property
    def game_folder(self) -> Path | None:
        """Of a game that does not ship with Tabletop."""
        if isinstance(self.table, Layout) or catalog.source_of(self.table.game) == self.name:
            return None
        return self.table.game.folder

    def origin_in(self, folder: Path, file: Path) -> tuple[dict[str, Any], bytes]:
        """The keys that reach this position from a folder, and the bytes of any file they name."""
        named = file.relative_to(folder).as_posix()
        if isinstance(table := self.table, Layout):
            return {"layout": named}, linked_bytes(table, file, self.prototype)
        if _can_be_replayed(table):
            return {"game": ".", **_script(table)}, b""
        apart = table.clone()
        apart.amend(chapter=None)  # which has the campaign's path
        return {"game": ".", "save": named}, saving.to_bytes(apart)

    def kept(self) -> Path:
        """The position as a file that stays, so that a copied command goes on working."""
        digest = hashlib.sha256(self.data).hexdigest()[:10]
        path = _folder() / f"{self.name}-{digest}{self.suffix}"
        make_folder(path.parent)
        write_atomically(path, self.data)
        return path

    def arguments(self, keys: Mapping[str, Any], output: Path) -> list[str]:
        """Of `tabletop`."""
        words = ["shot", str(self.kept()), "-o", str(output)]
        words += ["--game", str(self.game_folder)] if self.game_folder else []
        for key, value in self.seated(keys).items():
            if key in _FLAGS:
                words += [f"--{key}", str(value)]
            elif key == "svg":
                words.append("--svg")
            elif key == "marks":
                words += [w for mark in value for w in ("--mark", _inline(mark))]
            else:
                words += ["--set", _inline({key: value}).replace(" = ", "=", 1)]
        return words

    def command(self, keys: Mapping[str, Any], output: Path) -> str:
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        return join(["tabletop", *self.arguments(keys, output)])

    def figure(self, keys: Mapping[str, Any]) -> str:
        """To paste into a file of figures."""
        origin = {"save" if self.suffix == SUFFIX else "layout": str(self.kept())}
        if isinstance(self.table, Referee) and _can_be_replayed(self.table):
            origin = {"game": self.name, **_script(self.table)}
        origin |= {"game": str(self.game_folder)} if self.game_folder else {}
        return writing.table(origin | self.seated(keys), "figure", "photo")

    def seated(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        return dict(keys) if self.seat is None else {"seat": self.seat, **keys}


def camera_keys(camera: Camera) -> dict[str, Any]:
    return {
        "bearing": round(camera.bearing, 2),
        "pitch": round(camera.pitch, 2),
        **({"flat": True} if camera.is_flat else {}),
        "target": [round(value, 1) + 0.0 for value in camera.target],
        "span": round(camera.span, 1),
    }


def _folder() -> Path:
    return data_folder() / "photos"


def _inline(mark: Mapping[str, Any]) -> str:
    return ", ".join(writing.table({key: value}).strip() for key, value in mark.items())


def _script(referee: Referee) -> dict[str, Any]:
    terms = referee.terms
    usual = structs.asdict(terms.game.options())
    options = {k: v for k, v in structs.asdict(terms.options).items() if v != usual[k]}
    is_named = any(n != seat.name for n, seat in zip(terms.names, terms.game.seats, strict=False))
    keys = {"players": terms.players, "seed": terms.seed, "options": options}
    keys |= {"names": list(terms.names) * is_named, "moves": [p.move for p in referee.played()]}
    return {k: v for k, v in keys.items() if v} | ({} if terms.physics else {"physics": False})


def _can_be_replayed(referee: Referee) -> bool:
    """A script cannot begin from a campaign or another game, nor act out of turn."""
    questions = (position.steps[0] for position in referee.positions[: referee.now])
    askees = (each.seat if isinstance(each, Ask) else "chance" for each in questions)
    is_in_turn = all(
        p.by in (seat, "designer") for seat, p in zip(askees, referee.played(), strict=True)
    )
    return is_in_turn and referee.terms.legacy is None and referee.positions[0].move != PLAYED_ON
