"""Writes a figure into a folder's figures.toml and rules.md, leaving the rest of them as typed."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import structs

from tabletop.common.spelling import plain
from tabletop.figures.reading import read_figures
from tabletop.figures.spec import Finish, Framing
from tabletop.inputs.textfiles import read_text
from tabletop.inputs.userfiles import in_any_case
from tabletop.rulebook.markdown import LARGEST, parser, source_of
from tabletop.tomlfiles import writing
from tabletop.tomlfiles.nodes import LARGEST_FILE

_LEFT_TO_THE_BOOK = ("dpi", "quality", "svg")


def figures_file(folder: Path) -> Path:
    return in_any_case(folder / "figures.toml")


def figure_names(folder: Path) -> list[str]:
    file = figures_file(folder)
    return list(read_figures(file, {})) if _typed(file, LARGEST_FILE).strip() else []


def with_figure(
    folder: Path, name: str, keys: Mapping[str, Any], dropped: Collection[str] | None = None
) -> bytes:
    """The new figures.toml. With `dropped`, the figure is there and keeps its other keys."""
    text = _typed(figures_file(folder), LARGEST_FILE)
    document = tomlkit.parse(text)
    usual = structs.asdict(Framing()) | structs.asdict(Finish()) | {"flat": False}
    # Defaults at the top of the file must not change what was framed.
    shared = {plain(key).replace(" ", "_") for key in document} - set(keys)
    keys = {k: v for k, v in usual.items() if k in shared and v is not None} | dict(keys)
    keys = {key: value for key, value in keys.items() if key not in _LEFT_TO_THE_BOOK}
    if dropped is None:
        added = writing.table(keys, "figure", name)
        return _saved(f"{text.rstrip()}\n\n{added}".lstrip(), figures_file(folder))
    listed: Any = next(value for key, value in document.items() if plain(key) == "figure")
    table = listed[name]
    for typed in list(table):
        key = plain(typed).replace(" ", "_")
        if key != typed if key in keys else key in dropped:
            del table[typed]
    for key, value in tomlkit.parse(writing.table(keys)).items():
        if table.get(key) != value:
            table[key] = value
    return _saved(tomlkit.dumps(document), figures_file(folder))


def rules_file(folder: Path) -> Path:
    return in_any_case(folder / "rules.md")


def headings_of(folder: Path) -> list[tuple[str, int]]:
    """Each heading of the rules, and the number of lines before its own text ends."""
    text = _typed(rules_file(folder), LARGEST)
    tokens = parser().parse(text)
    found = [
        (re.sub(r"\s*<!--.*?-->", "", tokens[n + 1].content), token.map[0])
        for n, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and not token.level
    ]
    ends = [*(line for _, line in found[1:]), text.count("\n") + 1]
    return [(words, end) for (words, _), end in zip(found, ends, strict=False)]


def pictures_named(folder: Path) -> set[str]:
    """Of those that the rules show, whether or not they are figures."""
    tokens = parser().parse(_typed(rules_file(folder), LARGEST))
    images = (each for token in tokens for each in token.children or () if each.type == "image")
    return {Path(source_of(image.attrs)).stem for image in images}


def with_picture(folder: Path, name: str, caption: str, after: int) -> bytes:
    """The new rules.md, with the figure after so many lines."""
    lines = _typed(rules_file(folder), LARGEST).split("\n")
    words = re.sub(r"([][\\*_`<&~{]|:(?=\w))", r"\\\1", " ".join(caption.split()))
    picture = f"![{words}](figures/{name.replace(' ', '%20')}.png)"
    parts = ("\n".join(lines[:after]).rstrip("\n"), picture, "\n".join(lines[after:]))
    return _saved("\n\n".join(filter(None, parts)).rstrip("\n") + "\n", rules_file(folder))


def _typed(path: Path, limit: int) -> str:
    return read_text(path, limit).replace("\r\n", "\n") if os.path.exists(path) else ""


def _saved(text: str, path: Path) -> bytes:
    """With the line endings that the file had."""
    has_returns = os.path.exists(path) and b"\r" in path.read_bytes()
    return text.replace("\n", "\r\n" if has_returns else "\n").encode()
