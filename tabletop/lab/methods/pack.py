"""Do the components fit the box, however the loose ones fall into their wells?"""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, ClassVar

from tabletop.lab import figures
from tabletop.lab.figures import PERCENT, Figure, Findings, Trial, Values, numbers, written
from tabletop.lab.film import Film
from tabletop.lab.methods.base import Gauge, Method
from tabletop.lab.scene import Scene
from tabletop.model import Piece, Pose
from tabletop.packing import Packing, heaps, pack, pouring, staging
from tabletop.packing.boxes import read_box
from tabletop.packing.lots import lots_of, pieces_in
from tabletop.packing.placements import Placement
from tabletop.packing.trays import MOST_IN_A_WELL, Well
from tabletop.rules import Supply
from tabletop.tomlfiles import Node, read

_LOWERING = 12  # frames
_A_HEAP = 150  # pieces


def _read_size(node: Node) -> str | tuple[str, ...]:
    is_text = isinstance(node.value, str)
    typed = read(node, str) if is_text else tuple(str(each.value) for each in node.items())
    read_box(typed)
    return typed


class Pack(Method, frozen=True):
    TRIALS: ClassVar[int] = 10
    SPREADS: ClassVar[dict[str, str]] = {"headroom": "headroom in the fullest well (mm)"}
    CAVEAT: ClassVar[str] = (
        "Each loose piece is poured as its convex outline. The tray is designed once, and each "
        "trial fills it afresh. 'tabletop pack' draws every layer, and writes the tray as STL."
    )
    TRIAL: ClassVar[str] = "packing"
    CHANCES: ClassVar[str] = "the box to one with room for a tray of loose pieces"
    ASIDES: ClassVar[tuple[str, ...]] = ("density",)
    GAUGES: ClassVar[dict[str, Gauge]] = {
        "headroom": Gauge("how full the wells get", ("fits", "headroom"), "mm", amount=2),
        "density": Gauge("how densely the pieces lie", ("density",), amount=0.03),
    }

    box: Annotated[str | tuple[str, ...], _read_size] | None = None
    """Its inner size. With none, it is the smallest of the usual ones."""
    sleeves: bool = False
    fold: bool = True

    def check(self, scene: Scene) -> None:
        lots_of(scene.supplies)

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        packing = _packed(self, scene.supplies)
        stage = _Stage(film, packing) if film else None
        rooms: list[tuple[float, str]] = []
        for placed in packing.placements:
            if stage:
                stage.lower(placed)
            for well in (each for each in placed.wells if each.is_poured and each.lot):
                *plan, depth = placed.size_of(well)
                frames: dict[int, dict[int, Pose]] = {}
                watch = _recorder(frames) if stage else None
                poured = pouring.pour(well.heap, (plan[0], plan[1]), rng, scene.fineness, watch)
                rooms.append((depth - poured.top, well.lot.name if well.lot else ""))
                if stage:
                    stage.pour(placed, well, list(frames.values()))
            if film and any(well.is_poured for well in placed.wells):
                film.mark()
        values: Values = {"headroom": min(rooms)[0]} if rooms else {}
        if share := _density(packing, rng, scene.fineness):
            values["density"] = share
        fault = "" if packing.fits else "Not everything goes into the box"
        if rooms and (room := min(rooms))[0] < 0:
            fault = f"{room[1]} stood {written(-room[0], 'mm')} above the rim of the well"
        return Trial(values, fault)

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        packing, answer = _packed(self, scene.supplies), ""
        found = {"fits": figures.rate("Packings that fit", [not each.fault for each in trials])}
        if rooms := numbers(trials, "headroom"):
            found["headroom"] = figures.mean("Headroom in the fullest well", rooms, "mm", -1e3)
            held = sum(room >= 0 for room in rooms)
            answer = f" Poured afresh, every well held its pieces in {held} of {len(rooms)} trials."
        else:
            found["fits"] = Figure("Packings that fit", float(packing.fits), PERCENT)
        if shares := numbers(trials, "density"):
            found["density"] = figures.mean("Solid share of a poured heap", shares, PERCENT)
        if packing.fits:
            found["spare"] = Figure("Room under the lid", packing.room_above, "mm")
        found["mass"] = Figure("Mass of the components", packing.grams, "g")
        return Findings(packing.answer + answer, found)

    def badness(self, trial: Trial) -> float:
        return -sum(numbers([trial], "headroom"))


@lru_cache(maxsize=32)
def _packed(method: Pack, supplies: tuple[Supply, ...]) -> Packing:
    return pack(supplies, method.box, sleeves=method.sleeves, fold=method.fold)


def _density(packing: Packing, rng: Random, fineness: int) -> float | None:
    """Of the most numerous loose pieces, in a cup, since a well is too shallow to have a core."""
    heap = max((lot.heap for lot in packing.lots if lot.kind == "loose"), key=pieces_in, default=())
    if pieces_in(heap) < _A_HEAP:
        return None
    heap = heaps.dealt(heap, math.ceil(pieces_in(heap) / MOST_IN_A_WELL))[0]
    side = (heaps.volume_of(heap) / 0.55) ** (1 / 3)
    return pouring.density(heap, (side, side), pouring.pour(heap, (side, side), rng, fineness))


def _recorder(frames: dict[int, dict[int, Pose]]) -> pouring.Watch:
    def record(number: int, poses: dict[int, Pose]) -> None:
        if not number:
            frames.clear()
        frames[number] = poses

    return record


class _Stage:
    """Films the box being packed. What is already in it stays in sight."""

    def __init__(self, film: Film, packing: Packing) -> None:
        self._film, self._box = film, packing.box.size
        self._poses: dict[str, Pose] = {}
        self._looks = {id(lot): staging.looks_of(lot) for lot in packing.lots if lot.looks}
        film.cast(staging.empty_box(self._box))
        film.shoot({}, Pose())

    def lower(self, placed: Placement) -> None:
        self._film.say(placed.parcel.name)
        self._film.cast(piece := staging.piece_of(placed, self._box))
        for frame in reversed(range(_LOWERING)):
            self._show({piece.id: piece.pose.moved(z=self._box[2] * (frame / _LOWERING) ** 2)})
        for pile in staging.piles_in(placed, self._box):
            self._film.cast(pile)
            self._show({pile.id: pile.pose})

    def pour(self, placed: Placement, well: Well, frames: list[dict[int, Pose]]) -> None:
        self._film.say(well.lot.name if well.lot else "")
        corner = staging.corner_of(self._box).moved(*placed.corner_of(well))
        grains = pouring.each_of(well.heap)
        names = [f"{placed.number} {well.at} {n}" for n in range(len(grains))]
        for name, grain in zip(names, grains, strict=True):
            self._film.cast(Piece(name, self._looks[id(well.lot)][grain].pop(), corner))
        for poses in frames:
            self._show({names[n]: corner @ pose @ grains[n].within for n, pose in poses.items()})

    def _show(self, poses: dict[str, Pose]) -> None:
        self._poses = self._poses | poses
        self._film.shoot(self._poses, Pose())
