"""The selection's sizes, material and mass, and the tools that suit it."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.sandbox.joint_panel import JointPanel
from tabletop.app.sandbox.view import SandboxView
from tabletop.layouts.accessories import counting
from tabletop.layouts.building import files_of
from tabletop.layouts.descriptions import Description, resized, sizes_of
from tabletop.model import Material, Pose
from tabletop.model.materials import MATERIALS, material
from tabletop.sandbox import decks, handling, tools, wording
from tabletop.sandbox.things import Item, Thing, items_of, renamed
from tabletop.tomlfiles import Node, read
from tabletop.tomlfiles.colours import colour_code

Change = Callable[[Description, str], Description]


class Inspector(QWidget):
    def __init__(self, view: SandboxView, use: Callable[[tools.Tool], None]) -> None:
        super().__init__()
        self._view, self._player = view, view.player
        self.own_materials: dict[str, Material] = {}
        self.fields: dict[str, QLineEdit] = {}
        self.heading = theme.label(role="heading", wrap=True)
        self.facts = theme.label(role="quiet", wrap=True)
        self.material = QComboBox()
        self.material.textActivated.connect(partial(self._apply, self._made_of))
        self._described: list[tuple[str, Item]] | None = None
        self._form, self._grid = QFormLayout(), QGridLayout()
        self._form.setVerticalSpacing(4)
        self._grid.setSpacing(4)
        self._buttons = {tool: _button(tool, use) for tool in (tools.DEALS[0], *tools.TOOLS)}
        self._offered: list[tools.Tool] = []
        column = QVBoxLayout(self)
        column.addWidget(self.heading)
        column.addWidget(self.facts)
        self.joints = JointPanel(view)
        column.addWidget(self.joints)
        column.addLayout(self._grid)
        column.addLayout(self._form)
        column.addStretch()
        view.changed.connect(self.follow)
        view.came_to_rest.connect(self.follow)

    def follow(self) -> None:
        if self._player.carry:
            return
        things = self._player.selected
        self.heading.setText(wording.summary(things) if things else "Nothing selected")
        self.facts.setText(
            _facts(things)
            if things
            else "Click a piece to see its mass, and to change its size and material."
        )
        self._offer([tool for tool in self._buttons if tool.targets(self._player, things)])
        if (described := [(thing.id, thing.items[0]) for thing in things]) != self._described:
            self._described = described
            self._describe(things)

    def _offer(self, offered: list[tools.Tool]) -> None:
        if offered != self._offered:
            self._offered = offered
            for button in self._buttons.values():
                self._grid.removeWidget(button)
                button.hide()
            for n, tool in enumerate(offered):
                self._grid.addWidget(self._buttons[tool], *divmod(n, 2))
                self._buttons[tool].show()

    def _describe(self, things: list[Thing]) -> None:
        """Several things are edited together, by whatever sizes they all have."""
        shown = _values(things) if things else {}
        if list(shown) != list(self.fields) or not things:
            self._lay_out(list(shown))
        for key, value in shown.items():
            self.fields[key].setText(value)
        made_of = {material(thing.items[0].component.parts[0].material) for thing in things}
        known = MATERIALS | self.own_materials
        self.material.clear()
        self.material.addItems(list(known))
        self.material.setCurrentIndex(
            next((n for n, m in enumerate(known.values()) if made_of == {m}), -1)
        )

    def _lay_out(self, keys: list[str]) -> None:
        self.material.setParent(None)
        for field in self.fields.values():
            field.blockSignals(True)
        while self._form.rowCount():
            row = self._form.takeRow(0)
            for item in filter(None, (row.labelItem, row.fieldItem)):
                if widget := item.widget():
                    widget.hide()
                    widget.deleteLater()
        self.fields = {}
        for key in keys:
            field = self.fields[key] = QLineEdit(
                placeholderText="various" if key != "colour" else "a name or #rrggbb"
            )
            field.editingFinished.connect(partial(self._finish, key))
            self._form.addRow(key.replace("_", " ").capitalize(), field)
        if keys:
            self._form.addRow("Material", self.material)

    def _finish(self, key: str) -> None:
        if (field := self.fields[key]).isModified():
            field.setModified(False)
            self._apply(partial(_changed, key), field.text())
        if field.hasFocus():
            self._view.setFocus()

    def _made_of(self, description: Description, name: str) -> Description:
        made_of = self.own_materials.get(name, name)
        return structs.replace(description, material=made_of, grams=None)

    def _apply(self, change: Change, text: str) -> None:
        sandbox, names = self._player.sandbox, [name for name, _ in self._described or ()]

        def swap(made: dict[Description, Item]) -> str:
            with self._player.doing("edit"):
                handling.edit(sandbox, sandbox.among(names), lambda i: made.get(i.description, i))
            return f"Now {wording.mass_of(sandbox.among(names))}."

        def edit() -> None:
            olds = {item.description for thing in sandbox.among(names) for item in thing.items}
            job = partial(items_of, {old: change(old, text) for old in olds})
            if any(next(files_of(old), None) for old in olds):
                self._view.send("Rebuilding", job, swap)
            else:
                swap(job())

        self._described = None  # so that a refused value is replaced
        self._view.act(edit)


def _button(tool: tools.Tool, use: Callable[[tools.Tool], None]) -> QPushButton:
    if tool not in tools.DEALS:
        made = theme.button(
            f"{tool.name} ({tool.key})".replace("Shift+", "\u21e7"), partial(use, tool), "tool"
        )
    else:
        made = theme.button("Deal", lambda: None, "tool")
        made.setMenu(menu := QMenu(made))
        for deal in tools.DEALS:
            menu.addAction(deal.name, partial(use, deal))
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that the table keeps the keys
    return made


def _values(things: list[Thing]) -> dict[str, str]:
    each = [_own_values(thing) for thing in things]
    shared = [key for key in each[0] if all(key in values for values in each)]
    return {key: each[0][key] * all(v[key] == each[0][key] for v in each) for key in shared}


def _own_values(thing: Thing) -> dict[str, str]:
    item = thing.items[0]
    is_secret = thing.is_deck or (decks.is_card(item) and decks.cards_of(thing)[0].is_down)
    values = {} if is_secret else {"name": item.name}
    values |= {} if item.count is None else {"count": str(item.count)}
    for key, size in sizes_of(item.description).items():
        is_length = key not in ("scale", "stretch", "sides", "rows", "columns")
        values[key] = f"{size:g} mm" if is_length else f"{size:g}"
    return values | {"colour": item.description.colour or ""}


def _changed(key: str, description: Description, text: str) -> Description:
    match key:
        case "name":
            return renamed(description, text.strip() or description.name)
        case "count":
            return counting(description, read(Node.of({key: text}, "Counter").table()[key], int))
        case "colour":
            return structs.replace(description, colour=colour_code(text) if text.strip() else None)
    return structs.replace(resized(description, **{key: text}), grams=None)


def _facts(things: list[Thing]) -> str:
    if len(things) > 1:
        return f"{wording.mass_of(things)} in all"
    low, high = things[0].at(Pose()).extent
    sides = " \u00d7 ".join(f"{round(b - a, 1):g}" for a, b in zip(low, high, strict=True))
    locked = " \u00b7 locked" if things[0].is_locked else ""
    return f"{wording.mass_of(things)} \u00b7 {sides} mm{locked}"
