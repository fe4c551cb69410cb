"""What every measure provides, and how a trial is measured. A measure's fields are its keys."""

from collections.abc import Callable, Sequence
from random import Random
from typing import ClassVar, NamedTuple

from msgspec import Struct

from tabletop.lab.actions import Action, performing
from tabletop.lab.figures import Findings, Gauge, Trial, Values
from tabletop.lab.film import Film
from tabletop.lab.run import Run
from tabletop.lab.scene import Scene
from tabletop.lab.zones import Zone
from tabletop.model import Piece
from tabletop.rules.reading import Settling

Zones = tuple[Zone, ...]


class Subject(NamedTuple):
    """What a measure's findings are about."""

    whom: str
    pieces: Sequence[Piece]
    """Those of one trial."""
    zones: Zones = ()

    def does(self, verb: str) -> str:
        """With a verb in the plural."""
        return f"{self.whom} {verb}{'' if self.pieces[1:] else 's'}"


class Measure(Struct, frozen=True, kw_only=True):
    KEY: ClassVar[str]

    name: str = ""
    piece: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Of its value in a trial, and of its chief figure."""
        return self.name or self.KEY

    def keyed(self, word: str) -> str:
        """The key of one of its other values or figures."""
        return f"{self.name} {word}" if self.name else word

    def labelled(self, label: str) -> str:
        return f"{capital(self.name)}: {label[0].lower()}{label[1:]}" if self.name else label

    def check(self, subject: Subject) -> None:
        """Raises BadInput if it cannot be measured."""

    def watch(self, run: Run, zones: Zones) -> None:
        """Before the first action."""

    def read(self, run: Run, zones: Zones) -> Trial:
        raise NotImplementedError

    def gauges(self, subject: Subject) -> dict[str, Gauge]:
        raise NotImplementedError

    def spreads(self) -> dict[str, str]:
        return {}

    def findings(self, subject: Subject, trials: Sequence[Trial]) -> Findings:
        raise NotImplementedError


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def measuring(
    actions: Sequence[Action],
    measures: Sequence[Measure],
    scene: Scene,
    pace: Settling,
    rng: Random,
    film: Film | None = None,
    *,
    zones: Zones = (),
    tumbles: bool = False,
    read_more: Callable[[Run], Trial] | None = None,
) -> Trial:
    """One trial. Its ends are those of the pieces that were handled, or looked for in zones."""

    def watch(run: Run) -> None:
        run.awaited = {name for measure in measures for name in measure.piece}
        run.catch_in(zones)
        for measure in measures:
            measure.watch(run, zones)

    with performing(actions, scene, pace, rng, film, watch, tumbles=tumbles) as run:
        readings = [measure.read(run, zones) for measure in measures]
        readings += [read_more(run)] if read_more else []
        mapped = [name for each in readings for name in each.ends] or run.released
        ends = {name: run.end(name).position[:2] for name in mapped}
    values = Values(item for each in readings for item in each.values.items())
    faults = dict.fromkeys(each.fault for each in readings if each.fault)
    return Trial(values, "; ".join(faults), readings[-1].tally, ends)
