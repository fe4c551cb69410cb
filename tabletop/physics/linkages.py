"""Pieces that hinges and sliders join, as the links of one Bullet multibody.

A multibody keeps its joints exactly, and has true friction and limits in them. It has to be a tree,
so a joint that closes a loop holds a twin with half of a piece's mass, which is welded to the rest.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import Mass, solid_of
from tabletop.model.materials import Material
from tabletop.model.motion import STILL, Body
from tabletop.model.pieces import Component, Piece
from tabletop.model.pose import Pose, Vec3
from tabletop.physics import bullet
from tabletop.physics.bullet import CM, KG, from_bullet, to_bullet
from tabletop.physics.ties import NEWTON, Tie

MOST_JOINTS = 100

_PLAY = 0.03  # mm above its place, or a spinner that lies on a board would bind on it
_ENDLESS = 1e9
_RECOVERY = 30.0  # times an overlap, that is undone in a second


@dataclass
class _Link:
    tie: Tie
    name: str
    """Of the piece that it is, or is the twin of."""
    parent: int
    is_twin: bool
    outer: Pose
    """The joint's frame on the parent's piece, or on the table."""
    inner: Pose
    """The same on its own piece, which is the link's frame."""
    per_travel: float
    """Bullet's units, which go backwards if the tree meets the joint from its own piece."""
    per_force: float


