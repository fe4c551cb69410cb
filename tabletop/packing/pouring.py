"""Pours loose pieces into a well, shakes it, and measures how they lie."""

import itertools
import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from tabletop.geometry.resting import hull_corners
from tabletop.geometry.solids import matrix_of, solid_of, transformed
from tabletop.geometry.surfaces import Floats
from tabletop.model import Box, Component, Part, Pose, Vec2
from tabletop.model.motion import FRAME_RATE, Body
from tabletop.packing.grains import Grain
from tabletop.packing.lots import Heap
from tabletop.physics.world import GRAVITY, World, new_world
from tabletop.rules.reading import Settling

TRAY_MATERIAL = "pla"

_WALL, _WALL_HEIGHT = 60.0, 3000.0  # mm; so thick and tall that nothing gets out
_SPEED = 300.0  # mm/s, at which pieces leave the hand
_LONG = 1.8  # times its width; such a piece leaves the hand on its side
_A_FRAME = 0.99 / FRAME_RATE
_SHAKES, _SHAKE = 3, 1.5 * GRAVITY
_SHAKE_SECONDS = (
    0.13  # times the root of a piece's reach in mm, so that the well moves less for small ones
)
_LANDING_SECONDS, _RESTING_SECONDS = 0.1, 0.12
_SAMPLES, _LEAST_CORE = 20_000, 20  # points, and cubes as wide as a piece
_PACES = ((8.0, 480), (2.5, 720), (0.0, 960))  # steps a second, for pieces at least so thick
_ITERATIONS = 12
_SUNK = 0.08  # of their thickness that pieces may overlap, on average


class Poured(NamedTuple):
    top: float
    """The highest point of any piece, above the well's floor."""
    level: float
    """Twice the height of their middle, which no one piece decides."""
    poses: list[Pose]
    """Of the stand-ins in the heap's order, from the well's south-west corner."""


Watch = Callable[[int, dict[int, Pose]], None]
"""Is shown each frame, with its number, which starts again if the pour does."""


def pour(
    heap: Heap, well: Vec2, rng: Random, fineness: int = 0, watch: Watch | None = None
) -> Poured:
    """The walls go up for ever, so the top may lie above the real well's rim.

    If the pieces sink into one another, as thin ones can, it is done again in finer steps.
    """
    thinnest = min(grain.size[2] for grain, _ in heap)
    steps = next(steps for thickness, steps in _PACES if thinnest >= thickness) * 2**fineness
    iterations = math.ceil(_ITERATIONS * 1.5**fineness)
    for finer in (1, 2, 4):
        pace = Settling(steps_per_second=steps * finer, iterations=iterations)
        poured, sunk = _pour(heap, well, rng, pace, watch)
        if sunk < _SUNK:
            break
    return poured


def _pour(
    heap: Heap, well: Vec2, rng: Random, pace: Settling, watch: Watch | None
) -> tuple[Poured, float]:
    frame_numbers = itertools.count()
    grains = each_of(heap)
    waiting = rng.sample(range(len(grains)), len(grains))
    with new_world(pace, TRAY_MATERIAL) as world:
        _build_walls(world, well)

        def run(seconds: float) -> None:
            for _ in range(math.ceil(seconds * FRAME_RATE)):
                world.frame()
                if watch:
                    watch(
                        next(frame_numbers), {int(name): world.pose(name) for name in world.loose}
                    )

        while waiting:
            reach = _drop_layer(world, grains, waiting, well, rng)
            run(2 * reach / (_SPEED + math.sqrt(GRAVITY * reach)))
        run(_LANDING_SECONDS)
        for x, y in _shake(max(map(reach_of, set(grains)))).tolist():
            world.pull((x, y, -GRAVITY))
            run(_A_FRAME)
        world.pull((0, 0, -GRAVITY))
        run(_RESTING_SECONDS)
        poses = [world.pose(str(number)) for number in range(len(grains))]
        overlaps = [
            max([0, *(contact.depth for contact in world.probe(str(number)))]) / grain.size[2]
            for number, grain in enumerate(grains)
        ]
    heights = [pose.position[2] for pose in poses]
    middle = float(np.average(heights, weights=[grain.volume for grain in grains]))
    return Poured(max(map(_top, grains, poses)), 2 * middle, poses), float(np.mean(overlaps))


