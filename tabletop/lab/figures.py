"""What trials yield, and the estimates drawn from them. Every interval is a 95% one."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec import Struct, structs

from tabletop.model import Vec2
from tabletop.playtest.shares import Share

PERCENT = "%"
CANNOT_TELL = "cannot tell"
AT_LEAST = "_at_least"
"""Ends the key of a value that was cut off, such as the distance of what never stopped."""

_TOLD = 2  # figures that an answer still gives, when it cannot tell others
_FEW_CUT_OFF = 0.01  # of the trials, which a mean can do without

Values = dict[str, float | str | None]


class Trial(Struct, frozen=True):
    values: Values
    fault: str = ""
    """What went wrong, if anything did."""
    tally: dict[str, int] = {}
    ends: dict[str, Vec2] = {}
    """Where the pieces that it follows ended."""


class Gauge(NamedTuple):
    """How far finer settings may move the mean of a value, for the answer to have held still."""

    subject: str
    """What the lab could otherwise not tell."""
    figures: tuple[str, ...]
    """The keys of those that rest on the value, and of any shares that do."""
    unit: str = PERCENT
    amount: float = 0.02
    share: float = 0
    """Of the mean, where that allows more."""
    has_luck: bool = True
    """Whether the least change can send one trial another way, so that only means compare."""


class Figure(Struct, frozen=True):
    label: str
    value: float | None
    """None where no trial gave one. With the unit PERCENT, 1 is the whole."""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    """With a low and no high, the true figure lies beyond what was tried or waited for."""
    doubt: str = ""
    """Why the lab cannot tell it. It then has no value."""

    def __str__(self) -> str:
        if self.low is None or self.high is None or self.low == self.high:
            return self.brief
        low, high = (written(end, self.unit, bare=True) for end in (self.low, self.high))
        return f"{self.brief} ({low} to {high})"

    @property
    def brief(self) -> str:
        if self.is_cut_off:
            return f"at least {written(self.low or 0, self.unit)}"
        if self.value is None:
            return CANNOT_TELL if self.doubt else "none"
        return written(self.value, self.unit)

    @property
    def is_cut_off(self) -> bool:
        return self.low is not None and self.high is None

    @property
    def note(self) -> str:
        return CANNOT_TELL if self.doubt else "at least" if self.is_cut_off else ""

    def as_bound(self) -> "Figure":
        """As only the least that it can be."""
        return Figure(self.label, None, self.unit, low=self.value)

    def doubted(self, why: str) -> "Figure":
        return Figure(self.label, None, self.unit, doubt=why)


class Findings(Struct, frozen=True):
    answer: str
    figures: dict[str, Figure]
    """The most telling comes first."""
    about: str = ""
    """What the shares are shares of."""
    shares: dict[str, Figure] = {}
    expected: dict[str, float] = {}
    """What the shares are held against."""
    shares_key: str = "shares"
    """What a gauge calls them."""
    others: tuple["Findings", ...] = ()
    """Further tables of shares."""
    is_by_piece: bool = False
    """Whether its shares are rather one figure for each piece."""
    limit: float | None = None
    """Below which such a piece is loose."""

    @property
    def tables(self) -> list["Findings"]:
        return [each for each in (self, *self.others) if each.shares]

    @property
    def doubts(self) -> list[str]:
        found = (*self.figures.values(), *(f for t in self.tables for f in t.shares.values()))
        return list(dict.fromkeys(figure.doubt for figure in found if figure.doubt))

    def doubted(self, reasons: Mapping[str, str], asides: Collection[str] = ()) -> "Findings":
        """Without the figures and shares that have these keys, and with an answer to match.

        The answer does not rest on the asides.
        """
        figures = {k: f.doubted(reasons[k]) if k in reasons else f for k, f in self.figures.items()}
        why = reasons.get(self.shares_key)
        shares = {name: f.doubted(why) if why else f for name, f in self.shares.items()}
        others = tuple(each.doubted(reasons) for each in self.others)
        rest = structs.replace(self, figures=figures, shares=shares, others=others)
        if rest.doubts == self.doubts:
            return self
        answer = f"The lab cannot tell {'; nor '.join(rest.doubts)}."
        if all(key in asides for key in reasons):
            return structs.replace(rest, answer=f"{self.answer} {answer}")
        sure = [f" {f.label}: {f.brief}." for f in figures.values() if f.value is not None]
        return structs.replace(rest, answer=answer + "".join(sure[:_TOLD]))


def joined(parts: Sequence[Findings], between: str = " ") -> Findings:
    """All their answers, figures and tables, in order."""
    first, *others = [
        structs.replace(table, figures={}, others=()) for part in parts for table in part.tables
    ] or [Findings("", {})]
    return structs.replace(
        first,
        answer=between.join(part.answer for part in parts if part.answer),
        figures={key: figure for part in parts for key, figure in part.figures.items()},
        others=tuple(others),
    )


def written(value: float, unit: str, bare: bool = False) -> str:
    if not unit:
        return f"{value:.3g}" if value < 1000 else f"{value:,.0f}"
    value *= 100 if unit == PERCENT else 1
    is_tight = unit in (PERCENT, "\u00b0")
    places = 1 if is_tight else 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    places += unit == "N" and abs(value) < 1
    number = f"{round(value, places) + 0:.{places}f}"  # adding 0 drops the sign of -0.0
    return number if bare else f"{number}{'' if is_tight else ' '}{unit}"


def numbers(trials: Iterable[Trial], key: str) -> list[float]:
    return [v for trial in trials if isinstance(v := trial.values.get(key), int | float)]


def measured(is_whole: bool, **values: float) -> Values:
    """The values as they are, or else as only the least that they would have come to."""
    if is_whole:
        return dict(values)
    return dict.fromkeys(values) | {key + AT_LEAST: value for key, value in values.items()}


def borne(trials: Sequence[Trial], key: str) -> list[float]:
    """The values, whether or not they were cut off."""
    return numbers(trials, key) + numbers(trials, key + AT_LEAST)


def are_cut_off(trials: Sequence[Trial], key: str) -> bool:
    return len(numbers(trials, key + AT_LEAST)) > _FEW_CUT_OFF * len(trials)


def mean_of(label: str, trials: Sequence[Trial], key: str, unit: str, least: float = 0) -> Figure:
    """Where trials were cut off, it gives only the least that the mean can be."""
    whole, cut_off = numbers(trials, key), numbers(trials, key + AT_LEAST)
    if are_cut_off(trials, key):
        return mean(label, whole + cut_off, unit, least).as_bound()
    return mean(label, whole, unit, least)


def mean(label: str, values: Sequence[float], unit: str, least: float = 0) -> Figure:
    """With Student's interval, cut off where a value cannot go."""
    if len(values) < 2:
        return Figure(label, values[0] if values else None, unit)
    from scipy.special import stdtrit

    value = fmean(values)
    reach = float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / math.sqrt(len(values))
    most = 1 if unit == PERCENT else math.inf
    return Figure(label, value, unit, max(least, value - reach), min(most, value + reach))


