"""What a tuned game should be like, and how far a group of games is from that."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import stdev
from typing import NamedTuple

from tabletop.common.errors import BadInput
from tabletop.common.spelling import meant, plain
from tabletop.inputs import values
from tabletop.playtest.records import Record
from tabletop.playtest.shares import USUAL, Share, mean
from tabletop.playtest.summary import GameGroup

SEATS = "seats"
_EVEN = 0.05  # how far from a fair share a seat may be
_UNEVEN = 0.3  # a miss by so much weighs as one by the whole of another figure
_NEAR = 0.05  # how far from a single number a figure may be, as a part of it
_FIGURES: dict[str, Callable[[Record], float]] = {
    "moves": lambda record: record.moves,
    "length": lambda record: record.moves,
    "turns": lambda record: record.turns[-1],
    "spread": lambda record: max(record.scores) - min(record.scores),
    "top score": lambda record: max(record.scores),
    "lead changes": lambda record: record.lead_changes,
}
_RATES: dict[str, Callable[[Record], float]] = {
    "won": lambda record: bool(record.winners),
    "ties": lambda record: len(record.winners) > 1 and not record.is_team_game,
}
_RANGE = re.compile(r"\.\.|\u2013|\s+to\s+|(?<=[\d%])-")


class Reading(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float
    text: str
    is_met: bool
    is_in_doubt: bool
    """Whether it is missed by less than its interval reaches."""
    miss: float
    """What tuning lessens. It is 0 in the middle of the range, and above 1 for a sure miss."""


def ends_of(text: str) -> tuple[str, str] | None:
    """Of a range, such as "3..8", "3-8" or "3 to 8". Either may be empty."""
    parts = [part.strip() for part in _RANGE.split(text)]
    return (parts[0], parts[1]) if len(parts) == 2 else None


@dataclass(frozen=True)
class Target:
    text: str
    name: str
    low: float
    high: float

    @classmethod
    def read(cls, text: str) -> "Target":
        text = " ".join(text.split())
        name, _, wanted = (part.strip() for part in text.partition("="))
        if text.lower().replace("=", " ").split() == [SEATS, "even"]:
            return cls("seats=even", SEATS, -_EVEN, _EVEN)
        try:
            if not name or name.lower() == SEATS:
                raise ValueError(text)
            if ends := ends_of(wanted):
                in_percent = ends[1].endswith("%") and not ends[0].endswith("%")
                low = _number(ends[0] + "%" * in_percent) if ends[0] else -math.inf
                high = _number(ends[1]) if ends[1] else math.inf
            else:
                number = _number(wanted)
                reach = _NEAR * (abs(number) or 1)
                low, high = number - reach, number + reach
            if low > high or (math.isinf(low) and math.isinf(high)):
                raise ValueError(text)
        except ValueError:
            raise BadInput(
                "a target is seats=even, or a figure with a number or a rising range, as in "
                f"moves=40..60 or won=50%; not {text!r}"
            ) from None
        if name.lower() in _RATES and (low > 1 or 1 + _NEAR < high < math.inf):
            raise BadInput(f"{name} is a share of the games, so write it as in {name}=40..60%")
        return cls(text, name, low, high)

    def check_name(self, groups: Iterable[GameGroup]) -> None:
        tallies = (name for group in groups for name in group.tallies())
        meant(self.name, dict.fromkeys([*tallies, *_FIGURES, *_RATES, SEATS]), "figure")

    def measure(self, group: GameGroup) -> Reading:
        """A tally that none of these games has counts as 0."""
        if self.name == SEATS:
            return self._evenness(group)
        tallies = group.tallies()
        known = (*tallies, *_FIGURES, *_RATES)
        name = next((each for each in known if plain(each) == plain(self.name)), self.name)
        if name in _RATES and name not in tallies:
            share = Share.of([_RATES[name](record) for record in group.finished])
            return self._reading(share, str(share), share.value)
        if name in tallies or name not in _FIGURES:
            figures = [r.tallies[name] for r in group.finished if name in r.tallies]
        else:
            figures = [_FIGURES[name](record) for record in group.finished]
        middle = mean(figures)
        reach = USUAL * stdev(figures) / math.sqrt(len(figures)) if len(figures) > 1 else 0
        low, high = middle - reach, middle + reach
        text = f"{_short(middle)} ({_short(low)}\u2013{_short(high)})"
        return self._reading((middle, low, high), text, middle)

    def _evenness(self, group: GameGroup) -> Reading:
        """By the seat that is furthest from a fair share."""
        if not group.has_rivals:
            raise BadInput("seats=even needs rival seats; for a team, try won=40..60%")
        shares = group.win_shares()
        fair = mean([share.value for share in shares])
        seat = max(range(len(shares)), key=lambda n: round(abs(shares[n].value - fair), 9))
        share = shares[seat]
        return self._reading(share, f"seat {seat} wins {share}", share.value - fair)

    def _reading(self, interval: Sequence[float], text: str, figure: float) -> Reading:
        beyond = max(self.low - figure, figure - self.high, 0)
        scale = max(abs(end) for end in (self.low, self.high) if math.isfinite(end)) or 1
        is_met, width = beyond <= 1e-9, self.high - self.low
        off_centre = abs(2 * figure - self.low - self.high) / width if 0 < width < math.inf else 0
        value, low, high = interval
        sureness = min(1, 2 * beyond / (high - low)) if high > low else not is_met
        far = math.log1p(beyond / (_UNEVEN if self.name == SEATS else scale))
        miss = 0.2 * min(1, off_centre) + sureness + 3 * far
        return Reading(value, low, high, text, is_met, not is_met and sureness < 1, miss)


def _number(text: str) -> float:
    return values.number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def _short(value: float) -> str:
    return f"{value:.3g}" if abs(value) < 999 else f"{value:,.0f}"
