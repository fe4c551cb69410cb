"""A scene under physics, on a table that can be tilted and knocked, with a camera if wanted.

The table never really moves: gravity does, which is the same thing as seen from the table.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import structs

from tabletop.geometry.solids import as_it_collides, solid_of
from tabletop.lab.film import Film
from tabletop.lab.scene import Scene
from tabletop.model import Piece, Pose, Vec2
from tabletop.model.motion import FRAME_RATE, STILL, Body
from tabletop.physics.rest import run_to_rest
from tabletop.physics.world import GRAVITY, World, new_world
from tabletop.rules.reading import Settling

STACKS = Settling(steps_per_second=1920, iterations=50, rest_speed=0.3, rest_seconds=0.1)
IMPACTS = Settling(steps_per_second=960, iterations=20, rest_speed=1, rest_seconds=0.05)
# A lever that is nearly balanced starts so slowly that it takes longer to tell from one at rest.
MECHANISMS = structs.replace(IMPACTS, rest_speed=0.25, rest_seconds=0.2)
STRUCTURES = structs.replace(STACKS, iterations=20, rest_speed=0.5, rest_seconds=0.2)
DROPS = Settling(steps_per_second=3840, iterations=20, rest_speed=1, rest_seconds=0.05)
MARBLES = Settling(steps_per_second=480, iterations=10, rest_speed=2, rest_seconds=0.5)
TRICKLES = structs.replace(MARBLES, steps_per_second=960)  # lone marbles all err the same way
DAMS = structs.replace(MARBLES, iterations=50)  # with fewer, what the marbles lean on creeps

_HALT = (0.0, 0.0, 1e-300)


@contextmanager
def on_bench(
    scene: Scene,
    pace: Settling,
    film: Film | None = None,
    launches: Mapping[str, Body] | None = None,
    *,
    for_tumbling: bool = False,
) -> Iterator["Bench"]:
    """Each bench is a fresh world, since only that repeats exactly when a trial is replayed."""
    pace = structs.replace(
        pace,
        steps_per_second=(scene.steps_per_second or pace.steps_per_second) * 2**scene.fineness,
        iterations=math.ceil((scene.iterations or pace.iterations) * 1.5**scene.fineness),
    )
    with new_world(pace, scene.surface, for_tumbling=for_tumbling) as world:
        bench = Bench(world, pace, film)
        for piece in scene.pieces:
            bench.add(piece, (launches or {}).get(piece.id))
        bench.pieces |= {piece.id: piece for piece in scene.spare}
        yield bench


class Bench:
    def __init__(self, world: World, pace: Settling, film: Film | None) -> None:
        self.world = world
        self.pieces: dict[str, Piece] = {}
        """All that have been on it or may be, as they were laid."""
        self.loose: dict[str, Piece] = {}
        self.watchers: list[Callable[[], None]] = []
        """Called after each frame."""
        self.slope: Vec2 = (0.0, 0.0)
        """The way downhill, times the degrees."""
        self.film, self._pace = film, pace
        self._table = Pose()
        self._steppers: list[Callable[[], None]] = []

    @property
    def seconds(self) -> float:
        return self.world.steps / self._pace.steps_per_second

    def add(self, piece: Piece, launch: Body | None = None) -> None:
        self.pieces[piece.id] = piece
        if piece.mobility == "loose":
            self.loose[piece.id] = piece
            self.world.add_loose(piece.id, piece.component, launch or Body(piece.pose))
        elif piece.mobility == "fixed":
            self.world.add_fixed(piece.id, as_it_collides(piece), piece.pose)
        if piece.joints:
            self.world.join(piece.id, piece.joints)
        if self.film:
            self.film.cast(piece)

    def remove(self, name: str) -> None:
        self.loose.pop(name, None)
        if self.film and self.pieces[name].mobility != "loose":
            self.film.strike(name)
        self.world.remove({name})

    def put(self, name: str, body: Body) -> None:
        # The world leaves a piece its motion unless it is given another.
        self.world.put(name, body.pose, body.velocity, _HALT if body.spin == STILL else body.spin)

    def poses(self) -> dict[str, Pose]:
        return {name: self.world.pose(name) for name in self.loose}

    def is_moving(self, name: str) -> bool:
        """A ball may spin on the spot."""
        velocity, fastest = self.world.speed(name)
        speed = math.hypot(*velocity) if self.world.loose[name].is_ball else fastest
        return speed > self._pace.rest_speed

    def shifts(self, since: Mapping[str, Pose] | None = None) -> dict[str, float]:
        """How far each loose piece's most displaced corner is from there, or from its place."""
        return {
            name: solid_of(piece.component).distance(
                since.get(name, piece.pose) if since else piece.pose, self.world.pose(name)
            )
            for name, piece in self.loose.items()
        }

    def tilt(self, degrees: float, downhill: Vec2) -> None:
        (x, y), angle = downhill, math.radians(degrees)
        along, half = GRAVITY * math.sin(angle), math.sin(angle / 2)
        self.world.pull((along * x, along * y, -GRAVITY * math.cos(angle)))
        self.slope = (degrees * x, degrees * y)
        self._table = Pose(rotation=(-y * half, x * half, 0, math.cos(angle / 2)))

    def knock(self, distance: float, towards: Vec2, seconds: float) -> None:
        """The table moves so far and stops, its acceleration one whole wave of a sine."""
        began, (x, y) = self.seconds, towards
        (east, north, up), table = self.world.gravity, self._table

        def shove() -> None:
            phase = math.tau * min(1, (self.seconds - began) / seconds)
            push = math.tau * distance / seconds**2 * math.sin(phase)
            gone = distance * (phase - math.sin(phase)) / math.tau
            self.world.pull((east - push * x, north - push * y, up))
            self._table = table.moved(gone * x, gone * y)

        with self.in_each_step(shove):
            self.run(seconds + 1 / FRAME_RATE)

    @contextmanager
    def in_each_step(self, call: Callable[[], None]) -> Iterator[None]:
        self.call_in_each_step(call, True)
        yield
        self.call_in_each_step(call, False)

    def call_in_each_step(self, call: Callable[[], None], is_wanted: bool) -> None:
        """Steps are much quicker while nothing has to be called."""
        self._steppers = [each for each in self._steppers if each != call] + [call] * is_wanted
        self.world.each_step = self._step if self._steppers else None

    def _step(self) -> None:
        for call in self._steppers:
            call()

    def frame(self) -> None:
        self._shoot_the_start()
        self.world.frame()
        self._look()

    def _look(self) -> None:
        self._shoot()
        for watcher in self.watchers:
            watcher()

    def _shoot_the_start(self) -> None:
        if not self.world.steps:
            self._shoot()

    def _shoot(self) -> None:
        if self.film:
            self.film.shoot(self.poses(), self._table)

    def run(self, seconds: float) -> None:
        for _ in range(math.ceil(seconds * FRAME_RATE)):
            self.frame()

    def run_to_rest(self, most_seconds: float, until: Callable[[], bool] | None = None) -> bool:
        """Whether all came to rest. `until` is asked after each frame, and can end it sooner."""

        def after_frame() -> bool:
            self._look()
            return until is not None and until()

        self._shoot_the_start()
        pace = structs.replace(self._pace, seconds=most_seconds)
        return run_to_rest(self.world, pace, after_frame)

    @property
    def rest_began(self) -> float:
        """After `run_to_rest`, which has to watch for a while to be sure."""
        return self.seconds - self._pace.rest_seconds
