"""The marks of a photograph: what a click adds, and the list in which they are changed."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QListWidget, QWidget

from tabletop.app import theme
from tabletop.app.photo.controls import choice, select, side_by_side
from tabletop.figures.reading import KINDS_OF_MARK
from tabletop.model import Vec3

_TOOLS = {
    "Label": "label",
    "Number": "callout",
    "Highlight": "highlight",
    "Arrow": "arrow",
    "Ghost": "ghost",
    "Tick": "tick",
    "Cross": "cross",
    "Dimension": "dimension",
}
_TITLES = {kind: title for title, kind in _TOOLS.items()} | {"places": "Legal places"}
_SECOND_CLICK = {
    "arrow": "Now click where the arrow ends.",
    "ghost": "Now click where the ghost stands.",
    "dimension": "Now click the other end, or the same piece for its size.",
}
_COLOURS = {"Usual colour": "", **{c.capitalize(): c for c in ("red", "green", "blue", "orange")}}
_ALONG = {"Straight": "", "East-west": "x", "North-south": "y", "Height": "z"}
_LAST, _EVERY = "The last move", "Every legal place"


@dataclass(frozen=True)
class Clicked:
    point: Vec3
    piece: str = ""
    name: str = ""
    """What people call that piece."""
    is_large: bool = False
    """Such as a board, on which the spot matters."""

    @property
    def spot(self) -> list[float]:
        return [round(each, 1) + 0.0 for each in self.point]

    @property
    def place(self) -> str | list[float]:
        return self.spot if self.is_large or not self.piece else self.piece


class Marking(QWidget):
    changed = Signal()
    asked = Signal(str)
    """What the user should do next."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: list[dict[str, Any]] = []
        self.first: Clicked | None = None
        """The start of a mark that takes two clicks."""
        self.tool = choice("What a click adds", _TOOLS)
        self.moves = QComboBox(editable=True)
        self.moves.setAccessibleName("A move to mark")
        self.moves.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.words = QLineEdit(placeholderText="Words of the chosen mark", maxLength=200)
        self.details = {
            "colour": choice("Colour", _COLOURS),
            "along": choice("Which way it measures", _ALONG),
            "unit": choice("Unit", {"mm": "", "cm": "cm", "in": "in"}),
        }
        self.listed = QListWidget()
        self.listed.setAccessibleName("Marks")
        self._names: list[str] = []
        self._form = self._lay_out()
        self.tool.activated.connect(self.give_up)
        self.listed.currentRowChanged.connect(self._show_chosen)
        self.words.textEdited.connect(lambda text: self._set("text", text.strip()))
        for key, box in self.details.items():
            box.activated.connect(lambda _, key=key, box=box: self._set(key, box.currentData()))
        self._show_chosen()

    @property
    def pieces(self) -> list[str]:
        places = (mark[_kind_of(mark)] for mark in self.marks)
        return [place for place in places if isinstance(place, str)]

    def begin(self, marks: list[dict[str, Any]], moves: list[str] | None) -> None:
        """`moves` are the legal ones, or None where there are no rules."""
        self.marks, self._names, self.first = [], [], None
        self.listed.clear()
        for mark in marks:
            place = mark[_kind_of(mark)]
            self._add(mark, place if isinstance(place, str) else "")
        self.listed.setCurrentRow(-1)
        self.moves.clear()
        self.moves.addItems([_LAST, _EVERY, *(moves or ())])
        self._form.setRowVisible(self._move_row, moves is not None)

    def click(self, clicked: Clicked) -> None:
        kind, first, self.first = self.tool.currentData(), self.first, None
        if kind in ("ghost", "highlight") and not (first or clicked.piece):
            self.asked.emit(f"Click a piece for the {kind}.")
        elif kind in _SECOND_CLICK and first is None:
            self.first = clicked
            self.asked.emit(_SECOND_CLICK[kind])
        elif first:
            self._add_span(kind, first, clicked)
        else:
            mark = {kind: clicked.piece if kind == "highlight" else clicked.place}
            has_words = kind in ("label", "callout")
            self._finish(
                mark | ({"text": clicked.name or "Here"} if has_words else {}), clicked.name
            )

    def give_up(self) -> None:
        self.first = None
        self.changed.emit()

    def drag(self, index: int, offset: tuple[float, float]) -> None:
        self.marks[index]["offset"] = [round(each, 1) + 0.0 for each in offset]
        self.changed.emit()

    def retype(self, index: int) -> None:
        self.listed.setCurrentRow(index)
        self.words.setFocus()
        self.words.selectAll()

    def _add_span(self, kind: str, first: Clicked, second: Clicked) -> None:
        mark: dict[str, Any]
        is_one_piece = first.piece == second.piece != "" and not first.is_large
        if kind == "ghost":
            mark = {kind: first.piece, "to": second.spot}
        elif is_one_piece:
            mark = {kind: first.piece}
        elif kind == "arrow":
            mark = {kind: first.place, "to": second.place}
        else:
            mark = {kind: first.spot, "to": second.spot}
        self._finish(mark, first.name)

    def _mark_move(self) -> None:
        typed, kind = self.moves.currentText().strip(), self.tool.currentData()
        if typed == _EVERY:
            self._finish({"places": True}, "")
        elif typed:
            self._finish({kind: "last" if typed == _LAST else typed}, typed)

    def _finish(self, mark: dict[str, Any], name: str) -> None:
        self._add(mark, name)
        self.retype(len(self.marks) - 1)
        self.changed.emit()

    def _add(self, mark: dict[str, Any], name: str) -> None:
        self.marks.append(mark)
        self._names.append(name)
        self.listed.addItem(self._title(len(self.marks) - 1))

    def _title(self, index: int) -> str:
        words = self.marks[index].get("text") or self._names[index]
        return _TITLES[_kind_of(self.marks[index])] + (f": {words}" if words else "")

    def _set(self, key: str, value: str) -> None:
        if (row := self.listed.currentRow()) >= 0:
            self.marks[row].pop(key, None)
            self.marks[row] |= {key: value} if value else {}
            self.listed.item(row).setText(self._title(row))
            self.changed.emit()

    def _remove(self) -> None:
        if (row := self.listed.currentRow()) >= 0:
            self.listed.setCurrentRow(-1)
            del self.marks[row], self._names[row]
            self.listed.takeItem(row)
            self.listed.setCurrentRow(min(row, len(self.marks) - 1))
            self.changed.emit()

    def _show_chosen(self) -> None:
        row = self.listed.currentRow()
        mark = self.marks[row] if 0 <= row < len(self.marks) else {}
        self.words.setText(str(mark.get("text", "")))
        self.words.setEnabled(bool(mark))
        for key, box in self.details.items():
            select(box, mark.get(key, ""))
            box.setEnabled(bool(mark))
            box.setVisible(key == "colour" or "dimension" in mark)

    def _lay_out(self) -> QFormLayout:
        form = QFormLayout(self)
        form.addRow("A click adds", self.tool)
        self._move_row = side_by_side(self.moves, theme.button("Mark", self._mark_move))
        form.addRow("Or a move", self._move_row)
        form.addRow(self.listed)
        form.addRow(self.words)
        form.addRow(side_by_side(self.details["along"], self.details["unit"]))
        form.addRow(side_by_side(self.details["colour"], theme.button("Remove", self._remove)))
        self.listed.setMinimumHeight(48)
        return form


def _kind_of(mark: dict[str, Any]) -> str:
    return next(key for key in mark if key in KINDS_OF_MARK)
