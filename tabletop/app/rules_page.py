"""A game's illustrated rules, in the window."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from markdown_it.token import Token
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPixmap,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QLabel, QTextBrowser, QTextEdit, QVBoxLayout, QWidget

from tabletop.app import theme
from tabletop.app.popup_sheet import PopupSheet
from tabletop.common.errors import BadInput
from tabletop.rulebook.album import icon_as_svg
from tabletop.rulebook.citations import citations_of, tags_in
from tabletop.rulebook.markdown import LARGEST_SYMBOL, RulesText, parser, source_of
from tabletop.rules.game import Game

_MARGIN = 10
_WIDEST_PICTURE = 640
_MOST_ENLARGED = 1.5  # times a picture's own pixels
_STYLE = "td, th { padding: 2px 6px; } th { color: #e8b458; } .caption { color: #b3a999; }"
_SMOOTHLY = Qt.TransformationMode.SmoothTransformation


class EnlargedFigure(PopupSheet):
    def __init__(self, file: Path, caption: str, window: QWidget) -> None:
        super().__init__(window, caption or "Figure")
        pixmap, ratio = QPixmap(str(file)), window.devicePixelRatioF()
        size = (window.size() - QSize(60, 120)).boundedTo(pixmap.size() * _MOST_ENLARGED)
        pixmap = pixmap.scaled(size * ratio, Qt.AspectRatioMode.KeepAspectRatio, _SMOOTHLY)
        pixmap.setDevicePixelRatio(ratio)
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.picture.setPixmap(pixmap)
        column = QVBoxLayout(self)
        column.addWidget(self.picture)
        column.addWidget(theme.label(caption, "guide", wrap=True))
        self.centre(max(360, self.picture.sizeHint().width() + 24))


class RulesPage(QTextBrowser):
    def __init__(self, game: Game[Any]) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Rules")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(18)
        self.document().setDefaultStyleSheet(_STYLE)
        self.anchorClicked.connect(self._enlarge)
        self._game = game
        self._picture_width = 0
        self._figures: dict[str, tuple[Path, str]] = {}
        """Each one's file and caption, by its link."""
        self._lit: tuple[list[tuple[int, int]], int] = ([], 0)
        self._rules_text: RulesText | None = None
        try:
            self._rules_text = RulesText(game)
        except BadInput as error:
            self.setPlainText(f"{game.blurb}\n\n{error}")

    def blocks(self) -> Iterator[QTextBlock]:
        """Its headings, paragraphs and cells."""
        self._fit()
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def show_rule(self, citing: str) -> None:
        """Light each rule that a text cites. Of several passages, take the one most like it."""
        words, tags = citations_of(self._game).split(citing)
        blocks = [(block, tags_in(block.text())) for block in self.blocks()]
        spans = []
        for tag in tags:
            if passages := [block for block, cited in blocks if tag in cited]:
                best = max(passages, key=lambda block: len(_stems(block.text()) & _stems(words)))
                spans.append((best.position(), best.position() + best.length() - 1))
        self.light(list(dict.fromkeys(spans)), 0)

    def light(self, spans: list[tuple[int, int]], main: int) -> None:
        """Mark stretches of the text, and scroll to one of them."""
        self._lit, selections = (spans, main), []
        for number, (start, end) in enumerate(spans):
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(self.document())
            selection.cursor.setPosition(start)
            selection.cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            selection.format.setBackground(QColor("#7a5a1c" if number == main else "#463a22"))
            selections.append(selection)
        self.setExtraSelections(selections)
        if spans:
            self.go_to(spans[main][0], above=30)

    def go_to(self, position: int, above: int = 0) -> None:
        """Scroll a character's line to so many pixels from the top."""
        cursor, bar = QTextCursor(self.document()), self.verticalScrollBar()
        cursor.setPosition(position)
        self.document().size()  # which lays it all out, so that the bar has its range
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - above)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        width = min(_WIDEST_PICTURE, self.viewport().width() - 2 * _MARGIN - 2)
        if self._rules_text and width != self._picture_width:
            self._picture_width, bar = width, self.verticalScrollBar()
            read = bar.value() / max(1, bar.maximum())
            self._show(self._rules_text)
            bar.setValue(round(read * bar.maximum()))
            self.light(*self._lit)

    def _show(self, rules_text: RulesText) -> None:
        def picture(_: object, tokens: list[Token], index: int, *__: object) -> str:
            words = "".join(each.content for each in tokens[index].children or ())
            caption = f'<i class="caption">{escape(words)}</i>'
            if not (file := rules_text.file_of(source_of(tokens[index].attrs))):
                return caption
            address, ratio = QUrl.fromLocalFile(str(file)), self.devicePixelRatioF()
            original = QImage(str(file))
            image = original.scaledToWidth(round(self._picture_width * ratio), _SMOOTHLY)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, address, image)
            if tokens[index].meta["is_in_line"] and original.width() <= LARGEST_SYMBOL:
                height = self.fontMetrics().ascent()
                return f'<img src="{escape(address.toString())}" height="{height}">'
            link = f"figure:{len(self._figures)}"
            self._figures[link] = (file, words)
            shown = f'<img src="{escape(address.toString())}" width="{self._picture_width}">'
            return f'<a href="{link}">{shown}</a><br>{caption} <a href="{link}">Enlarge</a>'

        def symbol(_: object, tokens: list[Token], index: int, *__: object) -> str:
            source, height = tokens[index].meta["source"], self.fontMetrics().ascent()
            if isinstance(source, Path):
                address = QUrl.fromLocalFile(str(source))
            else:
                address = QUrl(f"icon:{ord(source)}")
                image = QImage.fromData(icon_as_svg(source, theme.ACCENT))
                image = image.scaledToHeight(round(height * self.devicePixelRatioF()), _SMOOTHLY)
                self.document().addResource(
                    QTextDocument.ResourceType.ImageResource, address, image
                )
            return f'<img src="{escape(address.toString())}" height="{height}">'

        self._figures = {}
        markdown = parser()
        markdown.add_render_rule("icon", symbol)
        markdown.add_render_rule("image", picture)
        self.setHtml(markdown.renderer.render(rules_text.tokens, markdown.options, {}))

    def _enlarge(self, link: QUrl) -> None:
        if figure := self._figures.get(link.toString()):
            EnlargedFigure(*figure, self.window()).show()


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w{4,}", text.lower())}
