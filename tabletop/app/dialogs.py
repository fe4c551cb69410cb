"""Messages and file choosers that leave the window running."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from tabletop.errors import BadInput


def show(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def tell(
    parent: QWidget, text: str, details: str, verb: str = "", then: Callable[[], None] | None = None
) -> QMessageBox:
    """With a button for `then` if there is one."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Tabletop")
    box.setText(f"{text}\n\n{details}".strip())
    if then:
        agree = box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
        agree.clicked.connect(lambda: then())
        box.addButton("Not now", QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(agree)
    show(box)
    return box


@contextmanager
def or_say(parent: QWidget, failure: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        tell(parent, failure, str(error))


def ask_for_file(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], None], to_save_as: str = ""
) -> None:
    """One to open, or given a name to suggest, one to write."""
    dialog = QFileDialog(parent, title, "", f"{kinds};;All files (*)")
    if to_save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(to_save_as).suffix)
        dialog.selectFile(to_save_as)
    dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
    show(dialog)
