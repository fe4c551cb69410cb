"""An experiment's text, and the file that it belongs to."""

import re
from pathlib import Path

from PySide6.QtGui import (
    QColor,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from tabletop import outputs
from tabletop.app import theme
from tabletop.inputs.textfiles import read_text
from tabletop.lab.ready import ready_experiments, throwing
from tabletop.layouts.bare_models import is_model
from tabletop.tomlfiles.nodes import LARGEST_FILE

_TOKEN = re.compile(r'(?P<table>^\s*\[.*\])|(?P<text>"[^"]*")|(?P<comment>#.*)')
_HEADER = re.compile(r"\s*\[+\s*[A-Za-z][\w ]*\]")
_INKS = {"table": theme.ACCENT, "text": "#a9cf9b", "comment": "#9a9082"}


class _Inks(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for token in _TOKEN.finditer(text):
            self.setFormat(token.start(), len(token[0]), QColor(_INKS[token.lastgroup or ""]))


class Editor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.path = Path("experiment.toml")
        self._digest = ""  # of the file, as it was last read or saved
        self.setAccessibleName("The experiment")
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(10)
        self._inks = _Inks(self.document())

    @property
    def is_ready_made(self) -> bool:
        """Such a file is never written over."""
        return self.path.resolve() in (path.resolve() for path in ready_experiments().values())

    def load(self, path: Path) -> None:
        if is_model(path):
            self.path, self._digest = path.with_name(f"{path.stem}-throws.toml"), ""
            self.setPlainText(throwing(path))
            return
        text, self.path = read_text(path, LARGEST_FILE), path
        self._digest = outputs.digest(path.read_bytes())
        self.setPlainText(re.sub("\r+\n?", "\n", text))

    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")

    def add_table(self, text: str) -> None:
        """After the table that the cursor is in, so that no key is parted from its own."""
        block = self.textCursor().block().next()
        while block.isValid() and not _HEADER.match(block.text()):
            block = block.next()
        while block.isValid() and block.previous().text().lstrip().startswith("#"):
            block = block.previous()  # a comment goes with the table below it
        cursor = QTextCursor(block) if block.isValid() else self.textCursor()
        if not block.isValid():
            cursor.movePosition(QTextCursor.MoveOperation.End)
        before = self.text().encode("utf-16-le")[: 2 * cursor.position()].decode("utf-16-le")
        gap = "\n" * max(0, 2 - (len(before) - len(before.rstrip("\n")))) if before else ""
        cursor.insertText(f"{gap}{text.strip()}\n\n")
        cursor.movePosition(QTextCursor.MoveOperation.Left, n=2)
        self.setTextCursor(cursor)
        self.setFocus()

    def save(self, path: Path) -> None:
        """Over no file but its own, and that only if no other program has changed it."""
        data = self.text().encode()
        is_back = path.resolve() == self.path.resolve() and not self.is_ready_made
        outputs.write(path, data, outputs.kinds.TYPED, [self._digest] if is_back else [])
        self.path = path
        self._digest = outputs.digest(data)
        self.document().setModified(False)

    def point_at(self, error: str) -> str:
        """Marks the line that an error names, if it is in this text, and shortens the error."""
        found = re.match(rf"{re.escape(str(self.path))}:(?:(\d+):)? ", error)
        marks = []
        if found and found[1]:
            mark, look = QTextEdit.ExtraSelection(), QTextCharFormat()
            look.setBackground(QColor(theme.ALERT))
            look.setProperty(QTextFormat.Property.FullWidthSelection, True)
            mark.format = look
            mark.cursor = QTextCursor(self.document().findBlockByNumber(int(found[1]) - 1))
            marks.append(mark)
        self.setExtraSelections(marks)
        if not found:
            return error
        cause = error[found.end() :]
        return f"Line {found[1]}: {cause}" if found[1] else cause
