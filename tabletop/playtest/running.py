"""Plays fixtures on the workers, and sorts variants' games into groups."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import chain

from tabletop.playtest.plan import Fixture, Variant
from tabletop.playtest.records import Record
from tabletop.playtest.summary import GameGroup
from tabletop.workers import batches


@dataclass
class Runner:
    """Plays one batch after another on the same workers. Once cut short, it plays no more."""

    pool: Executor
    progress: Callable[[int, int], object]
    expected: int
    done: int = 0
    was_interrupted: bool = False
    fault: str = ""

    def play(self, fixtures: Iterable[Fixture], count: int) -> dict[int, list[Record]]:
        """The records of those that finished, by their index."""
        if self.was_interrupted or not count:
            return {}
        self.progress(self.done, self.expected)
        batch = batches.run_all((fixture.play for fixture in fixtures), self.pool, self._tick)
        self.was_interrupted, self.fault = len(batch.results) < count, batch.fault
        return dict(sorted(batch.results.items()))

    def _tick(self, _: object) -> None:
        self.done += 1
        self.progress(self.done, max(self.done, self.expected))


def empty_group(variant: Variant) -> GameGroup:
    return GameGroup(_label(variant), variant.terms.game, variant.terms.players, [])


def play_variants(
    runner: Runner,
    variants: Sequence[Variant],
    games: int,
    gap_games: int,
    rotate: bool,
    games_per_campaign: int,
) -> list[GameGroup]:
    groups = [empty_group(variant) for variant in variants]
    # Seed by seed across the variants, so that an interrupted run still compares like with like.
    each = (
        chain(v.fixtures(games, rotate, games_per_campaign), v.gap_fixtures(gap_games))
        for v in variants
    )
    fixtures = chain.from_iterable(zip(*each, strict=True))
    for index, records in runner.play(fixtures, (games + gap_games) * len(variants)).items():
        number, variant = divmod(index, len(variants))
        group = groups[variant]
        (group.records if number < games else group.gap_records).extend(records)
    return groups


def _label(variant: Variant) -> str:
    bots = variant.terms.bots
    seats = str(bots[0]) if len(set(bots)) == 1 else " v ".join(map(str, bots))
    return f"Bots: {variant.label or seats}"
