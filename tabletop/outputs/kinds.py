"""The kinds of output, and how each is recognised."""

from collections.abc import Callable
from dataclasses import dataclass

from tabletop.outputs import seals, signs


@dataclass(frozen=True)
class Kind:
    key: str
    """Is kept in seals and in folders' lists, so it never changes."""
    noun: str
    embed: seals.Embed | None = None
    has_signs: Callable[[bytes], bool] = lambda _: False
    """Whether a file with no seal, and on no list, is one of these."""
    names: tuple[str, ...] = ()
    """Of the files that such a folder always has."""


SAVE = Kind("save", "a saved game", has_signs=signs.is_save)
LAYOUT = Kind("layout", "a layout", seals.in_toml)
SET_UP = Kind("setup", "a set-up", seals.in_toml)
PICTURE = Kind("picture", "a picture", seals.in_picture, signs.is_picture)
ANNOTATIONS = Kind("annotations", "a figure's annotations", seals.in_svg, signs.is_annotations)
RULEBOOK = Kind("rulebook", "a rulebook", seals.in_pdf, signs.is_rulebook)
RULES_PAGE = Kind("rules", "a rulebook", seals.in_svg)
SHEETS = Kind("sheets", "a print-and-play export", seals.in_pdf, signs.is_sheets)
SCENE = Kind("scene", "a glTF export", seals.in_json, signs.is_scene)
SIMULATOR_SAVE = Kind("tts", "a Tabletop Simulator export", seals.in_json, signs.is_simulator_save)
TYPED = Kind("typed", "a file to edit")
"""An experiment or a game's code, which is the user's own from the start."""

PLAYTEST_REPORT = Kind(
    "playtest",
    "a playtest report",
    has_signs=signs.is_playtest_report,
    names=("summary.csv", "games.csv", "report.html"),
)
LAB_REPORT = Kind(
    "lab",
    "a lab report",
    has_signs=signs.is_lab_report,
    names=("summary.csv", "trials.csv", "report.html"),
)
PACKING = Kind("packing", "a packing report", names=("packing.csv", "wells.csv", "report.html"))
IMAGES = Kind("images", "an export of images", names=("faces.csv", "edition.json"))
PARTS = Kind("parts", "an export of parts", names=("bill-of-materials.csv",))
SIMULATOR_FILES = Kind("assets", "a Tabletop Simulator export")

BY_KEY = {kind.key: kind for kind in tuple(globals().values()) if isinstance(kind, Kind)}
