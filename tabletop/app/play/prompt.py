"""What is being asked: the line above the table, and buttons for moves that no gesture makes."""

import math
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import theme
from tabletop.app.play.hand import Hand
from tabletop.app.play.session import Phase, Session
from tabletop.app.play.trade_panel import TradePanel
from tabletop.match.barred import Barred
from tabletop.match.trading import Trade, trade_of
from tabletop.match.wording import outcome, whose
from tabletop.rulebook.citations import without_citations
from tabletop.rules.steps import Ask
from tabletop.rules.writing import SKIP, Write

_ROOM_FOR_BUTTONS = 0.32  # of the window's width, as the bar's own is stale after a hand-over
_HEIGHT = 68
_ROOM_WITH_GREYED = 0.36
_MOST_GREYED = 3  # buttons, beyond which they share one menu
_PADDING = 36  # pixels round a button's words


class ButtonList(QScrollArea):
    """Beside the table, for buttons that are too many or too long for the bar."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Choices")
        self._place = 0
        self.hide()

    def keep_place(self) -> None:
        """The next page is this one changed a little, so it opens scrolled as far."""
        self._place = self.verticalScrollBar().value()

    def show_page(self, page: QWidget | None) -> None:
        if old := self.takeWidget():
            old.deleteLater()  # one of its buttons may be in the middle of its click
        self.setVisible(page is not None)
        if page:
            self.setWidget(page)
            self.setMaximumHeight(page.sizeHint().height() + 2)
            bar, place = self.verticalScrollBar(), self._place
            QTimer.singleShot(0, bar, partial(bar.setValue, place))  # once it has been laid out
            self._place = 0

    def offer(self, buttons: list[QPushButton]) -> None:
        page, room = QWidget(), (self.parentWidget() or self).width() - 2 * _PADDING
        grid = QGridLayout(page)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        widest = max(self.fontMetrics().horizontalAdvance(button.text()) for button in buttons)
        columns = max(1, (room + _PADDING) // (widest + _PADDING))
        for number, button in enumerate(buttons):
            button.setText(theme.wrapped(button.text(), self.fontMetrics(), room - 16))
            grid.addWidget(button, *divmod(number, columns))
        self.show_page(page)


class PromptBar(QWidget):
    chose = Signal(str)
    wrote = Signal(str)
    objected = Signal(str, str)
    """A greyed move that was clicked, and why it is not allowed."""

    def __init__(self, session: Session, choices: ButtonList) -> None:
        super().__init__()
        self._session, self._choices = session, choices
        self.narrowed_by = 0
        """Pixels that a panel beside it has taken, which come out of the buttons' room."""
        self._badge = QLabel()
        self.heading = theme.label(role="heading")
        self.prompt = theme.label(wrap=True)
        self.pen = QLineEdit()
        self.pen.setFixedWidth(240)
        self.pen.setAccessibleName("What to write")
        self.pen.returnPressed.connect(self._write)
        self._buttons = QHBoxLayout()
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addStretch()
        words.addWidget(self.heading)
        words.addWidget(self.prompt)
        words.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 0, 14, 0)
        row.setSpacing(10)
        row.addWidget(self._badge)
        row.addLayout(words, 1)
        row.addWidget(self.pen)
        row.addLayout(self._buttons)
        self.setFixedHeight(theme.scaled(_HEIGHT))

    def follow(self, hand: Hand | None) -> None:
        session = self._session
        referee, phase, ask = session.referee, session.phase, session.referee.question
        self.setFixedHeight(theme.scaled(_HEIGHT))
        theme.clear(self._buttons)
        self._choices.show_page(None)
        self.pen.setVisible(hand is not None and isinstance(ask, Write))
        if all(referee.terms.bots) and (phase is Phase.THINKING or session.is_in_motion):
            self._buttons.addWidget(theme.button("Pause", session.pause))
        if session.is_in_motion:
            self.prompt.setText("Click or press Enter to skip ahead.")
            return
        self._badge.setVisible(isinstance(ask, Ask) and not session.countdown.is_running)
        if not isinstance(ask, Ask):
            self.heading.setText("Drawing" if ask else outcome(referee))
            self.prompt.setText("" if ask or referee.terms.is_arranging else "The game is over.")
        else:
            self._badge.setPixmap(theme.badge(referee.game.seats[ask.seat]))
            self.heading.setText(f"{whose(referee.terms.names[ask.seat])} turn")
            waiting = "Thinking…" if phase is Phase.THINKING else "Letting it settle…"
            self.prompt.setText(ask.prompt(session.known) if hand else waiting)
        if phase is Phase.PAUSED:
            self.prompt.setText("Paused.")
            self._buttons.addWidget(theme.button("Carry on", session.carry_on, "primary"))
        if phase is Phase.READING:
            self.prompt.setText("The game waits while you read the guide.")
        if session.can_look:
            self._buttons.addWidget(theme.button("See my secrets", session.ask_to_look))
        if session.put_back_target() is not None:
            self._buttons.addWidget(theme.button("Put it back", session.put_back))
        if hand and isinstance(ask, Write):
            self._offer_pen(ask.suggestion(session.known), hand)
        elif hand and (trade := trade_of(referee, session.known)):
            self._offer_trade(trade, hand)
        elif hand:
            self._grey(hand.barred(), self._offer(hand.buttons, hand))
        self.follow_clock()

    def follow_clock(self) -> None:
        if self._session.countdown.is_running:
            minutes, seconds = divmod(math.ceil(self._session.countdown.seconds_left), 60)
            self.heading.setText(f"{minutes}:{seconds:02} left")

    def _offer_pen(self, suggestion: str, hand: Hand) -> None:
        self.pen.setText(suggestion)
        self.pen.selectAll()
        self.pen.setFocus()
        self._buttons.addWidget(theme.button("Write it", self._write, "primary"))
        self._offer([move for move in hand.buttons if move == SKIP], hand)

    def _write(self) -> None:
        if isinstance(ask := self._session.referee.question, Write):
            self.wrote.emit(ask.move_for(self.pen.text().strip()))

    def _offer_trade(self, trade: Trade, hand: Hand) -> None:
        """The panel has the moves that change the offer, and the bar has the others."""
        theme.clear(self._buttons)
        if self._session.can_look:
            self._buttons.addWidget(theme.button("See my secrets", self._session.ask_to_look))
        room = (self._choices.parentWidget() or self).width()
        panel = TradePanel(trade, self._session.referee.terms.names, room)
        panel.chose.connect(self._choices.keep_place)
        panel.drafted.connect(self._choices.keep_place)
        panel.chose.connect(self.chose)
        panel.drafted.connect(lambda draft: self._offer_trade(draft, hand))
        self._choices.show_page(panel)
        barred = trade.barred if trade.is_draft else hand.barred()
        if trade.is_draft:
            self.prompt.setText("Change the terms beside the table, and make your counter-offer.")
            self._buttons.addWidget(theme.button("Back", partial(self.follow, hand)))
            if not barred:
                send = partial(self.chose.emit, trade.move)
                self._buttons.addWidget(theme.button("Make the counter-offer", send, "primary"))
        else:
            if trade.can_counter:
                haggle = theme.button("Counter", lambda: self._offer_trade(trade.countered(), hand))
                self._buttons.addWidget(haggle)
            for move in (move for move in hand.buttons if move not in trade.additions):
                button = theme.button(hand.label(move), partial(self.chose.emit, move), "primary")
                button.setProperty("move", move)
                self._buttons.addWidget(button)
        self._grey([each for each in barred if each.move in ("propose", "accept")], 0)

    def _grey(self, barred: list[Barred], taken: int) -> None:
        """`taken` is the width of the buttons that are in the bar already."""
        width = sum(self.fontMetrics().horizontalAdvance(each.name) + _PADDING for each in barred)
        fits = taken + width < _ROOM_WITH_GREYED * self.window().width() - self.narrowed_by
        game = self._session.referee.game
        if len(barred) <= _MOST_GREYED and fits:
            for name, reason, move in reversed(barred):
                button = self._greyed_button(name, without_citations(game, reason))
                button.clicked.connect(partial(self._object, move, reason))
        elif barred and not self._session.is_guided:
            lines = [without_citations(game, f"{each.name}: {each.reason}") for each in barred]
            name = "1 barred move" if len(barred) == 1 else f"{len(barred)} barred moves"
            button = self._greyed_button(name, "\n".join(lines))
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setMenu(menu := QMenu(button))
            for line, (_, reason, move) in zip(lines, barred, strict=True):
                menu.addAction(line.replace("&", "&&"), partial(self._object, move, reason))

    def _greyed_button(self, name: str, reason: str) -> QToolButton:
        """It stays enabled, so that a click or a key can ask for the reason."""
        button = QToolButton()
        button.setText(name.replace("&", "&&"))
        button.setProperty("role", "greyed")
        button.setToolTip(theme.tip(without_citations(self._session.referee.game, reason)))
        button.setAccessibleDescription(f"Not allowed. {reason}")
        self._buttons.insertWidget(0, button)
        return button

    def _object(self, move: str, reason: str, _checked: bool = False) -> None:
        self.objected.emit(move, reason)

    def _offer(self, moves: list[str], hand: Hand) -> int:
        """Returns the width that the buttons take in the bar."""
        labels = [hand.label(move) for move in moves]
        width = sum(self.fontMetrics().horizontalAdvance(label) + _PADDING for label in labels)
        fits = width < _ROOM_FOR_BUTTONS * self.window().width() - self.narrowed_by
        buttons = [
            theme.button(label, partial(self.chose.emit, move), "primary" if fits else "choice")
            for move, label in zip(moves, labels, strict=True)
        ]
        for move, button in zip(moves, buttons, strict=True):
            button.setProperty("move", move)
        for button in buttons if fits else ():
            self._buttons.addWidget(button)
        if not fits:
            self._choices.offer(buttons)
            self._buttons.addWidget(theme.label("Choices \u2192", "accent"))
        return width if fits else 2 * _PADDING