def rate(label: str, happened: Sequence[bool]) -> Figure:
    value, low, high = Share.of(happened)
    return Figure(label, value if happened else None, PERCENT, low, high)


def rate_over(label: str, trials: Sequence[Trial], key: str, limit: float) -> Figure:
    """It is only a bound while any value that was cut off might yet have gone over."""
    found = rate(label, [value > limit for value in borne(trials, key)])
    may_yet = any(value <= limit for value in numbers(trials, key + AT_LEAST))
    return found.as_bound() if may_yet else found


def mean_share(label: str, shares: Sequence[float], each: int) -> Figure:
    """Of so many pieces in each trial.

    They jostle each other, so the interval comes from the spread between trials. It is never
    narrower than that of so many pieces on their own, since a few trials may all agree by luck.
    """
    found = mean(label, shares, PERCENT)
    if found.value is None:
        return found
    _, low, high = Share.of(shares, count=each * len(shares))
    ends = (low, high, *(end for end in (found.low, found.high) if end is not None))
    return structs.replace(found, low=min(ends), high=max(ends))


def rates(seen: Sequence[object], names: Iterable[str] | None = None) -> dict[str, Figure]:
    """Of each name among what was seen. With no names given, the commonest comes first."""
    names = names or [str(name) for name, _ in Counter(seen).most_common()]
    return {name: rate(name, [each == name for each in seen]) for name in names}


def chance_of_fit(counts: Mapping[str, float], odds: Mapping[str, float], fitted: int = 0) -> float:
    """Pearson's test: how often these odds would give counts at least this far from them."""
    from scipy.special import chdtrc

    total = sum(counts.values())
    expected = {name: total * share for name, share in odds.items()}
    misfit = sum((counts.get(name, 0) - due) ** 2 / due for name, due in expected.items())
    return float(chdtrc(max(1, len(odds) - 1 - fitted), misfit))
