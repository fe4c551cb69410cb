"""The one world of games, the sandbox and the lab, in millimetres and grams.

Its bodies go by the ids of their pieces.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tabletop.geometry.solids import Solid, solid_of
from tabletop.model.joints import Joint
from tabletop.model.materials import Material, material
from tabletop.model.motion import FRAME_RATE, STILL, Body
from tabletop.model.pieces import TABLE, TABLE_MATERIAL, Component, Piece
from tabletop.model.pose import Pose, Vec3
from tabletop.model.shapes import Box, Cylinder
from tabletop.physics import bullet, strikes
from tabletop.physics.bullet import CM, KG, from_bullet, to_bullet
from tabletop.physics.contacts import Contact
from tabletop.physics.dozing import Dozing
from tabletop.physics.friction import Tremor
from tabletop.physics.joints import Joints
from tabletop.physics.linkages import Linkage
from tabletop.physics.loads import Loads
from tabletop.physics.meetings import PLANE, SLABS, Meetings
from tabletop.physics.piles import Piles
from tabletop.physics.rolling import Rolling
from tabletop.physics.shape_store import ShapeStore, is_centred
from tabletop.physics.sliding import Sliding, board_of
from tabletop.physics.ties import NEWTON, Tie
from tabletop.rules.reading import Hit, Settling

GRAVITY = 9810.0  # mm/s2

_HIGHEST_RAY = 2000.0
_RAY_NUDGE = (0.013, 0.007)  # rays down the exact centre or edge of a shape can miss it
_TOUCHING = 0.05  # mm
_SLACK = 0.001  # mm; without it, the contacts in a stack come and go, and it sways for ever
_UNDONE = 0.3  # of an overlap, in each step
_UNDONE_SLOWLY = 0.01  # of an overlap in each step, and so the most that it adds to a bounce
_SLOWEST_BOUNCE = 50.0  # mm/s
_LEAST_LOST = 0.05  # of the speed, that any bounce is taken to lose
_SLAB = Box(200_000, 200_000, 2000)


@dataclass(frozen=True)
class _Moving:
    body: int
    centre: Pose  # Bullet keeps a body's pose at its centre of mass
    origin: Pose | None  # the way back, or None where the two are the same
    link: int = -1


@contextmanager
def new_world(
    settling: Settling, surface: str | Material = TABLE_MATERIAL, *, for_tumbling: bool = False
) -> Iterator["World"]:
    """Bullet's plain bodies have up to 1.41 times their friction at a corner, which skews a die.

    For tumbling, whatever is fixed is a multibody, whose friction is right but whose overlaps are
    undone with real speed, and so have to be undone slowly.
    """
    with bullet.empty_world() as client:
        yield World(client, settling, surface, for_tumbling)


class World:
    def __init__(
        self,
        client: bullet.Client,
        settling: Settling,
        surface: str | Material = TABLE_MATERIAL,
        for_tumbling: bool = False,
    ) -> None:
        self.loose: dict[str, Solid] = {}
        self.pieces: dict[str, Piece] = {}
        """Loose and fixed, as they were added."""
        self.joints = Joints(self, client)
        self.steps = 0
        self.each_step: Callable[[], None] | None = None
        self._client = client
        self._for_tumbling = for_tumbling
        self._bounciest = [0.0, 0.0]  # of what is fixed, and of what is loose
        self._frames = 0
        self._rolling = Rolling(client, GRAVITY * CM, for_tumbling)
        self._loads = Loads(self)
        self._steadies = settling.steadies
        self._dozing = None if settling.dozing is None else Dozing(client, settling.rest_speed)
        self._poses: dict[str, tuple[object, Pose]] = {}
        self._tremor = Tremor(self)
        self._piles = Piles(
            client, _SLOWEST_BOUNCE * CM, _UNDONE_SLOWLY if for_tumbling else _UNDONE
        )
        self._moving: dict[str, _Moving] = {}
        self._names: dict[int, str] = {}
        self._link_names: dict[tuple[int, int], str] = {}
        self._meetings = Meetings(client)
        self._sliding = Sliding(self, self._let_slide)
        self._holed: set[int] = set()  # bodies that are parts of boards with holes
        self._stand_ins: set[int] = set()  # whole boards and the slab, which no probe should meet
        self._pushes: list[tuple[str, Vec3, Vec3 | None, Vec3 | None]] = []
        self._shapes = ShapeStore(client)
        client.setPhysicsEngineParameter(
            warmStartingFactor=1.0,
            useSplitImpulse=1,
            splitImpulsePenetrationThreshold=0,  # or undoing a shallow overlap adds speed
            contactERP=_UNDONE,
            contactSlop=_SLACK * CM,
            deterministicOverlappingPairs=0,  # building in a fixed order is enough
            restitutionVelocityThreshold=_SLOWEST_BOUNCE * CM,
        )
        if for_tumbling:
            client.setPhysicsEngineParameter(contactERP=_UNDONE_SLOWLY, enableConeFriction=1)
        self.set_pace(settling.steps_per_second, settling.iterations)
        self.pull((0, 0, -GRAVITY))
        self._looks = bullet.token_looks(client)
        self._surface = surface
        self._floors: dict[int, int] = {}  # bodies, by their groups
        if not for_tumbling:  # a multibody is too dear to make unless something will meet it
            self._lay_floor(PLANE)
            self._lay_floor(SLABS)

    def _lay_floor(self, group: int) -> None:
        """A plane is quick and exact for a hull, but meets a box one corner at a time.

        It also has no bounds, so it would be tested against every marble on a board in every step.
        """
        if group in self._floors:
            return
        if group == PLANE:
            shape, pose = bullet.plane(self._client), Pose()
        else:
            shape, pose = bullet.single_shape(self._client, _SLAB), Pose.at(0, 0, -_SLAB.height / 2)
        self._floors[group] = self._create(TABLE, shape, pose, 0, self._surface)
        self._meetings.set_floor(self._floors[group], group)
        self._stand_ins |= {self._floors[group]} if group == SLABS else set()

    def set_pace(self, steps_per_second: int, iterations: int) -> None:
        self.steps_per_second = steps_per_second
        self.iterations = iterations
        self.iterate_at_least(iterations)

    def iterate_at_least(self, times: int) -> None:
        times = max(times, self.iterations, self._piles.iterations, self.joints.iterations)
        self._client.setPhysicsEngineParameter(numSolverIterations=times)

    def pull(self, gravity: Vec3) -> None:
        self.gravity = gravity
        self._client.setGravity(*to_bullet(gravity))

    def add_fixed(self, name: str, component: Component, pose: Pose) -> None:
        self.pieces[name] = Piece(name, component, pose, "fixed")
        self.joints.notice_arrival()
        made_of = component.parts[0].material
        boards = {p: board for p in solid_of(component).parts if (board := board_of(p.shape))}
        for shape, at, part in self._shapes.fixed(name, component, pose):
            body = self._create(name, shape, at, 0, made_of)
            if boards and part in boards:
                self._holed.add(body)
                self._meetings.set_fixed(name, body, is_holed=True)
        for part, board in boards.items():
            at = pose @ part.pose @ board.middle
            self._stand_ins.add(
                whole := self._create(name, self._shapes.single(board.box), at, 0, made_of)
            )
            self._meetings.set_whole(whole)
            self._sliding.add(name, board, at)

    def add_loose(self, name: str, component: Component, start: Body) -> None:
        self.pieces[name] = Piece(name, component, start.pose)
        self.joints.notice_arrival()
        self._add_plain(name, component, start)

    def _add_plain(self, name: str, component: Component, start: Body) -> None:
        mass = solid_of(component).mass
        origin = None if is_centred(component) else mass.frame.inverse()
        self.loose[name] = solid = solid_of(component)
        body = self._create(
            name,
            self._shapes.loose(name, component),
            start.pose @ mass.frame,
            mass.grams,
            component.parts[0].material,
        )
        self._meetings.set_loose(body, self._floor_for(solid))
        self._sliding.look_again()
        self._client.resetBaseVelocity(body, to_bullet(start.velocity), start.spin)
        self._moving[name] = _Moving(body, mass.frame, origin)
        self.set_inertia(name, mass.grams)
        self._loads.forget([name])
        self._piles.add_loose(body, solid)
        if self._dozing:
            self._dozing.add(body)

    def doze(self, name: str) -> None:
        """Leave a loose piece out of every step until one that is awake comes near it."""
        if self._dozing:
            self._dozing.doze(self._moving[name].body)

    def _floor_for(self, solid: Solid) -> int:
        on_slab = solid.is_ball or any(isinstance(convex, Box) for convex, _ in solid.colliders)
        if self._for_tumbling and all(type(part.shape) is Cylinder for part in solid.parts):
            on_slab = False  # a disc meets its box only once it lies flat, and a plane is quicker
        self._lay_floor(floor := SLABS if on_slab else PLANE)
        return floor

    def _let_slide(self, name: str, is_sliding: bool) -> None:
        if name not in self.joints.linkages:
            floor = self._floor_for(self.loose[name])
            self._meetings.set_loose(self._moving[name].body, floor, is_sliding)

    def join(self, name: str, joints: Sequence[Joint]) -> None:
        """In place of any that the piece had. Each acts while both its pieces are in the world."""
        self.joints.give(name, joints)

    def relink(self, bodies: dict[str, Body], ties: list[list[Tie]]) -> None:
        """Make these loose pieces again: a linkage for each set of ties, and the rest plain."""
        linkages = self.joints.linkages
        for linkage in dict.fromkeys([linkages.pop(name) for name in bodies if name in linkages]):
            linkage.remove()
            self._rolling.remove(linkage.body)
            for link in linkage.links.values():
                del self._link_names[linkage.body, link]
        self._remove_plain(set(bodies))
        for own in ties:
            members = {name: bodies[name] for tie in own for name in tie.movers}
            linkage = Linkage(self._client, own, members, self._looks)
            for name in linkage.links:
                self._add_link(name, linkage)
        for name in (name for name in bodies if name not in linkages):
            self._add_plain(name, self.pieces[name].component, bodies[name])
        self._loads.forget(bodies, are_remade=True)
        self._keep_joined_apart()

    def _add_link(self, name: str, linkage: Linkage) -> None:
        body, link, centre = linkage.body, linkage.links[name], self.loose[name].mass.frame
        self.joints.linkages[name] = linkage
        self._link_names[body, link] = name
        self._moving[name] = _Moving(body, centre, centre.inverse(), link)
        surface = material(self.pieces[name].component.parts[0].material)
        self._rolling.add(body, surface.drag, None)
        linkage.set_surface(name, surface)

    def _keep_joined_apart(self) -> None:
        ties = (tie for each in dict.fromkeys(self.joints.linkages.values()) for tie in each.ties)
        joined = self._meetings.keep_apart((tie.piece.id, tie.joint.to) for tie in ties)
        for name in self.joints.linkages:
            moving, floor = self._moving[name], self._floor_for(self.loose[name])
            self._meetings.set_link(name, moving.body, moving.link, floor)
        for body, name in self._names.items():
            if name in joined and name not in self.loose and body not in self._stand_ins:
                self._meetings.set_fixed(name, body, body in self._holed)

    def link(self, name: str) -> tuple[int, int]:
        """A loose piece's body and link in Bullet, which change when it gains or loses a joint."""
        self.joints.make_ready()
        return self._moving[name].body, self._moving[name].link

    def name_of(self, body: int, link: int = -1) -> str:
        return self._names.get(body) or self._link_names[body, link]

    def push(
        self, name: str, force: Vec3, at: Vec3 | None = None, torque: Vec3 | None = None
    ) -> None:
        """In newtons and N mm, through the next step. It acts at the centre of mass, or a point."""
        self._pushes.append((name, force, at, torque))

    def strike(self, name: str, impulse: Vec3, at: Vec3 | None = None) -> None:
        """In g mm/s. Any joints take their share."""
        x, y, z = (each * self.steps_per_second / NEWTON for each in impulse)
        self.push(name, (x, y, z), at)

    def exert(self, name: str, force: Vec3, at: Vec3 | None, torque: Vec3 | None = None) -> None:
        """As `push`, but only through the steps that are about to be taken."""
        moving, linkage = self._moving[name], self.joints.linkages.get(name)
        if linkage:
            self.joints.notice_work(linkage)
            x, y, z = at or linkage.centre(name).pose.position
            at = (x, y, z + linkage.lift)
        (x, y, z), (p, q, r), per = force, torque or STILL, NEWTON * KG * CM
        turning = torque and (p * per * CM, q * per * CM, r * per * CM)
        where = at and to_bullet(at)
        self._client.push(moving.body, (x * per, y * per, z * per), turning, where, moving.link)

    def set_inertia(self, name: str, grams: float) -> None:
        if name in self.joints.linkages:  # its spring or its swing would be wrong
            return
        mass = self.loose[name].mass
        moments = [moment * grams / mass.grams * KG * CM**2 for moment in mass.inertia]
        # Moments given without the mass wipe the mass of a plain rigid body.
        self._client.changeDynamics(
            self._moving[name].body, -1, mass=grams * KG, localInertiaDiagonal=moments
        )

    def lighten(self, name: str, grams: float) -> None:
        """Take so much off its weight, through the steps that are about to be taken."""
        if name in self.joints.linkages:
            return
        (x, y, z), lift = self.gravity, -grams * KG * CM
        self._client.push(self._moving[name].body, (lift * x, lift * y, lift * z))

    def remove(self, names: set[str]) -> None:
        self.joints.release(names)
        self._remove_plain(names)
        for name in names:
            for kept in (self.pieces, self.loose, self._moving, self._poses):
                kept.pop(name, None)
        self._pushes = [push for push in self._pushes if push[0] not in names]
        self._loads.forget(names)

    def _remove_plain(self, names: set[str]) -> None:
        for body in [body for body, name in self._names.items() if name in names]:
            self._client.removeBody(body)
            self._rolling.remove(body)
            self._piles.remove(body)
            self._holed.discard(body)
            self._stand_ins.discard(body)
            if self._dozing:
                self._dozing.remove(body)
            del self._names[body]
        self._sliding.forget(names)

    def frame(self) -> None:
        """Let the time between two frames pass."""
        self._frames += 1
        self.advance(self._frames * self.steps_per_second // FRAME_RATE - self.steps)

    def advance(self, steps: int) -> None:
        due = self.steps + steps
        step = 1 / self.steps_per_second
        while self.steps < due:
            is_single = self.each_step or self._pushes
            steps = 1 if is_single else min(due - self.steps, self._rolling.steps_allowed(step))
            splits = 1
            if self.joints:
                self.joints.make_ready()
                steps, splits = self.joints.stride(steps, step)
                steps, finer = strikes.stride(self, self.joints.linkages, steps, step)
                splits = max(splits, finer)
            for _ in range(splits):
                steps = self._take(steps, step / splits)
            self._pushes.clear()
            self.steps += steps
            if self.each_step:
                self.each_step()

    def _take(self, steps: int, step: float) -> int:
        """Up to so many steps in one call to Bullet. Gives how many."""
        steps = self._sliding.prepare(steps, step)
        if self._steadies:
            steps = self._loads.prepare(steps)
        self._tremor.prepare(steps * step)
        if self._piles.prepare(steps * step):
            self.iterate_at_least(0)
        self._rolling.push()
        for push in self._pushes:
            self.exert(*push)
        if self.joints:
            self.joints.prepare(steps, step)
        self._client.advance(steps, step)
        self._rolling.look(steps, step)
        if self._dozing:
            self._dozing.look(steps * step)
        if self.joints:
            self.joints.look(steps, step)
        return steps

    def pose(self, name: str) -> Pose:
        moving = self._moving[name]
        if linkage := self.joints.linkages.get(name):
            pose = linkage.centre(name).pose
            return pose if moving.origin is None else pose @ moving.origin
        position, rotation = place = self._client.place(moving.body)
        if (last := self._poses.get(name)) and last[0] == place:
            return last[1]
        pose = Pose(from_bullet(position), rotation)
        pose = pose if moving.origin is None else pose @ moving.origin
        self._poses[name] = place, pose
        return pose

    def body(self, name: str) -> Body:
        return Body(self.pose(name), *self._motion(name))

    def _motion(self, name: str) -> tuple[Vec3, Vec3]:
        if linkage := self.joints.linkages.get(name):
            centre = linkage.centre(name)
            return centre.velocity, centre.spin
        velocity, spin = self._client.motion(self._moving[name].body)
        return from_bullet(velocity), spin

    def speed(self, name: str) -> tuple[Vec3, float]:
        """Its centre's velocity, and about how fast its fastest point goes."""
        velocity, spin = self._motion(name)
        corners = self.loose[name].corners
        turning = math.hypot(*spin) * math.dist(corners[0], corners[-1]) / 2
        return velocity, math.hypot(*velocity) + turning

    def put(self, name: str, pose: Pose, velocity: Vec3 = STILL, spin: Vec3 = STILL) -> None:
        """A piece on a hinge or a slider takes as much of this as its joint allows."""
        if self.joints and self.joints.put(name, Body(pose, velocity, spin)):
            self._loads.forget([name])
            return
        self._sliding.look_again()
        moving = self._moving[name]
        centre = pose @ moving.centre
        position = to_bullet(centre.position)
        self._client.resetBasePositionAndOrientation(moving.body, position, centre.rotation)
        self._loads.forget([name])
        if (velocity, spin) != (STILL, STILL):
            self._client.resetBaseVelocity(moving.body, to_bullet(velocity), spin)

    def slow_all(self, share: float) -> None:
        """Leave every loose piece this share of its velocity and its spin."""
        for linkage in dict.fromkeys(self.joints.linkages.values()):
            linkage.slow(share)
        for moving in (m for name, m in self._moving.items() if name not in self.joints.linkages):
            velocity, spin = ([share * v for v in way] for way in self._client.motion(moving.body))
            self._client.resetBaseVelocity(moving.body, velocity, spin)

    def probe(self, name: str, within: float = _TOUCHING) -> list[Contact]:
        """What is within so many mm of a loose piece where it is now, without time passing."""
        body, link = self.link(name)
        return [
            Contact(self.name_of(*other), -p[8] / CM, from_bullet(p[6]), p[7])
            for other in self._near(body, link, within)
            for p in self._client.getClosestPoints(body, other[0], within * CM, link, other[1])
        ]

    def near(self, name: str, within: float) -> list[str]:
        """Like `probe`, but by upright boxes alone."""
        return [self.name_of(*other) for other in self._near(*self.link(name), within)]

    def _near(self, body: int, link: int, within: float) -> list[tuple[int, int]]:
        low, high = self._client.getAABB(body, link)
        near = self._client.getOverlappingObjects(
            [v - within * CM for v in low], [v + within * CM for v in high]
        )
        plain = {(other, -1) for other, _ in near or () if other in self._names}
        links = self._link_names.keys() & (near or ())
        return sorted(
            each for each in (plain | links) - {(body, link)} if each[0] not in self._stand_ins
        )

    def touching(self, name: str) -> Iterator[str]:
        """What a loose piece touched in the last step."""
        body, link = self.link(name)
        for point in self._client.contacts(body, link if name in self.joints.linkages else -2):
            if point[8] < _TOUCHING * CM or point[9] > 0:
                yield self.name_of(point[2], point[4])

    @property
    def layers(self) -> int:
        """Of the deepest stack that is standing."""
        return self._loads.layers

    def pressures(self) -> Iterator[tuple[str, str, Vec3]]:
        """The newtons with which the second piece presses the first at a point, friction apart."""
        for p in self._client.contacts():
            if p[9] and p[8] <= 0:  # a point that has parted keeps the force that it last had
                force = p[9] * self._client.steps_at_once / (NEWTON * KG * CM)
                x, y, z = (force * part for part in p[7])
                yield self.name_of(p[1], p[3]), self.name_of(p[2], p[4]), (x, y, z)

    def from_above(self, x: float, y: float) -> Hit:
        x, y = x + _RAY_NUDGE[0], y + _RAY_NUDGE[1]
        [ray] = self._client.rayTest(to_bullet((x, y, _HIGHEST_RAY)), to_bullet((x, y, -1)))
        point: Vec3 = from_bullet(ray[3])
        return Hit(self.name_of(*ray[:2]), point) if ray[0] >= 0 else Hit(TABLE, (x, y, 0))

    def _end_chatter(self, bounce: float, is_loose: bool) -> None:
        """A bounce off a multibody gains up to two steps' fall, so a slow one might never die."""
        self._bounciest[is_loose] = max(bounce, self._bounciest[is_loose])
        lost = max(_LEAST_LOST, 1 - math.sqrt(math.prod(self._bounciest)) - _UNDONE_SLOWLY)
        if (endless := 2 * GRAVITY / self.steps_per_second / lost) > _SLOWEST_BOUNCE:
            self._client.setPhysicsEngineParameter(restitutionVelocityThreshold=endless * CM)

    def _create(
        self, name: str, shape: int, pose: Pose, grams: float, made_of: str | Material
    ) -> int:
        is_plain = bool(grams) or not self._for_tumbling
        body: int = self._client.createMultiBody(
            grams * KG,
            shape,
            self._looks,
            basePosition=to_bullet(pose.position),
            baseOrientation=pose.rotation,
            useMaximalCoordinates=is_plain,
        )
        surface = material(made_of)
        if not grams:  # or it is collided with other fixed bodies in every step
            self._client.changeDynamics(body, -1, activationState=bullet.ASLEEP_FOR_GOOD)
        if self._for_tumbling:
            self._end_chatter(surface.bounce, is_loose=is_plain)
        # Bullet multiplies the coefficients of two bodies, so each gets a square root.
        self._client.changeDynamics(
            body,
            -1,
            lateralFriction=math.sqrt(surface.friction),
            restitution=self._piles.add(body, surface.bounce),
            linearDamping=0,
            angularDamping=0,
            contactProcessingThreshold=0,
        )
        self._names[body] = name
        self._rolling.add(body, surface.drag, self.loose.get(name) if grams else None)
        return body
