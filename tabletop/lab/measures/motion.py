"""How far pieces go, whether they fall, how long that takes, and the force that it needs."""

import math
from collections.abc import Sequence
from typing import Annotated, ClassVar

from tabletop.common.errors import BadInput
from tabletop.geometry.solids import solid_of
from tabletop.lab import figures
from tabletop.lab.actions.base import listed
from tabletop.lab.figures import AT_LEAST, Findings, Gauge, Trial, borne, numbers, written
from tabletop.lab.keys import Distance, Point, Way, direction, said
from tabletop.lab.measures.base import Measure, Subject, Zones, capital
from tabletop.lab.movements import has_toppled
from tabletop.lab.run import Arrival, Run
from tabletop.model import Piece, Pose
from tabletop.model.motion import FRAME_RATE
from tabletop.physics.world import GRAVITY
from tabletop.tomlfiles import Between
from tabletop.tomlfiles import Force as Newtons

_FALL = 0.5  # of its least thickness, by which a piece has to come down to have fallen


def _range(trials: Sequence[Trial], key: str, unit: str) -> str:
    values = numbers(trials, key)
    ends = dict.fromkeys(written(end(values), unit) for end in (min, max)) if values else {}
    return f" on average, from {' to '.join(ends)}" if len(ends) > 1 else ""


class Moved(Measure, frozen=True, kw_only=True):
    """From where it was laid, as seen from above. Of several pieces, the one that went furthest."""

    KEY: ClassVar[str] = "distance"

    towards: Way | None = None
    """Only the part of the move that is this way."""
    point: Point | None = None
    """In the piece's own frame."""
    peak: bool = False
    """The most at any time, rather than at the end."""
    over: Distance | None = None

    def _gone(self, piece: Piece, pose: Pose) -> float:
        was, now = (each.point(self.point or (0, 0, 0)) for each in (piece.pose, pose))
        if self.towards is None:
            return math.dist(was[:2], now[:2])
        return sum((b - a) * k for a, b, k in zip(was, now, direction(self.towards), strict=True))

    def _furthest(self, run: Run) -> float:
        return max(self._gone(run.piece(name), run.end(name)) for name in self.piece)

    def watch(self, run: Run, zones: Zones) -> None:
        def look() -> None:
            run.notes[self] = max(run.notes.get(self, 0), self._furthest(run))

        if self.peak:
            run.bench.watchers.append(look)

    def read(self, run: Run, zones: Zones) -> Trial:
        if self.peak:
            return Trial({self.key: run.notes.get(self, 0.0)})
        moving = next(filter(run.is_moving, self.piece), None)
        values = figures.measured(not moving, **{self.key: self._furthest(run)})
        return Trial(values, run.still_moving(moving) if moving else "")

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        subject_ = self.name or "the distance"
        return {self.key: Gauge(subject_, (self.key, f"{self.key} over"), "mm", 1, 0.03)}

    def spreads(self) -> dict[str, str]:
        return {self.key: f"{self.name or 'distance moved'} (mm)"}

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        least = 0 if self.towards is None else -math.inf
        label = capital(self.name) or "Distance moved"
        found = {self.key: figures.mean_of(label, trials, self.key, "mm", least)}
        who = f"the furthest of {subject.whom}" if subject.pieces[1:] else subject.whom
        way = "from its place" if self.towards is None else said(self.towards)
        answer = (
            f"{capital(who)} {'reaches' if self.peak else 'ends'} {found[self.key].brief} {way}"
            f"{_range(trials, self.key, 'mm')}."
        )
        if self.over is not None:
            label = self.labelled(f"Moves over {self.over:g} mm")
            found[f"{self.key} over"] = over = figures.rate_over(label, trials, self.key, self.over)
            answer += f" That is over {self.over:g} mm in {over.brief} of trials."
        return Findings(answer, found)


class Fell(Measure, frozen=True, kw_only=True):
    """A piece has fallen if it has toppled, or come down from where it was laid."""

    KEY: ClassVar[str] = "fell"

    def read(self, run: Run, zones: Zones) -> Trial:
        fallen = [name for name in self.piece if _has_fallen(run.piece(name), run.pose(name))]
        fault = f"{listed(fallen, 8)} {'fall' if fallen[1:] else 'falls'}" if fallen else ""
        values = {self.key: "yes" if fallen else "no"}
        count = {self.keyed("fallen"): len(fallen)} if self.piece[1:] else {}
        return Trial({**values, **count}, fault)

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        count = self.keyed("fallen")
        return {
            self.key: Gauge("how often it falls", (self.key,)),
            count: Gauge("how many fall", (count,), "", 0.2, 0.1),
        }

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        label = capital(self.name) or ("Any piece falls" if subject.pieces[1:] else "Falls")
        falls = figures.rate(label, [trial.values[self.key] == "yes" for trial in trials])
        found = {self.key: falls}
        if not subject.pieces[1:]:
            return Findings(f"{capital(subject.whom)} falls in {falls} of trials.", found)
        counts = numbers(trials, self.keyed("fallen"))
        found[self.keyed("fallen")] = many = figures.mean(
            self.labelled("Pieces fallen"), counts, ""
        )
        if not falls.value:
            return Findings(f"None of {subject.whom} falls in any trial.", found)
        answer = f"Some of {subject.whom} fall in {falls} of trials, {many.brief} on average."
        return Findings(answer, found)


def _has_fallen(piece: Piece, now: Pose) -> bool:
    corners = solid_of(piece.component).corners
    thickness = min(high - low for low, high in zip(corners[0], corners[-1], strict=True))
    drop = piece.pose.position[2] - now.position[2]
    return has_toppled(piece, now) or drop > max(1, _FALL * thickness)


