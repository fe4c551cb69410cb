"""Shares of wins, and how far to trust them."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

USUAL = 1.96


def strictness(tests: int) -> float:
    """The standard errors at which this many intervals all hold, 95 times in 100 (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tests))


class Share(NamedTuple):
    """With its 95% Wilson interval, which errs on the wide side where wins are split."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, shares: Sequence[float], z: float = USUAL, count: int | None = None) -> "Share":
        """`count` is how many of them are independent, if not all are."""
        if not shares:
            return cls(0, 0, 1)
        value, weight = fmean(shares), z**2 / (count or len(shares))
        middle = (value + weight / 2) / (1 + weight)
        reach = math.sqrt(weight * value * (1 - value) + weight**2 / 4) / (1 + weight)
        return cls(value, max(0, min(value, middle - reach)), min(1, max(value, middle + reach)))

    def exceeds(self, other: "Share", times: float = 1) -> bool:
        """Whether it is surely above so many times the other, by Newcombe's interval."""
        doubt = math.hypot(self.value - self.low, times * (other.high - other.value))
        return self.value - times * other.value > doubt

    def __str__(self) -> str:
        return f"{self.value:.0%} ({self.low * 100:.0f}\u2013{self.high:.0%})"


def mean(values: Sequence[float]) -> float:
    return fmean(values) if values else 0.0
