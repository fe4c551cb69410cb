"""What probing one variant gave."""

from dataclasses import dataclass
from typing import NamedTuple

from tabletop.playtest.probing.probes import Probe
from tabletop.playtest.shares import Share


class Finding(NamedTuple):
    sort: str
    text: str
    policy: str = ""
    example: str = ""
    """A command that opens a game which shows it."""


@dataclass
class Probing:
    label: str
    fair: Share
    """What a plain seat or team wins."""
    probes: list[Probe]
    """Measured on seeds that played no part in choosing them."""
    screened: list[Probe]
    """As the search saw them, which flatters the best."""
    games: int
    findings: list[Finding]
    notes: list[str]
    """On what the run has not tested."""
