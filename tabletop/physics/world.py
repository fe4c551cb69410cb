"""A Bullet world whose bodies go by the ids of their pieces, in millimetres and grams."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tabletop.geometry.colliders import Collider
from tabletop.geometry.solids import solid_of
from tabletop.model.materials import Material, material
from tabletop.model.motion import STILL, Body
from tabletop.model.pieces import TABLE, TABLE_MATERIAL, Component
from tabletop.model.pose import Pose, Vec3
from tabletop.physics import bullet
from tabletop.physics.bullet import CM, KG, from_bullet, to_bullet
from tabletop.rules.reading import Hit, Settling

GRAVITY = 9810.0  # mm/s2

_HIGHEST_RAY = 2000.0
_RAY_NUDGE = (0.013, 0.007)  # rays down the exact centre or edge of a shape can miss it
_TOUCHING = 0.05


@dataclass(frozen=True)
class Contact:
    other: str
    depth: float
    lift: float
    """The upward part of the direction in which the other pushes, from -1 to 1."""


@dataclass(frozen=True)
class _Moving:
    body: int
    centre: Pose  # Bullet keeps a body's pose at its centre of mass
    origin: Pose | None  # the way back, or None where the two are the same


class World:
    def __init__(self, client: bullet.Client, settling: Settling) -> None:
        self._client = client
        self._moving: dict[str, _Moving] = {}
        self._names: dict[int, str] = {}
        self._shapes: dict[object, int] = {}
        client.setGravity(0, 0, -GRAVITY * CM)
        client.setPhysicsEngineParameter(
            fixedTimeStep=1 / settling.steps_per_second,
            numSolverIterations=settling.iterations,
            warmStartingFactor=1.0,
            useSplitImpulse=1,
            deterministicOverlappingPairs=0,  # building in a fixed order is enough
            restitutionVelocityThreshold=50 * CM,
        )
        self._looks = bullet.token_looks(client)
        self._create(TABLE, bullet.plane(client), Pose(), 0, TABLE_MATERIAL)

    def add_fixed(self, name: str, component: Component, pose: Pose) -> None:
        # A body for each collider keeps every bounding box tight, and has no limit on parts.
        for convex, within in self._colliders(component):
            if convex not in self._shapes:
                self._shapes[convex] = bullet.single_shape(self._client, convex)
            self._create(name, self._shapes[convex], pose @ within, 0, component.parts[0].material)

    def add_loose(self, name: str, component: Component, start: Body) -> None:
        mass = solid_of(component).mass
        centred = math.hypot(*mass.frame.position) < 1e-6 and mass.frame.angle_to(Pose()) < 1e-6
        origin = mass.frame.inverse()
        if component not in self._shapes:
            (convex, within), *others = parts = self._colliders(component)
            if centred and within == Pose() and not others:
                self._shapes[component] = bullet.single_shape(self._client, convex)
            else:
                colliders = [(convex, origin @ within) for convex, within in parts]
                self._shapes[component] = bullet.compound_shape(self._client, colliders, name)
        body = self._create(
            name,
            self._shapes[component],
            start.pose @ mass.frame,
            mass.grams,
            component.parts[0].material,
        )
        inertia = [moment * KG * CM**2 for moment in mass.inertia]
        # Inertia given without the mass wipes the mass of a plain rigid body.
        self._client.changeDynamics(body, -1, mass=mass.grams * KG, localInertiaDiagonal=inertia)
        self._client.resetBaseVelocity(body, to_bullet(start.velocity), start.spin)
        self._moving[name] = _Moving(body, mass.frame, None if centred else origin)

    def step(self) -> None:
        self._client.stepSimulation()

    def pose(self, name: str) -> Pose:
        moving = self._moving[name]
        position, rotation = self._client.getBasePositionAndOrientation(moving.body)
        pose = Pose(from_bullet(position), rotation)
        return pose if moving.origin is None else pose @ moving.origin

    def body(self, name: str) -> Body:
        velocity, spin = self._client.getBaseVelocity(self._moving[name].body)
        return Body(self.pose(name), from_bullet(velocity), spin)

    def put(self, name: str, pose: Pose, velocity: Vec3 = STILL) -> None:
        moving = self._moving[name]
        centre = pose @ moving.centre
        position = to_bullet(centre.position)
        self._client.resetBasePositionAndOrientation(moving.body, position, centre.rotation)
        if velocity != STILL:
            self._client.resetBaseVelocity(moving.body, to_bullet(velocity))

    def probe(self, name: str) -> list[Contact]:
        """What a loose piece touches where it is now, without time passing."""
        body = self._moving[name].body
        near = self._client.getOverlappingObjects(*self._client.getAABB(body)) or ()
        others = sorted({other for other, _ in near} - {body})
        points = [p for o in others for p in self._client.getClosestPoints(body, o, _TOUCHING * CM)]
        return [Contact(self._names[p[2]], -p[8] / CM, p[7][2]) for p in points]

    def touching(self, name: str) -> Iterator[str]:
        """What a loose piece touched in the last step."""
        for point in self._client.getContactPoints(self._moving[name].body):
            if point[8] < _TOUCHING * CM or point[9] > 0:
                yield self._names[point[2]]

    def from_above(self, x: float, y: float) -> Hit:
        x, y = x + _RAY_NUDGE[0], y + _RAY_NUDGE[1]
        [ray] = self._client.rayTest(to_bullet((x, y, _HIGHEST_RAY)), to_bullet((x, y, -1)))
        point: Vec3 = from_bullet(ray[3])
        return Hit(self._names[ray[0]], point) if ray[0] >= 0 else Hit(TABLE, (x, y, 0))

    def _colliders(self, component: Component) -> list[Collider]:
        return solid_of(component).colliders

    def _create(
        self, name: str, shape: int, pose: Pose, grams: float, made_of: str | Material
    ) -> int:
        body: int = self._client.createMultiBody(
            grams * KG,
            shape,
            self._looks,
            basePosition=to_bullet(pose.position),
            baseOrientation=pose.rotation,
            useMaximalCoordinates=True,
        )
        surface = material(made_of)
        # Bullet multiplies the coefficients of two bodies, so each gets a square root.
        self._client.changeDynamics(
            body,
            -1,
            lateralFriction=math.sqrt(surface.friction),
            restitution=math.sqrt(surface.bounce),
            rollingFriction=surface.drag * CM,
            linearDamping=0,
            angularDamping=0,
            contactProcessingThreshold=0,
        )
        self._names[body] = name
        return body
