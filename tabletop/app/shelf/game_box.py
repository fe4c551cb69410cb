"""One game on the shelf: its cover, what kind of game it is, and the way into its guide."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QLabel, QPushButton, QVBoxLayout

from tabletop.app import theme
from tabletop.learning.guides import guide_file
from tabletop.match import catalog
from tabletop.match.challenges import files_of
from tabletop.match.terms import particulars
from tabletop.rules.game import WEIGHTS, Game

_COVER = (284, 200)
WIDTH = _COVER[0] + 4
_COVERING = Qt.AspectRatioMode.KeepAspectRatioByExpanding
_SMOOTHLY = Qt.TransformationMode.SmoothTransformation


class GameBox(QPushButton):
    def __init__(self, game: Game[Any]) -> None:
        super().__init__(autoDefault=True)
        self.game = game
        heft = WEIGHTS.index(game.weight) if game.weight else 0
        self.rank = (catalog.is_installed(game), heft, sum(game.minutes or ()), game.title)
        """One's own games stand first, and then the lightest and shortest."""
        self.setAccessibleName(game.title)
        self.setProperty("role", "box")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(WIDTH, _COVER[1] + 122)
        cover = QLabel()
        cover.setPixmap(_cover(game))
        words = QVBoxLayout()
        words.setContentsMargins(12, 0, 12, 4)
        words.setSpacing(0)
        words.addWidget(theme.label(game.title, "heading"))
        words.addWidget(theme.label(particulars(game), "small"))
        words.addWidget(theme.label(game.blurb, wrap=True), 1, Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 2, 2)
        column.addWidget(cover)
        column.addLayout(words, 1)
        self.learn = QPushButton("Learn", self, autoDefault=True)
        self.learn.setProperty("role", "primary")
        self.learn.setAccessibleName(f"Learn {game.title}")
        self.learn.setGeometry(_COVER[0] - 78, _COVER[1] - 38, 72, 32)
        self.learn.setHidden(guide_file(game) is None)
        self.challenges = QPushButton("Challenges", self, autoDefault=True)
        self.challenges.setAccessibleName(f"Challenges of {game.title}")
        self.challenges.move(10, _COVER[1] - 38)
        self.challenges.setFixedHeight(32)
        self.challenges.setHidden(not files_of(game))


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
