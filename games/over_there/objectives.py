"""The secret objectives, and the deeds that count towards them (G9)."""

from typing import NamedTuple

from msgspec import Struct


class Objective(NamedTuple):
    title: str
    wording: str
    goal: int

    @property
    def text(self) -> str:
        return self.wording.format(self.goal)


OBJECTIVES = {
    "stars": Objective("The Big Push", "Enter {} different control points", 4),
    "city": Objective("Liberation", "Capture a city", 1),
    "upgrades": Objective("Old Hands", "Upgrade {} different units", 6),
    "wounds": Objective("Attrition", "Inflict {} wounds", 8),
    "removals": Objective("No Quarter", "Remove {} enemies", 2),
    "invasion": Objective("Breakthrough", "Have {} units in the enemy\u2019s home section", 3),
    "retreats": Objective("Rout", "Force {} retreats", 7),
    "leaders": Objective("Sharpshooters", "Wound {} different leaders", 2),
}


class Deeds(Struct, array_like=True):
    """What a side has done in this game, in everyone's sight."""

    stars: list[int] = []
    upgraded: list[int] = []
    leaders: list[int] = []
    wounds: int = 0
    removals: int = 0
    retreats: int = 0


def note(seen: list[int], number: int) -> None:
    if number not in seen:
        seen.append(number)
