"""pybullet itself: loaded quietly, with one connection to a process."""

import locale
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tabletop.common.errors import BadInput
from tabletop.geometry.colliders import Arc, Capsule, Collider, Convex, Hull
from tabletop.geometry.resting import hull_corners
from tabletop.model.pose import Pose, Vec3
from tabletop.model.shapes import Box, Cylinder, Sphere
from tabletop.physics.arcs import fine_corners
from tabletop.workers.processes import silenced

CM = 0.1
"""Millimetres to Bullet's length unit. Its tolerances suit game pieces only in centimetres."""
KG = 0.001

MOST_CONVEX_PARTS = 400

_MOST_CHILDREN = 16  # createCollisionShapeArray silently drops the rest
_ASKEW = Pose().turned(7.3)

_one_world_at_a_time = threading.RLock()


with silenced():
    import pybullet

ASLEEP_FOR_GOOD: int = (
    pybullet.ACTIVATION_STATE_ENABLE_SLEEPING
    | pybullet.ACTIVATION_STATE_SLEEP
    | pybullet.ACTIVATION_STATE_DISABLE_WAKEUP
)
DOZING: int = pybullet.ACTIVATION_STATE_ENABLE_SLEEPING | pybullet.ACTIVATION_STATE_SLEEP

JOINTS: dict[str, int] = {
    "hinge": pybullet.JOINT_REVOLUTE,
    "slider": pybullet.JOINT_PRISMATIC,
    "weld": pybullet.JOINT_FIXED,
}
SELF_COLLISION: int = pybullet.URDF_USE_SELF_COLLISION
VELOCITY_CONTROL: int = pybullet.VELOCITY_CONTROL
TORQUE_CONTROL: int = pybullet.TORQUE_CONTROL

rotation_matrix = pybullet.getMatrixFromQuaternion
"""Nine numbers, row by row."""


class Client:
    """pybullet's functions, bound to our connection so that a host program may keep its own."""

    def __init__(self) -> None:
        self._id = pybullet.connect(pybullet.DIRECT)
        self._stride = (0, 0.0)
        self.empty()

    def empty(self) -> None:
        """The only way to free collision shapes. A world with no soft bodies is quicker."""
        pybullet.resetSimulation(pybullet.RESET_USE_DISCRETE_DYNAMICS_WORLD, self._id)

    def advance(self, steps: int, seconds_each: float) -> None:
        """In one call, through which any forces last."""
        self.set_stride(steps, seconds_each)
        pybullet.stepSimulation(self._id)

    @property
    def steps_at_once(self) -> int:
        """In the last `advance`. A contact's force is given as if they had all been one."""
        return self._stride[0]

    def set_stride(self, steps: int, seconds_each: float) -> None:
        if self._stride != (steps, seconds_each):
            self._stride = (steps, seconds_each)
            short = float(np.float32(seconds_each))  # so that Bullet divides it back exactly
            self.setPhysicsEngineParameter(fixedTimeStep=steps * short, numSubSteps=steps)

    def push(
        self,
        body: int,
        force: Vec3,
        torque: Vec3 | None = None,
        at: Vec3 | None = None,
        link: int = -1,
    ) -> None:
        """Through the next `advance`, and at the centre of mass unless a point is given."""
        at = at or self.place(body)[0]
        pybullet.applyExternalForce(body, link, force, at, pybullet.WORLD_FRAME, self._id)
        if torque:
            pybullet.applyExternalTorque(body, link, torque, pybullet.WORLD_FRAME, self._id)

    def place(self, body: int) -> Any:
        """Its position and rotation. This is asked so often that a keyword's cost shows."""
        return pybullet.getBasePositionAndOrientation(body, self._id)

    def motion(self, body: int) -> Any:
        """Its velocity and spin."""
        return pybullet.getBaseVelocity(body, self._id)

    def contacts(self, body: int = -1, link: int = -2) -> Any:
        """Of one body, or one link of it, or of all, in the last step."""
        return pybullet.getContactPoints(body, -1, link, -2, self._id)

    def __getattr__(self, name: str) -> Any:
        function, client = getattr(pybullet, name), self._id

        def bound(*args: Any, **kwargs: Any) -> Any:
            return function(*args, **kwargs, physicsClientId=client)

        setattr(self, name, bound)
        return bound


_client = cache(Client)


@contextmanager
def empty_world() -> Iterator[Client]:
    with _one_world_at_a_time:
        client = _client()
        try:
            yield client
        finally:
            client.empty()


@contextmanager
def own_client() -> Iterator[Client]:
    """For a brief question, which leaves the shared world as it is."""
    client = Client()
    try:
        yield client
    finally:
        client.disconnect()


def to_bullet(vector: Vec3) -> Vec3:
    return (vector[0] * CM, vector[1] * CM, vector[2] * CM)


