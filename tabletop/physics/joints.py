"""The joints in a world: which are in force, what their springs do, and when they break."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

from tabletop.geometry.solids import solid_of
from tabletop.model.joints import Joint
from tabletop.model.motion import Body
from tabletop.model.pieces import TABLE, Piece
from tabletop.model.pose import Pose, Vec3
from tabletop.physics import bullet
from tabletop.physics.linkages import Linkage, rate_of, velocity_at
from tabletop.physics.ties import Tie
from tabletop.physics.whirling import MOST_TURN, Whirl

HIGHEST_PITCH = 5000.0  # rad/s, of a spring

_LOOKS_A_SECOND = 120
_SWING = 0.15  # radians of a spring's swing, through which its force may be held
_OVERSHOOT = 0.2  # degrees or mm past a limit
_MOST_SPLITS = 64
_KNOCK = 0.005  # seconds over which a load is smoothed
_ITERATIONS, _MOST_ITERATIONS, _FOR_EACH_TIME = 50, 500, 10


class _Joined(Protocol):
    """What joints need of a world."""

    pieces: dict[str, Piece]
    gravity: Vec3

    def body(self, name: str) -> Body: ...

    def relink(self, bodies: dict[str, Body], ties: list[list[Tie]]) -> None: ...

    def iterate_at_least(self, times: int) -> None: ...

    def exert(self, name: str, force: Vec3, at: Vec3 | None) -> None: ...


class Joints:
    def __init__(self, world: _Joined, client: bullet.Client) -> None:
        self.broken: list[tuple[str, Joint]] = []
        """In the order that they broke, with the ids of their pieces."""
        self.linkages: dict[str, Linkage] = {}
        """By the id of each piece that is a link."""
        self.iterations = 0
        """The fewest that the solver needs."""
        self._world, self._client = world, client
        self._given: dict[str, Sequence[Joint]] = {}
        self._ties: dict[tuple[str, int], Tie] = {}
        self._springs: list[Tie] = []
        self._whirls: dict[Linkage, Whirl] = {}
        self._is_stale = False

    def __bool__(self) -> bool:
        return bool(self._given)

    def travel(self, name: str, index: int = 0) -> float:
        """Of one of a piece's joints. A hinge counts its whole turns."""
        self.make_ready()
        return self._ties[name, index].travel

    def load(self, name: str, index: int = 0) -> float:
        """The newtons that one of a piece's joints bears, which is none once it has broken."""
        tie = self._ties.get((name, index))
        return tie.load if tie else 0.0

    def give(self, name: str, joints: Sequence[Joint]) -> None:
        if tuple(joints) != tuple(self._given.get(name, ())):
            self._given[name] = joints
            self._is_stale = True

    def notice_arrival(self) -> None:
        self._is_stale = bool(self._given)

    def notice_work(self, linkage: Linkage) -> None:
        self._whirls[linkage].forget()

    def release(self, names: set[str]) -> None:
        """These are about to leave the world."""
        if self._given:
            self._given = {name: own for name, own in self._given.items() if name not in names}
            if any(t.piece.id in names or t.joint.to in names for t in self._ties.values()):
                self._rebuild(without=names)

    def make_ready(self) -> None:
        if self._is_stale:
            self._rebuild(without=set())

    def put(self, name: str, body: Body) -> bool:
        """As nearly as its joint allows, unless it is no link or is the root. Says which."""
        self.make_ready()
        if linkage := self.linkages.get(name):
            self.notice_work(linkage)
        if not (linkage and (tie := linkage.tie_that_holds(name))):
            return False
        self._measure(tie, {name: body})
        linkage.set(tie)
        return True

    def stride(self, steps: int, step: float) -> tuple[int, int]:
        """How many of these steps may be taken at once, and into how many parts one is split."""
        seconds = 1 / _LOOKS_A_SECOND
        for tie in self._ties.values():
            joint = tie.joint
            if joint.breaks_at is not None:
                seconds = min(seconds, step)
            if joint.stiffness:
                seconds = min(seconds, _SWING / (tie.pitch * max(1, 2 * joint.damping)))
            if joint.kind != "spring" and tie.rate:
                room = tie.reach[1] - tie.travel if tie.rate > 0 else tie.travel - tie.reach[0]
                seconds = min(seconds, max(room / 2, _OVERSHOOT) / abs(tie.rate))
        if (spin := max(map(Whirl.spin, self._whirls.values()), default=0)) * step > MOST_TURN:
            seconds = min(seconds, MOST_TURN / spin)
        if seconds >= step:
            return min(steps, int(seconds / step)), 1
        return 1, min(_MOST_SPLITS, math.ceil(step / seconds))

    def prepare(self, steps: int, step: float) -> None:
        """A force that is held through several steps is the one of their middle."""
        ahead = (steps - 1) / 2 * step
        self._client.set_stride(steps, step)
        for linkage in self._whirls:
            linkage.prepare(step, ahead)
        for tie in self._springs:
            own, other, (x, y, z) = self._stretch(tie)
            pull = tie.pull(ahead)
            for name in tie.movers:
                force, at = (pull, own) if name == tie.piece.id else (-pull, other)
                self._world.exert(name, (force * x, force * y, force * z), at)
            tie.load = abs(pull)

    def look(self, steps: int, step: float) -> None:
        for linkage, whirl in self._whirls.items():
            linkage.look(min(1, steps * step / _KNOCK))
            whirl.look(steps, step, self._world.gravity)
        for (name, index), tie in self._ties.items():
            if tie.joint.breaks_at is not None and tie.load > tie.joint.breaks_at:
                self.broken.append((name, self._given[name][index]))
                self._is_stale = True
        self.make_ready()

    def _rebuild(self, without: set[str]) -> None:
        """Only the mechanisms that have gained or lost a joint are made again."""
        self._is_stale = False
        before, self._ties = self._ties, dict(self._in_force(without))
        for key, tie in self._ties.items():
            if (old := before.get(key)) and old.joint == tie.joint:
                self._ties[key] = old
            else:
                self._measure(tie, {}, is_new=True)
        now = list(self._ties.values())
        self._springs = [tie for tie in now if tie.joint.kind == "spring"]
        changed = set(now) ^ set(before.values())
        stirred = {name for tie in changed if tie.joint.kind != "spring" for name in tie.movers}
        stirred |= {n for name in stirred & self.linkages.keys() for n in self.linkages[name].links}
        mechanisms = mechanisms_of(now)
        remade = [ties for ties in mechanisms if any(stirred.intersection(t.movers) for t in ties)]
        stirred |= {name for ties in remade for tie in ties for name in tie.movers}
        if stirred:
            self._world.relink({name: self._world.body(name) for name in sorted(stirred)}, remade)
        self._whirls = {linkage: Whirl(linkage) for linkage in self.linkages.values()}
        self.iterations = self._iterations_needed()
        self._world.iterate_at_least(0)

    def _in_force(self, without: set[str]) -> Iterable[tuple[tuple[str, int], Tie]]:
        pieces = self._world.pieces
        for name, joints in self._given.items():
            for index, joint in enumerate(joints):
                is_there = joint.to == TABLE or (joint.to in pieces and joint.to not in without)
                if is_there and name in pieces and name != joint.to:
                    tie = Tie(joint, pieces[name], pieces.get(joint.to))
                    if tie.movers and (name, joint) not in self.broken:
                        yield (name, index), tie

    def _iterations_needed(self) -> int:
        """The solver starts a multibody's contacts from nothing, so a light link needs many."""
        if not self.linkages:
            return 0
        pieces = self._world.pieces.values()
        grams = {p.id: solid_of(p.component).mass.grams for p in pieces if p.mobility == "loose"}
        times = max(grams.values()) / min(grams[name] for name in self.linkages)
        return min(max(_ITERATIONS, round(_FOR_EACH_TIME * times)), _MOST_ITERATIONS)

    def _bodies(self, tie: Tie, given: dict[str, Body]) -> list[Body]:
        return [
            given.get(p.id) or self._world.body(p.id)
            if p and p.mobility == "loose"
            else Body(p.pose if p else Pose())
            for p in (tie.piece, tie.other)
        ]

    def _measure(self, tie: Tie, given: dict[str, Body], is_new: bool = False) -> None:
        own, other = self._bodies(tie, given)
        if tie.joint.kind == "spring":
            tie.travel = tie.joint.travel(own.pose, other.pose)
            return
        low, high = tie.reach
        near = (low + high) / 2 if math.isfinite(high - low) else 0 if is_new else tie.travel
        tie.travel = min(max(tie.joint.travel(own.pose, other.pose, near), low), high)
        tie.rate = rate_of(tie, own, other)

    def _stretch(self, tie: Tie) -> tuple[Vec3, Vec3, Vec3]:
        """A spring's two ends, and the way from the other's to its own."""
        own, other = self._bodies(tie, {})
        a, b = own.pose.point(tie.joint.frame.position), other.pose.point(tie.joint.anchor.position)
        tie.travel = math.dist(a, b)
        x, y, z = way = [(p - q) / max(tie.travel, 1e-9) for p, q in zip(a, b, strict=True)]
        u, v = velocity_at(a, own, tie.piece), velocity_at(b, other, tie.other)
        tie.rate = sum(n * (p - q) for n, p, q in zip(way, u, v, strict=True))
        return a, b, (x, y, z)


def mechanisms_of(ties: Iterable[Tie]) -> list[list[Tie]]:
    """The hinges and sliders, in sets that share loose pieces."""
    sets: dict[str, list[Tie]] = {}
    for tie in (tie for tie in ties if tie.joint.kind != "spring"):
        met = {id(sets[name]): sets[name] for name in tie.movers if name in sets}
        merged = [*(each for own in met.values() for each in own), tie]
        sets |= {name: merged for each in merged for name in each.movers}
    return list({id(each): each for each in sets.values()}.values())
