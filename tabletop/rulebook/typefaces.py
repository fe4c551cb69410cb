"""The fonts that a rulebook's theme may name, as Typst knows them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import typst

from tabletop.common import resources
from tabletop.common.errors import BadInput
from tabletop.common.spelling import plain, shown, suggestion
from tabletop.faces.fonts import LARGEST_FILE
from tabletop.inputs.userfiles import UserFile

HEADING, TEXT, CAPTION = "Cinzel", "Source Sans Pro", "Alegreya"


@dataclass(frozen=True)
class FontFile:
    path: Path
    weight: int
    is_italic: bool


@dataclass(frozen=True)
class Typeface:
    family: str
    files: tuple[FontFile, ...]


def typeface_named(name: str | Path) -> Typeface:
    """A shipped family, one of the system's, or the family of a file with any others beside it."""
    if isinstance(name, Path):
        UserFile.at(name).read(LARGEST_FILE)
        families = _families((name.parent,), with_system=False)
        for typeface in families.values():
            if any(file.path.resolve() == name for file in typeface.files):
                return typeface
        raise BadInput(f"{name.name} is not a TrueType or OpenType font")
    shipped = _shipped()
    if found := shipped.get(plain(name)) or _families((), with_system=True).get(plain(name)):
        return found
    offer = suggestion(name, (typeface.family for typeface in shipped.values()))
    raise BadInput(f"there is no font {shown(name)} here or in Tabletop; {offer}")


def shipped_folders() -> tuple[Path, ...]:
    return resources.asset("fonts"), resources.font("Regular").parent


@cache
def _shipped() -> dict[str, Typeface]:
    return _families(shipped_folders(), with_system=False)


def _families(folders: tuple[Path, ...], with_system: bool) -> dict[str, Typeface]:
    files: dict[str, list[FontFile]] = {}
    for font in typst.Fonts(with_system, False, [str(folder) for folder in folders]).fonts():
        file = FontFile(Path(font.path or ""), font.weight, font.style != "normal")
        files.setdefault(font.family, []).append(file)
    return {plain(family): Typeface(family, tuple(each)) for family, each in files.items()}
