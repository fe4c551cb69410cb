"""All that one playtest found."""

from dataclasses import dataclass, field
from typing import Any

from tabletop.playtest.probing.results import Probing
from tabletop.playtest.summary import GameGroup
from tabletop.playtest.tuning.results import Tuning
from tabletop.rules.game import Game


@dataclass
class Report:
    game: Game[Any]
    bots: list[GameGroup]
    people: list[GameGroup]
    passed_over: list[str]
    """Each save that could not be read, and why."""
    was_interrupted: bool = False
    fault: str = ""
    """What stopped the workers, if anything did."""
    probings: list[Probing] = field(default_factory=list)
    tuning: Tuning | None = None

    @property
    def groups(self) -> list[GameGroup]:
        return [group for group in self.bots + self.people if group.records]
