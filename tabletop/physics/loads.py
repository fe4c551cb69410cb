"""Lets a light piece bear a heavy one.

Bullet's solver passes a force on only as fast as the mass of the piece in between allows, and
starts friction from nothing in each step. So a light piece under a heavy one creeps, or is crushed.
Here it is given inertia in proportion to its load, and keeps its weight. Balance depends on weights
alone, so that is not changed. Motion is, so most of the inertia goes once anything near it moves.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tabletop.geometry.solids import Solid
from tabletop.model.pose import Vec3
from tabletop.physics.contacts import Contact

_LOOKS_A_SECOND = 120
_EASY = 5.0  # times its own mass, which a piece bears unaided
_AN_ITERATION = 0.5  # times its inertia, that each iteration of the solver lets a piece bear
_WORST_RATIO = 25.0
_MOST_EFFORT = 4  # times the world's own iterations
_ROCKING = 100.0  # times its inertia, that a load may seem to have as it rocks
_IMPACT = 2000  # iterations for the moment of one, shared out among the pieces
_CRAWL = 2.0  # mm/s, above which the inertia falls off
_FAST = 20.0  # mm/s
_TOUCHING = 0.04  # mm
_FALL = 0.4  # mm, from rest, between two looks
_STALE = 0.02  # mm that a piece may move before its contacts are found again
_UPHOLDS = 0.15  # the least cosine between a support's push and the way up
_CROWD = 100  # pieces of much the same weight, which spread a load and are slow to probe
_DEEPEST = 100  # pieces that a load is followed through


class _Loaded(Protocol):
    """What loads need of a world."""

    loose: dict[str, Solid]
    gravity: Vec3
    steps_per_second: int
    iterations: int

    def speed(self, name: str) -> tuple[Vec3, float]: ...

    def near(self, name: str, within: float) -> list[str]: ...

    def probe(self, name: str, within: float) -> list[Contact]: ...

    def iterate_at_least(self, times: int) -> None: ...

    def set_inertia(self, name: str, grams: float) -> None: ...

    def lighten(self, name: str, grams: float) -> None: ...


class _Probe(NamedTuple):
    contacts: list[Contact]
    travelled: dict[str, float]
    """By the piece and by each that it touches, when they were found."""


@dataclass(slots=True)
class _Load:
    grams: float = 0
    speed: float = 0
    """Of the fastest piece that is on it or near it."""
    moment: float = 0
    """Of inertia, of what it has to keep from rocking."""
    layers: int = 0


class Loads:
    """Follows each weight down through a world's pieces, and steadies those that bear much."""

    def __init__(self, world: _Loaded) -> None:
        self.layers = 0
        """The most that any load was last found to pass through."""
        self._world = world
        self._grams: dict[str, float] = {}
        self._travelled: dict[str, float] = {}
        self._speeds: dict[str, float] = {}
        self._velocities: dict[str, Vec3] = {}
        self._probes: dict[str, _Probe] = {}
        self._last_probes: dict[str, _Probe] = {}
        self._pressers: list[str] = []
        self._lightest: float | None = None
        self._is_needed = False
        self._inertias: dict[str, float] = {}  # grams, of those that have more than their own
        self._until_look = 0.0  # seconds

    def forget(self, names: Iterable[str], are_remade: bool = False) -> None:
        """These have come, gone or been put somewhere else."""
        self._lightest = None
        for name in names:
            self._travelled[name] = self._travelled.get(name, 0) + 2 * _STALE
            if are_remade or name not in self._world.loose:
                self._inertias.pop(name, None)

    def prepare(self, steps: int) -> int:
        """Before so many steps. Gives how many of them may be taken."""
        world = self._world
        if not (self._could_overload() or self._inertias):
            return steps
        if self._until_look < 0.5 / world.steps_per_second:
            self._until_look = 1 / _LOOKS_A_SECOND
            inertias = self._look()
            for name in self._inertias | inertias:
                if inertias.get(name) != self._inertias.get(name):
                    world.set_inertia(name, inertias.get(name, self._grams[name]))
            self._inertias = inertias
        for name, inertia in self._inertias.items():
            world.lighten(name, inertia - self._grams[name])
        due = max(1, round(self._until_look * world.steps_per_second))
        self._until_look -= min(steps, due) / world.steps_per_second
        return min(steps, due)

    def _could_overload(self) -> bool:
        """Whether any piece could come to bear too much. Balls do not pile up on one another."""
        if self._lightest is None:
            solids = self._world.loose
            self._grams = {name: solid.mass.grams for name, solid in solids.items()}
            self._lightest = min(self._grams.values(), default=0)
            pile = sum(grams for name, grams in self._grams.items() if not solids[name].is_ball)
            ball = max((g for name, g in self._grams.items() if solids[name].is_ball), default=0)
            heavy = _EASY * self._lightest
            self._pressers = [
                name for name, g in self._grams.items() if g > heavy or not solids[name].is_ball
            ]
            is_even_crowd = len(solids) > _CROWD and max(self._grams.values()) <= heavy
            self._is_needed = pile + ball > (1 + _EASY) * self._lightest and not is_even_crowd
        return self._is_needed

    def _look(self) -> dict[str, float]:
        """The grams of inertia that each loaded piece needs."""
        world, grams = self._world, self._grams
        self._velocities.clear()
        self._last_probes, self._probes = self._probes, {}
        fast = [name for name in self._pressers if self._pace(name) >= _FAST]
        piled = {name for name in self._pressers if not world.loose[name].is_ball}.difference(fast)
        pressing = [name for name in self._pressers if name in piled or self._nears_a_lighter(name)]
        loads = self._press(pressing, world.gravity)
        struck: dict[str, _Load] = {}
        for name in (n for n in pressing if n in fast):  # it may drive one against something
            struck |= self._press([name], self._velocities[name])
        self.layers = max((load.layers for load in loads.values()), default=0)
        loads = struck | loads
        for name in grams if loads else ():
            if (pace := self._pace(name)) >= _FAST:
                for other in loads.keys() & world.near(name, self._speeds[name] / _LOOKS_A_SECOND):
                    loads[other].speed = max(loads[other].speed, pace)
        iterations = max((self._iterations(*each) for each in loads.items()), default=0)
        world.iterate_at_least(max(iterations, _IMPACT // len(grams) if struck else 0))
        in_motion = _AN_ITERATION * max(iterations, world.iterations)
        inertias = {}
        for name, load in loads.items():
            at_rest = max(load.grams, self._rocking(name, load) / _ROCKING)
            slowed = _CRAWL / max(_CRAWL, load.speed, self._speeds[name])
            if (inertia := max(at_rest * slowed, load.grams / in_motion)) > grams[name]:
                inertias[name] = inertia
        return inertias

    def _pace(self, name: str) -> float:
        """Of its centre. Only pieces that matter are asked, since a crowd of marbles is slow to."""
        if name not in self._velocities:
            self._velocities[name], self._speeds[name] = self._world.speed(name)
            self._travelled[name] += self._speeds[name] / _LOOKS_A_SECOND
        return math.hypot(*self._velocities[name])

    def _rocking(self, name: str, load: _Load) -> float:
        """The grams that its load seems to have, when it rocks about this piece's edge."""
        corners = self._world.loose[name].corners
        width, depth, _ = (high - low for low, high in zip(corners[0], corners[-1], strict=True))
        return 4 * load.moment / min(width, depth) ** 2

    def _iterations(self, name: str, load: _Load) -> int:
        """More for a heavier load, a wider one, or friction through many layers."""
        x, y, z = self._world.gravity
        slope = math.hypot(x, y) / math.hypot(x, y, z)
        ratio = load.grams / self._grams[name]
        rocking = self._rocking(name, load) / load.grams if ratio > _WORST_RATIO else 0
        needed = max(ratio / _AN_ITERATION, rocking, 2 * slope * load.layers**2)
        return round(min(needed, _MOST_EFFORT * self._world.iterations))

    def _nears_a_lighter(self, name: str) -> bool:
        bearable = self._grams[name] / _EASY
        if self._lightest is None or bearable < self._lightest:
            return False
        near = self._world.near(name, _FALL + self._speeds[name] / _LOOKS_A_SECOND)
        return any(self._grams.get(other, math.inf) < bearable for other in near)

    def _press(self, names: list[str], way: Vec3) -> dict[str, _Load]:
        """What these put on each piece that is caught between, where that is much."""
        supports: dict[str, list[str]] = {}
        loads: dict[str, _Load] = defaultdict(_Load)
        pressing = {name: self._grams[name] for name in names}
        for layer in range(1, _DEEPEST):
            passed: dict[str, float] = defaultdict(float)
            for name, grams in pressing.items():
                pace = self._pace(name)
                if name not in supports:
                    supports[name] = sorted(self._supports(name, way))
                own, shares = loads[name], len(supports[name])
                speed = max(own.speed, pace)
                moment = max(own.moment, *self._world.loose[name].mass.inertia)
                for under in filter(self._grams.__contains__, supports[name]):
                    passed[under] += grams / shares
                    load = loads[under]
                    load.grams += grams / shares
                    load.speed = max(load.speed, speed)
                    load.moment = max(load.moment, moment / shares if shares < 3 else 0)
                    load.layers = layer
            if not (pressing := passed):
                break
        caught = (name for name, under in supports.items() if under)
        return {n: loads[n] for n in caught if loads[n].grams > _EASY * self._grams[n]}

    def _supports(self, name: str, way: Vec3) -> set[str]:
        """What it presses against, or is about to."""
        ahead = _TOUCHING + self._speeds[name] / _LOOKS_A_SECOND
        probe = self._probes.get(name) or self._last_probes.get(name)
        if not probe or any(self._has_moved(*each) for each in probe.travelled.items()):
            contacts = self._world.probe(name, ahead + _FALL)
            moving = {name, *(contact.other for contact in contacts)} & self._travelled.keys()
            probe = _Probe(contacts, {n: self._travelled[n] for n in moving})
        self._probes[name] = probe
        (x, y, z), least = way, -_UPHOLDS * math.hypot(*way)
        against = [
            c for c in probe.contacts if c.normal[0] * x + c.normal[1] * y + c.normal[2] * z < least
        ]
        return {c.other for c in against if c.depth > -ahead} or {c.other for c in against}

    def _has_moved(self, name: str, travelled: float) -> bool:
        if name in self._grams:
            self._pace(name)
        return self._travelled[name] - travelled > _STALE
