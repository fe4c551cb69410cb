"""What the lab's window has its workers do. Nothing here loads Qt."""

from pathlib import Path

from tabletop.lab import Experiment, Results, experiment_from
from tabletop.lab.film import Replay
from tabletop.tomlfiles import parse_toml


def read(text: str, path: Path, overrides: dict[str, object]) -> Experiment:
    """The text as if it were saved at the path."""
    return experiment_from(parse_toml(text, str(path), path.absolute().parent), overrides)


def report(results: Results, folder: Path) -> Path:
    from tabletop.lab.report import write_report

    return write_report(results, folder)


def maps(results: Results) -> list[tuple[str, bytes]]:
    """As PNG, since Qt's SVG leaves out clipping."""
    import resvg_py

    from tabletop.lab.maps import maps

    return [
        (title, bytes(resvg_py.svg_to_bytes(svg_string=svg.decode(), dpi=96, zoom=2)))
        for title, svg in maps(results)
    ]


def animate(replay: Replay, path: Path) -> Path:
    from tabletop.lab.filming import write_animation

    write_animation(replay, path)
    return path
