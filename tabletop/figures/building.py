"""Builds a file of figures into a folder."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from tabletop.common.errors import CheckFailed, IllegalMove
from tabletop.common.spelling import meant, plain
from tabletop.figures.manifest import Manifest
from tabletop.figures.pictures import check_files, faults_of, files_of, plates_of, write
from tabletop.figures.plans import Plan
from tabletop.figures.reading import read_figures
from tabletop.figures.scenes import Director, FigureScene
from tabletop.figures.spec import Figure
from tabletop.inputs.textfiles import make_folder
from tabletop.tomlfiles import Node


@dataclass(frozen=True)
class Built:
    """A figure that `build` has drawn, or has found up to date."""

    name: str
    path: Path
    size: tuple[int, int]
    """In pixels."""
    dpi: int | None
    caption: str
    key: tuple[str, ...]
    """The texts of its call-outs, from number 1."""
    is_new: bool
    """False if it was unchanged, and so not drawn again."""
    has_key: bool = False
    """Whether those texts are printed in the picture."""

    @property
    def millimetres(self) -> tuple[float, float] | None:
        """Its printed size, if it has a dpi."""
        width, height = self.size
        return (width * 25.4 / self.dpi, height * 25.4 / self.dpi) if self.dpi else None


def check(
    file: str | os.PathLike[str],
    names: Iterable[str] | None = None,
    overrides: Mapping[str, object] | None = None,
) -> list[str]:
    """Plays the figures, tests their claims and finds their places, drawing nothing.

    Gives their names, or raises CheckFailed with a line for each false claim.
    """
    return list(planned_figures(Path(file), names, overrides or {}))


def build(
    file: str | os.PathLike[str],
    folder: str | os.PathLike[str],
    names: Iterable[str] | None = None,
    overrides: Mapping[str, object] | None = None,
    progress: Callable[[Built], None] | None = None,
) -> dict[str, Built]:
    """Checks some or all of a file's figures, and only then draws those that have changed.

    `overrides` replace keys of every figure, as {"quality": "final"} does.
    """
    planned, folder = planned_figures(Path(file), names, overrides or {}), Path(folder)
    make_folder(folder)
    paths = {name: folder / f"{name}{figure.suffix}" for name, (figure, _) in planned.items()}
    files = {name: list(files_of(plan, paths[name])) for name, (_, plan) in planned.items()}
    manifest, built = Manifest(folder), {}
    changed = [name for name, (_, plan) in planned.items() if not manifest.has(plan, files[name])]
    for name in changed:
        manifest.check()
        check_files(planned[name][1], paths[name])
    for name, (figure, plan) in planned.items():
        path = paths[name]
        if is_new := name in changed:
            write(plan, path)
            manifest.record(plan, files[name])
        caption, has_key = figure.role.caption, plan.finish.key and any(plan.key)
        built[name] = Built(name, path, plan.size, plan.dpi, caption, plan.key, is_new, has_key)
        if progress:
            progress(built[name])
    return built


def planned_figures(
    file: Path, names: Iterable[str] | None, overrides: Mapping[str, object]
) -> dict[str, tuple[Figure, Plan]]:
    figures = read_figures(file, overrides)
    with Node.of(None, str(file)).blamed():
        typed = figures if names is None else [names] if isinstance(names, str) else names
        wanted = [meant(name, figures, "figure") for name in typed]
    needed = {_series_of(figures[name]) for name in wanted}
    director, faults = Director(), []
    series: dict[tuple[str, str], list[tuple[Figure, list[FigureScene]]]] = {}
    for figure in (figure for figure in figures.values() if _series_of(figure) in needed):
        try:
            scenes = director.scenes(figure)
        except (IllegalMove, CheckFailed) as error:
            faults.append(str(error))
            continue
        faults += faults_of(figure, scenes)
        series.setdefault(_series_of(figure), []).append((figure, scenes))
    if faults:
        raise CheckFailed("\n".join(faults))
    plans = {
        figure.name: plan
        for members in series.values()
        for (figure, _), plan in zip(members, plates_of(members), strict=True)
    }
    return {name: (figures[name], plans[name]) for name in wanted}


def _series_of(figure: Figure) -> tuple[str, str]:
    return (plain(figure.role.series), "") if figure.role.series else ("", figure.name)
