"""The rim, tray or cup that dice are thrown in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from msgspec import structs

from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import solid_of
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene
from tabletop.model import Box, Component, Part, Piece, Pose, Vec2
from tabletop.model.motion import FRAME_RATE
from tabletop.physics.world import GRAVITY

Venue = Literal["table", "tray", "cup", "open"]

TEETERING = 0.5  # seconds for which a die on its edge may only seem to be at rest

_THICK = 40.0  # mm of wall, so that the fastest die cannot pass through it in a step
_DRAWN = (6.0, 20.0)  # a wall's thickness and height in a replay, so as not to hide the die
_SLUMP = 0.25  # mm that a die has to fall without the walls, to have been leaning on them
_SETTLING = 10.0  # seconds


class _Plan(NamedTuple):
    sides: int
    across: float
    fewest_dice: float
    """That fit across it, since a larger die is thrown in a larger one."""


_PLANS = {"table": _Plan(4, 600, 12), "tray": _Plan(8, 200, 4), "cup": _Plan(8, 70, 2)}


class _Wall(NamedTuple):
    outward: Pose
    """At the middle of the enclosure, with x towards the wall."""
    solid: Piece
    drawn: Piece


@dataclass(frozen=True)
class Enclosure:
    venue: Venue
    dice: tuple[str, ...]
    middle: Vec2
    half: float
    walls: tuple[_Wall, ...]
    clear: float
    """How far towards a wall a die can be, and not reach it by the next frame."""

    def holding_still(self, scene: Scene) -> Scene:
        """Whatever reaches beyond a wall, which would shove it aside if it were loose."""
        frames = [wall.outward.inverse() for wall in self.walls]
        return scene.changed(
            structs.replace(piece, mobility="fixed")
            for piece in scene.loose
            if piece.id not in self.dice
            and any(bounds(piece.component, f @ piece.pose)[1, 0] > self.half for f in frames)
        )

    def set_up(self, run: Run) -> None:
        """Bodies are slow to make, and most throws never come near a wall."""
        bench = run.bench
        if bench.film and self.venue != "table":  # a whole rim in view would make the die a speck
            for wall in self.walls:
                bench.film.cast(wall.drawn)

        def build_near() -> None:
            for at in (run.pose(name).position for name in self.dice):
                if math.dist(at[:2], self.middle) < self.clear:
                    continue
                for outward, solid, drawn in self.walls:
                    is_near = outward.inverse().point(at)[0] >= self.clear
                    if is_near and solid.id not in bench.pieces:
                        if bench.film:
                            bench.film.cast(drawn)
                        bench.add(solid)

        build_near()
        bench.watchers.append(build_near)

    def lift(self, run: Run) -> None:
        """A die that leans on a tray is cocked. A cup or a rim is lifted before it is read."""
        world, walls = run.bench.world, {wall.solid.id for wall in self.walls}
        dice = [name for name in self.dice if name in world.loose]
        if not any(walls.intersection(world.touching(name)) for name in dice):
            return
        before = {name: world.pose(name) for name in dice}
        world.remove(walls)
        if self.venue != "tray":
            run.bench.run_to_rest(_SETTLING)
            return
        world.advance(round(TEETERING * world.steps_per_second))
        for name, pose in before.items():
            if pose.position[2] - world.pose(name).position[2] > _SLUMP:
                run.cocked.add(name)
                world.put(name, pose)


def radius_of(piece: Piece) -> float:
    return _radius(piece.component)


@lru_cache(maxsize=256)
def _radius(component: Component) -> float:
    return float(np.linalg.norm(solid_of(component).vertices, axis=1).max())


def enclosure(scene: Scene, dice: Sequence[Piece], venue: Venue, fastest: float) -> Enclosure:
    """It is centred on the dice, and its walls are higher than they can jump."""
    radius = max(map(radius_of, dice))
    x, y, _ = np.mean([die.pose.position for die in dice], axis=0).tolist()
    handful = max(math.dist((x, y), die.pose.position[:2]) for die in dice)
    sides, across, fewest_dice = _PLANS[venue]
    half = max(across / 2, fewest_dice * radius + handful)
    outwards = [Pose.at(x, y, 0).turned(360 * number / sides) for number in range(sides)]
    made_of = "plastic" if venue == "cup" else scene.surface

    def wall(number: int, thickness: float, height: float) -> Piece:
        length = 2 * (half + thickness) * math.tan(math.pi / sides)
        component = Component("wall", (Part(Box(thickness, length, height), made_of),))
        pose = outwards[number] @ Pose.at(half + thickness / 2, 0, height / 2)
        return Piece(f"the {venue}'s wall {number + 1}", component, pose, "fixed")

    high = fastest**2 / 2 / GRAVITY + radius
    walls = tuple(_Wall(o, wall(n, _THICK, high), wall(n, *_DRAWN)) for n, o in enumerate(outwards))
    clear = half - radius - 2 * fastest / FRAME_RATE
    return Enclosure(venue, tuple(die.id for die in dice), (x, y), half, walls, clear)
