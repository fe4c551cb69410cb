"""The main window's menus."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

import platformdirs
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tabletop.app import settings, theme
from tabletop.app.box.dialog import open_box
from tabletop.app.controls import ControlsSheet
from tabletop.app.dialogs import add_recent_menu, ask_for_file, ask_for_folder, or_say, show
from tabletop.app.play import actions, seat_choices
from tabletop.app.play.screen import TableScreen
from tabletop.app.play.session import Phase
from tabletop.app.sounds import Speaker
from tabletop.match import catalog
from tabletop.match.terms import Link
from tabletop.store import campaigns
from tabletop.store.saves import SUFFIX


class Menus(QObject):
    shelf_wanted = Signal()
    rematch_wanted = Signal()
    file_chosen = Signal(object)
    game_loaded = Signal(object)

    def __init__(self, window: QMainWindow, speaker: Speaker) -> None:
        super().__init__(window)
        self._window = window
        self._speaker = speaker
        self._table: TableScreen | None = None
        self._in_game: list[QAction] = []
        titles = ("&Game", "&View", "&Design", "&Help")
        game, view, design, help_ = map(window.menuBar().addMenu, titles)
        self._fill_game(game)
        self._fill_view(view)
        self._fill_design(design)
        self._at_table(help_, "&Rules", "F1", TableScreen.toggle_rules)
        self._at_table(help_, "&Search the rules", "Ctrl+F", TableScreen.search_rules)
        self._at_table(help_, "Player &aid", "G", TableScreen.show_aid)
        self._item(help_, "&Controls", "F2", lambda: show(ControlsSheet(window)))
        self.shared = [self._undo, self._redo, self._mute]
        """What the table's toolbar shows too."""

    def follow(self, table: TableScreen | None) -> None:
        self._table = table
        for action in self._in_game:
            action.setEnabled(table is not None)
        if table:
            session = table.session
            can_undo = session.undo_target() is not None or session.phase is Phase.SETTLING
            self._undo.setEnabled(can_undo)
            self._redo.setEnabled(session.redo_target() is not None)
            self._restart.setEnabled(session.restart_target() is not None)
            is_under_way = session.referee.to_move is not None and not session.past
            is_busy = session.is_guided or session.phase is Phase.SETTLING
            self._players.setEnabled(is_under_way and not is_busy)
            self._resign.setEnabled(
                self._players.isEnabled() and None in session.referee.terms.bots
            )
            self._box.setEnabled(session.referee.game.legacy is not None)
            link = session.referee.terms.link
            self._find.setEnabled(link is Link.AWAY or session.storage.is_unrecorded)
            self._branch.setEnabled(link is Link.APART)
            for action in self._editing:
                action.setEnabled(session.can_edit)
            table.view.pace = self._pace

    def open_sandbox(self) -> None:
        from tabletop.app.sandbox.launching import launch

        self._open_window(launch, "sandbox")

    def open_lab(self) -> None:
        from tabletop.app.lab.launching import launch

        self._open_window(launch, "lab")

    def start_prototype(self) -> None:
        from tabletop.app.prototype.starting import NewPrototypeDialog

        dialog = NewPrototypeDialog(self._window)
        dialog.made.connect(self.file_chosen)
        show(dialog)

    def _item(self, menu: QMenu, text: str, keys: str, then: Callable[[], object]) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.listFromString(keys))
        action.triggered.connect(lambda: then())
        return action

    def _at_table(
        self, menu: QMenu, text: str, keys: str, then: Callable[[TableScreen], object]
    ) -> QAction:
        self._in_game.append(
            self._item(menu, text, keys, lambda: self._table and then(self._table))
        )
        return self._in_game[-1]

    def _fill_game(self, menu: QMenu) -> None:
        item, at_table = partial(self._item, menu), partial(self._at_table, menu)
        item("&New game…", "Ctrl+N", self.shelf_wanted.emit)
        item("&Open…", "Ctrl+O", self.ask_to_open)
        add_recent_menu(menu, self.file_chosen.emit)
        at_table("&Save", "Ctrl+S", lambda table: self._save(table, table.session.storage.path))
        at_table("Save &as…", "Ctrl+Shift+S", lambda table: self._save(table, None))
        menu.addSeparator()
        self._undo = at_table("&Undo", "Ctrl+Z", TableScreen.undo)
        self._redo = at_table("&Redo", "Ctrl+Shift+Z; Ctrl+Y", TableScreen.redo)
        self._restart = at_table(
            "Restart m&y turn", "Ctrl+Backspace", lambda table: table.session.restart_turn()
        )
        at_table("&Type a move", "Ctrl+L", lambda table: table.side.entry.setFocus())
        at_table("&Hint\tH", "", TableScreen.ask_for_hint)
        warns: QAction = item(
            "&Warn of unused actions", "", lambda: settings.remember(warns=warns.isChecked())
        )
        warns.setCheckable(True)
        warns.setChecked(settings.recall().warns)
        menu.addSeparator()
        at_table("Step ba&ck\t,", "", lambda table: table.reviewer.step(-1))
        at_table("Step forwar&d\t.", "", lambda table: table.reviewer.step(1))
        at_table("Rep&lay from the start", "", lambda table: table.reviewer.replay())
        menu.addSeparator()
        players = menu.addMenu("&Players")
        players.aboutToShow.connect(partial(self._fill_players, players))
        self._players = players.menuAction()
        self._in_game.append(self._players)
        self._resign = at_table(
            "Resi&gn…", "", lambda table: seat_choices.ask_to_resign(table.session, table)
        )
        at_table("Re&match", "Ctrl+R", lambda _: self.rematch_wanted.emit())
        menu.addSeparator()
        self._box = at_table(
            "Look in the bo&x…", "", lambda table: open_box(table.session.referee, table)
        )
        self._find = at_table("&Find the campaign…", "", lambda table: table.campaign_sought.emit())
        self._branch = at_table("Make it a &branch…", "", lambda table: table.branched.emit())
        menu.addSeparator()
        item("&Quit", "Ctrl+Q", self._window.close)

    def _fill_view(self, menu: QMenu) -> None:
        at_table, kept = partial(self._at_table, menu), settings.recall()
        at_table("&Top view\tT", "", lambda table: table.view.toggle_top_view())
        at_table("&Reset view\tSpace", "", TableScreen.reset_view)
        at_table("Take a &picture", "F12", self._take_picture)
        at_table("Photo m&ode…", "Shift+F12", actions.open_photo_mode)
        menu.addSeparator()
        paces, one_of = menu.addMenu("P&ace of moves"), QActionGroup(menu)
        for name in settings.PACES:
            action = self._item(paces, f"&{name.capitalize()}", "", partial(self._set_pace, name))
            action.setCheckable(True)
            action.setChecked(name == kept.pace)
            one_of.addAction(action)
        self._pace = settings.PACES[kept.pace]
        sizes, self._sizes = menu.addMenu("Text &size"), QActionGroup(menu)
        self._item(sizes, "&Larger", "Ctrl++; Ctrl+=", partial(self._step_text_size, 1))
        self._item(sizes, "&Smaller", "Ctrl+-", partial(self._step_text_size, -1))
        sizes.addSeparator()
        for size in settings.TEXT_SIZES:
            action = self._item(sizes, f"{size}%", "", partial(self._set_text_size, size))
            action.setCheckable(True)
            action.setChecked(size == kept.text_size)
            self._sizes.addAction(action)
        self._item(menu, "&Full screen", "F11", self._toggle_full_screen)
        self._mute = self._item(menu, "&Mute", "Ctrl+M", self._follow_mute)
        self._mute.setCheckable(True)
        self._mute.setChecked(kept.muted)
        self._speaker.muted = kept.muted

    def _fill_design(self, menu: QMenu) -> None:
        item, at_table = partial(self._item, menu), partial(self._at_table, menu)
        item("&New prototype…", "Ctrl+Shift+N", self.start_prototype)
        item("&Open a prototype's folder…", "", self._ask_for_prototype)
        item("Load a game &folder…", "", self._ask_for_folder)
        at_table("&Pin a note…", "Ctrl+P", TableScreen.ask_for_note)
        menu.addSeparator()
        self._editing = [
            at_table("Change a &value…", "Ctrl+D", actions.ask_for_value),
            at_table("Stac&k the deck…", "Ctrl+K", actions.ask_for_draw),
            at_table("Overr&ule the refusal", "Ctrl+U", actions.overrule),
        ]
        menu.addSeparator()
        item("Open in the sand&box", "Ctrl+B", self.open_sandbox)
        item("Try in the &lab", "Ctrl+E", self.open_lab)

    def _set_pace(self, name: str) -> None:
        self._pace = settings.PACES[name]
        settings.remember(pace=name)
        self.follow(self._table)

    def _set_text_size(self, size: int) -> None:
        settings.remember(text_size=size)
        theme.set_text_size(size)
        if self._table and not self._table.session.is_in_motion:
            self._table.session.changed.emit()

    def _step_text_size(self, by: int) -> None:
        sizes = self._sizes.actions()
        number = sizes.index(self._sizes.checkedAction()) + by
        if 0 <= number < len(sizes):
            sizes[number].trigger()

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _fill_players(self, menu: QMenu) -> None:
        if self._table:
            seat_choices.fill_players(menu, self._table.session, self._table)

    def _follow_mute(self) -> None:
        speaker = self._speaker
        speaker.muted = self._mute.isChecked()
        speaker.hush()
        settings.remember(muted=speaker.muted)

    def _open_window(self, launch: Callable[..., None], what: str) -> None:
        with or_say(self._window, f"The {what} cannot be opened."):
            if table := self._table:
                launch(table.session.on_view, table.session.viewer)
                table.show_notice(f"This position is opening in the {what}.")
            else:
                launch()

    def ask_to_open(self) -> None:
        from tabletop.prototypes.settings import SHEETS

        endings = " ".join(f"*{each}" for each in (SUFFIX, campaigns.SUFFIX, ".toml", *SHEETS))
        kinds = f"Saves, campaigns, prototypes and sheets ({endings})"
        ask_for_file(self._window, "Open", kinds, self.file_chosen.emit)

    def _ask_for_prototype(self) -> None:
        ask_for_folder(self._window, "Open a prototype's folder", self.file_chosen.emit)

    def _ask_for_folder(self) -> None:
        def load(folder: Path) -> None:
            with or_say(self._window, "That game cannot be loaded."):
                game = catalog.load_game(str(folder))
                self.shelf_wanted.emit()
                self.game_loaded.emit(game)

        title = "Load a game folder that you trust: its code will be run"
        ask_for_folder(self._window, title, load)

    def _save(self, table: TableScreen, path: Path | None) -> None:
        if path is None:
            name, kinds = table.session.referee.game.id + SUFFIX, f"Saves (*{SUFFIX})"
            ask_for_file(table, "Save the game", kinds, partial(self._save, table), name)
            return
        with or_say(self._window, "The game was not saved."):
            table.session.storage.save(path)
            table.show_notice(f"Saved as {path}")

    def _take_picture(self, table: TableScreen) -> None:
        name = f"{table.session.referee.game.id}-{datetime.now():%Y%m%d-%H%M%S}.png"
        actions.take_picture(table, platformdirs.user_pictures_path() / name)
