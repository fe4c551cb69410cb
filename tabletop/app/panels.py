"""What stands beside the table: the scores and moves, and the end screen."""

from typing import Any

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import (
    QCompleter,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.move_list import MoveList
from tabletop.app.prompt import Choices
from tabletop.app.rules_page import RulesPage
from tabletop.app.session import Phase, Session
from tabletop.match.campaigning import conclusion_of
from tabletop.match.terms import Terms
from tabletop.match.wording import outcome, scores_line
from tabletop.rules.state import State

_MOST_ROOMY_SEATS = 4
_MOST_CHRONICLE_LINES = 5


class SeatRow(QFrame):
    def __init__(self, terms: Terms, seat: int) -> None:
        super().__init__()
        is_roomy = terms.players <= _MOST_ROOMY_SEATS
        self.setProperty("role", "seat")
        self.score = theme.label(role="score" if is_roomy else "heading")
        self._about = theme.label(role="small", wrap=True)
        name = theme.label(terms.names[seat], "heading" if is_roomy else "strong")
        colour = terms.game.seats[seat].name
        who = [colour] * (terms.names[seat] != colour)
        who += [f"{terms.bots[seat]} bot"] * bool(terms.bots[seat])
        player = theme.label(", ".join(who), "quiet" if is_roomy else "small")
        for words in (name, player, self._about):
            words.setMinimumWidth(40)
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 4 * is_roomy, 12, 4 * is_roomy)
        grid.setVerticalSpacing(0)
        grid.addWidget(theme.badge_label(terms.game.seats[seat]), 0, 0, 2, 1)
        grid.addWidget(name, 0, 1)
        grid.addWidget(player, 0, 2)
        grid.addWidget(self._about, 1, 1, 1, 2)
        grid.addWidget(self.score, 0, 3, 2, 1)
        grid.setColumnStretch(2, 1)

    def follow(self, score: int, about: str, is_active: bool) -> None:
        self.score.setText(str(score))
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
        self.notes = theme.label(role="quiet", wrap=True)
        self.choices = Choices()
        self.moves = MoveList(terms)
        self.tabs = QTabWidget()
        self.tabs.setMinimumHeight(30)
        self.tabs.addTab(self.moves, "Moves")
        self.tabs.addTab(RulesPage(terms.game), "Rules")
        self.entry = QLineEdit(placeholderText="Or type a move (Ctrl+L)")
        self.entry.setAccessibleName("Move")
        self._legal = QStringListModel(self)
        completer = QCompleter(self._legal, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.entry.setCompleter(completer)
        self.entry.returnPressed.connect(lambda: self.typed.emit(self.entry.text()))
        column = QVBoxLayout(self)
        column.setSpacing(6 if terms.players <= _MOST_ROOMY_SEATS else 2)
        for widget in (*self.seats, self.notes):
            column.addWidget(widget)
        column.addWidget(self.choices, 8)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.entry)
        self.setMinimumWidth(280)

    def toggle_rules(self) -> None:
        self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())

    def follow(self, session: Session) -> None:
        referee, state = session.referee, session.known
        active = [referee.to_move, *referee.winners()]
        for seat, (row, score) in enumerate(zip(self.seats, state.scores(), strict=True)):
            row.follow(score, state.about(seat), seat in active)
        stacked = referee.position.stacked
        notes = state.notes() + [f"Stacked: {', '.join(stacked)}."] * bool(stacked)
        self.notes.setText("\n".join(notes))
        self.notes.setVisible(bool(notes))
        self.moves.follow(referee, session.viewer)
        self._legal.setStringList(referee.legal_moves() if session.phase is Phase.ASKING else [])


class EndScreen(QFrame):
    rematch = Signal()
    shelf = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        referee, terms = session.referee, session.referee.terms
        self.setProperty("role", "card")
        self.heading = theme.label(outcome(referee), "title", wrap=True)
        state = referee.seen_by(None)
        lines = [scores_line(terms.names, state.scores()), *state.notes()]
        if sorted(referee.winners()) != State.winners(state):  # not simply the top scorers
            lines.insert(0, f"{state.ending()[:1].upper()}{state.ending()[1:]}.")
        conclusion = conclusion_of(referee) if terms.chapter else ""
        if session.is_unrecorded:
            lines.append("This game is not in its campaign yet. It waits on the shelf until it is.")
            again = theme.button("Try again", session.carry_on, "primary")
        elif conclusion:
            lines += [conclusion, f"Game {terms.number} was the campaign\u2019s last."]
            again = None
        elif terms.chapter:
            lines += referee.state.chronicle()[:_MOST_CHRONICLE_LINES]
            lines.append(f"Game {terms.number} is now in the campaign\u2019s chronicle.")
            again = theme.button("Next game", self.rematch.emit, "primary")
        else:
            again = theme.button("Rematch", self.rematch.emit, "primary")
        buttons = QHBoxLayout()
        if again:
            buttons.addWidget(again)
        buttons.addWidget(theme.button("Look at the table", self.hide))
        buttons.addWidget(theme.button("Shelf", self.shelf.emit))
        self.details = theme.label("\n".join(lines), wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 14, 24, 20)
        for words in (self.heading, self.details):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(words)
        column.addSpacing(8)
        column.addLayout(buttons)

    def mousePressEvent(self, event: Any) -> None:
        event.accept()  # or the click would fall through to the table