class Time(Measure, frozen=True, kw_only=True):
    """From the first action until all is at rest, or until its pieces have all reached a zone."""

    KEY: ClassVar[str] = "seconds"

    zone: tuple[str, ...] = ()

    def watch(self, run: Run, zones: Zones) -> None:
        def arrive(name: str, arrival: Arrival) -> None:
            if run.began is not None:
                run.notes.setdefault((self, name), max(0, arrival.seconds - run.began))

        if self.zone:
            run.watch_for([zone for zone in zones if zone.name in self.zone], arrive)

    def read(self, run: Run, zones: Zones) -> Trial:
        if self.zone:
            times = [run.notes.get((self, name)) for name in self.piece]
            if None not in times:
                return Trial({self.key: max(filter(None, times), default=0.0)})
            if run.rested is not None or run.have_all_finished():  # so they never will
                return Trial({self.key: None})
        elif run.have_all_finished():
            last = max(run.finished[name].seconds for name in run.awaited)
            return Trial({self.key: last - (run.began or 0)})
        return Trial(figures.measured(run.rested is not None, **{self.key: run.seconds}))

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        amounts = (0.02, 0.05) if self.zone else (0.1, 0.2)
        return {self.key: Gauge(f"the time to {self._until}", (self.key,), "s", *amounts)}

    @property
    def _until(self) -> str:
        return f"reach {' or '.join(self.zone)}" if self.zone else "rest"

    def spreads(self) -> dict[str, str]:
        return {self.key: f"{self.name or f'time to {self._until}'} (s)"}

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        label = capital(self.name) or f"Time to {self._until}"
        time = figures.mean_of(label, trials, self.key, "s")
        spread = _range(trials, self.key, "s")
        answer = f"All is at rest after {time.brief}{spread}."
        if self.zone:
            answer = f"{capital(subject.does('take'))} {time.brief} to {self._until}{spread}."
            if never := len(trials) - len(borne(trials, self.key)):
                missed = f"In {never:,} of {len(trials):,} trials, {subject.does('fail')} to"
                answer = (
                    f"{answer} {missed}." if never < len(trials) else f"{missed} {self._until}."
                )
        return Findings(answer, {self.key: time})


class Force(Measure, frozen=True, kw_only=True):
    """The greatest that any push needed."""

    KEY: ClassVar[str] = "force"

    under: Annotated[Newtons, Between(0, 1000)] | None = None
    """A piece that needs less is loose."""

    def read(self, run: Run, zones: Zones) -> Trial:
        newtons, has_stalled = max(run.efforts, default=(0.0, False))
        return Trial(figures.measured(not has_stalled, **{self.key: newtons}))

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        rest_on_it = (self.key, self.keyed("loose"))
        return {self.key: Gauge("the force", rest_on_it, "N", 0.002, 0.05)}

    def spreads(self) -> dict[str, str]:
        return {self.key: f"{self.name or 'force'} (N)"}

    def is_loose(self, trial: Trial) -> bool:
        return any(force < (self.under or 0) for force in numbers([trial], self.key))

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        force = figures.mean_of(capital(self.name) or "Force", trials, self.key, "N")
        found = {self.key: force}
        answer = f"The push takes {force.brief}{_range(trials, self.key, 'N')}."
        if stalls := len(numbers(trials, self.key + AT_LEAST)):
            answer += f" In {stalls:,} of {len(trials):,} trials, the hand's force is not enough."
        if self.under is not None:
            label = self.labelled(f"Loose: under {self.under:g} N")
            found[self.keyed("loose")] = loose = figures.rate(label, [*map(self.is_loose, trials)])
            answer += f" It takes under {self.under:g} N in {loose.brief} of trials."
        return Findings(answer, found)


class Bounce(Measure, frozen=True, kw_only=True):
    """The fastest that a piece leaves any impact gives the height of its highest bounce."""

    KEY: ClassVar[str] = "bounce"

    def check(self, subject: Subject) -> None:
        if len(subject.pieces) != 1:
            raise BadInput(f"a bounce is of one piece, not {len(subject.pieces)}; name it")

    def watch(self, run: Run, zones: Zones) -> None:
        [name], world = self.piece, run.bench.world
        run.notes[self], has_fallen = 0.0, False

        def look() -> None:
            nonlocal has_fallen
            if name in world.loose:
                rising = world.speed(name)[0][2]
                run.notes[self] = max(run.notes[self], rising * has_fallen)
                has_fallen |= rising < 0

        def plan() -> None:
            """Watching each step is slow, so it is done only where a higher bounce may come."""
            may_rise = name in world.loose
            if may_rise and has_fallen:
                _, speed = world.speed(name)
                reach = (speed + GRAVITY / FRAME_RATE) / FRAME_RATE
                may_rise = 2 * speed >= run.notes[self] and bool(world.probe(name, reach))
            run.bench.call_in_each_step(look, may_rise)

        plan()
        run.bench.watchers.append(plan)

    def read(self, run: Run, zones: Zones) -> Trial:
        return Trial({self.key: run.notes[self] ** 2 / (2 * GRAVITY)})

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        return {self.key: Gauge("the bounce", (self.key,), "mm", 0.5, 0.05)}

    def spreads(self) -> dict[str, str]:
        return {self.key: f"{self.name or 'bounce height'} (mm)"}

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        bounce = figures.mean_of(capital(self.name) or "Bounce height", trials, self.key, "mm")
        answer = f"{capital(subject.whom)} bounces {bounce.brief}{_range(trials, self.key, 'mm')}."
        return Findings(answer, {self.key: bounce})
