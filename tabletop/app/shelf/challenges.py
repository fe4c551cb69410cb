"""The list of a game's challenges, with each one's par and the player's best."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import bests, theme
from tabletop.match.challenges import Challenge, challenges_of, to_arrange
from tabletop.rules.game import Game


class ChallengeDialog(QDialog):
    agreed = Signal(object)
    best_wanted = Signal(object)
    """The path of its save."""

    def __init__(self, game: Game[Any], parent: QWidget) -> None:
        self._challenges = challenges_of(game)
        super().__init__(parent)
        self.setWindowTitle(f"Challenges of {game.title}")
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName("Challenges")
        self.list.setHeaderLabels(["Challenge", "Par", "Your best", ""])
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        is_met = [self._add(number, each) for number, each in enumerate(self._challenges, start=1)]
        self.about = theme.label(wrap=True)
        self.about.setMinimumHeight(3 * self.fontMetrics().height())
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._best = theme.button("See your best", self._show_best)
        play = theme.button("Play", lambda: self._agree(False), "primary")
        play.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addWidget(self._best)
        if game.arranging:
            buttons.addWidget(theme.button("Rearrange it", lambda: self._agree(True)))
        buttons.addStretch()
        buttons.addWidget(theme.button("Cancel", self.reject))
        buttons.addWidget(play)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.addWidget(theme.label(f"{game.title} alone", "title"))
        column.addWidget(theme.label(f"Par met in {sum(is_met)} of {len(is_met)}", "quiet"))
        column.addWidget(self.list, 1)
        column.addWidget(self.about)
        column.addLayout(buttons)
        self.list.currentItemChanged.connect(self._follow)
        self.list.itemDoubleClicked.connect(lambda: self._agree(False))
        if first := self.list.topLevelItem(is_met.index(False) if False in is_met else 0):
            self.list.setCurrentItem(first)
        self.resize(560, 560)
        self.list.setFocus()

    @property
    def _chosen(self) -> Challenge:
        return self._challenges[self.list.currentIndex().row()]

    def _add(self, number: int, challenge: Challenge) -> bool:
        """Whether its par has been met."""
        par, best = challenge.preset.par, bests.best_of(challenge.terms)
        is_met = par is not None and best is not None and best >= par
        figures = ["\u2013" if figure is None else str(figure) for figure in (par, best)]
        title = f"{number}. {challenge.preset.title}"
        self.list.addTopLevelItem(QTreeWidgetItem([title, *figures, "Par met" * is_met]))
        return is_met

    def _follow(self) -> None:
        self.about.setText(self._chosen.preset.about)
        self._best.setEnabled(bests.best_game(self._chosen.terms) is not None)

    def _agree(self, is_to_arrange: bool) -> None:
        terms = self._chosen.terms
        self.accept()
        self.agreed.emit(to_arrange(terms) if is_to_arrange else terms)

    def _show_best(self) -> None:
        if path := bests.best_game(self._chosen.terms):
            self.accept()
            self.best_wanted.emit(path)
