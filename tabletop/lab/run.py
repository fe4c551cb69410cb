"""One trial as it goes: what its actions act on, and what its measures read."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple

from tabletop.lab.bench import Bench
from tabletop.lab.scene import Scene
from tabletop.lab.zones import Zone
from tabletop.model import Piece, Pose, Vec3
from tabletop.model.motion import FRAME_RATE, Body


class Arrival(NamedTuple):
    zone: Zone
    pose: Pose
    seconds: float


Arriving = Callable[[str, Arrival], None]


class Effort(NamedTuple):
    newtons: float
    has_stalled: bool


class Run:
    def __init__(self, scene: Scene, bench: Bench, rng: Random) -> None:
        self.scene, self.bench, self.rng = scene, bench, rng
        self.released: dict[str, Body] = {}
        """Each piece that a hand has handled, as it last took or let go of it."""
        self.cocked: set[str] = set()
        self.efforts: list[Effort] = []
        self.began: float | None = None
        """When the first thing other than waiting was done."""
        self.rested: float | None = None
        """When all came to rest, if they have since anything was last done."""
        self.ran_out = 0.0
        """The seconds of the last wait for rest, if that was in vain."""
        self.finished: dict[str, Arrival] = {}
        """The pieces that have reached a finish or a hole."""
        self.awaited: Collection[str] = ()
        """Once all of these have finished, there is no more to wait for."""
        self.has_failed: Callable[[], bool] = lambda: False
        """Cuts short a tilt or a wait."""
        self.notes: dict[object, float] = {}
        """What each measure has seen so far."""
        self._gone: dict[str, Pose] = {}
        self._seen: dict[str, Vec3] = {}
        self._watched: list[tuple[Zone, tuple[Vec3, Vec3], set[str], Arriving]] = []

    @property
    def seconds(self) -> float:
        return (self.bench.seconds if self.rested is None else self.rested) - (self.began or 0)

    def have_all_finished(self) -> bool:
        return bool(self.awaited) and all(name in self.finished for name in self.awaited)

    def is_moving(self, name: str) -> bool:
        """Whether the wait for rest ran out on it, so that its end is not known."""
        if not self.ran_out or name in self.finished or name not in self.bench.loose:
            return False
        return len(self.bench.loose) == 1 or self.bench.is_moving(name)

    def still_moving(self, name: str) -> str:
        return f"{name} is still moving after {self.ran_out:g} s"

    def piece(self, name: str) -> Piece:
        return self.bench.pieces[name]

    def pose(self, name: str) -> Pose:
        """Where it is, or was last."""
        if name in self.bench.loose:
            return self.bench.world.pose(name)
        return self._gone.get(name) or self.piece(name).pose

    def end(self, name: str) -> Pose:
        return self.finished[name].pose if name in self.finished else self.pose(name)

    def release(self, name: str, body: Body) -> None:
        """A piece that was taken off the table comes back."""
        if name not in self.bench.loose:
            self.bench.add(self.piece(name), body)
        else:
            self.bench.put(name, body)
        self.finished.pop(name, None)
        self.released[name] = body
        self._seen[name] = body.pose.position

    def take_away(self, name: str) -> None:
        self._gone[name] = self.pose(name)
        self.bench.remove(name)

    def watch_for(self, zones: Sequence[Zone], arrive: Arriving) -> None:
        """Tells of each piece in one of the zones, or that has passed through it in this frame."""
        if not self._watched:
            self._seen = {name: pose.position for name, pose in self.bench.poses().items()}
            self.bench.watchers.append(self._look)
        self._watched += [(zone, zone.box, set(zone.only), arrive) for zone in zones]

    def _look(self) -> None:
        for name, pose in self.bench.poses().items():
            now = pose.position
            was, self._seen[name] = self._seen.get(name, now), now
            for zone, (low, high), only, arrive in self._watched:
                for n in (1, 0, 2):
                    if (was[n] < low[n] > now[n]) or (was[n] > high[n] < now[n]):
                        break
                else:
                    share = zone.entry(was, now) if not only or name in only else None
                    if share is not None:
                        seconds = self.bench.seconds - (1 - share) / FRAME_RATE
                        arrive(name, Arrival(zone, pose, seconds))

    def catch_in(self, zones: Sequence[Zone]) -> None:
        def arrive(name: str, arrival: Arrival) -> None:
            self.finished.setdefault(name, arrival)
            if arrival.zone.hole and name in self.bench.loose:
                self.take_away(name)

        if catching := [zone for zone in zones if zone.finish or zone.hole]:
            self.watch_for(catching, arrive)
