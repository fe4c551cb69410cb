"""The settings of a photograph."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QSpinBox,
    QWidget,
)

from tabletop.app import theme
from tabletop.figures.spec import Finish
from tabletop.render.studio.settings import BACKDROPS, RIGS

_SIZES = ("1920x1080", "3000x2000", "2000x2000", "84x60 mm", "84x84 mm", "120x80 mm", "176x110 mm")
_VIEWS = {"Perspective": "perspective", "Isometric": "iso", "Top": "top", "Front": "front"}
_CHOICES = {
    "background": ("table", "white", "transparent"),
    "style": ("photo", "studio", "line"),
    "lighting": tuple(RIGS),
    "backdrop": tuple(BACKDROPS),
    "quality": ("final", "draft"),
}
STUDIO_KEYS = ("lighting", "backdrop", "blur")


def choice(name: str, choices: Mapping[str, str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for text, value in choices.items():
        box.addItem(text, value)
    return box


def select(box: QComboBox, value: str) -> None:
    """One that it did not offer, but a file has, is added."""
    if box.findData(value) < 0:
        box.addItem(value, value)
    box.setCurrentIndex(box.findData(value))


def side_by_side(wide: QWidget, narrow: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(wide, 1)
    row.addWidget(narrow)
    return row


class Controls(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = choice("View", _VIEWS)
        self.flat = QCheckBox("Without perspective")
        self.extent = choice("Size", {size: size for size in _SIZES})
        self.extent.setEditable(True)
        self.dpi = QSpinBox(minimum=1, maximum=2400, value=300, singleStep=50, suffix=" dpi")
        self.choices = {
            key: choice(key, {value.capitalize(): value for value in values})
            for key, values in _CHOICES.items()
        }
        self.blur = QDoubleSpinBox(minimum=-0.5, maximum=5, value=-0.5, singleStep=0.5, decimals=1)
        self.blur.setSpecialValueText("Usual")
        self.svg = QCheckBox("Marks also as SVG")
        self.fit = theme.button("Fit", lambda: None)
        self.fit.setToolTip("Frame the marked pieces, or the whole table")
        self._form = self._lay_out()
        for box in (self.extent, *self.choices.values()):
            box.currentTextChanged.connect(self.changed)
        self.dpi.valueChanged.connect(self.changed)
        self.blur.valueChanged.connect(self.changed)
        self.changed.connect(self._show_rows)
        self._show_rows()

    def keys(self) -> dict[str, Any]:
        """As a figure has them, but for its camera and marks."""
        keys = {"size": self.extent.currentText().strip(), "dpi": self.dpi.value()}
        keys |= {key: box.currentData() for key, box in self.choices.items()}
        keys |= {"blur": self.blur.value()} if self.blur.value() >= 0 else {}
        keys |= {"svg": True} if self.svg.isChecked() else {}
        return {k: v for k, v in keys.items() if k not in STUDIO_KEYS or keys["style"] == "studio"}

    def follow(self, size: str, finish: Finish) -> None:
        """A figure that has been opened."""
        self.extent.setEditText(size)
        for key, box in self.choices.items():
            select(box, getattr(finish, key))
        self.blur.setValue(-0.5 if finish.blur is None else finish.blur)

    def _show_rows(self) -> None:
        for box in (self.choices["lighting"], self.choices["backdrop"], self.blur):
            self._form.setRowVisible(box, self.choices["style"].currentData() == "studio")

    def _lay_out(self) -> QFormLayout:
        form = QFormLayout(self)
        form.addRow("View", side_by_side(self.view, self.fit))
        form.addRow("", self.flat)
        form.addRow("Size", side_by_side(self.extent, self.dpi))
        for key, box in self.choices.items():
            form.addRow(key.capitalize(), box)
        form.addRow("Blur", self.blur)
        form.addRow(self.svg)
        return form
