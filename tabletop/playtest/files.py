"""Writes a playtest's report."""

from pathlib import Path

from tabletop.outputs import reports
from tabletop.outputs.kinds import PLAYTEST_REPORT
from tabletop.playtest import probe_tables, tables, thing_tables
from tabletop.playtest.plots import plots
from tabletop.playtest.report import Report

_MOST_GAMES_LISTED = 500


def write_report(report: Report, folder: Path) -> Path:
    summary = tables.summary_rows(report)
    sheets = {
        "things.csv": list(thing_tables.sheet(report.bots)),
        "probes.csv": list(probe_tables.sheet(report.probings)),
        "tuning.csv": list(report.tuning.sheet()) if report.tuning else [],
    }
    return reports.write(
        folder,
        PLAYTEST_REPORT,
        summary,
        tables.game_rows(report),
        more_sheets={name: rows for name, rows in sheets.items() if len(rows) > 1},
        probe_tables=probe_tables,
        thing_tables=thing_tables,
        report=report,
        tables=[summary, *tables.drift_tables(report)],
        plots=plots(report),
        minutes=tables.minutes,
        most_listed=_MOST_GAMES_LISTED,
    )
