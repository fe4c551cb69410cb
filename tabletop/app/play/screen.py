"""A game in the window: ties its session to the table and the panels."""

import math
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSplitter, QVBoxLayout, QWidget

from tabletop.app import theme
from tabletop.app.aid_sheet import AidSheet
from tabletop.app.dialogs import ask_for_text
from tabletop.app.play.card_strip import CardStrip
from tabletop.app.play.confirming import warn_of
from tabletop.app.play.counting import Counter
from tabletop.app.play.end_screen import EndScreen
from tabletop.app.play.explaining import Explainer
from tabletop.app.play.following import Follower
from tabletop.app.play.framing import Framer
from tabletop.app.play.hand import Hand
from tabletop.app.play.hand_over import HandOver
from tabletop.app.play.news import HEIGHT, NewsBand
from tabletop.app.play.pile_browser import PileBrowser
from tabletop.app.play.prompt import PromptBar
from tabletop.app.play.reviewing import Reviewer
from tabletop.app.play.sequel import Sequel
from tabletop.app.play.session import Phase, Session
from tabletop.app.play.side_panel import SidePanel
from tabletop.app.play.streaming import StreamPlayer
from tabletop.app.play.toolbar import TableToolbar
from tabletop.app.play.trade_panel import TradePanel
from tabletop.app.play.view import TableView
from tabletop.app.rule_links import CitingLabel
from tabletop.app.sounds import Speaker
from tabletop.common.errors import BadInput, IllegalMove
from tabletop.geometry.paths import hand_paths
from tabletop.geometry.playback import Playback
from tabletop.learning.hints import Hint
from tabletop.match import editing, notes
from tabletop.match.secrecy import keeps_secrets
from tabletop.match.wording import preview
from tabletop.model.motion import Motion, moved_between
from tabletop.model.pose import Vec3
from tabletop.render.camera import Camera
from tabletop.rulebook.aids import read_aid
from tabletop.rulebook.citations import without_citations

_STEPS_OF_A_TIMER = 30
_NARROWEST_SIDE = 280


