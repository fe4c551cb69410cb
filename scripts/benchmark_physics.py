"""Measures the lab's physics beside MuJoCo's, on the same scenes and to the same accuracy.

For marbles, Tabletop runs as the lab does, and its error is the bound. For the pyramid the bound
is fixed. An engine tries its settings from the cheapest up, and takes the first that keeps within
the bound. The two are then timed in turns, so that a busy machine slows both alike. Both run on one
thread with every body awake. Building is not timed.
"""

import argparse
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import mujoco
import numpy as np
from scipy.spatial import KDTree

from games.beaverdam.rules import board as beaverdam
from games.beaverdam.table.board import furniture
from games.beaverdam.table.components import marble
from games.squares_cubed.rules.board import SITES
from games.squares_cubed.table import components, layout, places
from tabletop.geometry.colliders import Capsule
from tabletop.geometry.solids import solid_of
from tabletop.lab import experiment_from
from tabletop.lab.bench import MARBLES, on_bench
from tabletop.lab.scene import Scene
from tabletop.model import Box, Component, Part, Piece, Pose, Rod, Sphere
from tabletop.model.materials import material
from tabletop.rules import Settling

LOOKS_A_SECOND = 20
M = 1e-3  # MuJoCo works in metres
FEWEST_MARBLES = 300  # over a trial's scenes, since the error of a small run is mostly luck
LONGEST_RUN = 20  # seconds, as in the lab's flow

Advance = Callable[[], np.ndarray]
"""Steps on to the next look, and gives the loose pieces' positions."""


class Trial(NamedTuple):
    name: str
    scenes: list[list[Piece]]
    seconds: float
    error: Callable[[list[list[np.ndarray]]], float]
    """Of the looks at each scene."""
    bound: float
    """In mm. If it is infinite, Tabletop's error takes its place."""
    ours: list[tuple[int, int]]
    """Steps a second and iterations, cheapest first."""
    theirs: list[tuple[int, int, str]]
    """The same, and a solver."""


def marbles(count: int) -> Trial:
    """Down Beaverdam's board, through three rows of pegs, into a dam."""
    board = beaverdam.Board(2, 10, count)
    dam = Component("dam", (Part(Box(beaverdam.WIDTH, 10, 80), "plywood"),))
    peg = Component("peg", (Part(Rod((0, 0, 0), (0, 0, 50), 6), "plastic"),))
    holes = {name: spot for name, spot in beaverdam.FOREST.items() if name[0] in "cde"}
    fixed = [
        furniture(board, "basic")[0],
        Piece("dam", dam, board.pose @ Pose.at(0, 5, 40), "fixed"),
        *(
            Piece(name, peg, board.pose @ Pose.at(*spot, 0), "fixed")
            for name, spot in holes.items()
        ),
    ]
    mixes = [
        [beaverdam.marble_diameter(n + shift) for n in range(count)]
        for shift in range(math.ceil(FEWEST_MARBLES / count))
    ]

    def laid(n: int, size: float) -> Piece:
        pose = board.pose @ Pose.at(*board.slot(n), size / 2)
        return Piece(str(n), marble(size, "acrylic"), pose)

    def overlap(runs: list[list[np.ndarray]]) -> float:
        """That 99 in 100 of the overlaps between marbles stay within."""
        found = [
            overlaps(np.array(sizes), at)
            for sizes, looks in zip(mixes, runs, strict=True)
            for at in looks
        ]
        return float(np.percentile(np.concatenate(found), 99))

    scenes = [fixed + [laid(*each) for each in enumerate(sizes)] for sizes in mixes]
    ours = [(MARBLES.steps_per_second, MARBLES.iterations)]
    theirs = [(hz, 10, "CG") for hz in range(300, 1500, 60)]
    return Trial(f"{count:,} marbles", scenes, 2, overlap, math.inf, ours, theirs)


