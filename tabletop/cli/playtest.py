"""The `playtest` command."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli import batches
from tabletop.cli.reports import AsJson, print_table
from tabletop.cli.starting import Names, Players, Seed, Start, read_settings, split_list, with_bots
from tabletop.common.errors import BadInput
from tabletop.match import catalog
from tabletop.match.terms import Terms
from tabletop.outputs.kinds import PLAYTEST_REPORT

MOST_GAMES = 100_000
LONGEST_CAMPAIGN = 100


def playtest(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's id or folder.")],
    games: Annotated[
        int, typer.Option("-n", metavar="N", min=0, max=MOST_GAMES, help="Games for each variant.")
    ] = 100,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="A bot a seat, or one for all.")
    ] = "greedy",
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Move the bots on one seat after each game.")
    ] = False,
    settings: Annotated[
        list[str] | None,
        typer.Option("--option", metavar="KEY=A,B,C", help="Several values are compared."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Another revision, to play on the same seeds."),
    ] = None,
    saves: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE|DIR", help="Games that people played. May be repeated."),
    ] = None,
    gap_games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=MOST_GAMES,
            help="Extra games of strong against random. [default: a tenth of -n, from 2 to 20]",
        ),
    ] = None,
    games_per_campaign: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=1,
            max=LONGEST_CAMPAIGN,
            help="Play -n campaigns of a legacy game, each this long.",
        ),
    ] = 1,
    probe: Annotated[
        bool, typer.Option("--probe", help="Search for ways to play that break the game.")
    ] = False,
    policies: Annotated[
        list[str] | None,
        typer.Option(
            "--policy",
            metavar="TEXT",
            help="Measure only this probe, such as 'never attack', in -n games. May be repeated.",
        ),
    ] = None,
    tune: Annotated[
        bool, typer.Option("--tune", help="Search the options for values that meet the targets.")
    ] = False,
    targets: Annotated[
        list[str] | None,
        typer.Option(
            "--target",
            metavar="FIGURE=RANGE",
            help="Such as moves=40..60, or a tally. May be repeated. [default: seats=even]",
        ),
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MOST_GAMES, help="Games for a search. [default: 20 times -n]"
        ),
    ] = None,
    physics: Annotated[
        bool, typer.Option("--physics", help="Use physics even where the game can do without.")
    ] = False,
    jobs: batches.Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="DIR", help="[default: GAME-playtest; none with --json]"
        ),
    ] = None,
    as_json: AsJson = False,
    players: Players = None,
    seed: Seed = None,
    names: Names = None,
) -> None:
    """Play bot games, and report on the game's balance."""
    from tabletop.bots.policies import Policy
    from tabletop.playtest import conducting, people, plan, probe_tables, tables
    from tabletop.playtest.report import Report
    from tabletop.playtest.tuning.targets import Target

    def terms_for(source: str) -> Terms:
        count = len(split_list(bots))
        seats = count if players is None and names is None and count > 1 else players
        start = Start(source, seats, seed, names, None)
        return with_bots(start.terms(physics or catalog.load_game(source).needs_physics), bots)

    revisions = [terms_for(source) for source in (game, against) if source]
    subject = revisions[0].game
    if not games and not saves:
        raise BadInput("with -n 0, give the games that people played with --saves")
    if games_per_campaign > 1 and subject.legacy is None:
        raise BadInput(f"--games-per-campaign is for legacy games, and {subject.title} is not one")
    named = list(dict.fromkeys(map(Policy.read, policies or ())))
    is_probing = probe or bool(named)
    aims = [Target.read(text) for text in targets or ["seats=even"] * tune]
    if aims and against:
        raise BadInput("--tune searches the options of one revision, so it cannot take --against")
    if (is_probing or aims) and not games:
        raise BadInput("a search needs some games: -n cannot be 0")
    if is_probing and (len(set(revisions[0].bots)) > 1 or "+" in bots):
        raise BadInput("probes are played against one plain bot, so --bots takes one name")
    if budget and not aims and (named or not probe):
        raise BadInput(
            "--budget is for the search of --probe or --tune; without one, -n sets the games"
        )
    typed = {key: split_list(value) for key, value in read_settings(settings).items()}
    variants = plan.variants(revisions, {} if aims else typed)
    played_by_people, passed_over = people.groups_of_people(subject, saves or [])
    for cause in passed_over:
        print(f"tabletop: warning: passed over {cause}", file=sys.stderr)
    folder = output or (None if as_json else Path(f"{subject.id}-playtest"))
    batches.prepare_folder(folder, PLAYTEST_REPORT)
    if gap_games is None:
        gap_games = min(20, max(2, games // 10)) if games and not is_probing and not aims else 0

    request = conducting.Request(
        games=games,
        gap_games=gap_games,
        rotate=rotate,
        length=games_per_campaign,
        budget=budget or min(MOST_GAMES, 20 * games),
        probes=probe,
        policies=named,
        targets=aims,
        ranges=typed,
    )
    report = Report(subject, [], played_by_people, passed_over)
    with batches.progress_bar("Playing") as progress:
        conducting.conduct(report, variants, request, jobs, scheduler, progress)
    has_games = any(group.records for group in report.bots)
    has_results = has_games or bool(report.tuning) or not report.was_interrupted
    if as_json:
        print(json.dumps(tables.as_data(report)))
    elif has_results:
        if report.tuning:
            print(*report.tuning.lines(), sep="\n")
            print_table(report.tuning.rows() if report.tuning.after else report.tuning.trial_rows())
        for probing in report.probings:
            print(*probe_tables.lines(probing), sep="\n")
            if probing.probes:
                print_table(probe_tables.rows(probing, probing.probes))
        for rows in (tables.summary_rows(report), *tables.drift_tables(report)):
            print_table(rows)
    if folder and has_results:  # an empty report would only replace a good one
        from tabletop.playtest.files import write_report

        print(f"The report is {write_report(report, folder)}", file=sys.stderr)
    if report.was_interrupted:
        batches.stop_early(report.fault, "games", has_results)
