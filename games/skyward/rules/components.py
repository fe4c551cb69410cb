"""The two sides, and their units (G3). A unit is a number: 0 to 23, then the Devastators'."""

from dataclasses import dataclass

from tabletop.rules import Seat, whose

from .levels import level_of

SEATS = (Seat("United Planets", "#eef1f6", "star"), Seat("Devastators", "#8a45d8", "wedge"))
ADJECTIVES = ("UP", "Devastator")
UNITED, DEVASTATORS = 0, 1

YELLOW_BOOST, BLUE_BOOST = 1, 2
BOOST = (0, 0, YELLOW_BOOST, BLUE_BOOST)
"""By level, the extra moves of a ship that starts its move there (G15)."""


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    count: int
    strength: int
    evade: int
    range: int
    move: int
    hull: int
    carries: int
    value: int
    is_ship: bool = True
    is_heavy: bool = False
    """It fires across levels, and never lands."""
    special: str = ""

    @property
    def title(self) -> str:
        return "capital ship" if self is CAPITAL else self.name

    def moves_from(self, place: int) -> int:
        return self.move + BOOST[level_of(place)]

    def can_hit(self, target: "Kind") -> bool:
        """Of the ships, only bombers and the two heavy ones fire on ground units (G17)."""
        return target.is_ship or not self.is_ship or self.is_heavy or self is BOMBER


_HEAVY = "fires across levels, never lands"

FIGHTER = Kind("fighter", 3, 1, 3, 1, 6, 1, 0, 1, special="+1 die against fighters and bombers")
BOMBER = Kind(
    "bomber", 2, 2, 2, 1, 5, 1, 0, 2, special="+1 die against ground units, cruisers, capital ships"
)
CORVETTE = Kind("corvette", 2, 2, 2, 2, 5, 1, 1, 3)
FRIGATE = Kind("frigate", 2, 3, 2, 2, 4, 2, 2, 4)
DESTROYER = Kind("destroyer", 1, 4, 2, 2, 4, 2, 1, 5)
CRUISER = Kind("cruiser", 1, 4, 1, 3, 3, 3, 2, 7, is_heavy=True, special=_HEAVY)
CAPITAL = Kind("capital", 1, 5, 1, 3, 3, 4, 3, 9, is_heavy=True, special=_HEAVY)
INFANTRY = Kind(
    "infantry", 8, 2, 1, 1, 1, 1, 0, 1, False, special="+1 evade die on its side's planets"
)
ARMOR = Kind("armor", 4, 3, 2, 1, 2, 2, 0, 3, False)

KINDS = (CAPITAL, CRUISER, DESTROYER, FRIGATE, CORVETTE, BOMBER, FIGHTER, ARMOR, INFANTRY)
"""In the order in which they are offered for setting up."""

PREY = {FIGHTER: (FIGHTER, BOMBER), BOMBER: (INFANTRY, ARMOR, CRUISER, CAPITAL)}
"""What a kind rolls one more die against."""

WORTH = {kind: kind.value + 1.0 for kind in KINDS} | {INFANTRY: 4.0, ARMOR: 7.0}
"""Troops are worth more than their Value, since nothing else takes a planet."""

DAMAGE = 0.8
"""The share of a unit's worth that goes hit by hit. The rest goes with the last."""

KIND_OF = tuple(kind for _ in SEATS for kind in KINDS for _ in range(kind.count))
A_SIDE = len(KIND_OF) // len(SEATS)
UNITS_OF = (range(A_SIDE), range(A_SIDE, 2 * A_SIDE))
SIDE_OF = tuple(unit // A_SIDE for unit in range(len(KIND_OF)))


def called(unit: int) -> str:
    """Such as "Devastator frigate"."""
    return f"{ADJECTIVES[SIDE_OF[unit]]} {KIND_OF[unit].title}"


def in_log(unit: int) -> str:
    return f"{whose(SIDE_OF[unit])} {KIND_OF[unit].title}"
