"""The column that stands beside the table once the game is over."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QTabWidget, QVBoxLayout

from tabletop.app import theme
from tabletop.app.box.changes import LegacyChanges
from tabletop.app.play import set_ups
from tabletop.app.play.end_reasons import EndReasons
from tabletop.app.play.session import Session
from tabletop.match.campaign_link import is_on_record
from tabletop.match.campaigning import conclusion_of
from tabletop.match.challenges import files_of
from tabletop.match.endings import reason
from tabletop.match.log import Line
from tabletop.match.scoring import ScoreKeeper
from tabletop.match.wording import outcome
from tabletop.rules.state import State

_WIDTH = 400
_LONGEST_TITLE = 22  # characters


class EndColumn(QFrame):
    """Of a width that suits reading, which gives way only if the window is too narrow."""

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(_WIDTH), super().sizeHint().height())


class EndScreen(QFrame):
    rematch = Signal()
    shelf = Signal()
    challenges_wanted = Signal()
    campaign_sought = Signal()
    branched = Signal()

    def __init__(self, session: Session, log: Sequence[Line]) -> None:
        super().__init__()
        referee, title = session.referee, outcome(session.referee)
        self._made_for = _circumstances(session)
        self.setProperty("role", "card")
        history = ScoreKeeper(None, sees_all=True).history(referee)
        role = "title" if len(title) <= _LONGEST_TITLE else "heading"
        self.heading = theme.label(title, role, wrap=True)
        lines = [reason(referee, history[-1])]
        is_told = referee.is_conceded or any(score.sudden_win for score in history[-1])
        if not is_told and (ending := referee.ending()) != State.ending(referee.state):
            lines.append(f"How it ended: {ending}.")
        if referee.terms.is_solo_preset:
            lines[0] = " ".join(set_ups.result_lines(session))
        choices = self._choices(session, lines)
        self.details = theme.label(" ".join(lines).strip(), wrap=True)
        self.reasons = EndReasons(referee, history, log)
        self.tabs = QTabWidget(tabBarAutoHide=True)
        self.tabs.addTab(self.reasons, "The score")
        has_legacy = referee.game.legacy and not referee.is_conceded
        self.changes = LegacyChanges(referee) if has_legacy else None
        if self.changes:
            self.tabs.addTab(self.changes, "Lasting changes")
        self._lay_out(choices, session.replay_wanted.emit)
        self.reasons.setHidden(referee.terms.is_arranging)

    def is_for(self, session: Session) -> bool:
        """Whether it is still true, so that it can stay as it has been scrolled or folded."""
        return self._made_for == _circumstances(session)

    def _choices(self, session: Session, lines: list[str]) -> dict[str, Callable[[], object]]:
        """What can be done next. Adds to the lines how the game stands with its campaign."""
        referee, terms = session.referee, session.referee.terms
        choices: dict[str, Callable[[], object]] = {"Rematch": self.rematch.emit}
        if terms.is_arranging:
            lines[:] = ["Play it alone or with others, or save it as a file to play another day."]
            choices = {"Change it": session.undo}
            if not referee.is_conceded:
                save = partial(set_ups.ask_to_save, session, self)
                choices = {"Play it\u2026": self.rematch.emit, "Save it\u2026": save, **choices}
        elif terms.is_solo_preset:
            choices = {"Try again": self.rematch.emit}
            if files_of(terms.game):
                choices["Challenges\u2026"] = self.challenges_wanted.emit
        elif session.storage.is_unrecorded:
            lines.append("This game is not in its campaign yet. It waits on the shelf until it is.")
            choices = {
                "Try again": session.carry_on,
                "Find the file\u2026": self.campaign_sought.emit,
            }
        elif terms.campaign and (conclusion := conclusion_of(referee)):
            lines += [conclusion, f"Game {terms.number} was the campaign\u2019s last."]
            choices = {}
        elif terms.campaign:
            lines.append(f"Game {terms.number} is now in the campaign\u2019s chronicle.")
            choices = {"Next game": self.rematch.emit}
        elif terms.chapter and not is_on_record(referee):
            lines.append("This game went on by itself, and has changed nothing in its campaign.")
            choices = {"Make it a branch\u2026": self.branched.emit}
        is_own = terms.preset and terms.preset.arrangement and terms.par is None
        if is_own and not terms.is_arranging:
            choices["Save set-up\u2026"] = partial(set_ups.ask_to_save, session, self)
        return choices

    def _lay_out(
        self, choices: dict[str, Callable[[], object]], replay: Callable[[], None]
    ) -> None:
        onward, others = QHBoxLayout(), QHBoxLayout()
        for number, (text, then) in enumerate(choices.items()):
            onward.addWidget(theme.button(text, then, "" if number else "primary"))
        others.addWidget(theme.button("Replay", replay))
        others.addWidget(theme.button("Look at the table", lambda: self._fold(True)))
        others.addWidget(theme.button("Shelf", self.shelf.emit))
        self._body = EndColumn()
        column = QVBoxLayout(self._body)
        column.setContentsMargins(14, 6, 10, 10)
        column.addWidget(self.heading)
        column.addWidget(self.details)
        column.addWidget(self.tabs, 1)
        column.addLayout(onward)
        column.addLayout(others)
        self._opener = theme.button("Result", lambda: self._fold(False))
        self._opener.hide()
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(self._body)
        whole.addWidget(self._opener, 0, Qt.AlignmentFlag.AlignTop)

    def _fold(self, is_folded: bool) -> None:
        self._body.setHidden(is_folded)
        self._opener.setVisible(is_folded)


def _circumstances(session: Session) -> tuple[object, ...]:
    referee = session.referee
    terms = referee.terms
    return referee.position, referee.now, terms.chapter, terms.link, session.storage.is_unrecorded
