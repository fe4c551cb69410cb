"""Between a table and the files that it is opened from and saved to."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from msgspec import structs
from PIL import ExifTags, Image

from tabletop import outputs, prototypes
from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant
from tabletop.inputs.textfiles import write_atomically
from tabletop.layouts import Layout, bare_models, layout_from, shapes
from tabletop.layouts.copies import piece_of
from tabletop.layouts.descriptions import Description
from tabletop.model import Material
from tabletop.prototypes.opening import linked_bytes
from tabletop.prototypes.settings import SETUP, SHEETS
from tabletop.sandbox import decks, gathering, mechanisms, overlaps, rim
from tabletop.sandbox.table import MOST_SEATS, MOST_THINGS, Tableau
from tabletop.sandbox.things import Item, Thing, item_of
from tabletop.tomlfiles import Node

SOLIDS = bare_models.SUFFIXES
TABLES = (".toml", *SHEETS)
PICTURES = (".png", ".jpg", ".jpeg")

_MOST_WARNINGS = 4


@dataclasses.dataclass(frozen=True)
class Opened:
    tableau: Tableau = dataclasses.field(default_factory=Tableau)
    title: str = ""
    materials: dict[str, Material] = dataclasses.field(default_factory=dict)
    path: Path | None = None
    files: tuple[Path, ...] = ()
    """Open it again when one of these changes."""
    warnings: tuple[str, ...] = ()
    is_ours: bool = False
    """Whether the sandbox wrote the file, and nobody has changed it since."""
    digest: str = ""
    """Of the file as it was opened, if saving over it would lose nothing that someone typed."""
    prototype: prototypes.Prototype | None = None
    """Where its pieces come from. Saved, they refer to its rows."""
    model_keys: Mapping[str, object] = dataclasses.field(default_factory=dict)
    """How a model on its own was sized, so that it is read again the same way."""

    @property
    def setup(self) -> Path | None:
        """Where to save the table so that its prototype opens that way."""
        has_folder = self.prototype and not self.prototype.is_bare
        return self.prototype.folder / SETUP if self.prototype and has_folder else None

    @property
    def remarks(self) -> str:
        """Its first few warnings, for the window, which has no use for commands to type."""
        said = list(self.warnings)
        if self.prototype:
            path, advice = self.prototype.path, "Answer under Cards and printing."
            plainly = {
                d.with_commands(path): f"{d.question} {advice}" for d in self.prototype.doubts
            }
            said = [plainly.get(warning, warning) for warning in said]
            said = [each.replace("'tabletop columns'", "Cards and printing") for each in said]
        if more := len(said[_MOST_WARNINGS:]):
            said[_MOST_WARNINGS:] = [f"And {more} more."]
        return "\n".join(said)


def open_or_ask(path: Path, model_keys: Mapping[str, object]) -> Opened | bare_models.SizeQuestion:
    return bare_models.size_question(path, model_keys) or open_file(path, model_keys)


def open_file(path: Path, model_keys: Mapping[str, object] = {}) -> Opened:
    """A layout, a prototype's folder or sheet, a mesh, an SVG outline, or a picture as a card."""
    suffix = path.suffix.lower()
    if suffix in TABLES + SOLIDS or path.is_dir():
        layout: Layout = prototypes.open_layout(path, **model_keys)
    elif suffix in PICTURES:
        layout = Layout((_card_showing(path),))
    else:
        kinds = ", ".join((".toml", ".csv", ".xlsx", ".ods", *SOLIDS, *PICTURES[:2]))
        raise BadInput(f"{path}: the sandbox opens files that end in {kinds}")
    try:
        opened = open_layout(layout)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    saved = opened.setup if prototypes.is_prototype(path) else path if suffix == ".toml" else None
    return dataclasses.replace(
        opened,
        title=layout.title or path.stem,
        path=path.absolute(),
        model_keys=model_keys,
        digest=outputs.digest_of_plain_layout(saved) if saved else "",
    )


