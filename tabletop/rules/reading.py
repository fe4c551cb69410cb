"""What rules may ask of physics, and what they get back."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from tabletop.model.joints import Joint
from tabletop.model.motion import STILL
from tabletop.model.pose import Pose, Vec3


class Settling(Struct, frozen=True, kw_only=True):
    """How to let time pass. The defaults suit stacked pieces."""

    seconds: float = 1.0
    """The longest that the pieces run for. They stop sooner once at rest."""
    until_rest: bool = False
    """If so, whatever still moves after `seconds` runs on against a growing drag until it rests.

    That takes a minute at most. A match that a bot only imagines is not given the extra time.
    """
    steps_per_second: int = 960
    iterations: int = 20
    """Of the contact solver, in each step."""
    rest_speed: float = 0.3
    """Pieces are at rest once no point of them averages this many mm/s over `rest_seconds`."""
    rest_seconds: float = 0.05
    awake: frozenset[str] | None = None
    """The loose pieces that can be affected, or None for all. Those just moved always are."""
    reach: float | None = None
    """How far, in mm, awake pieces can stray from where they start or are carried.

    Sleeping pieces beyond that are left out, which is far quicker on a crowded table.
    """
    dozing: frozenset[str] | None = None
    """Awake pieces that are known to be at rest. They cost little until a moving one comes near.

    With any set but None, pieces that only rock are calmed, and heaps that are still doze off.
    """
    steadies: bool = True
    """Whether light pieces are helped to bear heavy ones. Among many marbles that is slow."""
    watch: tuple[str, ...] = ()
    """Pieces whose every touch is recorded."""
    jolt: Vec3 = STILL
    """A velocity in mm/s given to every awake piece, as when the table is knocked."""
    velocities: Mapping[str, Vec3] = {}
    """By id, a velocity in mm/s given to one loose piece, as by a flick. It wakes the piece."""
    spins: Mapping[str, Vec3] = {}
    """The same for a spin, in rad/s about each of the table's axes."""


class Hit(Struct, frozen=True):
    """The piece that a ray has met, and where."""

    piece: str
    point: Vec3


class Reading(Protocol):
    """The table after a settling. It is valid only during the call that it is passed to."""

    @property
    def at_rest(self) -> bool:
        """Whether every piece stopped before the time ran out."""

    @property
    def struck(self) -> Mapping[str, frozenset[str]]:
        """For each piece that a hand ran into others on its way, those others."""

    @property
    def broken(self) -> Sequence[tuple[str, Joint]]:
        """The joints that have broken, now or before, each with the id of its piece."""

    def travel(self, piece: str, number: int = 0) -> float:
        """Of one of its joints, in degrees or mm. An endless hinge gives from -180 to 180."""

    def pose(self, piece: str) -> Pose:
        """Where the piece with this id now is."""

    def speed(self, piece: str) -> float:
        """In mm/s."""

    def track(self, piece: str) -> Sequence[Pose]:
        """Its poses during the settling, 60 a second, from first to last."""

    def shift(self, piece: str) -> float:
        """How far its most displaced corner moved during the settling, in mm."""

    def offset(self, piece: str) -> float:
        """How far its most displaced corner is from where the table laid it, in mm."""

    def supports(self, piece: str) -> frozenset[str]:
        """The pieces that an awake piece rests on."""

    def touched(self, piece: str) -> frozenset[str]:
        """Everything that touched a watched piece during the settling."""

    def overlap(self, piece: str) -> float:
        """How deep an awake piece is sunk into any other, in mm."""

    def from_above(self, x: float, y: float) -> Hit:
        """What a ray meets on its way straight down."""
