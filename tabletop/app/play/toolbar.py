"""The buttons below a game's table, and their keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QToolBar

from tabletop.app.play.hand import Hand
from tabletop.app.play.view import TableView


class TableToolbar(QToolBar):
    def __init__(
        self,
        view: TableView,
        ask_for_hint: Callable[[], None],
        reset_view: Callable[[], None],
        shared: list[QAction],
    ) -> None:
        """`shared` are the actions of the menus that it shows too."""
        super().__init__()
        self._view = view

        def by_hand(action: Callable[[Hand], None]) -> Callable[[], None]:
            return partial(view.with_hand, action)

        self._turning = [
            self._tool("Left", "Q", by_hand(lambda hand: hand.turn(anticlockwise=True))),
            self._tool("Right", "E", by_hand(lambda hand: hand.turn(anticlockwise=False))),
        ]
        self._flipping = self._tool("Flip", "F", by_hand(Hand.flip))
        self._cycling = self._tool("Next fit", "X", by_hand(Hand.next_rival))
        self.removeAction(self._cycling)  # a key only, which the caption names when it is of use
        self._hinting = self._tool("Hint", "H", ask_for_hint)
        self.addSeparator()
        self._top_view = self._tool("Top view", "T", view.toggle_top_view)
        self._top_view.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self._tool("Reset", "Space", reset_view)
        self.addSeparator()
        self.addActions(shared)
        for action in (*self._turning, self._flipping, self._cycling):
            action.setVisible(False)
        view.hand_changed.connect(self._follow_hand)

    def add_key(self, text: str, key: str, then: Callable[[], None]) -> None:
        """A button before the hint's, whose key works wherever the focus is but in a text box."""
        action = self._tool(text, key, then)
        action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self.insertAction(self._hinting, action)

    def add_switch(
        self, text: str, key: str, then: Callable[[], None], is_on: bool = False
    ) -> None:
        """A button among the views', which stays down while it is on."""
        action = self._tool(text, key, then)
        action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        action.setCheckable(True)
        action.setChecked(is_on)
        self.insertAction(self._top_view, action)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Where the buttons do not fit, the last ones name their keys in their tooltips only."""
        keyed = [action for action in self.actions() if action.parent() is self._view]
        for action in keyed:
            action.setIconText(action.text())
        keyed.sort(key=lambda action: action not in (*self._turning, self._flipping))
        while keyed and self.sizeHint().width() > self.width():
            action = keyed.pop()
            action.setIconText(action.text().rpartition(" (")[0])

    def _tool(self, text: str, key: str, then: Callable[[], None]) -> QAction:
        action = QAction(f"{text} ({key})", self._view, shortcut=QKeySequence(key))
        action.setToolTip(action.text())
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: then())
        action.triggered.connect(self._return_to_the_hand)
        self._view.addAction(action)
        self.addAction(action)
        return action

    def _return_to_the_hand(self) -> None:
        """With no move to make, Enter stays with what had it, such as a guide's Next."""
        if self._view.hand:
            self._view.setFocus()

    def _follow_hand(self) -> None:
        hand = self._view.hand
        width = self.sizeHint().width()
        for action in self._turning:
            _allow(action, bool((hand and hand.can_turn) or self._view.flicker))
        self._hinting.setEnabled(hand is not None)
        _allow(self._flipping, bool(hand and hand.can_flip))
        _allow(self._cycling, bool(hand and hand.alternatives and len(hand.choices) < 2))
        if self.sizeHint().width() != width:
            self._fit()


def _allow(action: QAction, is_allowed: bool) -> None:
    """A tool takes no room until the game first has a use for it."""
    if is_allowed:
        action.setVisible(True)
    action.setEnabled(is_allowed)
