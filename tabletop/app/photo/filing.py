"""Adds a photograph to the rulebook of a game's or a prototype's folder."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from tabletop.app import theme
from tabletop.app.photo.controls import STUDIO_KEYS, choice, side_by_side
from tabletop.app.photo.subject import PhotoSubject
from tabletop.common.errors import BadInput
from tabletop.common.spelling import plain
from tabletop.figures.reading import check_name
from tabletop.inputs.textfiles import check_replaceable, make_folder, write_together
from tabletop.rulebook import adding

PICTURES = "figures"

_REPLACED = ("view", "flat", "frame", "margin", "scale", "series", "fit", "marks")
"""Keys of an opened figure that go, unless photo mode gives them afresh."""


def add_figure(
    subject: PhotoSubject,
    folder: Path,
    name: str,
    keys: Mapping[str, Any],
    caption: str,
    after: int,
) -> None:
    """`after` is a line of the rules, or 0 to leave them alone. All is written, or nothing."""
    check_name(name)
    stored = [folder / PICTURES / f"{name}{suffix}" for suffix in (subject.suffix, ".png")]
    taken = map(plain, (*adding.figure_names(folder), *adding.pictures_named(folder)))
    if plain(name) in taken or any(map(os.path.lexists, stored)):
        raise BadInput(f"There is already a picture called {name!r}.")
    origin, data = subject.origin_in(folder, stored[0])
    keys = origin | subject.seated(keys) | ({"caption": caption} if caption and not after else {})
    files = {adding.figures_file(folder): adding.with_figure(folder, name, keys)}
    if after:
        files[adding.rules_file(folder)] = adding.with_picture(folder, name, caption, after)
    _write(folder, files | ({stored[0]: data} if data else {}))


def change_figure(subject: PhotoSubject, folder: Path, name: str, keys: Mapping[str, Any]) -> None:
    dropped = (*_REPLACED, *STUDIO_KEYS)
    text = adding.with_figure(folder, name, subject.seated(keys), dropped)
    _write(folder, {adding.figures_file(folder): text})


def _write(folder: Path, files: dict[Path, bytes]) -> None:
    make_folder(folder / PICTURES)
    for path in files:
        check_replaceable(path)
    write_together(files)


class AddingDialog(QDialog):
    """Asks for the figure's name, caption and place."""

    def __init__(self, folder: Path, add: Callable[[str, str, int], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add to the rulebook")
        self._add = add
        taken = {*adding.figure_names(folder), *adding.pictures_named(folder)}
        names = (f"photo-{n}" for n in range(1, len(taken) + 2))
        self.name = QLineEdit(next(name for name in names if name not in taken), maxLength=80)
        self.caption = QLineEdit(maxLength=300)
        self.section = choice("Section", {"More examples": "0"})
        for words, end in adding.headings_of(folder):
            self.section.addItem(words, str(end))
        self.status = theme.label(f"It goes in {folder}", "quiet", wrap=True)
        form = QFormLayout(self)
        form.addRow("Caption", self.caption)
        form.addRow("At the end of", self.section)
        form.addRow("Name", self.name)
        form.addRow(self.status)
        agree = theme.button("Add", self._agree, "primary")
        form.addRow(side_by_side(agree, theme.button("Cancel", self.reject)))
        agree.setDefault(True)
        self.resize(480, 0)

    def _agree(self) -> None:
        try:
            line = int(self.section.currentData())
            self._add(self.name.text().strip(), self.caption.text().strip(), line)
        except BadInput as error:
            self.status.setText(str(error))
        else:
            self.accept()
