"""The dialog that sets up a game: who plays, and with which options."""

from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import campaign_files, settings, theme
from tabletop.app.dialogs import check_in_worker
from tabletop.app.rules_reader import RulesReader
from tabletop.app.settings import Seating
from tabletop.app.shelf.rule_choices import RuleChoices
from tabletop.bots import BOTS
from tabletop.common.errors import BadInput
from tabletop.learning.guides import guide_file
from tabletop.match import campaigning
from tabletop.match.challenges import files_of, to_arrange
from tabletop.match.terms import LONGEST_NAME, Terms, agree, as_arguments, fresh_seed, particulars
from tabletop.rules import listed
from tabletop.rules.game import Game, Seat
from tabletop.store.campaigns import Campaign


class SeatChoice(QWidget):
    def __init__(self, seat: Seat, bot: str | None) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText=seat.name, maxLength=LONGEST_NAME)
        self.name.setAccessibleName(f"{seat.name}'s name")
        self.player = QComboBox()
        self.player.setAccessibleName(f"Who plays {seat.name}")
        self.player.addItem("Human", None)
        for name in BOTS:
            self.player.addItem(f"{name.capitalize()} bot", name)
        self.player.setCurrentIndex(max(0, self.player.findData(bot)))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (theme.badge_label(seat), self.name, self.player):
            row.addWidget(widget)


def _seating_of(terms: Terms) -> Seating:
    return Seating(list(terms.names), list(terms.bots), as_arguments(terms)["options"], True)


