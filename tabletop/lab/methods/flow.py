"""Where do the marbles end, do they jam, and how long do they take to drain?"""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Annotated, ClassVar, Literal

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.lab import figures
from tabletop.lab.actions import Drop, Tilt, Wait
from tabletop.lab.bench import DAMS, MARBLES, TRICKLES
from tabletop.lab.figures import AT_LEAST, PERCENT, Findings, Gauge, Trial, borne, numbers
from tabletop.lab.film import Film
from tabletop.lab.keys import Coordinate, Distance
from tabletop.lab.measures import Time, measuring
from tabletop.lab.methods.base import Method
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene, extent
from tabletop.lab.zones import Zone, south_of
from tabletop.model import Piece
from tabletop.tomlfiles import Angle, Between, Seconds

_FEW = 10  # marbles, which seldom jostle each other
_RUN_OFF = 40.0  # mm beyond everything else, where a marble is taken away


class Flow(Method, frozen=True):
    TRIALS: ClassVar[int] = 10
    SPREADS: ClassVar[dict[str, str]] = {"seconds": "time to drain (s)"}
    CAVEAT: ClassVar[str] = (
        "No single marble's path can be predicted, only the shares. Marbles are perfect spheres, "
        "and jams are sensitive to friction, so read a jam rate as a comparison between designs."
    )
    ASIDES: ClassVar[tuple[str, ...]] = ("shares",)
    TRIAL: ClassVar[str] = "run"
    CHANCES: ClassVar[str] = "scatter"
    GAUGES: ClassVar[dict[str, Gauge]] = {
        "drained": Gauge("how many get past", ("drained", "jams", "shares"), amount=0.05),
        "jammed": Gauge("how often they jam", ("jams",), amount=0.05),
        "seconds": Gauge("the time to drain", ("seconds",), "s", 0.05, 0.1),
        "moved": Gauge("how far they push another piece", ("moved",), "mm", 2, 0.2),
        "tally": Gauge("where they end", ("shares",), amount=0.05),
    }

    tilt: Annotated[Angle, Between(-90, 90)] = 0.0
    """Of the whole table, down to the south."""
    marbles: str | None = None
    pour: Annotated[int, Between(0, 2000)] = 0
    """So many copies of one marble, let go one at a time from its place."""
    interval: Annotated[Seconds, Between(0.02, 10)] = 0.2
    scatter: Distance = 0.5
    finish: Coordinate | None = None
    bins: Annotated[int, Between(1, 40)] | tuple[Coordinate, ...] = 5
    seconds: Annotated[Seconds, Between(0.1, 600)] = 20.0
    aim: Literal["drain", "hold"] = "drain"

    def check(self, scene: Scene) -> None:
        if not (marbles := self._marbles(scene)):
            raise BadInput('there is no loose sphere; say what flows, as in marbles = "bead"')
        if self.pour and len(marbles) > 1:
            raise BadInput(f"pour copies one marble, and there are {len(marbles)}")
        if len(marbles) == len(scene.pieces):
            raise BadInput(
                "there is nothing but marbles, so add something for them to flow through"
            )
        if (lowest := min(m.pose.position[1] for m in marbles)) <= self._finish(scene):
            raise BadInput(
                f"a marble starts at y = {lowest:.4g}, which is not north of the finish at "
                f"y = {self._finish(scene):.4g}"
            )
        edges = self._edges(scene)
        if len(edges) < 2 or any(west >= east for west, east in pairwise(edges)):
            raise BadInput("bins is a number, or a list of two or more edges from west to east")

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        marbles, others = self._marbles(scene), self._others(scene)
        drop = Drop(
            piece=tuple(marble.id for marble in marbles),
            height=0,
            wobble=0,
            scatter=self.scatter,
            count=self.pour,
            interval=self.interval,
        )
        pushable = [piece.id for piece in others if piece.mobility == "loose"]
        is_trickle = len(drop.handled) <= _FEW or (self.pour and self.aim == "drain")
        brink = min(self._finish(scene), extent(others, 1)[0] - _RUN_OFF)
        zones = (*self.marked_zones(scene), south_of(brink, "the brink", hole=True))
        return measuring(
            (Tilt(angle=self.tilt), drop, Wait(most=self.seconds)),
            [Time(piece=drop.handled, zone=(zones[0].name,))],
            structs.replace(scene, pieces=(*others, *marbles)),
            DAMS if pushable else TRICKLES if is_trickle else MARBLES,
            rng,
            film,
            zones=tuple(structs.replace(zone, only=drop.handled) for zone in zones),
            read_more=lambda run: self._count(run, scene, drop.handled, pushable),
        )

    def marked_zones(self, scene: Scene) -> Sequence[Zone]:
        return (south_of(self._finish(scene), "the finish"),)

    def _count(self, run: Run, scene: Scene, marbles: Sequence[str], pushable: list[str]) -> Trial:
        crossings = [run.finished[n].pose.position[0] for n in marbles if n in run.finished]
        left, edges, at_rest = len(marbles) - len(crossings), self._edges(scene), not run.ran_out
        names, is_over = self._bin_names(), at_rest or not left
        tally = Counter(names[bisect(edges[1:-1], x)] for x in crossings)
        values = figures.measured(is_over, drained=len(crossings) / len(marbles))
        values |= {"jammed": "yes" if left and at_rest else "no", "moved": None}
        if pushable:
            shifts = run.bench.shifts()
            is_pushed = not at_rest and any(map(run.bench.is_moving, pushable))
            values |= figures.measured(not is_pushed, moved=max(shifts[n] for n in pushable))
        if self.aim == "hold":
            fault = f"{len(crossings)} of {len(marbles)} get past" if crossings else ""
        else:
            fate = "jam" if at_rest else f"are still on their way after {self.seconds:g} s"
            fault = f"{left} of {len(marbles)} {fate}" if left else ""
        rest = {"held": left} if is_over else {"held": 0, "still moving": left}
        return Trial(values, fault, {name: tally[name] for name in names} | rest)

    def different(self, trials: Sequence[Trial]) -> int:
        return len(trials) if self.scatter else 1

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        jams = [trial.values["jammed"] == "yes" for trial in trials]
        unfinished = len(numbers(trials, "drained" + AT_LEAST))
        found = {"drained": figures.mean_of("Get past the finish", trials, "drained", PERCENT)}
        answer = f"{found['drained'].brief.capitalize()} of the marbles get past the finish."
        if self.aim == "drain":
            jammed = figures.rate("Runs that jam", jams)
            found["jams"] = jammed.as_bound() if unfinished else jammed
            found["seconds"] = seconds = figures.mean_of("Time to drain", trials, "seconds", "s")
            answer += f" {sum(jams)} of {len(jams)} runs jam"
            answer += "." if all(jams) else f", and a clear run drains in {seconds.brief}."
        if unfinished:
            answer += (
                f" In {unfinished} of {len(trials)}, they still move after {self.seconds:g} s."
            )
        if any(piece.mobility == "loose" for piece in self._others(scene)):
            label = "Furthest that another piece is pushed"
            found["moved"] = figures.mean_of(label, trials, "moved", "mm")
            answer += f" They push another piece by {found['moved'].brief}."
        # Marbles in one run jostle each other, so the intervals come from the spread between runs.
        shares = {
            name: figures.mean(
                name, [t.tally.get(name, 0) / sum(t.tally.values()) for t in trials], PERCENT
            )
            for name in dict.fromkeys(name for trial in trials for name in trial.tally)
        }
        return Findings(answer, found, "Where marbles end, west to east", shares)

    def badness(self, trial: Trial) -> float:
        drained = sum(borne([trial], "drained"))
        return drained if self.aim == "hold" else -drained

    def _marbles(self, scene: Scene) -> list[Piece]:
        if self.marbles is not None:
            return [structs.replace(p, mobility="loose") for p in scene.matching(self.marbles)]
        return [piece for piece in scene.loose if solid_of(piece.component).is_ball]

    def _others(self, scene: Scene) -> tuple[Piece, ...]:
        flowing = {marble.id for marble in self._marbles(scene)}
        return tuple(piece for piece in scene.pieces if piece.id not in flowing)

    def _finish(self, scene: Scene) -> float:
        return extent(self._others(scene), 1)[0] if self.finish is None else self.finish

    def _bin_names(self) -> list[str]:
        if isinstance(self.bins, tuple):
            return [f"x {west:.10g} to {east:.10g}" for west, east in pairwise(self.bins)]
        return [f"bin {n + 1}" for n in range(self.bins)]

    def _edges(self, scene: Scene) -> list[float]:
        if isinstance(self.bins, tuple):
            return list(self.bins)
        west, east = extent(self._others(scene), 0)
        return [west + (east - west) * n / self.bins for n in range(self.bins + 1)]
