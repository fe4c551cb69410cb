"""The lab's window: the experiment's text on the left, and what came of it on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QMainWindow,
    QProgressBar,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.data_folder import data_folder
from tabletop.app.dialogs import ask_for_file, tell
from tabletop.app.lab import jobs
from tabletop.app.lab.editor import Editor
from tabletop.app.lab.findings import FindingsPanel
from tabletop.app.lab.replay_view import ReplayView
from tabletop.app.lab.runs import ExperimentRun
from tabletop.app.lab.snippets import SNIPPETS, filled
from tabletop.app.worker import Worker
from tabletop.common.errors import BadInput
from tabletop.lab import Experiment, Results
from tabletop.lab.experiment import find_trial
from tabletop.lab.ready import ready_experiments
from tabletop.lab.results import replay_of

_EXPERIMENTS = "Experiments (*.toml)"
_ANIMATIONS = "Animations (*.gif *.webp *.png)"
_FIRST = "overhang"
_TYPING = 500  # ms of quiet before the text is read again


class LabWindow(QMainWindow):
    def __init__(
        self,
        path: Path | None = None,
        overrides: dict[str, object] | None = None,
        trial: str | None = None,
        run: bool = False,
    ) -> None:
        super().__init__()
        theme.apply_theme()
        self.results: Results | None = None
        self.editor, self.replay_view, self.findings = Editor(), ReplayView(), FindingsPanel()
        self.ready = QComboBox(placeholderText="Start from a ready experiment")
        self.status = theme.label(wrap=True)
        self.run_button = theme.button("Run", self._run_or_stop, "primary")
        self.report_button = theme.button("Report", self._write_report)
        self._progress = QProgressBar(format="%v of %m trials")
        self._overrides: dict[str, object] = {}
        self._run: ExperimentRun | None = None
        # One answers what was last asked to be seen; the other writes files, and is not overtaken.
        self._worker, self._writer = Worker(self, ("tabletop.lab",)), Worker(self)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING)
        self._lay_out()
        self._connect()
        self.editor.load(path or ready_experiments()[_FIRST])
        self._opened(overrides or {}, trial)
        if run:
            self._run_or_stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.editor.document().isModified():
            event.ignore()
            self._leaving(self.close)
            return
        self._typing.stop()
        self._end_run()
        self._worker.close()
        self._writer.close()

    def _lay_out(self) -> None:
        self.ready.addItems(list(ready_experiments()))
        self.replay_view.controls.addWidget(theme.button("Export…", self._ask_to_export))
        buttons, left = QHBoxLayout(), QWidget()
        buttons.addWidget(self.run_button, 1)
        buttons.addWidget(self.report_button)
        column = QVBoxLayout(left)
        for widget in (self.ready, self.editor, self.status, self._progress):
            column.addWidget(widget, widget is self.editor)
        column.addLayout(buttons)
        views, right, whole = QSplitter(), QSplitter(Qt.Orientation.Vertical), QSplitter()
        for splitter, first, second, sizes in (
            (views, self.replay_view, self.findings.maps, [520, 360]),
            (right, views, self.findings, [500, 300]),
            (whole, left, right, [400, 880]),
        ):
            splitter.addWidget(first)
            splitter.addWidget(second)
            splitter.setChildrenCollapsible(False)
            splitter.setSizes(sizes)
        self.setCentralWidget(whole)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        menu = self.menuBar().addMenu("&Experiment")
        for text, keys, then in (
            ("&Open…", "Ctrl+O", partial(ask_for_file, self, "Open", _EXPERIMENTS, self._open)),
            ("&Save", "Ctrl+S", self._save),
            ("Save &as…", "Ctrl+Shift+S", self._ask_to_save),
            ("&Run or stop", "F5; Ctrl+Return", self._run_or_stop),
            ("Open the re&port", "Ctrl+P", self._write_report),
            ("&Export the replay…", "Ctrl+E", self._ask_to_export),
            ("&Quit", "Ctrl+Q", self.close),
        ):
            action = menu.addAction(text)
            action.setShortcuts(QKeySequence.listFromString(keys))
            action.triggered.connect(lambda _=False, then=then: then())
        insert = self.menuBar().addMenu("&Insert")
        for title, snippets in SNIPPETS.items():
            kinds = insert.addMenu(title)
            for word, snippet in snippets.items():
                kinds.addAction(word.capitalize(), partial(self._insert, snippet))

    def _insert(self, snippet: str) -> None:
        self.editor.add_table(filled(snippet, self.editor.text()))

    def _connect(self) -> None:
        self.ready.textActivated.connect(lambda name: self._open(ready_experiments()[name]))
        self.editor.textChanged.connect(self._typing.start)
        self.editor.modificationChanged.connect(self.setWindowModified)
        self.findings.chosen.connect(self._replay)
        self._typing.timeout.connect(lambda: self._read(self._preview))
        self._worker.failed.connect(self._complain)
        self._writer.failed.connect(self._complain)

    def _open(self, path: Path) -> None:
        def load() -> None:
            try:
                self.editor.load(path)
            except BadInput as error:
                self._complain(str(error))
            else:
                self._opened({}, None)

        self._leaving(load)

    def _opened(self, overrides: dict[str, object], trial: str | None) -> None:
        def show(experiment: Experiment) -> None:
            self._preview(experiment)
            if trial:
                self._worker.submit(self.replay_view.show_replay, replay_of, experiment, trial)

        self._end_run()
        self._overrides, self.results = overrides, None
        self.findings.hide()
        self.findings.maps.hide()
        self.report_button.setEnabled(False)
        self._name_window()
        self._say("Reading…")
        self._read(show)

    def _leaving(self, then: Callable[[], object]) -> None:
        def discard() -> None:
            self.editor.document().setModified(False)
            then()

        if self.editor.document().isModified():
            tell(self, "This experiment has changes that are not saved.", "", {"Discard": discard})
        else:
            then()

    def _save(self, path: Path | None = None) -> None:
        if path is None and self.editor.is_ready_made:
            self._ask_to_save()
            return
        try:
            self.editor.save(path or self.editor.path)
        except BadInput as error:
            self._complain(str(error))
        else:
            self._name_window()
            self._say(f"Saved as {self.editor.path}")

    def _ask_to_save(self) -> None:
        ask_for_file(self, "Save", _EXPERIMENTS, self._save, self.editor.path.name)

    def _name_window(self) -> None:
        self.setWindowTitle(f"{self.editor.path.name}[*] \u2013 Tabletop lab")
        shown = self.editor.path.stem if self.editor.is_ready_made else ""
        self.ready.setCurrentIndex(self.ready.findText(shown))

    def _read(self, then: Callable[[Experiment], None]) -> None:
        self._typing.stop()
        self._worker.submit(then, jobs.read, self.editor.text(), self.editor.path, self._overrides)

    def _preview(self, experiment: Experiment) -> None:
        first = experiment.cases[0]
        self.replay_view.show_set_up([*first.scene.pieces, *first.markers()])
        trials = sum(case.trials for case in experiment.cases)
        size = "Ready to fit." if experiment.measured else f"Ready to run {trials:,} trials."
        size += " The search will add more." if experiment.search else ""
        given = (f"With {key} = {value}." for key, value in self._overrides.items())
        self._say(" ".join([size, *given, *experiment.warnings]))

    def _run_or_stop(self) -> None:
        if self._run:
            self._end_run()
            self._say("Stopped.")
        else:
            self._read(self._start)

    def _start(self, experiment: Experiment) -> None:
        self._preview(experiment)
        self._say("Running…")
        self._run = ExperimentRun(experiment)
        self._run.progressed.connect(self._follow)
        self._run.finished.connect(self._finish)
        self._run.failed.connect(self._fail)
        self._run.start()
        self.run_button.setText("Stop")

    def _follow(self, done: int, total: int) -> None:
        if self.sender() is self._run:
            self._progress.setMaximum(total)
            self._progress.setValue(done)
            self._progress.show()

    def _finish(self, results: Results) -> None:
        if self.sender() is self._run:
            self._end_run()
            self.results = results
            self.findings.show_results(results)
            self.findings.show()
            self.report_button.setEnabled(True)
            self._replay(results.worst or f"{results.telling.number}.1")
            if any(outcome.trials[0].ends for outcome in results.outcomes) or results.sought:
                self._writer.queue(partial(self._show_maps, results), partial(jobs.maps, results))
            if results.fault:
                self._complain(f"These are the trials that had finished when {results.fault}.")

    def _show_maps(self, results: Results, maps: list[tuple[str, bytes]]) -> None:
        if results is self.results:
            self.findings.show_maps(maps)

    def _fail(self, cause: str) -> None:
        if self.sender() is self._run:
            self._end_run()
            self._complain(cause)

    def _end_run(self) -> None:
        if self._run:
            self._run.stop()
        self._run = None
        self._progress.hide()
        self.run_button.setText("Run")

    def _replay(self, name: str) -> None:
        if self.results:
            case, number = find_trial(self.results.cases, name)
            self._say(f"Trial {name}. Choose another under Trials.")
            self._worker.submit(self.replay_view.show_replay, case.replay, number)

    def _write_report(self) -> None:
        def show(page: Path) -> None:
            self._say(f"The report is {page}")
            QDesktopServices.openUrl(QUrl.fromLocalFile(page.absolute()))

        if self.results:
            home = data_folder() / "lab" if self.editor.is_ready_made else self.editor.path.parent
            folder = home / f"{self.editor.path.stem}-report"
            self._say("Writing the report…")
            self._writer.queue(show, partial(jobs.report, self.results, folder))

    def _ask_to_export(self) -> None:
        def export(path: Path) -> None:
            self._say("Drawing the animation…")
            assert replay is not None
            drawing = partial(jobs.animate, replay, path)
            self._writer.queue(lambda _: self._say(f"Saved as {path}"), drawing)

        if replay := self.replay_view.replay:
            ask_for_file(self, "Export", _ANIMATIONS, export, f"{self.editor.path.stem}.gif")

    def _complain(self, error: str) -> None:
        self._say(error, "alert")

    def _say(self, text: str, role: str = "quiet") -> None:
        self.status.setText(self.editor.point_at(text))
        self.status.setProperty("role", role)
        self.status.style().polish(self.status)
