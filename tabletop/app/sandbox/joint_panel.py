"""The joints of the selected piece, to change or remove."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QWidget

from tabletop.app import theme
from tabletop.app.sandbox.view import SandboxView
from tabletop.common.errors import BadInput
from tabletop.model import Joint
from tabletop.sandbox import joining
from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import Thing
from tabletop.tomlfiles import Node, read, units

_FIELDS = {  # with what an empty one means
    "At": "x, y, z in the piece",
    "From": "no limit",
    "To": "no limit",
    "Friction": "a little",
    "Stiffness": "no spring",
    "Rests at": "0",
    "Breaks at": "never",
}
_NUMBERS = {
    "Friction": "friction",
    "Stiffness": "stiffness",
    "Rests at": "rest",
    "Breaks at": "breaks_at",
}


class JointPanel(QWidget):
    def __init__(self, view: SandboxView) -> None:
        super().__init__()
        self._view, self._player = view, view.player
        self._listed: list[tuple[str, int, Joint]] = []
        self.which, self.axis = QComboBox(), QComboBox()
        self.which.setAccessibleName("Joint")
        self.which.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.axis.addItems(list(joining.LIES))
        self.fields = {name: QLineEdit(placeholderText=empty) for name, empty in _FIELDS.items()}
        self.remove = theme.button("Remove", partial(self._do, joining.remove), "tool")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 4, 0, 8)
        self._form.setVerticalSpacing(4)
        top = QHBoxLayout()
        top.addWidget(self.which, 1)
        top.addWidget(self.remove)
        self._form.addRow(top)
        self._form.addRow("Axis", self.axis)
        for name, field in self.fields.items():
            self._form.addRow(name, field)
            field.editingFinished.connect(partial(self._finish, name))
        self.which.activated.connect(self._describe)
        self.axis.activated.connect(lambda n: self._do(partial(joining.move, lie=joining.LIES[n])))
        view.changed.connect(self.follow)
        view.came_to_rest.connect(self.follow)
        self.hide()

    def follow(self) -> None:
        """Its own joints, and then those that others have to it."""
        sandbox, selected = self._player.sandbox, self._player.selected
        if self._player.carry:
            return
        chosen = selected[0].id if len(selected) == 1 else None
        listed = [
            (thing.id, index, joint)
            for thing in (sandbox.things.values() if chosen else ())
            for index, joint in enumerate(thing.joints)
            if chosen in (thing.id, joint.to)
        ]
        listed.sort(key=lambda each: each[0] != chosen)
        if listed == self._listed:
            return
        keys = [[each[:2] for each in joints] for joints in (listed, self._listed)]
        new = next(
            (n for n, key in enumerate(keys[0]) if key not in keys[1]), self.which.currentIndex()
        )
        self._listed = listed
        self.setVisible(bool(listed))
        self.which.clear()
        for name, _, joint in listed:
            word, other = ("to", joint.to) if name == chosen else ("of", name)
            self.which.addItem(
                f"{joint.kind.capitalize()} {word} {joining.name_of(sandbox, other)}"
            )
        if listed:
            self.which.setCurrentIndex(max(0, min(new, len(listed) - 1)))
            self._describe()

    def _chosen(self) -> tuple[Thing, int, Joint]:
        name, index, joint = self._listed[self.which.currentIndex()]
        return self._player.sandbox.things[name], index, joint

    def _describe(self) -> None:
        thing, _, joint = self._chosen()
        lie, is_spring = joining.lie_of(thing, joint), joint.kind == "spring"
        self.axis.setCurrentIndex(joining.LIES.index(lie) if lie else -1)
        low, high = joint.limits or (None, None)
        values = {"From": low, "To": high} | {n: getattr(joint, key) for n, key in _NUMBERS.items()}
        values |= {"Stiffness": joint.stiffness or None, "Rests at": joint.rest or None}
        for name, value in values.items():
            unit = _quantity(joint, name)[1]
            self.fields[name].setText("" if value is None else f"{value:.4g}{unit}")
        self.fields["At"].setText(", ".join(f"{round(v, 1) + 0:g}" for v in joint.frame.position))
        for widget in (self.axis, *(self.fields[name] for name in ("From", "To", "Friction"))):
            self._form.setRowVisible(widget, not is_spring)

    def _finish(self, name: str) -> None:
        if (field := self.fields[name]).isModified() and self._listed:
            field.setModified(False)
            self._do(partial(self._change, name, field.text().strip()))
        if field.hasFocus():
            self._view.setFocus()

    def _change(self, name: str, text: str, sandbox: Sandbox, thing: str, index: int) -> None:
        where = (sandbox, thing, index)
        joint = self._chosen()[2]
        if name == "At":
            parts = re.split(r"\s*[,;]\s*", text)
            if len(parts) != 3:
                raise BadInput("Give x, y and z in the piece's own frame, such as 0, 20, 0.")
            x, y, z = (_read(name, part, units.LENGTH) for part in parts)
            joining.move(*where, at=(x, y, z))
            return
        value = _read(name, text, _quantity(joint, name)[0]) if text else None
        if name in _NUMBERS:
            is_optional = name in ("Friction", "Breaks at")
            joining.change(
                sandbox, thing, index, **{_NUMBERS[name]: value if is_optional else value or 0}
            )
        elif value is None:
            joining.change(*where, limits=None)
        else:  # the first limit that is typed is mirrored
            low, high = joint.limits or (-abs(value), abs(value))
            joining.change(*where, limits=(value, high) if name == "From" else (low, value))

    def _do(self, deed: Callable[..., None]) -> None:
        def done() -> None:
            with self._player.doing("joint"):
                deed(self._player.sandbox, thing.id, index)

        thing, index, _ = self._chosen()
        self._view.act(done)
        if self.remove.hasFocus() or self.axis.hasFocus() or not self._listed:
            self._view.setFocus()  # so that the table keeps the keys
        if self._listed:
            self._describe()  # so that a refused value is replaced


def _quantity(joint: Joint, name: str) -> tuple[units.Quantity, str]:
    turns = joint.kind == "hinge"
    match name:
        case "Friction" if turns:
            return units.TORQUE, " N mm"
        case "Friction" | "Breaks at":
            return units.FORCE, " N"
        case "Stiffness":
            return (units.TWIST, " N mm/deg") if turns else (units.STIFFNESS, " N/mm")
    return (units.ANGLE, "\u00b0") if turns else (units.LENGTH, " mm")


def _read(name: str, text: str, quantity: units.Quantity) -> float:
    kind: Any = Annotated[float, quantity]
    return float(read(Node.of({name: text}, "Joint").table()[name], kind))
