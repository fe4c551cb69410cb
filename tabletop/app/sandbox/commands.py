"""The sandbox's menus, toolbar and keys."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QComboBox, QMainWindow, QMenu, QToolBar

from tabletop.app import autosaves, dialogs
from tabletop.app.sandbox.documents import Documents
from tabletop.app.sandbox.hand_bar import HandBar
from tabletop.app.sandbox.hands import Hands
from tabletop.app.sandbox.photos import open_photo_mode
from tabletop.app.sandbox.search import SearchDialog
from tabletop.app.sandbox.table_panel import TablePanel
from tabletop.app.sandbox.view import SIGHTS, SandboxView
from tabletop.common import resources
from tabletop.sandbox import files, number_tools, tools

_SPEEDS = {"Full speed": 1, "Half speed": 0.5, "Quarter speed": 0.25, "Tenth speed": 0.1}
_BETWEEN_DIGITS = 0.8  # seconds within which two digits are one number
_SECTIONS = ("Spread", "Gather all", "Take one", "To hand")  # the first tool of each
_ANY = "Layouts, prototypes, meshes and pictures ({})".format(
    " ".join(f"*{suffix}" for suffix in files.TABLES + files.SOLIDS + files.PICTURES)
)


class Commands(QObject):
    def __init__(
        self,
        window: QMainWindow,
        view: SandboxView,
        documents: Documents,
        table: TablePanel,
        hands: Hands,
    ) -> None:
        super().__init__(window)
        self._window, self._view, self._player = window, view, view.player
        self._documents, self._table = documents, table
        self._digit: tuple[int, float, list[str]] = (0, 0, [])  # the last typed, when, and at what
        self.toolbar = QToolBar(movable=False)
        self.actions: dict[str, QAction] = {}
        menus = ("&File", "&Edit", "&Piece", "H&and", "&Table", "&View", "&Help")
        file, edit, piece, hand, table_menu, view_menu, help_ = map(window.menuBar().addMenu, menus)
        self._file_menu(file)
        self._edit_menu(edit)
        piece.aboutToShow.connect(partial(self._fill, piece, only_suited=False))
        self.hand_bar = HandBar(view, documents, hand)
        self._table_menu(table_menu, hands)
        self._view_menu(view_menu)
        self._add(help_, "Controls", "F2", self._show_controls)
        self._tool_keys()
        view.changed.connect(self._follow)
        view.asked_for_menu.connect(self._pop_up)

    def use(self, tool: tools.Tool) -> None:
        if tool is not tools.SEARCH:
            self._view.use(tool)
        elif piles := tool.targets(self._player, self._player.targets):
            dialogs.show(SearchDialog(self._view, piles[0].id))

    def _add(
        self, menu: QMenu, text: str, keys: str, then: Callable[[], object], on_bar: bool = False
    ) -> QAction:
        action = self.actions[text] = menu.addAction(text)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.triggered.connect(lambda: then())
        if on_bar:
            action.setToolTip(f"{text} ({keys.partition(';')[0]})" if keys else text)
            action.setIconText(text)
            self.toolbar.addAction(action)
        return action

    def _switch(self, menu: QMenu, text: str, keys: str, then: Callable[[bool], object]) -> None:
        def toggled() -> None:
            self._view.act(lambda: then(action.isChecked()))

        action = self._add(menu, text, keys, toggled, on_bar=True)
        action.setCheckable(True)

    def _file_menu(self, menu: QMenu) -> None:
        documents, ask = self._documents, partial(dialogs.ask_for_file, self._window)
        self._add(menu, "Clear the table", "Ctrl+N", documents.clear)
        self._add(menu, "Open\u2026", "Ctrl+O", partial(ask, "Open", _ANY, documents.open))
        dialogs.add_recent_menu(menu, documents.open, files.TABLES)
        self._add(menu, "Add from a file\u2026", "Ctrl+I", partial(ask, "Add", _ANY, documents.add))
        example = resources.seed("prototypes/harbour.csv")
        self._add(menu, "Open the example prototype", "", partial(documents.open, example))
        last = self._add(menu, "Reopen the last table", "", self._reopen)
        menu.aboutToShow.connect(lambda: last.setEnabled(bool(autosaves.kept_tables())))
        self._add(menu, "Start again", "Ctrl+R", documents.start_again)
        menu.addSeparator()
        self._add(menu, "Save", "Ctrl+S", self._save)
        self._add(menu, "Save as\u2026", "Ctrl+Shift+S", self._save_as)
        setup = self._add(menu, "Save as the set-up", "", self._offer_setup, on_bar=True)
        cards = self._add(menu, "Cards and printing", "Ctrl+Shift+P", self._show_cards, on_bar=True)

        def follow_file() -> None:
            setup.setVisible(documents.opened.setup is not None)
            cards.setVisible(documents.opened.prototype is not None)

        documents.changed.connect(follow_file)
        follow_file()
        menu.addSeparator()
        self._add(menu, "Close", "Ctrl+W; Ctrl+Q", self._window.close)

    def _edit_menu(self, menu: QMenu) -> None:
        player, act = self._player, self._view.act
        self._add(menu, "Undo", "Ctrl+Z", partial(act, player.undo), on_bar=True)
        self._add(menu, "Redo", "Ctrl+Shift+Z; Ctrl+Y", partial(act, player.redo), on_bar=True)
        menu.addSeparator()
        self.toolbar.addSeparator()
        self._add(menu, "Select all", "Ctrl+A", partial(act, player.select_all))
        self._add(menu, "Select the next", "N", partial(act, partial(player.select_next, 1)))
        self._add(
            menu, "Select the previous", "Shift+N", partial(act, partial(player.select_next, -1))
        )
        menu.addSeparator()
        self._switch(menu, "Snap", "X", self._table.snap)
        self._add(menu, "Add or remove a snap point", "Z", self._mark_snap_point)
        self._add(
            menu, "Remove all snap points", "", partial(act, partial(player.set_snap_points, ()))
        )
        self._switch(menu, "Ruler", "M", self._measure)

    def _table_menu(self, menu: QMenu, hands: Hands) -> None:
        self.toolbar.addSeparator()
        self._switch(menu, "Pause", "P", partial(setattr, self._view, "is_paused"))
        self._add(menu, "Step", ".", self._step, on_bar=True)
        self.speeds = QComboBox()
        self.speeds.setAccessibleName("Speed")
        self.speeds.addItems(list(_SPEEDS))
        self.speeds.currentTextChanged.connect(self._set_speed)
        self.toolbar.addWidget(self.speeds)
        self._add(
            menu,
            "Next speed",
            ",",
            lambda: self.speeds.setCurrentIndex((self.speeds.currentIndex() + 1) % len(_SPEEDS)),
        )
        menu.addSeparator()
        self._add(
            menu, "Gather every deck", "Ctrl+G", partial(self._view.act, self._player.gather_all)
        )
        self._add(menu, "Bump", "B", self._table.bump)
        self._add(menu, "Level", "", partial(self._table.tilt, 0, 0))
        menu.addSeparator()
        self._add(
            menu, "Pass to the next player", "Ctrl+P", lambda: hands.pass_to(self._player.seat + 1)
        )

    def _view_menu(self, menu: QMenu) -> None:
        view = self._view
        self.toolbar.addSeparator()
        for number, sight in enumerate(SIGHTS, start=5):
            self._switch(menu, sight, f"F{number}", partial(self._show_sight, sight))
        menu.addSeparator()
        self.toolbar.addSeparator()
        self._add(
            menu,
            "Top view",
            "T",
            lambda: view.reset_view(None if view.camera.pitch == 90 else 90),
            on_bar=True,
        )
        self._add(menu, "Reset view", "Space", view.reset_view, on_bar=True)
        self._add(
            menu, "Photo mode\u2026", "Shift+F12", partial(open_photo_mode, view, self._documents)
        )
        mute = self._add(menu, "Mute", "Ctrl+M", lambda: view.noises.mute(mute.isChecked()))
        mute.setCheckable(True)
        mute.setChecked(view.noises.speaker.muted)

    def _tool_keys(self) -> None:
        def bind(keys: str, tool: Callable[[], tools.Tool]) -> None:
            action = QAction(self._window)
            action.setShortcuts(QKeySequence.listFromString(keys.replace("Del", "Del; Backspace")))
            action.triggered.connect(lambda: self.use(tool()))
            self._window.addAction(action)

        for key in {tool.key for tool in tools.TOOLS if not tool.key.isdigit()}:
            bind(key, partial(tools.tool_for, key, self._player))
        for digit in range(10):
            bind(str(digit), partial(self._number_tool, digit))

    def _number_tool(self, digit: int) -> tools.Tool:
        """Two digits typed quickly at a die are one number, if it has such a face."""
        targets, now = self._player.targets, time.monotonic()
        tens, then, names = self._digit
        self._digit = (digit, now, [thing.id for thing in targets])
        values = {face.value for face in number_tools.faces_of(targets)}
        if now < then + _BETWEEN_DIGITS and names == self._digit[2] and 10 * tens + digit in values:
            self._digit = (0, 0, [])
            return number_tools.number_tool(10 * tens + digit, self._player)
        return number_tools.number_tool(digit, self._player)

    def _fill(self, menu: QMenu, only_suited: bool) -> None:
        def add(to: QMenu, tool: tools.Tool) -> None:
            is_suited = bool(tool.targets(self._player, self._player.targets))
            if is_suited or not only_suited:
                action = to.addAction(f"{tool.name}\t{tool.key}", partial(self.use, tool))
                action.setEnabled(is_suited)

        menu.clear()
        if tools.DEALS[0].targets(self._player, self._player.targets) or not only_suited:
            deals = menu.addMenu("Deal")
            for tool in tools.DEALS:
                add(deals, tool)
        if faces := number_tools.faces_of(self._player.targets):
            setting = menu.addMenu("Set face")
            for face in faces:
                text = (face.label or str(face.value)).replace("&", "&&")
                setting.addAction(text, partial(self.use, number_tools.face_tool(face)))
        for tool in tools.TOOLS:
            if tool.name in _SECTIONS:
                menu.addSeparator()
            add(menu, tool)

    def _pop_up(self, at: QPoint) -> None:
        menu = QMenu(self._window)
        if self._player.pointed:
            self._fill(menu, only_suited=True)
        else:
            names = (
                "Undo",
                "Select all",
                "Gather every deck",
                "Add from a file\u2026",
                "Bump",
                "Level",
                "Reset view",
            )
            menu.addActions([self.actions[name] for name in names])
        if point := self._view.snap_point():
            is_there = point in self._player.sandbox.snapping.points
            toggle = partial(self._view.act, partial(self._player.toggle_snap_point, point))
            menu.addAction(f"{'Remove the' if is_there else 'Add a'} snap point here\tZ", toggle)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(at)

    def _follow(self) -> None:
        sandbox = self._player.sandbox
        self.actions["Snap"].setChecked(sandbox.snapping.grid != "none")
        self.actions["Remove all snap points"].setEnabled(bool(sandbox.snapping.points))
        for name, deed in (("Undo", sandbox.undoable), ("Redo", sandbox.redoable)):
            self.actions[name].setEnabled(deed is not None)
            self.actions[name].setText(f"{name} {deed or ''}".strip())

    def _show_sight(self, sight: str, on: bool) -> None:
        (self._view.sights.add if on else self._view.sights.discard)(sight)

    def _mark_snap_point(self) -> None:
        if point := self._view.snap_point():
            self._view.act(partial(self._player.toggle_snap_point, point))
        else:
            self._view.told.emit("Point at the table or at a piece, and press Z.")

    def _measure(self, on: bool) -> None:
        self._view.is_measuring, self._view.ruler, self._player.pointed = on, None, None

    def _step(self) -> None:
        self.actions["Pause"].setChecked(True)
        self._view.is_paused = True
        self._view.step()
        self._view.update()

    def _set_speed(self, name: str) -> None:
        self._view.speed = _SPEEDS[name]
        self._view.setFocus()
        self._view.update()

    def _reopen(self) -> None:
        if tables := autosaves.kept_tables():
            self._documents.open(tables[0].path)

    def _save(self) -> None:
        opened = self._documents.opened
        if path := self._documents.saves_to:
            self._documents.save(path)
        elif opened.setup and opened.prototype and opened.path == opened.prototype.path.absolute():
            self._offer_setup()
        else:
            self._save_as()

    def _offer_setup(self) -> None:
        if setup := self._documents.opened.setup:
            details = "The prototype will open this way, and its figures will show it."
            if setup.exists():
                details += " This replaces the set-up that it has now."
            save = partial(self._documents.save, setup)
            choices: dict[str, Callable[[], object]] = {
                "Save as the set-up": save,
                "Save as\u2026": self._save_as,
            }
            dialogs.tell(self._window, "Save this table as the set-up?", details, choices)

    def _show_cards(self) -> None:
        from tabletop.app.prototype.window import open_prototype

        if prototype := self._documents.opened.prototype:
            open_prototype(prototype.path)

    def _save_as(self) -> None:
        path = self._documents.opened.path
        name = f"{path.stem} table" if path else "table"
        save = self._documents.save
        prototype = self._documents.opened.prototype
        file = f"{prototype.folder / name if prototype and not prototype.is_bare else name}.toml"
        dialogs.ask_for_file(self._window, "Save as a layout", "Layouts (*.toml)", save, file)

    def _show_controls(self) -> None:
        controls = resources.asset("sandbox-controls.md").read_text("utf-8")
        dialogs.tell(self._window, controls, "").setTextFormat(Qt.TextFormat.MarkdownText)