class Linkage:
    def __init__(
        self, client: bullet.Client, ties: Sequence[Tie], bodies: Mapping[str, Body], looks: int
    ) -> None:
        """The ties have their travel and rate. `bodies` gives those of a root that is loose."""
        if len(ties) > MOST_JOINTS:
            raise BadInput(f"one mechanism may have {MOST_JOINTS} hinges and sliders")
        self._client, self.ties = client, ties
        self._components = {p.id: p.component for t in ties for p in (t.piece, t.other) if p}
        is_grounded = any(len(tie.movers) == 1 for tie in ties)
        self.root = None if is_grounded else max(bodies, key=lambda n: self.mass(n).grams)
        self.lift = _PLAY * is_grounded
        self.links: dict[str, int] = {self.root: -1} if self.root else {}
        self._links: list[_Link] = []
        self._grow(self.root, -1, list(ties))
        self.body = self._create(bodies[self.root].pose if self.root else Pose(), looks)
        self._numbers = list(range(len(self._links)))
        self._step = 0.0
        self.is_simple = is_grounded and len(ties) == 1
        self._welds = [self._weld(n) for n, link in enumerate(self._links) if link.is_twin]
        for number, link in enumerate(self._links):
            client.enableJointForceTorqueSensor(self.body, number)
            self._set(number)
            if any(map(math.isfinite, link.tie.reach)):
                ends = (end * link.per_travel for end in link.tie.reach)
                low, high = sorted(max(-_ENDLESS, min(_ENDLESS, end)) for end in ends)
                client.changeDynamics(
                    self.body,
                    number,
                    jointLowerLimit=low,
                    jointUpperLimit=high,
                    jointLimitForce=_ENDLESS,
                )
        if self.root:
            root = bodies[self.root]
            client.resetBaseVelocity(self.body, to_bullet(root.velocity), root.spin)

    def remove(self) -> None:
        for weld in self._welds:
            self._client.removeConstraint(weld)
        self._client.removeBody(self.body)

    def set_surface(self, name: str, surface: Material) -> None:
        """A multibody's overlaps are undone with real speed, which would add to a bounce."""
        self._client.changeDynamics(
            self.body,
            self.links[name],
            lateralFriction=math.sqrt(surface.friction),
            restitution=math.sqrt(surface.bounce),
            contactProcessingThreshold=0,
            contactDamping=_ENDLESS,
            contactStiffness=_ENDLESS * _RECOVERY,
        )

    def tie_that_holds(self, name: str) -> Tie | None:
        return self._links[self.links[name]].tie if name != self.root else None

    def set(self, tie: Tie) -> None:
        """To the travel and rate that the tie now has."""
        self._set(next(n for n, link in enumerate(self._links) if link.tie is tie))

    def slow(self, share: float, drift: Vec3 = STILL) -> None:
        """Leave it this share of its motion, as seen from something with that velocity."""
        if self.root:
            root = self.centre(self.root)
            x, y, z = (d + share * (v - d) for v, d in zip(root.velocity, drift, strict=True))
            spin = [share * each for each in root.spin]
            self._client.resetBaseVelocity(self.body, to_bullet((x, y, z)), spin)
        for number, link in enumerate(self._links):
            link.tie.rate *= share
            self._set(number)

    def prepare(self, step: float, ahead: float) -> None:
        """Before steps of so many seconds, whose springs act as they will be `ahead`."""
        client = self._client
        if step != self._step:  # Bullet turns a motor's force into an impulse when it is set
            self._step = step
            client.setJointMotorControlArray(
                self.body,
                self._numbers,
                bullet.VELOCITY_CONTROL,
                forces=[link.tie.friction * abs(link.per_force) for link in self._links],
            )
        for number, link in enumerate(self._links):
            if link.tie.joint.stiffness:
                force = link.tie.pull(ahead) * link.per_force
                client.setJointMotorControl2(self.body, number, bullet.TORQUE_CONTROL, force=force)

    def look(self, share: float) -> None:
        """After those steps. Each load goes this share of the way to what it was in the last."""
        states = self._client.getJointStates(self.body, self._numbers)
        for number, (link, state) in enumerate(zip(self._links, states, strict=True)):
            tie = link.tie
            tie.travel, tie.rate = state[0] / link.per_travel, state[1] / link.per_travel
            tie.load += share * (math.hypot(*state[2][:3]) / (NEWTON * KG * CM) - tie.load)
            low, high = tie.reach
            if not low - 0.01 <= tie.travel <= high + 0.01:  # Bullet stops it, but leaves it there
                tie.travel = min(max(tie.travel, low), high)
                self._set(number)

    def mass(self, name: str) -> Mass:
        return solid_of(self._components[name]).mass

    def centre(self, name: str) -> Body:
        """A piece's frame of mass, with that point's velocity."""
        if name == self.root:
            place, motion = self._client.place(self.body), self._client.motion(self.body)
        else:
            state = self._client.getLinkState(self.body, self.links[name], 1, 1)
            place, motion = state[:2], state[6:]
        pose = Pose(from_bullet(place[0]), place[1]).moved(z=-self.lift)
        return Body(pose, from_bullet(motion[0]), motion[1])

    def _set(self, number: int) -> None:
        link = self._links[number]
        travel, rate = link.tie.travel * link.per_travel, link.tie.rate * link.per_travel
        self._client.resetJointState(self.body, number, travel, rate)

    def _grow(self, name: str | None, number: int, waiting: list[Tie]) -> None:
        """Depth first, which is how Bullet numbers links. None is all that is fixed."""

        def is_next(tie: Tie) -> bool:
            return name in tie.movers if name else len(tie.movers) == 1

        mine = list(filter(is_next, waiting))
        waiting[:] = [tie for tie in waiting if tie not in mine]
        for tie in mine:
            child = next(each for each in tie.movers if each != name)
            is_own, joint = child == tie.piece.id, tie.joint
            parent = tie.other if is_own else tie.piece
            outer, inner = (joint.anchor, joint.frame)[:: 1 if is_own else -1]
            if parent and not name:
                outer = parent.pose @ outer
            sign, length = 1 if is_own else -1, CM if joint.kind == "slider" else 1
            per_force = NEWTON * KG * CM * CM / length
            is_twin = child in self.links
            scales = sign * tie.unit * length, sign * per_force
            self._links.append(_Link(tie, child, number, is_twin, outer, inner, *scales))
            if not is_twin:
                self.links[child] = len(self._links) - 1
                self._grow(child, self.links[child], waiting)

    def _create(self, pose: Pose, looks: int) -> int:
        client, links = self._client, self._links
        frames = [
            links[link.parent].inner.inverse() @ link.outer if link.parent >= 0 else link.outer
            for link in links
        ]
        centres = [link.inner.inverse() @ self.mass(link.name).frame for link in links]
        centre = self.mass(self.root).frame if self.root else Pose()
        body: int = client.createMultiBody(
            baseMass=float(bool(self.root)),
            baseCollisionShapeIndex=self._shape(self.root, Pose()) if self.root else -1,
            baseVisualShapeIndex=looks,
            basePosition=to_bullet(pose.moved(z=self.lift).position),
            baseOrientation=pose.rotation,
            baseInertialFramePosition=to_bullet(centre.position),
            baseInertialFrameOrientation=centre.rotation,
            linkMasses=[1.0] * len(links),
            linkCollisionShapeIndices=[
                -1 if link.is_twin else self._shape(link.name, link.inner) for link in links
            ],
            linkVisualShapeIndices=[looks] * len(links),
            linkPositions=[to_bullet(frame.position) for frame in frames],
            linkOrientations=[frame.rotation for frame in frames],
            linkInertialFramePositions=[to_bullet(each.position) for each in centres],
            linkInertialFrameOrientations=[each.rotation for each in centres],
            linkParentIndices=[link.parent + 1 for link in links],
            linkJointTypes=[bullet.JOINTS[link.tie.joint.kind] for link in links],
            linkJointAxis=[(0, 0, 1)] * len(links),
            flags=bullet.SELF_COLLISION,
        )
        names = {-1: self.root} | {number: link.name for number, link in enumerate(links)}
        for number, name in names.items():
            if name:
                mass, share = self.mass(name), KG / [*names.values()].count(name)
                moments = [moment * share * CM**2 for moment in mass.inertia]
                client.changeDynamics(body, number, mass=mass.grams * share)
                client.changeDynamics(body, number, localInertiaDiagonal=moments)
        client.changeDynamics(body, -1, linearDamping=0, angularDamping=0, maxJointVelocity=1e4)
        return body

    def _shape(self, name: str, frame: Pose) -> int:
        component: Component = self._components[name]
        back = frame.inverse()
        colliders = [(convex, back @ within) for convex, within in solid_of(component).colliders]
        return bullet.compound_shape(self._client, colliders, name)

    def _weld(self, twin: int) -> int:
        real = self.links[self._links[twin].name]
        weld: int = self._client.createConstraint(
            self.body, real, self.body, twin, bullet.JOINTS["weld"], STILL, STILL, STILL
        )
        self._client.changeConstraint(weld, maxForce=_ENDLESS)
        return weld


