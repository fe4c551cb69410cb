"""The main window: the way between the shelf and a game."""

import dataclasses
import gc
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from tabletop.app import autosaves, campaign_files, settings, theme
from tabletop.app.box.dialog import open_box
from tabletop.app.data_folder import add_recent_file, recent_files, recent_prototypes
from tabletop.app.dialogs import check_in_worker, or_say, show, tell
from tabletop.app.learn import jobs as guide_jobs
from tabletop.app.learn.panel import GuidePanel
from tabletop.app.learn.session import GuidedSession
from tabletop.app.menus import Menus
from tabletop.app.play import jobs
from tabletop.app.play.campaign_choices import CampaignChoices
from tabletop.app.play.previously import recap_for
from tabletop.app.play.reloading import Reloader
from tabletop.app.play.screen import TableScreen
from tabletop.app.play.session import Session
from tabletop.app.shelf.challenges import ChallengeDialog
from tabletop.app.shelf.chronicle import ChronicleDialog
from tabletop.app.shelf.new_game import NewGameDialog
from tabletop.app.shelf.screen import Shelf, describe
from tabletop.app.sounds import Speaker
from tabletop.app.subprocesses import start_window
from tabletop.app.watching import FileWatcher
from tabletop.app.worker import Worker
from tabletop.common.errors import BadInput
from tabletop.learning.guides import Guide, read_guide
from tabletop.learning.lessons import Lesson
from tabletop.match import campaign_link, campaigning, catalog, challenges, saving
from tabletop.match.playing_on import play_on_from
from tabletop.match.referee import Referee
from tabletop.match.seating import bots_before_resigning
from tabletop.match.spectators import Part
from tabletop.match.terms import Terms, fresh_seed, portable
from tabletop.render.renderer import renderer
from tabletop.rules.game import Game
from tabletop.store import campaigns, saves
from tabletop.store.campaigns import Campaign


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.apply_theme()
        self.table: TableScreen | None = None
        self.shelf = Shelf()
        self.speaker = Speaker()
        self._worker = Worker(self, jobs.MODULES)
        self._worker.failed.connect(self._failed_to_start)
        self._watcher = FileWatcher(self)
        self._reloader = Reloader(self._watcher)
        self._watcher.changed.connect(self._reload)
        self._waiting = theme.label("Setting up the table…", "heading")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.shelf)
        self._pages.addWidget(self._waiting)
        self.setCentralWidget(self._pages)
        self._menus = Menus(self, self.speaker)
        self._menus.shelf_wanted.connect(self.show_shelf)
        self._menus.rematch_wanted.connect(self.rematch)
        self._menus.file_chosen.connect(self.open_file)
        self._menus.game_loaded.connect(self.set_up)
        self.shelf.chosen.connect(self.set_up)
        self.shelf.challenged.connect(self.list_challenges)
        self.shelf.learnt.connect(self.learn)
        self.shelf.tools.addWidget(theme.button("Open…", self._menus.ask_to_open))
        self.shelf.tools.addWidget(theme.button("New prototype…", self._menus.start_prototype))
        self.shelf.tools.addWidget(theme.button("Sandbox", self._menus.open_sandbox))
        self.shelf.tools.addWidget(theme.button("Lab", self._menus.open_lab))
        self.shelf.opened.connect(self.open_file)
        self.shelf.discarded.connect(self._ask_to_discard)
        self.shelf.chronicle_opened.connect(self.open_chronicle)
        self.shelf.played_on.connect(self._play_on)
        self.campaign = CampaignChoices(self)
        self._check = partial(check_in_worker, self)
        self._crashed = [game for game in autosaves.unfinished() if game.crashed]
        if not self.restoreGeometry(settings.recall().geometry):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        self.setAcceptDrops(True)
        self.show_shelf()

    def show_shelf(self) -> None:
        self._leave_game()
        self.shelf.list_games()
        self.shelf.list_unfinished(autosaves.unfinished())
        self.shelf.list_campaigns(campaign_files.listed())
        self._list_files()
        self._pages.setCurrentWidget(self.shelf)

    def set_up(
        self, game: Game[Any], campaign: Campaign | None = None, arranged: Terms | None = None
    ) -> None:
        with or_say(self, "That game cannot be set up."):
            dialog = NewGameDialog(self._as_it_is_now(game), self, campaign, arranged)
            dialog.agreed.connect(self.open_game)
            dialog.guide_wanted.connect(partial(self.learn, game))
            dialog.challenges_wanted.connect(partial(self.list_challenges, game))
            show(dialog)

    def list_challenges(self, game: Game[Any]) -> None:
        with or_say(self, "Those challenges cannot be opened."):
            dialog = ChallengeDialog(self._as_it_is_now(game), self)
            dialog.agreed.connect(self.open_game)
            dialog.best_wanted.connect(self._look_at_best)
            show(dialog)

    def _look_at_best(self, path: Path) -> None:
        """As a copy, so that playing on cannot change it."""
        with or_say(self, "That game cannot be opened."):
            self.open_game(saving.read(path, self._check))

    def _open_challenge(self, path: Path) -> None:
        with or_say(self, "That set-up cannot be opened."):
            terms = challenges.read_challenge(path).terms
            add_recent_file(path)
            if terms.par is None:
                self.set_up(terms.game, arranged=terms)
            else:
                self.open_game(terms)

    def open_chronicle(self, campaign: Campaign) -> None:
        with or_say(self, "That campaign cannot be opened."):
            if not (results := campaign.results()):
                raise BadInput(f"{campaign.path}: none of its games has been finished yet")
            campaign_files.remember(campaign)
            self.shelf.list_campaigns(campaign_files.listed())
            dialog = ChronicleDialog(campaign, results, self)
            dialog.played_on.connect(self._play_on)
            dialog.looked_at.connect(self._look_back)
            dialog.box_opened.connect(partial(self._look_in_box, dialog))
            dialog.branched.connect(self.open_chronicle)
            show(dialog)

    def open_game(
        self,
        opening: Terms | Referee,
        path: Path | None = None,
        autosave: Path | None = None,
        set_up: Sequence[Part] = (),
    ) -> None:
        """`set_up` is the motion to show before play begins."""
        self._leave_game()
        try:
            self.campaign.hold(opening if isinstance(opening, Terms) else opening.terms)
        except BadInput as error:
            self.show_shelf()
            tell(self, "That campaign cannot be played just now.", str(error))
            return
        if isinstance(opening, Terms):
            self._pages.setCurrentWidget(self._waiting)
            self._worker.submit(self._started, jobs.start, portable(opening.ranked(True)))
            return
        recap = recap_for(opening, self._check)
        self._show_table(Session(opening, self._worker, path, autosave), set_up)
        if recap and self.table:
            recap.stand_beside(self.table)

    def learn(self, game: Game[Any]) -> None:
        """Start its guided first game."""

        def begin(guide: Guide, opened: tuple[bytes, int]) -> None:
            referee, lesson = saving.from_bytes(opened[0]), Lesson(guide, opened[1])
            self._show_table(GuidedSession(referee, self._worker, lesson))

        with or_say(self, "That guide cannot be opened."):
            guide = read_guide(self._as_it_is_now(game))
            self._leave_game()
            self._pages.setCurrentWidget(self._waiting)
            self._worker.submit(partial(begin, guide), guide_jobs.start, catalog.source_of(game))

    def _show_table(self, session: Session, set_up: Sequence[Part] = ()) -> None:
        self.table = TableScreen(session, self.speaker, self._menus.shared)
        session.setParent(self.table)
        self.table.shelf.connect(self.show_shelf)
        self.table.challenges_wanted.connect(partial(self.list_challenges, session.referee.game))
        self.table.rematch.connect(self.rematch)
        self.table.campaign_sought.connect(partial(self.campaign.ask_where, session))
        self.table.branched.connect(partial(self.campaign.ask_to_branch, session))
        self.table.reviewer.bar.played_on.connect(self._play_on_from_the_past)
        session.changed.connect(self._follow_game)
        self._pages.addWidget(self.table)
        self._pages.setCurrentWidget(self.table)
        self.table.view.setFocus()
        if isinstance(session, GuidedSession):
            GuidePanel(self.table, session)
        self._reloader.watch(session.referee.game)
        if set_up:
            session.show_set_up(set_up)
        else:
            session.carry_on()

    def open_file(self, path: Path) -> None:
        """A campaign, a save, a prototype, or a table or a model for the sandbox."""
        # A game has no need to load these.
        from tabletop.layouts.bare_models import is_model
        from tabletop.prototypes.settings import SETTINGS, is_prototype

        if is_prototype(path) or os.path.isfile(path / SETTINGS):
            from tabletop.app.prototype.window import open_prototype

            open_prototype(path)
            self._list_files()
        elif os.path.isdir(path):
            advice = "If it is a game in Python, open it with Design > Load a game folder."
            tell(self, f"{path.name} is not a prototype's folder.", advice)
        elif campaigns.looks_like_one(path):
            self.open_chronicle(Campaign(path.resolve()))
        elif challenges.is_challenge(path):
            self._open_challenge(path)
        elif path.suffix.lower() == ".toml" or is_model(path):
            with or_say(self, "The sandbox cannot be opened."):
                start_window("sandbox", str(path))
        else:
            self.open_save(path)

    def open_save(self, path: Path, campaign: Campaign | None = None) -> None:
        """`campaign` is where its campaign is now, if that is known."""
        for game in catalog.all_games():
            with suppress(BadInput):  # it is most likely not the save's game
                self._as_it_is_now(game)
        with or_say(self, "That game cannot be opened."):
            referee = saving.read(path, self._check)
            if campaign:
                self.take_up(referee, path, campaign_link.move_to(referee, campaign))
            else:
                self.take_up(referee, path, campaign_link.reconnect(referee, path))

    def take_up(self, referee: Referee, path: Path, warning: str) -> None:
        """A game from a file. If the shelf holds the very same game, the two go on as one."""
        self._leave_game()
        if path.resolve().parent == autosaves.games_folder().resolve():
            self.open_game(referee, autosaves.same_game(path, recent_files()), path)
        else:
            add_recent_file(path)
            kept = list(autosaves.games_folder().glob(f"*{saves.SUFFIX}"))
            self.open_game(referee, path, autosaves.same_game(path, kept))
        if self.table:
            self.campaign.explain(self.table.session, warning)

    def offer_to_resume(self) -> None:
        loaded = {game.id for game in catalog.all_games()}  # a folder's game waits for its folder
        if game := next((game for game in self._crashed if game.game in loaded), None):
            details = f"{': '.join(describe(game))}\nIf not now, it waits on the shelf."
            question = "Tabletop closed unexpectedly. Resume the game?"
            tell(self, question, details, {"Resume": partial(self.open_save, game.path)})

    def report(self, error: BaseException) -> None:
        """An error that nothing caught, most likely in a game's code. The game is autosaved."""
        cause = catalog.fault_of(error) or f"{type(error).__name__}: {error}"
        if self.table:
            self.table.show_alert(f"{cause}\nThe game is kept, and goes on once that is mended.")
        else:
            self._failed_to_start(cause)

    def changeEvent(self, event: QEvent) -> None:
        """A sandbox may have been closed meanwhile."""
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and not self.table
        ):
            self._list_files()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        is_a_file = any(url.isLocalFile() for url in event.mimeData().urls())
        event.setAccepted(is_a_file and not self.table)

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_file(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.remember(geometry=bytes(self.saveGeometry().data()))
        self._watcher.stop()
        if self.table:
            self.table.leave()
            self.table = None
        self.campaign.release()
        self._worker.close()

    def _list_files(self) -> None:
        self.shelf.list_tables(autosaves.kept_tables())
        self.shelf.list_prototypes(prototypes := recent_prototypes())
        self.shelf.list_recent([path for path in recent_files() if path not in prototypes])

    def _as_it_is_now(self, game: Game[Any]) -> Game[Any]:
        if self._reloader.refresh(game):
            self._worker.restart()
        return catalog.load_game(catalog.source_of(game))

    def _reload(self) -> None:
        assert self.table is not None
        session, camera = self.table.session, self.table.view.camera
        old, viewer = session.referee, session.viewer
        if isinstance(session, GuidedSession) and session.lesson:
            self.learn(old.game)
            return
        try:
            revised, is_whole = self._reloader.revised(old)
        except BadInput as error:
            self.table.show_alert(f"{error}\nThe game goes on as it was until that is mended.")
            return
        if is_whole:
            self.open_game(revised, session.storage.path, session.storage.autosave.path)
        else:
            self.open_game(revised)
        if self.table:
            self.table.view.look_through(camera)
            if revised.to_move == viewer:  # they have the screen already
                self.table.session.take_over()
            cut_short = f"Only {revised.now} of the {old.now} moves could be played again."
            self.table.show_notice("Reloaded." if is_whole else f"Reloaded. {cut_short}")

    def _started(self, started: tuple[bytes, list[Part]]) -> None:
        save, set_up = started
        self.open_game(saving.from_bytes(save), set_up=set_up)

    def _failed_to_start(self, cause: str) -> None:
        if self.table is None:
            self.show_shelf()
            tell(self, "The game could not be set up.", cause)

    def _leave_game(self) -> None:
        self._worker.forget()
        self._watcher.stop()
        self.campaign.release()
        if self.table:
            self.table.leave()
            self._pages.removeWidget(self.table)
            self.table.deleteLater()
            self.table = None
            renderer().clear()
            self._worker.restart()
            QTimer.singleShot(0, gc.collect)  # signals tie the old screen in cycles
        self._follow_game()

    def _follow_game(self) -> None:
        self._menus.follow(self.table)
        self.setWindowTitle("Tabletop")
        if self.table:
            referee = self.table.session.referee
            edited = " (edited)" if referee.position.is_edited else ""
            self.setWindowTitle(f"{referee.game.title}{edited} \u2013 Tabletop")

    def rematch(self) -> None:
        if self.table is None:
            return
        referee = self.table.session.referee
        terms = referee.terms
        if terms.is_arranging and referee.to_move is None and not referee.is_conceded:
            self.set_up(terms.game, arranged=challenges.as_arranged(referee))
        elif terms.campaign:
            self.set_up(terms.game, terms.campaign)
        else:
            seed = terms.seed if terms.preset else fresh_seed()
            bots = bots_before_resigning(referee)
            self.open_game(dataclasses.replace(terms.apart(), seed=seed, bots=bots))

    def _play_on_from_the_past(self) -> None:
        assert self.table is not None
        session, camera = self.table.session, self.table.view.camera
        with or_say(self, "No game can start from there."):
            new = play_on_from(session.referee, session.on_view.now, session.viewer)
            self.open_game(new)
            self.table.view.look_through(camera)
            self.table.show_notice("This is a new game. The other is left as it was.")

    def _play_on(self, campaign: Campaign) -> None:
        """With the game that was left unfinished, if there is one, even if the file has moved."""
        with or_say(self, "That campaign cannot be opened."):
            place = campaigns.next_chapter(campaign)[0]
            for game in autosaves.unfinished():
                if chapter := game.chapter:
                    path = chapter.path if os.path.exists(chapter.path) else place.path
                    if replace(chapter, path=path, token=place.token) == place:
                        self.open_save(game.path, campaign)
                        return
            latest = campaigning.look_back(campaign, place.number - 1, self._check)
            self.set_up(latest.game, campaign)

    def _look_back(self, campaign: Campaign, number: int) -> None:
        with or_say(self, "That game cannot be opened."):
            self.open_game(campaigning.look_back(campaign, number, self._check))

    def _look_in_box(self, chronicle: ChronicleDialog, campaign: Campaign, number: int) -> None:
        with or_say(chronicle, "That box cannot be opened."):
            open_box(campaigning.look_back(campaign, number, self._check), chronicle)

    def _ask_to_discard(self, path: Path, what: str) -> None:
        def discard() -> None:
            path.unlink(missing_ok=True)
            self.show_shelf()

        tell(self, "Discard this for good?", what, {"Discard": discard})
