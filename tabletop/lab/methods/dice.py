"""What are the odds, and is the die fair?"""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import structs

from tabletop.geometry.resting import bounds
from tabletop.lab import figures
from tabletop.lab.actions import Throw, Wait
from tabletop.lab.bench import IMPACTS
from tabletop.lab.enclosures import Venue
from tabletop.lab.figures import Findings, Gauge, Trial
from tabletop.lab.film import Film
from tabletop.lab.keys import Distance, Pace
from tabletop.lab.measures import FaceUp, Moved, Subject, Time, measuring
from tabletop.lab.methods.base import Method
from tabletop.lab.scene import Scene
from tabletop.model import Piece
from tabletop.tomlfiles import Between

_ALONE = structs.replace(IMPACTS, iterations=10)  # one piece has few contacts to solve
_NEAR = 150.0  # mm within which locked pieces may be what the die is thrown in
_USUAL = {"tray": Throw(speed=500), "cup": Throw(height=50, spin=8)}
_DROP_IN = Throw(height=80, speed=300)


class Dice(Method, frozen=True):
    TRIALS: ClassVar[int] = 2000
    BATCH: ClassVar[int] = 100
    SPREADS: ClassVar[dict[str, str]] = {"distance": "distance rolled (mm)"}
    CAVEAT: ClassVar[str] = (
        "An odd die's odds depend on friction, bounce and the throw, so fit them to counts of real "
        "throws. Rounded edges, drilled pips and air bubbles count only if they are in the shape."
    )
    ASIDES: ClassVar[tuple[str, ...]] = ("seconds", "distance")
    TRIAL: ClassVar[str] = "throw"
    CHANCES: ClassVar[str] = "start, speed or spin"
    GAUGES: ClassVar[dict[str, Gauge]] = {
        "face": Gauge("the odds", ("bias", "p", "cocked", "shares")),
        "seconds": Gauge("the time to rest", ("seconds",), "s", 0.1, 0.2),
        "distance": Gauge("the distance rolled", ("distance",), "mm", 2, 0.1),
    }

    piece: str | None = None
    place: Venue = "table"
    height: Distance | None = None
    """Like the speed and spin, it depends on the place unless it is given."""
    speed: Pace | None = None
    spin: Annotated[float, Between(0, 30)] | None = None
    """Turns a second."""
    start: Literal["random", "as laid"] = "random"

    def check(self, scene: Scene) -> None:
        FaceUp().check(Subject("", [scene.subject(self.piece)]))

    def trial(self, scene: Scene, number: int, rng: Random, film: Film | None = None) -> Trial:
        throw = _throw(self, scene)
        die = throw.piece
        measures = (FaceUp(piece=die, memory=False), Time(piece=die), Moved(piece=die))
        pace = _ALONE if {piece.id for piece in scene.loose} <= set(die) else IMPACTS
        return measuring((throw, Wait()), measures, scene, pace, rng, film, tumbles=True)

    def findings(self, scene: Scene, trials: Sequence[Trial]) -> Findings:
        die = scene.subject(self.piece)
        odds = FaceUp(memory=False).findings(Subject(die.id, [die]), trials)
        blame = ""
        if self.start == "as laid" and odds.answer.startswith("Not fair"):
            blame = "Every throw starts the same way up, so the throw may be to blame."
        found = {
            "seconds": figures.mean_of("Time to rest", trials, "seconds", "s"),
            "distance": figures.mean_of("Distance rolled", trials, "distance", "mm"),
        }
        return figures.joined([structs.replace(odds, shares_key="shares"), Findings(blame, found)])


@lru_cache(maxsize=8)
def _throw(dice: Dice, scene: Scene) -> Throw:
    """A die is rolled across a table, but dropped gently into a tower or a tray of one's own."""
    die = scene.subject(dice.piece)
    usual = _USUAL.get(dice.place) or (_DROP_IN if _is_surrounded(scene, die) else Throw())
    given = {key: getattr(dice, key) for key in ("height", "speed", "spin", "start", "place")}
    given = {key: value for key, value in given.items() if value is not None}
    return structs.replace(usual, piece=(die.id,), scatter=0, **given)


def _is_surrounded(scene: Scene, die: Piece) -> bool:
    spot = np.array(die.pose.position[:2])
    locked = (p for p in scene.pieces if p.mobility == "fixed" and p.id != die.id)
    plans = (bounds(piece.component, piece.pose)[:, :2] for piece in locked)
    if not (near := [plan for plan in plans if math.dist(spot, spot.clip(*plan)) < _NEAR]):
        return False
    corners = np.vstack(near)
    return bool((corners.min(axis=0) < spot).all() and (spot < corners.max(axis=0)).all())
