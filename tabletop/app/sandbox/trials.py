"""Asks how many trials of the last try are wanted, writes the experiment and starts the lab."""

from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QSpinBox

from tabletop.app import dialogs, theme
from tabletop.app.sandbox.documents import Documents
from tabletop.app.sandbox.view import SandboxView
from tabletop.app.subprocesses import start_window
from tabletop.common.errors import BadInput
from tabletop.sandbox import trials
from tabletop.sandbox.tries import Try

_FEW = 20  # loose pieces, beyond which a trial takes seconds
_MEASURES = {
    "ends in": "which zone it ends in",
    "force": "the force that it takes",
    "heading": "where it points",
    "time": "how long it takes to stop",
    "face up": "the face that is up",
    "moved": "how far it goes",
    "fell": "whether anything else falls",
}


def ask_for_trials(view: SandboxView, documents: Documents) -> None:
    if view.player.tried is None:
        raise BadInput("Do it once by hand first: flick, throw, drop, spin or push a piece.")
    dialogs.show(TrialsDialog(view, documents, view.player.tried))


class TrialsDialog(QDialog):
    def __init__(self, view: SandboxView, documents: Documents, tried: Try) -> None:
        super().__init__(view.window())
        self._view, self._documents, self._tried = view, documents, tried
        self.setWindowTitle("Trials of your last try")
        self.count = QSpinBox(minimum=1, maximum=100_000, singleStep=100)
        loose = sum(thing.piece.mobility == "loose" for thing in tried.start.things)
        self.count.setValue(1000 if loose <= _FEW else 50)
        self.hand = QComboBox()
        self.hand.addItems(list(trials.HANDS))
        self.hand.setCurrentIndex(1)
        self._errors = theme.label(trials.errors_of(self._plan()), "quiet", wrap=True)
        measured = ", and ".join(_MEASURES[m["what"]] for m in trials.measures_of(self._plan()))
        if not view.player.zones:
            measured += ". Draw a zone first to count how often it ends there"
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Save and run\u2026", QDialogButtonBox.ButtonRole.AcceptRole)
        form = QFormLayout(self)
        form.addRow("Try", theme.label(tried.said(), wrap=True))
        form.addRow(
            "Measures", theme.label(f"{measured.capitalize()[0]}{measured[1:]}.", wrap=True)
        )
        form.addRow("Trials", self.count)
        form.addRow("Scatter", self.hand)
        form.addRow("", self._errors)
        form.addRow(buttons)
        self.setMinimumWidth(480)
        self.hand.activated.connect(lambda: self._errors.setText(trials.errors_of(self._plan())))
        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)

    def _plan(self) -> trials.Plan:
        hand = trials.HANDS[self.hand.currentText()]
        return trials.Plan(self._tried, tuple(self._view.player.zones), self.count.value(), hand)

    def _choose_file(self) -> None:
        opened, deed = self._documents.opened, self._tried.deed
        folder = opened.path.parent if opened.is_ours and opened.path else Path()
        names = (folder / f"{deed} trials{f' {n}' * (n > 1)}.toml" for n in count(1))
        unused = next(path for path in names if not path.exists())
        run = partial(_run, self._view, self._documents, self._plan())
        window = self._view.window()
        self.accept()
        dialogs.ask_for_file(
            window, "Save the experiment", "Experiments (*.toml)", run, str(unused)
        )


def _run(view: SandboxView, documents: Documents, plan: trials.Plan, path: Path) -> None:
    def written(said: str) -> str:
        start_window("lab", str(path), "--run")
        return said

    view.send(
        f"Writing {path.name}", partial(trials.prepare, plan, documents.opened, path), written
    )