def from_bullet(vector: Vec3) -> Vec3:
    return (vector[0] / CM, vector[1] / CM, vector[2] / CM)


def plane(client: Client) -> int:
    return int(client.createCollisionShape(pybullet.GEOM_PLANE))


def token_looks(client: Client) -> int:
    """A body with no visual shape has one made from its collider, at three times the cost."""
    corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
    return int(client.createVisualShape(pybullet.GEOM_MESH, vertices=corners, indices=[0, 1, 2]))


def single_shape(client: Client, convex: Convex) -> int:
    if isinstance(convex, Hull):
        vertices = [to_bullet(point) for point in convex.points]
        return int(client.createCollisionShape(pybullet.GEOM_MESH, vertices=vertices))
    kind, radius, length, half = _dimensions(convex)
    return int(client.createCollisionShape(kind, radius=radius, height=length, halfExtents=half))


def compound_shape(client: Client, colliders: list[Collider], name: str) -> int:
    if len(colliders) > MOST_CONVEX_PARTS:
        raise BadInput(
            f"{name} has {len(colliders)} convex parts; a loose piece may have {MOST_CONVEX_PARTS}"
        )
    if len(colliders) > _MOST_CHILDREN:  # the last child is then a file of all the rest
        colliders = sorted(colliders, key=lambda each: type(each[0]) is Hull)  # which lose nothing
        colliders, rest = colliders[: _MOST_CHILDREN - 1], colliders[_MOST_CHILDREN - 1 :]
    else:
        rest = []
    files = [_hull_file((c, Pose())) if isinstance(c, Hull) else "" for c, _ in colliders]
    if rest:
        # Bullet's grid flattens an arc where it faces along an axis, which is how a tube is laid.
        frame = _ASKEW if any(isinstance(convex, Arc) for convex, _ in rest) else Pose()
        files.append(_hull_file(*((convex, frame.inverse() @ pose) for convex, pose in rest)))
        colliders.append((Hull(()), frame))
    kinds, radii, lengths, halves = zip(*(_dimensions(c) for c, _ in colliders), strict=True)
    shape = client.createCollisionShapeArray(
        kinds,
        radii=radii,
        lengths=lengths,
        halfExtents=halves,
        fileNames=_ascii_names(client, files),
        collisionFramePositions=[to_bullet(pose.position) for _, pose in colliders],
        collisionFrameOrientations=[pose.rotation for _, pose in colliders],
    )
    return int(shape)


def _dimensions(convex: Convex) -> tuple[int, float, float, Vec3]:
    unused = (1.0, 1.0, 1.0)
    match convex:
        case Box(width, depth, height):
            return pybullet.GEOM_BOX, 1, 1, to_bullet((width / 2, depth / 2, height / 2))
        case Sphere(diameter):
            return pybullet.GEOM_SPHERE, diameter / 2 * CM, 1, unused
        case Cylinder(diameter, length):
            return pybullet.GEOM_CYLINDER, diameter / 2 * CM, length * CM, unused
        case Capsule(diameter, length):
            return pybullet.GEOM_CAPSULE, diameter / 2 * CM, length * CM, unused
        case Hull():
            return pybullet.GEOM_MESH, 1, 1, unused


def _ascii_names(client: Client, files: list[str]) -> list[str]:
    """pybullet crashes on a hull file whose name is not ASCII, but takes a search path as UTF-8."""
    folder = _hull_folder().name
    if folder.isascii():
        return files  # a host program keeps its search path, of which a process has only one
    if sys.platform == "win32":
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")  # or C's fopen expects the ANSI code page
    try:
        client.setAdditionalSearchPath(os.fsencode(folder).decode())
    except UnicodeDecodeError:
        raise BadInput("the temporary folder's name is not UTF-8; set TMPDIR to another") from None
    return [Path(file).name for file in files]


def _in_threes(first: int, count: int) -> list[list[int]]:
    return [[first + (n + k) % count for k in range(3)] for n in range(0, count, 3)]


@cache
def _hull_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="tabletop-")


@cache
def _hull_file(*colliders: Collider) -> str:
    """A compound shape can take hulls only from a file."""
    lines, first = [], 1
    for number, (convex, pose) in enumerate(colliders):
        corners = (fine_corners if isinstance(convex, Arc) else hull_corners)((convex, pose))
        lines.append(f"o hull{number}")
        lines += [f"v {x} {y} {z}" for x, y, z in (corners * CM).tolist()]
        # Bullet takes the hull of whatever the faces name, so any faces will do.
        lines += ["f {} {} {}".format(*face) for face in _in_threes(first, len(corners))]
        first += len(corners)
    with tempfile.NamedTemporaryFile(
        "w", suffix=".obj", dir=_hull_folder().name, delete=False
    ) as f:
        f.write("\n".join(lines) + "\n")
    return f.name
