"""The main window: the way between the shelf and a game."""

import dataclasses
import gc
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from filelock import BaseFileLock
from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from tabletop import catalog
from tabletop.app import autosaves, campaign_files, jobs, settings, theme
from tabletop.app.autosaves import Autosave, Unfinished
from tabletop.app.chronicle import ChronicleDialog
from tabletop.app.dialogs import or_say, show, tell
from tabletop.app.menus import Menus
from tabletop.app.new_game import NewGameDialog
from tabletop.app.reloading import Watcher
from tabletop.app.session import Session
from tabletop.app.shelf import Shelf, describe
from tabletop.app.sounds import Speaker
from tabletop.app.table_screen import TableScreen
from tabletop.app.worker import Worker
from tabletop.errors import BadInput
from tabletop.match import campaigning, revising, saving
from tabletop.match.referee import Referee
from tabletop.match.terms import Terms, as_arguments, fresh_seed, inheritance
from tabletop.render.renderer import renderer
from tabletop.rules.game import Game
from tabletop.store import campaigns
from tabletop.store.campaigns import Campaign


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.apply_theme()
        self.table: TableScreen | None = None
        self.shelf = Shelf()
        self.speaker = Speaker()
        self._worker = Worker(self)
        self._worker.failed.connect(self._failed_to_start)
        self._watcher = Watcher(self)
        self._watcher.changed.connect(self._reload)
        self._waiting = theme.label("Setting up the table…", "heading")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.shelf)
        self._pages.addWidget(self._waiting)
        self.setCentralWidget(self._pages)
        self._menus = Menus(self)
        self.shelf.chosen.connect(self.set_up)
        self.shelf.tools.addWidget(theme.button("Sandbox", self._menus.open_sandbox))
        self.shelf.tools.addWidget(theme.button("Lab", self._menus.open_lab))
        self.shelf.resumed.connect(self._resume)
        self.shelf.discarded.connect(self._ask_to_discard)
        self.shelf.chronicle_opened.connect(self.open_chronicle)
        self.shelf.played_on.connect(self._play_on)
        self._campaign_lock: BaseFileLock | None = None
        self._crashed = [game for game in autosaves.unfinished() if game.crashed]
        if not self.restoreGeometry(settings.recall().geometry):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        self.show_shelf()

    def show_shelf(self) -> None:
        self._leave_game()
        self.shelf.list_games()
        self.shelf.list_unfinished(autosaves.unfinished())
        self.shelf.list_campaigns(campaign_files.listed())
        self._pages.setCurrentWidget(self.shelf)

    def set_up(self, game: Game[Any], campaign: Campaign | None = None) -> None:
        with or_say(self, "That game cannot be set up."):
            dialog = NewGameDialog(self._as_it_is_now(game), self, campaign)
            dialog.agreed.connect(self.open_game)
            show(dialog)

    def open_chronicle(self, campaign: Campaign) -> None:
        with or_say(self, "That campaign cannot be opened."):
            if not (results := campaign.results()):
                raise BadInput(f"{campaign.path}: none of its games has been finished yet")
            campaign_files.remember(campaign)
            self.shelf.list_campaigns(campaign_files.listed())
            dialog = ChronicleDialog(campaign, results, self)
            dialog.played_on.connect(self._play_on)
            dialog.looked_at.connect(self._look_back)
            dialog.branched.connect(self.open_chronicle)
            show(dialog)

    def open_game(
        self, opening: Terms | Referee, path: Path | None = None, autosave: Path | None = None
    ) -> None:
        self._leave_game()
        if chapter := (opening if isinstance(opening, Terms) else opening.terms).chapter:
            with or_say(self, "That campaign cannot be played just now."):
                campaign = Campaign(Path(chapter.path))
                self._campaign_lock = campaigns.hold(campaign)
                campaign_files.remember(campaign)
            if self._campaign_lock is None:
                self.show_shelf()
                return
        if isinstance(opening, Terms):
            self._pages.setCurrentWidget(self._waiting)
            arguments = (
                catalog.source_of(opening.game),
                as_arguments(opening),
                inheritance(opening),
            )
            self._worker.submit(self._started, jobs.start, *arguments)
            return
        session = Session(opening, self._worker, Autosave(autosave), path)
        self.table = TableScreen(session, self.speaker, self._menus.shared)
        session.setParent(self.table)
        self.table.shelf.connect(self.show_shelf)
        self.table.rematch.connect(self.rematch)
        session.changed.connect(self._follow_game)
        self._pages.addWidget(self.table)
        self._pages.setCurrentWidget(self.table)
        self.table.view.setFocus()
        self._watcher.watch(opening.game)
        session.carry_on()

    def open_save(self, path: Path, is_autosave: bool = False) -> None:
        for game in catalog.all_games():
            with suppress(BadInput):  # it is most likely not the save's game
                self._as_it_is_now(game)
        with or_say(self, "That game cannot be opened."):
            referee = saving.read(path)
            warning = campaigning.leave_if_moved_on(referee)
            self.open_game(referee, *((None, path) if is_autosave else (path, None)))
            if warning:
                tell(self, "This game goes on by itself.", warning)

    def offer_to_resume(self) -> None:
        loaded = {game.id for game in catalog.all_games()}  # a folder's game waits for its folder
        if game := next((game for game in self._crashed if game.game in loaded), None):
            details = f"{describe(game)}\nIf not now, it waits on the shelf."
            question = "Tabletop closed unexpectedly. Resume the game?"
            tell(self, question, details, "Resume", partial(self._resume, game))

    def report(self, error: BaseException) -> None:
        """An error that nothing caught, most likely in a game's code. The game is autosaved."""
        cause = catalog.fault_of(error) or f"{type(error).__name__}: {error}"
        if self.table:
            self.table.show_alert(f"{cause}\nThe game is kept, and goes on once that is mended.")
        else:
            self._failed_to_start(cause)

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.remember(geometry=bytes(self.saveGeometry().data()))
        self._watcher.watch(None)
        if self.table:
            self.table.leave()
            self.table = None
        self._release_campaign()
        self._worker.close()

    def _as_it_is_now(self, game: Game[Any]) -> Game[Any]:
        if self._watcher.is_stale(game):
            with self._watcher.reloading(game):
                self._worker.restart()
        return catalog.load_game(catalog.source_of(game))

    def _reload(self) -> None:
        assert self.table is not None
        session, camera = self.table.session, self.table.view.camera
        old, viewer = session.referee, session.viewer
        try:
            with self._watcher.reloading(old.game) as game:
                # Before the first move, a changed set-up is what the author wants to see.
                same = revising.same_position(old) if old.decisions() else None
                revised = same or revising.replayed(old, game)
        except BadInput as error:
            self.table.show_alert(f"{error}\nThe game goes on as it was until that is mended.")
            return
        is_whole = bool(same) or revised.now >= old.now or not old.decisions()
        self.open_game(revised, *((session.path, session.autosave.path) if is_whole else ()))
        if self.table:
            self.table.view.look_through(camera)
            if revised.to_move == viewer:  # they have the screen already
                self.table.session.take_over()
            cut_short = f" Only {revised.now} of the {old.now} moves could be played again."
            self.table.show_notice("Reloaded." + cut_short * (not is_whole))

    def _started(self, save: bytes) -> None:
        self.open_game(saving.from_bytes(save))

    def _failed_to_start(self, cause: str) -> None:
        if self.table is None:
            self.show_shelf()
            tell(self, "The game could not be set up.", cause)

    def _leave_game(self) -> None:
        self._worker.forget()
        self._watcher.watch(None)
        self._release_campaign()
        if self.table:
            self.table.leave()
            self._pages.removeWidget(self.table)
            self.table.deleteLater()
            self.table = None
            renderer().clear()
            self._worker.restart()
            QTimer.singleShot(0, gc.collect)  # signals tie the old screen in cycles
        self._follow_game()

    def _release_campaign(self) -> None:
        if self._campaign_lock:
            self._campaign_lock.release()
            self._campaign_lock = None

    def _follow_game(self) -> None:
        self._menus.follow()
        self.setWindowTitle("Tabletop")
        if self.table:
            referee = self.table.session.referee
            edited = " (edited)" * referee.position.is_edited
            self.setWindowTitle(f"{referee.game.title}{edited} \u2013 Tabletop")

    def rematch(self) -> None:
        if self.table and (chapter := self.table.session.referee.terms.chapter):
            with or_say(self, "That campaign cannot be opened."):
                self.set_up(self.table.session.referee.game, Campaign(Path(chapter.path)))
        elif self.table:
            self.open_game(dataclasses.replace(self.table.session.referee.terms, seed=fresh_seed()))

    def _play_on(self, campaign: Campaign) -> None:
        """With the game that was left unfinished, if there is one."""
        with or_say(self, "That campaign cannot be opened."):
            place = campaigns.next_chapter(campaign)[0]
            for game in autosaves.unfinished():
                if game.chapter and game.chapter == replace(place, token=game.chapter.token):
                    self._resume(game)
                    return
            self.set_up(campaigning.look_back(campaign, place.number - 1).game, campaign)

    def _look_back(self, campaign: Campaign, number: int) -> None:
        with or_say(self, "That game cannot be opened."):
            self.open_game(campaigning.look_back(campaign, number))

    def _resume(self, game: Unfinished) -> None:
        self.open_save(game.path, is_autosave=True)

    def _ask_to_discard(self, game: Unfinished) -> None:
        def discard() -> None:
            game.path.unlink(missing_ok=True)
            self.show_shelf()

        tell(self, "Discard this game for good?", describe(game), "Discard", discard)
