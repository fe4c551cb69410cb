"""A layout: descriptions of pieces, and the pieces that they come to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random

from tabletop.common.errors import BadInput
from tabletop.layouts import shapes
from tabletop.layouts.building import build, files_of, outline_of, warnings_about
from tabletop.layouts.clashes import clashes_among
from tabletop.layouts.copies import copies, piece_of
from tabletop.layouts.descriptions import Description, describe
from tabletop.layouts.printing import NO_IMAGE
from tabletop.layouts.snapping import Snapping
from tabletop.layouts.variation import Variation, variation_of
from tabletop.match.inventory import merged
from tabletop.match.referee import Referee
from tabletop.model import Component, Material, Piece
from tabletop.rules import Supply
from tabletop.tomlfiles import Node


@dataclass(frozen=True)
class Layout:
    """The pieces that a layout file describes."""

    descriptions: tuple[Description, ...] = ()
    materials: dict[str, Material] = field(default_factory=dict)
    """The user's own, by name, whether or not a piece is made of them."""
    title: str = ""
    sources: tuple[Path, ...] = ()
    """The TOML files and sheets that it was read from."""
    box: tuple[Supply, ...] | None = None
    """All that a prototype has, whether or not it is set out. See `supplies`."""
    called: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Pieces' ids by the other names that they go by, such as their row's or their deck's."""
    notes: tuple[str, ...] = ()
    """What its user should know of how it was read."""
    snapping: Snapping = field(default_factory=Snapping)
    """The sandbox's grid and snap points."""
    tables: dict[str, Node] | None = field(default=None, compare=False, repr=False)
    """Where each piece is described, by its id, if it was read from TOML."""

    @cached_property
    def singles(self) -> dict[str, Description]:
        """Every copy on its own, by the id of its piece."""
        singles: dict[str, Description] = {}
        for one in (one for many in self.descriptions for one in copies(many)):
            if one.name in singles:
                raise BadInput(f"two pieces are named {one.name!r}")
            singles[one.name] = one
        return singles

    @cached_property
    def pieces(self) -> list[Piece]:
        """Those on the table, rather than in a bag or a hand."""
        return [piece_of(one) for one in self.singles.values() if one.is_on_table]

    @cached_property
    def variation(self) -> Variation | None:
        """What draws its pieces afresh for each trial, if any of them has a tolerance."""
        return variation_of(list(self.singles.values()))

    def drawn(self, rng: Random) -> "Layout":
        """One manufactured set, in which each copy has its own sizes, mass and place."""
        if self.variation is None:
            return self
        return replace(self, descriptions=tuple(self.variation.descriptions(rng)))

    @cached_property
    def supplies(self) -> list[Supply]:
        """Everything with its name and count, whether on the table, in a bag or in a hand."""
        return merged(supplies_of(self.descriptions) if self.box is None else self.box)

    @cached_property
    def files(self) -> list[Path]:
        """Read the layout again when one of these changes."""
        used = (path for each in self.descriptions for path in files_of(each))
        return list(dict.fromkeys([*self.sources, *used]))

    @cached_property
    def warnings(self) -> list[str]:
        """What was repaired, left out or is likely to disappoint."""
        found: dict[str, str] = {}
        for each in self.descriptions:
            for warning in warnings_about(each):
                if not (each.row and warning.startswith(NO_IMAGE)):  # the notes have one list
                    found.setdefault(warning, each.label or each.name)
        said = [*self.notes, *(f"{name}: {warning}" for warning, name in found.items())]
        return said + self.clashes

    @cached_property
    def clashes(self) -> list[str]:
        """Those of its warnings that name pieces which pass through each other."""
        if self.tables is None:
            return []
        on_table = (one for one in self.singles.values() if one.is_on_table)
        bare = [piece_of(one, outline_of(one)) for one in on_table]
        return clashes_among(bare, self.tables)


def layout_of(referee: Referee, seat: int | None = None) -> Layout:
    """A game's position as a seat sees it, or as an onlooker does."""
    return Layout(tuple(map(describe, referee.pieces(seat))), title=referee.game.title)


def supplies_of(descriptions: Sequence[Description]) -> list[Supply]:
    """Equal pieces count together if they share a label, or a name but for its number."""
    labels = {each.name: each.label or each.name for each in descriptions}
    alike: dict[tuple[str, Component], list[Description]] = {}
    for each in descriptions:
        component, stem = build(each), re.sub(r"( \(\d+\))?( \d+)?$", "", each.name, count=1)
        is_from_a_game = isinstance(each.shape, shapes.Assembly) and not each.bag
        name = each.label or (component.name if is_from_a_game else stem)
        alike.setdefault((name, component), []).append(each)

    def holder(one: Description) -> str:
        bag = labels.get(one.inside or "", one.inside or "")
        return bag if one.hand is None else f"Seat {one.hand}'s hand"

    supplies = []
    for (name, component), members in alike.items():
        first, holders = members[0], set(map(holder, members))
        name = (first.label or first.name) if len(members) == 1 else name
        group = holders.pop() if len(holders) == 1 else ""
        supplies.append(Supply(name, component, sum(each.count for each in members), group))
    return supplies
