"""Finds the most that pieces will bear, by halving, with a fresh world for each try."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from tabletop.lab.actions import Action, Bump, Tilt, Wait, performing
from tabletop.lab.bench import STACKS, Bench
from tabletop.lab.film import Film
from tabletop.lab.keys import Bearing
from tabletop.lab.movements import Verb, has_bedded_in, how_it_went
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene
from tabletop.model.motion import Body, standing

_RAISING = 0.6  # seconds; any quicker, and a disc is swung over its rim too soon
_RAISING_ON_FILM = 1.5  # seconds
_AFTERMATH = 0.35  # seconds
_PAST_THE_LIMIT = 1.5  # degrees, so that a film does not wait on a slow start
_FALLEN = 10  # times the allowed shift, from which nothing rocks back
_STIRRED = 0.125  # of the allowed shift; what has gone so far and not stopped is watched for longer
_PATIENCE = 2.0  # seconds
_FURTHER = 3  # times as far, each time that a guess is found wrong


class Mishap(NamedTuple):
    piece: str
    verb: Verb

    def __str__(self) -> str:
        return f"{self.piece} {self.verb}"


class Limit(NamedTuple):
    borne: float
    too_much: float
    mishap: Mishap | None
    """None if even the most that was tried was borne."""


def find_limit(
    attempt: Callable[[float], Mishap | None],
    most: float,
    within: float,
    stride: float = math.inf,
    guess: float | None = None,
) -> Limit:
    """Given a stride it works upwards, for where more might be borne although less is not.

    Given a guess, it starts just above that and looks ever further away.
    """
    borne, step = 0.0, stride if guess is None else within
    too_much = min(most, stride if guess is None else guess + within / 2)
    while not (mishap := attempt(too_much)):
        if (borne := too_much) == most:
            return Limit(most, most, None)
        too_much = min(most, borne + step)
        step = min(stride, _FURTHER * step)
    while too_much - borne > within * 1.001:
        middle = max((borne + too_much) / 2, 0 if borne else too_much - step)
        step *= _FURTHER
        if sooner := attempt(middle):
            too_much, mishap = middle, sooner
        else:
            borne = middle
    return Limit(borne, too_much, mishap)


class Structure:
    """Loose pieces that count as disturbed once a corner of one has moved by `shift`.

    That is, unless they have only bedded in.
    """

    def __init__(self, scene: Scene, shift: float) -> None:
        self.scene = scene
        self.last_borne = scene
        """Where the pieces ended, the last time that they stood."""
        self._shift = shift

    def settle(self, film: Film | None = None) -> Mishap | None:
        """If it stands, later shifts are measured from where it has come to rest."""
        mishap = self._try([Wait(most=3)], self._has_given_way, film)
        self.scene = self.last_borne
        return mishap

    def tilt(self, downhill: Bearing, degrees: float, film: Film | None = None) -> Mishap | None:
        degrees += _PAST_THE_LIMIT if film else 0
        tilt = Tilt(angle=degrees, towards=downhill, seconds=_RAISING_ON_FILM if film else _RAISING)
        return self._try([tilt, Wait(most=1)], self._has_given_way, film)

    def knock(self, towards: Bearing, distance: float, film: Film | None = None) -> Mishap | None:
        """Pieces may rock, as long as they end where they were."""
        bump = Bump(distance=distance, towards=towards, spread=0)
        actions = [Wait(seconds=0.5 if film else 0), bump, Wait(most=1.5)]
        return self._try(actions, self._has_fallen, film)

    def _try(
        self, actions: list[Action], is_over: Callable[[Bench], bool], film: Film | None
    ) -> Mishap | None:
        def watch(run: Run) -> None:
            run.has_failed = partial(is_over, run.bench)

        with performing(actions, self.scene, STACKS, Random(0), film, watch) as run:
            return self._judge(run.bench, not run.ran_out, run.has_failed, film)

    def _has_fallen(self, bench: Bench) -> bool:
        return max(bench.shifts().values()) > _FALLEN * self._shift

    def _has_given_way(self, bench: Bench) -> bool:
        shifts = bench.shifts()
        stirred = (name for name, shift in shifts.items() if shift > _STIRRED * self._shift)
        return max(shifts.values()) > self._shift and not has_bedded_in(bench, stirred, self._shift)

    def _judge(
        self, bench: Bench, at_rest: bool, is_over: Callable[[], bool], film: Film | None
    ) -> Mishap | None:
        if not (at_rest or is_over()) and max(bench.shifts().values()) > _STIRRED * self._shift:
            at_rest = bench.run_to_rest(_PATIENCE, is_over)
        shifts, poses = bench.shifts(), bench.poses()
        furthest = max(shifts.values())
        if furthest <= self._shift or (at_rest and not self._has_given_way(bench)):
            bodies = {name: Body(pose) for name, pose in poses.items()}
            self.last_borne = self.scene.changed(standing(self.scene.loose, bodies))
            return None
        # The top of a falling tower moves most, but it is the lowest mover that has given way.
        movers = [bench.loose[name] for name, shift in shifts.items() if shift > furthest / 8]
        first = min(movers, key=lambda p: (round(p.pose.position[2]), -shifts[p.id]))
        if film:
            bench.run_to_rest(1, partial(self._has_fallen, bench))
            film.mark()
            bench.run(_AFTERMATH)
        return Mishap(first.id, how_it_went(first, poses[first.id]))
