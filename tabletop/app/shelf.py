"""The shelf of games, with campaigns and unfinished games above it."""

from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tabletop import catalog
from tabletop.app import theme
from tabletop.app.autosaves import Unfinished
from tabletop.app.campaign_files import title_of
from tabletop.match.campaigning import players_of
from tabletop.match.terms import player_range
from tabletop.rules import counted, listed
from tabletop.rules.game import Game
from tabletop.store.campaigns import Campaign, Result

_COVER = (284, 200)
_GAP = 16
_COVERING = Qt.AspectRatioMode.KeepAspectRatioByExpanding
_SMOOTHLY = Qt.TransformationMode.SmoothTransformation


def describe(game: Unfinished) -> str:
    known = catalog.known_game(game.game, is_shipped=True)
    moves, title = counted(game.moves, "move"), known.title if known else game.game
    if game.chapter:
        title += f", game {game.chapter.number} of {title_of(Campaign(Path(game.chapter.path)))}"
    return f"{title}: {', '.join(game.names)}, after {moves} ({game.when:%d %b, %H:%M})"


class Box(QPushButton):
    def __init__(self, game: Game[Any]) -> None:
        super().__init__(autoDefault=True)
        self.rank = (
            catalog.is_installed(game),
            game.legacy is not None,
            game.max_players,
            game.title,
        )
        """One's own games stand first, and legacy games last."""
        self.setAccessibleName(game.title)
        self.setProperty("role", "box")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(_COVER[0] + 4, _COVER[1] + 122)
        cover = QLabel()
        cover.setPixmap(_cover(game))
        kind = ", legacy" * (game.legacy is not None)
        words = QVBoxLayout()
        words.setContentsMargins(12, 0, 12, 4)
        words.setSpacing(0)
        words.addWidget(theme.label(game.title, "heading"))
        words.addWidget(theme.label(player_range(game) + kind, "quiet"))
        words.addWidget(theme.label(game.blurb, wrap=True), 1, Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 2, 2)
        column.addWidget(cover)
        column.addLayout(words, 1)


def _cover(game: Game[Any]) -> QPixmap:
    """At twice the size for sharp screens, with its top corners rounded."""
    width, height = _COVER
    cover = QPixmap(2 * width, 2 * height)
    cover.setDevicePixelRatio(2)
    cover.fill(Qt.GlobalColor.transparent)
    corners = QPainterPath()
    corners.addRoundedRect(QRectF(0, 0, width, height + 20), 8, 8)
    with QPainter(cover) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipPath(corners)
        painter.fillRect(0, 0, width, height, QColor("#4a3a2c"))
        picture = QPixmap(str(game.folder / "cover.jpg"))
        if not picture.isNull():
            picture = picture.scaled(2 * width, 2 * height, _COVERING, _SMOOTHLY)
            picture.setDevicePixelRatio(2)
            painter.drawPixmap(
                (2 * width - picture.width()) // 4, (2 * height - picture.height()) // 4, picture
            )
            return cover
        for number, seat in enumerate(game.seats):
            left = width // 2 + 20 * (2 * number - game.max_players)
            painter.drawPixmap(left, height // 2 - 20, theme.badge(seat, 40))
    return cover


def _line(words: str, *buttons: QPushButton) -> QFrame:
    line = QFrame()
    line.setProperty("role", "seat")
    row = QHBoxLayout(line)
    row.addWidget(theme.label(words, wrap=True), 1)
    for button in buttons:
        row.addWidget(button)
    return line


class Shelf(QScrollArea):
    chosen = Signal(object)
    resumed = Signal(object)
    discarded = Signal(object)
    chronicle_opened = Signal(object)
    played_on = Signal(object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.boxes: dict[str, Box] = {}
        """By what `load_game` takes."""
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        self._campaigns, self._unfinished = QVBoxLayout(), QVBoxLayout()
        page = QWidget()
        column = QVBoxLayout()
        self.tools = QHBoxLayout()
        self.tools.addWidget(theme.label("Tabletop", "title"), 1)
        column.addLayout(self.tools)
        column.addLayout(self._campaigns)
        column.addLayout(self._unfinished)
        column.addWidget(theme.label("Take a game from the shelf.", "quiet"))
        column.addSpacing(10)
        column.addLayout(self._grid)
        column.addStretch()
        centred = QHBoxLayout(page)
        centred.setContentsMargins(_GAP, 14, _GAP, _GAP)
        centred.addStretch()
        centred.addLayout(column)
        centred.addStretch()
        self.setWidget(page)

    def list_games(self) -> None:
        """Adds any that have been loaded since."""
        new = {catalog.source_of(game): game for game in catalog.all_games()}
        new = {source: game for source, game in new.items() if source not in self.boxes}
        for source, game in new.items():
            self.boxes[source] = Box(game)
            self.boxes[source].clicked.connect(lambda _=False, game=game: self.chosen.emit(game))
        self._arrange()

    def list_unfinished(self, games: list[Unfinished]) -> None:
        theme.clear(self._unfinished)
        if games:
            self._unfinished.addWidget(theme.label("Unfinished games", "heading"))
        for game in games:
            resume = theme.button("Resume", partial(self.resumed.emit, game), "primary")
            discard = theme.button("Discard", partial(self.discarded.emit, game))
            self._unfinished.addWidget(_line(describe(game), resume, discard))

    def list_campaigns(self, campaigns: list[tuple[Campaign, list[Result]]]) -> None:
        theme.clear(self._campaigns)
        if campaigns:
            self._campaigns.addWidget(theme.label("Campaigns", "heading"))
        for campaign, results in campaigns:
            known = catalog.known_game(results[0].game, is_shipped=True)
            games = (
                f"{counted(len(results), 'game')} of {known.title if known else results[0].game}"
            )
            words = f"{title_of(campaign)}: {games}, with {listed(players_of(results))}"
            next_game = f"Play game {len(results) + 1}"
            play = theme.button(next_game, partial(self.played_on.emit, campaign), "primary")
            read = theme.button("Chronicle", partial(self.chronicle_opened.emit, campaign))
            if conclusion := results[-1].conclusion:
                self._campaigns.addWidget(_line(f"{words}. {conclusion}", read))
            else:
                self._campaigns.addWidget(_line(words, play, read))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _arrange(self) -> None:
        columns = max(1, (self.width() - 2 * _GAP) // (_COVER[0] + 4 + _GAP))
        boxes = sorted(self.boxes.values(), key=lambda box: box.rank)
        for number, box in enumerate(boxes):
            self._grid.removeWidget(box)
            self._grid.addWidget(box, *divmod(number, columns))
        for one, other in pairwise(boxes):
            self.setTabOrder(one, other)