def _shake(reach: float) -> Floats:
    """The sideways pull in each frame, as the well is swirled.

    The swirl grows and dies away, and ends where it began, or it would heap the pieces to one side.
    """
    times = np.linspace(0, 1, round(_SHAKE_SECONDS * math.sqrt(reach) * FRAME_RATE) + 6)
    path = np.sin(math.pi * times) ** 2 * np.exp(1j * math.tau * _SHAKES * times)
    pulls = np.diff(np.pad(path, 1), 2)
    pulls *= _SHAKE / np.abs(pulls).max()
    return np.column_stack([pulls.real, pulls.imag])


def each_of(heap: Heap) -> list[Grain]:
    return [grain for grain, copies in heap for _ in range(copies)]


def reach_of(grain: Grain) -> float:
    """The radius of a ball that holds it, whichever way it faces."""
    if solid_of(grain.stand_in).is_ball:
        return grain.size[0] / 2
    return float(np.linalg.norm(_corners(grain), axis=1).max())


def _corners(grain: Grain) -> Floats:
    return hull_corners(solid_of(grain.stand_in).colliders[0])


def _top(grain: Grain, pose: Pose) -> float:
    if solid_of(grain.stand_in).is_ball:
        return pose.position[2] + grain.size[0] / 2
    return float(transformed(_corners(grain), pose)[:, 2].max())


def _build_walls(world: World, well: Vec2) -> None:
    width, depth = well
    side = Component("wall", (Part(Box(_WALL, depth + 2 * _WALL, _WALL_HEIGHT), TRAY_MATERIAL),))
    end = Component("wall", (Part(Box(width + 2 * _WALL, _WALL, _WALL_HEIGHT), TRAY_MATERIAL),))
    z = _WALL_HEIGHT / 2 - _WALL
    for x in (-_WALL / 2, width + _WALL / 2):
        world.add_fixed("wall", side, Pose.at(x, depth / 2, z))
    for y in (-_WALL / 2, depth + _WALL / 2):
        world.add_fixed("wall", end, Pose.at(width / 2, y, z))


def _drop_layer(
    world: World, grains: list[Grain], waiting: list[int], well: Vec2, rng: Random
) -> float:
    """Lets go as many as have room side by side, just above the rest. Gives their reach."""
    reaches = {grain: reach_of(grain) for grain in set(grains)}
    reach = max(reaches[grains[number]] for number in waiting)
    tops = (world.pose(n).position[2] + reaches[grains[int(n)]] for n in world.loose)
    z = max(tops, default=0) + reach
    columns, rows = (max(1, int(side / (2.1 * reach))) for side in well)
    cells = list(itertools.product(range(columns), range(rows)))
    for cell in rng.sample(cells, min(len(cells), len(waiting))):
        grain = grains[number := waiting.pop()]
        x, y = (
            (n + 0.5) * pitch + rng.uniform(-1, 1) * max(0, pitch / 2 - reaches[grain])
            for n, pitch in zip(cell, (well[0] / columns, well[1] / rows), strict=True)
        )
        tilt = math.degrees(math.asin(rng.uniform(-1, 1)))
        if grain.size[0] > _LONG * grain.size[1]:
            tilt /= 6
        turn = Pose.from_angles(rng.uniform(0, 360), tilt, rng.uniform(0, 360))
        start = Body(Pose((x, y, z), turn.rotation), (0, 0, -_SPEED))
        world.add_loose(str(number), grain.stand_in, start)
    return reach


def density(heap: Heap, well: Vec2, poured: Poured) -> float | None:
    """The share that the pieces' hulls fill of the heap's core, or None if it has none to tell by.

    Pieces lie more loosely at the walls, the floor and the top, so the core keeps clear of those.
    """
    from scipy.spatial import ConvexHull

    grains = each_of(heap)
    width = max(grain.size[1] for grain in grains)
    low, high = np.full(3, width), np.array([*well, poured.level]) - width
    if (high - low < width).any() or np.prod(high - low) < _LEAST_CORE * width**3:
        return None
    points = np.random.default_rng(0).uniform(low, high, (_SAMPLES, 3))
    is_solid = np.zeros(_SAMPLES, bool)
    faces = {grain: ConvexHull(_corners(grain)).equations for grain, _ in heap}
    for grain, pose in zip(grains, poured.poses, strict=True):
        offsets = points - pose.position
        near = np.flatnonzero(np.einsum("ij,ij->i", offsets, offsets) < reach_of(grain) ** 2)
        if not solid_of(grain.stand_in).is_ball:
            own = offsets[near] @ matrix_of(pose)[:3, :3]
            near = near[(own @ faces[grain][:, :3].T + faces[grain][:, 3] <= 0).all(axis=1)]
        is_solid[near] = True
    return float(is_solid.mean())
