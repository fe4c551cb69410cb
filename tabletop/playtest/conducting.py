"""A playtest from start to end: any tuning, the plain games, and then any probes."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tabletop.bots.policies import Policy
from tabletop.playtest import running
from tabletop.playtest.plan import Variant
from tabletop.playtest.probing import naming, search
from tabletop.playtest.probing.probes import Arena
from tabletop.playtest.report import Report
from tabletop.playtest.tuning.targets import Target
from tabletop.workers import batches

_FEW_PLAIN_GAMES = 10


@dataclass(frozen=True, kw_only=True)
class Request:
    games: int
    gap_games: int
    rotate: bool
    length: int
    """Of a campaign."""
    budget: int
    """The games that a search may play."""
    probes: bool
    policies: Sequence[Policy]
    """To measure, in place of a search."""
    targets: Sequence[Target]
    """To tune the options for."""
    ranges: Mapping[str, Sequence[str]]
    """The options as they were typed."""


def conduct(
    report: Report,
    variants: Sequence[Variant],
    request: Request,
    jobs: int | None,
    scheduler: str | None,
    progress: Callable[[int, int], object],
) -> None:
    """Fills in the report, as far as the run gets."""
    report.bots = [running.empty_group(variant) for variant in variants]
    if not request.games + request.gap_games:
        return
    with batches.executor(jobs, scheduler) as pool:
        runner = running.Runner(pool, progress, 0)
        is_whole = False
        with suppress(KeyboardInterrupt):  # between two batches
            _play(report, variants, request, runner)
            is_whole = not runner.was_interrupted
    if is_whole:
        progress(runner.done, runner.done)  # a search may need less than its budget
    report.was_interrupted, report.fault = not is_whole, runner.fault


def _play(
    report: Report, variants: Sequence[Variant], request: Request, runner: running.Runner
) -> None:
    def play_plain(games: int) -> None:
        runner.expected += (games + request.gap_games) * len(variants)
        report.bots = running.play_variants(
            runner, variants, games, request.gap_games, request.rotate, request.length
        )

    probing = len(request.policies) * request.games or request.probes * request.budget
    if request.targets and not (variants := _tuned(report, variants[0], request, runner)):
        return
    probed = slice(-1 if request.targets else 0, None)
    runner.expected += probing * len(variants[probed])
    # Where someone always wins, a fair share is known, and named policies need few plain games.
    has_rivals = all(variant.has_rivals() for variant in variants)
    is_quick = request.policies and has_rivals and not request.targets
    games = min(_FEW_PLAIN_GAMES, request.games) if is_quick else None
    play_plain(games or request.games)
    is_sure = all(record.winners for group in report.bots for record in group.records)
    if games and games < request.games and not is_sure and not runner.was_interrupted:
        play_plain(request.games)
    if report.tuning:
        report.tuning.confirm(*report.bots)
    for variant, plain in zip(variants[probed], report.bots[probed], strict=True):
        if not probing or runner.was_interrupted:
            return
        arena = Arena(runner, variant, plain, request.length)
        if request.policies:
            naming.check_kinds(request.policies, plain)
            report.probings.append(search.measure(arena, request.policies, request.games))
        else:
            report.probings.append(search.search(arena, request.budget))


def _tuned(
    report: Report, base: Variant, request: Request, runner: running.Runner
) -> list[Variant]:
    from tabletop.playtest.tuning.search import Tuner  # Optuna is slow to import

    runner.expected += request.budget
    tuner = Tuner(runner, base, request.targets, request.games, request.rotate, request.length)
    report.tuning, variants = tuner.tune(request.ranges, request.budget)
    runner.expected = runner.done
    return variants
