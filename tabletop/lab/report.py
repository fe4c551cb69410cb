"""Writes an experiment's report."""

from collections.abc import Iterator
from pathlib import Path

from tabletop.common.errors import MissingSystemPart
from tabletop.lab import tables
from tabletop.lab.maps import maps
from tabletop.lab.plots import plots
from tabletop.lab.results import Outcome, Results
from tabletop.model.material_sources import FIGURES, basis
from tabletop.model.materials import MATERIALS, material
from tabletop.outputs import reports
from tabletop.outputs.kinds import LAB_REPORT

_MOST_FAULTS_LISTED = 40


def write_report(results: Results, folder: Path | str) -> Path:
    warnings = list(results.experiment.warnings)
    try:
        pictures = list(_pictures(results))
    except MissingSystemPart as error:
        pictures = []
        warnings.append(f"There are no pictures: {error}")
    faults = [(n, o, t) for o in results.outcomes for n, t in o.named_trials() if t.fault]
    return reports.write(
        Path(folder),
        LAB_REPORT,
        tables.summary_csv(results),
        tables.trials_csv(results),
        results=results,
        warnings=warnings,
        tables=[tables.figure_rows(results), *tables.share_tables(results)],
        steps=results.telling.case.method.steps() if results.outcomes else [],
        maps=maps(results),
        pictures=pictures,
        plots=plots(results),
        faults=faults[:_MOST_FAULTS_LISTED],
        fault_count=len(faults),
        command=results.experiment.command,
        settings=_settings(results.outcomes),
        materials=_materials(results.outcomes),
        caveats=dict.fromkeys(each.case.method.CAVEAT for each in results.outcomes),
    )


def _pictures(results: Results) -> Iterator[tuple[str, bytes]]:
    from tabletop.lab.filming import stills

    if not results.outcomes:
        return
    name = results.worst or f"{results.telling.number}.1"
    outcome, trial = next(
        (each, trial) for each in results.outcomes for n, trial in each.named_trials() if n == name
    )
    replay, where = results.replay(name), f" ({outcome.label})" if outcome.label else ""
    ending = f"No trial failed. This is the end of trial {name}"
    if trial.fault:
        ending = f"The worst failure, trial {name}: {replay.caption(replay.still)}"
    yield from zip((f"The set-up{where}", ending), stills(replay), strict=True)


def _settings(outcomes: list[Outcome]) -> dict[str, str]:
    """Of the methods, defaults included."""
    seen: dict[str, dict[str, None]] = {}
    for each in outcomes:
        case, keys = each.case, each.case.method.settings()
        for key, value in ({"trials": len(each.trials), "seed": case.seed} | keys).items():
            if value is not None:
                seen.setdefault(key, {})[_said(value)] = None
    return {key: "; ".join(values) for key, values in seen.items()}


def _said(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_said, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def _materials(outcomes: list[Outcome]) -> list[list[str]]:
    """Those that were in play, each figure with where it comes from."""
    scenes = [each.case.scene for each in outcomes]
    used = [scene.surface for scene in scenes]
    used += [material(p.component.parts[0].material) for scene in scenes for p in scene.pieces]
    shipped = {made_of: name for name, made_of in MATERIALS.items()}
    rows = []
    for made_of in dict.fromkeys(used):
        name = shipped.get(made_of)
        bases = (basis(name, key) if name else made_of.source or "set here" for key in FIGURES)
        cells = (f"{getattr(made_of, k):.4g} ({b})" for k, b in zip(FIGURES, bases, strict=True))
        rows.append([name or made_of.name or "your own", *cells])
    return rows
