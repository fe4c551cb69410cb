"""What tuning gave, and its words, rows and JSON data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from shlex import quote
from typing import Any

from tabletop.playtest.summary import GameGroup
from tabletop.playtest.tuning.targets import Reading, Target
from tabletop.rules.options import Value
from tabletop.rules.words import counted, listed


@dataclass
class Trial:
    options: dict[str, Value]
    """Those that are searched."""
    games: int
    readings: list[Reading]

    @property
    def miss(self) -> float:
        return sum(reading.miss for reading in self.readings)


def settings(options: dict[str, Value]) -> list[str]:
    words = ({True: "yes", False: "no"}[v] if type(v) is bool else v for v in options.values())
    return [f"{name}={word}" for name, word in zip(options, words, strict=True)]


@dataclass
class Tuning:
    targets: Sequence[Target]
    trials: list[Trial]
    """The chosen one first."""
    refused: list[str]
    """Settings that the game would not play, and why."""
    before: list[Reading] = field(default_factory=list)
    after: list[Reading] = field(default_factory=list)
    """Both on seeds that the search did not use."""

    def confirm(self, before: GameGroup, after: GameGroup) -> None:
        if before.finished and after.finished:
            self.before, self.after = (
                [t.measure(g) for t in self.targets] for g in (before, after)
            )

    def lines(self) -> Iterator[str]:
        flags = " ".join(f"--option {quote(each)}" for each in settings(self.trials[0].options))
        yield f"The best of {counted(len(self.trials), 'setting')}: {flags}"
        if not self.after:
            yield "It has not been confirmed on fresh seeds."
        elif missed := [
            t.text for t, r in zip(self.targets, self.after, strict=True) if not r.is_met
        ]:
            yield f"On fresh seeds it misses {listed(f'“{text}”' for text in missed)}."
            if all(reading.is_met or reading.is_in_doubt for reading in self.after):
                yield "That may be chance. A larger -n would tell."
        else:
            yield "On fresh seeds it meets every target."
        if self.refused:
            yield f"The game refused {counted(len(self.refused), 'setting')}, as {self.refused[0]}"

    def rows(self) -> list[list[str]]:
        return [["Target", "Before", "Tuned", ""]] + [
            [target.text, before.text, after.text, "met" if after.is_met else "missed"]
            for target, before, after in zip(self.targets, self.before, self.after, strict=False)
        ]

    def trial_rows(self) -> list[list[str]]:
        return [["Options", "Games", *(target.text for target in self.targets)]] + [
            [", ".join(settings(t.options)), str(t.games), *(r.text for r in t.readings)]
            for t in self.trials
        ]

    def sheet(self) -> Iterator[list[object]]:
        yield [*self.trials[0].options, "games", *(target.name for target in self.targets)]
        for trial in self.trials:
            yield [*trial.options.values(), trial.games, *(r.value for r in trial.readings)]

    def as_data(self) -> dict[str, Any]:
        return {
            "options": self.trials[0].options,
            "met": bool(self.after) and all(reading.is_met for reading in self.after),
            "targets": [
                {
                    "target": target.text,
                    "before": before.value,
                    "value": after.value,
                    "interval": [after.low, after.high],
                    "met": after.is_met,
                }
                for target, before, after in zip(
                    self.targets, self.before, self.after, strict=False
                )
            ],
            "trials": [
                {"options": t.options, "games": t.games, "values": [r.value for r in t.readings]}
                for t in self.trials
            ],
            "refused": self.refused,
        }