def overlaps(sizes: np.ndarray, at: np.ndarray) -> np.ndarray:
    a, b = KDTree(at).query_pairs(sizes.max(), output_type="ndarray").T
    depths = (sizes[a] + sizes[b]) / 2 - np.linalg.norm(at[a] - at[b], axis=1)
    return depths[depths > 0]


def pyramid() -> Trial:
    """All 204 hollow cubes of Squares Cubed, facing every way."""
    poses = [places.site_pose(n, "udnesw"[n * 7 % 11 % 6]) for n in range(len(SITES))]
    cubes = [Piece(str(n), components.cube("r"), pose) for n, pose in enumerate(poses)]

    def drift(runs: list[list[np.ndarray]]) -> float:
        [looks] = runs
        return float(np.linalg.norm(looks[-1] - [pose.position for pose in poses], axis=1).max())

    ours = [(hz, 10) for hz in (120, 180, 240, 360, 480, 960)]
    theirs = [(hz, 5, "NEWTON") for hz in (120, 180, 240, 360, 480)]
    return Trial("The pyramid", [[layout.BOARD.piece, *cubes]], 0.5, drift, 0.25, ours, theirs)


@contextmanager
def tabletop_world(pieces: list[Piece], hz: int, iterations: int) -> Iterator[Advance]:
    pace = Settling(steps_per_second=hz, iterations=iterations)
    with on_bench(Scene(tuple(pieces)), pace) as bench:

        def advance() -> np.ndarray:
            bench.run(1 / LOOKS_A_SECOND)
            return np.array([pose.position for pose in bench.poses().values()])

        yield advance


