"""The second toolbar: what the hand does, how strong it is, and trials of what it did."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QDoubleSpinBox, QMenu, QToolBar

from tabletop.app import theme
from tabletop.app.sandbox import hints
from tabletop.app.sandbox.documents import Documents
from tabletop.app.sandbox.tool_view import MODES, Mode
from tabletop.app.sandbox.trials import ask_for_trials
from tabletop.app.sandbox.view import SandboxView

_KEYS: dict[Mode, str] = {
    "Move": "Shift+M",
    "Push": "Shift+P",
    "Flick": "Shift+F",
    "Spin": "Shift+S",
    "Hinge": "Shift+H",
    "Slider": "Shift+L",
    "Spring": "Shift+K",
    "Zone": "Shift+Z",
}


class HandBar(QToolBar):
    def __init__(self, view: SandboxView, documents: Documents, menu: QMenu) -> None:
        super().__init__(movable=False)
        self._view, self._menu = view, menu
        self.commands: dict[str, QAction] = {}
        group = QActionGroup(self)
        for mode in MODES:
            if mode in ("Hinge", "Zone"):
                self._divide()
            if mode == "Hinge":
                self.strength = self._number("Strength", " N", (0.01, 500), "strength", 2)
                self.drop_height = self._number("Drop from", " mm", (1, 2000), "drop_height", 0)
                self.addSeparator()
            choose = partial(view.act, partial(view.set_mode, mode))
            action = self._add(mode, _KEYS[mode], choose, hints.MODES[mode])
            action.setCheckable(True)
            group.addAction(action)
        trials = partial(view.act, partial(ask_for_trials, view, documents))
        self._add("Trials\u2026", "Shift+T", trials, "Repeat your last try in the lab.")
        self._divide()
        loads = self._add("Loads", "F8", self._show_loads, "Colour pieces by what they bear.")
        loads.setCheckable(True)
        view.changed.connect(lambda: self.commands[view.mode].setChecked(True))

    def _divide(self) -> None:
        self.addSeparator()
        self._menu.addSeparator()

    def _add(self, text: str, key: str, then: Callable[[], object], tip: str) -> QAction:
        action = self.commands[text] = self._menu.addAction(text)
        action.setShortcut(QKeySequence(key))
        action.setToolTip(f"{tip} ({key})")
        action.setIconText(text)
        action.triggered.connect(lambda: then())
        self.addAction(action)
        return action

    def _number(
        self, name: str, suffix: str, span: tuple[float, float], field: str, decimals: int
    ) -> QDoubleSpinBox:
        box = QDoubleSpinBox(suffix=suffix, decimals=decimals, minimum=span[0], maximum=span[1])
        box.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        box.setValue(getattr(self._view.player, field))
        box.setAccessibleName(name)
        box.valueChanged.connect(partial(setattr, self._view.player, field))
        box.editingFinished.connect(lambda: box.hasFocus() and self._view.setFocus())
        self.addWidget(theme.label(f" {name} ", "quiet"))
        self.addWidget(box)
        return box

    def _show_loads(self) -> None:
        is_on = self.commands["Loads"].isChecked()
        self._view.act(partial(self._view.player.sandbox.live.weigh, is_on))