def open_layout(layout: Layout) -> Opened:
    """Pieces that have tolerances are drawn once, and the same way each time."""
    singles = layout.drawn(Random(0)).singles.values()
    ids = {one.name: f"@{n}" for n, one in enumerate(singles) if one.is_on_table}
    seats = max([2, *(one.hand + 1 for one in singles if one.hand is not None)])
    if seats > MOST_SEATS:
        raise BadInput(f"hands are numbered from 0 to {MOST_SEATS - 1}, not {seats - 1}")
    hands: list[list[Item]] = [[] for _ in range(seats)]
    bags: dict[str, list[Item]] = {one.name: [] for one in singles if one.is_on_table}
    for one in singles:
        if not one.is_on_table:
            _holder(one, layout, hands, bags).append(item_of(one))
    placed = (
        Thing(
            ids[one.name],
            (item_of(one),),
            one.pose,
            piece_of(one).mobility,
            tuple(bags[one.name]),
            one.overlapped,
            one.joints,
        )
        for one in singles
        if one.is_on_table
    )
    things = [mechanisms.renamed(thing, ids) for thing in placed]
    joined = mechanisms.among(things)
    parts = [thing for thing in things if thing.id in joined]
    things = decks.gathered(thing for thing in things if thing.id not in joined)
    if (count := len(things) + len(parts)) > MOST_THINGS:
        raise BadInput(f"the sandbox holds {MOST_THINGS:,} separate pieces, not {count:,}")
    things = overlaps.found_in([gathering.with_homes(thing) for thing in things]) + parts
    size = rim.size_for(things, [point.at for point in layout.snapping.points])
    tableau = Tableau(tuple(things), tuple(map(tuple, hands)), size, snapping=layout.snapping)
    files, warnings = tuple(layout.files), tuple(layout.warnings)
    source = layout.prototype if isinstance(layout, prototypes.OpenedLayout) else None
    return Opened(tableau, layout.title, layout.materials, None, files, warnings, prototype=source)


def seated(opened: Opened, players: int) -> Opened:
    hands = opened.tableau.hands
    fewest = max((seat + 1 for seat, hand in enumerate(hands) if hand), default=1)
    if not fewest <= players <= MOST_SEATS:
        raise BadInput(f"this table seats {fewest} to {MOST_SEATS} players, not {players}")
    tableau = structs.replace(opened.tableau, hands=(*hands, *[()] * players)[:players])
    return dataclasses.replace(opened, tableau=tableau)


