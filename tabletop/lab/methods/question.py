"""A designer's own question: some actions, and what to measure after them."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import ClassVar

from msgspec import structs

from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import solid_of
from tabletop.lab import figures
from tabletop.lab.actions import Action, Drop, Handling, Throw, Wait, performing
from tabletop.lab.actions.base import listed
from tabletop.lab.bench import DROPS, IMPACTS, MECHANISMS, STRUCTURES
from tabletop.lab.figures import Figure, Findings, Gauge, Trial, borne, written
from tabletop.lab.film import Film
from tabletop.lab.measures import Bounce, FaceUp, Force, Measure, Subject, measuring
from tabletop.lab.measures.base import capital
from tabletop.lab.methods.base import Method, are_alike
from tabletop.lab.scene import Scene
from tabletop.lab.zones import FAR, Zone
from tabletop.rules.reading import Settling

OTHERS = "others"
"""As a measure's piece, every loose one that no hand has handled."""

_PICKED = "piece"  # the key of a trial's value
_ERRORS = {"spread": "{:.0%}", "aim": "{:g}\u00b0", "scatter": "{:g} mm", "wobble": "{:g}\u00b0"}
_BEDDING = 3.0  # mm
_FEW = 12  # loose pieces, with which a trial is cheap
_MOST_NAMED = 30


