"""What a layout says of a piece, in a form that can be edited."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct, structs

from tabletop.cards import CardFace
from tabletop.layouts.shapes import Assembly, Gap, Shape, Size
from tabletop.model import Joint, Material, Piece, Pose, Vec3, icon
from tabletop.model.artwork import Fit, Font
from tabletop.tomlfiles import Node, read
from tabletop.tomlfiles.colours import Colour
from tabletop.tomlfiles.typed import fields_of


def _read_font(node: Node) -> Font | Path:
    return read(node, Path if "." in read(node, str) else Font)


def _read_icon(node: Node) -> str:
    name = "-".join(read(node, str).lower().split())
    return name and icon(name) and name


def _read_card(node: Node) -> CardFace:
    """One that was typed by hand finds its images beside the layout."""
    card = read(node, CardFace)
    folder = card.folder or (None if card.lengths or card.is_back else node.folder)
    return structs.replace(card, folder=folder and folder.resolve())


class Art(Struct, frozen=True):
    """What is printed on one face. The words go over the image."""

    image: Path | None = None
    fit: Fit = "cover"
    bleed: Gap = 0.0
    """How far the image runs past each edge."""
    title: str = ""
    icon: Annotated[str, _read_icon] = ""
    text: str = ""
    text_size: Size | None = None
    font: Annotated[Font | Path, _read_font] = "bold"
    ink: Colour | None = None
    paper: Colour | None = None
    """The colour of this face alone, so that a card's back need not betray its front."""
    card: Annotated[CardFace, _read_card] | None = None
    """A row of cells, set in a template. Anything else here goes over it."""

    @property
    def words(self) -> str:
        """All that it says, as it was typed."""
        cells = (cell for _, cell in self.card.cells) if self.card else ()
        return "\n".join(filter(None, (self.title, *cells, self.text)))


class Tolerance(Struct, frozen=True):
    """How far each copy may be, either way, from a size, its mass, or its x, y, z or turn."""

    key: str
    amount: float
    is_share: bool = False


class Description(Struct, frozen=True):
    shape: Shape
    name: str = "piece"
    material: str | Material | None = None
    """None is the shape's usual one, or a game piece's own."""
    colour: str | None = None
    grams: float | None = None
    """What it really weighs, in place of what its density gives."""
    front: Art | None = None
    back: Art | None = None
    faces: tuple[Art, ...] = ()
    """For a die, from its 1 upwards."""
    pose: Pose = Pose()
    locked: bool = False
    held: bool = False
    """Seen, but touching nothing, as the cards in a game's racks are."""
    count: int = 1
    step: Vec3 | None = None
    """From each copy to the next. With none, they are stacked."""
    grid: tuple[int, ...] = ()
    """Copies fill so many columns, then so many rows, then layers, with `step` as the pitch."""
    label: str = ""
    """What players call it, where that is not its name. Several pieces may share one."""
    bag: bool = False
    counter: int | None = None
    """The number that it shows, if it is a counter."""
    inside: str | None = None
    """The name of the bag that it is in."""
    hand: int | None = None
    """The seat in whose hand it is."""
    deck: str = ""
    """The deck that a card is gathered back into."""
    overlapped: bool = False
    """Whether a card is part of a column, row or fan, which the sandbox keeps as it lies."""
    numbered: bool = False
    """Makes a die of any shape."""
    redefined: tuple[Material, ...] = ()
    """The layout's own versions of named materials, which stand in for them in every part."""
    row: str = ""
    """The key of the row that it is a copy of, if it comes from a prototype's sheet."""
    twist: float = 0.0
    """Degrees by which each layer of copies is turned from the one below."""
    tolerance: tuple[Tolerance, ...] = ()
    joints: tuple[Joint, ...] = ()
    """They name their other pieces as the layout does."""
    members: tuple["Description", ...] = ()
    """Of a group, in its frame. Its shape is all their parts."""

    @property
    def is_on_table(self) -> bool:
        return self.inside is None and self.hand is None


def describe(piece: Piece) -> Description:
    locked, held = piece.mobility == "fixed", piece.mobility == "held"
    shape, pose = Assembly(piece.component), piece.pose
    return Description(shape, piece.id, pose=pose, locked=locked, held=held, joints=piece.joints)


def sizes_of(description: Description) -> dict[str, float]:
    """The numbers of its shape, by their keys."""
    values = structs.asdict(description.shape)
    return {key: value for key, value in values.items() if type(value) in (int, float)}


def resized(description: Description, **sizes: float | str) -> Description:
    """Checked as a file's would be, so a size may be text such as "0.75 in"."""
    fields = fields_of(type(description.shape))
    given = Node.of(sizes, description.name).keyed(fields)
    changes = {key: read(node, fields[key][1]) for key, node in given.items()}
    return structs.replace(description, shape=structs.replace(description.shape, **changes))
