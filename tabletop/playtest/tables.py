"""A report as rows of text, and as JSON data."""

from collections.abc import Iterator
from typing import Any

from tabletop.playtest import probe_tables, thing_tables
from tabletop.playtest.report import Report
from tabletop.playtest.shares import mean
from tabletop.playtest.summary import GameGroup, shares_by_bot
from tabletop.rules.game import verbs_of


def _range(values: list[int]) -> str:
    return f"{mean(values):.1f} ({min(values)}\u2013{max(values)})"


def _column(report: Report, group: GameGroup) -> Iterator[tuple[str, str]]:
    yield "Games finished", str(len(group.finished))
    if group.finished:
        yield from _results(group)
    yield "How games ended", "\n".join(f"{how}: {n}" for how, n in group.endings().items())
    if verbs_of(group.game):
        yield "Kinds of move never used", ", ".join(group.unused_kinds()) or "none"
    if (gap := group.gap()) is not None:
        lines = [f"{bot} {share}" for bot, share in shares_by_bot(group.gap_records).items()]
        heading = f"{gap * 100:+.0f} points in {len(group.gap_records)} games"
        yield "Strong against random", "\n".join([heading, *reversed(lines)])
    if any(group is variant for variant in report.bots[1:]):
        changed, seeds = group.results_changed_from(report.bots[0])
        yield "Winners differ from the first column", f"on {changed} of {seeds} seeds"
    if timed := [record.seconds for record in group.finished if record.seconds]:
        yield "Time taken", minutes(mean(timed))


def _results(group: GameGroup) -> Iterator[tuple[str, str]]:
    if group.has_rivals:
        for seat, share in enumerate(group.win_shares()):
            yield f"Win share, seat {seat} ({group.game.seats[seat].name})", str(share)
        yield "Ties", str(group.ties())
    else:
        yield "Games won", str(group.won())
    if len(by_bot := shares_by_bot(group.finished)) > 1:
        yield (
            "Win share of a seat, by player",
            "\n".join(f"{b} {share}" for b, share in by_bot.items()),
        )
    yield "Length in moves", _range(group.lengths())
    yield "Mean scores", ", ".join(f"{score:.1f}" for score in group.mean_scores())
    if group.has_rivals:
        yield "Score spread", _range(group.spreads())
        yield "Lead changes", _range(group.lead_changes())
    for name, value in group.tallies().items():
        yield f"Mean {name}", _three_figures(value)


def minutes(seconds: float) -> str:
    whole, rest = divmod(round(seconds), 60)
    return f"{whole} min {rest} s"


def summary_rows(report: Report) -> list[list[str]]:
    """A heading row, then a row for each measure, with a column for each group."""
    columns = [dict(_column(report, group)) for group in report.groups]
    measures = dict.fromkeys(measure for column in columns for measure in column)
    rows = [[measure, *(column.get(measure, "") for column in columns)] for measure in measures]
    return [["", *(group.label for group in report.groups)], *rows]


def drift_tables(report: Report) -> Iterator[list[list[str]]]:
    """For each group of campaigns, a heading row and then a row for each game in order."""
    for group in report.groups:
        names = list(group.tallies())
        rows = [
            [
                stage.label,
                _range(stage.winning_scores()),
                f"{mean(stage.spreads()):.1f}",
                f"{mean(stage.lengths()):.0f}",
                " ".join(f"{share.value:.0%}" for share in stage.win_shares()),
                *(
                    _three_figures(stage.tallies()[n]) if n in stage.tallies() else ""
                    for n in names
                ),
            ]
            for stage in group.by_number()
        ]
        if rows:
            yield [[group.label, "Top score", "Spread", "Moves", "Wins by seat", *names], *rows]


def _headline(group: GameGroup) -> dict[str, Any]:
    return {
        "games": len(group.finished),
        "win_share": [share.value for share in group.win_shares()],
        "mean_moves": mean(group.lengths()),
    }


def _details(group: GameGroup) -> dict[str, Any]:
    return {
        "label": group.label,
        **_headline(group),
        "win_share_interval": [[share.low, share.high] for share in group.win_shares()],
        "win_share_by_bot": {bot: s.value for bot, s in shares_by_bot(group.finished).items()},
        "ties": group.ties().value,
        "endings": group.endings(),
        "mean_scores": group.mean_scores(),
        "mean_spread": mean(group.spreads()),
        "mean_lead_changes": mean(group.lead_changes()),
        "unused_moves": group.unused_kinds(),
        "strong_random_gap": group.gap(),
        "mean_top_score": mean(group.winning_scores()),
        "tallies": group.tallies(),
        "drift": [_details(stage) for stage in group.by_number()],
    }


def as_data(report: Report) -> dict[str, Any]:
    pooled = [record for group in report.bots for record in group.records]
    return {
        **_headline(GameGroup("", report.game, report.bots[0].players, pooled)),
        "variants": [
            _details(group) | {"things": thing_tables.as_data(group)} for group in report.bots
        ],
        **({"tuning": report.tuning.as_data()} if report.tuning else {}),
        **probe_tables.as_data(report.probings),
        "people": [_details(group) for group in report.people],
        "interrupted": report.was_interrupted,
        "fault": report.fault or None,
        "passed_over": report.passed_over,
    }


def game_rows(report: Report) -> Iterator[list[object]]:
    seats = range(max((group.players for group in report.groups), default=0))
    yield [
        *(
            "group",
            "purpose",
            "seed",
            "game_in_campaign",
            "rules_version",
            "winners",
            "moves",
            "ending",
        ),
        *("lead_changes", "seconds"),
        *(f"{what}_{seat}" for what in ("player", "score") for seat in seats),
        *("notes", "open_with"),
    ]
    for group in report.groups:
        for purpose, records in (("balance", group.records), ("gap", group.gap_records)):
            for r in records:
                spare = [""] * (len(seats) - group.players)
                yield [
                    *(
                        group.label,
                        purpose,
                        r.seed,
                        r.number,
                        r.rules_version,
                        " ".join(map(str, r.winners)),
                    ),
                    *(r.moves, r.ending, r.lead_changes, round(r.seconds) if r.seconds else ""),
                    *(bot or name for bot, name in zip(r.bots, r.names, strict=True)),
                    *(*spare, *r.scores, *spare),
                    "\n".join(f"{note.number} ({note.move}): {note.text}" for note in r.notes),
                    r.opens_with,
                ]


def _three_figures(value: float) -> str:
    return f"{value:.3g}" if abs(value) < 999 else f"{value:,.0f}"
