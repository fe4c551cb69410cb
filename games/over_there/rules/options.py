"""The house rules, and the two combat tables. The defaults are the designer's game."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from tabletop.rules import Options

_ABOUT_SPOILS = "A unit that goes out of play pays its 5 glory to the enemy, not to its owner"
_ABOUT_RESEARCH = "A limit on each side's Research actions in a game, so that the eras last"


class WarOptions(Options, frozen=True):
    researches: Annotated[int, Meta(ge=0, le=6, description=_ABOUT_RESEARCH)] | None = None
    home_glory: Annotated[int, Meta(ge=0, le=2, description="Glory for holding your own city")] = 0
    most_stars: Annotated[int, Meta(ge=4, le=12, description="A limit on the stars")] | None = None
    deadly: Annotated[bool, Meta(description="Shorter games: a 5 wounds too")] = False
    spoils: Annotated[bool, Meta(description=_ABOUT_SPOILS)] = False
    replacements: Annotated[bool, Meta(description="A lost soldier comes back fresh")] = False
    bare_stars: Annotated[bool, Meta(description="No unit is deployed on a star")] = False
    head_start: Annotated[int, Meta(ge=0, le=6, description="Glory for going second")] = 0


RECOMMENDED = WarOptions(researches=1, most_stars=6, spoils=True, bare_stars=True, head_start=3)


class Cover(NamedTuple):
    """What the ground does for a unit that is fired at (G3)."""

    less: int = 0
    """Is taken off each die."""
    holds: int = 0
    """Retreats that are then ignored."""

    @property
    def strength(self) -> int:
        return self.less + 2 * self.holds


class CombatTable(NamedTuple):
    """What a die has to show, less cover (G3)."""

    retreats: tuple[int, ...]
    wounds: tuple[int, ...]
    summary: str
    cover: int
    """For each of a forest, a trench and a side's own city, up to `MOST_COVER`."""
    holds: int
    """The retreats that a trench stops, and likewise a side's own city."""


MOST_COVER = 2
# Cover of 1 would only slide the three retreats along the usual table, and prevent none.
USUAL = CombatTable((3, 4, 5), (6,), "3 to 5 a retreat, 6 a wound", 2, 1)
DEADLY = CombatTable((4, 6), (5, 6), "4 a retreat, 5 a wound, 6 a wound and a retreat", 1, 0)
