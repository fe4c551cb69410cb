"""A playtest from start to end: the plain games, and then any probes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tabletop.bots.policies import Policy
from tabletop.playtest import running
from tabletop.playtest.plan import Variant
from tabletop.playtest.probing import naming, search
from tabletop.playtest.probing.probes import Arena
from tabletop.playtest.report import Report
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
    runner.expected += probing * len(variants)
    # Where someone always wins, a fair share is known, and named policies need few plain games.
    has_rivals = all(variant.has_rivals() for variant in variants)
    games = min(_FEW_PLAIN_GAMES, request.games) if request.policies and has_rivals else None
    play_plain(games or request.games)
    is_sure = all(record.winners for group in report.bots for record in group.records)
    if games and games < request.games and not is_sure and not runner.was_interrupted:
        play_plain(request.games)
    for variant, plain in zip(variants, report.bots, strict=True):
        if not probing or runner.was_interrupted:
            return
        arena = Arena(runner, variant, plain, request.length)
        if request.policies:
            naming.check_kinds(request.policies, plain)
            report.probings.append(search.measure(arena, request.policies, request.games))
        else:
            report.probings.append(search.search(arena, request.budget))
