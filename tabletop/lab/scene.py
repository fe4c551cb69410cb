"""What an experiment is run on."""

import math
from collections.abc import Callable, Collection, Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from random import Random

from msgspec import Struct, structs

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain
from tabletop.geometry.resting import bounds
from tabletop.layouts.variation import Variation
from tabletop.model import Component, Material, Part, Piece, Pose
from tabletop.model.materials import MATERIALS
from tabletop.model.pieces import TABLE_MATERIAL
from tabletop.model.pose import Quaternion
from tabletop.rules import Supply

MOST_REFINEMENTS = 2


class Scene(Struct, frozen=True, cache_hash=True):
    pieces: tuple[Piece, ...]
    surface: Material = MATERIALS[TABLE_MATERIAL]
    """What the table is covered with."""
    steps_per_second: int | None = None
    """With the solver's iterations, in place of what the method would choose."""
    iterations: int | None = None
    fineness: int = 0
    """How many times those settings have been refined."""
    spare: tuple[Piece, ...] = ()
    """Pieces that are off the table until a hand brings them."""
    variation: Variation | None = None
    """What makes its pieces within their tolerances, if they have any."""
    materials: tuple[tuple[str, Material], ...] = ()
    """The file's own, by name."""
    supplies: tuple[Supply, ...] = ()
    """For packing a box: everything, whether on the table, in a bag or in a hand."""

    def made_of(self, pieces: Iterable[Piece]) -> "Scene":
        """A material that the file redefines is meant for every piece made of it, a game's too."""
        own = dict(self.materials)

        def redefined(part: Part) -> str | Material:
            return own.get(m, m) if isinstance(m := part.material, str) else m

        pieces = (remade(piece, redefined) if own else piece for piece in pieces)
        return structs.replace(self, pieces=tuple(pieces))

    def drawn(self, luck: str) -> "Scene":
        """With one manufactured set of its pieces."""
        return _drawn(self, luck) if self.variation else self

    def finer(self, times: int = 1) -> "Scene":
        return structs.replace(self, fineness=self.fineness + times)

    @property
    def loose(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.mobility == "loose"]

    def named(self, name: str) -> Piece:
        pieces = {piece.id: piece for piece in self.pieces}
        return pieces[meant(name, pieces, "piece")]

    def subject(self, name: str | None) -> Piece:
        """The piece to be tried: the one that is named, or else the only loose one."""
        if name is not None:
            return structs.replace(self.named(name), mobility="loose")
        if len(loose := self.loose) != 1:
            example = f', as in piece = "{loose[0].id}"' if loose else ""
            raise BadInput(f"{len(loose)} pieces are loose, so say which to try{example}")
        return loose[0]

    def matching(self, pattern: str) -> list[Piece]:
        """By a name, the name that copies share, or a pattern with * in it."""
        wanted = plain(pattern)
        found = [
            piece
            for piece in self.pieces
            if fnmatchcase(name := plain(piece.id), wanted) or name.rstrip(" 0123456789") == wanted
        ]
        return found or [self.named(pattern)]

    def called(self, patterns: Iterable[str]) -> tuple[str, ...]:
        """The ids of the pieces that any of them matches."""
        ids = {piece.id for piece in self.pieces}
        found = ([n] if n in ids else [p.id for p in self.matching(n)] for n in patterns)
        return tuple(dict.fromkeys(name for names in found for name in names))

    def freed(self, names: Collection[str]) -> "Scene":
        return self.changed(
            structs.replace(piece, mobility="loose") for piece in self.pieces if piece.id in names
        )

    def changed(self, pieces: Iterable[Piece]) -> "Scene":
        """With these in place of the pieces that have their ids."""
        by_id = {piece.id: piece for piece in (*self.pieces, *pieces)}
        return structs.replace(self, pieces=tuple(by_id.values()))


@lru_cache(maxsize=2)
def _drawn(scene: Scene, luck: str) -> Scene:
    assert scene.variation is not None
    return scene.made_of(scene.variation.drawn(Random(luck)))


def scattered(pose: Pose, reach: float, rng: Random) -> Pose:
    """Somewhere within a circle round it."""
    distance, angle = reach * math.sqrt(rng.random()), rng.uniform(0, math.tau)
    return pose.moved(distance * math.cos(angle), distance * math.sin(angle))


def any_way_up(rng: Random) -> Quaternion:
    """Every facing is equally likely."""
    x, y, z, w = turn = [rng.gauss() for _ in range(4)]
    norm = math.hypot(*turn)
    return (x / norm, y / norm, z / norm, w / norm)


def lifted(component: Component, pose: Pose, height: float, rotation: Quaternion) -> Pose:
    """Facing another way, with its lowest point this much higher than it was."""
    turned = Pose(pose.position, rotation)
    was, now = (bounds(component, each)[0, 2] for each in (pose, turned))
    return turned.moved(z=float(height + was - now))


def extent(pieces: Iterable[Piece], axis: int) -> tuple[float, float]:
    ends = [float(end) for p in pieces for end in bounds(p.component, p.pose)[:, axis]]
    return min(ends), max(ends)


def remade(piece: Piece, made_of: Callable[[Part], str | Material]) -> Piece:
    parts = tuple(structs.replace(part, material=made_of(part)) for part in piece.component.parts)
    return structs.replace(piece, component=structs.replace(piece.component, parts=parts))