class Question(Method, frozen=True):
    """Its pieces go by their ids. An action or a measure that names none means the one picked."""

    TRIALS: ClassVar[int] = 200
    CAVEAT: ClassVar[str] = (
        "The hand is a model: each of its errors is spread evenly between the limits given, and a "
        "real player's may be wider or narrower. What slides, rolls or bounces is only as right as "
        "its friction and bounce, so measure those before you settle a size."
    )
    TRIAL: ClassVar[str] = "attempt"
    CHANCES: ClassVar[str] = "an action's spread, aim or scatter, or a piece's tolerance"

    actions: tuple[Action, ...]
    measures: tuple[Measure, ...]
    zones: tuple[Zone, ...] = ()

    @property
    def picker(self) -> Handling | None:
        picking = (a for a in self.actions if isinstance(a, Handling) and a.pick != "all")
        return next(picking, None)

    @property
    def round(self) -> int:
        """The trials that it takes to try each piece in turn."""
        return len(self.picker.piece) if self.picker and self.picker.pick == "each" else 1

    def batch(self, scene: Scene) -> int:
        poured = sum(action.count for action in self.actions if isinstance(action, Drop))
        return 20 if len(scene.loose) + poured <= _FEW else 2 if self.picker else 1

    def copy_for(self, number: int) -> int:
        return number // self.round

    def gauges(self, scene: Scene) -> dict[str, Gauge]:
        gauges = {}
        for measure in self.measures:
            for key, gauge in measure.gauges(self.subject(scene, measure)).items():
                gauges[key] = gauge._replace(figures=(*gauge.figures, f"{measure.key} by piece"))
        return gauges

    def spreads(self) -> dict[str, str]:
        return {key: label for each in self.measures for key, label in each.spreads().items()}

    def marked_zones(self, scene: Scene) -> Sequence[Zone]:
        return self.zones

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        picked: tuple[str, ...] = ()
        if picker := self.picker:
            pool = picker.piece
            picked = (pool[number % len(pool)] if picker.pick == "each" else rng.choice(pool),)
        actions = [
            structs.replace(action, piece=picked, pick="all")
            if isinstance(action, Handling) and (action is picker or not action.piece)
            else action
            for action in self._with_last_wait()
        ]
        measures = [structs.replace(m, piece=self._ids(scene, m, picked)) for m in self.measures]
        pace, tumbles = self.pace(scene), self.tumbles
        if picker and actions[0] == Wait() and (rested := _bedded_in(self, scene)):
            scene, actions = rested, actions[1:]
        trial = measuring(
            actions, measures, scene, pace, rng, film, zones=self.zones, tumbles=tumbles
        )
        values = ({_PICKED: picked[0]} if picked else {}) | trial.values
        if len(trial.ends) == 1:
            values |= dict(zip("xy", *trial.ends.values(), strict=True))
        return structs.replace(trial, values=values)

    def without_scatter(self) -> "Question":
        """As a hand that never errs would do it."""
        steady = (
            structs.replace(action, **{key: 0.0 for key in _ERRORS if hasattr(action, key)})
            for action in self.actions
        )
        return structs.replace(self, actions=tuple(steady))

    @property
    def tumbles(self) -> bool:
        return any(isinstance(each, Throw | FaceUp) for each in (*self.actions, *self.measures))

    def pace(self, scene: Scene) -> Settling:
        if any(isinstance(measure, Bounce) for measure in self.measures):
            return DROPS
        if self.tumbles:
            return IMPACTS
        stacked = [piece for piece in scene.loose if not solid_of(piece.component).is_ball]
        is_piled = any(bounds(piece.component, piece.pose)[0, 2] > _BEDDING for piece in stacked)
        return STRUCTURES if len(stacked) > 3 and is_piled else MECHANISMS

    def _ids(self, scene: Scene, measure: Measure, picked: tuple[str, ...]) -> tuple[str, ...]:
        if measure.piece != (OTHERS,):
            return measure.piece or picked
        handlers = (a for a in self.actions if isinstance(a, Handling) and a.pick == "all")
        handled = {*picked, *(name for action in handlers for name in action.piece)}
        return tuple(piece.id for piece in scene.loose if piece.id not in handled)

    def subject(self, scene: Scene, measure: Measure) -> Subject:
        ids = self._ids(scene, measure, self.picker.piece[:1] if self.picker else ())
        for action in self.actions:
            if isinstance(action, Drop) and action.count:
                scene = action.prepared(scene)
        pieces = {piece.id: piece for piece in (*scene.pieces, *scene.spare)}
        is_short = len(ids) <= 3 or " and " not in listed(ids)
        whom = listed(ids) if is_short else f"the {len(ids)} pieces"
        if measure.piece == (OTHERS,) and self.picker:
            whom = "the others"
        elif not measure.piece:
            whom = "the piece"
        return Subject(whom, [pieces[name] for name in ids], self.zones)

    def different(self, trials: Sequence[Trial]) -> int:
        if len(trials) <= self.round:
            return len(trials)
        turns = (trials[n :: self.round] for n in range(self.round))
        return self.round if all(map(are_alike, turns)) else len(trials)

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        parts = [m.findings(self.subject(scene, m), trials) for m in self.measures]
        if self.picker:
            parts[:1] = self._by_piece(scene, trials, parts[0])
        return figures.joined(parts, "\n")

    def _by_piece(self, scene: Scene, trials: Sequence[Trial], overall: Findings) -> list[Findings]:
        """The first measure's chief figure, for each of the pieces that were picked."""
        assert self.picker is not None
        measure, subject = self.measures[0], self.subject(scene, self.measures[0])
        own: dict[str, list[Trial]] = {name: [] for name in self.picker.piece}
        for trial in trials:
            own[str(trial.values[_PICKED])].append(trial)
        key, label = next((key, figure.label) for key, figure in overall.figures.items())
        found = {n: measure.findings(subject, its).figures[key] for n, its in own.items() if its}
        limit = measure.under if isinstance(measure, Force) else None
        table = Findings(
            "",
            {},
            label,
            found,
            shares_key=f"{measure.key} by piece",
            is_by_piece=True,
            limit=limit,
        )
        if isinstance(measure, Force) and measure.under is not None:
            return [structs.replace(overall, answer=self._loose(measure, own)), table]
        order = sorted(found, key=lambda name: _size(found[name]))
        least, most = (f"{name} ({found[name].brief})" for name in (order[0], order[-1]))
        told = f"That is least for {least}, and most for {most}."
        is_even = found[order[0]].brief == found[order[-1]].brief
        return [overall, structs.replace(table, answer="" if is_even else told)]

    def _loose(self, measure: Force, own: dict[str, list[Trial]]) -> str:
        tried = {name: its for name, its in own.items() if its}
        shares = {n: sum(map(measure.is_loose, its)) / len(its) for n, its in tried.items()}
        loose = [name for name, share in shares.items() if share > 0.5]
        rounds = max(map(len, tried.values()))
        often = f" in most of {rounds} rounds" if rounds > 1 else ""
        verbs = "are loose, and take" if loose[1:] else "is loose, and takes"
        answer = (
            f"{len(loose) or 'None'} of the {len(tried)} {verbs} under {measure.under:g} N{often}"
        )
        answer += f": {listed(loose, _MOST_NAMED)}." if loose else "."
        tight = [t for its in tried.values() for t in its if not measure.is_loose(t)]
        if forces := borne(tight, measure.key):
            ends = dict.fromkeys(written(end(forces), "N") for end in (min, max))
            more = " or more" if len(figures.numbers(tight, measure.key)) < len(tight) else ""
            answer += f" A tight one takes {' to '.join(ends)}{more}."
        return answer

    def badness(self, trial: Trial) -> float:
        """More faults are worse, and then a wider miss."""
        misses = (
            min((z.gap_to(end) for z in self.zones), default=0) for end in trial.ends.values()
        )
        return len(trial.fault.split("; ")) + max(misses, default=0) / FAR

    def steps(self) -> list[str]:
        def errors(action: Action) -> str:
            given = {key: size for key in _ERRORS if (size := getattr(action, key, 0))}
            sizes = (f"{key} \u00b1{_ERRORS[key].format(size)}" for key, size in given.items())
            return f" ({', '.join(sizes)})" if given else ""

        return [f"{capital(each.said())}{errors(each)}." for each in self._with_last_wait()]

    def _with_last_wait(self) -> tuple[Action, ...]:
        is_done = isinstance(self.actions[-1], Wait) or all(type(m) is Force for m in self.measures)
        return self.actions if is_done else (*self.actions, Wait())

    def settings(self) -> dict[str, object]:
        lists = {"action": self.actions, "measure": self.measures, "zone": self.zones}
        return {
            f"{word}.{number}.{key}": listed(value) if key == "piece" and word != "zone" else value
            for word, items in lists.items()
            for number, item in enumerate(items, start=1)
            for key, value in structs.asdict(item).items()
            if value not in ("", ()) and value is not False and key != "points"
        }


@lru_cache(maxsize=2)
def _bedded_in(question: Question, scene: Scene) -> Scene | None:
    """At rest, if it stands. A structure is slow to settle, and the trials of a round share it."""
    if any(piece.joints for piece in scene.pieces):  # which might break meanwhile
        return None
    pace, tumbles = question.pace(scene), question.tumbles
    with performing([Wait()], scene, pace, Random(0), tumbles=tumbles) as run:
        if run.ran_out or max(run.bench.shifts().values(), default=0) > _BEDDING:
            return None
        return scene.changed(structs.replace(p, pose=run.pose(p.id)) for p in scene.loose)


def _size(figure: Figure) -> float:
    return figure.value if figure.value is not None else figure.low or 0
