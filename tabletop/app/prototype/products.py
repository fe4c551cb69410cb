"""What can be made from a prototype, and the dialog that asks how and where.

Each is made by its command, so that the window and a terminal give the same files.
"""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.dialogs import ask_for_file, ask_for_folder
from tabletop.export.folders import slug
from tabletop.export.pnp.pages import PAPERS
from tabletop.export.pnp.shops import SHOPS
from tabletop.prototypes import Prototype


@dataclass(frozen=True)
class Product:
    """A file or a folder that a command writes."""

    title: str
    about: str
    command: str
    ending: str
    """Of the name that is suggested. A folder's has no suffix."""
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each question, the flags of each answer."""
    needs_counts: bool = True
    needs_folder: bool = False


_PRINT = "export --format pnp"
_BACKS = {"With backs": "", "Fronts only": "--no-backs"}
_SHOPS = {shop.title: f"--shop {name}" for name, shop in SHOPS.items()}
_QUALITY = {"Draft, which is quick": "", "Final": "--quality final"}

PRINTS = (
    Product(
        "Sheets to cut out",
        "A PDF with cut marks, for your own printer. Print it at 100%.",
        _PRINT,
        "sheets.pdf",
        {
            "Paper": {name: f"--paper {name}" for name in PAPERS},
            "Sides": _BACKS,
            "Ink": {"Full colour": "", "Low ink": "--low-ink"},
        },
    ),
    Product(
        "One card a page",
        "A PDF with trim and bleed boxes, for a print shop.",
        f"{_PRINT} --one-per-page",
        "pages.pdf",
        {"Size": {"The cards' own": "", **_SHOPS}, "Sides": _BACKS},
    ),
    Product(
        "Images for a shop",
        "A folder with an image of each face, at the size and bleed that the shop asks for.",
        f"{_PRINT} --images",
        "images",
        {"Shop": {**_SHOPS, "None: the cards' own size": ""}},
    ),
)
PICTURES = (
    Product(
        "A picture",
        "The set-up, as a PNG. To frame one yourself, use Photo mode on the table.",
        "shot",
        "picture.png",
        {
            "View": {"In perspective": "", "From above": "--view top", "Isometric": "--view iso"},
            "Background": {"The table": "", "Transparent": "--transparent"},
            "Quality": _QUALITY,
        },
        needs_counts=False,
    ),
    Product(
        "The figures",
        "A folder with those that figures.toml lists, or else the set-up and the components.",
        "figures",
        "figures",
        {"Quality": _QUALITY},
        needs_counts=False,
    ),
    Product(
        "The rulebook",
        "Your rules as a PDF, with a cover, the components and the figures.",
        "rulebook",
        "rules.pdf",
        {
            "Paper": {"A4, or your own": "", "Letter": "--paper letter", "A5": "--paper a5"},
            "Pages": {
                "Loose": "",
                "A booklet, to fold from A4": "--impose a4",
                "A booklet, to fold from Letter": "--impose letter",
                "A booklet with bleed, for a shop": "--booklet --bleed 3",
            },
            "Quality": _QUALITY,
        },
        needs_folder=True,
    ),
    Product(
        "The rules as a web page",
        "The rulebook as one HTML file, with its pictures inside it.",
        "rulebook",
        "rules.html",
        {"Quality": _QUALITY},
        needs_folder=True,
    ),
)
EXPORTS = (
    Product(
        "Tabletop Simulator",
        "A save for this computer, with its models and images in a folder beside it.",
        "export --format tts",
        "simulator.json",
    ),
    Product(
        "A 3D scene (glTF)",
        "The set-up, for Blender and other 3D programs.",
        "export --format gltf",
        "scene.glb",
    ),
    Product(
        "Parts to make (STL)",
        "A folder of parts for a 3D printer, and drawings for a laser cutter.",
        "export --format stl",
        "parts",
    ),
)


class ProductDialog(QDialog):
    """Asks a product's questions, and where it is to go."""

    agreed = Signal(object, object)
    """The command's arguments, and the path that it writes."""

    def __init__(self, product: Product, prototype: Prototype, parent: QWidget) -> None:
        super().__init__(parent)
        self._product, self._prototype = product, prototype
        self._name = f"{slug(prototype.title)}-{product.ending}"
        self.setWindowTitle(product.title)
        self.answers = {question: QComboBox() for question in product.choices}
        self.place = QLineEdit(str(prototype.folder / self._name))
        self.place.setAccessibleName("Save as")
        form, where, buttons = QFormLayout(), QHBoxLayout(), QHBoxLayout()
        for question, box in self.answers.items():
            box.addItems(list(product.choices[question]))
            form.addRow(question, box)
        where.addWidget(self.place, 1)
        where.addWidget(theme.button("Choose\u2026", self._ask_where))
        form.addRow("Save as", where)
        buttons.addStretch()
        buttons.addWidget(theme.button("Cancel", self.reject))
        buttons.addWidget(make := theme.button("Make it", self._agree, "primary"))
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(10)
        column.addWidget(theme.label(product.title, "heading"))
        column.addWidget(theme.label(product.about, "quiet", wrap=True))
        column.addLayout(form)
        column.addLayout(buttons)
        make.setDefault(True)
        self.setMinimumWidth(660)

    def _output(self) -> Path:
        path = self._prototype.folder / (self.place.text().strip() or self._name)
        suffix = Path(self._name).suffix
        is_whole = path.suffix.lower() == suffix or not path.name
        return path if is_whole else path.with_name(path.name + suffix)

    def _ask_where(self) -> None:
        def put(path: Path) -> None:
            self.place.setText(str(path))

        if suffix := Path(self._name).suffix:
            kinds = f"{self._product.title.partition(' (')[0]} (*{suffix})"
            ask_for_file(self, "Save as", kinds, put, str(self._output()))
        else:
            title = f"Choose where to make the folder {self._name}"
            ask_for_folder(self, title, lambda folder: put(folder / self._name))

    def _agree(self) -> None:
        choices, output = self._product.choices, self._output()
        flags = (choices[question][box.currentText()] for question, box in self.answers.items())
        arguments = shlex.split(" ".join([self._product.command, *flags]))
        self.accept()
        self.agreed.emit([*arguments, "-o", str(output), str(self._prototype.path)], output)