def rate_of(tie: Tie, own: Body, other: Body) -> float:
    """Of a joint's travel, from how its pieces move. A spin or a velocity sets a hinge going."""
    frame = own.pose @ tie.joint.frame
    axis = np.array(frame.direction((0, 0, 1)))
    centre = own.pose.point(solid_of(tie.piece.component).mass.frame.position)
    carried = velocity_at(centre, other, tie.other)
    velocity = np.subtract(own.velocity, carried)
    spin = np.subtract(own.spin, other.spin)
    if tie.joint.kind == "slider":
        return float(velocity @ axis)
    way = np.cross(axis, np.subtract(centre, frame.position))
    if spin.any() or way @ way < 1e-6:
        return math.degrees(spin @ axis)
    return math.degrees(velocity @ way / (way @ way))


def velocity_at(point: Vec3, body: Body, piece: Piece | None) -> Vec3:
    """Of a point on a piece that has this body. None is the table."""
    if piece is None or piece.mobility != "loose":
        return STILL
    cx, cy, cz = body.pose.point(solid_of(piece.component).mass.frame.position)
    x, y, z = point[0] - cx, point[1] - cy, point[2] - cz
    (u, v, w), (p, q, r) = body.velocity, body.spin
    return (u + q * z - r * y, v + r * x - p * z, w + p * y - q * x)
