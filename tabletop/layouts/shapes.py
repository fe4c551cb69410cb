"""The shapes that a layout can ask for. Their fields are the keys of a [[piece]]."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.model import Component
from tabletop.tomlfiles import Between, Length, Share, read

Size = Annotated[Length, Between(0.05, 3000)]
Gap = Annotated[Length, Between(0, 3000)]
Coordinate = Annotated[Length, Between(-10_000, 10_000)]
Scale = Annotated[Share, Between(0.01, 100)]


class Box(Struct, frozen=True):
    width: Size = 16.0
    depth: Size = 16.0
    height: Size = 16.0


class Disc(Struct, frozen=True):
    diameter: Size = 25.0
    height: Size = 5.0


class Sphere(Struct, frozen=True):
    diameter: Size = 16.0


class Tube(Struct, frozen=True):
    diameter: Size = 16.0
    bore: Size = 8.0
    height: Size = 12.0


class Polyomino(Struct, frozen=True):
    picture: Annotated[str, lambda node: "\n".join(read(node, list[str]))] = "##.\n.##"
    """A line of text to a row of squares, north first. Dots and spaces are empty."""
    side: Size = 20.0
    height: Size = 10.0
    trim: Gap = 0.0


class HollowCube(Struct, frozen=True):
    """Open at the top. It is a cube unless it is given a depth or a height."""

    width: Size = 30.0
    depth: Size | None = None
    height: Size | None = None
    wall: Size = 2.0


class OpenBox(Struct, frozen=True):
    width: Size = 120.0
    depth: Size = 80.0
    height: Size = 40.0
    wall: Size = 2.0


class Tray(Struct, frozen=True):
    """A shallow open box, with dividers between its columns and rows of wells."""

    width: Size = 160.0
    depth: Size = 100.0
    height: Size = 20.0
    wall: Size = 2.0
    columns: Annotated[int, Between(1, 30)] = 1
    rows: Annotated[int, Between(1, 30)] = 1


class Ramp(Struct, frozen=True):
    """A wedge that falls to the south, where it is `toe` high."""

    width: Size = 60.0
    depth: Size = 150.0
    height: Size = 40.0
    toe: Gap = 0.0


class Chute(Struct, frozen=True):
    """A channel that falls to the south. Its sides stand `side` above its bed."""

    width: Size = 30.0
    depth: Size = 150.0
    drop: Gap = 40.0
    side: Size = 12.0
    wall: Size = 2.0


class Funnel(Struct, frozen=True):
    """A cone, `height` tall and `diameter` across inside, on a tube that is `spout` long."""

    diameter: Size = 100.0
    bore: Size = 24.0
    height: Size = 45.0
    spout: Gap = 15.0
    wall: Size = 2.0


class Prism(Struct, frozen=True):
    sides: Annotated[int, Between(3, 64)] = 6
    side: Size = 15.0
    height: Size = 6.0


class Die(Struct, frozen=True):
    sides: Literal[4, 6, 8, 10, 12, 20] = 6
    size: Size = 16.0
    """Its height as it lies on the table."""
    stretch: Annotated[Share, Between(0.2, 5)] = 1.0
    """Along the axis of a cube's 1 and 6, or of a d8's or d10's points."""


class Card(Struct, frozen=True):
    width: Size = 63.0
    depth: Size = 88.0
    height: Size = 0.3
    corner: Gap = 3.0


class Hole(Struct, frozen=True):
    """Round or oblong, and placed from the middle of its board. Several fill a row or a grid."""

    at: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    diameter: Size | None = None
    size: tuple[Size, ...] = ()
    count: Annotated[int, Between(1, 5000)] = 1
    step: tuple[Coordinate, Coordinate] | None = None
    grid: Annotated[int, Between(0, 5000)] = 0

    def __post_init__(self) -> None:
        if bool(self.diameter) == bool(self.size) or len(self.size) > 2:
            raise BadInput("a hole has either a diameter or a size, as [width, depth]")
        if self.count > 1 and not self.step:
            raise BadInput("several holes need a step, as [x, y]")


class Tile(Card, frozen=True):
    width: Size = 45.0
    depth: Size = 45.0
    height: Size = 2.0
    corner: Gap = 1.5
    holes: tuple[Hole, ...] = ()


class Board(Card, frozen=True):
    width: Size = 400.0
    depth: Size = 400.0
    height: Size = 2.0
    corner: Gap = 4.0
    holes: tuple[Hole, ...] = ()


class Pegboard(Struct, frozen=True):
    """Its origin is the middle of the board's top. Staggered rows alternate, one peg shorter."""

    rows: Annotated[int, Between(1, 60)] = 7
    columns: Annotated[int, Between(1, 60)] = 7
    spacing: Size = 28.0
    row_spacing: Size | None = None
    staggered: bool = True
    peg_diameter: Size = 5.0
    peg_height: Size = 20.0
    height: Size = 6.0
    rails: bool = False
    """Walls along the west and east edges."""
    headroom: Gap = 0.0
    """More bare board at the north end, for marbles to start from."""


class Outline(Struct, frozen=True):
    """Extruded from points, or from the filled shapes of an SVG file."""

    points: tuple[tuple[Coordinate, Coordinate], ...] = ()
    file: Path | None = None
    width: Size | None = None
    height: Size = 8.0


class Model(Struct, frozen=True):
    """From an STL, OBJ, glTF or 3MF file."""

    file: Path
    unit: Literal["mm", "cm", "m", "in", "ft"] | None = None
    up: Literal["x", "y", "z", "-x", "-y", "-z"] | None = None
    height: Size | None = None
    """Scales it to this, whatever its unit."""
    scale: Scale = 1.0
    wall: Size | None = None
    """Thickens a surface that is open on purpose, instead of closing it."""
    convex: bool = False


class GamePiece(Struct, frozen=True):
    game: str
    piece: str
    scale: Scale = 1.0


class Assembly(Struct, frozen=True):
    """Any component at all, spelt out part by part."""

    component: Component
    scale: Scale = 1.0


Shape = (
    Box
    | Disc
    | Sphere
    | Tube
    | Polyomino
    | HollowCube
    | OpenBox
    | Tray
    | Ramp
    | Chute
    | Funnel
    | Prism
    | Die
    | Card
    | Pegboard
    | Outline
    | Model
    | GamePiece
    | Assembly
)

SHAPES: dict[str, type[Shape]] = {
    "box": Box,
    "disc": Disc,
    "sphere": Sphere,
    "tube": Tube,
    "polyomino": Polyomino,
    "hollow cube": HollowCube,
    "open box": OpenBox,
    "tray": Tray,
    "ramp": Ramp,
    "chute": Chute,
    "funnel": Funnel,
    "prism": Prism,
    "die": Die,
    "card": Card,
    "tile": Tile,
    "board": Board,
    "pegboard": Pegboard,
    "outline": Outline,
    "mesh": Model,
    "game": GamePiece,
    "assembly": Assembly,
}


def name_of(shape: Shape) -> str:
    return next(name for name, kind in SHAPES.items() if type(shape) is kind)
