"""Whether outcomes keep to their odds, by Pearson's test, and that in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabletop.lab import figures
from tabletop.lab.figures import PERCENT, Figure, written

SIGNIFICANT = 0.01

_FEWEST_EXPECTED = 5  # of each outcome, below which Pearson's test is not to be trusted


class Fairness(NamedTuple):
    answer: str
    shares: dict[str, Figure]
    gap: float | None
    """The largest from even odds."""
    chance: float | None


def chance_of(seen: Sequence[str], odds: Mapping[str, float]) -> float | None:
    """None where there are too few to test."""
    if len(odds) < 2 or len(seen) * min(odds.values()) < _FEWEST_EXPECTED:
        return None
    return figures.chance_of_fit(Counter(seen), odds)


def fairness(seen: Sequence[str], even: Mapping[str, float], tries: str, one: str) -> Fairness:
    """`tries` is a word such as "throws", and `one` such as "face"."""
    shares = figures.rates(seen, even)
    gaps = {name: (shares[name].value or 0) - share for name, share in even.items()}
    odd_one = max(gaps, key=lambda name: abs(gaps[name]))
    if (chance := chance_of(seen, even)) is None:
        answer = f"{len(seen)} {tries} are too few to test for fairness."
    elif chance < SIGNIFICANT:
        answer = (
            f"Not fair (p {p_is(chance)}): {odd_one} comes up {shares[odd_one]} of the time, "
            f"against {written(even[odd_one], PERCENT)} for even odds."
        )
    else:
        reach = [abs((e or 0) - even[n]) for n, s in shares.items() for e in (s.low, s.high)]
        answer = (
            f"No bias shows in {len(seen):,} {tries} (p {p_is(chance)}). A {one} could still be "
            f"up to {100 * max(reach):.1f} points from even odds."
        )
    return Fairness(answer, shares, abs(gaps[odd_one]) if seen[1:] else None, chance)


def p_is(chance: float) -> str:
    return "< 0.001" if chance < 0.001 else f"= {chance:.2g}"