class TableScreen(QSplitter):
    rematch = Signal()
    shelf = Signal()
    challenges_wanted = Signal()
    campaign_sought = Signal()
    branched = Signal()

    def __init__(self, session: Session, speaker: Speaker, shared: list[QAction]) -> None:
        super().__init__(childrenCollapsible=False)
        self.session = session
        self.view = TableView(speaker)
        self.side = SidePanel(session.referee.terms)
        self.prompt = PromptBar(session, self.side.choices)
        self.cards = CardStrip()
        self.news = NewsBand()
        self.follower = Follower(session, self.view, self.side.moves, self.news)
        self.reviewer = Reviewer(session, self.view, self.side.moves)
        self._table = session.referee.game.table
        self._known = session.known
        self.framer = Framer(self._table, self.view)
        self.explainer = Explainer(session, self.view, lambda: bool(self.follower.changes.pieces))
        self.counter = Counter(session.referee.game, self.view, lambda: self._known)
        self.hand_over = HandOver()
        self.alert = CitingLabel(session.referee.game, "alert")
        self.citing = [self.alert]
        """Whatever may cite a rule for F1 to open, the most urgent first."""
        self.notice = theme.label(role="notice", wrap=True)
        self._notice_timer = QTimer(self, singleShot=True, interval=4000)
        self._notice_timer.timeout.connect(self.notice.hide)
        self.end: EndScreen | None = None
        self.last_tried = ""
        """The move that was last refused in this position, if any."""
        self._rule_shown = ""
        self._left = QWidget()
        self._tools = TableToolbar(self.view, self.ask_for_hint, self.reset_view, shared)
        self._tools.add_key("Again", "R", self.follower.play_again)
        if session.referee.game.needs_physics:
            self._tools.add_switch("Slow", "Z", self.view.toggle_slow_motion)
        self.side.tabs.setCornerWidget(theme.button("Aid (G)", self.show_aid, "tool"))
        self._tools.add_switch("Explain", "I", self.explainer.toggle, self.explainer.is_on)
        self._tools.add_switch("All", "O", self.framer.toggle_all)
        self.piles = PileBrowser(session, self.view)
        self._tools.add_key("Piles", "P", self.piles.toggle)
        self._sequel = Sequel(session, self._play)
        self._lay_out()

        self.view.caption = lambda move: preview(session.referee, move, session.viewer)
        self.view.describe = self._describe
        self.cards.play_on(self.view)
        self.view.chose_both.connect(self._sequel.play)
        self.prompt.objected.connect(self._refuse)
        session.countdown.ticked.connect(self._follow_clock)
        self.view.chose.connect(self._play)
        self.view.objected.connect(self._refuse)
        self.view.returned.connect(session.put_back)
        self.view.tabbed.connect(self._focus_on_buttons)
        self.view.played.connect(session.shown)
        self.follower.prompted.connect(self.prompt.prompt.setText)
        self.prompt.chose.connect(self._play)
        self.prompt.wrote.connect(self._play_typed)
        self.side.moves.itemActivated.connect(self.ask_for_note)
        session.hinted.connect(self._show_hint)
        self.side.typed.connect(self._play_typed)
        self.hand_over.ready.connect(session.take_over)
        session.changed.connect(self._follow_session)
        if session.referee.game.needs_physics:
            StreamPlayer(session, self.view)
        session.moved.connect(self._show_motions)
        session.alert.connect(self.show_alert)
        self.alert.rule_wanted.connect(self.show_rule)
        self.view.reworded = partial(without_citations, session.referee.game)
        self._show_table()
        self.side.follow(session)  # the set-up may be played before any position is shown
        self.framer.follow(self._known, None, None)
        self.reset_view()

    def leave(self) -> None:
        self.reviewer.stop()
        self.view.stop()
        self.view.redraw()  # which also stops it refining
        self.session.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """So that an animation can be skipped wherever the focus is."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.view.skip()
        else:
            super().keyPressEvent(event)

    def show_alert(self, text: str) -> None:
        self.alert.show_text(text)
        self.alert.setVisible(bool(text))

    def show_notice(self, text: str) -> None:
        self.notice.setText(text)
        self.notice.show()
        self._notice_timer.start()

    def show_beside(self, column: QWidget) -> None:
        """The table makes room for it, so that nothing is covered."""
        self._stage.addWidget(column, 0, 1, 2, 1)
        column.show()

    def undo(self) -> None:
        self.show_alert("")
        self.session.undo()

    def redo(self) -> None:
        self.show_alert("")
        self.session.redo()

    def ask_for_hint(self) -> None:
        self.show_notice("Looking for a good move…")
        self.session.ask_for_hint()

    def show_rule(self, citing: str) -> None:
        self._rule_shown = citing
        self.side.tabs.setCurrentWidget(self.side.rules)
        self.side.rules.page.show_rule(citing)

    def toggle_rules(self) -> None:
        """At the rule that is being cited, if one is."""
        cited = next((each.cited for each in self.citing if each.isVisible() and each.cited), "")
        if cited and (cited != self._rule_shown or not self.side.rules.isVisible()):
            self.show_rule(cited)
        else:
            self.side.toggle_rules()

    def search_rules(self) -> None:
        self.side.tabs.setCurrentWidget(self.side.rules)
        self.side.rules.search.setFocus()
        self.side.rules.search.selectAll()

    def show_aid(self) -> None:
        game = self.session.referee.game
        try:
            AidSheet(game, read_aid(game), self).show()
        except BadInput as error:
            self.show_alert(str(error))

    def edit(self, change: str) -> None:
        self.show_alert("")
        self.session.edit(change)

    def ask_for_note(self) -> None:
        """For the move chosen in the list, or else the latest."""
        session, chosen = self.session, self.side.moves.chosen()
        referee, maker = session.referee, session.author
        if session.phase is Phase.HANDING_OVER:
            return
        index = referee.now if chosen is None else chosen
        question = f"Your note on move {index}" if index else "Your note on the set-up"
        old, is_in_the_open = notes.own_note(referee, index, maker), False
        if keeps_secrets(referee.game) and referee.to_move is not None and maker is not None:
            question += f", for {referee.terms.names[maker]} alone until the game ends"
            is_in_the_open = maker != session.viewer

        def pin(text: str) -> None:
            # With everyone looking, an earlier note is added to without being shown.
            session.pin_note(index, f"{old} {text}".strip() if is_in_the_open else text, maker)
            self.side.follow(session)

        ask_for_text(self, "Pin a note", f"{question}:", "" if is_in_the_open else old, pin)

    def reset_view(self) -> None:
        self.view.frame(
            Camera(bearing=self._table.bearing, pitch=self._table.pitch or Camera().pitch)
        )

    def _lay_out(self) -> None:
        self._stage = stage = QGridLayout()
        stage.setRowMinimumHeight(0, HEIGHT)
        stage.addWidget(self.view, 1, 0)
        stage.addWidget(self.news, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        stage.setRowStretch(1, 1)
        stage.setColumnStretch(0, 1)
        # These float over the news, so that showing one does not resize the picture.
        for message in (self.alert, self.notice):
            stage.addWidget(message, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
            message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            message.hide()
        column = QVBoxLayout(self._left)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.prompt)
        column.addWidget(self.reviewer.bar)
        column.addLayout(stage, 1)
        column.addWidget(self.explainer.legend)
        column.addWidget(self.cards)
        column.addWidget(self._tools)
        self.addWidget(self._left)
        self.addWidget(self.side)
        self.addWidget(self.hand_over)
        self.setStretchFactor(0, 1)
        self.setSizes([960, 310, 0])

    def _describe(self, piece: str, point: Vec3) -> str:
        lines = (self._table.describe(self._known, piece, point), self.piles.caption(piece))
        return "\n".join(filter(None, lines))

    def _play(self, move: str) -> None:
        if warn_of(move, self.session, self, self._commit):
            self.view.dropped = None
        else:
            self._commit(move)

    def _commit(self, move: str) -> None:
        self.show_alert("")
        self.notice.hide()
        if not self.side.entry.hasFocus():
            self.view.setFocus()
        if editing.is_edit(self.side.entry.text()):
            self.side.entry.clear()  # a refused edit is not for the next person to read
        self.last_tried = move  # in case physics refuses it
        self.session.play(move)

    def _refuse(self, move: str, reason: str) -> None:
        self.last_tried = move
        self.show_alert(reason)

    def _focus_on_buttons(self) -> None:
        holders = (self.end or self.prompt, self.side.choices)
        buttons = [b for each in holders for b in each.findChildren(QPushButton) if b.isVisible()]
        for one, other in pairwise((self.view, *buttons)):
            self.setTabOrder(one, other)
        (buttons[0] if buttons else self.side.entry).setFocus(Qt.FocusReason.TabFocusReason)

    def _play_typed(self, typed: str) -> None:
        if not typed.strip():
            self.view.setFocus()
        elif self.session.past:
            self.show_alert("This is the past. Go back to the game, or play on from here.")
        elif editing.is_edit(typed) and typed not in self.session.referee.legal_moves():
            self.edit(typed)
            self.side.entry.selectAll()
        elif self.session.phase is not Phase.ASKING:
            self.show_alert("Wait until it is your turn.")
        else:
            try:
                self._play(self.session.referee.legal_move(typed))
                self.side.entry.clear()
            except IllegalMove as error:
                self._refuse(typed, str(error))

    def _show_hint(self, hint: Hint) -> None:
        label = self.view.hand.label(hint.move) if self.view.hand else hint.move
        # The reasons draw on the seat's secrets, so they are not for everyone to read.
        is_alone = self.session.viewer == self.session.referee.to_move
        why = hint.why if is_alone else "See your secrets and ask again, to read why."
        self.show_notice(self.view.reworded(f"Hint: {label.rstrip('.')}. {why}"))
        self._notice_timer.stop()  # it stays until the move is made
        self.view.with_hand(lambda hand: hand.suggest(hint.move))

    def _follow_session(self) -> None:
        session, hand = self.session, None
        if not self._notice_timer.isActive():
            self.notice.hide()  # a hint, for another position
        if session.phase is not Phase.SETTLING and self.last_tried not in session.referee.refused:
            self.last_tried = ""
        if not session.is_in_motion:
            if session.phase is not Phase.SETTLING:
                self.view.dropped = None
            self._show_table()
            self.side.follow(session)
            if session.phase is Phase.ASKING:
                hand = Hand(session.referee, self.view.pieces, self._known)
            self._show_cards(hand)
        if session.phase not in (Phase.SHOWING, Phase.SETTLING):
            referee = session.referee
            goes_on = referee.position.by == referee.to_move
            self.framer.follow(self._known, referee.question, hand, goes_on)
        self.view.offer(hand)
        self.follower.follow()
        if not session.is_in_motion:
            self.explainer.follow()
        self.piles.follow()
        self._follow_ending()
        self._follow_hand_over()
        self.prompt.follow(hand)
        if isinstance(self.side.choices.widget(), TradePanel):
            self.side.notes.hide()  # the panel needs their room
        self.prompt.setHidden(session.past is not None)
        self.reviewer.bar.setFixedHeight(self.prompt.maximumHeight())
        self.reviewer.follow()
        self.side.setMinimumWidth(theme.scaled(_NARROWEST_SIDE))

    def _follow_clock(self) -> None:
        self.prompt.follow_clock()
        if self._sand_left() != self._sand_shown:
            self._show_table()

    def _sand_left(self) -> float | None:
        """In steps, since each one has the table drawn again."""
        countdown = self.session.countdown
        if not countdown.is_running or countdown.clock is None:
            return None
        steps = math.ceil(countdown.seconds_left / countdown.clock.seconds * _STEPS_OF_A_TIMER)
        return max(0, steps - 0.5) / _STEPS_OF_A_TIMER

    def _show_cards(self, hand: Hand | None) -> None:
        viewer, pieces = self.session.viewer, {piece.id: piece for piece in self.view.pieces}
        held = () if viewer is None else self._table.hand(self._known, viewer) or ()
        is_hidden = viewer is None and self.session.referee.to_move is not None
        instead = "You hold no cards." if viewer is not None else "Every hand lies open."
        instead = "Hands are hidden while everyone looks." if is_hidden else instead
        self.cards.show_cards(
            [pieces[n] for n in held], hand.playable() if hand else set(), instead
        )

    def _follow_hand_over(self) -> None:
        referee, is_covered = self.session.referee, self.session.phase is Phase.HANDING_OVER
        for widget in (self._left, self.side):
            widget.setHidden(is_covered)
            widget.setDisabled(is_covered)  # or a shortcut could move the focus there
        if is_covered and isinstance(seat := referee.to_move, int):
            # A refusal, a hint or a half-typed move can betray the last person's secret.
            self.show_alert("")
            self.notice.hide()
            self.side.entry.setText("")
            self.hand_over.wait_for(referee.terms, seat)
        elif not self.hand_over.isHidden():
            self.hand_over.hide()
            self.view.setFocus()

    def _show_table(self) -> None:
        self._known, self._sand_shown = self.session.known, self._sand_left()
        pieces = {piece.id: piece for piece in self.session.pieces()}
        if self._sand_shown is not None:
            pieces |= {p.id: p for p in self._table.timers(self._known, self._sand_shown)}
        self.view.show_pieces(list(pieces.values()))
        self.cards.setVisible(self._table.hand(self._known, 0) is not None)

    def _follow_ending(self) -> None:
        if self.end and not self.end.is_for(self.session):
            self.end.hide()
            self.end.deleteLater()
            self.end = None
            self.view.setFocus()
        if self.session.phase is Phase.OVER and self.end is None:
            self.end = EndScreen(self.session, self.side.moves.log.lines)
            self.end.reasons.chose_position.connect(self.side.moves.chose_position)
            self.end.rematch.connect(self.rematch)
            self.end.challenges_wanted.connect(self.challenges_wanted)
            self.end.shelf.connect(self.shelf)
            self.end.campaign_sought.connect(self.campaign_sought)
            self.end.branched.connect(self.branched)
            self.show_beside(self.end)

    def _show_motions(self, motions: list[Motion]) -> None:
        if editing.is_edit(self.side.entry.text()) and not self.alert.text():
            self.side.entry.clear()  # it has been made, and may be a secret
        if self.view.is_live:
            self.view.end_live()
            return
        if not self.session.referee.terms.physics:
            before, after = self.view.pieces, self.session.referee.pieces(self.session.viewer)
            motions = [Motion(after, hand_paths(before, after, moved_between(before, after)), {})]
        by_hand, self.view.dropped = self.view.dropped is not None, None
        self.view.play([Playback(m, by_hand and n == 0) for n, m in enumerate(motions)])
