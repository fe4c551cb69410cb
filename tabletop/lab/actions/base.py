"""What every action provides, and how a list of them is performed. Its fields are its keys."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from random import Random
from typing import ClassVar, Literal

from msgspec import Struct, structs

from tabletop.lab.bench import on_bench
from tabletop.lab.film import Film
from tabletop.lab.keys import Bearing, heading
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene, remade
from tabletop.model import Material, Pose, Vec3
from tabletop.model.materials import material
from tabletop.rules.reading import Settling

LONGEST = 10.0
"""The seconds for which the lab waits for rest, unless it is told otherwise."""


class Action(Struct, frozen=True, kw_only=True):
    IS_IDLE: ClassVar[bool] = False

    name: str = ""
    """For a sweep to call it by."""

    def check(self, scene: Scene) -> None:
        """Raises BadInput if it cannot be done."""

    def prepared(self, scene: Scene) -> Scene:
        """As it has to be set up."""
        return scene

    def perform(self, run: Run) -> None:
        raise NotImplementedError

    def finish(self, run: Run) -> None:
        """After the last action, and before anything is measured."""

    def said(self) -> str:
        """As an instruction."""
        raise NotImplementedError


class Handling(Action, frozen=True, kw_only=True):
    """An action on pieces."""

    piece: tuple[str, ...] = ()
    pick: Literal["all", "each", "random"] = "all"
    """Whether a trial handles them all, the next in turn, or any one."""

    def prepared(self, scene: Scene) -> Scene:
        return scene.freed(self.piece)

    @property
    def handled(self) -> tuple[str, ...]:
        return self.piece

    @property
    def whom(self) -> str:
        if self.pick != "all":
            which = "each in turn" if self.pick == "each" else "any one"
            return f"{which} of {listed(self.piece)}"
        return listed(self.piece) or "it"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Copies of one piece are told as a range."""
    stems = {name.rstrip("0123456789") for name in names}
    if len(names) > 3 and len(stems) == 1 and (stem := stems.pop()) and stem not in names:
        numbers = [int(name[len(stem) :]) for name in names]
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            return f"{names[0]} to {numbers[-1]}"
        names = [names[0], *map(str, numbers[1:])]
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def varied(amount: float, spread: float, rng: Random) -> float:
    return amount * (1 + rng.uniform(-spread, spread))


def aimed(towards: Bearing, aim: float, rng: Random) -> Vec3:
    return Pose().turned(rng.uniform(-aim, aim)).direction((*heading(towards), 0))


@contextmanager
def performing(
    actions: Sequence[Action],
    scene: Scene,
    pace: Settling,
    rng: Random,
    film: Film | None = None,
    watch: Callable[[Run], None] | None = None,
    *,
    tumbles: bool = False,
) -> Iterator[Run]:
    """Gives the run once the actions are done, while it can still be measured.

    `watch` is called before the first. What tumbles meets the friction of sliding.
    """
    scene = _prepared(tuple(actions), scene, tumbles)
    with on_bench(scene, pace, film, for_tumbling=tumbles) as bench:
        run = Run(scene, bench, rng)
        if watch:
            watch(run)
        for action in actions:
            if not action.IS_IDLE:
                run.began = bench.seconds if run.began is None else run.began
                run.rested = None
            action.perform(run)
        for action in actions:
            action.finish(run)
        yield run


@lru_cache(maxsize=8)
def _prepared(actions: tuple[Action, ...], scene: Scene, tumbles: bool) -> Scene:
    if tumbles:
        pieces = tuple(remade(piece, lambda p: _sliding(p.material)) for piece in scene.pieces)
        scene = structs.replace(scene, pieces=pieces, surface=material(_sliding(scene.surface)))
    for action in actions:
        scene = action.prepared(scene)
    return scene


def _sliding(made_of: str | Material) -> str | Material:
    """A die skids at every bounce, so it meets the friction of sliding and not that of starting."""
    own = material(made_of)
    if own.sliding == 1:
        return made_of
    return structs.replace(own, friction=own.friction * own.sliding, sliding=1.0)
