"""The photo mode's dialog."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QInputDialog,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import dialogs, theme
from tabletop.app.dialogs import ask_for_file, ask_for_folder
from tabletop.app.photo.controls import Controls
from tabletop.app.photo.filing import PICTURES, AddingDialog, add_figure, change_figure
from tabletop.app.photo.marking import Clicked, Marking
from tabletop.app.photo.opening import OpenedFigure, open_figure
from tabletop.app.photo.subject import PhotoSubject, camera_keys
from tabletop.app.photo.viewfinder import Mount, Viewfinder
from tabletop.app.subprocesses import CommandRunner
from tabletop.common.errors import BadInput, TabletopError
from tabletop.figures.pages import MM_AN_INCH, PageSize
from tabletop.figures.pictures import plan_of
from tabletop.figures.plans import Plan
from tabletop.figures.reading import read_figure
from tabletop.model import Piece, Vec3
from tabletop.render.camera import Camera, Size, named_view
from tabletop.rulebook.adding import figure_names, figures_file
from tabletop.tomlfiles import Node

_HELP = "Drag to turn, Shift-drag to pan, scroll to zoom. Click to add a mark, or drag its words."
_MARKS = "photo mode"  # where an error says that they were written
_PLANNING_PAUSE = 40  # ms


class PhotoMode(QDialog):
    def __init__(self, subject: PhotoSubject, camera: Camera, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Photo mode")
        self.view = Viewfinder()
        self.controls = Controls()
        self.marking = Marking()
        self.status = theme.label(_HELP, "quiet", wrap=True)
        self.shot = CommandRunner(self)  # so that what is saved is what `tabletop shot` gives
        self._subject, self._mount = subject, Mount(self.view)
        self._output = platformdirs.user_pictures_path() / f"{subject.name}.png"
        with suppress(OSError):  # saving says so if it is still missing
            self._output.parent.mkdir(parents=True, exist_ok=True)
        self._scratch = tempfile.TemporaryDirectory(prefix="tabletop-")
        self._is_saving = False
        self._opened: OpenedFigure | None = None
        self._planning = QTimer(self, singleShot=True, interval=_PLANNING_PAUSE)
        self._planning.timeout.connect(lambda: self._guarded(self._show_marks))
        self._lay_out()
        self.marking.begin([], subject.moves)
        self.resize(parent.window().size())
        self.view.show_pieces(subject.pieces)
        self.view.look_through(camera)
        self.view.picked.connect(self._pick)
        self.view.dragged.connect(self.marking.drag)
        self.view.chosen.connect(self.marking.retype)
        self.marking.changed.connect(self._follow)
        self.marking.asked.connect(lambda text: self._say(text, "notice"))
        self.view.moved.connect(self._follow)
        self.controls.changed.connect(self._follow)
        self.controls.view.activated.connect(self._choose_view)
        self.controls.flat.clicked.connect(self.view.flatten)
        self.controls.fit.clicked.connect(lambda: self.view.fit(self.view.camera))
        self.shot.failed.connect(self._fail)
        self._follow()
        QTimer.singleShot(0, self.view, self.view.setFocus)

    def keys(self) -> dict[str, Any]:
        keys = camera_keys(self.view.camera) | self.controls.keys()
        keys |= self._opened.carried if self._opened else {}
        if keys["style"] != "studio":  # which these would bring back
            keys = {k: v for k, v in keys.items() if k not in ("focus", "backdrop_colour")}
        return keys | ({"marks": self.marking.marks} if self.marking.marks else {})

    def done(self, result: int) -> None:
        if self._is_saving and self.shot.is_busy:
            self._is_saving = False
            self._say("The picture is still being made. Close again to give it up.", "alert")
            return
        self.shot.cancel()
        self._planning.stop()
        self.view.redraw()  # which also stops it refining
        self._scratch.cleanup()
        super().done(result)

    def save(self, path: Path) -> None:
        self._output = path
        self._draw(self.keys(), path, lambda: self._say(f"Saved as {path}", "notice"))
        self._is_saving = True

    def _pick(self, piece: Piece | None, point: Vec3, is_large: bool) -> None:
        name = self._subject.name_of(piece, point) if piece else ""
        self.tabs.setCurrentWidget(self.marking)
        self.marking.click(Clicked(point, piece.id if piece else "", name, is_large))
        self.view.pinned = self.marking.first.point if self.marking.first else None
        self.view.update()

    def _screen_keys(self) -> dict[str, Any]:
        """For no more pixels than the frame has on the screen."""
        keys = self.keys()
        pixels, is_printed = self._size()
        shrink = min(1, self.view.width() * self.devicePixelRatioF() / pixels[0])
        if is_printed:
            keys["dpi"] = max(1, round(keys["dpi"] * shrink))
        else:
            keys["size"] = "x".join(str(max(16, round(side * shrink))) for side in pixels)
        return keys

    def _plan(self, keys: dict[str, Any]) -> Plan:
        node = Node.of(self._subject.seated(keys), _MARKS)
        return plan_of(self._subject.table, node)

    def _show_marks(self) -> None:
        self._mount.show_plan(None)
        self._mount.show_plan(self._plan(self._screen_keys()))

    def _preview(self) -> None:
        keys, path = self._screen_keys(), Path(self._scratch.name) / "preview.png"

        def show() -> None:
            self.view.show_preview(QImage(str(path)))
            self._say("A draft of the picture. Change anything to go back.")

        keys.pop("svg", None)
        self._draw(keys | {"quality": "draft"}, path, show)

    def _ask_to_save(self) -> None:
        self._size()
        ask_for_file(
            self, "Save the picture", "Pictures (*.png)", self._guarded_save, str(self._output)
        )

    def _guarded_save(self, path: Path) -> None:
        self._guarded(lambda: self.save(path))

    def _copy_command(self) -> None:
        self._size()
        QGuiApplication.clipboard().setText(self._subject.command(self.keys(), self._output))
        self._say("The command that repeats this picture has been copied.", "notice")

    def _copy_figure(self) -> None:
        self._size()
        QGuiApplication.clipboard().setText(self._subject.figure(self.keys()))
        self._say("Copied, to paste into a file of figures.", "notice")

    def _in_home(self, then: Callable[[Path], None]) -> None:
        if home := self._subject.home:
            then(home)
        else:
            title = "The folder with the rulebook's figures"
            ask_for_folder(self, title, lambda folder: self._guarded(partial(then, folder)))

    def _ask_to_add(self, folder: Path) -> None:
        keys = self.keys()
        plan = self._plan(keys)  # which refuses a false claim
        if not self._size()[1]:  # the printed size at which its marks look the same
            sides = (round(side / plan.point * MM_AN_INCH / 72) for side in plan.size)
            keys["size"] = "x".join(map(str, sides)) + " mm"

        def add(name: str, caption: str, after: int) -> None:
            add_figure(self._subject, folder, name, keys, caption, after)
            self._draw_for_the_rules(folder, name)

        if self._opened:
            change_figure(self._subject, folder, self._opened.name, keys)
            self._draw_for_the_rules(folder, self._opened.name)
        else:
            dialogs.show(AddingDialog(folder, add, self))

    def _draw_for_the_rules(self, folder: Path, name: str) -> None:
        """The window's Rules tab shows files."""
        said = f"{name} is in {figures_file(folder)}"
        self._say(f"{said}. Drawing it\u2026")
        command = ["figures", str(figures_file(folder)), name, "-o", str(folder / PICTURES)]
        self.shot.run(command, lambda: self._say(said, "notice"))
        self._is_saving = True

    def _ask_to_open(self, folder: Path) -> None:
        if not (names := figure_names(folder)):
            raise BadInput(f"There are no figures in {folder} yet.")
        asking = QInputDialog(self)
        asking.setWindowTitle("Open a figure")
        asking.setLabelText("Figure")
        asking.setComboBoxItems(names)
        asking.textValueSelected.connect(
            lambda name: self._guarded(partial(self.open_figure, folder, name))
        )
        dialogs.show(asking)

    def open_figure(self, folder: Path, name: str) -> None:
        opened = open_figure(folder, name)
        self._opened, self._subject = opened, opened.subject
        self.setWindowTitle(f"Photo mode: {name}")
        self._adding.setText("Save to the rulebook")
        self.marking.begin(opened.marks, opened.subject.moves)
        self.controls.follow(opened.size, opened.finish)
        self.view.show_pieces(opened.subject.pieces)
        self.view.look_through(opened.camera)
        self._follow()

    def _draw(self, keys: dict[str, Any], path: Path, then: Callable[[], None]) -> None:
        if self._is_saving and self.shot.is_busy:
            raise BadInput("The last picture is still being made.")
        self._is_saving = False
        self._say(f"Drawing {path.name}\u2026")
        self.shot.run(self._subject.arguments(keys, path), then)

    def _size(self) -> tuple[Size, bool]:
        """In pixels, and whether it was given as a printed size."""
        keys = {key: value for key, value in self.controls.keys().items() if key in ("size", "dpi")}
        figure = read_figure("", Node.of(keys, "Size"))
        paper = PageSize(figure)
        if not (figure.framing.size and paper.width and paper.height):
            raise BadInput('Give a width and a height, like 1920x1080 or "120x80 mm".')
        return (paper.width, paper.height), figure.framing.size.is_printed

    def _choose_view(self) -> None:
        self.view.fit(named_view(self.controls.view.currentData(), 0))

    def _follow(self) -> None:
        self.controls.flat.setChecked(self.view.camera.is_flat)
        self.view.marked, self.view.pinned = self.marking.pieces, None
        if not self._planning.isActive() or self.view.plan is None:
            self._planning.start()  # afresh while the camera moves, but not while words are dragged
        self.view.show_preview(None)
        if not (self._is_saving and self.shot.is_busy):
            self.shot.cancel()
            self._say(_HELP)
        self._guarded(self._reshape)

    def _reshape(self) -> None:
        (width, height), _ = self._size()
        self._mount.shape_as(width / height)

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except TabletopError as error:
            self._fail(str(error))

    def _fail(self, cause: str) -> None:
        self._say(cause.removeprefix("--mark: ").replace(f"{_MARKS}: ", ""), "alert")

    def _say(self, text: str, role: str = "quiet") -> None:
        self.status.setText(text)
        self.status.setProperty("role", role)
        self.status.style().polish(self.status)

    def _lay_out(self) -> None:
        buttons = QGridLayout()
        actions: dict[str, Callable[[], None]] = {
            "Preview": self._preview,
            "Save\u2026": self._ask_to_save,
            "Copy command": self._copy_command,
            "Copy as figure": self._copy_figure,
            "Open a figure\u2026": partial(self._in_home, self._ask_to_open),
            "Add to the rulebook\u2026": partial(self._in_home, self._ask_to_add),
        }
        for number, (text, action) in enumerate(actions.items()):
            role = "primary" if action == self._ask_to_save else ""
            self._adding = theme.button(text, partial(self._guarded, action), role)  # is the last
            buttons.addWidget(self._adding, *divmod(number, 2))
        buttons.addWidget(theme.button("Back to the table", self.reject), 3, 0, 1, 2)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.controls, "Picture")
        self.tabs.addTab(self.marking, "Marks")
        left, right, row = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        left.addWidget(self._mount, 1)
        left.addWidget(self.status)
        right.addWidget(self.tabs, 1)
        right.addLayout(buttons)
        self.tabs.setFixedWidth(350)
        self.status.setMinimumHeight(36)
        row.addLayout(left, 1)
        row.addLayout(right)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)  # or Enter in a field would press one
