"""What lies on a free table: single pieces, decks, bags and counters."""

from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct, structs

from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import solid_of
from tabletop.layouts.building import build
from tabletop.layouts.descriptions import Description
from tabletop.layouts.printing import ink_for
from tabletop.model import TABLE, Box, Component, Joint, Label, Piece, Pose, Slab, Text, Vec3

FLIP = Pose().turned(180, "y")
SIZE_TOLERANCE = 1.0 + 1e-6
"""By how many mm the cards of one deck may differ."""

_LEVEL = 0.985  # the cosine of 10 degrees, beyond which a die is cocked
_FILM = 0.03  # mm by which a deck's outer cards stand proud of its body


class Item(Struct, frozen=True):
    """One physical piece, wherever it is."""

    description: Description
    component: Component
    is_down: bool = False
    """Whether it lies the other way up from its deck."""

    @property
    def name(self) -> str:
        return self.description.label or self.description.name

    @property
    def count(self) -> int | None:
        """What it shows, if it is a counter."""
        return self.description.counter

    def facing(self, down: bool) -> "Item":
        return structs.replace(self, is_down=down)


class Thing(Struct, frozen=True, dict=True):
    """What moves as one body. Several items are a deck, listed up its own z and longest in y."""

    id: str
    items: tuple[Item, ...]
    pose: Pose
    mobility: Literal["loose", "fixed", "held"] = "loose"
    contents: tuple[Item, ...] = ()
    is_overlapped: bool = False
    """Whether it is part of a column, row or fan of cards, which physics cannot move."""
    joints: tuple[Joint, ...] = ()
    """Each goes to the id of another thing, or to the table."""
    lifted: float = 0.0
    """How far the hand has raised it, if it is pinned to the table."""

    @property
    def is_deck(self) -> bool:
        return len(self.items) > 1

    @property
    def is_bag(self) -> bool:
        return self.items[0].description.bag

    @property
    def is_locked(self) -> bool:
        return self.mobility == "fixed"

    @property
    def is_pinned(self) -> bool:
        return any(joint.to == TABLE for joint in self.joints)

    @cached_property
    def component(self) -> Component:
        first, last = self.items[0], self.items[-1]
        if not self.is_deck:
            return first.component
        height = sum(thickness(card.component) for card in self.items)
        return _deck(round(height, 6), first.component, first.is_down, last.component, last.is_down)

    @cached_property
    def piece(self) -> Piece:
        mobility = "fixed" if self.is_overlapped else self.mobility
        return Piece(self.id, self.component, self.pose, mobility, joints=self.joints)

    @property
    def grams(self) -> float:
        return sum(solid_of(item.component).mass.grams for item in self.items + self.contents)

    @cached_property
    def extent(self) -> tuple[Vec3, Vec3]:
        """The lowest and highest corners of the upright box around it."""
        (west, south, low), (east, north, high) = bounds(self.component, self.pose).tolist()
        return (west, south, low), (east, north, high)

    @property
    def shown(self) -> str | None:
        """What a die reads."""
        if not self.component.faces:
            return None
        face = self.component.face_up(self.pose)
        downmost = min(self.pose.direction(other.normal)[2] for other in self.component.faces)
        is_level = max(self.pose.direction(face.normal)[2], -downmost) > _LEVEL
        return (face.label or str(face.value)) if is_level else "cocked"

    def at(self, pose: Pose) -> "Thing":
        """As a hand moves it. Its pins in the table go along."""
        if not self.is_pinned:
            return structs.replace(self, pose=pose)
        shift = pose @ self.pose.inverse()
        joints = tuple(
            structs.replace(joint, anchor=shift @ joint.anchor) if joint.to == TABLE else joint
            for joint in self.joints
        )
        lifted = self.lifted + pose.position[2] - self.pose.position[2]
        return structs.replace(self, pose=pose, joints=joints, lifted=lifted)


def item_of(description: Description) -> Item:
    bare = structs.replace(description, pose=Pose(), count=1, inside=None, hand=None)
    bare = structs.replace(bare, locked=False, held=False, overlapped=False, joints=())
    return Item(bare, build(bare) if bare.counter is None else _dial(bare))


def items_of(descriptions: dict[Description, Description]) -> dict[Description, Item]:
    return {old: item_of(new) for old, new in descriptions.items()}


def renamed(description: Description, name: str) -> Description:
    """Where its old name is printed on it, the new one is."""
    front = description.front
    if front and front.title == (description.label or description.name):
        front = structs.replace(front, title=name)
    if front and front.card and front.card.title == (description.label or description.name):
        front = structs.replace(front, card=front.card.retitled(name))
    return structs.replace(description, label=name, front=front)


def _dial(description: Description) -> Component:
    blank = build(structs.replace(description, front=None))
    (west, south, _), (east, north, _) = bounds(blank, Pose()).tolist()
    width, depth = east - west, north - south
    name, count = description.label or description.name, description.counter
    ink = ink_for(blank.parts[0])
    level = -0.12 * depth
    marks = (
        Text(name, (0, 0.32 * depth), (0.9 * width, 0.26 * depth), 0.2 * depth, ink),
        Text(str(count), (0, level), (0.5 * width, 0.7 * depth), 0.55 * depth, ink, "bold"),
        Label("\u2212", (-0.37 * width, level), 0.4 * depth, f"{ink}aa"),
        Label("+", (0.37 * width, level), 0.4 * depth, f"{ink}aa"),
    )
    first, *others = blank.parts
    return structs.replace(blank, parts=(structs.replace(first, top=marks), *others))


def thickness(card: Component) -> float:
    return float(getattr(card.parts[0].shape, "height", 0))


def in_deck(card: Component, is_down: bool = False) -> Pose:
    """How a card is turned in a deck. One that is printed sideways lies along the others."""
    shape = card.parts[0].shape
    is_sideways = isinstance(shape, Slab | Box) and shape.width > shape.depth + SIZE_TOLERANCE
    return (FLIP if is_down else Pose()) @ Pose().turned(90 if is_sideways else 0)


@lru_cache(maxsize=256)
def _deck(
    height: float, bottom: Component, bottom_is_down: bool, top: Component, top_is_down: bool
) -> Component:
    """One solid block, since no solver keeps fifty loose cards in order, clad in its end cards."""
    body = top.parts[0]
    block = structs.replace(body.shape, height=height)
    if isinstance(block, Slab | Box) and in_deck(top) != Pose():
        block = structs.replace(block, width=block.depth, depth=block.width)
    parts = [structs.replace(body, shape=block, top=(), bottom=(), paint=None)]
    for side, card, is_down in ((1, top, top_is_down), (-1, bottom, bottom_is_down)):
        level = side * ((height - thickness(card)) / 2 + _FILM)
        place = Pose.at(0, 0, level) @ in_deck(card, is_down)
        parts += [structs.replace(p, pose=place @ p.pose, is_coat=True) for p in card.parts]
    return Component("deck", tuple(parts))
