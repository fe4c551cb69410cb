"""Works out the poses of a layout's pieces, each in turn, from what the file says of them."""

import math
from collections import Counter
from typing import Annotated

import numpy as np
from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant
from tabletop.geometry.resting import bounds, lowered
from tabletop.layouts.building import build, outline_of
from tabletop.layouts.copies import copies
from tabletop.layouts.descriptions import Description
from tabletop.layouts.dice import showing
from tabletop.layouts.shapes import Coordinate
from tabletop.model import TABLE, Piece, Pose
from tabletop.tomlfiles import Angle, Between, concerning

Turn = Annotated[Angle, Between(-3600, 3600)]

_FORMS = {
    "at": ((2, 3), "[x, y], or [x, y, z]"),
    "turn": ((1, 3), "one angle, or three: about x, y and z"),
    "step": ((2, 3), "[x, y], or [x, y, z]"),
    "grid": ((0, 1, 2), "a number of columns, or [columns, rows]"),
}


class Place(Struct):
    at: tuple[Coordinate, ...] = (0, 0)
    on: str | None = None
    turn: tuple[Turn, ...] = (0,)
    face_down: bool = False
    shows: int | None = None
    step: tuple[Coordinate, ...] | None = None
    grid: tuple[Annotated[int, Between(1, 5000)], ...] = ()
    twist: Turn = 0.0

    def __post_init__(self) -> None:
        for key, (lengths, forms) in _FORMS.items():
            with concerning(key):
                if (given := getattr(self, key)) is not None and len(given) not in lengths:
                    raise BadInput(f"{key} takes {forms}")


class Placer:
    def __init__(self) -> None:
        self.descriptions: list[Description] = []
        self.singles: dict[str, Description] = {}
        self._laid: list[Piece] = []
        self._boxes = np.empty((0, 2, 3))
        self._names = {TABLE}
        self._unnamed = Counter[str]()

    def add(self, description: Description, place: Place, is_named: bool) -> list[str]:
        """Gives the ids of its copies."""
        if not description.count:
            return []
        name = description.name if is_named else self._unused(description)
        many = structs.replace(
            description,
            name=name,
            grid=place.grid,
            twist=place.twist,
            pose=_turned(description, place),
        )
        if place.step:
            low, high = bounds(outline_of(many), many.pose)
            x, y, z = (*place.step, float(high[2] - low[2]) * bool(place.grid))[:3]
            many = structs.replace(many, step=(x, y, z))
        placed = self._on_another(many, place) if place.on else [self._on_table(many, place)]
        self.descriptions += placed
        singles = [one for each in placed for one in copies(each)]
        for taken in {name, *(one.name for one in singles)} & self._names:
            with concerning("name"):
                raise BadInput(f"the name {taken!r} is taken")
        self._names |= {name, *(one.name for one in singles)}
        self.singles |= {one.name: one for one in singles}
        on_table = (one for one in singles if one.is_on_table and not one.held)
        laid = [
            Piece(one.name, outline_of(one), one.pose, "fixed" if one.locked else "loose")
            for one in on_table
        ]
        self._laid += laid
        self._boxes = np.vstack([self._boxes, _boxes_of(laid)])
        return [one.name for one in singles]

    def _unused(self, many: Description) -> str:
        while True:
            self._unnamed[many.name] += 1
            number = self._unnamed[many.name]
            name = many.name if number == 1 else f"{many.name} ({number})"
            each = (f"{name} {n + 1}" for n in range(many.count) if many.count > 1)
            if self._names.isdisjoint((name, *each)):
                return name

    def _on_table(self, many: Description, place: Place) -> Description:
        """With no z, the copies come down together until one of them rests on something."""
        component = outline_of(many)
        own = _boxes_of([Piece("", component, one.pose) for one in copies(many)])
        if len(place.at) == 3:
            lift = place.at[2] - own[0, 0, 2]
        else:
            low, high = own[:, 0, :2].min(axis=0), own[:, 1, :2].max(axis=0)
            is_under = ((self._boxes[:, 0, :2] < high) & (self._boxes[:, 1, :2] > low)).all(axis=1)
            lift = _lift(many, [self._laid[n] for n in np.flatnonzero(is_under)], 0)
        return structs.replace(many, pose=many.pose.moved(z=float(lift)))

    def _on_another(self, many: Description, place: Place) -> list[Description]:
        """Everything is in the frame of that piece, and z is a height above it."""
        hosts = {piece.id: piece for piece in self._laid}
        with concerning("on"):
            host = hosts[meant(place.on or "", hosts, "earlier piece")]
        into = host.pose.inverse()
        onto = [
            structs.replace(p, pose=into @ p.pose)
            for p in (self._laid if len(place.at) == 2 else [host])
        ]
        if _lift(many, [structs.replace(host, pose=Pose())], -math.inf) == -math.inf:
            raise BadInput(f"it misses {host.id}, since at is measured from that piece's origin")
        lift = _lift(many, onto, -math.inf) + sum(place.at[2:])
        return [
            structs.replace(one, pose=host.pose @ one.pose.moved(z=lift)) for one in copies(many)
        ]


def _boxes_of(pieces: list[Piece]) -> np.ndarray:
    return np.reshape([bounds(piece.component, piece.pose) for piece in pieces], (-1, 2, 3))


def _turned(description: Description, place: Place) -> Pose:
    with concerning("shows"):
        first = Pose() if place.shows is None else showing(build(description), place.shows)
    first = first.turned(180, "y") if place.face_down else first
    turn = Pose.from_angles(*(0, 0, *place.turn)[-3:])
    return Pose((place.at[0], place.at[1], 0), (turn @ first).rotation)


def _lift(many: Description, onto: list[Piece], floor: float) -> float:
    """Only the lowest copy in each column can be the first to touch."""
    lowest = sorted((one.pose for one in copies(many)), key=lambda pose: -pose.position[2])
    poses = {pose.position[:2]: pose for pose in lowest}.values()
    component = outline_of(many)
    return max(lowered(component, p, onto, floor).position[2] - p.position[2] for p in poses)
