"""Joints, which tie a piece to another or to the table."""

import math
from typing import Any, Literal

from msgspec import Struct

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant
from tabletop.model.pose import Pose, Vec2, Vec3, upturned

JointKind = Literal["hinge", "slider", "spring"]
"""An axle is a hinge with no limits."""


class Joint(Struct, frozen=True):
    """A hinge, slider or spring, as one of a piece's `joints`. `Joint.between` makes one.

    Its travel is a hinge's angle in degrees, anticlockwise about its axis, or how many mm a slider
    has gone along its axis, or a spring's length. Forces are newtons, and a hinge's are N mm.

    >>> from tabletop.model import TABLE, Joint, Pose
    >>> lid = Pose.at(0, 0, 50)
    >>> hinge = Joint.between("hinge", lid, TABLE, Pose(), at=(0, 0, 50), axis=(1, 0, 0))
    >>> round(hinge.travel(lid.turned(30, "x"), Pose()))
    30
    """

    kind: JointKind
    to: str
    """The id of the other piece, or TABLE."""
    frame: Pose
    """Where it is on its own piece, in that piece's frame. Its z is the axis."""
    anchor: Pose
    """The same on the other. At a travel of 0, the two lie together."""
    limits: Vec2 | None = None
    """The least and the most travel."""
    friction: float | None = None
    """What it takes to move it. None is a little, in proportion to its piece's weight."""
    stiffness: float = 0.0
    """The force for each degree or mm that it is from `rest`."""
    rest: float = 0.0
    damping: float = 0.005
    """The share of what would just keep its spring from overshooting."""
    breaks_at: float | None = None
    """The force, in newtons, that tears it apart."""
    name: str = ""
    is_hidden: bool = False
    """Whether pictures leave out its pin, rail or coil."""

    def __post_init__(self) -> None:
        meant(self.kind, ("hinge", "slider", "spring"), "kind of joint")
        if self.limits and self.limits[0] > self.limits[1]:
            raise BadInput("a joint's limits go from the least to the most")
        if min(self.friction or 0, self.stiffness, self.damping, self.breaks_at or 0) < 0:
            raise BadInput("a joint's friction, stiffness, damping and load cannot be negative")

    @classmethod
    def between(
        cls,
        kind: JointKind,
        pose: Pose,
        to: str,
        to_pose: Pose,
        at: Vec3,
        axis: Vec3 = (0, 0, 1),
        end: Vec3 | None = None,
        travel: float = 0,
        **others: Any,
    ) -> "Joint":
        """From points on the table, with the pieces in these poses and the joint at this travel.

        A spring goes from `at` on its piece to `end` on the other, and rests at that length
        unless `rest` is given.
        """
        if not any(axis):
            raise BadInput("a joint's axis needs a direction")
        here = Pose(at, upturned(axis).inverse().rotation)
        if kind == "spring":
            there = Pose(end or at)
            others.setdefault("rest", math.dist(at, there.position))
        else:
            there = here @ offset_by(kind, -travel)
        return cls(kind, to, pose.inverse() @ here, to_pose.inverse() @ there, **others)

    def travel(self, pose: Pose, to_pose: Pose, near: float | None = None) -> float:
        """With its piece and the other in these poses.

        Of a hinge's angles, which are whole turns apart, this is the nearest to `near`, or else to
        the middle of its limits.
        """
        apart = (to_pose @ self.anchor).inverse() @ pose @ self.frame
        if self.kind == "spring":
            return math.hypot(*apart.position)
        if self.kind == "slider":
            return apart.position[2]
        near = sum(self.limits or ()) / 2 if near is None else near
        angle = math.degrees(2 * math.atan2(apart.rotation[2], apart.rotation[3]))
        return angle + 360 * round((near - angle) / 360)

    def pose_at(self, travel: float, to_pose: Pose) -> Pose:
        """Where a hinge or a slider holds its piece at this travel."""
        return to_pose @ self.anchor @ offset_by(self.kind, travel) @ self.frame.inverse()


def offset_by(kind: JointKind, travel: float) -> Pose:
    return Pose().turned(travel) if kind == "hinge" else Pose.at(0, 0, travel)
