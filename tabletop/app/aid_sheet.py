"""The player aid, as a sheet that lies over the window."""

from html import escape
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from tabletop.app import theme
from tabletop.app.popup_sheet import PopupSheet
from tabletop.rulebook.aids import Aid, AidSection, split_term
from tabletop.rulebook.citations import without_citations
from tabletop.rules.game import Game

_WIDTH = 960


class AidSheet(PopupSheet):
    def __init__(self, game: Game[Any], aid: Aid, parent: QWidget) -> None:
        super().__init__(parent, "Player aid")
        top = QHBoxLayout()
        top.addWidget(theme.label(game.title, "heading"), 1)
        top.addWidget(
            theme.label("Any key or click puts this away. F1 has the full rules.", "small")
        )
        columns = QHBoxLayout()
        columns.setSpacing(28)
        for sections in filter(None, aid.columns()):
            text = without_citations(game, "".join(map(_as_html, sections)))
            label = QLabel(text, textFormat=Qt.TextFormat.RichText, wordWrap=True)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            columns.addWidget(label, 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(24, 14, 24, 14)
        page.setSpacing(10)
        page.addLayout(top)
        page.addWidget(theme.label(aid.goal, "task", wrap=True))
        page.addLayout(columns)
        self.centre(min(_WIDTH, parent.width() - 20))


def _as_html(section: AidSection) -> str:
    rows = []
    for number, line in enumerate(section.lines, start=1):
        term, rest = split_term(line)
        words = f"<b>{escape(term)}</b> {escape(rest)}" if term else escape(rest)
        mark = f"{number}." if section.numbered else "\u2022"
        rows.append(f'<tr><td width="18">{mark}</td><td>{words}</td></tr>')
    heading = f'<b style="color: {theme.ACCENT}; font-size: large">{escape(section.title)}</b>'
    return f'<div>{heading}</div><table style="margin-bottom: 12px">{"".join(rows)}</table>'