@contextmanager
def mujoco_world(pieces: list[Piece], hz: int, iterations: int, solver: str) -> Iterator[Advance]:
    """The same colliders, masses and frictions, with contacts as stiff as the step allows."""
    spec = mujoco.MjSpec()
    spec.memory = 1 << 29
    spec.option.timestep, spec.option.iterations = 1 / hz, iterations
    spec.option.solver = getattr(mujoco.mjtSolver, f"mjSOL_{solver}")
    spec.option.jacobian = mujoco.mjtJacobian.mjJAC_SPARSE
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(0, 0, 1))
    for piece in pieces:
        solid, body, frame = solid_of(piece.component), spec.worldbody, piece.pose
        if piece.mobility == "loose":
            body, frame = body.add_body(**_placed(piece.pose)), Pose()
            body.add_freejoint()
        for convex, within in solid.colliders:
            body.add_geom(
                **_shaped(convex),
                **_placed(frame @ within),
                mass=solid.mass.grams / 1000 / len(solid.colliders),
                friction=(material(piece.component.parts[0].material).friction, 0, 0),
                solref=(2 / hz, 1),
                solimp=(*((0.9, 0.95) if solver == "CG" else (0.99, 0.999)), 0.001, 0.5, 2),
            )
    model = spec.compile()
    data = mujoco.MjData(model)

    def advance() -> np.ndarray:
        mujoco.mj_step(model, data, hz // LOOKS_A_SECOND)
        return data.qpos.reshape(-1, 7)[:, :3] / M

    yield advance


def _placed(pose: Pose) -> dict:
    x, y, z, w = pose.rotation
    return {"pos": np.multiply(pose.position, M), "quat": (w, x, y, z)}


def _shaped(convex: Box | Sphere | Capsule) -> dict:
    match convex:
        case Box(width, depth, height):
            kind, size = mujoco.mjtGeom.mjGEOM_BOX, (width, depth, height)
        case Sphere(diameter):
            kind, size = mujoco.mjtGeom.mjGEOM_SPHERE, (diameter, 0, 0)
        case Capsule(diameter, length):
            kind, size = mujoco.mjtGeom.mjGEOM_CAPSULE, (diameter, length, 0)
    return {"type": kind, "size": np.multiply(size, M / 2)}


def cheapest(trial: Trial, world: Callable, ladder: list, bound: float) -> tuple[tuple, float]:
    """The first settings that keep within the bound, and their error."""
    for settings in ladder:
        runs = []
        for pieces in trial.scenes:
            with world(pieces, *settings) as advance:
                runs.append([advance() for _ in range(round(trial.seconds * LOOKS_A_SECOND))])
        error = trial.error(runs)
        print(f"  {world.__name__} {settings}: error {error:.2f} mm", flush=True)
        if error <= bound:
            return settings, error
    raise SystemExit(f"{trial.name}: no setting of {world.__name__} keeps within {bound:.2f} mm")


def is_at_rest(looks: list[np.ndarray]) -> bool:
    """The lab's test for marbles, put to both engines alike."""
    window = round(MARBLES.rest_seconds * LOOKS_A_SECOND)
    if len(looks) <= window:
        return False
    strayed = np.linalg.norm(np.array(looks[-window:]) - looks[-window - 1], axis=2).max()
    return bool(strayed < MARBLES.rest_speed * MARBLES.rest_seconds)


def race(trial: Trial, ours: tuple, theirs: tuple, to_rest: bool) -> np.ndarray:
    """Each engine's simulated seconds and processor seconds in the average scene, and its error."""
    simulated, spent = np.zeros((2, 2))
    scenes = []
    for pieces in trial.scenes:
        with tabletop_world(pieces, *ours) as first, mujoco_world(pieces, *theirs) as second:
            runs: list[list[np.ndarray]] = [[], []]
            for _ in range(round((LONGEST_RUN if to_rest else trial.seconds) * LOOKS_A_SECOND)):
                for engine, advance in enumerate((first, second)):
                    if not (to_rest and is_at_rest(runs[engine])):
                        began = time.process_time()
                        runs[engine].append(advance())
                        spent[engine] += time.process_time() - began
            simulated += [len(looks) / LOOKS_A_SECOND for looks in runs]
        scenes.append(runs)
    errors = [trial.error(list(runs)) for runs in zip(*scenes, strict=True)]
    return np.array([simulated / len(scenes), spent / len(scenes), errors])


def compare(trial: Trial, whole_run: bool = False) -> None:
    ours, error = cheapest(trial, tabletop_world, trial.ours, trial.bound)
    bound = error if math.isinf(trial.bound) else trial.bound
    theirs, _ = cheapest(trial, mujoco_world, trial.theirs, bound)
    simulated, spent, _ = race(trial, ours, theirs, to_rest=False)
    speeds = simulated / spent
    print(
        f"{trial.name}, within {bound:.2f} mm: Tabletop {speeds[0]:.2f}x, "
        f"MuJoCo {speeds[1]:.2f}x, ratio {speeds[0] / speeds[1]:.2f}",
        flush=True,
    )
    if whole_run:
        simulated, spent, errors = race(trial, ours, theirs, to_rest=True)
        print(
            f"{trial.name} to rest, or for {LONGEST_RUN} s: Tabletop takes {spent[0]:.1f} s for "
            f"{simulated[0]:.1f} s, MuJoCo {spent[1]:.1f} s for {simulated[1]:.1f} s, "
            f"ratio {spent[1] / spent[0]:.2f}; errors {errors[0]:.2f} and {errors[1]:.2f} mm",
            flush=True,
        )


def throws_a_second(shape: str, throws: int = 1000) -> float:
    [case] = experiment_from({"piece": {"shape": shape}, "dice": {}}).cases
    case.trial(throws)
    began = time.process_time()
    case.run(range(throws))
    return throws / (time.process_time() - began)


def dice() -> None:
    for shape in ("d6", "d20"):
        print(f"{shape}: {throws_a_second(shape):.0f} throws a second")


PARTS = {
    "100": lambda: compare(marbles(100), whole_run=True),
    "300": lambda: compare(marbles(300), whole_run=True),
    "1000": lambda: compare(marbles(1000)),
    "pyramid": lambda: compare(pyramid()),
    "dice": dice,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parts = parser.parse_args().only
    print(f"MuJoCo {mujoco.mj_versionString()}")
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
