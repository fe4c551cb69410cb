"""Components, and the pieces that are copies of them standing somewhere."""

from typing import Literal

from msgspec import Struct

from tabletop.model.artwork import Face
from tabletop.model.joints import Joint
from tabletop.model.materials import Material, material
from tabletop.model.pose import Pose, Vec3
from tabletop.model.shapes import Shape

TABLE = "table"
"""The id by which a reading names the table top, which lies at z = 0."""

TABLE_MATERIAL = "walnut"


class Part(Struct, frozen=True, cache_hash=True):
    """One shape in one material.

    `top` is printed in the shape's own x and y; `bottom` as seen once turned over west to east.
    """

    shape: Shape
    material: str | Material
    pose: Pose = Pose()
    paint: str | None = None
    top: Face = ()
    bottom: Face = ()
    is_coat: bool = False
    """A coat, such as a painted lining, is only seen: it weighs nothing and touches nothing."""
    sharpness: float | None = None
    """Pixels to a millimetre of its printing, where the usual few will not do."""

    def __post_init__(self) -> None:
        material(self.material)


class DieFace(Struct, frozen=True):
    """One of the results that a die can show."""

    value: int
    normal: Vec3
    """What points up when the die shows this value. On a tetrahedron, that is a corner."""
    label: str = ""
    """What is printed there, if that is not the value."""


class Component(Struct, frozen=True, cache_hash=True):
    """A kind of piece, of which a table may have many copies.

    Its parts are joined rigidly. The first part's material gives the friction and bounce.

    >>> from tabletop.model import Component, Cylinder, Label, Part
    >>> mark = Label("5", (0, 0), 12, "#ffffff")
    >>> coin = Component("coin", (Part(Cylinder(25, 4), "beech", paint="#aa3322", top=(mark,)),))
    """

    name: str
    parts: tuple[Part, ...]
    faces: tuple[DieFace, ...] = ()
    """A die has these."""

    def face_up(self, pose: Pose) -> DieFace:
        """The face of a die that is nearest to the top."""
        return max(self.faces, key=lambda face: pose.direction(face.normal)[2])


class Piece(Struct, frozen=True):
    """A component where the rules have put it.

    A loose piece obeys gravity, a fixed one never gives way, and a held one touches nothing.
    When its pose changes, a hand lowers it from above to the first pose of `via`, if there is
    one, and slides it on from there.
    """

    id: str
    component: Component
    pose: Pose
    mobility: Literal["loose", "fixed", "held"] = "loose"
    via: tuple[Pose, ...] = ()
    throw: int = 0
    """Each new number but 0 throws a cube, which lands near its pose with the same side up."""
    joints: tuple[Joint, ...] = ()
    """Its hinges, sliders and springs. One whose other piece is not on the table does nothing."""
