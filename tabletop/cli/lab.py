"""The `lab` command."""

import json
import sys
import textwrap
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tabletop.cli import batches
from tabletop.cli.model_flags import ModelFlags, is_model, takes_a_model
from tabletop.cli.reports import AsJson, print_table
from tabletop.common.errors import BadInput
from tabletop.outputs.kinds import LAB_REPORT


@takes_a_model
def lab(
    model: ModelFlags,
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="EXPERIMENT",
            help="A TOML file, a ready one such as fair-die, a prototype, or a model to throw. "
            "With none, the window opens.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="DIR",
            help="[default: EXPERIMENT-report; none with --json] With --replay, a .gif, .webp "
            "or .png to write the animation to.",
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Such as trials=50 or flow.tilt=8."),
    ] = None,
    replay: Annotated[
        str | None, typer.Option(metavar="CASE.TRIAL", help="Show one trial in the window.")
    ] = None,
    window: Annotated[
        bool, typer.Option("--window", help="Edit and run it in the window.")
    ] = False,
    run: Annotated[
        bool, typer.Option("--run", help="Open it in the window, and start it at once.")
    ] = False,
    jobs: batches.Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run a physics experiment, and report on it."""
    from tabletop.lab import read_experiment, results, run_experiment, tables
    from tabletop.lab.experiment import find_trial
    from tabletop.lab.ready import MODEL, locate

    overrides = dict(map(_setting, settings or ()))
    sizes = {key: f"piece.{MODEL}.{key}" for key in vars(model)}
    if is_model(source):  # a report's own command gives these with --set
        model = replace(model, **{k: str(overrides[p]) for k, p in sizes.items() if p in overrides})
    overrides |= {sizes[key]: value for key, value in model.keys(source).items()}
    if source is None and (output or settings or replay or as_json):
        raise BadInput("name an experiment, as in 'tabletop lab fair-die'")
    if source is None or ((window or run) and replay is None):
        _open_window(locate(source) if source else None, overrides, None, run)
        return
    experiment = read_experiment(path := locate(source), overrides)
    for warning in experiment.warnings:
        print(f"tabletop: warning: {warning}", file=sys.stderr)
    if replay is not None:
        if not (experiment.measured or experiment.search):
            find_trial(experiment.cases, replay)
        if output is None:
            _open_window(path, overrides, replay)
            return
        from tabletop.lab import filming

        filming.check_animation(output)
        filming.write_animation(results.replay_of(experiment, replay), output)
        return
    folder = output or (None if as_json else Path(f"{path.stem}-report"))
    batches.prepare_folder(folder, LAB_REPORT)
    with batches.progress_bar("Trials") as progress:
        found = run_experiment(experiment, jobs, scheduler, progress)
    if as_json:
        print(json.dumps(found.to_dict()))
    else:
        print(experiment.title)
        for line in found.answer.splitlines():
            print(textwrap.fill(line, 100))
        for rows in (tables.figure_rows(found), *tables.share_tables(found)):
            print_table(rows)
        for line in (*found.doubts, found.check):
            print(textwrap.fill(line, 100))
        print(found.materials_toml, end="")
    if folder and found.outcomes:  # an empty report would only replace a good one
        from tabletop.lab.report import write_report

        print(f"The report is {write_report(found, folder)}", file=sys.stderr)
    if found.was_interrupted:
        batches.stop_early(found.fault, "trials", bool(found.outcomes))


def _setting(typed: str) -> tuple[str, object]:
    key, equals, value = (part.strip() for part in typed.partition("="))
    if not (key and equals):
        raise BadInput(f"--set takes KEY=VALUE, not {typed!r}")
    with suppress(ValueError, RecursionError):
        return key, tomllib.loads(f"value = {value}")["value"]
    return key, value


def _open_window(
    path: Path | None, overrides: dict[str, object], trial: str | None, run: bool = False
) -> None:
    from tabletop.app.opening import open_lab
    from tabletop.prototypes import is_prototype

    if path and is_prototype(path):
        raise BadInput(f"{path}: the lab's window needs a folder with an experiment.toml to edit")
    open_lab(path, overrides, trial, run)