class NewGameDialog(QDialog):
    agreed = Signal(object)
    guide_wanted = Signal()
    challenges_wanted = Signal()

    def __init__(
        self,
        game: Game[Any],
        parent: QWidget,
        campaign: Campaign | None = None,
        arranged: Terms | None = None,
    ) -> None:
        """For the next game of a campaign, it starts from the players and options of the last.

        For a set-up that has been `arranged`, it starts from that one's seed and options.
        """
        super().__init__(parent)
        self._preset, self._own_seed = arranged.preset if arranged else None, 0
        self._campaign, results = campaign, campaign.results() if campaign else []
        self._heading = (
            f"{campaign_files.title_of(campaign)}: game {len(results) + 1}"
            if campaign
            else game.title + (f": {self._preset.title}" if self._preset else "")
        )
        self.campaign_title = QLineEdit(campaign_files.unused_title(game.title))
        self.campaign_title.setMaxLength(campaign_files.LONGEST_TITLE)
        self.campaign_title.setPlaceholderText("None: nothing will last")
        self.setWindowTitle(f"New game of {game.title}")
        self._game = game
        self.players = QSpinBox(minimum=game.min_players, maximum=game.max_players)
        self.seats = [
            SeatChoice(seat, "medium" if n else None) for n, seat in enumerate(game.seats)
        ]
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.seed.setValue(fresh_seed())
        self.rules = RuleChoices(game)
        self.problem = theme.label(role="alert", wrap=True)
        self.start = theme.button("Start", self._start, "primary")
        self.start.setDefault(True)
        self._lay_out()
        self.players.valueChanged.connect(self._show_seats)
        self.players.setValue(2)
        if campaign and results:
            latest = campaigning.look_back(campaign, len(results), partial(check_in_worker, parent))
            self._carry_over(_seating_of(latest.terms))
            self.rules.choose(as_arguments(latest.terms)["options"])
            self._suggest(campaigning.players_of(results))
        elif last := settings.recall().seatings.get(game.id):
            self._carry_over(last)
            if last.were_advised or last.options != structs.asdict(game.options()):
                self.rules.choose(last.options)
        if arranged:
            self.rules.choose(as_arguments(arranged)["options"])
            if arranged.seed in range(self.seed.maximum() + 1):
                self.seed.setValue(arranged.seed)
            else:  # the box cannot hold it, so its lowest value stands for it
                self._own_seed = arranged.seed
                self.seed.setMinimum(-1)
                self.seed.setSpecialValueText(str(arranged.seed))
                self.seed.setValue(-1)
        self._show_seats()
        self.seats[0].name.setFocus()

    def _carry_over(self, last: Seating) -> None:
        self.players.setValue(len(last.names))
        for seat, name, bot in zip(self.seats, last.names, last.bots, strict=False):
            seat.name.setText(name)
            if seat.player.findData(bot) < 0 and bot:
                seat.player.addItem(f"{bot} bot", bot)
            seat.player.setCurrentIndex(max(0, seat.player.findData(bot)))

    def _suggest(self, known: list[str]) -> None:
        self._advice.setText(
            f"Known here: {listed(known)}. A new name joins; one left out is absent."
        )
        for seat in self.seats:
            completer = QCompleter(known, seat)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            seat.name.setCompleter(completer)

    def _lay_out(self) -> None:
        game, form = self._game, QFormLayout()
        form.setVerticalSpacing(5)
        self._advice = theme.label(
            "What the game changes is kept for the next.", "quiet", wrap=True
        )
        form.addRow("Campaign", self.campaign_title)
        form.addRow(self._advice)
        form.setRowVisible(self.campaign_title, bool(game.legacy and not self._campaign))
        form.setRowVisible(self._advice, bool(game.legacy))
        form.addRow("Players", self.players)
        form.setRowVisible(self.players, game.min_players < game.max_players)
        for seat in self.seats:
            form.addRow(seat)
        form.addRow(self.rules)
        form.setRowVisible(self.rules, bool(self.rules.fields))
        form.addRow("Seed", self.seed)
        others = QHBoxLayout()
        if files_of(game) and not self._campaign and not self._preset:
            others.addWidget(theme.button("Solo challenges\u2026", self._challenge))
        if game.arranging and not self._campaign:
            words = "Rearrange it" if self._preset else f"Arrange the {game.arranging.name}"
            others.addWidget(theme.button(words, partial(self._start, is_to_arrange=True)))
        others.addStretch()
        buttons = QHBoxLayout()
        if guide_file(game) and not self._campaign:
            buttons.addWidget(theme.button("Learn it first", self._learn))
        buttons.addStretch()
        buttons.addWidget(theme.button("Cancel", self.reject))
        buttons.addWidget(self.start)
        column = QVBoxLayout()
        column.addWidget(theme.label(self._heading, "title", wrap=True))
        column.addWidget(theme.label(particulars(game), "quiet"))
        page, scrolling = QWidget(), QScrollArea(widgetResizable=True)
        form.setContentsMargins(0, 0, 4, 0)
        page.setLayout(form)
        scrolling.setWidget(page)
        scrolling.setMinimumWidth(page.minimumSizeHint().width() + 20)
        column.addWidget(scrolling, 1)
        column.addWidget(self.problem)
        column.addLayout(others)
        column.addLayout(buttons)
        self.problem.hide()
        row = QHBoxLayout(self)
        row.setSpacing(20)
        row.setContentsMargins(20, 16, 16, 16)
        row.addLayout(column, 4)
        row.addWidget(RulesReader(game), 5)
        self.resize(940, 600)

    def _learn(self) -> None:
        self.reject()
        self.guide_wanted.emit()

    def _challenge(self) -> None:
        self.reject()
        self.challenges_wanted.emit()

    def _show_seats(self) -> None:
        for number, seat in enumerate(self.seats):
            seat.setVisible(number < self.players.value())

    def _start(self, is_to_arrange: bool = False) -> None:
        seats = self.seats[: self.players.value()]
        try:
            terms = agree(
                self._game,
                len(seats),
                self.seed.value() if self.seed.value() >= 0 else self._own_seed,
                self.rules.values(),
                names=[seat.name.text() for seat in seats],
                bots=[seat.player.currentData() for seat in seats],
            )
            terms = replace(terms, preset=self._preset)
            campaign, title = self._campaign, self.campaign_title.text().strip()
            title = "" if is_to_arrange else title
            if self._game.legacy and title and not campaign:
                campaign = Campaign.open(campaign_files.new_path(title))
            if campaign:
                terms = campaigning.join(campaign, terms, partial(check_in_worker, self))
        except BadInput as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            seatings = settings.recall().seatings | {self._game.id: _seating_of(terms)}
            settings.remember(seatings=seatings)
            self.accept()
            self.agreed.emit(to_arrange(terms) if is_to_arrange else terms)
