"""Tilting and bumping the table, taking pieces off it, and waiting."""

import math
from typing import Annotated, ClassVar

from tabletop.lab.actions.base import LONGEST, Action, Handling, varied
from tabletop.lab.keys import Bearing, Duration, Spread, heading, said
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene
from tabletop.model.motion import FRAME_RATE
from tabletop.tomlfiles import Angle, Between, Length, Seconds

BUMP_SECONDS = 0.1


class Tilt(Action, frozen=True, kw_only=True):
    angle: Annotated[Angle, Between(-90, 90)]
    towards: Bearing = "south"
    """Downhill."""
    seconds: Duration = 0.0
    """That it takes to get there."""
    spread: Spread = 0.0

    def perform(self, run: Run) -> None:
        bench, way = run.bench, heading(self.towards)
        angle = varied(self.angle, self.spread, run.rng) if self.spread else self.angle
        if not (frames := round(self.seconds * FRAME_RATE)):
            bench.tilt(angle, way)
        was = bench.slope
        for frame in range(1, frames + 1):
            share = math.sin(math.pi / 2 * frame / frames)
            x, y = (old + (angle * new - old) * share for old, new in zip(was, way, strict=True))
            degrees = math.hypot(x, y)
            bench.tilt(degrees, (x / degrees, y / degrees) if degrees else way)
            bench.frame()
            if run.has_failed():
                break

    def said(self) -> str:
        return f"tilt the table {self.angle:g}\u00b0, down {said(self.towards)}"


class Bump(Action, frozen=True, kw_only=True):
    distance: Annotated[Length, Between(0, 200)] = 5.0
    towards: Bearing = "east"
    spread: Spread = 0.15

    def perform(self, run: Run) -> None:
        distance = varied(self.distance, self.spread, run.rng)
        run.bench.knock(distance, heading(self.towards), BUMP_SECONDS)

    def said(self) -> str:
        return f"bump the table {self.distance:g} mm {said(self.towards)}"


class Remove(Handling, frozen=True, kw_only=True):
    def prepared(self, scene: Scene) -> Scene:
        return scene  # a locked gate holds until it goes

    @property
    def handled(self) -> tuple[str, ...]:
        return ()

    def perform(self, run: Run) -> None:
        for name in self.piece:
            run.take_away(name)

    def said(self) -> str:
        return f"remove {self.whom}"


class Wait(Action, frozen=True, kw_only=True):
    IS_IDLE: ClassVar[bool] = True

    seconds: Duration | None = None
    """With none, it waits until all is at rest."""
    most: Annotated[Seconds, Between(0.1, 600)] = LONGEST

    def perform(self, run: Run) -> None:
        bench = run.bench
        run.ran_out = 0
        if self.seconds is not None:
            bench.run(self.seconds)
        elif bench.run_to_rest(self.most, lambda: run.have_all_finished() or run.has_failed()):
            run.rested = max(bench.rest_began, run.began or 0)
        else:
            run.ran_out = self.most

    def said(self) -> str:
        return "wait for rest" if self.seconds is None else f"wait {self.seconds:g} s"
