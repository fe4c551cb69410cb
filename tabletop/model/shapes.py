"""Solid shapes, in millimetres. Each is centred on its origin unless it is given by points."""

from typing import Literal

from msgspec import Struct

from tabletop.model.pose import Vec2, Vec3


class Box(Struct, frozen=True):
    """A rectangular block. Its width lies along x, and its depth along y."""

    width: float
    depth: float
    height: float


class Slab(Struct, frozen=True):
    """A box whose corners are rounded as seen from above, like a card's. It collides as a box."""

    width: float
    depth: float
    height: float
    radius: float


class OpenBox(Struct, frozen=True):
    """A hollow box with no lid. Its floor is as thick as its walls."""

    width: float
    depth: float
    height: float
    wall: float


class Cylinder(Struct, frozen=True):
    """An upright cylinder, such as a disc or a peg."""

    diameter: float
    height: float


class Tube(Struct, frozen=True):
    """An upright cylinder with a round hole through it, as a bead or a ring has."""

    diameter: float
    bore: float
    height: float


class Sphere(Struct, frozen=True):
    """A ball, such as a marble."""

    diameter: float


class Rod(Struct, frozen=True):
    """A round bar with domed ends, between the centres of the two domes."""

    start: Vec3
    end: Vec3
    diameter: float


class Prism(Struct, frozen=True):
    """An outline in x and y, extruded to half its height above and below z = 0."""

    outline: tuple[Vec2, ...]
    height: float


class Lathe(Struct, frozen=True):
    """A profile of radii and heights, from the bottom up, turned about z. It collides as its hull.

    Given from the top down it is inside out, so that only its far wall shows, as of a glass.
    """

    profile: tuple[Vec2, ...]
    sides: int = 24
    """With eight or fewer they are flat, as a pyramid's are."""


class Polyomino(Struct, frozen=True):
    """Joined squares, given by their centres, with `trim` taken off the outline all round."""

    centres: tuple[Vec2, ...]
    side: float
    height: float
    trim: float = 0.0


class Pouch(Struct, frozen=True):
    """A filled bag lying flat, its gathered mouth to the north."""

    width: float
    depth: float
    height: float


class Polyhedron(Struct, frozen=True):
    """The convex solid with these corners."""

    corners: tuple[Vec3, ...]


Wrap = Literal["repeat", "clamp", "mirror"]
"""How a texture goes on past its edge."""


class Texture(Struct, frozen=True, cache_hash=True):
    """An image that is wrapped round a skin."""

    image: bytes
    """A PNG or JPEG file."""
    wraps: tuple[Wrap, Wrap] = ("repeat", "repeat")
    """What lies past its edges, across and down."""
    cutoff: float = 0.0
    """Where its alpha is less than this, the skin has a hole."""
    is_pixelated: bool = False


class Skin(Struct, frozen=True, cache_hash=True):
    """Triangles of one material, as a model's author made them. They need not enclose anything."""

    vertices: bytes
    """Eleven little-endian 32-bit floats each: the position, the normal, u and v from the
    texture's top left corner, and a tint of linear red, green and blue."""
    triangles: bytes
    """As a mesh's."""
    colour: str | None = None
    """The texture and the tints multiply it. With none, the part's material shows."""
    texture: Texture | None = None
    is_two_sided: bool = True


class Mesh(Struct, frozen=True, cache_hash=True):
    """Any closed surface, and the corners of the convex solids that stand in for it in physics."""

    vertices: bytes
    """x, y and z of each, as little-endian 32-bit floats."""
    triangles: bytes
    """Three indices each, as little-endian 32-bit integers, anticlockwise from outside."""
    hulls: tuple[tuple[Vec3, ...], ...]
    skins: tuple[Skin, ...] = ()
    """What is drawn in place of the closed surface, if anything. A part's paint covers them."""
    is_exact: bool = False
    """Whether its hulls fit it so well that it is not cut more finely when it is locked."""


Shape = (
    Box
    | Slab
    | OpenBox
    | Cylinder
    | Tube
    | Sphere
    | Rod
    | Prism
    | Lathe
    | Polyomino
    | Pouch
    | Polyhedron
    | Mesh
)
"""Any shape that a part can have."""
