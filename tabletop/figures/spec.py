"""What a figure's few lines of data say. Each field is a key of the file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from tabletop.figures.values import Coordinate, Moves, Places, Scale, Size, Words
from tabletop.render.studio.settings import BackdropName, LightingName
from tabletop.tomlfiles import Angle, Between, Length, Node, Share
from tabletop.tomlfiles.colours import Colour

Side = Literal["south", "east", "north", "west"]
_Points = Annotated[float, Between(-5000, 5000)]


class Origin(Struct, frozen=True):
    """What is on the table before any move."""

    game: Node | None = None
    save: Path | None = None
    layout: Node | None = None
    campaign: Path | None = None
    players: int | None = None
    seed: int | None = None
    names: tuple[str, ...] = ()
    options: dict[str, Node] = {}
    physics: bool = True


class Framing(Struct, frozen=True):
    """The figures of a series agree on all of this."""

    view: str = "perspective"
    bearing: Annotated[Angle, Between(-720, 720)] | None = None
    pitch: Annotated[Angle, Between(0, 90)] | None = None
    flat: bool | None = None
    target: tuple[Coordinate, Coordinate, Coordinate] | None = None
    span: Annotated[Length, Between(1, 10_000)] | None = None
    scale: Scale | None = None
    fit: Literal["all", "play"] = "all"
    margin: Annotated[Share, Between(0, 0.4)] = 0.04
    size: Size | None = None
    dpi: Annotated[int, Between(1, 10_000)] | None = None
    text_size: Annotated[float, Between(3, 72)] = 8.5
    columns: Annotated[int, Between(1, 12)] | None = None


class Finish(Struct, frozen=True):
    background: Literal["table", "white", "transparent"] = "table"
    style: Literal["photo", "line", "studio"] = "photo"
    quality: Literal["draft", "final"] = "draft"
    key: bool = True
    svg: bool = False
    lighting: LightingName = "softbox"
    backdrop: BackdropName = "paper"
    backdrop_colour: Colour | None = None
    blur: Annotated[float, Between(0, 5)] | None = None

    @property
    def is_cut_out(self) -> bool:
        """It has no table, so a piece that ran out of the picture would look broken off."""
        return self.background != "table" or self.style == "line"


class BoxWords(Struct, frozen=True):
    """What is printed on the box, in place of the game's own."""

    title: Words | None = None
    blurb: Words | None = None
    facts: Words | None = None
    art: Path | None = None
    front: Path | None = None


class Role(Struct, frozen=True):
    caption: str = ""
    series: str = ""
    sheet: bool | Literal["all"] = False
    box: bool | BoxWords = False
    spread: bool = False
    animate: Moves = ()
    replay: bool = False
    type: Literal["png", "gif", "webp"] | None = None
    then: tuple[Node, ...] = ()


class Mark(Struct, frozen=True):
    kind: str
    places: tuple[Node, ...]
    node: Node
    details: "Details"


class Details(Struct, frozen=True):
    text: Words = ""
    colour: Colour | None = None
    to: Node | None = None
    rule: str = ""
    number: Annotated[int, Between(1, 99)] | None = None
    offset: tuple[_Points, _Points] | None = None
    """Of its words or its number, to the right and up from what it marks."""
    along: Literal["x", "y", "z"] | None = None
    unit: Literal["mm", "cm", "in"] = "mm"


class Explosion(Struct, frozen=True):
    gap: Annotated[Length, Between(0, 500)] = 15.0
    pieces: Places = ()


class Cut(Struct, frozen=True):
    at: Node
    side: Side | None = None
    pieces: Places = ()


class Panel(Struct, frozen=True):
    """One position of a figure. A strip has several, and each plays on from the last."""

    moves: Moves = ()
    bots: str | None = None
    turns: Annotated[int, Between(0, 5000)] | None = None
    seat: Annotated[int, Between(0, 99)] | Literal["mover"] | None = None
    title: Words = ""
    marks: tuple[Node, ...] = ()
    frame: Places = ()
    focus: Node | None = None
    only: Places = ()
    hide: Places = ()
    explode: Annotated[Length, Between(0, 500)] | Explosion | None = None
    cut: Node | None = None
    legal: tuple[Node, ...] = ()
    illegal: dict[str, Node] = {}
    scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    to_move: int | Literal["chance", "nobody"] | None = None


@dataclass(frozen=True)
class Figure:
    name: str
    node: Node
    origin: Origin
    framing: Framing
    finish: Finish
    role: Role
    panels: tuple[tuple[Panel, Node], ...]

    @property
    def is_animated(self) -> bool:
        return bool(self.role.animate or self.role.replay)

    @property
    def suffix(self) -> str:
        return f".{self.role.type or ('gif' if self.is_animated else 'png')}"

    def about(self, node: Node | None = None) -> str:
        """How a message about it begins."""
        place = (node or self.node).place
        return f"{place}: figure {self.name!r}" if self.name else place