def refreshed(table: Tableau, old: Tableau, new: Tableau) -> Tableau:
    """The table once its file has changed from the old to the new.

    If only the looks of pieces have changed, play goes on with those. If not, it starts again.
    """

    def plan(tableau: Tableau) -> list[object]:
        places = [(t.extent, t.pose, t.mobility, len(t.items), t.joints) for t in tableau.things]
        return [*places, *((item.name, item.count) for item in _items(tableau))]

    if plan(old) != plan(new):
        return structs.replace(new, hands=new.hands + ((),) * (len(table.hands) - len(new.hands)))
    # Sorting a sheet can change the places of two rows that have one name, but not their keys.
    rows = {item.description.row: item for item in _items(new) if item.count is None}
    newer = {
        a.description: rows.get(a.description.row, b) if a.description.row else b
        for a, b in zip(_items(old), _items(new), strict=True)
    }

    def swapped(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(newer.get(item.description, item).facing(item.is_down) for item in items)

    things = (
        structs.replace(thing, items=swapped(thing.items), contents=swapped(thing.contents))
        for thing in table.things
    )
    hands = tuple(map(swapped, table.hands))
    snapping = table.snapping if old.snapping == new.snapping else new.snapping
    return structs.replace(table, things=tuple(things), hands=hands, snapping=snapping)


def _items(tableau: Tableau) -> list[Item]:
    on_table = [item for thing in tableau.things for item in thing.items + thing.contents]
    return on_table + [item for hand in tableau.hands for item in hand]


def save(tableau: Tableau, source: Opened, path: Path) -> Opened:
    layout, _ = as_layout(tableau, source)
    is_back = path.absolute() in (source.path, source.setup)
    prototypes.save_layout(layout, path, source.prototype, source.digest if is_back else "")
    saved, path = open_layout(layout), path.absolute()
    sheets = source.prototype.files if source.prototype else ()
    title = source.title or path.stem
    return dataclasses.replace(
        saved,
        title=title,
        path=path,
        files=(path, *sheets, *saved.files),
        is_ours=True,
        prototype=source.prototype,
    )


def autosave(tableau: Tableau, source: Opened, path: Path) -> None:
    """A table with nothing on it needs no file."""
    if tableau.things or any(tableau.hands) or tableau.snapping.points:
        source = dataclasses.replace(source, title=source.title or "Table")
        write_atomically(path, linked_bytes(as_layout(tableau, source)[0], path, source.prototype))
    else:
        path.unlink(missing_ok=True)


def as_layout(tableau: Tableau, source: Opened) -> tuple[Layout, dict[str, str]]:
    """With each thing's name in it. Decks are written as stacks of cards, which gather again."""
    names = _Names()
    placed = {
        thing.id: [structs.replace(names.give(i), pose=pose) for i, pose in decks.spread(thing)]
        for thing in tableau.things
    }
    called = {name: pieces[-1].name for name, pieces in placed.items()}

    def written() -> Iterator[Description]:
        for thing in tableau.things:
            locked, held = thing.is_locked, thing.mobility == "held"
            joints = mechanisms.renamed(thing, called).joints
            for one in placed[thing.id]:
                one = structs.replace(one, locked=locked, held=held, joints=joints)
                yield structs.replace(one, overlapped=thing.is_overlapped)
            yield from (structs.replace(names.give(i), inside=one.name) for i in thing.contents)
        for seat, hand in enumerate(tableau.hands):
            yield from (structs.replace(names.give(item), hand=seat) for item in hand)

    layout = Layout(tuple(written()), source.materials, source.title, snapping=tableau.snapping)
    return layout, called


class _Names:
    """A layout's names are all different. The one that players see is kept as the label."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._copies: Counter[str] = Counter()

    def give(self, item: Item) -> Description:
        name = item.description.name
        while name.casefold() in self._used:
            self._copies[item.name] += 1
            name = f"{item.name} ({self._copies[item.name] + 1})"
        self._used.add(name.casefold())
        return structs.replace(item.description, name=name, label=item.name * (name != item.name))


def _holder(
    one: Description, layout: Layout, hands: list[list[Item]], bags: dict[str, list[Item]]
) -> list[Item]:
    """A bag that is itself in a hand or a bag gives up its contents to that."""
    for _ in layout.singles:
        if one.hand is not None:
            return hands[one.hand]
        one = layout.singles[meant(one.inside or "", layout.singles, "bag")]
        if one.is_on_table:
            return bags[one.name]
    raise BadInput(f"the bag {one.name!r} is inside itself")


def _card_showing(path: Path) -> Description:
    """As narrow as a poker card, and of the picture's own proportions."""
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as picture:
            is_on_its_side = picture.getexif().get(ExifTags.Base.Orientation, 1) > 4
            pixels = picture.size[:: -1 if is_on_its_side else 1]
    except (OSError, ValueError, Image.DecompressionBombError):
        raise BadInput(f"{path}: cannot read it as a PNG or JPEG picture") from None
    width, depth = (min(600, round(shapes.Card().width * side / min(pixels), 1)) for side in pixels)
    card = {"name": path.stem, "shape": "card", "width": width, "depth": depth}
    return layout_from(
        Node.of({"piece": card | {"front": {"image": path}}}, str(path))
    ).descriptions[0]
