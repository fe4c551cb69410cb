"""The secret objectives, and the deeds that count towards them.

The first three are the designer's (R0), and the others ours (G9).
"""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct


class Objective(NamedTuple):
    title: str
    wording: str
    goal: int

    @property
    def text(self) -> str:
        return self.wording.format(self.goal)


OBJECTIVES = {
    "stars": Objective("The Big Push", "Take {} new control points", 4),
    "city": Objective("Liberation", "Capture a city", 1),
    "upgrades": Objective("Old Hands", "Upgrade {} units", 6),
    "wounds": Objective("Attrition", "Inflict {} wounds", 10),
    "removals": Objective("No Quarter", "Remove {} enemies", 3),
    "invasion": Objective("Breakthrough", "Have {} units in the enemy\u2019s home section", 4),
    "retreats": Objective("Rout", "Force {} retreats", 22),
    "leaders": Objective("Sharpshooters", "Wound {} different leaders", 3),
}
ObjectiveName = Annotated[str, Meta(pattern=f"^({'|'.join(OBJECTIVES)}|[?]|)$")]
"""Empty until it is drawn, and a question mark to the enemy."""


class Deeds(Struct, array_like=True):
    """What a side has done in this game, in everyone's sight."""

    stars: list[int] = []
    upgraded: list[int] = []
    leaders: list[int] = []
    wounds: int = 0
    removals: int = 0
    retreats: int = 0
    cities: int = 0
    held: list[int] = []
    """The stars on which it began, and which are therefore not new to it."""


def note(seen: list[int], number: int) -> None:
    if number not in seen:
        seen.append(number)
