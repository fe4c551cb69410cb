"""What stands beside the table: the goal, the scores, the moves and the rules."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QCompleter,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.play.move_list import MoveList
from tabletop.app.play.prompt import ButtonList
from tabletop.app.play.score_parts import ScorePopup
from tabletop.app.play.session import Phase, Session
from tabletop.app.play.set_ups import goal_line
from tabletop.app.rules_reader import RulesReader
from tabletop.match.scoring import ScoreKeeper, figure, measure
from tabletop.match.secrecy import stacked_for
from tabletop.match.terms import Link, Terms
from tabletop.rules.score import Score

_MOST_ROOMY_SEATS = 4
_OUT_OF_CAMPAIGN = {
    Link.AWAY: "This game\u2019s campaign cannot be reached.",
    Link.APART: "This game goes on by itself, apart from its campaign.",
}


class SeatRow(QFrame):
    def __init__(self, terms: Terms, seat: int) -> None:
        super().__init__()
        is_roomy = terms.players <= _MOST_ROOMY_SEATS
        self.setProperty("role", "seat")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.score = theme.label(role="score" if is_roomy else "count")
        self.measure = QToolButton()
        self.measure.setProperty("role", "measure")
        self.measure.setAccessibleName(f"The parts of the score of {terms.names[seat]}")
        self._about = theme.label(role="small", wrap=True)
        name = theme.label(terms.names[seat], "heading" if is_roomy else "strong")
        colour = terms.game.seats[seat].name
        who = [colour] if terms.names[seat] != colour else []
        who += [f"{terms.bots[seat]} bot"] if terms.bots[seat] else []
        player = theme.label(", ".join(who), "quiet" if is_roomy else "small")
        for words, least in ((name, 40), (player, 1), (self._about, 40)):
            words.setMinimumWidth(least)
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 4 * is_roomy, 12, 4 * is_roomy)
        grid.setVerticalSpacing(0)
        grid.addWidget(theme.badge_label(terms.game.seats[seat]), 0, 0, 2, 1)
        above, below = QHBoxLayout(), QHBoxLayout()
        above.addWidget(name)
        above.addWidget(player, 1)
        above.addWidget(self.score)
        below.addWidget(self._about, 1)
        below.addWidget(self.measure, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        for row, line in enumerate((above, below)):
            line.setSpacing(6)
            grid.addLayout(line, row, 1)
        grid.setColumnStretch(1, 1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.measure.click()

    def follow(self, score: Score, about: str, is_active: bool) -> None:
        self.score.setText(figure(score))
        self.measure.setText(f"{measure(score)} \u203a".replace("&", "&&"))
        self._about.setText(about)
        self._about.setVisible(bool(about))
        if self.property("active") != is_active:
            self.setProperty("active", is_active)
            self.style().polish(self)


class SidePanel(QWidget):
    typed = Signal(str)

    def __init__(self, terms: Terms) -> None:
        super().__init__()
        self.seats = [SeatRow(terms, seat) for seat in range(terms.players)]
        self.goal = theme.label(role="goal", wrap=True)
        self.parts = ScorePopup(self)
        self._names = terms.names
        self._keepers: dict[tuple[int | None, bool], ScoreKeeper] = {}
        self._scores: list[Score] = []
        for seat, row in enumerate(self.seats):
            row.measure.clicked.connect(partial(self._open_parts, seat))
        self.notes = theme.label(role="quiet", wrap=True)
        self.choices = ButtonList()
        self.moves = MoveList(terms)
        self.tabs = QTabWidget()
        self.tabs.setMinimumHeight(30)
        self.tabs.addTab(self.moves, "Log")
        self.rules = RulesReader(terms.game)
        self.tabs.addTab(self.rules, "Rules")
        self.entry = QLineEdit(placeholderText="Or type a move (Ctrl+L)")
        self.entry.setAccessibleName("Move")
        self._legal = QStringListModel(self)
        completer = QCompleter(self._legal, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.entry.setCompleter(completer)
        self.entry.returnPressed.connect(lambda: self.typed.emit(self.entry.text()))
        column = QVBoxLayout(self)
        column.setSpacing(6 if terms.players <= _MOST_ROOMY_SEATS else 2)
        for widget in (self.goal, *self.seats, self.notes):
            column.addWidget(widget)
        column.addWidget(self.choices, 8)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.entry)

    def toggle_rules(self) -> None:
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())

    def follow(self, session: Session) -> None:
        referee, state = session.on_view, session.known
        active = [referee.to_move, *referee.winners()]
        self.goal.setText(goal_line(session, state))
        reader = (session.viewer, session.referee.to_move is None)
        self._scores = self._keepers.setdefault(reader, ScoreKeeper(*reader)).now(referee)
        for seat, (row, score) in enumerate(zip(self.seats, self._scores, strict=True)):
            row.follow(score, state.about(seat), seat in active)
        if session.phase is Phase.HANDING_OVER:
            self.parts.hide()
        elif self.parts.isVisible():
            self._open_parts(self.parts.seat)
        notes = list(state.notes())
        if stacked := stacked_for(referee.positions[: referee.now + 1], session.viewer):
            notes.append(f"Stacked: {', '.join(stacked)}.")
        if referee.terms.link in _OUT_OF_CAMPAIGN and referee.to_move is not None:
            notes.append(_OUT_OF_CAMPAIGN[referee.terms.link])
        self.notes.setText("\n".join(notes))
        self.notes.setVisible(bool(notes))
        self.moves.follow(session.referee, session.viewer)
        self._legal.setStringList(referee.legal_moves() if session.phase is Phase.ASKING else [])

    def _open_parts(self, seat: int, _is_checked: bool = False) -> None:
        self.parts.follow(self._names[seat], self._scores[seat])
        self.parts.open_under(self.seats[seat], seat)
